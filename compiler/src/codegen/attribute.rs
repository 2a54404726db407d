//! Reading and changing attributes, with their modifiers, bounds and guards.

use evc_runtime::bytecode::{
    AttributeId, Comparison, Holder, Instruction, Operator, Property, Register, Storage, Type,
};

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::tables::{Hidden, HookKey};
use super::{Generator, Signature, register_type};
use crate::model::*;

impl<'a> Generator<'a> {
    /// Views need the current value of whatever is computed or modified.
    pub(super) fn add_getters(&mut self) {
        for (id, attribute) in self.model.attribute_ids().filter(|(_, a)| !a.is_state) {
            let is_guarded = attribute.is_keyword() && self.model.ability_guard.is_some();
            if !(attribute.is_computed || self.usage.is_modified(id) || is_guarded) {
                continue;
            }
            let signature = Signature {
                name: format!("the current {}", attribute.name.text),
                parameters: attribute
                    .holder_type()
                    .map(register_type)
                    .into_iter()
                    .collect(),
                result: Some(register_type(attribute.ty)),
                site: attribute.name.site,
            };
            let getter = self.function(signature, move |emitter| {
                let holder = attribute.holder_type().map(|_| emitter.code.parameter(0));
                emitter.read(id, holder, Reading::Current).value
            });
            self.program.attributes[id.index()].getter = Some(getter);
        }
    }
}

impl<'a> Emitter<'a, '_> {
    /// Reads what is stored, for any attribute of the program.
    pub fn get(&mut self, attribute: AttributeId, holder: Option<Val>) -> Val {
        let ty = self.generator.program.attributes[attribute.index()]
            .sort
            .register_type();
        match holder.map(|holder| self.code.load(holder)) {
            Some(of) => (self.code).produce(ty, |to| Instruction::Get { to, attribute, of }),
            None => (self.code).produce(ty, |to| Instruction::GetShared { to, attribute }),
        }
    }

    pub fn set(&mut self, attribute: AttributeId, holder: Option<Val>, val: Val) {
        let value = val.value;
        let instruction = match holder.map(|holder| self.code.load(holder)) {
            Some(of) => Instruction::Set {
                attribute,
                of,
                value,
            },
            None => Instruction::SetShared { attribute, value },
        };
        self.code.emit(instruction);
    }

    pub fn read(&mut self, id: AttributeId, holder: Option<Val>, reading: Reading) -> Val {
        let attribute = self.model.attribute(id);
        let holder = holder.map(Val::shared);
        let is_design = holder.is_some_and(|holder| holder.ty == Type::Design);
        match (reading, attribute.holder) {
            _ if is_design => self.stored(id, holder),
            (Reading::Stored, _) => self.stored(id, holder),
            (Reading::Printed, _) if attribute.is_computed => self.stored(id, holder),
            (Reading::Printed, Holder::Card) => {
                let design = holder.map(|card| self.inspect(Property::Design, card));
                self.stored(id, design)
            }
            (Reading::Printed, _) => {
                let start = self.generator.hidden(Hidden::Start(id));
                self.get(start, holder)
            }
            (Reading::Last, Holder::Card) => self.last(id, holder),
            _ => self.current(id, holder),
        }
    }

    fn stored(&mut self, id: AttributeId, holder: Option<Val>) -> Val {
        let attribute = self.model.attribute(id);
        match &attribute.base {
            Some(base) => self.formula(base, holder, |emitter, base| {
                emitter.value_as(base, attribute.ty)
            }),
            None if self.generator.is_always_zero(id) => {
                Val::constant(register_type(attribute.ty), 0)
            }
            None => self.get(id, holder),
        }
    }

    pub fn formula<T>(
        &mut self,
        formula: &'a Formula,
        holder: Option<Val>,
        emit: impl FnOnce(&mut Self, &'a Expr) -> T,
    ) -> T {
        let holder = holder.unwrap_or(Val::number(0));
        self.with(formula.subject, holder, |emitter| {
            emit(emitter, &formula.expr)
        })
    }

    /// Jumps unless there is no such condition, or it holds.
    pub fn require_formula(
        &mut self,
        formula: &'a Option<Formula>,
        holder: Option<Val>,
        failed: Label,
    ) {
        if let Some(formula) = formula {
            self.formula(formula, holder, |emitter, holds| {
                emitter.branch(holds, false, failed)
            });
        }
    }

    fn current(&mut self, id: AttributeId, holder: Option<Val>) -> Val {
        let (attribute, usage) = (self.model.attribute(id), self.generator.usage);
        let mut val = self.stored(id, holder);
        if let (Some(guard), true) = (&self.model.ability_guard, attribute.is_keyword()) {
            let register = self.code.own(val);
            self.skippable(|emitter, works| {
                emitter.formula(guard, holder, |emitter, holds| {
                    emitter.branch(holds, true, works)
                });
                emitter.code.assign(register, Val::number(0));
            });
            val = self.code.held_in(register);
        }
        let layers = attribute
            .layers
            .iter()
            .filter(|&&layer| usage.modified.contains(&(id, layer)));
        let layers: Vec<Layer> = layers.copied().collect();
        if layers.is_empty() {
            return val;
        }
        let register = self.code.own(val);
        for &layer in &layers {
            let hook = self.generator.hook(HookKey::Modifier(id, layer));
            self.skippable(|emitter, quiet| {
                emitter.code.branch_if_quiet(hook, quiet);
                let subject = holder.map(|holder| emitter.code.load(holder));
                emitter.code.emit(Instruction::Announce {
                    hook,
                    payload: subject.into_iter().chain([register]).collect(),
                    cancelled: None,
                });
                if layers.len() == 1 {
                    emitter.keep_in_bounds(attribute, holder, register);
                }
            });
        }
        if layers.len() > 1 {
            self.keep_in_bounds(attribute, holder, register);
        }
        self.code.held_in(register)
    }

    fn keep_in_bounds(
        &mut self,
        attribute: &'a Attribute,
        holder: Option<Val>,
        register: Register,
    ) {
        let val = self.bounded(attribute, holder, self.code.held_in(register));
        self.code.assign(register, val);
    }

    fn bounded(&mut self, attribute: &'a Attribute, holder: Option<Val>, mut val: Val) -> Val {
        for (bound, operator) in [
            (&attribute.low, Operator::Most),
            (&attribute.high, Operator::Least),
        ] {
            if let Some(bound) = bound {
                let bound = self.formula(bound, holder, Self::value);
                val = self.code.compute(operator, val, bound);
            }
        }
        val
    }

    fn branch_if_in_play(&mut self, card: Val, when: bool, target: Label) {
        let in_play = Val::number(self.model.zones_where(|zone| zone.in_play).0 as i64);
        let sort = self.inspect(Property::ZoneSort, card);
        (self.code).branch_when(when, sort, Comparison::Overlaps, in_play, target);
    }

    fn last(&mut self, id: AttributeId, card: Option<Val>) -> Val {
        let noted = self.generator.hidden(Hidden::Last(id));
        let noted = self.get(noted, card);
        let register = self.code.own(noted);
        self.skippable(|emitter, has_left| {
            if let Some(card) = card {
                emitter.branch_if_in_play(card, false, has_left);
            }
            let current = emitter.current(id, card);
            emitter.code.assign(register, current);
        });
        self.code.held_in(register)
    }

    /// Comes before every move.
    pub fn note_last_values(&mut self, card: Val) {
        for &id in &self.generator.usage.read_as_last {
            if self.model.attribute(id).holder != Holder::Card {
                continue;
            }
            self.skippable(|emitter, end| {
                emitter.branch_if_in_play(card, false, end);
                let current = emitter.current(id, Some(card));
                let noted = emitter.generator.hidden(Hidden::Last(id));
                emitter.set(noted, Some(card), current);
            });
        }
    }

    /// Jumps if the holder cannot be changed, and else changes it. `kinds` is what it can be.
    pub fn edit(
        &mut self,
        edit: &'a Edit,
        holder: Option<Val>,
        kinds: Kinds,
        val: Val,
        failed: Label,
    ) {
        let (id, attribute) = (edit.attribute, self.model.attribute(edit.attribute));
        if let Some(holder) = holder {
            self.require_kind(holder, kinds, attribute.kinds, failed);
        }
        self.require_formula(&attribute.guard, holder, failed);
        let is_watched = attribute.when_changed.is_some();
        let old = (is_watched || edit.operator.is_some()).then(|| self.get(id, holder));
        let new = match (edit.operator, old) {
            (Some(operator), Some(old)) => {
                let old = if is_watched { old.shared() } else { old };
                self.code.compute(operator, old, val)
            }
            _ => val,
        };
        let new = self.bounded(attribute, holder, new);
        let (Some(verb), Some(old)) = (attribute.when_changed, old) else {
            return self.set(id, holder, new);
        };
        self.skippable(|emitter, unchanged| {
            emitter.code.branch(old, Comparison::Equal, new, unchanged);
            emitter.set(id, holder, new);
            emitter.invoke(verb, holder.into_iter().map(Some).collect(), None);
        });
    }

    /// The body of a modifier's handler, after its conditions.
    pub fn modify(&mut self, edit: &'a Edit, value: Register) {
        let amount = self.value_as(&edit.value, self.model.attribute(edit.attribute).ty);
        match edit.operator {
            Some(operator) => self.code.update(value, operator, amount),
            None => self.code.assign(value, amount),
        }
    }
}

impl Generator<'_> {
    /// No card prints it and nothing sets it, so only a modifier can give it a value.
    fn is_always_zero(&self, id: AttributeId) -> bool {
        let attribute = self.model.attribute(id);
        let is_fixed = self.program.attributes[id.index()].storage == Storage::Printed;
        attribute.is_state || (is_fixed && attribute.is_play_only && attribute.start.is_empty())
    }
}
