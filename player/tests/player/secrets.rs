//! Two games that differ only in what a seat does not know give that seat the same bytes.

use std::sync::LazyLock;

use evc_testing::Shelf;
use evc_vm::stage::{PieceId, Subject};
use evc_vm::{Rules, Seed};
use serde_json::{Value, json};

use crate::wire::Seat;

static BARN: LazyLock<Rules> = LazyLock::new(|| {
    let source = r#"
game "barn" { players 2 }
kind animal
attribute size of animal: number, shown, kept
attribute luck of player: number, shown
attribute plans of player: number
zone deck: pile, hidden
zone hand: row, seen by its holder
zone yard: row, in play
event (who: player) knocks
phase main
action knock in main phase, only if your yard is not empty {
  announce you knock
  choose an animal in your yard
  gain 1 luck
}
action fetch in main phase, only if your yard is not empty: move the top card of your deck to your hand
action hide in main phase, only if your yard is not empty {
  move the leftmost card in your yard to your deck
  shuffle your deck
  move the top card of your deck to your yard
}
action tease in main phase, only if your yard is not empty {
  give +1 size to the leftmost card in your yard
  give -1 size to the leftmost card in your yard
}
action end in main phase, passes
animal "Hen" { size 1 }
animal "Cow" { size 5 }
animal "Owl" { size 2; when a player knocks, if this is in hand: may: give +1 size to this }
"#;
    Shelf::with_source(source).build()
});

fn seated(own: Value, other: Value, seed: u64) -> Seat {
    Seat::at(&BARN, json!({"players": [own, other]}), Seed(seed))
}

fn ids(seat: &Seat) -> Vec<PieceId> {
    let pieces = seat.client.scene().places.values().flatten();
    pieces.filter_map(|piece| piece.id).collect()
}

/// All that the seat is sent, if it makes these moves and asks about all that it sees.
fn bytes(seat: &mut Seat, moves: &[&str]) -> Vec<String> {
    for label in moves {
        seat.choose(label);
        for id in ids(seat) {
            seat.client.wonder_about(Subject::Card(id));
        }
        seat.wait();
    }
    seat.wire.bytes.clone()
}

#[test]
fn hidden_cards_and_their_order_change_no_byte() {
    let play = |deck: [&str; 3], hand: [&str; 2]| {
        let own = json!({"deck": deck, "yard": ["Cow"]});
        let other = json!({"deck": deck, "hand": hand});
        let moves = ["Fetch", "Tease", "End", "Tease"];
        bytes(&mut seated(own, other, 1), &moves)
    };
    let one = play(["Hen", "Cow", "Hen"], ["Hen", "Hen"]);
    assert_eq!(one, play(["Owl", "Hen", "Hen"], ["Cow", "Owl"]));
    assert_ne!(one, play(["Hen", "Cow", "Cow"], ["Hen", "Hen"]));
}

#[test]
fn a_question_that_a_hidden_card_asks_changes_no_byte() {
    let play = |hidden: &str| {
        let own = json!({"yard": ["Cow", "Hen"]});
        let mut seat = seated(own, json!({"hand": [hidden]}), 1);
        let bytes = bytes(&mut seat, &["Knock", "Cow (your yard)"]);
        let record = seat.wire.far_end.recording().record().to_json();
        (bytes, record.matches("\"move\"").count())
    };
    let ((plain, plain_moves), (trapped, trapped_moves)) = (play("Hen"), play("Owl"));
    assert_eq!((plain_moves, trapped_moves), (2, 3));
    assert_eq!(plain, trapped);
}

#[test]
fn nothing_tells_which_copy_comes_out_of_a_shuffle() {
    let (mut tops, mut games) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        let own = json!({"deck": ["Hen"], "yard": ["Hen"]});
        games.push(bytes(&mut seated(own, json!({}), seed), &["Tease", "Hide"]));
        // The same chance, where the two can be told apart.
        let mut marked = seated(json!({"deck": ["Cow"], "yard": ["Hen"]}), json!({}), seed);
        marked.choose("Hide");
        let mut pieces = marked.client.scene().places.values().flatten();
        tops.extend(pieces.find_map(|piece| piece.card.card.clone()));
    }
    assert!(tops.contains(&"Hen".into()) && tops.contains(&"Cow".into()));
    assert!(games.iter().all(|game| *game == games[0]));
}

#[test]
fn a_card_keeps_its_id_until_the_seat_loses_track_of_it() {
    let mut alone = seated(json!({"yard": ["Hen"]}), json!({}), 1);
    let before = ids(&alone);
    alone.choose("Tease");
    assert_eq!(ids(&alone), before);

    let mut mixed = seated(json!({"deck": ["Hen"], "yard": ["Hen"]}), json!({}), 1);
    let mut seen = ids(&mixed);
    for _ in 0..4 {
        mixed.choose("Hide");
        let [id] = ids(&mixed)[..] else {
            panic!("one card lies open");
        };
        assert!(!seen.contains(&id));
        seen.push(id);
    }
}

#[test]
fn a_preview_of_targets_does_not_tell_what_a_move_would_bring_to_light() {
    let source = r#"
game "well" { players 2 }
kind coin
zone deck: pile, hidden
zone hand: row, seen by its holder
zone rim: row, in play
phase main
action toss (card: coin in your hand) in main phase {
  if the top card of your deck is "Gold": move a chosen coin in your rim to your hand
}
coin "Gold" { flavor "Bright." }
coin "Tin" { flavor "Dull." }
"#;
    let rules = Shelf::with_source(source).build();
    let offer = |deck: [&str; 2]| {
        let own = json!({"deck": deck, "hand": ["Tin"], "rim": ["Tin", "Gold"]});
        Seat::at(&rules, json!({"players": [own, {}]}), Seed(1))
            .wire
            .bytes
    };
    let bytes = offer(["Gold", "Tin"]);
    assert!(bytes.iter().any(|message| message.contains("preview")));
    assert_eq!(bytes, offer(["Tin", "Gold"]));
}
