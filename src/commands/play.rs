use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use evc_lab::AgentKind;
use evc_player::{Player, Terminal};
use evc_runtime::{Ending, Record, Recording, Rules, Seed};

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::seating::Seating;
use crate::{Outcome, files};

/// Play a game against the AI, in the terminal
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc play\n  evc play --deck bees --deck undead --record game.jsonl\n  \
                        evc play --resume game.jsonl"
)]
pub struct Play {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    seating: Seating,

    /// Your seat, from 1; give it again for each further person
    #[arg(long = "seat", value_name = "N", default_value = "1")]
    seats: Vec<usize>,

    /// Who plays the other seats: random or greedy
    #[arg(long, default_value = "greedy")]
    agent: AgentKind,

    /// The same seed and moves give the same game [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep the game's record in this file, after each of your moves
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Go on with the game in this record, and keep it up to date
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
            .try_for_each(|path| files::refuse_source(path))?;
        let rules = self.game.load()?.rules;
        let seed = Seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        let mut recording = match &self.resume {
            Some(path) => resume(path, &rules)?,
            None => Recording::start(
                &self.seating.setup(&rules, 0)?,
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
            let Some(path) = self.record.as_ref().or(self.resume.as_ref()) else {
                return Ok(());
            };
            files::write_with(path, |file| {
                writeln!(file, "{}", recording.record().to_json())
            })
            .map_err(|cause| io::Error::other(format!("cannot write {}: {cause}", path.display())))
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

fn resume(path: &Path, rules: &Rules) -> Result<Recording, Failure> {
    let text = files::read(path)?;
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (Some(line), None) = (lines.next(), lines.next()) else {
        return Err(Failure::in_file(
            path,
            "to be resumed, a file must hold exactly one record",
        ));
    };
    let record = Record::from_json(line).map_err(|problem| Failure::in_file(path, problem))?;
    record
        .replay(rules)
        .map_err(|difference| match difference.other_behaviour {
            true => Failure::in_file(
                path,
                format!("it was made with other cards or rules: {difference}"),
            ),
            false => Failure::in_file(path, difference),
        })
}
