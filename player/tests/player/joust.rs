//! A small game with targets, abilities, a stack, attachments and two-faced cards.

use std::sync::LazyLock;

use evc_testing::Shelf;
use evc_vm::{Game, Rules, Setup, Viewer};
use serde_json::{Value, json};

use crate::wire::laid_out;

const SOURCE: &str = r#"
use library "attachments"

game "joust" { players 2 }
kind unit
kind gear
kind spell
kind ability
attribute wounds of unit: number, shown, in play only
attribute life of player: number, shown, starts at 9, title "Life"
zone hand: row, seen by its holder
zone field: row, in play, holds unit
zone rack: row, in play, holds gear
zone traps: row, in play, seen by its holder, holds spell
zone lists: row, shared
zone queue: row, shared, holds ability
zone done: pile, shared
abilities wait in the queue

event (card: card) takes effect: at once
trigger when cast = this takes effect
verb wound (target: unit): give +1 wounds to target

phase main
action muster (card: unit in your hand) in main phase {
  let place = a chosen number from 1 to (count of your field + 1), asking "Where?"
  move card to place place of your field
}
action cast (card: spell in your hand) in main phase, only if card can be played {
  move card to the lists
  prepare card
}
action use (card: your card) in main phase, only if card can be activated {
  activate card
  move each card in the queue to the lists
}
action charge with (attacker: your unit) (defender: enemy unit) in main phase, only if attacker is "Lancer" {
  wound defender
}
action resolve in main phase, only if the lists is not empty {
  let next = the rightmost card in the lists
  if next is an ability: carry out next
  else: announce next takes effect
  move next to the done
}
action end in main phase, passes

table { shared column lists; option "Where?": at field }

unit "Ant" { flavor "Small." }
unit "Ox" { flavor "Large." }
unit "Lancer" { flavor "Keen." }
unit "Mage" {
  lose 1 life, targeting an enemy unit: wound it
  lose 2 life, at once: turn this over
  turns into "Wolf (wild)"
}
uncollectible unit "Wolf (wild)" { printed as "Wolf" }
gear "Helm" { at will, at once, targeting a unit: attach this to it }
spell "Zap" { target a unit; when cast: wound it }
spell "Curse" { target a player; when cast: that player loses 3 life }
spell "Gift" { when cast: each of your units gains { at your main phase: gain 1 life } }
"#;

pub static JOUST: LazyLock<Rules> = LazyLock::new(|| Shelf::with_source(SOURCE).build());

/// Against an Ant and an Ox.
pub fn joust(own: Value) -> Setup {
    laid_out(&JOUST, json!({"players": [own, {"field": ["Ant", "Ox"]}]}))
}

/// Of the Ant and the Ox.
pub fn wounds(game: &Game) -> Vec<i64> {
    let view = game.view(Viewer::Referee);
    let field = view.players[1].zones["field"].iter();
    field
        .map(|it| it.attributes["wounds"].as_i64().unwrap())
        .collect()
}
