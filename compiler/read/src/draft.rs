//! Writes the behaviour of a draft into its source.

use std::ops::Range;

use evc_bytecode::Standing;
use evc_dsl::{AtomKind, Line};
use evc_model::{Card, Model};

use crate::Setting;
use crate::trial::Trial;

/// Whether it is a draft that has at most its keywords. One of a family has no source of its own.
pub fn is_open(card: &Card) -> bool {
    let does_nothing = card.abilities.is_empty() && card.play.roots().next().is_none();
    card.standing == Standing::Draft
        && does_nothing
        && card.family_path.is_empty()
        && card.first_level.is_none()
}

/// The source of the card with these lines in it. It stays a draft if it lacks an attribute.
pub fn filled(setting: Setting<'_>, lines: &[String]) -> Option<String> {
    let (real, mut trial) = (setting.card, Trial::new(setting));
    let source = setting.sources.text(real.site);
    let is_there = |line: &&String| {
        let tried = trial
            .compile(std::slice::from_ref(line))
            .ok()
            .filter(|it| is_open(it) && !it.behaviour.is_empty());
        let keywords = |card: &Card| {
            Vec::from_iter(
                card.printed
                    .iter()
                    .copied()
                    .filter(|&(id, _)| setting.model.attribute(id).is_keyword()),
            )
        };
        tried.is_some_and(|tried| keywords(&tried).iter().all(|it| real.printed.contains(it)))
    };
    let (_, new): (Vec<&String>, Vec<&String>) = lines.iter().partition(is_there);
    let rows: String = new
        .iter()
        .flat_map(|line| line.lines())
        .map(|row| format!("  {row}\n"))
        .collect();
    let card = evc_dsl::parse_item(source).lines.pop()?;
    let mut edits = vec![insertion(source, &card, rows)];
    if is_complete(setting.model, real) {
        edits.extend(draft_words(&card).map(|word| (with_its_gap(source, word), String::new())));
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
    let mut edited = source.to_owned();
    for (range, new) in edits {
        edited.replace_range(range, &new);
    }
    // A card that stood on one row is laid out anew.
    match source.contains('\n') {
        true => Some(edited),
        false => Some(evc_dsl::format(&edited).ok()?.trim_end().to_owned()),
    }
}

/// Before its texts, if those have rows of their own, or else at its end.
fn insertion(source: &str, card: &Line, rows: String) -> (Range<usize>, String) {
    let row_start = |at: usize| {
        Some(source[..at].trim_end_matches([' ', '\t']).len())
            .filter(|&it| source[..it].ends_with('\n'))
    };
    let is_a_text = |line: &&Line| {
        matches!(
            line.first_word(),
            Some("text" | "flavor" | "flavour" | "art")
        ) && line.comments_above.is_empty()
    };
    let texts = card
        .children()
        .iter()
        .find(is_a_text)
        .and_then(|line| row_start(line.span.start));
    let end = source.len() - 1;
    match texts.or_else(|| row_start(end)) {
        _ if card.body.is_none() => (source.len()..source.len(), format!(" {{\n{rows}}}")),
        Some(at) => (at..at, rows),
        None => (end..end, format!("\n{rows}")),
    }
}

fn is_complete(model: &Model, card: &Card) -> bool {
    (model.attribute_ids())
        .all(|(id, it)| !(it.is_required && it.is_for(card.kind)) || card.printed(id).is_some())
}

/// In its heading, and among its attributes.
fn draft_words(card: &Line) -> impl Iterator<Item = Range<usize>> {
    let fields = card
        .children()
        .iter()
        .filter(|line| line.body.is_none())
        .flat_map(|line| &line.atoms);
    let words = card
        .atoms
        .iter()
        .chain(fields)
        .filter(|atom| matches!(&atom.kind, AtomKind::Word(word) if word == "draft"));
    words.map(|atom| atom.span.range())
}

/// The word and the gap after it, or before it; or its whole row.
fn with_its_gap(source: &str, word: Range<usize>) -> Range<usize> {
    const GAP: [char; 3] = [' ', '\t', ','];
    let (before, after) = (
        source[..word.start].trim_end_matches(GAP),
        source[word.end..].trim_start_matches(GAP),
    );
    let end = source.len() - after.len();
    match (before.ends_with('\n'), after.starts_with('\n')) {
        (true, true) => before.len()..end + 1,
        (false, true) => before.len()..end,
        _ => word.start..end,
    }
}
