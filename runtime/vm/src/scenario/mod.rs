//! Runs the `test` blocks of the language.
//!
//! A step that the test takes for free runs on an idle game. A move is made in the real game loop,
//! which starts at the position's phase whenever it is needed.

mod wording;

use evc_bytecode::{Comparison, Entry, FunctionId, Sort};
use evc_campaign::GoalState;
use evc_notation::scenario::{Scenario, Step, Verdict};

use crate::machine::Tape;
use crate::rules::values;
use crate::{Decision, Ending, Game, Move, Rules, Seed, Setup, Viewer};

#[derive(Clone, Debug)]
pub struct Failure {
    /// None if the position is at fault.
    pub step: Option<usize>,
    pub expected: String,
    pub found: String,
    pub events: Vec<crate::Event>,
}

type Mismatch = (String, String);

impl Rules {
    pub fn run_test(&self, scenario: &Scenario) -> Result<(), Failure> {
        let setup =
            Setup::from_position(self, scenario.position.clone()).map_err(|error| Failure {
                step: None,
                expected: "a position that can be laid out".into(),
                found: error.to_string(),
                events: Vec::new(),
            })?;
        let mut runner = Runner {
            game: setup.idle_game(Seed(0), true, Some(Tape::default())),
            entry: setup.entry,
        };
        let mut outcome = (scenario.steps.iter().enumerate())
            .try_for_each(|(index, step)| runner.step(step).map_err(|problem| (index, problem)));
        let tape = runner.game.machine.chance.tape.as_ref();
        if let (Ok(()), Some(unused)) = (&outcome, tape.and_then(|tape| tape.script.front())) {
            let is_unused = |step: &Step| matches!(step, Step::Script(o) if o == unused);
            let index = scenario.steps.iter().rposition(is_unused).unwrap_or(0);
            let found = "chance was not needed (it is not, among fewer than two)".to_owned();
            outcome = Err((index, (unused.noun().to_owned(), found)));
        }
        outcome.map_err(|(index, (expected, found))| Failure {
            step: Some(index),
            expected,
            found,
            events: runner.game.events(Viewer::Referee).collect(),
        })
    }
}

struct Runner {
    game: Game,
    entry: Entry,
}

impl Runner {
    fn step(&mut self, step: &Step) -> Result<(), Mismatch> {
        match step {
            Step::Run(function) => self.run(*function)?,
            Step::Script(outcome) => {
                let tape = self.game.machine.chance.tape.get_or_insert_default();
                tape.script.push_back(outcome.clone());
            }
            Step::Choose { seat, readings } => {
                let (option, offered) = self.find_option(*seat, readings);
                let option =
                    option.ok_or_else(|| ("that this is an option".to_owned(), offered))?;
                let answered = self.game.answer(*seat, option);
                answered.map_err(|error| ("a legal move".to_owned(), error.to_string()))?;
            }
            Step::ChooseSeveral { seat, picks } => self.choose_several(*seat, picks)?,
            Step::ExpectFound(card) if self.evaluate(*card) == 0 => {
                return Err(("such a card".into(), "there is none".into()));
            }
            Step::ExpectFound(_) => {}
            Step::ExpectOptions {
                seat,
                moves,
                is_offered,
            } => match (self.try_moves(*seat, moves), is_offered) {
                (Ok(()), false) => {
                    return Err(("that this is refused".into(), "it can be done".into()));
                }
                (Err(offered), true) => return Err(("that this can be done".into(), offered)),
                _ => {}
            },
            Step::ExpectValue {
                real,
                comparison,
                expected,
                sort,
            } => self.expect_value(*real, *comparison, *expected, *sort)?,
            Step::ExpectCards { zone, names } => self.expect_cards(*zone, names)?,
            Step::ExpectEnding(verdict) => self.expect_ending(*verdict)?,
            Step::ExpectGoal(goal, is_met) => match (self.game.goal_state(*goal), is_met) {
                (GoalState::Met, false) => {
                    return Err(("that it is not met".into(), "it is".into()));
                }
                (GoalState::Open, true) => return Err(("that it is met".into(), "not yet".into())),
                (GoalState::Missed, true) => {
                    return Err(("that it is met".into(), "it has been missed".into()));
                }
                _ => {}
            },
        }
        match self.game.ending() {
            Some(Ending::Faulty(fault)) => Err(("that the game goes on".into(), fault.to_string())),
            _ => Ok(()),
        }
    }

    fn run(&mut self, function: FunctionId) -> Result<(), Mismatch> {
        if self.game.ending().is_some() {
            return Err((describe(None), describe(self.game.ending())));
        }
        if let Some(decision) = self.game.decision() {
            let Some(phase) = decision.phase_index() else {
                return Err(("that no decision is open".into(), offered(decision)));
            };
            self.entry = Entry::ActionsOf(phase);
        }
        let loaded = self.game.rules.loaded();
        self.game.machine.unwind(loaded);
        let stop = self.game.machine.call(loaded, function, &[0, 1]);
        self.game.settle(stop);
        Ok(())
    }

    fn choose_several(&mut self, seat: usize, picks: &[Vec<Move>]) -> Result<(), Mismatch> {
        let (_, offered) = self.find_option(seat, &[]);
        let refusal = |found: String| ("that these can be chosen together".to_owned(), found);
        let decision = (self.game.decision_of(seat)).ok_or_else(|| refusal(offered.clone()))?;
        let find = |viewer| decision.find_several_as(viewer, picks.iter().map(Vec::as_slice));
        let options = viewers(seat).into_iter().find_map(find);
        let options = options.ok_or_else(|| refusal(offered))?;
        let picks = decision.picks_for(&options).map_err(refusal)?;
        (picks
            .into_iter()
            .try_for_each(|pick| self.game.answer(seat, pick)))
        .map_err(|error| refusal(error.to_string()))
    }

    /// Tries them on a copy of the game. The error says what is on offer in place of one.
    fn try_moves(&mut self, seat: usize, moves: &[Vec<Move>]) -> Result<(), String> {
        self.find_option(seat, &[]);
        let mut copy = Self {
            game: self.game.clone(),
            entry: self.entry,
        };
        moves.iter().try_for_each(|readings| {
            let (option, offered) = copy.find_option(seat, readings);
            (copy.game.answer(seat, option.ok_or(offered)?)).map_err(|error| error.to_string())
        })
    }

    /// Also says what is on offer.
    fn find_option(&mut self, seat: usize, readings: &[Move]) -> (Option<usize>, String) {
        if self.game.ending().is_none() && self.game.decision().is_none() {
            self.game.play_from(self.entry);
        }
        match (self.game.decision_of(seat), self.game.decision()) {
            (Some(decision), _) => {
                let find = |viewer| readings.iter().find_map(|it| decision.find_as(viewer, it));
                let option = viewers(seat).into_iter().find_map(find);
                (option, offered(decision))
            }
            (None, Some(other)) => (None, offered(other)),
            (None, None) => (None, describe(self.game.ending())),
        }
    }

    fn evaluate(&mut self, function: FunctionId) -> i64 {
        self.game.evaluate(function, &[0, 1])
    }

    fn expect_value(
        &mut self,
        real: FunctionId,
        comparison: Comparison,
        expected: FunctionId,
        sort: Sort,
    ) -> Result<(), Mismatch> {
        let (real, expected) = (self.evaluate(real), self.evaluate(expected));
        if comparison.holds(real, expected) {
            return Ok(());
        }
        let words = |value: i64| {
            let value = match sort {
                Sort::Card => self.game.machine.board.cards[value as usize].design.into(),
                _ => value,
            };
            values::to_words(sort, &values::to_json(&self.game.rules, sort, value))
        };
        let relation = match comparison {
            Comparison::Unequal => "anything but ",
            Comparison::Less => "less than ",
            Comparison::AtMost => "at most ",
            Comparison::Greater => "more than ",
            Comparison::AtLeast => "at least ",
            _ => "",
        };
        Err((format!("{relation}{}", words(expected)), words(real)))
    }

    fn expect_ending(&self, verdict: Verdict) -> Result<(), Mismatch> {
        let ending = self.game.ending();
        let has_won = |seat| ending.is_some_and(|ending| ending.winners().contains(&seat));
        let (holds, expected) = match verdict {
            Verdict::GoesOn => (ending.is_none(), describe(None)),
            Verdict::Won(seat) => (has_won(seat), describe(Some(&Ending::Won(seat)))),
            Verdict::Lost(seat) => {
                let is_decided = ending.is_some_and(|ending| *ending != Ending::Drawn);
                let has_lost = match ending {
                    None => self.game.eliminated().contains(&seat),
                    _ => is_decided && !has_won(seat),
                };
                (has_lost, format!("{} has lost", values::player_name(seat)))
            }
            Verdict::EverybodyLost => {
                (ending == Some(&Ending::Lost), describe(Some(&Ending::Lost)))
            }
            Verdict::Drawn => (
                ending == Some(&Ending::Drawn),
                describe(Some(&Ending::Drawn)),
            ),
        };
        match holds {
            true => Ok(()),
            false => Err((expected, describe(ending))),
        }
    }

    fn expect_cards(&mut self, zone: FunctionId, names: &[String]) -> Result<(), Mismatch> {
        let pile = self.evaluate(zone) as usize;
        let board = &self.game.machine.board;
        let real: Vec<&str> = (board.lists[pile].iter())
            .filter_map(|&card| (self.game.rules).name_of(board.cards[card as usize].design.into()))
            .collect();
        if real == names {
            return Ok(());
        }
        let words = |names: serde_json::Value| values::to_words(Sort::Cards, &names);
        Err((words(names.into()), words(real.into())))
    }
}

/// A test may name a card that the seat does not know.
fn viewers(seat: usize) -> [Viewer; 2] {
    [Viewer::Seat(seat), Viewer::Referee]
}

fn offered(decision: Decision<'_>) -> String {
    let player = values::player_name(decision.seat());
    format!("{player} may choose {}", wording::options(decision))
}

fn describe(ending: Option<&Ending>) -> String {
    match ending {
        None => "the game goes on".into(),
        Some(Ending::Won(seat)) => format!("{} has won", values::player_name(*seat)),
        Some(Ending::Drawn) => "the game is drawn".into(),
        Some(Ending::Shared(seats)) => {
            let winners = Vec::from_iter(seats.iter().copied().map(values::player_name));
            format!("{} have won", evc_terms::names::listed(&winners, "and"))
        }
        Some(Ending::Lost) => "everybody has lost".into(),
        Some(Ending::Faulty(fault)) => fault.to_string(),
    }
}
