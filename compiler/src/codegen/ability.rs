//! Triggers and static abilities become handlers, and are attached to the cards that have them.

use evc_runtime::bytecode::{
    AttributeId, Comparison, DesignId, Handler, Operator, Property, Query, Type, Value, ZoneSet,
};

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::filter::Usually;
use super::linger::Capture;
use super::tables::{Hidden, HookKey};
use super::{Generator, Signature, register_type};
use crate::model::*;
use crate::printed::Printed;

/// Who has an ability.
#[derive(Clone)]
pub(super) enum Bearer {
    Rules,
    /// It watches for the first player.
    Campaign,
    /// With the number of the counter that the ability may use.
    Card(usize),
    Keyword(AttributeId, usize),
    /// It ends when it reacts, if it has no other end.
    Lingering {
        captures: Vec<Capture>,
        reacts_once: bool,
    },
}

impl Bearer {
    fn is_card(&self) -> bool {
        matches!(self, Self::Card(_) | Self::Keyword(..))
    }
}

fn is_counted(ability: &Ability) -> bool {
    matches!(&ability.kind, AbilityKind::Trigger(trigger) if trigger.frequency != Frequency::Always)
}

impl<'a> Generator<'a> {
    /// A card's own abilities come first, then those of its keywords, then those of its kind.
    pub(super) fn add_abilities(&mut self) {
        let (model, usage) = (self.model, self.usage);
        // Abilities that many cards share have counters of their own. The cards reuse the rest.
        let mut counters = 0;
        let mut next_counter = |ability: &Ability| {
            counters += usize::from(is_counted(ability));
            counters
        };
        let mut shared = Vec::new();
        for (id, keyword) in model.attribute_ids() {
            for ability in &keyword.abilities {
                let bearer = Bearer::Keyword(id, next_counter(ability));
                let handlers = self.handlers(&keyword.name.text, ability, &bearer);
                shared.push((keyword.kinds, Some(id), ability, handlers));
            }
        }
        for (index, kind) in model.kinds.iter().enumerate() {
            for ability in &kind.abilities {
                let handlers = self.handlers(
                    &kind.name.text,
                    ability,
                    &Bearer::Card(next_counter(ability)),
                );
                shared.push((1 << index, None, ability, handlers));
            }
        }
        for (id, card) in (0..).map(DesignId).zip(&model.cards) {
            let mut counter = counters;
            let mut handlers = Vec::new();
            for ability in &card.abilities {
                counter += usize::from(is_counted(ability));
                handlers.extend(self.handlers(&card.name.text, ability, &Bearer::Card(counter)));
            }
            for (kinds, keyword, ability, shared) in &shared {
                let is_grantable = |id| usage.written.contains(&id) || usage.is_modified(id);
                let may_have =
                    keyword.is_none_or(|id| card.printed(id).is_some() || is_grantable(id));
                let may_hold =
                    |condition| Printed::in_game(model, usage, id).holds(condition) != Some(false);
                if kinds >> card.kind & 1 != 0
                    && may_have
                    && ability.condition.as_ref().is_none_or(may_hold)
                {
                    handlers.extend(shared);
                }
            }
            self.program.designs[id.index()].handlers = handlers;
        }
        for ability in &model.abilities {
            let handlers = self.handlers("the rules", ability, &Bearer::Rules);
            self.program.handlers.extend(handlers);
        }
        self.add_goals();
    }

    pub(super) fn handlers(
        &mut self,
        owner: &str,
        ability: &'a Ability,
        bearer: &Bearer,
    ) -> Vec<Handler> {
        let in_play = self.model.zones_where(|zone| zone.in_play);
        let AbilityKind::Trigger(trigger) = &ability.kind else {
            let handler = |clause: &'a Clause| {
                let key = HookKey::Modifier(clause.edit.attribute, Layer::of(&clause.edit));
                let about = (clause.subject.is_this() && bearer.is_card()).then_some(0);
                let zones = ability.named_zones().unwrap_or(in_play);
                let bearer = bearer.clone();
                self.handler(owner, key, about, zones, ability.site, move |emitter| {
                    emitter.modifier(ability, clause, &bearer, about.is_some())
                })
            };
            return ability.clauses().iter().map(handler).collect();
        };
        let holes = &self.model.phrase(trigger.pattern.event).holes;
        let own_slot = trigger.pattern.about().filter(|_| bearer.is_card());
        let usual_zones = match own_slot.map(|slot| holes[slot].ty) {
            Some(Ty::Card | Ty::Cards) => ZoneSet::ANYWHERE,
            _ => in_play,
        };
        let zones = ability.named_zones().unwrap_or(usual_zones);
        // The machine finds only a single card in a payload. Else the card listens, and looks.
        let about = own_slot.filter(|&slot| holes[slot].ty == Ty::Card);
        let (key, bearer) = (HookKey::Event(trigger.pattern.event), bearer.clone());
        vec![
            self.handler(owner, key, about, zones, ability.site, move |emitter| {
                emitter.reaction(ability, trigger, &bearer, about)
            }),
        ]
    }

    pub(super) fn handler(
        &mut self,
        owner: &str,
        key: HookKey,
        about: Option<usize>,
        zones: ZoneSet,
        site: crate::Site,
        job: impl FnOnce(&mut Emitter<'a, '_>) -> Value + 'a,
    ) -> Handler {
        let hook = self.hook(key);
        let declared = &self.program.hooks[hook.index()];
        let signature = Signature {
            name: format!("{owner}: {}", declared.name),
            parameters: declared
                .parameters
                .iter()
                .map(|p| p.sort.register_type())
                .collect(),
            result: Some(Type::Number),
            site,
        };
        Handler {
            hook,
            function: self.function(signature, job),
            zones,
            about: about.map(|index| index as u8),
        }
    }
}

impl<'a> Emitter<'a, '_> {
    /// Jumps unless the bearer has the ability now.
    fn begin_ability(&mut self, bearer: &Bearer, failed: Label) {
        match bearer {
            Bearer::Rules => self.source = Val::constant(Type::Card, 0),
            Bearer::Campaign => self.begin_watching(),
            Bearer::Card(_) => {
                self.require_formula(&self.model.ability_guard, Some(self.source), failed)
            }
            Bearer::Keyword(id, _) => {
                let amount = self.read(*id, Some(self.source), Reading::Current);
                self.code.branch_on(false, amount, failed);
                if let Some(parameter) = self.model.attribute(*id).parameter {
                    self.bind(parameter, amount);
                }
            }
            Bearer::Lingering { captures, .. } => self.restore(captures),
        }
    }

    /// Binds the payload, and jumps unless it fits. `settled` is a slot that is known to.
    pub fn require_pattern(
        &mut self,
        pattern: &'a EventPattern,
        settled: Option<usize>,
        failed: Label,
    ) {
        let holes = &self.model.phrase(pattern.event).holes;
        for (index, (slot, hole)) in pattern.slots.iter().zip(holes).enumerate() {
            let val = self.code.parameter(index);
            self.locals
                .insert(LocalId::payload(pattern.site, index), val);
            if Some(index) != settled {
                self.scoped(|emitter| {
                    emitter.require_slot(val, hole.kinds, slot, Usually::Anywhere, failed)
                });
            }
        }
    }

    fn reaction(
        &mut self,
        ability: &'a Ability,
        trigger: &'a Trigger,
        bearer: &Bearer,
        about: Option<usize>,
    ) -> Value {
        let can_cancel = self.model.phrase(trigger.pattern.event).can_be_cancelled();
        // A function's registers start as zero.
        self.cancels = can_cancel.then(|| self.code.register(Type::Number));
        self.skippable(|emitter, end| {
            emitter.begin_ability(bearer, end);
            emitter.require_pattern(&trigger.pattern, about, end);
            emitter.require(ability.condition.as_ref(), end);
            match *bearer {
                Bearer::Card(counter) | Bearer::Keyword(_, counter) => {
                    emitter.count_use(trigger.frequency, counter, end)
                }
                Bearer::Lingering {
                    reacts_once: true, ..
                } => emitter.end_lingering(),
                _ => {}
            }
            emitter.raise(emitter.cancels.filter(|_| trigger.replaces));
            emitter.body(&trigger.body);
        });
        self.cancels.map_or(Value::Constant(0), Value::from)
    }

    /// Jumps if the ability may not work this time.
    fn count_use(&mut self, frequency: Frequency, counter: usize, failed: Label) {
        if frequency == Frequency::Always {
            return;
        }
        let (counter, card) = (
            self.generator.hidden(Hidden::Counter(counter)),
            Some(self.source),
        );
        let count = self.get(counter, card);
        let next = match frequency {
            Frequency::OncePerTurn => self.query(Query::Turn),
            _ => count.shared(),
        };
        let next = self.code.compute(Operator::Add, next, Val::number(1));
        match frequency {
            Frequency::AtMost(most) => {
                self.code
                    .branch(count, Comparison::AtLeast, Val::number(most), failed)
            }
            Frequency::EveryNth(nth) => {
                self.set(counter, card, next);
                self.code
                    .branch(next, Comparison::Less, Val::number(nth), failed);
                return self.set(counter, card, Val::number(0));
            }
            _ => self.code.branch(count, Comparison::Equal, next, failed),
        }
        self.set(counter, card, next);
    }

    fn modifier(
        &mut self,
        ability: &'a Ability,
        clause: &'a Clause,
        bearer: &Bearer,
        is_about_this: bool,
    ) -> Value {
        let attribute = self.model.attribute(clause.edit.attribute);
        let subject = attribute.holder_type().map(|_| self.code.parameter(0));
        let value = self
            .code
            .load(self.code.parameter(usize::from(subject.is_some())));
        debug_assert_eq!(self.code.held_in(value).ty, register_type(attribute.ty));
        self.skippable(|emitter, end| {
            emitter.begin_ability(bearer, end);
            if let Some(subject) = subject {
                emitter.locals.insert(clause.candidate, subject);
                if !is_about_this {
                    emitter.require_slot(subject, ANY_KIND, &clause.subject, Usually::InPlay, end);
                }
                emitter.require_kind(subject, clause.subject.kinds(), attribute.kinds, end);
                emitter.require_same_arrival(subject, &clause.subject, end);
            }
            emitter.require(ability.condition.as_ref(), end);
            emitter.require_formula(&attribute.guard, subject, end);
            emitter.modify(&clause.edit, value);
        });
        Value::Constant(0)
    }

    /// An effect on one card is over when that card leaves, even if it comes back.
    fn require_same_arrival(&mut self, subject: Val, slot: &Slot, failed: Label) {
        if let (Some(effect), Slot::Is(_), Type::Card) = (self.lingering, slot, subject.ty) {
            let began = self.inspect(Property::Arrival, effect);
            let arrived = self.inspect(Property::Arrival, subject);
            self.code
                .branch(arrived, Comparison::Greater, began, failed);
        }
    }
}
