//! Turns differences into findings, one for each mistake.

use std::ops::Range;

use evc_text::summary::Quote;

use super::Scope;
use super::comparison::{Aspect, Comparison, Difference};
use crate::Finding;

pub(super) fn findings(
    comparison: &Comparison<'_>,
    mut differences: Vec<Difference>,
    scope: Scope,
) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    differences.retain(|it| {
        scope == Scope::All || matches!(it.aspect, Aspect::Amount | Aspect::Side | Aspect::Cards)
    });
    let (mut claims, mut omissions) = paired(differences);
    if scope == Scope::Contradictions {
        claims.retain(|(_, done)| done.is_some());
        omissions.clear();
    }
    let mut reported: Vec<Range<usize>> = Vec::new();
    for (said, done) in claims {
        // One clause that is wrong shows in several of its words.
        let clause = comparison.text.clause(said.start);
        if !reported.contains(&clause) {
            reported.push(clause);
            findings.push(claim(comparison, &said, done.as_ref()));
        }
    }
    // What a wrong text leaves out is mostly the right word, which has been reported.
    if findings.is_empty() {
        findings.extend(omissions.first().map(|done| omission(comparison, done)));
    }
    findings
}

type Claim = (Range<usize>, Option<Quote>);

/// Gives each addition the omission that it stands in place of, and the omissions that are left.
fn paired(differences: Vec<Difference>) -> (Vec<Claim>, Vec<Quote>) {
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

fn claim(comparison: &Comparison<'_>, said: &Range<usize>, done: Option<&Quote>) -> Finding {
    let text = &comparison.text;
    let range = text.text.range_of(text.tokens_of(said));
    let words = text.quote(said);
    match done.map(|done| &done.words) {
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

fn omission(comparison: &Comparison<'_>, done: &Quote) -> Finding {
    let (words, context) = (&done.words, &done.clause);
    let message = match words.eq_ignore_ascii_case(context) {
        true => format!("the behaviour has `{words}`, but the text leaves that out"),
        false => format!("the behaviour has `{context}`, but the text leaves out `{words}`"),
    };
    Finding::new(0..comparison.text.text.written.len(), message)
}
