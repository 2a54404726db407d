//! Rules that say which source some words stand for.

mod notation;

use evc_model::Kinds;
use rustc_hash::FxHashMap;

pub use self::notation::Item;

/// What a reading costs that may well be what a text means, but is never suggested.
pub const GUESS: u32 = 100;

/// What a reading costs that passes over some words, which may tell what the rest leaves out.
pub const SKIP: u32 = 10 * GUESS;

/// The English that all games share.
const ENGLISH: [&str; 5] = [
    include_str!("../english/abilities.grammar"),
    include_str!("../english/steps.grammar"),
    include_str!("../english/conditions.grammar"),
    include_str!("../english/cards.grammar"),
    include_str!("../english/values.grammar"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Category(pub u16);

#[derive(Clone, Default)]
pub struct Grammar {
    pub rules: Vec<Rule>,
    /// The rules, by what they begin with.
    by_word: FxHashMap<String, Vec<usize>>,
    by_category: Vec<Vec<usize>>,
    categories: FxHashMap<String, Category>,
    /// Each word that some rule has.
    words: rustc_hash::FxHashSet<String>,
    /// The rules that are added are only for these cards.
    pub only_for: Option<Kinds>,
}

#[derive(Clone)]
pub struct Rule {
    pub category: Category,
    /// There is at least one.
    pub symbols: Vec<Symbol>,
    pub output: Output,
    /// The less, the likelier.
    pub cost: u32,
    /// The cards whose texts it is for.
    pub kinds: Kinds,
}

#[derive(Clone)]
pub enum Symbol {
    /// Any of them.
    Word(Vec<String>),
    Hole(Category),
}

#[derive(Clone)]
pub enum Output {
    Source(Vec<Piece>),
    /// A card that prints what the holes say, which have these names, and is of these kinds.
    Token(Vec<String>, evc_model::Kinds),
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// It is in the plural after `you`, and where it is an order.
    Verb(String),
    /// By its place among the rule's holes.
    Hole(usize, Treatment),
}

#[derive(Clone, Copy)]
pub enum Treatment {
    None,
    /// Its noun is put in the singular, or the plural.
    One,
    Many,
    /// What another hole holds is put in place of each `$`.
    /// It may be put in the plural first, or the singular.
    Of(usize, Option<bool>),
    /// These words are.
    OfWords(&'static str),
    /// It may not be a new target.
    Known,
    /// The step that it holds, with the number of another hole in place of its own. The holes from
    /// there on hold words that it must have.
    Again(usize),
}

impl Grammar {
    pub fn english() -> Self {
        let mut grammar = Self::default();
        for file in ENGLISH {
            grammar.add_file(file);
        }

        grammar
    }

    pub fn category(&mut self, name: &str) -> Category {
        if let Some(known) = self.find(name) {
            return known;
        }
        let category = Category(self.categories.len() as u16);
        self.categories.insert(name.to_owned(), category);
        self.by_category.push(Vec::new());
        category
    }

    pub fn find(&self, name: &str) -> Option<Category> {
        self.categories.get(name).copied()
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn beginning_with_word(&self, word: &str) -> &[usize] {
        self.by_word.get(word).map_or(&[], |rules| rules)
    }

    pub fn beginning_with(&self, category: Category) -> &[usize] {
        &self.by_category[usize::from(category.0)]
    }

    fn push(&mut self, rule: Rule) {
        let index = self.rules.len();
        match &rule.symbols[0] {
            Symbol::Word(words) => {
                for word in words {
                    self.by_word.entry(word.clone()).or_default().push(index);
                }
            }
            Symbol::Hole(first) => self.by_category[usize::from(first.0)].push(index),
        }
        for symbol in &rule.symbols {
            if let Symbol::Word(words) = symbol {
                let new = Vec::from_iter(words.iter().filter(|it| !self.knows(it)).cloned());
                self.words.extend(new);
            }
        }
        self.rules.push(rule);
    }
}
