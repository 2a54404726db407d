//! What an entry of the trace is part of: the announced events that are under way, and the line of
//! the card that has called the running verb. Only a game with a trace works it out.

use evc_bytecode::SourceLine;

use super::calls::{Frame, Origin};
use super::lower::Code;
use super::{Loaded, Machine};

/// Of one function that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// How many events were under way when it began. Minor ones do not count.
    depth: u8,
    is_handler: bool,
    /// The line of the innermost handler, if this is a verb that it has called.
    called_from: Option<SourceLine>,
}

impl Surroundings {
    /// What a card does through the rules' verbs is placed at the card's own line.
    pub fn place(self, own: SourceLine, cause: usize) -> SourceLine {
        let SourceLine(file, line, _) = self.called_from.filter(|_| cause != 0).unwrap_or(own);
        SourceLine(file, line, self.depth.saturating_add(own.2))
    }

    fn of_callee(self, loaded: &Loaded, code: &Code, frame: &Frame) -> Self {
        let line = || code.lines[frame.caller.pc - 1];
        match frame.origin {
            Origin::Outside => Self::default(),
            Origin::Call(_) => Self {
                depth: self.depth.saturating_add(line().2),
                is_handler: false,
                called_from: self.called_from.or(self.is_handler.then(line)),
            },
            Origin::Announcement { site, .. } => {
                let hook = &loaded.program.hooks[code.announcements[site as usize].hook.index()];
                let outside = self.depth.saturating_add(line().2);
                Self {
                    depth: outside.saturating_add((!hook.minor).into()),
                    is_handler: true,
                    called_from: None,
                }
            }
        }
    }
}

impl Machine {
    /// Of the running function. Those of its callers are remembered, as there may be thousands.
    #[cold]
    pub(super) fn surroundings(&mut self, loaded: &Loaded) -> Surroundings {
        let code = self.code(loaded);
        let mut last = self.known_surroundings.last().copied().unwrap_or_default();
        for frame in self.frames.iter().skip(self.known_surroundings.len()) {
            last = last.of_callee(loaded, code, frame);
            self.known_surroundings.push(last);
        }
        last
    }

    /// Where the instruction that has just run stands, for an entry of the trace.
    #[cold]
    pub fn present_line(&mut self, loaded: &Loaded, cause: usize) -> SourceLine {
        let own = self.code(loaded).lines[self.place.pc - 1];
        self.surroundings(loaded).place(own, cause)
    }
}
