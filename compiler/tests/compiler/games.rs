//! The kernel, the built-in games and the examples do what their own tests say.

use std::path::Path;

use evc_driver::{BUILT_IN, Tests};
use evc_testing::{EVIL_CARDS, GAMES, PROOFS, Shelf, assert_tests_pass, rendered, repository};

fn built_in(game: &str) -> Shelf {
    Shelf::at(Path::new(BUILT_IN).join("games").join(game))
}

#[test]
fn the_kernel_does_what_its_tests_say() {
    assert_tests_pass(&Shelf::at(repository().join("tests/kernel")));
}

#[test]
fn every_game_is_clean_and_passes_its_tests() {
    let paths = ["examples/expansion", "examples/stack", "examples/tricks"]
        .iter()
        .chain(&PROOFS);
    let examples = Vec::from_iter(paths.map(|path| Shelf::at(repository().join(path))));
    for game in GAMES.map(built_in).iter().chain(&examples) {
        let compilation = game.compile(Tests::All);
        assert_eq!(rendered(compilation.diagnostics(), &compilation), "");
        assert_tests_pass(game);
    }
}

#[test]
fn rules_that_deal_no_card_by_name_can_be_used_without_the_cards() {
    for game in ["arena", "evil-cards", "reapers", "relics", "skirmish"] {
        let compilation = Shelf::with_source(&format!("use rules \"{game}\"")).compile(Tests::None);
        assert_eq!(rendered(compilation.diagnostics(), &compilation), "");
    }
}

#[test]
fn a_set_can_override_a_card_and_a_rule() {
    let source = "override minion \"Pig\" {\n  id 34  cost 1  level 9  morale 1  FARM  common\n}\n\
                  override phase attack: deal 1\n\
                  test \"t\" {\n  you play \"Pig\"\n  run your attack phase\n  \
                  expect level of \"Pig\" is 9\n  expect enemy defense is 61\n}\n";
    assert_tests_pass(&Shelf::extending_evil_cards(source));
}

#[test]
fn every_evil_card_with_behaviour_has_a_test_and_the_median_takes_five_lines_at_most() {
    let compilation = built_in("evil-cards").compile(Tests::All);
    let tests: Vec<_> = compilation.run_tests(|_| true).collect();
    let mut lengths = Vec::new();
    let cards = EVIL_CARDS.cards().map(|card| card.to_json());
    for card in cards.filter(|card| card["behaviour"] != "") {
        let name = card["name"].as_str().unwrap();
        let has_test = tests.iter().any(|test| test.name.starts_with(name));
        assert!(has_test, "{name} has no test");
        lengths.push(card["end_line"].as_u64().unwrap() - card["line"].as_u64().unwrap() + 1);
    }
    lengths.sort_unstable();
    assert_eq!(lengths.len(), 146);
    assert!(lengths[73] <= 5);
}

#[test]
fn the_tabletop_words_do_what_their_tests_say() {
    for name in ["supply.evc", "naming.evc", "teams.evc", "words.evc"] {
        assert_tests_pass(&Shelf::at(repository().join("tests/tabletop").join(name)));
    }
}

#[test]
fn the_tabletop_libraries_do_what_their_tests_say() {
    let folder = repository().join("tests/tabletop/libraries");
    for name in ["betting.evc", "poker-hands.evc", "tricks.evc", "turns.evc"] {
        assert_tests_pass(&Shelf::at(folder.join(name)));
    }
}

#[test]
fn the_tabletop_words_read_well_on_cards() {
    insta::assert_snapshot!(texts_of("tests/tabletop/texts.evc"));
}

#[test]
fn the_collectible_words_do_what_their_tests_say() {
    for name in ["duel", "waiting.evc", "stack.evc"] {
        assert_tests_pass(&Shelf::at(
            repository().join("tests/collectible").join(name),
        ));
    }
}

#[test]
fn the_collectible_words_read_well_on_cards() {
    insta::assert_snapshot!(texts_of("tests/collectible/duel"));
}

/// A line for each card that has a text.
fn texts_of(path: &str) -> String {
    let rules = Shelf::at(repository().join(path)).build();
    let cards = rules.cards().filter(|card| !card.text().is_empty());
    cards
        .map(|card| format!("{}: {}\n", card.name(), card.text()))
        .collect()
}
