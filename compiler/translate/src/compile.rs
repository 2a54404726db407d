//! Makes a bundle's translation of the entries that can be trusted, and reports the others.

use std::collections::HashMap;

use evc_bytecode::{DesignId, Term, Translation};
use evc_model::{Code, Diagnostic, LintLevel, Site};
use evc_terms::translated::replace_slots;
use evc_vm::Rules;

use crate::language::Language;
use crate::messages::{Form, Level, Message, Messages};
use crate::po::{Entry, PoFile};
use crate::update::entries_for;

pub struct Compiled {
    pub translation: Translation,
    pub diagnostics: Vec<Diagnostic>,
    pub progress: Progress,
    /// Where each translation that is used stands, by its context.
    pub(crate) sites: HashMap<String, Site>,
}

/// How many of the game's messages are in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub missing: usize,
    pub stale: usize,
    pub wrong: usize,
}

impl Progress {
    pub fn left(self) -> usize {
        self.missing + self.stale + self.wrong
    }
}

/// The diagnostics point into the source that has the index `source`.
pub fn compile(
    file: &PoFile,
    source: u32,
    messages: &Messages<'_>,
    language: &Language,
) -> Compiled {
    let mut compiler = Compiler {
        messages,
        language,
        texts: HashMap::new(),
        compiled: Compiled {
            translation: Translation {
                language: language.code.clone(),
                plurals: language.plurals.clone(),
                ..Translation::default()
            },
            diagnostics: Vec::new(),
            progress: Progress::default(),
            sites: HashMap::new(),
        },
    };
    for (message, index) in messages.all.iter().zip(entries_for(file, messages)) {
        match index.map(|index| &file.entries[index]) {
            Some(entry) if entry.is_translated() && !entry.is_obsolete => {
                compiler.entry(message, entry, Site::in_file(source, entry.place.0.clone()));
            }
            _ => compiler.compiled.progress.missing += 1,
        }
    }
    compiler.add_card_texts();
    compiler.compiled.translation.left_in_english = compiler.compiled.progress.left();
    compiler.compiled
}

struct Compiler<'a> {
    messages: &'a Messages<'a>,
    language: &'a Language,
    /// The text of each card without its keywords and its flavour, where it is translated.
    texts: HashMap<DesignId, String>,
    compiled: Compiled,
}

impl Compiler<'_> {
    fn entry(&mut self, message: &Message<'_>, entry: &Entry, site: Site) {
        let (words, context) = (entry.translation(), &message.context);
        if entry.is_fuzzy() || !message.is_told_by(entry.english(), words) {
            self.compiled.progress.stale += 1;
            return self.report(message, stale(message, entry, site, self.language));
        }
        if let Some(flaw) = message.flaw(words, self.language) {
            let problem = format!("in `{context}`, {}", flaw.message);
            let warning = Diagnostic::warning(Code::TranslationMismatch, site, problem);
            self.report(message, warning.help(flaw.help));
            if !(flaw.may_be_meant && self.allows_mismatch(message)) {
                self.compiled.progress.wrong += 1;
                return;
            }
        }
        self.compiled.progress.done += 1;
        self.compiled.sites.insert(context.clone(), site);
        let translation = &mut self.compiled.translation;
        match &message.form {
            Form::Words | Form::Rule => {
                translation.insert(message.term, &message.english, words.to_owned());
            }
            Form::Template { slot: name, stored } => {
                let open =
                    replace_slots(words, |slot| (slot.name == *name).then(|| slot.as_nth(0)));
                translation.insert(message.term, stored, open);
            }
            Form::Text(levels) => levels.iter().for_each(|it| self.add_level(it, words, site)),
        }
    }

    fn report(&mut self, message: &Message<'_>, diagnostic: Diagnostic) {
        let card = message
            .card
            .map(|id| self.messages.model.card(id).name.text.clone());
        self.compiled
            .diagnostics
            .push(Diagnostic { card, ..diagnostic });
    }

    /// Only the source has a say, so that a bundle never depends on the options of a check.
    fn allows_mismatch(&self, message: &Message<'_>) -> bool {
        let model = self.messages.model;
        let own = message
            .card
            .iter()
            .flat_map(|&id| &model.card(id).lint_levels);
        let mut settings = model.style.levels.iter().chain(own);
        let last = settings.rfind(|it| it.code.text == Code::TranslationMismatch.as_str());
        last.is_some_and(|setting| setting.level == LintLevel::Allow)
    }

    fn add_level(&mut self, level: &Level, words: &str, site: Site) {
        let face = &self.messages.rules.design(level.id).face;
        self.texts
            .insert(level.id, level.fill(words, self.language));
        (self.compiled.sites).insert(Term::CardText(&face.name).to_string(), site);
        let Some(live) = &face.live else {
            return;
        };
        let open = replace_slots(words, |slot| {
            let (value, place) = level.slots.find(slot.name)?;
            Some(match level.live.iter().position(|&it| Some(it) == place) {
                Some(index) => slot.as_nth(index),
                None => slot.filled(value, &self.language.plurals),
            })
        });
        (self.compiled.translation).insert(Term::LiveText(&face.name), &live.template, open);
    }

    /// Each part of a text that has no translation stays in English.
    fn add_card_texts(&mut self) {
        let messages = self.messages;
        let translated = messages
            .rules
            .with_translation(self.compiled.translation.clone());
        let mut english = HashMap::new();
        for message in &messages.all {
            if let Form::Text(levels) = &message.form {
                english.extend(levels.iter().map(|level| (level.id, level.filled.as_str())));
            }
        }
        for (id, card) in (0..).map(DesignId).zip(&messages.model.cards) {
            let opening = |rules| match card.text {
                Some(_) => Vec::new(),
                None => opening(rules, id, card),
            };
            let (mut parts, body) = (opening(&translated), self.texts.remove(&id));
            if body.is_some() || parts != opening(&messages.rules) {
                parts.extend(body.or_else(|| english.get(&id).map(|&it| it.to_owned())));
                let term = Term::CardText(&card.name.text);
                (self.compiled.translation).insert(term, &card.shown, parts.join(" "));
            }
        }
    }
}

/// What stands before the rest of a text that nobody wrote: the keywords, or the flavour.
fn opening(rules: &Rules, id: DesignId, card: &evc_model::Card) -> Vec<String> {
    let (shown, mut parts) = (rules.card_with(id), Vec::new());
    let values = shown.keywords();
    for &(id, _) in card.printed.iter().filter(|(_, value)| *value != 0) {
        let keyword = rules.attribute(id);
        if let Some(value) = values.get(&keyword.name) {
            parts.push(rules.keyword_text(keyword, value));
            let reminder = rules
                .reminder(keyword, value)
                .filter(|_| card.has_reminders);
            parts.extend(reminder.map(|words| format!("({words})")));
        }
    }
    let flavor = shown.flavor().filter(|_| card.behaviour.is_empty());
    parts.extend(flavor.map(|words| format!("[i]{words}[/i]")));
    parts
}

fn stale(message: &Message<'_>, entry: &Entry, site: Site, language: &Language) -> Diagnostic {
    let (context, now) = (&message.context, &message.english);
    let was =
        (entry.previous.id.as_deref().filter(|_| entry.is_fuzzy())).unwrap_or(entry.english());
    let warning = |state| {
        let message = format!("the `{}` translation of `{context}` {state}", language.code);
        Diagnostic::warning(Code::StaleTranslation, site, message)
    };
    let warning = match was == now {
        true => warning("is marked as needing work"),
        false => (warning("is stale").label(format!("it was made for `{was}`")))
            .help(format!("The English is now `{now}`")),
    };
    warning.help(match entry.is_fuzzy() {
        true => "Look it over, and take away its `fuzzy` mark (\"Needs work\" in Poedit).".into(),
        false => format!(
            "`evc translate {}` marks it for the translator.",
            language.code
        ),
    })
}
