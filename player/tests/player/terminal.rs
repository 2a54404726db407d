//! Games in the terminal, from typed lines.

use evc_agents::AgentKind;
use evc_player::{Player, Terminal};
use evc_testing::{Shelf, full_table};
use evc_vm::{Recording, Seed, Setup};
use serde_json::json;

use crate::fair::{FAIR, own};
use crate::joust::{joust, wounds};

/// The game afterwards, and all that was written, without its colours.
fn typed(setup: &Setup, lines: &[&str]) -> (Recording, String) {
    let mut recording = Recording::start(setup, Seed(1), "a test");
    let agent = Player::Agent(AgentKind::Greedy.build(Seed(1)), "greedy".into());
    let (input, mut output) = (lines.join("\n") + "\n", Vec::new());
    Terminal::new(&mut input.as_bytes(), &mut output, 120)
        .play(&mut recording, &mut [Player::Person, agent], |_| Ok(()))
        .unwrap();
    let output = String::from_utf8(output).unwrap();
    let mut pieces = output.split('\x1b');
    let first = pieces.next().into_iter();
    let plain = first.chain(pieces.map(|piece| piece.split_once('m').unwrap().1));
    (recording, plain.collect())
}

fn at_the_fair(lines: &[&str]) -> (Recording, String) {
    typed(&full_table(&Shelf::with_source(FAIR).build()), lines)
}

#[test]
fn a_subset_or_an_order_is_one_line() {
    let (recording, said) = at_the_fair(&["pack", "1 2 3", "doll, top"]);
    assert!(said.contains("That is too many. Pick 2."), "{said}");
    assert_eq!(own(recording.game(), "hand"), ["Drum"]);

    let (recording, _) = at_the_fair(&["tidy", "3 2"]);
    assert_eq!(own(recording.game(), "box"), ["Top", "Drum", "Doll"]);
}

#[test]
fn a_wide_number_is_one_option_and_the_result_gives_the_scores() {
    let (_, said) = at_the_fair(&["bid", "100", "57", "leave"]);
    assert!(said.contains("That is not on offer: 0 to 99."), "{said}");
    let last = Vec::from_iter(said.lines().rev().take(3));
    assert_eq!(last[0], "Everybody wins.");
    assert!(
        last[2].contains("(you)") && last[2].ends_with(" 57"),
        "{said}"
    );
}

#[test]
fn stacks_are_counted_and_clues_stand_beside_hidden_cards() {
    let (_, said) = at_the_fair(&["ask"]);
    assert!(said.contains("Ball ×3") && !said.contains("Yoyo"), "{said}");
    assert!(
        said.contains("1: (hidden)  Red") && said.contains("2: (hidden)  not Red"),
        "{said}"
    );
}

#[test]
fn a_play_is_taken_back_while_its_target_is_chosen() {
    let setup = joust(json!({"hand": ["Zap"]}));
    let (recording, _) = typed(&setup, &["cast", "back"]);
    assert_eq!(own(recording.game(), "hand"), ["Zap"]);
    let (recording, _) = typed(&setup, &["cast", "back", "cast", "ox", "back", "resolve"]);
    assert_eq!(wounds(recording.game()), [0, 1]);
}

#[test]
fn the_board_tells_of_targets_sources_attachments_and_granted_abilities() {
    let setup = joust(json!({"hand": ["Gift"], "field": ["Mage"], "rack": ["Helm"]}));
    let lines = [
        "cast", "resolve", "use helm", "ox", "use mage", "1", "ant", "? mage",
    ];
    let said = typed(&setup, &lines)
        .1
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for words in [
        "Source: Mage (your field) · Target: Ant (Player 2's field)",
        "Attached: Helm",
        "Other face: Wolf",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    let board = said.rsplit("Field Mage").next().unwrap();
    assert!(board.contains("gain 1 Life"), "{board}");
}
