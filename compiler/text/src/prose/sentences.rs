//! Finds where the sentences of a text end.

use std::ops::Range;

use super::{Text, Token, TokenKind};

/// A name follows these, so a capital after them says nothing.
const TITLES: &str = "dr mr mrs ms mx prof st sgt capt cpt lt gen col rev mt vs";
const ABBREVIATIONS: &str = "etc jr sr inc ltd co corp dept approx max min incl excl esp cf viz";

/// Ours, and then those of Greek, Arabic, Urdu, Armenian, Hindi, Tibetan, Burmese, Ethiopic, Khmer,
/// Chinese and Japanese.
const FINAL_MARKS: &str = ".!?…‽‼⁇⁈⁉\u{37E}؟۔։।॥།။።፧។。．｡！？⋯";
const CLOSING_BRACKETS: &str = ")]»›）」』】》〉";

pub fn split(text: &Text<'_>, abbreviations: &[String]) -> Vec<Range<usize>> {
    let phrases = text.set_phrases.iter();
    let mut ends: Vec<usize> = phrases
        .flat_map(|phrase| [phrase.start, phrase.end])
        .collect();
    // A set phrase keeps the brackets around it.
    ends.retain(|&end| !text.before(end).is_one_of("(") && !is_closer(text.token(end)));
    ends.extend((0..text.tokens.len()).filter_map(|at| end_after(text, at, abbreviations)));
    ends.extend([0, text.tokens.len()]);
    ends.sort_unstable();
    ends.dedup();
    ends.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn is_final(token: &Token) -> bool {
    token.is_mark() && is_among(token, FINAL_MARKS)
}

pub fn is_closer(token: &Token) -> bool {
    // German closes a quotation with what opens one in French.
    is_among(token, CLOSING_BRACKETS) || (is_among(token, "\"'«‹") && !token.follows_space)
}

fn is_among(token: &Token, marks: &str) -> bool {
    token
        .text
        .parse()
        .is_ok_and(|mark: char| marks.contains(mark))
}

/// Where the next sentence begins, if this token ends one.
fn end_after(text: &Text<'_>, at: usize, abbreviations: &[String]) -> Option<usize> {
    let (word, mark) = (text.before(at), text.token(at));
    if !is_final(mark) || is_final(text.token(at + 1)) {
        return None;
    }
    let end = text.on_over(at + 1, is_closer);
    let next = text.token(end);
    if !next.follows_space || (mark.is_in_name && next.is_in_name) {
        return None;
    }
    let is_stop = mark.text == ".";
    let is_listed = |list: &str| is_stop && list.split(' ').any(|short| short == word.lower);
    let is_own = is_stop && (abbreviations.iter()).any(|a| a.eq_ignore_ascii_case(&word.text));
    let is_doubtful = mark.is_in_name
        || mark.text == "…"
        || (is_stop && word.text == ".")
        || (is_stop && is_last_initial(text, at))
        || (!is_stop && end > at + 1)
        || (end > at + 1 && text.before(end).text == ")" && is_aside(text, at))
        || is_listed(ABBREVIATIONS);
    let is_end = !is_listed(TITLES) && !is_own && (!is_doubtful || next.is_capitalised());
    is_end.then_some(end)
}

/// "e.g.", "R.I.P."
fn is_last_initial(text: &Text<'_>, stop: usize) -> bool {
    let letter = text.before(stop);
    letter.kind == TokenKind::Word
        && letter.text.len() == 1
        && !letter.follows_space
        && text.token(stop.wrapping_sub(2)).text == "."
}

/// Whether the brackets around a token open in the middle of a sentence.
fn is_aside(text: &Text<'_>, at: usize) -> bool {
    let inside = text.back_over(at, |token| token.text != "(");
    inside > 1 && !is_final(text.token(inside - 2))
}
