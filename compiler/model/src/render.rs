//! Hands diagnostics to codespan-reporting.

use std::io::{self, Write};
use std::ops::Range;

use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::{self, ColorSpec, WriteColor};
use codespan_reporting::{diagnostic as report, term};

use crate::sources::Source;
use crate::{Diagnostic, Severity, Site, Sources};

/// In bytes.
const LONGEST_ROW_SHOWN: usize = 4000;

impl Diagnostic {
    /// The diagnostic with its source lines, for a terminal. It holds ANSI colours if asked to.
    pub fn render(&self, sources: &Sources, in_colour: bool) -> String {
        let label = |style, site| {
            report::Label::new(style, sources.file_index(site), sources.place(site).range())
        };
        let primary = label(report::LabelStyle::Primary, self.site);
        let related = self
            .related
            .iter()
            .map(|(site, words)| label(report::LabelStyle::Secondary, *site).with_message(words));
        let severity = match self.severity {
            Severity::Error => report::Severity::Error,
            Severity::Warning => report::Severity::Warning,
        };
        let diagnostic = report::Diagnostic::new(severity)
            .with_code(self.code.as_str())
            .with_message(&self.message)
            .with_label(primary.with_message(&self.label))
            .with_labels_iter(related)
            .with_notes(self.help.clone());
        let mut buffer = Harmless(match in_colour {
            true => termcolor::Buffer::ansi(),
            false => termcolor::Buffer::no_color(),
        });
        let mut config = term::Config::default();
        if row_length(self.site, sources) > LONGEST_ROW_SHOWN {
            config.display_style = term::DisplayStyle::Medium;
        }
        match term::emit_to_write_style(&mut buffer, &config, &Shown(sources), &diagnostic) {
            Ok(()) => String::from_utf8_lossy(buffer.0.as_slice()).into_owned(),
            Err(_) => format!(
                "{}[{}]: {}\n",
                self.severity.name(),
                self.code,
                self.message
            ),
        }
    }
}

fn row_length(site: Site, sources: &Sources) -> usize {
    let row = (sources.file(site)).line_range(sources.start(site).line - 1);
    row.map_or(0, |row| row.len())
}

/// Keeps the control characters of a source from acting on the terminal.
struct Harmless(termcolor::Buffer);

impl Write for Harmless {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_harmful = |character: char| character.is_control() && character != '\n';
        let text = String::from_utf8_lossy(bytes).replace(is_harmful, "\u{FFFD}");
        self.0.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl WriteColor for Harmless {
    fn supports_color(&self) -> bool {
        self.0.supports_color()
    }

    fn set_color(&mut self, colour: &ColorSpec) -> io::Result<()> {
        self.0.set_color(colour)
    }

    fn reset(&mut self) -> io::Result<()> {
        self.0.reset()
    }
}

struct Shown<'a>(&'a Sources);

impl Shown<'_> {
    fn file(&self, id: u32) -> Result<&Source, Error> {
        self.0.files.get(id as usize).ok_or(Error::FileMissing)
    }
}

impl<'a> Files<'a> for Shown<'a> {
    type FileId = u32;
    type Name = std::path::Display<'a>;
    type Source = &'a str;

    fn name(&'a self, id: u32) -> Result<Self::Name, Error> {
        Ok(self.file(id)?.path.display())
    }

    fn source(&'a self, id: u32) -> Result<&'a str, Error> {
        Ok(&self.file(id)?.text)
    }

    fn line_index(&'a self, id: u32, offset: usize) -> Result<usize, Error> {
        Ok(self.file(id)?.line_index(offset))
    }

    fn line_range(&'a self, id: u32, index: usize) -> Result<Range<usize>, Error> {
        self.file(id)?.line_range(index).ok_or(Error::FileMissing)
    }
}
