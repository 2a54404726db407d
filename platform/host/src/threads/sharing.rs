//! Shares work among the cores. A panic on any of them goes on in the caller.

use std::sync::{LazyLock, mpsc};
use std::thread::{self, ScopedJoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{IS_OURS, STACK_SIZE, cores, spawn_in};

/// More would only wait for the parts of a compilation that run on one.
const MAX_POOL_THREADS: usize = 8;

/// Fewer are done before another thread has woken.
const FEWEST_SHARED: usize = 16;

/// For many small pieces of work. It keeps their order.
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

/// Does them all, several at once.
pub fn each(jobs: Vec<impl FnOnce() + Send>) {
    match pool() {
        Some(pool) => pool.install(|| jobs.into_par_iter().with_max_len(1).for_each(|job| job())),
        None => jobs.into_iter().for_each(|job| job()),
    }
}

/// None where there is one core, or no thread to be had.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        let builder = ThreadPoolBuilder::new()
            .num_threads(cores().min(MAX_POOL_THREADS))
            .start_handler(|_| IS_OURS.set(true))
            .stack_size(STACK_SIZE);
        (cores() > 1).then(|| builder.build().ok())?
    });
    POOL.as_ref()
}

/// For long work with large results, which has threads of its own and so holds up no [`map`].
/// `take` gets the results on this thread, in the order of the items. Its error stops the work.
pub fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> Result<(), E>,
) -> Result<(), E> {
    let count = cores().min(items.len());
    thread::scope(|scope| {
        let start_lane = |first| {
            // A lane stays only a little ahead, so that memory does not grow with the items.
            let (sender, receiver) = mpsc::sync_channel(2);
            let mut results = items.iter().skip(first).step_by(count).map(&work);
            let send_all = move || results.try_for_each(|result| sender.send(result).ok());
            spawn_in(scope, send_all).ok().map(|_| receiver)
        };
        let lanes: Vec<_> = (0..count).map(start_lane).collect();
        for (item, lane) in items.iter().zip(lanes.iter().cycle()) {
            let result = lane.as_ref().and_then(|lane| lane.recv().ok());
            take(item, result.unwrap_or_else(|| work(item)))?;
        }
        Ok(())
    })
}

/// Runs `work` on this thread and on others, `count` in all, or as many as the system gives.
pub fn together<R: Send>(count: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let others: Vec<_> = (1..count)
            .map_while(|_| spawn_in(scope, &work).ok())
            .collect();
        let own = work();
        others.into_iter().map(result_of).chain([own]).collect()
    })
}

fn result_of<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    (thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_the_order_of_their_items_until_one_is_refused() {
        let items: Vec<u32> = (0..200).collect();
        let doubled = map(&items, |item| item * 2);
        assert!(doubled.iter().copied().eq((0..400).step_by(2)));
        let mut taken = Vec::new();
        let take = |&item: &u32, result| {
            taken.push(result);
            if item == 99 { Err(item) } else { Ok(()) }
        };
        assert_eq!(in_order(&items, |item| item * 2, take), Err(99));
        assert_eq!(taken, doubled[..100]);
    }
}
