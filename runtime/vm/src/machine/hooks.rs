//! Runs the handlers of an event or a modifier, in the order that the rules define.
//!
//! The list of handlers is fixed before the first one runs, because a reaction may move cards:
//! one that has left is passed over, and one that has just arrived is not asked. Each reaction
//! finishes, with all that it sets off, before the next begins.

use evc_bytecode::{FunctionId, HookId, Order, SourceLine};

use super::board::Card;
use super::calls::Origin;
use super::hook_index::HookIndex;
use super::lower::{Announcement, Code};
use super::{Halt, Happening, Loaded, Machine, steps};

/// A handler that has yet to be called.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reaction {
    /// Card 0 stands for the rules.
    card: u32,
    function: FunctionId,
    /// A listener's lapses if its card is no longer this arrival. The card that the event is
    /// about reacts wherever it is by then.
    arrival: Option<u32>,
}

/// Lists the handlers that a card has for a hook where it is now, and gives the steps for that.
#[inline(always)]
fn list_handlers(
    reactions: &mut Vec<Reaction>,
    loaded: &Loaded,
    (card, state): (usize, &Card),
    hook: HookId,
    about: Option<u8>,
) -> i64 {
    let handlers = &loaded.program.designs[state.design as usize - 1].handlers;
    for handler in handlers {
        let is_awake = handler.zones.0 >> state.zone_sort & 1 != 0;
        if handler.hook == hook && handler.about == about && is_awake {
            reactions.push(Reaction {
                card: card as u32,
                function: handler.function,
                arrival: about.is_none().then_some(state.arrival),
            });
        }
    }
    handlers.len() as i64
}

impl Machine {
    /// Lists the handlers, and calls the first.
    #[inline(never)]
    pub(super) fn announce(&mut self, loaded: &Loaded, code: &Code, site: u32) -> Result<(), Halt> {
        let announcement = &code.announcements[site as usize];
        let table = &loaded.hooks[announcement.hook.index()];
        let floor = self.reactions.len();
        if self.board.listeners.audible & table.listener_bit != 0 {
            self.list_listeners(loaded, announcement.hook, table);
        }
        if self.board.listeners.audible & table.own_bit != 0 {
            self.list_own_handlers(loaded, announcement, table);
        }
        if self.reactions.len() > floor + 1 {
            self.reactions[floor..].reverse();
            self.steps_left -= (self.reactions.len() - floor) as i64;
        }
        self.react(code, site, floor)
    }

    #[inline(always)]
    fn list_listeners(&mut self, loaded: &Loaded, hook: HookId, table: &HookIndex) {
        let Some(card) = self.board.listeners.only(table.listener_bit) else {
            return self.search_for_listeners(loaded, hook, table);
        };
        // A card outside all zones hears only what is about itself.
        let state = &self.board.cards[card];
        if state.zone_sort != 0 {
            self.steps_left -=
                list_handlers(&mut self.reactions, loaded, (card, state), hook, None);
        }
    }

    #[inline(never)]
    fn search_for_listeners(&mut self, loaded: &Loaded, hook: HookId, table: &HookIndex) {
        let board = &self.board;
        let first = self.reactions.len();
        let mut missing = board.listeners.count(table.listener_bit);
        'search: for pile in table.route.piles(board.progress.active) {
            let cards = &board.lists[pile];
            self.steps_left -= cards.len() as i64 + 1;
            for &card in cards {
                let (card, state) = (card as usize, &board.cards[card as usize]);
                if state.listens & table.listener_bit != 0 {
                    self.steps_left -=
                        list_handlers(&mut self.reactions, loaded, (card, state), hook, None);
                    missing -= 1;
                    if missing == 0 {
                        break 'search;
                    }
                }
            }
        }
        if loaded.program.order == Order::ByArrival {
            self.steps_left -= steps::to_sort(self.reactions.len() - first);
            self.reactions[first..].sort_by_key(|reaction| reaction.arrival);
        }
    }

    #[inline(always)]
    fn list_own_handlers(
        &mut self,
        loaded: &Loaded,
        announcement: &Announcement,
        table: &HookIndex,
    ) {
        for &index in &table.subjects {
            let register = announcement.payload[usize::from(index)];
            let card = self.registers[self.place.base + register.index()] as usize;
            let state = &self.board.cards[card];
            if state.listens & table.own_bit != 0 {
                let hook = announcement.hook;
                self.steps_left -= list_handlers(
                    &mut self.reactions,
                    loaded,
                    (card, state),
                    hook,
                    Some(index),
                );
            }
        }
        for &function in &table.of_rules {
            self.reactions.push(Reaction {
                card: 0,
                function,
                arrival: None,
            });
        }
    }

    /// Calls the next handler of an announcement, if one is left above `floor`.
    #[inline(always)]
    pub(super) fn react(&mut self, code: &Code, site: u32, floor: usize) -> Result<(), Halt> {
        while self.reactions.len() > floor
            && let Some(reaction) = self.reactions.pop()
        {
            let state = &self.board.cards[reaction.card as usize];
            if (reaction.arrival).is_none_or(|arrival| arrival == state.arrival) {
                return self.call_handler(code, site, floor, reaction);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn call_handler(
        &mut self,
        code: &Code,
        site: u32,
        floor: usize,
        Reaction { card, function, .. }: Reaction,
    ) -> Result<(), Halt> {
        let state = &self.board.cards[card as usize];
        let player = match card {
            0 => self.board.progress.active,
            _ => state.controller,
        };
        if let Some(suspects) = &mut self.suspects {
            suspects.designs.push(state.doer());
        }
        if self.trace.is_some() {
            self.mark_reaction(function);
        }
        let (caller, callee) = self.enter(code, function, Origin::Announcement { site, floor })?;
        (callee[0], callee[1]) = (card.into(), player.into());
        let payload = &code.announcements[site as usize].payload;
        for (parameter, register) in callee[2..].iter_mut().zip(payload) {
            *parameter = caller[register.index()];
        }
        Ok(())
    }

    /// Passes over the cards that are waiting to react, unless one of these seats knows them.
    pub fn drop_reactions_hidden_from(&mut self, seats: u8) {
        for reaction in self.reactions.iter_mut().filter(|it| it.card != 0) {
            let state = &self.board.cards[reaction.card as usize];
            if state.known & seats == 0 {
                // The clock never runs back.
                reaction.arrival = Some(state.arrival.wrapping_sub(1));
            }
        }
    }

    /// Keeps what the handler changed. A cancelled event reaches no later handler.
    #[inline(always)]
    pub(super) fn finish_reaction(
        &mut self,
        loaded: &Loaded,
        announcement: &Announcement,
        floor: usize,
        callee: usize,
        cancels: bool,
    ) {
        let hook = announcement.hook;
        let base = self.place.base;
        let changeable = &loaded.hooks[hook.index()].changeable;
        if self.trace.is_some() && !cancels {
            self.unmark_idle_reaction(announcement, changeable, callee);
        }
        for &index in changeable {
            let register = base + announcement.payload[index].index();
            self.registers[register] = self.registers[callee + 2 + index];
        }
        if let (true, Some(cancelled)) = (cancels, announcement.cancelled) {
            self.registers[base + cancelled.index()] = 1;
            self.reactions.truncate(floor);
            if self.trace.is_some() {
                self.note_cancelling(loaded, hook, self.registers[callee] as usize);
            }
        }
    }

    /// It is part of the event that it stops.
    #[cold]
    fn note_cancelling(&mut self, loaded: &Loaded, hook: HookId, cause: usize) {
        let is_major = !loaded.program.hooks[hook.index()].minor;
        let depth = self
            .present_line(loaded, 0)
            .2
            .saturating_add(is_major.into());
        let entry = (self.board).entry(Happening::Cancelled(hook), cause, SourceLine(0, 0, depth));
        self.trace.get_or_insert_default().push(entry);
    }
}
