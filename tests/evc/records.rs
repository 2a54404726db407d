//! `evc replay`, on records that are right, changed or damaged.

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
        ("/format", json!(3), "has format 3"),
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
