//! Explains a line that could not be read, from what was expected at the furthest word.

use evc_model::{Code, Diagnostic, Expectation, Lost, Model, Name, Part, Phrase, Role, Site};
use evc_terms::inflection::{inflects, singular, with_article};
use evc_terms::names;

use super::Parser;
use super::scope::is_pronoun;
use super::token::{Tok, Token};

/// Completion puts this word at the cursor. No rule can read it.
pub const PLACEHOLDER: &str = "__cursor";

/// Nobody reads more of what could stand at a place.
const MAX_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Failure {
    pub at: usize,
    pub expected: Vec<Expectation>,
    /// A phrase that was understood but cannot be used, and where it begins and ends.
    rejection: Option<(Diagnostic, usize, usize)>,
}

impl Failure {
    fn words_in(&self, category: &str) -> impl Iterator<Item = &str> {
        let fitting = (self.expected.iter()).filter(move |wanted| wanted.category == category);
        fitting.map(|wanted| wanted.words.as_str())
    }

    #[cold]
    fn expect(&mut self, at: usize, category: &str, name: &str) {
        if at > self.at {
            self.at = at;
            self.expected.clear();
        }
        let is_new = |known: &Expectation| known.category != category || known.words != name;
        if at == self.at && self.expected.iter().all(is_new) {
            self.expected.push(Expectation::new(category, name));
        }
    }
}

impl Parser<'_> {
    pub(super) fn explain(&mut self) {
        self.failure = Some(Failure::default());
    }

    pub(super) fn is_explaining(&self) -> bool {
        self.failure.is_some()
    }

    /// Tries words that are a known mistake. Only its refusal is kept, and not what it expected.
    pub fn look_for_mistake(&mut self, mistake: impl FnOnce(&mut Self) -> Option<()>) {
        let Some(failure) = &self.failure else {
            return;
        };
        let before = (failure.at, failure.expected.clone());
        self.attempt(mistake);
        if let Some(failure) = &mut self.failure {
            (failure.at, failure.expected) = before;
        }
    }

    #[inline]
    pub fn expected(&mut self, category: &str, name: &str) {
        if let Some(failure) = &mut self.failure {
            failure.expect(self.at, category, name);
        }
    }

    /// Refuses the words from `start` to the cursor, for a reason.
    pub fn reject(
        &mut self,
        start: usize,
        reason: impl FnOnce(&Self, Site) -> Diagnostic,
    ) -> Option<std::convert::Infallible> {
        let rejection = &self.failure.as_ref()?.rejection;
        if rejection.as_ref().is_none_or(|(_, _, end)| self.at > *end) {
            let diagnostic = reason(self, self.site_from(start));
            self.failure.as_mut()?.rejection = Some((diagnostic, start, self.at));
        }
        None
    }

    /// As [`Self::reject`], and it replaces another reason for words that end in the same place.
    pub(super) fn overrule(
        &mut self,
        start: usize,
        reason: impl FnOnce(&Self, Site) -> Diagnostic,
    ) -> Option<std::convert::Infallible> {
        let rejection = &mut self.failure.as_mut()?.rejection;
        rejection.take_if(|(_, _, end)| *end == self.at);
        self.reject(start, reason)
    }

    pub fn refuse<T>(&mut self, start: usize, code: Code, message: &str, help: &str) -> Option<T> {
        self.reject(start, |_, site| {
            Diagnostic::error(code, site, message).help(help)
        });
        None
    }

    /// None if an earlier mistake is to blame.
    pub(super) fn into_diagnostic(mut self) -> Option<Diagnostic> {
        let failure = self.failure.take()?;
        self.at = self.tokens.len();
        if self.is_overwhelmed {
            let message = "this line is too long or too intricate";
            return Some(
                Diagnostic::error(Code::TooIntricate, self.site_from(0), message)
                    .help("Give its parts names with `let`."),
            );
        }
        let word_at = |at: usize| match self.tokens.get(at)?.kind {
            Tok::Word(word) => Some(word),
            _ => None,
        };
        if word_at(failure.at) == Some(PLACEHOLDER) {
            let diagnostic = self.unexpected(&failure);
            return Some(Diagnostic {
                expected: failure.expected,
                ..diagnostic
            });
        }
        let is_broken =
            |at| word_at(at).is_some_and(|word| self.scope.broken.iter().any(|b| b == word));
        // A name without a meaning may be read as something else, and the line then fails later.
        let is_broken_name = |at| is_broken(at) && !word_at(at).is_some_and(is_pronoun);
        if is_broken(failure.at) || (0..failure.at).any(is_broken_name) {
            return None;
        }
        let misspelling = word_at(failure.at).and_then(|word| self.misspelling(word, &failure));
        let is_misspelt = misspelling.is_some()
            && !word_at(failure.at).is_some_and(|word| is_in_a_phrase(self.model, word));
        match (&failure.rejection, misspelling) {
            (Some((_, start, _)), _) if is_broken(*start) => None,
            (Some((rejection, _, end)), _)
                if *end > failure.at || (*end == failure.at && !is_misspelt) =>
            {
                Some(rejection.clone())
            }
            (_, Some(misspelling)) => Some(misspelling),
            _ => Some(self.unexpected(&failure)),
        }
    }

    fn misspelling(&self, word: &str, failure: &Failure) -> Option<Diagnostic> {
        if declared_as(self.model, word).is_some() {
            return None;
        }
        let first_word = |name: &'_ str| name.split(' ').next().unwrap_or_default().to_owned();
        let mut candidates: Vec<(&str, String)> = (failure.expected.iter())
            .map(|wanted| (wanted.category.as_str(), first_word(&wanted.words)))
            .filter(|(_, name)| name.len() > 2 || name.eq_ignore_ascii_case(word))
            .collect();
        // A verb may be declared as "draws", and an order begins with "draw".
        let orders = failure.words_in("verb").filter(|_| failure.at == 0);
        candidates.extend(orders.map(|verb| ("verb", singular(&first_word(verb)))));
        candidates.sort_by_key(|(category, _)| category.is_empty());
        let closest =
            |word: &str| names::closest(word, candidates.iter().map(|(_, name)| name.as_str()));
        let meant = closest(word).or_else(|| closest(&singular(word)))?;
        let category = candidates.iter().find(|(_, name)| name == meant)?.0;
        // In "when this dies" a kind could follow, but then the line would name no event.
        if category == "kind" && self.lacks_event(failure) {
            return None;
        }
        let site = self.tokens[failure.at].site;
        Some(unknown(self.model, category, word, site).suggest(Some(meant)))
    }

    /// Whether an event could begin at the failure, and no later word could be that event.
    fn lacks_event(&self, failure: &Failure) -> bool {
        let mut events = failure.words_in("event").peekable();
        let later = &self.tokens[failure.at + 1..];
        let is_later = |word| later.iter().any(|token| token.kind.is_word(word));
        events.peek().is_some() && !events.any(is_later)
    }

    /// Lists the events that begin with a word that could stand at the failure.
    fn events_that_fit(&self, failure: &Failure) -> String {
        let fits = |event: &&Phrase| {
            let mut parts = event.wordings.iter().flatten();
            let first = parts.find_map(|part| match part {
                Part::Word(forms) => Some(&forms[0]),
                Part::Hole(_) => None,
            });
            first.is_some_and(|first| failure.words_in("event").any(|word| word == first))
        };
        let mut events = Vec::from_iter(
            self.model
                .phrases_in(Role::Event)
                .map(|(_, event)| event)
                .filter(fits),
        );
        if events.iter().any(|event| !event.yields) {
            events.retain(|event| !event.yields);
        }
        let shown: Vec<String> = (events.iter().take(MAX_LISTED))
            .map(|event| format!("`{}`", event.name))
            .collect();
        format!("Name an event, such as {}.", names::listed(&shown, "or"))
    }

    fn unexpected(&self, failure: &Failure) -> Diagnostic {
        let mut categories: Vec<&str> = Vec::new();
        let mut words = Vec::new();
        for Expectation {
            category,
            words: name,
        } in &failure.expected
        {
            if category.is_empty() && !name.is_empty() {
                words.push(format!("`{name}`"));
            } else if !category.is_empty() && !categories.contains(&category.as_str()) {
                categories.push(category);
            }
        }
        let may_end = failure.expected.contains(&Default::default());
        let mut wanted: Vec<String> = categories.iter().map(|c| with_article(c)).collect();
        if words.len() + wanted.len() <= 6 || (wanted.is_empty() && !may_end) {
            wanted.extend(words.into_iter().take(MAX_LISTED));
        }
        wanted.truncate(MAX_LISTED);
        if may_end {
            wanted = vec!["the end of the step".into()];
        }
        let label = format!("expected {}", names::listed(&wanted, "or"));
        let Some(token) = self.tokens.get(failure.at) else {
            let site = self
                .tokens
                .last()
                .map(|token| token.site)
                .unwrap_or_default();
            return Diagnostic::error(Code::Incomplete, site, "the line ends too early")
                .label(format!("{label} after this"));
        };
        let diagnostic = match token.kind {
            Tok::Word(word) => match declared_as(self.model, word) {
                Some(noun) => {
                    let message = format!("the {noun} `{word}` cannot stand here");
                    Diagnostic::error(Code::UnexpectedWord, token.site, message)
                }
                None => {
                    let category = match categories.as_slice() {
                        [only] if !may_end => only,
                        _ if categories.contains(&"event") && failure.at > 1 => "event",
                        _ if failure.at == 0 && categories.contains(&"verb") => "verb",
                        _ => "",
                    };
                    let diagnostic = unknown(self.model, category, word, token.site);
                    match category {
                        "verb" => diagnostic.help("`evc doc --all` lists the verbs."),
                        "event" => diagnostic.help(self.events_that_fit(failure)),
                        _ => diagnostic,
                    }
                }
            },
            Tok::Number(_) => unexpected("a number", token.site),
            Tok::Text(_) => unexpected("quoted text", token.site),
            Tok::Symbol(symbol) => unexpected(&format!("`{symbol}`"), token.site),
        };
        match may_end {
            true => (diagnostic.label(label)).help("A new step begins after `;` or on a new line."),
            false => diagnostic.label(label),
        }
    }
}

/// Whether the line names something that an earlier mistake has left without a meaning.
pub(super) fn is_excused(lost: &Lost, tokens: &[Token<'_>]) -> bool {
    let is_lost = |token: &Token<'_>| lost.words().any(|word| token.kind.is_word(word));
    let is_cursor = |token: &Token<'_>| token.kind == Tok::Word(PLACEHOLDER);
    (lost.has_everything() || tokens.iter().any(is_lost)) && !tokens.iter().any(is_cursor)
}

fn unexpected(what: &str, site: Site) -> Diagnostic {
    Diagnostic::error(
        Code::UnexpectedWord,
        site,
        format!("{what} cannot stand here"),
    )
}

fn unknown(model: &Model, category: &str, word: &str, site: Site) -> Diagnostic {
    let message = format!("there is no {category} called `{word}`");
    let set = (model.name_sets.iter()).find(|set| inflects(&set.name.text, category));
    match (category, set) {
        (_, Some(set)) if set.is_tags => {
            Diagnostic::error(Code::UnknownTag, site, message).help(format!(
                "To add a new {category}, write `tags {}: {word}`.",
                set.name.text
            ))
        }
        (_, Some(_)) => Diagnostic::error(Code::UnknownWord, site, message),
        ("zone", _) => Diagnostic::error(Code::UnknownZone, site, message),
        ("attribute", _) => Diagnostic::error(Code::UnknownAttribute, site, message),
        ("verb", _) => Diagnostic::error(Code::UnknownVerb, site, message),
        ("kind", _) => Diagnostic::error(Code::UnknownKind, site, message),
        ("phase", _) => Diagnostic::error(Code::UnknownPhase, site, message),
        ("event", _) => Diagnostic::error(Code::UnknownEvent, site, message),
        _ => {
            let message = format!("the word `{word}` is not understood here");
            Diagnostic::error(Code::UnknownWord, site, message)
        }
    }
}

fn is_in_a_phrase(model: &Model, word: &str) -> bool {
    let wordings = model.phrases.iter().flat_map(|phrase| &phrase.wordings);
    (wordings.flatten())
        .any(|part| matches!(part, Part::Word(forms) if forms.iter().any(|form| form == word)))
}

/// What the game declares the word to be.
fn declared_as(model: &Model, word: &str) -> Option<&'static str> {
    let is = |name: &Name| inflects(&name.text, word);
    let begins_verb = |parts: &Vec<Part>| match parts.first() {
        Some(Part::Word(forms)) => forms.iter().any(|form| inflects(form, word)),
        _ => false,
    };
    let mut verbs = model
        .phrases_in(Role::Verb)
        .flat_map(|(_, verb)| &verb.wordings);
    let mut members = model.name_sets.iter().flat_map(|set| &set.members);
    [
        (model.kinds.iter().any(|kind| is(&kind.name)), "kind"),
        (model.zones.iter().any(|zone| is(&zone.name)), "zone"),
        (model.attributes.iter().any(|a| is(&a.name)), "attribute"),
        (members.any(is), "word"),
        (verbs.any(begins_verb), "verb"),
    ]
    .into_iter()
    .find_map(|(is_declared, noun)| is_declared.then_some(noun))
}
