//! The games that are played in training.

use evc_vm::deck_maker::{kinds_in, kinds_of_the_game};
use evc_vm::{Deck, Generator, Rules, Seed, Setup};

/// So many line-ups of the bundled decks are made.
const LINE_UPS: usize = 64;

/// Of so many games in a row, one for each bundled deck has bundled decks, up to two thirds.
const CYCLE: u64 = 12;

/// Some games have random decks, some one bundled deck for all seats, and some any bundled decks.
/// A card can be worth quite another thing in each.
pub(super) struct Tables {
    bundled: Vec<Setup>,
    random: Option<Setup>,
    bundled_in_cycle: u64,
}

impl Tables {
    /// None if no game can be set up without a deck or a position from outside.
    pub fn of(rules: &Rules) -> Option<Self> {
        let seats = *rules.seats().start();
        if !rules.has_decks() {
            let setup = Setup::new(rules, vec![Deck::default(); seats]).ok()?;
            return Some(Self {
                bundled: vec![setup],
                random: None,
                bundled_in_cycle: CYCLE,
            });
        }
        // In a solo game, the game's side has decks of its own.
        let foreign = if rules.is_solo() && seats > 1 {
            kinds_of_the_game(rules)
        } else {
            0
        };
        let legal = rules
            .decks()
            .filter(|deck| rules.refusal_of(deck).is_none());
        let (own, of_the_game): (Vec<_>, Vec<_>) =
            legal.partition(|deck| kinds_in(rules, deck) & foreign == 0);
        let mut random = Generator::new(Seed(0));
        let line_up = |number: usize| {
            let deck = |seat: usize| {
                let decks = if foreign != 0 && seat > 0 {
                    &of_the_game
                } else {
                    &own
                };
                let is_a_mirror = number % 2 == 1 && foreign == 0;
                let index = if is_a_mirror {
                    (number / 2).checked_rem(decks.len())?
                } else {
                    random.below(decks.len())
                };
                decks.get(index).cloned()
            };
            Setup::new(rules, (0..seats).map(deck).collect::<Option<_>>()?).ok()
        };
        let bundled = Vec::from_iter((0..LINE_UPS).filter_map(line_up));
        let random = Setup::new(rules, vec![Deck::random(); seats]).ok();
        let bundled_in_cycle = match bundled.is_empty() {
            true => 0,
            false => ((own.len() + of_the_game.len()) as u64).min(2 * CYCLE / 3),
        };
        (random.is_some() || !bundled.is_empty()).then_some(Self {
            bundled,
            random,
            bundled_in_cycle,
        })
    }

    pub fn of_game(&self, number: u64) -> &Setup {
        // Neighbours, which come in one batch, are of different sorts.
        let place = number * 5 % CYCLE;
        match &self.random {
            Some(random) if place >= self.bundled_in_cycle => random,
            _ => {
                &self.bundled[((number / CYCLE * self.bundled_in_cycle + place)
                    % self.bundled.len() as u64) as usize]
            }
        }
    }
}
