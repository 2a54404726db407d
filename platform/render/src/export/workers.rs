//! Shares work among the cores.

use std::num::NonZero;
use std::sync::mpsc;
use std::thread;

/// `take` gets the results on this thread, in the order of the items. Its error stops the work.
pub(super) fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> Result<(), E>,
) -> Result<(), E> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let mut lanes = Vec::new();
        for first in 0..cores.min(items.len()) {
            // A worker stays only a little ahead, so that memory does not grow with the set.
            let (sender, receiver) = mpsc::sync_channel(2);
            let mut results = items.iter().skip(first).step_by(cores).map(&work);
            scope.spawn(move || results.try_for_each(|result| sender.send(result).ok()));
            lanes.push(receiver);
        }
        for (item, lane) in items.iter().zip(lanes.iter().cycle()) {
            take(
                item,
                lane.recv().expect("a worker ends only when it is done"),
            )?;
        }
        Ok(())
    })
}
