//! `evc optimize`, the search for the strongest deck.

use evc_testing::samples::DUD;

use crate::balance::{deck_with, peers_and};
use crate::project::Project;

fn project() -> Project {
    peers_and(DUD).file("decks/plain.deck", deck_with("3 Peer 6\n2 Peer 7\n"))
}

#[test]
fn the_deck_that_is_written_has_what_was_asked_for_and_can_be_played() {
    let project = project();
    project
        .evc("optimize --agent greedy --with Dud --games 600 --out best.deck")
        .succeeds();
    assert!(project.read("best.deck").contains(" Dud\n"));
    project
        .evc("sim --deck best.deck --deck plain --games 5")
        .succeeds();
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
            .evc(&format!("optimize --agent greedy {arguments}"))
            .ends_with_status(2)
            .says(complaint);
    }
}
