//! Compiles a card game, for a program that plays it with `evc-runtime`.
//!
//! [`compile`] is all that this crate promises. The crates under it are internal, and may change
//! in any release.
//!
//! ```
//! let source = r#"
//! game "tiny" { players 2 }
//! kind unit
//! zone line: row, in play
//! phase main
//! action rest in main phase, passes
//!
//! unit "Owl" {}
//! "#;
//! let rules = evc_compiler::compile([("cards.evc", source)])?;
//! assert_eq!(rules.seats(), 2..=2);
//!
//! let mistakes = evc_compiler::compile([("cards.evc", source.replace("row", "rwo"))]);
//! assert!(mistakes.is_err_and(|found| found.to_string().contains("cards.evc:4")));
//! # Ok::<(), evc_compiler::Error>(())
//! ```

#![deny(missing_docs)]

mod folder;

use std::fmt;
use std::path::{Path, PathBuf};

use evc_driver::{Diagnostic, LintOptions, compile_whole};
use evc_runtime::Rules;

use self::folder::Folder;

/// Why a game did not compile. It displays as `evc check` prints its errors, without colour.
#[derive(Clone, Debug)]
pub struct Error(String);

/// Compiles a game with its decks, variants and campaign, as `evc build` does.
///
/// `files` are those of the game's folder, each as its path from there and its bytes. Nothing else
/// is read, so for `use rules "NAME"` add that game's files under `games/NAME`.
///
/// # Errors
///
/// If there is no source among the files, or any of them has an error. Warnings are passed over.
pub fn compile(
    files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Into<Vec<u8>>)>,
) -> Result<Rules, Error> {
    let folder = Folder::new(
        files
            .into_iter()
            .map(|(path, bytes)| (path.into(), bytes.into())),
    );
    let lints = LintOptions {
        skips_text: true,
        ..LintOptions::default()
    };
    let game = compile_whole(&folder, Path::new(""), &lints);
    let game = game.map_err(|cause| Error(cause.to_string()))?;
    let errors = game.diagnostics().iter().filter(|found| found.is_error());
    let render = |error: &Diagnostic| error.render(game.sources(), false);
    let errors: Vec<String> = errors.map(render).collect();
    let bundle = game.to_bundle().filter(|_| errors.is_empty());
    let bundle = bundle.ok_or_else(|| Error(errors.join("\n")))?;
    Rules::from_bundle(&bundle).map_err(|cause| Error(cause.to_string()))
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
