//! Finds flavour that is upright, and effects that are in italics.

use std::ops::Range;

use evc_terms::markup::Tag;
use evc_text::prose::{Text, Token};

use super::markup;
use crate::finding::edited;
use crate::{Finding, Subject};

pub const PAGE: &str = "
Flavour is all in italics, and the text of an effect is not.

Players skip italics when they look for what a card does, so only a reminder in brackets may have
them. A card with no effect has flavour, which set phrases such as the limit sentence may follow,
upright. With `plain cards have flavor` in the
`style` block, it may not be blank. A `flavor` line needs no tags, since the compiler adds them.

    wrong:  [i]Draw a card.[/i]    Quack.            (on a card with no effect)
    right:  Draw a card.           [i]Quack.[/i]

`--fix` adds or removes the tags.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let text = subject.text;
    if !markup::faults(text).is_empty() {
        return Vec::new();
    }
    let finding = match (subject.is_flavor, subject.is_whole) {
        (true, true) => whole_flavor(subject),
        (true, false) => needless_tags(text),
        (false, _) => italic_effect(subject),
    };
    finding.into_iter().collect()
}

fn italic_effect(subject: &Subject<'_>) -> Option<Finding> {
    let text = subject.text;
    let mut depth = 0_usize;
    let outside_brackets = text.tokens.iter().filter(|token| {
        depth += usize::from(token.is_one_of("("));
        let is_inside = depth > 0;
        depth = depth.saturating_sub(usize::from(token.is_one_of(")")));
        !is_inside
    });
    let range = span(outside_brackets.filter(|token| token.is_italic))?;
    let finding = Finding::new(range, "the text of an effect is not in italics");
    // Prose after an effect would read as a rule if it stood upright.
    let has_prose = !subject.prose.is_empty();
    Some(without_italics(text, finding).sure_if(!has_prose))
}

fn needless_tags(text: &Text<'_>) -> Option<Finding> {
    let message = "a `flavor` is in italics without any tag";
    let finding = Finding::new(italic_tags(text).next()?.range.clone(), message);
    Some(without_italics(text, finding))
}

fn whole_flavor(subject: &Subject<'_>) -> Option<Finding> {
    let text = subject.text;
    let (prose, closing) = text.tokens.split_at(text.closing_start);
    let upright = span(prose.iter().filter(|t| !t.is_italic && !t.is_mark()));
    let slanted = span(closing.iter().filter(|t| t.is_italic && !t.is_mark()));
    let finding = match (upright, slanted) {
        (Some(range), _) => Finding::new(range, "a card with no effect has its text in italics"),
        (_, Some(range)) => Finding::new(range, "this is a rule, and is not in italics"),
        _ if prose.is_empty() && subject.style().plain_cards_have_flavor => {
            let message = "this card has no effect, and no flavour text";
            let blank = Finding::new(0..text.written.len(), message);
            return Some(blank.help("Give it a line of flavour."));
        }
        _ => return None,
    };
    let Some(words) = span(prose.iter()) else {
        return Some(without_italics(text, finding));
    };
    // Upright words that read as an effect may mean that the behaviour is missing.
    let is_missing = subject.design.is_some() && text.reads_as_effect(0..prose.len());
    let mended = in_italics(text, words, &finding);
    Some(mended.unwrap_or(finding).sure_if(!is_missing))
}

/// Other tags may hold the words, or lie within them, so the first nesting that works is taken.
fn in_italics(text: &Text<'_>, words: Range<usize>, finding: &Finding) -> Option<Finding> {
    const MOST_TAGS: usize = 4;
    let places = |gap: Range<usize>| -> Vec<usize> {
        let tags = text
            .tags
            .iter()
            .filter(|tag| gap.contains(&tag.range.start));
        let after_tags = tags.take(MOST_TAGS).map(|tag| tag.range.end);
        std::iter::once(gap.start).chain(after_tags).collect()
    };
    let next = text.tokens.get(text.closing_start);
    let stops = places(words.end..next.map_or(text.written.len(), |token| token.range.start));
    for start in places(0..words.start) {
        for &stop in &stops {
            let upright = without_italics(text, finding.clone());
            let mended = upright.edit(start..start, "[i]").edit(stop..stop, "[/i]");
            let result = edited(text.written, &mended.edits);
            if markup::faults(&Text::without_names(&result)).is_empty() {
                return Some(mended);
            }
        }
    }
    None
}

fn italic_tags<'a>(text: &'a Text<'_>) -> impl Iterator<Item = &'a Tag<'a>> {
    text.tags.iter().filter(|tag| tag.name == "i")
}

fn without_italics(text: &Text<'_>, finding: Finding) -> Finding {
    italic_tags(text).fold(finding, |finding, tag| finding.edit(tag.range.clone(), ""))
}

/// From the first of the tokens to the last.
fn span<'a>(mut tokens: impl Iterator<Item = &'a Token>) -> Option<Range<usize>> {
    let first = tokens.next()?;
    Some(first.range.start..tokens.last().unwrap_or(first).range.end)
}
