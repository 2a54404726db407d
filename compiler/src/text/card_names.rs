//! Finds the names of cards in a text.

use std::collections::HashMap;
use std::ops::Range;

use evc_runtime::bytecode::DesignId;

use super::{Text, Token};
use crate::model::Model;

/// A card's name in a text, in the singular or the plural.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    /// Indices into [`Text::tokens`].
    pub tokens: Range<usize>,
    /// None for the name of a table's row that is no card of the game.
    pub design: Option<DesignId>,
}

pub(crate) struct CardNames {
    by_first_word: HashMap<String, Vec<(Vec<Token>, DesignId)>>,
}

impl CardNames {
    pub fn of(model: &Model) -> Self {
        let mut by_first_word: HashMap<_, Vec<_>> = HashMap::new();
        for (id, card) in (0..).map(DesignId).zip(&model.cards) {
            let words = Text::without_names(&card.name.text).tokens;
            if let Some(first) = words.first() {
                let key = first.lower.trim_end_matches('s').to_owned();
                by_first_word.entry(key).or_default().push((words, id));
            }
        }
        Self { by_first_word }
    }

    pub fn find(&self, tokens: &[Token], _own_name: &str) -> Vec<Mention> {
        let mut mentions = Vec::new();
        let mut at = 0;
        while let Some(first) = tokens.get(at) {
            let names = self.by_first_word.get(first.lower.trim_end_matches('s'));
            let is_here = |words: &[Token]| {
                words.len() <= tokens.len() - at
                    && (words.iter().zip(&tokens[at..])).all(|(word, token)| {
                        word.text.trim_end_matches('s') == token.text.trim_end_matches('s')
                    })
            };
            let found = (names.into_iter().flatten())
                .filter(|(words, _)| is_here(words))
                .max_by_key(|(words, _)| words.len());
            let length = found.map_or(1, |(words, _)| words.len());
            mentions.extend(found.map(|&(_, id)| Mention {
                tokens: at..at + length,
                design: Some(id),
            }));
            at += length;
        }
        mentions
    }
}
