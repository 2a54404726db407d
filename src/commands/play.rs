//! `evc play`: starts or resumes a game, in the window or the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use evc_files::data_folder;
use evc_player::table::{Archive, GameFile, Keeper, Participant};
use evc_player::{Player, Terminal, fresh_seed};
use evc_runtime::{AgentKind, Ending, Recording, Rules, Seed, Setup};

use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::seating::Seating;
use crate::{Outcome, files, output};

/// Play a game, against the AI or with others at one screen
#[derive(clap::Args, Debug, Default)]
#[command(
    after_help = "Without options that choose a game's decks, seats or seed, the window opens on \
                  its start screen.\n\nExamples:\n  evc play\n  \
                  evc play --deck mine.deck --deck yours.deck --save my.save\n  \
                  evc play --resume my.save\n  evc play --watch report.jsonl"
)]
pub struct Play {
    #[command(flatten)]
    game: GameOption,

    #[command(flatten)]
    seating: Seating,

    /// Your seat, from 1; give it again for each further person [default: 1]
    #[arg(long = "seat", value_name = "N")]
    seats: Vec<usize>,

    /// Who plays the other seats: random, greedy, lookahead, mcts or mcts:N [default: mcts]
    #[arg(long)]
    agent: Option<AgentKind>,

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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["decks", "players", "variant"])]
    resume: Option<PathBuf>,

    /// Step through a record, a saved game or a bug report, in the window
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "decks", "players", "variant", "seats", "agent", "seed", "record", "save", "resume", "terminal"
    ])]
    watch: Option<PathBuf>,

    /// Play in the terminal, as is done anyway where there is no display
    #[arg(long)]
    terminal: bool,
}

/// How a game begins.
enum Beginning {
    New(Box<Setup>),
    Resumed(Box<Recording>),
}

impl Play {
    /// What a packaged game does on a double click. If no window opens, a terminal that it was
    /// started in says why, and plays.
    pub fn packaged(bundle: PathBuf) -> Outcome {
        let play = Self {
            game: GameOption { game: Some(bundle) },
            ..Self::default()
        };
        match play.run() {
            Err(failure) if io::stdin().is_terminal() && play.game.load().is_ok() => {
                failure.report();
                play.in_terminal(fresh_seed())
            }
            outcome => outcome,
        }
    }

    pub fn run(&self) -> Outcome {
        (self.record.iter().chain(&self.save)).try_for_each(|path| files::refuse_source(path))?;
        let seed = self.seed.map_or_else(fresh_seed, Seed);
        #[cfg(feature = "windows")]
        if self.watch.is_some() || (!self.terminal && evc_player::window::has_display()) {
            return self.in_window(seed);
        }
        #[cfg(not(feature = "windows"))]
        if self.watch.is_some() {
            return Err(Failure::without_windows());
        }
        self.in_terminal(seed)
    }

    fn keeper(&self) -> Keeper {
        let mut keeper = Keeper::default();
        keeper.record.clone_from(&self.record);
        keeper.save = self.save.clone().or_else(|| self.resume.clone());
        keeper
    }

    /// With the game's rules, unless the file has its own.
    fn read(&self, path: &Path) -> Result<(GameFile, Option<Rules>), Failure> {
        let in_file = |problem| Failure::in_file(path, problem);
        let mut file = GameFile::read(path).map_err(in_file)?;
        if file.record.has_bundle() {
            return Ok((file, None));
        }
        let rules = self.game.load_whole()?.rules;
        file.find_rules(path, &rules).map_err(in_file)?;
        Ok((file, Some(rules)))
    }

    fn begin(&self) -> Result<(Beginning, Vec<Participant>), Failure> {
        let Some(path) = &self.resume else {
            let setup = self.seating.setup(&self.game.load_whole()?.rules, 0)?;
            let participants = self.participants(setup.rules(), setup.seats())?;
            return Ok((Beginning::New(Box::new(setup)), participants));
        };
        let (file, rules) = self.read(path)?;
        let recording = (file.resume(rules.as_ref())).map_err(|it| Failure::in_file(path, it))?;
        let game = recording.game();
        let is_as_before = self.seats.is_empty() && self.agent.is_none();
        let participants = match is_as_before && file.participants.len() == game.seats() {
            true => file.participants,
            false => self.participants(game.rules(), game.seats())?,
        };
        Ok((Beginning::Resumed(Box::new(recording)), participants))
    }

    fn participants(&self, rules: &Rules, seats: usize) -> Result<Vec<Participant>, Failure> {
        let people = if self.seats.is_empty() {
            &[1]
        } else {
            &self.seats[..]
        };
        if let Some(seat) = people.iter().find(|seat| !(1..=seats).contains(seat)) {
            let problem = format!("there is no seat {seat} among {seats}");
            return Err(Failure::wrong_call(problem));
        }
        let agent = self.agent.unwrap_or(AgentKind::MCTS);
        let agents = (1..=seats).map(|seat| (!people.contains(&seat)).then_some(agent));
        Ok(Participant::all(rules, &agents.collect::<Vec<_>>()))
    }

    fn in_terminal(&self, seed: Seed) -> Outcome {
        let (beginning, participants) = self.begin()?;
        let mut recording = match beginning {
            Beginning::New(setup) => Recording::start(&setup, seed, "a game at the terminal"),
            Beginning::Resumed(recording) => *recording,
        };
        let player = |(seat, participant): (usize, &Participant)| match participant.agent {
            Some(agent) => Player::Agent(agent.build(seed.of_seat(seat)), agent.to_string()),
            None => Player::Person,
        };
        let mut players: Vec<Player> = participants.iter().enumerate().map(player).collect();
        let mut keeper = self.keeper();
        let mut archive = data_folder().map(|it| Archive::new(&it, recording.game().rules()));
        let mut save = |recording: &Recording| {
            let archived = archive.as_ref().map(|archive| {
                keeper.enter(archive, recording.game(), false);
                keeper.archive(recording, &participants)
            });
            if let Some(Err(problem)) = archived {
                output::note(&format!("this game is not kept: {problem}"));
                archive = None;
            }
            (keeper.write_files(recording, &participants)).map_err(io::Error::other)
        };
        let (mut input, mut screen) = (io::stdin().lock(), anstream::stdout());
        let mut terminal = Terminal::new(&mut input, &mut screen, output::terminal_width());
        let played = terminal.play(&mut recording, &mut players, &mut save);
        output::allow_closed_pipe(save(&recording).and(played))?;
        let is_faulty = matches!(recording.game().ending(), Some(Ending::Faulty(_)));
        Ok(Status::findings_if(is_faulty))
    }

    #[cfg(feature = "windows")]
    fn in_window(&self, seed: Seed) -> Outcome {
        use evc_player::table::Session;
        use evc_player::window::{Options, open_window};

        let files = [&self.record, &self.save, &self.resume];
        let is_chosen = self.seating.is_given()
            || !self.seats.is_empty()
            || self.agent.is_some()
            || self.seed.is_some()
            || files.iter().any(|file| file.is_some());
        let options = if let Some(path) = &self.watch {
            let (file, rules) = self.read(path)?;
            Options::watching(&file, rules.as_ref()).map_err(|it| Failure::in_file(path, it))?
        } else if is_chosen {
            let session = match self.begin()? {
                (Beginning::New(setup), who) => Session::start(&setup, seed, who),
                (Beginning::Resumed(recording), who) => Session::resume(*recording, who),
            };
            let keeper = self.keeper();
            (keeper.write_files(session.recording(), session.participants()))
                .map_err(Failure::wrong_call)?;
            Options::playing(session, keeper)
        } else {
            Options::new(&self.game.load_whole()?.rules)
        };
        open_window(options).map_err(Failure::wrong_call)?;
        Ok(Status::Well)
    }
}
