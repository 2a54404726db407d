//! Optimised bytecode plays the same games as bytecode that is run as it is stored.

use evc_runtime::{Generator, Seed};
use evc_testing::{GAMES, built_in, play_both_ways};

const GAMES_OF_EACH: u64 = 60;

#[test]
fn optimised_and_unoptimised_bytecode_play_the_same_games() {
    for name in GAMES {
        let rules = built_in(name);
        play_both_ways(name, &rules, GAMES_OF_EACH, &mut Generator::new(Seed(4)));
    }
}
