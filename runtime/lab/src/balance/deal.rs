//! Decides what each seat brings to each game of a run.

use evc_bytecode::DesignId;
use evc_vm::{Deck, Generator};

use super::catalog::Version;
use super::probe::method_without_decks;
use super::{BalanceOptions, Method};
use crate::decks::{Cards, DeckMaker, Lineup, Pool, design_named};
use crate::stats::Contest;
use crate::teams;

/// One card in so many of a given deck is swapped for a random one.
const SWAP_ONE_IN: usize = 5;
/// One game in so many is a matchup of the decks that were given, or else of the bundled ones.
const GIVEN_MATCHUP_ONE_IN: u64 = 3;
const BUNDLED_MATCHUP_ONE_IN: u64 = 5;

#[derive(Debug)]
pub(super) struct Dealer {
    pub contest: Contest,
    pub method: Method,
    pub lineup: Lineup,
    /// The card that alone is measured, as an index into the entries.
    pub focus: Option<usize>,
    /// Its designs.
    focus_designs: Cards,
    /// None for a game without decks.
    pub maker: Option<DeckMaker>,
    /// The cells of the matchup table: an own deck and a rival.
    pub pairs: Vec<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Deal {
    /// For each seat, in designs of the current version.
    pub decks: Vec<Cards>,
    /// For each player, the named deck that was the start of its own, if any.
    pub origins: Vec<(usize, Cards)>,
    /// In a solo game, which rival is met.
    pub rival: Option<usize>,
    /// Named decks meet unchanged: the pair, and a seat of the first of them.
    pub matchup: Option<(usize, usize)>,
}

impl Dealer {
    pub fn new(
        versions: &[Version],
        contest: Contest,
        options: &BalanceOptions,
    ) -> Result<Self, String> {
        let (current, rules) = (&versions[0], &versions[0].rules);
        let is_shared = |design: DesignId| versions.iter().all(|version| version.has(design));
        let mut dealer = Self {
            contest,
            method: Method::RandomPicks,
            lineup: Lineup::default(),
            focus: None,
            focus_designs: Vec::new(),
            maker: None,
            pairs: Vec::new(),
        };
        if rules.has_decks() {
            dealer.maker = Some(crate::decks::maker(rules, contest, is_shared)?);
            dealer.lineup = lineup(versions, contest, &options.decks)?;
            let is_given = dealer
                .lineup
                .own
                .iter()
                .any(|deck| options.decks.contains(deck));
            dealer.method = if is_given {
                Method::GivenDecks
            } else {
                Method::RandomDecks
            };
        } else if !options.decks.is_empty() {
            return Err(format!("{} is played without decks", rules.title()));
        } else {
            dealer.method = method_without_decks(rules, contest)?;
        }
        match &options.card {
            Some(name) => dealer.focus_on(current, name)?,
            None => dealer.pairs = dealer.all_pairs(),
        }
        Ok(dealer)
    }

    fn focus_on(&mut self, current: &Version, name: &str) -> Result<(), String> {
        let design = design_named(&current.rules, name)?;
        let name = current.rules.card_with(design).name();
        self.focus = Some(
            (current.card_of(design))
                .ok_or_else(|| format!("`{name}` is a draft, and cannot be played"))?,
        );
        let Some(maker) = &self.maker else {
            return Ok(());
        };
        let cards = maker.pools.iter().flat_map(|pool| &pool.cards).copied();
        self.focus_designs = cards
            .filter(|&card| current.card_of(card) == self.focus)
            .collect();
        match self.focus_designs.is_empty() {
            true => Err(format!("`{name}` cannot be put in a player's deck")),
            false => Ok(()),
        }
    }

    fn all_pairs(&self) -> Vec<(usize, usize)> {
        let Lineup { own, rivals } = &self.lineup;
        let pairs =
            (0..own.len()).flat_map(|deck| (0..rivals.len()).map(move |rival| (deck, rival)));
        pairs
            .filter(|(deck, rival)| self.contest.is_solo || deck != rival)
            .collect()
    }

    pub fn deal(&self, number: u64, random: &mut Generator) -> Deal {
        let mut deal = Deal::default();
        let period = match self.method {
            Method::GivenDecks => GIVEN_MATCHUP_ONE_IN,
            _ => BUNDLED_MATCHUP_ONE_IN,
        };
        match &self.maker {
            Some(_) if !self.pairs.is_empty() && number % period == period - 1 => {
                self.deal_matchup(&mut deal, number / period);
            }
            Some(maker) => self.deal_at_random(&mut deal, maker, random),
            None => {}
        }
        deal.decks.resize(self.contest.seats, Cards::new());
        deal
    }

    /// Each pair in turn, and then each again for the next team.
    fn deal_matchup(&self, deal: &mut Deal, number: u64) {
        let pair = (number % self.pairs.len() as u64) as usize;
        let team = self.contest.team(number / self.pairs.len() as u64);
        let (own, rival) = self.pairs[pair];
        deal.decks = vec![self.lineup.rivals[rival].designs().to_vec(); self.contest.seats];
        for seat in teams::members(team) {
            deal.decks[seat] = self.lineup.own[own].designs().to_vec();
        }
        deal.matchup = Some((pair, teams::first_of(team)));
    }

    fn deal_at_random(&self, deal: &mut Deal, maker: &DeckMaker, random: &mut Generator) {
        let pool = &maker.pools[random.below(maker.pools.len())];
        for _ in 0..self.contest.players() {
            let deck = if self.method == Method::GivenDecks {
                let origin = random.below(self.lineup.own.len());
                let listed = self.lineup.own[origin].designs();
                deal.origins.push((origin, listed.to_vec()));
                self.varied(listed, maker, random)
            } else {
                let core = self.focus_in(pool, random);
                maker.around(core.as_slice(), pool, random)
            };
            deal.decks.push(deck);
        }
        if self.contest.is_solo && !self.lineup.rivals.is_empty() {
            let rival = random.below(self.lineup.rivals.len());
            deal.decks.resize(
                self.contest.seats,
                self.lineup.rivals[rival].designs().to_vec(),
            );
            deal.rival = Some(rival);
        }
    }

    /// Half of all decks get the card that alone is measured.
    fn focus_in(&self, pool: &Pool, random: &mut Generator) -> Option<DesignId> {
        let mut designs = self.focus_designs.iter().copied();
        let design = designs.find(|design| pool.cards.binary_search(design).is_ok())?;
        (random.below(2) == 0).then_some(design)
    }

    fn varied(&self, listed: &[DesignId], maker: &DeckMaker, random: &mut Generator) -> Cards {
        let (mut deck, pool) = (listed.to_vec(), maker.pool_of(listed));
        for _ in 0..listed.len().div_ceil(SWAP_ONE_IN) {
            maker.vary(&mut deck, 0, random, |random| pool.any(random));
        }
        if let Some(card) = self.focus_in(pool, random) {
            if !listed.contains(&card) {
                maker.vary(&mut deck, 0, random, |_| card);
            } else if let Some(place) = deck.iter().position(|&other| other == card) {
                // A deck that has the card already is tried with one copy fewer.
                maker.replace(&mut deck, place, pool.any(random));
            }
        }
        deck
    }
}

/// Without the bundled decks that one of the versions cannot play.
fn lineup(versions: &[Version], contest: Contest, given: &[Deck]) -> Result<Lineup, String> {
    let rules = &versions[0].rules;
    let missing_in = |deck: &Deck| {
        let mut cards = deck.designs().iter().copied();
        cards.find(|&card| versions.iter().any(|version| !version.has(card)))
    };
    for deck in given {
        if let Some(card) = missing_in(deck) {
            let card = rules.card_with(card).name();
            return Err(format!(
                "the deck `{}` has `{card}`, which the old version has not",
                deck.name()
            ));
        }
    }
    let mut lineup = Lineup::new(rules, contest, given);
    lineup.own.retain(|deck| missing_in(deck).is_none());
    lineup.rivals.retain(|deck| missing_in(deck).is_none());
    Ok(lineup)
}
