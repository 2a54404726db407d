//! What a check finds in a text.

use std::ops::Range;

/// Its ranges are bytes of the text as it is written, with its markup.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub range: Range<usize>,
    pub message: String,
    /// A few words on the guilty place. They may be none.
    pub label: String,
    pub help: Vec<String>,
    /// They are made together or not at all.
    pub edits: Vec<(Range<usize>, String)>,
    /// The edits cannot change the meaning, so `--fix` makes them. Others are only shown.
    pub is_safe: bool,
}

impl Finding {
    pub fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            range,
            message: message.into(),
            label: String::new(),
            help: Vec::new(),
            edits: Vec::new(),
            is_safe: true,
        }
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    pub fn edit(mut self, range: Range<usize>, replacement: impl Into<String>) -> Self {
        self.edits.push((range, replacement.into()));
        self
    }

    /// Marks the edits as a guess, for a person to confirm.
    pub fn unsure(mut self) -> Self {
        self.is_safe = false;
        self
    }
}
