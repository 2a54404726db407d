//! Compiles a game once, from its files to its rules.

use std::io;
use std::path::Path;

use evc_lint::LintOptions;
use evc_load::{Files, Loaded, Parses, Tests, load, stored};
use evc_story::Wanted;
use evc_vm::Rules;

use crate::compilation::Compilation;
use crate::options::Options;
use crate::session::Session;

/// Compiles a source file, or a folder that holds one game. It fails only if that cannot be read.
pub fn compile(files: &dyn Files, path: &Path, tests: Tests) -> io::Result<Compilation> {
    compile_with_lints(files, path, tests, &LintOptions::default())
}

/// As [`compile`], with other levels for the warnings, or with a table of texts to check.
pub fn compile_with_lints(
    files: &dyn Files,
    path: &Path,
    tests: Tests,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    compile_with(files, path, Options::new(tests, lints.clone()))
}

/// Compiles a game with its variants and its campaign, which [`Tests::None`] leaves out.
pub fn compile_whole(
    files: &dyn Files,
    path: &Path,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    let options = Options {
        extras: Wanted::All,
        ..Options::new(Tests::None, lints.clone())
    };
    compile_with(files, path, options)
}

pub fn compile_with(files: &dyn Files, path: &Path, options: Options) -> io::Result<Compilation> {
    let checked = Session::new(options).check(files, path)?;
    Ok(checked.link(files))
}

/// Compiles a game together with a file of `given` lines, for [`Compilation::position`].
pub fn compile_with_position(
    files: &dyn Files,
    path: &Path,
    position: &Path,
) -> io::Result<Compilation> {
    let mut loaded = load(files, path, Tests::None, Parses::default())?;
    loaded.add_position(files, position)?;
    let options = Options::new(Tests::None, LintOptions::default());
    Ok(compile_loaded(files, path, loaded, options))
}

/// Reads the source in a bundle again, to check texts or a `position` against it. The rules stay
/// those of the bundle, whose path is for messages. It fails if the bundle has no source.
pub fn compile_bundled(
    files: &dyn Files,
    (rules, path): (&Rules, &Path),
    position: Option<&Path>,
    lints: &LintOptions,
) -> io::Result<Compilation> {
    let mut loaded = stored::load(rules.source(), path)?;
    if let Some(position) = position {
        loaded.add_position(files, position)?;
    }
    let options = Options {
        bundle: Some(rules.clone()),
        ..Options::new(Tests::None, lints.clone())
    };
    Ok(compile_loaded(files, path, loaded, options))
}

fn compile_loaded(files: &dyn Files, path: &Path, loaded: Loaded, options: Options) -> Compilation {
    let checked = Session::new(options).check_loaded(files, path, loaded, &|| false);
    checked.expect("nothing cancels it").link(files)
}
