//! The parsed files of a game.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use evc_dsl::Line;
use evc_model::limits::SourceSize;
use evc_model::{Code, Diagnostic, ItemId, Origin, Site, Sources};

use crate::format::syntax_error;
use crate::parses::{ParsedItem, Parses};
use crate::role::Role;
use crate::shared::Shared;
use crate::{BUILT_IN, Files};

/// The version of the language, which a file is in unless it says otherwise.
const LANGUAGE: i64 = 1;

/// A line at the top of a file, with all that belongs to it.
#[derive(Clone)]
pub struct Item {
    /// The line's spans count from the start of this.
    pub id: ItemId,
    pub file: u32,
    pub line: Shared<Line>,
}

impl Item {
    pub fn site(&self) -> Site {
        Site::new(self.id, self.line.span)
    }

    pub fn heading(&self) -> Site {
        Site::new(self.id, self.line.heading_span())
    }
}

#[derive(Clone)]
pub struct DeckFile {
    pub file: u32,
    pub name: String,
    /// The `use` that asked for a built-in deck.
    pub borrowed_at: Option<Site>,
}

#[derive(Default)]
pub struct Loaded {
    pub sources: Sources,
    pub items: Vec<Item>,
    /// They are no part of the plain game.
    pub variants: Vec<Item>,
    pub decks: Vec<DeckFile>,
    /// The game whose campaign a `use` asks for. It is read only when it is wanted.
    pub borrowed_campaign: Option<(PathBuf, Site)>,
    /// The lines of a typed position.
    pub position: Option<Vec<Item>>,
    pub diagnostics: Vec<Diagnostic>,
    pub size: SourceSize,
    pub parses: Parses,
}

impl Loaded {
    /// What is still the same in the `parses` of an earlier load is not parsed again.
    pub fn with_prelude(mut parses: Parses) -> Self {
        parses.begin_load();
        let mut loaded = Self {
            parses,
            ..Self::default()
        };
        let (name, text) = ("prelude.evc", include_str!("prelude.evc"));
        let path = Path::new(BUILT_IN).join(name);
        (loaded.add_whole(&path, text.to_owned(), Origin::Prelude)).expect("the prelude is small");
        loaded
    }

    /// Adds a text that has no `use` in it.
    pub fn add_whole(&mut self, path: &Path, text: String, origin: Origin) -> io::Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (_, items) = self.add_file(path, name.into(), text.into(), origin)?;
        self.items.extend(items.into_iter().map(|(_, item)| item));
        Ok(())
    }

    pub fn add_position(&mut self, files: &dyn Files, path: &Path) -> io::Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (_, lines) = self.add_file(path, name.into(), files.read_shared(path)?, Origin::Own)?;
        self.position = Some(lines.into_iter().map(|(_, item)| item).collect());
        Ok(())
    }

    /// Fails if the game would be too large with it. A file in a later language gets that one error.
    pub(crate) fn add_file(
        &mut self,
        path: &Path,
        stored_name: String,
        text: Arc<String>,
        origin: Origin,
    ) -> io::Result<(u32, Vec<(Role, Item)>)> {
        let parsed = self.parses.parse(path, text, &mut self.size)?;
        let file = (self.sources).add(path.to_owned(), stored_name, parsed.text.clone(), origin);
        let places = (parsed.items.iter()).map(|(piece, item)| (item.id, piece.span.range()));
        self.sources.add_items(file, places);
        let (mut items, mut errors) = (Vec::with_capacity(parsed.items.len()), Vec::new());
        for (_, ParsedItem { id, lines, error }) in &parsed.items {
            errors.extend(error.iter().map(|error| syntax_error(error, *id)));
            for &(role, ref line) in lines {
                let (id, line) = (*id, line.clone());
                let item = Item { id, file, line };
                match role {
                    Role::Language(LANGUAGE) => {}
                    Role::Language(_) => {
                        self.diagnostics.push(other_language(item.site()));
                        return Ok((file, Vec::new()));
                    }
                    _ => items.push((role, item)),
                }
            }
        }
        self.diagnostics.extend(errors);
        Ok((file, items))
    }
}

fn other_language(site: Site) -> Diagnostic {
    let message = format!("this evc reads `language {LANGUAGE}`, and no other");
    Diagnostic::error(Code::OtherLanguage, site, message).help("Update evc.")
}
