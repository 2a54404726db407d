//! Threads with room for the passes, which recurse over the tree.

use std::sync::LazyLock;
use std::{io, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The tree's depth is limited, and this is room for the deepest.
const STACK_SIZE: usize = 256 << 20;

/// More would only wait for the passes that run on one.
const MAX_THREADS: usize = 8;

/// Fewer are done before another thread has woken.
const FEWEST_SHARED: usize = 16;

pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_SIZE);
        let handle = thread.spawn_scoped(scope, work)?;
        handle
            .join()
            .map_err(|panic| std::panic::resume_unwind(panic))
    })
}

/// Works on all cores, and keeps the order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    match (items.len() >= FEWEST_SHARED).then(pool).flatten() {
        Some(pool) => pool.install(|| items.par_iter().map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// Does both at once.
pub fn join<A: Send, B: Send>(
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    match pool() {
        Some(pool) => pool.join(one, other),
        None => (one(), other()),
    }
}

/// None where there is one core, or no thread to be had.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let builder = ThreadPoolBuilder::new()
            .num_threads(cores.min(MAX_THREADS))
            .stack_size(STACK_SIZE);
        (cores > 1).then(|| builder.build().ok())?
    });
    POOL.as_ref()
}
