//! Reading attributes, with their modifiers and bounds.

use evc_bytecode::{
    AttributeId, Comparison, Holder, Instruction, Operator, Property, Register, Storage, Type,
};
use evc_model::*;

use super::builder::{Known, Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::{Generator, Signature, register_type};

impl<'a> Generator<'a> {
    /// Views need the current value of whatever is computed or modified.
    pub(super) fn add_getters(&mut self) {
        for (id, attribute) in self.model.attribute_ids().filter(|(_, a)| !a.is_state) {
            if !(self.usage.is_derived(self.model, id) || self.usage.holds_a_card(self.model, id)) {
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

    pub fn stored(&mut self, id: AttributeId, holder: Option<Val>) -> Val {
        let attribute = self.model.attribute(id);
        match &attribute.base {
            Some(base) => self.formula(base, holder, |emitter, base| {
                emitter.value_as(base, attribute.ty)
            }),
            None if self.generator.is_always_zero(id) => {
                Val::constant(register_type(attribute.ty), 0)
            }
            None if self.is_stamped(id) && holder.is_none_or(|of| of.ty != Type::Design) => {
                let stamps = self.generator.hidden(Hidden::Stamp(id));
                let (card, stamp) = (self.get(id, holder), self.get(stamps, holder));
                self.found(card, stamp)
            }
            None => self.get(id, holder).knowing(self.known_of_stored(id)),
        }
    }

    fn known_of_stored(&self, id: AttributeId) -> Known {
        let (attribute, usage) = (self.model.attribute(id), self.generator.usage);
        let stays_up = match usage.written.contains(&id) {
            true => attribute.has_floor_at_zero() && !usage.vital.contains(&id),
            false => true,
        };
        if attribute.is_signed() || usage.printed_below_zero.contains(&id) {
            Known::Signed
        } else if stays_up && attribute.ty == Ty::Number {
            Known::AtLeastZero
        } else {
            Known::Nothing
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
        let val = self.modified(id, holder);
        // What is stored is within bounds, unless it has used up a bonus.
        match self.generator.usage.vital.contains(&id) {
            true => self.bounded(self.model.attribute(id), holder, val),
            false => val,
        }
    }

    /// With its modifiers, and within its bounds unless it is vital.
    pub fn modified(&mut self, id: AttributeId, holder: Option<Val>) -> Val {
        self.modified_for(id, holder, &[])
    }

    /// What is stored. Of a keyword that the rules switch off, that is what steps have given.
    pub fn unmodified(&mut self, id: AttributeId, holder: Option<Val>) -> Val {
        let val = self.stored(id, holder);
        let (Some(guard), true) = (
            &self.model.ability_guard,
            self.model.attribute(id).is_keyword(),
        ) else {
            return val;
        };
        let register = self.code.own(val);
        self.skippable(|emitter, works| {
            emitter.formula(guard, holder, |emitter, holds| {
                emitter.branch(holds, true, works)
            });
            let granted = match holder.filter(|_| emitter.generator.usage.grantable.contains(&id)) {
                Some(card) => emitter.get_hidden(Hidden::Granted(id), card),
                None => Val::constant(val.ty, 0),
            };
            emitter.code.assign(register, granted);
        });
        self.code.held_in(register).knowing(val.known)
    }

    /// `others` are in the further holes of a state.
    pub fn modified_for(&mut self, id: AttributeId, holder: Option<Val>, others: &[Val]) -> Val {
        let (attribute, usage) = (self.model.attribute(id), self.generator.usage);
        let val = self.unmodified(id, holder);
        let layers = attribute
            .layers
            .iter()
            .filter(|&&layer| usage.modified.contains(&(id, layer)));
        let layers: Vec<Layer> = layers.copied().collect();
        if layers.is_empty() {
            return val;
        }
        let register = self.code.own(val);
        let is_bounded = !usage.vital.contains(&id);
        for &layer in &layers {
            let hook = self.generator.hook(HookKey::Modifier(id, layer));
            self.skippable(|emitter, quiet| {
                emitter.code.branch_if_quiet(hook, quiet);
                let subject = holder.map(|holder| emitter.code.load(holder));
                let others =
                    Vec::from_iter(others.iter().zip(&attribute.further).map(|(&other, &ty)| {
                        let other = emitter.converted(other, register_type(ty));
                        emitter.code.load(other)
                    }));
                emitter.code.emit_harmless(Instruction::Announce {
                    hook,
                    payload: subject
                        .into_iter()
                        .chain([register])
                        .chain(others)
                        .collect(),
                    cancelled: None,
                });
                if is_bounded && layers.len() == 1 {
                    emitter.keep_in_bounds(attribute, holder, register);
                }
            });
        }
        if is_bounded && layers.len() > 1 {
            self.keep_in_bounds(attribute, holder, register);
        }
        self.code.held_in(register).knowing(match val.known {
            Known::AtLeastZero if !(is_bounded && attribute.has_floor_at_zero()) => Known::Nothing,
            known => known,
        })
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

    pub fn bounded(&mut self, attribute: &'a Attribute, holder: Option<Val>, mut val: Val) -> Val {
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

    pub fn branch_if_in_play(&mut self, card: Val, when: bool, target: Label) {
        let in_play = Val::number(self.model.in_play().0 as i64);
        let sort = self.inspect(Property::ZoneSort, card);
        (self.code).branch_when(when, sort, Comparison::Overlaps, in_play, target);
    }

    fn last(&mut self, id: AttributeId, card: Option<Val>) -> Val {
        let noted = self.generator.hidden(Hidden::Last(id));
        let noted = self.get(noted, card);
        let (register, mut known) = (self.code.own(noted), Known::Nothing);
        self.skippable(|emitter, has_left| {
            if let Some(card) = card {
                emitter.branch_if_in_play(card, false, has_left);
            }
            let current = emitter.current(id, card);
            emitter.code.assign(register, current);
            known = current.known;
        });
        self.code.held_in(register).knowing(known)
    }

    pub fn note_last_values(&mut self, card: Val) {
        for &id in &self.generator.usage.read_as_last {
            if self.model.attribute(id).holder == Holder::Card {
                self.scoped(|emitter| {
                    let current = emitter.current(id, Some(card));
                    emitter.set_hidden(Hidden::Last(id), card, current);
                });
            }
        }
    }

    /// The body of a modifier's handler, after its conditions.
    pub fn modify(&mut self, edit: &'a Edit, value: Register) {
        let amount = self.amount(edit);
        let amount = self.limited(edit, self.code.held_in(value).shared(), amount);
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
