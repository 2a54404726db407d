//! Makes up legal decks.
//!
//! A deck first gets the cards on which other rules depend, such as its hero. Then it meets every
//! minimum, and is filled with cards that have room. What is still amiss is mended by small changes.

use std::sync::Arc;

use evc_bytecode::DesignId;

use crate::deck_limits::{DeckLimits, GrowingDeck};
use crate::{Deck, Generator, MAX_CARDS, Rules, Seed};

/// The size of a deck where neither the rules nor a bundled deck suggest one.
const USUAL_SIZE: u32 = 20;
/// How often a random card, or a whole deck, is tried before another way is.
const ATTEMPTS: usize = 50;
/// How many changes in a row may bring a deck no nearer to a legal one, before it is given up.
const PATIENCE: usize = 300;
/// A larger deck is not mended, since each change takes a look at all pairs of its cards.
const LARGEST_MENDED: usize = 300;

type Cards = Vec<DesignId>;

#[derive(Clone, Debug)]
pub struct DeckMaker {
    pub limits: Arc<DeckLimits>,
    size: usize,
    /// Cards that meet only one another, as the groups of a sweep do. Most games have one pool.
    pub pools: Vec<Pool>,
}

#[derive(Clone, Debug)]
pub struct Pool {
    /// In ascending order.
    pub cards: Cards,
    /// A legal deck, for when chance finds none.
    example: Cards,
}

impl Pool {
    pub fn any(&self, random: &mut Generator) -> DesignId {
        self.cards[random.below(self.cards.len())]
    }
}

impl DeckMaker {
    /// Where the rules leave the size open, it is that of the seat's default deck.
    pub fn new(
        rules: &Rules,
        seat: usize,
        is_allowed: impl Fn(DesignId) -> bool,
    ) -> Result<Self, String> {
        let mut maker = Self {
            limits: rules.deck_limits(),
            size: usual_size(rules, seat),
            pools: Vec::new(),
        };
        let mut random = Generator::new(Seed(0));
        for mut cards in groups(rules) {
            cards.retain(|&card| is_allowed(card) && maker.limits.has_room(&[], card));
            if let Some(example) = maker.try_around(&[], &cards, &mut random) {
                maker.pools.push(Pool { cards, example });
            }
        }
        match maker.pools.is_empty() {
            true => Err(maker.obstacle(rules, is_allowed)),
            false => Ok(maker),
        }
    }

    /// Why there is no deck, with the rules that the nearest one breaks.
    fn obstacle(&self, rules: &Rules, is_allowed: impl Fn(DesignId) -> bool) -> String {
        let mut cards = groups(rules).into_iter().next().unwrap_or_default();
        cards.retain(|&card| is_allowed(card));
        let mut random = Generator::new(Seed(0));
        let tries = (0..ATTEMPTS).map(|_| self.filled(&[], &cards, &mut random));
        let nearest = tries.min_by_key(|deck| self.limits.distance(deck));
        let problems = Deck::of_designs(nearest.unwrap_or_default()).problems(rules, None);
        let title = rules.title();
        let mut obstacle = format!("no legal deck can be made of the cards of {title}");
        if let Some(problem) = problems.iter().min_by_key(|problem| problem.is_warning) {
            obstacle += &format!("\nOf the nearest that was found, {}.", problem.message);
        }
        obstacle
    }

    /// The pool that has most of these cards.
    pub fn pool_of(&self, cards: &[DesignId]) -> &Pool {
        let missing = |pool: &&Pool| {
            cards
                .iter()
                .filter(|card| pool.cards.binary_search(card).is_err())
                .count()
        };
        self.pools
            .iter()
            .min_by_key(missing)
            .expect("there is a pool")
    }

    /// A random legal deck, which has the `core` if that can be done.
    pub fn around(&self, core: &[DesignId], pool: &Pool, random: &mut Generator) -> Cards {
        (self.try_around(core, &pool.cards, random)).unwrap_or_else(|| pool.example.clone())
    }

    pub fn try_around(
        &self,
        core: &[DesignId],
        cards: &[DesignId],
        random: &mut Generator,
    ) -> Option<Cards> {
        let is_legal = |deck: &Cards| !deck.is_empty() && self.limits.allow(deck);
        let mended = |random: &mut Generator| {
            let mut tries = (0..ATTEMPTS).map(|_| {
                let deck = self.filled(core, cards, random);
                self.mended(deck, core.len(), cards, random)
            });
            tries.find(is_legal)
        };
        if !self.limits.are_plain() {
            return mended(random);
        }
        // Filling alone nearly always meets plain limits, and favours no card.
        let filled = (0..ATTEMPTS)
            .map(|_| self.filled(core, cards, random))
            .find(is_legal);
        filled.or_else(|| mended(&mut random.clone()))
    }

    /// First meets every minimum, and then fills up as far as there is room.
    fn filled(&self, core: &[DesignId], cards: &[DesignId], random: &mut Generator) -> Cards {
        let limits = &*self.limits;
        let mut deck = GrowingDeck::new(limits);
        deck.start_with(core);
        let mut minimums = Vec::from_iter(limits.quotas.iter().enumerate());
        minimums.retain(|(_, quota)| quota.min > 0);
        minimums.sort_by_key(|&(index, quota)| (!limits.is_anchor(index), quota.min));
        while let Some(next) = (minimums.iter())
            .position(|(_, quota)| quota.lack(&deck.cards) > 0 && limits.holds(quota, &deck.cards))
        {
            let helps = |deck: &[DesignId], card| minimums[next].1.is_helped_by(deck, card);
            if !self.add_one(&mut deck, cards, helps, random) {
                minimums.remove(next);
            }
        }
        while deck.cards.len() < self.size && self.add_one(&mut deck, cards, |_, _| true, random) {}
        deck.cards
    }

    /// Says whether any card had room.
    fn add_one(
        &self,
        deck: &mut GrowingDeck<&DeckLimits>,
        cards: &[DesignId],
        is_wanted: impl Fn(&[DesignId], DesignId) -> bool,
        random: &mut Generator,
    ) -> bool {
        let room = MAX_CARDS.saturating_sub(deck.cards.len());
        let fits = |card| is_wanted(&deck.cards, card) && deck.has_room(card);
        let Some(card) = (room > 0).then(|| pick(cards, fits, random)).flatten() else {
            return false;
        };
        let copies = match deck.cards.contains(&card) {
            true => 1,
            false => self.limits.fewest_copies(card) as usize,
        };
        (0..copies.min(room)).for_each(|_| deck.add(card));
        true
    }

    /// Adds, removes and replaces cards after the `fixed` ones, and keeps what makes it no worse.
    fn mended(
        &self,
        mut deck: Cards,
        fixed: usize,
        cards: &[DesignId],
        random: &mut Generator,
    ) -> Cards {
        let mut distance = self.limits.distance(&deck);
        let mut patience = PATIENCE;
        while distance > (0, 0) && patience > 0 && !cards.is_empty() && deck.len() <= LARGEST_MENDED
        {
            patience -= 1;
            let (mut changed, change) = (deck.clone(), random.below(6));
            if change != 0 && changed.len() > fixed {
                changed.swap_remove(fixed + random.below(changed.len() - fixed));
            }
            if change != 1 {
                changed.push(cards[random.below(cards.len())]);
            }
            let new_distance = self.limits.distance(&changed);
            if new_distance < distance {
                patience = PATIENCE;
            }
            if new_distance < distance || (new_distance == distance && changed.len() == deck.len())
            {
                (deck, distance) = (changed, new_distance);
            }
        }
        deck
    }

    /// Puts a card in the place of another, unless that breaks a rule that the deck had kept.
    pub fn replace(&self, deck: &mut Cards, place: usize, card: DesignId) -> bool {
        if !self.limits.are_plain() {
            let before = self.limits.distance(deck);
            let old = std::mem::replace(&mut deck[place], card);
            let after = self.limits.distance(deck);
            let fits = after.0 <= before.0 && after.1 <= before.1;
            deck[place] = if fits { card } else { old };
            return fits;
        }
        let old = deck.remove(place);
        let meets_minimums = (self.limits.quotas.iter()).all(|quota| {
            quota.covers(card) || !quota.covers(old) || quota.count(deck) >= quota.min
        });
        let copies = |design| deck.iter().filter(|&&other| other == design).count() as u32;
        let has_enough_copies = copies(card) + 1 >= self.limits.fewest_copies(card)
            && (copies(old) == 0 || copies(old) >= self.limits.fewest_copies(old));
        let fits = meets_minimums && has_enough_copies && self.limits.has_room(deck, card);
        deck.insert(place, if fits { card } else { old });
        fits
    }

    /// Replaces a random card, after the first `fixed` ones, by one that is proposed.
    pub fn vary(
        &self,
        deck: &mut Cards,
        fixed: usize,
        random: &mut Generator,
        mut propose: impl FnMut(&mut Generator) -> DesignId,
    ) {
        for _ in 0..ATTEMPTS {
            let place = fixed + random.below(deck.len() - fixed);
            if place >= deck.len() || self.replace(deck, place, propose(random)) {
                return;
            }
        }
    }
}

/// Any of the cards that fit, each as likely as the next.
fn pick(
    cards: &[DesignId],
    fits: impl Fn(DesignId) -> bool,
    random: &mut Generator,
) -> Option<DesignId> {
    let mut draws = (0..ATTEMPTS).filter_map(|_| cards.get(random.below(cards.len())).copied());
    draws.find(|&card| fits(card)).or_else(|| {
        let fitting: Cards = cards.iter().copied().filter(|&card| fits(card)).collect();
        fitting.get(random.below(fitting.len())).copied()
    })
}

/// That of the seat's default deck, as far as the rules allow.
fn usual_size(rules: &Rules, seat: usize) -> usize {
    let limits = rules
        .deck_rules()
        .limits_in(rules.deck_rules().format_for(None));
    let whole = limits.filter(|limit| limit.is_plain_count() && limit.pool.is_none());
    let example = rules
        .default_deck(seat)
        .map(|deck| deck.designs().len() as u32);
    let size = whole.fold(example.unwrap_or(USUAL_SIZE), |size, limit| {
        size.min(limit.max).max(limit.min)
    });
    size as usize
}

fn groups(rules: &Rules) -> Vec<Cards> {
    let Some(sweep) = rules.sweep().filter(|sweep| sweep.grouped_by.is_some()) else {
        return vec![(0..rules.designs().len()).map(DesignId::new).collect()];
    };
    let cards_of = |group: &evc_bytecode::SweepGroup| {
        let pools = group.slots.iter().flat_map(|&pool| rules.pool(pool));
        let mut cards: Cards = pools.copied().collect();
        cards.sort_unstable();
        cards.dedup();
        cards
    };
    sweep.groups.iter().map(cards_of).collect()
}

/// As bits.
pub fn kinds_in(rules: &Rules, deck: &Deck) -> u64 {
    let designs = rules.designs();
    (deck.designs().iter()).fold(0, |kinds, card| kinds | 1 << designs[card.index()].kind)
}

/// For a solo game, the kinds of card that the game's default deck has and the player's has not.
pub fn kinds_of_the_game(rules: &Rules) -> u64 {
    let kinds = |seat| (rules.default_deck(seat)).map_or(0, |deck| kinds_in(rules, &deck));
    kinds(1) & !kinds(0)
}
