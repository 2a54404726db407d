//! A run ends a game that keeps asking, and stops early if its games keep failing.

use serde_json::{Value, json};

use crate::project::Project;

const RULES: &str = r#"
game "tiny" { players 2; at most 3 rounds; default decks "all", "all" }
deck rules { starts in deck; exactly 2 cards }
sweep { each player brings a unit }
kind unit
attribute life of player: number, shown
zone deck: pile, hidden
zone field: row, in play
event (who: player) plays (card: card)
trigger when played = you play this  reads "when you play {this}"
verb echo { gain 1 life; echo }
phase reveal {
  let next = the top card of your deck
  move next to your field
  announce you play next
}
phase main
action end in main phase, passes
unit "Ant" {}
"#;

fn with_card(steps: &str) -> Project {
    Project::with_source(&format!(
        "{RULES}unit \"Loop\" {{ when played {{ {steps} }} }}\n"
    ))
    .file("decks/all.deck", "Ant\nLoop")
}

fn fault_of(steps: &str) -> Value {
    let run = with_card(steps).evc("sim --games 1 --json");
    run.json()["faults"][0]["problem"].clone()
}

#[test]
fn a_loop_that_keeps_asking_is_ended_and_its_card_named() {
    let steps = "repeat while your life is at least 0 {\n\
                 choose a number from 1 to 2; repeat 1000000 times: gain 1 life }";
    let problem = fault_of(steps);
    let problem = problem.as_str().unwrap();
    assert!(
        problem.starts_with("an endless loop in `Loop`: one turn"),
        "{problem}"
    );
    let moves: u32 = problem.rsplit(' ').nth(1).unwrap().parse().unwrap();
    assert!(moves < 100, "{problem}");
}

#[test]
fn every_kind_of_run_gives_up_and_says_why() {
    let project = with_card("echo");
    let more: String = (0..30)
        .map(|n| format!("unit \"Echo {n}\" {{ when played: echo }}\n"))
        .collect();
    project.write("more.evc", more);
    for command in ["sim", "balance", "sweep", "optimize --out best.deck"] {
        let run = |threads| {
            let run = project.evc(&format!("{command} --json --threads {threads}"));
            run.ends_with_status(1)
                .says("the games keep failing")
                .json()
        };
        let result = run(1);
        assert_eq!(result, run(3), "{command}");
        assert_eq!(result["format"], 2, "{command}");
        assert_eq!(result["interrupted"], true, "{command}");
        assert!(
            result["gave_up"]
                .as_str()
                .unwrap()
                .contains("an endless loop in `")
        );
        let totals = result.get("groups").map_or(&result, |groups| &groups[0]);
        assert_eq!(
            (&totals["faulty"], totals["faults"].is_array()),
            (&json!(100), true)
        );
    }
    assert!(!project.path("best.deck").exists());
}

#[test]
fn a_shard_that_gave_up_is_refused_with_its_reason() {
    let project = with_card("echo");
    project.write("one.json", project.evc("sim --shard 1/1 --json").stdout);
    let run = project.evc("merge one.json").ends_with_status(1);
    run.says("kept failing").says("`Loop`");
}
