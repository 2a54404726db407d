//! When a run gives up, because its games keep failing.
//!
//! That depends on the games alone, and not on the order in which threads finish them: a further
//! fault can only bring the end nearer.

use std::collections::BTreeMap;

use crate::faults::Failure;

/// A run ends with the game that makes so many faults in one stretch.
const MAX_FAULTS: u32 = 100;
/// So many games in a row. Faults that are rarer than this cost little, and are just counted.
const STRETCH: u64 = 100_000;
/// A game that has used up its budget has taken long, and counts as so many.
const RUNAWAY: u32 = 10;

/// It lasts for a whole run, through all its parts.
#[derive(Default)]
pub(crate) struct Patience {
    /// How many games the earlier parts have had.
    games: u64,
    /// By their place in the run.
    faults: BTreeMap<u64, Failure>,
    /// The place of the last game that counts.
    last: Option<u64>,
    has_given_up: bool,
}

impl Patience {
    /// How many games the present part may have, as far as is known.
    pub fn allowance(&self) -> u64 {
        self.last.map_or(u64::MAX, |last| last + 1 - self.games)
    }

    /// The game is given by its place in the present part.
    pub fn note(&mut self, game: u64, failure: Failure) {
        let place = self.games + game;
        self.faults.insert(place, failure);
        let is_too_much = |&end: &u64| {
            let stretch = self.faults.range(end.saturating_sub(STRETCH - 1)..=end);
            let weights = stretch.map(|(_, it)| if it.has_run_away { RUNAWAY } else { 1 });
            weights.sum::<u32>() >= MAX_FAULTS
        };
        let mut later = self.faults.range(place..).map(|(&end, _)| end);
        self.last = self.last.into_iter().chain(later.find(is_too_much)).min();
    }

    /// The present part was to have so many games.
    pub fn end_part(&mut self, games: u64) {
        self.has_given_up |= games > self.allowance();
        self.games += games.min(self.allowance());
        self.faults = self.faults.split_off(&self.games.saturating_sub(STRETCH));
    }

    /// If games were left unplayed, what was wrong with the last one.
    pub fn gave_up(&self) -> Option<String> {
        let last = self.last.filter(|_| self.has_given_up)?;
        Some(self.faults[&last].problem.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Workers;

    /// The games that are counted, and why the run gave up.
    fn run(threads: usize, games: u64, fails: fn(u64) -> Option<bool>) -> (u64, Option<String>) {
        let play = |_: &mut Vec<u64>, number: u64| match fails(number) {
            None => Ok(()),
            Some(has_run_away) => Err(Failure {
                problem: format!("game {number}"),
                has_run_away,
            }),
        };
        let count = |counted: &mut Vec<u64>, number, _| counted.push(number);
        let (workers, mut patience) = (Workers::new(threads), Patience::default());
        let mut counted = Vec::new();
        for part in [0..games / 2, games / 2..games] {
            let states = workers.share_out(part, 50, &mut patience, Vec::new, play, count);
            counted.extend(states.concat());
        }
        counted.sort_unstable();
        assert!(counted.iter().copied().eq(0..counted.len() as u64));
        (counted.len() as u64, patience.gave_up())
    }

    #[test]
    fn a_run_gives_up_at_the_same_game_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let runaways = run(threads, 5000, |number| (number % 7 == 3).then_some(true));
            assert_eq!(runaways, (67, Some("game 66".into())));
            let across_parts = run(threads, 5000, |number| (number >= 2450).then_some(false));
            assert_eq!(across_parts, (2550, Some("game 2549".into())));
        }
    }

    #[test]
    fn rare_faults_never_end_a_run() {
        let rare = |number| (number % 12_000 == 0).then_some(true);
        assert_eq!(run(2, 300_000, rare), (300_000, None));
    }

    #[test]
    fn a_run_that_has_played_all_its_games_has_not_given_up() {
        assert_eq!(run(2, 10, |_| Some(true)), (10, None));
    }
}
