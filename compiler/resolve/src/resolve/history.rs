//! Questions about what has happened earlier in the turn or the game.

use evc_model::walk::Node;
use evc_model::*;

use super::{Parser, phrase};

/// "the number of times you played a relic this turn", "the total amount when …"
pub(super) fn number(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.eat("the");
    if parser.eat("number of times") {
        return times(parser, start, None);
    }
    parser.words("total")?;
    let summed = parser.new_word()?;
    parser.words("when")?;
    times(parser, start, Some(&summed.text))
}

/// How often "you played a relic this turn".
pub(super) fn times(parser: &mut Parser<'_>, start: usize, summed: Option<&str>) -> Option<Expr> {
    let pattern = phrase::event_pattern(parser)?;
    parser.eat("earlier");
    let this_turn = parser.one_of(&[("this turn", true), ("this game", false)])?;
    let holes = &parser.model.phrase(pattern.event).holes;
    let summed = match summed {
        Some(name) => Some(holes.iter().position(|hole| {
            hole.name.text == name && matches!(hole.ty, Ty::Number | Ty::Cards)
        })?),
        None => None,
    };
    if pattern.about().is_some() {
        let message = "the history of an event is kept for players, and not for each card";
        let help = "Count it in an attribute of the card, or use `once per turn`.";
        return parser.refuse(start, Code::NotKept, message, help);
    }
    let mut counted = pattern.clone();
    let left_out = take_exception(parser, &mut counted);
    if depends_on_asker(parser.model, &counted) {
        let message = "the history of an event cannot depend on a name, a pronoun or a pick";
        let help = "It is counted before anybody asks. Count it in an attribute instead.";
        return parser.refuse(start, Code::NotKept, message, help);
    }
    let history = History {
        pattern,
        summed,
        this_turn,
        counted,
        left_out,
    };
    Some(parser.expr(start, Ty::Number, ExprKind::History(Box::new(history))))
}

/// Takes out the filter by which one slot leaves out a card, and gives that slot and that card.
fn take_exception(parser: &Parser<'_>, pattern: &mut EventPattern) -> Option<(usize, Expr)> {
    let holes = &parser.model.phrase(pattern.event).holes;
    let within = pattern.site;
    (pattern.slots.iter_mut().zip(holes).enumerate()).find_map(|(index, (slot, hole))| {
        let (Slot::Like(selection), Ty::Card) = (slot, hole.ty) else {
            return None;
        };
        let is_own_part =
            |card: &Expr| (0..index).any(|i| card.is_local(LocalId::payload(within, i)));
        let (place, card) =
            (selection.filters.iter().enumerate()).find_map(|(place, filter)| match filter {
                Filter::Other => Some((place, parser.expr(0, Ty::Card, ExprKind::This))),
                Filter::OtherThan(card) if card.ty == Ty::Card && !is_own_part(card) => {
                    Some((place, card.clone()))
                }
                _ => None,
            })?;
        selection.filters.remove(place);
        Some((index, card))
    })
}

/// The tally is kept for each player, whoever asks, so it can use no names but its own.
fn depends_on_asker(model: &Model, pattern: &EventPattern) -> bool {
    let root = Node::Pattern(pattern);
    let picks_or_compares = &mut |node| {
        let Node::Selection(selection) = node else {
            return false;
        };
        let has_other = selection.filters.iter().any(|f| matches!(f, Filter::Other));
        !matches!(selection.picker, Picker::InOrder) || (has_other && selection.item != Ty::Player)
    };
    let named = model.names_from_outside(&[root]);
    named.values().any(Option::is_some) || root.any(picks_or_compares)
}
