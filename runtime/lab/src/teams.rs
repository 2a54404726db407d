//! Who plays with whom, as far as the rules say before a game.

use evc_bytecode::Instruction;
use evc_vm::Rules;

/// Some seats, as bits.
pub(crate) type Seats = u8;

pub(crate) fn all_of(count: usize) -> Seats {
    ((1u16 << count) - 1) as Seats
}

pub(crate) fn first_of(seats: Seats) -> usize {
    seats.trailing_zeros() as usize
}

pub(crate) fn members(seats: Seats) -> impl Iterator<Item = usize> + Clone {
    (0..Seats::BITS as usize).filter(move |seat| seats >> seat & 1 != 0)
}

/// In the order of their first seats. A seat that plays alone is a team too.
pub(crate) fn at_start(rules: &Rules, seats: usize) -> Vec<Seats> {
    let team_of = |seat: usize| {
        let mut declared = rules.program().teams.iter();
        let team = declared.find(|&team| team >> seat & 1 != 0);
        team.map_or(1 << seat, |team| team & all_of(seats))
    };
    let teams = (0..seats).map(|seat| (seat, team_of(seat)));
    let firsts = teams.filter(|&(seat, team)| first_of(team) == seat);
    firsts.map(|(_, team)| team).collect()
}

pub(crate) fn can_change(rules: &Rules) -> bool {
    has_step(rules, |step| matches!(step, Instruction::Join { .. }))
}

pub(crate) fn may_all_lose(rules: &Rules) -> bool {
    has_step(rules, |step| matches!(step, Instruction::Lose {}))
}

fn has_step(rules: &Rules, is_wanted: impl Fn(&Instruction) -> bool) -> bool {
    let functions = rules.program().functions.iter();
    functions.flat_map(|function| &function.code).any(is_wanted)
}

/// For each seat, which of so many `given` decks or agents is meant for it. They go to the teams,
/// unless there are more of them than teams, and then to the seats. An index may be past the last.
pub fn seating(rules: &Rules, seats: usize, given: usize) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..seats);
    let teams = at_start(rules, seats);
    if given <= teams.len() {
        for (index, team) in teams.into_iter().enumerate() {
            members(team).for_each(|seat| indices[seat] = index);
        }
    }
    indices
}
