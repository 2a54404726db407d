//! What it takes to play a card or to use an ability: targets, costs and conditions.

use evc_terms::ids::ZoneId;

use super::walk::Node;
use super::*;

/// For one card or one ability.
pub const MAX_TARGETS: usize = 8;

/// "target a damaged enemy minion"
#[derive(Clone, Debug)]
pub struct Target {
    /// What one of them must be.
    pub fitting: Selection,
    pub fewest: usize,
    pub most: usize,
    /// Without it, there is no target.
    pub condition: Option<Expr>,
    pub name: Option<String>,
}

impl Target {
    pub fn local(&self) -> LocalId {
        LocalId::named(self.fitting.site)
    }

    pub fn ty(&self) -> Ty {
        match self.most {
            1 => self.fitting.item,
            _ => self.fitting.item.plural(),
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        let condition = self.condition.iter().map(Node::Expr);
        condition.chain([Node::Selection(&self.fitting)])
    }
}

/// Steps that are done only if all of them can be done in full.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub steps: Block,
    /// A number that whoever pays chooses first.
    pub x: Option<LocalId>,
}

impl Costs {
    /// The last one in which a card is chosen, which "it" then means.
    pub fn offering(&self) -> Option<&Stmt> {
        let gives_cards =
            |step: &&Stmt| step.result_type().item() == Ty::Card && step.has_own_decision();
        self.steps.iter().rfind(gives_cards)
    }
}

/// The lines of a card about playing it.
#[derive(Clone, Debug, Default)]
pub struct Play {
    pub targets: Vec<Target>,
    pub conditions: Vec<Expr>,
    pub costs: Costs,
}

impl Play {
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        (self.targets.iter().flat_map(Target::roots))
            .chain(self.conditions.iter().map(Node::Expr))
            .chain(self.costs.steps.iter().map(Node::Stmt))
    }
}

/// What the rules say of all targets, and of abilities that wait.
#[derive(Clone, Default)]
pub struct Aiming {
    /// What must hold of a card, or of a player.
    pub guards: Vec<(Ty, Formula)>,
    pub is_checked_once: bool,
    /// Where abilities wait, and the kind of card that they are there.
    pub queue: Option<(ZoneId, usize)>,
}

/// What the rules can ask of a card, or have it do. Each card has its own code for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Errand {
    IsPlayable,
    Aim,
    Pay,
    CanTarget,
    HasLostTargets,
    CountAbilities,
    OfferAbilities,
    UseAbility,
    CarryOut,
}

/// Why targets are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    ToPrepare,
    AtRandom,
    Anew,
}

/// "it gains { when this dies: … }"
#[derive(Clone, Debug)]
pub struct Grant {
    pub holder: Expr,
    /// In them, `this` is the holder.
    pub abilities: Vec<Ability>,
    pub until: Vec<EventPattern>,
}

impl Model {
    /// Who chooses, and among what, if the card has modes that are chosen as it is prepared.
    pub fn prepared_modes<'c>(
        &self,
        card: &'c super::Card,
    ) -> Option<(&'c Stmt, &'c Expr, &'c [super::Mode])> {
        card.abilities.iter().find_map(|ability| {
let super::AbilityKind::Trigger(trigger) = &ability.kind else { return None; };
let [step] = &trigger.body[..] else { return None; };
let super::StmtKind::Choose { chooser, options, several: None } = &step.kind else { return None; };
let is_prepared = matches!(&self.phrase(trigger.pattern.event).body, Body::Event(event) if event.is_prepared);
// Nothing else is known yet, such as the parts of the event.
let named = self.names_from_outside(&Vec::from_iter(options.iter().flat_map(|mode| {
(mode.targets.iter().flat_map(Target::roots)).chain(mode.condition.iter().map(Node::Expr))
})));
let is_target = |local| options.iter().flat_map(|mode| &mode.targets).any(|it| it.local() == local);
let is_plain = |mode: &super::Mode| mode.subjects.is_none() && !mode.passes && (mode.targets.is_empty() || card.play.targets.is_empty());
let is_known = is_prepared && trigger.pattern.about().is_some() && ability.condition.is_none()
&& !self.is_queued(trigger)
&& matches!(chooser.kind, super::ExprKind::You) && options.iter().all(is_plain)
&& named.into_keys().flatten().all(is_target);
is_known.then_some((step, chooser, &options[..]))
})
    }

    /// Whether it is a trigger with these words of the rules, or says the same at length.
    pub fn is_of_alias(&self, ability: &Ability, alias: usize) -> bool {
        let super::AbilityKind::Trigger(trigger) = &ability.kind else {
            return false;
        };
        let is_alike = |own: &EventPattern| {
            own.event == trigger.pattern.event
                && own.about().is_some()
                && own.about() == trigger.pattern.about()
        };
        match trigger.alias {
            Some(own) => own == alias,
            None => self.aliases[alias].pattern.as_ref().is_some_and(is_alike),
        }
    }

    /// Who says in which order the cards react to it.
    pub fn orderer_of(&self, event: PhraseId) -> Option<&Expr> {
        match &self.phrase(event).body {
            Body::Event(event) => event.orderer.as_ref(),
            _ => None,
        }
    }

    /// Whether a card's trigger becomes a card in the queue, in place of running.
    pub fn is_queued(&self, trigger: &Trigger) -> bool {
        let event = trigger.pattern.event;
        let is_declared_so =
            matches!(&self.phrase(event).body, Body::Event(event) if event.is_at_once);
        let is_at_once = trigger.is_at_once || is_declared_so || event == self.settling();
        self.aiming.queue.is_some() && !is_at_once && !self.phrase(event).is_ahead()
    }
}
