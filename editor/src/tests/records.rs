//! Games whose names or zones could make two things in a record look alike.

use evc_runtime::{Deck, Recording, Seed, Setup};

use super::*;

/// Each seat begins with an Ace in each of two zones, and may drop either for a new one.
fn source(zones: [&str; 2], settings: &str, more: &str) -> String {
    let [one, other] = zones;
    format!(
        r#"game "aces" {{ players 2; at most 3 rounds }}
kind star
zone {one}: row, {settings}
zone {other}: row, {settings}
zone bin: pile
zones stock: {one}, {other}
setup {{ for each player {{ conjure "Ace" in their {one}; conjure "Ace" in their {other} }} }}
phase main
action drop (card: card in your stock) in main phase {{
  conjure "Ace" in your {one}
  move card to your bin
}}
action end in main phase, passes
star "Ace" {{ }}
{more}
"#
    )
}

#[test]
fn each_first_move_replays_as_it_was_made() {
    let counter = "attribute card of card: number\nphase dusk: give +1 card to each of your stars";
    for source in [
        source(["hand", "sleeve"], "seen by its holder", ""),
        source(["players", "bench"], "in play", ""),
        source(
            ["field", "bench"],
            "in play",
            "attribute field of player: number",
        ),
        source(["field", "bench"], "in play", counter),
    ] {
        let site = Site::new();
        site.write("cards.evc", &source);
        let project = site.open();
        let rules = &project.game().expect(&source).rules;
        let setup = Setup::new(rules, vec![Deck::default(); 2]).unwrap();
        for option in 0..2 {
            let mut recording = Recording::start(&setup, Seed(0), "");
            recording.apply(0, option).unwrap();
            assert_eq!(recording.record().replay(rules).err(), None, "{source}");
        }
    }
}
