//! The decisions that the game is waiting for.

use super::several::{Candidate, Several};
use evc_bytecode::{LabelId, MAX_SEATS, PromptId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub label: LabelId,
    pub passes: bool,
    pub value: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub player: u8,
    pub prompt: PromptId,
    /// The card whose effect asks.
    pub cause: u32,
    pub(super) first_offer: usize,
    pub(super) offers_end: usize,
    pub is_answered: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Questions {
    pub(super) offers: Vec<Offer>,
    /// The offers before this belong to questions.
    pub(super) offers_asked: usize,
    /// The questions since the last wait. They are answered in any order.
    pub asked: Vec<Question>,
    /// Each player's last answer.
    answers: [Option<Offer>; MAX_SEATS + 1],
    /// The label and the value of that answer, which outlast the next question.
    last_picks: [(u16, u16); MAX_SEATS + 1],
    /// The questions that take several picks, until those are fetched.
    pub(super) several: Vec<Several>,
    pub(super) candidates: Vec<Candidate>,
    pub(super) sealing: Sealing,
    /// The answers that each player has given in a secret turn, the first first.
    sealed: Vec<(u8, Offer)>,
}

/// What becomes of one player's answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sealing {
    #[default]
    Off,
    Keeps(u8),
    GivesAgain(u8),
}

impl Clone for Questions {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, other: &Self) {
        self.offers.clone_from(&other.offers);
        self.asked.clone_from(&other.asked);
        self.answers = other.answers;
        self.last_picks = other.last_picks;
        self.offers_asked = other.offers_asked;
        self.several.clone_from(&other.several);
        self.candidates.clone_from(&other.candidates);
        self.sealing = other.sealing;
        self.sealed.clone_from(&other.sealed);
    }
}

impl Questions {
    /// The offers that belong to no question yet.
    pub fn unasked(&self) -> &[Offer] {
        &self.offers[self.offers_asked..]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.offers.clear();
        self.asked.clear();
        self.offers_asked = 0;
    }

    #[inline]
    pub(super) fn offer(&mut self, label: u32, passes: bool, value: i64) {
        let label = LabelId(label);
        self.offers.push(Offer {
            label,
            passes,
            value,
        });
    }

    /// Which values are offered is hard to predict, so they are first marked without a branch.
    #[inline(always)]
    pub(super) fn offer_each(
        &mut self,
        label: u32,
        passes: bool,
        values: &[i64],
        is_offered: impl Fn(i64) -> bool,
    ) {
        for batch in values.chunks(64) {
            let mark = |marks: u64, &value: &i64| marks << 1 | u64::from(is_offered(value));
            let mut marks = batch.iter().rev().fold(0, mark);
            while marks != 0 {
                self.offer(label, passes, batch[marks.trailing_zeros() as usize]);
                marks &= marks - 1;
            }
        }
    }

    #[inline]
    pub(super) fn ask(&mut self, player: u8, prompt: PromptId, cause: u32) {
        let first_offer = self.offers_asked;
        self.answers[usize::from(player)] = None;
        if player == 0 {
            self.offers.truncate(first_offer);
        }
        if first_offer < self.offers.len() {
            self.offers_asked = self.offers.len();
            self.asked.push(Question {
                player,
                prompt,
                cause,
                first_offer,
                offers_end: self.offers.len(),
                is_answered: false,
            });
        }
    }

    /// The index of the first question without an answer.
    #[inline]
    pub fn first_open(&self) -> Option<usize> {
        self.asked.iter().position(|question| !question.is_answered)
    }

    #[inline]
    pub fn offers(&self, question: usize) -> &[Offer] {
        let question = &self.asked[question];
        &self.offers[question.first_offer..question.offers_end]
    }

    /// Keeps just these options of the only question.
    pub(super) fn narrow(&mut self, offers: &[Offer]) {
        let question = &mut self.asked[0];
        question.offers_end = question.first_offer + offers.len();
        self.offers[question.first_offer..question.offers_end].copy_from_slice(offers);
    }

    /// A question that takes several picks may stay open.
    #[inline]
    pub fn answer(&mut self, question: usize, offer: Offer) {
        let asked = &mut self.asked[question];
        asked.is_answered = true;
        self.answers[usize::from(asked.player)] = Some(offer);
        self.last_picks[usize::from(asked.player)] = (offer.label.0 as u16, offer.value as u16);
        if !self.several.is_empty() || self.sealing != Sealing::Off {
            self.go_on_after(question, offer);
        }
    }

    #[cold]
    fn go_on_after(&mut self, question: usize, offer: Offer) {
        let player = self.asked[question].player;
        if self.sealing == Sealing::Keeps(player) {
            self.sealed.push((player, offer));
        }
        self.pick(question, offer);
    }

    pub(super) fn seal(&mut self, sealing: Sealing) {
        if let Sealing::GivesAgain(player) = self.sealing {
            self.sealed.retain(|&(other, _)| other != player);
        }
        self.sealing = sealing;
    }

    /// Whether the answers are given at the same time, by several players or in a secret turn.
    #[inline]
    pub fn are_simultaneous(&self) -> bool {
        self.asked.len() > 1 || self.has_sealed()
    }

    /// All that those players have picked.
    pub fn simultaneous_answers(&self) -> impl Iterator<Item = Offer> {
        let of_player = |question: &Question| {
            let last = self.answers[usize::from(question.player)];
            self.picks(question.player).chain(last)
        };
        let sealed = self.sealed.iter().map(|&(_, offer)| offer);
        self.asked.iter().flat_map(of_player).chain(sealed)
    }

    pub fn has_sealed(&self) -> bool {
        !self.sealed.is_empty()
    }

    /// Answers the open question as its player did in secret, and says whether that was possible.
    /// An answer that is no longer on offer is dropped, with those that came after it.
    pub fn answer_as_sealed(&mut self) -> bool {
        let Some(question) = self.first_open() else {
            return false;
        };
        let player = self.asked[question].player;
        let next = self.sealed.iter().position(|&(other, _)| other == player);
        let Some(next) = next.filter(|_| self.sealing == Sealing::GivesAgain(player)) else {
            return false;
        };
        let (_, offer) = self.sealed.remove(next);
        let is_offered = self.offers(question).contains(&offer);
        match is_offered {
            true => self.answer(question, offer),
            false => self.seal(self.sealing),
        }
        is_offered
    }

    /// Replaces what all other players have answered in secret. `pick` gives a number below its own.
    pub fn answer_anew(&mut self, all_but: u8, mut pick: impl FnMut(usize) -> usize) {
        self.sealed.retain(|&(player, _)| player == all_but);
        for question in 0..self.asked.len() {
            let Question {
                player,
                is_answered,
                ..
            } = self.asked[question];
            if player == all_but {
                continue;
            }
            self.take_back_picks(question);
            self.asked[question].is_answered = false;
            while is_answered && !self.asked[question].is_answered {
                let offers = self.offers(question);
                self.answer(question, offers[pick(offers.len())]);
            }
        }
    }

    /// The index of the label that the player last took, and its value if that is a card.
    pub fn last_pick_of(&self, player: u8) -> (usize, usize) {
        let (label, value) = self.last_picks[usize::from(player)];
        (label.into(), value.into())
    }

    /// One more than the label of the player's last answer, or zero.
    #[inline]
    pub(super) fn label_of(&self, player: usize) -> i64 {
        self.answers[player].map_or(0, |offer| i64::from(offer.label.0) + 1)
    }

    #[inline]
    pub(super) fn answer_of(&self, player: usize) -> Option<Offer> {
        self.answers[player]
    }
}
