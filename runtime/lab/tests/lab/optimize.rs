//! The search for the strongest deck.

use evc_agents::AgentKind;
use evc_lab::{BestDeck, OptimizeOptions, Optimizer, Shard, Simulation, Workers};
use evc_testing::Shelf;
use evc_testing::samples::deck_with;
use evc_vm::{Seed, Setup};

use crate::{deck, peers_and};

/// Each is the worst card of the set without the other.
const COMBINATION: &str = r#"
ongoing "Fuse" { id 20  cost 1  common }
instant "Bomb" { id 21  cost 1  common; when played: if you have a "Fuse" effect: deal 60 }
instant "Dud" { id 22  cost 1  common }
"#;

fn game() -> Shelf {
    peers_and(COMBINATION).file("decks/plain.deck", deck_with("3 Peer 6\n2 Peer 7\n"))
}

fn search(options: &OptimizeOptions, threads: usize) -> BestDeck {
    let optimizer = Optimizer::new(&game().build(), options.clone()).unwrap();
    optimizer.run(&Workers::new(threads))
}

fn copies(best: &BestDeck, name: &str) -> usize {
    let found = best.deck.iter().find(|card| card.name == name);
    found.map_or(0, |card| card.copies)
}

#[test]
fn a_broken_combination_is_found_and_its_deck_is_legal_and_as_strong_as_it_says() {
    let mut options = OptimizeOptions::default();
    options.games = 10_000;
    let best = search(&options, 2);
    assert!(
        copies(&best, "Fuse") >= 2 && copies(&best, "Bomb") >= 2,
        "{best:?}"
    );
    let rules = game().file("decks/best.deck", best.list()).build();
    let wins = |decks: [&str; 2], seat: usize| {
        let setup = Setup::new(&rules, decks.map(|name| deck(&rules, name)).into());
        let simulation = Simulation::new(setup.unwrap(), &[AgentKind::Greedy; 2], Seed(77), 500);
        simulation.run(Shard::WHOLE, &Workers::new(2)).outcomes.wins[seat] as f64
    };
    let rate = (wins(["best", "plain"], 0) + wins(["plain", "best"], 1)) / 1000.0;
    let strength = best.strength.unwrap();
    assert!(strength.games == 1000 && rate > 0.8 && (rate - strength.rate).abs() < 0.04);
}

#[test]
fn the_deck_has_the_cards_that_are_asked_for_whatever_the_threads() {
    let mut options = OptimizeOptions::default();
    options.games = 600;
    options.around = vec!["Dud".into(); 2];
    options.without = vec!["Bomb".into()];
    let best = search(&options, 1);
    assert!(copies(&best, "Dud") >= 2 && copies(&best, "Bomb") == 0);
    assert_eq!(format!("{best:?}"), format!("{:?}", search(&options, 3)));
}
