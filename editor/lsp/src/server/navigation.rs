//! Hover, definitions, references and renaming.

use std::path::PathBuf;

use evc_assist::{Category, Edited, Use};
use evc_driver::{Code, Compilation, Site};
use gen_lsp_types::*;

use super::Server;
use crate::games::Game;
use crate::places::Places;
use crate::positions::Rows;

/// A hover shows this much of a definition's source.
const MAX_SOURCE_ROWS: usize = 16;

impl Server<'_> {
    fn target(&self, at: &TextDocumentPositionParams) -> Option<(&Game, Use)> {
        let (path, document) = self.workspace.document(&at.text_document.uri)?;
        let game = self.games.of(&path)?.linked()?;
        let offset = Rows::of(&document.text).offset(at.position);
        Some((game, game.index().at(&path, offset)?))
    }

    fn places<'a>(&'a self, game: &'a Game) -> Places<'a> {
        Places::new(game.compilation.sources(), &self.workspace)
    }

    pub fn hover(&self, request: HoverParams) -> Option<Hover> {
        let (game, target) = self.target(&request.text_document_position_params)?;
        let definition = &game.index().definitions()[target.definition];
        let entry = game.index().entry(target.definition);
        let rules = (game.compilation.rules()).filter(|_| definition.category == Category::Card);
        let card = rules
            .and_then(|rules| Some((self.describe)(rules, rules.find_card(&definition.name)?)));
        let value = match card {
            Some(card) => fenced("text", &card),
            None if entry.comment.is_empty() => fenced("evc", &shortened(&entry.source)),
            None => fenced(
                "evc",
                &format!("# {}\n{}", entry.comment, shortened(&entry.source)),
            ),
        };
        Some(Hover {
            contents: Contents::MarkupContent(MarkupContent::new(MarkupKind::Markdown, value)),
            range: Some(self.places(game).location(target.site)?.range),
        })
    }

    pub fn definition(&self, request: DefinitionParams) -> Option<DefinitionResponse> {
        let (game, target) = self.target(&request.text_document_position_params)?;
        let location = self
            .places(game)
            .location(game.index().declaration(target.definition))?;
        Some(DefinitionResponse::Definition(Definition::Location(
            location,
        )))
    }

    pub fn references(&self, request: ReferenceParams) -> Option<Vec<Location>> {
        let (game, target) = self.target(&request.text_document_position_params)?;
        let declaration = game.index().declaration(target.definition);
        let mut sites = game.index().uses_of(target.definition);
        sites.retain(|&site| request.context.include_declaration || site != declaration);
        let mut places = self.places(game);
        Some(
            sites
                .into_iter()
                .filter_map(|site| places.location(site))
                .collect(),
        )
    }

    pub fn prepare_rename(
        &self,
        request: PrepareRenameParams,
    ) -> Result<Option<PrepareRenameResult>, String> {
        let Some((game, target)) = self.target(&request.text_document_position_params) else {
            return Ok(None);
        };
        if let Some(refusal) = game.index().refuse_renaming(target) {
            return Err(refusal);
        }
        let definition = &game.index().definitions()[target.definition];
        // A quote in a card's name is escaped in the source, but not when it is typed.
        let name = match definition.category {
            Category::Card => &definition.name,
            _ => game.compilation.sources().text(target.site),
        };
        Ok(self.places(game).location(target.site).map(|location| {
            let placeholder = PrepareRenamePlaceholder::new(location.range, name.to_owned());
            PrepareRenameResult::PrepareRenamePlaceholder(placeholder)
        }))
    }

    pub fn rename(&self, request: RenameParams) -> Result<Option<WorkspaceEdit>, String> {
        let target = self.target(&request.text_document_position_params);
        let (game, target) =
            target.ok_or("there is neither a card nor a word of the rules here")?;
        let edits = game.index().renamed(target, &request.new_name)?;
        match self.new_error(game, &edits) {
            Some(error) => Err(format!("that name would break the game: {error}")),
            None => Ok(Some(self.places(game).edit(edits))),
        }
    }

    /// Compiles the game as the edits would leave it.
    fn new_error(&self, game: &Game, edits: &[(Site, String)]) -> Option<String> {
        let edited = Edited::new(&self.workspace, game.compilation.sources(), edits);
        let edited = self.games.try_out(&edited, &game.root)?;
        let errors = |game: &Compilation| -> Vec<(PathBuf, usize, String)> {
            let found = game.diagnostics().iter();
            let errors = found.filter(|d| d.is_error() || d.code == Code::BrokenCampaign);
            let placed = errors.map(|error| (game.sources().start(error.site), error));
            (placed.map(|(at, error)| (at.path.to_owned(), at.line, error.message.clone())))
                .collect()
        };
        let before = errors(&game.compilation);
        let is_new = |(path, line, _): &(PathBuf, usize, String)| {
            !before.iter().any(|old| old.0 == *path && old.1 == *line)
        };
        let (path, line, message) = errors(&edited).into_iter().find(is_new)?;
        Some(format!(
            "{message} ({}:{line})",
            path.file_name()?.display()
        ))
    }
}

fn shortened(source: &str) -> String {
    let mut rows: Vec<&str> = source.lines().collect();
    if rows.len() > MAX_SOURCE_ROWS {
        rows.truncate(MAX_SOURCE_ROWS);
        rows.push("  …");
    }
    rows.join("\n")
}

/// Inside a fence that it cannot close, a card's text stays text.
fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
