//! The `campaign` folder of a game: its story, and the rules that watch its duels.

mod blocks;
mod moments;
mod opponents;
mod places;
mod reach;
mod reader;
mod watching;

use std::path::{Path, PathBuf};

use evc_bytecode::{Campaign, DesignId};
use evc_load::{Files, Item, Loaded, is_test, listed, normalise, read_inside};
use evc_model::{Code, Diagnostic, Model, Origin, Site, Sources};
use evc_resolve::declare;
use evc_terms::names;

pub(super) use self::blocks::{begins_block, names_card};
use self::reader::Reader;
use super::{CampaignTests, Game, Wanted, is_sound};

const FOLDER: &str = "campaign";

/// The game with the campaign's rules, and what is wrong with it so far.
pub type Declared = (Model, Vec<Diagnostic>);

pub(super) struct Source {
    items: Vec<Item>,
    /// Its files are numbered from here on.
    first_file: u32,
    /// Those of reading and parsing.
    diagnostics: Vec<Diagnostic>,
    /// The `use` that asked for another game's.
    pub borrowed_at: Option<Site>,
    /// A check only asks whether a borrowed campaign suits the set, and needs no bytecode for that.
    needs_bytecode: bool,
}

impl Source {
    /// A set's own campaign comes before one that it borrows.
    pub fn read(
        files: &dyn Files,
        path: &Path,
        loaded: &mut Loaded,
        wanted: Wanted,
    ) -> Option<Self> {
        let (folder, borrowed_at) = match own_folder(files, path) {
            Some(folder) => (folder, None),
            None => {
                let (game, site) = loaded.borrowed_campaign.clone()?;
                (game.join(FOLDER), Some(site))
            }
        };
        let origin = borrowed_at.map_or(Origin::Own, |_| Origin::Library);
        let has_tests = wanted == Wanted::Own && origin == Origin::Own;
        let mut paths = listed(files, &folder, "evc");
        if has_tests {
            paths.extend(listed(files, &folder.join("tests"), "evc"));
        }
        let first_file = loaded.sources.files.len() as u32;
        let (item_count, diagnostic_count) = (loaded.items.len(), loaded.diagnostics.len());
        for path in paths {
            let text = read_inside(files, folder.parent().unwrap_or(&folder), &path);
            if let Err(error) = text.and_then(|text| loaded.add_whole(&path, text, origin)) {
                let message = format!("cannot read `{}`: {error}", path.display());
                let file = (loaded.sources).add(path, String::new(), String::new(), origin);
                let site = Site::in_file(file, 0..0);
                (loaded.diagnostics).push(Diagnostic::error(Code::UnreadableFile, site, message));
            }
        }
        if wanted == Wanted::Own && !has_tests {
            // They are left to the other game, but a card's new name has to reach them.
            for path in listed(files, &folder.join("tests"), "evc") {
                if let Ok(text) = read_inside(files, folder.parent().unwrap_or(&folder), &path) {
                    loaded.sources.add(path, String::new(), text, origin);
                }
            }
        }
        let mut items = loaded.items.split_off(item_count);
        items.retain(|item| has_tests || !is_test(&item.line));
        Some(Self {
            items,
            first_file,
            diagnostics: loaded.diagnostics.split_off(diagnostic_count),
            borrowed_at,
            needs_bytecode: wanted.includes(origin),
        })
    }

    /// Reads the campaign's rules together with the game's items.
    pub fn declare(&self, mut items: Vec<Item>, sources: &Sources) -> Declared {
        let mut diagnostics = self.diagnostics.clone();
        let rules = self.items.iter().filter(|item| !is_story(item));
        items.extend((rules.filter(|item| watching::admits(item, &mut diagnostics))).cloned());
        let mut model = declare::declare(&items, sources, &mut diagnostics);
        if self.borrowed_at.is_some() {
            admit_former_names(&mut model);
        }
        (model, diagnostics)
    }

    pub fn compile(
        &self,
        game: &Game<'_>,
        mut model: Model,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Box<Campaign>, CampaignTests)> {
        let story_items = Vec::from_iter(self.items.iter().filter(|item| is_story(item)));
        let fallback = Site::in_file(self.first_file, 0..0);
        let mut reader = Reader::new(&model, game.rules, diagnostics);
        reader.read_all(&story_items, self.borrowed_at.unwrap_or(fallback));
        let (story, goals) = reader.finish();
        let is_own = |site| game.sources.file_index(site) >= self.first_file;
        let (own, of_game) = (std::mem::take(&mut model.abilities).into_iter())
            .partition(|ability| is_own(ability.site));
        (model.watch.triggers, model.abilities) = (own, of_game);
        model.watch.goals = goals;
        watching::check(&model, is_own, diagnostics);
        is_sound(diagnostics)?;
        if !self.needs_bytecode {
            game.check(&model, diagnostics);
            return None;
        }
        let (program, scenarios) = game.generate(&mut model, diagnostics)?;
        let (referee, rules) = game.patch(program, diagnostics)?;
        let tests = CampaignTests {
            rules,
            model,
            scenarios,
        };
        Some((Box::new(Campaign { story, referee }), tests))
    }
}

fn is_story(item: &Item) -> bool {
    item.line.first_word().is_some_and(begins_block)
}

/// A set may be unable to change the campaign that it borrows, so there a card's old name serves.
fn admit_former_names(model: &mut Model) {
    for (id, card) in (0..).map(DesignId).zip(&model.cards) {
        for former in &card.former_names {
            let known = model.card_names.entry(names::tidy(&former.text));
            known.or_insert(id);
        }
    }
}

/// Beside the file or in the folder that is being compiled, if it has a source in it.
fn own_folder(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let path = normalise(path);
    let home = match files.list(&path) {
        Some(_) => &path,
        None => path.parent()?,
    };
    Some(home.join(FOLDER)).filter(|folder| !listed(files, folder, "evc").is_empty())
}
