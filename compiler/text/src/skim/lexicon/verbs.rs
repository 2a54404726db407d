//! Finds the word by which a text knows each of the game's verbs, and adds the English ones.

use std::collections::HashMap;
use std::sync::LazyLock;

use evc_model::*;
use evc_terms::inflection::stem;

use super::{Deed, Lexicon, stems_of, words_of};
use crate::gist::{DeedId, Meaning};
use crate::reach::Reach;
use crate::skim::english::{self, LIGHT_VERBS, phrases};

impl Lexicon {
    pub(super) fn add_deeds(&mut self, model: &Model) {
        // "when played" is the name by which cards know its event.
        for alias in &model.aliases {
            if let Some((pattern, word)) =
                alias.pattern.as_ref().zip(self.key_word(&alias.name.text))
            {
                let deed = self.add_deed(&word);
                self.deed_of_phrase.insert(pattern.event, deed);
            }
        }
        for (id, phrase) in (0..).map(PhraseId).zip(&model.phrases) {
            let is_phase = model.phases.iter().any(|phase| phase.event == id);
            if is_phase || matches!(phrase.role, Role::Value | Role::Adjective | Role::Action) {
                continue;
            }
            let Some(word) = self.own_word(phrase) else {
                continue;
            };
            let deed = match self.deed_of(id) {
                Some(deed) => deed,
                None => self.add_deed(&word),
            };
            self.add(&word, Meaning::Deed(vec![deed]));
            self.deed_of_phrase.insert(id, deed);
            let zones = Reach::of_phrase(model, id).destinations;
            let deed = &mut self.deeds[deed.0];
            deed.brings_into_play |= zones
                .iter()
                .any(|zone| model.zones[zone.index()].form.in_play);
            deed.destinations.extend(zones);
            deed.is_the_games |= !phrase.is_kernel;
        }
        for phrase in &model.phrases {
            if let Body::Event(Event {
                cancelled_by: Some(words),
                ..
            }) = &phrase.body
                && let Some(word) = self.key_word(&words.text)
            {
                self.add_deed(&word);
            }
        }
    }

    fn add_deed(&mut self, words: &str) -> DeedId {
        let deed = self.deed_id(words);
        self.add(words, Meaning::Deed(vec![deed]));
        deed
    }

    fn deed_id(&mut self, words: &str) -> DeedId {
        self.deed_called(words).unwrap_or_else(|| {
            self.deeds.push(Deed {
                stems: stems_of(words),
                destinations: Vec::new(),
                brings_into_play: false,
                is_the_games: false,
            });
            DeedId(self.deeds.len() - 1)
        })
    }

    /// The key word of the phrase's name if its reading keeps that, or else of its reading.
    fn own_word(&self, phrase: &Phrase) -> Option<String> {
        let reading = without_holes(&phrase.reads);
        let of_name = self.key_word(&without_holes(&phrase.name));
        match of_name {
            Some(word) if stems_of(&reading).contains(&stems_of(&word)) => Some(word),
            None if !phrase.wordings.is_empty() => None,
            _ => self.key_word(&reading),
        }
    }

    /// The first word that says what is done: "destroy", "take control".
    fn key_word(&self, words: &str) -> Option<String> {
        let words = words_of(words);
        let is_light = |word: &str| LIGHT_VERBS.iter().any(|light| stem(light) == stem(word));
        for (at, word) in words.iter().enumerate() {
            let key = stem(word);
            if key == stem("take") {
                let object = words.get(at + 1).filter(|next| !self.is_measure(next));
                return object.map(|object| format!("take {object}"));
            }
            let is_english = self.as_written.contains_key(word) || is_vocabulary(&key);
            let is_other_thing = (self.by_stem.get(&key))
                .is_some_and(|meaning| !matches!(meaning, Meaning::Deed(_)));
            if is_other_thing {
                return None;
            }
            if !is_english && !is_light(word) {
                return Some(word.clone());
            }
            if is_vocabulary(&key) && !is_prevention(&key) {
                return None;
            }
        }
        None
    }

    fn is_measure(&self, word: &str) -> bool {
        let meaning = self.by_stem.get(&stem(word));
        meaning.is_some_and(|meaning| meaning.attribute().is_some())
            || self.as_written.get(word) == Some(&Meaning::Definite)
    }

    pub(super) fn add_english(&mut self) {
        let mut senses: HashMap<String, Vec<DeedId>> = HashMap::new();
        for (verb, list) in english::VERBS {
            let deed = self.deed_id(verb);
            for words in phrases(list).chain([*verb]) {
                senses.entry(stems_of(words)).or_default().push(deed);
            }
        }
        for (stems, mut deeds) in senses {
            match self.by_stem.get(&stems) {
                // The kernel's verbs, and the words for cancelling, are as loose as English is.
                Some(Meaning::Deed(own)) if !self.deeds[own[0].0].is_the_games => deeds.extend(own),
                Some(_) => continue,
                None => {}
            }
            self.by_stem.insert(stems, Meaning::Deed(deeds));
        }
        for (meaning, list) in english::VOCABULARY {
            phrases(list).for_each(|words| self.add(words, meaning.clone()));
        }
    }
}

fn vocabulary_meaning(key: &str) -> Option<&'static Meaning> {
    static BY_STEM: LazyLock<HashMap<String, &Meaning>> = LazyLock::new(|| {
        let entries = english::VOCABULARY
            .iter()
            .flat_map(|(meaning, list)| phrases(list).map(move |words| (stems_of(words), meaning)));
        entries.collect()
    });
    BY_STEM.get(key).copied()
}

fn is_vocabulary(key: &str) -> bool {
    vocabulary_meaning(key).is_some()
}

fn is_prevention(key: &str) -> bool {
    vocabulary_meaning(key) == Some(&Meaning::Prevent)
}

/// Leaves out what stands in brackets of any sort.
fn without_holes(words: &str) -> String {
    let mut depth = 0;
    let is_outside = |character: &char| {
        let was_outside = depth == 0;
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            _ => {}
        }
        was_outside && depth == 0
    };
    words.chars().filter(is_outside).collect()
}
