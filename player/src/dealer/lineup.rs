//! What the start screen has chosen: who plays each seat, and with which deck.

use std::path::Path;

use evc_bytecode::Variant;
use evc_table::{Participant, Strength};
use evc_terms::names;
use evc_vm::{Deck, Generator, Rules, Seed, Setup};

pub(crate) struct Lineup {
    rules: Rules,
    pub seats: Vec<SeatChoice>,
    /// The game's own, a random one, and then those that were read from files.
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
        let random = rules.deck_for_seat(Deck::RANDOM).ok();
        lineup.decks.extend(random.filter(Deck::is_random));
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
        let is_legal = |&index: &usize| self.is_legal(&self.decks[index]);
        (0..self.decks.len())
            .filter(suits)
            .filter(is_legal)
            .collect()
    }

    /// In the chosen format, if one is.
    fn is_legal(&self, deck: &Deck) -> bool {
        let format = (self.variant.as_ref()).and_then(|name| self.rules.format_named(name).ok());
        deck.is_random() || format.is_none() || deck.error_in(&self.rules, format).is_none()
    }

    /// A seat whose deck the format does not allow gets any that it does.
    pub fn choose_variant(&mut self, variant: Option<String>) {
        self.variant = variant;
        for seat in 0..self.seats.len() {
            let deck = self.seats[seat].deck;
            self.seats[seat].deck = deck.filter(|&index| self.is_legal(&self.decks[index]));
        }
    }

    fn chosen_rules(&self) -> Result<Rules, String> {
        (self.variant.as_ref()).map_or(Ok(self.rules.clone()), |name| self.rules.variant(name))
    }

    /// Gives the seat the deck in a `.deck` file. The error names each line that is wrong.
    pub fn read_deck(&mut self, seat: usize, path: &Path) -> Result<(), String> {
        let list = (evc_host::read_text(path))
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let (deck, problems) = Deck::read(&self.chosen_rules()?, &name, &list);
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
            let mut suited = self.decks_for(seat);
            suited.retain(|&index| !self.decks[index].is_random());
            let any = || (!suited.is_empty()).then(|| suited[random.below(suited.len())]);
            match choice.deck.or_else(any) {
                Some(index) => self.decks[index].clone(),
                None if self.rules.has_decks() => Deck::random(),
                None => Deck::default(),
            }
        };
        let decks = Vec::from_iter(self.seats.iter().enumerate().map(deck));
        let rules = self.chosen_rules()?.for_decks(&decks)?;
        Setup::new(&rules, decks).map_err(|error| names::capitalised(&error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use evc_testing::{Shelf, repository};

    use super::*;

    #[test]
    fn only_decks_of_the_chosen_format_are_offered_and_dealt() {
        let rules = Shelf::copy_of(&repository().join("tests/formats")).build();
        let mut lineup = Lineup::new(&rules, Strength::ALL[0]);
        for (format, offered, dealt) in [
            (
                "wild",
                &["giants", "tide", "random"][..],
                ["giants", "tide"],
            ),
            ("standard", &["tide", "random"], ["tide", "tide"]),
            ("thrifty", &["random"], ["random", "random"]),
        ] {
            lineup.choose_variant(Some(format.into()));
            let names = lineup
                .decks_for(0)
                .into_iter()
                .map(|it| lineup.decks[it].name());
            assert_eq!(Vec::from_iter(names), offered);
            let setup = lineup.setup(Seed(1)).unwrap();
            assert_eq!(Vec::from_iter(setup.decks().iter().map(Deck::name)), dealt);
        }
    }
}
