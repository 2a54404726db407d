//! `evc optimize`, the search for the strongest deck.

use serde_json::Value;

use crate::balance::{deck_with, peers_and};
use crate::project::Project;

/// Each is the worst card of the set without the other.
const COMBINATION: &str = r#"
ongoing "Fuse" { id 20  cost 1  common }
instant "Bomb" { id 21  cost 1  common; when played: if you have a "Fuse" effect: deal 60 }
instant "Dud" { id 22  cost 1  common }
"#;

fn project() -> Project {
    peers_and(COMBINATION).file("decks/plain.deck", deck_with("3 Peer 6\n2 Peer 7\n"))
}

fn copies(result: &Value, name: &str) -> u64 {
    let mut cards = result["deck"].as_array().unwrap().iter();
    cards
        .find(|card| card["name"] == name)
        .map_or(0, |card| card["copies"].as_u64().unwrap())
}

#[test]
fn a_broken_combination_is_found_and_its_deck_is_legal_and_as_strong_as_it_says() {
    let project = project();
    let result = project
        .evc("optimize --games 10000 --out best.deck --json")
        .succeeds()
        .json();
    assert!(
        copies(&result, "Fuse") >= 2 && copies(&result, "Bomb") >= 2,
        "{result}"
    );
    assert_eq!(result["strength"]["games"], 1000);
    let wins = |decks: &str, seat: usize| {
        let sim = project
            .evc(&format!("sim {decks} --games 500 --seed 77 --json"))
            .succeeds();
        sim.json()["wins"][seat].as_f64().unwrap()
    };
    let rate = (wins("--deck best.deck --deck plain", 0)
        + wins("--deck plain --deck best.deck", 1))
        / 1000.0;
    assert!(rate > 0.8 && (rate - result["strength"]["rate"].as_f64().unwrap()).abs() < 0.04);
}

#[test]
fn the_deck_has_the_cards_that_are_asked_for_whatever_the_threads() {
    let run = |threads: u32| {
        let wishes = "--with Dud --with Dud --without Bomb";
        project()
            .evc(&format!(
                "optimize {wishes} --games 600 --threads {threads} --json"
            ))
            .succeeds()
            .json()
    };
    let result = run(1);
    assert!(copies(&result, "Dud") >= 2 && copies(&result, "Bomb") == 0);
    assert_eq!(result, run(3));
}

#[test]
fn what_cannot_be_done_is_refused() {
    const SECOND_LEVEL: &str =
        "Pyre Imp (level 2)\nTraitor's Ward (level 2)\nMeteor Flail (level 2)\n";
    let cases = [
        (
            "--with Dud --with Dud --with Dud --with Dud",
            "no room for another `Dud`",
        ),
        (
            "--with Dud --without Dud",
            "`Dud` cannot be put in this deck",
        ),
        ("--game bazaar", "is played without decks"),
        (
            "--game cardio --deck starter",
            "`starter` is a player's deck",
        ),
        (
            "--game arena --deck imp --deck second.deck",
            "`second` is in another group of the sweep than `imp`",
        ),
        ("--out decks/plain.deck", "would be overwritten"),
    ];
    for (arguments, complaint) in cases {
        project()
            .file("second.deck", SECOND_LEVEL)
            .evc(&format!("optimize {arguments}"))
            .ends_with_status(2)
            .says(complaint);
    }
}
