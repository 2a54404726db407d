//! One move in slow motion. It is played on a copy of the game, which keeps the board at each event.

use evc_bytecode::Sort;

use super::{PieceId, Place, Scene, Subject};
use crate::machine::{Board, Datum, Entry, Happening, Machine};
use crate::{Bookmark, Event, Game, Rules, Seed, Setup, Viewer, event};

/// A move whose events times its cards are more than this is not filmed.
const MAX_SIZE: usize = 500_000;

/// All that one move set off.
#[derive(Clone, Debug)]
pub struct Film {
    rules: Rules,
    entries: Vec<Entry>,
}

/// An event, and where on the table it happens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    pub event: Event,
    /// The card whose effect it is.
    pub cause: Option<PieceId>,
    /// What it is about, in the order of its words.
    pub subjects: Vec<Subject>,
    /// Where a card that moves comes from.
    pub from: Option<Place>,
    /// Where a card goes, or the zone that is shuffled.
    pub to: Option<Place>,
    /// Its place in the film, which is the same for every viewer.
    pub entry: usize,
}

impl Film {
    pub(super) fn of(game: &Game, play: impl Fn(&mut Game)) -> Self {
        let take = |is_filmed| {
            let mut copy = game.without_events();
            copy.machine.trace = Some(Vec::new());
            copy.machine.board.progress.is_filmed = is_filmed;
            play(&mut copy);
            let entries = copy.machine.trace.unwrap_or_default();
            (entries.len() * copy.machine.board.cards.len(), entries)
        };
        let (size, rehearsal) = take(false);
        Self {
            rules: game.rules.clone(),
            entries: match size > MAX_SIZE {
                true => rehearsal,
                false => take(true).1,
            },
        }
    }

    /// One for each of the events that the viewer is told of.
    pub fn cues(&self, viewer: Viewer) -> Vec<Cue> {
        let entries = 0..self.entries.len();
        entries.filter_map(|at| self.cue(at, viewer)).collect()
    }

    fn cue(&self, index: usize, viewer: Viewer) -> Option<Cue> {
        let entry = &self.entries[index];
        let place = |pile| Place::of_pile(self.rules.loaded(), pile);
        let subjects = |data: &[Datum]| -> Vec<Subject> {
            (data.iter().flat_map(|datum| subjects(datum, viewer))).collect()
        };
        let (subjects, from, to) = match &entry.happening {
            Happening::Moved { card, from } => (
                subjects(&[Datum::Card(*card)]),
                place(*from),
                place(card.pile),
            ),
            Happening::Changed { holder: None, .. } => (vec![Subject::Game], None, None),
            Happening::Changed { holder, .. } => (subjects(holder.as_slice()), None, None),
            Happening::Became { to: card, .. } | Happening::Revealed(card) => {
                (subjects(&[Datum::Card(*card)]), None, None)
            }
            Happening::Shuffled(pile) => (Vec::new(), None, place(*pile)),
            Happening::Announced(_, payload) => (subjects(payload), None, None),
            Happening::Chose { value, .. } => (subjects(value.as_slice()), None, None),
            _ => (Vec::new(), None, None),
        };
        Some(Cue {
            event: event::told(&self.rules, viewer, entry)?,
            cause: PieceId::seen(entry.cause, viewer),
            subjects,
            from,
            to,
            entry: index,
        })
    }

    /// The board just after one of its cues. A move that was too long to film has none.
    pub fn scene(&self, cue: &Cue, viewer: Viewer) -> Option<Scene> {
        let (loaded, entry) = (self.rules.loaded(), self.entries.get(cue.entry)?);
        let mut board = Board::clone(entry.board.as_ref()?);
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
        Some(Game::idle(self.rules.clone(), Machine::new(loaded, board)).scene(viewer))
    }
}

fn subjects(datum: &Datum, viewer: Viewer) -> Vec<Subject> {
    let cards = match datum {
        Datum::Plain(Sort::Player, player @ 1..) => {
            return vec![Subject::Seat(*player as usize - 1)];
        }
        Datum::Plain(..) => &[],
        Datum::Card(card) => std::slice::from_ref(card),
        Datum::Cards(cards) => cards.as_slice(),
    };
    let known = cards.iter().filter_map(|&card| PieceId::seen(card, viewer));
    known.map(Subject::Card).collect()
}

impl Game {
    /// What has happened since then. It has cues, and no scenes.
    pub fn film_since(&self, mark: Bookmark) -> Film {
        Film {
            rules: self.rules.clone(),
            entries: self.entries_since(mark).to_vec(),
        }
    }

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
