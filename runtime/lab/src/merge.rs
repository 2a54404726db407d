//! Whether some stored results are all the shards of one run.

use std::collections::BTreeSet;

use crate::Shard;

/// Of every stored result. Format 2 adds `gave_up`, `faults` in the groups of a sweep, and all
/// that one winner or a draw cannot say: teams, shared wins, lost games and final scores.
const FORMAT: u32 = 2;

/// A result that has no use for what format 2 adds is written in format 1, which every release
/// reads.
pub fn result_format(has_additions: bool) -> u32 {
    if has_additions { FORMAT } else { 1 }
}

/// Why some results cannot be added up. An index is that of the result at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    #[error("there is nothing to merge")]
    Empty,
    #[error("it has a format that this evc does not read")]
    UnknownFormat(usize),
    #[error("its run was interrupted, so play this shard again")]
    Interrupted(usize),
    #[error("its games kept failing, so it was stopped early: {1}")]
    GaveUp(usize, String),
    #[error("its numbers do not add up, so it was changed or damaged")]
    Damaged(usize),
    #[error("it is of another run: the {1} differ")]
    OtherRun(usize, &'static str),
    #[error("shard {1} is there twice")]
    Doubled(usize, u64),
    #[error("shard {0} of {1} is missing")]
    Missing(u64, u64),
}

impl MergeError {
    pub fn culprit(&self) -> Option<usize> {
        match *self {
            Self::UnknownFormat(index)
            | Self::Interrupted(index)
            | Self::GaveUp(index, _)
            | Self::Damaged(index)
            | Self::OtherRun(index, _)
            | Self::Doubled(index, _) => Some(index),
            Self::Empty | Self::Missing(..) => None,
        }
    }
}

/// The result of one shard, as it was read from a file.
pub(crate) trait Part {
    fn format(&self) -> u32;

    fn shard(&self) -> Shard;

    fn is_interrupted(&self) -> bool;

    fn gave_up(&self) -> Option<&str>;

    /// Whether its numbers fit one another. Its shard is a valid one.
    fn is_sound(&self) -> bool;

    /// Each thing that the shards of a run have in common, and whether these two do.
    fn comparisons(&self, other: &Self) -> Vec<(bool, &'static str)>;
}

/// Gives the first part.
pub(crate) fn check<P: Part>(parts: &[P]) -> Result<&P, MergeError> {
    let first = parts.first().ok_or(MergeError::Empty)?;
    let count = first.shard().count;
    let mut seen = BTreeSet::new();
    for (index, part) in parts.iter().enumerate() {
        let shard = part.shard();
        if !(1..=FORMAT).contains(&part.format()) {
            return Err(MergeError::UnknownFormat(index));
        }
        if let Some(problem) = part.gave_up() {
            return Err(MergeError::GaveUp(index, problem.to_owned()));
        }
        if part.is_interrupted() {
            return Err(MergeError::Interrupted(index));
        }
        if !shard.is_valid() || !part.is_sound() {
            return Err(MergeError::Damaged(index));
        }
        let mut comparisons = first.comparisons(part);
        comparisons.push((shard.count == count, "numbers of shards"));
        if let Some((_, what)) = comparisons.into_iter().find(|(is_same, _)| !is_same) {
            return Err(MergeError::OtherRun(index, what));
        }
        if !seen.insert(shard.index) {
            return Err(MergeError::Doubled(index, shard.index));
        }
    }
    match (1..=count).find(|index| !seen.contains(index)) {
        Some(missing) => Err(MergeError::Missing(missing, count)),
        None => Ok(first),
    }
}

/// Totals that can be added up in any order. They saturate, since a file may hold any numbers.
pub(crate) trait Total {
    fn add(&mut self, other: &Self);
}

impl Total for u64 {
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

impl Total for i64 {
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

impl<T: Total> Total for Vec<T> {
    fn add(&mut self, other: &Self) {
        for (total, more) in self.iter_mut().zip(other) {
            total.add(more);
        }
    }
}

pub(crate) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Whether some counts come to just this many.
pub(crate) fn come_to<'a>(counts: impl IntoIterator<Item = &'a u64>, expected: u64) -> bool {
    let total = (counts.into_iter()).try_fold(0u64, |total, &count| total.checked_add(count));
    total == Some(expected)
}
