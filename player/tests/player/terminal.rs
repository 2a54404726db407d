//! Games in the terminal, from typed lines.

use evc_agents::AgentKind;
use evc_player::{Player, Terminal};
use evc_testing::{Shelf, full_table};
use evc_vm::{Recording, Seed, Setup};

use crate::fair::{FAIR, own};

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
