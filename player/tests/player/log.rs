//! The log tells the truth, once, and without the rules' bookkeeping.

use evc_terms::sentence::Voice;
use evc_testing::{EVIL_CARDS, GAMES, Shelf, built_in, full_table, random_move, repository};
use evc_vm::stage::{Journal, Weight};
use evc_vm::{Bookmark, Game, Generator, Move, Rules, Seed, Viewer};
use serde_json::{Value, json};

use crate::wire::laid_out;

/// With two spaces for each event that a line is part of.
fn log(game: &Game, since: Bookmark) -> String {
    let voice = Voice {
        names: ["You", "Ann", "Ben", "Cy"].map(Into::into).into(),
        you: Some(0),
    };
    let journal = Journal::from_iter(game.log_since(since, Viewer::Seat(0)));
    let rows = journal.lines.iter().map(|(line, _)| {
        let cause = line.cause.as_ref().map(|cause| format!(" ({cause})"));
        let indent = "  ".repeat(line.depth.into());
        format!(
            "{indent}{}{}\n",
            voice.say(&line.sentence),
            cause.unwrap_or_default()
        )
    });
    rows.collect()
}

fn take(game: &mut Game, wanted: Value) {
    let wanted: Move = serde_json::from_value(wanted).unwrap();
    let decision = game.decision().unwrap();
    let (seat, option) = (decision.seat(), decision.find(&wanted).unwrap());
    game.apply(seat, option).unwrap();
}

/// The game after one move from a position, and the log of that move.
fn after(rules: &Rules, players: Value, made: Value) -> (Game, String) {
    let mut game = laid_out(rules, json!({"players": players})).start_with_events(Seed(1));
    let start = game.bookmark();
    take(&mut game, made);
    let log = log(&game, start);
    (game, log)
}

#[test]
fn a_change_stands_under_an_event_only_if_it_is_part_of_it_and_a_death_is_told_once() {
    let players = json!([{}, {"minions": ["Tiny Turtle", "Ravioli Runt"]}]);
    let (_, log) = after(&EVIL_CARDS, players, json!({"action": "end"}));
    let expected = "\
Round 1 · Ann's turn
Ann's EP: 0 → 2
Tiny Turtle attacks
  Your Fortress: 60 → 59
Ravioli Runt attacks
  Your Fortress: 59 → 58
Tiny Turtle's Morale: 1 → 0
Tiny Turtle expires and is destroyed
Ravioli Runt's Morale: 1 → 0
Ravioli Runt expires and is destroyed
";
    assert_eq!(log, expected);
}

const CARDS: &str = r#"
minion "Ghost" { id 1  cost 0  level 0  morale 1  UNDEAD  common; when this expires: deal 2 }
instant "Storm" {
  id 2  cost 1  common
  when played {
    deal 1
    destroy each enemy minion
    at your next end phase {
      gain 1 defense
      deal 3
    }
  }
}
"#;

#[test]
fn a_reaction_stands_under_its_event_and_does_not_make_a_death_be_told_again() {
    let rules = Shelf::on_evil_cards_rules(CARDS).build();
    let players = json!([{}, {"minions": ["Ghost"]}]);
    let (_, log) = after(&rules, players, json!({"action": "end"}));
    let end = "Ghost expires and is destroyed\n  Your Fortress: 60 → 58 (Ghost)\n";
    assert!(log.ends_with(end), "{log}");
}

#[test]
fn what_a_card_does_with_the_rules_verbs_leads_to_the_cards_own_line() {
    let shelf = Shelf::on_evil_cards_rules(CARDS);
    let own = json!({"ep": 1, "hand": ["Storm"], "defense": 50});
    let players = json!([own, {"minions": ["Ghost"]}]);
    let (mut game, log) = after(
        &shelf.build(),
        players,
        json!({"card": "Storm", "action": "play"}),
    );
    let expected = "\
You play Storm
  Your EP: 1 → 0
  Ann's Fortress: 62 → 61 (Storm)
  Ghost is destroyed (Storm)
  Storm is destroyed
";
    assert_eq!(log, expected);
    take(&mut game, json!({"action": "end"}));
    let source = shelf.text("cards.evc");
    let line_of = |text: &str| {
        let mut events = game.events(Viewer::Referee);
        let event = events.find(|event| event.text.contains(text)).unwrap();
        assert_eq!(event.file.as_deref(), Some("cards.evc"), "{text}");
        source
            .lines()
            .nth(event.line.unwrap() as usize - 1)
            .unwrap()
    };
    for (event, line) in [
        ("62 → 61", "deal 1"),
        ("Ghost is destroyed", "destroy each enemy minion"),
        ("Ghost moves", "destroy each enemy minion"),
        ("50 → 51", "gain 1 defense"),
        ("61 → 58", "deal 3"),
    ] {
        assert_eq!(line_of(event).trim(), line);
    }
}

#[test]
fn a_delayed_effect_is_put_down_to_the_card_that_made_it() {
    let source = r#"
verb curse the foe: at your next end phase { gain 2 defense; deal 3 }
instant "Hex: Part Two" {
  id 1  cost 0  common
  when played {
    curse the foe
    at your next end phase: gain 1 defense
  }
}
"#;
    let shelf = Shelf::on_evil_cards_rules(source);
    let players = json!([{"hand": ["Hex: Part Two"], "defense": 50}, {}]);
    let (mut game, _) = after(&shelf.build(), players, json!({"action": "play"}));
    let start = game.bookmark();
    take(&mut game, json!({"action": "end"}));
    let events = game.events_since(start, Viewer::Referee);
    let changes = events.filter(|event| event.text.contains("defense"));
    let origins: Vec<_> = changes.map(|event| (event.cause, event.line)).collect();
    let expected = [4, 4, 8].map(|line| (Some("Hex: Part Two".to_owned()), Some(line)));
    assert_eq!(origins, expected);
}

#[test]
fn an_event_that_does_not_tell_of_a_death_leaves_the_move_in_the_log() {
    let source = r#"
game "moor" { players 2 }
kind animal
zone field: row, in play
zone grave: pile
event (who: player) hunts
event (prey: animal) takes (amount: number) damage (from (hunter: animal))
phase main
action hunt (prey: animal in your field) in main phase {
  announce you hunt
  enemy may, asking "Do you watch?": do nothing
  announce prey takes 3 damage
  move prey to your grave
}
animal "Hare" { flavor "Quick." }
"#;
    let rules = Shelf::with_source(source).build();
    let players = json!([{"field": ["Hare"]}, {}]);
    let (mut game, _) = after(&rules, players, json!({"action": "hunt"}));
    take(&mut game, json!({"action": "yes"}));
    let expected = "\
You hunt
  Ann answers “Do you watch?”: Yes
  Hare takes 3 damage
    Hare goes to your grave
";
    let log = log(&game, Bookmark::default());
    assert!(log.contains(expected), "{log}");
}

#[test]
fn bookkeeping_is_left_out_and_a_new_card_never_had_its_printed_value() {
    let source = r#"
game "fair" { players 2 }
kind animal
attribute size of animal: number, shown
attribute ticket of animal: number, shown, minor
zone gate: row, shared
zone pen: row, in play
zone barn: pile
phase main
action buy in main phase {
  let new = conjure "Hen" in your pen
  set size of new to 3
  set ticket of new to 7
  give +1 size to new
  move new to gate
  move new to your barn
}
animal "Hen" { size 9 }
"#;
    let rules = Shelf::with_source(source).build();
    let (_, log) = after(&rules, json!([{}, {}]), json!({"action": "buy"}));
    let expected = "\
Hen appears in your pen
Hen's size: 3
Hen's size: 3 → 4
Hen goes to your barn
";
    assert_eq!(log, expected);
    let without = Shelf::with_source(&source.replace(", minor", "")).build();
    assert_eq!(without.behaviour_hash(), rules.behaviour_hash());
}

fn played_at_random(rules: &Rules) -> Game {
    let mut game = full_table(rules).start_with_events(Seed(2));
    let mut random = Generator::new(Seed(2));
    for _ in 0..80 {
        if let Some((seat, option)) = random_move(&game, &mut random) {
            game.apply(seat, option).unwrap();
        }
    }
    game
}

#[test]
fn in_every_game_a_line_is_part_of_an_announced_event_or_of_nothing() {
    for name in GAMES {
        let game = played_at_random(&built_in(name));
        let mut open = Vec::new();
        for line in game.log_since(Bookmark::default(), Viewer::Seat(0)) {
            assert!(usize::from(line.depth) <= open.len(), "{name}: {line:?}");
            open.truncate(line.depth.into());
            open.extend((line.weight == Weight::Major).then_some(line));
        }
        let text = log(&game, Bookmark::default());
        for noise in ["For slot", "free to discard", "Player", "{", "from nothing"] {
            assert!(!text.contains(noise), "{name}: {noise}");
        }
    }
}

#[test]
fn a_bundle_of_the_first_release_gives_a_log_that_speaks_to_its_player() {
    let bundle = evc_host::read_text(&repository().join("tests/stored/1/game.evb")).unwrap();
    let game = played_at_random(&Rules::from_bundle(&bundle).unwrap());
    let text = log(&game, Bookmark::default());
    for words in [
        "You draw ",
        "\nYou play ",
        "\nAnn plays ",
        "\n  Your Energy: ",
    ] {
        assert!(text.contains(words), "`{words}` is not in:\n{text}");
    }
    assert!(!text.contains("Player"));
}
