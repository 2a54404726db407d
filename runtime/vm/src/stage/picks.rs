//! A subset or an order as one decision: the picks that a person gathers, and their whole answer.

use crate::{Decision, Several};

/// The options that a person has picked so far, in their order. A stack may come several times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picks {
    several: Several,
    /// How often each option can be picked.
    times: Vec<usize>,
    picked: Vec<usize>,
}

impl Picks {
    pub fn new(several: Several, times: Vec<usize>) -> Self {
        Self {
            several,
            times,
            picked: Vec::new(),
        }
    }

    pub fn picked(&self) -> &[usize] {
        &self.picked
    }

    pub fn is_order(&self) -> bool {
        self.several.is_order
    }

    pub fn count_of(&self, option: usize) -> usize {
        self.picked.iter().filter(|&&it| it == option).count()
    }

    /// How often the option is on offer still, whether or not there is room for it.
    pub fn left_of(&self, option: usize) -> usize {
        (self.times.get(option)).map_or(0, |times| times - self.count_of(option))
    }

    pub fn can_add(&self, option: usize) -> bool {
        self.left_of(option) > 0 && self.picked.len() < self.several.most
    }

    /// Picks it once more if that can be done, and else puts it back.
    pub fn toggle(&mut self, option: usize) {
        match self.can_add(option) {
            true => self.picked.push(option),
            false => self.picked.retain(|&other| other != option),
        }
    }

    /// Says whether there was a pick to put back.
    pub fn undo(&mut self) -> bool {
        self.picked.pop().is_some()
    }

    /// Says whether there were any.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.picked).is_empty()
    }

    /// How many more it takes at least.
    pub fn missing(&self) -> usize {
        match self.several.is_order {
            true => 0,
            false => self.several.fewest.saturating_sub(self.picked.len()),
        }
    }

    /// None while some are missing. An order ends with those that were not picked, as `shown`.
    pub fn answer(&self, shown: &[usize]) -> Option<Vec<usize>> {
        let rest = shown.iter().filter(|_| self.several.is_order);
        let rest = rest.flat_map(|&option| std::iter::repeat_n(option, self.left_of(option)));
        (self.missing() == 0).then(|| self.picked.iter().copied().chain(rest).collect())
    }

    /// "3", "up to 2", "any number"
    pub fn wanted(&self) -> String {
        let Several { fewest, most, .. } = self.several;
        match (fewest, most == self.times.iter().sum::<usize>()) {
            _ if fewest == most => most.to_string(),
            (0, true) => "any number".into(),
            (0, false) => format!("up to {most}"),
            (_, true) => format!("{fewest} or more"),
            (_, false) => format!("{fewest} to {most}"),
        }
    }
}

impl Decision<'_> {
    /// None if one option answers it, as for `up to 1`.
    pub fn picks(&self) -> Option<Picks> {
        let times = (0..self.option_count()).map(|option| self.times_on_offer(option));
        Some(Picks::new(self.gathering()?, times.collect()))
    }

    pub(super) fn gathering(&self) -> Option<Several> {
        self.several().filter(|several| several.most > 1)
    }

    /// What to apply, one after the other, for a whole answer: one option, or all the picks.
    pub fn steps_for(&self, answer: &[usize]) -> Option<Vec<usize>> {
        match (self.gathering(), answer) {
            (None, &[option]) => (option < self.option_count()).then(|| vec![option]),
            (None, _) => None,
            (Some(_), &[option]) if self.passes(option) => self.picks_for(&[]).ok(),
            (Some(_), picks) => self.picks_for(picks).ok(),
        }
    }

    /// The whole answer of one who picks an option at a time, as an agent does.
    pub fn answer_by(&self, mut choose: impl FnMut(Decision<'_>) -> usize) -> Vec<usize> {
        let Some(mut picks) = self.picks() else {
            return vec![choose(*self)];
        };
        let (seat, mut game) = (self.seat(), self.game.without_events());
        let asked = picks.several.most - usize::from(picks.is_order());
        while picks.picked.len() < asked
            && let Some(rest) = game.decision_of(seat)
        {
            let pick = choose(rest);
            let Some(option) = self
                .option_behind(rest, pick)
                .filter(|&it| picks.can_add(it))
            else {
                break;
            };
            picks.toggle(option);
            game.apply(seat, pick).unwrap_or(());
        }
        picks.answer(&self.shown_order()).unwrap_or_default()
    }
}
