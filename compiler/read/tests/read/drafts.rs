//! A suggestion goes into a draft, and leaves the rest of it alone.

use evc_testing::Shelf;

use crate::compiled;

fn filled(draft: &str) -> Option<String> {
    let game = compiled(&Shelf::starter().file("more.evc", draft));
    let (_, source) = game.suggest(&game.open_drafts()).pop()?.filled?;
    Some(source)
}

#[test]
fn a_draft_with_all_its_numbers_becomes_a_card() {
    let draft = "draft trick \"Rest\" {\n  cost 1  # cheap\n  text \"Gain 3 life.\"\n}";
    let card = "trick \"Rest\" {\n  cost 1  # cheap\n  when played: gain 3 life\n  text \"Gain 3 life.\"\n}";
    assert_eq!(filled(draft).as_deref(), Some(card));
}

#[test]
fn a_draft_that_lacks_a_number_stays_one() {
    let card = filled("draft trick \"Rest\" { text \"Gain 3 life.\" }").unwrap();
    assert!(
        card.starts_with("draft trick") && card.contains("\n  when played: gain 3 life\n"),
        "{card}"
    );
}

#[test]
fn a_keyword_that_the_draft_has_is_not_given_twice() {
    let draft = "draft critter \"Ox\" {\n  cost 1  power 1  health 1  guard\n  text \"Guard. When this dies, draw a card.\"\n}";
    assert_eq!(filled(draft).unwrap().matches("guard").count(), 1);
}

#[test]
fn a_draft_that_does_something_or_cannot_be_read_is_left_alone() {
    let begun = "draft trick \"Rest\" {\n  when played: draw 1\n  text \"Gain 3 life.\"\n}";
    assert_eq!(filled(begun), None);
    assert_eq!(
        filled("draft trick \"Rest\" { text \"Take a nap.\" }"),
        None
    );
}
