//! Who can listen to each hook, and where.

use evc_bytecode::{
    FunctionId, Handler, HookId, Instruction, Program, Register, Sort, ZoneId, ZoneSet,
};

use super::loaded::Layout;
use super::route::Route;

/// A hook has a bit for each of two sorts of handler, if it has any of that sort. Bits only
/// filter, so hooks may share one.
pub(super) struct HookIndex {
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
    /// Its handlers leave every card as it is and where it is, as those of a modifier do.
    pub is_harmless: bool,
}

impl HookIndex {
    pub fn bits(&self) -> u64 {
        self.listener_bit | self.own_bit
    }

    /// The one card that can have a handler of its own for a payload, if the rules have none.
    pub fn only_subject(&self, payload: &[Register]) -> Option<Register> {
        match self.subjects[..] {
            [only] if self.of_rules.is_empty() => Some(payload[usize::from(only)]),
            _ => None,
        }
    }

    /// The handler is a card's.
    pub fn bit_of(&self, handler: &Handler) -> u64 {
        match handler.about {
            None => self.listener_bit,
            Some(_) => self.own_bit,
        }
    }
}

pub(super) fn hook_indices(program: &Program, layout: &Layout) -> Vec<HookIndex> {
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
    let mut loaded = Vec::new();
    for (index, (hook, [of_listeners, of_own])) in program.hooks.iter().zip(zones).enumerate() {
        let of_rules: Vec<FunctionId> = (program.handlers.iter())
            .filter(|handler| handler.hook == HookId::new(index))
            .map(|handler| handler.function)
            .collect();
        loaded.push(HookIndex {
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
            is_harmless: true,
        });
    }
    mark_harmful(program, &mut loaded);
    loaded
}

fn mark_harmful(program: &Program, loaded: &mut [HookIndex]) {
    let of_cards = program.designs.iter().flat_map(|design| &design.handlers);
    let handlers = of_cards.chain(&program.handlers);
    let is_harmless = |function: FunctionId, loaded: &[HookIndex]| {
        (program.functions[function.index()].code.iter()).all(|instruction| match instruction {
            Instruction::Announce { hook, .. } => loaded[hook.index()].is_harmless,
            other => !other.may_disturb_cards(),
        })
    };
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for handler in handlers.clone() {
            let hook = handler.hook.index();
            if loaded[hook].is_harmless && !is_harmless(handler.function, loaded) {
                (loaded[hook].is_harmless, has_changed) = (false, true);
            }
        }
    }
}
