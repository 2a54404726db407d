//! The log as rows of text.

use evc_terms::sentence::Voice;
use evc_vm::stage::{Journal, Line, Weight};

use super::style::{HEADING, QUIET, paint, printable};

/// A line stands further in for each event that it is part of, up to so many.
const MAX_INDENTS: u8 = 6;

pub(super) fn rows(lines: Vec<Line>) -> impl Iterator<Item = String> {
    let journal = Journal::from_iter(lines);
    (journal.lines.into_iter()).map(|(line, count)| row(&line, count))
}

fn row(line: &Line, count: usize) -> String {
    let mut words = Voice::default().say(&line.sentence);
    words.extend(line.cause.iter().map(|cause| format!(" ({cause})")));
    words.extend((count > 1).then(|| format!(" ×{count}")));
    let indent = "  ".repeat(1 + usize::from(line.depth.min(MAX_INDENTS)));
    match line.weight {
        Weight::Heading => paint(HEADING, &words),
        Weight::Major => indent + &printable(&words),
        Weight::Minor => indent + &paint(QUIET, &words),
    }
}
