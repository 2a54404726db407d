//! Finds stray and missing spaces.

use std::ops::Range;

use evc_terms::markup::{Piece, pieces};
use evc_text::prose::tongue::{Script, Tongue};
use evc_text::prose::{Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
One space stands between words, and none at either end or before punctuation.

A stray space is hard to see in a spreadsheet, and shifts or breaks the line on a printed card.
The rule reads through markup. A space may stand before an ellipsis. Before `!`, `?`, `:` and `;`
a non-breaking one may, and any space in a text that is not English, since French has one there.

    wrong:  Draw  a card ,then stop .
    right:  Draw a card, then stop.

`--fix` removes or adds the space.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let (written, tokens) = (subject.text.written, &subject.text.tokens[..]);
    if tokens.is_empty() {
        return Vec::new();
    }
    let tongue = subject.text.tongue();
    let before = |at: usize| {
        let start = at.checked_sub(1).map_or(0, |last| tokens[last].range.end);
        let end = tokens.get(at).map_or(written.len(), |t| t.range.start);
        let gap = Gap::read(written, start..end);
        let (earlier, later) = tokens.split_at(at);
        match gap.spaces.is_empty() {
            true => missing_space(earlier, later),
            false => gap.fault(earlier, later, tongue),
        }
    };
    (0..=tokens.len()).filter_map(before).collect()
}

/// What lies between two tokens, but for tags.
struct Gap {
    spaces: Vec<(Range<usize>, char)>,
}

impl Gap {
    fn read(written: &str, range: Range<usize>) -> Self {
        let start = range.start;
        let space = |(piece, at): (Piece<'_>, Range<usize>)| match piece {
            Piece::Character(space) if space.is_whitespace() => {
                Some((start + at.start..start + at.end, space))
            }
            _ => None,
        };
        let spaces = pieces(&written[range]).filter_map(space).collect();
        Self { spaces }
    }

    fn fault(&self, earlier: &[Token], later: &[Token], tongue: Tongue) -> Option<Finding> {
        let could_be_french = later.first().is_some_and(|mark| mark.is_one_of("! ? : ;"));
        let is_meant = could_be_french
            && (tongue == Tongue::Foreign
                || matches!(self.spaces[..], [(_, '\u{A0}' | '\u{202F}' | '\u{2009}')]));
        let is_line_break = |space: char| matches!(space, '\n' | '\r');
        let all = |_, _| true;
        match (earlier.last(), &self.spaces[..]) {
            (None, _) => self.remove("the text begins with a space", all),
            _ if later.is_empty() => self.remove("the text ends with a space", all),
            _ if closes_up(later) && !is_meant => {
                let message = format!("there is a space before `{}`", later[0].text);
                let is_sure = !could_be_french || tongue == Tongue::English;
                Some(self.remove(&message, all)?.sure_if(is_sure))
            }
            (Some(last), _) if last.text == "(" && !is_smile(earlier) => {
                self.remove("there is a space after `(`", all)
            }
            (_, spaces) if spaces.iter().any(|&(_, space)| is_line_break(space)) => {
                let message = "a line begins or ends with a space";
                self.remove(message, |_, space| !is_line_break(space))
            }
            (_, [(tab, '\t'), ..]) => {
                Some(Finding::new(tab.clone(), "a tab stands for a space").edit(tab.clone(), " "))
            }
            _ => self.remove("this space is doubled", |index, _| index > 0),
        }
    }

    fn remove(&self, message: &str, is_stray: impl Fn(usize, char) -> bool) -> Option<Finding> {
        let stray = (self.spaces.iter().enumerate()).filter(|(i, (_, space))| is_stray(*i, *space));
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (_, (range, _)) in stray {
            match runs.last_mut() {
                Some(run) if run.end == range.start => run.end = range.end,
                _ => runs.push(range.clone()),
            }
        }
        let finding = Finding::new(runs.first()?.start..runs.last()?.end, message);
        Some(runs.into_iter().fold(finding, |f, run| f.edit(run, "")))
    }
}

/// Whether the tokens begin with a mark that follows its word closely.
fn closes_up(later: &[Token]) -> bool {
    let attached = later.get(1).filter(|next| !next.follows_space);
    match (later[0].text.as_str(), attached) {
        _ if later[0].is_in_name => false,
        (".", Some(next)) => next.text != "." && next.kind != TokenKind::Number,
        (".", None) => true,
        (":" | ";", Some(next)) => !matches!(next.text.as_str(), ")" | "(" | "-" | "D" | "P"),
        (mark, _) => matches!(mark, "," | ";" | ":" | "!" | "?" | ")" | "'s"),
    }
}

fn is_smile(earlier: &[Token]) -> bool {
    matches!(earlier, [.., eyes, mouth] if eyes.text == ":" && !mouth.follows_space)
}

fn missing_space(earlier: &[Token], later: &[Token]) -> Option<Finding> {
    let ([.., word, mark], [next, ..]) = (earlier, later) else {
        return None;
    };
    let is_word = |token: &Token| token.kind == TokenKind::Word && token.text.len() > 1;
    let is_missing = match mark.text.as_str() {
        _ if next.script() == Script::OwnMarks => false,
        "," | ";" => matches!(next.kind, TokenKind::Word | TokenKind::Icon) || next.text == "+",
        "." | "!" | "?" => is_word(word) && is_word(next) && next.text != next.lower,
        _ => false,
    };
    let message = format!("there is no space after `{}`", mark.text);
    let after = mark.range.end..mark.range.end;
    (is_missing && !mark.is_in_name)
        .then(|| Finding::new(mark.range.clone(), message).edit(after, " "))
}
