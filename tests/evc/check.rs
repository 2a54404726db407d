//! What `evc check` makes of the diagnostics: its status, and its formats for CI.

use serde_json::json;

use crate::project::Project;

#[test]
fn warnings_fail_only_when_they_are_denied() {
    let project = Project::extending_evil_cards("verb wobble: draw 1\n");
    project.evc("check").succeeds().says("1 warning");
    project.evc("check --deny warnings").ends_with_status(1);
}

#[test]
fn ci_formats_name_the_place_and_the_card() {
    let project = Project::extending_evil_cards(
        "minion \"Né, 1\" {\n  id 301  cost 2  level 1  morale 1  BEE  common\n  \
         when played: drwa 1\n}\n",
    );
    let found = &project
        .evc("check --format json")
        .ends_with_status(1)
        .json()[0];
    let fields = ["code", "severity", "file", "line", "column", "card"].map(|key| &found[key]);
    assert_eq!(
        json!(fields),
        json!(["unknown-verb", "error", "cards.evc", 5, 16, "Né, 1"])
    );
    project
        .evc("check --format github")
        .says("::error file=cards.evc,line=5,col=16,endColumn=20,title=unknown-verb::")
        .says("::cards.evc:5:16: there is no");
    let sarif = project.evc("check --format sarif").json();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["region"]["endColumn"], 20);
}
