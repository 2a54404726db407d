//! What a game starts from.

use std::sync::Arc;

use evc_bytecode::{Entry, Variant, ZoneId};

use super::random_decks::RandomDecks;
use crate::machine::Tape;
use crate::machine::{Board, Loaded, Machine};
use crate::{Deck, Game, MAX_CARDS, Position, Rules, Seed};

/// Why a game cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

/// Seats with their decks, or a position. Any number of games can be started from it.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) machine: Machine,
    pub(crate) entry: Entry,
    pub(crate) decks: Vec<Deck>,
    pub(crate) position: Option<Position>,
    /// Each game replaces the cards of the decks.
    pub(crate) random_decks: Option<Arc<RandomDecks>>,
}

impl Setup {
    /// One seat for each deck. Whether the decks are legal is for [`Deck::read`] to say.
    pub fn new(rules: &Rules, mut decks: Vec<Deck>) -> Result<Self, SetupError> {
        let mut cards = decks.iter().flat_map(|deck| &deck.cards);
        if cards.any(|design| design.index() >= rules.designs().len()) {
            return Err(SetupError("a deck belongs to another game".into()));
        }
        if rules.as_variant().is_some_and(Variant::has_random_decks) {
            (decks.iter_mut()).for_each(|deck| deck.name = Deck::RANDOM.into());
        } else {
            rules.admit(&decks).map_err(SetupError)?;
        }
        let random_decks = RandomDecks::of(rules, &decks).map_err(SetupError)?;
        if let Some(made @ RandomDecks::Made(_)) = &random_decks {
            made.deal(&mut decks, Seed(0));
        }
        Ok(Self {
            random_decks: random_decks.map(Arc::new),
            ..Self::with_decks(rules, decks)?
        })
    }

    /// Every game has these very decks.
    pub(crate) fn with_decks(rules: &Rules, decks: Vec<Deck>) -> Result<Self, SetupError> {
        let loaded = rules.loaded();
        let mut board = empty_board(rules, decks.len())?;
        for (player, deck) in (1..).zip(&decks) {
            for design in &deck.cards {
                let zone = (loaded.program.deck_rules.zone)
                    .ok_or_else(|| SetupError("this game is played without decks".into()))?;
                let placing = Placing {
                    design: design.value() as usize,
                    zone,
                    holder: player,
                    owner: player,
                    slot: None,
                    face_down: false,
                };
                placing.put_on(&mut board, loaded).map_err(SetupError)?;
            }
        }
        Ok(Self {
            rules: rules.clone(),
            machine: Machine::new(loaded, board),
            entry: Entry::Setup,
            decks,
            position: None,
            random_decks: None,
        })
    }

    /// A game in progress. The rules' own set-up is not run.
    pub fn from_position(rules: &Rules, position: Position) -> Result<Self, SetupError> {
        let seats = position.players.len().max(*rules.seats().start());
        let mut board = empty_board(rules, seats)?;
        let entry = super::position::lay_out(&position, rules, &mut board).map_err(SetupError)?;
        Ok(Self {
            rules: rules.clone(),
            machine: Machine::new(rules.loaded(), board),
            entry,
            decks: Vec::new(),
            position: Some(position),
            random_decks: None,
        })
    }

    /// Replaces a card of the decks, counted through all seats, by another that its zone holds.
    pub fn replace_card(&mut self, index: usize, design: evc_bytecode::DesignId) {
        let loaded = self.rules.loaded();
        if let Some(card) = self
            .decks
            .iter_mut()
            .flat_map(|deck| &mut deck.cards)
            .nth(index)
        {
            *card = design;
            (self.machine.board).reprint(
                loaded,
                loaded.layout.first_card() + index,
                design.value() as usize,
            );
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// There are none for a position.
    pub fn decks(&self) -> &[Deck] {
        &self.decks
    }

    pub fn seats(&self) -> usize {
        self.machine.board.progress.seats.into()
    }

    /// The board as it is laid out, before anything has run.
    pub fn view(&self) -> crate::View {
        self.unstarted().view(crate::Viewer::Referee)
    }

    /// A game in which nothing has run, for [`Game::restart`].
    pub fn unstarted(&self) -> Game {
        self.idle_game(Seed(0), false, None)
    }

    /// Plays up to the first decision.
    pub fn start(&self, seed: Seed) -> Game {
        self.start_with(seed, false, None)
    }

    /// The same, for a game that keeps its [events](Game::events).
    pub fn start_with_events(&self, seed: Seed) -> Game {
        self.start_with(seed, true, None)
    }

    pub(crate) fn start_with(&self, seed: Seed, keeps_events: bool, tape: Option<Tape>) -> Game {
        let mut game = self.for_game(seed).idle_game(seed, keeps_events, tape);
        game.play_from(self.entry);
        game
    }

    /// A game in which nothing runs yet.
    pub(crate) fn idle_game(&self, seed: Seed, keeps_events: bool, tape: Option<Tape>) -> Game {
        let mut machine = self.machine.clone();
        machine.chance.generator = crate::Generator::new(seed);
        machine.chance.tape = tape.map(Box::new);
        machine.trace = keeps_events.then(Vec::new);
        Game::idle(self.rules.clone(), machine)
    }
}

fn empty_board(rules: &Rules, seats: usize) -> Result<Board, SetupError> {
    match rules.seats().contains(&seats) {
        true => Ok(Board::new(rules.loaded(), seats)),
        false => Err(SetupError(rules.refuse_seats(seats))),
    }
}

/// A card to be put on the board before the game begins.
pub(crate) struct Placing {
    pub design: usize,
    pub zone: ZoneId,
    pub holder: u8,
    pub owner: u8,
    pub slot: Option<i64>,
    pub face_down: bool,
}

impl Placing {
    pub fn put_on(&self, board: &mut Board, loaded: &Loaded) -> Result<usize, String> {
        let zone = &loaded.program.zones[self.zone.index()];
        let holder = if zone.shared { 0 } else { self.holder };
        let card = (board.create(loaded, self.design, self.owner))
            .map_err(|_| format!("a game cannot have more than {MAX_CARDS} cards"))?;
        let pile = loaded.layout.pile(self.zone, holder.into());
        if !board.place_card(loaded, card, pile, self.slot, self.face_down) {
            let name = &loaded.program.designs[self.design - 1].face.name;
            return Err(format!("`{name}` cannot be put there in `{}`", zone.name));
        }
        // A player knows what they have brought.
        board.cards[card].seen |= crate::machine::seat_bit(self.owner);
        Ok(card)
    }
}
