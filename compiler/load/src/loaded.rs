//! The parsed files of a game.

use std::io;
use std::path::{Path, PathBuf};

use evc_dsl::{AtomKind, Line};
use evc_host::threads;
use evc_model::limits::SourceSize;
use evc_model::{Code, Diagnostic, Origin, Site, Sources};

use crate::assets::Assets;
use crate::format::syntax_error;
use crate::{BUILT_IN, Files};

/// The version of the language, which a file is in unless it says otherwise.
const LANGUAGE: i64 = 1;

#[derive(Clone)]
pub struct Item {
    pub file: u32,
    pub line: Line,
}

#[derive(Clone)]
pub struct DeckFile {
    pub file: u32,
    pub name: String,
    /// The `use` that asked for a built-in deck.
    pub borrowed_at: Option<Site>,
}

#[derive(Clone, Default)]
pub struct Loaded {
    pub sources: Sources,
    pub items: Vec<Item>,
    /// They are no part of the plain game.
    pub variants: Vec<Item>,
    pub decks: Vec<DeckFile>,
    /// The game whose campaign a `use` asks for. It is read only when it is wanted.
    pub borrowed_campaign: Option<(PathBuf, Site)>,
    pub assets: Assets,
    /// The file of a typed position, and its lines.
    pub position: Option<(u32, Vec<Line>)>,
    pub diagnostics: Vec<Diagnostic>,
    pub size: SourceSize,
}

impl Loaded {
    pub fn with_prelude() -> Self {
        let mut loaded = Self::default();
        let (name, text) = ("prelude.evc", include_str!("prelude.evc"));
        let path = Path::new(BUILT_IN).join(name);
        (loaded.add_whole(&path, text.to_owned(), Origin::Prelude)).expect("the prelude is small");
        loaded
    }

    /// Adds a text that has no `use` in it.
    pub fn add_whole(&mut self, path: &Path, text: String, origin: Origin) -> io::Result<()> {
        let (file, lines) = self.add_file(path, text, origin)?;
        (self.items).extend(lines.into_iter().map(|line| Item { file, line }));
        Ok(())
    }

    pub fn add_position(&mut self, files: &dyn Files, path: &Path) -> io::Result<()> {
        self.position = Some(self.add_file(path, files.read(path)?, Origin::Own)?);
        Ok(())
    }

    fn add_file(
        &mut self,
        path: &Path,
        text: String,
        origin: Origin,
    ) -> io::Result<(u32, Vec<Line>)> {
        let parsed = self.parse(&text)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = self.sources.add(path.to_owned(), name.into(), text, origin);
        Ok((file, self.items_of(parsed, file)))
    }

    /// Fails if the game would be too large with it.
    pub(super) fn parse(&mut self, text: &str) -> io::Result<evc_dsl::File> {
        self.size.add_bytes(text.len())?;
        let pieces = evc_dsl::split(text);
        self.size.add_items(pieces.len())?;
        let parsed = threads::map(&pieces, |piece| piece.parse(text));
        Ok(evc_dsl::File::join(text, parsed))
    }

    /// Reports what could not be parsed. A file in a later language gets that one error.
    pub(super) fn items_of(&mut self, mut parsed: evc_dsl::File, file: u32) -> Vec<Line> {
        let is_other = |line: &&Line| language_of(line).is_some_and(|stated| stated != LANGUAGE);
        if let Some(line) = parsed.items.iter().find(is_other) {
            let message = format!("this evc reads `language {LANGUAGE}`, and no other");
            let error = Diagnostic::error(Code::OtherLanguage, Site::new(file, line.span), message);
            self.diagnostics.push(error.help("Update evc."));
            return Vec::new();
        }
        let errors = parsed.errors.into_iter();
        (self.diagnostics).extend(errors.map(|error| syntax_error(error, file)));
        parsed.items.retain(|line| language_of(line).is_none());
        parsed.items
    }
}

/// The number in a line such as `language 1`.
fn language_of(line: &Line) -> Option<i64> {
    let [_, number] = &line.atoms[..] else {
        return None;
    };
    match (line.first_word(), &number.kind) {
        (Some("language"), AtomKind::Number(number)) => Some(*number),
        _ => None,
    }
}

pub fn is_test(item: &Line) -> bool {
    matches!(item.first_word(), Some("test" | "given"))
}

/// The name of the variant that an item declares, if it declares one.
pub fn variant_name(line: &Line) -> Option<&str> {
    let [word, name] = &line.atoms[usize::from(overrides(line))..] else {
        return None;
    };
    match (&word.kind, &name.kind) {
        (AtomKind::Word(word), AtomKind::Text(name)) if word == "variant" => Some(name),
        _ => None,
    }
}

pub fn overrides(line: &Line) -> bool {
    line.first_word() == Some("override")
}
