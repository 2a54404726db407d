//! `evc campaign`: opens a campaign in the window or the terminal.

use std::io;
use std::path::{Path, PathBuf};

use evc_player::campaign::{Campaign, play_in_terminal};
use evc_vm::{Rules, Seed};

use crate::failure::{Failure, Status, allow_closed_pipe};
use crate::game::GameOption;
use crate::language::LanguageOption;
use crate::{Outcome, output};

/// Play a game's campaign
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc campaign\n  evc campaign --terminal --save my-progress.ron"
)]
pub struct PlayCampaign {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    language: LanguageOption,

    /// Keep the progress in this file [default: in this system's folder for programs' data]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Set a damaged save aside, and go on with the one before it
    #[arg(long)]
    restore: bool,

    /// For a new campaign: the same seed and moves give the same games and loot
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Play in the terminal, as is done anyway where there is no display
    #[arg(long)]
    terminal: bool,
}

impl PlayCampaign {
    pub fn run(&self) -> Outcome {
        let rules = self.language.apply(&self.game.load_campaign()?)?;
        let save = self.save.clone().or_else(|| Campaign::default_save(&rules));
        let save = save.ok_or_else(|| {
            Failure::wrong_call("this system has no folder for data, so give `--save FILE`")
        })?;
        if self.restore {
            let aside = Campaign::restore(&save).map_err(Failure::wrong_call)?;
            output::note(&format!("the damaged save is kept as {}", aside.display()));
        }
        let seed = self.seed.map_or_else(evc_player::fresh_seed, Seed);
        #[cfg(feature = "windows")]
        if !self.terminal && crate::window::has_display() {
            let options = evc_player::window::Options::campaign(&rules, &save, seed);
            crate::window::open_table(options)?;
            return Ok(Status::Well);
        }
        let mut campaign = Self::open(&rules, &save, seed)?;
        let (mut input, mut screen) = (io::stdin().lock(), anstream::stdout());
        let width = output::terminal_width();
        let played = play_in_terminal(&mut campaign, &mut input, &mut screen, width);
        allow_closed_pipe(played)?;
        Ok(Status::Well)
    }

    fn open(rules: &Rules, save: &Path, seed: Seed) -> Result<Campaign, Failure> {
        Campaign::open(rules, save, seed).map_err(|problem| {
            Failure::wrong_call(match Campaign::can_restore(save) {
                true => format!("{problem}\nThe save before it is whole: `--restore` takes that."),
                false => problem.to_string(),
            })
        })
    }
}
