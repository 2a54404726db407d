//! History. No log is kept: each question that the game asks gets a tally for each player, which a
//! handler adds to after all other reactions to the event.

use evc_runtime::bytecode::{
    AttributeId, Comparison, DesignId, Instruction, Operator, Query, Type, Value, ZoneSet,
};

use super::Generator;
use super::builder::Val;
use super::emitter::Emitter;
use super::selection::Walk;
use super::tables::{Hidden, HookKey};
use crate::model::*;

#[derive(Clone, Copy)]
struct Tally {
    total: AttributeId,
    /// The turn that the total is of, if it is not of the whole game.
    turn: Option<AttributeId>,
}

impl<'a> Generator<'a> {
    fn tally(&mut self, history: &'a History) -> Tally {
        let words = self.sources.text(history.pattern.site).split_whitespace();
        let question = format!(
            "{} {:?} {}",
            words.collect::<Vec<_>>().join(" "),
            history.summed,
            history.this_turn
        );
        let is_new = !self.hidden.contains_key(&Hidden::Total(question.clone()));
        let tally = Tally {
            total: self.hidden(Hidden::Total(question.clone())),
            turn: (history.this_turn).then(|| self.hidden(Hidden::TurnOfTotal(question))),
        };
        if !is_new {
            return tally;
        }
        // A tally of certain cards is theirs, so that games without them do not pay for it.
        let named = named_cards(&history.pattern, self.model);
        let (key, site) = (HookKey::Event(history.pattern.event), history.pattern.site);
        let about = named.map(|(slot, _)| slot);
        let handler = self.handler(
            "history",
            key,
            about,
            ZoneSet::ANYWHERE,
            site,
            move |emitter| {
                emitter.add_to_tally(history, tally);
                Value::Constant(0)
            },
        );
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
        self.total(tally)
    }

    fn total(&mut self, tally: Tally) -> Val {
        let total = self.get(tally.total, Some(self.you));
        let Some(turn) = tally.turn else {
            return total;
        };
        let register = self.code.own(total);
        self.skippable(|emitter, is_current| {
            let (then, now) = (
                emitter.get(turn, Some(emitter.you)),
                emitter.query(Query::Turn),
            );
            emitter
                .code
                .branch(then, Comparison::Equal, now, is_current);
            emitter.code.assign(register, Val::number(0));
        });
        total
    }

    fn add_to_tally(&mut self, history: &'a History, tally: Tally) {
        let players =
            (self.code).produce(Type::Players, |list| Instruction::FillWithPlayers { list });
        self.each_of(players, Walk::Looking, &mut |emitter, player, next| {
            emitter.you = player;
            emitter.require_pattern(&history.pattern, None, next);
            let amount = match history.summed.map(|index| emitter.code.parameter(index)) {
                Some(cards) if cards.ty.is_list() => {
                    let list = emitter.code.load(cards);
                    emitter.length(list)
                }
                amount => amount.unwrap_or(Val::number(1)),
            };
            let total = emitter.total(tally);
            let total = emitter.code.compute(Operator::Add, total, amount);
            emitter.set(tally.total, Some(player), total);
            if let Some(turn) = tally.turn {
                let now = emitter.query(Query::Turn);
                emitter.set(turn, Some(player), now);
            }
        });
    }
}
