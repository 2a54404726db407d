//! Where a finding is shown.

use evc_testing::Shelf;

use crate::check;

/// The words that the only finding points at, and what it says.
#[track_caller]
fn finding(top: &str, lines: &str) -> (String, evc_driver::Diagnostic) {
    let card = format!("{top}\ninstant \"Night Owl\" {{\n  id 1  cost 1  common\n  {lines}\n}}\n");
    let checked = check(&Shelf::on_evil_cards_rules(&card));
    let [found] = checked.diagnostics() else {
        panic!("{:#?}", checked.diagnostics());
    };
    (checked.sources().text(found.site).to_owned(), found.clone())
}

#[test]
fn a_finding_points_at_the_very_words_past_escapes_and_accents() {
    let lines = r#"when played: draw 2
        text "Say \"olé\".\nDraw 2 card.""#;
    let (words, found) = finding("allow text-mismatch", lines);
    assert_eq!(
        (&*words, found.card.as_deref()),
        ("card", Some("Night Owl"))
    );
    assert_eq!(found.fix.unwrap().edits[0].replacement, "cards");
}

#[test]
fn generated_text_is_checked_at_its_card() {
    let style = "style {\n  glossary { say \"take\" for \"draw\" }\n}";
    let (words, found) = finding(style, "when played: draw 2");
    assert_eq!(
        (&*words, found.code.as_str()),
        ("\"Night Owl\"", "glossary")
    );
    assert_eq!(found.help[0], "It reads: Draw 2 cards.");
}

#[test]
fn a_mismatch_in_the_words_of_one_ability_is_shown_there() {
    let lines = "when played, reads \"Draw {draw} cards.\": draw 2\n\
                 when played, reads \"Gain 5 EP.\": gain 4 ep\n\
                 when played: deal 3";
    let (words, found) = finding("", lines);
    assert_eq!((&*words, found.code.as_str()), ("5 EP", "text-mismatch"));
}
