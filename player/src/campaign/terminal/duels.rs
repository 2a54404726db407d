//! Meeting an opponent, the duel, and its spoils.

use std::io;

use evc_terms::names::listed;

use super::Visit;
use crate::Player;
use crate::campaign::{Campaign, Duel, News, Spoils};

impl Visit<'_, '_> {
    pub(super) fn meet(&mut self, name: &str) -> io::Result<()> {
        let Some(opponent) = self.campaign.story().opponent(name).cloned() else {
            return Ok(());
        };
        let standing = self.campaign.standing(name);
        let (wins, losses) = (standing.wins, standing.losses);
        (self.console).heading(&format!("{name} · {wins} won, {losses} lost"))?;
        self.console.say(&opponent.about)?;
        for (goal, is_met) in opponent.goals.iter().zip(standing.goals_met) {
            let mark = if is_met { '✓' } else { '○' };
            (self.console).say(&format!("{mark} {} (gives {})", goal.words, goal.card))?;
        }
        if let Some(prize) = opponent.prize.filter(|_| !standing.has_prize) {
            (self.console).say(&format!("Meet all these goals to win {prize}."))?;
        }
        if let Some(obstacle) = standing.obstacle {
            return self.console.say(&obstacle);
        }
        self.console.scene(match wins {
            0 => &opponent.greeting,
            _ => &opponent.rematch,
        })?;
        let play = format!("Play with \"{}\"", self.campaign.chosen_deck());
        let answers = vec![(play, true), ("Not now".into(), false)];
        if self.console.choose("Ready?", answers)? == Some(true)
            && let Some(duel) = self.attempt(|campaign| campaign.challenge(name))?
        {
            self.duel(duel)?;
        }
        Ok(())
    }

    pub(super) fn resume(&mut self) -> io::Result<()> {
        self.campaign.duel().map_or(Ok(()), |duel| self.duel(duel))
    }

    pub(super) fn concede(&mut self) -> io::Result<()> {
        let spoils = self.attempt(Campaign::concede)?;
        spoils.map_or(Ok(()), |spoils| self.tell(&spoils))
    }

    fn duel(&mut self, duel: Duel) -> io::Result<()> {
        let mut recording = duel.recording;
        let agent = duel.agent.build(recording.agent_seed(1));
        let mut players = [Player::Person, Player::Agent(agent, duel.opponent)];
        self.console.duel(&mut recording, &mut players, |so_far| {
            let news = self.campaign.follow(so_far).map_err(io::Error::other)?;
            Ok(news.iter().map(words).collect())
        })?;
        if recording.game().ending().is_some()
            && let Some(spoils) = self.attempt(|campaign| campaign.settle(&recording))?
        {
            self.tell(&spoils)?;
        }
        Ok(())
    }

    fn tell(&mut self, spoils: &Spoils) -> io::Result<()> {
        self.console.scene(&spoils.scene)?;
        let news = spoils.news.iter();
        let earned = news.filter(|news| matches!(news, News::Achievement(_)));
        let mut lines: Vec<String> = earned.map(words).collect();
        let money = (spoils.money > 0).then(|| self.campaign.story().price(spoils.money));
        let pay: Vec<&String> = money.iter().chain(&spoils.loot).collect();
        lines.extend((!pay.is_empty()).then(|| format!("You get {}.", listed(&pay, "and"))));
        let goals = spoils.goals.iter();
        lines.extend(goals.map(|(goal, card)| format!("{goal}: you get {card}.")));
        let prize = spoils.prize.iter();
        lines.extend(prize.map(|card| format!("You have met every goal, and win {card}!")));
        let stamp = spoils.stamp.iter();
        lines.extend(stamp.map(|stamp| format!("You get the {stamp} stamp.")));
        if !spoils.opened.is_empty() {
            lines.push(format!("Now open: {}.", listed(&spoils.opened, "and")));
        }
        lines.extend(spoils.next.iter().map(|next| format!("Next up: {next}.")));
        (lines.iter()).try_for_each(|line| self.console.good_news(line))
    }
}

fn words(news: &News) -> String {
    match news {
        News::Tip(tip) => format!("Tip: {tip}"),
        News::Goal(goal) => format!("Goal met, if you win: {goal}."),
        News::Achievement(name) => format!("Achievement earned: {name}!"),
    }
}
