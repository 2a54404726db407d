//! A text as the row of words that the grammar reads.

use std::ops::Range;

use evc_terms::inflection::{is_plural_of, stem, with_s};
use evc_text::prose::{Text, TokenKind};

#[derive(Clone, Debug)]
pub struct Word {
    /// In small letters.
    pub text: String,
    pub kind: TokenKind,
    /// Its bytes in the text.
    pub range: Range<usize>,
    pub is_capitalised: bool,
    pub is_italic: bool,
}

/// Markup that texts bring from elsewhere, with what stands for it here in as many bytes.
const FOREIGN: [(&str, &str); 7] = [
    ("<b>", "[b]"),
    ("</b>", "[/b]"),
    ("<i>", "[i]"),
    ("</i>", "[/i]"),
    ("<br>", "    "),
    ("[x]", "   "),
    ("_", " "),
];

/// Without a closing full stop.
pub fn of_phrase(written: &str) -> Vec<Word> {
    let written = FOREIGN.iter().fold(written.to_owned(), |text, (old, new)| {
        text.replace(old, new)
    });
    let tokens = Text::without_names(&written).tokens;
    let counts = |&at: &usize| {
        let next = tokens.get(at + 1);
        match tokens[at].kind {
            // The name after an icon speaks for both.
            TokenKind::Icon => next.is_none_or(|next| stem(&next.lower) != stem(&tokens[at].lower)),
            // "$2" and "#2" are numbers that can change in play.
            TokenKind::Mark if matches!(&*tokens[at].text, "$" | "#") => {
                next.is_none_or(|it| it.kind != TokenKind::Number)
            }
            _ => true,
        }
    };
    let word = |at: usize| Word {
        text: tokens[at].lower.clone(),
        kind: tokens[at].kind,
        range: tokens[at].range.clone(),
        is_capitalised: !tokens[at].text.starts_with(char::is_lowercase),
        is_italic: tokens[at].is_italic,
    };
    (0..tokens.len()).filter(counts).map(word).collect()
}

/// Each sentence has its full stop, also one that ends inside a quotation.
pub fn of_text(written: &str) -> Vec<Word> {
    let mut words = Vec::<Word>::new();
    let stop_after = |last: &Word| Word {
        text: ".".to_owned(),
        kind: TokenKind::Mark,
        range: last.range.end..last.range.end,
        ..last.clone()
    };
    for word in of_phrase(written) {
        if let [.., stop, quote] = &words[..]
            && (&*stop.text, &*quote.text) == (".", "\"")
            && word.is_capitalised
            && word.kind == TokenKind::Word
        {
            words.push(stop_after(quote));
        }
        words.push(word);
    }
    let last = words.last().filter(|last| last.text != ".").map(stop_after);
    words.extend(last);
    words
}

pub fn plain(written: &str) -> Vec<String> {
    of_phrase(written)
        .into_iter()
        .map(|word| word.text)
        .collect()
}

/// Other words for some of the game's.
#[derive(Clone)]
pub struct Synonym {
    pub written: Vec<String>,
    pub meant: Vec<String>,
}

/// At most so many synonyms in a text are each tried by itself.
const MOST_TRIED: usize = 4;

/// The ways to put what is meant in place of the synonyms, each with how many it leaves.
pub fn variants(words: &[Word], synonyms: &[Synonym]) -> Vec<(Vec<Word>, u32)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let fitting = synonyms
            .iter()
            .filter_map(|it| Some((it.written.len(), it.meant_at(&words[at..])?)));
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
        (words, kept.count_ones())
    };
    (0..1 << tried).map(variant).collect()
}

impl Synonym {
    /// An -s on its first word or its last goes over to what is meant.
    fn meant_at(&self, words: &[Word]) -> Option<Vec<Word>> {
        let words = words
            .get(..self.written.len())
            .filter(|it| !it.is_empty())?;
        let mut meant = self.meant.clone();
        for (index, (word, own)) in words.iter().zip(&self.written).enumerate() {
            if word.text == *own {
                continue;
            }
            is_plural_of(&word.text, own).then_some(())?;
            let inflected = if index == 0 && words.len() > 1 {
                meant.first_mut()
            } else {
                meant.last_mut()
            };
            inflected.into_iter().for_each(|word| *word = with_s(word));
        }
        let range = words[0].range.start..words[words.len() - 1].range.end;
        let word = |text: String| Word {
            kind: if text.parse::<i64>().is_ok() {
                TokenKind::Number
            } else {
                TokenKind::Word
            },
            text,
            range: range.clone(),
            ..words[0].clone()
        };
        Some(meant.into_iter().map(word).collect())
    }
}
