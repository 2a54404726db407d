//! What a renderer says of a face or a file.

use evc_terms::names;

const MISSING_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Picture,
    Font,
}

/// How the words fit on a face.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The size of the text.
    pub points: f32,
    /// The lines of text for which there is no room at the smallest size.
    pub lines_over: usize,
    pub name_overflows: bool,
    /// The characters that no font has, each once. They are drawn as boxes.
    pub missing: Vec<char>,
}

impl Fit {
    pub fn overflows(&self) -> bool {
        self.lines_over > 0 || self.name_overflows
    }

    /// The first few missing characters, as in "`☃` (U+2603) and 2 more".
    pub fn missing_in_words(&self) -> String {
        let named = self.missing.iter().take(MISSING_NAMED);
        let mut parts: Vec<String> = named
            .map(|&c| format!("`{c}` (U+{:04X})", u32::from(c)))
            .collect();
        let more = self.missing.len() - parts.len();
        parts.extend((more > 0).then(|| format!("{more} more")));
        names::listed(&parts, "and")
    }
}
