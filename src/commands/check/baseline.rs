//! Old findings that a project accepts, so that the check can guard against new ones.
//!
//! A finding is known by its file, card, code and guilty words, and never by its line.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use evc_host::{Snapshot, folder_of, identity};
use evc_terms::names::{self, counted};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::report::{Finding, slashed};
use crate::{files, output};

const FORMAT: u64 = 1;

pub struct Baseline {
    path: PathBuf,
    counts: BTreeMap<Key, usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    /// From the baseline's own folder, so that the check can run in any other.
    file: String,
    card: String,
    code: String,
    words: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    count: usize,
}

#[derive(Deserialize)]
struct Header {
    format: u64,
}

#[derive(Deserialize)]
struct Body {
    findings: Vec<Entry>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let text = files::read(path)?;
        let damaged = |cause| {
            let hint = files::json_hint(&text);
            Failure::in_file(path, format!("this is no baseline: {cause}{hint}"))
        };
        let Header { format } = serde_json::from_str(&text).map_err(damaged)?;
        if format != FORMAT {
            let cause = format!("this baseline has format {format}, and this evc reads {FORMAT}");
            return Err(Failure::in_file(path, cause));
        }
        let Body { findings } = serde_json::from_str(&text).map_err(damaged)?;
        let counts = findings.into_iter().map(|Entry { key, count }| {
            let card = names::tidy(&key.card);
            (Key { card, ..key }, count)
        });
        Ok(Self {
            path: path.to_owned(),
            counts: counts.collect(),
        })
    }

    /// Takes away the findings that it lists, and says how many.
    pub fn accept(mut self, findings: &mut Vec<Finding>) -> usize {
        let mut keys = Keys::beside(&self.path);
        let before = findings.len();
        findings.retain(|finding| {
            let left = keys.of(finding).and_then(|key| self.counts.get_mut(&key));
            let Some(left) = left.filter(|left| **left > 0) else {
                return true;
            };
            *left -= 1;
            false
        });
        let gone = self.counts.into_values().fold(0, usize::saturating_add);
        if gone > 0 {
            let gone = counted(gone, "finding");
            output::note(&format!(
                "the baseline lists {gone} that this check did not find; `--write-baseline` renews it"
            ));
        }
        before - findings.len()
    }

    /// Takes away the findings that it writes down, and says how many. Each has a line of its
    /// own, so that changes to the file merge well.
    pub fn write(path: &Path, findings: &mut Vec<Finding>) -> Result<usize, Failure> {
        if findings.iter().any(|finding| !finding.has_level()) {
            output::note("no baseline is written while there are errors");
            return Ok(0);
        }
        let mut file = Snapshot::of(path).map_err(|cause| Failure::unreadable(path, cause))?;
        if !file.bytes().is_empty() && Self::read(path).is_err() {
            let cause = "this is no baseline, and would be overwritten";
            return Err(Failure::in_file(path, cause));
        }
        let mut keys = Keys::beside(path);
        let mut counts: BTreeMap<Key, usize> = BTreeMap::new();
        for key in findings.iter().filter_map(|finding| keys.of(finding)) {
            *counts.entry(key).or_default() += 1;
        }
        let line = |(key, count)| format!("\n  {}", serde_json::json!(Entry { key, count }));
        let lines = counts.into_iter().map(line).collect::<Vec<_>>().join(",");
        let text = format!("{{\"format\": {FORMAT}, \"findings\": [{lines}\n]}}\n");
        (file.rewrite(&text)).map_err(|cause| files::cannot_write(path, &cause))?;
        Ok(std::mem::take(findings).len())
    }
}

struct Keys {
    folder: PathBuf,
    /// The name in the baseline of each file met so far.
    files: HashMap<String, String>,
}

impl Keys {
    fn beside(baseline: &Path) -> Self {
        Self {
            folder: identity(folder_of(baseline)),
            files: HashMap::new(),
        }
    }

    /// None for an error that no baseline can accept.
    fn of(&mut self, finding: &Finding) -> Option<Key> {
        let file = (self.files.entry(finding.file.clone()))
            .or_insert_with(|| way_from(&self.folder, &identity(Path::new(&finding.file))));
        finding.has_level().then(|| Key {
            file: file.clone(),
            card: names::tidy(finding.diagnostic.card.as_deref().unwrap_or_default()),
            code: finding.diagnostic.code.to_string(),
            words: finding.guilty_words.replace("\r\n", "\n"),
        })
    }
}

fn way_from(folder: &Path, file: &Path) -> String {
    let mut ancestors = folder.ancestors().enumerate();
    let shared = ancestors.find_map(|(up, base)| Some((up, file.strip_prefix(base).ok()?)));
    let (up, down) = shared.unwrap_or((0, file));
    "../".repeat(up) + &slashed(down)
}
