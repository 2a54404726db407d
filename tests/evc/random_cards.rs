//! Whatever compiles also verifies, gets its text checked, and plays without a panic.
//!
//! The cards are those of each game, with their lines changed at random and crossed with one
//! another. A card that no longer compiles plays as it did before.

use std::io;
use std::path::{Path, PathBuf};

use evc_assist::{analyse, outline};
use evc_driver::{Asset, Code, Files, LintOptions, Tests};
use evc_runtime::{Generator, Seed};

use crate::optimiser;
use crate::project::{GAMES, repository};

const NUMBERS: [&str; 6] = ["0", "1", "7", "-3", "99", "9223372036854775807"];

/// The disk, with the cards changed if there is a seed.
struct Mutated(Option<Seed>);

impl Files for Mutated {
    fn read(&self, path: &Path) -> io::Result<String> {
        let text = std::fs::read_to_string(path)?;
        Ok(match self.0 {
            Some(seed) => with_other_cards(&text, &mut Generator::new(seed)),
            None => text,
        })
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        std::fs::read(path).map(Asset::new)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        evc_host::list(folder)
    }
}

fn with_other_cards(text: &str, random: &mut Generator) -> String {
    let cards = outline(text);
    let is_ability = |row: &&str| row.starts_with(' ') && row.contains(": ") && !row.contains('{');
    let rows = |range: &std::ops::Range<usize>| text[range.clone()].lines().filter(is_ability);
    let abilities: Vec<&str> = cards.iter().flat_map(|card| rows(&card.range)).collect();
    let mut changed = text.to_owned();
    for card in cards.iter().rev() {
        let own: Vec<&str> = rows(&card.range).collect();
        if !own.is_empty() {
            let (old, other) = (pick(&own, random), pick(&abilities, random));
            let new = text[card.range.clone()].replacen(old, &crossed(old, other, random), 1);
            changed.replace_range(card.range.clone(), &new);
        }
    }
    changed
}

fn crossed(row: &str, other: &str, random: &mut Generator) -> String {
    let [(heading, steps), (other_heading, other_steps)] =
        [row, other].map(|row| row.split_once(": ").unwrap());
    let mut words: Vec<&str> = steps.split(' ').collect();
    let others: Vec<&str> = other_steps.split(' ').collect();
    let place = random.below(words.len());
    match random.below(6) {
        0 => return format!("{other_heading}: {steps}"),
        1 => return format!("{heading}: {steps}; {other_steps}"),
        2 => words[place] = pick(&others, random),
        3 => {
            words.truncate(place + 1);
            words.extend(&others[random.below(others.len())..]);
        }
        _ => {
            let numbers = words.iter_mut().filter(|word| word.parse::<i64>().is_ok());
            numbers.for_each(|number| *number = pick(&NUMBERS, random));
        }
    }
    format!("{heading}: {}", words.join(" "))
}

fn pick<'a>(items: &[&'a str], random: &mut Generator) -> &'a str {
    items[random.below(items.len())]
}

/// `EVC_ROUNDS` makes the search longer.
#[test]
fn whatever_compiles_verifies_and_plays() {
    let rounds = std::env::var("EVC_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut lints = LintOptions::default();
    lints.proofreader = Some(evc_render::proofreader);
    let mut new_abilities = 0;
    for name in GAMES {
        let folder = repository().join("games").join(name);
        let analysis =
            |seed, earlier| analyse(&Mutated(seed), &folder, Tests::None, &lints, earlier);
        let original = analysis(None, None).unwrap();
        for round in 0..rounds {
            println!("{name}, round {round}");
            let mutated = analysis(Some(Seed(round)), Some(&original)).unwrap();
            let internal = mutated
                .diagnostics()
                .iter()
                .find(|d| d.code == Code::Internal);
            assert_eq!(internal, None);
            let Some(rules) = mutated.rules() else {
                continue;
            };
            let is_new = |card: &evc_runtime::Card<'_>| {
                let before = original.rules().unwrap().card(card.name()).unwrap();
                before.design().face.behaviour != card.design().face.behaviour
            };
            new_abilities += rules.cards().filter(is_new).count();
            optimiser::compare(name, rules, 6, &mut Generator::new(Seed(round)));
        }
    }
    assert!(new_abilities > 50, "{new_abilities}");
}
