//! Activated abilities, and abilities that wait as cards until the rules carry them out.

use evc_bytecode::{
    Comparison, Design, DesignId, Face, Handler, Instruction, LabelId, Operator, Standing, Value,
    ZoneSet,
};
use evc_model::walk::Node;
use evc_model::*;
use evc_terms::markup;

use super::Generator;
use super::ability::Bearer;
use super::aim::Chosen;
use super::builder::{Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::errand::{FAILED, USED};
use super::hidden::Hidden;
use super::linger::Effect;

impl<'a> Generator<'a> {
    pub(super) fn activation_handlers(
        &mut self,
        owner: &str,
        ability: &'a Ability,
        trigger: &'a Trigger,
        bearer: &Bearer<'a>,
    ) -> Vec<Handler> {
        let label = self.ability_label(owner, ability, bearer);
        let zones = self.model.zones_of_trigger(ability, trigger, true);
        let about = bearer.is_card().then_some(0);
        let handler = |errand| {
            let bearer = bearer.clone();
            self.handler(
                owner,
                HookKey::Errand(errand),
                about,
                zones,
                ability.site,
                move |emitter| {
                    emitter.skippable(|emitter, end| {
                        emitter.activation_errand(
                            errand,
                            label,
                            (ability, trigger, &bearer),
                            zones,
                            end,
                        )
                    });
                    Value::Constant(0)
                },
            )
        };
        [
            Errand::CountAbilities,
            Errand::OfferAbilities,
            Errand::UseAbility,
        ]
        .map(handler)
        .into()
    }

    /// In a record it is "ability 2", or for one that the card does not print "flying ability 1".
    fn ability_label(&mut self, owner: &str, ability: &'a Ability, bearer: &Bearer<'a>) -> LabelId {
        let (lead, card) = match bearer {
            Bearer::Own(card, _) => (String::new(), Some(*card)),
            _ => (format!("{owner} "), None),
        };
        let number = self.next_number(format!("{owner}: {lead}ability"));
        let text = evc_text::ability_text(self.model, self.voice(), card, ability);
        self.new_label(
            &format!("{lead}{} {number}", evc_bytecode::Label::ABILITY),
            &markup::plain(&text),
            None,
            false,
        )
    }

    /// Counts from 1, for each name.
    fn next_number(&mut self, name: String) -> usize {
        let count = self.numbered.entry(name).or_default();
        *count += 1;
        *count
    }

    fn waiting_design(
        &mut self,
        owner: &str,
        (ability, trigger): (&'a Ability, &'a Trigger),
        card: Option<&'a Card>,
        effect: &Effect<'a>,
    ) -> DesignId {
        let (site, targets) = (ability.site, &trigger.targets[..]);
        let waiting = Some((effect, trigger.costs.is_some()));
        let mut handlers = self.target_handlers(owner, site, targets, false, waiting, None);
        let kept = effect.clone();
        handlers.push(
            self.errand_handler(owner, Errand::CarryOut, site, move |emitter, end| {
                let keeper = emitter.source;
                (emitter.ability_site, emitter.is_reaction) = (Some(site), true);
                emitter.restore(&kept);
                emitter.branch_on_all(true, end, |emitter, failed| {
                    emitter.take_up_targets(targets, |_| true, keeper, failed);
                    emitter.body(&trigger.body);
                });
                emitter.answer(Val::number(FAILED));
            }),
        );
        let name = format!("{owner}'s ability");
        let name = match self.next_number(name.clone()) {
            1 => name,
            number => format!("{name} {number}"),
        };
        let text = evc_text::ability_text(self.model, self.voice(), card, ability);
        self.program.designs.push(Design {
            kind: self.model.aiming.queue.map_or(0, |(_, kind)| kind),
            handlers,
            standing: Standing::Ability,
            face: Face {
                name,
                printed_name: Some(owner.to_owned()),
                described: text.clone(),
                text,
                generated: true,
                place: self.line(site),
                ..Face::default()
            },
            ..Design::default()
        });
        DesignId::new(self.program.designs.len() - 1)
    }
}

impl<'a> Emitter<'a, '_> {
    fn activation_errand(
        &mut self,
        errand: Errand,
        label: LabelId,
        (ability, trigger, bearer): (&'a Ability, &'a Trigger, &Bearer<'a>),
        zones: ZoneSet,
        end: Label,
    ) {
        let costs = trigger.costs.as_ref().expect("it is an activated ability");
        let number = self.errand_number();
        if errand == Errand::UseAbility {
            self.skippable(|emitter, is_meant| {
                emitter.code.branch_on(false, number, is_meant);
                emitter.branch_unless_answered(number, label, end);
            });
        }
        self.begin_ability(ability, bearer, zones, end);
        if !bearer.is_card() {
            self.code.branch(
                self.source,
                Comparison::Unequal,
                self.code.parameter(0),
                end,
            );
        }
        self.require(ability.condition.as_ref(), end);
        let counters = &mut self.counters(ability, trigger, bearer);
        self.require_unspent(trigger.frequency, counters.clone(), end);
        self.require_targets(&trigger.targets, end);
        self.require_payable(costs, end);
        match errand {
            Errand::CountAbilities => {
                let count = self.code.compute(Operator::Add, number, Val::number(1));
                self.answer(count);
            }
            Errand::OfferAbilities => self.offer(label, None),
            _ => {
                self.is_reaction = true;
                self.answer(Val::number(FAILED));
                let chosen = self.aim(&trigger.targets, None);
                self.pay(costs, end);
                self.answer(Val::number(USED));
                self.require_rhythm(trigger.frequency, counters, end);
                self.require_use_left(trigger.frequency.at_most, counters, end);
                let waits = self.is_queued(trigger, bearer);
                if waits {
                    self.put_in_queue((ability, trigger), bearer, Some(&chosen));
                }
                self.announce(self.model.activation(), None, |emitter| {
                    [emitter.you, emitter.source]
                        .map(|part| emitter.code.load(part))
                        .into()
                });
                if !waits {
                    self.body(&trigger.body);
                }
            }
        }
    }

    pub fn is_queued(&self, trigger: &Trigger, bearer: &Bearer<'_>) -> bool {
        let is_of_the_rules = match bearer {
            Bearer::Rules | Bearer::Campaign => true,
            Bearer::Kind(_) => trigger.costs.is_none(),
            _ => false,
        };
        !is_of_the_rules && self.model.is_queued(trigger)
    }

    pub fn put_in_queue(
        &mut self,
        (ability, trigger): (&'a Ability, &'a Trigger),
        bearer: &Bearer<'a>,
        chosen: Option<&Chosen>,
    ) {
        let Some((zone, _)) = self.model.aiming.queue else {
            return;
        };
        trigger
            .targets
            .iter()
            .for_each(|target| _ = self.locals.remove(&target.local()));
        let steps = trigger.body.iter().map(Node::Stmt);
        let roots = Vec::from_iter(trigger.targets.iter().flat_map(Target::roots).chain(steps));
        let mut named = self.model.names_from_outside(&roots).into_keys().flatten();
        if named.any(|local| self.locals.get(&local).is_some_and(|val| val.ty.is_list())) {
            let message = "this ability waits, and a list cannot be kept until it is carried out";
            let help = "Write `, at once` before its colon, or let it react to each card.";
            self.generator
                .report(Diagnostic::error(Code::NotKept, ability.site, message).help(help));
        }
        let (effect, mut values) = self.effect_of(roots, vec![ability.site], None);
        values.push((self.generator.hidden(Hidden::Origin), self.source));
        if trigger.costs.is_some() {
            values.push((self.generator.hidden(Hidden::Activated), Val::number(1)));
        }
        let card = match bearer {
            Bearer::Own(card, _) => Some(*card),
            _ => None,
        };
        let owner = card.map_or_else(
            || self.owner(),
            |card| self.model.family_name(card).to_owned(),
        );
        let design = self
            .generator
            .waiting_design(&owner, (ability, trigger), card, &effect);
        let waiting = self.create_effect(design, values);
        if let Some(chosen) = chosen.filter(|chosen| !chosen.is_empty()) {
            self.keep_targets(&trigger.targets, chosen, waiting);
        }
        let is_shared = self.model.zones[zone.index()].form.shared;
        let zone = self.zone(zone, (!is_shared).then_some(self.you));
        let (card, zone) = (self.code.load(waiting), self.code.load(zone));

        self.code.emit(Instruction::Move {
            card,
            zone,
            place: None,
            face_down: false,
        });
    }
}
