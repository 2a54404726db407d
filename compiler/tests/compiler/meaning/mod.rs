//! A card does what its text says, or is refused.

mod crossing;
mod deleting;
mod refusals;

use evc_driver::{Compilation, Tests};
use evc_testing::{Shelf, assert_tests_pass, repository};

const RULES: &str = include_str!("../../../../tests/odd/rules.evc");

/// With the rules of the odd cards.
fn compiled(source: &str) -> Compilation {
    Shelf::with_source(&format!("{RULES}\n{source}\n")).compile(Tests::Own)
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
    let odd = Shelf::at(repository().join("tests/odd"));
    assert_tests_pass(&odd);

    let cards: Vec<_> = odd.build().cards().map(|card| card.to_json()).collect();
    let texts = cards.iter().filter(|card| card["text"] != "");
    let line = |card: &serde_json::Value| {
        let [name, text] = ["name", "text"].map(|field| card[field].as_str().unwrap());
        format!("{name}: {text}\n")
    };
    assert!(texts.clone().count() >= 100);
    insta::assert_snapshot!(texts.map(line).collect::<String>());
}
