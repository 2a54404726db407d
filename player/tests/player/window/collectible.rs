//! Targets, abilities, the stack and attachments in the window.

use egui::{Key, vec2};
use evc_player::window::App;
use evc_ui_testing::Sitting;
use serde_json::{Value, json};

use super::{Desk, game, offered, session};
use crate::fair::own;
use crate::joust::{JOUST, joust, wounds};
use crate::wire::laid_out;

fn seated(own: Value) -> (Desk, Sitting<App>) {
    let desk = Desk::with(JOUST.clone());
    let sitting = desk.table(&joust(own));
    (desk, sitting)
}

#[test]
fn a_card_and_then_its_target_are_clicked_and_escape_takes_the_play_back() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Zap"]}));
    sitting.click("Cast Zap");
    assert_eq!(offered(&sitting).len(), 2);
    sitting.press(Key::Escape);
    assert!(own(game(&sitting), "hand") == ["Zap"] && !sitting.shows("Paused"));

    sitting.click("Cast Zap");
    sitting.click("Ox (Computer's field)");
    assert!(sitting.shows("Zap, from you. Target: Ox (Computer's field)"));
    sitting.click("Resolve");
    assert!(wounds(game(&sitting)) == [0, 1] && !sitting.shows("Target: "));
}

#[test]
fn a_card_is_dragged_to_its_target_and_an_attacker_to_its_defender() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Zap"], "field": ["Lancer"]}));
    sitting.drag("Cast Zap", "Ox");
    sitting.click("Resolve");
    sitting.drag("Charge with Lancer (your field) …", "Ant");
    assert_eq!(wounds(game(&sitting)), [1, 1]);
}

#[test]
fn a_drag_that_ends_on_nothing_is_no_move() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Gift"], "field": ["Lancer"]}));
    let before = session(&sitting).recording().record().clone();
    let [card, attacker] =
        ["Cast Gift", "Charge with Lancer (your field) …"].map(|it| sitting.rect(it).center());
    sitting.drag_between(card, card + vec2(200.0, 0.0));
    sitting.drag_between(attacker, attacker - vec2(300.0, 150.0));
    assert_eq!(*session(&sitting).recording().record(), before);

    sitting.drag_between(card, attacker);
    assert!(own(game(&sitting), "hand").is_empty());
}

#[test]
fn a_player_is_a_target_at_their_plate() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Curse"]}));
    let card = sitting.rect("Cast Curse").center();
    sitting.drag_between(card, egui::pos2(300.0, 30.0));
    assert!(sitting.shows("Target: Computer"));
    sitting.click("Resolve");
    assert!(sitting.shows("Life: 6"));
}

#[test]
fn a_card_is_dropped_into_a_gap_of_a_row() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Lancer"], "field": ["Ant", "Ant"]}));
    let [card, last] = ["Muster Lancer", "Ant"].map(|it| sitting.rect(it));
    sitting.drag_between(card.center(), last.left_center());
    assert_eq!(own(game(&sitting), "field"), ["Ant", "Lancer", "Ant"]);
}

#[test]
fn an_ability_is_chosen_by_its_text_and_waits_with_its_source_and_its_target() {
    let (_desk, mut sitting) = seated(json!({"field": ["Mage"]}));
    sitting.click("Use Mage (your field)");
    let text = offered(&sitting)[0].to_owned();
    assert!(text.contains("target enemy"), "{text}");
    sitting.click(&text);
    sitting.click("Ant (Computer's field)");
    assert!(sitting.shows(
        "Mage's ability, from you. Source: Mage (your field). Target: Ant (Computer's field)"
    ));
}

#[test]
fn a_two_faced_card_shows_the_side_that_is_up_by_its_printed_name() {
    let (_desk, mut sitting) = seated(json!({"field": ["Mage"]}));
    sitting.click("Use Mage (your field)");
    let text = offered(&sitting)[1].to_owned();
    sitting.click(&text);
    sitting.focus("Wolf");
    assert!(sitting.shows("Other face: Mage") && sitting.shows("Mage becomes Wolf"));
    assert!(!sitting.shows("(wild)"));
}

#[test]
fn an_attachment_lies_under_its_host_and_can_still_be_used() {
    let (_desk, mut sitting) = seated(json!({"rack": ["Helm"]}));
    sitting.drag("Use Helm (your rack)", "Ox");
    let [helm, ox] = ["Use Helm (your rack)", "Ox. Attached: Helm"].map(|it| sitting.rect(it));
    assert!(helm.intersects(ox) && helm.top() < ox.top());
    let ant = sitting.rect("Ant").center();
    sitting.drag_between(helm.center_top() + vec2(0.0, 4.0), ant);
    assert!(sitting.shows("Ant. Attached: Helm") && !sitting.shows("Ox. Attached"));
}

#[test]
fn the_inspector_gives_a_granted_ability() {
    let (_desk, mut sitting) = seated(json!({"hand": ["Gift"], "field": ["Mage"]}));
    sitting.click("Cast Gift");
    sitting.click("Resolve");
    sitting.harness().event(egui::Event::PointerGone);
    sitting.settle();
    assert!(!sitting.shows("It now says"));
    sitting.focus("Use Mage (your field)");
    assert!(sitting.shows("It now says") && sitting.shows("gain 1 Life"));
}

#[test]
fn a_secret_is_a_back_to_the_other_seat() {
    let desk = Desk::with(JOUST.clone());
    let sides = json!({"players": [{"traps": ["Zap"], "field": ["Mage"]}, {"traps": ["Curse"]}]});
    let sitting = desk.table(&laid_out(&JOUST, sides));
    assert!(sitting.shows("Zap") && !sitting.shows("Curse"));
    assert!(sitting.shows("A hidden card in Computer's traps"));
}
