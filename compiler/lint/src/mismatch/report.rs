//! Turns differences into findings, one for each mistake.

use std::ops::Range;

use super::comparison::{Comparison, Difference};
use super::reading::Reading;
use crate::{Finding, Text};

pub(super) fn findings(comparison: &Comparison<'_>, differences: Vec<Difference>) -> Vec<Finding> {
    let described = comparison.card.described.as_str();
    let written = comparison.said.text.written;
    let mut findings: Vec<Finding> = Vec::new();
    let (claims, omissions) = paired(differences);
    let mut reported: Vec<Range<usize>> = Vec::new();
    for (said, done) in claims {
        // One clause that is wrong shows in several of its words.
        let clause = comparison.said.clause(said.start);
        if !reported.contains(&clause) {
            reported.push(clause);
            findings.push(claim(comparison, &said, done.as_ref()));
        }
    }
    // What a wrong text leaves out is mostly the right word, which has been reported.
    if findings.is_empty() {
        findings.extend(omissions.first().map(|done| omission(comparison, done)));
    }
    let offer = |finding: Finding| match described {
        "" => finding.help("The card has no behaviour. Give it one, or mark it as a `draft`."),
        _ => finding
            .help(format!("Its behaviour reads: {}", plain(described)))
            .help("Mend the text or the behaviour, or leave the text out to have it written.")
            .edit(0..written.len(), described)
            .unsure(),
    };
    findings.into_iter().map(offer).collect()
}

type Claim = (Range<usize>, Option<Range<usize>>);

/// Gives each addition the omission that it stands in place of, and the omissions that are left.
fn paired(differences: Vec<Difference>) -> (Vec<Claim>, Vec<Range<usize>>) {
    let (mut claims, mut omissions): (Vec<_>, Vec<_>) =
        (differences.into_iter()).partition(|difference| difference.said.is_some());
    for claim in claims.iter_mut().filter(|claim| claim.done.is_none()) {
        let same = omissions
            .iter()
            .position(|other| other.aspect == claim.aspect);
        claim.done = same.and_then(|index| omissions.remove(index).done);
    }
    claims.sort_by_key(|claim| claim.done.is_none());
    let claims = claims
        .into_iter()
        .filter_map(|claim| Some((claim.said?, claim.done)));
    let omissions = omissions.into_iter().filter_map(|omission| omission.done);
    (claims.collect(), omissions.collect())
}

fn claim(comparison: &Comparison<'_>, said: &Range<usize>, done: Option<&Range<usize>>) -> Finding {
    let text = &comparison.said;
    let range = text.text.range_of(text.tokens_of(said));
    let words = text.quote(said);
    match done.map(|done| comparison.done.quote(done)) {
        Some(truth) => Finding::new(
            range,
            format!("the text says `{words}`, but the behaviour has `{truth}`"),
        ),
        None => Finding::new(
            range,
            format!("the text says `{words}`, but the behaviour has no such thing"),
        ),
    }
}

fn omission(comparison: &Comparison<'_>, done: &Range<usize>) -> Finding {
    let behaviour: &Reading<'_> = &comparison.done;
    let clause = behaviour.clause(done.start);
    let clause = clause.start.min(done.start)..clause.end.max(done.end);
    let (words, context) = (behaviour.quote(done), behaviour.quote(&clause));
    let message = match words == context {
        true => format!("the behaviour has `{words}`, but the text leaves that out"),
        false => format!("the behaviour has `{context}`, but the text leaves out `{words}`"),
    };
    Finding::new(0..comparison.said.text.written.len(), message)
}

/// Without markup.
fn plain(described: &str) -> String {
    let text = Text::without_names(described);
    super::reading::quote(&text.tokens)
}
