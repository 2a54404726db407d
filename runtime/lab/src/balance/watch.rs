//! Follows one game, and notes what each player had, drew and played.

use evc_agents::AgentKind;
use evc_vm::{Decision, Game, Generator};

use super::Method;
use super::catalog::Version;
use super::deal::Deal;
use super::measurements::Run;
use crate::faults::Failure;
use crate::outcome::Outcome;
use crate::stats::Holdings;

/// A random pick is made among at most this many options.
const MAX_OFFER: usize = 6;
/// An agent that knows what it wants leaves one pick in so many to chance. If it left all, a card
/// would be measured in decks that nobody builds.
const PICKS_FOR_ONE_BY_CHANCE: usize = 8;
/// One card in a game of random picks. It divides evenly among any number of options.
pub(super) const PICK_UNIT: i64 = 60;

/// How far a card got with a player. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Absent,
    InDeck,
    Drawn,
    Played,
}

pub(super) struct Played {
    pub outcome: Outcome,
    pub rounds: u32,
    /// For each player, what chance gave it.
    pub holdings: Vec<Holdings>,
    /// For each player and each card.
    pub reach: Vec<Vec<Reach>>,
    /// Cards that were on offer together.
    pub offers: Vec<(usize, usize)>,
    /// The abilities that fired, if the game was traced.
    pub fired: Option<Vec<usize>>,
}

pub(super) struct Watch<'a> {
    version: &'a Version,
    picks_at_random: bool,
    /// The agent's own picks are better than chance.
    has_taste: bool,
    awaits_hands: bool,
    random: Generator,
    pub is_traced: bool,
    played: Played,
}

impl<'a> Watch<'a> {
    pub fn new(
        version: &'a Version,
        (run, agent): (&Run, AgentKind),
        deal: &Deal,
        random: Generator,
        is_traced: bool,
    ) -> Self {
        let cards_in = |cards: &[_]| -> Vec<usize> {
            let deck = version.deck_of(cards);
            deck.designs()
                .iter()
                .filter_map(|&design| version.card_of(design))
                .collect()
        };
        let (mut holdings, mut reach) = (Vec::new(), Vec::new());
        for (seat, deck) in deal.decks.iter().enumerate().take(run.contest.players()) {
            let mut held = vec![(run.seat_feature(seat), run.unit())];
            let mut reached = vec![Reach::Absent; run.cards.len()];
            for card in cards_in(deck) {
                held.push((card, run.unit()));
                reached[card] = Reach::InDeck;
            }
            // Only the swaps are random. The rest of a named deck counts as one thing.
            if let Some((origin, listed)) = deal.origins.get(seat) {
                held.push((run.deck_feature(*origin), run.unit()));
                held.extend(cards_in(listed).into_iter().map(|card| (card, -run.unit())));
            }
            held.extend(
                deal.rival
                    .map(|rival| (run.rival_feature(rival), run.unit())),
            );
            holdings.push(held);
            reach.push(reached);
        }
        Self {
            version,
            picks_at_random: run.method == Method::RandomPicks,
            has_taste: !matches!(agent, AgentKind::Random | AgentKind::Greedy),
            awaits_hands: run.method == Method::DealtHands,
            random,
            is_traced,
            played: Played {
                outcome: Outcome::default(),
                rounds: 0,
                holdings,
                reach,
                offers: Vec::new(),
                fired: None,
            },
        }
    }

    /// Gives the option that is taken.
    pub fn see(&mut self, decision: Decision<'_>, mut option: usize) -> usize {
        if std::mem::take(&mut self.awaits_hands) {
            self.note_hands(decision);
        }
        if decision.seat() >= self.played.reach.len() {
            return option;
        }
        if self.picks_at_random {
            option = self.pick_at_random(decision, option).unwrap_or(option);
        }
        let reach = &mut self.played.reach[decision.seat()];
        let mut advance = |design, to: Reach| {
            if let Some(card) = self
                .version
                .card_of(design)
                .filter(|&card| reach[card] > Reach::Absent)
            {
                reach[card] = reach[card].max(to);
            }
        };
        decision.visit_hand(decision.seat(), |design| advance(design, Reach::Drawn));
        if let Some(design) = decision.card_played(option) {
            advance(design, Reach::Played);
        }
        option
    }

    /// Before the first decision only chance has had a say.
    fn note_hands(&mut self, first: Decision<'_>) {
        for seat in 0..self.played.reach.len() {
            first.visit_hand(seat, |design| {
                if let Some(card) = self.version.card_of(design) {
                    self.played.holdings[seat].push((card, 1));
                    self.played.reach[seat][card] = Reach::Drawn;
                }
            });
        }
    }

    /// The agent decides whether to take a card, and chance decides which. Each card is credited
    /// with having been taken, less its chance of that. So to be offered a card, which may be a
    /// sign of being rich, counts for nothing.
    fn pick_at_random(&mut self, decision: Decision<'_>, wanted: usize) -> Option<usize> {
        let (label, design) = decision.card_on_offer(wanted)?;
        if self.has_taste && self.random.below(PICKS_FOR_ONE_BY_CHANCE) > 0 {
            self.note_taken(decision.seat(), self.version.card_of(design)?);
            return None;
        }
        let alternative = |option| {
            let (_, design) = decision
                .card_on_offer(option)
                .filter(|offer| offer.0 == label)?;
            Some((option, self.version.card_of(design)))
        };
        let mut offer: Vec<_> = (0..decision.option_count())
            .filter_map(alternative)
            .collect();
        self.random.shuffle(&mut offer);
        offer.truncate(MAX_OFFER);
        let (option, taken) = offer[0];
        let held = &mut self.played.holdings[decision.seat()];
        let others = offer.iter().filter_map(|&(_, card)| card);
        held.extend(
            others
                .clone()
                .map(|card| (card, -PICK_UNIT / offer.len() as i64)),
        );
        if let Some(taken) = taken {
            held.push((taken, PICK_UNIT));
            self.played
                .offers
                .extend(others.map(|other| (taken, other)));
            self.note_taken(decision.seat(), taken);
        }
        Some(option)
    }

    fn note_taken(&mut self, seat: usize, card: usize) {
        let reach = &mut self.played.reach[seat][card];
        *reach = Reach::InDeck.max(*reach);
    }

    pub fn finish(mut self, game: &Game) -> Result<Played, Failure> {
        self.played.outcome = Outcome::of(game)?;
        self.played.rounds = game.round();
        let fired = game
            .handlers_fired()
            .filter_map(|handler| self.version.ability_of.get(&handler));
        self.played.fired = self.is_traced.then(|| fired.copied().collect());
        Ok(self.played)
    }
}
