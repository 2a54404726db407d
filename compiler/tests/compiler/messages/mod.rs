//! What a designer is told about a mistake.

mod codes;
mod mistakes;
mod typos;
mod wordings;

use evc_driver::{Compilation, Diagnostic};
use evc_testing::rendered;

/// A snapshot holds the source and what the designer reads.
fn with_source(source: &str, found: &[Diagnostic], compilation: &Compilation) -> String {
    format!(
        "{}\n----\n{}",
        source.trim_end(),
        rendered(found, compilation)
    )
}
