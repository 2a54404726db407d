//! `evc play`: starts or resumes a game, in the window or the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use evc_agents::AgentKind;
use evc_host::data_folder;
use evc_player::dealer::{Archive, GameFile, Keeper, Participant};
use evc_player::{Player, Terminal, fresh_seed};
use evc_vm::{Ending, Recording, Rules, Seed, Setup};

use crate::failure::{Failure, Status, allow_closed_pipe};
use crate::files::whole_path;
use crate::game::GameOption;
use crate::language::LanguageOption;
use crate::seating::Seating;
use crate::{Outcome, output};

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
    language: LanguageOption,

    #[command(flatten)]
    seating: Seating,

    /// Your seat, from 1; give it again for each further person [default: 1]
    #[arg(long = "seat", value_name = "N")]
    seats: Vec<usize>,

    /// Who plays the other seats: random, greedy, learned, lookahead, mcts or mcts:N [default: mcts]
    #[arg(long)]
    agent: Option<AgentKind>,

    /// The same seed and moves give the same game [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep the game's record in this file, after each of your moves. Earlier games in it are copied aside
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Save the game in this file, with its cards and rules, after each of your moves. An earlier game in it is copied aside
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
    Resumed(Box<Recording>, Box<GameFile>),
}

fn prepare_agents(participants: &[Participant], rules: &Rules) {
    let agents = Vec::from_iter(participants.iter().filter_map(|it| it.agent));
    crate::learning::prepare(&agents, &[rules], false);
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
        let seed = self.seed.map_or_else(fresh_seed, Seed);
        #[cfg(feature = "windows")]
        if self.watch.is_some() || (!self.terminal && crate::window::has_display()) {
            return self.in_window(seed);
        }
        #[cfg(not(feature = "windows"))]
        if self.watch.is_some() {
            return Err(Failure::without_windows());
        }
        self.in_terminal(seed)
    }

    /// `resumed` is the file that the game came from.
    fn keeper(&self, game: &Recording, resumed: Option<&GameFile>) -> Result<Keeper, Failure> {
        let mut keeper = Keeper::default();
        let tell = |path: &Path, copy: Result<Option<PathBuf>, String>| {
            if let Some(copy) = copy.map_err(Failure::wrong_call)? {
                let (path, copy) = (path.display(), copy.display());
                output::note(&format!("what {path} held before is kept as {copy}"));
            }
            Ok::<(), Failure>(())
        };
        let is_at = |path: &Path, other: Option<&Path>| {
            other.is_some_and(|it| whole_path(path) == whole_path(it))
        };
        let save = self.save.as_deref().or(self.resume.as_deref());
        match (save, resumed) {
            (Some(path), Some(file)) if is_at(path, self.resume.as_deref()) => {
                keeper.save_back_to(file, game);
            }
            (Some(path), _) => tell(path, keeper.save_in(path, game))?,
            (None, _) => {}
        }
        // A saved game is a record too.
        if let Some(path) = self.record.as_deref().filter(|path| !is_at(path, save)) {
            tell(path, keeper.record_in(path, game))?;
        }
        Ok(keeper)
    }

    fn rules(&self) -> Result<Rules, Failure> {
        self.language.apply(&self.game.load_whole()?.rules)
    }

    /// With the game's rules, unless the file has its own.
    fn read(&self, path: &Path) -> Result<(GameFile, Option<Rules>), Failure> {
        let in_file = |problem| Failure::in_file(path, problem);
        let mut file = GameFile::read(path).map_err(in_file)?;
        if file.has_other_games() {
            let path = path.display();
            output::note(&format!(
                "{path} holds several games, and this is the first"
            ));
        }
        if file.record.has_bundle() {
            if self.language.language.is_none() {
                return Ok((file, None));
            }
            let own = file.record.rules_or(None).map_err(in_file)?;
            // The game may have been translated since it was saved.
            let rules = self.language.apply(&own).or_else(|_| self.rules())?;
            return Ok((file, Some(rules)));
        }
        let rules = self.rules()?;
        file.find_rules(path, &rules).map_err(in_file)?;
        Ok((file, Some(rules)))
    }

    fn begin(&self) -> Result<(Beginning, Vec<Participant>), Failure> {
        let Some(path) = &self.resume else {
            let rules = (self.game).load_for_variant(self.seating.variant.as_deref())?;
            let setup = self.seating.setup(&self.language.apply(&rules)?, 0)?;
            let participants = self.participants(setup.rules(), setup.seats())?;
            prepare_agents(&participants, setup.rules());
            return Ok((Beginning::New(Box::new(setup)), participants));
        };
        let (file, rules) = self.read(path)?;
        let recording = (file.resume(rules.as_ref())).map_err(|it| Failure::in_file(path, it))?;
        let game = recording.game();
        let is_as_before = self.seats.is_empty() && self.agent.is_none();
        let participants = match is_as_before && file.participants.len() == game.seats() {
            true => file.participants.clone(),
            false => self.participants(game.rules(), game.seats())?,
        };
        prepare_agents(&participants, game.rules());
        let beginning = Beginning::Resumed(Box::new(recording), Box::new(file));
        Ok((beginning, participants))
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
        let (mut recording, file) = match beginning {
            Beginning::New(setup) => (
                Recording::start(&setup, seed, "a game at the terminal"),
                None,
            ),
            Beginning::Resumed(recording, file) => (*recording, Some(file)),
        };
        let player = |(seat, participant): (usize, &Participant)| match participant.agent {
            Some(agent) => Player::Agent(agent.build(seed.of_seat(seat)), agent.to_string()),
            None => Player::Person,
        };
        let mut players: Vec<Player> = participants.iter().enumerate().map(player).collect();
        let mut keeper = self.keeper(&recording, file.as_deref())?;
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
        allow_closed_pipe(save(&recording).and(played))?;
        let is_faulty = matches!(recording.game().ending(), Some(Ending::Faulty(_)));
        Ok(Status::findings_if(is_faulty))
    }

    #[cfg(feature = "windows")]
    fn in_window(&self, seed: Seed) -> Outcome {
        use evc_player::dealer::Session;
        use evc_player::window::Options;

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
            let (session, file) = match self.begin()? {
                (Beginning::New(setup), who) => (Session::start(&setup, seed, who), None),
                (Beginning::Resumed(game, file), who) => (Session::resume(*game, who), Some(file)),
            };
            let mut keeper = self.keeper(session.recording(), file.as_deref())?;
            (keeper.write_files(session.recording(), session.participants()))
                .map_err(Failure::wrong_call)?;
            Options::playing(session, keeper)
        } else {
            Options::new(&self.rules()?)
        };
        crate::window::open_table(options)?;
        Ok(Status::Well)
    }
}
