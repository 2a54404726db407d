//! The options of one decision as a list, and the answer that a typed line comes to.

use evc_terms::names;
use evc_vm::stage::Picks;
use evc_vm::{Choice, Decision, NumberRange};

use super::style::{OPTION, QUIET, hanging, paint, printable};
use super::typed::find_label;

pub(super) struct Menu {
    choices: Vec<Choice>,
    /// The options as they are shown, without those of the ranges.
    order: Vec<usize>,
    /// So far, if it takes several.
    picks: Option<Picks>,
    /// Beside one of these, a number that is typed is an amount, and the options have none.
    ranges: Vec<NumberRange>,
}

impl Menu {
    pub fn new(decision: Decision<'_>) -> Self {
        let (picks, mut ranges) = (decision.picks(), decision.number_ranges());
        ranges.retain(|_| picks.is_none());
        let mut order = decision.shown_order();
        order.retain(|option| !ranges.iter().any(|it| it.options().contains(option)));
        let mut choices = decision.options();
        for Choice { label, as_move, .. } in &mut choices {
            if let Some(name) = &as_move.card {
                *label = label.replacen(name, &decision.game().rules().shown_name(name), 1);
            }
        }
        Self {
            choices,
            order,
            picks,
            ranges,
        }
    }

    /// Those that are left.
    fn listed(&self) -> Vec<usize> {
        let is_left = |&option: &usize| {
            let picks = self.picks.as_ref().filter(|_| !self.choices[option].passes);
            picks.is_none_or(|picks| picks.left_of(option) > 0)
        };
        self.order.iter().copied().filter(is_left).collect()
    }

    pub fn rows(&self, width: usize) -> Vec<String> {
        let row = |key: &str, words: &str| {
            let key = format!("{}  ", paint(OPTION, &format!("{key:>3}")));
            hanging(&key, &printable(words), width)
        };
        let mut rows = Vec::from_iter(self.ranges.iter().map(|it| row("#", &self.range_words(it))));
        for (option, number) in self.listed().into_iter().zip(1..) {
            let label = &self.choices[option].label;
            rows.push(match self.picks.as_ref().map(|it| it.left_of(option)) {
                Some(copies @ 2..) => row(&number.to_string(), &format!("{label} ×{copies}")),
                _ if self.ranges.is_empty() => row(&number.to_string(), label),
                _ => row("·", label),
            });
        }
        rows.extend((self.instruction()).map(|words| hanging("", &paint(QUIET, &words), width)));
        rows
    }

    /// "Raise (2 to 40)"
    fn range_words(&self, range: &NumberRange) -> String {
        let first = &self.choices[range.first_option].label;
        let span = match range.step {
            1 => format!("{} to {}", range.from, range.to),
            step => format!("{} to {} in steps of {step}", range.from, range.to),
        };
        match first.rsplit_once(&range.from.to_string()) {
            Some(("", "")) => span,
            Some((before, after)) => format!("{before}({span}){after}"),
            None => format!("{first} ({span})"),
        }
    }

    fn instruction(&self) -> Option<String> {
        Some(match (&self.picks, self.ranges.len()) {
            (Some(picks), _) if picks.is_order() => {
                "Type their numbers in the order that you want. Any that you leave out come last."
                    .into()
            }
            (Some(picks), _) if picks.picked().is_empty() => {
                format!("Pick {}: type their numbers on one line.", picks.wanted())
            }
            (Some(picks), _) => {
                let (so_far, missing) = (self.labels(picks.picked()), picks.missing());
                format!("Picked: {so_far}. Pick {missing} more, or type `back`.")
            }
            (None, 0) => return None,
            (None, 1) if self.order.is_empty() => "Type the number.".into(),
            (None, 1) => "Type the number, or the first letters of another option.".into(),
            (None, _) => "Type the first letters of an option, and then its number.".into(),
        })
    }

    fn labels(&self, options: &[usize]) -> String {
        let labels = Vec::from_iter(options.iter().map(|&it| self.choices[it].label.as_str()));
        if labels.is_empty() {
            "none".into()
        } else {
            labels.join(", ")
        }
    }

    /// A whole answer, after the numbers that give it.
    pub fn spell_out(&self, answer: &[usize]) -> String {
        let listed = self.listed();
        let places = answer
            .iter()
            .map(|option| listed.iter().position(|it| it == option));
        let numbers: Option<Vec<String>> = places.map(|it| Some((it? + 1).to_string())).collect();
        match numbers.filter(|numbers| !numbers.is_empty() && self.ranges.is_empty()) {
            Some(numbers) => format!("{}, {}", numbers.join(" "), self.labels(answer)),
            None => self.labels(answer),
        }
    }

    /// The card of the option with this number.
    pub fn card_at(&self, number: usize) -> Option<&str> {
        let option = *self.listed().get(number.checked_sub(1)?)?;
        self.choices[option].as_move.card.as_deref()
    }

    /// Puts back all picks, and says whether there were any.
    pub fn start_again(&mut self) -> bool {
        self.picks.as_mut().is_some_and(Picks::clear)
    }

    /// The whole answer, or None while picks are missing. A line that is refused picks nothing.
    pub fn read(&mut self, typed: &str) -> Result<Option<Vec<usize>>, String> {
        match self.picks.clone() {
            Some(picks) => {
                let picks = self.add_picks(picks, typed)?;
                Ok(self.picks.insert(picks).answer(&self.order))
            }
            None if self.ranges.is_empty() => self.find(typed).map(|it| Some(vec![it])),
            None => self.find_beside_ranges(typed).map(|it| Some(vec![it])),
        }
    }

    fn find(&self, typed: &str) -> Result<usize, String> {
        let listed = self.listed();
        let labels = listed.iter().map(|&it| self.choices[it].label.as_str());
        find_label(typed, labels).map(|place| listed[place])
    }

    /// Numbers are parted by spaces or commas, and words by commas.
    fn add_picks(&self, mut picks: Picks, typed: &str) -> Result<Picks, String> {
        let numbers = typed.split([' ', ',']).filter(|part| !part.is_empty());
        let options = match typed {
            "none" if picks.missing() == 0 && !picks.is_order() => Vec::new(),
            "all" => (self.listed().into_iter())
                .flat_map(|it| vec![it; picks.left_of(it)])
                .collect(),
            _ if numbers.clone().all(|part| part.parse::<usize>().is_ok()) => {
                numbers.map(|it| self.find(it)).collect::<Result<_, _>>()?
            }
            _ => (typed.split(',').map(|it| self.find(it.trim()))).collect::<Result<_, _>>()?,
        };
        for option in options.into_iter().filter(|&it| !self.choices[it].passes) {
            match picks.can_add(option) {
                true => picks.toggle(option),
                false if picks.left_of(option) == 0 => {
                    return Err(format!(
                        "{} is there too often.",
                        self.choices[option].label
                    ));
                }
                false => return Err(format!("That is too many. Pick {}.", picks.wanted())),
            }
        }
        Ok(picks)
    }

    /// "40", "raise 40", "fold"
    fn find_beside_ranges(&self, typed: &str) -> Result<usize, String> {
        let (words, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
        let is_meant = |range: &&NumberRange, words: &str| {
            names::key(&self.choices[range.first_option].label).starts_with(words)
        };
        let Ok(number) = last.parse::<i64>() else {
            return match self.ranges.iter().find(|range| is_meant(range, typed)) {
                Some(_) if self.find(typed).is_err() => Err("Type the number too.".into()),
                _ => self.find(typed),
            };
        };
        let meant = Vec::from_iter(self.ranges.iter().filter(|range| is_meant(range, words)));
        let holds_it = |range: &&&NumberRange| {
            self.choices[range.option_for(number)].as_move.value == Some(number.into())
        };
        match (
            &Vec::from_iter(meant.iter().filter(holds_it))[..],
            meant.first(),
        ) {
            ([only], _) => Ok(only.option_for(number)),
            ([], None) => self.find(typed),
            ([], Some(range)) => Err(format!(
                "That is not on offer: {}.",
                self.range_words(range)
            )),
            _ => Err("That could be several options. Type its first letters too.".into()),
        }
    }
}
