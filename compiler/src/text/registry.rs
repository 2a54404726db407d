//! All rules for card text. A style makes several of one check, each with a code of its own.

use super::rules::*;
use super::{Finding, Subject, mismatch};
use crate::LintLevel;
use crate::model::Style;

type Run<'a> = Box<dyn Fn(&Subject<'_>) -> Vec<Finding> + 'a>;

pub(super) struct Rule<'a> {
    pub code: String,
    /// In Markdown. Its first paragraph is a summary.
    pub page: &'static str,
    /// What the style gives it, for the page.
    pub house_words: Vec<String>,
    /// Where the style and the project say nothing.
    pub level: LintLevel,
    pub reach: Reach,
    pub run: Run<'a>,
}

/// What a rule is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    AllText,
    /// All but flavour.
    RulesText,
    /// The whole text of a card of the game, if a person wrote some of it.
    Behaviour,
}

pub(super) fn rules(style: &Style) -> Vec<Rule<'_>> {
    let _ = style;
    vec![
        Rule::new("spacing", spacing::PAGE, spacing::check).reach(Reach::AllText),
        Rule::new("text-mismatch", mismatch::PAGE, mismatch::checker()).reach(Reach::Behaviour),
    ]
}

impl<'a> Rule<'a> {
    fn new(
        code: impl Into<String>,
        page: &'static str,
        run: impl Fn(&Subject<'_>) -> Vec<Finding> + 'a,
    ) -> Self {
        Self {
            code: code.into(),
            page,
            house_words: Vec::new(),
            level: LintLevel::Warn,
            reach: Reach::RulesText,
            run: Box::new(run),
        }
    }

    fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }
}
