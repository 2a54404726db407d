//! The words for a keyword that a card has, in the language of the rules.

use evc_bytecode::{Attribute, Sort, Term};
use evc_terms::inflection::with_number;
use evc_terms::names::sentence;
use evc_terms::translated::replace_slots;
use serde_json::Value;

use crate::Rules;
use crate::rules::values;

impl Rules {
    /// "Armour 2."
    pub fn keyword_text(&self, keyword: &Attribute, value: &Value) -> String {
        let english = Self::keyword_template(keyword);
        match self.translated(Term::Keyword(&keyword.name), &english) {
            Some(template) => self.with_value(template, keyword, value),
            None => english.replace("{0}", &values::to_words(keyword.sort, value)),
        }
    }

    /// In English, with `{0}` for its value.
    pub fn keyword_template(keyword: &Attribute) -> String {
        match keyword.sort {
            // A card in it may be one that the viewer does not know.
            Sort::Flag | Sort::Card => sentence(&keyword.title),
            _ => sentence(&format!("{} {{0}}", keyword.title)),
        }
    }

    /// What it does, with markup.
    pub fn reminder(&self, keyword: &Attribute, value: &Value) -> Option<String> {
        let english = keyword.reminder.as_ref()?;
        Some(
            match self.translated(Term::Reminder(&keyword.name), english) {
                Some(template) => self.with_value(template, keyword, value),
                None => with_number(english, value.as_i64().unwrap_or(1)),
            },
        )
    }

    fn with_value(&self, template: &str, keyword: &Attribute, value: &Value) -> String {
        replace_slots(template, |slot| match value.as_i64() {
            Some(number) if keyword.sort == Sort::Number => {
                Some(slot.filled(number, &self.translation()?.plurals))
            }
            _ => Some(self.value_words(keyword.sort, value)),
        })
    }

    fn value_words(&self, sort: Sort, value: &Value) -> String {
        match (sort, value) {
            (_, Value::Array(tags)) if !tags.is_empty() => {
                Vec::from_iter(tags.iter().map(|tag| self.value_words(sort, tag))).join(" ")
            }
            (Sort::Tags(_) | Sort::Choice(_), Value::String(name)) => {
                self.translated_value(name).unwrap_or(name).to_owned()
            }
            (Sort::Design, Value::String(name)) => {
                let card = self.find_card(name);
                let translated = card.and_then(|card| card.translated_name());
                translated.unwrap_or_else(|| name.clone())
            }
            _ => values::to_words(sort, value),
        }
    }
}
