//! Who can listen to each hook, and where.

use super::route::Route;
use super::tables::Layout;
use crate::bytecode::{FunctionId, Handler, HookId, Program, Sort, ZoneId, ZoneSet};

/// A hook has a bit for each of two sorts of handler, if it has any of that sort. Bits only
/// filter, so hooks may share one.
pub(super) struct HookTable {
    /// For the cards that hear it whatever it is about.
    pub listener_bit: u64,
    /// For the cards that hear it when it is about them, and for the rules.
    pub own_bit: u64,
    /// Where the listeners can be.
    pub route: Route,
    pub of_rules: Vec<FunctionId>,
    /// The indexes of the parameters that are cards, and of those that a handler may change.
    pub subjects: Vec<u8>,
    pub changeable: Vec<usize>,
}

impl HookTable {
    pub fn bits(&self) -> u64 {
        self.listener_bit | self.own_bit
    }

    /// The handler is a card's.
    pub fn bit_of(&self, handler: &Handler) -> u64 {
        match handler.about {
            None => self.listener_bit,
            Some(_) => self.own_bit,
        }
    }
}

pub(super) fn hook_tables(program: &Program, layout: &Layout) -> Vec<HookTable> {
    // For each hook, the zones of its listeners and of its own handlers.
    let mut zones = vec![[0; 2]; program.hooks.len()];
    for handler in program.designs.iter().flat_map(|design| &design.handlers) {
        zones[handler.hook.index()][usize::from(handler.about.is_some())] |= handler.zones.0;
    }
    let real_zones: ZoneSet = (0..program.zones.len()).map(ZoneId::new).collect();
    let mut last_bit = 1u64 << 63;
    let mut bit_if = |is_needed: bool| {
        last_bit = last_bit.rotate_left(is_needed.into());
        if is_needed { last_bit } else { 0 }
    };
    let mut tables = Vec::new();
    for (index, (hook, [of_listeners, of_own])) in program.hooks.iter().zip(zones).enumerate() {
        let of_rules: Vec<FunctionId> = (program.handlers.iter())
            .filter(|handler| handler.hook == HookId::new(index))
            .map(|handler| handler.function)
            .collect();
        tables.push(HookTable {
            listener_bit: bit_if(of_listeners != 0),
            own_bit: bit_if(of_own != 0 || !of_rules.is_empty()),
            route: Route::new(program, layout, ZoneSet(of_listeners & real_zones.0)),
            of_rules,
            subjects: ((0..=u8::MAX).zip(&hook.parameters))
                .filter_map(|(index, parameter)| (parameter.sort == Sort::Card).then_some(index))
                .collect(),
            changeable: (hook.parameters.iter().enumerate())
                .filter_map(|(index, parameter)| parameter.changeable.then_some(index))
                .collect(),
        });
    }
    tables
}
