//! Abilities, and the events that they wait for.

use evc_model::walk::Node;
use evc_model::*;

use super::selection::Purpose;
use super::writer::{Focus, Mention, Writer};
use crate::plan::*;
use crate::voice::Idiom;

impl<'a> Writer<'a> {
    pub fn abilities(&mut self, abilities: &'a [Ability]) -> Vec<Effect> {
        let write = |ability| {
            self.focus = Focus::default();
            self.expect_targets(self.card.map_or(&[], |card| &card.play.targets));
            self.ability(ability, false)
        };
        abilities.iter().map(write).collect()
    }

    pub fn ability(&mut self, ability: &'a Ability, is_next_only: bool) -> Effect {
        let condition = ability.condition.as_ref();
        match &ability.kind {
            AbilityKind::Static(clauses) => Effect::Standing {
                condition: self.said_condition(condition),
                groups: self.standing(clauses),
            },
            AbilityKind::Trigger(trigger) => {
                let mut reaction = self.reaction(trigger, condition, is_next_only);
                // A style with its own words for a trigger may need "after" for those.
                let has_own_words =
                    |form: &crate::voice::Form| matches!(form.idiom, Idiom::Trigger(_));
                if !self.voice.forms().iter().any(has_own_words) {
                    merge_afterwards(&mut reaction);
                }
                Effect::Reaction(Box::new(reaction))
            }
        }
    }

    fn reaction(
        &mut self,
        trigger: &'a Trigger,
        holds: Option<&'a Expr>,
        is_once: bool,
    ) -> Reaction {
        if let Body::Event(event) = &self.model.phrase(trigger.pattern.event).body {
            self.cancel_words = event.cancelled_by.as_ref().map(|words| words.text.as_str());
        }
        let frequency = trigger.frequency;
        let at_most = match frequency.at_most {
            Some(1) if !is_once => Some(1),
            Some(times @ 2..) => Some(self.number(times)),
            _ => None,
        };
        let is_next_only = is_once && frequency.at_most.is_none_or(|times| times == 1);
        let nth = frequency.every_nth.map(|nth| self.number(nth));
        let occasion = self.occasion(trigger, is_next_only);
        self.expect_targets(&trigger.targets);
        let holds = holds.filter(|holds| !self.model.is_bookkeeping(holds));
        let holds = holds.or_else(|| self.condition_of_target(trigger));
        let focus = self.focus;
        let mut chosen = holds.map_or_else(Vec::new, |holds| self.targets_before(holds));
        let mut condition = self.said_condition(holds);
        // That of an activated ability is said last.
        if trigger.costs.is_some() {
            self.focus = focus;
        }
        if holds.is_some_and(Expr::finds_a_card) {
            self.focus.it = Mention::Other;
        }
        let mut steps = self.steps(&trigger.body);
        if let Some(condition) = condition.take_if(|_| !chosen.is_empty()) {
            chosen.push(Step::If {
                condition,
                then: steps,
                otherwise: None,
                opposite: None,
            });
            steps = chosen;
        }
        Reaction {
            is_set_off: occasion != Occasion::Unsaid && self.has_a_later_if(trigger),
            is_bookkeeping: steps.is_empty() && !trigger.replaces && trigger.costs.is_none(),
            once_per_turn: frequency.once_per_turn,
            at_most,
            occasion,
            nth,
            is_next_only,
            is_after: false,
            is_at_once: trigger.is_at_once,
            waits: trigger.waits && is_next_only && condition.is_some(),
            condition,
            steps,
        }
    }

    /// Whether its steps begin with an `if` that would play otherwise in its heading.
    fn has_a_later_if(&self, trigger: &Trigger) -> bool {
        let kinds = self.card.map_or(0, |card| 1 << card.kind);
        matches!(&trigger.body[..], [Stmt { kind: StmtKind::If { otherwise, .. }, .. }] if otherwise.is_empty())
            && trigger.costs.is_none()
            && trigger.targets.is_empty()
            && self.model.minds_where_if_stands(trigger, kinds)
    }

    /// The `if` of the card's target, for an ability that needs that target and has no `if` itself.
    fn condition_of_target(&self, trigger: &Trigger) -> Option<&'a Expr> {
        let has_own = matches!(
            trigger.body.first()?.kind,
            StmtKind::If { .. } | StmtKind::Require(_)
        );
        let mut targets = self
            .card?
            .play
            .targets
            .iter()
            .filter(|it| !has_own && it.condition.is_some());
        let is_named = |target: &&evc_model::Target| {
            let is_it =
                &mut |node: Node<'_>| matches!(node, Node::Expr(it) if it.is_local(target.local()));
            trigger.body.iter().any(|step| Node::Stmt(step).any(is_it))
        };
        let holds = targets.find(is_named)?.condition.as_ref()?;
        let kind = self.card.map(|card| card.kind);
        let labelled =
            (trigger.alias).and_then(|alias| self.voice.condition_labelled_as(alias, kind));
        let is_said = matches!(&holds.kind, ExprKind::Call(call) if Some(call.phrase) == labelled);
        (!is_said && !self.model.is_bookkeeping(holds)).then_some(holds)
    }

    fn occasion(&mut self, trigger: &'a Trigger, is_next_only: bool) -> Occasion {
        if let Some(costs) = &trigger.costs {
            return Occasion::Paid(self.costs(costs));
        }
        let pattern = &trigger.pattern;
        if let Some(alias) = trigger.alias {
            return self.alias(alias, pattern);
        }
        if pattern.event == self.model.settling() {
            return Occasion::Settled;
        }
        if let Some(phase) = self.phase(pattern, is_next_only) {
            return Occasion::Phase(phase);
        }
        let is_plain = !is_next_only && trigger.frequency.every_nth.is_none();
        if let Some(form) = self
            .form(Idiom::Trigger(pattern.event))
            .filter(|_| is_plain)
        {
            let mut heading = self.event_in(pattern, Some(form));
            let pieces = heading.pieces();
            let subject = pieces
                .iter()
                .position(|piece| matches!(piece, Piece::Thing(_)));
            if let Some([Piece::Thing(subject), Piece::Space, Piece::Word(verb), ..]) =
                subject.map(|at| &mut pieces[at..])
            {
                *verb = evc_terms::inflection::agreeing(verb, subject.is_plural()).into();
            }
            return Occasion::Worded(heading);
        }
        let mut event = self.event(pattern);
        let is_ahead = (event.pieces().iter()).any(|word| word.is("would") || word.is("about"));
        if cancels(&trigger.body) && event.subject.is_some() && !is_ahead {
            event.mood = Mood::Would;
        }
        Occasion::Event(event)
    }

    /// A card that leaves play at once just says what it does.
    fn alias(&mut self, alias: usize, pattern: &'a EventPattern) -> Occasion {
        for (index, slot) in pattern.slots.iter().enumerate() {
            if let Slot::Is(own) = slot
                && matches!(own.kind, ExprKind::You | ExprKind::This)
            {
                let local = LocalId::payload(pattern.site, index);
                self.locals.aliases.insert(local, own);
            }
        }
        let is_fleeting = self.card.is_some_and(|card| {
            let is_trigger = |ability: &&Ability| ability.clauses().is_empty();
            self.model.kinds[card.kind].is_fleeting
                && self.is_usual(pattern)
                && card.abilities.iter().filter(is_trigger).count() == 1
        });
        let own = self.form(Idiom::Alias(alias)).map(|form| &form.template);
        let parts = own.unwrap_or(self.voice.alias(alias)).said(&|_| true);
        match is_fleeting || parts.is_empty() {
            true => Occasion::Unsaid,
            false => Occasion::Worded(self.filled(&parts, None, &mut |_, _| None)),
        }
    }

    /// Whether it is how a card takes effect: a `prepared` event, or else that of the first trigger
    /// that the rules name.
    fn is_usual(&self, pattern: &EventPattern) -> bool {
        let events = self
            .model
            .aliases
            .iter()
            .filter_map(|alias| Some(alias.pattern.as_ref()?.event));
        let is_prepared = |&event: &evc_model::PhraseId| matches!(&self.model.phrase(event).body, Body::Event(event) if event.is_prepared);
        is_prepared(&pattern.event)
            || events.clone().find(is_prepared).or(events.clone().next()) == Some(pattern.event)
    }

    fn phase(&mut self, pattern: &'a EventPattern, is_next: bool) -> Option<PhaseTime> {
        let mut phases = self.model.phases.iter();
        Some(PhaseTime {
            phase: phases.position(|phase| phase.event == pattern.event)?,
            whose: match &pattern.slots[0] {
                Slot::Is(player) => Some(self.player_slot(player)),
                _ => None,
            },
            is_next,
        })
    }

    fn player_slot(&mut self, player: &'a Expr) -> Thing {
        match player.kind {
            ExprKind::Enemy if !self.has_one_opponent() => Thing::Person(Person::AnOpponent),
            _ => self.value(player),
        }
    }

    /// From here on, the pronouns mean its parts.
    pub fn event(&mut self, pattern: &'a EventPattern) -> Statement {
        self.event_in(pattern, self.form(Idiom::Phrase(pattern.event)))
    }

    /// A style's wording may leave out a part that can be any card.
    fn event_in(
        &mut self,
        pattern: &'a EventPattern,
        form: Option<&'a crate::voice::Form>,
    ) -> Statement {
        let holes = &self.model.phrase(pattern.event).holes;
        let local = |index: usize| LocalId::payload(pattern.site, index);
        let is_idle = |index: usize| {
            matches!(&pattern.slots[index], Slot::Like(cards)
                if cards.filters.is_empty() && cards.kinds == holes[index].kinds && cards.source.zones().is_none())
                && form.is_some_and(|form| form.template.can_leave_out(index))
        };
        let is_given = |hole: usize| {
            (!matches!(pattern.slots[hole], Slot::Any) || holes[hole].ty == Ty::Number)
                && !is_idle(hole)
        };
        for (index, hole) in holes.iter().enumerate() {
            self.locals.names.insert(local(index), &hole.name.text);
        }
        let usual = || self.voice.template(self.model, pattern.event, &is_given);
        let parts = form
            .map_or_else(usual, |form| &form.template)
            .said(&is_given);
        self.filled(&parts, Some(pattern.event), &mut |writer, index| {
            writer.part_of_event(&holes[index], &pattern.slots[index], local(index))
        })
    }

    pub fn part_of_event(
        &mut self,
        hole: &'a Hole,
        slot: &'a Slot,
        local: LocalId,
    ) -> Option<Thing> {
        self.locals.names.insert(local, &hole.name.text);
        let thing = match (slot, hole.ty) {
            (Slot::Is(value), _) => {
                if !hole.is_changeable && !matches!(value.kind, ExprKind::Enemy) {
                    self.locals.aliases.insert(local, value);
                }
                let thing = self.player_slot(value);
                // "climbs to a shop", but "heals by resting"
                let is_noun = matches!(thing, Thing::Quality(Quality::Member(set, index))
                    if !self.model.name_sets[set].members[index].text.ends_with("ing"));
                return Some(match is_noun {
                    true => Thing::Indefinite(Box::new(thing)),
                    false => thing,
                });
            }
            (Slot::Bound(how, bound), _) => self.bound(*how, bound),
            (Slot::Like(cards), Ty::Cards) => self.noun(cards).counted(Quantity::OneOrMore),
            (Slot::Like(selection), _) => self.selection(selection, Purpose::Any),
            (Slot::Any, Ty::Number) => return None,
            (Slot::Any, Ty::Choice(set) | Ty::Tags(set)) => Thing::Member(set, Picking::Any),
            (Slot::Any, Ty::Player) => Thing::Person(Person::Any),
            (Slot::Any, _) => Thing::Anything,
        };
        self.mention(hole.ty, Mention::Local(local));
        Some(thing)
    }

    pub fn until(&mut self, ends: &'a [EventPattern]) -> Option<Until> {
        let mut ends = Vec::from_iter(ends.iter().map(|end| self.end(end)));
        if ends.len() > 1 {
            Some(Until::Either(ends))
        } else {
            ends.pop()
        }
    }

    fn end(&mut self, end: &'a EventPattern) -> Until {
        if end.event == self.model.turn_end() && matches!(end.slots[0], Slot::Any) {
            return Until::TurnEnd;
        }
        match self.phase(end, true) {
            Some(phase) => Until::Phase(phase),
            None => Until::Event(self.in_passing(|writer| writer.event(end))),
        }
    }
}

/// "When it attacks, afterwards, …" is "After it attacks, …".
fn merge_afterwards(outer: &mut Reaction) {
    let is_unlimited = |reaction: &Reaction| {
        !reaction.once_per_turn && reaction.at_most.is_none() && reaction.nth.is_none()
    };
    let is_plain = is_unlimited(outer) && outer.condition.is_none();
    let [Step::Later(None, Effect::Reaction(inner))] = &mut outer.steps[..] else {
        return;
    };
    if !is_plain || !is_unlimited(inner) || inner.occasion != Occasion::Settled {
        return;
    }
    match &mut outer.occasion {
        Occasion::Event(_) if !outer.is_next_only => outer.is_after = true,
        Occasion::Worded(words) => match words.pieces().first_mut() {
            Some(opener) if opener.is("when") => *opener = Piece::Word("after".into()),
            _ => return,
        },
        _ => return,
    }
    inner.occasion = Occasion::Unsaid;
}

fn cancels(steps: &[Stmt]) -> bool {
    let is_cancel = &mut |node: Node<'_>| matches!(node, Node::Stmt(step) if matches!(step.kind, StmtKind::Cancel));
    steps.iter().any(|step| Node::Stmt(step).any(is_cancel))
}
