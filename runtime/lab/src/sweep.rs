//! Plays every combination of the set-ups that the rules declare.

use std::collections::{BTreeMap, HashMap};
use std::io;

use evc_agents::AgentKind;
use evc_bytecode::{DesignId, SweepGroup};
use evc_vm::{Card, Deck, Rules, Seed, Setup};

use crate::faults::{Failure, keep_first};
use crate::merge::Total;
use crate::outcome::Outcome;
use crate::patience::Patience;
use crate::runner::{Runner, chunk_for};
use crate::sweep_summary::Run;
use crate::teams::{self, Seats};
use crate::{
    CardTotals, Cell, FaultyGame, GroupTotals, Outcomes, Shard, Sink, SweepSummary, Workers,
};

/// How many single results are held at once while they are streamed.
const BLOCK: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Sweep {
    rules: Rules,
    agent: AgentKind,
    seed: Seed,
    groups: Vec<Group>,
}

/// Cards that meet only one another, such as those of one level.
#[derive(Clone, Debug)]
struct Group {
    value: Option<i64>,
    /// The cards that can fill each slot of each seat, the first seat's first.
    slots: Vec<Vec<DesignId>>,
    /// Whose each slot is.
    seats: Vec<usize>,
    games: u64,
    /// It has several levels of some card.
    mixes_levels: bool,
}

/// How a game went for one seat, as an index.
const WON: usize = 0;
const LOST: usize = 1;
const DRAWN: usize = 2;

/// What one thread plays with, and what it has found.
struct Worker {
    setup: Setup,
    runner: Runner,
    /// Of the last game that was played, whose cards the set-up holds, and of the last counted.
    played: Picks,
    counted: Picks,
    /// For each card of each slot, its games by how they went for its seat.
    counts: Vec<Vec<[u64; 3]>>,
    outcomes: Outcomes,
    games: u64,
    faulty: u64,
    results: Vec<SingleResult>,
    faults: Vec<FaultyGame>,
}

/// The index in each slot of one game's card. The last slot changes fastest.
struct Picks {
    number: u64,
    indices: Vec<usize>,
}

/// One game, until it is streamed.
struct SingleResult {
    number: u64,
    outcome: Outcome,
    /// The shown numbers of each seat in turn.
    values: Vec<i64>,
}

impl Sweep {
    /// `only` keeps just the groups with these values.
    pub fn new(rules: &Rules, only: &[i64], agent: AgentKind, seed: Seed) -> Result<Self, String> {
        let declared = (rules.sweep())
            .ok_or_else(|| format!("the rules of {} declare no `sweep`", rules.title()))?;
        let is_wanted =
            |group: &&SweepGroup| only.is_empty() || group.value.is_some_and(|v| only.contains(&v));
        if let Some(value) = only
            .iter()
            .find(|&&v| declared.groups.iter().all(|g| g.value != Some(v)))
        {
            return Err(format!("the sweep has no group {value}"));
        }
        let group = |group: &SweepGroup| {
            let one_seat = group.slots.iter().map(|&pool| rules.pool(pool).to_vec());
            let slots: Vec<_> = one_seat
                .cycle()
                .take(group.slots.len() * rules.seats().start())
                .collect();
            let games = slots
                .iter()
                .try_fold(1u64, |games, cards| games.checked_mul(cards.len() as u64));
            Ok(Group {
                value: group.value,
                games: games.ok_or("the sweep has more combinations than can be counted")?,
                mixes_levels: mixes_levels(rules, &slots),
                seats: (0..slots.len())
                    .map(|slot| slot / group.slots.len())
                    .collect(),
                slots,
            })
        };
        let groups = declared.groups.iter().filter(is_wanted).map(group);
        let sweep = Self {
            rules: rules.clone(),
            agent,
            seed,
            groups: groups.collect::<Result<_, String>>()?,
        };
        for group in sweep.groups.iter().filter(|group| group.games > 0) {
            sweep.first_setup(group)?;
        }
        Ok(sweep)
    }

    /// How many games a shard has, which takes its share of each group.
    pub fn games(&self, shard: Shard) -> u64 {
        let sizes = self.groups.iter().map(|group| shard.size(group.games));
        sizes.fold(0, u64::saturating_add)
    }

    /// The name of the attribute that the groups differ in.
    fn grouped_by(&self) -> Option<&str> {
        let attribute = self.rules.sweep()?.grouped_by?;
        Some(&self.rules.attribute(attribute).name)
    }

    /// The group, then each seat's cards and shown values, then the winning seat from 1. That is
    /// 0 if all have lost, and a list such as `1 3` for a shared win.
    pub fn columns(&self) -> Vec<String> {
        let slot_names = self
            .rules
            .sweep()
            .into_iter()
            .flat_map(|sweep| &sweep.slot_names);
        let names: Vec<&str> = slot_names
            .map(String::as_str)
            .chain(self.rules.shown_numbers())
            .collect();
        let seats = (1..=self.seats())
            .flat_map(|seat| names.iter().map(move |name| format!("p{seat} {name}")));
        let columns = self
            .grouped_by()
            .map(str::to_owned)
            .into_iter()
            .chain(seats)
            .chain(["winner".into()]);
        columns.map(|name| name.replace(' ', "_")).collect()
    }

    /// The sink takes the single results, with a cell for each of [`Self::columns`]. A faulty
    /// game has none.
    pub fn run(
        &self,
        shard: Shard,
        workers: &Workers<'_>,
        mut sink: Option<Sink<'_>>,
    ) -> io::Result<SweepSummary> {
        let chunk = chunk_for(&[self.agent], 1000);
        let (mut all_totals, mut patience) = (Vec::new(), Patience::default());
        for group in self.groups.iter().filter(|group| group.games > 0) {
            let is_streamed = sink.is_some();
            let setup = self.first_setup(group).map_err(io::Error::other)?;
            let new_worker = || Worker {
                runner: Runner::new(&setup, &[self.agent]),
                setup: setup.clone(),
                played: Picks::first(group),
                counted: Picks::first(group),
                counts: group
                    .slots
                    .iter()
                    .map(|cards| vec![[0; 3]; cards.len()])
                    .collect(),
                outcomes: Outcomes::new(self.seats()),
                games: 0,
                faulty: 0,
                results: Vec::new(),
                faults: Vec::new(),
            };
            let mut total = new_worker();
            let block = if is_streamed { BLOCK } else { group.games };
            let share = shard.of(group.games);
            let starts = (share.clone()).step_by(usize::try_from(block).unwrap_or(usize::MAX));
            for start in starts {
                if workers.is_stopped() || patience.gave_up().is_some() {
                    break;
                }
                let done = workers.share_out(
                    start..share.end.min(start.saturating_add(block)),
                    chunk,
                    &mut patience,
                    new_worker,
                    |worker, number| self.play(group, worker, number, is_streamed),
                    |worker, number, result| self.count(group, worker, number, result, is_streamed),
                );
                done.into_iter().for_each(|worker| total.absorb(worker));
                if let Some(sink) = &mut sink {
                    self.stream(group, std::mem::take(&mut total.results), sink)?;
                }
            }
            all_totals.push(self.totals(group, &total));
        }
        let mut summary = SweepSummary::new(self.description(), shard, all_totals);
        summary.note_giving_up(patience.gave_up());
        Ok(summary)
    }

    fn description(&self) -> Run {
        let groups = self.groups.iter().filter(|group| group.games > 0);
        Run {
            game: self.rules.name().to_owned(),
            grouped_by: self.grouped_by().map(str::to_owned),
            behaviour: self.rules.behaviour_hash().to_owned(),
            agent: self.agent.to_string(),
            seed: self.seed.0.to_string(),
            games: groups.map(|group| group.games).collect(),
        }
    }

    fn seats(&self) -> usize {
        *self.rules.seats().start()
    }

    fn first_setup(&self, group: &Group) -> Result<Setup, String> {
        let seats = group
            .slots
            .chunks((group.slots.len() / self.seats()).max(1));
        let decks =
            seats.map(|slots| Deck::of_designs(slots.iter().map(|cards| cards[0]).collect()));
        Setup::new(&self.rules, decks.collect()).map_err(|error| error.to_string())
    }

    #[inline]
    fn play(
        &self,
        group: &Group,
        worker: &mut Worker,
        number: u64,
        is_streamed: bool,
    ) -> Result<SingleResult, Failure> {
        let first_changed = worker.played.go_to(group, number);
        for (slot, &pick) in (worker.played.indices.iter().enumerate()).skip(first_changed) {
            worker.setup.replace_card(slot, group.slots[slot][pick]);
        }
        let game = worker.runner.play(&worker.setup, self.seed.of_game(number));
        Ok(SingleResult {
            number,
            outcome: Outcome::of(game)?,
            values: match is_streamed {
                true => game.shown_numbers(),
                false => Vec::new(),
            },
        })
    }

    #[inline]
    fn count(
        &self,
        group: &Group,
        worker: &mut Worker,
        number: u64,
        result: Result<SingleResult, String>,
        is_streamed: bool,
    ) {
        worker.games += 1;
        let result = match result {
            Ok(result) => result,
            Err(problem) => {
                let fault = FaultyGame::new(number, self.seed.of_game(number), problem);
                worker.faulty += 1;
                return keep_first(&mut worker.faults, [fault]);
            }
        };
        let outcome = result.outcome;
        worker.outcomes.record(outcome);
        worker.counted.go_to(group, number);
        let slots = worker.counts.iter_mut().zip(&worker.counted.indices);
        let unless_won = if outcome.is_drawn() { DRAWN } else { LOST };
        for ((counts, &pick), &seat) in slots.zip(&group.seats) {
            counts[pick][if outcome.has_won(seat) {
                WON
            } else {
                unless_won
            }] += 1;
        }
        if is_streamed {
            worker.results.push(result);
        }
    }

    fn stream(
        &self,
        group: &Group,
        mut results: Vec<SingleResult>,
        sink: Sink<'_>,
    ) -> io::Result<()> {
        results.sort_unstable_by_key(|result| result.number);
        let listed = |seats| {
            Vec::from_iter(teams::members(seats).map(|seat| (seat + 1).to_string())).join(" ")
        };
        let lists = Vec::from_iter((0..=Seats::MAX).map(listed));
        let (seats, mut cells, mut picks) = (self.seats(), Vec::new(), Picks::first(group));
        for SingleResult {
            number,
            outcome,
            values,
        } in results
        {
            picks.go_to(group, number);
            let name = |slot: usize| {
                let card = self.rules.card_with(group.slots[slot][picks.indices[slot]]);
                Cell::Text(group.name_of(card))
            };
            let (slots, shown) = (group.slots.len() / seats, values.len() / seats);
            cells.clear();
            cells.extend(group.value.map(Cell::Number));
            for seat in 0..seats {
                cells.extend((seat * slots..(seat + 1) * slots).map(name));
                cells.extend(
                    values[seat * shown..][..shown]
                        .iter()
                        .copied()
                        .map(Cell::Number),
                );
            }
            cells.push(match outcome.winners {
                0 if outcome.is_drawn() => Cell::Empty,
                0 => Cell::Number(0),
                alone if alone.is_power_of_two() => Cell::Number(i64::from(alone.ilog2()) + 1),
                several => Cell::Text(&lists[usize::from(several)]),
            });
            sink(&cells)?;
        }
        Ok(())
    }

    fn totals(&self, group: &Group, worker: &Worker) -> GroupTotals {
        let slots_each = group.slots.len() / self.seats();
        let is_first_only = self.rules.sweep().is_some_and(|s| s.first_seat_only);
        let credited = if is_first_only {
            slots_each
        } else {
            group.slots.len()
        };
        let mut cards = BTreeMap::new();
        for (designs, counts) in group.slots.iter().zip(&worker.counts).take(credited) {
            for (&design, counts) in designs.iter().zip(counts) {
                let card = self.rules.card_with(design);
                let totals = cards.entry(design).or_insert_with(|| CardTotals {
                    name: group.name_of(card).to_owned(),
                    kind: card.kind().to_owned(),
                    wins: 0,
                    losses: 0,
                    draws: 0,
                });
                totals.wins += counts[WON];
                totals.losses += counts[LOST];
                totals.draws += counts[DRAWN];
            }
        }

        GroupTotals {
            value: group.value,
            games: worker.games,
            outcomes: worker.outcomes.clone(),
            faulty: worker.faulty,
            faults: worker.faults.clone(),
            cards: cards.into_values().collect(),
        }
    }
}

fn mixes_levels(rules: &Rules, slots: &[Vec<DesignId>]) -> bool {
    let mut level_of = HashMap::new();
    slots.iter().flatten().any(|&design| {
        let family = rules.card_with(design).family_name();
        *level_of.entry(family).or_insert(design) != design
    })
}

impl Group {
    /// No two cards of a group have the same name, since shards are added up by name.
    fn name_of<'a>(&self, card: Card<'a>) -> &'a str {
        match self.mixes_levels {
            true => card.name(),
            false => card.family_name(),
        }
    }
}

impl Picks {
    fn first(group: &Group) -> Self {
        Self {
            number: 0,
            indices: vec![0; group.slots.len()],
        }
    }

    /// Gives the first slot that may have changed. The next game needs no division.
    #[inline]
    fn go_to(&mut self, group: &Group, number: u64) -> usize {
        let slots = self.indices.iter_mut().zip(&group.slots).enumerate().rev();
        if std::mem::replace(&mut self.number, number) + 1 == number {
            for (slot, (pick, cards)) in slots {
                *pick += 1;
                if *pick < cards.len() {
                    return slot;
                }
                *pick = 0;
            }
        } else {
            let mut rest = number;
            for (_, (pick, cards)) in slots {
                *pick = (rest % cards.len() as u64) as usize;
                rest /= cards.len() as u64;
            }
        }
        0
    }
}

impl Worker {
    fn absorb(&mut self, other: Self) {
        let sums = self.counts.iter_mut().flatten().flatten();
        sums.zip(other.counts.iter().flatten().flatten())
            .for_each(|(sum, more)| *sum += more);
        self.outcomes.add(&other.outcomes);
        self.games += other.games;
        self.faulty += other.faulty;
        self.results.extend(other.results);
        keep_first(&mut self.faults, other.faults);
    }
}
