//! A project without a window: edits, history, the disk and recovery.

use std::path::Path;

use evc_driver::BUILT_IN;

use super::*;
use crate::project::catalogue::Value;
use crate::project::deck::DeckSummary;
use crate::project::listing::{Listing, Order, Query};
use crate::settings::Settings;

pub(super) fn text(project: &Project, site: &Site, name: &str) -> String {
    project
        .document(&site.path(name))
        .unwrap()
        .text()
        .to_string()
}

/// Types over the selected card's source.
pub(super) fn retype(project: &mut Project, old: &str, new: &str) {
    let (document, rows) = project.selected_rows().unwrap();
    let (path, source) = (
        document.path.clone(),
        document.text()[rows.clone()].replace(old, new),
    );
    project.type_over("the typing", &path, rows, &source);
}

pub(super) fn messages(project: &Project) -> Vec<&str> {
    project
        .problems()
        .map(|problem| problem.message.as_str())
        .collect()
}

#[test]
fn a_rename_reaches_cards_tests_and_decks_and_is_one_step() {
    let site = Site::new();
    site.write("decks/sty.deck", "# Pig\n2x pig\n");
    let mut project = site.open();
    project.rename_card("Boar", true);
    let renamed = CARDS
        .replace("\"Pig\"", "\"Boar\"")
        .replace("Oink.\"\n", "Oink.\"\n  formerly \"Pig\"\n");
    assert_eq!(text(&project, &site, "cards.evc"), renamed);
    assert_eq!(
        text(&project, &site, "tests/truffle.evc"),
        TEST.replace("\"Pig\"", "\"Boar\"")
    );
    assert_eq!(text(&project, &site, "decks/sty.deck"), "# Pig\n2x Boar\n");
    assert_eq!(project.selected_name(), Some("Boar"));
    project.undo();
    assert!(!project.is_unsaved());
    assert_eq!(project.selected_name(), Some("Pig"));
}

#[test]
fn the_campaign_is_listed_checked_and_reached_by_a_rename() {
    const STORY: &str = "campaign/farm.evc";
    let story = "opponent \"Pig\" {\n  prize \"Pig\"\n}\n";
    let site = Site::new();
    site.write(STORY, story);
    let mut project = site.open();
    assert!(
        project
            .document(&site.path(STORY))
            .unwrap()
            .is_in_campaign()
    );
    assert!(
        project
            .problems()
            .any(|it| it.place.path == site.path(STORY))
    );
    project.rename_card("Boar", false);
    let renamed = story.replace("prize \"Pig", "prize \"Boar");
    assert_eq!(text(&project, &site, STORY), renamed);
}

#[test]
fn a_rename_reaches_a_campaign_that_the_set_uses() {
    const STORY: &str = "games/farm/campaign/story.evc";
    const ITS_TEST: &str = "games/farm/campaign/tests/shop.evc";
    let site = Site::new();
    site.write(ITS_TEST, "test \"Sold\" { you play \"Pig\" }\n");
    site.write("games/farm/rules.evc", "");
    site.write("more.evc", "use campaign \"farm\"\n");
    site.write(STORY, "shop \"Sty\" { sells \"Pig\" }\n");
    let mut project = site.open();
    project.rename_card("Boar", false);
    project.save().unwrap();
    assert_eq!(site.read(STORY), "shop \"Sty\" { sells \"Boar\" }\n");
    assert!(site.read(ITS_TEST).contains("you play \"Boar\""));
}

#[test]
fn duplicates_get_a_name_and_an_id_of_their_own_and_go_without_a_trace() {
    let site = Site::new();
    let mut project = site.open();
    project.duplicate_card();
    project.duplicate_card();
    settle(&mut project);
    assert_eq!(messages(&project), [""; 0]);
    assert_eq!(
        project
            .game()
            .unwrap()
            .rules
            .card("Pig 3")
            .unwrap()
            .attributes()["id"],
        5
    );
    for name in ["Pig 2", "Pig 3"] {
        assert!(project.select_named(name));
        project.delete_card();
    }
    assert_eq!(text(&project, &site, "cards.evc"), CARDS);
}

#[test]
fn the_source_pane_keeps_its_rows_while_the_heading_is_broken() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "minion \"Pig\" {", "min");
    retype(&mut project, "}", "");
    settle(&mut project);
    let (document, rows) = project.selected_rows().unwrap();
    assert!(document.text()[rows].ends_with("Oink.\"\n"));
    assert_eq!(project.selected_name(), Some("Pig"));
    assert!(project.game().unwrap().rules.card("Goose").is_ok());
    project.undo();
    assert!(!project.is_unsaved());
}

#[test]
fn a_fix_follows_later_typing_and_never_hits_other_words() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "FARM", "FRAM");
    settle(&mut project);
    let fix = project
        .problems()
        .find_map(|problem| problem.fix.clone())
        .unwrap();
    retype(&mut project, "id 1", "id 100");
    project.apply_fix(&fix);
    let mended = CARDS.replacen("id 1", "id 100", 1);
    assert_eq!(text(&project, &site, "cards.evc"), mended);
    retype(&mut project, "FARM", "BEE");
    project.apply_fix(&fix);
    assert_eq!(
        text(&project, &site, "cards.evc"),
        mended.replacen("FARM", "BEE", 1)
    );
}

#[test]
fn text_that_does_not_fit_the_face_is_a_problem() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "Oink.", &"Oink and squeal. ".repeat(90));
    settle(&mut project);
    assert!(
        project
            .problems()
            .any(|problem| problem.code == "text-overflow")
    );
}

#[test]
fn a_file_is_saved_in_the_encoding_and_with_the_line_ends_that_it_had() {
    let site = Site::new();
    let as_utf16 = |text: &str| -> Vec<u8> {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    site.write("cards.evc", as_utf16(CARDS));
    let mut project = site.open();
    retype(&mut project, "Oink", "Öff");
    project.save().unwrap();
    assert_eq!(
        fs::read(site.path("cards.evc")).unwrap(),
        as_utf16(&CARDS.replace("Oink", "Öff"))
    );
}

#[test]
fn a_change_that_left_the_size_and_the_time_alone_is_not_saved_over() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "Oink", "Grunt");
    let path = site.path("cards.evc");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    let theirs = CARDS.replace("Honk", "Hiss");
    site.write("cards.evc", &theirs);
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(time).unwrap();
    project.save().unwrap();
    assert_eq!(site.read("cards.evc"), theirs);
    assert!(project.document(&path).unwrap().is_in_conflict);
}

#[test]
fn files_that_change_come_or_go_on_the_disk_are_followed() {
    let site = Site::new();
    let mut project = site.open();
    project.select_named("Truffle");
    site.write("cards.evc", format!("# More.\n{CARDS}# And more.\n"));
    site.write("more.evc", "draft minion \"Hen\" {}\n");
    fs::remove_file(site.path("tests/truffle.evc")).unwrap();
    wait_until(|| {
        project.poll();
        project.find_card("Hen").is_some()
            && project
                .documents()
                .all(|it| !it.path.ends_with("truffle.evc"))
    });
    settle(&mut project);
    assert_eq!(project.selected_name(), Some("Truffle"));
    assert!(text(&project, &site, "cards.evc").starts_with("# More."));
    assert!(project.find_card("Hen").is_some());
    assert!(project.tests().unwrap().results.is_empty());
    assert!(!project.is_unsaved());
}

#[test]
fn a_save_never_overwrites_a_change_that_the_designer_has_not_seen() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "Oink", "Mine");
    let theirs = CARDS.replace("Oink", "Theirs");
    site.write("cards.evc", &theirs);
    project.save().unwrap();
    assert_eq!(site.read("cards.evc"), theirs);
    assert!(project.conflict().is_some());
    project.use_disk_version(&site.path("cards.evc"));
    assert!(!project.is_unsaved());
    project.undo();
    project.save().unwrap();
    assert_eq!(site.read("cards.evc"), CARDS.replace("Oink", "Mine"));
}

#[test]
fn unsaved_work_comes_back_after_a_crash_but_not_to_a_second_window() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "Oink", "Unsaved");
    project.new_deck(&project.deck_path("sty").unwrap(), "");
    settle(&mut project);
    assert!(!site.open().is_unsaved());
    drop(project);
    let mut project = site.open();
    assert_eq!(
        text(&project, &site, "cards.evc"),
        CARDS.replace("Oink", "Unsaved")
    );
    assert_eq!(project.decks().count(), 1);
    assert!(project.conflict().is_none());
    project.close();
    assert!(!site.open().is_unsaved());
}

#[test]
fn recovered_work_conflicts_with_a_file_that_has_changed_since() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "Oink", "Unsaved");
    settle(&mut project);
    drop(project);
    site.write("cards.evc", CARDS.replace("Oink", "Newer"));
    assert!(site.open().conflict().is_some());
}

#[test]
fn the_copy_of_a_built_in_game_stands_alone_and_has_the_edits() {
    let site = Site::new();
    let mut options = site.options();
    options.game = Path::new(BUILT_IN).join("games/evil-cards");
    let mut built_in = open(&options);
    built_in.rename_card("Idle Bee", false);
    assert!(built_in.save_copy(&site.path("")).is_err());
    options.game = site.path("copy");
    built_in.save_copy(&options.game).unwrap();
    let copy = open(&options);
    assert_eq!(messages(&copy), [""; 0]);
    assert!(copy.documents().all(|document| !document.is_built_in()));
    assert!(copy.find_card("Idle Bee").is_some());
    assert_eq!(copy.cards().count(), built_in.cards().count());
    let results = &copy.tests().unwrap().results;
    assert_eq!(results.len(), built_in.tests().unwrap().results.len());
    assert!(results.iter().all(|result| result.failure.is_none()));
}

#[test]
fn the_list_is_searched_filtered_and_sorted() {
    let site = Site::new();
    let mut project = site.open();
    retype(&mut project, "FARM", "FRAM");
    settle(&mut project);
    let names = |change: fn(&mut Query)| {
        let mut listing = Listing::default();
        change(&mut listing.query);
        listing.refresh(&project);
        let cards = listing.rows().iter().filter_map(|row| row.card(&project));
        cards.map(|card| card.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(|query| query.search = "PIG".into()), "Pig Truffle");
    assert_eq!(names(|query| query.search = "oink".into()), "Pig");
    assert_eq!(names(|query| query.only_problems = true), "Pig");
    assert_eq!(
        names(|query| query.order = Order::Name),
        "Goose Pig Truffle"
    );
    let by_level = |query: &mut Query| {
        (query.order, query.is_descending) = (Order::Facet("level".into()), true)
    };
    assert_eq!(names(by_level), "Goose Pig Truffle");
    let filtered = |query: &mut Query| {
        query.toggle("cost", &Value::Number(2));
        query.toggle("cost", &Value::Number(4));
        query.toggle("rarity", &Value::Word(0, "common".into()));
    };
    assert_eq!(names(filtered), "Goose");
}

#[test]
fn a_change_to_a_deck_keeps_its_comments() {
    let site = Site::new();
    site.write(
        "decks/sty.deck",
        "# Farm\nPig x2  # cheap\nGoose # loud\npig\nTruffle",
    );
    let mut project = site.open();
    let path = site.path("decks/sty.deck");
    project.set_copies(&path, "Pig", 4);
    project.set_copies(&path, "Goose", 0);
    assert_eq!(
        text(&project, &site, "decks/sty.deck"),
        "# Farm\n4 Pig  # cheap\n# loud\nTruffle"
    );
    assert!(project.deck_path("../outside").is_err());
    assert!(project.deck_path("STY").is_err());
}

#[test]
fn a_long_comment_in_a_deck_is_read_at_once() {
    let project = Site::new().open();
    let list = format!("2 Pig {}", "#".repeat(1_000_000));
    let deck = DeckSummary::of(&list, project.game().unwrap());
    assert_eq!(deck.copies("Pig"), 2);
}

#[test]
fn what_a_later_release_has_stored_is_told_of_and_left_alone() {
    let site = Site::new();
    let root = site.open().root().to_owned();
    let work = serde_json::json!({ "version": 2, "root": root }).to_string();
    site.write("../state/unsaved/0.json", &work);
    let mut project = site.open();
    assert!(project.news.concat().contains("A later evc"));
    project.close();
    assert_eq!(site.read("../state/unsaved/0.json"), work);

    let settings = r#"{"version": 2, "theme": "sepia"}"#;
    site.write("../state/editor.json", settings);
    let folder = site.path("../state");
    let refusal = Settings::load(Some(&folder)).store(&folder).unwrap_err();
    assert!(refusal.to_string().contains("format 2"));
    assert_eq!(site.read("../state/editor.json"), settings);
}

#[test]
fn a_draft_gets_its_behaviour_from_its_text_in_one_step() {
    let site = Site::new();
    let draft = "\ndraft instant \"Rest\" {\n  text \"Gain 3 EP.\"\n}\n";
    site.write("cards.evc", format!("{CARDS}{draft}"));
    let mut project = site.open();
    settle(&mut project);
    let fix = project.problems().find_map(|problem| problem.fix.clone());
    project.apply_fix(&fix.unwrap());
    assert!(text(&project, &site, "cards.evc").contains("  when played: gain 3 ep\n  text"));
    project.undo();
    assert!(text(&project, &site, "cards.evc").ends_with(draft));
}
