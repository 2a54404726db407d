//! Matches what the hidden cards are with where they lie.
//!
//! The places that take the fewest cards are filled first. One that finds all its cards taken gets
//! one back from another place, which then looks for a further card in the same way.

use std::collections::VecDeque;

use evc_bytecode::DesignId;

use super::may_be_so;
use crate::Generator;
use crate::machine::{Board, Claim, Loaded};

/// What a seat remembers of a hidden card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    pub is_seen: bool,
    /// Of a card that was never seen, it is a guess.
    pub design: DesignId,
    pub owner: u8,

    pub cohort: u8,
}

/// What the seat knows of some places, which are all alike to it.
#[derive(PartialEq)]
pub(super) struct Place {
    cohorts: u64,
    kinds: u64,
    pub claims: Vec<Claim>,
}

struct Group {
    place: Place,
    /// The rows of the cards that lie there.
    cards: Vec<usize>,
    /// The indices of the identities that may.
    fitting: Vec<usize>,
}

pub(super) struct Hidden {
    pub identities: Vec<Identity>,
    groups: Vec<Group>,
    /// For each identity, the group that has it in this deal.
    holders: Vec<Option<usize>>,
    /// For each group, its identities in this deal.
    hands: Vec<Vec<usize>>,
}

impl Place {
    pub fn takes(&self, loaded: &Loaded, design: DesignId) -> bool {
        self.kinds >> loaded.program.designs[design.index()].kind & 1 != 0
            && (self.claims.iter()).all(|&claim| may_be_so(loaded, design, claim))
    }

    fn may_hold(&self, loaded: &Loaded, identity: &Identity) -> bool {
        self.cohorts >> identity.cohort & 1 != 0
            && (!identity.is_seen || self.takes(loaded, identity.design))
    }
}

impl Hidden {
    pub fn new(board: &Board, loaded: &Loaded, seat: usize) -> Self {
        let has = |seats: u8| seats >> seat & 1 != 0;
        let (mut identities, mut groups) = (Vec::new(), Vec::<Group>::new());
        for (pile, cards) in loaded.piles.iter().zip(board.lists.iter()) {
            let cards = cards.iter().map(|&card| card as usize);
            for card in cards.filter(|&card| !has(board.cards[card].known)) {
                let (state, trail) = (&board.cards[card], board.memory.trail(card));
                identities.push(Identity {
                    is_seen: has(state.seen),
                    design: DesignId(if has(state.seen) { state.design - 1 } else { 0 }),
                    owner: state.owner,

                    cohort: trail.lost_in[seat],
                });
                let place = Place {
                    cohorts: trail.may_hold,
                    kinds: pile.holds,
                    claims: board.memory.facts_of(card).map(|fact| fact.claim).collect(),
                };
                match groups.iter_mut().rfind(|group| group.place == place) {
                    Some(group) => group.cards.push(card),
                    None => groups.push(Group {
                        place,
                        cards: vec![card],
                        fitting: Vec::new(),
                    }),
                }
            }
        }
        identities.sort_unstable();
        for group in &mut groups {
            let fits = |&index: &usize| group.place.may_hold(loaded, &identities[index]);
            group.fitting = (0..identities.len()).filter(fits).collect();
        }
        groups.sort_by_key(|group| {
            (
                group.fitting.len(),
                std::cmp::Reverse(group.place.claims.len()),
            )
        });
        Self {
            holders: vec![None; identities.len()],
            hands: vec![Vec::new(); groups.len()],
            identities,
            groups,
        }
    }

    pub fn deal(&mut self, random: &mut Generator) {
        self.holders.fill(None);
        self.hands.iter_mut().for_each(Vec::clear);
        for index in 0..self.groups.len() {
            let (group, hand) = (&self.groups[index], &mut self.hands[index]);
            hand.extend(
                group
                    .fitting
                    .iter()
                    .filter(|&&it| self.holders[it].is_none()),
            );
            let count = group.cards.len().min(hand.len());
            for place in 0..count {
                let other = place + random.below(hand.len() - place);
                hand.swap(place, other);
                self.holders[hand[place]] = Some(index);
            }
            hand.truncate(count);
            for _ in count..self.groups[index].cards.len() {
                self.take_from_others(index, random);
            }
        }
        // Where the seat has taken one copy for another, a card may fit no place that is left.
        let mut left = (0..self.holders.len()).filter(|&it| self.holders[it].is_none());
        for (hand, group) in self.hands.iter_mut().zip(&self.groups) {
            hand.extend(left.by_ref().take(group.cards.len() - hand.len()));
            random.shuffle(hand);
        }
    }

    /// Gives the group one more identity, by the shortest chain of trades that ends in a free one.
    fn take_from_others(&mut self, needy: usize, random: &mut Generator) {
        // For each group that is to give one up: which, and to whom.
        let mut trades: Vec<Option<(usize, usize)>> = vec![None; self.groups.len()];
        let mut pending = VecDeque::from([needy]);
        while let Some(group) = pending.pop_front() {
            let mut fitting = self.groups[group].fitting.clone();
            random.shuffle(&mut fitting);
            for identity in fitting {
                match self.holders[identity] {
                    None => return self.trade(Some((identity, group)), &trades),
                    Some(other) if other != needy && trades[other].is_none() => {
                        trades[other] = Some((identity, group));
                        pending.push_back(other);
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn trade(&mut self, mut next: Option<(usize, usize)>, trades: &[Option<(usize, usize)>]) {
        while let Some((identity, taker)) = next {
            if let Some(giver) = self.holders[identity].replace(taker) {
                self.hands[giver].retain(|&other| other != identity);
            }
            self.hands[taker].push(identity);
            next = trades[taker];
        }
    }

    /// Each hidden card's row, what is known of its place, and what it is in this deal.
    pub fn dealt(&self) -> impl Iterator<Item = (usize, &Place, Identity)> {
        (self.groups.iter().zip(&self.hands)).flat_map(move |(group, hand)| {
            let cards = group.cards.iter().zip(hand);
            cards.map(move |(&card, &identity)| (card, &group.place, self.identities[identity]))
        })
    }
}
