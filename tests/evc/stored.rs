//! The files in `tests/stored` are as earlier releases wrote them, and must open for ever.

use crate::project::{Project, repository};

/// Copies, since some commands write to what they open.
fn format_1() -> Project {
    let project = Project::empty();
    for file in std::fs::read_dir(repository().join("tests/stored/1")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        project.write(&name, std::fs::read(file.path()).unwrap());
    }
    project
}

#[test]
fn a_bundle_plays_its_records_and_checks_texts() {
    let project = format_1().file("texts.csv", "name,text\nHeron,Draw 2 cards.\n");
    let replay = project.evc("replay games.jsonl --game game.evb").succeeds();
    assert_eq!(replay.stdout, "3 passed, 0 failed\n");
    let sim = project
        .evc("sim --game game.evb --variant short --games 20 --json")
        .json();
    assert_eq!((&sim["games"], &sim["faulty"]), (&20.into(), &0.into()));
    let check = project.evc("check texts.csv --game game.evb");
    check.succeeds().says("text-mismatch");
}

#[test]
fn a_source_plays_the_same_records_and_its_baseline_holds() {
    let project = format_1();
    let replay = project.evc("replay games.jsonl --game game.evc");
    replay.succeeds().says("3 passed");
    project
        .evc("check game.evc pond.deck --game game.evc --baseline baseline.json --deny warnings")
        .succeeds()
        .says("accepts 1 old finding");
}

#[test]
fn a_saved_game_goes_on_where_it_was() {
    let run = format_1().evc_with_input("play --terminal --resume game.save", "quit\n");
    run.succeeds()
        .says("Player 1 (you)   Energy 3   Life 19")
        .says("Round 3 · Main phase");
}

#[test]
fn a_campaign_goes_on_in_the_middle_of_its_duel() {
    let arguments = "campaign --terminal --game game.evb --save campaign.ron";
    let run = format_1().evc_with_input(arguments, "go\nquit\nquit\n");
    run.succeeds()
        .says("1 coin · 0 of 1 stamps")
        .says("Player 1 plays Gone Fishing")
        .says("Round 3 · Main phase");
}

#[test]
fn progress_in_the_built_in_campaign_is_kept() {
    let arguments = "campaign --terminal --game evil-cards --save evil-cards.ron";
    let run = format_1().evc_with_input(arguments, "collection\nquit\nquit\n");
    run.succeeds().says("105 cogs").says("Little Diceman");
}

#[test]
fn a_bundle_in_format_2_knows_the_former_names_in_a_save() {
    let bundle = std::fs::read(repository().join("tests/stored/2/game.evb")).unwrap();
    let project = format_1().file("game.evb", bundle);
    let arguments = "campaign --terminal --game game.evb --save campaign.ron";
    let run = project.evc_with_input(arguments, "go\nquit\nquit\n");
    run.succeeds().says("Brock").says("Round 3 · Main phase");
}

#[test]
fn a_translation_is_read_from_its_file_and_from_a_bundle_in_format_2() {
    let stored = |name| std::fs::read(repository().join("tests/stored/2").join(name)).unwrap();
    let project = (format_1().file("translations/fr.po", stored("fr.po")))
        .file("french.evb", stored("french.evb"));
    for game in ["game.evc", "french.evb"] {
        let cards = project.evc(&format!("cards --game {game} --language fr"));
        (cards.succeeds().says("Festin de baies")).says("Vos bestioles gagnent +1 en force.");
    }
    let arguments = "play --terminal --game french.evb --variant short --language fr \
                     --deck random --deck random";
    let run = project.evc_with_input(arguments, "? heron\nquit\n");
    run.succeeds().says("infligez 2 blessures");
}
