//! `evc new`: writes a template into a folder.

mod workflow;

use std::fs;
use std::path::{Path, PathBuf};

use evc_assist::quoted;
use evc_driver::Tests;
use evc_host::Snapshot;
use evc_player::printable;
use evc_terms::names;
use include_dir::DirEntry;

use self::workflow::Workflow;
use crate::failure::{Failure, Status};
use crate::game::{Place, has_sources, unknown_game};
use crate::{Outcome, files, output};

const README: &str = include_str!("../../games/templates/README.md");

/// Start a game, with rules, cards, decks and tests to change
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc new my-game\n  evc new my-set --from skirmish")]
pub struct New {
    /// The folder to make. One that exists must have no game in it
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Start a set of cards on the rules of this built-in game
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

impl New {
    pub fn run(&self) -> Outcome {
        let mut contents = self.template()?;
        contents.push(("README.md".into(), README.into()));
        let name = self.name();
        for (_, text) in &mut contents {
            *text = named(text, &name);
        }
        let workflow = Workflow::for_game(&self.folder);
        if self.folder.is_file() || has_sources(&self.folder) {
            let what = if self.folder.is_file() {
                "a file"
            } else {
                "a game"
            };
            return Err(Failure::in_file(
                &self.folder,
                format!("there is already {what} here"),
            ));
        }
        // A new repository often comes with a README.
        contents.retain(|(path, _)| {
            !(path == Path::new("README.md") && self.folder.join(path).exists())
        });
        let mut contents: Vec<(PathBuf, String)> = (contents.into_iter())
            .map(|(path, text)| (self.folder.join(path), workflow.named_in(&text)))
            .collect();
        contents.push((workflow.path.clone(), workflow.text()));
        let mut paths = contents.iter().map(|(path, _)| path);
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Failure::in_file(
                taken,
                "this file would be overwritten, so nothing is written",
            ));
        }
        for (path, text) in &contents {
            fs::create_dir_all(evc_host::folder_of(path))
                .and_then(|()| Snapshot::absent(path).replace(text.as_bytes()))
                .map_err(|cause| files::cannot_write(path, &cause))?;
        }
        let folder = printable(&self.folder.to_string_lossy());
        output::line(format!(
            "Wrote {} in {folder}. In that folder, try `evc edit`, `evc play` or `evc test`.",
            names::counted(contents.len() - usize::from(workflow.is_outside()), "file"),
        ));
        if workflow.is_outside() {
            output::line(format!(
                "Its checks are in {}, since GitHub looks only at the top of a repository.",
                printable(&workflow.path.to_string_lossy())
            ));
        }
        Ok(Status::Well)
    }

    fn template(&self) -> Result<Vec<(PathBuf, String)>, Failure> {
        match self.from.as_deref() {
            None => Ok(files_of("starter")),
            Some(base) => on_rules_of(base),
        }
    }

    /// The words of the folder's name.
    fn name(&self) -> Vec<String> {
        let folder = fs::canonicalize(&self.folder).unwrap_or_else(|_| self.folder.clone());
        let name = names::tidy(&folder.file_name().unwrap_or_default().to_string_lossy());
        let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
        words
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }
}

fn on_rules_of(base: &str) -> Result<Vec<(PathBuf, String)>, Failure> {
    let game = files::built_in_game(base).ok_or_else(|| unknown_game("built-in game", base))?;
    if files::template(base).is_some() {
        return Ok(files_of(base));
    }
    let rules = Place::Source(game).load(Tests::None)?.rules;
    let kind = rules.cards().next().map_or("card", |card| card.kind());
    let fill = |text: String| {
        text.replace("\"BASE\"", &quoted(base))
            .replace("KIND", kind)
    };
    Ok(files_of("any-game")
        .into_iter()
        .map(|(path, text)| (path, fill(text)))
        .collect())
}

fn files_of(template: &str) -> Vec<(PathBuf, String)> {
    let mut entries: Vec<&DirEntry<'_>> = files::template(template).into_iter().collect();
    let mut contents = Vec::new();
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let text = entry.as_file().and_then(|file| file.contents_utf8());
        let path = entry.path().iter().skip(2).collect();
        contents.extend(text.map(|text| (path, text.to_owned())));
    }
    contents
}

/// The templates call their game "my-game" and "My Game".
fn named(text: &str, words: &[String]) -> String {
    if words.is_empty() {
        return text.to_owned();
    }
    let title: Vec<String> = words.iter().map(|word| names::capitalised(word)).collect();
    (text.replace("my-game", &words.join("-").to_lowercase())).replace("My Game", &title.join(" "))
}
