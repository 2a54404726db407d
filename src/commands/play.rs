use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use evc_player::{Player, Terminal};
use evc_runtime::{AgentKind, Ending, Record, Recording, Seed};

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::seating::Seating;
use crate::{Outcome, files};

/// Play a game against the AI, in the terminal
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc play\n  evc play --deck mine.deck --deck yours.deck --save my.save\n  \
                        evc play --resume my.save"
)]
pub struct Play {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    seating: Seating,

    /// Your seat, from 1; give it again for each further person
    #[arg(long = "seat", value_name = "N", default_value = "1")]
    seats: Vec<usize>,

    /// Who plays the other seats: random, greedy, lookahead, mcts or mcts:N
    #[arg(long, default_value = "mcts")]
    agent: AgentKind,

    /// The same seed and moves give the same game [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep the game's record in this file, after each of your moves
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Save the game in this file, with its cards and rules, after each of your moves
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Go on with a saved game or a record, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "players"])]
    resume: Option<PathBuf>,

    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
}

impl Play {
    pub fn run(&self) -> Outcome {
        self.record
            .iter()
            .chain(&self.save)
            .try_for_each(|path| files::refuse_source(path))?;
        let seed = Seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        let mut recording = match &self.resume {
            Some(path) => self.game.resume(path)?,
            None => Recording::start(
                &self.seating.setup(&self.game.load_whole()?.rules, 0)?,
                seed,
                "a game at the terminal",
            ),
        };
        let seats = recording.game().seats();
        if let Some(seat) = self.seats.iter().find(|seat| !(1..=seats).contains(seat)) {
            return Err(Failure::wrong_call(format!(
                "there is no seat {seat} among {seats}"
            )));
        }
        let mut players: Vec<Player> = (0..seats)
            .map(|seat| match self.seats.contains(&(seat + 1)) {
                true => Player::Person,
                false => {
                    Player::Agent(self.agent.build(seed.of_seat(seat)), self.agent.to_string())
                }
            })
            .collect();
        let save = |recording: &Recording| {
            self.record
                .iter()
                .try_for_each(|path| write(path, recording.record()))?;
            (self.save.iter().chain(&self.resume).take(1))
                .try_for_each(|path| write(path, &recording.saved_game()))
        };
        let (mut input, mut output) = (io::stdin().lock(), anstream::stdout());
        let width = terminal_size::terminal_size().map_or(100, |(width, _)| width.0.into());
        let played =
            Terminal::new(&mut input, &mut output, width).play(&mut recording, &mut players, save);
        match save(&recording).and(played) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::wrong_call(cause))
            }
            _ => Ok(Status::findings_if(matches!(
                recording.game().ending(),
                Some(Ending::Faulty(_))
            ))),
        }
    }
}

fn write(path: &Path, record: &Record) -> io::Result<()> {
    files::write_with(path, |file| writeln!(file, "{}", record.to_json()))
        .map_err(|cause| io::Error::other(format!("cannot write {}: {cause}", path.display())))
}
