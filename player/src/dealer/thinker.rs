//! One decision of an agent, made on a thread of its own.

use evc_agents::AgentKind;
use evc_host::threads::{Worker, no_wake};
use evc_vm::Recording;

/// If it is dropped, the thread finishes its search and nobody asks for the answer.
pub(super) struct Thinker {
    worker: Worker<(), usize>,
    answer: Option<usize>,
}

impl Thinker {
    /// The answer depends on the game alone, so it is the same after saving and loading.
    pub fn start(recording: &Recording, seat: usize, kind: AgentKind) -> Self {
        let (game, seed) = (
            recording.game().without_events(),
            recording.agent_seed(seat),
        );
        let mut worker = Worker::start(&no_wake(), move |(), outbox| {
            let decision = game.decision_of(seat);
            outbox.send(decision.map_or(0, |decision| kind.build(seed).choose(decision.into())));
        });
        worker.request(());
        Self {
            worker,
            answer: None,
        }
    }

    /// It never waits.
    pub fn answer(&mut self) -> Option<usize> {
        self.answer = self.answer.or(self.worker.replies().pop());
        // A panic has been printed, and must not cost the player their game.
        self.answer.or((!self.worker.is_busy()).then_some(0))
    }
}
