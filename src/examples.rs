//! The calls that `--help` and the docs give as examples are calls that `evc` takes.

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::Cli;

/// The lines that begin with `evc` or pipe into it, each up to its comment or redirection.
fn calls(text: &str) -> Vec<Vec<&str>> {
    let commands = text.lines().flat_map(|line| line.split(" | "));
    let lines = commands
        .map(str::trim)
        .filter(|line| line.starts_with("evc "));
    lines.map(arguments).collect()
}

fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split('"').zip([false, true].into_iter().cycle());
    let words = parts.flat_map(|(part, is_quoted)| match is_quoted {
        true => vec![part],
        false => part.split_whitespace().collect(),
    });
    words
        .take_while(|word| !word.starts_with(['#', '|', '>', '<', '&', '\\']))
        .collect()
}

#[track_caller]
fn assert_is_taken(call: &[&str]) {
    if let Err(error) = Cli::try_parse_from(call) {
        assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{call:?}: {error}");
    }
}

#[test]
fn each_command_shows_examples_that_it_takes() {
    for command in Cli::command().get_subcommands() {
        let help = command
            .get_after_help()
            .map(ToString::to_string)
            .unwrap_or_default();
        let (name, calls) = (command.get_name(), calls(&help));
        assert!(
            calls.iter().any(|call| call[1] == name),
            "`{name}` has no example"
        );
        calls.iter().for_each(|call| assert_is_taken(call));
        for option in command
            .get_arguments()
            .filter(|option| !option.is_hide_set())
        {
            assert!(
                option.get_help().is_some(),
                "`{name}` does not explain `{}`",
                option.get_id()
            );
        }
    }
}

#[test]
fn each_call_in_the_docs_is_taken() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap();
    let paths = pages
        .map(|page| page.unwrap().path())
        .filter(|path| path.is_file());
    let mut count = 0;
    for path in paths.chain([
        root.join("README.md"),
        root.join("games/templates/README.md"),
    ]) {
        let page = std::fs::read_to_string(path).unwrap();
        for block in page.split("```sh\n").skip(1) {
            for call in calls(block.split("```").next().unwrap()) {
                assert_is_taken(&call);
                count += 1;
            }
        }
    }
    assert!(count > 30);
}
