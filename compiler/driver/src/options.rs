//! What is compiled, and how strictly.

use evc_lint::LintOptions;
use evc_load::Tests;
use evc_story::Wanted;
use evc_vm::Rules;

#[derive(Clone)]
pub struct Options {
    /// Tests add code to the game, so leave them out for a bundle or a record.
    pub tests: Tests,
    /// The variants and the campaign.
    pub extras: Wanted,
    pub lints: LintOptions,
    /// For editors: a broken card plays as it last did, or else as a draft, and a broken test is
    /// left out. Without this, a game with an error has no rules.
    pub plays_around_errors: bool,
    /// Where the sources come from a bundle, its rules. They take the place of new ones.
    pub bundle: Option<Rules>,
}

impl Options {
    /// With the game's own variants and campaign, if its tests are wanted.
    pub fn new(tests: Tests, lints: LintOptions) -> Self {
        Self {
            tests,
            extras: tests.into(),
            lints,
            plays_around_errors: false,
            bundle: None,
        }
    }

    pub fn for_editing(tests: Tests, lints: LintOptions) -> Self {
        Self {
            plays_around_errors: true,
            ..Self::new(tests, lints)
        }
    }
}
