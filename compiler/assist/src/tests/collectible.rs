//! The help for targets, costs, grants, two faces and keywords with parameters.

use std::path::Path;

use evc_driver::{Compilation, Options, compile_with};
use evc_load::Tests;

use super::OneFile;
use crate::{Class, FieldValue, Index, Splice, Vocabulary, card_sheet, mentions, outline};

fn duel() -> String {
    let rules = include_str!("../../../../tests/collectible/duel/rules.evc");
    let cards = include_str!("../../../../tests/collectible/duel/cards.evc");
    cards.replace("use \"rules.evc\"", rules)
}

fn compiled(source: &str) -> Compilation {
    let options = Options::for_editing(Tests::Own, Default::default());
    compile_with(&OneFile(source.into()), Path::new("game.evc"), options).unwrap()
}

fn vocabulary() -> Vocabulary {
    let game = compiled(&duel());
    Vocabulary::new(game.model.clone(), game.sources())
}

#[test]
fn a_field_that_is_added_to_any_card_leaves_its_lines_and_its_text() {
    let (source, vocabulary) = (duel(), vocabulary());
    let changed = outline(&source).into_iter().map(|card| {
        let form = vocabulary.form(&source[card.range.clone()]).unwrap();
        Splice::new(card.range, form.with("cost", &FieldValue::Number(Some(7))))
    });
    let [before, after] = [
        source.clone(),
        Splice::apply_all(&source, changed.collect()),
    ]
    .map(|it| compiled(&it));
    assert!(!after.has_errors());
    for (old, new) in before
        .rules()
        .unwrap()
        .cards()
        .zip(after.rules().unwrap().cards())
    {
        assert_eq!(
            (new.text(), &new.attributes()["cost"]),
            (old.text(), &7.into())
        );
    }
}

#[test]
fn the_form_keeps_a_keywords_tags_apart_from_the_cards_own() {
    let vocabulary = vocabulary();
    let tags = |tags: &[&str]| FieldValue::Tags(tags.iter().map(|&it| it.into()).collect());
    let form = vocabulary
        .form("unit \"A\" { RED  protection from BLACK }")
        .unwrap();
    let source = form.with("protection from", &tags(&["BLACK", "BLUE"]));
    assert_eq!(
        source,
        "unit \"A\" { RED  protection from BLACK  protection from BLUE }"
    );
    let form = vocabulary.form(&source).unwrap();
    assert_eq!(form.field("colours").unwrap().value, tags(&["RED"]));
    assert_eq!(
        form.with("protection from", &tags(&[])),
        "unit \"A\" { RED }"
    );
}

#[test]
fn a_cards_back_is_typed_letter_by_letter_and_taken_away() {
    let (vocabulary, plain) = (vocabulary(), "unit \"A\" {\n  power 1\n}");
    let with = |source: &str, name: Option<&str>| {
        let form = vocabulary.form(source).unwrap();
        form.with("turns into", &FieldValue::Text(name.map(Into::into)))
    };
    let source = with(&with(plain, Some("Wo")), Some("Wolf"));
    assert_eq!(source, "unit \"A\" {\n  power 1\n  turns into \"Wolf\"\n}");
    assert_eq!(with(&source, None), plain);
}

#[test]
fn completion_knows_each_line_about_playing_a_card() {
    let vocabulary = vocabulary();
    let mut missed = Vec::new();
    for (lines, wanted) in [
        ("ta", "target"),
        ("pl", "playable only if"),
        ("ex", "extra cost"),
        ("turns i", "into"),
        ("pri", "printed"),
        ("protection from B", "BLACK"),
        ("target a dam", "damaged"),
        ("target a damaged enemy u", "unit"),
        ("playable only if your l", "life"),
        ("extra cost: sac", "sacrifice"),
        ("sac", "sacrifice"),
        ("tap th", "this"),
        ("tap this, tar", "targeting"),
        ("tap this, targeting a u", "unit"),
        ("pay X: enemy loses ", "X"),
        (
            "target a unit as champion\n  when cast: destroy cha",
            "champion",
        ),
        ("when cast: this gains { on d", "death"),
        ("when cast: this gains { on death: sum", "summon"),
    ] {
        let source = format!("unit \"A\" {{\n  {lines}");
        let offers = vocabulary.complete(&source, source.len()).offers;
        if offers.iter().all(|offer| offer.text != wanted) {
            missed.push((
                lines,
                Vec::from_iter(offers.into_iter().map(|it| it.text).take(8)),
            ));
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn the_new_words_are_coloured_only_where_they_are_the_languages() {
    let text =
        "  target a unit; extra cost: pay 1; playable only if x; target loses y; printed as \"A\"";
    let classes = vocabulary().highlight(text);
    let words = |class: Class| {
        let found = classes.iter().filter(|(_, other)| *other == class);
        Vec::from_iter(found.map(|(at, _)| &text[at.clone()])).join(" ")
    };
    assert_eq!(words(Class::Keyword), "target extra cost playable only if");
    assert_eq!(words(Class::Attribute), "printed as");
    assert_eq!(words(Class::Text), "\"A\"");
}

#[test]
fn a_word_is_renamed_in_targets_costs_and_grants() {
    let source = duel();
    let index = Index::of(&compiled(&source));
    for (words, new) in [
        ("unit: title", "beast"),
        ("damaged =", "wounded"),
        ("sacrifice (", "forfeit"),
        ("tap (", "exhaust"),
        ("life of player", "vigour"),
        ("guard of", "wall"),
        ("BLACK\n", "DARK"),
        ("summon (", "muster"),
        ("champion\n", "hero"),
    ] {
        let target = index.at(Path::new("game.evc"), source.find(words).unwrap() + 1);
        let edits = index.renamed(target.expect(words), new).unwrap();
        let splices = edits
            .iter()
            .map(|(site, new)| Splice::new(site.range(), new));
        let game = compiled(&Splice::apply_all(&source, splices.collect()));
        let problems = Vec::from_iter(game.diagnostics().iter().map(|it| &it.message));
        assert!(
            edits.len() > 1 && !game.has_errors(),
            "{words}: {problems:?}"
        );
    }
}

#[test]
fn a_renamed_card_stays_a_back_and_is_not_a_printed_name() {
    let text = "unit \"A\" { turns into \"Wolf\"; printed as \"Wolf\" }";
    let found = mentions(text, "Wolf", &vocabulary());
    let splices = found.iter().map(|it| it.renamed("Dog")).collect();
    assert_eq!(
        Splice::apply_all(text, splices),
        text.replacen("Wolf", "Dog", 1)
    );
}

#[test]
fn a_sheet_has_columns_for_backs_printed_names_and_parameters() {
    let sheet = card_sheet(&compiled(&duel()), |_| true).unwrap();
    for (card, column, value) in [
        ("Villager", "turns into", "Wolf"),
        ("Ant (large)", "printed as", "Ant"),
        ("Knight", "protection from", "BLACK"),
    ] {
        let row = sheet.rows.iter().find(|row| row[0] == card).unwrap();
        let column = sheet.columns.iter().position(|it| it == column).unwrap();
        assert_eq!(row[column], value);
    }
}
