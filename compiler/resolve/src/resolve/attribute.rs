//! An attribute as a value: whose it is, and which reading of it is meant.

use evc_bytecode::{AttributeId, Holder};
use evc_model::*;

use super::{Parser, phrase, reference, value};

pub fn name(
    parser: &mut Parser<'_>,
    is_wanted: impl Fn(&Attribute) -> bool,
) -> Option<AttributeId> {
    let candidates = parser.model.attribute_ids();
    let wanted = candidates.filter(|(_, attribute)| !attribute.is_state && is_wanted(attribute));
    parser.longest_name(
        "attribute",
        wanted.map(|(id, attribute)| (&attribute.name, id)),
    )
}

pub(super) fn value(parser: &mut Parser<'_>, fits: &dyn Fn(Ty) -> bool) -> Option<Expr> {
    let start = parser.at;
    let (attribute, of, reading) = place(parser, false, |a| fits(a.ty))?;
    Some(expr(parser, start, attribute, of, reading))
}

pub(super) fn expr(
    parser: &Parser<'_>,
    start: usize,
    attribute: AttributeId,
    of: Option<Expr>,
    reading: Reading,
) -> Expr {
    let kind = ExprKind::Attribute {
        attribute,
        of: of.map(Box::new),
        reading,
    };
    parser.expr(start, parser.model.attribute(attribute).ty, kind)
}

/// "its level", "the printed level of a card", or a bare "level".
pub(super) fn place(
    parser: &mut Parser<'_>,
    allows_several: bool,
    is_wanted: impl Fn(&Attribute) -> bool,
) -> Option<(AttributeId, Option<Expr>, Reading)> {
    let start = parser.at;
    let owner = reference::possessor(parser);
    if owner.is_none() {
        parser.eat("the");
    }
    let readings = [
        ("printed", Reading::Printed),
        ("starting", Reading::Printed),
        ("stored", Reading::Stored),
        ("last", Reading::Last),
    ];
    let before_reading = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        Some((name(parser, &is_wanted)?, Reading::Current))
    });
    longest.consider(parser, |parser| {
        let reading = parser.one_of(&readings)?;
        Some((name(parser, &is_wanted)?, reading))
    });
    let (id, reading) = longest.take(parser)?;
    let attribute = parser.model.attribute(id);
    let Some(holder) = attribute.holder_type() else {
        return owner.is_none().then_some((id, None, reading));
    };
    let is_holder = |ty: Ty| holder.accepts(ty) || (holder, ty) == (Ty::Card, Ty::Design);
    let owner = match owner {
        Some(owner) if is_holder(owner.ty) => owner,
        Some(_) => {
            let (name, holder) = (&attribute.name.text, parser.model.describe_type(holder));
            let message = format!("only {holder} has `{name}`");
            return parser.refuse(start, Code::WrongAttribute, &message, "Say whose it is.");
        }
        None if parser.eat("of") => named_holder(parser, attribute, holder, allows_several)?,
        None => implied_holder(parser, before_reading, attribute)?,
    };
    Some((id, Some(owner), reading))
}

/// The "dealer" of "the dealer's hand", or the "guard" of "its guard's power".
pub(super) fn as_possessor(
    parser: &mut Parser<'_>,
    start: usize,
    owner: Option<&Expr>,
) -> Option<Expr> {
    (parser.is_lenient && parser.has_possessive_ahead()).then_some(())?;
    if owner.is_none() {
        parser.eat("the");
    }
    let id = name(parser, |a| matches!(a.ty, Ty::Card | Ty::Player))?;
    let attribute = parser.model.attribute(id);
    let of = match (attribute.holder_type(), owner) {
        (None, None) => None,
        (Some(_), None) => Some(implied_holder(parser, start, attribute)?),
        (Some(holder), Some(owner)) if holder == owner.ty => Some(owner.clone()),
        _ => return None,
    };
    Some(expr(parser, start, id, of, Reading::Current))
}

fn named_holder(
    parser: &mut Parser<'_>,
    attribute: &Attribute,
    holder: Ty,
    allows_several: bool,
) -> Option<Expr> {
    let start = parser.at;
    let found = match allows_several {
        true => phrase::several(parser, holder.plural()),
        false => (value::of_type(parser, holder))
            .or_else(|| value::of_type(parser, Ty::Design).filter(|_| holder == Ty::Card)),
    };
    if found.is_none() {
        let user = format!("`{} of`", attribute.name.text);
        phrase::explain_misfit(parser, start, &user, holder, attribute.kinds);
    }
    found
}

fn implied_holder(parser: &mut Parser<'_>, start: usize, attribute: &Attribute) -> Option<Expr> {
    let is_card = attribute.holder == Holder::Card;
    match parser.scope.subject {
        Some(subject) if is_card == (subject.ty != Ty::Player) => {
            Some(subject.at(parser.site_from(start)))
        }
        _ if !is_card => reference::person(parser, start, ExprKind::You),
        _ if parser.scope.this.is_some() => Some(Expr {
            kinds: parser.scope.this_kinds(),
            ..parser.expr(start, Ty::Card, ExprKind::This)
        }),
        _ => None,
    }
}
