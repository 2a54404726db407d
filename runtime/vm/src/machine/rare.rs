//! The instructions that are too rare to earn a place in the interpreter's loop.

mod cards;
mod players;

use std::cmp::Ordering;

use evc_bytecode::MeldPart;
use evc_bytecode::{DesignId, Instruction, Property, Query, Register, Type, Value};

use super::melds::Search;
use super::run::bit;
use super::{Halt, Happening, Loaded, Machine, Verdict, steps};

/// It is sorted without an allocation.
const SHORT_LIST: usize = 12;

impl Machine {
    /// Gives the verdict, if the instruction ends the game.
    #[inline(never)]
    pub(super) fn run_rare(
        &mut self,
        loaded: &Loaded,
        instruction: &Instruction,
    ) -> Result<Option<Verdict>, Halt> {
        use Instruction as I;

        match *instruction {
            I::Inspect { to, property, of } => {
                let value = self.inspect(loaded, property, self.index(of));
                if property == Property::Place {
                    self.steps_left -= steps::to_scan(value as usize);
                }
                self.set(to, value);
            }
            I::Query { to, query } => {
                let progress = self.board.progress;
                let answer = match query {
                    Query::Seats => progress.seats.into(),
                    Query::DueNext => progress.next.into(),
                    _ => progress.turn.into(),
                };
                self.set(to, answer);
            }
            I::InPool { to, pool, design } => {
                let pool = &loaded.program.pools[pool.index()];
                let design = DesignId::from_value(self.get(design));
                let is_member = design.is_some_and(|design| pool.binary_search(&design).is_ok());
                self.set(to, is_member.into());
            }
            I::Roll { to, sides } => {
                let roll = self.chance.roll(self.get(sides)).map_err(Halt::Chance)?;
                self.charge_for_record(1);
                self.set(to, roll);
            }
            I::Trial {
                to,
                function,
                ref arguments,
            } => {
                let could = self.try_out(loaded, function, arguments);
                self.set(to, could.into());
            }
            I::Insist { player } => self.insist(self.get(player) as u8),
            I::PassTurn { player } => {
                self.board.progress.next = self.get(player) as u8;
                self.note(loaded, Happening::Untold);
            }
            I::Activate { player } if self.get(player) != 0 => {
                self.board.progress.active = self.get(player) as u8;
                self.note(loaded, Happening::Untold);
            }
            I::Move { .. }
            | I::Reveal { .. }
            | I::Conceal { .. }
            | I::Shuffle { .. }
            | I::Create { .. }
            | I::Duplicate { .. }
            | I::Become { .. }
            | I::Mimic { .. }
            | I::Turn { .. }
            | I::Foresee { .. }
            | I::Tell { .. }
            | I::Knows { .. } => {
                self.board.memory.slips = self.trace.as_ref().map(|_| Vec::new());
                let happening = self.run_on_cards(loaded, instruction);
                if let Some(slips) = self.board.memory.slips.take().filter(|it| !it.is_empty()) {
                    self.note(loaded, Happening::Slipped(slips));
                }
                if let Some(happening) = happening? {
                    self.note(loaded, happening);
                }
            }
            I::Ask { .. }
            | I::AskSeveral { .. }
            | I::AnsweredList { .. }
            | I::Seal { .. }
            | I::Unseal { .. } => {
                self.run_on_questions(loaded, instruction);
            }
            I::Win { .. }
            | I::Lose {}
            | I::FinishByScore {}
            | I::FinishIfDecided {}
            | I::Eliminate { .. }
            | I::Join { .. } => {
                return Ok(self.run_on_players(loaded, instruction));
            }
            _ => self.run_on_lists(loaded, instruction)?,
        }
        Ok(None)
    }

    fn inspect(&self, loaded: &Loaded, property: Property, subject: usize) -> i64 {
        match property {
            Property::Kind => return bit(loaded.kind_of(subject)),
            Property::Zone | Property::Place | Property::Arrival => {}
            _ => return self.board.progress.inspect(property, subject as u8).into(),
        }
        let card = &self.board.cards[subject];
        match property {
            Property::Zone => card.pile.into(),
            Property::Place if loaded.piles[usize::from(card.pile)].slots > 0 => card.slot.into(),
            Property::Place => (self.board.index_of(subject)).map_or(0, |index| index as i64 + 1),
            _ => card.arrival.into(),
        }
    }

    fn run_on_lists(&mut self, loaded: &Loaded, instruction: &Instruction) -> Result<(), Halt> {
        use Instruction as I;

        match *instruction {
            I::Item { to, list, index } => {
                let index = self.value(index);
                let items = &self.board.lists[self.index(list)];
                let from_start = if index < 0 {
                    items.len() as i64 + index
                } else {
                    index
                };
                let item = items.get(from_start as usize).copied();
                self.set(to, item.unwrap_or(0));
            }
            I::Contains { to, list, item } => {
                let item = self.get(item);
                let is_member = self.list(list).contains(&item);
                self.set(to, is_member.into());
            }
            I::Remove { list, item } => {
                let item = self.get(item);
                if let Some(index) = self.list(list).iter().position(|&other| other == item) {
                    self.board.lists.remove_at(self.index(list), index);
                }
            }
            I::Truncate { list, length } => {
                let length = self.get(length).max(0) as usize;
                self.board.lists.truncate(self.index(list), length);
            }
            I::Reverse { list } => self.list(list).reverse(),
            I::FillWithPlayers { list } => {
                self.refill(list, self.board.progress.players().map(i64::from));
            }
            I::FillFromPool { list, pool } => {
                let designs = &loaded.program.pools[pool.index()];
                self.refill(list, designs.iter().map(|design| design.value()));
            }
            I::Sort {
                list,
                keys,
                descending,
                best_only,
            } => self.sort(list, keys, descending, best_only),
            I::Meld { list, keys, part } => self.meld(loaded, list, keys, part)?,
            I::Pick { to, list } => {
                let item = self.pick(loaded, list)?;
                self.charge_for_record(1);
                self.set(to, item);
            }
            _ => {}
        }
        Ok(())
    }

    fn sort(&mut self, list: Register, keys: Register, descending: bool, best_only: bool) {
        let (list, keys) = (self.index(list), self.index(keys));
        let Some([items, keys]) = self.board.lists.pair_mut([list, keys]) else {
            return;
        };
        if items.len() < 2 || keys.len() < items.len() {
            return;
        }
        self.steps_left -= match best_only {
            true => keys.len() as i64,
            false => steps::to_sort(keys.len()),
        };
        let width = keys.len() / items.len();
        let key = |index: usize| &keys[index * width..][..width];
        let order = |one, other| match descending {
            true => key(other).cmp(key(one)),
            false => key(one).cmp(key(other)),
        };
        if best_only {
            let ties = keep_best(items, order);
            return self.board.lists.truncate(list, ties);
        }
        if items.len() <= SHORT_LIST {
            return rank(items, &mut [(0, 0); SHORT_LIST][..items.len()], order);
        }
        rank(items, &mut vec![(0, 0); items.len()], order);
    }

    fn meld(
        &mut self,
        loaded: &Loaded,
        list: Register,
        keys: Register,
        part: MeldPart,
    ) -> Result<(), Halt> {
        let keys = &self.board.lists[self.index(keys)];
        let mut search = Search::new(keys, &loaded.program.melds).ok_or(Halt::TooManyMelds)?;
        let kept = search.part(part).ok_or(Halt::TooManyMelds)?;
        self.steps_left -= steps::MELD * search.work as i64;
        let cards = self.board.lists[self.index(list)].iter().zip(0..u128::BITS);
        let cards = Vec::from_iter(
            cards
                .filter(|(_, at)| kept >> at & 1 != 0)
                .map(|(&card, _)| card),
        );
        self.refill(list, cards.into_iter());
        Ok(())
    }

    fn pick(&mut self, loaded: &Loaded, list: Register) -> Result<i64, Halt> {
        // Only a tape names what was picked.
        let function =
            (self.chance.tape.as_ref()).map(|_| self.code(loaded).function_at(self.place.pc - 1));
        let item_type = function
            .and_then(|function| loaded.program.functions[function].registers[list.index()].item());
        let items = &self.board.lists[self.index(list)];
        let design_of = |item: i64| match item_type {
            Some(Type::Card) => self.board.cards[item as usize].design,
            Some(Type::Design) => item as u32,
            _ => 0,
        };
        (self.chance.pick(items, design_of, loaded)).map_err(Halt::Chance)
    }

    pub(super) fn refill(&mut self, list: Register, items: impl Iterator<Item = i64>) {
        let (list, lists) = (self.index(list), &mut self.board.lists);
        lists.clear(list);
        items.for_each(|item| lists.push(list, item));
        self.steps_left -= lists.length(list) as i64;
    }

    pub(super) fn get(&self, register: Register) -> i64 {
        self.registers[self.place.base + register.index()]
    }

    pub(super) fn index(&self, register: Register) -> usize {
        self.get(register) as usize
    }

    pub(super) fn set(&mut self, register: Register, value: i64) {
        self.registers[self.place.base + register.index()] = value;
    }

    pub(super) fn value(&self, value: Value) -> i64 {
        match value {
            Value::Register(register) => self.get(register),
            Value::Constant(constant) => constant,
        }
    }

    /// Looking through a long list counts against the budget.
    pub(super) fn list(&mut self, register: Register) -> &mut [i64] {
        let index = self.index(register);
        let list = &mut self.board.lists[index];
        self.steps_left -= steps::to_scan(list.len());
        list
    }

    pub(super) fn charge_for_record(&mut self, outcomes: usize) {
        if self.chance.tape.is_some() {
            self.steps_left -= steps::RECORDED * outcomes as i64;
        }
    }

    pub(super) fn note(&mut self, loaded: &Loaded, happening: Happening) {
        let cause = self.index(Register::SOURCE);
        if self.trace.is_some() {
            let line = self.present_line(loaded, cause);
            self.steps_left -= steps::NOTE * happening.size() as i64;
            let entry = self.board.entry(happening, cause, line);
            self.trace.get_or_insert_default().push(entry);
        }
    }
}

/// Brings the items that tie for first to the front, and counts them. `order` compares two places.
fn keep_best(items: &mut [i64], order: impl Fn(usize, usize) -> Ordering) -> usize {
    let (mut best, mut ties) = (0, 1);
    for index in 1..items.len() {
        match order(index, best) {
            Ordering::Less => (best, ties) = (index, 0),
            Ordering::Equal => {}
            Ordering::Greater => continue,
        }
        items[ties] = items[index];
        ties += 1;
    }
    ties
}

/// Sorts them, with room for each item and its place.
fn rank(items: &mut [i64], room: &mut [(usize, i64)], order: impl Fn(usize, usize) -> Ordering) {
    for (entry, placed) in room.iter_mut().zip(items.iter().copied().enumerate()) {
        *entry = placed;
    }
    room.sort_by(|one, other| order(one.0, other.0));
    for (place, &(_, item)) in items.iter_mut().zip(&*room) {
        *place = item;
    }
}
