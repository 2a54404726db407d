//! Tells when two positions are one, so that a search tries each only once.

use evc_bytecode::{Register, Type};

use super::{Board, Loaded, Machine};

#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    value ^ value >> 29
}

#[inline]
fn mix_all(key: u64, values: &[i64]) -> u64 {
    (values.iter()).fold(key, |key, &value| mix(key ^ value as u64))
}

impl Board {
    /// The same for two boards that differ only in the order of a hand, or in a `spent` zone.
    pub fn key(&self, loaded: &Loaded) -> u64 {
        let turn = u64::from(self.progress.turn) << 8 | u64::from(self.progress.active);
        let stride = loaded.layout.stride;
        let holders = &self.cells[stride..loaded.layout.first_card() * stride];
        let teams = u64::from_le_bytes(self.progress.teams) ^ mix(self.progress.out.into());
        let mut key = mix_all(mix(turn ^ mix(teams)), holders);
        for fact in &self.memory.facts {
            let claim = mix(fact.claim.value as u64 ^ (fact.claim.comparison as u64) << 56);
            key = key.wrapping_add(mix(claim ^ (fact.card as u64) << 8 ^ u64::from(fact.seats)));
        }
        for (index, pile) in loaded.piles.iter().enumerate() {
            if self.lists.length(index) == 0 || pile.is_spent {
                continue;
            }
            let cards = self.lists[index].iter();
            let keys = cards.map(|&card| self.card_key(loaded, card as usize));
            let pile_key = match pile.is_private {
                true => keys.fold(0, u64::wrapping_add),
                false => keys.fold(0, |so_far, key| mix(so_far ^ key)),
            };
            key = mix(key ^ pile_key);
        }
        key
    }

    /// What a card is, and which pile it is in.
    #[inline]
    fn card_key(&self, loaded: &Loaded, card: usize) -> u64 {
        let state = &self.cards[card];
        let has_slot = loaded.piles[usize::from(state.pile)].slots > 0;
        let slot = if has_slot { state.slot } else { 0 };
        let place = u64::from(state.pile) << 16 | u64::from(slot) << 4 | u64::from(state.owner);
        let cells = &self.cells[card * loaded.layout.stride..][..loaded.layout.stored_width];
        mix_all(mix(u64::from(state.design) << 32 | place), cells)
    }

    /// The same for any two copies of a card in one hand.
    fn reference_key(&self, loaded: &Loaded, card: usize) -> u64 {
        let pile = &loaded.piles[usize::from(self.cards[card].pile)];
        let index = match pile.is_private || pile.is_spent {
            true => 0,
            false => self.index_of(card).unwrap_or(0),
        };
        mix(self.card_key(loaded, card) ^ index as u64)
    }
}

impl Machine {
    /// All that an action which waits for an answer may yet read, but for the board. It is known
    /// only while just the main function is under way, with one question.
    pub fn pause_key(&self, loaded: &Loaded) -> Option<u64> {
        let ([_], [question]) = (&self.frames[..], &self.questions.asked[..]) else {
            return None;
        };
        if self.questions.has_sealed() {
            return None;
        }
        let pauses = &self.code(loaded).pauses;
        let index = pauses.binary_search_by_key(&self.place.pc, |pause| pause.pc);
        let live = &pauses[index.ok()?].live;
        let value_of = |register: Register| self.registers[self.place.base + register.index()];
        // A list names its cards by their ids, and then the other registers have to as well.
        let goes_by_id = live.iter().any(|&(_, ty)| ty == Type::Cards);
        let mut key = mix((self.place.pc as u64) << 8 | u64::from(question.player));
        for &(register, ty) in live {
            let value = value_of(register);
            key = match ty {
                _ if ty.is_list() => mix(mix_all(key, &self.board.lists[value as usize])),
                Type::Card if !goes_by_id => {
                    // Two registers with one card are not the same as two with equal cards.
                    let is_same = |&(other, of): &_| of == ty && value_of(other) == value;
                    let first = live.iter().position(is_same).unwrap_or(0) as u64;
                    mix(mix(key ^ first) ^ self.board.reference_key(loaded, value as usize))
                }
                _ => mix(key ^ value as u64),
            };
        }
        let order = self.questions.order_so_far(question.player);
        Some(order.fold(key, |key, offer| mix(key ^ offer.value as u64)))
    }
}
