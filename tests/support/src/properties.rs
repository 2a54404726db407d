//! Properties that are tried on the same cases in each run. A case that fails is shrunk.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// The property fails by a panic. `EVC_ROUNDS` multiplies the cases, for a longer search.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl FnMut(S::Value)) {
    let rounds = std::env::var("EVC_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let config = Config {
        cases: cases * rounds,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..Config::default()
    };
    let property = RefCell::new(property);
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        property.borrow_mut()(case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// The text with a byte changed, some dropped, some repeated, or its end cut off.
pub fn damaged(text: &str) -> impl Strategy<Value = String> + use<> {
    let text = text.to_owned();
    let byte = select(&b"0189-\"[](){},x \n"[..]);
    (0..4, any::<Index>(), 1..=40_usize, byte).prop_map(move |(way, place, length, byte)| {
        let mut bytes = text.as_bytes().to_vec();
        let start = place.index(bytes.len());
        let end = bytes.len().min(start + length);
        match way {
            0 => bytes[start] = byte,
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            _ => bytes.truncate(start),
        }
        String::from_utf8_lossy(&bytes).into_owned()
    })
}
