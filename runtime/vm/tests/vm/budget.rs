//! The budget of a move counts work.

use evc_testing::Shelf;
use evc_vm::{Deck, Ending, Seed, Setup};

const RULES: &str = r#"
game "tiny" { players 1; at most 1 round }
deck rules { starts in deck }
kind unit
attribute life of player: number
zone deck: pile, hidden
zone field: row, in play
event (who: player) plays (card: card)
trigger when played = you play this  reads "when you play {this}"
phase reveal {
  let next = the top card of your deck
  move next to your field
  announce you play next
}
unit "Ant" {}
"#;

/// What is wrong with a game in which one card with these steps is played.
fn fault_of(steps: &str) -> Option<String> {
    let source = format!("{RULES}unit \"Loop\" {{ when played {{ {steps} }} }}\n");
    let rules = Shelf::with_source(&source).build();
    let setup = Setup::new(&rules, vec![Deck::of(&rules, &["Loop"]).unwrap()]).unwrap();
    match setup.start(Seed(1)).ending().unwrap() {
        Ending::Faulty(fault) => Some(fault.to_string()),
        _ => None,
    }
}

#[test]
fn a_long_body_uses_up_the_budget_in_fewer_turns() {
    let repeated = |body: &str| fault_of(&format!("repeat 300000 times {{ {body} }}"));
    assert_eq!(repeated("gain 1 life"), None);
    let problem = repeated(&"gain 1 life; lose 1 life; ".repeat(1000));
    assert!(problem.unwrap().starts_with("an endless loop in `Loop`"));
}

#[test]
fn steps_that_are_skipped_cost_nothing() {
    let body = "gain 1 life; lose 1 life; ".repeat(1000);
    let steps = format!("repeat 300000 times {{ if your life is below 0 {{ {body} }} }}");
    assert_eq!(fault_of(&steps), None);
}

#[test]
fn each_card_that_a_step_goes_through_counts() {
    let steps =
        "repeat 5000 times { conjure \"Ant\" in your deck }; repeat 50000 times: shuffle your deck";
    assert!(fault_of(steps).unwrap().contains("steps"));
}
