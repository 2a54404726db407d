//! Counts how often a trigger has worked.

use evc_bytecode::{AttributeId, Comparison, Operator, Query};
use evc_model::*;

use super::ability::Bearer;
use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::hidden::Hidden;

/// The counters of one trigger that no limit has taken yet.
#[derive(Clone)]
pub(super) struct Counters {
    free: Vec<AttributeId>,
    holder: Option<Val>,
}

impl Counters {
    fn take(&mut self) -> (AttributeId, Option<Val>) {
        (self.free.pop().expect("each limit has one"), self.holder)
    }
}

impl Emitter<'_, '_> {
    pub fn counters(
        &mut self,
        ability: &Ability,
        trigger: &Trigger,
        bearer: &Bearer<'_>,
    ) -> Counters {
        let pattern = &trigger.pattern;
        // A count that began again as the card left play would never limit "when this dies".
        let model = self.model;
        let passages = &self.generator.usage.passages;
        let is_this = |card: &Expr| matches!(card.kind, ExprKind::This);
        let is_kept = trigger.frequency.counters() > 0
            && ((pattern.about()).is_some_and(|slot| passages.contains(&(pattern.event, slot)))
                || (model.named_zones(ability))
                    .is_some_and(|zones| zones.0 & !model.in_play().0 != 0)
                || Moves::out_of_play(model).in_steps(&trigger.body, &is_this));
        let purpose = |index| match *bearer {
            Bearer::Rules | Bearer::Campaign => Hidden::RuleCounter(pattern.site, index),
            Bearer::Lingering(_) => Hidden::Counter(index),
            Bearer::Own(_, first) | Bearer::Kind(first) | Bearer::Keyword(_, first) => {
                match is_kept {
                    true => Hidden::KeptCounter(first + index),
                    false => Hidden::Counter(first + index),
                }
            }
        };
        Counters {
            free: (0..trigger.frequency.counters())
                .map(|index| self.generator.hidden(purpose(index)))
                .collect(),
            holder: match bearer {
                Bearer::Rules | Bearer::Campaign => None,
                Bearer::Lingering(_) => self.lingering,
                _ => Some(self.source),
            },
        }
    }

    /// Jumps unless it is the right time, by `every 3rd time` and `once per turn`.
    pub fn require_rhythm(&mut self, frequency: Frequency, counters: &mut Counters, failed: Label) {
        if let Some(nth) = frequency.every_nth {
            let (counter, holder) = counters.take();
            let count = self.count_up(counter, holder);
            (self.code).branch(count, Comparison::Less, Val::number(nth), failed);
            self.set(counter, holder, Val::number(0));
        }
        if frequency.once_per_turn {
            let (counter, holder) = counters.take();
            let last = self.get(counter, holder);
            // A new counter holds zero, which is also the turn of the set-up.
            let turn = self.query(Query::Turn);
            let now = self.code.compute(Operator::Add, turn, Val::number(1));
            self.code.branch(last, Comparison::Equal, now, failed);
            self.set(counter, holder, now);
        }
    }

    /// Jumps if it has worked as often as it may.
    pub fn require_use_left(&mut self, most: Option<i64>, counters: &mut Counters, failed: Label) {
        if let Some(most) = most {
            let (counter, holder) = counters.take();
            let count = self.count_up(counter, holder);
            (self.code).branch(count, Comparison::Greater, Val::number(most), failed);
        }
    }

    /// Jumps if an activated ability has no use left, and counts none.
    pub fn require_unspent(&mut self, frequency: Frequency, mut counters: Counters, failed: Label) {
        if frequency.once_per_turn {
            let (counter, holder) = counters.take();
            let (last, turn) = (self.get(counter, holder), self.query(Query::Turn));
            self.code.branch(last, Comparison::Greater, turn, failed);
        }
        if let Some(most) = frequency.at_most {
            let (counter, holder) = counters.take();
            let count = self.get(counter, holder);
            self.code
                .branch(count, Comparison::AtLeast, Val::number(most), failed);
        }
    }

    /// Ends a delayed trigger if this is its last use.
    pub fn use_up(&mut self, most: Option<i64>, counters: &mut Counters) {
        self.skippable(|emitter, goes_on| {
            if let Some(most) = most.filter(|&most| most > 1) {
                let (counter, holder) = counters.take();
                let count = emitter.count_up(counter, holder);
                (emitter.code).branch(count, Comparison::Less, Val::number(most), goes_on);
            }
            emitter.end_lingering();
        });
    }

    fn count_up(&mut self, counter: AttributeId, holder: Option<Val>) -> Val {
        let count = self.get(counter, holder);
        let count = self.code.compute(Operator::Add, count, Val::number(1));
        self.set(counter, holder, count);
        count
    }
}
