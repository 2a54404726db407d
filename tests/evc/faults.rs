//! The engine's faults that a `test` block cannot show. The others are in the tests of Evil Cards.

use crate::project::Project;

const FEUD: &str = r#"
minion "Ping" {
  id 301  cost 1  level 1  morale 9  BEE  common
  when a player pings: announce you pong
  when played: announce you ping
}
minion "Pong" {
  id 302  cost 1  level 1  morale 9  BEE  common
  when a player pongs: announce you ping
}
event (who: player) pings
event (who: player) pongs
"#;

fn feud() -> Project {
    let deck = "3 Ping\n3 Pong\n3 Pig\n3 Duck\n3 Turkey\n3 Chicken\n2 Wimpy\n";
    Project::extending_evil_cards(FEUD).file("decks/feud.deck", deck)
}

#[test]
fn cards_that_set_each_other_off_for_ever_are_named() {
    let test =
        "test \"t\" { given your minions: \"Pig\", \"Pong\"\n you play \"Ping\"\n expect yes }";
    let run = feud()
        .file("loop.evc", test)
        .evc("test")
        .ends_with_status(1);
    run.says("an endless loop in `Ping` and `Pong`");
}

#[test]
fn a_loop_that_never_nests_is_ended_too() {
    let source = "instant \"Treadmill\" {\n  id 301  cost 1  common\n  \
                  when played: repeat while yes: set your ep to 0\n}\n\
                  test \"t\" { you play \"Treadmill\"; expect yes }";
    let project = Project::extending_evil_cards(source);
    project
        .evc("test")
        .ends_with_status(1)
        .says("an endless loop in `Treadmill`");
}

#[test]
fn a_simulation_counts_a_loop_as_faulty_keeps_its_seed_and_goes_on() {
    let project = feud();
    let sim = "sim --deck feud --deck bees --seed 4";
    let result = project
        .evc(&format!("{sim} --games 30 --json"))
        .ends_with_status(1)
        .json();
    let count = |value: &serde_json::Value| value.as_u64().unwrap();
    let finished = count(&result["wins"][0]) + count(&result["wins"][1]);
    assert!(finished > 0 && count(&result["faulty"]) > 0);
    assert_eq!(finished + count(&result["faulty"]), 30);

    let fault = &result["faults"][0];
    let alone = format!("{sim} --games {0} --shard {0}/{0} --json", fault["game"]);
    assert_eq!(project.evc(&alone).json()["faults"][0], *fault);
    assert!(
        fault["problem"]
            .as_str()
            .unwrap()
            .contains("`Ping` and `Pong`")
    );
}

#[test]
fn a_chain_of_a_thousand_triggers_is_played_out() {
    let source = "event (who: player) echoes\n\
                  ongoing \"Echo\" {\n  id 301  cost 1  common\n  \
                  when you echo, if your ep is below 1000: gain 1 ep; announce you echo\n}\n\
                  test \"t\" {\n  given your effects: \"Echo\"\n  announce you echo\n  \
                  expect your ep is 1000\n}";
    Project::extending_evil_cards(source)
        .evc("test")
        .succeeds()
        .says("1 passed");
}

#[test]
fn a_move_too_long_to_be_told_in_events_is_still_played_to_its_end() {
    let source = "instant \"Grind\" {\n  id 301  cost 1  common\n  \
                  when played: repeat 300000 times: gain 1 ep\n}\n\
                  test \"t\" { given your ep: 1\n you play \"Grind\"\n expect your ep is 0 }";
    let run = Project::extending_evil_cards(source).evc("test");
    let run = run.ends_with_status(1).says("found: 300001");
    let (_, count) = run.stdout.split_once("after ").unwrap();
    let earlier_events: usize = count.split(' ').next().unwrap().parse().unwrap();
    assert!(
        (10_000..250_000).contains(&earlier_events),
        "{earlier_events}"
    );
}

#[test]
fn tokens_that_double_for_ever_are_stopped() {
    let source = "minion \"Rabbit\" {\n  id 301  cost 1  level 0  morale 9  FARM  common\n  \
                  at your standby: copy this\n}\n\
                  test \"t\" {\n  you play \"Rabbit\"\n  repeat 30 times: run your standby\n  expect yes\n}";
    let run = Project::extending_evil_cards(source)
        .evc("test")
        .ends_with_status(1);
    run.says("`Rabbit` made more than 20000 cards");
}

#[test]
fn the_same_seed_gives_the_same_games() {
    let project = Project::empty();
    let record = |seed: u32, threads: u32| {
        let sim = "sim --deck clowns --deck heroes --agent random --games 3 --record games.jsonl";
        project
            .evc(&format!("{sim} --seed {seed} --threads {threads}"))
            .succeeds();
        project.read("games.jsonl")
    };
    assert_eq!(record(7, 1), record(7, 2));
    assert_ne!(record(7, 1), record(8, 1));
}

#[test]
fn the_generator_is_the_same_on_every_platform() {
    use evc_vm::{Generator, Seed};
    let mut generator = Generator::new(Seed(1).of_game(0));
    let numbers = [(); 4].map(|()| generator.below(1000));
    insta::assert_debug_snapshot!(numbers);
}

#[test]
fn a_greedy_agent_ends_a_turn_with_a_free_action() {
    let project = Project::extending_evil_cards("action whistle in main phase\n");
    let result = project.evc("sim --games 3 --json").succeeds().json();
    assert_eq!(result["faulty"], 0);
}
