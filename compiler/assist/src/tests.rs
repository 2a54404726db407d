//! Tests of the outline, forms, and mentions, and the small game that all tests share.

mod collectible;
mod completion;
mod index;

use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Compilation, Options, compile_with};
use evc_load::{Files, Tests};

use super::*;

const RULES: &str = r#"
game "small" { players 2 }
tags colours: RED, GREEN
choice rarity: common, very rare
kind unit
zone hand: row, seen by its holder
zone line: row, in play
attribute id of card: number, required, unique, from 1
attribute power of unit: number, required
attribute delay of unit: number, written "waits {} turns"
attribute colours of unit: colours
attribute rarity of card: rarity
attribute gold of player: number
keyword flying of unit
verb discard (target: unit) { move target to your hand }
phase main { gain 1 gold }
action rest in main phase, passes
"#;

const OWL: &str = "unit \"Owl\" {\n  id 1  power 2  RED  # wise\n  always: this has +1 power\n}";

/// A game in one file.
struct OneFile(String);

impl Files for OneFile {
    fn read(&self, _: &Path) -> io::Result<String> {
        Ok(self.0.clone())
    }

    fn read_asset(&self, _: &Path) -> io::Result<evc_load::Asset> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Option<Vec<PathBuf>> {
        None
    }
}

/// The small game with these items added.
pub fn compiled(cards: &str) -> Compilation {
    let files = OneFile(format!("{RULES}\n{cards}\n"));
    let options = Options::for_editing(Tests::Own, Default::default());
    compile_with(&files, Path::new("game.evc"), options).unwrap()
}

fn vocabulary() -> Vocabulary {
    let game = compiled(OWL);
    Vocabulary::new(game.model.clone(), game.sources())
}

fn changed(source: &str, name: &str, value: FieldValue) -> String {
    let vocabulary = vocabulary();
    let changed = vocabulary.form(source).unwrap().with(name, &value);
    assert_eq!(
        vocabulary
            .form(&changed)
            .unwrap()
            .field(name)
            .unwrap()
            .value,
        value
    );
    changed
}

#[test]
fn the_outline_finds_cards_around_broken_ones() {
    let text = "unit \"A\" {\n  when (\n\n# B\nunit \"B {\n}\ntest \"C\" {\n}\n\
                verb x reads \"D\" {\n}\noverride draft unit \"E\" {}\n";
    let cards = outline(text);
    let names: Vec<&str> = cards.iter().map(|card| card.name.as_str()).collect();
    assert_eq!(names, ["A", "B", "E"]);
    assert_eq!(&text[cards[0].range.clone()], "unit \"A\" {\n  when (");
    assert_eq!(cards[2].kind, "unit");
}

#[test]
fn no_prefix_of_a_card_upsets_any_help() {
    let vocabulary = vocabulary();
    let source = "unit “Öwl” {\n  id 1 text \"a \\\" é\"\n  when (x: non-RED it’s \"Owl\" # c\n}";
    for end in (0..=source.len()).filter(|&end| source.is_char_boundary(end)) {
        let text = &source[..end];
        let classes = vocabulary.highlight(text);
        assert!(classes.is_sorted_by(|a, b| a.0.end <= b.0.start));
        assert!(source.get(vocabulary.complete(source, end).range).is_some());
        assert!(vocabulary.form(text).is_none());
        assert!(mentions(text, "Owl", &vocabulary).len() <= 1);
    }
}

#[test]
fn words_are_coloured_as_what_the_game_declares_them() {
    let text = "  when x: discard RED units in hand with power 2; \"Owl\" text \"Hi\" # note";
    let classes = vocabulary().highlight(text).into_iter();
    let named = classes.filter(|(_, class)| *class != Class::Symbol);
    let found: Vec<String> = named
        .map(|(at, class)| format!("{} {class:?}", &text[at]))
        .collect();
    assert_eq!(
        found.join(", "),
        "when Keyword, discard Verb, RED Tag, units Kind, hand Zone, power Attribute, 2 Number, \
         \"Owl\" CardName, text Attribute, \"Hi\" Text, # note Comment"
    );
}

#[test]
fn a_changed_field_leaves_every_other_byte() {
    use FieldValue::*;
    let tags = |tags: &[&str]| Tags(tags.iter().map(|&tag| tag.to_owned()).collect());
    let cases = [
        ("power", Number(Some(-7)), "power 2", "power -7"),
        (
            "delay",
            Number(Some(3)),
            "power 2",
            "power 2  waits 3 turns",
        ),
        ("colours", tags(&["RED", "GREEN"]), "RED", "RED GREEN"),
        ("colours", tags(&[]), "  RED", ""),
        ("id", Number(None), "id 1  ", ""),
        (
            "rarity",
            Choice(Some("very rare".into())),
            "RED",
            "RED  very rare",
        ),
        ("flying", Flag(true), "RED", "RED  flying"),
        (
            "text",
            Text(Some("A \"b\"\nc".into())),
            "\n}",
            "\n  text \"A \\\"b\\\"\\nc\"\n}",
        ),
    ];
    for (name, value, old, new) in cases {
        assert_eq!(changed(OWL, name, value), OWL.replace(old, new));
    }
}

#[test]
fn fields_come_and_go_in_any_layout() {
    let text = || FieldValue::Text(Some("Hi".into()));
    for source in [
        OWL,
        "unit \"A\" {}",
        "unit \"A\" { id 1 }",
        "unit \"A\" {\n\tRED, GREEN\n}",
    ] {
        changed(source, "power", FieldValue::Number(Some(1)));
        changed(source, "colours", FieldValue::Tags(vec!["GREEN".into()]));
        changed(
            &changed(source, "flavor", text()),
            "flavor",
            FieldValue::Text(None),
        );
    }
    let with_text = changed(OWL, "text", text());
    assert_eq!(changed(&with_text, "text", FieldValue::Text(None)), OWL);
}

#[test]
fn the_comma_that_leads_to_a_field_goes_with_it() {
    for (rows, left) in [
        ("RED,\n  flying\n  id 1\n", "RED\n  id 1\n"),
        ("RED,  # hot\n  flying\n  id 1\n", "RED  # hot\n  id 1\n"),
        (
            "RED,\n  flying  # high\n  id 1\n",
            "RED\n  # high\n  id 1\n",
        ),
        ("RED,\n  flying,\n  id 1\n", "RED,\n  id 1\n"),
        ("RED,\n  flying  id 1\n", "RED,\n  id 1\n"),
        ("RED, flying\n  id 1\n", "RED\n  id 1\n"),
        ("RED  # hot,\n  flying\n", "RED  # hot,\n"),
    ] {
        let card = |rows| format!("unit \"A\" {{\n  {rows}}}");
        assert_eq!(
            changed(&card(rows), "flying", FieldValue::Flag(false)),
            card(left)
        );
    }
    let red = FieldValue::Tags(vec!["RED".into()]);
    assert_eq!(
        changed("unit \"A\" {\n  RED,\n  GREEN\n}", "colours", red),
        "unit \"A\" {\n  RED\n}"
    );
}

#[test]
fn a_new_field_stays_out_of_abilities_and_rows_of_levels() {
    let (text, id) = (
        FieldValue::Text(Some("Hi".into())),
        FieldValue::Number(Some(1)),
    );
    for (source, name, value, result) in [
        (
            "unit \"A\" { id 1; at your main: gain 1 gold }",
            "text",
            &text,
            "unit \"A\" { id 1; text \"Hi\"; at your main: gain 1 gold }",
        ),
        (
            "unit \"A\" { at your main {\n  gain 1 gold\n} }",
            "id",
            &id,
            "unit \"A\" { id 1; at your main {\n  gain 1 gold\n} }",
        ),
        (
            "unit \"A\" {\n  power by delay: 1, 2\n}",
            "id",
            &id,
            "unit \"A\" {\n  id 1\n  power by delay: 1, 2\n}",
        ),
        (
            "unit \"A\" {\n  power by delay: 1, 2\n}",
            "flying",
            &FieldValue::Flag(true),
            "unit \"A\" {\n  flying\n  power by delay: 1, 2\n}",
        ),
    ] {
        assert_eq!(changed(source, name, value.clone()), result);
    }
}

#[test]
fn a_new_card_compiles() {
    let card = vocabulary().new_card("unit", "Say \"Hi\"", |_| 7);
    assert_eq!(card, "unit \"Say \\\"Hi\\\"\" {\n  id 7  power 1\n}");
    assert!(!compiled(&card).has_errors());
}

#[test]
fn a_rename_finds_the_card_and_not_its_namesakes() {
    let text = "unit \"Owl\" {\n  flavor \"Owl\"\n  text \"Find \\\"Owl\\\". Owls hoot.\" # \"Owl\"\n  \
                x: discard \"Owl\"; discard \"Owl\" units; discard \"Owl (level 2)\"\n}";
    let splices = mentions(text, "Owl", &vocabulary())
        .into_iter()
        .map(|m| m.renamed("Bat"));
    assert_eq!(
        Splice::apply_all(text, splices.collect()),
        "unit \"Bat\" {\n  flavor \"Owl\"\n  text \"Find \\\"Bat\\\". Owls hoot.\" # \"Owl\"\n  \
         x: discard \"Bat\"; discard \"Owl\" units; discard \"Bat (level 2)\"\n}"
    );
}

#[test]
fn a_rename_tells_the_cards_in_campaigns_and_variants_from_other_names() {
    // `@` is the card, and "Owl" is something else.
    let marked = r#"
campaign "Owl" {
  you are "Owl"; currency "Owl"
  start in "Owl"
  start with 3 money and "@"
  deck called "Owl"
  shops sell "@" for 1 money
}
room "Owl" { door to "Owl", needs the "Owl" stamp }
opponent "Owl" {
  about "Owl"
  deck 2 "@", # and
    "@"
  portrait "@"; loot "@"; prize "@"; stamp "Owl"
  goal "Owl": missed as soon as (you have
    "@"); reward "@"
  tip "Owl"
  tip as soon as you have "@", say "Owl"
  greeting { "Owl" says "Owl"; "Owl" }
}
series "Owl" { "Owl", "Owl" }
shop "Owl" { in "Owl"; sells "@"; gives "@" for "@" }
ending "Owl" { after "Owl"; choice "Owl" }
test "Owl" { given your line: "@"; expect "Owl" is not met }
override variant "Owl" { like "Owl"; about "Owl"; ban "@" }
"#;
    let text = marked.replace('@', "Owl");
    let found = mentions(&text, "Owl", &vocabulary());
    let splices = found.iter().map(|mention| mention.renamed("@")).collect();
    assert_eq!(Splice::apply_all(&text, splices), marked);
}

#[test]
fn a_rename_keeps_the_form_of_each_deck_line() {
    let list = "# Owl\n2x owl # two\n  Owl x3\n";
    let found = deck_mentions(list, "Owl", compiled(OWL).rules().unwrap());
    let splices = found.iter().map(|mention| mention.renamed("Bat")).collect();
    assert_eq!(
        Splice::apply_all(list, splices),
        "# Owl\n2x Bat # two\n  Bat x3\n"
    );
}

#[test]
fn a_name_that_comes_back_is_no_longer_a_former_one() {
    let source = "unit \"Owl\" {\n  formerly \"Bat\"\n}";
    let form = vocabulary().form(source).unwrap();
    assert_eq!(
        form.with_former_name(Some("Owl"), "Bat"),
        source.replace("Bat", "Owl")
    );
}

#[test]
fn the_splice_between_two_texts_splits_no_character() {
    for (old, new) in [
        ("aéb", "aèb"),
        ("é", "ũ"),
        ("aa", "aaa"),
        ("abc", ""),
        ("", "é"),
    ] {
        let splice = Splice::between(old, new).unwrap();
        assert_eq!(Splice::apply_all(old, vec![splice]), new);
    }
    assert_eq!(Splice::between("same", "same"), None);
}
