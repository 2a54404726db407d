//! The decks that the seats of a match get.

use std::path::{Path, PathBuf};

use evc_bytecode::Variant;
use evc_vm::{Deck, Rules, Setup};

use crate::failure::Failure;
use crate::{files, output, report};

#[derive(clap::Args, Debug, Default)]
pub struct Seating {
    /// A .deck file or the name of a bundled deck; once for each team or seat, the first player first
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,

    /// How many seats there are, in a game that allows several numbers
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    /// Play one of the game's variants
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

impl Seating {
    #[cfg(feature = "windows")]
    pub fn is_given(&self) -> bool {
        !self.decks.is_empty() || self.players.is_some() || self.variant.is_some()
    }

    /// `agents` is how many seats other options have named.
    pub fn setup(&self, rules: &Rules, agents: usize) -> Result<Setup, Failure> {
        let rules = &self.rules_of_variant(rules)?;
        let named = self.decks.len().max(agents);
        let seats = self.players.unwrap_or(named.max(*rules.seats().start()));
        if named > seats {
            return Err(Failure::wrong_call(
                "there are more decks or agents than players",
            ));
        }
        let given = find_decks(rules, &self.decks)?;
        if !rules.seats().contains(&seats) {
            return Err(Failure::wrong_call(rules.refuse_seats(seats)));
        }
        let seating = evc_lab::seating(rules, seats, given.len());
        let decks = (0..seats).map(|seat| match given.get(seating[seat]) {
            Some(deck) => Ok(deck.clone()),
            None => rules.default_deck(seat).ok_or_else(|| {
                Failure::wrong_call(
                    "this game comes with no deck, so give each seat one with `--deck`",
                )
            }),
        });
        Setup::new(rules, decks.collect::<Result<_, _>>()?).map_err(Failure::wrong_call)
    }

    fn rules_of_variant(&self, rules: &Rules) -> Result<Rules, Failure> {
        let Some(name) = &self.variant else {
            return Ok(rules.clone());
        };
        let rules = rules.variant(name).map_err(Failure::wrong_call)?;
        if rules.as_variant().is_some_and(Variant::has_random_decks) && !self.decks.is_empty() {
            let problem = format!("{name} deals random decks, so it takes no `--deck`");
            return Err(Failure::wrong_call(problem));
        }
        Ok(rules)
    }
}

/// Each is a file, or the name of a bundled deck.
pub fn find_decks(rules: &Rules, wanted: &[PathBuf]) -> Result<Vec<Deck>, Failure> {
    if !rules.has_decks() && !wanted.is_empty() {
        let problem = format!("{} is played without decks", rules.title());
        return Err(Failure::wrong_call(problem));
    }
    wanted.iter().map(|deck| find_deck(rules, deck)).collect()
}

pub fn find_deck(rules: &Rules, wanted: &Path) -> Result<Deck, Failure> {
    let name = wanted.to_string_lossy();
    let is_path = wanted.extension().is_some() || wanted.components().count() > 1;
    if !wanted.is_file() {
        match rules.deck(&name) {
            Err(_) if is_path => {}
            bundled => return bundled.map_err(Failure::wrong_call),
        }
    }
    let (deck, diagnostics, sources) = evc_driver::read_deck(rules, wanted, files::read(wanted)?);
    for diagnostic in &diagnostics {
        output::aside(report::rendered(diagnostic, &sources));
    }
    deck.ok_or_else(|| Failure::findings(format!("{name} is not a legal deck")))
}
