//! Triggers and static abilities.

use super::{aim, cost};
use evc_bytecode::Operator;
use evc_dsl::Line;
use evc_model::*;

use super::frequency::Limits;
use super::other::Antecedent;
use super::{
    Binding, Parser, Resolver, Scope, attribute, change, frequency, phrase, reference, value,
};

pub(super) struct TriggerHeading {
    pub pattern: EventPattern,
    replaces: bool,
    alias: Option<usize>,
    pub frequency: Frequency,
    waits: bool,
    pub condition: Option<Expr>,
    pub is_at_once: bool,
    pub targets: Vec<Target>,
    pub costs: Option<Costs>,
    /// With the names and pronouns of the event.
    pub scope: Scope,
}

impl TriggerHeading {
    pub fn new(pattern: EventPattern, scope: Scope) -> Self {
        Self {
            pattern,
            replaces: false,
            alias: None,
            frequency: Frequency::default(),
            waits: false,
            condition: None,
            is_at_once: false,
            targets: Vec::new(),
            costs: None,
            scope,
        }
    }
}

pub(super) enum AbilityHeading {
    Trigger(Box<TriggerHeading>),
    Static(Option<Expr>),
}

impl Resolver<'_> {
    pub fn ability(&mut self, line: &Line, scope: &Scope) -> Option<Ability> {
        let Some(heading) = self.read(&line.atoms, &scope.made_pure(), worded_heading) else {
            self.pass_over_ability(line, scope);
            return None;
        };
        Some(self.ability_under(line, heading, scope))
    }

    /// Still reports the mistakes in the body of a trigger that could not be read.
    pub(super) fn pass_over_ability(&mut self, line: &Line, scope: &Scope) {
        if matches!(line.first_word(), Some("when" | "at")) {
            let mut scope = scope.clone();
            scope.lose_track();
            let events = self.model.phrases_in(Role::Event);
            let holes = events.flat_map(|(_, event)| &event.holes);
            (scope.broken).extend(holes.map(|hole| hole.name.text.clone()));
            let events = self.model.phrases_in(Role::Event);
            let cancelling = events.filter_map(|(_, event)| match &event.body {
                Body::Event(event) => event.cancelled_by.as_ref()?.words.first(),
                _ => None,
            });
            scope.broken.extend(cancelling.cloned());
            self.block(line.children(), &scope);
        }
    }

    pub(super) fn ability_under(
        &mut self,
        line: &Line,
        (heading, reads): (AbilityHeading, Option<Written>),
        scope: &Scope,
    ) -> Ability {
        let ability = match heading {
            AbilityHeading::Trigger(heading) => self.trigger(line, *heading),
            AbilityHeading::Static(condition) => {
                let lines = self.required_body(line);
                self.static_ability(lines, condition, Site::new(self.item, line.span), scope)
            }
        };
        Ability { reads, ..ability }
    }

    pub(super) fn trigger(&mut self, line: &Line, heading: TriggerHeading) -> Ability {
        let mut scope = Scope {
            is_pure: false,
            event: Some(heading.pattern.event),
            card_targets: Default::default(),
            ..heading.scope
        };
        heading
            .targets
            .iter()
            .for_each(|target| aim::introduce(&mut scope, target));
        aim::mention(self.model, &mut scope, &heading.targets);
        let lines = self.required_body(line);
        let mut ability = Ability {
            kind: AbilityKind::Trigger(Trigger {
                body: self.block(lines, &scope),
                pattern: heading.pattern,
                replaces: heading.replaces,
                alias: heading.alias,
                frequency: heading.frequency,
                waits: heading.waits,
                is_at_once: heading.is_at_once,
                targets: heading.targets,
                costs: heading.costs,
            }),
            reads: None,
            condition: heading.condition,
            site: Site::new(self.item, line.span),
        };
        if scope.this.is_some() {
            super::assumed::of_event(self.model, &mut ability);
        }
        ability
    }

    pub(super) fn static_ability(
        &mut self,
        lines: &[Line],
        condition: Option<Expr>,
        site: Site,
        scope: &Scope,
    ) -> Ability {
        let pure = scope.made_pure();
        let mut clauses = Vec::new();
        for line in lines {
            self.refuse_body(line);
            clauses.extend(
                self.read(&line.atoms, &pure, static_line)
                    .into_iter()
                    .flatten(),
            );
        }
        Ability {
            kind: AbilityKind::Static(clauses),
            reads: None,
            condition,
            site,
        }
    }
}

/// With the card's own words for it.
pub(super) fn worded_heading(parser: &mut Parser<'_>) -> Option<(AbilityHeading, Option<Written>)> {
    Some((ability_heading(parser)?, parser.attempt(own_words)))
}

fn ability_heading(parser: &mut Parser<'_>) -> Option<AbilityHeading> {
    if parser.eat("always") {
        return Some(AbilityHeading::Static(None));
    }
    if parser.eat("while") {
        return Some(AbilityHeading::Static(Some(value::of_type(
            parser,
            Ty::Flag,
        )?)));
    }
    let (model, start) = (parser.model, parser.at);
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let alias = parser.longest_name("", model.aliases.iter().map(|a| (&a.name, a)))?;
        let pattern = EventPattern {
            site: parser.site_from(start),
            ..alias.pattern.clone()?
        };
        Some((pattern, Some(alias)))
    });
    longest.consider(parser, |parser| {
        parser.any_of(&["when", "whenever"])?;
        Some((phrase::event_pattern(parser)?, None))
    });
    longest.consider(parser, |parser| {
        parser.words("at")?;
        Some((phase_pattern(parser, false)?, None))
    });
    let Some((pattern, alias)) = longest.take(parser) else {
        return cost::activation(parser).map(|heading| AbilityHeading::Trigger(Box::new(heading)));
    };
    let heading = trigger_options(parser, pattern, alias)?;
    Some(AbilityHeading::Trigger(Box::new(heading)))
}

fn own_words(parser: &mut Parser<'_>) -> Option<Written> {
    parser.comma();
    parser.words("reads")?;
    parser.written()
}

/// "at your next upkeep", "the next time enemy plays a unit"
pub(super) fn delayed_trigger(parser: &mut Parser<'_>) -> Option<TriggerHeading> {
    let start = parser.at;
    let pattern = if parser.eat("afterwards") {
        EventPattern {
            event: parser.model.settling(),
            slots: Vec::new(),
            site: parser.site_from(start),
        }
    } else if parser.eat("at") {
        phase_pattern(parser, true)?
    } else {
        parser.eat("the");
        parser.words("next time")?;
        phrase::event_pattern(parser)?
    };
    trigger_options(parser, pattern, None)
}

/// "your upkeep", "each end phase", "the next draw phase"
pub fn phase_pattern(parser: &mut Parser<'_>, is_next: bool) -> Option<EventPattern> {
    let start = parser.at;
    parser.eat("the start of");
    let slot = match reference::possessor(parser) {
        Some(player) if player.ty == Ty::Player => Slot::Is(player),
        _ => (parser.any_of(&["each", "every", "the"])).map(|()| Slot::Any)?,
    };
    if is_next {
        parser.words("next")?;
    }
    Some(EventPattern {
        event: parser.model.phases[phase_name(parser)?].event,
        slots: vec![slot],
        site: parser.site_from(start),
    })
}

pub fn phase_name(parser: &mut Parser<'_>) -> Option<usize> {
    let names = parser.model.phases.iter().map(|phase| &phase.name);
    let phase = parser.longest_name("phase", names.zip(0..))?;
    parser.eat("phase");
    Some(phase)
}

fn trigger_options(
    parser: &mut Parser<'_>,
    pattern: EventPattern,
    alias: Option<&Alias>,
) -> Option<TriggerHeading> {
    let scope = event_scope(parser, &pattern, alias.is_none());
    let mut heading = TriggerHeading {
        replaces: alias.is_some_and(|alias| alias.replaces),
        alias: alias.and_then(|alias| {
            parser
                .model
                .aliases
                .iter()
                .position(|other| other.name.site == alias.name.site)
        }),
        ..TriggerHeading::new(pattern, scope)
    };
    let mut limits = Vec::new();
    while parser
        .attempt(|parser| trigger_option(parser, &mut heading, &mut limits))
        .is_some()
    {}
    Some(heading)
}

fn trigger_option(
    parser: &mut Parser<'_>,
    heading: &mut TriggerHeading,
    limits: &mut Limits,
) -> Option<()> {
    let start = parser.at;
    parser.comma();
    if parser.yielding("at once").is_some() {
        heading.is_at_once = true;
        return Some(());
    }
    if parser.takes_yielding && parser.peek() == Some(super::Tok::Word("targeting")) {
        let targets = &mut heading.targets;
        return parser.within(heading.scope.clone(), |parser| {
            aim::targeting(parser, targets)
        });
    }
    let waits =
        (heading.condition.is_none()).then(|| parser.one_of(&[("if", false), ("while", true)]));
    let Some(waits) = waits.flatten() else {
        return frequency::limit(parser, start, heading, limits);
    };
    let condition = parser.within(heading.scope.clone(), |parser| {
        value::of_type(parser, Ty::Flag)
    });
    let condition = condition?;
    heading.scope.note_rival_card(condition.finds_a_card());
    (heading.condition, heading.waits) = (Some(condition), waits);
    Some(())
}

/// The parts of the event go by their names, and by the pronouns.
/// A trigger whose words do not name `this` gives `it` no such meaning.
pub fn event_scope(parser: &Parser<'_>, pattern: &EventPattern, names_this: bool) -> Scope {
    let mut scope = parser.scope.made_pure();
    let holes = &parser.model.phrase(pattern.event).holes;
    parser
        .scope
        .card_targets
        .iter()
        .for_each(|target| aim::introduce(&mut scope, target));
    let mut parts: Vec<(&Hole, &Slot, usize)> = (holes.iter().zip(&pattern.slots).zip(0..))
        .map(|((hole, slot), index)| (hole, slot, index))
        .collect();
    // What the trigger leaves open is mentioned last, and so is what a pronoun means.
    parts.sort_by_key(|(_, slot, _)| !matches!(slot, Slot::Is(_)));
    for (hole, slot, index) in parts {
        let kinds = match slot {
            Slot::Like(selection) => selection.kinds & hole.kinds,
            _ if slot.is_this() => parser.scope.this_kinds(),
            _ => hole.kinds,
        };
        let binding = Binding {
            is_changeable: hole.is_changeable,
            is_you: matches!(slot, Slot::Is(who) if matches!(who.kind, ExprKind::You)),
            ..Binding::new(LocalId::payload(pattern.site, index), hole.ty, kinds)
        };
        scope.name(&hole.name.text, binding);
        if names_this || pattern.about() != Some(index) {
            scope.mention(binding);
        }
        let part = phrase::antecedent_of(parser, Antecedent::earlier(binding), slot);
        scope.antecedents.push(part);
    }
    if pattern.about().is_some() {
        aim::mention_where_free(parser.model, &mut scope, &parser.scope.card_targets);
    }
    scope
}

/// One line of a static ability.
fn static_line(parser: &mut Parser<'_>) -> Option<Vec<Clause>> {
    let candidate = LocalId::doer(parser.site_from(parser.at));
    let mut longest = parser.longest();
    longest.consider(parser, state_clause);
    for ty in [Ty::Card, Ty::Player] {
        longest.consider(parser, |parser| {
            let subject = phrase::slot(parser, ty)?;
            let kinds = subject.kinds();
            let mut scope = parser.scope.clone();
            let modified = Binding::new(candidate, ty, kinds);
            scope.mention(modified);
            let modified = phrase::antecedent_of(parser, Antecedent::close(modified), &subject);
            scope.antecedents.push(modified.unchained());
            let edits = parser.within(scope, modifiers)?;
            change::require_holder(parser, Some(ty), &edits)?;
            Some((vec![subject], edits))
        });
    }
    longest.consider(parser, |parser| {
        parser.words("the game")?;
        let edits = modifiers(parser)?;
        change::require_holder(parser, None, &edits).map(|()| (vec![Slot::Any], edits))
    });
    let (slots, edits) = longest.take(parser)?;
    let (subject, others) = slots.split_first()?;
    let clause = |edit| Clause {
        subject: subject.clone(),
        candidate,
        others: others.to_vec(),
        layer: Layer::of(&edit),
        edit,
    };
    Some(edits.into_iter().map(clause).collect())
}

/// "this skips its attack step"
fn state_clause(parser: &mut Parser<'_>) -> Option<(Vec<Slot>, Vec<Edit>)> {
    let start = parser.at;
    let is_state = |phrase: &Phrase| matches!(phrase.body, Body::State(_));
    let matched = phrase::longest_of(parser, is_state, &|parser, _, hole, _| {
        phrase::slot(parser, hole.ty)
    })?;
    let Body::State(attribute) = parser.model.phrase(matched.phrase).body else {
        return None;
    };
    let value = parser.constant(start, Ty::Flag, (!matched.is_denied).into());
    let slots = matched
        .fillings
        .into_iter()
        .map(|slot| slot.unwrap_or(Slot::Any));
    Some((
        slots.collect(),
        vec![change::edit(parser, start, attribute, None, value)],
    ))
}

fn modifiers(parser: &mut Parser<'_>) -> Option<Vec<Edit>> {
    let start = parser.at;
    if parser.eat("counts as") {
        let flag = parser.model.name_word_flag(parser.text()?)?;
        return Some(vec![change::edit(
            parser,
            start,
            flag,
            None,
            parser.constant(start, Ty::Flag, 1),
        )]);
    }
    let is_quality = parser.eat("is");
    if !is_quality {
        parser.any_of(&["has", "gets"])?;
    }
    let mut longest = parser.longest();
    if is_quality {
        longest.consider(parser, |parser| parser.separated("and", change::quality));
        longest.consider(parser, |parser| {
            let operator = parser.one_of(&[("also", Operator::Union), ("not", Operator::Without)]);
            let (attribute, operator, tags) = change::tag_edit(parser, operator)?;
            Some(vec![change::edit(parser, start, attribute, operator, tags)])
        });
    } else {
        longest.consider(parser, |parser| {
            let mut edits = change::edits(parser, false)?;
            change::scale_and_limit(parser, &mut edits)?;
            Some(edits)
        });
        longest.consider(parser, |parser| Some(vec![replacement(parser)?]));
    }
    longest.take(parser)
}

/// "level 3", "level equal to …", "level times 2", "no thorns"
fn replacement(parser: &mut Parser<'_>) -> Option<Edit> {
    let start = parser.at;
    let is_none = parser.eat("no");
    let id = attribute::name(parser, |_| true)?;
    let ty = parser.model.attribute(id).ty;
    if is_none {
        return Some(change::edit(
            parser,
            start,
            id,
            None,
            parser.constant(start, ty, 0),
        ));
    }
    let operators = [
        ("times", Operator::Multiply),
        ("divided by", Operator::Divide),
    ];
    let operator = parser.one_of(&operators).filter(|_| ty == Ty::Number);
    parser.eat("equal to");
    let value = value::of_type(parser, ty)?;
    Some(change::edit(parser, start, id, operator, value))
}
