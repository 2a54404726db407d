//! A small game with each sort of tabletop decision.

pub const FAIR: &str = r#"
game "fair" { players 2; everybody is on one team; final score = your coins }
kind toy
choice colour: Red, Blue
attribute colour of toy: colour, shown, title "Colour"
attribute coins of player: number, shown, title "Coins"
zone shelf: stacks by name, shared
zone hand: row, seen by its holder
zone hat: row, seen by all but its holder
zone box: pile
setup {
  repeat 3 times: conjure "Ball" in the shelf
  conjure "Kite" in the shelf
  conjure "Doll" in your hand
  conjure "Drum" in your hand
  conjure "Top" in your hand
  conjure "Yoyo" in your hat
  conjure "Whistle" in your hat
}
phase main
action buy (card: toy in the shelf) in main phase: move card to your box
action pack in main phase: move 2 chosen cards in your hand to your box
action tidy in main phase: move each card in your hand to your box in any order
action bid in main phase: set your coins to a chosen number from 0 to 99
action ask in main phase: tell each player which cards in your hat have colour Red
action leave in main phase: the game ends
toy "Ball" { Red }
toy "Kite" { Blue }
toy "Doll" { Red }
toy "Drum" { Red }
toy "Top" { Blue }
toy "Yoyo" { Red }
toy "Whistle" { Blue }
"#;

/// The names of the cards in a zone of the first seat.
pub fn own(game: &evc_vm::Game, zone: &str) -> Vec<String> {
    let view = game.view(evc_vm::Viewer::Referee);
    let cards = view.players[0].zones[zone].iter();
    cards.filter_map(|card| card.card.clone()).collect()
}
