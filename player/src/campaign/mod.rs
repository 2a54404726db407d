//! A player's way through a game's campaign, whatever shows it.
//!
//! A [`Campaign`] joins the game's [`Story`] to one player's save. Every method that changes
//! something saves before it returns, and changes nothing if it fails. A duel is an ordinary game,
//! in which the player has the first seat.

mod achievements;
mod collection;
mod duels;
mod map;
mod progress;
mod renaming;
mod save_file;
mod shops;
mod terminal;

use std::path::{Path, PathBuf};

pub use evc_campaign::GoalState;
pub use evc_campaign::{
    Achievement, Door, Ending, Goal, Opponent, Reward, Room, Series, Shop, Speech, Story, Swap,
};
use evc_vm::referee::{Referee, Verdicts};
use evc_vm::{Recording, Rules, Seed};

pub use self::duels::{Duel, News, Spoils};
pub use self::map::{Run, Standing};
pub use self::progress::AchievementState;
use self::progress::Progress;
pub use self::save_file::SAVE_HEADING;
use self::save_file::SaveFile;
pub use self::terminal::play_in_terminal;

/// In bytes. File systems allow 255, and a save's name is also given endings.
const MAX_NAME_LENGTH: usize = 200;

/// Each holds a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The campaign's rules do not allow it.
    #[error("{0}")]
    Refused(String),
    /// The save cannot be read or written.
    #[error("{0}")]
    Save(String),
}

type Result<T> = std::result::Result<T, Error>;

fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Refused(reason.into()))
}

pub struct Campaign {
    rules: Rules,
    story: Story,
    referee: Referee,
    file: SaveFile,
    progress: Progress,
    notices: Vec<String>,
    /// The duel under way, and what the player has been told of its goals.
    recording: Option<Recording>,
    verdicts: Verdicts,
}

impl Campaign {
    pub fn is_in(rules: &Rules) -> bool {
        rules.story().is_some()
    }

    /// None on a system that has no folder for a program's data.
    pub fn default_save(rules: &Rules) -> Option<PathBuf> {
        Some(Self::save_in(&evc_host::data_folder()?, rules))
    }

    /// An expansion has its game's name, so the title tells their campaigns apart. A save that was
    /// begun under a former title stays where it is.
    pub fn save_in(data_folder: &Path, rules: &Rules) -> PathBuf {
        let path = |title: &str| {
            let words = format!("{} {title}", rules.name()).to_lowercase();
            let words = words.split(|letter: char| !letter.is_alphanumeric());
            let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
            let name = &name[..name.floor_char_boundary(MAX_NAME_LENGTH)];
            data_folder.join(format!("campaigns/{name}.ron"))
        };
        let usual = path(rules.story().map_or("", |story| &story.title));
        let former_titles = rules.story().into_iter().flat_map(|it| &it.former_names);
        let mut paths = [usual.clone()]
            .into_iter()
            .chain(former_titles.map(|it| path(it)));
        paths.find(|path| evc_host::exists(path)).unwrap_or(usual)
    }

    /// Where there is no such file a new campaign begins, whose chance comes from the seed.
    /// Opening writes nothing.
    pub fn open(rules: &Rules, save: &Path, seed: Seed) -> Result<Self> {
        let referee = Referee::of(rules).map_err(Error::Refused)?;
        let story = rules.story().cloned().unwrap_or_default();
        let (file, saved) = SaveFile::open(save, rules.name())?;
        let mut campaign = Self {
            progress: saved.unwrap_or_else(|| Progress::new(rules.name(), &story, seed)),
            rules: rules.clone(),
            story,
            referee,
            file,
            notices: Vec::new(),
            recording: None,
            verdicts: Verdicts::default(),
        };
        campaign.progress.follow_former_names(&campaign.story);
        campaign.fit_collection_to_set();
        campaign.take_up_duel();
        Ok(campaign)
    }

    /// Whether this save is damaged, and the one before it is whole.
    pub fn can_restore(save: &Path) -> bool {
        save_file::can_restore(save)
    }

    /// Brings back the save before the last. It gives the path that the last one is kept under.
    pub fn restore(save: &Path) -> Result<PathBuf> {
        save_file::restore(save)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// What changes to the game have done to this save.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Whether the opening has yet to be shown.
    pub fn is_new(&self) -> bool {
        !self.progress.has_begun
    }

    pub fn begin(&mut self) -> Result<()> {
        self.change(|progress| progress.has_begun = true)
    }

    pub fn money(&self) -> u64 {
        self.progress.money
    }

    fn change(&mut self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        let mut progress = self.progress.clone();
        change(&mut progress);
        self.commit(progress)
    }

    fn commit(&mut self, progress: Progress) -> Result<()> {
        self.file.write(&progress)?;
        self.progress = progress;
        Ok(())
    }
}
