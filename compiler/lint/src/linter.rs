//! Runs the rules on one text after another.

use std::collections::HashSet;
use std::ops::Range;

use evc_bytecode::DesignId;
use evc_model::{Diagnostic, LintLevel, Model, Sources};
use evc_text::House;
use evc_text::prose::Text;
use evc_vm::{Proofreader, Rules};

use super::levels::{self, Levels};
use super::proof::{self, Proof};
use super::registry::{self, Reach, Rule};
use super::{Finding, Page, Subject, TextTable, cards};

type MakeProofreader = fn(&Rules) -> Box<dyn Proofreader>;

#[derive(Clone, Debug, Default)]
pub struct LintOptions {
    /// Codes, each with a level that overrides the project's. The last one for a code counts.
    pub levels: Vec<(String, LintLevel)>,
    /// Texts to check in place of the game's own. The game's warnings are then left out.
    pub table: Option<TextTable>,
    /// Checks no text, for a caller that only wants the game.
    pub skips_text: bool,
    /// `evc_render::proofreader`. Without it, nothing is said of how cards will be drawn.
    pub proofreader: Option<MakeProofreader>,
}

/// Adds what the rules find, and gives all warnings their level. Text is checked only in a game
/// that has compiled to `rules`.
pub fn lint(
    (model, rules): (&Model, Option<&Rules>),
    pages: &[Page],
    options: &LintOptions,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let proof = (rules.zip(options.proofreader)).map(|(rules, make)| Proof {
        rules,
        reader: make(rules),
    });
    diagnostics.extend(
        proof
            .iter()
            .flat_map(|proof| proof.check_faces(model, sources)),
    );
    *diagnostics = at_levels(model, pages, options, std::mem::take(diagnostics));
    if options.table.is_some() {
        diagnostics.retain(|diagnostic| diagnostic.is_error() && !diagnostic.is_denied);
    }
    if rules.is_none() || options.skips_text {
        return;
    }
    diagnostics.extend(levels::misspelt(model, pages));
    let mut linter = Linter {
        model,
        house: House::of(model),
        rules: registry::rules(&model.style),
        levels: Levels::new(model, pages, &options.levels),
    };
    linter.rules.extend(proof::rules(proof.as_ref()));
    diagnostics.extend(match &options.table {
        Some(table) => table.lint(&mut linter, sources),
        None => cards::lint(&linter, sources),
    });
}

/// Leaves out the warnings that are allowed, and makes errors of those that are denied.
pub fn at_levels(
    model: &Model,
    pages: &[Page],
    options: &LintOptions,
    diagnostics: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let levels = Levels::new(model, pages, &options.levels);
    let leveled = diagnostics.into_iter().filter_map(|found| {
        let id = (found.card.as_ref()).and_then(|name| model.card_names.get(name));
        levels.apply(found, id.map(|&id| model.card(id)))
    });
    leveled.collect()
}

pub(super) struct Linter<'a> {
    pub model: &'a Model,
    pub house: House,
    pub levels: Levels<'a>,
    rules: Vec<Rule<'a>>,
}

/// A text to check, and what is known of its card. See [`Subject`].
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    pub written: &'a str,
    pub name: &'a str,
    pub design: Option<DesignId>,
    /// None where only the text can tell.
    pub is_flavor: Option<bool>,
    pub is_whole: bool,
    pub limit: Option<u32>,
}

/// A finding, with the code of its rule.
pub(super) type Found<'a> = (&'a str, Finding);

impl Linter<'_> {
    /// What the rules find that judge a text by itself.
    pub fn conventions(&self, passage: Passage<'_>) -> Vec<Found<'_>> {
        self.run(passage, |reach| reach != Reach::Behaviour)
    }

    /// What the rules find that compare a text with its card.
    pub fn comparisons(&self, passage: Passage<'_>) -> Vec<Found<'_>> {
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
            prose: prose(&text, is_flavor),
            house: &self.house,
            model: self.model,
        };
        let card = passage.design.map(|id| self.model.card(id));
        let is_all_prose = is_flavor && text.closing_start == text.tokens.len();
        let applies = |rule: &&Rule<'_>| {
            is_wanted(rule.reach)
                && !(rule.reach == Reach::RulesText && is_all_prose)
                && self.levels.of(&rule.code, card) != LintLevel::Allow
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
