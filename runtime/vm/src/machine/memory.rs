//! What each seat could still work out about the cards that it does not know.
//!
//! Cards that go out of sight together, as in one shuffle, are a *cohort*. Each card remembers the
//! cohort in which each seat lost it, and each card's place the cohorts that can have come there.
//! So a seat can tell that a card which it saw shuffled into one deck is not in another.
//!
//! All of this follows real cards, which a person cannot. Where a seat could not tell two copies
//! apart, the one that comes into sight is taken for the one that it expects most.
//!
//! Only samples need the trails, so a game of which none will be made can do without them.

use evc_bytecode::{AttributeId, Comparison, MAX_SEATS};

use super::board::{Board, Card};
use super::loaded::{Loaded, seat_bit, seats_in};

/// Cohorts are numbered from 1, so that a set of them is the bits of one number.
const LAST_COHORT: u8 = 63;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trail {
    /// The cohorts whose cards may lie here, as bits.
    pub may_hold: u64,
    /// For each seat that does not know the card.
    pub lost_in: [u8; MAX_SEATS],
    /// The pile that it was made in, until it is mixed.
    fresh_in: u16,
}

/// Something that is so of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    /// None is the set that holds just its kind.
    pub attribute: Option<AttributeId>,
    pub comparison: Comparison,
    pub value: i64,
}

/// A claim that some seats have been told.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub card: usize,
    pub seats: u8,
    pub claim: Claim,
}

/// A moment at which some seats can no longer follow a card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slip {
    pub card: u16,
    pub seats: u8,
    /// The copy that they take for it from now on.
    pub taken_for_it: Option<u16>,
}

/// The cards that players have picked at the same time.
#[derive(Debug, Default)]
pub(crate) struct Picked {
    pub cards: Vec<usize>,
    /// The last arrival before they did.
    pub clock: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// One for each row of the board, or none at all.
    pub trails: Vec<Trail>,
    pub facts: Vec<Fact>,
    /// For each design and each seat, the copies that all have seen come to it and not seen go.
    /// It is empty in a game to which players bring decks, and until there is one.
    pub gained: Vec<u8>,
    cohorts: u64,
    /// The seats that may take one copy for another. In most games there are none for long.
    pub(super) watchful: u8,
    /// Only while the trace waits for them.
    pub(super) slips: Option<Vec<Slip>>,
    /// Only from the last of some secret answers to the next decision.
    pub picked: Picked,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, other: &Self) {
        self.trails.clone_from(&other.trails);
        self.facts.clone_from(&other.facts);
        self.gained.clone_from(&other.gained);
        (self.cohorts, self.watchful) = (other.cohorts, other.watchful);
    }
}

impl Memory {
    #[inline]
    pub fn keeps_trails(&self) -> bool {
        !self.trails.is_empty()
    }

    /// Without trails, any hidden card may be anywhere.
    pub fn trail(&self, card: usize) -> Trail {
        self.trails.get(card).copied().unwrap_or(Trail {
            may_hold: 1 << 1,
            lost_in: [1; MAX_SEATS],
            fresh_in: 0,
        })
    }

    pub fn facts_of(&self, card: usize) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.card == card)
    }

    pub(super) fn add_fact(&mut self, new: Fact) {
        let is_same = |old: &&mut Fact| (old.card, old.claim) == (new.card, new.claim);
        match self.facts.iter_mut().find(is_same) {
            Some(old) => old.seats |= new.seats,
            None => self.facts.push(new),
        }
    }

    fn slip(&mut self, card: usize, seats: u8, taken_for_it: Option<usize>) {
        if let Some(slips) = &mut self.slips {
            slips.push(Slip {
                card: card as u16,
                seats,
                taken_for_it: taken_for_it.map(|copy| copy as u16),
            });
        }
    }

    fn new_cohort(&mut self, cards: &[Card], present: u8) -> u8 {
        if self.cohorts | 1 == u64::MAX {
            self.drop_empty_cohorts(cards, present);
        }
        // To share a number only loses some knowledge.
        let cohort = ((self.cohorts | 1).trailing_ones() as u8).min(LAST_COHORT);
        self.cohorts |= 1 << cohort;
        cohort
    }

    #[cold]
    fn drop_empty_cohorts(&mut self, cards: &[Card], present: u8) {
        self.cohorts = 0;
        for (card, trail) in cards.iter().zip(&self.trails) {
            for seat in seats_in(present & !card.known) {
                self.cohorts |= 1 << trail.lost_in[seat];
            }
        }
        for trail in &mut self.trails {
            trail.may_hold &= self.cohorts;
        }
    }

    /// A fact outlasts a mixing only if it was told of all the cards.
    #[cold]
    fn mix_facts(&mut self, mixed: &[usize], seats: u8) {
        let told_of = |card: usize, claim: Claim| {
            let fact = self.facts_of(card).find(|fact| fact.claim == claim);
            fact.map_or(0, |fact| fact.seats)
        };
        let kept = |fact: &Fact| match mixed.contains(&fact.card) {
            true => (mixed.iter()).fold(u8::MAX, |all, &card| all & told_of(card, fact.claim)),
            false => u8::MAX,
        };
        let kept: Vec<u8> = self.facts.iter().map(kept).collect();
        for (fact, kept) in self.facts.iter_mut().zip(kept) {
            fact.seats &= kept | !seats;
        }
        self.facts.retain(|fact| fact.seats != 0);
    }
}

impl Board {
    /// A card of this design goes from one player to another, or from or to nobody, in full view.
    #[inline(never)]
    pub(super) fn change_hands(&mut self, loaded: &Loaded, design: u32, from: u8, to: u8) {
        let (seats, gained) = (usize::from(self.progress.seats), &mut self.memory.gained);
        gained.resize((loaded.program.designs.len() + 1) * seats, 0);
        let of_seats = &mut gained[design as usize * seats..][..seats];
        if let Some(seat) = usize::from(from).checked_sub(1) {
            of_seats[seat] = of_seats[seat].saturating_sub(1);
        }
        if let Some(seat) = usize::from(to).checked_sub(1) {
            of_seats[seat] = of_seats[seat].saturating_add(1);
        }
    }

    /// Makes the seats forget which of these cards of a pile is which.
    pub(super) fn mix(&mut self, pile: usize, seats: u8, is_mixed: impl Fn(usize, &Card) -> bool) {
        if self.memory.keeps_trails() {
            self.mix_trails(pile, seats, &is_mixed);
        }
        let (list, memory) = (&self.lists[pile], &mut self.memory);
        if !memory.facts.is_empty() || memory.slips.is_some() {
            let cards = list.iter().map(|&card| card as usize);
            let mixed = Vec::from_iter(cards.filter(|&card| is_mixed(card, &self.cards[card])));
            memory.mix_facts(&mixed, seats);
            (mixed.iter()).for_each(|&card| memory.slip(card, seats, None));
        }
        for card in list.iter().map(|&card| card as usize) {
            let state = &mut self.cards[card];
            if is_mixed(card, state) {
                state.known &= !seats;
            }
        }
    }

    fn mix_trails(&mut self, pile: usize, seats: u8, is_mixed: impl Fn(usize, &Card) -> bool) {
        let present = self.progress.present();
        let (list, memory) = (&self.lists[pile], &mut self.memory);
        let (mut may_hold, mut losing) = (0, 0);
        for card in list.iter().map(|&card| card as usize) {
            let state = &self.cards[card];
            if is_mixed(card, state) {
                losing |= state.known & seats & present;
                if present & !state.known != 0 {
                    may_hold |= memory.trails[card].may_hold;
                }
            }
        }
        let mut cohort = 0;
        if losing != 0 {
            cohort = memory.new_cohort(&self.cards, present);
            may_hold = (may_hold & memory.cohorts) | 1 << cohort;
            memory.watchful |= losing;
        }
        for card in list.iter().map(|&card| card as usize) {
            let (state, trail) = (&self.cards[card], &mut memory.trails[card]);
            if is_mixed(card, state) {
                (trail.may_hold, trail.fresh_in) = (may_hold, 0);
                if state.known & losing != 0 {
                    seats_in(state.known & losing).for_each(|seat| trail.lost_in[seat] = cohort);
                }
            }
        }
    }

    pub(super) fn shuffle_memory(&mut self, loaded: &Loaded, pile: usize) {
        let form = &loaded.piles[pile];
        if form.viewers != u8::MAX {
            self.mix(pile, !form.viewers, |_, _| true);
        } else if self.lists.length(pile) > 1 {
            // Only its holder can tell which face-down card is which.
            self.mix(pile, !seat_bit(form.holder), |_, card| {
                card.known != u8::MAX
            });
        }
        if !self.memory.keeps_trails() && self.memory.watchful != 0 {
            self.memory.watchful = self.seats_that_know_private_cards(loaded);
        }
    }

    /// Without trails, no others can take one copy for another.
    fn seats_that_know_private_cards(&self, loaded: &Loaded) -> u8 {
        let mut seats = 0;
        let piles = loaded.piles.iter().enumerate();
        for (index, pile) in piles.filter(|(_, pile)| pile.is_private) {
            for &card in &self.lists[index] {
                seats |= self.cards[card as usize].known & !pile.viewers;
            }
        }
        seats
    }

    pub(super) fn conceal(&mut self, loaded: &Loaded, card: usize) {
        let pile = usize::from(self.cards[card].pile);
        let keepers = match loaded.piles[pile].viewers {
            u8::MAX => seat_bit(loaded.piles[pile].holder),
            viewers => viewers,
        };
        self.mix(pile, !keepers, |other, _| other == card);
        if let Some(trail) = self.memory.trails.get(card) {
            self.blur(pile, trail.may_hold);
        }
        self.cards[card].known = keepers;
    }

    /// A card is about to leave a private pile or to get its first, and not all will see it.
    #[inline(never)]
    pub(super) fn move_unseen(&mut self, loaded: &Loaded, card: usize, to: usize, viewers: u8) {
        let from = usize::from(self.cards[card].pile);
        if from != 0 {
            // The others cannot tell which card left, nor which ones stayed. But one that was picked
            // is none of those that have come since.
            let Picked { ref cards, clock } = self.memory.picked;
            let was_picked = cards.contains(&card) && self.cards[card].arrival <= clock;
            let seats = !loaded.piles[from].viewers & !viewers;
            return self.mix(from, seats, |_, other| {
                !was_picked || other.arrival <= clock
            });
        }
        if !self.memory.keeps_trails() {
            return;
        }
        let top = self.lists.get_backward(to, 0).unwrap_or(0) as usize;
        if usize::from(self.memory.trails[top].fresh_in) == to {
            self.memory.trails[card] = self.memory.trails[top];
            return;
        }
        let cohort = (self.memory).new_cohort(&self.cards, self.progress.present());
        if top != 0 {
            self.memory.watchful = u8::MAX;
        }
        self.memory.trails[card] = Trail {
            may_hold: self.blur(to, 1 << cohort),
            lost_in: [cohort; MAX_SEATS],
            fresh_in: to as u16,
        };
    }

    /// Lets each hidden card of a pile be what any of them may be, or of these cohorts.
    fn blur(&mut self, pile: usize, cohorts: u64) -> u64 {
        let present = self.progress.present();
        let cards = self.lists[pile].iter().map(|&card| card as usize);
        let hidden = cards.filter(|&card| present & !self.cards[card].known != 0);
        let trails = &mut self.memory.trails;
        let may_hold = (hidden.clone()).fold(cohorts, |all, card| all | trails[card].may_hold);
        hidden.for_each(|card| trails[card].may_hold = may_hold);
        may_hold
    }

    /// These seats are about to see a card that they did not know.
    #[cold]
    pub(super) fn recognise(&mut self, loaded: &Loaded, card: usize, seats: u8) {
        let pile = usize::from(self.cards[card].pile);
        let is_private = loaded.piles[pile].is_private;
        if is_private && self.memory.keeps_trails() {
            self.blur(pile, 0);
        }
        for seat in seats_in(seats & self.progress.present()) {
            let known_copy = self.known_copy(card, seat).filter(|_| is_private);
            if let Some(copy) = known_copy.or_else(|| self.lost_copy(card, seat)) {
                self.take_for(copy, card, seat);
            }
        }
    }

    fn is_copy(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.cards[one], &self.cards[other]);
        (one.design, one.owner) == (other.design, other.owner)
    }

    fn known_copy(&self, card: usize, seat: usize) -> Option<usize> {
        let pile = self.lists[usize::from(self.cards[card].pile)].iter();
        let mut known = (pile.map(|&other| other as usize))
            .filter(|&other| self.cards[other].known >> seat & 1 != 0);
        known.find(|&other| self.is_copy(card, other))
    }

    /// Of the copies that the card may be, the one that can be in the fewest places.
    fn lost_copy(&self, card: usize, seat: usize) -> Option<usize> {
        let trails = &self.memory.trails;
        let may_hold = trails.get(card)?.may_hold;
        if may_hold.is_power_of_two() {
            return None;
        }
        let has = |seats: u8| seats >> seat & 1 != 0;
        let hidden = || (0..self.cards.len()).filter(|&other| !has(self.cards[other].known));
        let cohort_of = |other: usize| 1u64 << trails[other].lost_in[seat];
        let mut cohorts_tried = 0;
        let copies = hidden().filter(|&other| {
            let is_new = has(self.cards[other].seen)
                && self.is_copy(card, other)
                && may_hold & !cohorts_tried & cohort_of(other) != 0;
            cohorts_tried |= if is_new { cohort_of(other) } else { 0 };
            is_new
        });
        copies.min_by_key(|&copy| {
            let places = hidden().filter(|&other| trails[other].may_hold & cohort_of(copy) != 0);
            (places.count(), cohort_of(copy))
        })
    }

    /// The seat takes the card for that copy, and so the copy for whatever the card was to it.
    fn take_for(&mut self, copy: usize, card: usize, seat: usize) {
        let (bit, model) = (1 << seat, self.memory.trail(card));
        let was_seen = self.cards[card].seen & bit;
        let state = &mut self.cards[copy];
        let was_known = state.known & bit != 0;
        if was_known {
            self.memory.slip(copy, bit, Some(card));
        }
        if let Some(trail) = self.memory.trails.get_mut(copy) {
            trail.lost_in[seat] = model.lost_in[seat];
            // It may have been known to all, and so been left out when the pile was blurred.
            if was_known {
                trail.may_hold = model.may_hold;
            }
        }
        state.known &= !bit;
        state.seen = state.seen & !bit | was_seen;
    }
}
