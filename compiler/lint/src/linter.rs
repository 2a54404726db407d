//! Runs the rules on one text after another.

use std::collections::HashSet;
use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::{Card, LintLevel, Model, Sources};
use evc_read::LazyReader;
use evc_text::House;
use evc_text::prose::Text;

use super::finding::Found;
use super::levels::Levels;
use super::proof::{self, Proof};
use super::registry::{self, Reach, Rule};
use super::subject::{PrintedBy, Subject};

/// It is cheap to make. Of the model's cards it needs no more than their names and kinds.
pub struct Linter<'a> {
    pub(super) model: &'a Model,
    pub(super) proof: Option<&'a Proof>,
    pub(super) sources: &'a Sources,
    house: &'a House,
    reader: &'a LazyReader,
    levels: &'a Levels,
    rules: Vec<Rule<'a>>,
}

/// A text to check, and what is known of its card. See [`Subject`].
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    pub written: &'a str,
    pub name: &'a str,
    pub design: Option<DesignId>,
    pub card: Option<&'a Card>,
    pub printed_by: PrintedBy<'a>,
    /// None where only the text can tell.
    pub is_flavor: Option<bool>,
    pub is_whole: bool,
    pub limit: Option<u32>,
}

impl<'a> Linter<'a> {
    pub fn new(
        (model, sources): (&'a Model, &'a Sources),
        (house, reader): (&'a House, &'a LazyReader),
        levels: &'a Levels,
        proof: Option<&'a Proof>,
    ) -> Self {
        let mut rules = registry::rules(&model.style);
        rules.extend(proof::rules(proof));
        Self {
            model,
            proof,
            sources,
            house,
            reader,
            levels,
            rules,
        }
    }

    /// What the rules find that judge a text by itself.
    pub(super) fn conventions(&self, passage: Passage<'_>) -> Vec<Found<'_>> {
        self.run(passage, |reach| reach != Reach::Behaviour)
    }

    /// What the rules find that compare a text with its card.
    pub(super) fn comparisons(&self, passage: Passage<'_>) -> Vec<Found<'_>> {
        self.run(passage, |reach| reach == Reach::Behaviour)
    }

    fn run(&self, passage: Passage<'_>, is_wanted: fn(Reach) -> bool) -> Vec<Found<'_>> {
        let text = self.house.read(passage.written, passage.name);
        let is_flavor = passage.is_flavor.unwrap_or_else(|| seems_flavor(&text));
        let subject = Subject {
            text: &text,
            is_flavor,
            is_whole: passage.is_whole,
            limit: passage.limit,
            name: passage.name,
            design: passage.design,
            card: passage.card,
            printed_by: passage.printed_by,
            prose: prose(&text, is_flavor),
            house: self.house,
            model: self.model,
            sources: self.sources,
            reader: self.reader,
        };
        let is_all_prose = is_flavor && text.closing_start == text.tokens.len();
        let applies = |rule: &&Rule<'_>| {
            is_wanted(rule.reach)
                && !(rule.reach == Reach::RulesText && is_all_prose)
                && self.levels.of(&rule.code, passage.card) != LintLevel::Allow
        };
        let mut found: Vec<Found<'_>> = Vec::new();
        for rule in self.rules.iter().filter(applies) {
            let mut findings = (rule.run)(&subject);
            if rule.reach == Reach::RulesText {
                findings.retain(|f| !subject.prose.iter().any(|p| p.contains(&f.range.start)));
            }
            if rule.only_capitalises && !findings.is_empty() {
                let mended = capitalised_places(&found);
                findings.retain(|finding| !mended.contains(&finding.range.start));
            }
            found.extend(findings.into_iter().map(|f| (rule.code.as_str(), f)));
        }
        found
    }
}

/// Where an edit leaves no small letter at the start of the word that it mends.
fn capitalised_places(found: &[Found<'_>]) -> HashSet<usize> {
    let edits = found.iter().flat_map(|(_, finding)| &finding.edits);
    let capitals = edits.filter(|(_, new)| new.starts_with(|c: char| c.is_uppercase() || c == '"'));
    capitals.map(|(range, _)| range.start).collect()
}

fn seems_flavor(text: &Text<'_>) -> bool {
    let is_italic = text.tokens.first().is_some_and(|token| token.is_italic);
    is_italic && !text.reads_as_effect(0..text.closing_start)
}

fn prose(text: &Text<'_>, is_flavor: bool) -> Vec<Range<usize>> {
    let is_italic = |tokens: &Range<usize>| {
        (text.tokens[tokens.clone()].iter()).all(|token| token.is_italic || token.is_mark())
    };
    let has_upright = !is_italic(&(0..text.closing_start));
    let is_prose = |sentence: &&Range<usize>| {
        let is_aside =
            || has_upright && is_italic(sentence) && !text.reads_as_effect((*sentence).clone());
        sentence.start < text.closing_start && (is_flavor || is_aside())
    };
    let sentences = text.sentences.iter().filter(is_prose);
    sentences
        .map(|tokens| text.range_of(tokens.clone()))
        .collect()
}
