//! How a game has ended, as people want to read it: who has won, and by what scores.

use evc_terms::names::{capitalised, listed};
use evc_terms::sentence::{Sentence, Voice, Word};
use serde::{Deserialize, Serialize};

use crate::{Ending, Game};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub verdict: Verdict,
    /// The best first. There are none after a fault.
    pub standings: Vec<Standing>,
    /// What has decided between those with the best score.
    pub tie_break: Option<TieBreak>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// By one seat, or by one team.
    Won(Vec<usize>),
    /// By seats of several teams.
    Shared(Vec<usize>),
    Drawn,
    /// By everybody.
    Lost,
    /// With what has gone wrong.
    Faulty(String),
}

/// Of one seat, or of partners who have fared alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seats: Vec<usize>,
    pub score: Option<i64>,
    pub has_won: bool,
    pub is_out: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TieBreak {
    /// Such as "fewest turns".
    pub rule: String,
    /// Each seat that it was between, with its number. The best is first.
    pub numbers: Vec<(usize, i64)>,
}

impl Game {
    /// None while it goes on.
    pub fn results(&self) -> Option<Results> {
        let ending = self.ending()?;
        let winners = ending.winners();
        let verdict = match ending {
            Ending::Faulty(fault) => return Some(Results::faulty(fault.to_string())),
            Ending::Lost => Verdict::Lost,
            Ending::Drawn => Verdict::Drawn,
            _ if winners.iter().all(|&it| self.are_allies(it, winners[0])) => {
                Verdict::Won(winners.to_vec())
            }
            _ => Verdict::Shared(winners.to_vec()),
        };
        // Scores are worked out by the game's own code, which needs a machine to run on.
        let mut game = self.without_events();
        Some(Results {
            standings: game.standings(winners),
            tie_break: game.tie_break(winners),
            verdict,
        })
    }

    fn standings(&mut self, winners: &[usize]) -> Vec<Standing> {
        let (scores, eliminated) = (self.final_scores(), self.eliminated());
        let mut standings: Vec<Standing> = Vec::new();
        for seat in 0..self.seats() {
            let score = scores.as_ref().map(|scores| scores[seat]);
            let (has_won, is_out) = (winners.contains(&seat), eliminated.contains(&seat));
            let is_alike = |other: &&mut Standing| {
                self.are_allies(seat, other.seats[0])
                    && (other.score, other.has_won, other.is_out) == (score, has_won, is_out)
            };
            match standings.iter_mut().find(is_alike) {
                Some(partners) => partners.seats.push(seat),
                None => standings.push(Standing {
                    seats: vec![seat],
                    score,
                    has_won,
                    is_out,
                }),
            }
        }
        let final_score = self.rules.program().final_score.as_ref();
        let lowest_wins = final_score.is_some_and(|it| it.score.lowest_wins);
        standings.sort_by_key(|it| {
            let place = it.score.map(|score| place_by(score, lowest_wins));
            (!it.has_won, it.is_out, place)
        });
        standings
    }

    /// The one that has left just the winners' teams, if it has come to that.
    fn tie_break(&mut self, winners: &[usize]) -> Option<TieBreak> {
        let (rules, eliminated) = (self.rules.clone(), self.eliminated());
        let mut tied = Vec::from_iter((0..self.seats()).filter(|it| !eliminated.contains(it)));
        for (index, rank) in rules.program().final_score.as_ref()?.ranks().enumerate() {
            let number_of = |seat| (seat, self.evaluate(rank.function, &[0, seat as i64 + 1]));
            let mut numbers = Vec::from_iter(tied.into_iter().map(number_of));
            numbers.sort_by_key(|&(_, number)| place_by(number, rank.lowest_wins));
            let best = numbers.chunk_by(|one, next| one.1 == next.1).next()?;
            tied = best.iter().map(|&(seat, _)| seat).collect();
            if tied.iter().all(|seat| winners.contains(seat)) {
                let rule = rules.playmat().tie_breaks.get(index.checked_sub(1)?)?;
                let rule = rule.clone();
                return Some(TieBreak { rule, numbers });
            }
        }
        None
    }
}

/// It is the lower, the better the number is.
fn place_by(number: i64, lowest_wins: bool) -> i64 {
    if lowest_wins { number } else { !number }
}

impl Results {
    pub fn faulty(fault: String) -> Self {
        Self {
            verdict: Verdict::Faulty(fault),
            standings: Vec::new(),
            tie_break: None,
        }
    }

    pub fn winners(&self) -> &[usize] {
        match &self.verdict {
            Verdict::Won(seats) | Verdict::Shared(seats) => seats,
            _ => &[],
        }
    }

    fn seats(&self) -> usize {
        self.standings.iter().map(|it| it.seats.len()).sum()
    }

    /// Who has won, without a full stop.
    pub fn summary(&self, voice: &Voice) -> String {
        let alone = |seat, verb| voice.say(&[Word::Seat(seat), Word::verb(verb)].into());
        match &self.verdict {
            Verdict::Won(seats) => match seats[..] {
                [seat] => alone(seat, "wins"),
                _ if seats.len() == self.seats() => "Everybody wins".into(),
                _ => format!("{} win", names(seats, voice)),
            },
            Verdict::Shared(seats) => format!("{} share the win", names(seats, voice)),
            Verdict::Lost if self.seats() == 1 => alone(0, "loses"),
            Verdict::Lost => "Everybody loses".into(),
            Verdict::Drawn => "The game is a draw".into(),
            Verdict::Faulty(fault) => format!("The game cannot go on: {fault}"),
        }
    }

    /// The same in fewer words, for the seat that the voice speaks to.
    pub fn headline(&self, voice: &Voice) -> String {
        let has_won = voice.you.map(|you| self.winners().contains(&you));
        match (&self.verdict, has_won) {
            (Verdict::Won(_) | Verdict::Shared(_), Some(false)) => "You lose".into(),
            (Verdict::Won(seats), Some(true)) if (2..self.seats()).contains(&seats.len()) => {
                "Your team wins".into()
            }
            (Verdict::Shared(_), Some(true)) => "You share the win".into(),
            (Verdict::Drawn, _) => "A draw".into(),
            (Verdict::Faulty(_), _) => "The game cannot go on".into(),
            _ => self.summary(voice),
        }
    }

    /// Whether the standings say more than who has won.
    pub fn has_table(&self) -> bool {
        let tells_more = |it: &Standing| it.score.is_some() || it.is_out && self.seats() > 2;
        self.standings.iter().any(tells_more)
    }
}

impl Standing {
    /// "Ann and Bo (out)"
    pub fn who(&self, voice: &Voice) -> String {
        names(&self.seats, voice) + if self.is_out { " (out)" } else { "" }
    }
}

impl TieBreak {
    /// "The tie goes to the fewest turns: 17 for Ann and 18 for Bo."
    pub fn words(&self, voice: &Voice) -> String {
        let of_seat = |&(seat, number): &(usize, i64)| {
            format!("{number} for {}", voice.set(&Word::Seat(seat).into()))
        };
        let numbers = Vec::from_iter(self.numbers.iter().map(of_seat));
        format!(
            "The tie goes to the {}: {}.",
            self.rule,
            listed(&numbers, "and")
        )
    }
}

/// The one who is spoken to comes first.
fn names(seats: &[usize], voice: &Voice) -> String {
    let mut seats = seats.to_vec();
    seats.sort_by_key(|&seat| Some(seat) != voice.you);
    capitalised(&voice.set(&Sentence::listing(seats.into_iter().map(Word::Seat))))
}
