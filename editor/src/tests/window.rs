//! The whole editor, driven through its widgets.

use std::path::Path;

use egui::Key;
use evc_driver::BUILT_IN;

use super::*;
use crate::{Editor, Options};

pub(super) type Sitting = evc_ui_testing::Sitting<Editor>;

/// The window is tall, so that nothing has to be scrolled to.
pub(super) fn begin(options: Options) -> Sitting {
    Sitting::begin([1280.0, 1100.0], |context| Editor::new(context, options))
}

/// Begins a new row at the end of the selected card.
fn add_row(sitting: &mut Sitting, row: &str) {
    sitting.focus("Source");
    sitting.command(Key::End);
    for key in [Key::ArrowLeft, Key::ArrowLeft, Key::Enter] {
        sitting.press(key);
    }
    sitting.type_text(row);
}

#[test]
fn a_designers_day() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    assert!(sitting.shows("No problems") && sitting.shows("1 test passed"));

    sitting.click("New card");
    sitting.type_text("Second Wind");
    sitting.click("instant");
    sitting.click("Create");
    add_row(&mut sitting, "when played: gian 3 ep");
    assert!(sitting.shows("1 error") && sitting.shows("This is the last good face."));

    sitting.click("Replace `gian` with `gain`");
    let card = "instant \"Second Wind\" {\n  id 4  cost 1  common\n  when played: gain 3 ep\n}";
    assert_eq!(sitting.value("Source"), card);
    assert!(sitting.shows("No problems") && !sitting.shows("last good face"));
    assert!(sitting.shows("Gain 3 EP."), "the generated text");

    sitting.click("Try it");
    sitting.click_on("Play Second Wind");
    assert!(
        sitting.shows("Move 1 of 1") && sitting.shows("cards:11"),
        "the trace"
    );
    assert!(!sitting.shows("takes effect"));
    sitting.click("Every event");
    assert!(sitting.shows("Second Wind takes effect"));
    sitting.click("Save as test");
    sitting.click("Add the test");
    sitting.click("Cards");
    assert!(sitting.shows("Passed: Second Wind works as intended"));

    sitting.replace_text("Source", &card.replace("gain 3", "gain 4"));
    assert!(sitting.shows("Failed: Second Wind works as intended"));
    assert!(sitting.shows("expect your ep is "), "the step that fails");
    sitting.command(Key::Z);
    assert!(sitting.shows("2 tests passed"));

    assert_eq!(site.read("cards.evc"), CARDS);
    sitting.command(Key::S);
    let saved = CARDS.replace("\n# The next", &format!("\n{card}\n\n# The next"));
    assert_eq!(site.read("cards.evc"), saved);
    assert!(
        site.read("tests/playtests.evc")
            .contains("you choose to play \"Second Wind\"")
    );
    assert!(sitting.close());

    drop(sitting);
    let mut sitting = begin(site.options());
    sitting.click("Second Wind");
    assert_eq!(sitting.value("Source"), card);
    assert!(sitting.shows("Passed: Second Wind works as intended") && sitting.shows("All saved"));
}

#[test]
fn the_form_and_the_source_edit_the_same_bytes() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    sitting.replace_text("Cost", "7");
    sitting.click("BEE");
    sitting.click("ultra rare");
    sitting.replace_text("Flavour", "Say \"oink\".");
    sitting.click("Save");
    let changed = CARDS
        .replace("cost 1", "cost 7")
        .replace("FARM  common", "FARM BEE  ultra rare");
    assert_eq!(
        site.read("cards.evc"),
        changed.replace("Oink.", "Say \\\"oink\\\".")
    );
}

#[test]
fn a_word_is_completed_with_the_keyboard() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    add_row(&mut sitting, "when this expires: destr");
    sitting.press(Key::Enter);
    sitting.type_text(" your \"goo");
    sitting.press(Key::Tab);
    assert!(
        sitting
            .value("Source")
            .ends_with("\n  when this expires: destroy your \"Goose\"\n}")
    );
}

#[test]
fn an_edit_plays_the_playtest_again_even_beside_a_broken_card() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    sitting.replace_text("Source", "minion \"Pig\" { (");
    sitting.click("Truffle");
    sitting.click("Playtest");
    sitting.click("Put a card in Player 2's Minions");
    sitting.type_text("goo");
    sitting.press(Key::Enter);
    sitting.click_on("Play Truffle");
    assert!(sitting.shows("Pig on the board") && sitting.shows("Goose on the board"));
    let source = sitting
        .value("Source")
        .replace("create \"Pig\"", "destroy each minion");
    sitting.replace_text("Source", &source);
    assert!(sitting.shows("Move 1 of 1") && !sitting.shows("on the board"));
    sitting.click("Step back");
    assert!(sitting.shows("Truffle on the board"));
    sitting.click("Step forward");
    sitting.click_on("rules:");
    assert!(
        sitting.value("File").contains("verb"),
        "the link leads to the rules"
    );
}

#[test]
fn moves_made_on_an_empty_board_outlast_a_look_at_the_cards() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    for button in [
        "Playtest",
        "Set up",
        "An empty board",
        "End the turn",
        "Cards",
        "Playtest",
    ] {
        sitting.click(button);
    }
    assert!(sitting.shows("Move 1 of 1"));
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_edits_and_says_why() {
    let site = Site::new();
    let writable = fs::metadata(site.path("cards.evc")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(site.path("cards.evc"), read_only).unwrap();
    let mut sitting = begin(site.options());
    sitting.replace_text("Flavour", "Precious.");
    assert!(!sitting.close());
    sitting.click("Save them");
    assert!(sitting.shows("Could not save") && sitting.shows("cards.evc: the file is read-only"));
    assert_eq!(site.read("cards.evc"), CARDS);
    sitting.click("OK");
    assert!(sitting.value("Source").contains("Precious."));

    fs::set_permissions(site.path("cards.evc"), writable).unwrap();
    sitting.command(Key::S);
    assert_eq!(site.read("cards.evc"), CARDS.replace("Oink.", "Precious."));
}

#[test]
fn closing_asks_first_and_discarded_work_stays_away() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    sitting.replace_text("Flavour", "Fleeting.");
    assert!(!sitting.close());
    sitting.click("Cancel");
    assert!(!sitting.close());
    sitting.click("Discard them");
    drop(sitting);
    assert!(!site.open().is_unsaved());
    assert_eq!(site.read("cards.evc"), CARDS);
}

#[test]
fn the_designer_chooses_when_both_versions_have_changed() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    sitting.replace_text("Flavour", "Mine.");
    site.write("cards.evc", CARDS.replace("Oink.", "Somebody else's."));
    sitting.command(Key::S);
    assert!(
        sitting.shows("changed both here and on the disk") && sitting.shows("Somebody else's.")
    );
    sitting.click("Keep mine");
    sitting.command(Key::S);
    assert_eq!(site.read("cards.evc"), CARDS.replace("Oink.", "Mine."));
}

#[test]
fn a_deck_is_built_judged_and_exported() {
    let site = Site::new();
    let mut sitting = begin(site.options());
    sitting.click("Decks");
    sitting.click("New deck");
    sitting.type_text("sty");
    sitting.press(Key::Enter);
    for button in [
        "Add Pig to the deck",
        "Add Goose to the deck",
        "One Pig more",
    ] {
        sitting.click(button);
    }
    assert!(sitting.shows("Curve: 2 at 1, 1 at 4") && sitting.shows("this deck has 3"));
    sitting.click("Export deck");
    sitting.click("Export");
    assert!(sitting.shows("Exported 3 cards"));
    assert!(
        fs::read(site.path("export/sty.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
    sitting.command(Key::S);
    assert_eq!(site.read("decks/sty.deck"), "# sty\n2 Pig\n1 Goose\n");
}

#[test]
fn a_deck_is_judged_by_the_format_that_is_picked_and_keeps_its_sideboard() {
    let site = Site::new();
    site.write(
        "formats.evc",
        "deck rules \"kosher\" { \"Pig\" is banned }\n",
    );
    site.write("decks/sty.deck", "# sty\n2 Pig\nSideboard\n1 Truffle\n");
    let mut sitting = begin(site.options());
    sitting.click("Decks");
    assert!(sitting.shows("1 Truffle") && !sitting.shows("is banned"));
    sitting.click("kosher");
    assert!(sitting.shows("is banned in kosher"));
    sitting.click("Add Goose to the deck");
    sitting.command(Key::S);
    let list = "# sty\nFormat: kosher\n2 Pig\n1 Goose\nSideboard\n1 Truffle\n";
    assert_eq!(site.read("decks/sty.deck"), list);
    sitting.click("kosher");
    assert!(!sitting.shows("is banned"));
}

#[test]
fn nothing_is_exported_that_differs_from_its_source() {
    let site = Site::new();
    site.write("decks/sty.deck", "2 Pig\n1 Gose\n");
    let mut sitting = begin(site.options());
    sitting.replace_text("Source", "minion \"Pig\" { (");
    sitting.click("Goose");
    sitting.command(Key::P);
    assert!(sitting.shows("Mend “Pig” first"));
    sitting.click("Deck: sty");
    assert!(sitting.shows("Mend the deck first"));
    sitting.click("Export");
    assert!(!site.path("export").exists());
    sitting.click("Only Goose");
    sitting.click("Export");
    assert!(sitting.shows("Exported 1 card"));
}

#[test]
fn only_what_changed_since_an_older_version_is_exported() {
    let site = Site::new();
    site.write("../same/cards.evc", CARDS);
    site.write("../old.evc", CARDS.replace("Honk.", "Hiss."));
    site.write("../broken.evc", CARDS.replace("rare", "rrae"));
    let mut sitting = begin(site.options());
    let mut export_since = |old: &str, outcome: &str| {
        sitting.command(Key::P);
        sitting.click("Pictures (PNG)");
        sitting.click("Only what changed since an older version");
        let label = "The older version: a folder, an .evc file or a bundle";
        sitting.replace_text(label, site.path(old).to_str().unwrap());
        sitting.click("Export");
        assert!(sitting.shows(outcome), "{old}");
        sitting.press(Key::Escape);
    };
    export_since("../broken.evc", "this version has a mistake");
    export_since("../same", "No card looks different");
    assert!(!site.path("export").exists());
    export_since("../old.evc", "Exported 1 card to");
    let pictures = evc_host::list(&site.path("export/cards")).unwrap();
    assert!(
        matches!(&pictures[..], [only] if only.to_string_lossy().to_lowercase().contains("goose"))
    );
}

#[test]
fn a_built_in_game_offers_a_copy_which_is_then_a_recent_one() {
    let site = Site::new();
    let mut options = site.options();
    options.game = Path::new(BUILT_IN).join("games/arena");
    let mut sitting = begin(options.clone());
    sitting.replace_text("Folder for the copy", site.path("mine").to_str().unwrap());
    sitting.click("Save a copy");
    assert!(sitting.shows("All saved") && site.path("mine/rules.evc").is_file());
    sitting.click("Gallery");
    sitting.replace_text("Search names and text", "crusader");
    assert!(sitting.shows("1 of "));
    sitting.click("View");
    sitting.click("Light");
    let settings = crate::settings::Settings::load(options.state_folder.as_deref());
    assert_eq!(settings.recent, [site.path("mine")]);
    assert_eq!(settings.theme, crate::settings::Theme::Light);
}

#[test]
fn the_balance_is_measured_again_after_an_edit() {
    let site = Site::new();
    site.write("cards.evc", include_str!("race.evc"));
    fs::remove_file(site.path("tests/truffle.evc")).unwrap();
    let mut sitting = begin(site.options());
    sitting.click("Measure this card");
    assert!(sitting.shows("Weaker than the average"));
    sitting.replace_text("Speed", "30");
    assert!(sitting.shows("Stronger than the average") && sitting.shows("Before the edit: -"));
}

#[test]
fn the_preview_shows_a_translation_unless_it_is_stale() {
    let site = Site::new();
    let file = "msgctxt \"name: Pig\"\nmsgid \"Pig\"\nmsgstr \"Cochon\"\n";
    site.write("translations/fr.po", file);
    let mut sitting = begin(site.options());
    assert!(sitting.shows("The face of Pig") && sitting.shows("No problems"));
    sitting.click("fr");
    assert!(sitting.shows("The face of Cochon"));
    sitting.click("en");
    assert!(sitting.shows("The face of Pig"));

    site.write("translations/fr.po", format!("#, fuzzy\n{file}"));
    let sitting = begin(Options {
        language: Some("fr".into()),
        ..site.options()
    });
    assert!(sitting.shows("The face of Pig") && sitting.shows("1 warning"));
}
