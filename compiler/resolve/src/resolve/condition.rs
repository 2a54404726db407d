//! Conditions.

use evc_bytecode::{Comparison, Operator};
use evc_model::walk::Node;
use evc_model::*;

use super::{
    Binding, Parser, Tok, Use, attribute, history, member, number, phrase, selection, value,
};

pub(super) fn disjunction(parser: &mut Parser<'_>) -> Option<Expr> {
    connected(parser, "or", ExprKind::Or, conjunction)
}

fn conjunction(parser: &mut Parser<'_>) -> Option<Expr> {
    connected(parser, "and", ExprKind::And, clause)
}

fn connected(
    parser: &mut Parser<'_>,
    word: &str,
    join: fn(Box<Expr>, Box<Expr>) -> ExprKind,
    operand: fn(&mut Parser<'_>) -> Option<Expr>,
) -> Option<Expr> {
    let start = parser.at;
    let mut left = operand_before(parser, word, operand)?;
    while let Some(right) = parser.attempt(|parser| {
        parser.words(word)?;
        operand_before(parser, word, operand)
    }) {
        left = parser.expr(start, Ty::Flag, join(Box::new(left), Box::new(right)));
    }
    Some(left)
}

/// A list of nouns may have taken the word and the subject after it, as in "it is a unit or
/// card is hurt". It gives them back if the next operand then reaches further.
fn operand_before(
    parser: &mut Parser<'_>,
    word: &str,
    operand: fn(&mut Parser<'_>) -> Option<Expr>,
) -> Option<Expr> {
    let (start, limit) = (parser.at, parser.limit);
    let greedy = operand(parser)?;
    let end = parser.at;
    let is_over = matches!(
        parser.peek(),
        None | Some(Tok::Word("and" | "or") | Tok::Symbol(")" | ","))
    );
    let cut = (start + 1..end).rfind(|&at| parser.tokens[at].kind == Tok::Word(word));
    if let (Some(cut), false) = (cut, is_over) {
        parser.retry()?;
        (parser.at, parser.limit) = (start, cut);
        let shorter = operand(parser).filter(|_| parser.at == cut);
        (parser.at, parser.limit) = (cut + 1, limit);
        if shorter.is_some() && operand(parser).is_some() && parser.at > end {
            parser.at = cut;
            return shorter;
        }
    }
    parser.at = end;
    Some(greedy)
}

fn clause(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let is_denied = parser.eat("not");
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let (call, is_denied) = phrase::call(parser, |phrase| phrase.role == Role::Condition)?;
        let holds = parser.expr(start, Ty::Flag, ExprKind::Call(call));
        Some(denied_if(parser, is_denied, holds))
    });
    longest.consider(parser, step_outcome);
    longest.consider(parser, |parser| {
        let (holds, is_denied) = super::cost::could(parser)?;
        Some(denied_if(parser, is_denied, holds))
    });
    longest.consider(parser, |parser| {
        parser.words("there is")?;
        quantities(parser, None)
    });
    longest.consider(parser, statement_about_value);
    if parser.has_ahead("this") {
        longest.consider(parser, |parser| {
            let times = history::times(parser, start, None)?;
            Some(compare_with(parser, start, times, Comparison::Greater, 0))
        });
    }
    if parser.takes_yielding && parser.has_ahead("did") {
        longest.consider(parser, |parser| {
            let outer = std::mem::replace(&mut parser.is_denying, true);
            let times = history::times(parser, start, None);
            parser.is_denying = outer;
            Some(compare_with(parser, start, times?, Comparison::Equal, 0))
        });
    }
    longest.consider(parser, statement_about_group);
    let holds = longest.take(parser)?;
    Some(denied_if(parser, is_denied, holds))
}

pub(super) fn denied_if(parser: &Parser<'_>, is_denied: bool, condition: Expr) -> Expr {
    match is_denied {
        true => Expr {
            site: condition.site,
            ..parser.expr(0, Ty::Flag, ExprKind::Not(Box::new(condition)))
        },
        false => condition,
    }
}

pub(super) fn compare(
    parser: &Parser<'_>,
    start: usize,
    left: Expr,
    how: Comparison,
    right: Expr,
) -> Expr {
    let kind = ExprKind::Compare(how, Box::new(left), Box::new(right));
    parser.expr(start, Ty::Flag, kind)
}

fn compare_with(
    parser: &Parser<'_>,
    start: usize,
    left: Expr,
    how: Comparison,
    constant: i64,
) -> Expr {
    let right = parser.constant(start, left.ty, constant);
    compare(parser, start, left, how, right)
}

fn step_outcome(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let is_about_event = parser.eat("cancelled");
    let has_failed = is_about_event
        || parser.one_of(&[
            ("you do not", true),
            ("you cannot", true),
            ("you do", false),
            ("they do not", true),
            ("they cannot", true),
            ("they do", false),
        ])?;
    let nearer = match parser.scope.sequel {
        _ if is_about_event => parser.scope.last_announcement,
        Some((asked_for_failure, sequel)) if asked_for_failure == has_failed => Some(sequel),
        _ => None,
    };
    let Some(step) = nearer.or(parser.scope.last_step) else {
        let message = "there is no step before this to ask about";
        let help = "`if you do` and `if you cannot` come right after a step.";
        return parser.refuse(start, Code::NothingToReferTo, message, help);
    };
    let asked = match is_about_event {
        true => Asked::OfEvent,
        false => Asked::OfStep,
    };
    let has_succeeded = parser.expr(start, Ty::Flag, ExprKind::Succeeded(step, asked));
    Some(denied_if(parser, has_failed, has_succeeded))
}

fn statement_about_value(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let subject = value::any(parser)?;
    statement_about(parser, start, subject)
}

/// "every player has …", "any unit is …", "no player has …". It counts those that fit, or for
/// "every" those that do not.
fn statement_about_group(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let (is_about_all, how, mut group) = match parser.peek()? {
        Tok::Word("every" | "each" | "all") => {
            (true, Comparison::Equal, selection::read(parser, Use::Test)?)
        }
        Tok::Word("a" | "an" | "any" | "another") => (
            false,
            Comparison::Greater,
            selection::read(parser, Use::Test)?,
        ),
        Tok::Word("no") => {
            parser.skip();
            (false, Comparison::Equal, selection::after_no(parser)?)
        }
        _ => return None,
    };
    // A further filter would change which ones a ranking or a pick takes.
    let is_whole = matches!(group.take, Take::Any | Take::All) && group.ranking.is_none();
    (is_whole && matches!(group.picker, Picker::InOrder)).then_some(())?;
    let member = Binding::candidate_of(&group);
    let holds = parser.within(parser.scope.about(member), |parser| {
        statement_about_member(parser, start, member.at(group.site))
    })?;
    (group.take, group.is_subject) = (Take::All, true);
    group
        .filters
        .push(Filter::Where(holds).denied_if(is_about_all));
    let count = count_of(parser, start, group);
    Some(compare_with(parser, start, count, how, 0))
}

/// What is said of each of a group, which may be a condition of the rules.
pub(super) fn statement_about_member(
    parser: &mut Parser<'_>,
    start: usize,
    member: Expr,
) -> Option<Expr> {
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        statement_about(parser, start, member.clone())
    });
    if parser.takes_yielding {
        longest.consider(parser, |parser| {
            phrase::said_of(parser, start, &member, true)
        });
    }
    longest.take(parser)
}

pub(super) fn statement_about(
    parser: &mut Parser<'_>,
    start: usize,
    subject: Expr,
) -> Option<Expr> {
    let mut longest = parser.longest();
    if subject.ty == Ty::Flag {
        longest.consider(parser, |_| Some(subject.clone()));
    }
    if let Ty::Tags(_) = subject.ty {
        longest.consider(parser, |parser| {
            parser.yielding("overlaps")?;
            let tags = value::of_type(parser, subject.ty)?;
            Some(compare(
                parser,
                start,
                subject.clone(),
                Comparison::Overlaps,
                tags,
            ))
        });
    }
    longest.consider(parser, |parser| {
        let how = comparison_symbol(parser)?;
        let right = value::of_type(parser, subject.ty)?;
        let is_fit = subject.ty == Ty::Number || how == Comparison::Equal;
        (is_fit && !subject.ty.is_list())
            .then(|| compare(parser, start, subject.clone(), how, right))
    });
    longest.consider(parser, |parser| {
        parser.words("is")?;
        let is_denied = parser.eat("not");
        let holds = predicate(parser, start, subject.clone())?;
        Some(denied_if(parser, is_denied, holds))
    });
    longest.consider(parser, |parser| {
        let is_denied = parser.eat("does not");
        parser.any_of(&["has", "controls"])?;
        let holds = match subject.ty {
            Ty::Player => holdings(parser, start, &subject),
            Ty::Card | Ty::Design => feature(parser, start, subject.clone()),
            _ => None,
        }?;
        Some(denied_if(parser, is_denied, holds))
    });
    longest.take(parser)
}

fn comparison_symbol(parser: &mut Parser<'_>) -> Option<Comparison> {
    let symbols = [
        ("<=", Comparison::AtMost),
        (">=", Comparison::AtLeast),
        ("<", Comparison::Less),
        (">", Comparison::Greater),
        ("=", Comparison::Equal),
    ];
    let next = parser.peek()?;
    let (_, how) = symbols.iter().find(|(s, _)| next == Tok::Symbol(s))?;
    parser.at += 1;
    Some(*how)
}

/// "at least 3", "3 or more", "3"
pub fn bound(
    parser: &mut Parser<'_>,
    number: fn(&mut Parser<'_>) -> Option<Expr>,
) -> Option<(Comparison, Expr)> {
    let before = comparison_symbol(parser).or_else(|| {
        parser.one_of(&[
            ("at least", Comparison::AtLeast),
            ("at most", Comparison::AtMost),
            ("above", Comparison::Greater),
            ("more than", Comparison::Greater),
            ("below", Comparison::Less),
            ("less than", Comparison::Less),
            ("fewer than", Comparison::Less),
            ("exactly", Comparison::Equal),
        ])
    });
    let value = number(parser)?;
    let how = before.or_else(|| {
        parser.one_of(&[
            ("or more", Comparison::AtLeast),
            ("or less", Comparison::AtMost),
            ("or fewer", Comparison::AtMost),
        ])
    });
    Some((how.unwrap_or(Comparison::Equal), value))
}

/// "from 2 to 9", "between 2 and 9", "2 to 9". Both ends are within it.
fn within(
    parser: &mut Parser<'_>,
    start: usize,
    subject: &Expr,
    number: fn(&mut Parser<'_>) -> Option<Expr>,
) -> Option<Expr> {
    can_be_compared_twice(parser, subject).then_some(())?;
    let joint = parser
        .one_of(&[("from", "to"), ("between", "and")])
        .unwrap_or("to");
    let low = number(parser)?;
    parser.words(joint)?;
    let high = number(parser)?;
    let low = compare(parser, start, subject.clone(), Comparison::AtLeast, low);
    let high = compare(parser, start, subject.clone(), Comparison::AtMost, high);
    Some(parser.expr(
        start,
        Ty::Flag,
        ExprKind::And(Box::new(low), Box::new(high)),
    ))
}

/// It is worked out for each comparison, so it must be the same each time.
fn can_be_compared_twice(parser: &Parser<'_>, subject: &Expr) -> bool {
    parser.takes_yielding && !parser.model.has_chance_or_choice(Node::Expr(subject))
}

/// "15 or 31", "RED, GREEN or BLUE"
fn one_of_several(parser: &mut Parser<'_>, start: usize, subject: &Expr) -> Option<Expr> {
    let is_plain = matches!(subject.ty, Ty::Number | Ty::Choice(_));
    (is_plain && can_be_compared_twice(parser, subject)).then_some(())?;
    let values = parser.separated("or", |parser| {
        let start = parser.at;
        let value = match subject.ty {
            Ty::Choice(set) => member::read(parser, set),
            _ => parser.integer(),
        }?;
        Some(parser.constant(start, subject.ty, value))
    })?;
    (values.len() > 1).then_some(())?;
    let tests = (values.into_iter())
        .map(|value| compare(parser, start, subject.clone(), Comparison::Equal, value));
    tests.reduce(|one, other| parser.expr(start, Ty::Flag, ExprKind::Or(one.into(), other.into())))
}

/// What follows "is".
pub(super) fn predicate(parser: &mut Parser<'_>, start: usize, subject: Expr) -> Option<Expr> {
    if let Some(holds) = parser.attempt(|parser| one_of_several(parser, start, &subject)) {
        return Some(holds);
    }
    if subject.ty == Ty::Number {
        let number = |parser: &mut Parser<'_>| value::of_type(parser, Ty::Number);
        if let Some(holds) = parser.attempt(|parser| within(parser, start, &subject, number)) {
            return Some(holds);
        }
        let (how, right) = bound(parser, |parser| value::of_type(parser, Ty::Number))?;
        return Some(compare(parser, start, subject, how, right));
    }
    let is_collection = subject.ty.is_list() || matches!(subject.ty, Ty::Zone | Ty::Tags(_));
    if is_collection && parser.eat("empty") {
        let size = match subject.ty {
            Ty::Tags(_) => subject,
            _ => parser.expr(start, Ty::Number, ExprKind::Count(Box::new(subject))),
        };
        return Some(compare_with(parser, start, size, Comparison::Equal, 0));
    }
    let mut longest = parser.longest();
    let equality = |parser: &mut Parser<'_>, is_wanted: fn(&Expr) -> bool| {
        let right = value::of_type(parser, subject.ty).filter(is_wanted)?;
        Some(compare(
            parser,
            start,
            subject.clone(),
            Comparison::Equal,
            right,
        ))
    };
    if !subject.ty.is_list() {
        longest.consider(parser, |p| {
            equality(p, |r| !matches!(r.kind, ExprKind::Select(_)))
        });
    }
    if matches!(subject.ty, Ty::Card | Ty::Player | Ty::Design) {
        longest.consider(parser, |parser| {
            let scope = parser.scope.without_antecedent(&subject);
            let selection = parser.within(scope, |parser| {
                selection::read_for(parser, subject.ty, Use::Description(subject.ty))
            })?;
            let kind = ExprKind::Is(Box::new(subject.clone()), Box::new(selection));
            Some(parser.expr(start, Ty::Flag, kind))
        });
    }
    longest.take(parser)
}

/// What follows "you have": cards, or "at least 3 gold".
fn holdings(parser: &mut Parser<'_>, start: usize, player: &Expr) -> Option<Expr> {
    let holding = |parser: &mut Parser<'_>| {
        let mut longest = parser.longest();
        longest.consider(parser, |parser| quantities(parser, Some(player)));
        longest.consider(parser, |parser| feature(parser, start, player.clone()));
        longest.take(parser)
    };
    let mut all = holding(parser)?;
    while let Some(more) = parser.attempt(|parser| {
        parser.takes_yielding.then(|| parser.separator("and"))??;
        // A bare attribute after "and" is a condition of its own, and about you.
        let is_counted = matches!(
            parser.peek()?,
            Tok::Number(_)
                | Tok::Word("no" | "a" | "an" | "at" | "exactly" | "more" | "less" | "fewer")
        );
        is_counted.then(|| holding(parser))?
    }) {
        all = parser.expr(start, Ty::Flag, ExprKind::And(all.into(), more.into()));
    }
    Some(all)
}

/// "a "Owl" and no "Fox"", "at least 2 units"
fn quantities(parser: &mut Parser<'_>, player: Option<&Expr>) -> Option<Expr> {
    let start = parser.at;
    let parts = parser.separated("and", |parser| quantity(parser, player))?;
    (parts.into_iter()).reduce(|left, right| {
        parser.expr(
            start,
            Ty::Flag,
            ExprKind::And(Box::new(left), Box::new(right)),
        )
    })
}

fn quantity(parser: &mut Parser<'_>, player: Option<&Expr>) -> Option<Expr> {
    let start = parser.at;
    let (how, wanted) = match parser.attempt(|parser| bound(parser, selection::counter)) {
        Some(bound) => bound,
        None if parser.eat("no") => (Comparison::Equal, parser.constant(start, Ty::Number, 0)),
        None if matches!(parser.peek()?, Tok::Word("a" | "an" | "another" | "any")) => {
            (Comparison::Greater, parser.constant(start, Ty::Number, 0))
        }
        None => {
            parser.expected("", "a");
            return None;
        }
    };
    let mut selection = selection::read(parser, Use::Test)?;
    if matches!(selection.take, Take::Any) {
        selection.take = Take::All;
    }
    if let Some(player) = player.filter(|_| !matches!(selection.source, Source::Among(_))) {
        selection.filters.insert(0, Filter::Side(player.clone()));
    }
    let count = count_of(parser, start, selection);
    Some(compare(parser, start, count, how, wanted))
}

fn count_of(parser: &mut Parser<'_>, start: usize, selection: Selection) -> Expr {
    let list = value::selection_expr(parser, start, selection);
    parser.expr(start, Ty::Number, ExprKind::Count(Box::new(list)))
}

/// What follows "with" or "has": "level 1", "at least 2 level", "thorns", "RED".
pub(super) fn feature(parser: &mut Parser<'_>, start: usize, subject: Expr) -> Option<Expr> {
    let holder = if subject.ty == Ty::Player {
        Ty::Player
    } else {
        Ty::Card
    };
    let belongs = |attribute: &Attribute| attribute.holder_type() == Some(holder);
    let read = |parser: &Parser<'_>, id, reading: Option<Reading>| {
        let reading = reading.unwrap_or(Reading::Current);
        attribute::expr(parser, start, id, Some(subject.clone()), reading)
    };
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let reading = parser.one_of(&[("printed", Reading::Printed)]);
        let id = attribute::name(parser, belongs)?;
        let value = read(parser, id, reading);
        if let Some(holds) = parser.attempt(|parser| one_of_several(parser, start, &value)) {
            return Some(holds);
        }
        if value.ty == Ty::Number
            && let Some(holds) =
                parser.attempt(|parser| within(parser, start, &value, number::factor))
        {
            return Some(holds);
        }
        let bound = parser.attempt(|parser| match value.ty {
            Ty::Number => bound(parser, number::factor),
            Ty::Flag => None,
            ty @ Ty::Tags(_) if parser.model.attribute(id).is_keyword() => {
                Some((Comparison::Overlaps, value::of_type(parser, ty)?))
            }
            ty => Some((Comparison::Equal, value::of_type(parser, ty)?)),
        });
        Some(match bound {
            Some((how, right)) => compare(parser, start, value, how, right),
            None if value.ty == Ty::Flag => value,
            None => compare_with(parser, start, value, Comparison::Unequal, 0),
        })
    });
    longest.consider(parser, |parser| {
        let bound = match parser.eat("no") {
            true => None,
            false => Some(bound(parser, number::factor)?),
        };
        let id = attribute::name(parser, |a| {
            belongs(a) && matches!(a.ty, Ty::Number | Ty::Flag)
        })?;
        // "Left of" and "left to right" are other words.
        parser.attempt(|parser| {
            parser.words("left")?;
            (!matches!(parser.peek(), Some(Tok::Word("of" | "to")))).then_some(())
        });
        let attribute = parser.model.attribute(id);
        let none = match attribute.ty == Ty::Flag || attribute.has_floor_at_zero() {
            true => Comparison::Equal,
            false => Comparison::AtMost,
        };
        let (how, right) = bound.unwrap_or_else(|| (none, parser.constant(start, Ty::Number, 0)));
        Some(compare(parser, start, read(parser, id, None), how, right))
    });
    if parser.takes_yielding && holder == Ty::Card {
        longest.consider(parser, |parser| {
            let is_denied = parser.one_of(&[("no", true), ("a", false)]) == Some(true);
            let aliases = parser.model.aliases.iter().map(|alias| &alias.name);
            let alias = parser.longest_name("", aliases.zip(0..))?;
            let has = parser.expr(
                start,
                Ty::Flag,
                ExprKind::HasTrigger(Box::new(subject.clone()), alias),
            );
            Some(denied_if(parser, is_denied, has))
        });
    }
    longest.consider(parser, |parser| {
        parser.yielding("a")?;
        let id = attribute::name(parser, |a| {
            belongs(a) && matches!(a.ty, Ty::Number | Ty::Choice(_))
        })?;
        parser.words("other than")?;
        let value = read(parser, id, None);
        let others = parser.separated("or", |parser| value::primary(parser, Some(value.ty)))?;
        let differs = |other| compare(parser, start, value.clone(), Comparison::Unequal, other);
        let both = |one, other| {
            parser.expr(
                start,
                Ty::Flag,
                ExprKind::And(Box::new(one), Box::new(other)),
            )
        };
        others.into_iter().map(differs).reduce(both)
    });
    for (id, attribute) in parser.model.attribute_ids() {
        if let (Ty::Tags(set), true) = (attribute.ty, belongs(attribute) && !attribute.is_keyword())
        {
            longest.consider(parser, |parser| {
                let tags = member::tags(parser, set).filter(|&tags| tags != 0)?;
                let wanted = parser.constant(start, attribute.ty, tags);
                let lacking = number::compute(
                    parser,
                    start,
                    Operator::Without,
                    wanted,
                    read(parser, id, None),
                );
                Some(compare_with(parser, start, lacking, Comparison::Equal, 0))
            });
        }
    }
    longest.take(parser)
}
