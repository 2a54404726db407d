//! What the typed tree tells of the words in a source: within this site, that definition is used.

use std::collections::HashMap;

use evc_bytecode::AttributeId;
use evc_model::walk::Node;
use evc_model::*;

use super::definitions::{Category, Definition, site_of, site_of_attribute};

#[derive(Default)]
pub(super) struct Clues {
    /// A site, and that of a definition which is used in it.
    pub uses: Vec<(Site, Site)>,
    /// What the resolver has understood. A word there that no clue explains is not a use.
    pub resolved: Vec<Site>,
    /// The names that `let` gives, each with all of its line, and those of targets.
    pub locals: Vec<Definition>,
}

struct Finder<'a> {
    model: &'a Model,
    clues: Clues,
    locals: HashMap<LocalId, Site>,
}

impl Clues {
    pub fn of(model: &Model) -> Self {
        let holes = model.phrases.iter().flat_map(|phrase| &phrase.holes);
        let mut finder = Finder {
            model,
            clues: Self::default(),
            locals: holes.map(|hole| (hole.local(), hole.name.site)).collect(),
        };
        for card in &model.cards {
            finder.name_targets(&card.play.targets);
        }
        model.walk(&mut |_, node| finder.note(node));
        for (step, site) in model.tests.iter().flat_map(|test| &test.steps) {
            if matches!(step, TestStep::Choose(..) | TestStep::ExpectOptions(..)) {
                let actions = model.phrases_in(Role::Action);
                (finder.clues.uses).extend(actions.map(|(_, action)| (*site, action.site)));
            }
        }
        finder.clues
    }
}

impl Finder<'_> {
    fn note(&mut self, node: Node<'_>) {
        let model = self.model;
        match node {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) => self.stmt(stmt),
            Node::Selection(selection) => {
                let site = selection.site;
                self.clues.resolved.push(site);
                if let Some(ranking) = selection.ranking {
                    self.add(site, model.rankings[ranking].name.site);
                }
                if let Source::Zones(zones) = selection.source {
                    let named = zones.iter().filter_map(|id| model.zones.get(id.index()));
                    let groups = model.zone_groups.iter().map(|(name, _)| name);
                    for name in named.map(|zone| &zone.name).chain(groups) {
                        self.add(site, name.site);
                    }
                }
            }
            Node::Pattern(pattern) => {
                let event = model.phrase(pattern.event);
                self.add(pattern.site, event.site);
                for (index, hole) in event.holes.iter().enumerate() {
                    (self.locals).insert(LocalId::payload(pattern.site, index), hole.name.site);
                }
            }
            Node::Ability(Ability {
                kind: AbilityKind::Trigger(trigger),
                ..
            }) => {
                self.name_targets(&trigger.targets);
                if let Some(alias) = trigger.alias {
                    self.add(trigger.pattern.site, model.aliases[alias].name.site);
                }
            }
            Node::Clause(clause) => self.attribute(clause.edit.site, clause.edit.attribute),
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let site = expr.site;
        self.clues.resolved.push(site);
        match &expr.kind {
            ExprKind::Local(local) => self.local(site, *local),
            ExprKind::Attribute { attribute, .. } => self.attribute(site, *attribute),
            ExprKind::Zone { zone, .. } => self.add(site, self.model.zones[zone.index()].name.site),
            ExprKind::Call(call) => self.add(site, site_of(self.model.phrase(call.phrase))),
            _ => {}
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let site = stmt.site;
        self.clues.resolved.push(site);
        if let Some(name) = &stmt.name {
            let local = Definition::named(Category::Local, &Name::new(name, site));
            self.clues.locals.push(local);
            self.locals.insert(stmt.result(), site);
        }
        match &stmt.kind {
            StmtKind::Do(call, _) | StmtKind::Announce(call) => {
                self.add(site, self.model.phrase(call.phrase).site);
            }
            StmtKind::Change { edits, .. } => {
                (edits.iter()).for_each(|edit| self.attribute(site, edit.attribute));
            }
            StmtKind::Assign { local, .. } | StmtKind::RunSteps(local) => self.local(site, *local),
            StmtKind::RunPhase(_, phase) => self.add(site, self.model.phases[*phase].name.site),
            _ => {}
        }
    }

    /// A name follows what the target may be, after an `as`.
    fn name_targets(&mut self, targets: &[Target]) {
        for target in targets {
            let Some(name) = &target.name else { continue };
            let start = target.fitting.site.end;
            let site = Site {
                start,
                end: start + (" as ".len() + name.len()) as u32,
                ..target.fitting.site
            };
            self.clues
                .locals
                .push(Definition::named(Category::Local, &Name::new(name, site)));
            self.locals.insert(target.local(), site);
        }
    }

    fn local(&mut self, site: Site, local: LocalId) {
        if let Some(&definition) = self.locals.get(&local) {
            self.add(site, definition);
        }
    }

    fn attribute(&mut self, site: Site, attribute: AttributeId) {
        self.add(site, site_of_attribute(self.model, attribute));
    }

    fn add(&mut self, site: Site, definition: Site) {
        self.clues.resolved.push(site);
        self.clues.uses.push((site, definition));
    }
}
