//! Plays a list of moves from a position, and notes the board after each.

use std::sync::Arc;

use evc_vm::stage::{Line, Picks, Results, Target, Ties};
use evc_vm::{
    Bookmark, Choice, Decision, Event, Game, Move, NumberRange, Rules, Seed, Setup, View, Viewer,
};

use super::Start;
use crate::project;

/// A test draws on the same chance, so a saved playtest goes the same way.
const SEED: Seed = Seed(0);

/// A whole answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Made {
    pub seat: usize,
    /// One option, or all the picks.
    pub choices: Vec<Choice>,
}

/// The same, with no more of each move than tells it from the other options.
pub struct Answer {
    pub seat: usize,
    pub moves: Vec<Move>,
    /// They are all the picks of a decision that takes several.
    pub is_several: bool,
    /// Where the card lay that it was made with.
    card: Option<Target>,
}

pub struct Run {
    /// The game that it was played with.
    pub linked: Arc<project::Game>,
    pub start: Start,
    /// The position as it was laid out, and then one for each move that could be made.
    pub stages: Vec<Stage>,
    /// Each with its line in a player's log, if it has one.
    pub events: Vec<(Event, Option<Line>)>,
    read: Bookmark,
    /// Why it stopped short.
    pub problem: Option<String>,
}

pub struct Stage {
    /// What led here.
    pub made: Option<Answer>,
    pub view: View,
    pub ties: Ties,
    /// How many events had happened.
    pub events: usize,
    pub question: Option<Question>,
    pub results: Option<Results>,
}

pub struct Question {
    pub seat: usize,
    pub prompt: String,
    pub options: Vec<Choice>,
    /// Where each is on the board.
    pub targets: Vec<Option<Target>>,
    /// The card that the answer is a target of.
    pub aiming_card: Option<Target>,
    /// Their indices as they are shown.
    pub order: Vec<usize>,
    /// Without any yet, if it takes several.
    pub picks: Option<Picks>,
    pub ranges: Vec<NumberRange>,
}

impl Run {
    pub fn play(linked: Arc<project::Game>, start: Start, moves: &[Made]) -> Self {
        let rules = &linked.rules.clone();
        let position = start.position(rules);
        let mut run = Self {
            linked,
            start,
            stages: Vec::new(),
            events: Vec::new(),
            read: Bookmark::default(),
            problem: None,
        };
        match Setup::from_position(rules, position) {
            Ok(setup) => run.play_moves(&setup, moves),
            Err(error) => run.problem = Some(format!("This position cannot be laid out: {error}")),
        }
        run
    }

    fn play_moves(&mut self, setup: &Setup, moves: &[Made]) {
        let mut game = setup.start_with_events(SEED);
        self.note(&game, None, setup.view());
        for made in moves {
            let Some(answer) = make(&mut game, made) else {
                let labels = Vec::from_iter(made.choices.iter().map(|it| it.label.as_str()));
                let (number, labels) = (self.stages.len(), labels.join(", "));
                self.problem = Some(format!("Move {number}, “{labels}”, can no longer be made."));
                return;
            };
            self.note(&game, Some(answer), game.view(Viewer::Referee));
        }
    }

    fn note(&mut self, game: &Game, made: Option<Answer>, view: View) {
        let read = std::mem::replace(&mut self.read, game.bookmark());
        self.events
            .extend(game.logged_events_since(read, Viewer::Referee));
        // The first stage is the position as it was laid out, and the game may have gone on from it.
        let now = game.view(Viewer::Referee);
        let is_shown = |target: &Target| {
            name_at(game.rules(), &view, target) == name_at(game.rules(), &now, target)
        };
        let played = self
            .stages
            .last()
            .zip(made.as_ref())
            .and_then(|(before, made)| {
                let card = made.card.clone()?;
                (name_at(game.rules(), &before.view, &card) == name_at(game.rules(), &now, &card))
                    .then_some(card)
            });
        self.stages.push(Stage {
            ties: made
                .as_ref()
                .map(|_| game.ties(Viewer::Referee))
                .unwrap_or_default(),
            events: self.events.len(),
            question: game.decision().map(|decision| Question {
                seat: decision.seat(),
                prompt: decision.prompt().to_owned(),
                options: decision.options(),
                targets: decision
                    .targets()
                    .into_iter()
                    .map(|it| it.filter(is_shown))
                    .collect(),
                aiming_card: (decision.asking_card().or(played))
                    .filter(|it| decision.is_aiming() && is_shown(it)),
                order: decision.shown_order(),
                picks: decision.picks(),
                ranges: decision.number_ranges(),
            }),
            results: game.results(),
            made,
            view,
        });
    }
}

fn name_at<'a>(rules: &Rules, view: &'a View, target: &Target) -> Option<&'a str> {
    match *target {
        Target::Card(place, index) => place.in_view(rules, view).get(index)?.card.as_deref(),
        _ => None,
    }
}

fn make(game: &mut Game, Made { seat, choices }: &Made) -> Option<Answer> {
    let decision = game.decision_of(*seat)?;
    let is_several = decision.picks().is_some() && !choices.iter().any(|choice| choice.passes);
    let whole = Vec::from_iter(choices.iter().map(|choice| choice.as_move.clone()));
    // After an edit, a card may well lie at another place in its zone.
    let anywhere = Vec::from_iter(whole.iter().map(in_zone));
    let options =
        find(&decision, &whole, is_several).or_else(|| find(&decision, &anywhere, is_several))?;
    let answer = Answer {
        seat: *seat,
        moves: shortest(&decision, &options, is_several),
        is_several,
        card: (options.first())
            .and_then(|&it| decision.targets().swap_remove(it))
            .filter(|it| matches!(it, Target::Card(..))),
    };
    for option in decision.steps_for(&options)? {
        game.apply(*seat, option).ok()?;
    }
    Some(answer)
}

fn find(decision: &Decision<'_>, wanted: &[Move], is_several: bool) -> Option<Vec<usize>> {
    match is_several {
        true => decision.find_several(wanted.iter().map(std::slice::from_ref)),
        false => wanted.iter().map(|it| decision.find(it)).collect(),
    }
}

fn in_zone(made: &Move) -> Move {
    let mut made = made.clone();
    (made.index, made.slot) = (None, None);
    made
}

fn by_name(made: &Move) -> Move {
    let mut made = in_zone(made);
    if made.card.is_some() {
        (made.zone, made.player) = (None, None);
    }
    made
}

fn shortest(decision: &Decision<'_>, options: &[usize], is_several: bool) -> Vec<Move> {
    let choices = decision.options();
    let mut whole = Vec::from_iter(options.iter().map(|&it| choices[it].as_move.clone()));
    whole.iter_mut().for_each(|made| made.seat = None);
    let mut shorter = [by_name, in_zone]
        .into_iter()
        .map(|cut| Vec::from_iter(whole.iter().map(cut)));
    let found = shorter.find(|moves| find(decision, moves, is_several).as_deref() == Some(options));
    found.unwrap_or(whole)
}
