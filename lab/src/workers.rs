//! Hands out ranges of work to threads, which share nothing but a counter.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// More threads than this would only use up memory.
const MAX_THREADS: usize = 1024;
/// Small enough for an even finish and a lively progress bar, and large enough to cost nothing.
const MAX_CHUNK: u64 = 1000;

/// Each thread makes a state, works on chunks with it, and gives it back.
pub(crate) fn share_out<S: Send>(
    work: Range<u64>,
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, Range<u64>) + Sync,
) -> Vec<S> {
    let threads = threads.clamp(1, MAX_THREADS);
    let size = work.end - work.start;
    let chunk = (size / (threads as u64 * 64)).clamp(1, MAX_CHUNK);
    let next_chunk = AtomicU64::new(0);
    let worker = || {
        let mut state = new_state();
        loop {
            let offset = next_chunk
                .fetch_add(1, Ordering::Relaxed)
                .saturating_mul(chunk);
            if offset >= size {
                return state;
            }
            let start = work.start + offset;
            run(&mut state, start..start + chunk.min(size - offset));
        }
    };
    std::thread::scope(|scope| {
        // If the system has no more threads to give, those that there are do the work.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok())
            .collect();
        let own = worker();
        let others = helpers.into_iter().map(|helper| match helper.join() {
            Ok(state) => state,
            Err(panic) => std::panic::resume_unwind(panic),
        });
        others.chain([own]).collect()
    })
}
