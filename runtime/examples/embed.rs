//! Plays a game with the runtime alone: no parser, no compiler, just a bundle.
//!
//! ```sh
//! evc build --game reapers -o reapers.evb
//! cargo run --release -p evc-runtime --example embed reapers.evb
//! ```

#![allow(clippy::disallowed_methods)]

use std::error::Error;

use evc_runtime::{Agent, Greedy, Rules, Seed, Setup, Viewer};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a bundle")?;
    let rules = Rules::from_bundle(&std::fs::read_to_string(path)?)?;
    let decks: Option<Vec<_>> = (0..*rules.seats().start())
        .map(|seat| rules.default_deck(seat))
        .collect();
    let setup = Setup::new(&rules, decks.ok_or("the bundle has no decks")?)?;

    let seed = Seed(7);
    let mut game = setup.start_with_events(seed);
    let mut agent = Greedy::new(seed.of_seat(0));
    while let Some(decision) = game.decision() {
        // A real program would show `decision.prompt()` and `decision.options()` to a person.
        let option = agent.choose(decision.into());
        game.apply(decision.seat(), option)?;
    }
    for event in game.events(Viewer::Spectator) {
        println!("{}", event.text);
    }
    Ok(())
}
