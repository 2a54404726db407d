//! What the lab watches in a game, told by the game's own zones and never by their names.

use evc_bytecode::{DesignId, FunctionId, LabelId, Sort};

use crate::machine::{Happening, seat_bit};
use crate::{Decision, Game};

impl Game {
    /// The handlers that have changed something, as often as they did. Only a game that keeps its
    /// events knows of any.
    pub fn handlers_fired(&self) -> impl Iterator<Item = FunctionId> {
        (self.machine.trace.iter().flatten()).filter_map(|entry| match entry.happening {
            Happening::Reacted { handler, .. } => Some(handler),
            _ => None,
        })
    }
}

impl Decision<'_> {
    /// The cards in a seat's hand, which is any zone out of play that it alone sees.
    pub fn visit_hand(&self, seat: usize, mut visit: impl FnMut(DesignId)) {
        let board = &self.game.machine.board;
        let piles = 0..self.game.rules.loaded().piles.len();
        for pile in piles.filter(|&pile| self.is_hand(pile, seat)) {
            for &card in &board.lists[pile] {
                visit(DesignId(board.cards[card as usize].design - 1));
            }
        }
    }

    /// The card in the seat's hand that an action is taken with.
    pub fn card_played(&self, option: usize) -> Option<DesignId> {
        self.phase_index()?;
        let state = &self.game.machine.board.cards[self.card_of(option)?];
        DesignId::from_value(state.design.into())
            .filter(|_| self.is_hand(state.pile.into(), self.seat()))
    }

    /// The card that an option takes from those on offer to anybody: one from the set, or one that
    /// lies open and out of play in a shared zone. Options with one label are alternatives.
    pub fn card_on_offer(&self, option: usize) -> Option<(LabelId, DesignId)> {
        let (loaded, offer) = (self.game.rules.loaded(), self.offers[option]);
        if loaded.program.labels[offer.label.index()].value == Some(Sort::Design) {
            return Some((offer.label, DesignId::from_value(offer.value)?));
        }
        let state = &self.game.machine.board.cards[self.card_of(option)?];
        let pile = &loaded.piles[usize::from(state.pile)];
        let is_known = state.known & seat_bit(self.question.player) != 0;
        let design = DesignId::from_value(state.design.into())?;
        (pile.holder == 0 && !pile.in_play && is_known).then_some((offer.label, design))
    }

    fn card_of(&self, option: usize) -> Option<usize> {
        let offer = self.offers[option];
        let label = &self.game.rules.program().labels[offer.label.index()];
        (label.value == Some(Sort::Card)).then_some(offer.value as usize)
    }

    fn is_hand(&self, pile: usize, seat: usize) -> bool {
        let pile = &self.game.rules.loaded().piles[pile];
        usize::from(pile.holder) == seat + 1 && pile.is_private && !pile.in_play
    }
}
