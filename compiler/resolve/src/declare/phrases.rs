//! The holes and bodies of verbs, values, conditions, events and actions.

use evc_dsl::Atom;
use evc_model::*;

use super::items::{Declaration, Sort};
use super::signature::{Signature, set_reads};
use super::{Declarer, between_commas, site_of, word};
use crate::resolve::{
    Binding, Parser, Rule, Scope, Use, ability, number, phrase, selection, value,
};

enum EventSetting {
    Minor,
    ForListeners,
    AtOnce,
    Prepared,
    LooksBack,
    OrderedBy(Expr),
    CancelledBy(String),
    Reads(String),
}

impl Declarer<'_> {
    pub(super) fn holes(&mut self, declaration: Declaration<'_>, signature: &Signature<'_>) {
        let id = signature.id;
        let (mut scope, earlier) = (Scope::pure(), self.diagnostics.len());
        for (index, &(described, default)) in signature.holes.iter().enumerate() {
            let ty = self.model.phrase(id).holes[index].ty;
            let default = default.and_then(|atoms| {
                self.read_in(declaration, atoms, &scope, |p| value::of_type(p, ty))
            });
            let (mut filter, mut values) = (None, None);
            let is_side = matches!(
                word(&described[0]),
                Some("enemy" | "opponent" | "ally" | "partner")
            );
            let is_action = declaration.sort == Sort::Action;
            if matches!(ty.singular(), Ty::Card | Ty::Player)
                && (described.len() > 1 || is_action || (is_side && ty == Ty::Player))
            {
                filter = self.read_in(declaration, described, &scope, |parser| {
                    hole_filter(parser, ty, is_action)
                });
            } else if is_action {
                values = self.read_in(declaration, described, &scope, |parser| {
                    (parser.attempt(number::values))
                        .or_else(|| parser.yielding("a").and_then(|()| number::values(parser)))
                });
            } else if !matches!(ty.singular(), Ty::Card) {
                self.read(declaration, described, super::attributes::simple_type);
            }
            let hole = &mut self.model.phrases[id.0].holes[index];
            (hole.default, hole.filter, hole.values) = (default, filter, values);
            scope.add_hole(hole);
        }
        for &(index, atoms) in &signature.shown {
            let hole = &self.model.phrase(id).holes[index];
            let mut alone = Scope::pure();
            alone.add_hole(hole);
            self.model.phrases[id.0].holes[index].shown = match hole.ty {
                Ty::Number => self.read_in(declaration, atoms, &alone, |it| {
                    value::of_type(it, Ty::Number)
                }),
                _ => self.malformed(declaration),
            };
        }
        if declaration.sort == Sort::Event {
            self.event_settings(declaration, id, &scope);
        }
        if self.has_errors_since(earlier) {
            self.lose(declaration);
        }
    }

    fn event_settings(&mut self, declaration: Declaration<'_>, id: PhraseId, scope: &Scope) {
        let mut event = Event::default();
        for atoms in self.plain_settings(declaration.item, declaration.line) {
            let site = site_of(declaration.item, atoms);
            match self.read_in(declaration, atoms, scope, event_setting) {
                Some(EventSetting::AtOnce) => event.is_at_once = true,
                Some(EventSetting::LooksBack) => event.looks_back = true,
                Some(EventSetting::Prepared) => event.is_prepared = true,
                Some(EventSetting::OrderedBy(player)) => event.orderer = Some(player),
                Some(EventSetting::Minor) => event.is_minor = true,
                Some(EventSetting::ForListeners) => {
                    (event.is_minor, event.is_for_listeners) = (true, true)
                }
                Some(EventSetting::CancelledBy(words)) => {
                    event.cancelled_by = Some(Name::new(&words, site))
                }
                Some(EventSetting::Reads(template)) => {
                    let phrase = &mut self.model.phrases[id.0];
                    set_reads(phrase, &template, site, self.diagnostics);
                }
                None => {}
            }
        }
        self.model.phrases[id.0].body = Body::Event(event);
    }

    pub(super) fn phrase_body(&mut self, declaration: Declaration<'_>, signature: &Signature<'_>) {
        let phrase = self.model.phrase(signature.id);
        if !matches!(phrase.body, Body::Steps(_) | Body::Action(_))
            || declaration.sort == Sort::State
        {
            return;
        }
        let mut scope = Scope {
            is_pure: !matches!(phrase.role, Role::Verb | Role::Action),
            is_in_verb: phrase.role == Role::Verb,
            phrase: Some(signature.id),
            returns: phrase.returns.map(|(ty, _)| ty),
            ..Scope::default()
        };
        match (phrase.role, phrase.holes.first()) {
            (Role::Adjective, Some(hole)) => {
                scope = scope.about(Binding::new(hole.local(), hole.ty, hole.kinds));
            }
            _ => phrase.holes.iter().for_each(|hole| scope.add_hole(hole)),
        }
        let (role, result) = (phrase.role, phrase.result());
        let body = if let Some(atoms) = signature.formula {
            self.formula(declaration, atoms, &scope, result)
                .map(Body::Formula)
        } else if role == Role::Action {
            self.action(declaration, signature.settings, &scope)
                .map(Body::Action)
        } else {
            let mut resolver = self.resolver(declaration.item);
            let lines = resolver.required_body(declaration.line);
            Some(Body::Steps(resolver.block(lines, &scope)))
        };
        if let Some(body) = body {
            self.model.phrases[signature.id.0].body = body;
        }
    }

    fn formula(
        &mut self,
        declaration: Declaration<'_>,
        atoms: &[Atom],
        scope: &Scope,
        result: Ty,
    ) -> Option<Expr> {
        let earlier = self.diagnostics.len();
        self.resolver(declaration.item)
            .refuse_body(declaration.line);
        let formula = self.read_in(declaration, atoms, scope, |p| phrase::several(p, result));
        let branch = atoms.iter().find(|atom| word(atom) == Some("if"));
        if let (None, Some(branch)) = (&formula, branch) {
            self.diagnostics.truncate(earlier);
            let site = Site::new(declaration.item, branch.span);
            let help =
                "In place of `=`, write steps: `{ if CONDITION { return 10 } else { return 1 } }`.";
            self.report(
                Diagnostic::error(Code::UnexpectedWord, site, "an `if` cannot follow `=`")
                    .help(help),
            );
        }
        formula
    }

    fn action(
        &mut self,
        declaration: Declaration<'_>,
        settings: &[Atom],
        scope: &Scope,
    ) -> Option<Action> {
        let steps = self
            .resolver(declaration.item)
            .block(declaration.line.children(), scope);
        let mut settings = between_commas(settings);
        let phase = self.read(declaration, settings.next()?, |parser| {
            parser.words("in")?;
            parser.eat("the");
            ability::phase_name(parser)
        })?;
        let mut action = Action {
            phase,
            steps,
            ..Action::default()
        };
        let pure = scope.made_pure();
        for atoms in settings.filter(|atoms| word(&atoms[0]) != Some("reads")) {
            if word(&atoms[0]) == Some("only") {
                action.condition = self.read_in(declaration, atoms, &pure, |parser| {
                    parser.words("only if")?;
                    value::of_type(parser, Ty::Flag)
                });
                continue;
            }
            if word(&atoms[0]) == Some("in") {
                self.read(declaration, atoms, |parser| parser.words("in secret"))?;
                action.is_secret = true;
                continue;
            }
            action.passes |= self.read(declaration, atoms, action_ending)?;
            action.ends_phase = true;
        }
        Some(action)
    }

    /// A phase is also an event, which has no words of its own.
    pub(super) fn phase(&mut self, declaration: Declaration<'_>) -> Option<usize> {
        let name = self.name(declaration, declaration.atoms)?;
        self.model.phrases.push(Phrase {
            role: Role::Event,
            name: format!("{} phase", name.text),
            wordings: Vec::new(),
            holes: vec![Hole::new(Name::new("who", name.site), Ty::Player, ANY_KIND)],
            returns: None,
            reads: format!("{{who}}'s {} phase", name.text),
            body: Body::Event(Event {
                is_minor: true,
                ..Event::default()
            }),
            is_kernel: false,
            yields: false,
            site: name.site,
        });
        self.model.phases.push(Phase {
            name,
            event: PhraseId(self.model.phrases.len() - 1),
            steps: Vec::new(),
        });
        Some(self.model.phases.len() - 1)
    }

    pub(super) fn phase_body(&mut self, declaration: Declaration<'_>, &phase: &usize) {
        let scope = Scope {
            phrase: Some(self.model.phases[phase].event),
            ..Scope::default()
        };
        let steps = self
            .resolver(declaration.item)
            .block(declaration.line.children(), &scope);
        self.model.phases[phase].steps = steps;
    }

    pub(super) fn setup(&mut self, declaration: Declaration<'_>) -> Option<()> {
        if !declaration.atoms.is_empty() {
            return self.malformed(declaration);
        }
        let lines = declaration.line.children();
        self.model.setup = self
            .resolver(declaration.item)
            .block(lines, &Scope::default());
        Some(())
    }

    pub(super) fn rule_ability(&mut self, declaration: Declaration<'_>) -> Option<()> {
        match self.resolver(declaration.item).rule(declaration.line)? {
            Rule::Ability(ability) => self.model.abilities.push(ability),
            Rule::Check {
                due,
                is_at_once,
                hole,
                steps,
            } => {
                let name = self.sources.text(declaration.site()).to_owned();
                let verb = self.wordless_verb(name, vec![*hole], steps, declaration.site());
                self.model.checks.push(Check {
                    due,
                    verb,
                    is_at_once,
                });
            }
        }
        Some(())
    }

    /// Steps that the rules run by themselves.
    pub(super) fn wordless_verb(
        &mut self,
        name: String,
        holes: Vec<Hole>,
        steps: Block,
        site: Site,
    ) -> PhraseId {
        self.model.phrases.push(Phrase {
            role: Role::Verb,
            reads: name.clone(),
            name,
            wordings: Vec::new(),
            holes,
            returns: None,
            body: Body::Steps(steps),
            is_kernel: false,
            yields: false,
            site,
        });
        PhraseId(self.model.phrases.len() - 1)
    }
}

/// Whether it passes. Either wording ends the phase.
fn action_ending(parser: &mut Parser<'_>) -> Option<bool> {
    parser.look_for_mistake(|parser| {
        parser.words("ends the turn")?;
        let help = "Write `ends the phase`. The turn ends when its last phase does.";
        parser.refuse(
            0,
            Code::UnexpectedWord,
            "an action can end only its phase",
            help,
        )
    });
    parser.one_of(&[("passes", true), ("ends the phase", false)])
}

fn hole_filter(parser: &mut Parser<'_>, ty: Ty, is_action: bool) -> Option<Selection> {
    let filter = parser.attempt(|parser| selection::read_for(parser, ty.singular(), Use::Test));
    let side = |parser: &mut Parser<'_>| {
        (parser.takes_yielding && ty == Ty::Player).then(|| selection::after_no(parser))?
    };
    let filter = filter.or_else(|| side(parser).filter(|side| side.item == Ty::Player))?;
    if is_action && filter.item == Ty::Design {
        let help = "Write `choose a card from the set` among its steps.";
        return parser.refuse(
            0,
            Code::BadDeclaration,
            "this cannot take a card of the set",
            help,
        );
    }
    Some(filter)
}

fn event_setting(parser: &mut Parser<'_>) -> Option<EventSetting> {
    Some(if parser.eat("minor") {
        EventSetting::Minor
    } else if parser.eat("only for listeners") {
        EventSetting::ForListeners
    } else if parser.eat("at once") {
        EventSetting::AtOnce
    } else if parser.eat("prepared") {
        EventSetting::Prepared
    } else if parser.eat("looks back") {
        EventSetting::LooksBack
    } else if parser.eat("ordered by") {
        EventSetting::OrderedBy(value::of_type(parser, Ty::Player)?)
    } else if parser.eat("can be cancelled") {
        EventSetting::CancelledBy("cancel it".to_owned())
    } else if parser.eat("cancelled by") {
        EventSetting::CancelledBy(parser.text()?.to_owned())
    } else {
        parser.words("reads")?;
        EventSetting::Reads(parser.text()?.to_owned())
    })
}
