//! The steps that change attributes and names: `give`, `gain`, `lose`, `set`, `make` and the like.

use evc_bytecode::{AttributeId, Operator};
use evc_model::*;

use super::{Parser, Tok, attribute, member, number, phrase, reference, selection, value};

pub(super) fn read(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let mut longest = parser.longest();
    longest.consider(parser, give);
    longest.consider(parser, gain_or_lose);
    longest.consider(parser, make);
    longest.consider(parser, set);
    longest.take(parser)
}

/// "give +1 level to it", "give it +1 level"
fn give(parser: &mut Parser<'_>) -> Option<StmtKind> {
    parser.word_of("verb", "give", "give")?;
    let (mut edits, holder) = match parser.attempt(|parser| edits(parser, false)) {
        Some(edits) => {
            parser.words("to")?;
            let holder = holder_of(parser, &edits)?;
            (edits, holder)
        }
        None => {
            let holder = number::list(parser)?;
            (edits(parser, false)?, holder)
        }
    };
    scale_and_limit(parser, &mut edits)?;
    changes(parser, Some(holder), edits)
}

/// What may follow some changes: "for each …", and ", at least 1" or ", up to 10".
pub(super) fn scale_and_limit(parser: &mut Parser<'_>, edits: &mut [Edit]) -> Option<()> {
    number::scale(parser, edits.iter_mut().map(|edit| &mut edit.value))?;
    let limit = parser.attempt(|parser| {
        let is_fit = parser.takes_yielding && edits.iter().all(|edit| edit.value.ty == Ty::Number);
        (is_fit && parser.comma()).then_some(())?;
        let side = parser.one_of(&[("at least", Operator::Most), ("up to", Operator::Least)])?;
        Some((side, parser.integer()?))
    });
    edits.iter_mut().for_each(|edit| edit.limit = limit);
    Some(())
}

fn holder_of(parser: &mut Parser<'_>, edits: &[Edit]) -> Option<Expr> {
    let start = parser.at;
    let attribute = parser.model.attribute(edits[0].attribute);
    let holder = attribute.holder_type()?;
    let found = phrase::several(parser, holder.plural());
    if found.is_none() {
        let user = format!("`{}`", attribute.name.text);
        phrase::explain_misfit(parser, start, &user, holder, attribute.kinds);
    }
    found
}

/// "gain 4 gold", "enemy loses 2 life", "it gains thorns 3"
fn gain_or_lose(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let start = parser.at;
    let verb = |parser: &mut Parser<'_>| {
        let gains = parser.word_of("verb", "gain", "gain").map(|()| false);
        gains.or_else(|| parser.word_of("verb", "lose", "lose").map(|()| true))
    };
    let (holder, loses) = match verb(parser) {
        Some(loses) => (reference::doer(parser, start), loses),
        None if parser.has_ahead("gain") || parser.has_ahead("lose") || parser.is_explaining() => {
            (number::list(parser)?, verb(parser)?)
        }
        None => return None,
    };
    let scope = match (holder.ty.item(), &holder.kind) {
        (Ty::Player, ExprKind::You) | (Ty::Card | Ty::Design, _) => parser.scope.clone(),
        _ => parser.scope.handed_to(&holder, LocalId::doer(holder.site)),
    };
    let edits = parser.within(scope, |parser| {
        let mut edits = edits(parser, true)?;
        edits.iter_mut().filter(|_| loses).for_each(turn_into_loss);
        scale_and_limit(parser, &mut edits)?;
        Some(edits)
    })?;
    changes(parser, Some(holder), edits)
}

/// "+1 level and +1 health", "thorns 3", "RED". After `gain` a number needs no sign.
pub(super) fn edits(parser: &mut Parser<'_>, is_unsigned: bool) -> Option<Vec<Edit>> {
    parser.separated("and", |parser| {
        let start = parser.at;
        let mut longest = parser.longest();
        longest.consider(parser, |parser| {
            let is_signed = matches!(parser.peek()?, Tok::Symbol("+" | "-"));
            let amount = match is_signed || is_unsigned {
                true => value::of_type(parser, Ty::Number)?,
                false => selection::counter(parser)?,
            };
            let id = attribute::name(parser, |attribute| attribute.ty == Ty::Number)?;
            Some((id, Some(Operator::Add), amount))
        });
        longest.consider(parser, keyword_edit);
        longest.consider(parser, |parser| tag_edit(parser, Some(Operator::Union)));
        let (attribute, operator, value) = longest.take(parser)?;
        let sign = match (&value.kind, parser.tokens[start].kind) {
            _ if value.ty != Ty::Number => Sign::Either,
            (ExprKind::Compute(Operator::Add | Operator::Subtract, ..), Tok::Symbol("-")) => {
                Sign::Either
            }
            (_, Tok::Symbol("-")) => Sign::Minus,
            _ => Sign::Plus,
        };
        Some(Edit {
            sign,
            ..edit(parser, start, attribute, operator, value)
        })
    })
}

pub(super) fn edit(
    parser: &Parser<'_>,
    start: usize,
    attribute: AttributeId,
    operator: Option<Operator>,
    value: Expr,
) -> Edit {
    Edit {
        attribute,
        operator,
        value,
        sign: Sign::Either,
        limit: None,
        site: parser.site_from(start),
    }
}

/// A keyword's numbers add up, and its tags are joined.
fn keyword_edit(parser: &mut Parser<'_>) -> Option<(AttributeId, Option<Operator>, Expr)> {
    let start = parser.at;
    let id = attribute::name(parser, Attribute::is_keyword)?;
    Some(match parser.model.attribute(id).ty {
        Ty::Flag => (id, None, parser.constant(start, Ty::Flag, 1)),
        ty @ Ty::Tags(_) => (id, Some(Operator::Union), value::of_type(parser, ty)?),
        ty if ty != Ty::Number => (id, None, value::of_type(parser, ty)?),
        _ => {
            let amount = parser.attempt(number::factor);
            let amount = amount.unwrap_or_else(|| parser.constant(start, Ty::Number, 1));
            (id, Some(Operator::Add), amount)
        }
    })
}

pub(super) fn tag_edit(
    parser: &mut Parser<'_>,
    operator: Option<Operator>,
) -> Option<(AttributeId, Option<Operator>, Expr)> {
    let mut longest = parser.longest();
    for (id, attribute) in parser.model.attribute_ids() {
        if let (Ty::Tags(_), false) = (attribute.ty, attribute.has_parameter()) {
            longest.consider(parser, |parser| {
                Some((id, operator, value::of_type(parser, attribute.ty)?))
            });
        }
    }
    longest.take(parser)
}

/// "immune", "not asleep", "mature"
pub(super) fn quality(parser: &mut Parser<'_>) -> Option<Edit> {
    let start = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let value = i64::from(!parser.eat("not"));
        let id = attribute::name(parser, |attribute| attribute.ty == Ty::Flag)?;
        Some(edit(
            parser,
            start,
            id,
            None,
            parser.constant(start, Ty::Flag, value),
        ))
    });
    for (id, attribute) in parser.model.attribute_ids() {
        if let (Ty::Choice(set), false) = (attribute.ty, attribute.has_parameter()) {
            longest.consider(parser, |parser| {
                let value = member::read(parser, set)?;
                Some(edit(
                    parser,
                    start,
                    id,
                    None,
                    parser.constant(start, attribute.ty, value),
                ))
            });
        }
    }
    longest.take(parser)
}

/// "make it immune"
fn make(parser: &mut Parser<'_>) -> Option<StmtKind> {
    parser.word_of("verb", "make", "make")?;
    let mut longest = parser.longest();
    for ty in [Ty::Cards, Ty::Players] {
        longest.consider(parser, |parser| {
            let holder = phrase::several(parser, ty)?;
            let edits = parser.separated("and", quality)?;
            changes(parser, Some(holder), edits)
        });
    }
    longest.take(parser)
}

/// "set its health to 1", "raise the amount by 8"
fn set(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let verbs = [
        ("set", None),
        ("raise", Some(Operator::Add)),
        ("lower", Some(Operator::Subtract)),
        ("multiply", Some(Operator::Multiply)),
        ("divide", Some(Operator::Divide)),
    ];
    let (_, operator) =
        (verbs.into_iter()).find(|(verb, _)| parser.word_of("verb", verb, verb).is_some())?;
    let operand = |parser: &mut Parser<'_>, ty: Ty| {
        parser.words(if operator.is_some() { "by" } else { "to" })?;
        let start = parser.at;
        let mut value =
            value::of_type(parser, ty).filter(|_| operator.is_none() || ty == Ty::Number);
        match &mut value {
            Some(value) => number::scale(parser, [value].into_iter())?,
            None => phrase::explain_misfit(parser, start, "this", ty, ANY_KIND),
        }
        value
    };
    let start = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let local = reference::local(parser)?;
        let value = operand(parser, local.ty)?;
        if !local.is_changeable {
            let help = "Only what `let` names, and what an event calls `changeable`, can change.";
            return parser.refuse(start, Code::Unchangeable, "this cannot be changed", help);
        }
        Some(StmtKind::Assign {
            local: local.id,
            operator,
            value,
        })
    });
    longest.consider(parser, |parser| {
        let (id, holder, reading) = attribute::place(parser, true, |_| true)?;
        let value = operand(parser, parser.model.attribute(id).ty)?;
        let edit = edit(parser, start, id, operator, value);
        matches!(reading, Reading::Current | Reading::Stored).then_some(())?;
        changes(parser, holder, vec![edit])
    });
    longest.take(parser)
}

fn changes(parser: &mut Parser<'_>, holder: Option<Expr>, edits: Vec<Edit>) -> Option<StmtKind> {
    let found = holder.as_ref().map(|holder| holder.ty.item());
    require_holder(parser, found, &edits)?;
    value::require_effect(parser, 0)?;
    Some(StmtKind::Change { holder, edits })
}

pub(super) fn require_holder(
    parser: &mut Parser<'_>,
    found: Option<Ty>,
    edits: &[Edit],
) -> Option<()> {
    let model = parser.model;
    let misfit = (edits.iter()).find(|edit| model.attribute(edit.attribute).holder_type() != found);
    let Some(edit) = misfit else {
        return Some(());
    };
    parser.reject(0, |_, _| {
        let attribute = model.attribute(edit.attribute);
        let describe = |ty: Option<Ty>| ty.map_or("the game".into(), |ty| model.describe_type(ty));
        let message = format!(
            "`{}` belongs to {}, and not to {}",
            attribute.name.text,
            describe(attribute.holder_type()),
            describe(found)
        );
        evc_model::Diagnostic::error(Code::WrongAttribute, edit.site, message)
    });
    None
}

/// A keyword that is named without a number is lost whole.
fn turn_into_loss(edit: &mut Edit) {
    let is_bare_name = edit.value.site == edit.site;
    match edit.operator {
        Some(Operator::Union) => edit.operator = Some(Operator::Without),
        Some(Operator::Add) if !is_bare_name => edit.operator = Some(Operator::Subtract),
        _ => (edit.operator, edit.value.kind) = (None, ExprKind::Constant(0)),
    }
}
