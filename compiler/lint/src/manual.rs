//! A page for each code that a diagnostic can have.

use evc_model::{Code, LintLevel, Severity, Style};

use super::registry::{self, Rule};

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
    pub fn find<'a>(pages: &'a [Self], code: &str) -> Option<&'a Self> {
        pages.iter().find(|page| page.code == code)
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
    let of_rules = rules.iter().map(|rule| rule_page(rule, style));
    of_rules
        .chain(Code::ALL.iter().map(compiler_page))
        .collect()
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

fn compiler_page(code: &Code) -> Page {
    Page {
        code: code.to_string(),
        text: code.page(),
        level: (code.usual_severity() == Severity::Warning).then_some(LintLevel::Warn),
        is_for_text: false,
    }
}
