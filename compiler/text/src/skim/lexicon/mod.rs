//! All the words that mean something in one game's card text.

mod verbs;

use evc_bytecode::ZoneId;
use evc_model::*;
use evc_terms::inflection::stem;
use rustc_hash::FxHashMap;

use super::english::{self, phrases};
use crate::gist::{DeedId, Label, Meaning, Pick};
use crate::prose::Text;
use crate::reach::lost_attribute;

/// No phrase in the lexicon has more words.
const LONGEST_PHRASE: usize = 6;

pub struct Lexicon {
    as_written: FxHashMap<String, Meaning>,
    by_stem: FxHashMap<String, Meaning>,
    /// A zone may have the name of a verb.
    zones: FxHashMap<String, ZoneId>,
    deeds: Vec<Deed>,
    deed_of_phrase: FxHashMap<PhraseId, DeedId>,
    /// The trigger that cards which leave play at once do not spell out.
    usual_trigger: Option<DeedId>,
    /// The kind that "an enemy" or "a creature" is taken for: the one that the rules name most.
    usual_kind: Kinds,
}

struct Deed {
    stems: String,
    /// The zones that its verbs move cards to.
    destinations: Vec<ZoneId>,
    brings_into_play: bool,
    /// The rules declare a phrase for it.
    is_the_games: bool,
}

impl Lexicon {
    /// Where two things have the same words, the one that is added first keeps them.
    pub fn of(model: &Model) -> Self {
        let mut lexicon = Self {
            as_written: FxHashMap::default(),
            by_stem: FxHashMap::default(),
            zones: FxHashMap::default(),
            deeds: Vec::new(),
            deed_of_phrase: FxHashMap::default(),
            usual_trigger: None,
            usual_kind: usual_kind(model),
        };
        for (meaning, list) in english::GRAMMAR {
            let entries = phrases(list).map(|phrase| (phrase.to_owned(), meaning.clone()));
            lexicon.as_written.extend(entries);
        }
        lexicon.add_labels(model);
        lexicon.add_attributes(model);
        lexicon.add_nouns(model);
        lexicon.add_deeds(model);
        lexicon.add_places(model);
        lexicon.add_house_words(model);
        lexicon.add_english();
        lexicon.add_short_forms(model);
        lexicon.usual_trigger = usual_event(model).and_then(|event| lexicon.deed_of(event));
        lexicon
    }

    /// The meaning of the longest phrase that the words begin with, and its length.
    pub fn look_up(&self, words: &[String], stems: &[String]) -> Option<(&Meaning, usize)> {
        (1..=words.len().min(LONGEST_PHRASE))
            .rev()
            .find_map(|length| {
                let written = self.as_written.get(&words[..length].join(" "));
                let meaning = written.or_else(|| self.by_stem.get(&stems[..length].join(" ")))?;
                Some((meaning, length))
            })
    }

    pub fn zone(&self, stem: &str) -> Option<ZoneId> {
        self.zones.get(stem).copied()
    }

    /// None for a zone that a text cannot name: one in play, or one whose words mean something else.
    pub fn zone_called(&self, title: &str) -> Option<ZoneId> {
        let stems = stems_of(title);
        let is_free = matches!(
            self.by_stem.get(&stems)?,
            Meaning::Zone(_) | Meaning::Deed(_)
        );
        self.zone(&stems).filter(|_| is_free)
    }

    /// The one word by which a text says what the phrase does, if there is one.
    pub fn deed_of(&self, phrase: PhraseId) -> Option<DeedId> {
        self.deed_of_phrase.get(&phrase).copied()
    }

    pub fn deed_called(&self, words: &str) -> Option<DeedId> {
        let stems = stems_of(words);
        let index = self.deeds.iter().position(|deed| deed.stems == stems);
        index.map(DeedId)
    }

    /// Where a card goes after it has been played is not what that verb is about.
    pub fn leads_to(&self, senses: &[DeedId], zone: ZoneId) -> bool {
        let mut deeds = senses.iter().map(|sense| &self.deeds[sense.0]);
        deeds.any(|deed| !deed.brings_into_play && deed.destinations.contains(&zone))
    }

    pub fn brings_into_play(&self, senses: &[DeedId]) -> bool {
        senses
            .iter()
            .any(|sense| self.deeds[sense.0].brings_into_play)
    }

    pub fn is_usual_trigger(&self, deed: DeedId) -> bool {
        self.usual_trigger == Some(deed)
    }

    pub fn usual_kind(&self) -> Kinds {
        self.usual_kind
    }

    /// The meanings of a few words, such as a template's.
    pub fn meanings_in(&self, words: &str) -> Vec<&Meaning> {
        let words = words_of(words);
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let at_each_word = (0..words.len()).map(|at| self.look_up(&words[at..], &stems[at..]));
        at_each_word.flatten().map(|(meaning, _)| meaning).collect()
    }

    fn add(&mut self, words: &str, meaning: Meaning) {
        self.by_stem.entry(stems_of(words)).or_insert(meaning);
    }

    fn add_labels(&mut self, model: &Model) {
        for member in model.name_sets.iter().flat_map(|set| &set.members) {
            let label = Label::Tag(member.text.clone());
            self.add(&member.text, Meaning::Label(label));
        }
        for word in (model.style.name_matches.iter()).flat_map(|rule| &rule.words) {
            self.add(word, Meaning::Label(Label::NameWord(word.clone())));
        }
        for ranking in &model.rankings {
            let pick = match ranking.descending {
                true => Pick::Most,
                false => Pick::Least,
            };
            self.add(&ranking.reads, Meaning::Pick(pick));
            self.add(&ranking.name.text, Meaning::Pick(pick));
        }
    }

    fn add_attributes(&mut self, model: &Model) {
        for (id, attribute) in model.attribute_ids() {
            let meaning = match attribute.ty {
                _ if attribute.is_keyword() => Meaning::Keyword(id),
                // A rate such as "gold per turn" is read as its parts.
                Ty::Number if !attribute.name.text.contains(" per ") => Meaning::Attribute(id),
                _ => continue,
            };
            for name in [&attribute.title, &attribute.name.text] {
                self.add(name, meaning.clone());
            }
            if let Some(reading) = plain_reading(attribute) {
                self.add(reading, meaning);
            }
        }
        for (_, verb) in model.phrases_in(Role::Verb) {
            if let Some((unit, attribute)) = lost_attribute(verb) {
                self.add(unit, Meaning::Loss(attribute));
            }
        }
    }

    fn add_nouns(&mut self, model: &Model) {
        for (bit, kind) in model.kinds.iter().enumerate() {
            self.add(&kind.title, Meaning::Kind(model.kinds_called(bit)));
            self.add(&kind.name.text, Meaning::Kind(model.kinds_called(bit)));
        }
        for (name, kinds) in &model.groups {
            self.add(&name.text, Meaning::Kind(*kinds));
        }
    }

    fn add_places(&mut self, model: &Model) {
        for (index, phase) in model.phases.iter().enumerate() {
            for noun in ["phase", "step"] {
                self.add(
                    &format!("{} {noun}", phase.name.text),
                    Meaning::Phase(index),
                );
            }
        }
        for (id, zone) in (0..).map(ZoneId).zip(&model.zones) {
            if zone.form.in_play || zone.form.internal {
                continue;
            }
            for name in [&zone.form.title, &zone.name.text] {
                self.add(name, Meaning::Zone(id));
                self.zones.entry(stems_of(name)).or_insert(id);
            }
        }
    }

    /// What the style accepts, and what its glossaries only advise against.
    fn add_house_words(&mut self, model: &Model) {
        for synonyms in (model.style.synonyms.iter()).filter(|it| !it.meant.contains('{')) {
            let meant = self.by_stem.get(&stems_of(&synonyms.meant)).cloned();
            for (words, meaning) in synonyms.words.iter().zip(meant.iter().cycle()) {
                self.by_stem.insert(stems_of(words), meaning.clone());
            }
        }
        let entries = (model.style.glossaries.iter()).flat_map(|glossary| &glossary.entries);
        for entry in entries {
            let meant = self.by_stem.get(&stems_of(&entry.preferred)).cloned();
            // The thesaurus has the verbs, with all that each may mean.
            let meant = meant.filter(|meaning| !matches!(meaning, Meaning::Deed(_)));
            for (words, meaning) in entry.avoided.iter().zip(meant.iter().cycle()) {
                self.add(words, meaning.clone());
            }
        }
    }

    /// "upkeep" for "upkeep phase", and "tower" for "tower health".
    fn add_short_forms(&mut self, model: &Model) {
        for (index, phase) in model.phases.iter().enumerate() {
            self.add(&phase.name.text, Meaning::Phase(index));
        }
        for (id, attribute) in model.attribute_ids() {
            for word in plain_reading(attribute).into_iter().flat_map(words_of) {
                self.add(&word, Meaning::Attribute(id));
            }
        }
    }
}

fn usual_kind(model: &Model) -> Kinds {
    let holes = model.phrases.iter().flat_map(|phrase| &phrase.holes);
    let attributes = model.attributes.iter().map(|attribute| attribute.kinds);
    let named = Vec::from_iter(holes.map(|hole| hole.kinds).chain(attributes));
    let kinds = (0..model.kinds.len()).map(|kind| model.kinds_called(kind));
    let most = kinds.max_by_key(|kind| named.iter().filter(|it| *it == kind).count());
    most.unwrap_or(ANY_KIND)
}

/// That of the first trigger in the rules which a card that leaves play at once can have.
fn usual_event(model: &Model) -> Option<PhraseId> {
    let fleeting = (model.kinds.iter().enumerate()).filter(|(_, kind)| kind.is_fleeting);
    let fleeting = fleeting.fold(0, |kinds, (bit, _)| kinds | 1 << bit);
    let mut patterns = model.aliases.iter().flat_map(|alias| &alias.pattern);
    let fits = |pattern: &&EventPattern| {
        let holes = &model.phrase(pattern.event).holes;
        (pattern.about()).is_some_and(|own| holes[own].kinds & fleeting != 0)
    };
    patterns.find(fits).map(|pattern| pattern.event)
}

/// The attribute's name in card text, if it has one of its own.
fn plain_reading(attribute: &Attribute) -> Option<&str> {
    let is_name = |reading: &&str| !reading.contains('{') && !attribute.is_keyword();
    (attribute.reads.as_deref()).filter(|reading| attribute.ty == Ty::Number && is_name(reading))
}

fn words_of(words: &str) -> Vec<String> {
    let tokens = Text::without_names(words).tokens.into_iter();
    let words = tokens.filter(|token| token.text.starts_with(char::is_alphanumeric));
    words.map(|token| token.lower).collect()
}

pub fn stems_of(words: &str) -> String {
    let stems: Vec<String> = words_of(words).iter().map(|word| stem(word)).collect();
    stems.join(" ")
}
