//! What the actor and the critic make of the summed rows of some features.
//!
//! The first lane of a sum counts as it is. In the actor, each other lane of an option is multiplied
//! by that of the situation, so each card can learn when it is good. In the critic they are hidden
//! units, which add and take away by turns.

use std::array::from_fn;

use evc_vm::weights::{LANES, Row, Weights};
use evc_vm::{Generator, Seed};

/// What a product of two lanes counts for.
const PRODUCT: f32 = 0.15;
/// What a hidden unit counts for.
const UNIT: f32 = 0.5;
/// The lanes differ by so much at first, or they would all learn the same.
const FIRST_WEIGHT: f32 = 0.1;

pub(super) fn untrained(seed: Seed) -> Weights {
    let (mut weights, mut random) = (Weights::all(0.0), Generator::new(seed));
    for row in 0..=u16::MAX {
        for weight in &mut weights.row_mut(row)[1..] {
            *weight = (random.below(201) as f32 - 100.0) / 100.0 * FIRST_WEIGHT;
        }
    }
    weights
}

/// What each lane of an option counts for in a situation.
#[inline]
pub(super) fn factors(situation: &Row) -> Row {
    from_fn(|lane| {
        if lane == 0 {
            1.0
        } else {
            PRODUCT * situation[lane]
        }
    })
}

/// How a rating changes with each lane of the situation.
#[inline]
pub(super) fn slopes_of_situation(option: &Row) -> Row {
    from_fn(|lane| {
        if lane == 0 {
            0.0
        } else {
            PRODUCT * option[lane]
        }
    })
}

/// What each lane counts for in the critic's value.
#[inline]
pub(super) fn units(situation: &Row) -> Row {
    from_fn(|lane| match lane {
        0 => 1.0,
        _ if situation[lane] <= 0.0 => 0.0,
        _ if lane % 2 == 0 => UNIT,
        _ => -UNIT,
    })
}

/// In a fixed order that suits vector instructions.
#[inline]
pub(super) fn dot(one: &Row, other: &Row) -> f32 {
    let mut quarters = [0.0; 4];
    for lane in 0..LANES {
        quarters[lane % 4] += one[lane] * other[lane];
    }
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// Makes the ratings of some options into chances that add up to 1. It gives what a rating times
/// the `sharpness` is above the logarithm of its chance.
#[inline]
pub(super) fn into_chances(
    options: &mut [(usize, f32)],
    sharpness: f32,
) -> impl FnOnce() -> f32 + use<> {
    const HOPELESS: f32 = -16.0;
    let best = options.iter().fold(f32::MIN, |best, it| best.max(it.1));
    let mut total = 0.0;
    for (_, rating) in options.iter_mut() {
        let behind = (*rating - best) * sharpness;
        *rating = if behind > HOPELESS {
            libm::expf(behind)
        } else {
            0.0
        };
        total += *rating;
    }
    options.iter_mut().for_each(|(_, chance)| *chance /= total);
    move || best * sharpness + libm::logf(total)
}

/// The place of one of them, by their chances.
#[inline]
pub(super) fn draw(chances: &[(usize, f32)], random: &mut Generator) -> usize {
    const STEPS: usize = 1 << f32::MANTISSA_DIGITS;
    let mut left = random.below(STEPS) as f32 / STEPS as f32;
    let is_drawn = |&(_, chance): &(usize, f32)| {
        left -= chance;
        left < 0.0
    };
    // Rounding may leave a little over.
    let last = || chances.iter().rposition(|(_, chance)| *chance > 0.0);
    chances.iter().position(is_drawn).or_else(last).unwrap_or(0)
}
