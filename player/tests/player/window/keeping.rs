//! What the window keeps on the disk: games to resume or watch, and bug reports.

use std::fs;
use std::path::PathBuf;

use evc_player::dealer::GameFile;
use evc_player::window::Options;
use evc_testing::Shelf;
use evc_vm::Viewer;

use super::{Desk, click_moves, game, session};

fn kept_files(desk: &Desk) -> Vec<PathBuf> {
    let folder = desk.folder.path("data/games").join(desk.rules.name());
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

#[test]
fn a_game_that_is_quit_is_resumed_and_goes_on_as_it_would_have_even_with_other_cards() {
    let mut desk = Desk::of("evil-cards");
    let mut first = desk.start_screen();
    first.click("Seat 1: deck");
    first.click("Bees");
    first.click("Play");
    click_moves(&mut first, 5);
    let left = game(&first).view(Viewer::Referee);
    assert!(first.close());
    let [kept] = &kept_files(&desk)[..] else {
        panic!("one game was played");
    };
    let saved = fs::read_to_string(kept).unwrap();
    assert!(saved.contains("Busy Bee"));
    click_moves(&mut first, 3);
    fs::write(kept, saved).unwrap();

    desk.rules = Shelf::extending_evil_cards("override phase draw: draw 1").build();
    let mut second = desk.start_screen();
    second.click("Resume");
    assert_eq!(game(&second).view(Viewer::Referee), left);
    assert_eq!(
        session(&second).participants(),
        session(&first).participants()
    );
    click_moves(&mut second, 3);
    assert_eq!(
        game(&second).view(Viewer::Referee),
        game(&first).view(Viewer::Referee)
    );

    second.click("Menu");
    second.click("Save and leave");
    assert!(second.shows("Left in round"));
    assert_eq!(kept_files(&desk).len(), 1);
}

#[test]
fn a_bug_report_is_all_that_the_designer_needs() {
    let desk = Desk::of("cardio");
    let mut sitting = desk.usual_table();
    click_moves(&mut sitting, 4);
    sitting.click("Menu");
    sitting.click("Report a bug");
    sitting.replace_text("What went wrong?", "The \"Hamster\" is too strong.");
    sitting.click("Save the report");
    assert!(sitting.shows("Send this file to"));

    let report = "data/cardio-report-1.jsonl";
    let file = GameFile::read(&desk.folder.path(report)).unwrap();
    let resumed = file.resume(None).unwrap();
    assert_eq!(
        resumed.game().view(Viewer::Referee),
        game(&sitting).view(Viewer::Referee)
    );
    let watching = desk.open(Options::watching(&file, None).unwrap());
    assert!(watching.shows("The \"Hamster\" is too strong.") && watching.shows("Move 4 of 4"));
}

#[test]
fn a_game_that_ends_with_a_fault_can_be_watched_up_to_it() {
    let desk = Desk::of_source(
        "game \"loop\" { players 1 }\nattribute tally of player: number, shown\nphase main\n\
         verb spin { gain 1 tally; spin }\naction go in main phase: spin\n",
    );
    let mut sitting = desk.usual_table();
    sitting.click("Go");
    assert!(sitting.shows("The game cannot go on") && sitting.shows("Report a bug"));
    sitting.click("Watch it again");
    assert!(sitting.shows("The game stops at step 2"));
}

#[test]
fn files_that_cannot_be_read_or_written_are_named_and_play_goes_on() {
    let desk = Desk::of("cardio");
    desk.folder
        .write("data/games/cardio/1.jsonl", "{\"format\": 1, \"ga");
    desk.folder.write("data/games/cardio/rules", "not a folder");
    desk.folder.write("mine.deck", "2 Hamster\n3 Hamstre\n");
    let mut sitting = desk.start_screen();
    assert!(sitting.shows("1.jsonl: this is not a record"));
    sitting.click("Seat 1: deck");
    sitting.click("From a file…");
    sitting.replace_text(
        "A .deck file",
        desk.folder.path("mine.deck").to_str().unwrap(),
    );
    sitting.click("Open");
    assert!(sitting.shows("Line 2:"));
    desk.folder.write("mine.deck", "5 Hamster\n");
    sitting.click("Open");
    sitting.click("Play");
    click_moves(&mut sitting, 2);
    assert!(sitting.shows("The game is not saved: cannot write"));
    let hand = &game(&sitting).view(Viewer::Referee).players[0].zones["hand"];
    assert!(
        hand.iter()
            .all(|card| card.card.as_deref() == Some("Hamster"))
    );
}
