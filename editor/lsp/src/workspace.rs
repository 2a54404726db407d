//! The files as the compiler sees them: the client's open texts first, and then the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use evc_assist::listing_with;
use evc_driver::{Asset, Files};
use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextEdit, Uri};

use crate::addresses::Addresses;
use crate::positions::Rows;

pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    /// Its rows end in `\n`, whatever the client's do. That moves no position.
    pub text: String,
    line_end: &'static str,
}

pub struct Workspace<'a> {
    disk: &'a dyn Files,
    pub documents: BTreeMap<PathBuf, Document>,
    pub addresses: Addresses,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: &str) -> Self {
        Self {
            uri,
            version,
            text: with_plain_line_ends(text),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    pub fn change(&mut self, change: Change) {
        match change {
            Change::TextDocumentContentChangePartial(part) => {
                let last_row = part.range.start.line.max(part.range.end.line);
                let bytes = Rows::up_to(&self.text, last_row).bytes(part.range);
                (self.text).replace_range(bytes, &with_plain_line_ends(&part.text));
            }
            Change::TextDocumentContentChangeWholeDocument(whole) => {
                *self = Self::new(self.uri.clone(), self.version, &whole.text);
            }
        }
    }

    pub fn edit(&self, bytes: std::ops::Range<usize>, text: &str) -> TextEdit {
        TextEdit::new(
            Rows::of(&self.text).range(bytes),
            text.replace('\n', self.line_end),
        )
    }
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl<'a> Workspace<'a> {
    pub fn new(disk: &'a dyn Files) -> Self {
        Self {
            disk,
            documents: BTreeMap::new(),
            addresses: Addresses::default(),
        }
    }

    pub fn document(&self, uri: &Uri) -> Option<(PathBuf, &Document)> {
        let path = self.addresses.path(uri);
        let document = self.documents.get(&path)?;
        Some((path, document))
    }

    /// New rows end as the client's do.
    pub fn with_line_ends_of(&self, uri: &Uri, text: &str) -> String {
        let line_end = self.document(uri).map_or("\n", |(_, it)| it.line_end);
        text.replace('\n', line_end)
    }

    pub fn uri(&self, path: &Path, text: &str) -> Option<Uri> {
        let open = self
            .documents
            .get(path)
            .map(|document| document.uri.clone());
        open.or_else(|| self.addresses.uri(path, text))
    }
}

impl Files for Workspace<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        let open = self.documents.get(path);
        open.map_or_else(
            || self.disk.read(path),
            |document| Ok(document.text.clone()),
        )
    }

    fn read_asset(&self, path: &Path) -> io::Result<Asset> {
        self.disk.read_asset(path)
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        listing_with(self.disk.list(folder), folder, self.documents.keys())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }
}
