//! A handle to one of many values that were made together.

use std::ops::Deref;
use std::sync::Arc;

/// As an `Arc`, but the values of a batch lie side by side and share one count. Each key goes
/// through all items and all cards, and with an `Arc` for each that is a miss of the cache for each.
pub struct Shared<T> {
    batch: Arc<Vec<T>>,
    index: usize,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        let batch = Arc::new(vec![value]);
        Self { batch, index: 0 }
    }

    /// The whole batch stays until its last handle goes.
    pub fn all(values: Vec<T>) -> impl Iterator<Item = Self> {
        let batch = Arc::new(values);
        (0..batch.len()).map(move |index| {
            let batch = batch.clone();
            Self { batch, index }
        })
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.batch, &other.batch) && self.index == other.index
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self {
            batch: self.batch.clone(),
            index: self.index,
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.batch[self.index]
    }
}
