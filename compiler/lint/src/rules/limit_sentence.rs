//! Finds a limit sentence that is missing, misplaced, reworded or untrue.

use std::ops::Range;

use evc_text::prose::pattern::Pattern;
use evc_text::prose::{Text, Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
The text of a card with a deck limit ends with the limit sentence, and no other card's has it.

The sentence comes from `limit sentence \"Limit {} per deck.\"` in the `style` block. Generated text
gets it by itself. In a table, a row that is no card of the game says `yes` in the column `limited`.

    wrong:  Draw 2 cards.    Only one per deck. Draw 2 cards.    (on a card with a limit of 1)
    right:  Draw 2 cards. Limit 1 per deck.

`--fix` adds, moves, rewords or removes the sentence.
";

/// A sentence of more tokens than this says something else too.
const MAX_TOKENS: usize = 9;

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let (Some(pattern), Some(template)) = (
        &subject.house.limit_sentence,
        &subject.style().limit_sentence,
    ) else {
        return Vec::new();
    };
    let text = subject.text;
    let mut stated = statements(subject, pattern);
    let wanted = subject.limit.filter(|_| subject.is_whole);
    let wanted = wanted.map(|limit| template.replace("{}", &limit.to_string()));
    let is_last = |tokens: &mut Range<usize>| tokens.end == text.tokens.len() && wanted.is_some();
    let last = stated.pop_if(is_last);
    let message = match (subject.limit, &wanted) {
        (None, _) => "this card has no deck limit",
        (_, None) => "the compiler adds the limit sentence by itself",
        _ if last.is_some() => "the limit is stated twice",
        _ => "the limit sentence comes last",
    };
    let mut findings: Vec<Finding> = (stated.iter())
        .map(|tokens| Finding::new(text.range_of(tokens.clone()), message))
        .zip(&stated)
        .map(|(finding, tokens)| removed(text, tokens, finding))
        .collect();
    match (wanted, last, findings.pop()) {
        (Some(wanted), None, Some(misplaced)) => findings.push(appended(text, &wanted, misplaced)),
        (Some(wanted), None, None) => {
            let place = text.tokens.last().map_or(0..0, |last| last.range.clone());
            let message = format!("the text of a limited card ends with \"{wanted}\"");
            findings.push(appended(text, &wanted, Finding::new(place, message)));
        }
        (wanted, last, stray) => {
            findings.extend(stray);
            findings.extend(wanted.zip(last).and_then(|(w, l)| reworded(text, l, &w)));
        }
    }
    findings
}

/// The sentences that state a limit, in the right words or in others, and the ends of clauses that
/// do so in the right words.
fn statements(subject: &Subject<'_>, pattern: &Pattern) -> Vec<Range<usize>> {
    let text = subject.text;
    let tail = &pattern.words[pattern.words.len().saturating_sub(2)..];
    let statement = |sentence: &Range<usize>| {
        let tokens = &text.tokens[sentence.clone()];
        let has_tail = |words: &[Token]| words.iter().zip(tail).all(|(a, b)| a.lower == b.lower);
        let is_prose = subject.is_flavor && tokens[0].is_italic;
        let is_reworded = tokens.len() <= MAX_TOKENS
            && !is_prose
            && !tokens.iter().any(|token| token.is_one_of(", ;"))
            && tokens.iter().any(|token| token.is_number())
            && (!text.is_order(sentence.start) || tokens[0].lower == pattern.words[0].lower)
            && tokens.windows(tail.len()).any(has_tail);
        let ends_sentence = |&at: &usize| {
            let end = pattern
                .at(text, at)
                .map(|(end, _)| text.on_over(end, |t| t.is_mark()));
            end.is_some_and(|end| end >= sentence.end)
                && (at == sentence.start || (!is_prose && text.before(at).is_one_of(", ; (")))
        };
        let start = is_reworded
            .then_some(sentence.start)
            .or_else(|| sentence.clone().find(ends_sentence))?;
        let start =
            start - usize::from(start > sentence.start && text.before(start).is_one_of("("));
        Some(start..sentence.end)
    };
    text.sentences.iter().filter_map(statement).collect()
}

/// Its capital and its full stop are left to other rules.
fn reworded(text: &Text<'_>, tokens: Range<usize>, wanted: &str) -> Option<Finding> {
    let right = Text::without_names(wanted).tokens;
    let written = &text.tokens[tokens.clone()];
    let is_joined = !text.starts_sentence(tokens.start);
    let is_same = |(at, (one, other)): (usize, (&Token, &Token))| {
        one.text == other.text
            || (at == 0 && one.text == other.lower)
            || one.kind == TokenKind::Slot
    };
    let is_right = (right.len().saturating_sub(1)..=right.len()).contains(&written.len())
        && written.iter().zip(&right).enumerate().all(is_same);
    if is_right && !is_joined {
        return None;
    }
    let message = format!("this card's limit sentence is \"{wanted}\"");
    let finding = Finding::new(text.range_of(tokens.clone()), message).write(text, wanted);
    Some(match is_joined {
        true => ended(text, tokens.start, finding),
        false => finding,
    })
}

/// Ends the clause before `start` with a full stop.
fn ended(text: &Text<'_>, start: usize, finding: Finding) -> Finding {
    let before = text.before(start);
    match before.is_one_of(", ;") {
        true => finding.edit(before.range.clone(), "."),
        false => finding.edit(before.range.end..before.range.end, "."),
    }
}

/// Takes out the tokens with the space on one side of them, and leaves the tags.
fn removed(text: &Text<'_>, tokens: &Range<usize>, finding: Finding) -> Finding {
    let mut range = text.range_of(tokens.clone());
    let is_first = tokens.start == 0;
    match is_first && tokens.end < text.tokens.len() {
        true => range.end = text.token(tokens.end).range.start,
        false if is_first => {}
        false => range.start = text.before(tokens.start).range.end,
    }
    let finding = match text.starts_sentence(tokens.start) {
        true => finding,
        false => ended(text, tokens.start, finding),
    };
    finding.edit_around_tags(text, range, "")
}

fn appended(text: &Text<'_>, sentence: &str, finding: Finding) -> Finding {
    let end = text.written.trim_end().len();
    let space = if text.tokens.is_empty() { "" } else { " " };
    finding.edit(end..end, format!("{space}{sentence}"))
}
