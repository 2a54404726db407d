//! Tells a person where two cards part, by the texts that we would write for them.

use std::ops::Range;

use evc_terms::markup;

use super::Mismatch;
use super::clash::Clash;
use crate::words;

/// `said` and `done` are the generated texts of what a person has `written`, and of the card.
pub fn mismatch(written: &str, said: &str, done: &str) -> Mismatch {
    let [said, done] = [said, done].map(|text| Vec::from_iter(text.split_whitespace()));
    let bare = |word: &&str| word.trim_matches(['.', ',', ';']).to_lowercase();
    let is_same = |(one, other): &(&&str, &&str)| bare(one) == bare(other);
    let start = said.iter().zip(&done).take_while(is_same).count();
    let same_at_end = said[start..]
        .iter()
        .rev()
        .zip(done[start..].iter().rev())
        .take_while(is_same)
        .count();
    // A number or a small word alone says little.
    let ends_a_clause = |words: &[&str]| {
        words[..words.len() - same_at_end]
            .last()
            .is_some_and(|it| it.ends_with(['.', ',', ';']))
    };
    let is_short = [&said, &done]
        .iter()
        .all(|words| words.len() - same_at_end - start < 2);
    let context =
        usize::from(is_short && same_at_end > 0 && !(ends_a_clause(&said) && ends_a_clause(&done)));
    let [own, real] = [&said, &done].map(|words| {
        words[start..words.len() - same_at_end + context]
            .join(" ")
            .trim_matches(['.', ',', ';'])
            .to_owned()
    });
    let place = find(written, &own).unwrap_or(0..written.len());
    let message = match (own.is_empty(), real.is_empty()) {
        (true, _) => format!("the behaviour has `{real}`, but the text leaves that out"),
        (_, true) => format!("the text says `{own}`, but the behaviour has no such thing"),
        _ => format!("the text says `{own}`, but the behaviour has `{real}`"),
    };
    Mismatch { place, message }
}

/// The place of these words, or else of the first of them that the text has just once.
fn find(written: &str, wanted: &str) -> Option<Range<usize>> {
    let (words, wanted) = (words::of_phrase(written), words::plain(wanted));
    let only = |wanted: &[String]| {
        let mut runs = words
            .windows(wanted.len().max(1))
            .filter(|run| run.iter().map(|it| &it.text).eq(wanted));
        let run = runs.next().filter(|_| runs.next().is_none())?;
        Some(run[0].range.start..run[run.len() - 1].range.end)
    };
    only(&wanted).or_else(|| {
        wanted
            .chunks(1)
            .filter(|it| it[0].contains(char::is_alphanumeric))
            .find_map(only)
    })
}

pub fn misprint(written: &str, place: Range<usize>) -> Mismatch {
    let words = markup::plain(&written[place.clone()]).replace('\n', " ");
    let message = format!("the text says `{words}`, but that card prints otherwise");
    Mismatch { place, message }
}

pub fn clash(written: &str, (said, done): Clash<'_>) -> Mismatch {
    let [said, done] = [said, done].map(|part| match &*part.word {
        "you" => "your",
        "AtLeast" => "at least",
        "AtMost" => "at most",
        "Add" => "+",
        "Subtract" => "-",
        "Set" => "a fixed number",
        "true" => "gains",
        "false" => "loses",
        "" => "any card",
        word => word,
    });
    Mismatch {
        place: find(written, said).unwrap_or(0..written.len()),
        message: format!("the text says `{said}`, but the behaviour has `{done}`"),
    }
}
