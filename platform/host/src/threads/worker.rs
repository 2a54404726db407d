//! A thread for one sort of work, on which the newest request wins.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::Stopwatch;

/// Asks for a new frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// For a caller that looks for replies of its own accord.
pub fn no_wake() -> Wake {
    Arc::new(|| {})
}

/// Once it is dropped, the present request is outdated, and the thread ends with it.
pub struct Worker<Request, Reply> {
    hands: Hands<Request>,
    /// A message without a reply says that its request is done.
    replies: Receiver<(u64, Option<Reply>)>,
    newest: Arc<AtomicU64>,
    done: u64,
}

/// Carries out a request, which comes with its number.
type Serve<Request> = Arc<Mutex<dyn FnMut(u64, Request) + Send>>;

/// Who does the work.
enum Hands<Request> {
    Thread(Thread, Sender<(u64, Request)>),
    /// There is no thread to be had, so a request is done as it is made.
    Caller(Serve<Request>),
}

/// The worker's side of one request. The threads of a [`map`](super::map) can share it.
pub struct Outbox<Reply> {
    number: u64,
    newest: Arc<AtomicU64>,
    replies: Sender<(u64, Option<Reply>)>,
    wake: Wake,
}

impl<Request: Send + 'static> Hands<Request> {
    fn find(serve: Serve<Request>) -> Self {
        let (requests, inbox) = channel();
        let shared = serve.clone();
        let spawned = super::spawn(move || {
            let mut serve = shared.lock().unwrap_or_else(PoisonError::into_inner);
            while let Ok(first) = inbox.recv() {
                let (number, request) = inbox.try_iter().last().unwrap_or(first);
                serve(number, request);
            }
        });
        match spawned {
            Ok(thread) => Self::Thread(thread, requests),
            Err(_) => Self::Caller(serve),
        }
    }

    fn give(&self, number: u64, request: Request) {
        match self {
            Self::Thread(thread, requests) => {
                let _ = requests.send((number, request));
                thread.unpark();
            }
            Self::Caller(serve) => {
                serve.lock().unwrap_or_else(PoisonError::into_inner)(number, request);
            }
        }
    }
}

impl<Request: Send + 'static, Reply: Send + 'static> Worker<Request, Reply> {
    pub fn start(wake: &Wake, work: impl FnMut(Request, &Outbox<Reply>) + Send + 'static) -> Self {
        Self::with_hands(Hands::find, wake, work)
    }

    fn with_hands(
        hands: fn(Serve<Request>) -> Hands<Request>,
        wake: &Wake,
        mut work: impl FnMut(Request, &Outbox<Reply>) + Send + 'static,
    ) -> Self {
        let (sender, replies) = channel();
        let newest = Arc::new(AtomicU64::new(0));
        let mut outbox = Outbox {
            number: 0,
            newest: newest.clone(),
            replies: sender,
            wake: wake.clone(),
        };
        let serve = move |number, request| {
            outbox.number = number;
            // The panic has been printed, and must not cost anyone their work.
            let _ = catch_unwind(AssertUnwindSafe(|| work(request, &outbox)));
            outbox.post(None);
        };
        Self {
            hands: hands(Arc::new(Mutex::new(serve))),
            replies,
            newest,
            done: 0,
        }
    }

    /// Requests that have not been begun are dropped, and the present one becomes outdated.
    pub fn request(&mut self, request: Request) {
        let number = self.newest.fetch_add(1, Ordering::Relaxed) + 1;
        self.hands.give(number, request);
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

    /// Waits until the newest request is done, and gives its replies that are still to be fetched.
    pub fn finish(&mut self) -> Vec<Reply> {
        let newest = self.newest.load(Ordering::Relaxed);
        let mut replies = Vec::new();
        while self.is_busy()
            && let Ok((number, reply)) = self.replies.recv()
        {
            match reply {
                Some(reply) => replies.extend((number == newest).then_some(reply)),
                None => self.done = self.done.max(number),
            }
        }
        replies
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

    /// Whether the request was cancelled or replaced. Long work asks often, and gives up.
    pub fn is_outdated(&self) -> bool {
        self.newest.load(Ordering::Relaxed) != self.number
    }

    /// Lets newer requests pile up, so that only the last of them is done.
    pub fn rest(&self, time: Duration) {
        if super::is_ours() {
            thread::sleep(time);
        }
    }

    /// Waits for a pause in the typing, and says whether there was one.
    pub fn outlasts(&self, pause: Duration) -> bool {
        let waited = Stopwatch::start();
        // On the caller's thread no newer request could come meanwhile.
        while super::is_ours()
            && !self.is_outdated()
            && let Some(rest) = pause.checked_sub(waited.elapsed())
        {
            thread::park_timeout(rest);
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
        let mut worker = Worker::start(&no_wake(), move |number: u32, outbox| {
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

    #[test]
    fn a_newer_request_cuts_the_pause_of_an_older_one_short() {
        let mut worker = Worker::start(&no_wake(), |seconds: u64, outbox| {
            outbox.send(outbox.outlasts(Duration::from_secs(seconds)));
        });
        worker.request(100_000);
        worker.request(0);
        assert_eq!(worker.finish(), [true]);
    }

    #[test]
    fn without_a_thread_a_request_is_done_as_it_is_made() {
        let mut worker = Worker::with_hands(Hands::Caller, &no_wake(), |number: u32, outbox| {
            outbox.send((number, outbox.outlasts(Duration::from_secs(100_000))));
        });
        worker.request(7);
        assert_eq!(worker.replies(), [(7, true)]);
        assert!(!worker.is_busy());
    }
}
