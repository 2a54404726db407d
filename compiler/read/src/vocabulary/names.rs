//! Finds the names of cards among some words.

use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::Model;
use evc_terms::inflection::plural;
use rustc_hash::FxHashMap;

use crate::words::{self, Word};

pub struct Names {
    /// By their words, with a space after each. The flag is for a plural.
    cards: FxHashMap<String, Vec<(DesignId, bool)>>,
    /// The words of names, as the names have them.
    parts: FxHashMap<String, String>,
    /// The words of the longest.
    longest: usize,
    /// The cards that are printed under another name than their own.
    namesakes: Vec<DesignId>,
}

pub struct Mention {
    pub words: Range<usize>,
    pub design: DesignId,
    pub is_plural: bool,
    pub cost: u32,
}

impl Names {
    pub fn of(model: &Model) -> Self {
        let mut names = Self {
            cards: FxHashMap::default(),
            parts: FxHashMap::default(),
            longest: 0,
            namesakes: Vec::new(),
        };
        for (id, card) in (0..)
            .map(DesignId)
            .zip(&model.cards)
            .filter(|(_, it)| it.first_level.is_none())
        {
            let name = model.family_name(card);
            names
                .namesakes
                .extend(card.printed_name.as_ref().map(|_| id));
            let words = words::plain(name);
            names.add(&words, id, false);
            // "Wolves", and "Flames of Azzinoth".
            let head = words
                .iter()
                .position(|word| word == "of")
                .unwrap_or(words.len());
            if let Some(head) = head.checked_sub(1) {
                let mut several = words.clone();
                several[head] = plural(&words[head]);
                names.add(&several, id, true);
            }
            for part in name.split(|letter: char| !letter.is_alphanumeric()) {
                names
                    .parts
                    .entry(part.to_lowercase())
                    .or_insert_with(|| part.to_owned());
            }
        }
        names
    }

    fn add(&mut self, words: &[String], id: DesignId, is_plural: bool) {
        self.longest = self.longest.max(words.len());
        let key = words.iter().map(|word| format!("{word} ")).collect();
        self.cards.entry(key).or_default().push((id, is_plural));
    }

    /// A name without its capital is less likely one.
    pub fn find(&self, words: &[Word]) -> Vec<Mention> {
        let mut found = Vec::new();
        for start in 0..words.len() {
            let mut key = String::new();
            for end in start + 1..=words.len().min(start + self.longest) {
                key += &words[end - 1].text;
                key.push(' ');
                found.extend(self.cards.get(&key).into_iter().flatten().map(
                    |&(design, is_plural)| Mention {
                        words: start..end,
                        design,
                        is_plural,
                        cost: if words[start].is_capitalised { 0 } else { 3 }
                            + u32::from(self.namesakes.contains(&design)),
                    },
                ));
            }
        }
        found
    }

    /// The words of names that stand in quotes, each with its quotes.
    pub fn quoted_parts(&self, words: &[Word]) -> Vec<(Range<usize>, &str)> {
        let is_quote = |word: &Word| matches!(&*word.text, "\"" | "'");
        let quoted = words
            .windows(3)
            .enumerate()
            .filter(|(_, it)| is_quote(&it[0]) && is_quote(&it[2]));
        quoted
            .filter_map(|(at, it)| Some((at..at + 3, &**self.parts.get(&it[1].text)?)))
            .collect()
    }
}
