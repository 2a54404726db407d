//! The best way to lay a hand costs as little as any way that a plain search finds.

use evc_testing::{Shelf, check};
use evc_vm::{Seed, Setup, Viewer};
use proptest::collection::vec;
use serde_json::json;

const GAME: &str = r#"
game "melds" { players 1 }
allow unused
kind tile
choice colour: A, B, C
attribute colour of tile: colour
attribute rank of tile: number
attribute deadwood of player: number, shown, base total rank of leftovers of their hand
zone hand: row
for each colour, rank 1 to 5: tile "{colour}{rank}" {}
melds {
  sets of 3 to 4 by rank
  runs of 3 or more by rank within colour
  leftovers cost their rank
}
phase main
action rest in main phase, passes
"#;

/// A colour and a rank.
type Tile = (usize, i64);

fn is_meld(mut tiles: Vec<Tile>) -> bool {
    tiles.sort_unstable();
    let is_set = tiles.len() <= 4 && tiles.iter().all(|tile| tile.1 == tiles[0].1);
    let is_run = tiles
        .windows(2)
        .all(|pair| pair[1] == (pair[0].0, pair[0].1 + 1));
    tiles.len() >= 3 && (is_set || is_run)
}

/// Tries every subset as a meld.
fn least_deadwood(hand: &[Tile]) -> i64 {
    let part = |bits: usize| {
        let tiles = hand.iter().enumerate();
        Vec::from_iter(
            tiles
                .filter(|(at, _)| bits >> at & 1 != 0)
                .map(|(_, &tile)| tile),
        )
    };
    let melds = (0..1 << hand.len()).filter(|&bits| is_meld(part(bits)));
    let unlaid = hand.iter().map(|tile| tile.1).sum();
    (melds.map(|bits| least_deadwood(&part(!bits)))).fold(unlaid, i64::min)
}

#[test]
fn no_way_to_lay_a_hand_leaves_less() {
    let rules = Shelf::with_source(GAME).build();
    let mut melded = 0;
    check(100, vec((0..3_usize, 1..=5_i64), 0..=10), |hand| {
        let name = |&(colour, rank): &Tile| format!("{}{rank}", ["A", "B", "C"][colour]);
        let position = json!({ "players": [{ "hand": Vec::from_iter(hand.iter().map(name)) }] });
        let setup = Setup::from_position(&rules, serde_json::from_value(position).unwrap());
        let view = setup.unwrap().start(Seed(0)).view(Viewer::Referee);
        let least = least_deadwood(&hand);
        assert_eq!(view.players[0].attributes["deadwood"], least);
        melded += usize::from(least < hand.iter().map(|tile| tile.1).sum());
    });
    assert!(melded > 20);
}
