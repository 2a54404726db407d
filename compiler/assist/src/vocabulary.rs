//! The words of one game.

use std::collections::BTreeMap;
use std::sync::Arc;

use evc_model::{Model, Name, Part, Role, Sources};
use evc_terms::inflection;

use super::Class;

/// What a compilation declared. It stays useful while the source that it came from is edited.
#[derive(Clone)]
pub struct Vocabulary {
    pub(super) model: Arc<Model>,
    pub(super) sources: Arc<Sources>,
    words: Arc<BTreeMap<String, Class>>,
}

impl Vocabulary {
    pub fn new(model: Arc<Model>, sources: &Sources) -> Self {
        let mut words = BTreeMap::new();
        let mut add = |class: Class, name: &Name| {
            words.extend(name.words.iter().map(|word| (word.clone(), class)));
        };
        // Where a word has several meanings, the later one wins.
        for (_, verb) in model.phrases_in(Role::Verb) {
            for wording in &verb.wordings {
                let first = wording.iter().find_map(|part| match part {
                    Part::Word(spellings) => spellings.first(),
                    Part::Hole(_) => None,
                });
                add(Class::Verb, &Name::new(first.map_or("", |w| w), verb.site));
            }
        }
        // The small words of a long name, such as "to" or "of", are mostly met elsewhere.
        let is_short = |name: &&Name| name.words.len() <= 2;
        let attributes = model.attributes.iter().filter(|a| !a.is_state);
        for name in attributes.map(|attribute| &attribute.name).filter(is_short) {
            add(Class::Attribute, name);
        }
        for zone in &model.zones {
            add(Class::Zone, &zone.name);
        }
        let groups = model.groups.iter().map(|(name, _)| name);
        for name in model.kinds.iter().map(|kind| &kind.name).chain(groups) {
            add(Class::Kind, name);
        }
        for member in model.name_sets.iter().flat_map(|set| &set.members) {
            add(Class::Tag, member);
        }
        Self {
            model,
            sources: Arc::new(sources.clone()),
            words: Arc::new(words),
        }
    }

    /// The kinds of card.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.model.kinds.iter().map(|kind| kind.name.text.as_str())
    }

    /// Singular and plural are one word.
    pub(super) fn class_of(&self, word: &str) -> Option<Class> {
        let word = word.strip_prefix("non-").unwrap_or(word);
        let forms = inflection::readings(word);
        forms
            .iter()
            .find_map(|form| self.words.get(form.as_str()))
            .copied()
    }
}
