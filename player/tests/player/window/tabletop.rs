//! Subsets, orders, amounts, supplies and clues in the window.

use egui::Key;

use super::{Desk, game};
use crate::fair::{FAIR, own};

#[test]
fn a_subset_is_picked_put_back_and_confirmed_as_one_decision() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    sitting.click("Pack");
    sitting.click("Doll");
    assert!(sitting.shows("Pick 1 more"));
    sitting.click("Drum");
    sitting.click("Doll");
    sitting.click("Top");
    assert!(sitting.shows("Picked: Drum and Top") && own(game(&sitting), "box").is_empty());
    sitting.click("Confirm");
    assert_eq!(own(game(&sitting), "hand"), ["Doll"]);
}

#[test]
fn an_order_ends_with_the_cards_that_were_not_clicked() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    sitting.click("Tidy");
    sitting.click("Top");
    sitting.press(Key::E);
    assert_eq!(own(game(&sitting), "box"), ["Top", "Doll", "Drum"]);
}

#[test]
fn a_wide_number_is_typed() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    sitting.click("Bid");
    assert!(!sitting.shows("57"));
    sitting.type_text("57");
    sitting.press(Key::Enter);
    assert!(sitting.shows("Coins: 57"));
    sitting.click("Leave");
    assert!(sitting.shows("Everybody wins") && sitting.shows("57"));
}

#[test]
fn a_stack_has_one_option_and_keeps_its_place_when_it_runs_out() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    let offered = super::offered(&sitting);
    assert_eq!(offered.iter().filter(|it| it.contains("Ball")).count(), 1);
    sitting.click("Buy Kite (shelf)");
    assert!(sitting.shows("Kite: none left"));
}

#[test]
fn a_card_that_faces_away_shows_only_what_its_holder_was_told() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    sitting.click("Ask");
    assert!(sitting.shows("A hidden card (Red)") && sitting.shows("A hidden card (not Red)"));
    assert!(!sitting.shows("Yoyo") && !sitting.shows("Whistle"));
}

#[test]
fn the_default_table_has_no_place_for_a_zone_until_it_holds_a_card() {
    let desk = Desk::of_source(FAIR);
    let mut sitting = desk.usual_table();
    assert!(!sitting.shows("Your box: "));
    sitting.click("Buy Ball (shelf)");
    assert!(sitting.shows("Your box: 1 card"));
}
