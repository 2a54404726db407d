//! What a choice shows to the seat that makes it, and what the others are told.

use evc_testing::Shelf;
use evc_vm::{Dealer, Game, Generator, Position, Seed, Setup, Viewer};
use serde_json::{Value, json};

const RULES: &str = r#"
game "secrets" { players 2; at most 3 rounds }
kind unit
kind trick
attribute cost of card: number
attribute life of player: number, shown
adjective dearest = highest by cost
zone deck: pile, hidden
zone hand: row, seen by its holder
zone prizes: row, hidden
zone bin: pile
event (who: player) plays (card: card)
trigger when played = you play this  reads "when you play {this}"
phase main
action play (card: card in your hand) in main phase { move card to your bin; announce you play card }
action end in main phase, passes
unit "Ant" { cost 1 }
unit "Bee" { cost 2 }
trick "Trap" { cost 3 }
"#;

fn start(more: &str, players: Value) -> Game {
    let rules = Shelf::with_source(&format!("{RULES}{more}")).build();
    let position: Position = serde_json::from_value(json!({ "players": players })).unwrap();
    let setup = Setup::from_position(&rules, position).unwrap();
    setup.start_with_events(Seed(1))
}

/// The first seat has played a card with these steps. Each hidden zone holds the same three cards.
fn after(steps: &str) -> Game {
    let cards = ["Ant", "Trap", "Bee"];
    let mut game = start(
        &format!("trick \"Seek\" {{ cost 0\n when played {{\n{steps}\n}} }}"),
        json!([{ "hand": ["Seek"], "deck": cards, "prizes": cards }, { "hand": cards, "deck": cards }]),
    );
    game.apply(0, 0).unwrap();
    game
}

fn offered(game: &Game, seat: usize) -> String {
    let options = game.decision_of(seat).unwrap().options().into_iter();
    let cards = options.filter(|option| option.as_move.index.is_some());
    let names: Vec<String> = cards
        .map(|it| it.as_move.card.unwrap_or("?".into()))
        .collect();
    names.join(" ")
}

fn log(game: &Game, viewer: Viewer) -> Value {
    json!(game.events(viewer).collect::<Vec<_>>())
}

#[test]
fn a_search_shows_its_candidates_and_a_plain_pick_stays_blind() {
    let cases = [
        ("move a chosen unit in your deck to your hand", "Ant Bee"),
        (
            "move a chosen card in your deck to your hand",
            "Ant Trap Bee",
        ),
        ("move up to 2 units in enemy deck to your hand", "Ant Bee"),
        (
            "choose a card in enemy hand with cost 2 or more; move it to your hand",
            "Trap Bee",
        ),
        (
            "move a chosen dearest card in enemy hand to your hand",
            "Trap",
        ),
        (
            "let top = the top 2 cards of your deck\nmove a chosen card among top to your hand",
            "Bee Trap",
        ),
        (
            "choose one { option \"Take\" for each unit in your deck: move it to your hand }",
            "Ant Bee",
        ),
        (
            "each player secretly chooses a unit in their deck: move it to their hand",
            "Ant Bee",
        ),
        ("move a chosen unit in your prizes to your hand", "Ant Bee"),
        ("move a chosen card in your prizes to your hand", "? ? ?"),
        ("move a chosen card in enemy hand to your hand", "? ? ?"),
    ];
    for (steps, expected) in cases {
        assert_eq!(offered(&after(steps), 0), expected, "{steps}");
    }
}

#[test]
fn an_action_that_picks_cards_out_of_a_hidden_zone_shows_them() {
    let offers = |hole: &str| {
        let action = format!("action fetch (card: {hole}) in main phase: move card to your hand");
        offered(&start(&action, json!([{ "deck": ["Ant", "Trap"] }, {}])), 0)
    };
    assert_eq!(offers("unit in your deck"), "Ant");
    assert_eq!(offers("card in your deck"), "? ?");
}

#[test]
fn only_the_chooser_learns_of_the_cards_and_forgets_them_in_a_shuffle() {
    let mut game = after("move a chosen unit in your deck to your hand\nshuffle your deck");
    let deck = |game: &Game, viewer| {
        let cards = &game.view(viewer).players[0].zones["deck"];
        json!(cards.iter().map(|it| &it.card).collect::<Vec<_>>())
    };
    assert_eq!(deck(&game, Viewer::Seat(0)), json!(["Ant", null, "Bee"]));
    let mut seat = Dealer::new(&game, game.decision().unwrap().seat());
    for seed in 0..20 {
        let sample = seat.sample(&mut Generator::new(Seed(seed)));
        assert_eq!(offered(&sample, 0), "Ant Bee");
    }
    assert_eq!(deck(&game, Viewer::Seat(1)), json!([null, null, null]));
    game.apply(0, 1).unwrap();
    assert_eq!(deck(&game, Viewer::Seat(0)), json!([null, null]));
    for viewer in [Viewer::Seat(1), Viewer::Spectator] {
        let told = log(&game, viewer).to_string();
        assert!(!told.contains("Ant") && !told.contains("Bee"), "{told}");
    }
}

#[test]
fn the_cards_are_shown_to_whoever_chooses_and_not_to_their_holder() {
    let game = after("enemy chooses a unit in your deck\nmove it to your bin");
    assert_eq!(offered(&game, 1), "Ant Bee");
    assert!(!log(&game, Viewer::Seat(0)).to_string().contains("Ant"));
}

#[test]
fn declining_a_hidden_offer_leaves_no_trace_for_others() {
    let reaction = |steps| {
        format!(
            "trick \"Lurk\" {{ cost 0\n when enemy plays a card, if this is in hand {{ {steps} }} }}"
        )
    };
    let sources = [
        reaction("you may: gain 1 life"),
        reaction("move up to 1 card in your hand to your bin"),
        reaction("choose one { option \"Heal\": gain 1 life\n option \"Wait\", passes: stop }"),
        reaction("afterwards: you may: gain 1 life"),
        "trick \"Lurk\" { cost 0 }\n\
         when a player plays a card: for each \"Lurk\" in enemy hand: enemy may: move it to enemy bin"
            .into(),
    ];
    for source in sources {
        let logs = |held: &str| {
            let mut game = start(&source, json!([{ "hand": ["Ant"] }, { "hand": [held] }]));
            game.apply(0, 0).unwrap();
            let pass = game.decision_of(1).map(|it| it.option_count() - 1);
            assert_eq!(pass.is_some(), held == "Lurk", "{source}");
            pass.inspect(|&pass| game.apply(1, pass).unwrap());
            let own = log(&game, Viewer::Seat(1)).to_string();
            assert_eq!(own.contains("Player 2 chooses"), held == "Lurk");
            [Viewer::Seat(0), Viewer::Spectator].map(|viewer| log(&game, viewer))
        };
        assert_eq!(logs("Lurk"), logs("Trap"), "{source}");
    }
}

#[test]
fn a_hidden_card_is_not_named_by_the_effects_that_it_leaves() {
    let source = "trick \"Lurk\" { cost 0\n\
                  when enemy plays a card, if this is in hand: afterwards: gain 1 life }";
    let mut game = start(source, json!([{ "hand": ["Ant"] }, { "hand": ["Lurk"] }]));
    game.apply(0, 0).unwrap();
    let cause = |seat| game.events(Viewer::Seat(seat)).last().unwrap().cause;
    assert_eq!([cause(0), cause(1)], [None, Some("Lurk".into())]);
}

#[test]
fn the_answer_to_an_open_card_is_told_to_all() {
    for steps in ["you may: gain 1 life", "afterwards: you may: gain 1 life"] {
        let mut game = after(steps);
        game.apply(0, 1).unwrap();
        let told = log(&game, Viewer::Seat(1)).to_string();
        assert!(told.contains("Player 1 chooses: No"), "{steps}: {told}");
    }
}
