//! The option `--language`.

use evc_terms::names::counted;
use evc_vm::Rules;

use crate::failure::Failure;
use crate::output;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct LanguageOption {
    /// Show the cards in a language that the game has a translation for, such as fr [default: en]
    #[arg(long, value_name = "L")]
    pub language: Option<String>,
}

impl LanguageOption {
    /// It says so if some of the words will be English.
    pub fn apply(&self, rules: &Rules) -> Result<Rules, Failure> {
        let Some(language) = &self.language else {
            return Ok(rules.clone());
        };
        let rules = rules.in_language(language).map_err(Failure::wrong_call)?;
        if let Some(left @ 1..) = rules.translation().map(|it| it.left_in_english) {
            let (entries, code) = (counted(left, "entry"), rules.language());
            output::note(&format!(
                "English stands in for {entries} of `{code}`: untranslated, stale or wrong"
            ));
        }
        Ok(rules)
    }
}
