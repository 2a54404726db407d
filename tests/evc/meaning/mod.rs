//! A card does what its text says, or is refused.

mod crossing;
mod deleting;
mod refusals;

use std::io;
use std::path::{Path, PathBuf};

use evc_driver::{Asset, Compilation, Files, Tests, compile};

use crate::project::{Project, cards_of, repository};

const RULES: &str = include_str!("../../odd/rules.evc");

struct OneFile(String);

impl Files for OneFile {
    fn read(&self, _: &Path) -> io::Result<String> {
        Ok(self.0.clone())
    }

    fn read_asset(&self, _: &Path) -> io::Result<Asset> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Option<Vec<PathBuf>> {
        None
    }
}

/// With the rules of the odd cards.
fn compiled(source: &str) -> Compilation {
    let file = OneFile(format!("{RULES}\n{source}\n"));
    compile(&file, Path::new("odd.evc"), Tests::Own).unwrap()
}

fn errors(compilation: &Compilation) -> Vec<&str> {
    let errors = compilation.diagnostics().iter().filter(|d| d.is_error());
    errors.map(|error| error.code.as_str()).collect()
}

/// What goes wrong as a source is compiled and its one test is run.
fn fault_of(source: &str) -> Option<String> {
    let compilation = compiled(source);
    let error = compilation.diagnostics().iter().find(|d| d.is_error());
    let found = error.cloned().or_else(|| {
        let result = compilation.run_tests(|_| true).next().unwrap();
        result.failure.map(|failure| failure.diagnostic)
    })?;
    let words = compilation.sources().text(found.site);
    Some(format!("{source}\n=> {} at `{words}`", found.message))
}

#[test]
fn odd_cards_play_as_their_texts_say() {
    let folder = repository().join("tests/odd");
    let folder = folder.to_str().unwrap();
    Project::empty().run(&["test", folder]).passes_some_tests();

    let cards = cards_of(folder);
    let texts = cards.iter().filter(|card| card["text"] != "");
    let line = |card: &serde_json::Value| {
        let [name, text] = ["name", "text"].map(|field| card[field].as_str().unwrap());
        format!("{name}: {text}\n")
    };
    assert!(texts.clone().count() >= 100);
    insta::assert_snapshot!(texts.map(line).collect::<String>());
}
