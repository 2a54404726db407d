//! Starting a duel, following it, and what comes of it.

use evc_agents::AgentKind;
use evc_vm::referee::Verdicts;
use evc_vm::{Deck, Ending, Generator, Record, Recording, Seed, Setup};

use super::progress::{Progress, SavedDuel};
use super::{
    AchievementState, Campaign, Error, Goal, GoalState, Opponent, Result, Speech, map, refuse,
};

/// A game in which the player has seat 0, and the opponent seat 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Duel {
    pub opponent: String,
    pub agent: AgentKind,
    pub recording: Recording,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Tip(String),
    /// The words of a goal that has been met. It counts if the duel is won.
    Goal(String),
    /// The name of one that has been earned.
    Achievement(String),
}

/// What the end of a duel has brought.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spoils {
    pub won: bool,
    /// What the last moves brought.
    pub news: Vec<News>,
    pub scene: Vec<Speech>,
    pub money: u64,
    pub loot: Option<String>,
    /// The words of each goal that was met, and its card.
    pub goals: Vec<(String, String)>,
    pub prize: Option<String>,
    pub stamp: Option<String>,
    /// The rooms that the stamp has opened.
    pub opened: Vec<String>,
    /// The next opponent of a series.
    pub next: Option<String>,
}

impl Campaign {
    /// Starts a duel with the chosen deck.
    pub fn challenge(&mut self, opponent: &str) -> Result<Duel> {
        if let Some(duel) = &self.progress.duel {
            return refuse(format!(
                "Finish or concede the duel with {}.",
                duel.opponent
            ));
        }
        self.standing(opponent).obstacle.map_or(Ok(()), refuse)?;
        let own = self.deck(self.chosen_deck()).unwrap_or_default();
        self.require_playable(own)?;
        let theirs = self.story.opponent(opponent).map(|other| &other.deck[..]);
        let decks = [own, theirs.unwrap_or_default()].map(|cards| Deck::of(&self.rules, cards));
        let decks = decks.into_iter().collect::<std::result::Result<_, _>>();
        let setup = Setup::new(&self.rules, decks.map_err(Error::Refused)?)
            .map_err(|problem| Error::Refused(problem.to_string()))?;
        let mut progress = self.progress.clone();
        progress.duels = progress.duels.wrapping_add(1);
        let name = format!("{} against {opponent}", self.story.hero);
        let recording = Recording::start(&setup, seed_of_duel(&progress), &name);
        progress.has_begun = true;
        progress.run = self.unfinished_series(opponent).map(|_| opponent.into());
        progress.duel = Some(SavedDuel {
            opponent: opponent.to_owned(),
            record: recording.record().to_json(),
        });
        self.commit(progress)?;
        (self.recording, self.verdicts) = (Some(recording), Verdicts::default());
        self.duel().map_or_else(no_duel, Ok)
    }

    /// The one that is under way, as it was last followed.
    pub fn duel(&self) -> Option<Duel> {
        let opponent = self.rival()?;
        Some(Duel {
            opponent: opponent.name.clone(),
            agent: opponent.agent.parse().unwrap_or(AgentKind::MCTS),
            recording: self.recording.clone()?,
        })
    }

    /// The goals of the duel that is under way.
    pub fn goals(&self) -> Vec<(&Goal, GoalState)> {
        let goals = self.rival().into_iter().flat_map(|rival| &rival.goals);
        (goals.map(|goal| (goal, self.verdicts.state(goal.verdict)))).collect()
    }

    /// Saves the duel as far as it has come, and tells what is new in it.
    pub fn follow(&mut self, recording: &Recording) -> Result<Vec<News>> {
        let (progress, verdicts, news) = self.judge(recording)?;
        self.commit(progress)?;
        (self.recording, self.verdicts) = (Some(recording.clone()), verdicts);
        Ok(news)
    }

    /// Ends a duel whose game is over. One that broke down counts for nothing.
    pub fn settle(&mut self, recording: &Recording) -> Result<Spoils> {
        let (mut progress, verdicts, news) = match recording.game().ending() {
            None => return refuse("The duel is not over yet."),
            Some(Ending::Faulty(_)) => return self.close(self.progress.clone(), Spoils::default()),
            Some(_) => self.judge(recording)?,
        };
        let rival = self.rival().map_or_else(no_duel, Ok)?;
        let spoils = match recording.game().ending() {
            Some(ending) if ending.winners().contains(&0) => {
                self.win(rival, &verdicts, &mut progress)
            }
            _ => lose(rival, &mut progress),
        };
        self.close(progress, Spoils { news, ..spoils })
    }

    pub fn concede(&mut self) -> Result<Spoils> {
        let mut progress = self.progress.clone();
        let spoils = lose(self.rival().map_or_else(no_duel, Ok)?, &mut progress);
        self.close(progress, spoils)
    }

    fn close(&mut self, mut progress: Progress, spoils: Spoils) -> Result<Spoils> {
        progress.duel = None;
        self.commit(progress)?;
        (self.recording, self.verdicts) = (None, Verdicts::default());
        Ok(spoils)
    }

    fn rival(&self) -> Option<&Opponent> {
        self.story.opponent(&self.progress.duel.as_ref()?.opponent)
    }

    /// The progress with this record in it, and with the achievements that it has earned.
    fn judge(&self, recording: &Recording) -> Result<(Progress, Verdicts, Vec<News>)> {
        let (Some(rival), Some(earlier)) = (self.rival(), &self.recording) else {
            return no_duel();
        };
        let record = recording.record();
        if !record.continues(earlier.record()) {
            return refuse(format!("This is not the duel with {}.", rival.name));
        }
        let mut progress = self.progress.clone();
        if let Some(Ending::Faulty(_)) = recording.game().ending() {
            return Ok((progress, self.verdicts.clone(), Vec::new()));
        }
        let verdicts = self.referee.judge(record).map_err(Error::Refused)?;
        let is_new = |verdict| verdicts.is_met(verdict) && !self.verdicts.is_met(verdict);
        let needs_tips = !progress.has_beaten(&rival.name);
        let tips = (rival.tips.iter()).filter(|tip| needs_tips && is_new(tip.verdict));
        let mut news: Vec<News> = tips.map(|tip| News::Tip(tip.words.clone())).collect();
        let goals = rival.goals.iter().filter(|goal| is_new(goal.verdict));
        news.extend(goals.map(|goal| News::Goal(goal.words.clone())));
        for achievement in &self.story.achievements {
            let name = &achievement.name;
            if verdicts.is_met(achievement.verdict)
                && self.achievement(name) == AchievementState::Open
            {
                (progress.achievements).insert(name.clone(), AchievementState::Earned);
                news.push(News::Achievement(name.clone()));
            }
        }
        progress.duel = Some(SavedDuel {
            opponent: rival.name.clone(),
            record: record.to_json(),
        });
        Ok((progress, verdicts, news))
    }

    fn win(&self, rival: &Opponent, verdicts: &Verdicts, progress: &mut Progress) -> Spoils {
        let mut random = Generator::new(seed_of_duel(progress).of_game(1));
        let met = (rival.goals.iter()).filter(|goal| verdicts.is_met(goal.verdict));
        let series = self.unfinished_series(&rival.name);
        let mut spoils = Spoils {
            won: true,
            scene: rival.beaten.clone(),
            money: rival.money,
            loot: rival.loot.get(random.below(rival.loot.len())).cloned(),
            goals: (met.map(|goal| (goal.words.clone(), goal.card.clone()))).collect(),
            stamp: (rival.stamp.clone()).filter(|stamp| !self.stamps().contains(&stamp.as_str())),
            next: series.and_then(|(series, place)| series.opponents.get(place + 1).cloned()),
            ..Spoils::default()
        };
        let score = progress.opponents.entry(rival.name.clone()).or_default();
        score.wins = score.wins.saturating_add(1);
        (score.goals).extend(spoils.goals.iter().map(|(words, _)| words.clone()));
        if !score.has_prize && (rival.goals.iter()).all(|goal| score.goals.contains(&goal.words)) {
            spoils.prize.clone_from(&rival.prize);
            score.has_prize = rival.prize.is_some();
        }
        progress.earn(spoils.money);
        let rewards = spoils.goals.iter().map(|(_, card)| card);
        for card in spoils.loot.iter().chain(rewards).chain(&spoils.prize) {
            progress.gain(card, 1);
        }
        progress.stamps.extend(rival.stamp.clone());
        progress.run.clone_from(&spoils.next);
        if (self.story.endings.iter()).any(|ending| ending.after == rival.name) {
            progress.ending_after = Some(rival.name.clone());
        }
        let open = self.story.open_rooms(&map::stamps(&self.story, progress));
        let opened = open.into_iter().filter(|room| !self.is_open(room));
        spoils.opened = opened.map(str::to_owned).collect();
        spoils
    }

    /// A duel that today's cards would have played otherwise is called off, and is no loss.
    pub(super) fn take_up_duel(&mut self) {
        let Some(saved) = &self.progress.duel else {
            return;
        };
        let record = Record::from_json(&saved.record).ok();
        let resumed = record
            .filter(|_| self.rival().is_some())
            .and_then(|record| {
                let recording = record.replay(&self.rules).ok()?;
                Some((recording, self.referee.judge(&record).ok()?))
            });
        match resumed {
            Some((recording, verdicts)) => {
                (self.recording, self.verdicts) = (Some(recording), verdicts);
            }
            None => {
                self.notices.push(format!(
                    "The game has changed, so your duel with {} is called off.",
                    saved.opponent
                ));
                self.progress.duel = None;
            }
        }
    }
}

fn lose(rival: &Opponent, progress: &mut Progress) -> Spoils {
    let score = progress.opponents.entry(rival.name.clone()).or_default();
    score.losses = score.losses.saturating_add(1);
    progress.run = None;
    Spoils {
        scene: rival.victorious.clone(),
        ..Spoils::default()
    }
}

fn seed_of_duel(progress: &Progress) -> Seed {
    progress.seed.of_game(progress.duels)
}

fn no_duel<T>() -> Result<T> {
    refuse("No duel is under way.")
}
