//! What the start screen has chosen: who plays each seat, and with which deck.

use std::path::Path;

use evc_bytecode::Variant;
use evc_table::{Participant, Strength};
use evc_terms::names;
use evc_vm::{Deck, Generator, Rules, Seed, Setup};

pub(crate) struct Lineup {
    rules: Rules,
    pub seats: Vec<SeatChoice>,
    /// The game's own, and then those that were read from files.
    pub decks: Vec<Deck>,
    /// By its name.
    pub variant: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeatChoice {
    /// None for a person.
    pub strength: Option<Strength>,
    /// Empty for the usual name.
    pub name: String,
    /// An index into the decks. None is any that suits the seat.
    pub deck: Option<usize>,
}

impl Lineup {
    pub fn new(rules: &Rules, strength: Strength) -> Self {
        let mut lineup = Self {
            rules: rules.clone(),
            seats: Vec::new(),
            decks: rules.decks().collect(),
            variant: None,
        };
        lineup.set_seats(*rules.seats().start(), strength);
        lineup
    }

    pub fn set_seats(&mut self, count: usize, strength: Strength) {
        self.seats.truncate(count);
        for seat in self.seats.len()..count {
            let usual = self.rules.default_deck(seat);
            self.seats.push(SeatChoice {
                strength: (seat > 0).then_some(strength),
                name: String::new(),
                deck: (self.decks.iter()).position(|deck| Some(deck) == usual.as_ref()),
            });
        }
    }

    /// Whether the seats bring decks, which a variant may deal them instead.
    pub fn has_decks(&self) -> bool {
        let is_chosen = |variant: &&Variant| Some(&variant.name) == self.variant.as_ref();
        let variant = self.rules.variants().find(is_chosen);
        self.rules.has_decks() && !variant.is_some_and(Variant::has_random_decks)
    }

    /// Whether the rules play the seat, so that there is nobody to choose for it.
    pub fn is_automatic(&self, seat: usize) -> bool {
        seat > 0 && self.rules.is_solo()
    }

    /// In a game whose seats bring different sorts of deck, those with a kind that its usual one has.
    pub fn decks_for(&self, seat: usize) -> Vec<usize> {
        let kinds = |deck: &Deck| -> Vec<usize> {
            let cards = deck.designs().iter().map(|&id| self.rules.card_with(id));
            cards.map(|card| card.design().kind).collect()
        };
        let usual = self.rules.default_deck(seat).map(|deck| kinds(&deck));
        let suits = |&index: &usize| match &usual {
            Some(usual) if index < self.rules.decks().count() => kinds(&self.decks[index])
                .iter()
                .any(|it| usual.contains(it)),
            _ => true,
        };
        (0..self.decks.len()).filter(suits).collect()
    }

    /// Gives the seat the deck in a `.deck` file. The error names each line that is wrong.
    pub fn read_deck(&mut self, seat: usize, path: &Path) -> Result<(), String> {
        let list = (evc_host::read_text(path))
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let (deck, problems) = Deck::read(&self.rules, &name, &list);
        let errors = problems.iter().filter(|problem| !problem.is_warning);
        let sentences = errors.map(|problem| match &problem.span {
            Some(span) => {
                let line = list[..span.start].matches('\n').count() + 1;
                format!("Line {line}: {}", problem.message)
            }
            None => names::capitalised(&problem.message),
        });
        let refusal = || sentences.take(8).collect::<Vec<_>>().join("\n");
        self.decks.push(deck.ok_or_else(refusal)?);
        self.seats[seat].deck = Some(self.decks.len() - 1);
        Ok(())
    }

    pub fn participants(&self) -> Vec<Participant> {
        let agents = self.seats.iter().map(|it| it.strength.map(Strength::agent));
        let mut participants = Participant::all(&self.rules, &agents.collect::<Vec<_>>());
        for (participant, choice) in participants.iter_mut().zip(&self.seats) {
            if participant.is_person() && !choice.name.trim().is_empty() {
                participant.name = choice.name.trim().to_owned();
            }
        }
        participants
    }

    /// The seed picks the decks that were left to chance.
    pub fn setup(&self, seed: Seed) -> Result<Setup, String> {
        let mut random = Generator::new(seed.of_game(0));
        let deck = |(seat, choice): (usize, &SeatChoice)| {
            let suited = self.decks_for(seat);
            let any = || (!suited.is_empty()).then(|| suited[random.below(suited.len())]);
            match choice.deck.or_else(any) {
                Some(index) => Ok(self.decks[index].clone()),
                None if self.rules.has_decks() => {
                    Err("This game comes with no deck, so each seat needs one from a file.")
                }
                None => Ok(Deck::default()),
            }
        };
        let decks: Result<_, _> = self.seats.iter().enumerate().map(deck).collect();
        let variant = self.variant.as_ref().map(|name| self.rules.variant(name));
        let rules = variant.transpose()?.unwrap_or_else(|| self.rules.clone());
        Setup::new(&rules, decks?).map_err(|error| names::capitalised(&error.to_string()))
    }
}
