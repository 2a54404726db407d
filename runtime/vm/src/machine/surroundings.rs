//! What an entry of the trace is part of: the announced events that are under way, and the line of
//! the card that has called the running verb. Only a game with a trace works it out.

use evc_bytecode::SourceLine;

use super::board::Card;
use super::calls::{Frame, Origin};
use super::{Loaded, Machine};

/// Of one function that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    /// How many events were under way when it began. Minor ones do not count.
    depth: u8,
    is_handler: bool,
    /// The card's line, if this is a verb that a handler has called, or an effect that a verb made.
    called_from: Option<SourceLine>,
}

impl Surroundings {
    /// What a card does through the rules' verbs is placed at the card's own line.
    pub fn place(self, own: SourceLine, cause: usize) -> SourceLine {
        let SourceLine(file, line, _) = self.called_from.filter(|_| cause != 0).unwrap_or(own);
        SourceLine(file, line, self.depth.saturating_add(own.2))
    }

    fn of_callee(self, loaded: &Loaded, machine: &Machine, frame: &Frame) -> Self {
        let code = machine.code(loaded);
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
                let card = machine.registers[frame.caller.register_top] as usize;
                Self {
                    depth: outside.saturating_add((!hook.minor).into()),
                    is_handler: true,
                    called_from: line_of_maker(loaded, &machine.board.cards[card]),
                }
            }
        }
    }
}

/// For an effect whose words stand outside the card that made it, the line of that card.
fn line_of_maker(loaded: &Loaded, effect: &Card) -> Option<SourceLine> {
    let program = &loaded.program;
    let design = |value: u32| program.designs.get(value.checked_sub(1)? as usize);
    let maker = &design(effect.made_by)?.face;
    let handler = design(effect.design)?.handlers.first()?;
    let words = program.functions[handler.function.index()].lines.first()?;
    let is_own = words.0 == maker.place.0 && (maker.place.1..=maker.end_line).contains(&words.1);
    (!is_own).then_some(maker.place)
}

impl Machine {
    /// Of the running function. Those of its callers are remembered, as there may be thousands.
    #[cold]
    pub(super) fn surroundings(&mut self, loaded: &Loaded) -> Surroundings {
        let mut last = self.known_surroundings.last().copied().unwrap_or_default();
        for frame in self.frames.iter().skip(self.known_surroundings.len()) {
            last = last.of_callee(loaded, self, frame);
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
