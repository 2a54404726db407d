//! What `evc check` says about mistakes in a source.

use serde_json::json;

use crate::project::Project;

/// The snapshot holds the source and what the designer reads.
fn check(name: &str, cards: &str) {
    let run = Project::extending_evil_cards(cards).evc("check");
    insta::assert_snapshot!(
        name,
        format!("{cards}\n---- status {} ----\n{}", run.status, run.stdout)
    );
}

fn minion(name: &str, id: u32, lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("minion \"{name}\" {{\n  id {id}  cost 2  level 1  morale 1  BEE  common\n{lines}}}\n")
}

#[test]
fn unknown_names_get_a_suggestion() {
    let lines = [
        "when played: destory the strongest enemy minion",
        "when played: play \"Pigg\" from your deck",
        "when played: move this to your hnad",
        "when played: give +1 levle to this",
        "when played: turn this bee",
        "when playd: draw 1",
        "at your stanby: draw 1",
        "when played: draw 1 then exile this",
    ];
    check("unknown_names", &minion("Typo", 301, &lines));
}

#[test]
fn attributes_must_be_there_once_in_range_and_of_the_kind() {
    let cards = "minion \"Odd\" {\n  id 301  cost -2  UNDAED  morale 0  lasts 2 turns  cost 1  common\n}\n\
                 minion \"Bare\" {\n  id 302  cost 1  morale 1  BEE  common\n}\n";
    check("attributes", cards);
}

#[test]
fn names_and_ids_are_unique() {
    let cards = minion("pig", 301, &[]) + &minion("Twin", 34, &["formerly \"Duck\""]);
    check("duplicates", &cards);
}

#[test]
fn verbs_and_triggers_must_fit_their_cards() {
    let cards = "instant \"Misfit\" {\n  id 301  cost 1  common\n  \
                 when this expires: draw 1\n  \
                 always: your minions have +1 level\n  \
                 when played: destroy enemy\n  \
                 when played: destroy a minion\n  \
                 when played: destroy each card in your hand\n  \
                 when played: turn each enemy hero CLOWN\n  \
                 when played: give +1 level to this\n}\n";
    check("misfits", cards);
}

#[test]
fn a_pronoun_needs_something_to_refer_to() {
    let lines = ["when played: destroy it", "at your standby: draw that many"];
    check("pronouns", &minion("Vague", 301, &lines));
}

#[test]
fn what_nothing_can_match_and_what_nothing_uses_are_warnings() {
    let lines = [
        "when played: deal 1 for each \"Spikey\" minion",
        "when played: deal 1 for each \"Pig\" minion",
        "when played: destroy each minion with cost 77",
    ];
    check(
        "warnings",
        &(minion("Idle", 301, &lines) + "verb wobble: draw 1\n"),
    );
}

#[test]
fn a_modifier_cannot_depend_on_itself() {
    let lines = ["always: this has +1 level for each minion with level 2"];
    check("cycle", &minion("Mirror", 301, &lines));
}

#[test]
fn two_readings_are_both_shown() {
    let verbs = "verb feed (card: card) to (who: player): destroy card\n\
                 verb feed (card: card) to enemy: exile card\n";
    check(
        "ambiguity",
        &(minion("Fork", 301, &["when played: feed this to enemy"]) + verbs),
    );
}

#[test]
fn a_syntax_error_does_not_hide_the_next_card() {
    let broken = minion("Open", 301, &["when played { draw 1"]);
    check(
        "recovery",
        &(broken + &minion("Next", 302, &["when played: drwa 1"])),
    );
}

#[test]
fn warnings_fail_only_when_they_are_denied() {
    let project = Project::extending_evil_cards("verb wobble: draw 1\n");
    project.evc("check").succeeds().says("1 warning");
    project.evc("check --deny warnings").ends_with_status(1);
}

#[test]
fn ci_formats_name_the_place_and_the_card() {
    let project = Project::extending_evil_cards(&minion("Né, 1", 301, &["when played: drwa 1"]));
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

#[test]
fn a_missing_card_is_blamed_and_not_the_word_after_it() {
    let run = Project::with_source("use rules \"cardio\"\n").evc("check");
    run.says("there is no card called `Hamster`");
}

#[test]
fn a_file_may_state_its_language_and_a_later_one_is_refused() {
    let project = Project::extending_evil_cards("language 1");
    project.evc("check --deny warnings").succeeds();
    project.write("new.evc", "language 2\nminion \"Owl\" [ ]\n");
    let run = project.evc("check").ends_with_status(1);
    run.says("error[other-language]").says(": 1 error.");
}

#[test]
fn extreme_sources_are_refused_and_do_not_crash() {
    let doubling: String = (1..40)
        .map(|n| format!("value v{n} = v{0} + v{0}\n", n - 1))
        .collect();
    let sources = [
        (
            format!("verb a: deal {}1", "1 + ".repeat(5000)),
            "too-intricate",
        ),
        (
            format!(
                "verb a: exile {}this",
                "card at place 1 of zone of ".repeat(70)
            ),
            "unused",
        ),
        (
            format!("verb a: deal {}1{}", "(".repeat(500), ")".repeat(500)),
            "nested more than",
        ),
        (
            format!("value v0 = round\n{doubling}when you play a hero: deal v39"),
            "too-intricate",
        ),
        (
            "value one = two\nvalue two = one".to_owned(),
            "depends on itself",
        ),
        (
            "use \"cards.evc\"\nuse \"missing\"".to_owned(),
            "cannot read `missing.evc`",
        ),
    ];
    for (source, complaint) in sources {
        let run = Project::extending_evil_cards(&source).evc("check --deny warnings");
        run.ends_with_status(1).says(complaint);
    }
}
