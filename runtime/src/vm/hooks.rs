//! Runs the handlers of an event or a modifier, in the order that the rules define.
//!
//! The list of handlers is fixed before the first one runs, because a reaction may move cards:
//! one that has left is passed over, and one that has just arrived is not asked. Each reaction
//! finishes, with all that it sets off, before the next begins.

use super::calls::Origin;
use super::{Halt, Happening, Machine, Tables};
use crate::bytecode::{FunctionId, Handler, Order, Sort};

#[derive(Clone, Copy, Debug)]
pub(super) enum Reaction {
    /// It lapses if the card is no longer this arrival.
    Listener {
        card: u32,
        arrival: u32,
        function: FunctionId,
    },
    /// Of the card that the event is about, wherever that is by then, or of the rules.
    Own { card: u32, function: FunctionId },
    /// The end of one announcement's list.
    End,
}

impl Machine {
    pub(super) fn list_reactions(&mut self, tables: &Tables, site: u32) {
        let announcement = &tables.code.announcements[site as usize];
        let hook = announcement.hook;
        let bit = tables.layout.hook_bit(hook.index());
        let Self {
            board, reactions, ..
        } = self;
        let registers = &mut self.registers[self.place.base..];
        if let Some(cancelled) = announcement.cancelled {
            registers[cancelled.index()] = 0;
        }
        reactions.push(Reaction::End);
        let first = reactions.len();
        let handlers_of = |card: usize, about: Option<u8>| {
            let state = &board.cards[card];
            let listens =
                state.has_handlers && tables.listens(state.design, state.zone_sort) & bit != 0;
            let handlers: &[Handler] = match listens {
                true => &tables.program.designs[state.design as usize - 1].handlers,
                false => &[],
            };
            (handlers.iter())
                .filter(move |handler| handler.hook == hook && handler.about == about)
                .filter(|handler| handler.zones.0 >> state.zone_sort & 1 != 0)
                .map(|handler| handler.function)
        };

        let mut visited = 0;
        board.visit(tables, tables.hook_zones[hook.index()], None, |card| {
            visited += 1;
            reactions.extend(handlers_of(card, None).map(|function| Reaction::Listener {
                card: card as u32,
                arrival: board.cards[card].arrival,
                function,
            }));
        });
        if tables.program.order == Order::ByArrival {
            reactions[first..].sort_by_key(|reaction| match reaction {
                Reaction::Listener { arrival, .. } => *arrival,
                _ => 0,
            });
        }
        let parameters = &tables.program.hooks[hook.index()].parameters;
        for (index, (parameter, register)) in
            (0..=u8::MAX).zip(parameters.iter().zip(&announcement.payload))
        {
            if parameter.sort == Sort::Card {
                let card = registers[register.index()] as u32;
                let own = handlers_of(card as usize, Some(index));
                reactions.extend(own.map(|function| Reaction::Own { card, function }));
            }
        }
        if tables.always_audible & bit != 0 {
            let of_rules = (tables.program.handlers.iter()).filter(|handler| handler.hook == hook);
            reactions.extend(of_rules.map(|handler| Reaction::Own {
                card: 0,
                function: handler.function,
            }));
        }
        reactions[first..].reverse();
        self.steps_left -= visited / 8 + (reactions.len() - first) as i64;
    }

    /// Calls the next handler, which returns to this same operation, or else goes on.
    pub(super) fn react(&mut self, tables: &Tables, site: u32) -> Result<(), Halt> {
        let (card, function) = loop {
            match self.reactions.pop() {
                None | Some(Reaction::End) => return Ok(()),
                Some(Reaction::Own { card, function }) => break (card as usize, function),
                Some(Reaction::Listener {
                    card,
                    arrival,
                    function,
                }) if self.board.cards[card as usize].arrival == arrival => {
                    break (card as usize, function);
                }
                Some(Reaction::Listener { .. }) => {}
            }
        };
        let state = self.board.cards[card];
        if let Some(suspects) = &mut self.suspects {
            suspects.push(state.design);
        }
        let caller = self.place.base;
        self.place.pc -= 1;
        self.enter(tables, function, Origin::Announcement(site))?;
        let base = self.place.base;
        self.registers[base] = card as i64;
        self.registers[base + 1] = i64::from(match card {
            0 => self.board.progress.active,
            _ => state.controller,
        });
        let payload = &tables.code.announcements[site as usize].payload;
        for (parameter, register) in (base + 2..).zip(payload) {
            self.registers[parameter] = self.registers[caller + register.index()];
        }
        Ok(())
    }

    /// Keeps what the handler changed. A cancelled event reaches no later handler.
    pub(super) fn finish_reaction(
        &mut self,
        tables: &Tables,
        site: u32,
        callee: usize,
        cancels: bool,
    ) {
        let announcement = &tables.code.announcements[site as usize];
        let hook = announcement.hook;
        let base = self.place.base;
        for (index, parameter) in (tables.program.hooks[hook.index()].parameters.iter()).enumerate()
        {
            if parameter.changeable {
                let register = base + announcement.payload[index].index();
                self.registers[register] = self.registers[callee + 2 + index];
            }
        }
        if let (true, Some(cancelled)) = (cancels, announcement.cancelled) {
            self.registers[base + cancelled.index()] = 1;
            let is_end = |reaction: &Reaction| matches!(reaction, Reaction::End);
            let end = self.reactions.iter().rposition(is_end);
            self.reactions.truncate(end.map_or(0, |end| end + 1));
            if let Some(trace) = &mut self.trace {
                let cause = self.registers[callee] as usize;
                let line = Default::default();
                trace.push(self.board.entry(Happening::Cancelled(hook), cause, line));
            }
        }
    }
}
