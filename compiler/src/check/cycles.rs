//! Refuses a value that depends on itself, through definitions or through modifiers.

use std::collections::{BTreeMap, BTreeSet};

use evc_runtime::bytecode::AttributeId;

use crate::model::walk::Node;
use crate::model::*;
use crate::usage::Usage;
use crate::{Diagnostic, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Current(AttributeId),
    Stored(AttributeId),
    Phrase(PhraseId),
    Ranking(usize),
}

/// What each thing needs, and where it first says so.
type Needs = BTreeMap<Thing, BTreeMap<Thing, Site>>;

pub(super) fn check(model: &Model, usage: &Usage, diagnostics: &mut Vec<Diagnostic>) {
    let needs = Finder::find(model, usage);
    let mut finished = BTreeSet::new();
    for &thing in needs.keys() {
        let mut path = Vec::new();
        if let Some(start) = find_cycle(&needs, thing, &mut path, &mut finished) {
            diagnostics.push(explain(model, &path[start..]));
            finished.extend(path.iter().map(|(thing, _)| *thing));
        }
    }
}

/// Leaves the way to a cycle in `path`, and gives the index at which the cycle begins.
fn find_cycle(
    needs: &Needs,
    thing: Thing,
    path: &mut Vec<(Thing, Site)>,
    finished: &mut BTreeSet<Thing>,
) -> Option<usize> {
    if finished.contains(&thing) {
        return None;
    }
    if let Some(start) = path.iter().position(|(earlier, _)| *earlier == thing) {
        return Some(start);
    }
    for (&needed, &site) in needs.get(&thing).into_iter().flatten() {
        path.push((thing, site));
        if let Some(start) = find_cycle(needs, needed, path, finished) {
            return Some(start);
        }
        path.pop();
    }
    finished.insert(thing);
    None
}

fn explain(model: &Model, cycle: &[(Thing, Site)]) -> Diagnostic {
    let name = |thing: Thing| match thing {
        Thing::Current(id) | Thing::Stored(id) => &model.attribute(id).name.text,
        Thing::Phrase(id) => &model.phrase(id).name,
        Thing::Ranking(index) => &model.rankings[index].name.text,
    };
    let step = |index: usize| {
        let (thing, next) = (cycle[index].0, cycle[(index + 1) % cycle.len()].0);
        format!("here `{}` needs `{}`", name(thing), name(next))
    };
    // The line in a card is the one that a designer can change.
    let is_in_card = |site: Site| model.cards.iter().any(|card| card.site.contains(site));
    let first = cycle
        .iter()
        .position(|&(_, site)| is_in_card(site))
        .unwrap_or(0);
    let message = format!("`{}` depends on itself", name(cycle[first].0));
    let diagnostic = Diagnostic::error("cycle", cycle[first].1, message)
        .label(step(first))
        .help("A static ability can use `printed` or `stored` values, which no modifier changes.");
    let others = (0..cycle.len()).filter(|&index| index != first);
    others.fold(diagnostic, |diagnostic, index| {
        diagnostic.related(cycle[index].1, step(index))
    })
}

struct Finder<'a> {
    model: &'a Model,
    needs: Needs,
}

impl<'a> Finder<'a> {
    fn find(model: &'a Model, usage: &Usage) -> Needs {
        let mut finder = Self {
            model,
            needs: Needs::new(),
        };
        for (id, attribute) in model.attribute_ids() {
            let (current, site) = (Thing::Current(id), attribute.name.site);
            finder.add(current, Thing::Stored(id), site);
            finder.add_formula(Thing::Stored(id), &attribute.base);
            if attribute.is_keyword() {
                finder.add_formula(current, &model.ability_guard);
            }
            if usage.is_modified(id) {
                for formula in [
                    &attribute.guard,
                    &attribute.low,
                    &attribute.high,
                    &model.ability_guard,
                ] {
                    finder.add_formula(current, formula);
                }
            }
            for clause in attribute.abilities.iter().flat_map(Ability::clauses) {
                finder.add(
                    Thing::Current(clause.edit.attribute),
                    current,
                    clause.edit.site,
                );
            }
        }
        for (id, phrase) in (0..).map(PhraseId).zip(&model.phrases) {
            match (phrase.role, &phrase.body) {
                (_, Body::State(state)) => {
                    finder.add(Thing::Phrase(id), Thing::Current(*state), phrase.site)
                }
                (Role::Value | Role::Condition | Role::Adjective, _) => {
                    (phrase.roots().into_iter())
                        .for_each(|root| finder.add_all(Thing::Phrase(id), root));
                }
                _ => {}
            }
        }
        for (index, ranking) in model.rankings.iter().enumerate() {
            for key in &ranking.keys {
                finder.add_all(Thing::Ranking(index), Node::Expr(&key.expr));
            }
        }
        model.walk(&mut |_, node| {
            let Node::Ability(ability) = node else { return };
            for clause in ability.clauses() {
                let modified = Thing::Current(clause.edit.attribute);
                finder.add_all(modified, Node::Clause(clause));
                (ability.condition.iter()).for_each(|c| finder.add_all(modified, Node::Expr(c)));
            }
        });
        finder.needs
    }

    fn add(&mut self, thing: Thing, needed: Thing, site: Site) {
        self.needs
            .entry(thing)
            .or_default()
            .entry(needed)
            .or_insert(site);
    }

    fn add_formula(&mut self, thing: Thing, formula: &'a Option<Formula>) {
        if let Some(formula) = formula {
            self.add_all(thing, Node::Expr(&formula.expr));
        }
    }

    fn add_all(&mut self, thing: Thing, root: Node<'a>) {
        let mut site = Site::default();
        root.walk(&mut |node| {
            let needed = match node {
                Node::Expr(expr) => {
                    site = expr.site;
                    match expr.kind {
                        ExprKind::Attribute {
                            attribute, reading, ..
                        } => match reading {
                            Reading::Current | Reading::Last => Some(Thing::Current(attribute)),
                            Reading::Stored | Reading::Printed => Some(Thing::Stored(attribute)),
                        },
                        _ => None,
                    }
                }
                Node::Selection(selection) => {
                    site = selection.site;
                    selection.ranking.map(Thing::Ranking)
                }
                Node::Filter(Filter::Tagged(attribute, _)) => Some(Thing::Current(*attribute)),
                Node::Filter(Filter::NameWord(word, _)) => {
                    self.model.name_word_flag(word).map(Thing::Current)
                }
                Node::Call(call) => Some(Thing::Phrase(call.phrase)),
                _ => None,
            };
            needed
                .into_iter()
                .for_each(|needed| self.add(thing, needed, site));
        });
    }
}
