//! Triggers and static abilities.

use evc_dsl::Line;
use evc_model::*;
use evc_runtime::bytecode::Operator;

use super::frequency::Limits;
use super::other::Antecedent;
use super::{Binding, Parser, Resolver, Scope};

pub(super) struct TriggerHeading {
    pub pattern: EventPattern,
    replaces: bool,
    alias: Option<usize>,
    pub frequency: Frequency,
    waits: bool,
    condition: Option<Expr>,
    /// With the names and pronouns of the event.
    scope: Scope,
}

pub(super) enum AbilityHeading {
    Trigger(Box<TriggerHeading>),
    Static(Option<Expr>),
}

impl Resolver<'_> {
    pub fn ability(&mut self, line: &Line, scope: &Scope) -> Option<Ability> {
        let Some(heading) = self.read(&line.atoms, &scope.made_pure(), |p| p.worded_heading())
        else {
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
                self.static_ability(lines, condition, Site::new(self.file, line.span), scope)
            }
        };
        Ability { reads, ..ability }
    }

    pub(super) fn trigger(&mut self, line: &Line, heading: TriggerHeading) -> Ability {
        let scope = Scope {
            is_pure: false,
            event: Some(heading.pattern.event),
            ..heading.scope
        };
        let lines = self.required_body(line);
        Ability {
            kind: AbilityKind::Trigger(Trigger {
                body: self.block(lines, &scope),
                pattern: heading.pattern,
                replaces: heading.replaces,
                alias: heading.alias,
                frequency: heading.frequency,
                waits: heading.waits,
            }),
            reads: None,
            condition: heading.condition,
            site: Site::new(self.file, line.span),
        }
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
                self.read(&line.atoms, &pure, |parser| parser.clauses())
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

impl Parser<'_> {
    /// With the card's own words for it.
    pub(super) fn worded_heading(&mut self) -> Option<(AbilityHeading, Option<Written>)> {
        Some((self.ability_heading()?, self.attempt(Self::own_words)))
    }

    fn ability_heading(&mut self) -> Option<AbilityHeading> {
        if self.eat("always") {
            return Some(AbilityHeading::Static(None));
        }
        if self.eat("while") {
            return Some(AbilityHeading::Static(Some(self.value(Ty::Flag)?)));
        }
        let (model, start) = (self.model, self.at);
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let alias = parser.longest_name("", model.aliases.iter().map(|a| (&a.name, a)))?;
            let pattern = EventPattern {
                site: parser.site_from(start),
                ..alias.pattern.clone()?
            };
            Some((pattern, Some(alias)))
        });
        longest.consider(self, |parser| {
            parser.any_of(&["when", "whenever"])?;
            Some((parser.event_pattern()?, None))
        });
        longest.consider(self, |parser| {
            parser.words("at")?;
            Some((parser.phase_pattern(false)?, None))
        });
        let (pattern, alias) = longest.take(self)?;
        let heading = self.trigger_options(pattern, alias)?;
        Some(AbilityHeading::Trigger(Box::new(heading)))
    }

    fn own_words(&mut self) -> Option<Written> {
        self.comma();
        self.words("reads")?;
        self.written()
    }

    /// "at your next upkeep", "the next time enemy plays a unit"
    pub(super) fn delayed_trigger(&mut self) -> Option<TriggerHeading> {
        let start = self.at;
        let pattern = if self.eat("afterwards") {
            EventPattern {
                event: self.model.settling(),
                slots: Vec::new(),
                site: self.site_from(start),
            }
        } else if self.eat("at") {
            self.phase_pattern(true)?
        } else {
            self.eat("the");
            self.words("next time")?;
            self.event_pattern()?
        };
        self.trigger_options(pattern, None)
    }

    /// "your upkeep", "each end phase", "the next draw phase"
    pub fn phase_pattern(&mut self, is_next: bool) -> Option<EventPattern> {
        let start = self.at;
        self.eat("the start of");
        let slot = match self.possessor() {
            Some(player) if player.ty == Ty::Player => Slot::Is(player),
            _ => (self.any_of(&["each", "every", "the"])).map(|()| Slot::Any)?,
        };
        if is_next {
            self.words("next")?;
        }
        Some(EventPattern {
            event: self.model.phases[self.phase_name()?].event,
            slots: vec![slot],
            site: self.site_from(start),
        })
    }

    pub fn phase_name(&mut self) -> Option<usize> {
        let names = self.model.phases.iter().map(|phase| &phase.name);
        let phase = self.longest_name("phase", names.zip(0..))?;
        self.eat("phase");
        Some(phase)
    }

    fn trigger_options(
        &mut self,
        pattern: EventPattern,
        alias: Option<&Alias>,
    ) -> Option<TriggerHeading> {
        let mut heading = TriggerHeading {
            scope: self.event_scope(&pattern, alias.is_none()),
            pattern,
            replaces: alias.is_some_and(|alias| alias.replaces),
            alias: alias.and_then(|alias| {
                self.model
                    .aliases
                    .iter()
                    .position(|other| other.name.site == alias.name.site)
            }),
            frequency: Frequency::default(),
            waits: false,
            condition: None,
        };
        let mut limits = Vec::new();
        while self
            .attempt(|parser| parser.trigger_option(&mut heading, &mut limits))
            .is_some()
        {}
        Some(heading)
    }

    fn trigger_option(&mut self, heading: &mut TriggerHeading, limits: &mut Limits) -> Option<()> {
        let start = self.at;
        self.comma();
        let waits =
            (heading.condition.is_none()).then(|| self.one_of(&[("if", false), ("while", true)]));
        let Some(waits) = waits.flatten() else {
            return self.frequency_limit(start, heading, limits);
        };
        let condition = self.within(heading.scope.clone(), |parser| parser.value(Ty::Flag));
        let condition = condition?;
        heading.scope.note_rival_card(condition.finds_a_card());
        (heading.condition, heading.waits) = (Some(condition), waits);
        Some(())
    }

    /// The parts of the event go by their names, and by the pronouns.
    /// A trigger whose words do not name `this` gives `it` no such meaning.
    pub fn event_scope(&self, pattern: &EventPattern, names_this: bool) -> Scope {
        let mut scope = self.scope.made_pure();
        let holes = &self.model.phrase(pattern.event).holes;
        let mut parts: Vec<(&Hole, &Slot, usize)> = (holes.iter().zip(&pattern.slots).zip(0..))
            .map(|((hole, slot), index)| (hole, slot, index))
            .collect();
        // What the trigger leaves open is mentioned last, and so is what a pronoun means.
        parts.sort_by_key(|(_, slot, _)| !matches!(slot, Slot::Is(_)));
        for (hole, slot, index) in parts {
            let kinds = match slot {
                Slot::Like(selection) => selection.kinds & hole.kinds,
                _ if slot.is_this() => self.scope.this_kinds(),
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
            let part = self.antecedent_of(Antecedent::earlier(binding), slot);
            scope.antecedents.push(part);
        }
        scope
    }

    /// One line of a static ability.
    fn clauses(&mut self) -> Option<Vec<Clause>> {
        let candidate = LocalId::doer(self.site_from(self.at));
        let mut longest = self.longest();
        longest.consider(self, Self::state_clause);
        for ty in [Ty::Card, Ty::Player] {
            longest.consider(self, |parser| {
                let subject = parser.slot(ty)?;
                let kinds = subject.kinds();
                let mut scope = parser.scope.clone();
                let modified = Binding::new(candidate, ty, kinds);
                scope.mention(modified);
                let modified = parser.antecedent_of(Antecedent::close(modified), &subject);
                scope.antecedents.push(modified.unchained());
                let edits = parser.within(scope, Self::modifiers)?;
                parser.require_holder(Some(ty), &edits)?;
                Some((subject, edits))
            });
        }
        longest.consider(self, |parser| {
            parser.words("the game")?;
            let edits = parser.modifiers()?;
            parser
                .require_holder(None, &edits)
                .map(|()| (Slot::Any, edits))
        });
        let (subject, edits) = longest.take(self)?;
        let clause = |edit| Clause {
            subject: subject.clone(),
            candidate,
            edit,
        };
        Some(edits.into_iter().map(clause).collect())
    }

    /// "this skips its attack step"
    fn state_clause(&mut self) -> Option<(Slot, Vec<Edit>)> {
        let start = self.at;
        let is_state = |phrase: &Phrase| matches!(phrase.body, Body::State(_));
        let mut matched = self.phrase(is_state, &|parser, _, hole, _| parser.slot(hole.ty))?;
        let Body::State(attribute) = self.model.phrase(matched.phrase).body else {
            return None;
        };
        let value = self.constant(start, Ty::Flag, (!matched.is_denied).into());
        let subject = matched.fillings.pop().flatten().unwrap_or(Slot::Any);
        Some((subject, vec![self.edit(start, attribute, None, value)]))
    }

    fn modifiers(&mut self) -> Option<Vec<Edit>> {
        let start = self.at;
        if self.eat("counts as") {
            let flag = self.model.name_word_flag(self.text()?)?;
            return Some(vec![self.edit(
                start,
                flag,
                None,
                self.constant(start, Ty::Flag, 1),
            )]);
        }
        let is_quality = self.eat("is");
        if !is_quality {
            self.any_of(&["has", "gets"])?;
        }
        let mut longest = self.longest();
        if is_quality {
            longest.consider(self, |parser| parser.separated("and", Self::quality));
            longest.consider(self, |parser| {
                let operator =
                    parser.one_of(&[("also", Operator::Union), ("not", Operator::Without)]);
                let (attribute, operator, tags) = parser.tag_edit(operator)?;
                Some(vec![parser.edit(start, attribute, operator, tags)])
            });
        } else {
            longest.consider(self, |parser| {
                let mut edits = parser.edits(false)?;
                parser.scale(edits.iter_mut().map(|edit| &mut edit.value))?;
                Some(edits)
            });
            longest.consider(self, |parser| Some(vec![parser.replacement()?]));
        }
        longest.take(self)
    }

    /// "level 3", "level equal to …", "level times 2", "no thorns"
    fn replacement(&mut self) -> Option<Edit> {
        let start = self.at;
        let is_none = self.eat("no");
        let id = self.attribute_name(|_| true)?;
        let ty = self.model.attribute(id).ty;
        if is_none {
            return Some(self.edit(start, id, None, self.constant(start, ty, 0)));
        }
        let operators = [
            ("times", Operator::Multiply),
            ("divided by", Operator::Divide),
        ];
        let operator = self.one_of(&operators).filter(|_| ty == Ty::Number);
        self.eat("equal to");
        let value = self.value(ty)?;
        Some(self.edit(start, id, operator, value))
    }
}
