//! Marks in the trace each handler that changed something, so that the lab can name those that
//! never do, and a table can say what modifies a value. A mark is set as the handler begins, and
//! taken back if nothing came of it.

use evc_bytecode::FunctionId;

use super::lower::Announcement;
use super::{Adjustment, Happening, Machine, steps};

impl Machine {
    #[cold]
    pub(super) fn mark_reaction(&mut self, handler: FunctionId) {
        let reacted = Happening::Reacted {
            handler,
            depth: self.frames.len(),
            adjustment: None,
        };
        let mark = self.board.entry(reacted, 0, Default::default());
        self.trace.get_or_insert_default().push(mark);
        self.steps_left -= steps::NOTE;
    }

    /// The handler has returned, and what it made of the changeable payload is not yet kept.
    #[cold]
    pub(super) fn unmark_idle_reaction(
        &mut self,
        announcement: &Announcement,
        changeable: &[usize],
        callee: usize,
    ) {
        let part =
            |index: usize| self.registers[self.place.base + announcement.payload[index].index()];
        let made = changeable.iter().rev().find_map(|&index| {
            let (from, to) = (part(index), self.registers[callee + 2 + index]);
            (from != to).then(|| Adjustment {
                hook: announcement.hook,
                subject: part(0),
                from,
                to,
            })
        });
        let Some(trace) = &mut self.trace else {
            return;
        };
        // The modifiers of the values that it read may have left marks of their own.
        for index in (0..trace.len()).rev() {
            let Happening::Reacted {
                depth, adjustment, ..
            } = &mut trace[index].happening
            else {
                return;
            };
            if *depth > self.frames.len() {
                self.steps_left -= 1;
                continue;
            }
            if made.is_some() {
                *adjustment = made;
                trace[index].cause = self.board.doer(self.registers[callee] as usize);
            } else {
                trace.remove(index);
            }
            return;
        }
    }
}
