//! Granted abilities and lasting changes, as things on a card. Each is a lasting effect that knows
//! its *host*, so that it can be copied with that card, and taken from it.

use evc_bytecode::{
    AttributeId, Comparison, DesignId, Holder, Instruction, Operator, Property, Register, Type,
    Value,
};
use evc_model::*;

use super::builder::{Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::selection::Walk;
use super::standing::Scope;
use super::{Generator, Signature, register_type};

/// What an effect is to its host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hosting {
    /// In it, the host is `this`.
    Grant,
    /// In it, the host has this name.
    Change(LocalId),
}

/// As bits, for [`Hidden::Hosting`].
const GRANTS: i64 = 1;
const CHANGES: i64 = 2;

/// What is done with the effects on a card. Each is a function, which takes two cards and a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Chore {
    /// Those on the first, of the sorts in the number.
    End,
    /// Those on the first, to the second.
    Copy,
    /// Ends those whose hosts are gone.
    Tidy,
    LoseAbilities,
    LoseChanges,
}

impl Generator<'_> {
    /// A change for good that cannot be stored, because lasting ones came before it.
    fn late_change_design(&mut self, id: AttributeId, operator: Operator, site: Site) -> DesignId {
        if let Some(&design) = self.late_changes.get(&(id, operator)) {
            return design;
        }
        let (key, zones) = (
            HookKey::Modifier(id, Layer::Arrival),
            evc_bytecode::ZoneSet::ANYWHERE,
        );
        let owner = "an earlier change";
        let handler = self.handler(owner, key, None, zones, site, move |emitter| {
            emitter.skippable(|emitter, end| {
                let (effect, subject) = (emitter.source, emitter.code.parameter(0));
                let host = emitter.host_of(effect);
                emitter.code.branch(host, Comparison::Unequal, subject, end);
                emitter.require_not_overridden(id, effect, subject, end);
                let amount = emitter.get_hidden(Hidden::Capture(Type::Number, 0), effect);
                let value = emitter.code.load(emitter.code.parameter(1));
                emitter.code.update(value, operator, amount);
            });
            Value::Constant(0)
        });
        let lasting = self.lasting_zone_id();
        let design = self.add_effect_design(owner, String::new(), vec![handler], lasting);
        self.late_changes.insert((id, operator), design);
        design
    }
}

impl<'a> Emitter<'a, '_> {
    pub fn grant(&mut self, grant: &'a Grant, result: Option<Register>) {
        let holders = self.wanted(&grant.holder);
        self.each_wanted(holders, &mut |emitter, card, _| {
            for ability in &grant.abilities {
                emitter.scoped(|emitter| {
                    emitter.linger(ability, &grant.until, Some((Hosting::Grant, card)))
                });
            }
            if let Some(result) = result {
                emitter.collect(result, card, Ty::Flag);
            }
        });
    }

    /// What the attributes of a new effect on this card are to be set to.
    pub fn hosted_by(&mut self, hosting: Hosting, host: Val) -> Vec<(AttributeId, Val)> {
        let sort = if hosting == Hosting::Grant {
            GRANTS
        } else {
            CHANGES
        };
        let (stamp, clock) = (
            self.stamp(host, &|_| false),
            self.query(evc_bytecode::Query::Clock),
        );
        let values = [
            (Hidden::Host, host),
            (Hidden::HostStamp, stamp),
            (Hidden::Hosting, Val::number(sort)),
            (
                Hidden::Began,
                self.code.compute(Operator::Add, clock, Val::number(1)),
            ),
        ];
        values
            .map(|(purpose, val)| (self.generator.hidden(purpose), val))
            .into()
    }

    /// Nothing, if the effect has lost it.
    pub fn host_of(&mut self, effect: Val) -> Val {
        let [host, stamp] = [Hidden::Host, Hidden::HostStamp].map(|it| self.get_hidden(it, effect));
        self.found(host, stamp).shared()
    }

    /// Jumps if the attribute has been set for good since this lasting change was made.
    pub fn require_not_overridden(
        &mut self,
        id: AttributeId,
        effect: Val,
        subject: Val,
        failed: Label,
    ) {
        if self.generator.usage.things.is_overridden(self.model, id) {
            let began = match self.generator.has_hosts && subject.ty == Type::Card {
                true => self.get_hidden(Hidden::Began, effect),
                false => self.inspect(Property::Arrival, effect),
            };
            let overridden = self.get_hidden(Hidden::Overridden(id), subject);
            self.code
                .branch(began, Comparison::AtMost, overridden, failed);
        }
    }

    pub fn override_changes(&mut self, id: AttributeId, holder: Option<Val>) {
        if let Some(holder) =
            holder.filter(|_| self.generator.usage.things.is_overridden(self.model, id))
        {
            let now = self.query(evc_bytecode::Query::Clock);
            self.set_hidden(Hidden::Overridden(id), holder, now);
        }
    }

    /// Makes a change for good as an effect and jumps, if it must come after a lasting one.
    pub fn change_after_others(
        &mut self,
        edit: &Edit,
        holder: Option<Val>,
        amount: Val,
        done: Label,
    ) {
        let id = edit.attribute;
        let has_others = self
            .generator
            .usage
            .modified
            .contains(&(id, Layer::Arrival));
        let (Some(operator), Some(card), true) = (edit.operator, holder, has_others) else {
            return;
        };
        self.skippable(|emitter, is_stored| {
            let is_layered = emitter.get_hidden(Hidden::Layered(id), card);
            emitter.code.branch_on(false, is_layered, is_stored);
            let mut values = emitter.hosted_by(Hosting::Change(LocalId::named(edit.site)), card);
            values.push((
                emitter.generator.hidden(Hidden::Capture(Type::Number, 0)),
                amount,
            ));
            let design = emitter
                .generator
                .late_change_design(id, operator, edit.site);
            let effect = emitter.create_effect(design, values);
            let lasting = emitter.generator.lasting_zone_id();
            emitter.move_effect(effect, lasting);
            emitter.check_at_once(super::standing::Upset::Other);
            emitter.code.jump(done);
        });
    }

    pub fn chore(&mut self, chore: Chore, cards: &[Val], number: i64) {
        let is_on_effects = !matches!(chore, Chore::LoseAbilities | Chore::LoseChanges);
        if is_on_effects && !self.generator.has_hosts {
            return;
        }
        let signature = Signature {
            name: "the effects on a card".into(),
            parameters: vec![Type::Card, Type::Card, Type::Number],
            result: None,
            site: self.model.game.site,
        };
        let function = match self.generator.chores.get(&chore) {
            Some(&function) => function,
            None => self.generator.function(signature, move |emitter| {
                emitter.do_chore(chore);
                Value::Constant(0)
            }),
        };
        self.generator.chores.insert(chore, function);
        let card = |index: usize| {
            cards
                .get(index)
                .map_or(Value::Constant(0), |card| card.value)
        };
        let arguments = vec![
            self.source.value,
            self.you.value,
            card(0),
            card(1),
            Value::Constant(number),
        ];
        let call = Instruction::Call {
            result: None,
            function,
            arguments,
        };
        self.exposed(|emitter| emitter.code.emit(call));
    }

    pub fn end_all_effects_on(&mut self, card: Val) {
        self.chore(Chore::End, &[card], GRANTS | CHANGES);
    }

    fn do_chore(&mut self, chore: Chore) {
        let [card, other, sorts] = [0, 1, 2].map(|index| self.code.parameter(index));
        if matches!(chore, Chore::LoseAbilities | Chore::LoseChanges) {
            return self.strip(card, chore == Chore::LoseAbilities);
        }
        let lasting = self.generator.lasting_zone_id();
        let effects = self.zone(lasting, None);
        self.each_of(effects, Walk::Acting, &mut |emitter, effect, next| {
            let sort = emitter.get_hidden(Hidden::Hosting, effect);
            emitter.code.branch_on(false, sort, next);
            let host = emitter.host_of(effect);
            match chore {
                Chore::Tidy => emitter.code.branch_on(true, host, next),
                _ => emitter.code.branch(host, Comparison::Unequal, card, next),
            }
            if chore == Chore::End {
                emitter.code.branch(sort, Comparison::Disjoint, sorts, next);
            }
            if chore != Chore::Copy {
                return emitter.end_effect(effect);
            }
            let owner = emitter.inspect(Property::Controller, effect);
            let (original, owner) = (emitter.code.load(effect), emitter.code.load(owner));
            let copy = emitter
                .code
                .produce(Type::Card, |to| Instruction::Duplicate {
                    to,
                    card: original,
                    owner,
                });
            let stamp = emitter.get_hidden(Hidden::Departures, other);
            emitter.set_hidden(Hidden::Host, copy, other);
            emitter.set_hidden(Hidden::HostStamp, copy, stamp);
            emitter.move_effect(copy, lasting);
        });
    }

    /// Takes away a card's abilities, or else its changes.
    fn strip(&mut self, card: Val, is_of_abilities: bool) {
        let usage = self.generator.usage;
        self.chore(
            Chore::End,
            &[card],
            if is_of_abilities { GRANTS } else { CHANGES },
        );
        if is_of_abilities {
            self.set_hidden(Hidden::Muted, card, Val::number(1));
        }
        for (id, attribute) in self.model.attribute_ids() {
            let is_meant = if is_of_abilities {
                attribute.is_keyword()
            } else {
                attribute.is_by_arrival()
            };
            if !(is_meant && attribute.holder == Holder::Card && usage.written.contains(&id)) {
                continue;
            }
            self.skippable(|emitter, unchanged| {
                let new = match is_of_abilities {
                    true => Val::constant(register_type(attribute.ty), 0),
                    false => emitter.read(id, Some(card), Reading::Printed).shared(),
                };
                emitter.override_changes(id, Some(card));
                emitter.note_granted(id, Some(card), None, new);
                let old = emitter.get(id, Some(card));
                emitter.code.branch(old, Comparison::Equal, new, unchanged);
                emitter.set(id, Some(card), new);
                if let Some(verb) = attribute.when_changed {
                    emitter.invoke(verb, vec![Some(card)], None, None);
                }
            });
        }
        if self.model.checks.iter().any(|check| check.is_at_once) {
            self.make_checks(Scope::AtOnce);
        }
    }

    pub fn mimic(&mut self, card: Val, model: Val) {
        let (card, model) = (card.shared(), model.shared());
        self.skippable(|emitter, end| {
            emitter.code.branch(card, Comparison::Equal, model, end);
            emitter.transforming(card, |emitter| {
                let (card, model) = (emitter.code.load(card), emitter.code.load(model));
                emitter.code.emit(Instruction::Mimic { card, model });
            });
            emitter.forget_checks(card);
            emitter.mark_leaving(&[card], false);
            emitter.chore(Chore::Copy, &[model, card], 0);
        });
    }

    pub fn turn_over(&mut self, card: Val, failed: Label) {
        let design = self.get_hidden(Hidden::OtherFace, card);
        self.code.branch_on(false, design, failed);
        let (card, design) = (self.code.load(card), self.code.load(design));
        self.code.emit(Instruction::Turn { card, design });
    }

    /// After a move that may have taken the card out of play.
    pub fn show_front(&mut self, card: Val) {
        if self.generator.usage.things.has_faces {
            self.skippable(|emitter, end| {
                let is_back = emitter.get_hidden(Hidden::IsBack, card);
                emitter.code.branch_on(false, is_back, end);
                emitter.branch_if_in_play(card, true, end);
                emitter.turn_over(card, end);
            });
        }
    }

    /// Jumps unless it prints such a trigger and has not lost it, or has been granted one.
    pub fn require_trigger(&mut self, card: Val, alias: usize, failed: Label) {
        let card = card.shared();
        self.skippable(|emitter, has_it| {
            emitter.branch_on_all(true, has_it, |emitter, lacks_it| {
                let is_printed = emitter.get_hidden(Hidden::Trigger(alias), card);
                emitter.code.branch_on(false, is_printed, lacks_it);
                if card.ty == Type::Card {
                    emitter.require_own_abilities(card, lacks_it);
                }
            });
            if card.ty == Type::Card && emitter.generator.usage.things.has_grants {
                let lasting = emitter.generator.lasting_zone_id();
                let effects = emitter.zone(lasting, None);
                emitter.each_of(effects, Walk::Looking, &mut |emitter, effect, next| {
                    let is_such = emitter.get_hidden(Hidden::GrantedTrigger(alias), effect);
                    emitter.code.branch_on(false, is_such, next);
                    let host = emitter.host_of(effect);
                    emitter.code.branch_on(false, host, next);
                    emitter.code.branch(host, Comparison::Equal, card, has_it);
                });
            }
            emitter.code.jump(failed);
        });
    }

    /// Whether a card can come to be without its own abilities.
    pub fn can_be_muted(&self) -> bool {
        self.generator.usage.things.uses(Builtin::LoseAbilities)
            || self.model.ability_guard.is_some()
    }

    /// Jumps if the card is without its own abilities.
    pub fn require_own_abilities(&mut self, card: Val, failed: Label) {
        self.require_formula(&self.model.ability_guard, Some(card), failed);
        if self.generator.usage.things.uses(Builtin::LoseAbilities) {
            let is_muted = self.get_hidden(Hidden::Muted, card);
            self.code.branch_on(true, is_muted, failed);
        }
    }

    /// A card that leaves play without its abilities stays so for what is said of its going. It is
    /// about to get the clock's next reading as its arrival.
    pub fn note_muteness(&mut self, card: Val) {
        if self.can_be_muted() {
            self.set_hidden(Hidden::LeftMuted, card, Val::number(0));
            self.skippable(|emitter, end| {
                emitter.branch_on_all(true, end, |emitter, failed| {
                    emitter.require_own_abilities(card, failed)
                });
                let clock = emitter.query(evc_bytecode::Query::Clock);
                let arrival = emitter.code.compute(Operator::Add, clock, Val::number(1));
                emitter.set_hidden(Hidden::LeftMuted, card, arrival);
            });
        }
    }

    pub fn require_not_left_muted(&mut self, card: Val, failed: Label) {
        if self.can_be_muted() {
            self.skippable(|emitter, has_them| {
                let noted = emitter.get_hidden(Hidden::LeftMuted, card);
                emitter.code.branch_on(false, noted, has_them);
                emitter.branch_if_in_play(card, true, has_them);
                let arrival = emitter.inspect(Property::Arrival, card);
                emitter
                    .code
                    .branch(noted, Comparison::Equal, arrival, failed);
            });
        }
    }
}
