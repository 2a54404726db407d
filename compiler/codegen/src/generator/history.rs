//! History. No log is kept: each question that the game asks gets a tally for each player, which a
//! handler adds to after all other reactions to the event.
//!
//! What one card has added is kept on that card, for "another" and "earlier" to leave out.

use evc_bytecode::{
    Comparison, DesignId, Instruction, Operator, Property, Query, Type, Value, ZoneSet,
};
use evc_model::*;

use super::Generator;
use super::builder::{Known, Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::selection::Walk;

#[derive(Clone)]
struct Tally<'a> {
    history: &'a History,
    /// Tells it from other tallies.
    question: String,
    /// The slot of the card by which the present event is known, if one may be under way.
    present: Option<usize>,
}

/// The slot of the card that does not count.
fn left_out(history: &History) -> Option<usize> {
    history.left_out.as_ref().map(|(slot, _)| *slot)
}

impl<'a> Generator<'a> {
    fn tally(&mut self, history: &'a History) -> Tally<'a> {
        let (event, site) = (history.pattern.event, history.pattern.site);
        let words: Vec<&str> = self.sources.text(site).split_whitespace().collect();
        let left_out = left_out(history);
        let asked = (history.summed, history.this_turn, left_out);
        let mut holes = self.model.phrase(event).holes.iter();
        let tally = Tally {
            history,
            question: format!("{} {asked:?}", words.join(" ")),
            present: (holes.position(|hole| hole.ty == Ty::Card))
                .filter(|_| self.usage.asked_as_earlier.contains(&event))
                .filter(|&slot| left_out.is_none_or(|other| other == slot)),
        };
        let total = Hidden::Total(tally.question.clone());
        let is_new = !self.hidden.contains_key(&total);
        self.hidden(total);
        if !is_new {
            return tally;
        }
        // A tally of certain cards is theirs, so that games without them do not pay for it.
        let named = named_cards(&history.counted, self.model);
        let about = named.map(|(slot, _)| slot);
        let own = tally.clone();
        let job = move |emitter: &mut Emitter<'a, '_>| {
            emitter.add_to_tally(&own);
            Value::Constant(0)
        };
        let key = HookKey::Event(event);
        let handler = self.handler("history", key, about, ZoneSet::ANYWHERE, site, job);
        let mut cards = named.map_or(Vec::new(), |(_, cards)| cards.to_vec());
        cards.sort_unstable();
        cards.dedup();
        for card in &cards {
            self.program.designs[card.index()].handlers.push(handler);
        }
        self.program
            .handlers
            .extend(cards.is_empty().then_some(handler));
        tally
    }
}

/// A slot that only certain cards fit, and those cards.
fn named_cards<'a>(pattern: &'a EventPattern, model: &Model) -> Option<(usize, &'a [DesignId])> {
    let holes = &model.phrase(pattern.event).holes;
    pattern
        .slots
        .iter()
        .enumerate()
        .find_map(|(index, slot)| match slot {
            Slot::Like(selection) if holes[index].ty == Ty::Card => {
                match selection.filters.first()? {
                    Filter::Named(cards) => Some((index, cards.as_slice())),
                    _ => None,
                }
            }
            _ => None,
        })
}

impl<'a> Emitter<'a, '_> {
    pub fn history(&mut self, history: &'a History) -> Val {
        let tally = self.generator.tally(history);
        let total = self.total(&tally);
        let total = self.code.own(total);
        let mut left_out = Vec::new();
        if let Some((_, card)) = &history.left_out {
            let card = self.remembered(card).shared();
            self.skippable(|emitter, end| {
                emitter.require_share(&tally, card, end);
                emitter.in_seat(|emitter, seat| {
                    let share =
                        emitter.get_hidden(Hidden::Share(tally.question.clone(), seat), card);
                    emitter.code.update(total, Operator::Subtract, share);
                });
            });
            left_out.push(card);
        }
        let mut concerned = [&[self.source], &self.payload[..]].concat();
        concerned
            .retain(|card| card.ty == Type::Card && self.is_reaction && tally.present.is_some());
        for card in concerned {
            self.skippable(|emitter, end| {
                for &earlier in &left_out {
                    emitter.code.branch(card, Comparison::Equal, earlier, end);
                }
                let present = emitter.get_hidden(Hidden::UnderWay(history.pattern.event), card);
                emitter.code.branch(present, Comparison::Unequal, card, end);
                emitter.in_seat(|emitter, seat| {
                    let latest = Hidden::LatestShare(tally.question.clone(), seat);
                    let share = emitter.get_hidden(latest, card);
                    emitter.code.update(total, Operator::Subtract, share);
                });
            });
            left_out.push(card);
        }
        let holes = &self.model.phrase(history.pattern.event).holes;
        self.code.held_in(total).knowing(match history.summed {
            Some(part) if holes[part].is_signed => Known::Signed,
            _ => Known::AtLeastZero,
        })
    }

    /// Emits code for each seat, of which only yours runs.
    fn in_seat(&mut self, emit: impl Fn(&mut Self, u8)) {
        let yours = self.inspect(Property::Seat, self.you);
        for seat in self.seats() {
            self.skippable(|emitter, other| {
                let number = Val::number(seat.into());
                emitter
                    .code
                    .branch(yours, Comparison::Unequal, number, other);
                emit(emitter, seat);
            });
        }
    }

    fn seats(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.model.game.turns.max_seats as u8
    }

    fn total(&mut self, tally: &Tally<'a>) -> Val {
        let total = self.get_hidden(Hidden::Total(tally.question.clone()), self.you);
        if tally.history.this_turn {
            let register = self.code.own(total);
            self.skippable(|emitter, is_current| {
                let turn = Hidden::TurnOfTotal(tally.question.clone());
                let (then, now) = (
                    emitter.get_hidden(turn, emitter.you),
                    emitter.query(Query::Turn),
                );
                (emitter.code).branch(then, Comparison::Equal, now, is_current);
                emitter.code.assign(register, Val::number(0));
            });
        }
        total
    }

    /// Jumps if what the card holds as its shares is of another card, or of an earlier turn.
    fn require_share(&mut self, tally: &Tally<'a>, card: Val, failed: Label) {
        let sharer = self.get_hidden(Hidden::Sharer(tally.question.clone()), card);
        self.code.branch(sharer, Comparison::Unequal, card, failed);
        if tally.history.this_turn {
            let then = self.get_hidden(Hidden::TurnOfShare(tally.question.clone()), card);
            let now = self.query(Query::Turn);
            self.code.branch(then, Comparison::Unequal, now, failed);
        }
    }

    fn begin_shares(&mut self, tally: &Tally<'a>) {
        let question = || tally.question.clone();
        if let Some(card) = tally.present.map(|slot| self.payload[slot]) {
            for seat in self.seats() {
                self.set_hidden(Hidden::LatestShare(question(), seat), card, Val::number(0));
            }
        }
        let Some(card) = left_out(tally.history).map(|slot| self.payload[slot]) else {
            return;
        };
        self.skippable(|emitter, has_begun| {
            emitter.branch_on_all(true, has_begun, |emitter, failed| {
                emitter.require_share(tally, card, failed);
            });
            emitter.set_hidden(Hidden::Sharer(question()), card, card);
            let now = emitter.query(Query::Turn);
            emitter.set_hidden(Hidden::TurnOfShare(question()), card, now);
            for seat in emitter.seats() {
                emitter.set_hidden(Hidden::Share(question(), seat), card, Val::number(0));
            }
        });
    }

    fn add_to_tally(&mut self, tally: &Tally<'a>) {
        let (history, question) = (tally.history, || tally.question.clone());
        self.source = Val::constant(Type::Card, 0);
        self.begin_shares(tally);
        let players =
            (self.code).produce(Type::Players, |list| Instruction::FillWithPlayers { list });
        self.each_of(players, Walk::Looking, &mut |emitter, player, next| {
            emitter.you = player;
            emitter.require_pattern(&history.counted, None, next);
            let amount = match history.summed.map(|index| emitter.payload[index]) {
                Some(cards) if cards.ty.is_list() => {
                    let list = emitter.code.load(cards);
                    emitter.length(list).shared()
                }
                amount => amount.unwrap_or(Val::number(1)),
            };
            let total = emitter.total(tally);
            let total = emitter.code.compute(Operator::Add, total, amount);
            emitter.set_hidden(Hidden::Total(question()), player, total);
            if history.this_turn {
                let now = emitter.query(Query::Turn);
                emitter.set_hidden(Hidden::TurnOfTotal(question()), player, now);
            }
            if tally.present.or(left_out(tally.history)).is_some() {
                emitter.in_seat(|emitter, seat| emitter.add_to_shares(tally, seat, amount));
            }
        });
    }

    fn add_to_shares(&mut self, tally: &Tally<'a>, seat: u8, amount: Val) {
        if let Some(card) = tally.present.map(|slot| self.payload[slot]) {
            self.set_hidden(
                Hidden::LatestShare(tally.question.clone(), seat),
                card,
                amount,
            );
        }
        if let Some(card) = left_out(tally.history).map(|slot| self.payload[slot]) {
            let share = Hidden::Share(tally.question.clone(), seat);
            let sum = self.get_hidden(share.clone(), card);
            let sum = self.code.compute(Operator::Add, sum, amount);
            self.set_hidden(share, card, sum);
        }
    }
}
