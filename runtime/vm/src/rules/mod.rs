//! A loaded game, which all its matches share.

mod card;
mod deck;
mod declared;
mod keys;
mod keywords;
mod language;
mod proofreader;
pub(crate) mod values;
mod variant;

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use evc_bytecode::{
    AttributeId, BundleError, DeckList, DesignId, Exposure, Holder, Program, Sort, SourcePart,
    Standing, Translation, bundle,
};
use evc_terms::names;

pub use self::card::Card;
pub use self::deck::{Deck, DeckLine, DeckProblem};
pub use self::proofreader::Proofreader;
use crate::machine::Loaded;
use crate::weights::Weights;

/// A game's rules, cards and decks, verified and ready to play. A clone is another handle,
/// and each handle has its own language.
#[derive(Clone)]
pub struct Rules(Arc<Shared>, Option<Arc<Translation>>);

struct Shared {
    loaded: Loaded,
    /// By the key of each name and former name.
    designs: HashMap<String, DesignId>,
    behaviour_hash: OnceLock<String>,
    policy: OnceLock<Weights>,
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rules({:?})", self.name())
    }
}

impl Rules {
    /// Loads and verifies the text that `evc build` wrote.
    pub fn from_bundle(text: &str) -> Result<Self, BundleError> {
        Self::from_program(bundle::read(text)?)
    }

    pub fn to_bundle(&self) -> String {
        bundle::write(self.program())
    }

    /// The same, with this source in place of any that it has.
    pub fn to_bundle_with(&self, source: Vec<SourcePart>) -> String {
        bundle::write(&Program {
            source,
            ..self.program().clone()
        })
    }

    pub fn from_program(program: Program) -> Result<Self, BundleError> {
        evc_bytecode::verify(&program).map_err(BundleError::Invalid)?;
        let mut designs = HashMap::new();
        let public = || {
            (program.designs.iter().enumerate())
                .filter(|(_, design)| design.standing != Standing::Internal)
        };
        for (index, design) in public() {
            for name in &design.face.former_names {
                designs.insert(names::key(name), DesignId::new(index));
            }
        }
        for (index, design) in public() {
            designs.insert(names::key(&design.face.name), DesignId::new(index));
        }
        let shared = Shared {
            loaded: Loaded::new(program),
            designs,
            behaviour_hash: OnceLock::new(),
            policy: OnceLock::new(),
        };
        Ok(Self(Arc::new(shared), None))
    }

    /// The same game, run just as it is stored. Tests compare the two.
    pub fn unoptimised(&self) -> Self {
        let mut loaded = Loaded::new(self.program().clone());
        loaded.is_optimised = false;
        let shared = Shared {
            loaded,
            designs: self.0.designs.clone(),
            behaviour_hash: OnceLock::new(),
            policy: OnceLock::new(),
        };
        Self(Arc::new(shared), self.1.clone())
    }

    /// Bundles decks with the rules, before those have been shared.
    pub fn add_decks(&mut self, decks: Vec<Deck>) {
        let shared = Arc::get_mut(&mut self.0).expect("the rules have not been shared");
        let lists = decks.into_iter().map(|deck| DeckList {
            name: deck.name,
            cards: deck.cards,
            sideboard: deck.sideboard,
            format: deck.format,
        });
        shared.loaded.program.decks.extend(lists);
    }

    #[inline]
    pub fn program(&self) -> &Program {
        &self.0.loaded.program
    }

    #[inline]
    pub(crate) fn loaded(&self) -> &Loaded {
        &self.0.loaded
    }

    /// What has been learned of the game. The first call settles it, for all handles.
    #[inline]
    pub fn policy(&self, learn: impl FnOnce() -> Weights) -> &Weights {
        self.0.policy.get_or_init(learn)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        let translation = |rules: &Self| rules.1.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.0, &other.0) && translation(self) == translation(other)
    }

    /// The game's name in records.
    pub fn name(&self) -> &str {
        &self.program().name
    }

    pub fn title(&self) -> &str {
        &self.program().title
    }

    /// How many seats a match may have.
    pub fn seats(&self) -> RangeInclusive<usize> {
        let turns = &self.program().turns;
        turns.min_seats..=turns.max_seats
    }

    /// How many turns a round has.
    pub fn turns_in_round(&self, seats: usize) -> u32 {
        self.program().turns.in_round(seats)
    }

    /// How many further turns go by before a plan is scored.
    #[inline]
    pub fn turns_ahead(&self) -> u32 {
        self.program().scoring.turns_ahead
    }

    /// Why a match cannot have this many seats.
    pub fn refuse_seats(&self, seats: usize) -> String {
        let wanted = match self.seats().into_inner() {
            (fewest, most) if fewest == most => names::counted(most, "player"),
            (fewest, most) => format!("{fewest} to {most} players"),
        };
        format!("{} is for {wanted}, not {seats}", self.title())
    }

    /// Changes whenever the game plays differently, and never with names, text or layout alone.
    pub fn behaviour_hash(&self) -> &str {
        (self.0.behaviour_hash).get_or_init(|| bundle::behaviour_hash(self.program()))
    }

    /// A card in several levels is there once.
    pub fn cards(&self) -> impl Iterator<Item = Card<'_>> {
        (0..self.program().designs.len())
            .map(|index| self.card_with(DesignId::new(index)))
            .filter(|card| card.design().standing.is_of_the_set())
            .filter(|card| card.design().face.first_level.is_none())
    }

    /// Finds a card by its name or a former one, in any letter case. The error suggests a name.
    pub fn card(&self, name: &str) -> Result<Card<'_>, String> {
        self.find_card(name)
            .ok_or_else(|| names::unknown("card", name, self.cards().map(|card| card.name())))
    }

    pub fn find_card(&self, name: &str) -> Option<Card<'_>> {
        let designs = &self.0.designs;
        let id = designs
            .get(&name.to_ascii_lowercase())
            .or_else(|| designs.get(&names::key(name)))?;
        Some(self.card_with(*id))
    }

    pub fn card_with(&self, id: DesignId) -> Card<'_> {
        Card { rules: self, id }
    }

    /// The name of a design as a register holds it.
    pub(crate) fn name_of(&self, design: i64) -> Option<&str> {
        DesignId::from_value(design).map(|id| self.card_with(id).name())
    }

    /// The decks that come with the game.
    pub fn decks(&self) -> impl Iterator<Item = Deck> {
        self.program().decks.iter().map(|list| Deck {
            name: list.name.clone(),
            cards: list.cards.clone(),
            sideboard: list.sideboard.clone(),
            format: list.format,
            is_random: false,
        })
    }

    /// The error lists the decks that there are.
    pub fn deck(&self, name: &str) -> Result<Deck, String> {
        let wanted = names::key(name);
        self.decks()
            .find(|deck| names::key(&deck.name) == wanted)
            .ok_or_else(|| {
                let known: Vec<&str> = self
                    .program()
                    .decks
                    .iter()
                    .map(|deck| &*deck.name)
                    .collect();
                let problem = names::unknown("deck", name, known.iter().copied());
                match names::listed(&known, "and") {
                    none if none.is_empty() => problem,
                    known => format!("{problem}\nThe bundled decks are {known}."),
                }
            })
    }

    /// The same, where `random` is a new deck for each game, unless the game has one of that name.
    pub fn deck_for_seat(&self, name: &str) -> Result<Deck, String> {
        let is_random = self.has_decks() && names::key(name) == Deck::RANDOM;
        (self.deck(name)).or_else(|problem| is_random.then(Deck::random).ok_or(problem))
    }

    /// The names of the players' numbers that the board shows.
    pub fn shown_numbers(&self) -> impl Iterator<Item = &str> {
        (self.shown_number_ids()).map(|id| self.program().attributes[id.index()].name.as_str())
    }

    pub(crate) fn shown_number_ids(&self) -> impl Iterator<Item = AttributeId> {
        let wanted = (Holder::Player, Sort::Number, Exposure::Shown);
        ((0..).map(AttributeId).zip(&self.program().attributes))
            .filter(move |(_, attribute)| {
                (attribute.holder, attribute.sort, attribute.exposure) == wanted
            })
            .map(|(id, _)| id)
    }

    /// Whether the game begins with teams, or lets players form them.
    pub fn has_teams(&self) -> bool {
        !self.program().teams.is_empty()
    }

    /// Whether players bring decks at all.
    pub fn has_decks(&self) -> bool {
        self.program().deck_rules.zone.is_some()
    }

    /// The deck that a seat gets when nobody says otherwise.
    pub fn default_deck(&self, seat: usize) -> Option<Deck> {
        if !self.has_decks() {
            return Some(Deck::default());
        }
        let names = self.program().default_decks.iter();
        let mut decks: Vec<Deck> = names.filter_map(|name| self.deck(name).ok()).collect();
        let is_legal = |deck: &Deck| self.breach_of_format(deck).is_none();
        decks.retain(is_legal);
        if decks.is_empty() {
            decks.extend(self.decks().filter(is_legal));
        }
        decks.into_iter().cycle().nth(seat)
    }
}
