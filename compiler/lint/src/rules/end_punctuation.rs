//! Finds sentences that lack their closing mark.

use std::ops::Range;

use evc_text::prose::sentences::{is_closer, is_final};
use evc_text::prose::tongue::Script;
use evc_text::prose::{Text, Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
A text ends in `.`, `!` or `?`, even if it is only a fragment.

A closing quote or bracket may follow. The same holds for what stands before a set phrase, such as
the limit sentence. Other scripts end in their own marks, such as `。` and `؟`, or in none. A keyword or a
line that the game's `style` writes without a full stop needs none.

    wrong:  +2 Power to your Units
    right:  +2 Power to your Units.

`--fix` adds a full stop, in place of a comma or semicolon if there is one. It leaves a
text alone where another mark could be the right one.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let sentences = subject.text.sentences.iter();
    let sentences = sentences.filter(|s| !subject.house.stopless.make_up(subject.text, s));
    sentences.filter_map(|s| unended(subject.text, s)).collect()
}

fn unended(text: &Text<'_>, sentence: &Range<usize>) -> Option<Finding> {
    let inner_end = text.back_over(sentence.end, |t| is_closer(t) || t.is_quote());
    if inner_end <= sentence.start || is_final(text.before(inner_end)) {
        return None;
    }
    if text.is_an_afterthought(sentence) {
        return None;
    }
    let inner = &text.tokens[sentence.start..inner_end];
    let word = inner.iter().rfind(|token| token.kind == TokenKind::Word);
    let (script, end) = (
        word.map_or(Script::Other, Token::script),
        text.before(inner_end),
    );
    if script == Script::Unmarked || (script == Script::Greek && end.text == ";") {
        return None;
    }
    // "¿Quién va", "Wait—", "La la ♪"
    let wants_other_mark = script == Script::OwnMarks
        || inner.iter().any(|token| token.is_one_of("¿ ¡"))
        || (end.is_mark() && (end.is_one_of("- ~") || !end.text.is_ascii()));
    let message = match sentence.end == text.tokens.len() {
        true => "the text does not end in `.`, `!` or `?`",
        false => "this sentence does not end in `.`, `!` or `?`",
    };
    let last = text.before(sentence.end);
    let finding = Finding::new(last.range.clone(), message).sure_if(!wants_other_mark);
    if last.is_one_of(", ; :") {
        return Some(finding.write(text, "."));
    }
    let at = stop_place(text, sentence, inner_end);
    Some(finding.label("add a full stop").edit(at..at, "."))
}

/// Inside the quotes, brackets and tags that hold the whole sentence, and outside any other.
fn stop_place(text: &Text<'_>, sentence: &Range<usize>, inner_end: usize) -> usize {
    let first = text.token(sentence.start);
    let inner = &text.tokens[sentence.start..inner_end];
    let is_enclosed = first.is_one_of("\" ' (") && !inner.iter().skip(1).any(is_closer);
    let last = text.before(if is_enclosed { inner_end } else { sentence.end });
    let mut at = last.range.end;
    let (earlier, later) = (text.tags).split_at(text.tags.partition_point(|t| t.range.start < at));
    for tag in later {
        let opening = (earlier.iter()).rfind(|other| other.name == tag.name && !other.is_closing);
        let opens_inside = opening.is_some_and(|other| other.range.start > first.range.start);
        if tag.range.start != at || !tag.is_closing || !opens_inside {
            break;
        }
        at = tag.range.end;
    }
    at
}
