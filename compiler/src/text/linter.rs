//! Runs the rules on one text after another.

use evc_runtime::Rules;
use evc_runtime::bytecode::DesignId;
use evc_runtime::bytecode::layout::Proofreader;

use super::card_names::CardNames;
use super::levels::{self, Levels};
use super::proof::{self, Proof};
use super::registry::{self, Reach, Rule};
use super::{Finding, Page, Subject, Text, TextTable, cards};
use crate::model::Model;
use crate::{Diagnostic, LintLevel, Sources};

type MakeProofreader = fn(&Rules) -> Box<dyn Proofreader>;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LintOptions {
    /// Codes, each with a level that overrides the project's. The last one for a code counts.
    pub levels: Vec<(String, LintLevel)>,
    /// Texts to check in place of the game's own. The game's warnings are then left out.
    pub table: Option<TextTable>,
    /// `evc_render::proofreader`. Without it, nothing is said of how cards will be drawn.
    pub proofreader: Option<MakeProofreader>,
}

/// Adds what the rules find, and gives all warnings their level. Text is checked only in a game
/// that has compiled to `rules`.
pub(crate) fn lint(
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
    let levels = Levels::new(model, pages, &options.levels);
    let leveled = std::mem::take(diagnostics).into_iter().filter_map(|found| {
        let id = (found.card.as_ref()).and_then(|name| model.card_names.get(name));
        levels.apply(found, id.map(|&id| model.card(id)))
    });
    diagnostics.extend(leveled);
    if options.table.is_some() {
        diagnostics.retain(|diagnostic| diagnostic.is_error() && !diagnostic.is_denied);
    }
    if rules.is_none() {
        return;
    }
    diagnostics.extend(levels::misspelt(model, pages));
    let mut linter = Linter {
        model,
        names: CardNames::of(model),
        rules: registry::rules(&model.style),
        levels,
    };
    linter.rules.extend(proof::rules(proof.as_ref()));
    diagnostics.extend(match &options.table {
        Some(table) => table.lint(&mut linter, sources),
        None => cards::lint(&linter, sources),
    });
    diagnostics.sort_by_key(|diagnostic| diagnostic.site);
    diagnostics.dedup();
}

pub(super) struct Linter<'a> {
    pub model: &'a Model,
    pub names: CardNames,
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
    pub is_generated: bool,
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
        let text = Text::read(passage.written, &self.names, passage.name);
        let subject = Subject {
            text: &text,
            is_flavor: passage.is_flavor.unwrap_or(false),
            is_whole: passage.is_whole,
            limit: passage.limit,
            name: passage.name,
            design: passage.design,
            is_generated: passage.is_generated,
            model: self.model,
        };
        let card = passage.design.map(|id| self.model.card(id));
        let applies = |rule: &&Rule<'_>| {
            is_wanted(rule.reach)
                && (rule.reach != Reach::RulesText || !subject.is_flavor)
                && self.levels.of(&rule.code, card) != LintLevel::Allow
        };
        let mut found = Vec::new();
        for rule in self.rules.iter().filter(applies) {
            let findings = (rule.run)(&subject).into_iter();
            found.extend(findings.map(|finding| (rule.code.as_str(), finding)));
        }
        found
    }
}
