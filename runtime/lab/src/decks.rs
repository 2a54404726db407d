//! Makes up legal decks, and says which of the bundled ones are a player's.

use evc_bytecode::{DesignId, Standing};
use evc_vm::deck_limits::DeckLimits;
use evc_vm::{Deck, Generator, Rules, Seed};

use crate::stats::Contest;
use crate::teams;

/// The size of a deck where neither the rules nor a bundled deck suggest one.
const USUAL_SIZE: u32 = 20;
/// How often a random card, or a whole deck, is tried before another way is.
const ATTEMPTS: usize = 50;

pub(crate) type Cards = Vec<DesignId>;

/// The design with a name or a former name.
pub(crate) fn design_named(rules: &Rules, name: &str) -> Result<DesignId, String> {
    Ok(Deck::of(rules, &[name])?.designs()[0])
}

pub(crate) fn contest(rules: &Rules, players: Option<usize>) -> Result<Contest, String> {
    let seats = players.unwrap_or(*rules.seats().start());
    if !rules.seats().contains(&seats) {
        return Err(rules.refuse_seats(seats));
    }
    let mut contest = Contest {
        is_solo: seats == 1 || rules.is_solo(),
        ..Contest::of(seats)
    };
    let can_change = teams::can_change(rules);
    if !contest.is_solo && !can_change {
        contest = contest.with_teams(&teams::at_start(rules, seats));
    }
    contest.is_open = contest.has_rivals() && (can_change || teams::may_all_lose(rules));
    Ok(contest)
}

/// Named decks. In a solo game the rivals are the game's own; otherwise they are the same decks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    pub own: Vec<Deck>,
    pub rivals: Vec<Deck>,
}

impl Lineup {
    /// The bundled decks stand in for a side that is given none.
    pub fn new(rules: &Rules, contest: Contest, given: &[Deck]) -> Self {
        let foreign = foreign_kinds(rules, contest);
        let side = |is_wanted: &dyn Fn(&Deck) -> bool| -> Vec<Deck> {
            match given.iter().any(is_wanted) {
                true => given
                    .iter()
                    .filter(|deck| is_wanted(deck))
                    .cloned()
                    .collect(),
                false => rules.decks().filter(is_wanted).collect(),
            }
        };
        let own = side(&|deck| kinds_in(rules, deck) & foreign == 0);
        let rivals = match contest {
            _ if contest.has_rivals() => own.clone(),
            Contest { is_solo: false, .. } | Contest { seats: 1, .. } => Vec::new(),
            _ if foreign == 0 => rules.default_deck(1).into_iter().collect(),
            _ => side(&|deck| kinds_in(rules, deck) & foreign != 0),
        };
        Self { own, rivals }
    }
}

/// Two files such as `old/bees.deck` and `new/bees.deck` become `bees` and `bees (2)`.
pub(crate) fn distinct_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut distinct: Vec<String> = Vec::new();
    for name in names {
        let (mut candidate, mut number) = (name.to_owned(), 1);
        while distinct.contains(&candidate) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        distinct.push(candidate);
    }
    distinct
}

fn kinds_in(rules: &Rules, deck: &Deck) -> u64 {
    let designs = rules.designs();
    (deck.designs().iter()).fold(0, |kinds, card| kinds | 1 << designs[card.index()].kind)
}

/// In a solo game, the kinds of card that the game's default deck has and the player's has not.
fn foreign_kinds(rules: &Rules, contest: Contest) -> u64 {
    let kinds = |seat| (rules.default_deck(seat)).map_or(0, |deck| kinds_in(rules, &deck));
    match contest.is_solo && contest.seats > 1 {
        true => kinds(1) & !kinds(0),
        false => 0,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DeckMaker {
    pub limits: DeckLimits,
    size: usize,
    /// Cards that meet only one another, as the groups of a sweep do. Most games have one pool.
    pub pools: Vec<Pool>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pool {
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
    pub fn new(
        rules: &Rules,
        contest: Contest,
        is_allowed: impl Fn(DesignId) -> bool,
    ) -> Result<Self, String> {
        let mut maker = Self {
            limits: rules.deck_limits(),
            size: usual_size(rules),
            pools: Vec::new(),
        };
        let foreign = foreign_kinds(rules, contest);
        let mut random = Generator::new(Seed(0));
        for mut cards in groups(rules) {
            cards.retain(|&card| {
                let design = rules.design(card);
                design.standing == Standing::Collectible
                    && foreign >> design.kind & 1 == 0
                    && is_allowed(card)
            });
            if let Some(example) = maker.try_around(&[], &cards, &mut random) {
                maker.pools.push(Pool { cards, example });
            }
        }
        match maker.pools.is_empty() {
            true => Err(format!(
                "no legal deck can be made of the cards of {}",
                rules.title()
            )),
            false => Ok(maker),
        }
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
        (0..ATTEMPTS)
            .map(|_| self.filled(core.to_vec(), cards, random))
            .find(|deck| !deck.is_empty() && self.limits.allow(deck))
    }

    /// First meets every minimum, and then fills up as far as there is room.
    fn filled(&self, mut deck: Cards, cards: &[DesignId], random: &mut Generator) -> Cards {
        let mut quotas: Vec<_> = self.limits.quotas.iter().collect();
        quotas.sort_by_key(|quota| quota.min);
        for quota in quotas {
            while quota.count(&deck) < quota.min
                && self.add_one(&mut deck, cards, |card| quota.covers(card), random)
            {}
        }
        while deck.len() < self.size && self.add_one(&mut deck, cards, |_| true, random) {}
        deck
    }

    /// Says whether any card had room.
    fn add_one(
        &self,
        deck: &mut Cards,
        cards: &[DesignId],
        is_wanted: impl Fn(DesignId) -> bool,
        random: &mut Generator,
    ) -> bool {
        let Some(card) = pick(
            cards,
            |card| is_wanted(card) && self.limits.has_room(deck, card),
            random,
        ) else {
            return false;
        };
        let copies = if deck.contains(&card) {
            1
        } else {
            self.limits.fewest_copies(card)
        };
        deck.extend(std::iter::repeat_n(card, copies as usize));
        true
    }

    /// Puts a card in the place of another, unless that breaks a rule that the deck had kept.
    pub fn replace(&self, deck: &mut Cards, place: usize, card: DesignId) -> bool {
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

/// That of the first default deck, as far as the rules allow.
fn usual_size(rules: &Rules) -> usize {
    let limits = rules.deck_rules().limits.iter();
    let whole = limits.filter(|limit| !limit.each && limit.pool.is_none());
    let example = rules
        .default_deck(0)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decks_of_one_name_are_numbered() {
        let names = distinct_names(["bees", "bees (2)", "bees", "ants", "ants"]);
        assert_eq!(names, ["bees", "bees (2)", "bees (3)", "ants", "ants (2)"]);
    }
}
