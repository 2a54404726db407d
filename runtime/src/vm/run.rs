//! The interpreter's loop.
//!
//! With `TRACE` off, nothing of the trace is left in it. Conditional jumps are marked cold so that
//! they compile to branches, which the processor predicts, and not to conditional moves.

use std::hint::cold_path;

use super::lower::{Announcement, Code};
use super::op::Op;
use super::{Halt, Happening, Machine, Stop, Tables};
use crate::bytecode::{AttributeId, MAX_REGISTERS, PromptId, Value};

/// What the inner loop cannot do while it borrows the registers.
enum Exit {
    Call(u32),
    Return(i64),
    Announce(u32),
    Rare(u32),
    Stop(Stop),
    OutOfSteps,
}

impl Machine {
    pub(super) fn run<const TRACE: bool>(&mut self, tables: &Tables) -> Result<Stop, Halt> {
        let code = self.code(tables);
        while self.steps_left >= 0 {
            match self.run_within_function::<TRACE>(tables, code) {
                Exit::Call(site) => self.call_at(code, site)?,
                Exit::Return(value) => {
                    if !self.leave(tables, code, value)? {
                        return Ok(Stop::Returned(value));
                    }
                }
                Exit::Announce(site) => {
                    if TRACE {
                        self.trace_announcement(tables, &code.announcements[site as usize]);
                    }
                    self.announce(tables, code, site)?;
                }
                Exit::Rare(index) => self.run_rare(tables, &code.rare[index as usize])?,
                Exit::Stop(stop) => return Ok(stop),
                Exit::OutOfSteps => break,
            }
        }
        Err(Halt::OutOfSteps)
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn run_within_function<const TRACE: bool>(&mut self, tables: &Tables, code: &Code) -> Exit {
        let Self { board, questions, trace, steps_left, .. } = self;
        let registers: &mut [i64; MAX_REGISTERS] = self.registers[self.place.base..]
            .first_chunk_mut()
            .expect("entering a function makes room for every register");
        let ops = code.ops.as_slice();
        let stride = tables.layout.stride;
        let mut ahead = ops[self.place.pc..].iter();

        macro_rules! r {
            ($register:expr) => { registers[usize::from($register)] };
        }
        macro_rules! card {
            ($register:expr) => { board.cards[r![$register] as usize] };
        }
        macro_rules! index {
            ($register:expr) => { r![$register] as usize };
        }
        macro_rules! pile {
            ($first_pile:expr, $player:expr) => { usize::from($first_pile) + index!($player) };
        }
        macro_rules! printed {
            ($design:expr, $column:expr) => {
                tables.printed[$design as usize * tables.layout.printed_width + $column as usize]
            };
        }
        macro_rules! cell {
            ($of:expr, $column:expr) => {
                board.cells[r![$of] as usize * stride + usize::from($column)]
            };
        }
        macro_rules! pc {
            () => { ops.len() - ahead.len() };
        }
        macro_rules! jump {
            ($target:expr) => { ahead = ops[$target as usize..].iter() };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    cold_path();
                    jump!($target);
                }
            };
        }
        macro_rules! repeat_from {
            ($target:expr) => {{
                jump!($target);
                *steps_left -= 1;
                if *steps_left < 0 {
                    break Exit::OutOfSteps;
                }
            }};
        }
        // If the card has arrived since, the same operation is run again for the next one.
        macro_rules! take_unless_new {
            ($next:expr, $to:expr, $cursor:expr, $since:expr, $target_for_zone:expr) => {
                if let Some(card) = $next {
                    let state = &board.cards[card as usize];
                    let is_new = i64::from(state.arrival) > r![$since];
                    r![$cursor] += 1;
                    if is_new {
                        cold_path();
                        jump!(pc!() - 1);
                    } else {
                        r![$to] = card;
                        repeat_from!($target_for_zone(state.zone_sort));
                    }
                }
            };
        }
        macro_rules! note {
            ($happening:expr) => {
                if TRACE && let (Some(trace), Some(happening)) = (trace.as_mut(), $happening) {
                    let line = code.lines[pc!() - 1];
                    trace.push(board.entry(happening, r![0u8] as usize, line));
                    *steps_left -= 1;
                }
            };
        }
        macro_rules! set {
            ($of:expr, $column:expr, $attribute:expr, $value:expr) => {{
                let attribute = AttributeId($attribute.into());
                note!(board.change(tables, attribute, r![$of] as usize, $value));
                if r![$of] != 0 {
                    cell!($of, $column) = $value;
                }
            }};
        }
        macro_rules! change {
            ($of:expr, $column:expr, $attribute:expr, $unchanged:expr, $new:expr) => {{
                let old = cell!($of, $column);
                let new = $new(old);
                if new == old {
                    cold_path();
                    jump!($unchanged);
                } else {
                    set!($of, $column, $attribute, new);
                }
            }};
        }
        macro_rules! move_card {
            ($card:expr, $pile:expr) => {{
                let card = $card as usize;
                let from = if TRACE { board.cards[card].pile.into() } else { 0 };
                let has_moved = board.move_card(tables, card, $pile);
                note!(has_moved.then(|| Happening::Moved { card: board.sighting(card), from }));
            }};
        }
        macro_rules! last {
            ($list:expr) => { board.lists.get_backward($list, 0).unwrap_or(0) };
        }
        macro_rules! is_quiet {
            ($bits:expr) => { !TRACE && board.listeners.audible & $bits == 0 };
            // A register that is not going to be read may hold anything.
            ($bits:expr, $own:expr, $subject:expr) => {
                is_quiet!($bits)
                    && board.cards.get(index!($subject)).is_none_or(|it| it.listens & $own == 0)
            };
        }

        let exit = loop {
            let op = ahead.next().expect("no function runs past its end");
            match *op {
                Op::Constant { to, value } => r![to] = value,
                Op::Copy { to, from } => r![to] = r![from],
                Op::Add { to, left, right } => r![to] = sum(r![left], r![right]),
                Op::Subtract { to, left, right, low } => {
                    r![to] = difference(r![left], r![right]).max(low);
                }
                Op::Least { to, left, right } => r![to] = r![left].min(r![right]),
                Op::Compute { to, operator, left, right } => {
                    r![to] = operator.apply(r![left], r![right]);
                }
                Op::Adjust { to, from, add, low, high } => {
                    r![to] = adjust(r![from], add, low, high);
                }
                Op::ComputeConstant { to, operator, left, right } => {
                    r![to] = operator.apply(r![left], right);
                }

                Op::Jump { target } => jump!(target),
                Op::Loop { target } => repeat_from!(target),
                Op::IfInRange { value, range, target } => jump_if!(range.holds(r![value]), target),
                Op::IfOverlaps { value, set, expected, target } => {
                    jump_if!((r![value] & set != 0) == expected, target);
                }
                Op::IfEqual { left, right, expected, target } => {
                    jump_if!((r![left] == r![right]) == expected, target);
                }
                Op::IfLess { left, right, expected, target } => {
                    jump_if!((r![left] < r![right]) == expected, target);
                }
                Op::If { left, comparison, right, target } => {
                    jump_if!(comparison.holds(r![left], r![right]), target);
                }
                Op::Call { site } => break Exit::Call(site),
                Op::Return { value } => break Exit::Return(r![value]),
                Op::ReturnConstant { value } => break Exit::Return(value),

                Op::Get { to, of, column } => r![to] = cell!(of, column),
                Op::GetPrinted { to, of, column } => r![to] = printed!(card!(of).design, column),
                Op::GetOfDesign { to, of, column } => r![to] = printed!(r![of], column),
                Op::GetShared { to, cell } => r![to] = board.cells[cell as usize],
                Op::Set { of, column, value, attribute } => set!(of, column, attribute, r![value]),
                Op::SetConstant { of, column, value, attribute } => {
                    set!(of, column, attribute, value);
                }
                Op::SetShared { attribute, cell, value } => {
                    let value = match value {
                        Value::Register(register) => r![register.0],
                        Value::Constant(constant) => constant,
                    };
                    let row = tables.layout.game_row;
                    note!(board.change(tables, AttributeId(attribute.into()), row, value));
                    board.cells[cell as usize] = value;
                }
                Op::DesignOf { to, of } => r![to] = card!(of).design.into(),
                Op::KindOf { to, of } => r![to] = bit(card!(of).kind),
                Op::ZoneSortOf { to, of } => r![to] = bit(card!(of).zone_sort),
                Op::OwnerOf { to, of } => r![to] = card!(of).owner.into(),
                Op::ControllerOf { to, of } => r![to] = card!(of).controller.into(),
                Op::NextPlayer { to, of } => {
                    r![to] = board.progress.next_player(r![of] as u8).into();
                }
                Op::ActivePlayer { to } => r![to] = board.progress.active.into(),
                Op::Round { to } => r![to] = board.progress.round.into(),
                Op::Clock { to } => r![to] = board.progress.clock.into(),
                Op::Zone { to, player, first_pile } => r![to] = i64::from(first_pile) + r![player],

                Op::Length { to, list } => r![to] = board.lists.length(index!(list)) as i64,
                Op::First { to, list } => r![to] = board.lists.get(index!(list), 0).unwrap_or(0),
                Op::Last { to, list } => r![to] = last!(index!(list)),
                Op::CardAt { to, zone, place } => {
                    r![to] = board.card_at(&tables.piles[index!(zone)], index!(zone), r![place]);
                }
                Op::Next { to, list, cursor, target } => {
                    if let Some(item) = board.lists.get(index!(list), index!(cursor)) {
                        r![cursor] += 1;
                        r![to] = item;
                        repeat_from!(target);
                    }
                }
                Op::NextBackward { to, list, cursor, target } => {
                    if let Some(item) = board.lists.get_backward(index!(list), index!(cursor)) {
                        r![cursor] += 1;
                        r![to] = item;
                        repeat_from!(target);
                    }
                }
                Op::NextSince { to, list, cursor, since, backward, target } => {
                    let next = match backward {
                        true => board.lists.get_backward(index!(list), index!(cursor)),
                        false => board.lists.get(index!(list), index!(cursor)),
                    };
                    take_unless_new!(next, to, cursor, since, |_| target);
                }
                Op::Clear { list } => board.lists.clear(index!(list)),
                Op::Push { list, item } => board.lists.push(index!(list), r![item]),
                Op::Fill { list, from } => {
                    *steps_left -= board.lists.fill(index!(list), index!(from)) as i64;
                }
                Op::FillFromZones { list, route, player } => {
                    let route = &code.routes[route as usize];
                    let player = player.map(|player| r![player] as u8);
                    *steps_left -= board.gather(tables, index!(list), route, player) as i64;
                }
                Op::Move { card, zone } => move_card!(r![card], index!(zone)),

                Op::Offer { label, passes, value } => {
                    questions.offer(label, passes, value.map_or(0, |value| r![value]));
                }
                Op::Ask { player, prompt } => {
                    questions.ask(r![player] as u8, PromptId(prompt), r![0u8] as u32);
                }
                Op::Wait => {
                    if !questions.asked.is_empty() {
                        break Exit::Stop(Stop::Asked);
                    }
                }
                Op::AnsweredLabel { to, player } => r![to] = questions.label_of(index!(player)),
                Op::AnsweredValue { to, player, expected } => {
                    let answer = questions.answer_of(r![player] as usize).filter(|offer| {
                        let sort = tables.program.labels[offer.label.index()].value;
                        sort.is_some_and(|sort| sort.register_type() == expected)
                    });
                    r![to] = answer.map_or(0, |offer| offer.value);
                }

                Op::IfQuiet { bits, target } => jump_if!(is_quiet!(bits), target),
                Op::IfIgnored { bits, own, subject, target } => {
                    jump_if!(is_quiet!(bits, own, subject), target);
                }
                Op::Announce { site, bits, own, subject, cancelled } => {
                    if let Some(cancelled) = cancelled {
                        r![cancelled] = 0;
                    }
                    if !is_quiet!(bits, own, subject) {
                        break Exit::Announce(site);
                    }
                }
                Op::BeginTurn { to } => {
                    if !board.progress.begin_turn(&tables.program.turns) {
                        note!(Some(Happening::Finished(0)));
                        break Exit::Stop(Stop::Finished(0));
                    }
                    let (player, round) = (board.progress.active, board.progress.round);
                    note!(Some(Happening::TurnBegan { player, round }));
                    r![to] = player.into();
                }
                Op::Finish { winner } => {
                    note!(Some(Happening::Finished(r![winner] as u8)));
                    break Exit::Stop(Stop::Finished(r![winner] as u8));
                }
                Op::Rare { index } => break Exit::Rare(index),

                Op::IfAudible { bits, target } => jump_if!(!is_quiet!(bits), target),
                Op::IfHeard { bits, own, subject, target } => {
                    jump_if!(!is_quiet!(bits, own, subject), target);
                }
                Op::ConstantIfQuiet { to, value, bits, target } => {
                    r![to] = value;
                    jump_if!(is_quiet!(bits), target);
                }
                Op::GetIfQuiet { to, of, column, bits, target } => {
                    r![to] = cell!(of, column);
                    jump_if!(is_quiet!(bits), target);
                }
                Op::ConstantJump { to, value, target } => {
                    r![to] = value;
                    jump!(target);
                }
                Op::AdjustLoop { to, from, add, low, high, target } => {
                    r![to] = adjust(r![from], add, low, high);
                    repeat_from!(target);
                }
                Op::GetAdjust { to, of, column, add, low, high } => {
                    r![to] = adjust(cell!(of, column), add, low, high);
                }
                Op::AddStored { to, left, of, column } => {
                    r![to] = sum(r![left], cell!(of, column));
                }
                Op::AddPrinted { to, left, of, column } => {
                    r![to] = sum(r![left], printed!(card!(of).design, column));
                }
                Op::AdjustStored { of, column, attribute, add, low, high, unchanged } => {
                    change!(of, column, attribute, unchanged, |old| adjust(old, add, low, high));
                }
                Op::LowerStored { of, column, attribute, by, low, ceiling, unchanged } => {
                    let high = ceiling.map_or(i64::MAX, |ceiling| cell!(of, ceiling));
                    let lowered = |old| difference(old, r![by]).max(low).min(high);
                    change!(of, column, attribute, unchanged, lowered);
                }
                Op::NextSinceIfInZones { to, list, cursor, since, set, taken, target } => {
                    let next = board.lists.get(index!(list), index!(cursor));
                    take_unless_new!(next, to, cursor, since, |zone_sort| {
                        if bit(zone_sort) & set == 0 {
                            return target;
                        }
                        cold_path();
                        taken
                    });
                }
                Op::OpponentOf { to, of } => {
                    r![to] = board.progress.next_player(card!(of).controller).into();
                }
                Op::IfStored { of, column, range, target } => {
                    jump_if!(range.holds(cell!(of, column)), target);
                }
                Op::IfShared { cell, range, target } => {
                    jump_if!(range.holds(board.cells[cell as usize]), target);
                }
                Op::IfTagged { of, column, set, expected, target } => {
                    jump_if!((cell!(of, column) & set != 0) == expected, target);
                }
                Op::IfInZones { of, set, target } => {
                    jump_if!(bit(card!(of).zone_sort) & set != 0, target);
                }
                Op::IfOfKinds { of, set, target } => {
                    jump_if!(bit(card!(of).kind) & set != 0, target);
                }
                Op::IfControls { player, card, expected, target } => {
                    jump_if!((r![player] == i64::from(card!(card).controller)) == expected, target);
                }
                Op::ZoneLength { to, player, first_pile } => {
                    r![to] = board.lists.length(pile!(first_pile, player)) as i64;
                }
                Op::IfZoneLength { player, first_pile, range, target } => {
                    let length = board.lists.length(pile!(first_pile, player));
                    jump_if!(range.holds(length as i64), target);
                }
                Op::ZoneLast { to, player, first_pile } => {
                    r![to] = last!(pile!(first_pile, player));
                }
                Op::FillFromZone { list, player, first_pile } => {
                    *steps_left -= board.lists.fill(index!(list), pile!(first_pile, player)) as i64;
                }
                Op::MoveToZone { card, player, first_pile } => {
                    move_card!(r![card], pile!(first_pile, player));
                }
                Op::MoveLast { from_player, from_pile, player, first_pile } => {
                    move_card!(last!(pile!(from_pile, from_player)), pile!(first_pile, player));
                }
                Op::AskAndWait { player, prompt } => {
                    questions.ask(r![player] as u8, PromptId(prompt), r![0u8] as u32);
                    if !questions.asked.is_empty() {
                        break Exit::Stop(Stop::Asked);
                    }
                }
                Op::IfAnswered { player, range, target } => {
                    jump_if!(range.holds(questions.label_of(index!(player))), target);
                }
                Op::Sift { list, cursor, into, sieve } => {
                    let (lists, start) = ([index!(list), index!(into)], index!(cursor));
                    *steps_left -= board.sift(tables, &registers[..], lists, start, sieve) as i64;
                }
                Op::OfferAffordable { list, cursor, cost, payer, budget, label, passes } => {
                    let cards = &board.lists[index!(list)];
                    let cards = cards.get(index!(cursor)..).unwrap_or(&[]);
                    let budget = cell!(payer, budget);
                    questions.offer_each(label, passes, cards, |card| {
                        printed!(board.cards[card as usize].design, cost) <= budget
                    });
                    *steps_left -= cards.len() as i64;
                }
            }
        };
        self.place.pc = pc!();
        exit
    }

    fn trace_announcement(&mut self, tables: &Tables, announcement: &Announcement) {
        let hook = &tables.program.hooks[announcement.hook.index()];
        if hook.reads.is_none() {
            return;
        }
        let registers = &self.registers[self.place.base..];
        let payload = (hook.parameters.iter().zip(&announcement.payload))
            .map(|(parameter, register)| {
                self.board
                    .datum(parameter.sort, registers[register.index()])
            })
            .collect();
        self.note(tables, Happening::Announced(announcement.hook, payload));
    }
}

/// The set with just this member. The kind of nothing gives a set that no program names.
#[inline(always)]
pub(super) fn bit(index: u8) -> i64 {
    1i64.wrapping_shl(index.into())
}

/// It never wraps. Overflow is so rare that a branch beats the arithmetic that saturates.
#[inline(always)]
fn sum(left: i64, right: i64) -> i64 {
    left.checked_add(right).unwrap_or_else(|| {
        cold_path();
        if left < 0 { i64::MIN } else { i64::MAX }
    })
}

#[inline(always)]
fn difference(left: i64, right: i64) -> i64 {
    left.checked_sub(right).unwrap_or_else(|| {
        cold_path();
        if left < 0 { i64::MIN } else { i64::MAX }
    })
}

#[inline(always)]
fn adjust(value: i64, add: i32, low: i64, high: i64) -> i64 {
    sum(value, add.into()).max(low).min(high)
}
