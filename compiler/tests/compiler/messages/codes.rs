//! Each code has an example: a mistake in the starter game, and a snapshot of what is said of it.

use std::path::Path;

use evc_driver::{
    Code, Compilation, Diagnostic, LintOptions, Options, Session, Tests, TextTable,
    compile_bundled, compile_whole,
};
use evc_testing::{Shelf, repository};
use evc_vm::Rules;

use super::with_source;

/// By code. Each example begins with `== CODE`, and each of its files with `-- PATH`.
fn examples() -> Vec<(String, String)> {
    let path = repository().join("compiler/tests/compiler/messages/examples.txt");
    let text = Shelf::default().text(path);
    let sections = text.split("== ").skip(1);
    let parts = sections.map(|section| section.split_once('\n').unwrap());
    parts
        .map(|(code, files)| (code.into(), files.into()))
        .collect()
}

#[test]
fn each_code_has_an_example() {
    let (compilation, examples) = (Shelf::starter().compile(Tests::None), examples());
    let pages = compilation.pages().iter().map(|page| page.code.as_str());
    let lacking: Vec<&str> = (pages.chain(Code::ALL.iter().map(Code::as_str)))
        .filter(|code| examples.iter().all(|it| it.0 != *code))
        .collect();
    assert!(lacking.is_empty(), "no example for {lacking:?}");
}

#[test]
fn each_example_gives_its_code_and_no_other_error() {
    let mut wrong = Vec::new();
    for (code, files) in examples() {
        let compilation = compiled(&code, &files);
        let failures = compilation.run_tests(|name| files.contains(name));
        let failures = failures.filter_map(|result| Some(result.failure?.diagnostic));
        let mut found: Vec<Diagnostic> = compilation.diagnostics().to_vec();
        found.extend(failures);
        found.retain(|it| it.is_error() || it.code.as_str() == code);
        let snapshot = with_source(&files, &found, &compilation);
        match &found[..] {
            [one] if one.code.as_str() == code => insta::assert_snapshot!(code, snapshot),
            _ => wrong.push(format!("== {code}\n{snapshot}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn compiled(code: &str, files: &str) -> Compilation {
    let mut game = match code {
        "no-rules" => Shelf::default(),
        _ => Shelf::starter(),
    };
    let mut lints = LintOptions {
        proofreader: Some(evc_render::proofreader),
        ..LintOptions::default()
    };
    for file in files.split("-- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        if path.ends_with(".csv") {
            lints.table = Some(TextTable::read(Path::new(path), text.into()).unwrap());
        }
        game.write(path, text);
    }
    match code {
        "internal" => with_the_source_of_another_game(&game),
        "draft-can-be-filled" => {
            let mut session = Session::new(Options::for_editing(Tests::None, lints));
            session.check(&game, game.game()).unwrap().link(&game)
        }
        "left-out" => compile_whole(&game, game.game(), &lints).unwrap(),
        _ => game.compile_with(Tests::Own, &lints),
    }
}

/// No source gives this code, but a bundle that holds the source of another game does.
fn with_the_source_of_another_game(game: &Shelf) -> Compilation {
    let source = game.build().source().to_vec();
    let bundle = Shelf::starter().build().to_bundle_with(source);
    let rules = Rules::from_bundle(&bundle).unwrap();
    let lints = LintOptions::default();
    compile_bundled(game, (&rules, Path::new("game.evb")), None, &lints).unwrap()
}
