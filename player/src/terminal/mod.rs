//! A game in the terminal: the log, the board, the options, and a prompt.

mod board;
pub(crate) mod face;
mod listing;
mod log;
mod menu;
pub(crate) mod style;
pub(crate) mod typed;

use std::io::{self, BufRead, Write};

use evc_agents::Agent;
use evc_terms::names;
use evc_terms::sentence::Voice;
use evc_vm::stage::{Origins, Results};
use evc_vm::{Bookmark, Checkpoint, Game, Recording, Viewer};

use self::board::Board;
use self::menu::Menu;
use self::style::{HEADING, OPTION, QUIET, padded, paint, printable};
use self::typed::explain_card;
use crate::dealer::{MAX_AGENT_MOVES, MAX_UNASKED_PASSES, thinker};

const HELP: &str = "Type an option's number, or the first letters of what it says.
For several picks or an order, type all their numbers on one line, or `all` or `none`. Other commands:
  ? NAME     a card's details (or ? and an option's number)
  look ZONE  the cards in a zone, such as a pile
  back       put back your picks, or a move that you have only begun
  hint       what the AI would do
  board      the board again
  log        all that has happened
  quit       leave the game";

/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[2J\x1b[3J\x1b[H";

/// What a person comes to when they are asked.
enum Reply {
    /// What to apply.
    Steps(Vec<usize>),
    TakeBack,
    Leave,
}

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
        let people = Vec::from_iter((0..players.len()).filter(|&seat| is_person(&players[seat])));
        self.names = (players.iter().zip(1..))
            .map(|(player, number)| match player {
                Player::Person if people.len() > 1 => format!("Player {number}"),
                Player::Person => format!("Player {number} (you)"),
                Player::Agent(..) if is_solo && number > 1 => format!("Player {number} (the game)"),
                Player::Agent(_, name) => format!("Player {number} ({} AI)", printable(name)),
            })
            .collect();
        let mut last_person = people.first().copied().unwrap_or(0);
        let title = paint(HEADING, recording.game().rules().title());
        let line_up = self.line_up(recording.game());
        writeln!(self.output, "{title}: {line_up}. Type `help` for help.\n")?;
        let (mut agent_moves, mut unasked_passes) = (0, 0);
        // The game before each part of a move that has told its player nothing yet.
        let mut earlier: Vec<Checkpoint> = Vec::new();
        while let Some(decision) = recording.game().decision() {
            let seat = decision.seat();
            let mut before = None;
            let steps = match &mut players[seat] {
                Player::Agent(..) if agent_moves == MAX_AGENT_MOVES => {
                    return writeln!(
                        self.output,
                        "The AI goes round in circles, so the game stops here."
                    );
                }
                Player::Agent(agent, _) => {
                    agent_moves += 1;
                    vec![agent.choose(decision.into())]
                }
                Player::Person
                    if unasked_passes < MAX_UNASKED_PASSES
                        && decision.is_formality(people.iter().copied()) =>
                {
                    unasked_passes += 1;
                    vec![0]
                }
                Player::Person => {
                    if earlier.is_empty() {
                        save(recording)?;
                    }
                    if seat != last_person {
                        self.hand_over(seat)?;
                    }
                    (agent_moves, unasked_passes, last_person) = (0, 0, seat);
                    match self.ask(recording, seat, !earlier.is_empty())? {
                        Reply::Steps(steps) => {
                            before = Some((recording.checkpoint(), recording.game().clone()));
                            steps
                        }
                        Reply::TakeBack => {
                            earlier
                                .pop()
                                .into_iter()
                                .for_each(|it| recording.rewind(it));
                            self.told[seat] = recording.game().bookmark();
                            self.origins = Origins::of(recording.game());
                            continue;
                        }
                        Reply::Leave => return writeln!(self.output, "You have left the game."),
                    }
                }
            };
            let (since, mut has_chance) = (recording.game().bookmark(), false);
            for option in steps {
                recording.apply(seat, option).map_err(io::Error::other)?;
                has_chance |= recording.last_step_has_chance();
            }
            let game = recording.game();
            self.origins.follow(game, since);
            let is_begun = !has_chance
                && game.decision().is_some_and(|next| next.seat() == seat)
                && game.is_still_asking(seat, since);
            match before.filter(|(_, before)| is_begun && !game.has_shown_more_than(before, seat)) {
                Some((checkpoint, _)) => earlier.push(checkpoint),
                None => earlier.clear(),
            }
        }
        self.tell_news(recording, last_person)?;
        self.draw_board(recording, last_person)?;
        (recording.game().results()).map_or(Ok(()), |results| self.tell_results(&results))
    }

    /// Who plays with whom, and against whom.
    fn line_up(&self, game: &Game) -> String {
        let of_team = |team: &Vec<usize>| {
            let members = Vec::from_iter(team.iter().map(|&seat| &self.names[seat]));
            names::listed(&members, "and")
        };
        match Vec::from_iter(game.teams().iter().map(of_team)) {
            teams if teams.len() == 1 && game.seats() > 1 => format!("{}, together", teams[0]),
            teams if teams.len() == 2 || teams.len() < game.seats() => teams.join(" against "),
            alone => names::listed(&alone, "and"),
        }
    }

    fn tell_results(&mut self, results: &Results) -> io::Result<()> {
        let voice = Voice {
            names: self.names.clone(),
            you: None,
        };
        let standings = results.standings.iter().filter(|_| results.has_table());
        let rows = Vec::from_iter(standings.map(|it| (it.who(&voice), it.score)));
        let widths = rows
            .iter()
            .map(|(who, _)| textwrap::core::display_width(who));
        let width = widths.max().unwrap_or(0);
        for (who, score) in rows {
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            let row = format!("  {}  {score:>4}", padded(&who, width));
            writeln!(self.output, "{}", row.trim_end())?;
        }
        if let Some(tie_break) = &results.tie_break {
            writeln!(self.output, "{}", printable(&tie_break.words(&voice)))?;
        }
        let summary = format!("{}.", results.summary(&voice));
        writeln!(self.output, "{}", paint(HEADING, &summary))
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

    fn ask(&mut self, recording: &Recording, seat: usize, is_begun: bool) -> io::Result<Reply> {
        let Some(decision) = recording.game().decision_of(seat) else {
            return Ok(Reply::Leave);
        };
        let mut menu = Menu::new(decision);
        let question = match (decision.cause(), recording.game().round()) {
            (Some(card), _) => {
                let card = recording.game().rules().shown_name(card);
                format!("{card}: {}", decision.prompt())
            }
            (None, 0) => format!("Set-up · {}", decision.prompt()),
            (None, round) => format!("Round {round} · {}", decision.prompt()),
        };
        self.tell_news(recording, seat)?;
        self.draw_board(recording, seat)?;
        self.list_options(&question, &menu)?;
        if is_begun {
            writeln!(
                self.output,
                "{}",
                paint(QUIET, "`back` takes the move back.")
            )?;
        }
        loop {
            write!(self.output, "{} ", paint(OPTION, ">"))?;
            self.output.flush()?;
            let mut typed = Vec::new();
            if self.input.read_until(b'\n', &mut typed)? == 0 {
                writeln!(self.output)?;
                return Ok(Reply::Leave);
            }
            let typed = names::key(&String::from_utf8_lossy(&typed));
            match typed.split_once(' ').unwrap_or((&typed, "")) {
                ("quit" | "q", "") => return Ok(Reply::Leave),
                ("help" | "?" | "", "") => writeln!(self.output, "{HELP}")?,
                ("hint", "") => {
                    if menu.start_again() {
                        self.list_options(&question, &menu)?;
                    }
                    let answer = thinker::hint(decision, recording.agent_seed(seat));
                    writeln!(self.output, "Hint: {}", printable(&menu.spell_out(&answer)))?;
                }
                ("board", "") => {
                    self.draw_board(recording, seat)?;
                    self.list_options(&question, &menu)?;
                }
                ("back", "") if menu.start_again() => self.list_options(&question, &menu)?,
                ("back", "") if is_begun => return Ok(Reply::TakeBack),
                ("log", "") => {
                    self.told[seat] = Bookmark::default();
                    self.tell_news(recording, seat)?;
                }
                ("look", zone) => {
                    let cards = self.with_board(recording, seat, |board| board.look(zone));
                    writeln!(self.output, "{cards}")?;
                }
                _ if typed.starts_with('?') => self.explain(recording, typed[1..].trim(), &menu)?,
                _ => match menu.read(&typed) {
                    Ok(Some(answer)) => match decision.steps_for(&answer) {
                        Some(steps) => return writeln!(self.output).map(|()| Reply::Steps(steps)),
                        None => {
                            menu.start_again();
                            writeln!(self.output, "Those cannot be picked together.")?;
                        }
                    },
                    Ok(None) => self.list_options(&question, &menu)?,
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
            ties: &recording.game().ties(Viewer::Seat(seat)),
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

    fn list_options(&mut self, question: &str, menu: &Menu) -> io::Result<()> {
        let rows = menu.rows(self.width).join("\n");
        writeln!(self.output, "{}\n{rows}", paint(HEADING, question))
    }

    fn explain(&mut self, recording: &Recording, wanted: &str, menu: &Menu) -> io::Result<()> {
        let rules = recording.game().rules();
        let numbered = wanted.parse().ok().and_then(|number| menu.card_at(number));
        let text = explain_card(rules, numbered.unwrap_or(wanted), self.width);
        writeln!(self.output, "{text}")
    }
}
