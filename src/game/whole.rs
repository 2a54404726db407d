//! Loads a game with its variants and its campaign, which take time to compile.

use evc_compiler::{Compilation, Tests};
use evc_runtime::Rules;

use super::{GameOption, Loaded, Place, without_text_lints};
use crate::failure::Failure;
use crate::files::Disk;
use crate::{output, report};

impl GameOption {
    pub fn load_whole(&self) -> Result<Loaded, Failure> {
        self.place()?.load_whole()
    }

    /// Fails if any part would be missing from its bundle.
    pub fn load_for_bundle(&self) -> Result<Loaded, Failure> {
        let loaded = self.load_whole()?;
        match (loaded.compilation.as_ref()).is_some_and(Compilation::has_errors) {
            true => Err(Failure::findings(
                "a deck, a picture, a variant or the campaign has an error, so no bundle is written",
            )),
            false => Ok(loaded),
        }
    }

    /// Fails if the game has no campaign.
    pub fn load_campaign(&self) -> Result<Rules, Failure> {
        let Loaded { rules, compilation } = self.load_whole()?;
        if rules.story().is_some() {
            return Ok(rules);
        }
        let title = rules.title();
        for compilation in compilation.iter() {
            let left_out = (compilation.diagnostics().iter()).filter(|d| d.code == "left-out");
            left_out.for_each(|d| output::aside(report::rendered(d, compilation.sources())));
        }
        Err(match compilation.is_some_and(|found| found.has_errors()) {
            true => Failure::findings(format!("{title} has no campaign that can be played")),
            false => Failure::wrong_call(format!("{title} has no campaign")),
        })
    }
}

impl Place {
    pub fn load_whole(&self) -> Result<Loaded, Failure> {
        let Self::Source(path) = self else {
            return self.load(Tests::None);
        };
        let compiled = evc_compiler::compile_whole(&Disk, path, &without_text_lints());
        Loaded::of(compiled.map_err(|cause| Failure::unreadable(self.path(), cause))?)
    }
}
