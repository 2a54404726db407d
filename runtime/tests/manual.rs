//! What the manual says of the runtime in Rust holds, through this crate alone.

use evc_runtime::{
    Agent, Deck, Ending, Engine, Generator, Greedy, Rules, Seat, Seed, Setup, Viewer,
};

fn evil_cards() -> Rules {
    Rules::from_bundle(evc_testing::bundle_of("evil-cards")).unwrap()
}

/// Tries each option on a sample, and takes the one that scores best.
struct Trier(Generator);

impl Agent for Trier {
    fn choose(&mut self, seat: Seat<'_>) -> usize {
        let (decision, sample) = (seat.decision(), seat.sample(&mut self.0));
        assert_eq!(sample.view(Viewer::Seat(decision.seat())), seat.view());
        let score = |&option: &usize| {
            let mut game = sample.clone();
            game.apply(decision.seat(), option).unwrap();
            game.score(decision.seat()) as i64
        };
        (0..decision.option_count()).max_by_key(score).unwrap()
    }

    fn reset(&mut self, seed: Seed) {
        self.0 = Generator::new(seed);
    }
}

#[test]
fn an_agent_of_ones_own_gets_the_decision_the_view_and_samples() {
    let rules = evil_cards();
    let setup = Setup::new(&rules, vec![rules.deck("bees").unwrap(); 2]).unwrap();
    let mut game = setup.start_with_events(Seed(1));
    let mut agents: [Box<dyn Agent>; 2] = [
        Box::new(Trier(Generator::new(Seed(2)))),
        Box::new(Greedy::new(Seed(3))),
    ];
    while let Some(decision) = game.decision() {
        let option = agents[decision.seat()].choose(decision.into());
        game.apply(decision.seat(), option).unwrap();
    }
    let Some(&Ending::Won(winner)) = game.ending() else {
        panic!("{:?}", game.ending());
    };
    let last = game.events(Viewer::Spectator).last().unwrap().text;
    assert!(
        last.starts_with(&format!("Player {} win", winner + 1)),
        "{last}"
    );
}

#[test]
fn a_deck_that_breaks_a_rule_is_refused() {
    let problem = Deck::legal(&evil_cards(), &["Pig"]).unwrap_err();
    assert!(problem.contains("this deck has 1"), "{problem}");
}

#[test]
fn the_engine_is_a_function_from_string_to_string() {
    let answer = Engine::new(evil_cards()).respond(r#"{"request": "about"}"#);
    assert!(answer.contains(r#""game":"evil-cards""#), "{answer}");
}
