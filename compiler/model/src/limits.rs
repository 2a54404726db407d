//! How large a game may be. Each limit is far above real use, and keeps a compilation's time and
//! memory within bounds.

use std::io;

use crate::{Code, Diagnostic, Site};

pub const MAX_SOURCE_BYTES: usize = 16 << 20;
const MAX_ITEMS: usize = 200_000;
/// Each is a whole game to compile.
pub const MAX_VARIANTS: usize = 100;
/// Each level of a card counts, and each card of a family.
pub const MAX_DESIGNS: usize = 100_000;
pub const MAX_MEMBERS: usize = 1_000;
pub const MAX_NAME_LENGTH: usize = 200;
/// The instructions, the values worked out for them, and the entries of all pools.
pub const MAX_PROGRAM_SIZE: usize = 10_000_000;
/// To explain a mistake takes long, and nobody reads more of them.
pub const MAX_ERRORS: usize = 1_000;
/// After so many cards or tests, the errors are counted.
pub const BATCH: usize = 500;

/// What the files that have been read hold, all together.
#[derive(Clone, Default)]
pub struct SourceSize {
    bytes: usize,
    items: usize,
}

impl SourceSize {
    pub fn add_bytes(&mut self, bytes: usize) -> io::Result<()> {
        let most = format!("{} MB", MAX_SOURCE_BYTES >> 20);
        add_within(&mut self.bytes, bytes, MAX_SOURCE_BYTES, &most)
    }

    pub fn add_items(&mut self, items: usize) -> io::Result<()> {
        let most = format!("{MAX_ITEMS} cards, rules and tests");
        add_within(&mut self.items, items, MAX_ITEMS, &most)
    }
}

fn add_within(total: &mut usize, more: usize, most: usize, in_words: &str) -> io::Result<()> {
    if *total + more > most {
        let cause = format!("a game's sources cannot have more than {in_words}");
        return Err(io::Error::other(cause));
    }
    *total += more;
    Ok(())
}

pub fn too_many(most: &str, site: Site) -> Diagnostic {
    let message = format!("a game cannot have more than {most}");
    Diagnostic::error(Code::TooMany, site, message)
}

pub fn count_errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|found| found.is_error()).count()
}

pub fn has_too_many_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.len() > MAX_ERRORS && count_errors(diagnostics) > MAX_ERRORS
}

/// Keeps the first errors, in the order of the files, and says where the others begin.
pub fn cut_short(diagnostics: &mut Vec<Diagnostic>) {
    if !has_too_many_errors(diagnostics) {
        return;
    }
    diagnostics.retain(Diagnostic::is_error);
    diagnostics.sort_by_key(|found| found.site);
    let next = diagnostics[MAX_ERRORS].site;
    diagnostics.truncate(MAX_ERRORS);
    let message = format!("there are more than {MAX_ERRORS} errors, so the check ends here");
    let help = "Many errors often have one cause. Mend the first, and check again.";
    diagnostics.push(Diagnostic::error(Code::TooMany, next, message).help(help));
}
