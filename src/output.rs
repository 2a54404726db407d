//! Standard output and standard error. Colour follows the terminal, and a closed pipe is no crash.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use evc_player::printable;
use indicatif::{ProgressBar, ProgressStyle};

use crate::status::Status;

pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The columns that text is wrapped to.
pub const USUAL_WIDTH: usize = 100;

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// Prints a line of the result. Once the reader has gone, the command still finds its status.
pub fn line(text: impl AsRef<str>) {
    match writeln!(anstream::stdout(), "{}", text.as_ref()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            error(&format!("cannot write the result: {cause}"));
            std::process::exit(Status::WrongCall as i32);
        }
        _ => {}
    }
}

pub fn json(value: &serde_json::Value) {
    // JSON allows these control characters as they are, but a terminal would obey them.
    let is_obeyed = |character: &char| ('\u{7F}'..='\u{9F}').contains(character);
    let mut text = String::new();
    for character in format!("{value:#}").chars() {
        match is_obeyed(&character) {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    line(text);
}

/// In columns. Without a terminal it is [`USUAL_WIDTH`].
pub fn terminal_width() -> usize {
    terminal_size::terminal_size().map_or(USUAL_WIDTH, |(width, _)| width.0.into())
}

/// Prints a line that is not part of the result. If that fails there is nowhere left to say so.
pub fn aside(text: impl AsRef<str>) {
    let _ = writeln!(anstream::stderr(), "{}", text.as_ref());
}

pub fn error(message: &str) {
    aside(format!("{}: {}", paint(BAD, "error"), printable(message)));
}

pub fn note(message: &str) {
    aside(format!("{}: {}", paint(STRONG, "note"), printable(message)));
}

/// It shows on a terminal only.
pub fn progress(total: u64) -> ProgressBar {
    bar("{wide_bar} {human_pos}/{human_len}, {eta} left", total)
}

/// For work whose pieces mean nothing to a person.
pub fn progress_of_task(task: &'static str, total: u64) -> ProgressBar {
    bar("{msg} {wide_bar} {eta} left", total).with_message(task)
}

fn bar(template: &str, total: u64) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template);
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
