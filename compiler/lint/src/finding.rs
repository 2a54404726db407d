//! What a check finds in a text.

use std::ops::Range;

use evc_model::{Code, Diagnostic, Site};
use evc_terms::names::capitalised;
use evc_text::prose::Text;

/// Its ranges are bytes of the text as it is written, with its markup.
#[derive(Clone, Debug)]
pub struct Finding {
    pub range: Range<usize>,
    pub message: String,
    /// A few words on the guilty place. They may be none.
    pub label: String,
    /// A known name that is close. It takes the place of the label.
    pub meant: Option<String>,
    pub help: Vec<String>,
    /// They are made together or not at all.
    pub edits: Vec<(Range<usize>, String)>,
    /// The edits cannot change the meaning, so `--fix` makes them. Others are only shown.
    pub is_safe: bool,
}

/// A finding, with the code of its rule.
pub(super) type Found<'a> = (&'a str, Finding);

impl Finding {
    pub fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            range,
            message: message.into(),
            label: String::new(),
            meant: None,
            help: Vec::new(),
            edits: Vec::new(),
            is_safe: true,
        }
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub fn meant(mut self, meant: impl Into<String>) -> Self {
        self.meant = Some(meant.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    pub fn edit(mut self, range: Range<usize>, replacement: impl Into<String>) -> Self {
        let replacement = replacement.into();
        if !range.is_empty() || !replacement.is_empty() {
            self.edits.push((range, replacement));
        }
        self
    }

    /// Marks the edits as a guess, for a person to confirm.
    pub fn unsure(mut self) -> Self {
        self.is_safe = false;
        self
    }

    pub fn sure_if(mut self, is_safe: bool) -> Self {
        self.is_safe &= is_safe;
        self
    }

    /// Puts other words in place of the guilty ones, and says so.
    pub fn write(self, text: &Text<'_>, words: impl AsRef<str>) -> Self {
        let (range, words) = (self.range.clone(), words.as_ref());
        (self.label(format!("write `{words}`"))).edit_around_tags(text, range, words)
    }

    /// As [`Self::write`], with a capital if the guilty words begin a sentence with one.
    pub fn write_in_case(self, text: &Text<'_>, words: &str) -> Self {
        let at = (text.tokens).partition_point(|token| token.range.start < self.range.start);
        match text.starts_sentence(at) && text.token(at).is_capitalised() {
            true => self.write(text, capitalised(words)),
            false => self.write(text, words),
        }
    }

    /// Replaces what a reader sees in the range, and leaves the tags among it.
    pub fn edit_around_tags(mut self, text: &Text<'_>, range: Range<usize>, words: &str) -> Self {
        let first = (text.tags).partition_point(|tag| tag.range.start < range.start);
        let tags = text.tags[first..]
            .iter()
            .take_while(|tag| tag.range.end <= range.end);
        let (mut start, mut rest) = (range.start, words);
        for tag in tags {
            let seen = text.written[start..tag.range.start].chars().count();
            let (share, later) = rest.split_at(
                rest.char_indices()
                    .nth(seen)
                    .map_or(rest.len(), |(at, _)| at),
            );
            self = self.edit(start..tag.range.start, share);
            (start, rest) = (tag.range.end, later);
        }
        self.edit(start..range.end, rest)
    }

    /// As a warning, without its edits.
    pub(super) fn at(self, code: &str, site: Site) -> Diagnostic {
        let warning = Diagnostic {
            help: self.help,
            ..Diagnostic::warning(Code::named(code), site, self.message).label(self.label)
        };
        self.meant
            .into_iter()
            .fold(warning, Diagnostic::ask_if_meant)
    }
}

/// The text after edits that do not overlap.
pub(super) fn edited(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        result += text.get(done..range.start).unwrap_or_default();
        result += replacement;
        done = range.end;
    }
    result + text.get(done..).unwrap_or_default()
}
