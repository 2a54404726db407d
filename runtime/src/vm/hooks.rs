//! Runs the handlers of an event or a modifier, in the order that the rules define.
//!
//! The list of handlers is fixed before the first one runs, because a reaction may move cards:
//! one that has left is passed over, and one that has just arrived is not asked. Each reaction
//! finishes, with all that it sets off, before the next begins.

use super::board::Card;
use super::calls::Origin;
use super::hook_table::HookTable;
use super::lower::{Announcement, Code};
use super::{Halt, Happening, Machine, Tables};
use crate::bytecode::{FunctionId, HookId, Order};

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

/// The handlers that a card has for a hook where it is now.
#[inline(always)]
fn handlers_of(
    tables: &Tables,
    card: Card,
    hook: HookId,
    about: Option<u8>,
) -> impl Iterator<Item = FunctionId> {
    (tables.program.designs[card.design as usize - 1]
        .handlers
        .iter())
    .filter(move |handler| handler.hook == hook && handler.about == about)
    .filter(move |handler| handler.zones.0 >> card.zone_sort & 1 != 0)
    .map(|handler| handler.function)
}

impl Machine {
    /// Lists the handlers, and says whether there are any.
    #[inline]
    pub(super) fn list_reactions(&mut self, tables: &Tables, announcement: &Announcement) -> bool {
        let table = &tables.hooks[announcement.hook.index()];
        if let Some(cancelled) = announcement.cancelled {
            self.registers[self.place.base + cancelled.index()] = 0;
        }
        self.reactions.push(Reaction::End);
        let first = self.reactions.len();
        if self.board.audible & table.listener_bit != 0 {
            self.list_listeners(tables, announcement.hook, table);
        }
        if self.board.audible & table.own_bit != 0 {
            self.list_own_handlers(tables, announcement, table);
        }
        let listed = &mut self.reactions[first..];
        if listed.is_empty() {
            self.reactions.pop();
            return false;
        }
        listed.reverse();
        self.steps_left -= listed.len() as i64;
        true
    }

    #[inline]
    fn list_listeners(&mut self, tables: &Tables, hook: HookId, table: &HookTable) {
        let board = &self.board;
        let first = self.reactions.len();
        let mut missing = board.listeners[table.listener_bit.trailing_zeros() as usize % 64];
        'search: for pile in table.route.piles(board.progress.active) {
            let cards = &board.lists[pile];
            self.steps_left -= cards.len() as i64 / 8;
            for &card in cards {
                let state = board.cards[card as usize];
                if state.listens & table.listener_bit == 0 {
                    continue;
                }
                for function in handlers_of(tables, state, hook, None) {
                    self.reactions.push(Reaction::Listener {
                        card: card as u32,
                        arrival: state.arrival,
                        function,
                    });
                }
                missing -= 1;
                if missing == 0 {
                    break 'search;
                }
            }
        }
        if tables.program.order == Order::ByArrival {
            self.reactions[first..].sort_by_key(|reaction| match reaction {
                Reaction::Listener { arrival, .. } => *arrival,
                _ => 0,
            });
        }
    }

    #[inline]
    fn list_own_handlers(
        &mut self,
        tables: &Tables,
        announcement: &Announcement,
        table: &HookTable,
    ) {
        for &index in &table.subjects {
            let register = announcement.payload[usize::from(index)];
            let card = self.registers[self.place.base + register.index()] as u32;
            let state = self.board.cards[card as usize];
            if state.listens & table.own_bit != 0 {
                for function in handlers_of(tables, state, announcement.hook, Some(index)) {
                    self.reactions.push(Reaction::Own { card, function });
                }
            }
        }
        for &function in &table.of_rules {
            self.reactions.push(Reaction::Own { card: 0, function });
        }
    }

    /// Calls the next handler, if one is left.
    #[inline]
    pub(super) fn react(&mut self, code: &Code, site: u32) -> Result<(), Halt> {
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
        if self.trace.is_some() {
            self.mark_reaction(function);
        }
        let caller = self.place.base;
        self.enter(code, function, Origin::Announcement(site))?;
        let base = self.place.base;
        self.registers[base] = card as i64;
        self.registers[base + 1] = i64::from(match card {
            0 => self.board.progress.active,
            _ => state.controller,
        });
        let payload = &code.announcements[site as usize].payload;
        for (parameter, register) in (base + 2..).zip(payload) {
            self.registers[parameter] = self.registers[caller + register.index()];
        }
        Ok(())
    }

    /// Keeps what the handler changed. A cancelled event reaches no later handler.
    #[inline]
    pub(super) fn finish_reaction(
        &mut self,
        tables: &Tables,
        announcement: &Announcement,
        callee: usize,
        cancels: bool,
    ) {
        let hook = announcement.hook;
        let base = self.place.base;
        let changeable = &tables.hooks[hook.index()].changeable;
        if self.trace.is_some() && !cancels {
            self.unmark_idle_reaction(announcement, changeable, callee);
        }
        for &index in changeable {
            let register = base + announcement.payload[index].index();
            self.registers[register] = self.registers[callee + 2 + index];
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
