//! The sorts of block, and three of them: the `campaign` block, achievements and endings.

use evc_bytecode::DesignId;
use evc_campaign::{Achievement, Ending, GoalState};
use evc_dsl::Line;
use evc_load::Item;
use evc_model::{Code, Goal, GoalLine, Site};
use evc_resolve::Parser;
use evc_terms::inflection::inflects;

use super::moments::goal_line;
use super::reader::*;
use crate::card_lists;

/// What begins each sort of block, in the order in which they are read.
pub(super) const WORDS: [&str; 8] = [
    "campaign",
    "room",
    "opponent",
    "series",
    "shop",
    "trader",
    "achievement",
    "ending",
];

pub(crate) fn begins_block(word: &str) -> bool {
    WORDS.contains(&word)
}

/// Whether the quoted text after these words of a line, in any block, is a card. Editors ask this of
/// source that cannot be read.
pub(crate) fn names_card(line: &[&str]) -> bool {
    const WITH_CARDS: [&str; 10] = [
        "deck", "gives", "loot", "met", "missed", "portrait", "prize", "reward", "sells", "shops",
    ];
    match line {
        [] | ["deck", "called"] | ["shop" | "tip"] => false,
        ["start", "with", ..] => true,
        ["tip", moment @ ..] => !moment.iter().any(|word| inflects(word, "say")),
        [first, ..] => WITH_CARDS.iter().any(|word| inflects(first, word)),
    }
}

enum CampaignLine {
    Hero(String),
    Currency(String),
    Start(Mention),
    Purse((u64, Vec<DesignId>)),
    Deck(DeckListing),
    Sell(Vec<DesignId>, u64),
    Buy(Vec<DesignId>, u64),
    Opening,
}

/// A line of a goal or an achievement.
pub(super) enum Term {
    About(String),
    Test(GoalLine),
    Reward((u64, Vec<DesignId>)),
}

impl Reader<'_> {
    /// `place` is where to say that there is no `campaign` block.
    pub fn read_all(&mut self, items: &[&Item], place: Site) {
        for word in WORDS {
            for item in (items.iter()).filter(|item| item.line.first_word() == Some(word)) {
                self.item = item.id;
                let Some(block) = self.block(&item.line) else {
                    continue;
                };
                let sort = if word == "trader" { "shop" } else { word };
                self.declare(sort, (block.name.clone(), block.site));
                let former_names = block.former_names.iter().cloned();
                (self.former_names).extend(former_names.map(|former| (sort, former)));
                match word {
                    "campaign" => self.campaign(&block),
                    "room" => self.room(&block),
                    "opponent" => self.opponent(&block),
                    "series" => self.series(&block),
                    "achievement" => self.achievement(&block),
                    "ending" => self.ending(&block),
                    _ => self.shop(&block, word == "shop"),
                }
            }
        }
        if self.story.title.is_empty() && !self.diagnostics.iter().any(|found| found.is_error()) {
            let help = "Add `campaign \"Title\" { start in \"Room\"; deck … }`.";
            self.error(
                Code::MissingLine,
                place,
                "no `campaign` block is here",
                help,
            );
        }
    }

    fn campaign(&mut self, block: &Block<'_>) {
        if !self.story.title.is_empty() {
            let (message, help) = ("a game has only one campaign", "Remove one of the two.");
            return self.error(Code::DuplicateName, block.site, message, help);
        }
        if !self.is_for_duels() {
            let message = "a campaign needs a game that two players bring decks to";
            let help = "The game needs `deck rules`, and must allow 2 players.";
            self.error(Code::BadDeclaration, block.site, message, help);
        }
        (self.story.title, self.story.former_names) = (block.name.clone(), block.formerly());
        (self.story.hero, self.story.currency) = ("You".into(), "coin".into());
        let (mut opening, mut offers) = (None, Vec::new());
        for &line in &block.lines {
            match self.heading(line, campaign_line) {
                None => continue,
                Some(CampaignLine::Opening) => {
                    opening = Some(line);
                    continue;
                }
                Some(CampaignLine::Hero(hero)) => self.story.hero = hero,
                Some(CampaignLine::Currency(noun)) => self.story.currency = noun,
                Some(CampaignLine::Start(room)) => self.story.start = self.refer("room", room),
                Some(CampaignLine::Purse(purse)) => self.story.purse = self.reward(purse, line),
                Some(CampaignLine::Deck(deck)) => self.story.starting_deck = self.deck(deck, line),
                Some(CampaignLine::Sell(cards, price)) => {
                    (self.prices).extend(cards.into_iter().map(|card| (card, price)));
                }
                Some(CampaignLine::Buy(cards, offer)) => offers.push((cards, offer, line)),
            }
            self.refuse_body(line);
        }
        for (cards, offer, line) in offers {
            self.add_offers(&cards, offer, line);
        }
        self.story.opening = opening.map_or(Vec::new(), |line| self.scene(line, ""));
        self.require(block, !self.story.start.is_empty(), "start in \"Room\"");
        self.require(block, !self.story.starting_deck.is_empty(), DECK_EXAMPLE);
    }

    /// A later line replaces an earlier one.
    fn add_offers(&mut self, cards: &[DesignId], offer: u64, line: &Line) {
        let is_bargain = |card: &&DesignId| self.prices.get(card).is_some_and(|&p| p < offer);
        if let Some(&card) = cards.iter().find(is_bargain) {
            let name = &self.model.card(card).name.text;
            let message = format!("shops would pay more for `{name}` than they ask");
            let help = "A player could make money without end. Lower this, or raise the price.";
            self.error(Code::BadPrice, self.site(line), message, help);
        }
        let names = self.names(cards);
        let offers = &mut self.story.offers;
        offers.retain(|(name, _)| !names.contains(name));
        offers.extend(names.into_iter().map(|name| (name, offer)));
    }

    /// Reads when it is met and missed, and gives its verdict and its other lines.
    pub fn goal<'l>(&mut self, block: &Block<'l>) -> (usize, Vec<(Term, &'l Line)>) {
        let (mut lines, mut terms) = (Vec::new(), Vec::new());
        for &line in &block.lines {
            match self.setting(line, term) {
                Some(Term::Test(test)) => lines.push(test),
                other => terms.extend(other.map(|term| (term, line))),
            }
        }
        let can_be_met = lines.iter().any(|line| line.outcome == GoalState::Met);
        self.require(block, can_be_met, "met on winning");
        (self.add_goal(&block.name, lines, block.site), terms)
    }

    pub fn add_goal(&mut self, name: &str, lines: Vec<GoalLine>, site: Site) -> usize {
        let name = name.to_owned();
        self.goals.push(Goal { name, lines, site });
        self.goals.len() - 1
    }

    fn achievement(&mut self, block: &Block<'_>) {
        let mut achievement = Achievement::default();
        let (verdict, terms) = self.goal(block);
        (achievement.name, achievement.verdict) = (block.name.clone(), verdict);
        achievement.former_names = block.formerly();
        for (term, line) in terms {
            match term {
                Term::About(about) => achievement.about = about,
                Term::Reward(reward) => achievement.reward = self.reward(reward, line),
                Term::Test(_) => {}
            }
        }
        self.require(
            block,
            !achievement.about.is_empty(),
            "about \"What to do.\"",
        );
        self.story.achievements.push(achievement);
    }

    fn ending(&mut self, block: &Block<'_>) {
        let mut ending = Ending::default();
        (ending.name, ending.choice) = (block.name.clone(), block.name.clone());
        ending.former_names = block.formerly();
        let hero = self.story.hero.clone();
        for &line in &block.lines {
            if begins_with_text(line) || line.first_word() == Some("you") {
                (ending.scene).extend(self.setting(line, |parser| speech(parser, "", &hero)));
                continue;
            }
            let setting = self.setting(line, |parser| {
                let is_choice = parser.one_of(&[("choice", true), ("after", false)])?;
                Some((is_choice, mention(parser)?))
            });
            match setting {
                Some((true, (choice, _))) => ending.choice = choice,
                Some((false, opponent)) => ending.after = self.refer("opponent", opponent),
                None => {}
            }
        }
        self.require(block, !ending.after.is_empty(), "after \"Opponent\"");
        self.story.endings.push(ending);
    }
}

pub(super) const DECK_EXAMPLE: &str = "deck 3 \"Card\", 2 \"Other Card\"";

fn campaign_line(parser: &mut Parser<'_>) -> Option<CampaignLine> {
    Some(if parser.eat("you are") {
        CampaignLine::Hero(mention(parser)?.0)
    } else if parser.eat("currency") {
        CampaignLine::Currency(mention(parser)?.0)
    } else if parser.eat("start in") {
        CampaignLine::Start(mention(parser)?)
    } else if parser.eat("start with") {
        CampaignLine::Purse(reward(parser)?)
    } else if parser.eat("deck") {
        CampaignLine::Deck(deck_listing(parser)?)
    } else if parser.eat("opening") {
        CampaignLine::Opening
    } else {
        parser.words("shops")?;
        let sells = parser.one_of(&[("sell", true), ("buy", false)])?;
        let cards = card_lists::pool(parser)?;
        parser.words("for")?;
        match sells {
            true => CampaignLine::Sell(cards, money(parser)?),
            false => CampaignLine::Buy(cards, money(parser)?),
        }
    })
}

fn term(parser: &mut Parser<'_>) -> Option<Term> {
    if parser.eat("about") {
        return prose(parser).map(Term::About);
    }
    if parser.eat("reward") {
        return reward(parser).map(Term::Reward);
    }
    let outcome = parser.one_of(&[("met", GoalState::Met), ("missed", GoalState::Missed)])?;
    goal_line(parser, outcome).map(Term::Test)
}
