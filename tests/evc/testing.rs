//! `evc test` explains a failure.

use crate::project::Project;

#[test]
fn a_failed_test_shows_both_values_and_what_led_there() {
    let test = "test \"the cloud is harsh\" {\n  given your effects: \"Poison Cloud\"\n  \
                enemy plays \"Pig\"\n  expect level of enemy \"Pig\" is 0\n}\n";
    let run = Project::extending_evil_cards(test)
        .evc("test")
        .ends_with_status(1);
    let run = run
        .says("cards.evc:6:3")
        .says("expected: 0")
        .says("found: 1");
    run.says("Player 2 plays Pig")
        .says("Pig's Level: 2 → 1")
        .says("0 passed, 1 failed");
}

#[test]
fn a_test_cannot_pass_by_accident() {
    let tests = [
        ("expect level of your \"Pig\" is 0", "there is none"),
        (
            "chance picks \"Pig\"; expect your ep is 0",
            "chance was not needed",
        ),
        (
            "you choose to play \"Pig\"; expect your ep is 0",
            "may choose `to end`",
        ),
    ];
    for (steps, complaint) in tests {
        let project = Project::extending_evil_cards(&format!("test \"t\" {{ {steps} }}"));
        project.evc("test").ends_with_status(1).says(complaint);
    }
}
