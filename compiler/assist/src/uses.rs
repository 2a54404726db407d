//! Tells which definition each word of a source means.
//!
//! The smallest clue around a word decides, so that the verb `discard` is told from the zone.
//! Where the resolver leaves no clue, as in a card's attributes or a broken line, spelling does.

use std::ops::Range;

use evc_dsl::{Span, TokenKind, tokens};
use evc_model::Site;
use evc_terms::inflection::inflects;

use super::definitions::{Category, Definition, Spelling};

/// The words that mean a definition: all of a name, or one word of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub site: Site,
    /// Its index among the [definitions](super::Index::definitions).
    pub definition: usize,
    /// A word of a phrase that follows another of the same use.
    pub(super) goes_on: bool,
}

struct Word<'a> {
    written: &'a str,
    range: Range<usize>,
    /// Nothing but spaces lies between it and the word before.
    is_joined: bool,
    /// It says what sort of item this is.
    begins_row: bool,
    is_resolved: bool,
    is_taken: bool,
}

/// The words of one file, and the uses found among them so far.
pub(super) struct Words<'a> {
    file: u32,
    words: Vec<Word<'a>>,
    pub uses: Vec<Use>,
}

impl<'a> Words<'a> {
    pub fn of(file: u32, text: &'a str) -> Self {
        let mut words = Vec::new();
        let mut is_joined = false;
        for token in tokens(text) {
            if token.kind == TokenKind::Word {
                let bare = token.written.trim_start_matches("non-");
                let start = token.range.end - bare.len();
                let owner = bare.strip_suffix("'s").or(bare.strip_suffix("’s"));
                let written = owner.unwrap_or(bare);
                words.push(Word {
                    written,
                    range: start..start + written.len(),
                    is_joined,
                    begins_row: start == 0 || text[..start].ends_with('\n'),
                    is_resolved: false,
                    is_taken: false,
                });
            }
            is_joined = token.kind == TokenKind::Word;
        }
        Self {
            file,
            words,
            uses: Vec::new(),
        }
    }

    pub fn note_resolved(&mut self, site: Site) {
        let within = self.within(site);
        (self.words[within].iter_mut()).for_each(|word| word.is_resolved = true);
    }

    /// Takes the words within the site that spell the definition, unless they are taken.
    pub fn take(&mut self, site: Site, index: usize, definition: &Definition) {
        let mut taken = Vec::new();
        for at in self.within(site) {
            let word = &self.words[at];
            // In `action draw in draw phase`, only the second word is the action's.
            let is_other =
                site == definition.site && (word.begins_row || taken.contains(&word.written));
            let length = self.length_at(at, &definition.spelling);
            if let Some(length) = length.filter(|_| !is_other) {
                let goes_on =
                    !taken.is_empty() && matches!(definition.spelling, Spelling::Phrase(_));
                taken.push(word.written);
                self.add(at..at + length, index, goes_on);
            }
        }
    }

    /// Gives each word that is left the longest name that it begins.
    pub fn take_by_spelling(&mut self, definitions: &[Definition]) {
        let is_name = |found: &(usize, &Definition)| {
            matches!(found.1.spelling, Spelling::Name(_)) && found.1.category != Category::Local
        };
        let names: Vec<_> = definitions.iter().enumerate().filter(is_name).collect();
        for at in 0..self.words.len() {
            let word = &self.words[at];
            let is_held = word.is_joined && self.words[at - 1].written == "holds";
            let readings = names.iter().filter_map(|&(index, definition)| {
                let is_exact = definition.name.split(' ').next() == Some(word.written);
                let may_stand = match definition.category {
                    Category::Kind => true,
                    Category::Tag | Category::Set => !word.begins_row,
                    _ => is_exact && !word.begins_row && !word.is_resolved && !is_held,
                };
                let length = may_stand.then(|| self.length_at(at, &definition.spelling))??;
                Some((length, is_exact, std::cmp::Reverse(index)))
            });
            if let Some((length, _, index)) = readings.max() {
                self.add(at..at + length, index.0, false);
            }
        }
    }

    fn within(&self, site: Site) -> Range<usize> {
        let before = |offset| self.words.partition_point(|word| word.range.start < offset);
        before(site.range().start)..before(site.range().end)
    }

    /// How many words from this one on are the spelling.
    fn length_at(&self, at: usize, spelling: &Spelling) -> Option<usize> {
        let is =
            |word: &Word<'_>, wanted: &String| !word.is_taken && inflects(word.written, wanted);
        match spelling {
            Spelling::Name(name) => {
                let words = self.words.get(at..at + name.len())?;
                let is_whole = words.iter().zip(name).all(|(word, part)| is(word, part))
                    && words.iter().skip(1).all(|word| word.is_joined);
                (is_whole && !name.is_empty()).then_some(name.len())
            }
            Spelling::Phrase(own) => (own.iter().any(|own| is(&self.words[at], own))).then_some(1),
            Spelling::Quoted => None,
        }
    }

    fn add(&mut self, taken: Range<usize>, definition: usize, goes_on: bool) {
        let words = &mut self.words[taken];
        words.iter_mut().for_each(|word| word.is_taken = true);
        let span = Span::new(words[0].range.start, words[words.len() - 1].range.end);
        self.uses.push(Use {
            site: Site::in_file(self.file, span.range()),
            definition,
            goes_on,
        });
    }
}
