//! Playing cards, and what is printed of a pack.

use std::collections::HashSet;

use evc_render::{PrintRun, Renderer};
use evc_testing::Shelf;

fn renderer(in_game_block: &str, more: &str) -> Renderer {
    let source = format!(
        r#"use library "standard-pack"
        game "pack" {{ players 2; {in_game_block} }}
        kind token
        zone hand: row
        phase main
        action end in main phase, passes
        {more}"#
    );
    Renderer::new(&Shelf::with_source(&source).build())
}

/// The pixels that show when a card 100 pixels wide lies under the next of a hand.
fn corner(renderer: &Renderer, name: &str) -> Vec<[u8; 4]> {
    let image = renderer
        .face(renderer.rules().card(name).unwrap())
        .draw(100);
    let rows = image.rgba.as_chunks::<4>().0.chunks(100).take(48);
    rows.flat_map(|row| &row[..25]).copied().collect()
}

fn printed(renderer: &Renderer) -> Vec<(String, usize)> {
    let run = PrintRun::set(renderer);
    let mut cards = Vec::from_iter(
        run.iter()
            .map(|(card, copies)| (card.name().to_owned(), copies)),
    );
    cards.sort();
    cards
}

#[test]
fn each_card_of_the_standard_pack_is_known_by_its_corner() {
    let renderer = renderer("", "");
    let corners = renderer
        .rules()
        .cards()
        .map(|card| corner(&renderer, card.name()));
    assert_eq!(HashSet::<_>::from_iter(corners).len(), 52);
    assert_eq!(PrintRun::set(&renderer).flaws(), [""; 0]);

    let count = |name, is_ink: fn(&[u8; 4]) -> bool| {
        corner(&renderer, name).into_iter().filter(is_ink).count()
    };
    let is_red = |pixel: &[u8; 4]| pixel[0] > 180 && pixel[1] < 60;
    let is_black = |pixel: &[u8; 4]| pixel[0] < 60 && pixel[3] == 255;
    assert!(count("Ace of Hearts", is_red) > 150 && count("Ace of Hearts", is_black) == 0);
    assert!(count("Ace of Clubs", is_black) > 150 && count("Ace of Clubs", is_red) == 0);
}

#[test]
fn a_game_has_the_last_word_on_the_faces_of_the_standard_pack() {
    let usual = renderer("", "");
    let own = renderer("", r#"face { look rank 11: written "Q" }"#);
    assert_ne!(
        corner(&own, "Jack of Clubs"),
        corner(&usual, "Jack of Clubs")
    );
    assert_eq!(corner(&own, "2 of Clubs"), corner(&usual, "2 of Clubs"));
    let framed = renderer("", "face { index none }");
    assert_ne!(corner(&framed, "2 of Clubs"), corner(&usual, "2 of Clubs"));
}

#[test]
fn each_card_is_printed_with_its_copies_and_one_in_no_pack_once() {
    let more = r#"token "Coin" { 7 copies }
        uncollectible token "Marker" {}"#;
    let renderer = renderer("", more);
    let cards = printed(&renderer);
    assert!(cards.contains(&("Coin".into(), 7)) && cards.contains(&("Marker".into(), 1)));
    assert_eq!(PrintRun::set(&renderer).card_count(), 60);
    assert_eq!(PrintRun::one_of_each(&renderer).card_count(), 54);
}

#[test]
fn of_a_stated_pack_only_its_cards_and_their_tokens_are_printed() {
    let more = r#"uncollectible token "Marker" {}
        uncollectible token "Spare" {}
        override pip "Ace of Hearts" {
          rank 14  Hearts
          at your main phase, if this is in your hand: conjure "Marker" in your hand
        }"#;
    let renderer = renderer(
        "the pack is 2 copies of each Hearts card with rank 13 or more",
        more,
    );
    let expected = [("Ace of Hearts", 2), ("King of Hearts", 2), ("Marker", 1)];
    assert_eq!(
        printed(&renderer),
        expected.map(|(name, copies)| (name.to_owned(), copies))
    );
}
