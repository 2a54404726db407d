//! Triggers and static abilities become handlers, and are attached to the cards that have them.

use evc_bytecode::{AttributeId, Comparison, DesignId, Handler, Property, Type, Value, ZoneSet};
use evc_model::printed::Printed;
use evc_model::*;

use super::builder::{Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::filter::Usually;
use super::hidden::Hidden;
use super::linger::Effect;
use super::verb::known_in;
use super::{Generator, Signature, register_type};

/// Who has an ability.
#[derive(Clone)]
pub(super) enum Bearer<'a> {
    Rules,
    /// It watches for the first player.
    Campaign,
    /// With the number of the first counter that the ability may use.
    Card(usize),
    Keyword(AttributeId, usize),
    Lingering(Effect<'a>),
}

impl Bearer<'_> {
    fn is_card(&self) -> bool {
        matches!(self, Self::Card(_) | Self::Keyword(..))
    }
}

/// Gives the first of the counters that it sets aside for an ability.
fn take_counters(taken: &mut usize, ability: &Ability) -> usize {
    let first = *taken;
    if let AbilityKind::Trigger(trigger) = &ability.kind {
        *taken += trigger.frequency.counters();
    }
    first
}

impl<'a> Generator<'a> {
    /// A card's own abilities come first, then those of its keywords, then those of its kind.
    pub(super) fn add_abilities(&mut self) {
        let (model, usage) = (self.model, self.usage);
        // Abilities that many cards share have counters of their own. The cards reuse the rest.
        let mut counters = 0;
        let mut next_counter = |ability| take_counters(&mut counters, ability);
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
                shared.push((model.kinds_called(index), None, ability, handlers));
            }
        }
        for (id, card) in (0..).map(DesignId).zip(&model.cards) {
            let mut counter = counters;
            let mut handlers = Vec::new();
            for ability in &card.abilities {
                let bearer = Bearer::Card(take_counters(&mut counter, ability));
                handlers.extend(self.handlers(&card.name.text, ability, &bearer));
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
        bearer: &Bearer<'a>,
    ) -> Vec<Handler> {
        let model = self.model;
        let AbilityKind::Trigger(trigger) = &ability.kind else {
            let handler = |clause: &'a Clause| {
                let key = HookKey::Modifier(clause.edit.attribute, Layer::of(&clause.edit));
                let about = (clause.subject.is_this() && bearer.is_card()).then_some(0);
                let zones = model.zones_of_clause(ability, clause, bearer.is_card());
                let bearer = bearer.clone();
                self.handler(owner, key, about, zones, ability.site, move |emitter| {
                    emitter.modifier(ability, clause, &bearer, about.is_some())
                })
            };
            return ability.clauses().iter().map(handler).collect();
        };
        let holes = &self.model.phrase(trigger.pattern.event).holes;
        let own_slot = trigger.pattern.about().filter(|_| bearer.is_card());
        let zones = model.zones_of_trigger(ability, trigger, bearer.is_card());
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
        site: evc_model::Site,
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
        let model = self.model;
        let job = move |emitter: &mut Emitter<'a, '_>| {
            if let HookKey::Event(event) = key {
                let holes = model.phrase(event).holes.iter().enumerate();
                let part = |(index, hole)| emitter.code.parameter(index).knowing(known_in(hole));
                emitter.payload = holes.map(part).collect();
            }
            job(emitter)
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
    fn begin_ability(&mut self, ability: &Ability, bearer: &Bearer<'a>, failed: Label) {
        let is_of_a_card = !matches!(bearer, Bearer::Rules | Bearer::Campaign);
        self.ability_site = is_of_a_card.then_some(ability.site);
        match bearer {
            Bearer::Rules => self.source = Val::constant(Type::Card, 0),
            Bearer::Campaign => self.begin_watching(),
            Bearer::Card(_) => {
                self.require_formula(&self.model.ability_guard, Some(self.source), failed)
            }
            Bearer::Keyword(id, _) => {
                let reading = match self.generator.usage.had_keyword(self.model, *id, ability) {
                    true => Reading::Last,
                    false => Reading::Current,
                };
                let amount = self.read(*id, Some(self.source), reading);
                self.code.branch_on(false, amount, failed);
                if let Some(parameter) = self.model.attribute(*id).parameter {
                    self.bind(parameter, amount);
                }
            }
            Bearer::Lingering(effect) => self.restore(effect),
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
            let val = self.payload[index];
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
        bearer: &Bearer<'a>,
        about: Option<usize>,
    ) -> Value {
        let can_cancel = self.model.phrase(trigger.pattern.event).can_be_cancelled();
        // A function's registers start as zero.
        self.cancels = can_cancel.then(|| self.code.register(Type::Number));
        self.is_reaction = true;
        let (frequency, condition) = (trigger.frequency, ability.condition.as_ref());
        self.skippable(|emitter, end| {
            emitter.begin_ability(ability, bearer, end);
            emitter.require_pattern(&trigger.pattern, about, end);
            let counters = &mut emitter.counters(ability, trigger, bearer);
            if matches!(bearer, Bearer::Lingering(effect) if effect.is_delayed) {
                // "At your next dawn, if …" has had its chance at that dawn.
                let waits = trigger.waits && trigger.pattern.event != emitter.model.settling();
                emitter.require(condition.filter(|_| waits), end);
                emitter.require_rhythm(frequency, counters, end);
                emitter.use_up(frequency.at_most, counters);
                emitter.require(condition.filter(|_| !waits), end);
            } else {
                emitter.require(condition, end);
                emitter.require_rhythm(frequency, counters, end);
                emitter.require_use_left(frequency.at_most, counters, end);
            }
            emitter.raise(emitter.cancels.filter(|_| trigger.replaces));
            emitter.body(&trigger.body);
        });
        self.cancels.map_or(Value::Constant(0), Value::from)
    }

    fn modifier(
        &mut self,
        ability: &'a Ability,
        clause: &'a Clause,
        bearer: &Bearer<'a>,
        is_about_this: bool,
    ) -> Value {
        let attribute = self.model.attribute(clause.edit.attribute);
        let subject = attribute.holder_type().map(|_| self.code.parameter(0));
        let value = self
            .code
            .load(self.code.parameter(usize::from(subject.is_some())));
        debug_assert_eq!(self.code.held_in(value).ty, register_type(attribute.ty));
        let usually = match self.model.works_outside_play(clause) {
            true => Usually::Anywhere,
            false => Usually::InPlay,
        };
        let kinds = clause.subject.kinds() & attribute.kinds;
        self.skippable(|emitter, end| {
            // First, since all else may read this very attribute of other kinds.
            if let Some(subject) = subject {
                let known = if is_about_this {
                    clause.subject.kinds()
                } else {
                    ANY_KIND
                };
                emitter.require_kind(subject, known, kinds, end);
            }
            emitter.begin_ability(ability, bearer, end);
            if let Some(subject) = subject {
                emitter.locals.insert(clause.candidate, subject);
                if !is_about_this {
                    emitter.require_slot(subject, kinds, &clause.subject, usually, end);
                }
                emitter.require_untransformed(subject, &clause.subject, end);
            }
            emitter.require(ability.condition.as_ref(), end);
            emitter.require_formula(&attribute.guard, subject, end);
            emitter.modify(&clause.edit, value);
        });
        Value::Constant(0)
    }

    /// An effect on one card is over when that card becomes another.
    fn require_untransformed(&mut self, subject: Val, slot: &Slot, failed: Label) {
        if let (Some(effect), Slot::Is(_), Type::Card) = (self.lingering, slot, subject.ty) {
            let began = self.inspect(Property::Arrival, effect);
            let transformed = self.get_hidden(Hidden::Transformed, subject);
            (self.code).branch(transformed, Comparison::Greater, began, failed);
        }
    }
}
