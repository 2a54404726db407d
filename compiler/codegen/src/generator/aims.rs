//! Tells a table where to find targets, sources and the abilities that can be used.

use evc_bytecode::{Type, Value};
use evc_model::*;

use super::builder::Val;
use super::descriptors::HookKey;
use super::hidden::Hidden;
use super::{Generator, Signature};

impl Generator<'_> {
    /// It comes after all other code, which makes the attributes as it needs them.
    pub(super) fn add_aims(&mut self) {
        let find = |purpose| self.hidden.get(&purpose).copied();
        let of_type = |ty| {
            (0..MAX_TARGETS).filter_map(move |index| {
                let stamp = find(Hidden::TargetStamp(index)).filter(|_| ty == Type::Card);
                Some((find(Hidden::Target(ty, index))?, stamp))
            })
        };
        let aims = &mut self.program.aims;
        aims.targets = of_type(Type::Card).chain(of_type(Type::Player)).collect();
        aims.departures = find(Hidden::Departures).filter(|_| !aims.targets.is_empty());
        aims.origin = find(Hidden::Origin);
        if self
            .hooks
            .contains_key(&HookKey::Errand(Errand::OfferAbilities))
        {
            let signature = Signature {
                name: "a card's abilities".into(),
                parameters: vec![Type::Card],
                result: Some(Type::Number),
                site: self.model.game.site,
            };
            let function = self.function(signature, |emitter| {
                let card = emitter.code.parameter(0);
                emitter.send(Errand::OfferAbilities, card, None, Val::number(0));
                Value::Constant(0)
            });
            self.program.aims.offer_abilities = Some(function);
            self.run_jobs();
        }
    }
}
