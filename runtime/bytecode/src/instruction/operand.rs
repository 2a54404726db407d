//! The fields of any instruction in one form, for the verifier, the optimiser and the disassembler.

use super::MeldPart;
use crate::{
    AttributeId, Comparison, FunctionId, HookId, Instruction, LabelId, Operator, PoolId, PromptId,
    Property, Query, Register, Target, Value, ZoneId, ZoneSet,
};

/// One field of an instruction, whatever its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Register),
    Constant(i64),
    Target(Target),
    Attribute(AttributeId),
    Function(FunctionId),
    Hook(HookId),
    Label(LabelId),
    Pool(PoolId),
    Prompt(PromptId),
    Zone(ZoneId),
    Zones(ZoneSet),
    Operator(Operator),
    Comparison(Comparison),
    Property(Property),
    Query(Query),
    MeldPart(MeldPart),
    /// One that is set.
    Flag,
}

pub(crate) trait Field {
    fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand));
}

macro_rules! fields {
    ($($variant:ident: $type:ty),*) => {$(
        impl Field for $type {
            fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand)) {
                visit(name, Operand::$variant(*self));
            }
        }
    )*};
}

fields!(
    Register: Register, Target: Target, Attribute: AttributeId, Function: FunctionId, Hook: HookId,
    Label: LabelId, Pool: PoolId, Prompt: PromptId, Zone: ZoneId, Zones: ZoneSet,
    Operator: Operator, Comparison: Comparison, Property: Property, Query: Query, MeldPart: MeldPart
);

impl Field for bool {
    fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand)) {
        if *self {
            visit(name, Operand::Flag);
        }
    }
}

impl Field for Value {
    fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand)) {
        match *self {
            Self::Register(register) => visit(name, Operand::Register(register)),
            Self::Constant(constant) => visit(name, Operand::Constant(constant)),
        }
    }
}

impl<T: Field> Field for Option<T> {
    fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand)) {
        if let Some(field) = self {
            field.visit(name, visit);
        }
    }
}

impl<T: Field> Field for Vec<T> {
    fn visit(&self, name: &'static str, visit: &mut impl FnMut(&'static str, Operand)) {
        self.iter().for_each(|field| field.visit(name, visit));
    }
}

impl Instruction {
    /// A cursor, a payload and a list that is added to count as read, though they also change.
    pub fn each_read(&self, mut visit: impl FnMut(Register)) {
        self.each_operand(|field, operand| match operand {
            Operand::Register(register) if !self.overwrites(field) => visit(register),
            _ => {}
        });
    }

    /// The register that takes its result, or whose list it replaces.
    pub fn written(&self) -> Option<Register> {
        let mut written = None;
        self.each_operand(|field, operand| match operand {
            Operand::Register(register) if self.overwrites(field) => written = Some(register),
            _ => {}
        });
        written
    }

    /// Whether it writes what a field of this name holds, without reading it.
    #[inline(always)]
    fn overwrites(&self, field: &str) -> bool {
        match self {
            Self::Clear { .. }
            | Self::AnsweredList { .. }
            | Self::Fill { .. }
            | Self::FillFromZones { .. }
            | Self::FillWithPlayers { .. }
            | Self::FillFromPool { .. } => field == "list",
            _ => matches!(field, "to" | "result" | "cancelled"),
        }
    }
}
