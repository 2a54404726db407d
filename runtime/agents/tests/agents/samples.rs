//! What an agent takes the hidden cards to be.

use evc_agents::{AgentKind, Seat};
use evc_testing::{EVIL_CARDS, Shelf, all_games, built_in, full_table, random_move, repository};
use evc_vm::{Deck, Game, Generator, Seed, Setup, Viewer};
use serde_json::{Value, json};

use crate::search::{play_turns, position};

/// The names in some zones of a seat, in a sample for the first seat.
fn sampled(game: &Game, seed: u64, seat: usize, zones: &[&str]) -> Vec<String> {
    let sample = Seat::from(game.decision_of(0).unwrap()).sample(&mut Generator::new(Seed(seed)));
    let view = sample.view(Viewer::Referee);
    let cards = zones
        .iter()
        .flat_map(|&zone| &view.players[seat].zones[zone]);
    cards.filter_map(|card| card.card.clone()).collect()
}

fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names
}

#[test]
fn a_game_that_does_not_trail_its_cards_looks_the_same_and_can_still_be_sampled() {
    let mut random = Generator::new(Seed(7));
    for rules in all_games() {
        let setup = full_table(rules);
        let (mut game, mut plain) = (setup.start(Seed(7)), setup.unstarted());
        plain.stop_trailing_cards();
        plain.restart(&setup, Seed(7));
        for _ in 0..200 {
            let Some((seat, option)) = random_move(&game, &mut random) else {
                break;
            };
            let viewer = Viewer::Seat(seat);
            assert_eq!(plain.view(viewer), game.view(viewer), "{}", rules.name());
            let sample = Seat::from(plain.decision_of(seat).unwrap()).sample(&mut random);
            assert_eq!(sample.view(viewer).round, game.round());
            game.apply(seat, option).unwrap();
            plain.apply(seat, option).unwrap();
        }
    }
}

#[test]
fn it_knows_its_own_deck_but_not_the_order() {
    let deck = ["Chicken", "Duck", "Giant Pig", "Pig", "Turkey"];
    let game = position(&EVIL_CARDS, json!([{ "deck": deck }]));
    let orders: Vec<_> = (0..5)
        .map(|seed| sampled(&game, seed, 0, &["deck"]))
        .collect();
    assert!(orders.iter().all(|order| sorted(order.clone()) == deck));
    assert!(orders.iter().any(|order| *order != orders[0]));
}

#[test]
fn where_it_has_seen_no_enemy_card_it_expects_the_pool_that_the_rules_name() {
    let game = position(
        &EVIL_CARDS,
        json!([{}, { "deck": vec!["Poison Cloud"; 20] }]),
    );
    let names = sampled(&game, 1, 1, &["deck"]);
    for card in names.iter().map(|name| EVIL_CARDS.card(name).unwrap()) {
        assert!(
            card.kind() == "minion" && card.design().handlers.is_empty(),
            "{}",
            card.name()
        );
    }
    Deck::legal(&EVIL_CARDS, &names).unwrap();
}

#[test]
fn it_fills_the_enemy_deck_with_legal_cards_like_those_it_has_seen() {
    let enemy = json!({ "discard": ["Busy Bee", "Venomatrix"], "deck": vec!["Pig"; 18] });
    let game = position(&EVIL_CARDS, json!([{}, enemy]));
    for seed in 0..10 {
        let names = sampled(&game, seed, 1, &["deck", "discard"]);
        Deck::legal(&EVIL_CARDS, &names).unwrap();
        let is_like = |name: &&String| {
            let tags = EVIL_CARDS
                .card(name)
                .unwrap()
                .attributes()
                .get("archetypes")
                .map(Value::to_string);
            tags.is_some_and(|tags| tags.contains("BEE") || tags.contains("BOSS"))
        };
        assert!(names.iter().filter(is_like).count() >= 15, "{names:?}");
    }
}

#[test]
fn it_remembers_enemy_cards_that_were_shuffled_away() {
    let enemy = json!({ "discard": ["Poison Cloud", "Pacifier", "Pacifier", "Pig"] });
    let mut game = position(&EVIL_CARDS, json!([{}, enemy]));
    play_turns(&mut game, AgentKind::Greedy, 1);
    assert!(game.view(Viewer::Seat(0)).players[1].zones["discard"].is_empty());
    let names = sorted(sampled(&game, 1, 1, &["deck", "hand"]));
    assert_eq!(names, ["Pacifier", "Pacifier", "Pig", "Poison Cloud"]);
}

#[test]
fn cards_that_were_bought_stay_with_their_buyer_in_a_sample() {
    let rules = built_in("bazaar");
    let mut game = Setup::new(&rules, vec![Deck::default(); 3])
        .unwrap()
        .start(Seed(1));
    let mut agent = AgentKind::Greedy.build(Seed(1));
    while let Some(decision) = game
        .decision()
        .filter(|now| game.round() < 8 || now.seat() != 0)
    {
        game.apply(decision.seat(), agent.choose(decision.into()))
            .unwrap();
    }
    let view = game.view(Viewer::Referee);
    let real = view.players[0].zones["deck"]
        .iter()
        .filter_map(|card| card.card.clone());
    let real = sorted(real.collect());
    assert!(real.len() > 3);
    assert_eq!(sorted(sampled(&game, 1, 0, &["deck"])), real);
}

/// A game of the small pack in `secrets.evc`, after some moves that are given by their labels.
fn with_secrets(seed: u64, moves: &[&str]) -> Game {
    let rules = Shelf::at(repository().join("tests/tabletop/secrets.evc")).build();
    let mut game = evc_testing::full_table(&rules).start(Seed(seed));
    for wanted in moves {
        let decision = game.decision().unwrap();
        let mut options = decision.options().into_iter();
        let option = options.position(|option| option.label.starts_with(wanted));
        game.apply(decision.seat(), option.expect(wanted)).unwrap();
    }
    game
}

/// As the referee sees them, for the seat that is to move.
fn samples(game: &Game) -> impl Iterator<Item = evc_vm::View> {
    (0..60).map(|seed| {
        let seat = Seat::from(game.decision().unwrap());
        seat.sample(&mut Generator::new(Seed(seed)))
            .view(Viewer::Referee)
    })
}

fn all_names(view: &evc_vm::View) -> Vec<String> {
    let sides = view.players.iter().chain([&view.shared]);
    let cards = sides.flat_map(|side| side.zones.values().flatten());
    sorted(cards.filter_map(|card| card.card.clone()).collect())
}

#[test]
fn a_sample_has_just_the_cards_of_the_pack() {
    let game = with_secrets(1, &[]);
    let pack = all_names(&game.view(Viewer::Referee));
    assert_eq!(pack.len(), 12);
    assert!(samples(&game).all(|sample| all_names(&sample) == pack));
}

#[test]
fn a_sample_fits_a_hint_and_is_free_otherwise() {
    let game = with_secrets(2, &["Hint", "RED"]);
    let rack = |view: &evc_vm::View, attribute: &str| {
        let cards = view.players[1].zones["rack"].iter();
        Vec::from_iter(cards.map(|card| card.attributes[attribute].clone()))
    };
    let real = game.view(Viewer::Referee);
    assert!(samples(&game).all(|sample| rack(&sample, "colour") == rack(&real, "colour")));
    assert!(samples(&game).any(|sample| rack(&sample, "rank") != rack(&real, "rank")));
}

#[test]
fn a_sample_tells_nothing_of_a_private_attribute_or_a_secret_turn() {
    let bids = |moves: &[&str]| {
        let game = with_secrets(3, moves);
        Vec::from_iter(samples(&game).map(|view| view.players[0].attributes["bid"].clone()))
    };
    assert_eq!(bids(&["Offer 3"]), bids(&["Offer 17"]));
    assert!(bids(&["Offer 3"]).windows(2).any(|pair| pair[0] != pair[1]));

    let outcomes = |moves: &[&str]| {
        let game = with_secrets(3, moves);
        let finished = (0..20).map(|seed| {
            let seat = Seat::from(game.decision().unwrap());
            let mut sample = seat.sample(&mut Generator::new(Seed(seed)));
            while let Some(decision) = sample.decision().filter(|it| it.phase().is_none()) {
                sample.apply(decision.seat(), 0).unwrap();
            }
            sample.view(Viewer::Referee)
        });
        Vec::from_iter(finished)
    };
    assert!(outcomes(&["Auction", "3", "Cash"]) == outcomes(&["Auction", "17", "Cash"]));
}
