//! Work on other threads. A [`Worker`] does it in the background; [`map`], [`join`], [`in_order`]
//! and [`together`] share it among the cores, and return when it is done.
//!
//! Where no thread is to be had, as in a browser, the caller does the work, with the same result.

mod sharing;
mod worker;

use std::cell::Cell;
use std::io;
use std::thread::{self, Builder, Scope, ScopedJoinHandle, Thread};

pub use self::sharing::{each, in_order, join, map, together};
pub use self::worker::{Outbox, Wake, Worker, no_wake};

/// The stack of each of our threads, as large as that of a main thread on most systems.
pub const STACK_SIZE: usize = 8 << 20;

thread_local! {
    static IS_OURS: Cell<bool> = const { Cell::new(false) };
}

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Whether this thread was started here.
fn is_ours() -> bool {
    IS_OURS.get()
}

fn as_ours<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    || {
        IS_OURS.set(true);
        work()
    }
}

pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<Thread> {
    let handle = Builder::new().stack_size(STACK_SIZE).spawn(as_ours(work))?;
    Ok(handle.thread().clone())
}

fn spawn_in<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    (Builder::new().stack_size(STACK_SIZE)).spawn_scoped(scope, as_ours(work))
}
