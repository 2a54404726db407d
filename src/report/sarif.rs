//! SARIF 2.1.0, with all that GitHub's code scanning wants.

use std::collections::{BTreeSet, HashMap};

use evc_driver::Page;
use serde_json::{Value, json};

use super::{Finding, Range};
use crate::output;

/// Code scanning refuses a run with more.
const MAX_RESULTS: usize = 25_000;

pub fn log(findings: &[Finding], pages: &[Page]) -> Value {
    let mut kept: Vec<&Finding> = findings.iter().collect();
    if kept.len() > MAX_RESULTS {
        output::note(&format!(
            "of {} findings, the SARIF log holds the first {MAX_RESULTS}, errors first",
            kept.len()
        ));
        kept.sort_by_key(|finding| finding.diagnostic.severity);
        kept.truncate(MAX_RESULTS);
    }
    let codes: BTreeSet<&str> = kept.iter().map(|f| f.diagnostic.code.as_str()).collect();
    let codes: Vec<&str> = codes.into_iter().collect();
    let mut twins = HashMap::new();
    let results = kept.iter().map(|f| result(f, &codes, &mut twins));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "evc",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.iter().map(|code| rule(code, pages)).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    })
}

fn rule(code: &str, pages: &[Page]) -> Value {
    let page = Page::find(pages, code);
    let summary = braces_doubled(&page.map_or_else(|| code.replace('-', " "), Page::summary));
    let help = page.map_or(summary.clone(), |page| braces_doubled(&page.text));
    let prose = help.split("\n\n").take_while(|part| !part.starts_with(' '));
    let description = prose.take(2).collect::<Vec<_>>().join(" ");
    let is_warning = page.is_some_and(|page| page.level.is_some());
    json!({
        "id": code,
        "shortDescription": { "text": summary },
        "fullDescription": { "text": description.replace('\n', " ") },
        "help": { "text": help, "markdown": help },
        "defaultConfiguration": { "level": if is_warning { "warning" } else { "error" } },
    })
}

/// The fingerprint survives moved lines. `twins` tells apart those that are otherwise alike.
fn result(finding: &Finding, codes: &[&str], twins: &mut HashMap<String, usize>) -> Value {
    let diagnostic = &finding.diagnostic;
    let card = diagnostic.card.as_deref().unwrap_or_default();
    let key = format!("{}|{card}|{}", diagnostic.code, finding.guilty_words);
    let twin = twins.entry(format!("{}|{key}", finding.file)).or_default();
    *twin += 1;
    let artifact = json!({ "uri": uri(&finding.relative_file()) });
    // A bracket would begin a link.
    let message = finding
        .full_message()
        .replace('[', "\\[")
        .replace(']', "\\]");
    let mut result = json!({
        "ruleId": diagnostic.code.as_str(),
        "ruleIndex": codes.partition_point(|code| *code < diagnostic.code.as_str()),
        "level": diagnostic.severity.name(),
        "message": { "text": braces_doubled(&message) },
        "locations": [{ "physicalLocation": {
            "artifactLocation": artifact,
            "region": region(finding.range),
        }}],
        "partialFingerprints": { "evc/v1": format!("{key}|{twin}") },
    });
    if !finding.edits.is_empty() {
        let replacements = finding.edits.iter().map(|(range, text)| {
            json!({ "deletedRegion": region(*range), "insertedContent": { "text": text } })
        });
        result["fixes"] = json!([{ "artifactChanges": [{
            "artifactLocation": artifact,
            "replacements": replacements.collect::<Value>(),
        }]}]);
    }
    result
}

fn region(range: Range) -> Value {
    json!({
        "startLine": range.line, "startColumn": range.column,
        "endLine": range.end_line, "endColumn": range.end_column,
    })
}

fn braces_doubled(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn uri(file: &str) -> String {
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' | b'_' | b'~' | b'/' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    file.bytes().map(encode).collect()
}
