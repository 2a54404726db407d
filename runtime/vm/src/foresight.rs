//! What a search needs of a game: all the ways a move can turn out, and when two positions are one.

use evc_bytecode::Sort;

use crate::machine::Tape;
use crate::machine::{mix, seat_bit};
use crate::{Decision, Game, Generator, Outcome, Seed};

/// A move with more outcomes than this is sampled, this many times.
const MAX_OUTCOMES: usize = 256;

impl Game {
    /// The games that a move can lead to, with their chances. Shuffles are not gone through.
    pub fn outcomes(&self, seat: usize, option: usize) -> Vec<(f64, Self)> {
        let mut outcomes = Vec::new();
        let mut budget = self.machine.budget;
        let mut after = |script: &[Outcome], seed| {
            let (game, log) = self.after(seat, option, script, seed, budget);
            budget = game.machine.budget_from_now_on();
            (game, log)
        };
        let mut scripts = vec![(1.0, Vec::new())];
        while let Some((chance, script)) = scripts.pop() {
            let (game, log) = after(&script, None);
            let mut draws = log.into_iter().filter(|outcome| outcome.shuffle.is_none());
            let Some(open) = draws.nth(script.len()) else {
                outcomes.push((chance, game));
                continue;
            };
            let count = open.of.unwrap_or(1);
            if count.saturating_add((outcomes.len() + scripts.len()) as u64) > MAX_OUTCOMES as u64 {
                let mut sample = |seed| after(&[], Some(Seed(seed as u64))).0;
                return (0..MAX_OUTCOMES)
                    .map(|seed| (1.0 / MAX_OUTCOMES as f64, sample(seed)))
                    .collect();
            }
            scripts.extend((0..count).map(|index| {
                let outcome = Outcome {
                    pick: open.pick.and(Some(index)),
                    roll: open.roll.and(Some(index)),
                    ..Outcome::default()
                };
                (chance / count as f64, [&script[..], &[outcome]].concat())
            }));
        }
        outcomes
    }

    /// Also gives all the chance that the move used.
    fn after(
        &self,
        seat: usize,
        option: usize,
        script: &[Outcome],
        seed: Option<Seed>,
        budget: i64,
    ) -> (Self, Vec<Outcome>) {
        let mut game = self.clone();
        game.machine.budget = budget;
        let chance = &mut game.machine.chance;
        chance.tape = Some(Box::new(Tape {
            script: script.iter().cloned().collect(),
            ..Tape::default()
        }));
        if let Some(seed) = seed {
            chance.generator = Generator::new(seed);
        }
        game.apply(seat, option)
            .expect("the option is one of the decision's");
        let log = game.machine.chance.tape.take().map(|tape| tape.log);
        (game, log.unwrap_or_default())
    }

    /// The same for two boards that differ only in the order of a hand, or in a `spent` zone.
    #[inline]
    pub fn position_key(&self) -> u64 {
        self.machine.board.key(self.rules.loaded())
    }

    /// The position with its pending decision. It is not known in the middle of every effect.
    pub fn decision_key(&self) -> Option<u64> {
        let decision = self.decision()?;
        let under_way = match decision.phase_index() {
            Some(phase) => phase as u64,
            None => (0..decision.option_count()).fold(
                self.machine.pause_key(self.rules.loaded())?,
                |key, option| key.wrapping_add(decision.option_key(option)),
            ),
        };
        Some(mix(self.position_key() ^ mix(under_way)))
    }

    /// Becomes the game that a move leads to, and says whether that left nothing to chance.
    #[inline]
    pub fn follow(&mut self, earlier: &Self, seat: usize, option: usize) -> bool {
        self.clone_from(earlier);
        self.apply(seat, option)
            .expect("the option is one of the decision's");
        self.machine.chance.generator == earlier.machine.chance.generator
    }

    /// Counted through all rounds.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.machine.board.progress.turn
    }

    /// A copy to try moves on, which neither keeps events nor follows or writes a record.
    pub fn for_search(&self) -> Self {
        let mut game = self.without_events();
        game.machine.chance.tape = None;
        game
    }

    /// The steps that a move may take.
    #[inline]
    pub fn step_budget(&self) -> i64 {
        self.machine.budget
    }

    #[inline]
    pub fn set_step_budget(&mut self, steps: i64) {
        self.machine.budget = steps;
    }

    /// The budget for a search's next game, which is short once this one has run away.
    #[inline]
    pub fn step_budget_from_now_on(&self) -> i64 {
        self.machine.budget_from_now_on()
    }
}

impl Decision<'_> {
    /// What an option is to the seat that decides, in any sample of the game. Two copies of a card
    /// in a hand are one option, and a card that the seat does not know is told by its place.
    #[inline]
    pub fn option_key(&self, option: usize) -> u64 {
        let (loaded, board) = (self.game.rules.loaded(), &self.game.machine.board);
        let offer = self.offers[option];
        let key = mix(u64::from(offer.label.0) << 8 | self.seat() as u64);
        if loaded.program.labels[offer.label.index()].value != Some(Sort::Card) {
            return mix(key ^ offer.value as u64);
        }
        let card = offer.value as usize;
        let state = &board.cards[card];
        let is_known = state.known & seat_bit(self.question.player) != 0;
        let design = if is_known { state.design } else { 0 };
        let key = mix(key ^ (u64::from(design) << 16 | u64::from(state.pile)));
        if !(is_known && loaded.piles[usize::from(state.pile)].is_private) {
            return mix(key ^ board.index_of(card).unwrap_or(0) as u64);
        }
        let cells = &board.cells[card * loaded.layout.stride..][..loaded.layout.stored_width];
        cells.iter().fold(key, |key, &cell| mix(key ^ cell as u64))
    }

    /// Whether the seat cannot have known the answers that were given just before.
    #[inline]
    pub fn is_simultaneous(&self) -> bool {
        self.game.machine.questions.asked.len() > 1
    }

    /// Whether the other seats are not told the answer.
    #[inline]
    pub fn is_secret(&self) -> bool {
        let program = self.game.rules.program();
        program.prompts[self.question.prompt.index()].secret
            || (self.offers.iter()).any(|offer| program.labels[offer.label.index()].secret)
    }
}
