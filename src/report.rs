//! Diagnostics for people and for CI.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use evc_compiler::{Diagnostic, Sources};
use serde_json::{Value, json};

use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Sarif,
    Github,
}

/// A diagnostic, with all that the formats need of its sources.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    file: String,
    /// Lines and columns.
    start: (usize, usize),
    end: (usize, usize),
    guilty_words: String,
    rendered: String,
}

/// With colours, which the output strips where they are not wanted.
pub fn rendered(diagnostic: &Diagnostic, sources: &Sources) -> String {
    diagnostic.render(sources, true).trim_end().to_owned() + "\n"
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

impl Finding {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let (start, end) = (sources.start(diagnostic.site), sources.end(diagnostic.site));
        Self {
            diagnostic: diagnostic.clone(),
            file: slashed(start.path),
            start: (start.line, start.column),
            end: (end.line, end.column),
            guilty_words: sources.text(diagnostic.site).to_owned(),
            rendered: rendered(diagnostic, sources),
        }
    }

    /// The same for a finding that two games with a file in common both have.
    pub fn identity(&self) -> (String, (usize, usize), String) {
        (
            self.file.clone(),
            self.start,
            self.diagnostic.message.clone(),
        )
    }

    /// The message and the label, for a format that shows no source.
    fn message(&self) -> String {
        match self.diagnostic.label.as_str() {
            "" => self.diagnostic.message.clone(),
            label => format!("{}; {label}", self.diagnostic.message),
        }
    }

    fn json(&self) -> Value {
        let diagnostic = &self.diagnostic;
        let mut object = json!({
            "code": diagnostic.code,
            "severity": diagnostic.severity.name(),
            "message": self.message(),
            "file": self.file,
            "line": self.start.0,
            "column": self.start.1,
            "end_line": self.end.0,
            "end_column": self.end.1,
            "help": diagnostic.help,
        });
        for (key, value) in [
            ("card", &diagnostic.card),
            ("suggestion", &diagnostic.suggestion),
        ] {
            if let Some(value) = value {
                object[key] = value.as_str().into();
            }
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
        let ((line, column), (end_line, end_column)) = (self.start, self.end);
        let place = match line == end_line {
            true => format!("line={line},col={column},endColumn={end_column}"),
            false => format!("line={line},endLine={end_line}"),
        };
        format!(
            "::{} file={},{place},title={}::{}",
            self.diagnostic.severity.name(),
            property(&self.file),
            property(&self.diagnostic.code),
            escape(&evc_player::printable(&self.message()))
        )
    }

    /// The fingerprint survives moved lines. `seen` tells twins apart.
    fn sarif_result(&self, seen: &mut HashMap<String, usize>) -> Value {
        let diagnostic = &self.diagnostic;
        let card = diagnostic.card.as_deref().unwrap_or_default();
        let key = format!("{}|{card}|{}", diagnostic.code, self.guilty_words);
        let twin = seen.entry(format!("{}|{key}", self.file)).or_default();
        *twin += 1;
        json!({
            "ruleId": diagnostic.code,
            "level": diagnostic.severity.name(),
            "message": { "text": self.message().replace('{', "{{").replace('}', "}}") },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri(&self.file) },
                "region": {
                    "startLine": self.start.0, "startColumn": self.start.1,
                    "endLine": self.end.0, "endColumn": self.end.1,
                },
            }}],
            "partialFingerprints": { "evc/v1": format!("{key}|{twin}") },
        })
    }
}

pub fn print(findings: &[Finding], format: Format) {
    match format {
        Format::Human => findings
            .iter()
            .for_each(|finding| output::line(&finding.rendered)),
        Format::Json => output::json(&findings.iter().map(Finding::json).collect()),
        Format::Github => findings
            .iter()
            .for_each(|finding| output::line(finding.annotation())),
        Format::Sarif => output::json(&sarif(findings)),
    }
}

fn sarif(findings: &[Finding]) -> Value {
    let codes: BTreeSet<&str> = findings
        .iter()
        .map(|f| f.diagnostic.code.as_str())
        .collect();
    let rule = |code: &str| {
        let text = json!({ "text": code.replace('-', " ") });
        json!({ "id": code, "shortDescription": text, "fullDescription": text, "help": text })
    };
    let mut seen = HashMap::new();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "evc",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.into_iter().map(rule).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(|finding| finding.sarif_result(&mut seen)).collect::<Value>(),
        }],
    })
}

/// Relative to the current folder where it can be, and percent-encoded.
fn uri(file: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = Path::new(file)
        .strip_prefix(here)
        .map_or(file.to_owned(), slashed);
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' | b'_' | b'~' | b'/' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    relative.bytes().map(encode).collect()
}
