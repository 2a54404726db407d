//! One decision of an agent, made on a thread of its own.

use std::thread::JoinHandle;

use evc_runtime::{AgentKind, Recording};

/// If it is dropped, the thread finishes its search and nobody asks for the answer.
pub(super) struct Thinker {
    thread: Option<JoinHandle<usize>>,
    answer: Option<usize>,
}

impl Thinker {
    /// The answer depends on the game alone, so it is the same after saving and loading.
    pub fn start(recording: &Recording, seat: usize, kind: AgentKind) -> Self {
        let (game, seed) = (
            recording.game().without_events(),
            recording.agent_seed(seat),
        );
        let think = move || {
            let decision = game.decision_of(seat);
            decision.map_or(0, |decision| kind.build(seed).choose(decision.into()))
        };
        Self {
            thread: Some(std::thread::spawn(think)),
            answer: None,
        }
    }

    /// It never waits.
    pub fn answer(&mut self) -> Option<usize> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            // A panic has been printed, and must not cost the player their game.
            self.answer = Some(thread.join().unwrap_or(0));
        }
        self.answer
    }
}
