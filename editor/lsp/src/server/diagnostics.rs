//! Findings, and the fixes that come with them.

use std::collections::HashMap;

use evc_driver::{BUILT_IN, Diagnostic, Fix};
use gen_lsp_types as lsp;
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Uri};

use super::Server;
use crate::games::Games;
use crate::places::Places;
use crate::workspace::Workspace;

/// For every file of every game, open or not.
pub fn of_all(games: &Games, workspace: &Workspace<'_>) -> HashMap<Uri, Vec<lsp::Diagnostic>> {
    let mut by_file: HashMap<Uri, Vec<lsp::Diagnostic>> = HashMap::new();
    for game in games.all() {
        let (diagnostics, sources) = game.diagnostics();
        let mut places = Places::new(sources, workspace);
        for diagnostic in &diagnostics {
            let path = &sources.file(diagnostic.site).path;
            // A file that two games share is judged as a part of its own.
            let is_of_another = games.of(path).is_some_and(|own| own.root != game.root);
            if is_of_another || (path.starts_with(BUILT_IN) && !diagnostic.is_error()) {
                continue;
            }
            if let Some((uri, found)) = convert(diagnostic, &mut places) {
                by_file.entry(uri).or_default().push(found);
            }
        }
    }
    by_file
}

fn convert(diagnostic: &Diagnostic, places: &mut Places<'_>) -> Option<(Uri, lsp::Diagnostic)> {
    let lsp::Location { uri, range } = places.location(diagnostic.site)?;
    let related = diagnostic.related.iter().filter_map(|(site, message)| {
        let location = places.location(*site)?;
        Some(lsp::DiagnosticRelatedInformation::new(
            location,
            message.clone(),
        ))
    });
    let parts = [&diagnostic.message, &diagnostic.label]
        .into_iter()
        .chain(&diagnostic.help);
    let parts: Vec<&str> = parts
        .map(String::as_str)
        .filter(|part| !part.is_empty())
        .collect();
    let found = lsp::Diagnostic {
        range,
        severity: Some(match diagnostic.is_error() {
            true => lsp::DiagnosticSeverity::Error,
            false => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(diagnostic.code.to_string())),
        source: Some("evc".into()),
        message: lsp::Message::String(parts.join("\n")),
        related_information: Some(related.collect()),
        ..Default::default()
    };
    Some((uri, found))
}

impl Server<'_> {
    /// The fixes on the rows of the range, since a cursor is seldom right on the guilty word.
    pub fn quick_fixes(&self, request: CodeActionParams) -> Option<Vec<CodeActionResponse>> {
        let (path, _) = self.workspace.document(&request.text_document.uri)?;
        let (diagnostics, sources) = self.games.of(&path)?.diagnostics();
        let mut places = Places::new(sources, &self.workspace);
        let is_near = |diagnostic: &&Diagnostic| {
            let (start, end) = (sources.start(diagnostic.site), sources.end(diagnostic.site));
            start.path == path
                && start.line <= request.range.end.line as usize + 1
                && end.line > request.range.start.line as usize
        };
        let action = |diagnostic: &Diagnostic| {
            let fix: &Fix = diagnostic.fix.as_ref()?;
            let edits = fix
                .edits
                .iter()
                .map(|edit| (edit.site, edit.replacement.clone()));
            Some(CodeActionResponse::CodeAction(CodeAction {
                title: fix.title(sources),
                kind: Some(CodeActionKind::QuickFix),
                is_preferred: Some(fix.is_safe),
                edit: Some(places.edit(edits)),
                diagnostics: Some(vec![convert(diagnostic, &mut places)?.1]),
                ..Default::default()
            }))
        };
        Some(
            diagnostics
                .iter()
                .filter(is_near)
                .filter_map(action)
                .collect(),
        )
    }
}
