//! Cards that families make, in the game's own files and in a library.

use egui::Key;
use evc_assist::FieldValue;

use super::documents::{messages, retype, text};
use super::*;
use crate::project::Reach;
use crate::project::listing::Listing;

const GAME: &str = r#"use library "standard-pack"
allow unused
game "gems" { players 2 }
kind gem
kind relic
attribute size of gem: number, required, shown
attribute price of card: number, shown
zone hand: row
phase main
action rest in main phase, passes

for each size 1 to 3 {
  gem relic "Gem {size}" {
    price 2  4 copies
    flavor "It weighs {size}."
  }
}
"#;

const SECOND: &str =
    "gem relic \"Gem 2\" {\n  size 2  price 2  4 copies\n  flavor \"It weighs 2.\"\n}";

fn site() -> Site {
    let site = Site(tempfile::tempdir().unwrap());
    site.write("cards.evc", GAME);
    site
}

fn listed(project: &Project) -> Vec<String> {
    let mut listing = Listing::default();
    listing.refresh(project);
    let cards = listing.rows().iter().filter_map(|row| row.card(project));
    cards.map(|card| card.name.to_owned()).collect()
}

fn change(project: &mut Project, reach: Reach, field: &str, number: i64) {
    project
        .change_field(reach, field, &FieldValue::Number(Some(number)))
        .unwrap();
    settle(project);
    assert_eq!(messages(project), [""; 0]);
}

#[test]
fn each_card_of_a_family_is_listed_and_stays_so_while_the_family_is_broken() {
    let site = site();
    let mut project = site.open();
    let names = listed(&project);
    assert_eq!(
        (names.len(), &names[..3]),
        (55, &["Gem 1", "Gem 2", "Gem 3"].map(String::from)[..])
    );
    assert!(project.select_named("Gem 3") && project.refuse_name("gem 2", None).is_some());

    retype(&mut project, "price 2", "price (2");
    settle(&mut project);
    assert_eq!(
        (listed(&project), project.selected_name()),
        (names, Some("Gem 3"))
    );
    retype(&mut project, "price (2", "price 2");
    retype(&mut project, "Gem {size}", "Stone {size}");
    settle(&mut project);
    assert_eq!(project.selected_name(), Some("Stone 1"));
}

#[test]
fn a_change_to_one_card_is_an_override_and_undo_leads_back_to_that_card() {
    let site = site();
    let mut project = site.open();
    project.select_named("Gem 2");
    change(&mut project, Reach::Card, "price", 5);
    change(&mut project, Reach::Card, "copies", 1);
    let changed = SECOND.replace("price 2  4 copies", "price 5  1 copy");
    assert_eq!(
        text(&project, &site, "cards.evc"),
        format!("{GAME}\noverride {changed}\n")
    );
    assert_eq!(listed(&project).len(), 55);
    assert!(project.refuse_renaming().unwrap().contains("family"));

    while project.undo_label().is_some() {
        project.undo();
    }
    settle(&mut project);
    assert_eq!(text(&project, &site, "cards.evc"), GAME);
    assert_eq!(project.selected_member().unwrap().name, "Gem 2");
}

#[test]
fn a_change_to_all_cards_of_a_line_is_made_in_the_family() {
    let site = site();
    let mut project = site.open();
    project.select_named("Gem 2");
    assert!(
        project
            .selected_form(Reach::Line)
            .unwrap()
            .field("size")
            .is_none()
    );
    change(&mut project, Reach::Line, "price", 5);
    assert_eq!(
        text(&project, &site, "cards.evc"),
        GAME.replace("price 2", "price 5")
    );
    assert_eq!(project.selected_name(), Some("Gem 2"));
}

#[test]
fn a_duplicate_of_one_card_of_a_family_is_a_plain_card() {
    let site = site();
    let mut project = site.open();
    project.select_named("Gem 2");
    project.duplicate_card();
    let duplicate = SECOND.replace("Gem 2", "Gem 4");
    assert_eq!(
        text(&project, &site, "cards.evc"),
        format!("{GAME}\n{duplicate}\n")
    );
}

#[test]
fn a_card_of_a_library_is_changed_in_the_games_own_file() {
    let site = site();
    let mut sitting = window::begin(site.options());
    sitting.click("Queen of Clubs");
    assert!(sitting.shows("This family is built in") && !sitting.shows("cards of its line"));
    sitting.replace_text("Rank", "15");
    sitting.click("3 of Clubs");
    sitting.click("Delete the card");
    sitting.click("Take it out");
    sitting.command(Key::S);
    assert!(sitting.shows("No problems"));
    let queen = "override pip \"Queen of Clubs\" { Clubs  rank 15  1 copy }";
    let three = "override uncollectible pip \"3 of Clubs\" { Clubs  rank 3  1 copy }";
    assert_eq!(
        site.read("cards.evc"),
        format!("{GAME}\n{queen}\n\n{three}\n")
    );
}
