//! The cards that a search, some filters and an order leave.

use std::collections::HashMap;

use evc_assist::CardOutline;
use evc_driver::Severity;
use evc_terms::names;

use super::catalogue::{Catalogue, Entry, Value};
use super::{Document, Project};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub search: String,
    /// A card needs one of the values that are given for each facet.
    pub filters: Vec<(String, Value)>,
    pub only_problems: bool,
    pub order: Order,
    pub is_descending: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    AsWritten,
    Name,
    Facet(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    file: usize,
    card: usize,
    /// Among the cards of its family. It is 0 for any other card.
    member: usize,
    /// Its worst problem.
    pub mark: Option<Severity>,
}

/// What a row stands for.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub name: &'a str,
    pub kind: &'a str,
    pub document: &'a Document,
    /// Of its source, or its family's.
    pub start: usize,
}

/// It is worked out again only for a new report, query or roll of cards, and so not for a keystroke.
#[derive(Default)]
pub struct Listing {
    pub query: Query,
    rows: Vec<Row>,
    total: usize,
    made_for: Option<(u64, Vec<usize>, Query)>,
}

impl Listing {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// How many cards there are without the query.
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn refresh(&mut self, project: &Project) {
        let rolls = project
            .game_documents()
            .map(|document| document.roll_changes);
        let state = Some((project.reports, rolls.collect(), self.query.clone()));
        if self.made_for == state {
            return;
        }
        self.made_for = state;
        let catalogue = project.game().map(|game| &game.catalogue);
        let search = names::key(&self.query.search);
        let needs_entries = !search.is_empty()
            || !self.query.filters.is_empty()
            || matches!(self.query.order, Order::Facet(_));
        let catalogue = catalogue.filter(|_| needs_entries);
        let mut found = Vec::new();
        self.total = 0;
        for (file, document) in project.game_documents().enumerate() {
            let marks = marks(project, document);

            for (card, outline) in document.cards().iter().enumerate() {
                let mark = marks.get(&card).copied();
                for (member, Listed { name, .. }) in listed(project, document, outline).enumerate()
                {
                    let entry = catalogue.and_then(|catalogue| catalogue.entry(name));
                    self.total += 1;
                    if (mark.is_some() || !self.query.only_problems)
                        && has_words(name, entry, &search)
                        && self.query.lets_through(entry, catalogue)
                    {
                        found.push((
                            Row {
                                file,
                                card,
                                member,
                                mark,
                            },
                            name,
                            entry,
                        ));
                    }
                }
            }
        }
        match &self.query.order {
            Order::AsWritten => {}
            Order::Name => found.sort_by_cached_key(|(_, name, _)| name.to_lowercase()),
            Order::Facet(name) => {
                let facet = catalogue.and_then(|catalogue| catalogue.facet(name));
                found.sort_by_cached_key(|(_, _, entry)| {
                    let value = entry
                        .zip(facet)
                        .and_then(|(e, (facet, _))| e.values(facet).next());
                    // Cards without the attribute come last either way.
                    (value.is_none() != self.query.is_descending, value)
                });
            }
        }
        if self.query.is_descending {
            found.reverse();
        }
        self.rows = found.into_iter().map(|(row, ..)| row).collect();
    }

    /// Where the selected card is among the rows.
    pub fn selected(&self, project: &Project) -> Option<usize> {
        let (document, card) = project.selected_index()?;
        let file = project
            .game_documents()
            .position(|other| other.path == document.path)?;
        let mut members = project.selected_family().iter();
        let member = members
            .position(|it| Some(&*it.name) == project.selected_name())
            .unwrap_or(0);
        (self.rows.iter()).position(|row| (row.file, row.card, row.member) == (file, card, member))
    }
}

impl Row {
    pub fn card(self, project: &Project) -> Option<Listed<'_>> {
        let document = project.game_documents().nth(self.file)?;
        listed(project, document, document.cards().get(self.card)?).nth(self.member)
    }
}

impl Query {
    pub fn toggle(&mut self, facet: &str, value: &Value) {
        let filter = (facet.to_owned(), value.clone());
        match self.filters.iter().position(|other| *other == filter) {
            Some(index) => drop(self.filters.remove(index)),
            None => self.filters.push(filter),
        }
    }

    pub fn show_all(&mut self) {
        self.search.clear();
        self.filters.clear();
        self.only_problems = false;
    }

    fn lets_through(&self, entry: Option<&Entry>, catalogue: Option<&Catalogue>) -> bool {
        let has = |(name, wanted): &(String, Value)| {
            let found = entry.zip(catalogue.and_then(|catalogue| catalogue.facet(name)));
            found.is_some_and(|(entry, (facet, _))| entry.values(facet).any(|v| v == wanted))
        };
        self.filters.iter().all(|(name, _)| {
            let mut alternatives = self.filters.iter().filter(|(other, _)| other == name);
            alternatives.any(has)
        })
    }
}

/// The cards of a family, or else the item itself.
fn listed<'a>(
    project: &'a Project,
    document: &'a Document,
    card: &'a CardOutline,
) -> impl Iterator<Item = Listed<'a>> {
    let (members, start) = (project.members_of(document, card), card.range.start);
    let itself = members.is_empty().then_some((&card.name, &card.kind));
    let all = members
        .iter()
        .map(|member| (&member.name, &member.kind))
        .chain(itself);
    all.map(move |(name, kind)| Listed {
        name,
        kind,
        document,
        start,
    })
}

fn has_words(name: &str, entry: Option<&Entry>, search: &str) -> bool {
    search.split_whitespace().all(|word| match entry {
        Some(entry) => entry.words.contains(word),
        None => name.to_lowercase().contains(word),
    })
}

fn marks(project: &Project, document: &Document) -> HashMap<usize, Severity> {
    let problems = project
        .problems()
        .map(|problem| (&problem.place, problem.severity));
    let mut marks = HashMap::new();
    for (place, severity) in problems.filter(|(place, _)| place.path == document.path) {
        if let Some(card) = document
            .follow(place)
            .and_then(|at| document.card_at(at.start))
        {
            let worst = marks.entry(card).or_insert(severity);
            *worst = severity.min(*worst);
        }
    }
    marks
}
