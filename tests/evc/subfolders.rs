//! Checks of games that lie below the current folder.

use crate::project::Project;

/// A repository with a broken game in `my game`.
fn repository() -> Project {
    let project = Project::empty().file(".git/HEAD", "");
    project.run(&["new", "my game"]).succeeds();
    project.file("my game/more.evc", "critter \"Yak\" { cost many }\n")
}

#[test]
fn a_check_takes_the_only_game_below_and_never_a_built_in_one() {
    let project = repository();
    for call in ["check", "test"] {
        project
            .evc(call)
            .ends_with_status(1)
            .says("the game in my game");
    }
    project.evc("new other").succeeds();
    for call in ["check", "test"] {
        project
            .evc(call)
            .ends_with_status(2)
            .says("my game and other");
    }
    for call in ["check", "test", "fmt --check"] {
        Project::empty().evc(call).ends_with_status(2);
    }
}

#[test]
fn a_deck_or_a_table_is_checked_against_the_game_that_it_lies_in() {
    let project = Project::empty();
    project.evc("new frogs").succeeds();
    project.evc("new other --from cardio").succeeds();
    project.write("frogs/texts.csv", "name,text\nPounce,Draw 2 cards.\n");
    project.evc("check frogs/decks/pond.deck").succeeds();
    project.evc_in("frogs/decks", "check pond.deck").succeeds();
    project.evc("check frogs/texts.csv").says("text-mismatch");
}

#[test]
fn the_hook_checks_the_whole_game_of_each_changed_file() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let entry = hooks
        .lines()
        .find_map(|line| line.split_once("entry: evc "));
    let project = repository();
    project.evc("new other").succeeds();
    let hook = |file| project.run(&Vec::from_iter(entry.unwrap().1.split(' ').chain([file])));
    hook("other/cards.evc").succeeds();
    for file in ["my game/rules.evc", "my game/decks/pond.deck"] {
        hook(file).ends_with_status(1).says("more.evc:1");
    }
}

#[test]
fn each_games_workflow_lies_at_the_top_and_names_its_folder() {
    let project = repository();
    project.evc("new sets/other").succeeds();
    assert!(!project.path("my game/.github").exists());
    let [first, second] = ["check-cards", "check-cards-2"]
        .map(|name| project.read(&format!(".github/workflows/{name}.yml")));
    assert!(first.contains("run: \"evc test './my game'\"\n"), "{first}");
    let calls = Vec::from_iter(second.lines().filter_map(|it| it.split_once("run: evc ")));
    assert_eq!(calls.len(), 3);
    for (_, call) in calls {
        assert!(call.ends_with(" ./sets/other"));
        project.evc(call).succeeds();
    }
    let readme = project.read("sets/other/README.md");
    assert!(readme.contains("`../../.github/workflows/check-cards-2.yml`"));
}

#[test]
fn an_annotation_names_its_place_from_the_top_of_the_repository() {
    let project = repository();
    for (folder, call) in [
        ("", "check"),
        ("my game", "check"),
        ("my game/decks", "check .."),
    ] {
        (project.evc_in(folder, &format!("{call} --format github")))
            .says("::error file=my game/more.evc,line=1,")
            .says("::my game/more.evc:1:22: ");
    }
}
