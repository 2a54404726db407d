//! Loads a game with its variants and its campaign, which take time to compile.

use evc_driver::{Code, Compilation, Diagnostic, Tests};
use evc_vm::Rules;

use super::{GameOption, Loaded, Place, without_text_lints};
use crate::failure::Failure;
use crate::files::Disk;
use crate::{output, report};

impl GameOption {
    pub fn load_whole(&self) -> Result<Loaded, Failure> {
        self.place()?.load_whole()
    }

    /// If the game lacks the variant, it says why any were left out.
    pub fn load_for_variant(&self, name: Option<&str>) -> Result<Rules, Failure> {
        let loaded = self.load_whole()?;
        if name.is_some_and(|name| loaded.rules.variant(name).is_err()) {
            loaded.show(Code::LeftOut);
        }
        Ok(loaded.rules)
    }

    /// Fails if any part would be missing from its bundle.
    pub fn load_for_bundle(&self) -> Result<Loaded, Failure> {
        let loaded = self.load_whole()?;
        let lacks_campaign = loaded.show(Code::BrokenCampaign);
        let is_fault = |found: &Diagnostic| found.is_error() && !found.is_denied;
        let has_fault = |game: &Compilation| game.diagnostics().iter().any(is_fault);
        match lacks_campaign || loaded.compilation.as_ref().is_some_and(has_fault) {
            true => Err(Failure::findings(
                "a deck, a picture, a translation, a variant or the campaign has an error, so no bundle is written",
            )),
            false => Ok(loaded),
        }
    }

    /// Fails if the game has no campaign.
    pub fn load_campaign(&self) -> Result<Rules, Failure> {
        let loaded = self.load_whole()?;
        if loaded.rules.story().is_some() {
            return Ok(loaded.rules);
        }
        let title = loaded.rules.title();
        let has_errors = loaded.compilation.iter().any(Compilation::has_errors);
        Err(match loaded.show(Code::BrokenCampaign) || has_errors {
            true => Failure::findings(format!("{title} has no campaign that can be played")),
            false => Failure::wrong_call(format!("{title} has no campaign")),
        })
    }
}

impl Loaded {
    /// Prints the findings with this code, and says whether there are any.
    fn show(&self, code: Code) -> bool {
        let Some(game) = &self.compilation else {
            return false;
        };
        let found = Vec::from_iter(game.diagnostics().iter().filter(|it| it.code == code));
        for finding in &found {
            output::aside(report::rendered(finding, game.sources()));
        }
        !found.is_empty()
    }
}

impl Place {
    pub fn load_whole(&self) -> Result<Loaded, Failure> {
        let Self::Source(path) = self else {
            return self.load(Tests::None);
        };
        let compiled = evc_driver::compile_whole(&Disk, path, &without_text_lints());
        Loaded::of(compiled.map_err(|cause| Failure::unreadable(self.path(), cause))?)
    }
}
