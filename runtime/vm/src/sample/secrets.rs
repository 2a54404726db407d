//! Gives new values to the attributes that a seat does not see.

use evc_bytecode::{Attribute, AttributeId, Holder, Sort, Storage};

use crate::machine::{Board, Loaded};
use crate::{Generator, Viewer};

pub(super) fn deal(board: &mut Board, loaded: &Loaded, player: u8, random: &mut Generator) {
    let (layout, viewer) = (&loaded.layout, Viewer::Seat(usize::from(player) - 1));
    for (id, attribute) in (0..).map(AttributeId).zip(&loaded.program.attributes) {
        if attribute.secret.is_none() || attribute.storage == Storage::Printed {
            continue;
        }
        let rows = match attribute.holder {
            Holder::Player => 1..usize::from(board.progress.seats) + 1,
            Holder::Game => layout.game_row..layout.game_row + 1,
            Holder::Card => layout.first_card()..board.cards.len(),
        };
        for row in rows {
            let state = &board.cards[row];
            let has_it = attribute.holder != Holder::Card || attribute.kinds >> state.kind & 1 != 0;
            if !has_it || viewer.sees(attribute, board.player_behind(attribute.holder, row)) {
                continue;
            }
            let usual = match attribute.holder {
                Holder::Card => loaded.printed_row(state.design as usize)[layout.column(id)],
                // A seat's own is its best guess at another's.
                Holder::Player if viewer.sees(attribute, player) => {
                    board.stored(loaded, id, player.into())
                }
                _ => attribute.start.first().copied().unwrap_or(0),
            };
            let guess = any_value(attribute, board, loaded, random).unwrap_or(usual);
            board.store(loaded, id, row, guess);
        }
    }
}

/// None where the rules do not say what it can be.
fn any_value(
    attribute: &Attribute,
    board: &Board,
    loaded: &Loaded,
    random: &mut Generator,
) -> Option<i64> {
    let members = |set: usize| loaded.program.name_sets[set].len();
    let (low, high) = match attribute.sort {
        Sort::Number => attribute.secret?.range?,
        Sort::Flag => (0, 1),
        Sort::Choice(set) => (members(set).min(1) as i64, members(set) as i64),
        Sort::Tags(set) => (0, (1 << members(set)) - 1),
        Sort::Player => (1, board.progress.seats.into()),
        Sort::Card | Sort::Cards | Sort::Design | Sort::Zone => return None,
    };
    Some(low.wrapping_add_unsigned(random.below_wide(high.abs_diff(low).saturating_add(1))))
}
