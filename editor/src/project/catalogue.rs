//! What the cards can be searched, filtered and sorted by.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use evc_bytecode::{Exposure, Holder, Sort};
use evc_terms::names;
use evc_vm::{Card, Rules};

/// The place of the kind among the facets. Each attribute of the rules follows.
const KIND: usize = 0;

pub struct Catalogue {
    facets: Vec<Facet>,
    entries: HashMap<String, Entry>,
}

pub struct Facet {
    pub name: String,
    pub title: String,
    /// Those that some card has.
    pub values: BTreeSet<Value>,
    pub is_cost: bool,
}

pub struct Entry {
    /// Its name and texts, as [`names::key`] gives them.
    pub words: String,
    values: Vec<(usize, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    /// With its place in the rules, which is its order.
    Word(usize, String),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(_, word) => word.fmt(formatter),
        }
    }
}

impl Catalogue {
    pub fn of(rules: &Rules) -> Self {
        let facet = |name: &str, title: &str, is_cost| Facet {
            name: name.to_owned(),
            title: names::capitalised(title),
            values: BTreeSet::new(),
            is_cost,
        };
        let attributes = rules.attributes().iter();
        let attributes = attributes.map(|a| facet(&a.name, &a.title, a.exposure == Exposure::Cost));
        let mut facets: Vec<Facet> = [facet("kind", "kind", false)]
            .into_iter()
            .chain(attributes)
            .collect();
        let mut entries = HashMap::new();
        for card in rules.cards() {
            let entry = Entry::of(card, rules);
            for (facet, value) in &entry.values {
                facets[*facet].values.insert(value.clone());
            }
            entries.insert(card.name().to_owned(), entry);
        }
        Self { facets, entries }
    }

    /// Those that some card has a value for, each with its number.
    pub fn facets(&self) -> impl Iterator<Item = (usize, &Facet)> {
        let facets = self.facets.iter().enumerate();
        facets.filter(|(_, facet)| !facet.values.is_empty())
    }

    pub fn facet(&self, name: &str) -> Option<(usize, &Facet)> {
        self.facets().find(|(_, facet)| facet.name == name)
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    /// What a card costs, by the first attribute that the rules show before play.
    pub fn cost(&self, name: &str) -> Option<&Value> {
        let entry = self.entry(name)?;
        let costs = self.facets().filter(|(_, facet)| facet.is_cost);
        costs.flat_map(|(index, _)| entry.values(index)).next()
    }
}

impl Facet {
    pub fn is_numeric(&self) -> bool {
        matches!(self.values.first(), Some(Value::Number(_)))
    }
}

impl Entry {
    fn of(card: Card<'_>, rules: &Rules) -> Self {
        let design = card.design();
        let parts = rules.layout().kind_parts.get(&design.kind);
        let kinds = parts
            .map_or(std::slice::from_ref(&design.kind), Vec::as_slice)
            .iter();
        let mut values = Vec::from_iter(
            kinds.map(|&kind| (KIND, Value::Word(kind, rules.kinds()[kind].clone()))),
        );
        for &(id, value) in &design.printed {
            let attribute = rules.attribute(id);
            if attribute.holder == Holder::Card && attribute.exposure != Exposure::Internal {
                let found = read_values(rules, attribute.sort, value).into_iter();
                values.extend(found.map(|value| (id.index() + 1, value)));
            }
        }
        let flavor = design.face.flavor.as_deref().unwrap_or_default();
        let text = evc_terms::markup::plain(card.text());
        Self {
            words: names::key(&format!("{} {text} {flavor}", card.name())),
            values,
        }
    }

    pub fn values(&self, facet: usize) -> impl Iterator<Item = &Value> {
        let own = self.values.iter().filter(move |(other, _)| *other == facet);
        own.map(|(_, value)| value)
    }
}

fn read_values(rules: &Rules, sort: Sort, value: i64) -> Vec<Value> {
    let members = |set: usize, is_given: &dyn Fn(usize) -> bool| {
        let given = rules.name_sets()[set]
            .iter()
            .enumerate()
            .filter(|(at, _)| is_given(*at));
        given
            .map(|(at, word)| Value::Word(at, word.clone()))
            .collect()
    };
    match sort {
        Sort::Number => vec![Value::Number(value)],
        Sort::Flag if value != 0 => vec![Value::Word(0, "yes".into())],
        Sort::Choice(set) => members(set, &|at| at as i64 + 1 == value),
        Sort::Tags(set) => members(set, &|at| value >> at & 1 != 0),
        _ => Vec::new(),
    }
}
