//! Merging, pronouns and agreement, each on the smallest card that shows it.

use evc_testing::Shelf;

use crate::probe_text;

pub const RULES: &str = r#"
game "g" { players 2 }
tags colours: RED, BLUE, GREEN
kind unit
attribute power of unit: number
attribute colours of unit: colours
attribute asleep of unit: flag
attribute gold of player: number
keyword rich (amount: number) of unit { at your main: mint amount }
zone deck: pile, hidden
zone hand: row, seen by its holder
zone field: row, in play
phase main
action end in main phase, passes
event (card: unit) attacks/attacked
event round (count: number) begins
trigger when attacking = this attacks  reads "when {this} attacks"
state (who: unit) is barred reads "{who} can't attack"
verb mint (amount: number) reads "mint {amount} coins": gain amount gold
verb (who: player = you) draws (amount: number) (cards) {
  repeat amount times: move the top card of who's deck to who's hand
}
verb discard (card: card in hand): move card to deck of owner of card
verb destroy (card: unit in play): move card to deck of owner of card
verb (card: unit) attacks: announce card attacks
"#;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let texts = cases.iter().map(|(lines, _)| {
        let source = format!("{RULES}unit \"Probe\" {{\n{lines}\n}}\n");
        probe_text(&Shelf::with_source(&source))
    });
    let expected = cases.iter().map(|(_, text)| *text);
    assert_eq!(Vec::from_iter(texts), Vec::from_iter(expected));
}

#[test]
fn a_constant_condition_tells_the_branch_that_is_taken() {
    let lines =
        |holds| format!("when this attacks {{\nif {holds}: gain 2 gold\nelse: gain 3 gold\n}}");
    check(&[
        (&lines("yes"), "When this card attacks, gain 2 gold."),
        (&lines("no"), "When this card attacks, gain 3 gold."),
    ]);
}

#[test]
fn what_follows_may_goes_on_from_it_whoever_does_it() {
    check(&[
        (
            "when this attacks: you may: enemy draws 1",
            "When this card attacks, you may have your opponent draw a card.",
        ),
        (
            "when this attacks: enemy may: draw 2",
            "When this card attacks, your opponent may draw 2 cards.",
        ),
        (
            "when this attacks {\nenemy draws 1\nyou may: draw 1\n}",
            "When this card attacks, your opponent draws a card; then you may draw a card.",
        ),
    ]);
}

#[test]
fn only_a_verb_is_inflected_as_one() {
    check(&[
        ("always: this is barred", "This card can't attack."),
        (
            "when this attacks: give RED to this",
            "When this card attacks, it also becomes RED.",
        ),
        (
            "when round 1 begins: draw 1",
            "When round 1 begins, draw a card.",
        ),
    ]);
}

#[test]
fn a_noun_agrees_with_the_number_one() {
    check(&[
        (
            "when this attacks: discard up to 1 chosen unit in your hand",
            "When this card attacks, discard up to 1 unit from your hand.",
        ),
        (
            "rich 1  with reminders",
            "Rich 1. (During your main phase, mint 1 coin.)",
        ),
    ]);
}

#[test]
fn a_formula_keeps_the_noun_that_it_counts() {
    check(&[(
        "when this attacks: draw the lesser of your gold and 3",
        "When this card attacks, draw cards equal to the lesser of your gold and 3.",
    )]);
}

#[test]
fn a_condition_on_a_group_has_the_group_as_its_subject() {
    check(&[
        (
            "when this attacks: if every enemy unit is asleep: draw 1",
            "When this card attacks, if every enemy unit is asleep, draw a card.",
        ),
        (
            "when this attacks: if every player controls a RED unit: draw 1",
            "When this card attacks, if every player controls a RED unit, draw a card.",
        ),
    ]);
}

#[test]
fn conditions_share_their_opening_unless_a_denial_would_seem_to_go_on() {
    check(&[
        (
            "when a unit attacks: if it is RED and it is not asleep: draw 1",
            "When a unit attacks, if it is RED and not asleep, draw a card.",
        ),
        (
            "when a unit attacks: if not it is RED and it is asleep: draw 1",
            "When a unit attacks, if it is not RED and it is asleep, draw a card.",
        ),
    ]);
}

#[test]
fn every_nth_time_is_said_of_any_occasion() {
    check(&[
        (
            "when this attacks, every 3rd time: draw 1",
            "Every third time this card attacks, draw a card.",
        ),
        (
            "when attacking, every 3rd time: draw 1",
            "When this card attacks, every third time, draw a card.",
        ),
        (
            "at your main, every 3rd time: draw 1",
            "During your main phase, every third time, draw a card.",
        ),
    ]);
}

#[test]
fn steps_that_wait_for_the_end_of_an_event_come_after_it() {
    check(&[(
        "when this attacks: afterwards: draw 1",
        "After this card attacks, draw a card.",
    )]);
}
