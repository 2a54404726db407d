//! Marks in the trace each handler that changed something, so that the lab can name those that
//! never do. A mark is set as the handler begins, and taken back if nothing came of it.

use super::lower::Announcement;
use super::{Happening, Machine};
use crate::bytecode::FunctionId;

impl Machine {
    #[cold]
    pub(super) fn mark_reaction(&mut self, handler: FunctionId) {
        let depth = self.frames.len();
        let mark = (self.board).entry(Happening::Reacted { handler, depth }, 0, Default::default());
        self.trace.get_or_insert_default().push(mark);
    }

    /// The handler has returned, and what it made of the changeable payload is not yet kept.
    #[cold]
    pub(super) fn unmark_idle_reaction(
        &mut self,
        announcement: &Announcement,
        changeable: &[usize],
        callee: usize,
    ) {
        let is_changed = |&index: &usize| {
            self.registers[self.place.base + announcement.payload[index].index()]
                != self.registers[callee + 2 + index]
        };
        let Some(trace) = self
            .trace
            .as_mut()
            .filter(|_| !changeable.iter().any(is_changed))
        else {
            return;
        };
        // The modifiers of the values that it read may have left marks of their own.
        for index in (0..trace.len()).rev() {
            let Happening::Reacted { depth, .. } = trace[index].happening else {
                return;
            };
            if depth <= self.frames.len() {
                trace.remove(index);
                return;
            }
        }
    }
}
