//! Playtests, and the tests that they are saved as.

use std::path::Path;

use evc_driver::{BUILT_IN, Files};

use super::*;
use crate::playtest::{Playtest, Start};

const MOVES: usize = 14;

fn finish(playtest: &mut Playtest, project: &Project) {
    wait_until(|| {
        playtest.poll(project.last_good());
        !playtest.is_busy()
    });
}

/// Makes moves that depend on the seed, and gives the body of the test that they come to.
fn wander(project: &Project, start: Start, seed: usize) -> String {
    let mut playtest = Playtest::new(&no_wake());
    playtest.begin(start);
    finish(&mut playtest, project);
    for number in 0..MOVES {
        let run = playtest.run().unwrap().clone();
        assert_eq!(run.problem, None);
        let Some(question) = &run.stages[number].question else {
            break;
        };
        let option = (seed * 7 + number * 3) % question.options.len();
        let answer = match question.picks.clone() {
            Some(mut picks) => {
                let mut options = (0..question.options.len()).cycle().skip(option);
                picks.toggle(option);
                while picks.missing() > 0 {
                    let next = options.find(|&it| picks.can_add(it));
                    picks.toggle(next.unwrap());
                }
                picks.answer(&question.order).unwrap()
            }
            None => vec![option],
        };
        let choices = answer.iter().map(|&it| question.options[it].clone());
        playtest.choose(question.seat, choices.collect());
        finish(&mut playtest, project);
    }
    playtest
        .run()
        .unwrap()
        .test_lines(playtest.cursor())
        .unwrap()
        .join("\n  ")
}

#[test]
fn several_picks_an_amount_and_a_shared_win_are_clicked_and_saved_as_a_test() {
    let site = Site::new();
    site.write("tests/truffle.evc", "");
    site.write(
        "cards.evc",
        r#"
game "fair" { players 2; everybody is on one team; final score = your coins }
kind toy
attribute coins of player: number, shown
zone hand: row, seen by its holder
zone box: pile
phase main
action pack in main phase {
  conjure "Doll" in your hand
  conjure "Drum" in your hand
  conjure "Top" in your hand
  move 2 chosen cards in your hand to your box
  set your coins to a chosen number from 0 to 99
  the game ends
}
toy "Doll" { flavor "Soft." }
toy "Drum" { flavor "Loud." }
toy "Top" { flavor "Fast." }
"#,
    );
    let mut sitting = window::begin(site.options());
    for name in [
        "Playtest",
        "Set up",
        "An empty board",
        "Pack",
        "Top",
        "Doll",
        "Confirm",
    ] {
        sitting.click(name);
    }
    sitting.replace_text("Number to choose", "57");
    sitting.press(egui::Key::Enter);
    assert!(sitting.shows("Move 3 of 3") && sitting.shows("Final score: 57 for Player 1"));

    sitting.click("Save as test");
    sitting.click("Add the test");
    sitting.command(egui::Key::S);
    let test = site.read("tests/playtests.evc");
    assert!(test.contains(r#"you choose "Top", "Doll""#), "{test}");
    evc_testing::assert_tests_pass(&Shelf::with_source(&(site.read("cards.evc") + &test)));
}

#[test]
fn a_target_is_pointed_at_on_the_board_and_then_shown_with_its_card() {
    let site = Site::new();
    site.write("tests/truffle.evc", "");
    site.write(
        "cards.evc",
        r#"
game "joust" { players 2 }
kind unit
kind spell
attribute wounds of unit: number, shown
zone hand: row, seen by its holder
zone field: row, in play, holds unit
zone lists: row, shared
event (card: card) takes effect
trigger when cast = this takes effect
phase main
action arm in main phase { conjure "Zap" in your hand; conjure "Ox" in enemy field }
action cast (card: spell in your hand) in main phase { move card to the lists; prepare card }
action resolve (card: spell in the lists) in main phase: announce card takes effect
unit "Ox" { flavor "Large." }
spell "Zap" { target a unit; when cast: give +1 wounds to it }
"#,
    );
    let mut sitting = window::begin(site.options());
    for name in [
        "Playtest",
        "Set up",
        "An empty board",
        "Arm",
        "Zap on the board",
        "Ox on the board",
    ] {
        sitting.click(name);
    }
    assert!(sitting.shows("Move 3 of 3"));
    assert!(sitting.shows("Zap on the board. Target: Ox (Player 2's field)"));

    sitting.click("Step back");
    sitting.click("Step back");
    let card = sitting.rect("Zap on the board").center();
    sitting.hold(card, card - egui::vec2(0.0, 40.0));
    sitting.settle();
    assert!(sitting.shows("Move 2 of 3"));
    sitting.let_go(sitting.rect("Ox on the board").center());
    assert!(sitting.shows("Move 3 of 3"));
}

#[test]
fn any_playtest_of_any_built_in_game_becomes_a_test_that_passes() {
    let mut options = Site::new().options();

    let games = Shelf::default()
        .list(&Path::new(BUILT_IN).join("games"))
        .unwrap();
    let mut faults = Vec::new();
    for game in games
        .into_iter()
        .filter(|game| Shelf::default().list(game).is_some())
    {
        options.game = game;
        let mut project = Project::open(&options.game, &options.shelf, None, &no_wake());
        wait_until(|| {
            project.poll();
            project.game().is_some()
        });
        let rules = project.game().unwrap().rules.clone();

        let dealt = (0..3).map(|seed| Start::dealt(&rules, seed).unwrap());
        let tried = rules
            .cards()
            .step_by(41)
            .map(|card| Start::trying(&rules, card.name()));
        let bodies: Vec<String> = dealt
            .chain(tried)
            .zip(0..)
            .map(|(start, seed)| wander(&project, start, seed))
            .collect();
        for (number, body) in bodies.iter().enumerate() {
            project.add_test(&format!("test \"playtest {number}\" {{\n  {body}\n}}"));
        }
        settle(&mut project);
        let line_of = |place| {
            let (document, range) = project.locate(place).unwrap();
            let line = document
                .text()
                .lines()
                .nth(document.line_at(range.start) - 1);
            format!("{}: {}", rules.name(), line.unwrap())
        };
        let problems = project
            .problems()
            .map(|p| (line_of(&p.place), p.message.clone()));
        let results = &project.tests().unwrap().results;
        let failures = results
            .iter()
            .filter_map(|r| Some((line_of(&r.place), r.failure.clone()?)));
        faults.extend(problems.chain(failures));
        let saved = results
            .iter()
            .filter(|result| result.name.starts_with("playtest "));
        assert!(!faults.is_empty() || saved.count() == bodies.len());
    }
    assert_eq!(faults, []);
}
