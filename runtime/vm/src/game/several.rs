//! Decisions that are one to a person and many options or picks to the machine.

use evc_bytecode::Sort;
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::machine::Questions;

/// Fewer numbers in a row than this are quicker to pick from as they are.
const WIDE_RANGE: usize = 11;

/// What is left of a decision that takes several of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Several {
    pub fewest: usize,
    pub most: usize,
    /// It takes all of them, and their order is what it asks for.
    pub is_order: bool,
}

/// Options in a row that differ only in a number, which rises in equal steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberRange {
    pub action: String,
    /// The index of the option with the lowest number.
    pub first_option: usize,
    pub from: i64,
    pub to: i64,
    pub step: i64,
}

impl NumberRange {
    pub fn options(&self) -> std::ops::RangeInclusive<usize> {
        self.first_option..=self.option_for(self.to)
    }

    /// The option with the nearest number that is not higher, or else the first.
    pub fn option_for(&self, number: i64) -> usize {
        let distance = number.clamp(self.from, self.to).abs_diff(self.from);
        self.first_option + (distance / self.step.unsigned_abs()) as usize
    }
}

impl Decision<'_> {
    fn questions(&self) -> &Questions {
        &self.game.machine.questions
    }

    /// None if it takes just one option.
    pub fn several(&self) -> Option<Several> {
        let several = self.questions().several_of(self.question.player)?;
        let unasked = usize::from(several.is_order);
        Some(Several {
            fewest: several.fewest.saturating_sub(several.picked) + unasked,
            most: several.most - several.picked + unasked,
            is_order: several.is_order,
        })
    }

    /// How often an option can be among [several](Self::several): a stack once for each card.
    pub fn times_on_offer(&self, option: usize) -> usize {
        match self.offers.get(option) {
            Some(offer) if !offer.passes => {
                self.questions().copies_behind(self.question.player, *offer)
            }
            _ => 0,
        }
    }

    /// Which of its options is one of `rest`, the same decision after some picks.
    pub(crate) fn option_behind(&self, rest: Decision<'_>, pick: usize) -> Option<usize> {
        let question = rest.game.open_question_of(self.seat())?;
        let is_it = |&offer: &_| rest.questions().successor(question, offer) == Some(pick);
        self.offers.iter().position(is_it)
    }

    /// What to apply, one after the other, so that these options are taken and no more. The
    /// options that are left move up after each, so the indices differ.
    pub fn picks_for(&self, options: &[usize]) -> Result<Vec<usize>, String> {
        let several = self.several().ok_or("this decision takes one option")?;
        let (fewest, most) = (several.fewest, several.most);
        if !(fewest..=most).contains(&options.len()) {
            let wanted = match fewest == most {
                true => most.to_string(),
                false => format!("{fewest} to {most}"),
            };
            return Err(format!(
                "it takes {wanted} of the options, not {}",
                options.len()
            ));
        }
        let mut questions = self.questions().clone();
        let question = self.game.open_question_of(self.seat()).unwrap_or(0);
        let mut picks = Vec::new();
        for &option in options {
            let offer = self.offers.get(option).filter(|offer| !offer.passes);
            let offer = *offer.ok_or_else(|| format!("option {option} is not one to pick"))?;
            let taken = options.iter().filter(|&&other| other == option).count();
            let pick = questions.successor(question, offer);
            let pick = pick.filter(|_| taken <= self.times_on_offer(option));
            if questions.asked[question].is_answered && taken <= self.times_on_offer(option) {
                break;
            }
            let pick = pick.ok_or_else(|| format!("option {option} is given too often"))?;
            questions.answer(question, questions.offers(question)[pick]);
            picks.push(pick);
        }
        if !questions.asked[question].is_answered {
            picks.extend(
                questions
                    .offers(question)
                    .iter()
                    .position(|offer| offer.passes),
            );
        }
        Ok(picks)
    }

    /// The wide ranges among its options, each of which a person wants as one control.
    pub fn number_ranges(&self) -> Vec<NumberRange> {
        let labels = &self.game.rules.program().labels;
        let (mut ranges, mut first_option) = (Vec::new(), 0);
        for run in self.offers.chunk_by(|one, next| one.label == next.label) {
            let label = &labels[run[0].label.index()];
            let mut steps = run
                .windows(2)
                .map(|pair| pair[1].value.saturating_sub(pair[0].value));
            let step = steps
                .next()
                .filter(|&step| step > 0 && steps.all(|other| other == step));
            if let (Some(step), Some(Sort::Number), WIDE_RANGE..) = (step, label.value, run.len()) {
                ranges.push(NumberRange {
                    action: label.name.clone(),
                    first_option,
                    from: run[0].value,
                    to: run[run.len() - 1].value,
                    step,
                });
            }
            first_option += run.len();
        }
        ranges
    }
}
