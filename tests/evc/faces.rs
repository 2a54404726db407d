//! What the commands make of faces and their art.

use serde_json::json;

use crate::pictures::{GREEN, plain_png, sentences, tiny, unit_with_text};
use crate::project::Project;

fn with_art(path: &str) -> Project {
    tiny(&format!(
        "unit \"Owl\" {{ flavor \"Hoot.\"; art \"{path}\" }}"
    ))
}

#[test]
fn overflow_is_a_warning_that_can_be_denied_and_explained() {
    let project = tiny(&unit_with_text("Wordy", &sentences(40)));
    project.evc("check").succeeds().says("lines too long");
    project
        .evc("check --deny text-overflow")
        .ends_with_status(1);
    project
        .evc("explain text-overflow")
        .succeeds()
        .says("smallest");
}

#[test]
fn missing_art_stops_a_bundle_and_fails_an_export_but_does_not_stop_play() {
    let project = with_art("art/owl.png");
    project.evc("cards").succeeds().says("Owl");
    project.evc("build -o game.evb").ends_with_status(1);
    let run = project.evc("export png --out faces").ends_with_status(1);
    run.says("its art cannot be drawn");
}

#[test]
fn a_bundle_is_exported_with_its_art_and_its_size() {
    let project = with_art("art/owl.png")
        .file("art/owl.png", plain_png(GREEN))
        .file("face.evc", "face { size tarot }");
    let elsewhere = Project::empty().file("game.evb", project.build().to_bundle());
    elsewhere
        .evc("export png --game game.evb --out faces")
        .succeeds();
    let face = elsewhere.png("faces/owl.png");
    assert_eq!(face.size, (825, 1425));
    face.shows(400, 400, GREEN);
}

#[test]
fn rows_of_a_table_are_measured_too() {
    let (short, long) = (sentences(1), sentences(40));
    let table = format!("name,text\nOwl,{long}\nStranger,{long}\nBrief,{short}\n");
    let project = tiny(&unit_with_text("Owl", "Draw a card.")).file("texts.csv", table);
    let run = project.evc("check texts.csv --format json");
    assert_eq!(run.each("code"), json!(["text-overflow", "text-overflow"]));
    assert_eq!(run.each("card"), json!(["Owl", "Stranger"]));
}

#[test]
fn art_is_never_read_from_outside_the_games_folder() {
    let project = Project::empty().file("outside.png", plain_png(GREEN));
    let absolute = project
        .path("outside.png")
        .to_string_lossy()
        .replace('\\', "/");
    let mut paths = vec!["../outside.png", "art/../../outside.png", &absolute];
    project.write("game/cards.evc", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, project.path("game/link.png")).unwrap();
        paths.push("link.png");
    }
    for path in paths {
        project.write("game/cards.evc", with_art(path).read("cards.evc"));
        project
            .evc("check game")
            .ends_with_status(1)
            .says("outside the game's folder");
    }
}

#[test]
fn icons_can_be_listed_and_drawn() {
    let project = Project::empty();
    let listed = project.evc("icons SWORD").succeeds().stdout;
    assert_eq!(listed, "shield-sword\nsword\nsword-cross\n");
    project.evc("icons sword --out icons.png").succeeds();
    assert_eq!(project.png("icons.png").size, (450, 100));
    project
        .evc("icons swrod")
        .ends_with_status(1)
        .says("`sword`");
}

#[test]
fn a_file_deep_in_a_game_can_be_checked_by_itself() {
    let project = with_art("art/owl.png")
        .file("art/owl.png", plain_png(GREEN))
        .file("more/birds.evc", "use \"../cards.evc\"");
    project.evc("check more/birds.evc").succeeds();
}
