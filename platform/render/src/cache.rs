//! Remembers what was costly to make, across all renderers. An editor makes a new renderer for
//! each keystroke, and must not decode a picture or shape a word again.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What has not been asked for while another `capacity` was added is forgotten.
pub(crate) struct Cache<K, V> {
    capacity: usize,
    generations: Mutex<Generations<K, V>>,
}

struct Generations<K, V> {
    young: HashMap<K, V>,
    young_weight: usize,
    old: HashMap<K, V>,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            generations: Mutex::new(Generations {
                young: HashMap::new(),
                young_weight: 0,
                old: HashMap::new(),
            }),
        }
    }

    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> V
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        self.get_weighed(key, make, |_| 1)
    }

    /// Other threads do not wait while a value is made.
    pub fn get_weighed<Q>(&self, key: &Q, make: impl FnOnce() -> V, weigh: fn(&V) -> usize) -> V
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned = K> + ?Sized,
    {
        if let Some(value) = self.lock().young.get(key) {
            return value.clone();
        }
        let old = self.lock().old.remove(key);
        let value = old.unwrap_or_else(make);
        let mut generations = self.lock();
        if generations.young_weight >= self.capacity {
            generations.old = std::mem::take(&mut generations.young);
            generations.young_weight = 0;
        }
        generations.young_weight += weigh(&value);
        generations.young.insert(key.to_owned(), value.clone());
        value
    }

    fn lock(&self) -> MutexGuard<'_, Generations<K, V>> {
        (self.generations.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
