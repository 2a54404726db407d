//! The campaign as menus in the terminal.

mod console;
mod decks;
mod duels;
mod places;

use std::cell::RefCell;
use std::io::{self, BufRead, Write};

use self::console::Console;
use super::{AchievementState, Campaign, Error, Reward, Story};

/// Plays until the person leaves. The output holds ANSI colours, as a [`crate::Terminal`]'s does.
pub fn play_in_terminal(
    campaign: &mut Campaign,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    width: usize,
) -> io::Result<()> {
    let output = RefCell::new(output);
    let console = Console::new(campaign.rules(), input, &output, width);
    Visit { campaign, console }.play()
}

/// One sitting.
struct Visit<'a, 'o> {
    campaign: &'a mut Campaign,
    console: Console<'a, 'o>,
}

#[derive(Clone)]
enum Errand {
    Resume,
    Concede,
    GiveUpRun,
    Meet(String),
    Map,
    Decks,
    Collection,
    Achievements,
    Quit,
}

impl Visit<'_, '_> {
    fn play(&mut self) -> io::Result<()> {
        self.console.heading(&self.campaign.story().title)?;
        self.console.say("Type `help` for help.")?;
        (self.campaign.notices().iter()).try_for_each(|notice| self.console.say(notice))?;
        if self.campaign.is_new() {
            self.console.scene(&self.campaign.story().opening)?;
            self.attempt(Campaign::begin)?;
        }
        while !self.console.has_left() {
            self.offer_endings()?;
            let (status, errands) = (self.status(), self.errands());
            match self.console.choose(&status, errands)? {
                Some(Errand::Resume) => self.resume()?,
                Some(Errand::Concede) => self.concede()?,
                Some(Errand::GiveUpRun) => drop(self.attempt(Campaign::give_up_run)?),
                Some(Errand::Meet(opponent)) => self.meet(&opponent)?,
                Some(Errand::Map) => self.map()?,
                Some(Errand::Decks) => self.decks()?,
                Some(Errand::Collection) => self.collection()?,
                Some(Errand::Achievements) => self.achievements()?,
                Some(Errand::Quit) => break,
                None => {}
            }
        }
        self.console.say("Your progress is saved.")
    }

    /// A refusal is told to the person. A save that fails ends the sitting.
    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut Campaign) -> super::Result<T>,
    ) -> io::Result<Option<T>> {
        match action(self.campaign) {
            Ok(done) => Ok(Some(done)),
            Err(Error::Refused(reason)) => self.console.say(&reason).map(|()| None),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn status(&self) -> String {
        let (story, stamps) = (self.campaign.story(), self.campaign.stamps());
        let mut parts = vec![story.hero.clone(), story.price(self.campaign.money())];
        if !story.stamps().is_empty() {
            parts.push(format!(
                "{} of {} stamps",
                stamps.len(),
                story.stamps().len()
            ));
        }
        if let Some(run) = self.campaign.run() {
            parts.push(format!(
                "{}: {} of {} won",
                run.series, run.wins, run.length
            ));
        }
        parts.join(" · ")
    }

    fn errands(&self) -> Vec<(String, Errand)> {
        let mut errands = Vec::new();
        if let Some(duel) = self.campaign.duel() {
            errands.push((format!("Go on against {}", duel.opponent), Errand::Resume));
            errands.push(("Concede".into(), Errand::Concede));
        } else {
            errands.extend(self.campaign.next_steps().into_iter().map(|opponent| {
                let label = format!("Meet {} ({})", opponent.name, opponent.room);
                (label, Errand::Meet(opponent.name.clone()))
            }));
            let run = self.campaign.run();
            errands.extend(run.map(|run| (format!("Give up {}", run.series), Errand::GiveUpRun)));
        }
        let mut achievements = self.campaign.story().achievements.iter();
        let has_reward = achievements
            .any(|other| self.campaign.achievement(&other.name) == AchievementState::Earned);
        let note = if has_reward { " (a reward waits)" } else { "" };
        errands.extend([
            ("Map".into(), Errand::Map),
            ("Decks".into(), Errand::Decks),
            ("Collection".into(), Errand::Collection),
            (format!("Achievements{note}"), Errand::Achievements),
            ("Quit".into(), Errand::Quit),
        ]);
        errands
    }

    fn offer_endings(&mut self) -> io::Result<()> {
        let endings = self.campaign.endings().into_iter();
        let choices: Vec<_> = (endings.map(|end| (end.choice.clone(), end.name.clone()))).collect();
        if !choices.is_empty()
            && let Some(name) = self.console.choose("What do you do?", choices)?
            && let Some(scene) = self.attempt(|campaign| campaign.choose_ending(&name))?
        {
            self.console.scene(&scene)?;
            self.console.heading(&format!("The end: {name}"))?;
            self.console.say("You can play on.")?;
        }
        Ok(())
    }

    fn achievements(&mut self) -> io::Result<()> {
        loop {
            let story = self.campaign.story();
            let rows = story.achievements.iter().map(|achievement| {
                let (name, about) = (&achievement.name, &achievement.about);
                let reward = reward_words(story, &achievement.reward);
                let state = match self.campaign.achievement(name) {
                    AchievementState::Open => format!("Reward: {reward}."),
                    AchievementState::Earned => format!("✓ Choose it to get {reward}."),
                    AchievementState::Redeemed => "✓".into(),
                };
                (format!("{name}: {about} {state}"), name.clone())
            });
            let Some(name) = self.console.choose("Achievements", rows.collect())? else {
                return Ok(());
            };
            if let Some(reward) = self.attempt(|campaign| campaign.redeem(&name))? {
                let words = reward_words(self.campaign.story(), &reward);
                self.console.good_news(&format!("You get {words}."))?;
            }
        }
    }
}

fn reward_words(story: &Story, reward: &Reward) -> String {
    let money = (reward.money > 0 || reward.cards.is_empty()).then(|| story.price(reward.money));
    let parts: Vec<&String> = money.iter().chain(&reward.cards).collect();
    evc_terms::names::listed(&parts, "and")
}
