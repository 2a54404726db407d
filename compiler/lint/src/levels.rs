//! How strictly each code is kept. A card has the last word, then the command line, then the
//! project, and then the style.

use std::collections::HashMap;

use evc_model::{Card, Code, Diagnostic, LevelSetting, LintLevel, Model};
use evc_terms::names;

use super::Page;

#[derive(Default)]
pub struct Levels(HashMap<String, LintLevel>);

impl Levels {
    pub fn new(model: &Model, pages: &[Page], chosen: &[(String, LintLevel)]) -> Self {
        let usual = (pages.iter()).filter_map(|page| Some((page.code.as_str(), page.level?)));
        let written = (model.style.levels.iter()).map(|set| (set.code.text.as_str(), set.level));
        let chosen = chosen.iter().map(|(code, level)| (code.as_str(), *level));
        let all = usual.chain(written).chain(chosen);
        Self(all.map(|(code, level)| (code.to_owned(), level)).collect())
    }

    pub fn of(&self, code: &str, card: Option<&Card>) -> LintLevel {
        let mut own = card.into_iter().flat_map(|card| &card.lint_levels);
        match own.rfind(|setting| setting.code.text == code) {
            Some(setting) => setting.level,
            None => self.0.get(code).copied().unwrap_or(LintLevel::Warn),
        }
    }

    /// None if it is a warning that is allowed.
    pub fn apply(&self, diagnostic: Diagnostic, card: Option<&Card>) -> Option<Diagnostic> {
        let level = self.of(diagnostic.code.as_str(), card);
        diagnostic.at_level(level)
    }
}

/// The levels in the source that name no warning.
pub fn misspelt(settings: &[LevelSetting], pages: &[Page]) -> Vec<Diagnostic> {
    (settings
        .iter()
        .filter_map(|setting| refusal(setting, pages)))
    .collect()
}

fn refusal(setting: &LevelSetting, pages: &[Page]) -> Option<Diagnostic> {
    let (code, site) = (&setting.code.text, setting.code.site);
    let error = |message: String| Diagnostic::error(Code::UnknownCode, site, message);
    match pages.iter().find(|page| page.code == *code) {
        Some(page) if page.level.is_some() => None,
        Some(_) => Some(error(format!("`{code}` is always an error"))),
        None => {
            let warnings = pages.iter().filter(|page| page.level.is_some());
            let meant = names::closest(code, warnings.map(|page| page.code.as_str()));
            let unknown = error(format!("there is no rule called `{code}`")).suggest(meant);
            Some(unknown.help("`evc explain` lists the rules."))
        }
    }
}
