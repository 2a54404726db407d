//! Properties that are tried on the same cases in each run. A case that fails is shrunk.

use std::cell::RefCell;

use proptest::collection::vec;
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

/// Decisions for a generator to make a case from. They shrink towards the first of each choice.
#[derive(Clone, Debug)]
pub struct Choices(std::vec::IntoIter<Index>);

/// After `count` of them, each choice is the first.
pub fn choices(count: usize) -> impl Strategy<Value = Choices> + Clone {
    vec(any::<Index>(), count).prop_map(|indices| Choices(indices.into_iter()))
}

impl Choices {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next().map_or(0, |index| index.index(limit))
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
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
