//! Effects that outlive their card. Each is a hidden card in a hidden zone, which has the ability
//! and keeps, in hidden attributes, the values that the ability names.

use super::host::{Chore, Hosting};
use evc_bytecode as bytecode;
use evc_bytecode::{
    AttributeId, Design, DesignId, Face, Instruction, Shape, Standing, Type, Value, Visibility,
    ZoneId, ZoneSet,
};
use evc_model::retire::NO_STEP;
use evc_model::walk::Node;
use evc_model::*;
use rustc_hash::FxHashMap;

use super::Generator;
use super::ability::Bearer;
use super::builder::{Known, Val};
use super::closure::Closure;
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::reference::LOST;
use super::standing::Upset;

#[derive(Clone, Copy)]
pub(super) struct Zones {
    kind: usize,
    lasting: ZoneId,
    /// What waits for `afterwards`.
    queued: ZoneId,
    ended: ZoneId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Capture {
    /// None is the source.
    local: Option<LocalId>,
    attribute: AttributeId,
    /// For a card, which may be lost.
    stamp: Option<AttributeId>,
    is_signed: bool,
}

#[derive(Clone)]
pub(super) struct Effect<'a> {
    captures: Vec<Capture>,
    closures: Vec<(LocalId, Closure<'a>)>,
    /// Where its words stand.
    extents: Vec<Site>,
    /// It has no end but being used up.
    pub is_delayed: bool,
    /// A step has made it as a change to one card or player.
    pub is_change: bool,
    pub hosting: Option<Hosting>,
}

/// One that a verb makes is another for each set of steps that the verb is given.
pub(super) type Key = (Vec<Site>, Vec<Capture>);

/// What the handler of an effect has of the cards that it keeps, besides their names.
#[derive(Default)]
pub(super) struct Kept {
    /// They are there even if they have been lost.
    pub cards: FxHashMap<LocalId, Val>,
    this: Option<Val>,
    extents: Vec<Site>,
}

impl Kept {
    /// The effect's own words lose `this`. To the rules that it uses, it is still the source.
    pub fn this_at(&self, site: Site) -> Option<Val> {
        (self.this).filter(|_| self.extents.iter().any(|extent| extent.contains(site)))
    }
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

    pub(super) fn lasting_zone_id(&mut self) -> ZoneId {
        self.lingering_zones().lasting
    }

    fn home_of(&mut self, ability: &Ability, is_delayed: bool) -> ZoneId {
        let zones = self.lingering_zones();
        match &ability.kind {
            AbilityKind::Trigger(trigger)
                if trigger.pattern.event == self.model.settling() && is_delayed =>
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
        until: &'a [EventPattern],
        effect: &Effect<'a>,
    ) -> DesignId {
        let known_by = (effect.extents.clone(), effect.captures.clone());
        if let Some(&design) = self.lingering.get(&known_by) {
            return design;
        }
        let home = self.home_of(ability, effect.is_delayed);
        let lasting = ZoneSet::of(home);
        let mut handlers = self.handlers(owner, ability, &Bearer::Lingering(effect.clone()));
        for until in until {
            let effect = effect.clone();
            let key = HookKey::Event(until.event);
            handlers.push(
                self.handler(owner, key, None, lasting, until.site, move |emitter| {
                    emitter.restore(&effect);
                    emitter.skippable(|emitter, end| {
                        emitter.require_pattern(until, None, end);
                        emitter.end_lingering();
                        emitter.check_at_once(Upset::Other);
                    });
                    Value::Constant(0)
                }),
            );
        }
        let text = match effect.hosting {
            Some(Hosting::Grant) => evc_text::ability_text(self.model, self.voice(), None, ability),
            _ => String::new(),
        };
        let id = self.add_effect_design(owner, text, handlers, home);
        self.lingering.insert(known_by, id);
        id
    }

    pub(super) fn add_effect_design(
        &mut self,
        owner: &str,
        text: String,
        mut handlers: Vec<bytecode::Handler>,
        home: ZoneId,
    ) -> DesignId {
        handlers
            .iter_mut()
            .for_each(|handler| handler.zones = ZoneSet::of(home));
        let kind = self.lingering_zones().kind;
        self.program.designs.push(Design {
            kind,
            handlers,
            standing: Standing::Internal,
            face: Face {
                name: owner.to_owned(),
                text,
                ..Face::default()
            },
            ..Design::default()
        });
        DesignId::new(self.program.designs.len() - 1)
    }
}

impl<'a> Emitter<'a, '_> {
    /// `on` is what it is to the card or player that it is on, if it is on one.
    pub fn linger(
        &mut self,
        ability: &'a Ability,
        until: &'a [EventPattern],
        on: Option<(Hosting, Val)>,
    ) {
        let roots = [Node::Ability(ability)]
            .into_iter()
            .chain(until.iter().map(Node::Pattern));
        let extents = [ability.site]
            .into_iter()
            .chain(until.iter().map(|until| until.site));
        let host = on.filter(|(_, holder)| self.generator.has_hosts && holder.ty == Type::Card);
        let (mut effect, mut values) = self.effect_of(roots.collect(), extents.collect(), host);
        let usage = self.generator.usage;
        for &alias in &usage.things.asked_triggers {
            if effect.hosting == Some(Hosting::Grant) && self.model.is_of_alias(ability, alias) {
                values.push((
                    self.generator.hidden(Hidden::GrantedTrigger(alias)),
                    Val::number(1),
                ));
            }
        }
        effect.is_delayed = until.is_empty() && on.is_none();
        effect.is_change = matches!(on, Some((Hosting::Change(_), _)));
        let design = self
            .generator
            .lingering_design(&self.owner(), ability, until, &effect);
        let made = self.create_effect(design, values);
        let home = self.generator.home_of(ability, effect.is_delayed);
        self.move_effect(made, home);
        if !ability.clauses().is_empty() {
            self.check_at_once(Upset::Other);
        }
    }

    /// The card, the keyword or the verb whose code is being written.
    pub fn owner(&self) -> String {
        self.code
            .name()
            .rsplit_once(": ")
            .map_or(self.code.name(), |(owner, _)| owner)
            .to_owned()
    }

    /// Also gives what each attribute of its card must be set to.
    pub fn effect_of(
        &mut self,
        mut roots: Vec<Node<'a>>,
        mut extents: Vec<Site>,
        host: Option<(Hosting, Val)>,
    ) -> (Effect<'a>, Vec<(AttributeId, Val)>) {
        let closures = self.closures_in(roots.iter().copied());
        let given = closures.iter().flat_map(|(_, closure)| closure.steps);
        roots.extend(given.clone().map(Node::Stmt));
        extents.extend(given.clone().map(|step| step.extent));
        let hosting = host.map(|(hosting, _)| hosting);
        let (captures, mut values) = self.capture(&roots, hosting);
        given.for_each(|step| self.refuse_what_cannot_wait(step, &captures));
        values.extend(
            host.into_iter()
                .flat_map(|(hosting, card)| self.hosted_by(hosting, card)),
        );
        let effect = Effect {
            captures,
            closures,
            extents,
            is_delayed: false,
            is_change: false,
            hosting,
        };
        (effect, values)
    }

    pub fn create_effect(&mut self, design: DesignId, values: Vec<(AttributeId, Val)>) -> Val {
        let design = self.code.load(Val::constant(Type::Design, design.value()));
        let owner = self.code.load(self.you);
        let effect =
            (self.code).produce(Type::Card, |to| Instruction::Create { to, design, owner });
        for (attribute, val) in values {
            self.set(attribute, Some(effect), val);
        }
        effect.shared()
    }

    /// What the nodes name from outside, but for the host.
    fn capture(
        &mut self,
        roots: &[Node<'a>],
        hosting: Option<Hosting>,
    ) -> (Vec<Capture>, Vec<(AttributeId, Val)>) {
        let mut values: Vec<(AttributeId, Val)> = Vec::new();
        let mut keep = |emitter: &mut Self, val: Val| {
            let earlier = values.iter().filter(|(_, other)| other.ty == val.ty);
            let attribute = (emitter.generator).hidden(Hidden::Capture(val.ty, earlier.count()));
            values.push((attribute, val));
            attribute
        };
        let mut captures = Vec::new();
        for (local, expr) in self.model.names_from_outside(roots) {
            if hosting == Some(local.map_or(Hosting::Grant, Hosting::Change)) {
                continue;
            }
            let known = local.map_or(Some(self.source), |id| self.locals.get(&id).copied());
            let (val, stamp) = match (known, expr) {
                (None, _) => continue,
                (Some(list), _) if list.ty.is_list() => continue,
                (Some(card), Some(expr)) if card.ty == Type::Card => {
                    let (card, stamp) = self.stamped(expr);
                    (card, Some(keep(self, stamp)))
                }
                (Some(val), _) => (val, None),
            };
            captures.push(Capture {
                local,
                attribute: keep(self, val),
                stamp,
                is_signed: val.known == Known::Signed,
            });
        }
        (captures, values)
    }

    /// A card that an effect has lost stays lost to the effects that it makes.
    fn stamped(&mut self, card: &'a Expr) -> (Val, Val) {
        let (found, remembered) = (self.value(card), self.remembered(card));
        let stamp = self.stamp(remembered, &|later| later.is_same_name(card));
        let stamp = self.code.own(stamp);
        if self.is_kept(card) {
            self.skippable(|emitter, is_found| {
                emitter.code.branch_on(true, found, is_found);
                emitter.code.assign(stamp, Val::number(LOST));
            });
        }
        (remembered, self.code.held_in(stamp))
    }

    /// Whether it is a card that the running effect has kept, and may have lost.
    pub fn is_kept(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::This => self.kept.this_at(expr.site).is_some(),
            ExprKind::Local(local) => self.kept.cards.contains_key(local),
            _ => false,
        }
    }

    /// The steps that a verb is given were read without knowing that it runs them later.
    fn refuse_what_cannot_wait(&mut self, given: &'a Stmt, captures: &[Capture]) {
        let named = self.model.names_from_outside(&[Node::Stmt(given)]);
        let is_list = |local: &LocalId| self.locals.get(local).is_some_and(|val| val.ty.is_list());
        let is_kept = |local| captures.iter().any(|kept| kept.local == Some(local));
        let mut message =
            (named.keys().flatten().any(is_list)).then_some("a list cannot be kept until then");
        Node::Stmt(given).walk_while(&mut |node| {
            message = message.or(match node {
                Node::Stmt(step) => match step.kind {
                    StmtKind::Cancel => Some("by then it is too late to cancel the event"),
                    StmtKind::Assign { local, .. } if is_kept(local) => {
                        Some("by then it is too late to change this")
                    }
                    _ => None,
                },
                _ => None,
            });
            !matches!(node, Node::Ability(_))
        });
        if let Some(message) = message {
            let help =
                "Steps that are put off keep `this`, `you` and single values that have a name.";
            let error = Diagnostic::error(Code::NotKept, given.site, message)
                .related(self.site, "these steps are put off here")
                .help(help);
            self.generator
                .report(error.retiring(self.generator.sources, given.extent, NO_STEP));
        }
    }

    /// Works off what waits for `afterwards`, oldest first, and whatever that queues in its turn.
    pub fn settle(&mut self) {
        self.check_at_lull();
        self.work_off_queue();
        self.chore(Chore::Tidy, &[], 0);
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
            emitter.check_at_lull();
            emitter.code.jump(again);
        });
    }

    /// Begins the handler of a lasting effect.
    pub fn restore(&mut self, effect: &Effect<'a>) {
        let card = self.source;
        self.lingering = Some(card);
        self.kept.extents.clone_from(&effect.extents);
        for capture in &effect.captures {
            let mut val = self.get(capture.attribute, Some(card)).shared();
            if capture.is_signed {
                val.known = Known::Signed;
            }
            let found = capture.stamp.map(|stamp| {
                let stamp = self.get(stamp, Some(card));
                self.found(val, stamp).shared()
            });
            match capture.local {
                Some(local) => {
                    self.kept.cards.extend(found.map(|_| (local, val)));
                    self.locals.insert(local, found.unwrap_or(val));
                }
                None => (self.source, self.kept.this) = (val, found),
            }
        }
        match effect.hosting {
            Some(Hosting::Grant) => {
                self.source = self.host_of(card);
                self.you = self
                    .inspect(bytecode::Property::Controller, self.source)
                    .shared();
            }
            Some(Hosting::Change(local)) => {
                let host = self.host_of(card);
                self.locals.insert(local, host);
            }
            None => {}
        }
        for (local, closure) in &effect.closures {
            let closure = Closure {
                steps: closure.steps,
                // All that is left to stop is this handler.
                exits: 1,
                inlined: Vec::new(),
            };
            self.steps.insert(*local, closure);
        }
    }

    pub fn end_lingering(&mut self) {
        if let Some(effect) = self.lingering {
            self.end_effect(effect);
        }
    }

    pub fn end_effect(&mut self, effect: Val) {
        let ended = self.generator.lingering_zones().ended;
        self.move_effect(effect, ended);
    }

    pub fn move_effect(&mut self, effect: Val, zone: ZoneId) {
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
