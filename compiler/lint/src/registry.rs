//! All rules for card text. A style makes several of one check, each with a code of its own.

use evc_model::{GlossaryEntry, LintLevel, Style, TagStyle};
use evc_terms::names::listed;

use super::rules::*;
use super::{Finding, Subject, mismatch};

type Run<'a> = Box<dyn Fn(&Subject<'_>) -> Vec<Finding> + Sync + 'a>;

pub(super) struct Rule<'a> {
    pub code: String,
    /// In Markdown. Its first paragraph is a summary.
    pub page: &'static str,
    /// What the style gives it, for the page.
    pub house_words: Vec<String>,
    /// Where the style and the project say nothing.
    pub level: LintLevel,
    pub reach: Reach,
    /// It gives way where an earlier rule puts in the capital anyway.
    pub only_capitalises: bool,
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
    let terms = style.terms.iter().map(|term| &term.words);
    let mut rules = vec![
        Rule::new("card-name", card_name::PAGE, card_name::check),
        Rule::new("plural", plural::PAGE, plural::check),
        Rule::new("imperative", imperative::PAGE, imperative::check)
            .off()
            .house("The set phrases are", &style.set_phrases),
        Rule::new(
            "sequence-semicolon",
            sequence_semicolon::PAGE,
            sequence_semicolon::check,
        )
        .off(),
        Rule::new(
            "self-reference",
            self_reference::PAGE,
            self_reference::check,
        )
        .off(),
        Rule::new("term-caps", term_caps::PAGE, term_caps::checker(style))
            .house("The terms are", terms),
        Rule::new("icon-misuse", icon_misuse::PAGE, icon_misuse::check)
            .house("The icons are", &style.icons),
    ];
    rules.extend(style.tags.iter().flat_map(tag_rules));
    rules.extend(named_rules(style));
    rules.extend(glossary_rules(style));
    rules.extend(rules_for_all_text(style).map(|rule| rule.reach(Reach::AllText)));
    let mismatch = Rule::new("text-mismatch", mismatch::PAGE, mismatch::check);
    let unread = Rule::new("text-unread", mismatch::UNREAD_PAGE, mismatch::unread).off();
    rules.extend([mismatch, unread].map(|rule| rule.reach(Reach::Behaviour)));
    rules
}

fn rules_for_all_text(style: &Style) -> [Rule<'_>; 6] {
    [
        Rule::new("markup", markup::PAGE, markup::check),
        Rule::new("flavor-style", flavor_style::PAGE, flavor_style::check),
        Rule::new("spacing", spacing::PAGE, spacing::check),
        Rule::new(
            "end-punctuation",
            end_punctuation::PAGE,
            end_punctuation::check,
        ),
        Rule::new(
            "limit-sentence",
            limit_sentence::PAGE,
            limit_sentence::check,
        )
        .house("The sentence is", &style.limit_sentence),
        Rule {
            only_capitalises: true,
            ..Rule::new(
                "sentence-start",
                sentence_start::PAGE,
                sentence_start::check,
            )
        },
    ]
}

fn tag_rules(tags: &TagStyle) -> [Rule<'_>; 3] {
    let rule = |ending: &str, page, check: fn(&Subject<'_>, &TagStyle) -> Vec<Finding>| {
        let code = format!("{}-{ending}", tags.called);
        Rule::new(code, page, move |subject| check(subject, tags))
            .house("The tags are", &tags.names)
    };
    [
        rule("icon", tag_icon::PAGE, tag_icon::check),
        rule("caps", tag_caps::PAGE, tag_caps::check),
        rule("noun", tag_noun::PAGE, tag_noun::check).house("The nouns are", &tags.nouns),
    ]
}

/// Those whose whole code the style gives.
fn named_rules(style: &Style) -> impl Iterator<Item = Rule<'_>> {
    let name_matches = style.name_matches.iter().map(|own| {
        Rule::new(&own.code, name_match::PAGE, name_match::checker(own))
            .house("It is for", &own.words)
    });
    let pronouns = style.pronouns.iter().map(|own| {
        Rule::new(&own.code, pronoun::PAGE, |subject| {
            pronoun::check(subject, own)
        })
        .house("It is for", &own.nouns)
    });
    name_matches.chain(pronouns)
}

/// Glossaries with one code are one rule, so that an expansion can add to its game's.
fn glossary_rules(style: &Style) -> impl Iterator<Item = Rule<'_>> {
    let mut codes = vec!["glossary"];
    for glossary in &style.glossaries {
        if !codes.contains(&glossary.code.as_str()) {
            codes.push(&glossary.code);
        }
    }
    codes.into_iter().map(|code| {
        let glossaries = style
            .glossaries
            .iter()
            .filter(|glossary| glossary.code == code);
        let entries: Vec<&GlossaryEntry> = glossaries.flat_map(|g| &g.entries).collect();
        let rule = Rule::new(code, glossary::PAGE, glossary::checker(&entries));
        entries.iter().fold(rule, |rule, entry| {
            rule.house(
                &format!("\"{}\" stands for", entry.preferred),
                &entry.avoided,
            )
        })
    })
}

impl<'a> Rule<'a> {
    pub fn new(
        code: impl Into<String>,
        page: &'static str,
        run: impl Fn(&Subject<'_>) -> Vec<Finding> + Sync + 'a,
    ) -> Self {
        Self {
            code: code.into(),
            page,
            house_words: Vec::new(),
            level: LintLevel::Warn,
            reach: Reach::RulesText,
            only_capitalises: false,
            run: Box::new(run),
        }
    }

    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// It is a matter of taste, which a style must ask for.
    fn off(self) -> Self {
        let level = LintLevel::Allow;
        Self { level, ..self }
    }

    /// Adds a line of the style's own words to the page.
    fn house<'w>(mut self, lead: &str, words: impl IntoIterator<Item = &'w String>) -> Self {
        let quoted: Vec<String> = words.into_iter().map(|w| format!("\"{w}\"")).collect();
        if !quoted.is_empty() {
            (self.house_words).push(format!("{lead} {}.", listed(&quoted, "and")));
        }
        self
    }
}
