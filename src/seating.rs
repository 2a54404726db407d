//! The decks that the seats of a match get.

use std::path::{Path, PathBuf};

use evc_bytecode::Variant;
use evc_vm::{Deck, Rules, Setup};

use crate::failure::Failure;
use crate::{files, output, report};

#[derive(clap::Args, Debug, Default)]
pub struct Seating {
    /// A .deck file, a bundled deck, or `random` for a new legal deck in each game; once for each team or seat, the first player first
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,

    /// How many seats there are, in a game that allows several numbers
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    /// Play one of the game's variants, or by one of its named deck rules
    #[arg(long, visible_alias = "deck-rules", value_name = "NAME")]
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
        let rules = &rules.for_decks(&given).map_err(Failure::wrong_call)?;
        if !rules.seats().contains(&seats) {
            return Err(Failure::wrong_call(rules.refuse_seats(seats)));
        }
        let seating = evc_lab::seating(rules, seats, given.len());
        let decks = (0..seats).map(|seat| match given.get(seating[seat]) {
            Some(deck) => Ok(deck.clone()),
            None if rules.as_variant().is_some_and(Variant::has_random_decks) => {
                Ok(rules.default_deck(seat).unwrap_or_else(Deck::random))
            }
            None => rules.default_deck(seat).ok_or_else(|| {
                let variant = rules.as_variant().map(|it| format!(" for {}", it.name));
                Failure::wrong_call(format!(
                    "this game comes with no deck{}, so give each seat one with `--deck`, which may be `random`",
                    variant.unwrap_or_default()
                ))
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

/// Each is a file, the name of a bundled deck, or `random`.
pub fn find_decks(rules: &Rules, wanted: &[PathBuf]) -> Result<Vec<Deck>, Failure> {
    if !rules.has_decks() && !wanted.is_empty() {
        let problem = format!("{} is played without decks", rules.title());
        return Err(Failure::wrong_call(problem));
    }
    let find = |deck: &PathBuf| match rules.deck_for_seat(&deck.to_string_lossy()) {
        Ok(random) if random.is_random() && !deck.is_file() => Ok(random),
        _ => find_deck(rules, deck),
    };
    wanted.iter().map(find).collect()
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
