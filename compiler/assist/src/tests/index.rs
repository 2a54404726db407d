//! Tests of definitions, their uses, and renaming them.

use std::path::Path;

use super::{OWL, RULES, compiled};
use crate::{Index, Splice, Use, items};

const MORE: &str = r#"
zone discard: pile
zone units: row, holds units
action main in main phase
# It is gone for good.
verb (who: player = you) buries/inters (target: unit) {
  let corpse = target
  move corpse to who's discard
}
unit "Cat" {
  id 2  power 1  flying
  at your main: discard "Owl"; bury each flying unit in your discard; enemy inters this
}
test "rest" {
  given your discard: "Owl"
  you choose rest
  expect your discard is "Owl"
}"#;

struct Game {
    text: String,
    index: Index,
}

impl Game {
    fn new() -> Self {
        let cards = format!("{OWL}\n{MORE}");
        let game = compiled(&cards);
        assert!(game.rules().is_some());
        Self {
            text: format!("{RULES}\n{cards}\n"),
            index: Index::of(&game),
        }
    }

    /// What the start of these words means.
    fn at(&self, words: &str) -> Use {
        let offset = self.text.find(words).unwrap() + 1;
        self.index.at(Path::new("game.evc"), offset).unwrap()
    }

    /// The rows that change, as they are afterwards.
    fn renamed(&self, words: &str, name: &str) -> Vec<String> {
        let edits = self.index.renamed(self.at(words), name).unwrap();
        let splices = edits
            .iter()
            .map(|(site, new)| Splice::new(site.range(), new));
        let text = Splice::apply_all(&self.text, splices.collect());
        let rows = text.lines().zip(self.text.lines());
        let changed = rows.filter(|(new, old)| new != old);
        changed.map(|(new, _)| new.trim().to_owned()).collect()
    }
}

#[test]
fn a_word_with_two_meanings_leads_to_the_one_that_is_meant() {
    let game = Game::new();
    for (words, declaration) in [
        ("discard \"Owl\"", "discard (target"),
        ("discard; enemy", "discard: pile"),
        ("discard: \"Owl\"", "discard: pile"),
        ("bury each", "buries/"),
        ("corpse to", "corpse ="),
        ("who's", "who: player"),
        ("flying unit in", "flying of"),
        ("main: discard", "main {"),
        ("rest\n  expect", "rest in"),
        ("units\naction", "unit\nzone hand"),
        ("main phase\n#", "main {"),
        ("RED  #", "RED, GREEN"),
        ("Owl\"; bury", "Owl\" {"),
    ] {
        let site = game.index.declaration(game.at(words).definition);
        let found = &game.text[site.range().start..];
        assert!(found.starts_with(declaration), "{words}: {found}");
    }
}

#[test]
fn a_zone_is_renamed_and_the_verb_of_its_name_is_not() {
    assert_eq!(
        Game::new().renamed("discard: pile", "grave yard"),
        [
            "zone grave yard: pile",
            "move corpse to who's grave yard",
            "at your main: discard \"Owl\"; bury each flying unit in your grave yard; enemy inters this",
            "given your grave yard: \"Owl\"",
            "expect your grave yard is \"Owl\"",
        ]
    );
}

#[test]
fn a_renamed_verb_keeps_its_number_and_its_other_words() {
    assert_eq!(
        Game::new().renamed("bury each", "banish"),
        [
            "verb (who: player = you) banishes/inters (target: unit) {",
            "at your main: discard \"Owl\"; banish each flying unit in your discard; enemy inters this",
        ]
    );
}

#[test]
fn what_is_built_in_or_no_word_is_refused() {
    let game = Game::new();
    let refusal = |words, name| game.index.renamed(game.at(words), name).unwrap_err();
    assert!(refusal("move corpse", "put").contains("built in"));
    assert!(refusal("flying of", "a: b").contains("words alone"));
    assert!(refusal("Owl\" {", " ").contains("empty"));
}

#[test]
fn an_entry_has_the_form_the_comment_and_an_example() {
    let game = Game::new();
    let verb = game.at("bury each").definition;
    let entry = game.index.entry(verb);
    assert_eq!(
        entry.form,
        "(who: player = you) buries/inters (target: unit)"
    );
    assert_eq!(entry.comment, "It is gone for good.");
    assert_eq!(game.index.examples()[verb].as_ref().unwrap().card, "Cat");
}

#[test]
fn every_item_has_a_name() {
    let found = items(MORE)
        .into_iter()
        .map(|item| format!("{} {}", item.sort, item.name));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "zone discard",
            "zone units",
            "action main in main phase",
            "verb (who: player = you) buries/inters (target: unit)",
            "unit Cat",
            "test rest"
        ]
    );
}

#[test]
fn a_card_of_a_family_is_declared_on_its_line_and_keeps_its_name() {
    let family = "for each id 3 to 4: unit \"Cub {id}\" { power 1 }";
    let text = format!("{family}\ntest \"t\" {{ given your line: \"Cub 4\" }}\n");
    let index = Index::of(&compiled(&text));
    let source = index
        .sources()
        .files
        .iter()
        .find(|file| file.text.contains(family))
        .unwrap();
    let target = index
        .at(&source.path, source.text.find("Cub 4").unwrap())
        .unwrap();
    let declaration = index.declaration(target.definition);
    assert_eq!(index.sources().text(declaration), "\"Cub {id}\"");
    assert!(
        index
            .renamed(target, "Pup")
            .unwrap_err()
            .contains("its family")
    );
}
