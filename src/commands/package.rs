//! `evc package`: writes a folder for playtesters, and finds the game of a program that lies in one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use evc_terms::names::counted;
use evc_vm::Rules;

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::{Outcome, files, output};

const BUNDLE_EXTENSION: &str = "evb";
const LICENCES: &str = "Licences.txt";
/// How the licences of a package begin, by which an earlier one is known.
const OWNERSHIP: &str = "The game belongs to its designer.";

/// Write a folder for playtesters: this program and the game, which plays on a double click
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc package -o playtest\n  \
                        evc package my-game -o for-windows --program evc.exe")]
pub struct Package {
    /// A source file, a folder or a bundle
    path: Option<PathBuf>,

    #[command(flatten)]
    game: GameOption,

    /// The folder to write
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,

    /// The evc to put in it, such as this version's build for another system [default: this one]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

/// The game that this program was packaged with. It lies beside it, under the same name. With
/// any argument the program is evc as usual.
pub fn own_bundle() -> Option<PathBuf> {
    if env::args_os().len() > 1 {
        return None;
    }
    let program = evc_host::identity(&env::current_exe().ok()?);
    Some(program.with_extension(BUNDLE_EXTENSION)).filter(|bundle| bundle.is_file())
}

impl Package {
    pub fn run(&self) -> Outcome {
        let rules = self.game.or(self.path.as_ref())?.load_for_bundle()?.rules;
        if rules.default_deck(0).is_none() {
            return Err(Failure::findings(
                "the game comes with no deck to play; put a .deck file in its `decks` folder",
            ));
        }
        let source = self.program.clone().map_or_else(env::current_exe, Ok);
        let source =
            source.map_err(|cause| Failure::unreadable(Path::new("this program"), cause))?;
        let mut original =
            open_program(&source).map_err(|cause| Failure::unreadable(&source, cause))?;
        let name = file_name(rules.title());
        let suffix = if files::has_extension(&source, "exe") {
            ".exe"
        } else {
            ""
        };
        let (folder, program_name) = (&self.output, format!("{name}{suffix}"));
        let texts = [
            (
                format!("{name}.{BUNDLE_EXTENSION}"),
                rules.to_bundle_with(Vec::new()),
            ),
            (
                "How to play.txt".into(),
                instructions(&rules, &program_name),
            ),
            (LICENCES.into(), licences()),
        ];
        refuse_other_files(
            folder,
            texts.iter().map(|(file, _)| file).chain([&program_name]),
        )?;
        fs::create_dir_all(folder).map_err(|cause| files::cannot_write(folder, &cause))?;
        // The licences come first, so that a package that was left half written is known too.
        for (file, text) in texts.iter().rev() {
            files::write(&folder.join(file), text.as_bytes())?;
        }
        let program = folder.join(&program_name);
        files::write_with(&program, |file| io::copy(&mut original, file))
            .and_then(|_| make_executable(&program))
            .map_err(|cause| files::cannot_write(&program, &cause))?;
        if !cfg!(feature = "windows") && self.program.is_none() {
            output::note("this evc was built without windows, so the game plays in a terminal");
        }
        output::line(format!(
            "Wrote {}: {} and {}. Send the whole folder; a double click on `{program_name}` plays.",
            folder.display(),
            counted(rules.cards().count(), "card"),
            counted(rules.decks().count(), "deck"),
        ));
        Ok(Status::Well)
    }
}

/// Only the files of an earlier package are replaced.
fn refuse_other_files<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a String>,
) -> Result<(), Failure> {
    let is_package = files::read(&folder.join(LICENCES)).is_ok_and(|it| it.starts_with(OWNERSHIP));
    match names
        .map(|name| folder.join(name))
        .find(|path| path.exists())
    {
        Some(taken) if !is_package => Err(Failure::in_file(
            &taken,
            "this is no part of a package, and would be overwritten",
        )),
        _ => Ok(()),
    }
}

fn open_program(path: &Path) -> io::Result<fs::File> {
    match fs::metadata(path)?.is_file() {
        true => fs::File::open(path),
        false => Err(io::Error::other("it is not a file")),
    }
}

/// The title, without what some system does not allow in a name or takes for an extension.
fn file_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && !"-'&".contains(letter));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(60).collect();
    if name.is_empty() {
        "Game".into()
    } else {
        name.trim_end().into()
    }
}

#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

fn instructions(rules: &Rules, program: &str) -> String {
    let table = rules.playmat();
    let start = format!(
        "Double-click \"{program}\" to play. Keep the files of this folder together, and if they \
         came in an archive, unpack it first. Nothing has to be installed."
    );
    let reports = format!(
        "If something goes wrong, open the menu at the table, choose \"Report a bug\", and send the \
         file to {}.",
        table.reports_to.as_deref().unwrap_or("the game's designer")
    );
    let mut paragraphs = vec![rules.title(), &start];
    paragraphs.extend(table.how_to_play.iter().map(String::as_str));
    paragraphs.push(&reports);
    paragraphs.join("\n\n") + "\n"
}

fn licences() -> String {
    let credits = include_str!("../../docs/faces.md").split_once("## Credits");
    format!(
        "{OWNERSHIP} The program that plays it is evc {}:\n\n{}\n\
         It holds these fonts and icons:{}",
        env!("CARGO_PKG_VERSION"),
        include_str!("../../LICENSE-MIT"),
        credits.map_or("", |(_, credits)| credits),
    )
}
