//! What a record holds, and that it replays.

use evc_testing::{Shelf, built_in, full_table, random_move};
use evc_vm::{Deck, Generator, Recording, Seed, Setup, Viewer};
use serde_json::{Value, json};

/// Each seat begins with an Ace in each of two zones, and may drop either for a new one.
fn aces(zones: [&str; 2], settings: &str, more: &str) -> String {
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

/// In each game a name or a zone could make two things in a record look alike.
#[test]
fn each_first_move_replays_as_it_was_made() {
    let counter = "attribute card of card: number\nphase dusk: give +1 card to each of your stars";
    for source in [
        aces(["hand", "sleeve"], "seen by its holder", ""),
        aces(["players", "bench"], "in play", ""),
        aces(
            ["field", "bench"],
            "in play",
            "attribute field of player: number",
        ),
        aces(["field", "bench"], "in play", counter),
    ] {
        let rules = &Shelf::with_source(&source).build();
        let setup = Setup::new(rules, vec![Deck::default(); 2]).unwrap();
        for option in 0..2 {
            let mut recording = Recording::start(&setup, Seed(0), "");
            recording.apply(0, option).unwrap();
            assert_eq!(recording.record().replay(rules).err(), None, "{source}");
        }
    }
}

#[test]
fn an_attribute_is_recorded_though_a_zone_or_a_field_has_its_name() {
    let changes = [
        "attribute field of player: number\nphase dusk: gain 1 field",
        "zone pot: pile, shared\nattribute pot of game: number\nphase dusk: raise pot by 1",
        "attribute card of card: number\nphase dusk: give +1 card to each of your stars",
    ];
    for change in changes {
        let rules =
            |change: &str| Shelf::with_source(&aces(["field", "bench"], "in play", change)).build();
        let (old, new) = (rules(change), rules(&change.replace('1', "5")));
        let setup = Setup::new(&old, vec![Deck::default(); 2]).unwrap();
        let mut recording = Recording::start(&setup, Seed(0), "");
        recording.apply(0, 2).unwrap();
        assert_eq!(recording.record().replay(&old).err(), None);
        let problem = recording.record().replay(&new).unwrap_err().problem;
        assert!(
            problem.contains("(attribute)` is 5, and the record expects 1"),
            "{problem}"
        );
    }
}

#[test]
fn a_position_gives_an_attribute_though_a_zone_or_a_field_has_its_name() {
    let more = "attribute field of player: number\nattribute card of card: number\n\
                phase dusk: give +1 card to each of your stars";
    let rules = Shelf::with_source(&aces(["field", "bench"], "in play", more)).build();
    let ace = json!({ "card": "Ace", "card (attribute)": 4 });
    let players = json!([{ "field": [ace], "field (attribute)": 2 }, { "field": 3 }]);
    let position = serde_json::from_value(json!({ "players": players })).unwrap();
    let view = Setup::from_position(&rules, position).unwrap().view();
    assert_eq!(view.players[0].zones["field"][0].attributes["card"], 4);
    assert_eq!(
        [0, 1].map(|seat| &view.players[seat].attributes["field"]),
        [2, 3]
    );
}

#[test]
fn a_recording_that_is_rewound_is_as_it_was() {
    let rules = built_in("reapers");
    let play = |recording: &mut Recording, seed| {
        let mut random = Generator::new(Seed(seed));
        for _ in 0..6 {
            let (seat, option) = random_move(recording.game(), &mut random).unwrap();
            recording.apply(seat, option).unwrap();
        }
    };
    let mut straight = Recording::start(&full_table(&rules), Seed(1), "");
    play(&mut straight, 1);
    let (mut rewound, checkpoint) = (straight.clone(), straight.checkpoint());
    play(&mut rewound, 2);
    rewound.rewind(checkpoint);
    let [straight, rewound] = [straight, rewound].map(|mut recording| {
        play(&mut recording, 3);
        let events = recording.game().events(Viewer::Referee);
        (events.collect::<Vec<_>>(), recording.record().clone())
    });
    assert!(straight == rewound);
}

#[test]
fn a_record_has_format_2_only_where_it_needs_a_marked_key() {
    for (attribute, format) in [("fame", 1), ("field", 2)] {
        let more = format!("attribute {attribute} of player: number");
        let rules = Shelf::with_source(&aces(["field", "bench"], "in play", &more)).build();
        let setup = Setup::new(&rules, vec![Deck::default(); 2]).unwrap();
        let written = Recording::start(&setup, Seed(0), "").record().to_json();
        assert_eq!(
            serde_json::from_str::<Value>(&written).unwrap()["format"],
            format
        );
    }
}
