//! `evc engine`, which speaks the protocol line by line.

use serde_json::{Value, json};

use crate::project::Project;

#[test]
fn a_secret_answer_is_hidden_and_seats_answer_in_any_order() {
    let source = "game \"g\" { players 2 }\nattribute bid of player: number\n\
                  phase bidding: each player secretly chooses a number from 1 to 9: set their bid to that many";
    let project = Project::with_source(source);
    let requests = [
        json!({ "request": "new", "id": "first" }),
        json!({ "request": "apply", "seat": 1, "decision": 1, "option": 6 }),
        json!({ "request": "events", "seat": 0 }),
        json!({ "request": "apply", "seat": 0, "decision": 1, "move": { "action": "choose", "value": 2 } }),
        json!({ "request": "view" }),
    ];
    let run = project.evc_with_input(
        "engine",
        &requests.map(|request| format!("{request}\n")).concat(),
    );
    let answers: Vec<Value> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (&answers[0]["id"], &answers[0]["result"]["waiting"]),
        (&json!("first"), &json!([0, 1]))
    );
    assert_eq!(answers[1]["result"]["waiting"], json!([0]));
    assert!(!answers[2].to_string().contains("chose"));
    let bids = [0, 1].map(|seat| &answers[4]["result"]["players"][seat]["attributes"]["bid"]);
    assert_eq!(bids, [2, 7]);
}
