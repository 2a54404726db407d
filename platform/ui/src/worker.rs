//! A thread for one sort of work, on which the newest request wins.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// Asks for a new frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub fn waker(context: &egui::Context) -> Wake {
    let context = context.clone();
    Arc::new(move || context.request_repaint())
}

pub struct Worker<Request, Reply> {
    requests: Sender<(u64, Request)>,
    /// A message without a reply says that its request is done.
    replies: Receiver<(u64, Option<Reply>)>,
    newest: Arc<AtomicU64>,
    done: u64,
}

/// The worker's side of one request.
pub struct Outbox<Reply> {
    number: u64,
    newest: Arc<AtomicU64>,
    replies: Sender<(u64, Option<Reply>)>,
    wake: Wake,
}

impl<Request: Send + 'static, Reply: Send + 'static> Worker<Request, Reply> {
    pub fn start(
        wake: &Wake,
        mut work: impl FnMut(Request, &Outbox<Reply>) + Send + 'static,
    ) -> Self {
        let (requests, inbox) = channel();
        let (sender, replies) = channel();
        let newest = Arc::new(AtomicU64::new(0));
        let mut outbox = Outbox {
            number: 0,
            newest: newest.clone(),
            replies: sender,
            wake: wake.clone(),
        };
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, request) = inbox.try_iter().last().unwrap_or(first);
                outbox.number = number;
                // The panic has been printed, and must not cost anyone their work.
                let _ = catch_unwind(AssertUnwindSafe(|| work(request, &outbox)));
                outbox.post(None);
            }
        });
        Self {
            requests,
            replies,
            newest,
            done: 0,
        }
    }

    /// Requests that have not been begun are dropped, and the present one becomes outdated.
    pub fn request(&mut self, request: Request) {
        let number = self.newest.fetch_add(1, Ordering::Relaxed) + 1;
        let _ = self.requests.send((number, request));
    }

    pub fn cancel(&mut self) {
        self.done = self.newest.fetch_add(1, Ordering::Relaxed) + 1;
    }

    /// What has come since the last call, for outdated requests too. It never waits.
    pub fn replies(&mut self) -> Vec<Reply> {
        self.replies_from(0)
    }

    /// The same, for the newest request alone.
    pub fn fresh_replies(&mut self) -> Vec<Reply> {
        self.replies_from(self.newest.load(Ordering::Relaxed))
    }

    fn replies_from(&mut self, oldest: u64) -> Vec<Reply> {
        let mut replies = Vec::new();
        for (number, reply) in self.replies.try_iter() {
            match reply {
                Some(reply) => replies.extend((number >= oldest).then_some(reply)),
                None => self.done = self.done.max(number),
            }
        }
        replies
    }

    /// Until the last reply to the newest request has been fetched.
    pub fn is_busy(&self) -> bool {
        self.done < self.newest.load(Ordering::Relaxed)
    }
}

impl<Request, Reply> Drop for Worker<Request, Reply> {
    fn drop(&mut self) {
        self.newest.store(u64::MAX, Ordering::Relaxed);
    }
}

impl<Reply> Outbox<Reply> {
    pub fn send(&self, reply: Reply) {
        self.post(Some(reply));
    }

    fn post(&self, reply: Option<Reply>) {
        if self.replies.send((self.number, reply)).is_ok() {
            (self.wake)();
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.newest.load(Ordering::Relaxed) != self.number
    }

    /// Waits for a pause in the typing, and says whether there was one.
    pub fn outlasts(&self, pause: Duration) -> bool {
        let end = Instant::now() + pause;
        while Instant::now() < end && !self.is_outdated() {
            std::thread::sleep(Duration::from_millis(10));
        }
        !self.is_outdated()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_that_pile_up_are_dropped_for_the_newest() {
        let (begun, has_begun) = channel();
        let (open, gate) = channel();
        let wake: Wake = Arc::new(|| {});
        let mut worker = Worker::start(&wake, move |number: u32, outbox| {
            begun.send(()).unwrap();
            gate.recv().unwrap_or(());
            outbox.send((number, outbox.is_outdated()));
        });
        worker.request(1);
        has_begun.recv().unwrap();
        (2..=4).for_each(|number| worker.request(number));
        open.send(()).unwrap();
        drop(open);
        let mut replies = Vec::new();
        while worker.is_busy() {
            replies.extend(worker.replies());
            std::thread::yield_now();
        }
        assert_eq!(replies, [(1, true), (4, false)]);
    }
}
