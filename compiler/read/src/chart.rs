//! All the ways in which the grammar reads a row of words.
//!
//! It is filled from the last word to the first. So when a rule's first symbol has been found, all
//! that could follow is known already, and a rule may begin with its own category.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grammar::{Category, Grammar, Symbol};
use crate::words::Word;

/// A text that can be read in more ways is given up.
const MOST_DERIVATIONS: usize = 200_000;

pub struct Chart {
    pub edges: Vec<Edge>,
    /// The edges that begin at each word, by their category.
    by_start: Vec<FxHashMap<Category, Vec<usize>>>,
    derivations: usize,
    kind: usize,
}

/// Some words that are something of a category.
pub struct Edge {
    pub category: Category,
    pub words: Range<usize>,
    pub derivations: Vec<Derivation>,
}

pub enum Derivation {
    /// A rule, and an edge for each of its holes.
    Rule(usize, Vec<usize>),
    /// Source that is given with the words, as for a number or a name; and its cost.
    Given(String, u32),
}

/// What is known of some words without a rule.
pub struct Seed {
    pub category: Category,
    pub words: Range<usize>,
    pub source: String,
    pub cost: u32,
}

impl Chart {
    /// `kind` is that of the card whose text it is.
    pub fn new(grammar: &Grammar, words: &[Word], kind: usize, mut seeds: Vec<Seed>) -> Self {
        let mut chart = Self {
            edges: Vec::new(),
            by_start: vec![FxHashMap::default(); words.len() + 1],
            derivations: 0,
            kind,
        };
        seeds.sort_by_key(|seed| seed.words.start);
        for start in (0..words.len()).rev() {
            let mut next = chart.edges.len();
            while let Some(seed) = seeds.pop_if(|seed| seed.words.start == start) {
                chart.add(
                    seed.category,
                    seed.words,
                    Derivation::Given(seed.source, seed.cost),
                );
            }
            for &rule in grammar.beginning_with_word(&words[start].text) {
                chart.go_on(
                    (grammar, words),
                    (rule, 1),
                    start..start + 1,
                    &mut Vec::new(),
                );
            }
            while next < chart.edges.len() {
                let (category, found) =
                    (chart.edges[next].category, chart.edges[next].words.clone());
                for &rule in grammar.beginning_with(category) {
                    chart.go_on((grammar, words), (rule, 1), found.clone(), &mut vec![next]);
                }
                next += 1;
            }
        }
        chart
    }

    pub fn find(&self, category: Category, words: Range<usize>) -> Option<usize> {
        let mut edges = self.starting(category, words.start).iter().copied();
        edges.find(|&edge| self.edges[edge].words.end == words.end)
    }

    pub fn starting(&self, category: Category, start: usize) -> &[usize] {
        self.by_start[start]
            .get(&category)
            .map_or(&[], |edges| edges)
    }

    /// Matches the rule from its symbol at `done` on, after the words that are `found`.
    fn go_on(
        &mut self,
        (grammar, words): (&Grammar, &[Word]),
        (rule, done): (usize, usize),
        found: Range<usize>,
        holes: &mut Vec<usize>,
    ) {
        if self.is_cut_short() || grammar.rules[rule].kinds >> self.kind & 1 == 0 {
            return;
        }
        match grammar.rules[rule].symbols.get(done) {
            None => self.add(
                grammar.rules[rule].category,
                found,
                Derivation::Rule(rule, holes.clone()),
            ),
            Some(Symbol::Word(forms)) => {
                if words
                    .get(found.end)
                    .is_some_and(|word| forms.contains(&word.text))
                {
                    self.go_on(
                        (grammar, words),
                        (rule, done + 1),
                        found.start..found.end + 1,
                        holes,
                    );
                }
            }
            Some(&Symbol::Hole(category)) => {
                for index in 0..self.starting(category, found.end).len() {
                    let edge = self.starting(category, found.end)[index];
                    holes.push(edge);
                    let longer = found.start..self.edges[edge].words.end;
                    self.go_on((grammar, words), (rule, done + 1), longer, holes);
                    holes.pop();
                }
            }
        }
    }

    fn add(&mut self, category: Category, words: Range<usize>, derivation: Derivation) {
        self.derivations += 1;
        if let Some(known) = self.find(category, words.clone()) {
            return self.edges[known].derivations.push(derivation);
        }
        (self.by_start[words.start].entry(category).or_default()).push(self.edges.len());
        let derivations = vec![derivation];
        self.edges.push(Edge {
            category,
            words,
            derivations,
        });
    }

    /// It has too many readings to hold them all.
    pub fn is_cut_short(&self) -> bool {
        self.derivations > MOST_DERIVATIONS
    }
}
