//! The interpreter's loop.
//!
//! With `TRACE` off, nothing of the trace is left in it. Conditional jumps are marked cold so that
//! they compile to branches, which the processor predicts, and not to conditional moves.

use std::hint::cold_path;

use super::op::Op;
use super::{Board, Halt, Happening, Machine, Stop, Tables};
use crate::bytecode::{AttributeId, LabelId, MAX_REGISTERS, PromptId};

/// What the inner loop cannot do while it borrows the registers.
enum Exit {
    Call(u32),
    Return(i64),
    Announce(u32),
    React(u32),
    Rare(u32),
    Stop(Stop),
    OutOfSteps,
}

impl Machine {
    pub(super) fn run<const TRACE: bool>(&mut self, tables: &Tables) -> Result<Stop, Halt> {
        loop {
            if self.steps_left < 0 {
                return Err(Halt::OutOfSteps);
            }
            match self.run_within_function::<TRACE>(tables) {
                Exit::Call(site) => self.call_at(tables, site)?,
                Exit::Return(value) => {
                    if !self.leave(tables, value) {
                        return Ok(Stop::Returned(value));
                    }
                }
                Exit::Announce(site) => {
                    if TRACE {
                        self.trace_announcement(tables, site);
                    }
                    self.list_reactions(tables, site);
                }
                Exit::React(site) => self.react(tables, site)?,
                Exit::Rare(index) => {
                    if let Some(stop) = self.run_rare(tables, &tables.code.rare[index as usize])? {
                        return Ok(stop);
                    }
                }
                Exit::Stop(stop) => return Ok(stop),
                Exit::OutOfSteps => return Err(Halt::OutOfSteps),
            }
        }
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn run_within_function<const TRACE: bool>(&mut self, tables: &Tables) -> Exit {
        let Self { board, questions, trace, steps_left, .. } = self;
        let registers: &mut [i64; MAX_REGISTERS] = self.registers[self.place.base..]
            .first_chunk_mut()
            .expect("entering a function makes room for every register");
        let ops = tables.code.ops.as_slice();
        let stride = tables.layout.stride;
        let mut pc = self.place.pc;

        macro_rules! r {
            ($register:expr) => { registers[usize::from($register)] };
        }
        macro_rules! card {
            ($register:expr) => { board.cards[r![$register] as usize] };
        }
        macro_rules! list {
            ($register:expr) => { board.lists[r![$register] as usize] };
        }
        macro_rules! cell {
            ($of:expr, $column:expr) => {
                board.cells[r![$of] as usize * stride + usize::from($column)]
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    cold_path();
                    pc = $target as usize;
                }
            };
        }
        macro_rules! repeat_from {
            ($target:expr) => {{
                pc = $target as usize;
                *steps_left -= 1;
                if *steps_left < 0 {
                    break Exit::OutOfSteps;
                }
            }};
        }
        macro_rules! note {
            ($happening:expr) => {
                if TRACE && let (Some(trace), Some(happening)) = (trace.as_mut(), $happening) {
                    let line = tables.code.lines[pc - 1];
                    trace.push(board.entry(happening, r![0u8] as usize, line));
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
        macro_rules! move_card {
            ($card:expr, $zone:expr) => {{
                let card = r![$card] as usize;
                let from = usize::from(board.cards[card].pile);
                let has_moved = board.move_card(tables, card, r![$zone] as usize);
                note!(has_moved.then(|| Happening::Moved { card: board.sighting(card), from }));
            }};
        }
        macro_rules! is_quiet {
            ($bits:expr) => { !TRACE && board.audible & $bits == 0 };
        }

        let exit = loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Constant { to, value } => r![to] = value,
                Op::Copy { to, from } => r![to] = r![from],
                Op::Add { to, left, right } => r![to] = r![left].saturating_add(r![right]),
                Op::Subtract { to, left, right } => r![to] = r![left].saturating_sub(r![right]),
                Op::Compute { to, operator, left, right } => {
                    r![to] = operator.apply(r![left], r![right]);
                }
                Op::Adjust { to, from, add, low, high } => {
                    r![to] = r![from].saturating_add(add.into()).max(low).min(high);
                }
                Op::ComputeConstant { to, operator, left, right } => {
                    r![to] = operator.apply(r![left], right);
                }

                Op::Jump { target } => pc = target as usize,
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
                Op::GetPrinted { to, of, column } => {
                    let row_start = card!(of).design as usize * tables.layout.printed_width;
                    r![to] = tables.printed[row_start + usize::from(column)];
                }
                Op::GetOfDesign { to, of, column } => {
                    r![to] = tables.printed_row(r![of] as usize)[usize::from(column)];
                }
                Op::GetShared { to, cell } => r![to] = board.cells[cell as usize],
                Op::Set { of, column, value, attribute } => set!(of, column, attribute, r![value]),
                Op::SetConstant { of, column, value, attribute } => {
                    set!(of, column, attribute, value);
                }
                Op::DesignOf { to, of } => r![to] = card!(of).design.into(),
                Op::KindOf { to, of } => r![to] = bit(card!(of).kind),
                Op::ZoneSortOf { to, of } => r![to] = bit(card!(of).zone_sort),
                Op::OwnerOf { to, of } => r![to] = card!(of).owner.into(),
                Op::ControllerOf { to, of } => r![to] = card!(of).controller.into(),
                Op::NextPlayer { to, of } => r![to] = board.next_player(r![of] as u8).into(),
                Op::ActivePlayer { to } => r![to] = board.progress.active.into(),
                Op::Round { to } => r![to] = board.progress.round.into(),
                Op::Clock { to } => r![to] = board.progress.clock.into(),
                Op::Zone { to, player, first_pile } => r![to] = i64::from(first_pile) + r![player],

                Op::Length { to, list } => r![to] = list!(list).len() as i64,
                Op::First { to, list } => r![to] = *list!(list).first().unwrap_or(&0),
                Op::Last { to, list } => r![to] = *list!(list).last().unwrap_or(&0),
                Op::Next { to, list, cursor, target } => {
                    if let Some(&item) = list!(list).get(r![cursor] as usize) {
                        r![cursor] += 1;
                        r![to] = item;
                        repeat_from!(target);
                    }
                }
                Op::NextBackward { to, list, cursor, target } => {
                    if let Some(&item) = list!(list).iter().rev().nth(r![cursor] as usize) {
                        r![cursor] += 1;
                        r![to] = item;
                        repeat_from!(target);
                    }
                }
                Op::NextSince { to, list, cursor, since, backward, target } => {
                    let (list, taken) = (r![list] as usize, r![cursor] as usize);
                    if let Some((card, taken)) = next_since(board, list, taken, r![since], backward)
                    {
                        r![cursor] = taken as i64;
                        r![to] = card;
                        repeat_from!(target);
                    }
                }
                Op::Clear { list } => list!(list).clear(),
                Op::Push { list, item } => list!(list).push(r![item]),
                Op::Fill { list, from } => {
                    let pair = [r![list] as usize, r![from] as usize];
                    if let Ok([list, from]) = board.lists.get_disjoint_mut(pair) {
                        list.clone_from(from);
                        *steps_left -= list.len() as i64;
                    }
                }
                Op::Move { card, zone } => move_card!(card, zone),

                Op::Offer { label, value } => {
                    questions.offer(LabelId(label), value.map_or(0, |value| r![value]));
                }
                Op::Ask { player, prompt } => {
                    questions.ask(r![player] as u8, PromptId(prompt), r![0u8] as u32);
                }
                Op::Wait => {
                    if !questions.asked.is_empty() {
                        break Exit::Stop(Stop::Asked);
                    }
                }
                Op::AnsweredLabel { to, player } => {
                    let answer = questions.answer_of(r![player] as usize);
                    r![to] = answer.map_or(0, |offer| i64::from(offer.label.0) + 1);
                }
                Op::AnsweredValue { to, player, expected } => {
                    let answer = questions.answer_of(r![player] as usize).filter(|offer| {
                        let sort = tables.program.labels[offer.label.index()].value;
                        sort.is_some_and(|sort| sort.register_type() == expected)
                    });
                    r![to] = answer.map_or(0, |offer| offer.value);
                }

                Op::IfQuiet { bits, target } => jump_if!(is_quiet!(bits), target),
                Op::Announce { site } => break Exit::Announce(site),
                Op::React { site } => break Exit::React(site),
                Op::BeginTurn { to } => {
                    if !begin_turn(board, tables) {
                        note!(Some(Happening::Finished(0)));
                        break Exit::Stop(Stop::Finished(0));
                    }
                    let (player, round) = (board.progress.active, board.progress.round);
                    note!(Some(Happening::TurnBegan { player, round }));
                    r![to] = player.into();
                }
                Op::Rare { index } => break Exit::Rare(index),

                Op::GetIf { to, of, column, range, target } => {
                    r![to] = cell!(of, column);
                    jump_if!(range.holds(r![to]), target);
                }
                Op::IfInZones { to, of, set, expected, target } => {
                    r![to] = bit(card!(of).zone_sort);
                    jump_if!((r![to] & set != 0) == expected, target);
                }
                Op::IfOfKinds { to, of, set, expected, target } => {
                    r![to] = bit(card!(of).kind);
                    jump_if!((r![to] & set != 0) == expected, target);
                }
                Op::ZoneLength { to, zone, player, first_pile } => {
                    r![zone] = i64::from(first_pile) + r![player];
                    r![to] = list!(zone).len() as i64;
                }
                Op::ZoneLast { to, zone, player, first_pile } => {
                    r![zone] = i64::from(first_pile) + r![player];
                    r![to] = *list!(zone).last().unwrap_or(&0);
                }
                Op::MoveToZone { card, zone, player, first_pile } => {
                    r![zone] = i64::from(first_pile) + r![player];
                    move_card!(card, zone);
                }
                Op::ConstantIfQuiet { to, value, bits, target } => {
                    r![to] = value;
                    jump_if!(is_quiet!(bits), target);
                }
                Op::GetIfQuiet { to, of, column, bits, target } => {
                    r![to] = cell!(of, column);
                    jump_if!(is_quiet!(bits), target);
                }
            }
        };
        self.place.pc = pc;
        exit
    }

    fn trace_announcement(&mut self, tables: &Tables, site: u32) {
        let announcement = &tables.code.announcements[site as usize];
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

/// The next card that has not arrived since, and how many are taken with it.
#[inline(always)]
fn next_since(
    board: &Board,
    list: usize,
    mut taken: usize,
    since: i64,
    backward: bool,
) -> Option<(i64, usize)> {
    let cards = &board.lists[list];
    while taken < cards.len() {
        let card = cards[if backward {
            cards.len() - 1 - taken
        } else {
            taken
        }];
        taken += 1;
        if i64::from(board.cards[card as usize].arrival) <= since {
            return Some((card, taken));
        }
    }
    None
}

/// Says whether there is another turn.
#[inline]
fn begin_turn(board: &mut Board, tables: &Tables) -> bool {
    let turns = &tables.program.turns;
    let following = board.next_player(board.progress.active);
    let progress = &mut board.progress;
    let turns_in_round = if turns.first_seat_only {
        1
    } else {
        progress.seats
    };
    let finished_rounds = progress.turn / u32::from(turns_in_round);
    if finished_rounds >= turns.max_rounds || progress.turn == u32::MAX {
        return false;
    }
    progress.active = match std::mem::take(&mut progress.next) {
        0 if progress.turn == 0 || turns.first_seat_only => 1,
        0 => following,
        chosen => chosen,
    };
    progress.round = finished_rounds + 1;
    progress.turn += 1;
    progress.moves = 0;
    true
}
