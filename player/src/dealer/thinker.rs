//! One decision of an agent, made on a thread of its own.

use evc_agents::AgentKind;
use evc_host::threads::{Worker, no_wake};
use evc_vm::{Decision, Recording, Seed};

/// If it is dropped, the thread finishes its search and nobody asks for the answer.
pub(super) struct Thinker {
    worker: Worker<(), Vec<usize>>,
    answer: Option<Vec<usize>>,
}

impl Thinker {
    /// It gives one option, which may be just the next of several picks. That depends on the game
    /// alone, so it is the same after saving and loading.
    pub fn for_move(recording: &Recording, seat: usize, kind: AgentKind) -> Self {
        let seed = recording.agent_seed(seat);
        Self::start(recording, seat, move |decision| {
            vec![kind.build(seed).choose(decision.into())]
        })
    }

    /// It gives a whole answer, and knows no more than the person does.
    pub fn for_hint(recording: &Recording, seat: usize) -> Self {
        let seed = recording.agent_seed(seat);
        Self::start(recording, seat, move |decision| hint(decision, seed))
    }

    fn start(
        recording: &Recording,
        seat: usize,
        think: impl Fn(Decision<'_>) -> Vec<usize> + Send + 'static,
    ) -> Self {
        let game = recording.game().without_events();
        let mut worker = Worker::start(&no_wake(), move |(), outbox| {
            outbox.send(game.decision_of(seat).map_or(vec![0], &think));
        });
        worker.request(());
        Self {
            worker,
            answer: None,
        }
    }

    /// It never waits.
    pub fn answer(&mut self) -> Option<Vec<usize>> {
        self.answer = self.answer.take().or(self.worker.replies().pop());
        // A panic has been printed, and must not cost the player their game.
        (self.answer.clone()).or((!self.worker.is_busy()).then(|| vec![0]))
    }
}

/// One option, or all the picks.
pub(crate) fn hint(decision: Decision<'_>, seed: Seed) -> Vec<usize> {
    let mut adviser = AgentKind::MCTS.build(seed);
    decision.answer_by(|rest| adviser.choose(rest.into()))
}
