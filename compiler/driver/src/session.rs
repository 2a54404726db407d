//! Checks a game again and again as it is edited, and each time does only what has changed.

use std::io;
use std::path::Path;
use std::sync::Arc;

use evc_load::{Assets, Files, Loaded, Parses, load};
use evc_model::IsCancelled;
use evc_story::Extras;

use crate::checked::Checked;
use crate::linting::Faces;
use crate::memory::Memory;
use crate::options::Options;

pub struct Session {
    options: Arc<Options>,
    parses: Parses,
    memory: Memory,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self {
            options: Arc::new(options),
            parses: Parses::default(),
            memory: Memory::default(),
        }
    }

    /// Checks a source file, or a folder that holds one game. It fails only if that cannot be read.
    pub fn check(&mut self, files: &dyn Files, path: &Path) -> io::Result<Checked> {
        let checked = self.check_unless(files, path, &|| false)?;
        Ok(checked.expect("nothing cancels it"))
    }

    /// None if it is cancelled. What it has done by then is remembered.
    pub fn check_unless(
        &mut self,
        files: &dyn Files,
        path: &Path,
        is_cancelled: IsCancelled<'_>,
    ) -> io::Result<Option<Checked>> {
        let parses = std::mem::take(&mut self.parses);
        let loaded = load(files, path, self.options.tests, parses)?;
        Ok(self.check_loaded(files, path, loaded, is_cancelled))
    }

    pub(crate) fn check_loaded(
        &mut self,
        files: &dyn Files,
        path: &Path,
        mut loaded: Loaded,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Checked> {
        let extras = Extras::gather(files, path, &mut loaded, self.options.extras);
        self.parses = std::mem::take(&mut loaded.parses);
        let parts = self.memory.recall(&loaded, &self.options, is_cancelled)?;
        let mut checked = Checked::new(path, self.options.clone(), loaded, extras, parts);
        if self.options.plays_around_errors && checked.wants_lints() {
            let (parts, sources) = (&checked.parts, &checked.sources);
            let fonts = Assets::read(files, path, &parts.rules.drawn_items, &[], sources);
            let lints = &mut self.memory.lints;
            checked.linted = lints.recall(
                parts,
                Faces::Sheets(fonts),
                (sources, &self.options),
                is_cancelled,
            )?;
        }
        Some(checked)
    }
}
