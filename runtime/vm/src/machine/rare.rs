//! The instructions that are too rare to earn a place in the interpreter's loop.

use std::cmp::Ordering;

use evc_bytecode::{DesignId, Instruction, Property, Query, Register, Standing, Type, Value};

use super::loaded::seat_bit;
use super::run::bit;
use super::{Halt, Happening, Loaded, Machine, steps};

/// It is sorted without an allocation.
const SHORT_LIST: usize = 12;

impl Machine {
    #[inline(never)]
    pub(super) fn run_rare(
        &mut self,
        loaded: &Loaded,
        instruction: &Instruction,
    ) -> Result<(), Halt> {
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
            I::PassTurn { player } => {
                self.board.progress.next = self.get(player) as u8;
                self.note(loaded, Happening::Untold);
            }
            I::Activate { player } if self.get(player) != 0 => {
                self.board.progress.active = self.get(player) as u8;
                self.note(loaded, Happening::Untold);
            }
            _ => {
                self.run_on_cards(loaded, instruction)?;
                self.run_on_lists(loaded, instruction)?;
            }
        }
        Ok(())
    }

    fn inspect(&self, loaded: &Loaded, property: Property, subject: usize) -> i64 {
        if property == Property::Kind {
            return bit(loaded.kind_of(subject));
        }
        let card = &self.board.cards[subject];
        match property {
            Property::Zone => card.pile.into(),
            Property::Place if loaded.piles[usize::from(card.pile)].slots > 0 => card.slot.into(),
            Property::Place => (self.board.index_of(subject)).map_or(0, |index| index as i64 + 1),
            _ => card.arrival.into(),
        }
    }

    fn run_on_cards(&mut self, loaded: &Loaded, instruction: &Instruction) -> Result<(), Halt> {
        use Instruction as I;

        match *instruction {
            I::Move {
                card,
                zone,
                place,
                face_down,
            } => {
                let (card, to) = (self.index(card), self.index(zone));
                let place = place.map(|place| self.get(place));
                let from = self.board.cards[card].pile.into();
                self.steps_left -= self.board.steps_to_move(loaded, card, to)
                    + steps::to_scan(self.board.lists.length(to));
                if self.board.place_card(loaded, card, to, place, face_down) {
                    let card = self.board.sighting(card);
                    self.note(loaded, Happening::Moved { card, from });
                }
            }
            I::Create { to, design, owner } => {
                let card =
                    (self.board).create(loaded, self.index(design), self.get(owner) as u8)?;
                let maker = self.board.doer(self.index(Register::SOURCE));
                if card != 0 && maker.design != 0 && is_effect(loaded, self.index(design)) {
                    let effect = &mut self.board.cards[card];
                    (effect.made_by, effect.secret_from) = (maker.design, !maker.known);
                }
                self.set(to, card as i64);
            }
            I::Duplicate { to, card, owner } => {
                let (original, owner) = (self.index(card), self.get(owner) as u8);
                let design = self.board.cards[original].design as usize;
                let copy = self.board.create(loaded, design, owner)?;
                let stride = loaded.layout.stride;
                let row = original * stride..(original + 1) * stride;
                self.board.cells.copy_within(row, copy * stride);
                self.set(to, copy as i64);
            }
            I::Become { card, design } if self.get(card) != 0 && self.get(design) != 0 => {
                let card = self.index(card);
                let from = self.board.sighting(card);
                self.steps_left -= steps::to_scan(loaded.layout.stride);
                self.board.reprint(loaded, card, self.index(design));
                let arrival = self.board.progress.tick();
                let state = &mut self.board.cards[card];
                state.arrival = arrival;
                state.seen = state.known;
                let to = self.board.sighting(card);
                self.note(loaded, Happening::Became { from, to });
            }
            I::Reveal { card, player } if self.get(card) != 0 => {
                let seats = player.map_or(u8::MAX, |player| seat_bit(self.get(player) as u8));
                let card = self.index(card);
                let state = &mut self.board.cards[card];
                state.known |= seats;
                state.seen |= seats;
                self.note(loaded, Happening::Revealed(self.board.sighting(card)));
            }
            I::Conceal { card } => {
                let card = self.index(card);
                let state = &mut self.board.cards[card];
                let pile = &loaded.piles[usize::from(state.pile)];
                state.known = match pile.viewers {
                    u8::MAX => seat_bit(pile.holder),
                    viewers => viewers,
                };
                self.note(loaded, Happening::Untold);
            }
            I::Knows { to, player, card } => {
                let known = self.board.cards[self.index(card)].known;
                self.set(to, (known & seat_bit(self.get(player) as u8) != 0).into());
            }
            I::Shuffle { zone } if loaded.piles[self.index(zone)].slots == 0 => {
                let pile = self.index(zone);
                let cards = &self.board.cards;
                let design_of = |card: i64| cards[card as usize].design;
                let list = &mut self.board.lists[pile];
                let count = list.len();
                (self.chance.shuffle(list, design_of, loaded)).map_err(Halt::Chance)?;
                self.steps_left -= steps::to_shuffle(count);
                self.charge_for_record(count);
                self.board.forget(pile, !loaded.piles[pile].viewers);
                if count > 1 {
                    self.board.lose_face_down_cards(loaded, pile);
                    self.note(loaded, Happening::Shuffled(pile));
                }
            }
            _ => {}
        }
        Ok(())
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

    fn refill(&mut self, list: Register, items: impl Iterator<Item = i64>) {
        let (list, lists) = (self.index(list), &mut self.board.lists);
        lists.clear(list);
        items.for_each(|item| lists.push(list, item));
        self.steps_left -= lists.length(list) as i64;
    }

    fn get(&self, register: Register) -> i64 {
        self.registers[self.place.base + register.index()]
    }

    fn index(&self, register: Register) -> usize {
        self.get(register) as usize
    }

    fn set(&mut self, register: Register, value: i64) {
        self.registers[self.place.base + register.index()] = value;
    }

    fn value(&self, value: Value) -> i64 {
        match value {
            Value::Register(register) => self.get(register),
            Value::Constant(constant) => constant,
        }
    }

    /// Looking through a long list counts against the budget.
    fn list(&mut self, register: Register) -> &mut [i64] {
        let index = self.index(register);
        let list = &mut self.board.lists[index];
        self.steps_left -= steps::to_scan(list.len());
        list
    }

    fn charge_for_record(&mut self, outcomes: usize) {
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

/// Whether the design stands for an effect that outlives its card.
fn is_effect(loaded: &Loaded, design: usize) -> bool {
    loaded.program.designs[design - 1].standing == Standing::Internal
}
