//! One move in slow motion. It is played on a copy of the game, which keeps the board at each event.

use crate::machine::{Board, Entry, Happening, Machine};
use crate::{Game, Rules, Seed, Setup};

/// A film keeps no more boards than hold this many cards in all.
const MAX_SIZE: usize = 500_000;

/// All that a move set off, with all that is hidden. Only a [`Camera`](super::Camera) can read it.
#[derive(Clone, Debug, Default)]
pub struct Film {
    pub(super) entries: Vec<Entry>,
    size: usize,
}

impl Film {
    pub(super) fn of(game: &Game, play: impl Fn(&mut Game)) -> Self {
        let take = |is_filmed| {
            let mut copy = game.without_events();
            copy.machine.trace = Some(Vec::new());
            copy.machine.board.progress.is_filmed = is_filmed;
            play(&mut copy);
            let entries = copy.machine.trace.unwrap_or_default();
            let size = entries.len() * copy.machine.board.cards.len();
            Self { entries, size }
        };
        let rehearsal = take(false);
        match rehearsal.size > MAX_SIZE {
            true => rehearsal,
            false => take(true),
        }
    }

    /// Goes on with the next move.
    pub fn append(&mut self, mut next: Self) {
        self.size = self.size.saturating_add(next.size);
        if self.size > MAX_SIZE {
            next.entries.iter_mut().for_each(|entry| entry.board = None);
        }
        self.entries.append(&mut next.entries);
    }
}

/// The game just after an entry. A move that was too long to film has none.
pub(super) fn game_after(rules: &Rules, entry: &Entry) -> Option<Game> {
    let (loaded, mut board) = (rules.loaded(), Board::clone(entry.board.as_ref()?));
    // A change is noted before it is made.
    if let Happening::Changed {
        holder,
        attribute,
        to,
        ..
    } = &entry.happening
    {
        let row = (holder.as_ref()).map_or(loaded.layout.game_row, |it| it.value() as usize);
        board.store(loaded, *attribute, row, to.value());
    }
    Some(Game::idle(rules.clone(), Machine::new(loaded, board)))
}

impl Game {
    /// What taking the option would set off. The game must keep its events.
    pub fn film(&self, seat: usize, option: usize) -> Film {
        // A move that is refused has an empty film.
        Film::of(self, |game| game.apply(seat, option).unwrap_or(()))
    }
}

impl Setup {
    /// The board before anything has run, and all that happens up to the first decision.
    pub fn opening(&self, seed: Seed) -> (Game, Film) {
        let game = self.for_game(seed).idle_game(seed, true, None);
        let film = Film::of(&game, |game| game.play_from(self.entry));
        (game, film)
    }
}
