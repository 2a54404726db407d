//! Whatever compiles also verifies, gets its text checked, and plays without a panic. Its text
//! is like no other behaviour's.
//!
//! The cards are those of each game, with their lines changed at random and crossed with one
//! another. A card that no longer compiles plays as it did before.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_assist::outline;
use evc_driver::{Asset, Code, Files, LintOptions, Options, Session, Tests};
use evc_model::behaviour::{Behaviour, Detail};
use evc_testing::{Choices, GAMES, Shelf, check, choices, play_both_ways, repository};
use evc_vm::{Generator, Seed};
use proptest::collection::vec;
use proptest::option;

const NUMBERS: [&str; 6] = ["0", "1", "7", "-3", "99", "9223372036854775807"];

/// The repository, with a change or none for each card of a file.
struct Mutated(Vec<Option<Choices>>);

impl Files for Mutated {
    fn read(&self, path: &Path) -> io::Result<String> {
        Ok(with_other_cards(&Shelf::default().read(path)?, &self.0))
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        Shelf::default().read_asset(path)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        Shelf::default().list(folder)
    }
}

fn with_other_cards(text: &str, changes: &[Option<Choices>]) -> String {
    let cards = outline(text);
    let is_ability = |row: &&str| row.starts_with(' ') && row.contains(": ") && !row.contains('{');
    let rows = |range: &std::ops::Range<usize>| text[range.clone()].lines().filter(is_ability);
    let abilities: Vec<&str> = cards.iter().flat_map(|card| rows(&card.range)).collect();
    let mut changed = text.to_owned();
    for (card, change) in cards.iter().zip(changes).rev() {
        let own: Vec<&str> = rows(&card.range).collect();
        if let Some(random) = &mut change.clone().filter(|_| !own.is_empty()) {
            let (old, other) = (random.pick(&own), random.pick(&abilities));
            let new = text[card.range.clone()].replacen(old, &crossed(old, other, random), 1);
            changed.replace_range(card.range.clone(), &new);
        }
    }
    changed
}

fn crossed(row: &str, other: &str, random: &mut Choices) -> String {
    let [(heading, steps), (other_heading, other_steps)] =
        [row, other].map(|row| row.split_once(": ").unwrap());
    let mut words: Vec<&str> = steps.split(' ').collect();
    let others: Vec<&str> = other_steps.split(' ').collect();
    let place = random.below(words.len());
    match random.below(6) {
        0 => return format!("{other_heading}: {steps}"),
        1 => return format!("{heading}: {steps}; {other_steps}"),
        2 => words[place] = random.pick(&others),
        3 => {
            words.truncate(place + 1);
            words.extend(&others[random.below(others.len())..]);
        }
        _ => {
            let numbers = words.iter_mut().filter(|word| word.parse::<i64>().is_ok());
            numbers.for_each(|number| *number = random.pick(&NUMBERS));
        }
    }
    format!("{heading}: {}", words.join(" "))
}

#[test]
fn whatever_compiles_verifies_and_plays() {
    let mut new_abilities = 0;
    for name in GAMES {
        let folder = repository().join("games").join(name);
        let mut session = Session::new(Options::for_editing(Tests::None, LintOptions::default()));
        let mut compile = |files: Mutated| session.check(&files, &folder).unwrap().link(&files);
        let original = compile(Mutated(Vec::new()));
        let count = original.rules().unwrap().cards().count();
        let changes = vec(option::weighted(0.95, choices(10)), count);
        check(1, changes, |changes| {
            let mutated = compile(Mutated(changes));
            let internal = mutated
                .diagnostics()
                .iter()
                .find(|d| d.code == Code::Internal);
            assert_eq!(internal, None);
            let Some(rules) = mutated.rules() else {
                return;
            };
            let is_new = |card: &evc_vm::Card<'_>| {
                let before = original.rules().unwrap().card(card.name()).unwrap();
                before.design().face.behaviour != card.design().face.behaviour
            };
            new_abilities += rules.cards().filter(is_new).count();
            play_both_ways(name, rules, 6, &mut Generator::new(Seed(0)));
        });
    }
    assert!(new_abilities > 50, "{new_abilities}");
}

#[test]
fn cards_that_play_differently_never_read_the_same() {
    let (mut alike, mut texts) = (Vec::new(), 0);
    for name in GAMES {
        let folder = repository().join("games").join(name);
        let mut session = Session::new(Options::for_editing(Tests::None, LintOptions::default()));
        let mut behaviours = BTreeMap::new();
        check(
            8,
            vec(option::weighted(0.95, choices(10)), 250),
            |changes| {
                let mutated = session.check(&Mutated(changes), &folder).unwrap();
                let mutated = mutated.link(&Shelf::default());
                let is_broken = |card: &str| {
                    (mutated.diagnostics().iter())
                        .any(|it| it.is_error() && it.card.as_deref() == Some(card))
                };
                let model = &mutated.model;
                for card in model
                    .cards
                    .iter()
                    .filter(|card| !is_broken(&card.name.text))
                {
                    if card.abilities.iter().any(|it| it.reads.is_some()) {
                        continue;
                    }
                    let own = Behaviour::of(model, card, Detail::Printed);
                    let source = mutated.sources().text(card.site).to_owned();
                    let text = (card.kind, card.described.replace(&card.name.text, "this"));
                    let (known, other) = behaviours
                        .entry(text)
                        .or_insert((own.clone(), source.clone()));
                    if *known != own {
                        alike.push(format!("{}\n{source}\n{other}", card.described));
                    }
                }
            },
        );
        texts += behaviours.len();
    }
    assert!(texts > 800, "{texts}");
    assert!(alike.is_empty(), "{}", alike.join("\n\n"));
}
