//! `evc translate`: writes and updates the files that translators work in.

use std::path::{Path, PathBuf};

use evc_driver::{BUILT_IN, TRANSLATIONS, Tests, TranslationFile};
use evc_host::Snapshot;
use evc_terms::names::counted;
use evc_translate::{Language, Messages, PoFile, Progress, compile, update};

use crate::failure::{Failure, Status};
use crate::files::{self, Disk};
use crate::game::{GameOption, Loaded, Place};
use crate::report::slashed;
use crate::{Outcome, output};

/// Write or update a gettext PO file with the game's names, texts and terms, for a translator
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  evc translate fr
  evc translate
  evc translate --check
  evc export pdf --language fr --out cartes.pdf")]
pub struct Translate {
    /// Codes such as fr or pt-BR [default: each that has a file in `translations`]
    #[arg(value_name = "LANGUAGE")]
    languages: Vec<String>,

    #[command(flatten)]
    game: GameOption,

    /// Write nothing, and fail unless each file is up to date and fully translated
    #[arg(long)]
    check: bool,
}

impl Translate {
    pub fn run(&self) -> Outcome {
        let place = self.game.intended_place()?;
        let files = self.files(own_source(&place)?)?;
        let Loaded { rules, compilation } = place.load(Tests::None)?;
        let compilation = compilation.ok_or(Failure::findings("the game has no source"))?;
        let messages = Messages::of(&compilation.model, &rules);
        let statuses = files.iter().map(|(language, path)| {
            (self.refresh(path, &messages, language)).unwrap_or_else(Failure::report)
        });
        Ok(statuses.max().unwrap_or(Status::Well))
    }

    /// A language keeps the file that it has, however that spells its code.
    fn files(&self, game: &Path) -> Result<Vec<(Language, PathBuf)>, Failure> {
        let mut present = Vec::new();
        for file in TranslationFile::all(&Disk, game) {
            let language = Language::named(&file.language()).ok();
            let is_meant = |name: &String| Language::named(name).ok() == language;
            if self.languages.is_empty() || self.languages.iter().any(is_meant) {
                (file.text).map_err(|cause| Failure::in_file(&file.path, cause))?;
            }
            present.extend(language.map(|language| (language, file.path)));
        }
        if self.languages.is_empty() {
            let problem = "the game has no translation yet; name a language: `evc translate fr`";
            return (!present.is_empty())
                .then_some(present)
                .ok_or(Failure::wrong_call(problem));
        }
        let home = match game.is_file() {
            true => game.parent().unwrap_or(game),
            false => game,
        };
        let folder = home.join(TRANSLATIONS);
        if !files::whole_path(&folder).starts_with(files::whole_path(home)) {
            return Err(Failure::in_file(
                &folder,
                "it is a link out of the game's folder",
            ));
        }
        let file = |name: &String| {
            let language = Language::named(name).map_err(Failure::wrong_call)?;
            let own = present
                .iter()
                .find(|(other, _)| *other == language)
                .cloned();
            let path = folder.join(format!("{}.po", language.gettext_code()));
            Ok(own.unwrap_or((language, path)))
        };
        self.languages.iter().map(file).collect()
    }

    fn refresh(&self, path: &Path, messages: &Messages<'_>, language: &Language) -> Outcome {
        let unreadable = |cause| Failure::unreadable(path, cause);
        let mut snapshot = Snapshot::of(path).map_err(unreadable)?;
        let (text, _) = snapshot.decode().map_err(unreadable)?;
        let old = PoFile::read(&text).map_err(|error| {
            let line = text[..error.range.start].matches('\n').count() + 1;
            let problem = format!("line {line}: {}; the file is left as it is", error.message);
            Failure::in_file(path, problem)
        })?;
        let new = update(&old, messages, language);
        let (is_behind, name) = (new != old, slashed(path));
        let news = match (is_behind, self.check, snapshot.exists()) {
            (false, ..) => format!("{name} is up to date"),
            (true, true, true) => format!("{name} is behind the game"),
            (true, true, false) => format!("{name} is missing"),
            (true, false, true) => format!("Updated {name}"),
            (true, false, false) => format!("Wrote {name}"),
        };
        if is_behind && !self.check {
            let has_crlf = snapshot.bytes().windows(2).any(|pair| pair == b"\r\n");
            let line_end = if has_crlf { "\r\n" } else { "\n" };
            // Always UTF-8 without a byte-order mark, which gettext's own tools refuse.
            let text = new.to_string().replace('\n', line_end);
            (evc_host::make_folder(evc_host::folder_of(path)))
                .and_then(|()| snapshot.replace(text.as_bytes()))
                .map_err(|cause| files::cannot_write(path, &cause))?;
        }
        let progress = compile(&new, 0, messages, language).progress;
        output::line(evc_player::printable(&format!(
            "{news}: {}.",
            in_words(progress)
        )));
        Ok(Status::findings_if(
            self.check && (is_behind || progress.left() > 0),
        ))
    }
}

fn own_source(place: &Place) -> Result<&Path, Failure> {
    match place {
        Place::Source(path) if !path.starts_with(BUILT_IN) => Ok(path),
        Place::Source(_) => Err(Failure::wrong_call(
            "a built-in game has no folder to keep a translation in; \
             make one with a `cards.evc` that says `use game \"NAME\"`",
        )),
        Place::Bundle(path) => Err(Failure::in_file(
            path,
            "a translation is kept with a game's source: give its folder or its .evc file",
        )),
    }
}

fn in_words(progress: Progress) -> String {
    let all = counted(progress.done + progress.left(), "entry");
    let mut parts = vec![format!("{} of {all} translated", progress.done)];
    for (count, state) in [(progress.stale, "stale"), (progress.wrong, "wrong")] {
        parts.extend((count > 0).then(|| format!("{count} {state}")));
    }
    parts.join(", ")
}
