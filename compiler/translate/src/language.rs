//! A language, and its plural forms as the Unicode CLDR has them.

use evc_terms::translated::Plurals;
use icu_locale_core::LanguageIdentifier;
use icu_plurals::PluralRules;

/// How many numbers are given as examples of a form.
const EXAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    /// As in `fr` and `pt-BR`.
    pub code: String,
    pub plurals: Plurals,
}

impl Language {
    /// It takes gettext's `pt_BR` too, and any letter case.
    pub fn named(name: &str) -> Result<Self, String> {
        let refusal = || format!("`{name}` is no language code, such as `fr`, `ja` or `pt-BR`");
        let id =
            LanguageIdentifier::try_from_str(&name.replace('_', "-")).map_err(|_| refusal())?;
        let rules = PluralRules::try_new_cardinal((&id).into()).map_err(|_| refusal())?;
        // A form that only fractions or millions take is none that a card needs.
        let mut forms = Vec::from_iter(Plurals::LISTED.map(|number| rules.category_for(number)));
        forms.sort();
        forms.dedup();
        let form_of = |number| forms.partition_point(|&form| form < rules.category_for(number));
        Ok(Self {
            code: id.to_string(),
            plurals: Plurals::new(|number| form_of(number) as u8),
        })
    }

    /// As gettext spells it, in a file's name and header.
    pub fn gettext_code(&self) -> String {
        self.code.replace('-', "_")
    }

    /// "fr has 2 forms: for 0, 1; for 2, 3, 4, 5…"
    pub(crate) fn forms_in_words(&self) -> String {
        let examples = |form| {
            let numbers = Plurals::LISTED.filter(|&it| self.plurals.form(it.into()) == form);
            let mut words = Vec::from_iter(numbers.map(|number| number.to_string()));
            let more = if words.len() > EXAMPLES { "…" } else { "" };
            words.truncate(EXAMPLES);
            format!("for {}{more}", words.join(", "))
        };
        match self.plurals.form_count() {
            1 => format!("`{}` has one form for all numbers", self.code),
            count => {
                let forms = Vec::from_iter((0..count).map(examples)).join("; ");
                format!("`{}` has {count} forms: {forms}", self.code)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_plural_forms() {
        for (code, forms) in [
            ("fr", [0, 0, 1, 1, 1, 1, 1]),
            ("de", [1, 0, 1, 1, 1, 1, 1]),
            ("ru", [2, 0, 1, 2, 2, 0, 1]),
            ("pl", [2, 0, 1, 2, 2, 2, 1]),
            ("ar", [0, 1, 2, 3, 4, 4, 5]),
            ("ja", [0; 7]),
            ("pt_br", [0, 0, 1, 1, 1, 1, 1]),
        ] {
            let plurals = Language::named(code).unwrap().plurals;
            let found = [0, 1, 2, 5, 11, 21, 1002].map(|number| plurals.form(number));
            assert_eq!(found, forms, "{code}");
        }
    }

    #[test]
    fn a_word_or_a_path_is_no_language() {
        for name in ["french", "", "../fr", "fr.po"] {
            assert!(Language::named(name).is_err(), "{name}");
        }
        assert_eq!(Language::named("PT_br").unwrap().code, "pt-BR");
    }
}
