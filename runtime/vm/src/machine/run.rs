//! The interpreter's loop.
//!
//! With `EXACT` off, nothing of the trace is left in it, and a jump forward earns no steps back.
//! Conditional jumps are marked cold so that they compile to branches, which the processor
//! predicts, and not to conditional moves.

use std::hint::cold_path;

use evc_bytecode::{AttributeId, MAX_REGISTERS, PromptId, Value};

use super::Verdict;
use super::dispatch::{dispatch, run_likely_after, run_one_of};
use super::lower::{Announcement, Code};
use super::op::Op;
use super::{Halt, Happening, Loaded, Machine, Stop, steps};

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
    pub(super) fn run<const EXACT: bool>(&mut self, loaded: &Loaded) -> Result<Stop, Halt> {
        let code = self.code(loaded);
        while self.steps_left >= 0 {
            match self.run_within_function::<EXACT>(loaded, code) {
                Exit::Call(site) => self.call_at(code, site)?,
                Exit::Return(value) => {
                    if EXACT && let Some(suspects) = &mut self.suspects {
                        suspects.depth = suspects.depth.min(self.frames.len() - 1);
                    }
                    if EXACT {
                        let staying = self.frames.len().saturating_sub(1);
                        self.known_surroundings.truncate(staying);
                    }
                    if !self.leave(loaded, code, value)? {
                        return Ok(Stop::Returned(value));
                    }
                }
                Exit::Announce(site) => {
                    if EXACT {
                        self.steps_left -= steps::DETOUR;
                        self.trace_announcement(loaded, &code.announcements[site as usize]);
                    }
                    self.announce(loaded, code, site)?;
                }
                Exit::Rare(index) => {
                    if EXACT {
                        self.steps_left -= steps::DETOUR;
                    }
                    if let Some(verdict) = self.run_rare(loaded, &code.rare[index as usize])? {
                        self.note(loaded, Happening::Finished(verdict));
                        return Ok(Stop::Finished(verdict));
                    }
                }
                Exit::Stop(stop) => return Ok(stop),
                // The count is settled only on leaving the inner loop, and may have steps to spare.
                Exit::OutOfSteps if EXACT => {}
                Exit::OutOfSteps => break,
            }
        }
        Err(Halt::OutOfSteps)
    }

    #[inline(always)]
    #[rustfmt::skip]
    #[expect(unreachable_code, reason = "`dispatch!` adds code even to the operations that leave")]
    fn run_within_function<const EXACT: bool>(&mut self, loaded: &Loaded, code: &Code) -> Exit {
        let around = (EXACT && self.trace.is_some()).then(|| self.surroundings(loaded));
        let Self { board, questions, trace, steps_left, .. } = self;
        let registers: &mut [i64; MAX_REGISTERS] = self.registers[self.place.base..]
            .first_chunk_mut()
            .expect("entering a function makes room for every register");
        let ops = code.ops.as_slice();
        let stride = loaded.layout.stride;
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
                loaded.printed[$design as usize * loaded.layout.printed_width + $column as usize]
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
        // The operations that have run are the way from the first to the last, less all jumps.
        macro_rules! jump {
            ($target:expr) => {{
                let target = $target as usize;
                if EXACT {
                    *steps_left += target as i64 - pc!() as i64;
                }
                ahead = ops[target..].iter();
            }};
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
            ($target:expr, $steps:expr) => {{
                jump!($target);
                *steps_left -= if EXACT { steps::LOOP } else { i64::from($steps) };
                if *steps_left < 0 {
                    break Exit::OutOfSteps;
                }
            }};
        }
        // If the card has arrived since, the same operation is run again for the next one.
        macro_rules! take_unless_new {
            ($next:expr, $to:expr, $cursor:expr, $since:expr, $steps:expr, $target_for:expr) => {
                if let Some(card) = $next {
                    let state = &board.cards[card as usize];
                    let is_new = i64::from(state.arrival) > r![$since];
                    r![$cursor] += 1;
                    if is_new {
                        cold_path();
                        *steps_left -= 1;
                        jump!(pc!() - 1);
                    } else {
                        r![$to] = card;
                        repeat_from!($target_for(state.zone_sort), $steps);
                    }
                }
            };
        }
        macro_rules! note {
            ($happening:expr) => {
                if EXACT && let Some(trace) = trace.as_mut() && let Some(happening) = $happening {
                    let cause = r![0u8] as usize;
                    let line = around.unwrap_or_default().place(code.lines[pc!() - 1], cause);
                    trace.push(board.entry(happening, cause, line));
                    *steps_left -= steps::NOTE;
                }
            };
        }
        macro_rules! set {
            ($of:expr, $column:expr, $attribute:expr, $value:expr) => {{
                let attribute = AttributeId($attribute.into());
                note!(board.change(loaded, attribute, r![$of] as usize, $value));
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
                let from = if EXACT { board.cards[card].pile.into() } else { 0 };
                if EXACT {
                    *steps_left -= board.steps_to_move(loaded, card, $pile);
                }
                if EXACT && trace.is_some() {
                    board.memory.slips = Some(Vec::new());
                }
                let has_moved = board.move_card(loaded, card, $pile);
                note!(board.memory.slips.take().filter(|it| !it.is_empty()).map(Happening::Slipped));
                note!(has_moved.then(|| Happening::Moved { card: board.sighting(card), from }));
            }};
        }
        macro_rules! last {
            ($list:expr) => { board.lists.get_backward($list, 0).unwrap_or(0) };
        }
        macro_rules! is_quiet {
            ($bits:expr) => { !(EXACT && trace.is_some()) && board.listeners.audible & $bits == 0 };
            // A register that is not going to be read may hold anything.
            ($bits:expr, $own:expr, $subject:expr) => {
                is_quiet!($bits)
                    && board.cards.get(index!($subject)).is_none_or(|it| it.listens & $own == 0)
            };
        }

        let exit = dispatch!(ahead, looks_ahead: !EXACT, {
            Constant { to, value } => r![to] = value,
            Copy { to, from } => r![to] = r![from],
            Add { to, left, right } => r![to] = sum(r![left], r![right]),
            Subtract { to, left, right, low } => {
                r![to] = difference(r![left], r![right]).max(low);
            },
            Least { to, left, right } => r![to] = r![left].min(r![right]),
            Compute { to, operator, left, right } => {
                r![to] = operator.apply(r![left], r![right]);
            },
            Adjust { to, from, add, low, high } => {
                r![to] = adjust(r![from], add, low, high);
            },
            ComputeConstant { to, operator, left, right } => {
                r![to] = operator.apply(r![left], right);
            },

            Jump { target } => jump!(target),
            Loop { target, steps } => repeat_from!(target, steps),
            IfInRange { value, range, target } => jump_if!(range.holds(r![value]), target),
            IfOverlaps { value, set, expected, target } => {
                jump_if!((r![value] & set != 0) == expected, target);
            },
            IfEqual { left, right, expected, target } => {
                jump_if!((r![left] == r![right]) == expected, target);
            },
            IfLess { left, right, expected, target } => {
                jump_if!((r![left] < r![right]) == expected, target);
            },
            If { left, comparison, right, target } => {
                jump_if!(comparison.holds(r![left], r![right]), target);
            },
            Call { site } => break Exit::Call(site),
            Return { value } => break Exit::Return(r![value]),
            ReturnConstant { value } => break Exit::Return(value),

            Get { to, of, column } => r![to] = cell!(of, column),
            GetPrinted { to, of, column } => r![to] = printed!(card!(of).design, column),
            GetOfDesign { to, of, column } => r![to] = printed!(r![of], column),
            GetShared { to, cell } => r![to] = board.cells[cell as usize],
            Set { of, column, value, attribute } => set!(of, column, attribute, r![value]),
            SetConstant { of, column, value, attribute } => {
                set!(of, column, attribute, value);
            },
            SetShared { attribute, cell, value } => {
                let value = match value {
                    Value::Register(register) => r![register.0],
                    Value::Constant(constant) => constant,
                };
                let row = loaded.layout.game_row;
                note!(board.change(loaded, AttributeId(attribute.into()), row, value));
                board.cells[cell as usize] = value;
            },
            DesignOf { to, of } => r![to] = card!(of).design.into(),
            KindOf { to, of } => r![to] = bit(card!(of).kind),
            ZoneSortOf { to, of } => r![to] = bit(card!(of).zone_sort),
            OwnerOf { to, of } => r![to] = card!(of).owner.into(),
            ControllerOf { to, of } => r![to] = card!(of).controller.into(),
            NextPlayer { to, of } => {
                r![to] = board.progress.next_player(r![of] as u8).into();
            },
            ActivePlayer { to } => r![to] = board.progress.active.into(),
            Round { to } => r![to] = board.progress.round.into(),
            Clock { to } => r![to] = board.progress.clock.into(),
            Zone { to, player, first_pile } => r![to] = i64::from(first_pile) + r![player],

            Length { to, list } => r![to] = board.lists.length(index!(list)) as i64,
            First { to, list } => r![to] = board.lists.get(index!(list), 0).unwrap_or(0),
            Last { to, list } => r![to] = last!(index!(list)),
            CardAt { to, zone, place } => {
                r![to] = board.card_at(&loaded.piles[index!(zone)], index!(zone), r![place]);
            },
            Next { to, list, cursor, target, steps } => {
                if let Some(item) = board.lists.get(index!(list), index!(cursor)) {
                    r![cursor] += 1;
                    r![to] = item;
                    repeat_from!(target, steps);
                }
            },
            NextBackward { to, list, cursor, target, steps } => {
                if let Some(item) = board.lists.get_backward(index!(list), index!(cursor)) {
                    r![cursor] += 1;
                    r![to] = item;
                    repeat_from!(target, steps);
                }
            },
            NextSince { to, list, cursor, since, backward, target, steps } => {
                let next = match backward {
                    true => board.lists.get_backward(index!(list), index!(cursor)),
                    false => board.lists.get(index!(list), index!(cursor)),
                };
                take_unless_new!(next, to, cursor, since, steps, |_| target);
            },
            Clear { list } => board.lists.clear(index!(list)),
            Push { list, item } => board.lists.push(index!(list), r![item]),
            Fill { list, from } => {
                *steps_left -= board.lists.fill(index!(list), index!(from)) as i64;
            },
            FillFromZones { list, route, player } => {
                let route = &code.routes[route as usize];
                let player = player.map(|player| r![player] as u8);
                let count = board.gather(loaded, index!(list), route, player);
                *steps_left -= if EXACT { route.steps(loaded, count) } else { count as i64 };
            },
            Move { card, zone } => move_card!(r![card], index!(zone)),

            Offer { label, passes, value } => {
                questions.offer(label, passes, value.map_or(0, |value| r![value]));
            },
            Ask { player, prompt } => {
                questions.ask(r![player] as u8, PromptId(prompt), r![0u8] as u32);
            },
            Wait => {
                if !questions.asked.is_empty() {
                    break Exit::Stop(Stop::Asked);
                }
            },
            AnsweredLabel { to, player } => r![to] = questions.label_of(index!(player)),
            AnsweredValue { to, player, expected } => {
                let answer = questions.answer_of(r![player] as usize).filter(|offer| {
                    let sort = loaded.program.labels[offer.label.index()].value;
                    sort.is_some_and(|sort| sort.register_type() == expected)
                });
                r![to] = answer.map_or(0, |offer| offer.value);
            },

            IfQuiet { bits, target } => jump_if!(is_quiet!(bits), target),
            IfIgnored { bits, own, subject, target } => {
                jump_if!(is_quiet!(bits, own, subject), target);
            },
            Announce { site, bits, own, subject, cancelled } => {
                if let Some(cancelled) = cancelled {
                    r![cancelled] = 0;
                }
                if !is_quiet!(bits, own, subject) {
                    break Exit::Announce(site);
                }
            },
            BeginTurn { to } => {
                if !board.progress.begin_turn(&loaded.program.turns) {
                    note!(Some(Happening::Finished(Verdict::OutOfRounds)));
                    break Exit::Stop(Stop::Finished(Verdict::OutOfRounds));
                }
                let (player, round) = (board.progress.active, board.progress.round);
                note!(Some(Happening::TurnBegan { player, round }));
                r![to] = player.into();
            },
            Finish { winner } => {
                let verdict = board.progress.verdict_for(r![winner] as u8);
                note!(Some(Happening::Finished(verdict)));
                break Exit::Stop(Stop::Finished(verdict));
            },
            Rare { index } => break Exit::Rare(index),

            IfAudible { bits, target } => jump_if!(!is_quiet!(bits), target),
            IfHeard { bits, own, subject, target } => {
                jump_if!(!is_quiet!(bits, own, subject), target);
            },
            ConstantIfQuiet { to, value, bits, target } => {
                r![to] = value;
                jump_if!(is_quiet!(bits), target);
            },
            GetIfQuiet { to, of, column, bits, target } => {
                r![to] = cell!(of, column);
                jump_if!(is_quiet!(bits), target);
            },
            ConstantJump { to, value, target } => {
                r![to] = value;
                jump!(target);
            },
            AdjustLoop { to, from, add, low, high, target, steps } => {
                r![to] = adjust(r![from], add, low, high);
                repeat_from!(target, steps);
            },
            GetAdjust { to, of, column, add, low, high } => {
                r![to] = adjust(cell!(of, column), add, low, high);
            },
            AddStored { to, left, of, column } => {
                r![to] = sum(r![left], cell!(of, column));
            },
            AddPrinted { to, left, of, column } => {
                r![to] = sum(r![left], printed!(card!(of).design, column));
            },
            AdjustStored { of, column, attribute, add, low, high, unchanged } => {
                change!(of, column, attribute, unchanged, |old| adjust(old, add, low, high));
            },
            LowerStored { of, column, attribute, by, low, ceiling, unchanged } => {
                let high = ceiling.map_or(i64::MAX, |ceiling| cell!(of, ceiling));
                let lowered = |old| difference(old, r![by]).max(low).min(high);
                change!(of, column, attribute, unchanged, lowered);
            },
            NextSinceIfInZones { to, list, cursor, since, set, taken, target, steps } => {
                let next = board.lists.get(index!(list), index!(cursor));
                take_unless_new!(next, to, cursor, since, steps, |zone_sort| {
                    if bit(zone_sort) & set == 0 {
                        return target;
                    }
                    cold_path();
                    taken
                });
            },
            OpponentOf { to, of } => {
                r![to] = board.progress.next_player(card!(of).controller).into();
            },
            IfStored { of, column, range, target } => {
                jump_if!(range.holds(cell!(of, column)), target);
            },
            IfShared { cell, range, target } => {
                jump_if!(range.holds(board.cells[cell as usize]), target);
            },
            IfTagged { of, column, set, expected, target } => {
                jump_if!((cell!(of, column) & set != 0) == expected, target);
            },
            IfInZones { of, set, target } => {
                jump_if!(bit(card!(of).zone_sort) & set != 0, target);
            },
            IfOfKinds { of, set, target } => {
                jump_if!(bit(card!(of).kind) & set != 0, target);
            },
            IfControls { player, card, expected, target } => {
                jump_if!((r![player] == i64::from(card!(card).controller)) == expected, target);
            },
            ZoneLength { to, player, first_pile } => {
                r![to] = board.lists.length(pile!(first_pile, player)) as i64;
            },
            IfZoneLength { player, first_pile, range, target } => {
                let length = board.lists.length(pile!(first_pile, player));
                jump_if!(range.holds(length as i64), target);
            },
            ZoneLast { to, player, first_pile } => {
                r![to] = last!(pile!(first_pile, player));
            },
            FillFromZone { list, player, first_pile } => {
                *steps_left -= board.lists.fill(index!(list), pile!(first_pile, player)) as i64;
            },
            MoveToZone { card, player, first_pile } => {
                move_card!(r![card], pile!(first_pile, player));
            },
            MoveLast { from_player, from_pile, player, first_pile } => {
                move_card!(last!(pile!(from_pile, from_player)), pile!(first_pile, player));
            },
            AskAndWait { player, prompt } => {
                questions.ask(r![player] as u8, PromptId(prompt), r![0u8] as u32);
                if !questions.asked.is_empty() {
                    break Exit::Stop(Stop::Asked);
                }
            },
            IfAnswered { player, range, target } => {
                jump_if!(range.holds(questions.label_of(index!(player))), target);
            },
            Sift { list, cursor, into, sieve } => {
                let (lists, start) = ([index!(list), index!(into)], index!(cursor));
                *steps_left -= board.sift(loaded, &registers[..], lists, start, sieve) as i64;
            },
            OfferAffordable { list, cursor, cost, payer, budget, label, passes } => {
                let cards = &board.lists[index!(list)];
                let cards = cards.get(index!(cursor)..).unwrap_or(&[]);
                let budget = cell!(payer, budget);
                questions.offer_each(label, passes, cards, |card| {
                    printed!(board.cards[card as usize].design, cost) <= budget
                });
                *steps_left -= cards.len() as i64;
            },
        });
        if EXACT {
            *steps_left -= pc!() as i64 - self.place.pc as i64;
        }
        self.place.pc = pc!();
        exit
    }

    fn trace_announcement(&mut self, loaded: &Loaded, announcement: &Announcement) {
        let hook = &loaded.program.hooks[announcement.hook.index()];
        if self.trace.is_none() || hook.reads.is_none() {
            return;
        }
        let registers = &self.registers[self.place.base..];
        let payload = (hook.parameters.iter().zip(&announcement.payload))
            .map(|(parameter, register)| {
                self.board
                    .datum(parameter.sort, registers[register.index()])
            })
            .collect();
        self.note(loaded, Happening::Announced(announcement.hook, payload));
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
