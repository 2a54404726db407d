//! `evc new`.

use crate::project::{GAMES, Project};

#[test]
fn a_new_game_checks_plays_and_exports_at_once() {
    let project = Project::empty();
    project.evc("new frog-wars").succeeds();
    project.evc("new pirates --from evil-cards").succeeds();
    for game in ["frog-wars", "pirates"] {
        let run = |command: &str| project.evc(&format!("{command} --game {game}")).succeeds();
        run("check --deny warnings").says("12 cards: no problems");
        run("test").passes_some_tests();
        let wins = &run("sim --games 200 --json").json()["wins"];
        assert!(
            wins[0].as_u64() > Some(40) && wins[1].as_u64() > Some(40),
            "{wins}"
        );
        run("export pdf --out cards.pdf").says("12 cards");
        assert!(
            project
                .read(&format!("{game}/.github/workflows/check-cards.yml"))
                .contains("evc check")
        );
    }
    project.evc("fmt --check").succeeds();
    let rules = project.read("frog-wars/rules.evc");
    assert!(rules.contains("game \"frog-wars\" {\n  title \"Frog Wars\""));
    assert!(rules.lines().count() < 100);
}

#[test]
fn a_set_on_skirmish_has_tests_and_a_deck_that_plays() {
    let project = Project::empty();
    project.evc("new . --from skirmish").succeeds();
    project.evc("fmt --check").succeeds();
    project.evc("test").passes_some_tests();
    let games = project.evc("sim --deck tide --deck forge --games 50 --json");
    let games = games.succeeds().json();
    assert_eq!(games["faulty"], 0);
    assert!(games["wins"][0].as_u64() > Some(0), "{games}");
}

#[test]
fn a_set_can_start_on_any_built_in_game() {
    let project = Project::empty();
    for game in GAMES {
        project
            .evc(&format!("new on-{game} --from {game}"))
            .succeeds();
        project
            .evc(&format!("check on-{game} --deny warnings"))
            .succeeds();
    }
    project
        .evc("new x --from evil-crads")
        .ends_with_status(2)
        .says("did you mean `evil-cards`?");
    assert!(!project.path("x").exists());
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::empty()
        .file("README.md", "Mine.")
        .file("decks/pond.deck", "Mine.");
    project
        .evc("new .")
        .ends_with_status(2)
        .says("pond.deck: this file would be overwritten");
    assert!(!project.path("rules.evc").exists());
    std::fs::remove_file(project.path("decks/pond.deck")).unwrap();
    project.evc("new .").succeeds();
    assert_eq!(project.read("README.md"), "Mine.");
    project
        .evc("new .")
        .ends_with_status(2)
        .says("already a game");
}
