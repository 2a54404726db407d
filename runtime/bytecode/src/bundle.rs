//! The stored form of a compiled game: a heading with the version and a checksum, and then RON.

use sha2::{Digest, Sha256};

use crate::Program;

const HEADING: &str = "// evc bundle, format ";
/// Format 1 is the same, but that its campaigns have no former names.
const FORMAT: u32 = 2;

/// Why a bundle cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[deny(missing_docs)]
pub enum BundleError {
    /// The text is something else.
    #[error("line 1: this is not a bundle, which begins with `{HEADING}{FORMAT}`")]
    NotABundle,
    /// A later release wrote it, in this format.
    #[error(
        "line 1: the bundle has format {0}, and this evc reads up to format {FORMAT}; update evc"
    )]
    UnknownFormat(u32),
    /// It is damaged.
    #[error("line {line}, column {column}: the bundle is damaged ({cause}); build it again")]
    Unreadable {
        /// From 1.
        line: usize,
        /// From 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// It does not match its checksum.
    #[error("line 1: the checksum does not match, so the bundle was changed; build it again")]
    Changed,
    /// The verifier refuses it, for this reason.
    #[error("the bundle is not a valid program: {0}")]
    Invalid(String),
}

/// Whether the text begins as a bundle does.
pub fn is_bundle(text: &str) -> bool {
    text.trim_start_matches('\u{FEFF}').starts_with(HEADING)
}

pub fn write(program: &Program) -> String {
    let layout = ron::ser::PrettyConfig::new()
        .depth_limit(4)
        .indentor(" ")
        .new_line("\n");
    // Else RON's writer is compiled once for each field, which is a quarter of this crate's code.
    let program: &dyn erased_serde::Serialize = program;
    let body = ron::ser::to_string_pretty(program, layout).expect("a program is plain data");
    format!("{HEADING}{FORMAT}, sha256 {}\n{body}\n", checksum(&body))
}

pub fn read(text: &str) -> Result<Program, BundleError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
    let (format, stated) = (heading.strip_prefix(HEADING))
        .and_then(|rest| rest.split_once(','))
        .ok_or(BundleError::NotABundle)?;
    match format.parse() {
        Ok(1..=FORMAT) => {}
        Ok(other) => return Err(BundleError::UnknownFormat(other)),
        Err(_) => return Err(BundleError::NotABundle),
    }
    let program = ron::from_str(text).map_err(|error| BundleError::Unreadable {
        line: error.span.start.line,
        column: error.span.start.col,
        cause: error.code.to_string(),
    })?;
    if stated.split_whitespace().last() != Some(&checksum(body)) {
        return Err(BundleError::Changed);
    }
    Ok(program)
}

/// Line ends and blank lines do not count, since git and editors change them.
pub fn checksum(text: &str) -> String {
    let mut hasher = Sha256::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        hasher.update(line);
        hasher.update("\n");
    }
    hexadecimal(&hasher.finalize())
}

/// It is taken of JSON, which is written several times faster than RON.
pub fn behaviour_hash(program: &Program) -> String {
    let text = serde_json::to_vec(&program.behaviour()).expect("a program is plain data");
    hexadecimal(&Sha256::digest(text)[..16])
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
