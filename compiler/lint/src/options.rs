//! What the caller asks of the lints.

use evc_model::LintLevel;
use evc_vm::{Proofreader, Rules};

use super::proof::Proof;
use super::rows::TextTable;

type MakeProofreader = fn(&Rules) -> Box<dyn Proofreader>;

#[derive(Clone, Debug, Default)]
pub struct LintOptions {
    /// Codes, each with a level that overrides the project's. The last one for a code counts.
    pub levels: Vec<(String, LintLevel)>,
    /// Texts to check in place of the game's own. The game's warnings are then left out.
    pub table: Option<TextTable>,
    /// Checks no text, for a caller that only wants the game.
    pub skips_text: bool,
    /// `evc_render::proofreader`. Without it, nothing is said of how cards will be drawn.
    pub proofreader: Option<MakeProofreader>,
}

impl LintOptions {
    /// `rules` gives a game that has the cards to be measured. It is asked only if there is a
    /// proofreader.
    pub fn proof(&self, rules: impl FnOnce() -> Option<Rules>) -> Option<Proof> {
        let (make, rules) = (self.proofreader?, rules()?);
        Some(Proof {
            reader: make(&rules),
            rules,
        })
    }
}
