//! Playing at the table, by mouse and keyboard.

use egui::Key;
use evc_agents::AgentKind;
use evc_player::window::App;
use evc_ui_testing::Sitting;
use evc_vm::{Ending, Viewer};
use serde_json::json;

use super::{Desk, click_moves, game, offered, session};

fn names_in(sitting: &Sitting<App>, seat: usize, zone: &str) -> Vec<String> {
    let view = game(sitting).view(Viewer::Referee);
    let cards = view.players[seat].zones[zone].iter();
    cards.filter_map(|card| card.card.clone()).collect()
}

#[test]
fn a_whole_game_is_played_by_clicks_and_can_then_be_watched() {
    let desk = Desk::of("evil-cards");
    let mut sitting = desk.usual_table();
    click_moves(&mut sitting, 1000);
    let has_won = game(&sitting).ending().unwrap() == &Ending::Won(0);
    let verdict = if has_won { "You win" } else { "You lose" };
    assert!(sitting.shows(verdict) && sitting.shows("You play "));

    sitting.click("Back to the start");
    assert!(sitting.shows(&format!("{verdict} in round")) && !sitting.shows("Resume"));
    sitting.click("Watch");
    assert!(sitting.shows("Move 0 of") && sitting.shows("Fortress: 62"));
    sitting.click("Next move");
    assert!(sitting.shows("Move 1 of") && !sitting.shows("Fortress: 0"));
    sitting.click("To the end");
    assert!(sitting.shows("Fortress: 0") && sitting.shows(verdict));
    sitting.click("Previous move");
    assert!(!sitting.shows("Fortress: 0"));
}

#[test]
fn every_other_game_is_played_by_clicks() {
    for (name, moves) in [
        ("arena", 0),
        ("cardio", 1000),
        ("relics", 30),
        ("reapers", 30),
        ("bazaar", 20),
        ("skirmish", 20),
    ] {
        let desk = Desk::of(name);
        let mut sitting = desk.usual_table();
        click_moves(&mut sitting, moves);
        let is_over = game(&sitting).ending().is_some();
        assert_eq!(sitting.shows("Play again"), is_over, "{name}");
        assert!(is_over || game(&sitting).round() > 1, "{name}");
    }
}

#[test]
fn a_move_is_shown_event_by_event_before_the_next_question() {
    let desk = Desk::of("evil-cards");
    let mut sitting =
        desk.table_at(json!({"players": [{}, {"minions": ["Busy Bee", "Busy Bee"]}]}));
    sitting.click("Speed");
    sitting.click("Normal");
    sitting.harness().key_press(Key::E);
    let mut seen = Vec::new();
    evc_ui_testing::wait_until(|| {
        sitting.harness().step();
        let shown = (58..=60).find(|left| sitting.shows(&format!("Fortress: {left}")));
        seen.extend(shown);
        game(&sitting).round() == 2 && !offered(&sitting).is_empty()
    });
    seen.dedup();
    assert_eq!(seen, [60, 59, 58]);
    assert!(desk.folder.read("data/table.json").contains("Normal"));
}

#[test]
fn the_log_names_a_deed_before_its_cost_and_joins_cards_that_go_one_way() {
    let desk = Desk::of("evil-cards");
    let own = json!({"ep": 4, "hand": ["Pig"], "deck": ["Busy Bee", "Tiny Turtle", "Busy Bee"]});
    let mut sitting = desk.table_at(json!({"players": [own, {}]}));
    sitting.click("Play Pig");
    sitting.click("End the turn");
    assert!(sitting.shows("You draw Busy Bee ×2 and Tiny Turtle"));
    let widgets = format!("{:?}", sitting.harness().root());
    let at = |words| widgets.find(words).unwrap();
    assert!(at("You play Pig") < at("Your EP: 4 → 0"));
}

const DRILL: &str = r#"
game "drill" { players 2; cards react by arrival }
kind unit
zone line: row, in play
attribute chores of unit: number
attribute rank of unit: number, shown
unit "Old" {}
unit "New" {}
setup {
  conjure "Old" in first player's line
  conjure "New" in first player's line
  move first player's "New" to place 1 of first player's line
}
phase main
action drill (recruit: unit) in main phase, reads "Drill {recruit}" {
  give +1 chores to recruit
  give +1 rank to recruit
  give -1 chores to recruit
}
action rest in main phase, passes
"#;

#[test]
fn cards_in_play_are_numbered_from_the_left_and_their_bookkeeping_is_not_explained() {
    let desk = Desk::of_source(DRILL);
    let mut sitting = desk.usual_table();
    assert!(offered(&sitting)[0].starts_with("Drill Old"));
    sitting.press(egui::Key::Num1);
    sitting.focus("Drill New (your line)");
    assert!(sitting.shows("Rank: 1") && !sitting.shows("Chores: 0"));
}

#[test]
fn pointing_at_a_card_says_why_its_values_are_what_they_are() {
    let desk = Desk::of("evil-cards");
    let side =
        json!({"minions": ["Queen Bee", "Busy Bee"], "discard": ["Pig"], "deck": ["Tiny Turtle"]});
    let mut sitting = desk.table_at(json!({"players": [side, {}]}));
    assert!(!sitting.shows("while it lasts"));
    sitting.focus("Queen Bee");
    assert!(sitting.shows("Level: 2") && sitting.shows("Queen Bee, while it lasts"));

    sitting.click("Your deck: 1 card");
    assert!(!sitting.shows("Tiny Turtle"));
    sitting.click("Your discard pile: 1 card");
    assert!(sitting.shows("Pig") && sitting.shows("from the top down"));
    sitting.press(Key::Escape);
    assert!(!sitting.shows("from the top down") && !sitting.shows("Paused"));
}

#[test]
fn the_keyboard_plays_and_a_hint_finds_the_winning_move() {
    let desk = Desk::of("evil-cards");
    let own = json!({"ep": 20, "hand": ["Pig", "Tiny Turtle", "Busy Bee"], "defense": 1});
    let mut sitting = desk.table_at(json!({"players": [own, {}]}));
    sitting.press(Key::Num2);
    sitting.press(Key::ArrowRight);
    sitting.press(Key::ArrowRight);
    sitting.press(Key::Enter);
    assert_eq!(
        names_in(&sitting, 0, "minions"),
        ["Tiny Turtle", "Busy Bee"]
    );
    assert_eq!(offered(&sitting)[1], "End the turn");
    sitting.press(Key::Num2);
    assert_eq!(game(&sitting).round(), 1);
    sitting.press(Key::E);
    assert_eq!(game(&sitting).round(), 2);

    let desk = Desk::of_source(DUEL);
    let mut sitting = desk.usual_table();
    sitting.click("Hint");
    assert!(sitting.shows("Hint: Charge"));
    sitting.click("Take the hint");
    assert!(sitting.shows("You win"));
}

/// It has no `table` block.
const DUEL: &str = r#"
game "duel" { players 2 }
kind unit
zone hand: row, seen by its holder
zone reserve: pile
zone line: 3 slots, in play
setup { conjure "Knight" in your hand; conjure "Archer" in your reserve }
phase main
action place (card: card in your hand) (slot: number from 1 to 3) in main phase {
  move card to slot slot of your line
}
action discard (card: card in your hand) in main phase: move card to your reserve
action recall in main phase { choose a card in your reserve; move it to your hand }
action charge in main phase: you win
action end in main phase: enemy wins
unit "Knight" { flavor "Bold." }
unit "Archer" { flavor "Keen." }
"#;

#[test]
fn a_game_without_a_layout_offers_every_sort_of_option_and_a_begun_move_can_be_taken_back() {
    let desk = Desk::of_source(DUEL);
    let mut sitting = desk.usual_table();
    sitting.click("Knight…");
    sitting.click("Place Knight …");
    sitting.click("Take back");
    assert!(!sitting.shows("Slot 2") && !sitting.shows("Take back"));

    sitting.click("Recall");
    sitting.click("Archer (your reserve)");
    assert_eq!(names_in(&sitting, 0, "hand"), ["Knight", "Archer"]);
    sitting.click("Archer…");
    sitting.click("Place Archer …");
    sitting.click("Slot 2");
    let view = game(&sitting).view(Viewer::Referee);
    assert_eq!(view.players[0].zones["line"][0].slot, Some(2));
}

#[test]
fn a_click_on_a_slot_takes_the_option_that_the_layout_puts_there() {
    let desk = Desk::of("cardio");
    let mut sitting = desk.usual_table();
    sitting.click("Take a Hamster");
    sitting.click("Play Hamster");
    sitting.click("Slot 3 (on the table)");
    let view = game(&sitting).view(Viewer::Referee);
    assert_eq!(view.shared.zones["own line"][0].slot, Some(3));
}

#[test]
fn people_at_one_screen_never_see_each_others_hands() {
    let desk = Desk::of("evil-cards");
    let mut sitting = desk.start_screen();
    sitting.click("Seat 2: Person");
    sitting.replace_text("Seat 2: name", "Second");
    sitting.click("Play");
    let hands = [0, 1].map(|seat| names_in(&sitting, seat, "hand"));
    let shown = |sitting: &Sitting<App>| {
        [0, 1].map(|seat| hands[seat].iter().any(|name| sitting.shows(name)))
    };
    assert_eq!(shown(&sitting), [false, false]);
    sitting.click("I am Player 1");
    assert_eq!(shown(&sitting), [true, false]);
    sitting.click("End the turn");
    assert_eq!(shown(&sitting), [false, false]);
    sitting.click("I am Second");
    assert_eq!(shown(&sitting), [false, true]);
}

#[test]
fn the_start_screen_chooses_a_variant_and_a_strength() {
    let desk = Desk::of("evil-cards");
    let mut sitting = desk.start_screen();
    sitting.click("Seat 2: Hard");
    sitting.click("Variant");
    sitting.click("Random decks");
    assert!(!sitting.shows("Seat 1: deck"));
    sitting.click("Play");
    let recording = session(&sitting).recording();
    assert_eq!(recording.record().variant(), Some("random-decks"));
    assert_eq!(
        session(&sitting).participants()[1].agent,
        Some(AgentKind::MCTS)
    );
    // The log is of the filmed set-up, which must have dealt the same decks.
    let hand = names_in(&sitting, 0, "hand");
    assert!(sitting.shows(&format!("You draw {}", hand[0])));
    assert!(desk.folder.read("data/table.json").contains("Hard"));
}

#[test]
fn the_log_says_what_was_prevented_but_not_that_a_card_replaced_its_own_deed() {
    let desk = Desk::of_source(
        r#"
game "yard" { players 1 }
kind animal
zone yard: row, in play
event (who: animal) barks: can be cancelled
setup { conjure "Dog" in your yard; conjure "Cat" in your yard }
phase main
action tease (who: animal in your yard) in main phase: announce who barks
animal "Dog" { flavor "Loud." }
animal "Cat" { when an animal barks: cancel it }
"#,
    );
    let mut sitting = desk.usual_table();
    sitting.click("Tease Cat (your yard)");
    assert!(!sitting.shows("Prevented"));
    sitting.click("Tease Dog (your yard)");
    assert!(sitting.shows("Prevented: Dog barks (Cat)"));
}

#[test]
fn a_card_in_a_shared_row_says_whose_it_is_also_when_resumed_and_watched() {
    let desk = Desk::of_source(
        r#"
game "fair" { players 2 }
kind animal
zone hand: row, seen by its holder
zone ring: row, in play, shared
setup {
  conjure "Hen" in the ring
  for each player: repeat 2 times: conjure "Dog" in their hand
}
phase main
action show (who: animal in your hand) in main phase, ends the phase: move who to ring
animal "Dog" { flavor "Loud." }
animal "Hen" { flavor "Shy." }
"#,
    );
    let mut sitting = desk.usual_table();
    assert!(!sitting.shows(", from "));
    click_moves(&mut sitting, 1);
    let theirs = format!("Dog, from {}", session(&sitting).participants()[1].name);
    let shows_both = |it: &Sitting<App>| it.shows("Dog, from you") && it.shows(&theirs);
    assert!(shows_both(&sitting) && !sitting.shows("Hen, from"));
    assert!(sitting.close());

    let mut resumed = desk.start_screen();
    resumed.click("Resume");
    assert!(shows_both(&resumed));

    let mut watched = desk.start_screen();
    watched.click("Watch");
    watched.click("To the end");
    assert!(shows_both(&watched));
    watched.click("Previous move");
    assert!(watched.shows("Dog, from you") && !watched.shows(&theirs));
}
