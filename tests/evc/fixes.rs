//! `--fix`, `--diff` and baselines.

use serde_json::json;

use crate::lints::set_with;
use crate::project::Project;
use crate::saved_forms::{utf16, windows_1252};

#[test]
fn a_fix_changes_no_byte_but_those_of_the_words_at_fault() {
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        windows_1252,
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
    ];
    let source = |text: &str| set_with("#   café  ", &format!("text   \"{text}\"  # a minion"));
    let table = |text: &str| format!("name;text;note\nCafé;{text};\"a\nminion\"\n;;\nB;{text};");
    for save in savers {
        let project = Project::empty()
            .file("cards.evc", save(&source("draws 2  card")))
            .file("t.csv", save(&table("draws 2  card")));
        project
            .evc("check . t.csv --fix --deny warnings")
            .succeeds();
        let bytes = |name| std::fs::read(project.path(name)).unwrap();
        assert_eq!(bytes("cards.evc"), save(&source("Draw 2 cards.")));
        assert_eq!(bytes("t.csv"), save(&table("Draw 2 cards.")));
    }
}

#[test]
#[cfg(unix)]
fn a_fix_keeps_permissions_and_leaves_a_read_only_file_whole() {
    use std::os::unix::fs::PermissionsExt;
    let source = set_with("", "text \"Draw 2 card.\"");
    for (mode, status) in [(0o640, 0), (0o444, 2)] {
        let project = Project::with_source(&source);
        let path = project.path("cards.evc");
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        project.evc("check --fix").ends_with_status(status);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(project.read("cards.evc") == source, status == 2);
    }
}

#[test]
fn diff_shows_the_change_and_writes_nothing() {
    let source = set_with("", "text \"Draw 2 card.\"");
    let project = Project::with_source(&source);
    for call in ["check --diff", "check --fix --diff"] {
        let run = project
            .evc(call)
            .ends_with_status(1)
            .says("--- cards.evc\n+++ cards.evc\n");
        run.says("-  text \"Draw 2 card.\"\n+  text \"Draw 2 cards.\"\n");
        assert_eq!(project.read("cards.evc"), source);
    }
}

#[test]
fn a_guess_and_an_allowed_rule_are_not_applied() {
    let source = set_with(
        "allow plural",
        "text \"Draw 2 card.\"\n  when played: create \"Nigth Owl\"",
    );
    let project = Project::with_source(&source);
    let run = project.evc("check --fix --format json").ends_with_status(1);
    assert_eq!(run.json()[0]["fix"]["safe"], false);
    assert_eq!(project.read("cards.evc"), source);

    let source = set_with("allow plural", "text \"Draw 2 card.\"");
    project.write("cards.evc", &source);
    project.evc("check --fix").succeeds();
    assert_eq!(project.read("cards.evc"), source);
}

#[test]
fn a_cell_gets_the_quotes_or_the_guard_that_its_new_text_needs() {
    let project = Project::empty().file(
        "t.csv",
        "name;text\nA;Destroy a spiky Minion.\nB;Draw a card, then exile it.\nC; +1 Level.\nD;'+1 level.\n",
    );
    project.evc("check t.csv --fix --deny warnings").succeeds();
    assert_eq!(
        project.read("t.csv"),
        "name;text\nA;\"Destroy a \"\"Spiky\"\" Minion.\"\nB;\"Draw a card; then exile it.\"\nC;'+1 Level.\nD;'+1 Level.\n"
    );
}

#[test]
fn a_baseline_accepts_old_findings_and_survives_moved_lines() {
    let project = Project::empty().file("set/t.csv", "name,text\nA,draw a card.\nB,Draw 2 card.\n");
    project
        .evc("check set/t.csv --write-baseline old.json --deny warnings")
        .succeeds();
    let check = "check set/t.csv --baseline old.json --deny warnings --deny plural --format json";

    project.write(
        "set/t.csv",
        "name,text\nNew,Gain 1 EP.\nB,Gain 1 EP. Draw 2 card.\nA,draw a card.\n",
    );
    assert_eq!(project.evc(check).succeeds().json(), json!([]));
    project
        .evc_in("set", "check t.csv --baseline=../old.json --deny=warnings")
        .succeeds();

    project.write(
        "set/t.csv",
        "name,text\nB,Draw 2 card. Discard 2 card.\nC,draw a card.\n",
    );
    let run = project
        .evc(check)
        .ends_with_status(1)
        .says("lists 1 finding that");
    assert_eq!(run.each("card"), json!(["B", "C"]));
}

#[test]
fn a_baseline_never_accepts_a_game_that_does_not_compile() {
    let project = Project::with_source(&set_with("", "when played: drow 1"));
    project
        .evc("check --write-baseline old.json")
        .ends_with_status(1);
    assert!(!project.path("old.json").exists());
}

#[test]
fn a_file_that_is_no_baseline_is_neither_used_nor_overwritten() {
    let source = set_with("", "");
    let project = Project::with_source(&source).file("new.json", r#"{"format": 2}"#);
    project
        .evc("check --baseline new.json")
        .ends_with_status(2)
        .says("format 2");
    project
        .evc("check --baseline none.json")
        .ends_with_status(2)
        .says("none.json");
    project
        .evc("check --write-baseline cards.evc")
        .ends_with_status(2);
    assert_eq!(project.read("cards.evc"), source);
}
