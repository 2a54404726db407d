//! Families, copies and cards of several kinds, through the commands.

use serde_json::json;

use crate::import::import;
use crate::project::Project;

const RULES: &str = r#"game "gems" { players 2 }
allow unused
kind gem
kind relic
attribute size of gem: number, required, shown
attribute price of card: number, shown
attribute gold of player: number, shown
zone hand: row
phase main
action rest in main phase, passes
"#;

const GEMS: &str = r#"for each size 9 to 11 {
  gem "Gem {size}" {
    price 2  4 copies
    flavor "It weighs {size}."
  }
}

relic gem "Idol" { size 1  price 7 }
"#;

fn game(cards: &str) -> Project {
    Project::with_source(cards).file("rules.evc", RULES)
}

#[test]
fn a_table_of_a_pack_comes_back_without_a_change() {
    let project = game(&format!("use library \"standard-pack\"\n\n{GEMS}"));
    project
        .evc("export csv --out all.csv")
        .succeeds()
        .says("56 cards");
    let table = project.read("all.csv");
    assert!(
        table.contains(",copies,") && table.contains("\nIdol,gem relic,"),
        "{table}"
    );
    let run = project
        .evc("import all.csv")
        .succeeds()
        .says("nothing changes");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_changed_row_of_a_family_becomes_an_override_which_later_rows_change() {
    let project = game(GEMS);
    let table = "name,kind,price,copies\nGem 9,gem,2,4\nGem 10,gem,3,1\nIdol,Relic – Gem,7,2\n";
    import(&project, table).succeeds().says("Changed 2 cards");
    let tenth = "override gem \"Gem 10\" {\n  size 10  price 3  1 copy\n  flavor \"It weighs 10.\"\n}\n\nrelic";
    let expected = GEMS
        .replace("relic", tenth)
        .replace("price 7", "price 7  2 copies");
    assert_eq!(project.read("cards.evc"), expected);
    import(&project, "name,copies\nGem 10,6\n").succeeds();
    assert_eq!(
        project.read("cards.evc"),
        expected.replace("1 copy", "6 copies")
    );
    import(&project, "name,copies\nGem 9,0\n")
        .ends_with_status(1)
        .says("row 2, column `copies`");
}

#[test]
fn a_changed_row_of_a_library_is_an_override_in_the_games_own_file() {
    let project = game("use library \"standard-pack\"\n");
    import(
        &project,
        "name,kind,price\n2 of Hearts,,5\nCup,pip and relic,1\n",
    )
    .succeeds();
    let source = project.read("cards.evc");
    assert!(
        source.contains("\noverride pip \"2 of Hearts\" {") && source.contains("\"Cup\""),
        "{source}"
    );
    let cards = project.evc("cards --json").succeeds().json();
    let two = cards
        .as_array()
        .unwrap()
        .iter()
        .find(|card| card["name"] == "2 of Hearts");
    let values = ["rank", "suit", "price"].map(|name| two.unwrap()["attributes"][name].clone());
    assert_eq!(values, [json!(2), json!("Hearts"), json!(5)]);
    project
        .evc("describe 3 of Hearts")
        .succeeds()
        .says("{rank} of {suit}");
}

#[test]
fn a_mistake_in_a_family_is_reported_once_and_hides_no_other() {
    let project =
        game("for each size 1 to 900: gem \"Gem {size}\" { prise 2 }\nrelic \"Idol\" { size 1 }\n");
    let run = project.evc("check --format json").ends_with_status(1);
    assert_eq!(run.each("card"), json!(["Gem 1", "Idol"]));
    project.evc("check").says("all 900 cards");
}

#[test]
fn a_fix_in_a_family_is_made_once_and_keeps_the_slots() {
    let project = game(&GEMS.replace(
        "It weighs {size}.",
        "It  weighs {size}  or {size} , I hear.",
    ));
    assert_eq!(
        project.evc("check --format json").each("code"),
        json!(["spacing", "spacing", "spacing"])
    );
    project.evc("check --fix").succeeds();
    assert_eq!(
        project.read("cards.evc"),
        GEMS.replace("{size}.", "{size} or {size}, I hear.")
    );
}

#[test]
fn a_fix_that_suits_only_some_cards_of_a_family_is_not_made() {
    let source = "for each size 1 to 2: gem \"Gem {size}\" { flavor \"Worth {size} cards.\" }\n";
    let project = game(source);
    project.evc("check --fix");
    assert_eq!(project.read("cards.evc"), source);
}

#[test]
fn lists_and_patch_notes_tell_of_copies() {
    let project = game(GEMS);
    project
        .evc("cards")
        .succeeds()
        .says("4 copies")
        .says("4 cards; the pack has 13");
    project
        .evc("export png --out faces")
        .succeeds()
        .says("13 cards");
    project.evc("build -o old.evb").succeeds();
    project.write("cards.evc", GEMS.replace("4 copies", "3 copies"));
    project
        .evc("diff old.evb .")
        .succeeds()
        .says("**Gem 11**\n  - Copies in the pack: 4 → 3");
    assert!(!project.evc("doc").succeeds().stdout.contains("gem relic"));
    project.evc("fmt --check cards.evc").succeeds();
}
