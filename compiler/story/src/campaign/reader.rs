//! What the readers of a campaign's blocks share: names, lines, dialogue and cards.

use std::collections::HashMap;

use evc_bytecode::{DesignId, Standing};
use evc_campaign::{Reward, Speech, Story};
use evc_dsl::{AtomKind, Line};
use evc_model::ItemId;
use evc_model::{Code, Diagnostic, Goal, Model, Site};
use evc_resolve::{Parser, Resolver, Scope};
use evc_terms::inflection::with_article;
use evc_terms::names;
use evc_vm::{Deck, Rules};

use crate::card_lists;

/// No price or reward is higher, so that no sum of them can overflow.
const MAX_MONEY: i64 = 1_000_000_000;

/// The sorts of block that a save names, and that so may say what they were `formerly` called.
const SAVED: [&str; 5] = ["campaign", "opponent", "goal", "achievement", "ending"];

/// A block with its name, as in `room "Lobby" { … }`.
pub(super) struct Block<'a> {
    pub name: String,
    pub site: Site,
    pub line: &'a Line,
    /// Those of its body, but for `formerly`.
    pub lines: Vec<&'a Line>,
    pub former_names: Vec<Mention>,
}

impl Block<'_> {
    pub fn formerly(&self) -> Vec<String> {
        let names = self.former_names.iter();
        names.map(|(name, _)| name.clone()).collect()
    }
}

/// A name that refers to something, with its place.
pub(super) type Mention = (String, Site);

pub(super) struct Reader<'a> {
    pub model: &'a Model,
    rules: &'a Rules,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub item: ItemId,
    pub story: Story,
    pub goals: Vec<Goal>,
    /// What shops ask for each card.
    pub prices: HashMap<DesignId, u64>,
    /// All that has been declared, each with its sort.
    declared: Vec<(&'static str, Mention)>,
    pub former_names: Vec<(&'static str, Mention)>,
    mentions: Vec<(&'static str, Mention)>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, rules: &'a Rules, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            model,
            rules,
            diagnostics,
            item: ItemId::default(),
            story: Story::default(),
            goals: Vec::new(),
            prices: HashMap::new(),
            declared: Vec::new(),
            former_names: Vec::new(),
            mentions: Vec::new(),
        }
    }

    /// Checks the names that were mentioned, and then the way through.
    pub fn finish(mut self) -> (Story, Vec<Goal>) {
        for (sort, (name, site)) in std::mem::take(&mut self.mentions) {
            if self.site_of(sort, &name).is_none() {
                let of_sort = self.declared.iter().filter(|(other, _)| *other == sort);
                let meant = names::closest(&name, of_sort.map(|(_, (name, _))| name.as_str()));
                let message = format!("there is no {sort} called `{name}`");
                let error = Diagnostic::error(Code::UnknownName, site, message)
                    .suggest(meant.map(|meant| format!("\"{meant}\"")));
                self.diagnostics.push(error);
            }
        }
        // No mention may use these, and no other block.
        for (sort, former) in std::mem::take(&mut self.former_names) {
            self.declare(sort, former);
        }
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            self.check_reach();
        }
        (self.story, self.goals)
    }

    pub fn site_of(&self, sort: &str, name: &str) -> Option<Site> {
        let mut declared = self.declared.iter();
        let (_, (_, site)) = declared.find(|(other, found)| *other == sort && found.0 == name)?;
        Some(*site)
    }

    pub fn declare(&mut self, sort: &'static str, (name, site): Mention) {
        if let Some(first) = self.site_of(sort, &name) {
            let message = format!("there is already {} called `{name}`", with_article(sort));
            let error = Diagnostic::error(Code::DuplicateName, site, message);
            (self.diagnostics).push(error.related(first, "the first one is here"));
        }
        self.declared.push((sort, (name, site)));
    }

    /// Gives the name, which is looked up once all blocks have been read.
    pub fn refer(&mut self, sort: &'static str, mention: Mention) -> String {
        let name = mention.0.clone();
        self.mentions.push((sort, mention));
        name
    }

    pub fn site(&self, line: &Line) -> Site {
        Site::new(self.item, line.heading_span())
    }

    pub fn error(&mut self, code: Code, site: Site, message: impl Into<String>, help: &str) {
        (self.diagnostics).push(Diagnostic::error(code, site, message).help(help));
    }

    /// Reports that a block lacks a line, unless one that could not be read may have been it.
    pub fn require(&mut self, block: &Block<'_>, is_there: bool, example: &str) {
        let whole = Site::new(block.site.item, block.line.span);
        let is_excused = (self.diagnostics.iter())
            .any(|found| whole.contains(found.site) && found.code != Code::MissingLine);
        if !is_there && !is_excused && !block.line.damaged {
            let message = format!("`{}` lacks a line", block.name);
            let help = format!("Add one like `{example}`.");
            self.error(Code::MissingLine, block.site, message, &help);
        }
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver {
            model: self.model,
            item: self.item,
            diagnostics: self.diagnostics,
        }
    }

    pub fn heading<T>(
        &mut self,
        line: &Line,
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        self.resolver().read(&line.atoms, &Scope::pure(), rule)
    }

    /// Reads a line that has no body.
    pub fn setting<T>(
        &mut self,
        line: &Line,
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        let found = self.heading(line, rule)?;
        self.refuse_body(line);
        Some(found)
    }

    pub fn refuse_body(&mut self, line: &Line) {
        self.resolver().refuse_body(line);
    }

    pub fn block<'l>(&mut self, line: &'l Line) -> Option<Block<'l>> {
        let name = self.heading(line, |parser| {
            parser.skip();
            mention(parser)
        })?;
        self.resolver().required_body(line);
        Some(self.block_called(name, line))
    }

    pub fn block_called<'l>(&mut self, (name, site): Mention, line: &'l Line) -> Block<'l> {
        let is_saved = line.first_word().is_some_and(|it| SAVED.contains(&it));
        let (renamings, lines): (Vec<&Line>, _) = (line.children().iter())
            .partition(|line| is_saved && line.first_word() == Some("formerly"));
        let former_names = renamings.into_iter().filter_map(|line| {
            self.setting(line, |parser| {
                parser.skip();
                mentions(parser)
            })
        });
        Block {
            former_names: former_names.flatten().collect(),
            name,
            site,
            line,
            lines,
        }
    }

    /// The lines under a heading. `says` is spoken by `speaker`.
    pub fn scene(&mut self, line: &Line, speaker: &str) -> Vec<Speech> {
        let hero = self.story.hero.clone();
        let lines = self.resolver().required_body(line);
        (lines.iter())
            .filter_map(|line| self.setting(line, |parser| speech(parser, speaker, &hero)))
            .collect()
    }

    pub fn names(&self, cards: &[DesignId]) -> Vec<String> {
        let name = |&card: &DesignId| self.model.card(card).name.text.clone();
        cards.iter().map(name).collect()
    }

    /// The names of cards that a player comes to own.
    pub fn gifts(&mut self, cards: &[DesignId], line: &Line) -> Vec<String> {
        let cards_of_set = cards.iter().map(|&card| self.model.card(card));
        let mut useless = cards_of_set.filter(|card| card.standing != Standing::Collectible);
        if let Some(card) = useless.next() {
            let message = format!("`{}` cannot be put in a deck", card.name.text);
            let help =
                "A player can be given only cards that are neither drafts nor uncollectible.";
            self.error(Code::IllegalDeck, self.site(line), message, help);
        }
        self.names(cards)
    }

    pub fn reward(&mut self, (money, cards): (u64, Vec<DesignId>), line: &Line) -> Reward {
        let mut reward = Reward::default();
        (reward.money, reward.cards) = (money, self.gifts(&cards, line));
        reward
    }

    pub fn deck(&mut self, listing: DeckListing, line: &Line) -> Vec<String> {
        let cards = match listing {
            DeckListing::Cards(cards) => Ok(self.names(&cards)),
            DeckListing::Bundled(name) => self.rules.deck(&name).map(|deck| {
                let names = deck.card_names(self.rules).into_iter();
                names.map(str::to_owned).collect()
            }),
        };
        let legal = cards.and_then(|cards| Deck::legal(self.rules, &cards).map(|_| cards));
        legal.unwrap_or_else(|problem| {
            let error = Diagnostic::error(Code::IllegalDeck, self.site(line), problem);
            self.diagnostics.push(error);
            Vec::new()
        })
    }

    /// Whether two players can sit down to this game with their decks.
    pub fn is_for_duels(&self) -> bool {
        self.rules.has_decks() && self.rules.seats().contains(&2)
    }
}

pub(super) enum DeckListing {
    Cards(Vec<DesignId>),
    Bundled(String),
}

/// What follows `deck`.
pub(super) fn deck_listing(parser: &mut Parser<'_>) -> Option<DeckListing> {
    match parser.eat("called") {
        true => Some(DeckListing::Bundled(parser.text()?.to_owned())),
        false => card_lists::copies(parser).map(DeckListing::Cards),
    }
}

pub(super) fn mention(parser: &mut Parser<'_>) -> Option<Mention> {
    let start = parser.at;
    let name = names::tidy(parser.text()?);
    if name.is_empty() {
        let help = "Write a name between the quotes.";
        return parser.refuse(start, Code::BadDeclaration, "this name is empty", help);
    }
    Some((name, parser.site_from(start)))
}

pub(super) fn mentions(parser: &mut Parser<'_>) -> Option<Vec<Mention>> {
    parser.separated("and", mention)
}

/// Text, which may go on after a comma, so that a long one can have several rows.
pub(super) fn prose(parser: &mut Parser<'_>) -> Option<String> {
    let mut parts = vec![parser.text()?];
    while parser.comma() {
        parts.push(parser.text()?);
    }
    Some(parts.join(" "))
}

pub(super) fn money(parser: &mut Parser<'_>) -> Option<u64> {
    let start = parser.at;
    let amount = parser.natural()?;
    if amount > MAX_MONEY {
        let help = format!("Write at most {MAX_MONEY}.");
        return parser.refuse(start, Code::OutOfRange, "this is too much money", &help);
    }
    parser.words("money").map(|()| amount as u64)
}

/// `30 money, 2 "Owl" and "Fox"`
pub(super) fn reward(parser: &mut Parser<'_>) -> Option<(u64, Vec<DesignId>)> {
    let parts = parser.separated("and", |parser| match parser.attempt(money) {
        Some(money) => Some((money, Vec::new())),
        None => Some((0, card_lists::run_of_copies(parser)?)),
    })?;
    let (sums, cards): (Vec<u64>, Vec<Vec<DesignId>>) = parts.into_iter().unzip();
    Some((sums.iter().sum(), cards.concat()))
}

/// `says "…"`, `you say "…"`, `"Owl" says "…"`, or narration.
pub(super) fn speech(parser: &mut Parser<'_>, speaker: &str, hero: &str) -> Option<Speech> {
    let named = |parser: &mut Parser<'_>| {
        let name = parser.text()?.to_owned();
        parser.words("says").map(|()| name)
    };
    let mut speech = Speech::default();
    speech.speaker = if parser.eat("you say") {
        Some(hero.to_owned())
    } else if !speaker.is_empty() && parser.eat("says") {
        Some(speaker.to_owned())
    } else {
        parser.attempt(named)
    };
    speech.words = prose(parser)?;
    Some(speech)
}

/// Whether a line begins with quoted text.
pub(super) fn begins_with_text(line: &Line) -> bool {
    matches!(line.atoms[0].kind, AtomKind::Text(_))
}
