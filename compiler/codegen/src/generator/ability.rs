//! Triggers and static abilities become handlers, and are attached to the cards that have them.

use super::host::Hosting;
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
    Own(&'a Card, usize),
    Kind(usize),
    Keyword(AttributeId, usize),
    Lingering(Effect<'a>),
}

impl Bearer<'_> {
    pub fn is_card(&self) -> bool {
        matches!(self, Self::Own(..) | Self::Kind(_) | Self::Keyword(..))
    }

    fn is_granted(&self) -> bool {
        matches!(self, Self::Lingering(effect) if effect.hosting == Some(Hosting::Grant))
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
                    &Bearer::Kind(next_counter(ability)),
                );
                shared.push((model.kinds_called(index), None, ability, handlers));
            }
        }
        for (id, card) in (0..).map(DesignId).zip(&model.cards) {
            let mut counter = counters;
            let mut handlers = self.play_handlers(card);
            for ability in &card.abilities {
                let bearer = Bearer::Own(card, take_counters(&mut counter, ability));
                handlers.extend(self.handlers(&card.name.text, ability, &bearer));
            }
            for (kinds, keyword, ability, shared) in &shared {
                let is_grantable = |id| usage.grantable.contains(&id) || usage.is_modified(id);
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
                let key = HookKey::Modifier(clause.edit.attribute, clause.layer);
                let about = (clause.subject.is_this() && bearer.is_card()).then_some(0);
                let zones =
                    model.zones_of_clause(ability, clause, bearer.is_card() || bearer.is_granted());
                let bearer = bearer.clone();
                self.handler(owner, key, about, zones, ability.site, move |emitter| {
                    emitter.modifier(ability, clause, &bearer, zones, about.is_some())
                })
            };
            return ability.clauses().iter().map(handler).collect();
        };
        if trigger.costs.is_some() {
            return self.activation_handlers(owner, ability, trigger, bearer);
        }
        let holes = &self.model.phrase(trigger.pattern.event).holes;
        let own_slot = trigger.pattern.about().filter(|_| bearer.is_card());
        let zones =
            model.zones_of_trigger(ability, trigger, bearer.is_card() || bearer.is_granted());
        // The machine finds only a single card in a payload. Else the card listens, and looks.
        let about = own_slot.filter(|&slot| holes[slot].ty == Ty::Card);
        let (event, bearer) = (trigger.pattern.event, bearer.clone());
        let key = match bearer {
            Bearer::Rules | Bearer::Campaign => HookKey::Event(event),
            _ if model.orderer_of(event).is_some() => HookKey::InTurn(event),
            _ if bearer.is_granted() && trigger.pattern.about().is_some() => HookKey::Echo(event),
            _ => HookKey::Event(event),
        };
        vec![
            self.handler(owner, key, about, zones, ability.site, move |emitter| {
                emitter.reaction(ability, trigger, &bearer, (key, zones, about))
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
            if let HookKey::Event(event) | HookKey::Echo(event) | HookKey::InTurn(event) = key {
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
    /// Jumps unless the bearer has the ability now. `zones` is where its card must be.
    pub fn begin_ability(
        &mut self,
        ability: &Ability,
        bearer: &Bearer<'a>,
        zones: ZoneSet,
        failed: Label,
    ) {
        let is_of_a_card = !matches!(bearer, Bearer::Rules | Bearer::Campaign);
        self.ability_site = is_of_a_card.then_some(ability.site);
        match bearer {
            Bearer::Rules => self.source = Val::constant(Type::Card, 0),
            Bearer::Campaign => self.begin_watching(),
            Bearer::Own(card, _) => {
                self.require_own_abilities(self.source, failed);
                if let Some(x) = card.play.costs.x {
                    let paid = self.get_hidden(Hidden::X, self.source);
                    self.bind(x, paid);
                }
            }
            Bearer::Kind(_) => {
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
        if bearer.is_granted() {
            self.code.branch_on(false, self.source, failed);
            if zones != ZoneSet::ANYWHERE {
                let sort = self.inspect(Property::ZoneSort, self.source);
                self.code.branch(
                    sort,
                    Comparison::Disjoint,
                    Val::number(zones.0 as i64),
                    failed,
                );
            }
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
        (key, zones, about): (HookKey, ZoneSet, Option<usize>),
    ) -> Value {
        let can_cancel = self.model.phrase(trigger.pattern.event).can_be_cancelled();
        // A function's registers start as zero.
        self.cancels = can_cancel.then(|| self.code.register(Type::Number));
        self.is_reaction = true;
        let (frequency, condition) = (trigger.frequency, ability.condition.as_ref());
        self.skippable(|emitter, end| {
            emitter.begin_ability(ability, bearer, zones, end);
            emitter.require_pattern(&trigger.pattern, about, end);
            if let Bearer::Own(card, _) = bearer {
                emitter.begin_own_trigger(card, ability, about.is_some(), end);
            }
            let is_delayed = matches!(bearer, Bearer::Lingering(effect) if effect.is_delayed);
            if let HookKey::InTurn(event) = key {
                emitter.require_turn(
                    event,
                    condition.filter(|_| !is_delayed || trigger.waits),
                    end,
                );
            }
            let counters = &mut emitter.counters(ability, trigger, bearer);
            if is_delayed {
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
            emitter.announce_reaction(trigger, bearer);
            if emitter.is_queued(trigger, bearer) {
                return emitter.put_in_queue((ability, trigger), bearer, None);
            }
            emitter.require_targets(&trigger.targets, end);
            emitter.aim(&trigger.targets, None);
            emitter.raise(emitter.cancels.filter(|_| trigger.replaces));
            emitter.body(&trigger.body);
        });
        self.cancels.map_or(Value::Constant(0), Value::from)
    }

    fn announce_reaction(&mut self, trigger: &Trigger, bearer: &Bearer<'a>) {
        let event = self.model.reacting();
        let is_own = matches!(bearer, Bearer::Own(..)) || bearer.is_granted();
        if is_own && trigger.pattern.event != event && self.generator.usage.heard.contains(&event) {
            self.announce(event, None, |emitter| {
                vec![emitter.code.load(emitter.source)]
            });
        }
    }

    fn begin_own_trigger(
        &mut self,
        card: &'a Card,
        ability: &'a Ability,
        is_about_this: bool,
        end: Label,
    ) {
        if is_about_this {
            self.require_not_left_muted(self.source, end);
        }
        self.prepared = self.model.prepared_modes(card).map(|(step, ..)| step.site);
        if !card.play.targets.is_empty() {
            let named = self
                .model
                .names_from_outside(&[evc_model::walk::Node::Ability(ability)]);
            let is_named = |target: &Target| named.contains_key(&Some(target.local()));
            self.take_up_targets(&card.play.targets, is_named, self.source, end);
        }
    }

    fn modifier(
        &mut self,
        ability: &'a Ability,
        clause: &'a Clause,
        bearer: &Bearer<'a>,
        zones: ZoneSet,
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
            emitter.begin_ability(ability, bearer, zones, end);
            if let Some(subject) = subject {
                emitter.locals.insert(clause.candidate, subject);
                if !is_about_this {
                    emitter.require_slot(subject, kinds, &clause.subject, usually, end);
                }
                emitter.require_unended(subject, clause, bearer, end);
            }
            for (index, slot) in clause.others.iter().enumerate() {
                let other = emitter.code.parameter(index + 2);
                emitter.require_slot(other, ANY_KIND, slot, Usually::Anywhere, end);
            }
            emitter.require(ability.condition.as_ref(), end);
            emitter.require_formula(&attribute.guard, subject, end);
            emitter.modify(&clause.edit, value);
        });
        Value::Constant(0)
    }

    /// An effect on one card is over when that card becomes another, and a change when it is overridden.
    fn require_unended(
        &mut self,
        subject: Val,
        clause: &Clause,
        bearer: &Bearer<'a>,
        failed: Label,
    ) {
        let (Some(effect), Bearer::Lingering(made)) = (self.lingering, bearer) else {
            return;
        };
        if made.is_change {
            self.require_not_overridden(clause.edit.attribute, effect, subject, failed);
        }
        if let (None, Slot::Is(_), Type::Card) = (made.hosting, &clause.subject, subject.ty) {
            let began = self.inspect(Property::Arrival, effect);
            let transformed = self.get_hidden(Hidden::Transformed, subject);
            (self.code).branch(transformed, Comparison::Greater, began, failed);
        }
    }
}
