//! `evc hint`.

use serde_json::Value;

use crate::project::Project;

fn best_plan(position: &str) -> Value {
    let project = Project::empty().file("position.txt", position);
    project
        .evc("hint position.txt --game cardio --json")
        .succeeds()
        .json()["plans"][0]
        .clone()
}

fn cards_named(plan: &Value) -> Vec<&str> {
    let steps = plan["steps"].as_array().unwrap().iter();
    steps
        .filter_map(|step| step["move"]["card"].as_str())
        .collect()
}

/// The Lynx costs 2 fire. The Firefly alone would pay it and end the sacrifices, so the Hamster
/// must go first: only its slot faces no blocker.
#[test]
fn it_finds_a_win_that_needs_two_sacrifices_in_the_right_order() {
    let plan = best_plan(
        "given front line: \"Tortoise\", nothing, \"Tortoise\", \"Tortoise\"\n\
         given own line: \"Firefly\", \"Hamster\", \"Tortoise\", \"Tortoise\"\n\
         given your hand: \"Lynx\"\n\
         given your hamsters: 0\n\
         given lead: 2\n",
    );
    assert_eq!(cards_named(&plan), ["Lynx", "Hamster", "Firefly"]);
    assert_eq!(plan["chance_to_win"], 1.0);
    // Twice the damage of 3, the Lynx's power, and the win.
    assert_eq!(plan["score"], 2.0 * 3.0 + 3.0 + 999.0);
}

#[test]
fn coins_are_averaged() {
    let plan = best_plan("own line: \"Cat\"\nyour hamsters: 0\n");
    // Lucky: 4 damage and the Cat's power of 2. Unlucky: the Cat is dead.
    assert_eq!(plan["score"], (2.0 * 4.0 + 2.0) / 2.0);
}

#[test]
fn a_card_that_can_be_sacrificed_for_its_own_copy_does_not_hang_the_search() {
    let project = Project::empty().file("p.txt", "own line: \"Mouse\"\nyour hand: \"Mouse\"\n");
    let run = project.evc("hint p.txt --game cardio --json").succeeds();
    assert_eq!(run.json()["complete"], true);
    project
        .evc("hint p.txt --game cardio")
        .says("Best plan for Player 1")
        .says("Runners-up");
}

#[test]
fn it_works_for_any_game_and_from_a_saved_one() {
    let position = "given your minions: \"Pig\"\ngiven your hand: \"Pig\", \"Life Force Cannon\"\n\
                    given your ep: 4\ngiven enemy defense: 4\n";
    let project = Project::empty().file("p.txt", position);
    project
        .evc("hint p.txt")
        .says("and wins the game\n  1. Play Life Force Cannon\n");
    project
        .evc_with_input(
            "play --terminal --game reapers --seed 1 --save my.save",
            "quit\n",
        )
        .succeeds();
    project
        .evc("hint my.save")
        .succeeds()
        .says("dealt at random");
}

#[test]
fn a_mistake_in_a_position_is_pointed_at() {
    let run = Project::empty()
        .file("p.txt", "\ngiven your hand: \"Lynks\"")
        .evc("hint p.txt --game cardio");
    run.ends_with_status(1)
        .says("p.txt:2:18")
        .says("did you mean `\"Lynx\"`?");
}
