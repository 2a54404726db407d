//! Finds name matches that lack their quotation marks, their capital or their noun.

use std::ops::Range;

use evc_model::NameMatch;
use evc_text::prose::pattern::{Form, Pattern};
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token};

use crate::{Finding, Subject};

pub const PAGE: &str = "
A word that picks cards by their name is an adjective, capitalised, in quotation marks.

The marks show that it is no tag. They may be single or double, straight or curly. The `style` block
names the words and the code: `quote \"Ancient\" before \"Unit\" as ancient-quotes`.

    wrong:  each ancient Unit    each \"Ancient Unit\"    each \"Ancient\"
    right:  each \"Ancient\" Unit

`--fix` adds the marks, the capital and the noun.
";

pub fn checker(style: &NameMatch) -> impl Fn(&Subject<'_>) -> Vec<Finding> {
    let patterns: Vec<_> = style.words.iter().map(|w| (Pattern::new(w), w)).collect();
    move |subject| {
        let text = subject.text;
        let finding = |(start, _)| {
            patterns.iter().find_map(|(pattern, word)| {
                let (end, form) = pattern.at(text, start)?;
                Quotation::around(text, start..end).fault(form, word, &style.nouns[0])
            })
        };
        text.free_words().filter_map(finding).collect()
    }
}

/// The word, and whatever quotation marks it has.
struct Quotation<'a> {
    text: &'a Text<'a>,
    words: Range<usize>,
    /// With the marks, unless they take in the noun too.
    whole: Range<usize>,
    opening: Option<&'a Token>,
    closing: Option<&'a Token>,
    /// An "s" after the closing mark.
    ending: Option<&'a Token>,
}

impl<'a> Quotation<'a> {
    fn around(text: &'a Text<'a>, words: Range<usize>) -> Self {
        let is_open = text.before(words.start).is_quote() && !text.token(words.start).follows_space;
        let is_inside = |token: &Token| token.is_one_of(". , ; ! ?") || token.is(Class::CardNoun);
        let inner_end = text.on_over(words.end, |token| is_open && is_inside(token));
        let closing = Some(text.token(inner_end)).filter(|t| t.is_quote() && !t.follows_space);
        let is_tight =
            closing.is_some() && text.tokens[words.end..inner_end].iter().all(Token::is_mark);
        let end = if is_tight { inner_end + 1 } else { words.end };
        Self {
            text,
            whole: words.start - usize::from(is_open)..end,
            opening: is_open.then(|| text.before(words.start)),
            closing,
            ending: Some(text.token(end)).filter(|t| !t.follows_space && t.is_one_of("s 's")),
            words,
        }
    }

    fn is_sound(&self) -> bool {
        let marks = self.opening.zip(self.closing);
        self.whole.end > self.words.end && marks.is_some_and(|(one, other)| one.text == other.text)
    }

    fn fault(&self, form: Form, word: &str, noun: &str) -> Option<Finding> {
        let text = self.text;
        let is_plural = form == Form::InS || self.ending.is_some();
        let is_noun = is_plural
            || (text.is_used_as_noun(self.whole.clone())
                && !is_about_names(text, self.whole.start));
        let problem = match (is_noun, self.is_sound()) {
            _ if text.is_in_strange_name(self.words.clone()) => return None,
            (true, _) => "is an adjective, and needs a noun",
            (_, false) => "stands in quotation marks of its own",
            _ if text.quoted(self.words.clone()) == format!("`{word}`") => return None,
            _ => "is capitalised as in a card's name",
        };
        let noun = match (
            is_noun,
            is_plural || text.before(self.whole.start).is_one_of("all"),
        ) {
            (false, _) => String::new(),
            (_, true) => format!(" {}", Form::InS.of(noun)),
            _ => format!(" {noun}"),
        };
        let finding = Finding::new(
            text.range_of(self.words.clone()),
            format!("\"{word}\" {problem}"),
        )
        .label(format!("write `\"{word}\"{noun}`"));
        Some(match self.is_sound() {
            true => self.mended_within(finding, word, noun),
            false => self.quoted_anew(finding, word, &noun),
        })
    }

    /// A noun goes after the closing mark, and takes along a full stop from inside it.
    fn mended_within(&self, mut finding: Finding, word: &str, mut noun: String) -> Finding {
        let (text, range) = (self.text, finding.range.clone());
        if !noun.is_empty() {
            for mark in &text.tokens[self.words.end..self.whole.end - 1] {
                finding = finding.edit(mark.range.clone(), "");
                noun += &mark.text;
            }
        }
        let quote = text.before(self.whole.end);
        let after = quote.range.end..self.ending.unwrap_or(quote).range.end;
        finding
            .edit_around_tags(text, range, word)
            .edit(after, noun)
    }

    fn quoted_anew(&self, mut finding: Finding, word: &str, noun: &str) -> Finding {
        for stray in [self.opening, self.closing, self.ending]
            .into_iter()
            .flatten()
        {
            finding = finding.edit(stray.range.clone(), "");
        }
        let range = finding.range.clone();
        finding.edit_around_tags(self.text, range, &format!("\"{word}\"{noun}"))
    }
}

/// "with the word "Ancient" in its name"
fn is_about_names(text: &Text<'_>, at: usize) -> bool {
    let clause = &text.tokens[text.clause_around(at)];
    clause
        .iter()
        .any(|token| token.is_one_of("name names word title"))
}
