//! The questions that a table need not put to a person.

use evc_bytecode::{Instruction, PromptId};

use crate::{Decision, Rules, Viewer};

impl Decision<'_> {
    /// Whether passing is the only move, and to pass at once tells the other `people` at the table
    /// nothing. Programs do not notice who is asked.
    pub fn is_formality(&self, people: impl IntoIterator<Item = usize>) -> bool {
        let rules = &self.game.rules;
        let [only] = self.offers else {
            return false;
        };
        let look = rules.option_look(&rules.labels()[only.label.index()].name);
        if !only.passes || look.is_some_and(|look| look.is_always_asked) {
            return false;
        }
        let mut others = people.into_iter().filter(|&seat| seat != self.seat());
        others.all(|other| {
            self.is_open_to(Viewer::Seat(other))
                && (!self.knows_more_than(other) || rules.only_offers_passes(self.question.prompt))
        })
    }

    /// Any secret of the seat may be the reason why it has no other move.
    fn knows_more_than(&self, other: usize) -> bool {
        let board = &self.game.machine.board;
        let is_secret =
            |known: u8| Viewer::Seat(self.seat()).knows(known) && !Viewer::Seat(other).knows(known);
        (board.cards.iter()).any(|card| card.design != 0 && is_secret(card.known))
            || board.memory.facts.iter().any(|fact| is_secret(fact.seats))
            || (self.game.rules.attributes().iter()).any(|attribute| attribute.secret.is_some())
    }
}

impl Rules {
    /// Whether the question has no other sort of option, whatever the cards are.
    fn only_offers_passes(&self, question: PromptId) -> bool {
        let program = self.program();
        let mut has_other = false;
        for instruction in program.functions.iter().flat_map(|function| &function.code) {
            match *instruction {
                Instruction::Offer { label, .. } => {
                    has_other |= !program.labels[label.index()].passes;
                }
                Instruction::Ask { prompt, .. } | Instruction::AskSeveral { prompt, .. } => {
                    if has_other && prompt == question {
                        return false;
                    }
                    has_other = false;
                }
                _ => {}
            }
        }
        true
    }
}
