//! Diagnostics for people and for CI.

mod sarif;

use std::path::Path;

use evc_driver::{Diagnostic, Page, Site, Sources};
use serde::Serialize;
use serde_json::{Value, json};

use crate::files::repository_of;
use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Sarif,
    Github,
}

/// A diagnostic, with all that the formats need of its sources.
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub file: String,
    range: Range,
    pub guilty_words: String,
    /// Those of its fix.
    edits: Vec<(Range, String)>,
    /// Empty unless the format is for people.
    pub rendered: String,
}

/// All count from 1, and the end is exclusive.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

/// With colours, which the output strips where they are not wanted.
pub fn rendered(diagnostic: &Diagnostic, sources: &Sources) -> String {
    diagnostic.render(sources, true).trim_end().to_owned() + "\n"
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn print(findings: &[Finding], format: Format, pages: &[Page]) {
    match format {
        Format::Human => findings.iter().for_each(|f| output::line(&f.rendered)),
        Format::Json => output::json(&findings.iter().map(Finding::json).collect()),
        Format::Github => findings.iter().for_each(|f| output::line(f.annotation())),
        Format::Sarif => output::json(&sarif::log(findings, pages)),
    }
}

impl Range {
    fn of(site: Site, sources: &Sources) -> Self {
        let (start, end) = (sources.start(site), sources.end(site));
        Self {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

impl Finding {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources, format: Format) -> Self {
        let edits = diagnostic.fix.iter().flat_map(|fix| &fix.edits);
        let edits = edits.map(|edit| (Range::of(edit.site, sources), edit.replacement.clone()));
        Self {
            diagnostic: diagnostic.clone(),
            file: slashed(sources.start(diagnostic.site).path),
            range: Range::of(diagnostic.site, sources),
            guilty_words: sources.text(diagnostic.site).to_owned(),
            edits: edits.collect(),
            rendered: match format {
                Format::Human => rendered(diagnostic, sources),
                _ => String::new(),
            },
        }
    }

    /// The same for a finding that two games with a file in common both have.
    pub fn identity(&self) -> (String, Range, String) {
        let message = self.diagnostic.message.clone();
        (self.file.clone(), self.range, message)
    }

    /// It is a warning, or one that is denied.
    pub fn has_level(&self) -> bool {
        !self.diagnostic.is_error() || self.diagnostic.is_denied
    }

    /// The message and the label, for a format that shows no source.
    fn message(&self) -> String {
        match self.diagnostic.label.as_str() {
            "" => self.diagnostic.message.clone(),
            label => format!("{}; {label}", self.diagnostic.message),
        }
    }

    /// With the help, for a format that has no other place for it.
    fn full_message(&self) -> String {
        let help = self.diagnostic.help.iter();
        help.fold(self.message(), |text, help| text + "\n" + help)
    }

    /// From the top of the repository where it can be, as GitHub needs it in whatever folder the
    /// check runs. Outside a repository it is from the current folder.
    fn relative_file(&self) -> String {
        let Ok(whole) = std::fs::canonicalize(&self.file) else {
            return self.file.clone();
        };
        let here = evc_host::identity(Path::new("."));
        let workspace = std::env::var_os("GITHUB_WORKSPACE");
        let workspace = workspace.map(|folder| evc_host::identity(Path::new(&folder)));
        let mut tops = (repository_of(&here).into_iter().chain(workspace)).chain([here]);
        let inner = tops.find_map(|top| whole.strip_prefix(top).ok());
        inner.map_or(self.file.clone(), slashed)
    }

    fn json(&self) -> Value {
        let diagnostic = &self.diagnostic;
        let mut object = json!({
            "code": diagnostic.code.as_str(),
            "severity": diagnostic.severity.name(),
            "message": self.message(),
            "file": self.file,
            "line": self.range.line,
            "column": self.range.column,
            "end_line": self.range.end_line,
            "end_column": self.range.end_column,
            "help": diagnostic.help,
        });
        if let Some(card) = &diagnostic.card {
            object["card"] = card.as_str().into();
        }
        if let Some(suggestion) = diagnostic.suggestion() {
            object["suggestion"] = suggestion.into();
        }
        if let Some(fix) = &diagnostic.fix {
            let edits = self.edits.iter().map(|(range, replacement)| {
                let mut edit = json!(range);
                edit["replacement"] = replacement.as_str().into();
                edit
            });
            object["fix"] = json!({ "safe": fix.is_safe, "edits": edits.collect::<Value>() });
        }
        object
    }

    fn annotation(&self) -> String {
        let escape = |text: &str| {
            text.replace('%', "%25")
                .replace('\r', "%0D")
                .replace('\n', "%0A")
        };
        let property = |text: &str| escape(text).replace(':', "%3A").replace(',', "%2C");
        let Range {
            line,
            column,
            end_line,
            end_column,
        } = self.range;
        let place = match line == end_line {
            true => format!("line={line},col={column},endColumn={end_column}"),
            false => format!("line={line},endLine={end_line}"),
        };
        let file = self.relative_file();
        // Past its tenth annotation GitHub only logs the message, so that names the place too.
        let message = format!("{file}:{line}:{column}: {}", self.full_message());
        evc_player::printable(&format!(
            "::{} file={},{place},title={}::{}",
            self.diagnostic.severity.name(),
            property(&file),
            property(self.diagnostic.code.as_str()),
            escape(&message)
        ))
    }
}
