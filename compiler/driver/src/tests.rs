//! Small games, compiled from start to end.

use std::io;
use std::path::{Path, PathBuf};

use evc_load::{Asset, Files, Tests};

use crate::{Compilation, compile};

const RULES: &str = r#"
game "small" { players 2 }
kind unit
zone hand: row, seen by its holder
zone line: row, in play
attribute power of unit: number
attribute gold of player: number
phase main
action rest in main phase, passes
"#;

const UNREADABLE: &str = "game/tests/unreadable.evc";

/// The folder `game`, with one source and perhaps a test file that cannot be read.
struct Folder {
    source: String,
    has_unreadable_test: bool,
}

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<String> {
        match path == Path::new(UNREADABLE) {
            true => Err(io::ErrorKind::PermissionDenied.into()),
            false => Ok(self.source.clone()),
        }
    }

    fn read_asset(&self, _: &Path) -> io::Result<Asset> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        if folder == Path::new("game/tests") && self.has_unreadable_test {
            return Some(vec![UNREADABLE.into()]);
        }
        (folder == Path::new("game")).then(|| vec!["game/cards.evc".into()])
    }
}

fn compiled(source: &str) -> Compilation {
    let folder = Folder {
        source: format!("{RULES}{source}\n"),
        has_unreadable_test: false,
    };
    compile(&folder, Path::new("game"), Tests::Own).unwrap()
}

fn errors(compilation: &Compilation) -> Vec<&str> {
    let errors = compilation.diagnostics().iter().filter(|d| d.is_error());
    errors.map(|error| error.code.as_str()).collect()
}

#[track_caller]
fn is_refused(source: &str, code: &str) {
    assert_eq!(errors(&compiled(source)), [code], "{source}");
}

#[track_caller]
fn passes(source: &str) {
    let compilation = compiled(source);
    assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics());
    let results: Vec<_> = compilation.run_tests(|_| true).collect();
    assert!(
        matches!(&results[..], [result] if result.failure.is_none()),
        "{results:?}"
    );
}

#[test]
fn of_two_options_with_one_name_only_the_chosen_one_happens() {
    passes(
        r#"test "t" {
          choose one {
            option "Earn" if your gold is 5: gain 10 gold
            option "Earn" if your gold is 0: gain 1 gold
          }
          you choose "Earn"
          expect your gold is 1
        }"#,
    );
}

#[test]
fn the_default_of_an_event_may_name_an_earlier_hole() {
    passes(
        r#"event (price: number) is asked (for (worth: number = price))
        when some is asked: gain worth gold
        test "t" { announce 3 is asked; expect your gold is 3 }"#,
    );
}

#[test]
fn a_card_may_be_among_the_cards_of_an_event() {
    passes(
        r#"event (fallen: units) fall
        unit "Owl" { when this falls: gain 1 gold }
        unit "Fox" { when this falls: gain 10 gold }
        test "t" {
          given your hand: "Owl"
          given your line: "Fox"
          announce each unit in your hand falls
          expect your gold is 1
        }"#,
    );
}

#[test]
fn a_card_stands_for_its_design_in_a_trigger() {
    passes(
        r#"event (what: design) appears
        unit "Owl" { when this appears: gain 1 gold }
        unit "Fox" { when this appears: gain 10 gold }
        test "t" {
          given your line: "Owl", "Fox"
          announce "Owl" appears
          expect your gold is 1
        }"#,
    );
}

#[test]
fn a_possessive_does_not_name_the_type_of_a_hole() {
    passes(
        r#"action train (pupil: first player's unit) in main phase: give +1 power to pupil
        unit "Owl" { power 1 }
        test "t" {
          given your line: "Owl"
          you choose to train "Owl"
          expect power of your "Owl" is 2
        }"#,
    );
}

#[test]
fn cards_and_players_are_not_taken_for_one_another() {
    for condition in [
        "this is a player with gold 3",
        "you are a unit with power 2",
    ] {
        let card = format!("unit \"Owl\" {{ at your main: if {condition}: gain 1 gold }}");
        is_refused(&card, "wrong-target");
    }
    let action = "action buy (card: card from the set) in main phase: gain 1 gold";
    is_refused(action, "bad-declaration");
    let named = compiled(
        r#"unit "Owl" {
          always: this counts as "Wise"
          at your main: each "Wise" player gains 1 gold
        }"#,
    );
    assert!(matches!(errors(&named)[..], [code] if code != "internal"));
}

#[test]
fn history_cannot_depend_on_who_asks() {
    for condition in [
        "it died this turn and it is weak",
        "a unit with power above its power died this turn",
    ] {
        let source = format!(
            "event (target: unit) dies/died
            condition (target: unit) is weak = power of target < 1
            unit \"Owl\" {{ when a unit dies: if {condition}: gain 1 gold }}"
        );
        is_refused(&source, "not-kept");
    }
}

#[test]
fn a_unique_number_orders_the_set_however_it_is_written() {
    let compilation = compiled(
        r#"attribute set number of card: number, unique, written "no {}"
        unit "C" { set number 3 }
        unit "B" { no 2 }
        unit "A" { set number -1 }"#,
    );
    let cards = compilation.model.cards.iter();
    let names: Vec<&str> = cards.map(|card| card.name.text.as_str()).collect();
    assert_eq!(names, ["A", "B", "C"]);
}

#[test]
fn a_card_cannot_have_the_name_of_a_level() {
    is_refused(
        r#"attribute level of unit: number
        unit "Fox" { power by level: 1, 2 }
        unit "Fox (level 2)" { power 1 }"#,
        "duplicate-name",
    );
}

#[test]
fn what_a_sweep_names_is_used() {
    let compilation = compiled(
        "adjective big = power > 0
        deck rules { starts in hand }
        sweep { each player brings a big unit }",
    );
    assert!(!compilation.has_errors());
    let mut messages = compilation.diagnostics().iter().map(|d| &d.message);
    assert!(messages.all(|message| !message.contains("`big`")));
}

#[test]
fn no_words_are_passed_over_after_a_setting() {
    for source in [
        "zone yard: row: hidden",
        "tags colours: RED: GREEN",
        "attribute age of unit: number: required",
        "event (who: player) naps: minor: can be cancelled",
        "trigger at dusk = turn of you ends { gain 1 gold }",
        "adjective best = highest by power: power",
    ] {
        is_refused(source, "unexpected-body");
    }
}

#[test]
fn a_test_counts_places_from_one() {
    let test = r#"test "t" { you choose "Owl" at place 0; expect yes }"#;
    is_refused(test, "out-of-range");
}

#[test]
fn too_many_branches_are_one_error() {
    let setup = |count| {
        format!(
            "setup {{\nif yes {{}}\n{}else {{}}\n}}",
            "else if no {}\n".repeat(count)
        )
    };
    assert!(!compiled(&setup(100)).has_errors());
    is_refused(&setup(105), "too-many");
}

#[test]
fn adjectives_that_multiply_are_refused_in_time() {
    let adjective = |index: usize| {
        let uses = format!("it is a{} and ", index + 1).repeat(19);
        format!("adjective a{index} = {uses}power > 0\n")
    };
    let source = (0..8).map(adjective).collect::<String>()
        + "adjective a8 = power > 0
        unit \"Owl\" { power 1; at your main: give +1 power to each a0 unit }";
    is_refused(&source, "too-intricate");
}

#[test]
fn holes_that_share_words_in_countless_ways_are_refused_in_time() {
    let holes: Vec<String> = (0..8).map(|index| format!("(h{index}: units)")).collect();
    let (holes, cards) = (holes.join(" and "), ["this"; 46].join(" and "));
    let source = format!(
        "verb mix {holes} well: gain 1 gold
        unit \"Owl\" {{ at your main: mix {cards} }}"
    );
    is_refused(&source, "too-intricate");
}

#[test]
fn a_test_file_that_cannot_be_read_is_itself_to_blame() {
    let folder = Folder {
        source: RULES.to_owned(),
        has_unreadable_test: true,
    };
    let compilation = compile(&folder, Path::new("game"), Tests::Own).unwrap();
    assert_eq!(errors(&compilation), ["unreadable-file"]);
    let site = compilation.diagnostics()[0].site;
    assert_eq!(
        compilation.sources().start(site).path,
        Path::new(UNREADABLE)
    );
}

#[test]
fn an_unknown_tag_is_called_by_the_singular_of_its_set() {
    let game = compiled(
        "tags classes: MAGE\nattribute classes of unit: classes\nunit \"Owl\" { classes MAEG }",
    );
    let message = &game.diagnostics()[0].message;
    assert_eq!(message, "there is no class called `MAEG`");
}
