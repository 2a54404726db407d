//! A game in the terminal: the log, the board, the options, and a prompt.

mod board;
pub(crate) mod face;
mod log;
pub(crate) mod style;
pub(crate) mod typed;

use std::io::{self, BufRead, Write};

use evc_agents::{Agent, AgentKind};
use evc_terms::names;
use evc_vm::stage::Origins;
use evc_vm::{Bookmark, Choice, Ending, Recording, Viewer};

use self::board::Board;
use self::style::{HEADING, OPTION, QUIET, hanging, paint, printable};
use self::typed::{explain_card, find_label};
use crate::dealer::MAX_AGENT_MOVES;

const HELP: &str = "Type an option's number, or the first letters of what it says. Other commands:
  ? NAME     a card's details (or ? and an option's number)
  look ZONE  the cards in a zone, such as a pile
  hint       what the AI would do
  board      the board again
  log        all that has happened
  quit       leave the game";

/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[2J\x1b[3J\x1b[H";

#[non_exhaustive]
pub enum Player {
    Person,
    /// With its name.
    Agent(Box<dyn Agent + Send>, String),
}

pub struct Terminal<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    width: usize,
    names: Vec<String>,
    /// How far each seat has been told of the events.
    told: Vec<Bookmark>,
    origins: Origins,
}

impl<'a> Terminal<'a> {
    /// The output holds ANSI colours, which the caller strips where they are not wanted.
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write, width: usize) -> Self {
        Self {
            input,
            output,
            width: width.clamp(40, 120),
            names: Vec::new(),
            told: Vec::new(),
            origins: Origins::default(),
        }
    }

    /// Plays until the game ends or a person leaves it. `players` has one for each seat, and
    /// `save` is called whenever a person is to move.
    pub fn play(
        &mut self,
        recording: &mut Recording,
        players: &mut [Player],
        mut save: impl FnMut(&Recording) -> io::Result<()>,
    ) -> io::Result<()> {
        self.told = vec![Bookmark::default(); players.len()];
        self.origins = Origins::of(recording.game());
        let is_solo = recording.game().rules().is_solo();
        let is_person = |player: &Player| matches!(player, Player::Person);
        let people = players.iter().filter(|player| is_person(player)).count();
        self.names = (players.iter().zip(1..))
            .map(|(player, number)| match player {
                Player::Person if people > 1 => format!("Player {number}"),
                Player::Person => format!("Player {number} (you)"),
                Player::Agent(..) if is_solo && number > 1 => format!("Player {number} (the game)"),
                Player::Agent(_, name) => format!("Player {number} ({} AI)", printable(name)),
            })
            .collect();
        let mut last_person = players.iter().position(is_person).unwrap_or(0);
        let title = paint(HEADING, recording.game().rules().title());
        writeln!(
            self.output,
            "{title}: {}. Type `help` for help.\n",
            match self.names.as_slice() {
                [one, other] => format!("{one} against {other}"),
                all => names::listed(all, "and"),
            }
        )?;
        let mut agent_moves = 0;
        while let Some(decision) = recording.game().decision() {
            let seat = decision.seat();
            let option = match &mut players[seat] {
                Player::Agent(..) if agent_moves == MAX_AGENT_MOVES => {
                    return writeln!(
                        self.output,
                        "The AI goes round in circles, so the game stops here."
                    );
                }
                Player::Agent(agent, _) => {
                    agent_moves += 1;
                    agent.choose(decision.into())
                }
                Player::Person => {
                    save(recording)?;
                    if seat != last_person {
                        self.hand_over(seat)?;
                    }
                    (agent_moves, last_person) = (0, seat);
                    match self.ask(recording, seat)? {
                        Some(option) => option,
                        None => return writeln!(self.output, "You have left the game."),
                    }
                }
            };
            let before = recording.game().bookmark();
            recording.apply(seat, option).map_err(io::Error::other)?;
            self.origins.follow(recording.game(), before);
        }
        self.tell_news(recording, last_person)?;
        self.draw_board(recording, last_person)?;
        let result = match recording.game().ending() {
            Some(Ending::Won(seat)) => format!("{} wins.", self.names[*seat]),
            Some(Ending::Faulty(fault)) => format!("The game cannot go on: {fault}."),
            _ => "The game is a draw.".into(),
        };
        writeln!(self.output, "{}", paint(HEADING, &result))
    }

    /// Wipes the last person's hand off the screen, and waits for the next one.
    fn hand_over(&mut self, seat: usize) -> io::Result<()> {
        let name = &self.names[seat];
        write!(
            self.output,
            "{CLEAR}Pass the screen to {name}, and press Enter. "
        )?;
        self.output.flush()?;
        self.input.skip_until(b'\n').map(drop)
    }

    /// None if the person leaves.
    fn ask(&mut self, recording: &Recording, seat: usize) -> io::Result<Option<usize>> {
        let Some(decision) = recording.game().decision_of(seat) else {
            return Ok(None);
        };
        let options = decision.options();
        let question = match (decision.cause(), recording.game().round()) {
            (Some(card), _) => format!("{card}: {}", decision.prompt()),
            (None, 0) => format!("Set-up · {}", decision.prompt()),
            (None, round) => format!("Round {round} · {}", decision.prompt()),
        };
        self.tell_news(recording, seat)?;
        self.draw_board(recording, seat)?;
        self.list_options(&question, &options)?;
        loop {
            write!(self.output, "{} ", paint(OPTION, ">"))?;
            self.output.flush()?;
            let mut typed = Vec::new();
            if self.input.read_until(b'\n', &mut typed)? == 0 {
                writeln!(self.output)?;
                return Ok(None);
            }
            let typed = names::key(&String::from_utf8_lossy(&typed));
            match typed.split_once(' ').unwrap_or((&typed, "")) {
                ("quit" | "q", "") => return Ok(None),
                ("help" | "?" | "", "") => writeln!(self.output, "{HELP}")?,
                ("hint", "") => {
                    let option = AgentKind::MCTS
                        .build(recording.agent_seed(seat))
                        .choose(decision.into());
                    let label = printable(&options[option].label);
                    writeln!(self.output, "Hint: {}, {label}", option + 1)?;
                }
                ("board", "") => {
                    self.draw_board(recording, seat)?;
                    self.list_options(&question, &options)?;
                }
                ("log", "") => {
                    self.told[seat] = Bookmark::default();
                    self.tell_news(recording, seat)?;
                }
                ("look", zone) => {
                    let cards = self.with_board(recording, seat, |board| board.look(zone));
                    writeln!(self.output, "{cards}")?;
                }
                _ if typed.starts_with('?') => {
                    self.explain(recording, typed[1..].trim(), &options)?
                }
                _ => match find_label(&typed, options.iter().map(|option| &*option.label)) {
                    Ok(option) => return writeln!(self.output).map(|()| Some(option)),
                    Err(problem) => writeln!(self.output, "{}", printable(&problem))?,
                },
            }
        }
    }

    fn tell_news(&mut self, recording: &Recording, seat: usize) -> io::Result<()> {
        let game = recording.game();
        let told = std::mem::replace(&mut self.told[seat], game.bookmark());
        for row in log::rows(game.log_since(told, Viewer::Seat(seat))) {
            writeln!(self.output, "{row}")?;
        }
        Ok(())
    }

    fn with_board<T>(
        &self,
        recording: &Recording,
        seat: usize,
        draw: impl FnOnce(&Board<'_>) -> T,
    ) -> T {
        draw(&Board {
            rules: recording.game().rules(),
            view: &self.origins.view(recording.game(), Viewer::Seat(seat)),
            seat,
            names: &self.names,
            width: self.width,
        })
    }

    fn draw_board(&mut self, recording: &Recording, seat: usize) -> io::Result<()> {
        let rule = paint(QUIET, &"─".repeat(self.width));
        let board = self.with_board(recording, seat, |board| board.draw());
        writeln!(self.output, "{rule}\n{board}\n{rule}")
    }

    fn list_options(&mut self, question: &str, options: &[Choice]) -> io::Result<()> {
        writeln!(self.output, "{}", paint(HEADING, question))?;
        for (option, number) in options.iter().zip(1..) {
            let label = format!("{}  ", paint(OPTION, &format!("{number:3}")));
            writeln!(
                self.output,
                "{}",
                hanging(&label, &printable(&option.label), self.width)
            )?;
        }
        Ok(())
    }

    fn explain(
        &mut self,
        recording: &Recording,
        wanted: &str,
        options: &[Choice],
    ) -> io::Result<()> {
        let rules = recording.game().rules();
        let numbered = (wanted.parse::<usize>().ok())
            .and_then(|number| options.get(number.checked_sub(1)?)?.as_move.card.as_deref());
        let text = explain_card(rules, numbered.unwrap_or(wanted), self.width);
        writeln!(self.output, "{text}")
    }
}
