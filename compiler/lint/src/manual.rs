//! A page for each code that a diagnostic can have.

use evc_model::{LintLevel, Style};

use super::registry::{self, Rule};

/// Each page begins with `## code`, and a warning's with `## code (warning)`.
const COMPILER_CODES: &str = include_str!("codes.md");

/// What a code means, and what to do about it.
#[derive(Clone, Debug)]
pub struct Page {
    pub code: String,
    /// In Markdown. Its first paragraph is a summary.
    pub text: String,
    /// How strictly it is kept where nothing else is said. None if it is always an error.
    pub level: Option<LintLevel>,
    /// It is a rule for card text.
    pub is_for_text: bool,
}

impl Page {
    /// The codes for names that are not declared, such as `unknown-zone`, share a page.
    pub fn find<'a>(pages: &'a [Self], code: &str) -> Option<&'a Self> {
        let page = |code: &str| pages.iter().find(|page| page.code == code);
        page(code).or_else(|| page("unknown-word").filter(|_| code.starts_with("unknown-")))
    }

    /// One line.
    pub fn summary(&self) -> String {
        let paragraph = self.text.lines().take_while(|line| !line.is_empty());
        paragraph.collect::<Vec<_>>().join(" ")
    }
}

/// The rules for text under this style, and then the compiler's own codes.
pub fn pages(style: &Style) -> Vec<Page> {
    let mut rules = registry::rules(style);
    rules.extend(super::proof::rules(None));
    let sections = COMPILER_CODES.split("\n## ").skip(1);
    let of_rules = rules.iter().map(|rule| rule_page(rule, style));
    of_rules.chain(sections.filter_map(compiler_page)).collect()
}

fn rule_page(rule: &Rule<'_>, style: &Style) -> Page {
    let mut text = rule.page.trim().to_owned();
    if !rule.house_words.is_empty() {
        text += &format!("\n\nIn this game:\n\n- {}", rule.house_words.join("\n- "));
    }
    let written = style.levels.iter().rfind(|set| set.code.text == rule.code);
    Page {
        code: rule.code.clone(),
        text,
        level: Some(written.map_or(rule.level, |setting| setting.level)),
        is_for_text: true,
    }
}

fn compiler_page(section: &str) -> Option<Page> {
    let (heading, text) = section.split_once('\n')?;
    let warning = heading.trim().strip_suffix(" (warning)");
    Some(Page {
        code: warning.unwrap_or(heading.trim()).to_owned(),
        text: text.trim().to_owned(),
        level: warning.map(|_| LintLevel::Warn),
        is_for_text: false,
    })
}
