//! Refuses a value that depends on itself, through definitions or through modifiers.

use std::collections::{BTreeMap, BTreeSet};

use evc_bytecode::{AttributeId, Holder};
use evc_model::walk::Node;
use evc_model::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    /// Of the cards of one kind. A bonus for leaders may read the same attribute of tools.
    Current(AttributeId, usize),
    Stored(AttributeId),
    Phrase(PhraseId),
    Ranking(usize),
}

/// What each thing needs, and where it first says so.
type Needs = BTreeMap<Thing, BTreeMap<Thing, Site>>;

pub fn check(model: &Model, usage: &Usage, diagnostics: &mut Vec<Diagnostic>) {
    let needs = Finder::find(model, usage);
    let mut finished = BTreeSet::new();
    for &thing in needs.keys() {
        let mut path = Vec::new();
        if let Some(start) = find_cycle(&needs, thing, &mut path, &mut finished) {
            let cycle = explain(model, &path[start..]);
            // Each kind of card may have the same cycle.
            if diagnostics
                .iter()
                .all(|known| (known.site, &known.code) != (cycle.site, &cycle.code))
            {
                diagnostics.push(cycle);
            }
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
        if let Some(start) = with_room(|| find_cycle(needs, needed, path, finished)) {
            return Some(start);
        }
        path.pop();
    }
    finished.insert(thing);
    None
}

fn explain(model: &Model, cycle: &[(Thing, Site)]) -> Diagnostic {
    let name = |thing: Thing| match thing {
        Thing::Current(id, _) | Thing::Stored(id) => &model.attribute(id).name.text,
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
    let diagnostic = Diagnostic::error(Code::Cycle, cycle[first].1, message)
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
            finder.add_formula(Thing::Stored(id), &attribute.base);
            for current in finder.current(id, ANY_KIND) {
                finder.add(current, Thing::Stored(id), attribute.name.site);
                if attribute.is_keyword() || usage.is_modified(id) {
                    finder.add_formula(current, &model.ability_guard);
                }
                if usage.is_modified(id) {
                    for formula in [&attribute.guard, &attribute.low, &attribute.high] {
                        finder.add_formula(current, formula);
                    }
                }
                for clause in attribute.abilities.iter().flat_map(Ability::clauses) {
                    for modified in finder.current(clause.edit.attribute, clause.subject.kinds()) {
                        finder.add(modified, current, clause.edit.site);
                    }
                }
            }
        }
        for (id, phrase) in (0..).map(PhraseId).zip(&model.phrases) {
            match (phrase.role, &phrase.body) {
                (_, Body::State(state)) => {
                    for state in finder.current(*state, ANY_KIND) {
                        finder.add(Thing::Phrase(id), state, phrase.site);
                    }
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
                for modified in finder.current(clause.edit.attribute, clause.subject.kinds()) {
                    finder.add_all(modified, Node::Clause(clause));
                    (ability.condition.iter())
                        .for_each(|c| finder.add_all(modified, Node::Expr(c)));
                }
            }
        });
        finder.needs
    }

    fn current(&self, id: AttributeId, kinds: Kinds) -> Vec<Thing> {
        let attribute = self.model.attribute(id);
        if attribute.holder != Holder::Card {
            return vec![Thing::Current(id, 0)];
        }
        let all = 0..self.model.kinds.len();
        let fitting = all.filter(|&kind| attribute.is_for(kind) && kinds >> kind & 1 != 0);
        fitting.map(|kind| Thing::Current(id, kind)).collect()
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
            let mut needed = Vec::new();
            match node {
                Node::Expr(expr) => {
                    site = expr.site;
                    if let ExprKind::Attribute {
                        attribute,
                        of,
                        reading,
                    } = &expr.kind
                    {
                        let kinds = of.as_ref().map_or(ANY_KIND, |of| of.kinds);
                        needed = match reading {
                            Reading::Current | Reading::Last => self.current(*attribute, kinds),
                            Reading::Stored | Reading::Printed => vec![Thing::Stored(*attribute)],
                        };
                    }
                }
                Node::Selection(selection) => {
                    site = selection.site;
                    needed.extend(selection.ranking.map(Thing::Ranking));
                    let read = (selection.filters.iter()).filter_map(|filter| self.read_by(filter));
                    needed.extend(read.flat_map(|id| self.current(id, selection.kinds)));
                }
                Node::Call(call) => needed.push(Thing::Phrase(call.phrase)),
                _ => {}
            }
            (needed.into_iter()).for_each(|needed| self.add(thing, needed, site));
        });
    }

    fn read_by(&self, filter: &Filter) -> Option<AttributeId> {
        match filter {
            Filter::Tagged(attribute, _) => Some(*attribute),
            Filter::NameWord(word, _) => self.model.name_word_flag(word),
            Filter::Not(denied) => self.read_by(denied),
            _ => None,
        }
    }
}
