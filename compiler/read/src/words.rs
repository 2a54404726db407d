//! A text as the row of words that the grammar reads.

use std::ops::Range;

use evc_terms::inflection::stem;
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
    let mut words = Vec::from_iter((0..tokens.len()).filter(counts).map(word));
    words = words.into_iter().flat_map(written_out).collect();
    // After a slot, the `'s` has come apart.
    words.dedup_by(|next, last| {
        let is_one = last.text == "'" && next.text == "s" && last.range.end == next.range.start;
        if is_one {
            (last.text, last.kind, last.range.end) =
                ("'s".to_owned(), TokenKind::Possessive, next.range.end);
        }
        is_one
    });
    words
}

/// "you've" is two words.
fn written_out(word: Word) -> Vec<Word> {
    let texts = match word.text.split_once('\'') {
        Some((who @ ("you" | "they"), "ve")) => [who, "have"],
        Some((who @ ("you" | "they"), "re")) => [who, "are"],
        _ => return vec![word],
    };
    Vec::from(texts.map(|text| Word {
        text: text.to_owned(),
        ..word.clone()
    }))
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
