//! Several mistakes in one source are all found, and each is said in its own words.

use evc_driver::Tests;
use evc_testing::{Shelf, rendered_errors};

use super::with_source;

fn check(name: &str, cards: &str) {
    let compilation = Shelf::extending_evil_cards(cards).compile(Tests::Own);
    let snapshot = with_source(cards, compilation.diagnostics(), &compilation);
    insta::assert_snapshot!(name, snapshot);
}

fn minion(name: &str, id: u32, lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("minion \"{name}\" {{\n  id {id}  cost 2  level 1  morale 1  BEE  common\n{lines}}}\n")
}

#[test]
fn unknown_names_get_a_suggestion() {
    let lines = [
        "when played: destory the strongest enemy minion",
        "when played: play \"Pigg\" from your deck",
        "when played: move this to your hnad",
        "when played: give +1 levle to this",
        "when played: turn this bee",
        "when playd: draw 1",
        "at your stanby: draw 1",
        "when played: draw 1 then exile this",
    ];
    check("unknown_names", &minion("Typo", 301, &lines));
}

#[test]
fn attributes_must_be_there_once_in_range_and_of_the_kind() {
    let cards = "minion \"Odd\" {\n  id 301  cost -2  UNDAED  morale 0  lasts 2 turns  cost 1  common\n}\n\
                 minion \"Bare\" {\n  id 302  cost 1  morale 1  BEE  common\n}\n";
    check("attributes", cards);
}

#[test]
fn names_and_ids_are_unique() {
    let cards = minion("pig", 301, &[]) + &minion("Twin", 34, &["formerly \"Duck\""]);
    check("duplicates", &cards);
}

#[test]
fn verbs_and_triggers_must_fit_their_cards() {
    let cards = "instant \"Misfit\" {\n  id 301  cost 1  common\n  \
                 when this expires: draw 1\n  \
                 always: your minions have +1 level\n  \
                 when played: destroy enemy\n  \
                 when played: destroy a minion\n  \
                 when played: destroy each card in your hand\n  \
                 when played: turn each enemy hero CLOWN\n  \
                 when played: give +1 level to this\n}\n";
    check("misfits", cards);
}

#[test]
fn a_pronoun_needs_something_to_refer_to() {
    let lines = ["when played: destroy it", "at your standby: draw that many"];
    check("pronouns", &minion("Vague", 301, &lines));
}

#[test]
fn what_nothing_can_match_and_what_nothing_uses_are_warnings() {
    let lines = [
        "when played: deal 1 for each \"Spikey\" minion",
        "when played: deal 1 for each \"Pig\" minion",
        "when played: destroy each minion with cost 77",
    ];
    check(
        "warnings",
        &(minion("Idle", 301, &lines) + "verb wobble: draw 1\n"),
    );
}

#[test]
fn a_modifier_cannot_depend_on_itself() {
    let lines = ["always: this has +1 level for each minion with level 2"];
    check("cycle", &minion("Mirror", 301, &lines));
}

#[test]
fn two_readings_are_both_shown() {
    let verbs = "verb feed this to (who: player): who draws 1\n\
                 verb feed (card: card) to enemy: exile card\n";
    check(
        "ambiguity",
        &(minion("Fork", 301, &["when played: feed this to enemy"]) + verbs),
    );
}

#[test]
fn a_syntax_error_does_not_hide_the_next_card() {
    let broken = minion("Open", 301, &["when played { draw 1"]);
    check(
        "recovery",
        &(broken + &minion("Next", 302, &["when played: drwa 1"])),
    );
}

#[test]
fn a_missing_card_is_blamed_and_not_the_word_after_it() {
    let compilation = Shelf::with_source("use rules \"cardio\"\n").compile(Tests::Own);
    assert!(rendered_errors(&compilation).contains("there is no card called `Hamster`"));
}

#[test]
fn a_file_may_state_the_language_that_it_is_in() {
    let compilation = Shelf::starter()
        .file("more.evc", "language 1")
        .compile(Tests::Own);
    assert_eq!(compilation.diagnostics(), []);
}

#[test]
fn a_damaged_rule_does_not_hide_a_mistake_that_has_nothing_to_do_with_it() {
    let source = "verb wobble (who: player { draw 1 }\n".to_owned()
        + &minion(
            "Jelly",
            301,
            &["when played: wobble enemy", "when played: drwa 1"],
        );
    check("damaged_rule", &source);
}
