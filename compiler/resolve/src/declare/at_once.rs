//! Resolves declarations that do not depend on one another, on all cores.

use evc_host::threads;

use super::Declarer;
use super::items::Declaration;
use crate::resolve::Resolver;

impl Declarer<'_> {
    pub(super) fn resolve_each<'d, T: Sync, R: Send>(
        &mut self,
        declared: &[(Declaration<'d>, T)],
        resolve: impl Fn(&mut Resolver<'_>, Declaration<'d>, &T) -> R + Sync,
    ) -> Vec<R> {
        let model = &self.model;
        let results = threads::map(declared, |(declaration, thing)| {
            let mut diagnostics = Vec::new();
            let mut resolver = Resolver {
                model,
                file: declaration.file,
                diagnostics: &mut diagnostics,
            };
            (resolve(&mut resolver, *declaration, thing), diagnostics)
        });
        let keep_diagnostics = |(result, diagnostics)| {
            self.diagnostics.extend(diagnostics);
            result
        };
        results.into_iter().map(keep_diagnostics).collect()
    }
}
