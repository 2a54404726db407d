//! What a search needs of a game: all the ways a move can turn out, and when two positions are one.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::bytecode::{Sort, Visibility};
use crate::chance::Tape;
use crate::vm::seat_bit;
use crate::{Decision, Game, Generator, Outcome, Seed};

/// A move with more outcomes than this is sampled, this many times.
const MAX_OUTCOMES: usize = 256;

impl Game {
    /// The games that a move can lead to, with their chances. Shuffles are not gone through.
    pub(crate) fn outcomes(&self, seat: usize, option: usize) -> Vec<(f64, Self)> {
        let mut outcomes = Vec::new();
        let mut scripts = vec![(1.0, Vec::new())];
        while let Some((chance, script)) = scripts.pop() {
            let (game, log) = self.after(seat, option, &script, None);
            let mut draws = log.into_iter().filter(|outcome| outcome.shuffle.is_none());
            let Some(open) = draws.nth(script.len()) else {
                outcomes.push((chance, game));
                continue;
            };
            let count = open.of.unwrap_or(1);
            if count.saturating_add((outcomes.len() + scripts.len()) as u64) > MAX_OUTCOMES as u64 {
                let sample = |seed| self.after(seat, option, &[], Some(Seed(seed as u64))).0;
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
    ) -> (Self, Vec<Outcome>) {
        let mut game = self.clone();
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
    pub(crate) fn position_key(&self) -> u64 {
        let (tables, board) = (self.rules.tables(), &self.machine.board);
        let stride = tables.layout.stride;
        let mut hasher = DefaultHasher::new();
        (board.progress.turn, board.progress.active).hash(&mut hasher);
        board.cells[..tables.layout.first_card() * stride].hash(&mut hasher);
        for (pile, cards) in tables.piles.iter().zip(board.lists.iter()) {
            let Some(zone) = pile.zone().map(|zone| &tables.program.zones[zone.index()]) else {
                continue;
            };
            let card_key = |&card: &i64| {
                let state = &board.cards[card as usize];
                let place = if pile.slots > 0 { state.slot } else { 0 };
                let start =
                    u64::from(state.design) << 24 | u64::from(place) << 8 | u64::from(state.owner);
                let cells = &board.cells[card as usize * stride..][..tables.layout.stored_width];
                cells
                    .iter()
                    .fold(mix(start), |key, &cell| mix(key ^ cell as u64))
            };
            let keys = cards.iter().filter(|_| !zone.spent).map(card_key);
            hasher.write_u64(match zone.visibility {
                Visibility::Holder => keys.fold(0, u64::wrapping_add),
                _ => keys.fold(0, |so_far, key| mix(so_far ^ key)),
            });
        }
        hasher.finish()
    }

    pub(crate) fn turn(&self) -> u32 {
        self.machine.board.progress.turn
    }
}

impl Decision<'_> {
    /// What an option is to the seat that decides, in any sample of the game. Two copies of a card
    /// in a hand are one option, and a card that the seat does not know is told by its place.
    pub(crate) fn option_key(&self, option: usize) -> u64 {
        let (tables, board) = (self.game.rules.tables(), &self.game.machine.board);
        let offer = self.offers[option];
        let key = mix(u64::from(offer.label.0) << 8 | self.seat() as u64);
        if tables.program.labels[offer.label.index()].value != Some(Sort::Card) {
            return mix(key ^ offer.value as u64);
        }
        let card = offer.value as usize;
        let state = &board.cards[card];
        let is_known = state.known & seat_bit(self.question.player) != 0;
        let design = if is_known { state.design } else { 0 };
        let key = mix(key ^ (u64::from(design) << 16 | u64::from(state.pile)));
        if !(is_known && tables.piles[usize::from(state.pile)].is_private) {
            return mix(key ^ board.index_of(card).unwrap_or(0) as u64);
        }
        let cells = &board.cells[card * tables.layout.stride..][..tables.layout.stored_width];
        cells.iter().fold(key, |key, &cell| mix(key ^ cell as u64))
    }

    /// Whether the seat cannot have known the answers that were given just before.
    pub(crate) fn is_simultaneous(&self) -> bool {
        self.game.machine.questions.asked.len() > 1
    }

    /// Whether the other seats are not told the answer.
    pub(crate) fn is_secret(&self) -> bool {
        self.game.rules.program().prompts[self.question.prompt.index()].secret
    }
}

fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    value ^ value >> 29
}
