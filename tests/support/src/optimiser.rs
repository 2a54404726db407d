//! Plays optimised bytecode beside bytecode that is run as it is stored.

use evc_vm::{Deck, Ending, Game, Generator, Rules, Seed, Setup, Viewer};

use crate::random_move;

const MAX_MOVES: usize = 400;

/// Bundled decks, or any cards at all where the game has a deck for each player to build.
fn decks(name: &str, rules: &Rules, number: u64, random: &mut Generator) -> Vec<Deck> {
    let bundled: Vec<Deck> = rules.decks().collect();
    let designs = rules.designs().len();
    let mut any_card = || evc_bytecode::DesignId::new(random.below(designs));
    let deck = |seat: usize| match name {
        "evil-cards" if !number.is_multiple_of(3) => {
            Deck::of_designs((0..20).map(|_| any_card()).collect())
        }
        "evil-cards" | "reapers" | "arena" => {
            bundled[(number as usize / 3 + seat) % bundled.len()].clone()
        }
        _ => rules.default_deck(seat).unwrap(),
    };
    (0..*rules.seats().end()).map(deck).collect()
}

/// Makes the same random moves in both games.
fn play_side_by_side(mut games: [Game; 2], random: &mut Generator, context: &str) -> [Game; 2] {
    for moves in 0..MAX_MOVES {
        let [fast, plain] = &games;
        let options = |game: &Game| game.decision().map(|d| (d.seat(), d.options()));
        assert_eq!(options(fast), options(plain), "{context}, move {moves}");
        let Some((seat, option)) = random_move(fast, random) else {
            break;
        };
        for game in &mut games {
            game.apply(seat, option).unwrap();
        }
    }
    games
}

/// Plays games both ways, and compares them at each decision and at the end.
pub fn play_both_ways(name: &str, optimised: &Rules, games: u64, random: &mut Generator) {
    let unoptimised = optimised.unoptimised();
    for number in 0..games {
        let decks = decks(name, optimised, number, random);
        // A game that keeps its events takes other paths through the optimised code.
        let start = |rules: &Rules| {
            let setup = Setup::new(rules, decks.clone()).unwrap();
            match number % 5 {
                0 => setup.start_with_events(Seed(number)),
                _ => setup.start(Seed(number)),
            }
        };
        let context = format!("{name}, game {number}");
        let games = [optimised, &unoptimised].map(start);
        let [fast, plain] = play_side_by_side(games, random, &context).map(|mut game| {
            let events: Vec<_> = game.events(Viewer::Referee).collect();
            let views = [Viewer::Referee, Viewer::Seat(0)].map(|viewer| game.view(viewer));
            (game.ending().cloned(), game.score(0), views, events)
        });
        // Each way counts its own steps, so an endless loop is stopped at different places.
        if !matches!(
            (&fast.0, &plain.0),
            (Some(Ending::Faulty(_)), Some(Ending::Faulty(_)))
        ) {
            assert_eq!(fast, plain, "{context}");
        }
    }
}
