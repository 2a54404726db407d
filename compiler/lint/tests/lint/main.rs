//! Tests of the checks for card text, on sources and tables in memory.

mod cases;
mod conventions;
mod mismatch;
mod mutations;
mod placement;
mod voice;

use std::path::Path;

use evc_driver::{BUILT_IN, Compilation, Diagnostic, LintLevel, LintOptions, Tests, TextTable};
use evc_testing::Shelf;

/// What is found in each row of a table of texts for a built-in game, whose first row is its
/// header. Rules that the style only offers are switched on.
fn check_table<const N: usize>(game: &str, rows: &[[&str; N]]) -> Vec<Vec<Diagnostic>> {
    let (mut table, mut starts, mut line) = (String::new(), Vec::new(), 1);
    for row in rows {
        starts.push(line);
        table += &row
            .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
            .join(",");
        table.push('\n');
        line += 1 + row.concat().matches('\n').count();
    }
    let lints = LintOptions {
        table: Some(TextTable::read(Path::new("texts.csv"), table).unwrap()),
        levels: vec![("prefer-play".into(), LintLevel::Warn)],
        ..LintOptions::default()
    };
    let shelf = Shelf::at(Path::new(BUILT_IN).join("games").join(game));
    let checked = shelf.compile_with(Tests::None, &lints);
    let mut found = vec![Vec::new(); rows.len() - 1];
    for finding in checked.diagnostics() {
        let line = checked.sources().start(finding.site).line;
        found[starts.partition_point(|&start| start <= line) - 2].push(finding.clone());
    }
    found
}

fn check(shelf: &Shelf) -> Compilation {
    shelf.compile(Tests::None)
}

fn codes(shelf: &Shelf) -> Vec<String> {
    let checked = check(shelf);
    Vec::from_iter(checked.diagnostics().iter().map(|it| it.code.to_string()))
}
