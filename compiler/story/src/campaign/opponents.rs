//! Opponents with their goals and tips, and series of them.

use evc_agents::AgentKind;
use evc_bytecode::DesignId;
use evc_campaign::{Goal, GoalState, Opponent, Series, Speech, Tip};
use evc_dsl::Line;
use evc_model::{Code, GoalLine, Moment};
use evc_resolve::Parser;

use super::blocks::{DECK_EXAMPLE, Term};
use super::moments::goal_line;
use super::reader::*;
use crate::card_lists;

type Scene = fn(&mut Opponent) -> &mut Vec<Speech>;

enum OpponentLine {
    About(String),
    Room(Mention),
    After(Vec<Mention>),
    Portrait(DesignId),
    Agent(AgentKind),
    Deck(DeckListing),
    Money(u64),
    Loot(Vec<DesignId>),
    Stamp(Mention),
    Prize(DesignId),
    Tip(String, GoalLine),
    Goal(Mention),
    Scene(Scene),
}

impl Reader<'_> {
    pub fn opponent(&mut self, block: &Block<'_>) {
        let mut opponent = Opponent::default();
        (opponent.name, opponent.agent) = (block.name.clone(), AgentKind::MCTS.to_string());
        opponent.former_names = block.formerly();
        let has_own_card = self.model.card_names.contains_key(&block.name);
        opponent.portrait = has_own_card.then(|| block.name.clone());
        for &line in &block.lines {
            if let Some(setting) = self.heading(line, opponent_line) {
                self.describe_opponent(&mut opponent, setting, line);
            }
        }
        if opponent.rematch.is_empty() {
            opponent.rematch.clone_from(&opponent.greeting);
        }
        self.require(block, !opponent.room.is_empty(), "in \"Room\"");
        self.require(block, !opponent.deck.is_empty(), DECK_EXAMPLE);
        let can_win_prize = opponent.prize.is_none() || !opponent.goals.is_empty();
        self.require(block, can_win_prize, "goal \"What earns the prize\" { … }");
        self.story.opponents.push(opponent);
    }

    fn describe_opponent(&mut self, opponent: &mut Opponent, setting: OpponentLine, line: &Line) {
        match setting {
            OpponentLine::Goal(words) => {
                let block = self.block_called(words, line);
                return self.secondary_goal(opponent, &block);
            }
            OpponentLine::Scene(scene) => {
                let speeches = self.scene(line, &opponent.name);
                return scene(opponent).extend(speeches);
            }
            OpponentLine::About(about) => opponent.about = about,
            OpponentLine::Room(room) => opponent.room = self.refer("room", room),
            OpponentLine::After(others) => {
                let others = others.into_iter();
                (opponent.after).extend(others.map(|other| self.refer("opponent", other)));
            }
            OpponentLine::Portrait(card) => opponent.portrait = self.names(&[card]).pop(),
            OpponentLine::Agent(agent) => opponent.agent = agent.to_string(),
            OpponentLine::Deck(deck) => opponent.deck = self.deck(deck, line),
            OpponentLine::Money(money) => opponent.money = money,
            OpponentLine::Loot(cards) => opponent.loot.extend(self.gifts(&cards, line)),
            OpponentLine::Prize(card) => opponent.prize = self.gifts(&[card], line).pop(),
            OpponentLine::Stamp(stamp) => {
                opponent.stamp = Some(stamp.0.clone());
                self.declare("stamp", stamp);
            }
            OpponentLine::Tip(words, moment) => {
                let mut tip = Tip::default();
                tip.verdict = self.add_goal(&words, vec![moment], self.site(line));
                tip.words = words;
                opponent.tips.push(tip);
            }
        }
        self.refuse_body(line);
    }

    fn secondary_goal(&mut self, opponent: &mut Opponent, block: &Block<'_>) {
        let own = (block.name.clone(), block.site);
        for (words, site) in block.former_names.iter().chain([&own]) {
            let is_called_so = |it: &Goal| it.words == *words || it.former_names.contains(words);
            if opponent.goals.iter().any(is_called_so) {
                let message = format!("`{}` already has this goal", opponent.name);
                self.error(Code::DuplicateName, *site, message, "Reword one of them.");
            }
        }
        let mut goal = Goal::default();
        goal.former_names = block.formerly();
        let (verdict, terms) = self.goal(block);
        (goal.words, goal.verdict) = (block.name.clone(), verdict);
        for (term, line) in terms {
            match term {
                Term::Reward((0, cards)) if cards.len() == 1 => {
                    goal.card = self.gifts(&cards, line).concat();
                }
                _ => {
                    let help = "A goal says when it is met or missed, and rewards one card.";
                    let message = "this cannot stand in a goal";
                    self.error(Code::BadDeclaration, self.site(line), message, help);
                }
            }
        }
        self.require(block, !goal.card.is_empty(), "reward \"Card\"");
        opponent.goals.push(goal);
    }

    pub fn series(&mut self, block: &Block<'_>) {
        let mut series = Series::default();
        series.name.clone_from(&block.name);
        for &line in &block.lines {
            for (name, site) in self.setting(line, mentions).into_iter().flatten() {
                if series.opponents.contains(&name) || self.story.series_of(&name).is_some() {
                    let message = format!("`{name}` is in a series already");
                    let help = "For a second meeting, declare a second opponent.";
                    self.error(Code::DuplicateName, site, message, help);
                }
                series.opponents.push(self.refer("opponent", (name, site)));
            }
        }
        let example = "\"First Opponent\", \"Second Opponent\"";
        self.require(block, series.opponents.len() > 1, example);
        self.story.series.push(series);
    }
}

fn opponent_line(parser: &mut Parser<'_>) -> Option<OpponentLine> {
    type Rule = fn(&mut Parser<'_>) -> Option<OpponentLine>;
    use OpponentLine as L;

    let rules: [(&str, Rule); 16] = [
        ("about", |parser| prose(parser).map(L::About)),
        ("in", |parser| mention(parser).map(L::Room)),
        ("after", |parser| mentions(parser).map(L::After)),
        ("portrait", |parser| parser.card_name().map(L::Portrait)),
        ("agent", agent),
        ("deck", |parser| deck_listing(parser).map(L::Deck)),
        ("pays", |parser| money(parser).map(L::Money)),
        ("loot", |parser| card_lists::pool(parser).map(L::Loot)),
        ("stamp", |parser| mention(parser).map(L::Stamp)),
        ("prize", |parser| parser.card_name().map(L::Prize)),
        ("tip", tip),
        ("goal", |parser| mention(parser).map(L::Goal)),
        ("greeting", |_| Some(L::Scene(|who| &mut who.greeting))),
        ("rematch", |_| Some(L::Scene(|who| &mut who.rematch))),
        ("if you win", |_| Some(L::Scene(|who| &mut who.beaten))),
        ("if you lose", |_| Some(L::Scene(|who| &mut who.victorious))),
    ];
    parser.one_of(&rules)?(parser)
}

fn agent(parser: &mut Parser<'_>) -> Option<OpponentLine> {
    let start = parser.at;
    match parser.text()?.parse::<AgentKind>() {
        Ok(agent) => Some(OpponentLine::Agent(agent)),
        Err(known) => {
            let help = format!("{}.", evc_terms::names::capitalised(&known));
            parser.refuse(start, Code::UnknownName, "there is no such agent", &help)
        }
    }
}

/// `tip when you play a unit, say "…"`. Without a moment it comes at the start.
fn tip(parser: &mut Parser<'_>) -> Option<OpponentLine> {
    let at_the_start = GoalLine {
        outcome: GoalState::Met,
        moment: Moment::Lull,
        condition: None,
    };
    let moment = parser.attempt(|parser| {
        let moment = goal_line(parser, GoalState::Met)?;
        parser.comma();
        parser.words("say").map(|()| moment)
    });
    let words = prose(parser)?;
    Some(OpponentLine::Tip(words, moment.unwrap_or(at_the_start)))
}
