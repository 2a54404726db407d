//! The decisions that the game is waiting for.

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
    first_offer: usize,
    offers_end: usize,
    pub is_answered: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Questions {
    offers: Vec<Offer>,
    /// The questions since the last wait. They are answered in any order.
    pub asked: Vec<Question>,
    /// Each player's last answer.
    answers: [Option<Offer>; MAX_SEATS + 1],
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
    }
}

impl Questions {
    #[inline]
    pub fn clear(&mut self) {
        self.offers.clear();
        self.asked.clear();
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
        let first_offer = self.asked.last().map_or(0, |last| last.offers_end);
        self.answers[usize::from(player)] = None;
        if player == 0 {
            self.offers.truncate(first_offer);
        }
        if first_offer < self.offers.len() {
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

    #[inline]
    pub fn answer(&mut self, question: usize, offer: Offer) {
        let question = &mut self.asked[question];
        question.is_answered = true;
        self.answers[usize::from(question.player)] = Some(offer);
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
