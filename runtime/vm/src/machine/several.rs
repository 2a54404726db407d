//! Questions that take several picks, and those about cards in stacks.
//!
//! A program or an agent picks one option at a time, and a person all at once. Either way the
//! question stays open, with the options that are left, until it has enough.

use evc_bytecode::{PromptId, Sort};

use super::questions::{Offer, Question, Questions};
use super::{Board, Loaded};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Several {
    player: u8,
    pub picked: usize,
    pub fewest: usize,
    pub most: usize,
    pub is_order: bool,
    /// The option that ends it early.
    done: Option<Offer>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    player: u8,
    offer: Offer,
    stack: Option<Stack>,
    /// Its place among the picks, from 1.
    pick: usize,
}

/// A label, a pile and a design.
type Stack = (u32, u16, u32);

fn stack_of(offer: Offer, board: &Board, loaded: &Loaded) -> Option<Stack> {
    let is_card = loaded.program.labels[offer.label.index()].value == Some(Sort::Card);
    let card = &board.cards[is_card.then_some(offer.value as usize)?];
    let is_stacked = loaded.piles[usize::from(card.pile)].is_stacked;
    is_stacked.then_some((offer.label.0, card.pile, card.design))
}

/// Tells of each card whether it is the first of its stack. Those of a stack come together.
fn first_of_each_stack() -> impl FnMut(Option<Stack>) -> bool {
    let mut stacks: Vec<Stack> = Vec::new();
    move |stack| {
        let is_first = stack.is_none_or(|stack| !stacks.iter().rev().any(|other| *other == stack));
        stacks.extend(stack.filter(|_| is_first));
        is_first
    }
}

impl Questions {
    /// Keeps one offer for each stack, of those for the next question. Says how many there were.
    pub(super) fn fold_stacks(&mut self, board: &Board, loaded: &Loaded) -> usize {
        let (count, mut is_first) = (self.offers.len(), first_of_each_stack());
        let mut kept = self.offers_asked;
        for index in self.offers_asked..count {
            self.offers[kept] = self.offers[index];
            kept += usize::from(is_first(stack_of(self.offers[index], board, loaded)));
        }
        self.offers.truncate(kept);
        count - self.offers_asked
    }

    pub(super) fn ask_several(
        &mut self,
        (player, prompt, cause): (u8, PromptId, u32),
        (fewest, most, is_order): (usize, usize, bool),
        board: &Board,
        loaded: &Loaded,
    ) {
        self.take_picks(player, |_| {});
        let offered = &self.offers[self.offers_asked..];
        let values = offered.iter().filter(|offer| !offer.passes && player != 0);
        let earlier = self.candidates.len();
        self.candidates.extend(values.map(|&offer| Candidate {
            player,
            offer,
            stack: stack_of(offer, board, loaded),
            pick: 0,
        }));
        // The last of an order goes without saying.
        let most = most.min((self.candidates.len() - earlier).saturating_sub(is_order.into()));
        self.several.push(Several {
            player,
            picked: 0,
            fewest: fewest.min(most),
            most,
            is_order,
            done: offered.iter().copied().find(|offer| offer.passes),
        });
        if most == 0 {
            self.offers.truncate(self.offers_asked);
        }
        self.ask(player, prompt, cause);
        if most > 0 {
            self.offer_what_is_left(self.asked.len() - 1);
        }
    }

    pub fn several_of(&self, player: u8) -> Option<&Several> {
        self.several.iter().find(|several| several.player == player)
    }

    /// How many cards an option stands for: more than one, if it is a stack.
    pub fn copies_behind(&self, player: u8, offer: Offer) -> usize {
        let left = || (self.candidates.iter()).filter(|it| it.player == player && it.pick == 0);
        let stack = left().find(|it| it.offer == offer).and_then(|it| it.stack);
        stack.map_or(1, |_| left().filter(|it| it.stack == stack).count())
    }

    /// The option that now stands for an earlier one, or for the next card of its stack.
    pub fn successor(&self, question: usize, earlier: Offer) -> Option<usize> {
        let player = self.asked[question].player;
        let stack_of = |offer: Offer| {
            let mut own = self.candidates.iter().filter(|it| it.player == player);
            own.find(|it| it.offer == offer)?.stack
        };
        let stack = stack_of(earlier);
        let is_it =
            |&offer: &Offer| offer == earlier || (stack.is_some() && stack_of(offer) == stack);
        self.offers(question).iter().position(is_it)
    }

    pub(super) fn pick(&mut self, question: usize, offer: Offer) {
        let player = self.asked[question].player;
        let Some(several) = self.several.iter_mut().find(|it| it.player == player) else {
            return;
        };
        let is_it = |it: &&mut Candidate| (it.player, it.offer, it.pick) == (player, offer, 0);
        let Some(candidate) = self.candidates.iter_mut().find(is_it) else {
            return;
        };
        several.picked += 1;
        candidate.pick = several.picked;
        if several.picked < several.most {
            self.asked[question].is_answered = false;
            self.offer_what_is_left(question);
        }
    }

    pub(super) fn take_back_picks(&mut self, question: usize) {
        let player = self.asked[question].player;
        if let Some(several) = self.several.iter_mut().find(|it| it.player == player) {
            several.picked = 0;
            let own = self.candidates.iter_mut().filter(|it| it.player == player);
            own.for_each(|candidate| candidate.pick = 0);
            self.offer_what_is_left(question);
        }
    }

    /// They take the place of those that the question began with, which were no fewer.
    fn offer_what_is_left(&mut self, question: usize) {
        let Question {
            player,
            first_offer,
            ..
        } = self.asked[question];
        let Some(&several) = self.several_of(player) else {
            return;
        };
        let mut is_first = first_of_each_stack();
        let left = (self.candidates.iter())
            .filter(|it| it.player == player && it.pick == 0 && is_first(it.stack))
            .map(|candidate| candidate.offer);
        let done = several.done.filter(|_| several.picked >= several.fewest);
        let mut end = first_offer;
        for (place, offer) in self.offers[first_offer..].iter_mut().zip(left.chain(done)) {
            *place = offer;
            end += 1;
        }
        self.asked[question].offers_end = end;
    }

    pub(super) fn picks(&self, player: u8) -> impl Iterator<Item = Offer> {
        let own = self.candidates.iter().filter(move |it| it.player == player);
        let mut picked = Vec::from_iter(own.filter(|it| it.pick > 0));
        picked.sort_unstable_by_key(|candidate| candidate.pick);
        picked.into_iter().map(|candidate| candidate.offer)
    }

    /// The picks, where their order is what is asked for.
    pub(super) fn order_so_far(&self, player: u8) -> impl Iterator<Item = Offer> {
        let order = self.several_of(player).filter(|several| several.is_order);
        order.into_iter().flat_map(move |_| self.picks(player))
    }

    /// Hands over what a player has picked, and forgets the question.
    pub(super) fn take_picks(&mut self, player: u8, take: impl FnMut(Offer)) {
        let is_order = self.several_of(player).is_some_and(|it| it.is_order);
        let rest = (self.candidates.iter())
            .filter(|it| is_order && it.player == player && it.pick == 0)
            .map(|candidate| candidate.offer);
        self.picks(player).chain(rest).for_each(take);
        self.candidates.retain(|it| it.player != player);
        self.several.retain(|it| it.player != player);
    }
}
