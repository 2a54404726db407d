//! Shapes text into the words between which a line may end.

use std::sync::Arc;

use super::{Content, Family, Run, Span};
use crate::icons::Emblem;

/// The room that an icon takes, in ems.
const ICON_WIDTH: f32 = 1.04;
/// A longer run of letters may be broken anywhere, so that no word is wider than a card.
const LONGEST_WORD: usize = 32;

/// What stays together on one line.
#[derive(Default)]
pub(super) struct Word {
    pub pieces: Vec<Piece>,
    pub space_after: Option<Piece>,
    pub ends_paragraph: bool,
}

pub(super) struct Piece {
    pub content: Shaped,
    /// In ems.
    pub width: f32,
    pub points: Option<u8>,
}

pub(super) enum Shaped {
    Run(Arc<Run>),
    Icon(Emblem),
}

pub(super) fn words(spans: &[Span], family: &Family) -> Vec<Word> {
    let mut words = Words::default();
    for span in spans {
        let piece = |content, width| Piece {
            content,
            width,
            points: span.points,
        };
        let shape = |text: &str| {
            let runs = family.shape(text, span.style).into_iter().map(Arc::new);
            runs.map(|run| piece(Shaped::Run(run.clone()), run.width()))
        };
        match &span.content {
            Content::Icon(emblem) => words.add([piece(Shaped::Icon(emblem.clone()), ICON_WIDTH)]),
            Content::Words(text) => {
                for part in parts(text) {
                    match part {
                        "\n" => words.end_paragraph(),
                        _ if part.starts_with(is_space) => words.space(shape(" ").next()),
                        _ => {
                            words.is_open |= words.clings(part);
                            words.add(shape(part));
                            words.is_open = !may_break_after(part);
                        }
                    }
                }
            }
        }
    }
    words.all
}

#[derive(Default)]
struct Words {
    all: Vec<Word>,
    /// What comes next belongs to the last word.
    is_open: bool,
    ends_in_quote: bool,
}

impl Words {
    fn add(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        match self.all.last_mut().filter(|_| self.is_open) {
            Some(word) => word
                .pieces
                .extend(word.space_after.take().into_iter().chain(pieces)),
            None => self.all.push(Word {
                pieces: pieces.into_iter().collect(),
                ..Word::default()
            }),
        }
        self.is_open = true;
    }

    /// French sets a space before these marks, and after `«`, but no line ends there.
    fn clings(&mut self, part: &str) -> bool {
        let follows_quote = std::mem::replace(&mut self.ends_in_quote, part.ends_with('«'));
        let is_mark =
            part.starts_with(['!', '?', ':', ';', '»']) && !part.contains(char::is_alphanumeric);
        (follows_quote || is_mark) && self.all.last().is_some_and(|word| !word.ends_paragraph)
    }

    /// An icon by itself stays with the name that follows it.
    fn space(&mut self, space: Option<Piece>) {
        if let Some(word) = self.all.last_mut() {
            let is_icon = |piece: &Piece| matches!(piece.content, Shaped::Icon(_));
            self.is_open &= matches!(&word.pieces[..], [only] if is_icon(only));
            word.space_after = space;
        }
    }

    fn end_paragraph(&mut self) {
        if let Some(word) = self.all.last_mut() {
            word.ends_paragraph = true;
        }
        self.is_open = false;
    }
}

/// Splits a text into single spaces, and the runs of letters within which no line may end.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut letters = rest.char_indices();
        let (_, first) = letters.next()?;
        let ends_before = |&(at, letter): &(usize, char)| {
            is_space(first)
                || is_space(letter)
                || (may_break_after(&rest[..at]) && !"。、，．！？：；）」』".contains(letter))
        };
        let end = letters.find(ends_before).map_or(rest.len(), |(at, _)| at);
        let (part, after) = rest.split_at(end);
        rest = after;
        Some(part)
    })
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\u{A0}' | '\u{202F}')
}

fn may_break_after(letters: &str) -> bool {
    let mut backwards = letters.chars().rev();
    match (backwards.next(), backwards.next()) {
        (Some('-' | '—' | '/'), Some(before)) if before.is_alphabetic() => true,
        // Chinese and Japanese have no spaces.
        (Some('\u{2E80}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}'), _) => true,
        _ => letters.chars().count() >= LONGEST_WORD,
    }
}

#[cfg(test)]
mod tests {
    use evc_looks::{Layout, Typeface};

    use super::*;
    use crate::text::read_markup;

    #[test]
    fn no_line_ends_between_a_french_mark_and_its_word() {
        let family = Family::new(&Layout::default(), Typeface::Serif);
        let spans = read_markup("« Halte ! » Qui va là ?", |_| {
            unreachable!("it has no icon")
        });
        assert_eq!(words(&spans, &family).len(), 4);
    }
}
