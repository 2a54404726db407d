//! `evc replay`, on records that are right, changed or damaged.

use evc_runtime::{Deck, Recording, Seed, Setup};
use serde_json::{Value, json};

use crate::project::{GAMES, Project, Run};

fn recorded() -> Value {
    let project = Project::empty();
    project
        .evc("sim --deck robots --deck clowns --games 1 --record game.jsonl")
        .succeeds();
    serde_json::from_str(&project.read("game.jsonl")).unwrap()
}

fn replay(record: &Value) -> Run {
    Project::empty()
        .file("game.jsonl", record.to_string())
        .evc("replay game.jsonl")
}

#[test]
fn the_records_of_every_game_replay() {
    let project = Project::empty();
    for game in GAMES {
        project
            .evc(&format!(
                "sim --game {game} --agent random --games 2 --record games.jsonl"
            ))
            .succeeds();
        assert_eq!(
            project.evc("replay games.jsonl").succeeds().stdout,
            "2 passed, 0 failed\n"
        );
    }
}

#[test]
fn a_record_with_one_value_changed_fails_and_says_why() {
    let changes = [
        ("/format", json!(2), "has format 2"),
        ("/game", json!("chess"), "a record of `chess`"),
        ("/decks/0/0", json!("Pgi"), "did you mean `Pig`?"),
        ("/decks/0/0", json!("Pig"), "that the pile lacks"),
        ("/steps/0/chance", json!([]), "the game needs a shuffle"),
        (
            "/steps/0/expect/players/1/defense",
            json!(61),
            "`defense` is 62, and the record expects 61",
        ),
        (
            "/steps/0/expect/players/0/hand",
            json!([]),
            "seat 0: `hand` holds",
        ),
        (
            "/steps/0/expect/players/0",
            json!({ "mana": 2 }),
            "no zone or attribute called `mana`",
        ),
        (
            "/steps/1/move",
            json!({ "action": "play", "card": "Pig", "index": 0 }),
            "not legal",
        ),
        ("/steps/1/expect", json!({}), "the record expects"),
    ];
    let original = recorded();
    for (pointer, value, complaint) in changes {
        let mut record = original.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        let run = replay(&record)
            .ends_with_status(1)
            .says("game.jsonl:1: ")
            .says(complaint);
        assert!(run.stdout.ends_with("0 passed, 1 failed\n"));
    }
}

#[test]
fn chance_that_is_left_over_fails() {
    let mut record = recorded();
    record["steps"][0]["chance"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "pick": 0, "of": 2 }));
    replay(&record)
        .ends_with_status(1)
        .says("a pick is left over");
}

#[test]
fn a_record_of_other_cards_says_so() {
    let project = Project::extending_evil_cards("override phase attack: deal 9");
    let run = project
        .file("game.jsonl", recorded().to_string())
        .evc("replay game.jsonl");
    run.ends_with_status(1)
        .says("made with other cards or rules");
}

#[test]
fn a_damaged_line_fails_alone() {
    let lines = format!("{{\"format\": 1, \"ga\n\n{}\n", recorded());
    let run = Project::empty()
        .file("games.jsonl", lines)
        .evc("replay games.jsonl");
    run.ends_with_status(1)
        .says("games.jsonl:1: column 17")
        .says("1 passed, 1 failed");
}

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
        let rules = &Project::with_source(&source).build();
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
        let rules = |change: &str| {
            Project::with_source(&aces(["field", "bench"], "in play", change)).build()
        };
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
    let rules = Project::with_source(&aces(["field", "bench"], "in play", more)).build();
    let ace = serde_json::json!({ "card": "Ace", "card (attribute)": 4 });
    let players = serde_json::json!([{ "field": [ace], "field (attribute)": 2 }, { "field": 3 }]);
    let position = serde_json::from_value(serde_json::json!({ "players": players })).unwrap();
    let view = Setup::from_position(&rules, position).unwrap().view();
    assert_eq!(view.players[0].zones["field"][0].attributes["card"], 4);
    assert_eq!(
        [0, 1].map(|seat| &view.players[seat].attributes["field"]),
        [2, 3]
    );
}

#[test]
fn a_recording_that_is_rewound_is_as_it_was() {
    let rules = crate::rules::built_in("reapers");
    let play = |recording: &mut Recording, seed| {
        let mut random = evc_runtime::Generator::new(Seed(seed));
        for _ in 0..6 {
            let (seat, option) = crate::rules::random_move(recording.game(), &mut random).unwrap();
            recording.apply(seat, option).unwrap();
        }
    };
    let mut straight = Recording::start(&crate::rules::full_table(&rules), Seed(1), "");
    play(&mut straight, 1);
    let (mut rewound, checkpoint) = (straight.clone(), straight.checkpoint());
    play(&mut rewound, 2);
    rewound.rewind(checkpoint);
    let [straight, rewound] = [straight, rewound].map(|mut recording| {
        play(&mut recording, 3);
        let events = recording.game().events(evc_runtime::Viewer::Referee);
        (events.collect::<Vec<_>>(), recording.record().clone())
    });
    assert!(straight == rewound);
}
