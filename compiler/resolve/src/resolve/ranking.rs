//! The keys of a ranking, and advice where a noun phrase tries to rank without one.

use evc_model::*;

use super::{Binding, Parser, attribute, selection, value};

/// A number, a value such as "worth" for "worth of it", or an adjective, which counts as 1 or 0.
pub fn key(parser: &mut Parser<'_>, subject: Binding) -> Option<Expr> {
    let start = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| value::of_type(parser, Ty::Number));
    longest.consider(parser, |parser| {
        let owner = subject.at(parser.site_from(start));
        value::possession(parser, start, &owner, &|ty| ty == Ty::Number)
    });
    longest.consider(parser, |parser| {
        match selection::declared_adjective(parser, subject.id)? {
            (ty, Filter::Where(holds)) if ty == subject.ty => Some(holds),
            _ => None,
        }
    });
    longest.take(parser)
}

/// The same, or the value of a choice, which counts as its place in the declaration.
pub fn key_or_member(parser: &mut Parser<'_>, subject: Binding) -> Option<Expr> {
    let start = parser.at;
    let is_choice = |ty| matches!(ty, Ty::Choice(_));
    let mut longest = parser.longest();
    longest.consider(parser, |parser| key(parser, subject));
    longest.consider(parser, |parser| attribute::value(parser, &is_choice));
    longest.consider(parser, |parser| {
        let owner = subject.at(parser.site_from(start));
        value::possession(parser, start, &owner, &is_choice)
    });
    longest.take(parser)
}

/// "with the highest power"
pub(super) fn refuse_superlative(parser: &mut Parser<'_>) -> Option<()> {
    let start = parser.at;
    parser.words("with")?;
    parser.eat("the");
    let direction = parser.one_of(&[
        ("highest", "highest"),
        ("most", "highest"),
        ("lowest", "lowest"),
        ("least", "lowest"),
        ("fewest", "lowest"),
    ])?;
    let id = attribute::name(parser, |attribute| attribute.ty == Ty::Number)?;
    let attribute = parser.model.attribute(id);
    let (holder, noun) = match attribute.holder_type() {
        Some(Ty::Player) => (" of player", "player"),
        _ => ("", "card"),
    };
    let help = format!(
        "Declare `adjective best{holder} = {direction} by {}`, and write `the best {noun}`. \
         That is the first of a tie, and `the best {noun}s` are all of it.",
        attribute.name.text
    );
    let message = "to pick by a number, the rules need an adjective for it";
    parser.refuse(start, Code::WhichOne, message, &help)
}

/// "first card", which in a pile could be at either end.
pub(super) fn refuse_unclear_end(parser: &mut Parser<'_>) -> Option<()> {
    let start = parser.at;
    parser.any_of(&["first", "last"])?;
    selection::card_noun(parser)?;
    let message = "this does not say which end is meant";
    let help = "Write `leftmost` or `rightmost` for a row, and `top` or `bottom` for a pile.";
    parser.refuse(start, Code::WhichOne, message, help)
}
