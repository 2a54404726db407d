//! What a balance run has found, in a form that can be stored and added up.

use evc_bytecode::{DesignId, MAX_SEATS};
use evc_vm::Deck;
use serde::{Deserialize, Serialize};

use super::catalog::{Ability, Entry, Version};
use super::deal::Dealer;
use super::tally::Tally;
use super::watch::PICK_UNIT;
use super::{BalanceOptions, Method};
use crate::decks::distinct_names;
use crate::merge::{self, Part, Total, come_to, result_format};
use crate::stats::{Contest, Results};
use crate::{MergeError, Shard};

/// All that a report needs to know of a run, so that shards can be merged without the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Run {
    pub game: String,
    pub title: String,
    behaviour: String,
    pub old_behaviour: Option<String>,
    pub method: Method,
    pub contest: Contest,
    pub agent: String,
    pub seed: String,
    pub games: u64,
    pub focus: Option<usize>,
    pub cards: Vec<Entry>,
    /// For each card, the first of those that it is known to be compared with.
    pub classes: Vec<usize>,
    pub abilities: Vec<Ability>,
    pub decks: Vec<String>,
    pub rivals: Vec<String>,
    deck_hashes: Vec<String>,
    pub pairs: Vec<(usize, usize)>,
    /// The cards that only the new version has, and those that only the old one has.
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Run {
    pub fn new(versions: &[Version], dealer: &Dealer, options: &BalanceOptions) -> Self {
        let (current, old) = (&versions[0], versions.get(1));
        let lineup = &dealer.lineup;
        let names = |decks: &[Deck]| distinct_names(decks.iter().map(Deck::name));
        Self {
            game: current.rules.name().to_owned(),
            title: current.rules.title().to_owned(),
            behaviour: current.rules.behaviour_hash().to_owned(),
            old_behaviour: old.map(|old| old.rules.behaviour_hash().to_owned()),
            method: dealer.method,
            contest: dealer.contest,
            agent: options.agent.to_string(),
            seed: options.seed.0.to_string(),
            games: options.games,
            focus: dealer.focus,
            cards: current.entries.clone(),
            classes: classes(current, dealer),
            abilities: current.abilities.clone(),
            decks: names(&lineup.own),
            rivals: names(&lineup.rivals),
            deck_hashes: lineup
                .own
                .iter()
                .chain(&lineup.rivals)
                .map(Deck::fingerprint)
                .collect(),
            pairs: dealer.pairs.clone(),
            added: old.map_or_else(Vec::new, |old| {
                current.names_where(|design| !old.has(design))
            }),
            removed: old.map_or_else(Vec::new, |old| {
                old.names_where(|design| old.card_of(design).is_none())
            }),
        }
    }

    /// The features of the regression are the cards, the seats, the named decks and the rivals.
    pub fn features(&self) -> usize {
        self.rival_feature(self.rivals.len())
    }

    pub fn seat_feature(&self, seat: usize) -> usize {
        self.cards.len() + seat
    }

    pub fn deck_feature(&self, deck: usize) -> usize {
        self.seat_feature(self.contest.seats) + deck
    }

    pub fn rival_feature(&self, rival: usize) -> usize {
        self.deck_feature(self.decks.len()) + rival
    }

    /// How much one of anything is in a row.
    pub fn unit(&self) -> i64 {
        if self.method == Method::RandomPicks {
            PICK_UNIT
        } else {
            1
        }
    }

    fn is_sound(&self) -> bool {
        let is_card = |card: usize| card < self.cards.len();
        (1..=MAX_SEATS).contains(&self.contest.seats)
            && self.focus.is_none_or(is_card)
            && self.abilities.iter().all(|ability| is_card(ability.card))
            && (self.pairs.iter())
                .all(|&(deck, rival)| deck < self.decks.len() && rival < self.rivals.len())
    }
}

/// Where a deck has an exact number of some cards, one of them can only replace another of them.
/// Where cards are picked, each begins alone, and joins those that it is offered with.
fn classes(current: &Version, dealer: &Dealer) -> Vec<usize> {
    if dealer.method == Method::DealtHands {
        return vec![0; current.entries.len()];
    }
    let Some(maker) = &dealer.maker else {
        return (0..current.entries.len()).collect();
    };
    let exact = || {
        maker
            .limits
            .quotas
            .iter()
            .filter(|quota| quota.is_plain() && quota.min == quota.max)
    };
    let mut marks = vec![Vec::new(); current.entries.len()];
    for design in (0..current.rules.designs().len()).map(DesignId::new) {
        if let Some(card) = current.card_of(design) {
            marks[card] = exact().map(|quota| quota.covers(design)).collect();
        }
    }
    let first_like = |mark| marks.iter().take_while(|&other| other != mark).count();
    marks.iter().map(first_like).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurements {
    format: u32,
    command: String,
    shard: Shard,
    pub(super) interrupted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) gave_up: Option<String>,
    pub(super) run: Run,
    pub(super) tally: Tally,
}

impl Measurements {
    pub(super) fn new<'a>(
        run: Run,
        shard: Shard,
        mut parts: impl Iterator<Item = &'a Tally>,
    ) -> Self {
        let mut tally = parts.next().expect("a run has a part").clone();
        parts.for_each(|part| tally.add(part));
        let mut results = tally.seats.iter().chain(&tally.matchups);
        let has_additions = run.contest.teams.is_some()
            || run.contest.is_open
            || results.any(Results::has_additions);
        Self {
            format: result_format(has_additions),
            command: "balance".into(),
            shard,
            interrupted: tally.games < shard.size(run.games),
            gave_up: None,
            run,
            tally,
        }
    }

    /// Notes why the run gave up, if it did.
    pub(crate) fn note_giving_up(&mut self, problem: Option<String>) {
        self.format = self.format.max(result_format(problem.is_some()));
        self.gave_up = problem;
    }

    /// Adds up all the shards of one run, to just what the whole run would have given.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let run = merge::check(&parts)?.run.clone();
        Ok(Self::new(
            run,
            Shard::WHOLE,
            parts.iter().map(|part| &part.tally),
        ))
    }
}

impl Part for Measurements {
    fn format(&self) -> u32 {
        self.format
    }

    fn shard(&self) -> Shard {
        self.shard
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    fn gave_up(&self) -> Option<&str> {
        self.gave_up.as_deref()
    }

    fn is_sound(&self) -> bool {
        let tally = &self.tally;
        let matchups = tally.matchups.iter().map(|results| &results.games);
        self.run.is_sound()
            && tally.fits(&self.run)
            && tally.games == self.shard.size(self.run.games)
            && come_to(
                tally
                    .lengths
                    .values()
                    .chain(matchups)
                    .chain([&tally.faulty]),
                tally.games,
            )
    }

    fn comparisons(&self, other: &Self) -> Vec<(bool, &'static str)> {
        let (one, two) = (&self.run, &other.run);
        let has_same_decks = (one.method, &one.deck_hashes, &one.pairs)
            == (two.method, &two.deck_hashes, &two.pairs);
        vec![
            (one.game == two.game, "games"),
            (
                one.behaviour == two.behaviour && one.cards == two.cards,
                "cards or rules",
            ),
            (one.old_behaviour == two.old_behaviour, "old versions"),
            (one.focus == two.focus, "measured cards"),
            (one.contest == two.contest, "numbers of players"),
            (has_same_decks, "decks"),
            (one.agent == two.agent, "agents"),
            (one.seed == two.seed, "seeds"),
            (one.games == two.games, "numbers of games"),
        ]
    }
}
