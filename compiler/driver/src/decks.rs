//! Deck files, with their problems as diagnostics.

use std::path::Path;

use evc_load::DeckFile;
use evc_model::{Code, Diagnostic, Origin, Site, Sources};
use evc_vm::{Deck, DeckProblem, Rules};

/// Reads a deck that is not part of the game. The diagnostics point into the sources given back.
pub fn read_deck(
    rules: &Rules,
    path: &Path,
    text: String,
) -> (Option<Deck>, Vec<Diagnostic>, Sources) {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let (deck, problems) = Deck::read(rules, &name, &text);
    let mut sources = Sources::default();
    let file = sources.add(path.to_owned(), String::new(), text, Origin::Own);
    let diagnostics = problems.iter().map(|problem| diagnostic(problem, file));
    (deck, diagnostics.collect(), sources)
}

/// Adds the legal decks to the rules. A built-in deck that does not suit this set is no error.
pub fn bundle(
    rules: &mut Rules,
    files: &[DeckFile],
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut decks: Vec<Deck> = Vec::new();
    for file in files {
        let (deck, problems) =
            Deck::read(rules, &file.name, &sources.files[file.file as usize].text);
        match (
            file.borrowed_at,
            problems.iter().find(|problem| !problem.is_warning),
        ) {
            (None, _) => diagnostics.extend(problems.iter().map(|p| diagnostic(p, file.file))),
            (Some(site), Some(problem)) => {
                let message = format!("the deck `{}` is left out: {}", file.name, problem.message);
                diagnostics.push(Diagnostic::warning(Code::IllegalDeck, site, message));
            }
            (Some(_), None) => {}
        }
        // A set's own deck replaces a borrowed one of the same name.
        decks.retain(|earlier| earlier.name() != file.name);
        decks.extend(deck);
    }
    rules.add_decks(decks);
}

fn diagnostic(problem: &DeckProblem, file: u32) -> Diagnostic {
    let span = problem.span.clone().unwrap_or_default();
    let site = Site::in_file(file, span);
    match problem.is_warning {
        true => Diagnostic::warning(Code::UnusualDeck, site, problem.message.as_str()),
        false => Diagnostic::error(Code::IllegalDeck, site, problem.message.as_str()),
    }
}
