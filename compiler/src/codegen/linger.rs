//! Effects that outlive their card. Each is a hidden card in a hidden zone, which has the ability
//! and keeps, in hidden attributes, the values that the ability names.

use evc_runtime::bytecode::{
    self, AttributeId, Design, DesignId, Face, Instruction, Shape, Standing, Type, Value,
    Visibility, ZoneId, ZoneSet,
};

use super::Generator;
use super::ability::Bearer;
use super::builder::Val;
use super::emitter::Emitter;
use super::tables::{Hidden, HookKey};
use crate::model::walk::Node;
use crate::model::*;

#[derive(Clone, Copy)]
pub(super) struct Zones {
    kind: usize,
    lasting: ZoneId,
    /// What waits for `afterwards`.
    queued: ZoneId,
    ended: ZoneId,
}

#[derive(Clone, Copy)]
pub(super) struct Capture {
    /// None is the source.
    local: Option<LocalId>,
    attribute: AttributeId,
}

impl<'a> Generator<'a> {
    fn lingering_zones(&mut self) -> Zones {
        let program = &mut self.program;
        *self.lingering_zones.get_or_insert_with(|| {
            let kind = program.kinds.len();
            program.kinds.push("lasting effect".into());
            let mut zone = |name: &str, in_play| {
                program.zones.push(bytecode::Zone {
                    name: name.into(),
                    title: name.into(),
                    shape: Shape::Row,
                    visibility: Visibility::Everyone,
                    shared: true,
                    in_play,
                    holds: 1 << kind,
                    spent: !in_play,
                    internal: true,
                });
                ZoneId::new(program.zones.len() - 1)
            };
            Zones {
                kind,
                lasting: zone("lasting effects", true),
                queued: zone("queued effects", true),
                ended: zone("ended effects", false),
            }
        })
    }

    fn home_of(&mut self, ability: &Ability, until: Option<&EventPattern>) -> ZoneId {
        let zones = self.lingering_zones();
        match &ability.kind {
            AbilityKind::Trigger(trigger)
                if trigger.pattern.event == self.model.settling()
                    && until.is_none()
                    && ability.condition.is_none() =>
            {
                zones.queued
            }
            _ => zones.lasting,
        }
    }

    fn lingering_design(
        &mut self,
        owner: &str,
        ability: &'a Ability,
        until: Option<&'a EventPattern>,
        captures: &[Capture],
    ) -> DesignId {
        if let Some(&design) = self.lingering.get(&ability.site) {
            return design;
        }
        let zones = self.lingering_zones();
        let lasting = ZoneSet::of(self.home_of(ability, until));
        let bearer = Bearer::Lingering {
            captures: captures.to_vec(),
            reacts_once: until.is_none(),
        };
        let mut handlers = self.handlers(owner, ability, &bearer);
        if let Some(until) = until {
            let captures = captures.to_vec();
            let key = HookKey::Event(until.event);
            handlers.push(
                self.handler(owner, key, None, lasting, until.site, move |emitter| {
                    emitter.restore(&captures);
                    emitter.skippable(|emitter, end| {
                        emitter.require_pattern(until, None, end);
                        emitter.end_lingering();
                    });
                    Value::Constant(0)
                }),
            );
        }
        handlers
            .iter_mut()
            .for_each(|handler| handler.zones = lasting);
        let id = DesignId::new(self.program.designs.len());
        self.program.designs.push(Design {
            kind: zones.kind,
            handlers,
            standing: Standing::Internal,
            face: Face {
                name: owner.to_owned(),
                ..Face::default()
            },
            ..Design::default()
        });
        self.lingering.insert(ability.site, id);
        id
    }
}

impl<'a> Emitter<'a, '_> {
    pub fn linger(&mut self, ability: &'a Ability, until: Option<&'a EventPattern>) {
        let mut named = Vec::new();
        for root in [Node::Ability(ability)]
            .into_iter()
            .chain(until.map(Node::Pattern))
        {
            root.walk(&mut |node| {
                if let Node::Expr(Expr {
                    kind: ExprKind::Local(local),
                    ..
                }) = node
                {
                    named.push(*local);
                }
            });
        }
        named.sort_unstable();
        named.dedup();
        let outer = named
            .into_iter()
            .filter_map(|local| Some((Some(local), *self.locals.get(&local)?)));
        let values: Vec<(Option<LocalId>, Val)> =
            [(None, self.source)].into_iter().chain(outer).collect();
        let mut captures = Vec::new();
        for (index, &(local, val)) in values.iter().enumerate() {
            let earlier = values[..index]
                .iter()
                .filter(|(_, other)| other.ty == val.ty)
                .count();
            let attribute = self.generator.hidden(Hidden::Capture(val.ty, earlier));
            captures.push(Capture { local, attribute });
        }
        let owner = self
            .code
            .name()
            .split(": ")
            .next()
            .unwrap_or_default()
            .to_owned();
        let design = self
            .generator
            .lingering_design(&owner, ability, until, &captures);
        let design = self.code.load(Val::constant(Type::Design, design.value()));
        let owner = self.code.load(self.you);
        let effect =
            (self.code).produce(Type::Card, |to| Instruction::Create { to, design, owner });
        for (capture, (_, val)) in captures.iter().zip(values) {
            self.set(capture.attribute, Some(effect), val);
        }
        let home = self.generator.home_of(ability, until);
        self.move_effect(effect, home);
    }

    /// Works off what waits for `afterwards`, oldest first, and whatever that queues in its turn.
    pub fn settle(&mut self) {
        self.work_off_queue();
        self.look_at_goals();
    }

    fn work_off_queue(&mut self) {
        let event = self.model.settling();
        if !self.generator.usage.phrases.contains(&event) {
            return;
        }
        let queued = self.generator.lingering_zones().queued;
        self.skippable(|emitter, end| {
            let again = emitter.code.here();
            let queue = emitter.zone(queued, None);
            let queue = emitter.code.load(queue);
            let waiting = emitter.length(queue);
            emitter.code.branch_on(false, waiting, end);
            emitter.announce(event, None, |_| Vec::new());
            emitter.code.jump(again);
        });
    }

    /// Begins the handler of a lasting effect.
    pub fn restore(&mut self, captures: &[Capture]) {
        let effect = self.source;
        self.lingering = Some(effect);
        for capture in captures {
            let val = self.get(capture.attribute, Some(effect)).shared();
            match capture.local {
                Some(local) => _ = self.locals.insert(local, val),
                None => self.source = val,
            }
        }
    }

    pub fn end_lingering(&mut self) {
        let ended = self.generator.lingering_zones().ended;
        if let Some(effect) = self.lingering {
            self.move_effect(effect, ended);
        }
    }

    fn move_effect(&mut self, effect: Val, zone: ZoneId) {
        let zone = self.zone(zone, None);
        let (card, zone) = (self.code.load(effect), self.code.load(zone));
        self.code.emit(Instruction::Move {
            card,
            zone,
            place: None,
            face_down: false,
        });
    }
}
