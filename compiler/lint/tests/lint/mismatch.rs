//! `text-mismatch` accepts honest wording, and names the fact that is wrong.

use evc_testing::{GAMES, Shelf, built_in};

use crate::{check, check_table, codes};

/// A card's name, and a text for it.
pub type Row = (String, String);

pub fn paraphrases() -> Vec<Row> {
    rows(include_str!("texts/paraphrases.txt"))
}

fn rows(list: &str) -> Vec<Row> {
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    let row = |line: &str| {
        let (name, text) = line.split_once('|').unwrap();
        (name.to_owned(), with_icons(text))
    };
    lines.map(row).collect()
}

fn with_icons(text: &str) -> String {
    let mut parts = text.split('@');
    let mut written = parts.next().unwrap().to_owned();
    for part in parts {
        let tag: String = part.chars().take_while(char::is_ascii_uppercase).collect();
        written += &format!("[icon]{tag}[/icon] {part}");
    }
    written
}

/// The text of each card that is more than flavour.
pub fn shown_texts(game: &str) -> Vec<Row> {
    let rules = built_in(game);
    let cards = rules.cards().filter(|card| !card.text().starts_with("[i]"));
    Vec::from_iter(cards.map(|card| (card.name().to_owned(), card.text().to_owned())))
}

/// For each row, the first message of `text-mismatch`.
pub fn verdicts(game: &str, rows: &[Row]) -> Vec<Option<String>> {
    let rows = rows.iter().map(|(name, text)| [name.as_str(), text]);
    let found = check_table(
        game,
        &Vec::from_iter([["name", "text"]].into_iter().chain(rows)),
    );
    let first = |found: Vec<evc_driver::Diagnostic>| {
        let mismatch = found
            .into_iter()
            .find(|it| it.code.as_str() == "text-mismatch");
        mismatch.map(|it| it.message)
    };
    found.into_iter().map(first).collect()
}

fn false_alarms(game: &str, rows: &[Row]) -> Vec<String> {
    let judged = rows.iter().zip(verdicts(game, rows));
    let alarm = |((name, text), verdict): (&Row, Option<String>)| {
        Some(format!("{name}: {text}\n  {}", verdict?))
    };
    judged.filter_map(alarm).collect()
}

#[test]
fn no_honest_paraphrase_is_reported() {
    let rows = paraphrases();
    assert!(rows.len() >= 60);
    assert_eq!(false_alarms("evil-cards", &rows).join("\n"), "");
}

/// The rule was not tuned on these texts. Once it is, they no longer measure it.
#[test]
fn texts_by_a_stranger_are_judged_rightly_nineteen_times_in_twenty() {
    let honest = rows(include_str!("texts/blind-honest.txt"));
    let wrong = rows(include_str!("texts/blind-wrong.txt"));
    let alarms = false_alarms("evil-cards", &honest).len();
    let caught = verdicts("evil-cards", &wrong).into_iter().flatten().count();
    println!("{alarms} of {} honest texts reported", honest.len());
    println!("{caught} of {} wrong texts caught", wrong.len());
    assert!(alarms * 20 <= honest.len() && caught * 20 >= wrong.len() * 19);
}

#[test]
fn the_text_that_a_card_shows_agrees_with_it_in_every_game() {
    for game in GAMES {
        // The very text that the compiler writes would not even be read.
        let mut rows = shown_texts(game);
        rows.iter_mut().for_each(|(_, text)| text.push(' '));
        assert_eq!(false_alarms(game, &rows).join("\n"), "");
    }
}

#[test]
fn each_sort_of_wrong_fact_is_named() {
    let rows = rows(include_str!("texts/wrong.txt"));
    let judged = rows.iter().zip(verdicts("evil-cards", &rows));
    let report = judged.map(|((name, text), verdict)| {
        let verdict = verdict.unwrap_or_else(|| panic!("{name}: {text}"));
        format!("{name}: {text}\n  {verdict}\n")
    });
    insta::assert_snapshot!(String::from_iter(report));
}

fn probe(lines: &str) -> Shelf {
    Shelf::extending_evil_cards(&format!(
        "instant \"Probe\" {{\n  id 900  cost 1  common\n  {lines}\n}}\n"
    ))
}

#[test]
fn the_finding_points_at_the_words_and_offers_the_generated_text() {
    let project = probe(
        "when played: give +2 level to your strongest minion\n  \
         text \"Your most powerful Minion gains 3 Level.\"",
    );
    let checked = check(&project);
    let found = checked.diagnostics().iter();
    insta::assert_snapshot!(String::from_iter(
        found.map(|it| it.render(checked.sources(), false))
    ));
}

#[test]
fn a_mismatch_is_never_fixed_without_a_person() {
    let project = probe("when played: draw 2\n  text \"Draw 3 cards.\"");
    let checked = check(&project);
    let [found] = checked.diagnostics() else {
        panic!("{:#?}", checked.diagnostics());
    };
    assert_eq!(found.code.as_str(), "text-mismatch");
    assert!(!found.fix.as_ref().unwrap().is_safe);
}

#[test]
fn a_slot_is_compared_by_its_value() {
    let steps = "when played: give +2 level and -1 morale to your strongest minion";
    let text = |first, second| {
        let words =
            format!("+{{{first}}} Level and -{{{second}}} Morale to your most powerful Minion.");
        codes(&probe(&format!("{steps}\n  text \"{words}\"")))
    };
    assert_eq!(text("level", "morale"), [""; 0]);
    assert_eq!(text("morale", "level"), ["text-mismatch"]);
}

#[test]
fn a_zone_that_goes_by_its_cards_has_a_side() {
    let text = |whose| {
        codes(&probe(&format!(
            "when played: exile your minions\n  text \"Exile {whose} Minions.\""
        )))
    };
    assert_eq!(text("all your"), [""; 0]);
    assert_eq!(text("all enemy"), ["text-mismatch"]);
}

#[test]
fn a_style_can_teach_it_a_word() {
    let card = "when played: destroy each enemy minion\n  text \"Silence all enemy Minions.\"";
    let project = probe(card);
    assert_eq!(codes(&project), ["text-mismatch"]);
    let project = project.file("words.evc", "style { accept \"silence\" for \"destroy\" }");
    assert_eq!(codes(&project), [""; 0]);
}

#[test]
fn rules_text_on_a_card_that_does_nothing_is_a_mismatch_and_prose_is_not() {
    let rows = rows(
        "Pig|Draw two cards.\n\
         Pig|[i]Draws two crowds, and destroys every trough.[/i]\n\
         Pig|It likes to play in the mud.",
    );
    let reported = verdicts("evil-cards", &rows)
        .into_iter()
        .map(|verdict| verdict.is_some());
    assert_eq!(Vec::from_iter(reported), [true, false, false]);
}
