//! Other words for some of the game's: `accept "zap {card}" for "deal 1 damage to {card}"`.

use std::ops::Range;

use evc_model::Model;
use evc_terms::inflection::{is_plural_of, with_s};
use evc_text::prose::TokenKind;

use crate::words::{self, Word};

/// At most so many synonyms in a text are each tried with and without the others.
const MOST_TRIED: usize = 3;

/// A hole takes at most so many words.
const LONGEST_HOLE: usize = 14;

/// What a reading costs that leaves a synonym as it is.
pub const LEFT: u32 = 3;

pub struct Synonym {
    written: Vec<Word>,
    meant: Vec<Word>,
}

/// What the style accepts, and what its glossaries only advise against.
pub fn of(model: &Model) -> Vec<Synonym> {
    let accepted = model.style.synonyms.iter().map(|it| (&it.words, &it.meant));
    let entries = (model.style.glossaries.iter()).flat_map(|glossary| &glossary.entries);
    let all = accepted.chain(entries.map(|it| (&it.avoided, &it.preferred)));
    let synonym = |written: &String, meant: &String| Synonym {
        written: words::of_phrase(written),
        meant: words::of_phrase(meant),
    };
    all.flat_map(|(all, meant)| all.iter().map(move |written| synonym(written, meant)))
        .collect()
}

/// The ways to put what is meant in place of the synonyms. What the game has taught is likelier than
/// what the words would mean without that, so each that is left costs something.
pub fn variants(words: &[Word], synonyms: &[Synonym]) -> Vec<(Vec<Word>, u32)> {
    let (mut found, mut at) = (Vec::<(Range<usize>, Vec<Word>)>::new(), 0);
    while at < words.len() {
        let fitting = synonyms.iter().filter_map(|it| it.meant_at(&words[at..]));
        let (length, meant) = fitting.max_by_key(|(length, _)| *length).unzip();
        found.extend(meant.map(|meant| (at..at + length.unwrap_or(1), meant)));
        at += length.unwrap_or(1);
    }
    let tried = found.len().min(MOST_TRIED);
    let variant = |kept: u32| {
        let mut words = words.to_vec();
        for (index, (range, meant)) in found.iter().enumerate().rev() {
            if index >= tried || kept >> index & 1 == 0 {
                words.splice(range.clone(), meant.iter().cloned());
            }
        }
        (words, LEFT * kept.count_ones())
    };
    (0..1 << tried).map(variant).collect()
}

/// What a synonym has found in a text.
#[derive(Default)]
struct Match<'a> {
    holes: Vec<(&'a str, &'a [Word])>,
    /// The place of a word that has an -s in the text.
    inflected: Option<usize>,
}

impl Synonym {
    /// How many of the words it takes, and what they mean. An -s goes over to what is meant.
    fn meant_at(&self, words: &[Word]) -> Option<(usize, Vec<Word>)> {
        let mut found = Match::default();
        let length = Some(self.length(0, words, &mut found)?).filter(|&length| length > 0)?;
        let range = words[0].range.start..words[length - 1].range.end;
        let is_first = found.inflected == Some(0) && self.written.len() > 1;
        let inflected = found.inflected.map(|_| {
            if is_first {
                0
            } else {
                self.meant.len().saturating_sub(1)
            }
        });
        let meant = self.meant.iter().enumerate().flat_map(|(at, word)| {
            match found
                .holes
                .iter()
                .find(|(name, _)| word.kind == TokenKind::Slot && *name == word.text)
            {
                Some((_, taken)) => taken.to_vec(),
                None => vec![Word {
                    text: if inflected == Some(at) {
                        with_s(&word.text)
                    } else {
                        word.text.clone()
                    },
                    range: range.clone(),
                    is_italic: words[0].is_italic,
                    ..word.clone()
                }],
            }
        });
        Some((length, meant.collect()))
    }

    /// How many of the words its own take, from the one at `next` on.
    fn length<'a>(
        &'a self,
        next: usize,
        words: &'a [Word],
        found: &mut Match<'a>,
    ) -> Option<usize> {
        let Some(own) = self.written.get(next) else {
            return Some(0);
        };
        if own.kind != TokenKind::Slot {
            let (word, rest) = words.split_first()?;
            let has_an_s = word.text != own.text;
            (!has_an_s || is_plural_of(&word.text, &own.text)).then_some(())?;
            let length = self.length(next + 1, rest, found)?;
            found.inflected = has_an_s.then_some(next).or(found.inflected);
            return Some(1 + length);
        }
        // A hole stays within its clause. The last one takes all that is left of that.
        let in_clause = words
            .iter()
            .take(LONGEST_HOLE)
            .take_while(|it| !matches!(&*it.text, "." | "," | ";" | ":"))
            .count();
        let shortest = if next + 1 == self.written.len() {
            in_clause.max(1)
        } else {
            1
        };
        (shortest..=in_clause).find_map(|taken| {
            let length = self.length(next + 1, &words[taken..], found)?;
            found.holes.push((&own.text, &words[..taken]));
            Some(taken + length)
        })
    }
}
