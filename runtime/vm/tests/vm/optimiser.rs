//! Optimised bytecode plays the same games as bytecode that is run as it is stored.

use evc_testing::{all_games, check, play_both_ways};
use evc_vm::{Generator, Seed};
use proptest::prelude::*;

#[test]
fn optimised_and_unoptimised_bytecode_play_the_same_games() {
    for rules in all_games() {
        check(2, any::<u64>(), |seed| {
            play_both_ways(rules.name(), rules, 30, &mut Generator::new(Seed(seed)));
        });
    }
}
