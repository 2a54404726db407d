//! What is certain at one place in a function, whichever way led there.

use evc_bytecode::{Comparison, HookId, Instruction, Property, Register, Value};

use crate::machine::hook_index::HookIndex;
use crate::machine::loaded::NO_KIND;

/// The oldest facts are dropped beyond this, which keeps each step cheap.
const MAX_FACTS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fact {
    Constant(Register, i64),
    /// It is not zero.
    Something(Register),
    /// The first register holds the kind or the sort of zone of the card in the second.
    Describes(Register, Property, Register),
    /// The card's kind or sort of zone is one of a set.
    Within(Register, Property, i64),
    /// No listener has come or gone since the test that names this hook.
    Guarded(HookId),
}

#[derive(Clone, Default)]
pub(super) struct Facts(Vec<Fact>);

impl Facts {
    /// Keeps what also holds on another way to the same place.
    pub fn meet(&mut self, other: &Self) {
        self.0.retain(|fact| other.0.contains(fact));
    }

    pub fn guard(&self) -> Option<HookId> {
        self.0.iter().find_map(|fact| match *fact {
            Fact::Guarded(guard) => Some(guard),
            _ => None,
        })
    }

    pub fn add_guard(&mut self, guard: HookId) {
        self.add(Fact::Guarded(guard));
    }

    /// The instruction, with constants in place of the registers that hold them.
    pub fn simplify(&self, instruction: &Instruction) -> Instruction {
        let mut instruction = instruction.clone();
        match &mut instruction {
            Instruction::Copy { from: value, .. }
            | Instruction::Set { value, .. }
            | Instruction::Return { value }
            | Instruction::Branch { right: value, .. } => *value = self.resolve(*value),
            Instruction::Compute {
                to,
                operator,
                left,
                right,
            } => {
                *right = self.resolve(*right);
                if let (Some(left), Value::Constant(right)) = (self.constant(*left), *right) {
                    let from = Value::Constant(operator.apply(left, right));
                    return Instruction::Copy { to: *to, from };
                }
            }
            _ => {}
        }
        instruction
    }

    /// How a comparison comes out, if that is certain.
    pub fn decide(&self, left: Register, comparison: Comparison, right: Value) -> Option<bool> {
        let Value::Constant(right) = right else {
            return None;
        };
        if let Some(left) = self.constant(left) {
            return Some(comparison.holds(left, right));
        }
        match comparison {
            Comparison::Equal | Comparison::Unequal if right == 0 => {
                (self.0.contains(&Fact::Something(left))).then(|| comparison.holds(1, 0))
            }
            Comparison::Overlaps | Comparison::Disjoint => {
                let (_, _, possible) = self.described_by(left)?;
                let is_certain = possible & right == 0 || possible & !right == 0;
                is_certain.then(|| comparison.holds(possible, right))
            }
            _ => None,
        }
    }

    /// Learns that a comparison holds.
    pub fn assume(&mut self, left: Register, comparison: Comparison, right: Value) {
        match (comparison, right) {
            (Comparison::Equal, Value::Constant(value)) => self.add(Fact::Constant(left, value)),
            (Comparison::Unequal, Value::Constant(0)) => self.add(Fact::Something(left)),
            (Comparison::Overlaps, Value::Constant(set)) => self.narrow(left, set),
            (Comparison::Disjoint, Value::Constant(set)) => self.narrow(left, !set),
            _ => {}
        }
    }

    /// Forgets what the instruction may change, and learns what it gives.
    pub fn pass(&mut self, instruction: &Instruction, hooks: &[HookIndex]) {
        use Instruction as I;

        if let Some(register) = instruction.written() {
            self.forget_register(register);
        }
        match *instruction {
            I::Copy {
                to,
                from: Value::Constant(value),
            } => self.add(Fact::Constant(to, value)),
            I::Inspect {
                to,
                property: property @ (Property::Kind | Property::ZoneSort),
                of,
            } => self.add(Fact::Describes(to, property, of)),
            I::Next { cursor, .. } => self.forget_register(cursor),
            I::Move { .. } | I::Create { .. } | I::Duplicate { .. } => {
                self.forget_board(&[Property::ZoneSort]);
            }
            I::Announce {
                hook, ref payload, ..
            } => {
                let table = &hooks[hook.index()];
                (table.changeable.iter()).for_each(|&index| self.forget_register(payload[index]));
                if !table.is_harmless {
                    self.forget_board(&[Property::ZoneSort, Property::Kind]);
                }
            }
            _ if instruction.may_disturb_cards() => {
                self.forget_board(&[Property::ZoneSort, Property::Kind]);
            }
            _ => {}
        }
    }

    fn add(&mut self, fact: Fact) {
        if self.0.contains(&fact) {
            return;
        }
        if self.0.len() == MAX_FACTS {
            self.0.remove(0);
        }
        self.0.push(fact);
    }

    fn constant(&self, wanted: Register) -> Option<i64> {
        self.0.iter().find_map(|fact| match *fact {
            Fact::Constant(register, value) if register == wanted => Some(value),
            _ => None,
        })
    }

    fn resolve(&self, value: Value) -> Value {
        match value {
            Value::Register(register) => self.constant(register).map_or(value, Value::Constant),
            Value::Constant(_) => value,
        }
    }

    /// The card and the property that a register holds, and the values that this can have.
    fn described_by(&self, wanted: Register) -> Option<(Register, Property, i64)> {
        let (card, property) = self.0.iter().find_map(|fact| match *fact {
            Fact::Describes(register, property, card) if register == wanted => {
                Some((card, property))
            }
            _ => None,
        })?;
        let possible = self.0.iter().fold(-1, |possible, fact| match *fact {
            Fact::Within(of, what, set) if (of, what) == (card, property) => possible & set,
            _ => possible,
        });
        Some((card, property, possible))
    }

    fn narrow(&mut self, register: Register, set: i64) {
        let Some((card, property, _)) = self.described_by(register) else {
            return;
        };
        self.add(Fact::Within(card, property, set));
        let bit_of_nothing = match property {
            Property::Kind => NO_KIND,
            _ => 0,
        };
        if set >> bit_of_nothing & 1 == 0 {
            self.add(Fact::Something(card));
        }
    }

    fn forget_register(&mut self, changed: Register) {
        self.0.retain(|fact| match *fact {
            Fact::Constant(register, _)
            | Fact::Something(register)
            | Fact::Within(register, ..) => register != changed,
            Fact::Describes(register, _, card) => register != changed && card != changed,
            Fact::Guarded(_) => true,
        });
    }

    /// Whatever changes these properties may also change who listens.
    fn forget_board(&mut self, changed: &[Property]) {
        self.0.retain(|fact| match fact {
            Fact::Constant(..) | Fact::Something(_) => true,
            Fact::Describes(_, property, _) | Fact::Within(_, property, _) => {
                !changed.contains(property)
            }
            Fact::Guarded(_) => false,
        });
    }
}
