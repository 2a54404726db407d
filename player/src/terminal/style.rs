//! Colours, and text that is safe for a terminal.

use anstyle::{AnsiColor, Style};

pub(crate) const HEADING: Style = Style::new().bold();
pub(crate) const QUIET: Style = Style::new().dimmed();
pub(crate) const OPTION: Style = AnsiColor::Cyan.on_default().bold();
pub(crate) const RAISED: Style = AnsiColor::Green.on_default().bold();
pub(crate) const LOWERED: Style = AnsiColor::Red.on_default().bold();

pub(crate) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// The text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_obeyed = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    text.replace('\r', "").replace(is_obeyed, "\u{FFFD}")
}

/// Wraps a text, whose later rows are indented as far as its first word after the label.
pub(crate) fn hanging(label: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    let options = textwrap::Options::new(width)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

pub(crate) fn padded(text: &str, width: usize) -> String {
    let missing = width.saturating_sub(textwrap::core::display_width(text));
    format!("{text}{}", " ".repeat(missing))
}
