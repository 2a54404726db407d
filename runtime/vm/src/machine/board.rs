//! The state of a game: its cards, where they are, and who knows them.

use evc_bytecode::{AttributeId, Holder, Order, Storage};

use super::listeners::Listeners;
use super::lists::Lists;
use super::loaded::{NO_KIND, Pile, seat_bit};
use super::memory::{Memory, Trail};
use super::progress::Progress;
use super::route::Route;
use super::{Halt, Loaded, MAX_CARDS, steps};

/// What the kernel keeps for each card.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Card {
    /// As a register holds it.
    pub design: u32,
    pub arrival: u32,
    /// For a lasting or delayed effect, the design of the card that made it.
    pub(super) made_by: u32,
    pub pile: u16,
    /// Only in a zone with slots.
    pub slot: u16,
    pub kind: u8,
    /// The sort of its pile.
    pub zone_sort: u8,
    pub owner: u8,
    pub controller: u8,
    /// The seats that know which card this is, as bits.
    pub known: u8,
    /// The seats that know it to be in the game, though perhaps not where.
    pub seen: u8,
    /// For a lasting or delayed effect, the seats that did not know the card that made it.
    pub(super) secret_from: u8,
    has_handlers: bool,
    /// The bits of the hooks that it listens to where it is.
    pub(super) listens: u64,
}

impl Card {
    /// The design that is named for what the card does.
    pub(super) fn doer(&self) -> u32 {
        match self.made_by {
            0 => self.design,
            maker => maker,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Board {
    /// The stored attributes, a row for each entry of `cards`.
    pub cells: Vec<i64>,
    /// The rows before the first card hold blanks.
    pub cards: Vec<Card>,
    /// The piles, and after them the lists of the running functions.
    pub lists: Lists,
    pub(super) listeners: Listeners,
    pub progress: Progress,
    pub memory: Memory,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            cards: self.cards.clone(),
            lists: self.lists.clone(),
            memory: self.memory.clone(),
            ..*self
        }
    }

    /// Allocates nothing once it has been used a few times.
    fn clone_from(&mut self, other: &Self) {
        self.cells.clone_from(&other.cells);
        self.cards.clone_from(&other.cards);
        self.lists.clone_from(&other.lists);
        self.listeners = other.listeners;
        self.memory.clone_from(&other.memory);
        self.progress = other.progress;
    }
}

impl Board {
    pub fn new(loaded: &Loaded, seats: usize) -> Self {
        let layout = &loaded.layout;
        let blank = Card {
            kind: NO_KIND,
            ..Card::default()
        };
        let mut board = Self {
            cells: vec![0; layout.first_card() * layout.stride],
            cards: vec![blank; layout.first_card()],
            lists: Lists::default(),
            memory: Memory::default(),
            listeners: Listeners::new(loaded.always_audible),
            progress: Progress {
                seats: seats as u8,
                active: 1,
                ..Progress::default()
            },
        };
        board.lists.extend_to(loaded.piles.len());
        (board.memory.trails).resize(layout.first_card(), Trail::default());
        let alone = (0..seats).map(|seat| 1 << seat);
        for team in alone.chain(loaded.program.teams.iter().copied()) {
            board.progress.form_team(team);
        }
        for (index, attribute) in loaded.program.attributes.iter().enumerate() {
            let rows = match attribute.holder {
                Holder::Card => continue,
                Holder::Player => 1..=seats,
                Holder::Game => layout.game_row..=layout.game_row,
            };
            for (seat, row) in rows.enumerate() {
                let start = attribute.start.get(seat).or(attribute.start.last());
                board.store(loaded, AttributeId::new(index), row, *start.unwrap_or(&0));
            }
        }
        board
    }

    pub fn stored(&self, loaded: &Loaded, attribute: AttributeId, row: usize) -> i64 {
        let column = loaded.layout.column(attribute);
        match loaded.program.attributes[attribute.index()].storage {
            Storage::Printed => loaded.printed_row(self.cards[row].design as usize)[column],
            _ => self.cells[row * loaded.layout.stride + column],
        }
    }

    /// The player who has an attribute in this row, or who controls its card.
    pub fn player_behind(&self, holder: Holder, row: usize) -> u8 {
        match holder {
            Holder::Card => self.cards[row].controller,
            Holder::Player => row as u8,
            Holder::Game => 0,
        }
    }

    /// The attribute is not a printed one.
    pub fn store(&mut self, loaded: &Loaded, attribute: AttributeId, row: usize, value: i64) {
        self.cells[row * loaded.layout.stride + loaded.layout.column(attribute)] = value;
    }

    /// Makes a card that is in no zone, or nothing if the design is nothing.
    pub fn create(&mut self, loaded: &Loaded, design: usize, owner: u8) -> Result<usize, Halt> {
        if design == 0 {
            return Ok(0);
        }
        if self.cards.len() >= MAX_CARDS + loaded.layout.first_card() {
            return Err(Halt::TooManyCards);
        }
        let card = self.cards.len();
        self.cards.push(Card {
            owner,
            controller: owner,
            ..Card::default()
        });
        self.cells.resize((card + 1) * loaded.layout.stride, 0);
        if self.memory.keeps_trails() {
            self.memory.trails.push(Trail::default());
        }
        self.reprint(loaded, card, design);
        Ok(card)
    }

    /// Makes the card one of another design, as printed.
    pub fn reprint(&mut self, loaded: &Loaded, card: usize, design: usize) {
        let state = &mut self.cards[card];
        state.design = design as u32;
        state.kind = loaded.kind_of(design);
        state.has_handlers = !loaded.program.designs[design - 1].handlers.is_empty();
        self.update_listening(loaded, card);
        self.reset(loaded, card, loaded.layout.stored_width);
    }

    #[inline]
    fn reset(&mut self, loaded: &Loaded, card: usize, width: usize) {
        let printed = loaded.printed_row(self.cards[card].design as usize);
        self.cells[card * loaded.layout.stride..][..width].copy_from_slice(&printed[..width]);
    }

    /// Moves a card to the top or the right end, and says whether the pile took it.
    #[inline]
    pub fn move_card(&mut self, loaded: &Loaded, card: usize, to: usize) -> bool {
        let pile = &loaded.piles[to];
        if pile.takes_on_top >> (self.cards[card].kind & 63) & 1 == 0 {
            std::hint::cold_path();
            return self.place_card(loaded, card, to, None, false);
        }
        self.carry(loaded, card, to, pile.viewers);
        self.lists.push(to, card as i64);
        true
    }

    /// Moves a card to a slot or a place, and says whether the pile took it.
    #[inline(never)]
    pub fn place_card(
        &mut self,
        loaded: &Loaded,
        card: usize,
        to: usize,
        place: Option<i64>,
        face_down: bool,
    ) -> bool {
        let pile = &loaded.piles[to];
        if pile.holds >> self.cards[card].kind & 1 == 0 {
            return false;
        }
        let slot = match self.free_slot(pile, card, to, place) {
            Some(slot) => slot,
            None if pile.slots > 0 => return false,
            None => 0,
        };
        let viewers = if face_down && !pile.is_stacked {
            pile.viewers & seat_bit(pile.holder)
        } else {
            pile.viewers
        };
        self.carry(loaded, card, to, viewers);
        self.cards[card].slot = slot;
        let list = &self.lists[to];
        let index = if pile.slots > 0 {
            list.partition_point(|&other| self.cards[other as usize].slot < slot)
        } else if pile.is_stacked {
            let design_of = |other: &i64| self.cards[*other as usize].design;
            let top = list
                .iter()
                .rposition(|other| design_of(other) == self.cards[card].design);
            top.map_or(list.len(), |top| top + 1)
        } else {
            let place = place.unwrap_or(i64::MAX).clamp(1, list.len() as i64 + 1);
            place as usize - 1
        };
        self.lists.insert(to, index, card as i64);
        true
    }

    /// What it takes to close the gap that the card leaves, to reset it, and to find it a slot.
    #[inline(never)]
    pub(super) fn steps_to_move(&self, loaded: &Loaded, card: usize, to: usize) -> i64 {
        let from = usize::from(self.cards[card].pile);
        let mut pile = self.lists[from].iter().rev();
        let touched = match loaded.piles[from].is_private && loaded.piles[to].viewers != u8::MAX {
            true => pile.len(),
            false => pile.position(|&other| other == card as i64).unwrap_or(0),
        };
        let slots = usize::from(loaded.piles[to].slots).min(self.lists.length(to));
        let stacked = usize::from(loaded.piles[to].is_stacked) * self.lists.length(to);
        // A seat that may mistake the card looks at all others.
        let compared = match self.memory.watchful & !self.cards[card].known {
            0 => 0,
            _ if self.memory.trail(card).may_hold.count_ones() > 1 => self.cards.len(),
            _ => 0,
        };
        let touched = touched + stacked + compared + self.memory.facts.len();
        steps::DETOUR + steps::to_scan(2 * touched + loaded.layout.stride) + steps::to_sort(slots)
    }

    fn free_slot(&self, pile: &Pile, card: usize, to: usize, place: Option<i64>) -> Option<u16> {
        (1..=pile.slots)
            .filter(|&slot| place.is_none_or(|place| place == i64::from(slot)))
            .find(|&slot| [0, card as i64].contains(&self.card_at(pile, to, slot.into())))
    }

    pub fn card_at(&self, pile: &Pile, index: usize, place: i64) -> i64 {
        let cards = &self.lists[index];
        let found = if pile.slots > 0 {
            let slot_of = |card: &i64| i64::from(self.cards[*card as usize].slot);
            cards.binary_search_by_key(&place, slot_of).ok()
        } else {
            usize::try_from(place.saturating_sub(1)).ok()
        };
        found.and_then(|at| cards.get(at).copied()).unwrap_or(0)
    }

    /// The card's index in its pile, from the left or the bottom.
    pub fn index_of(&self, card: usize) -> Option<usize> {
        let pile = &self.lists[usize::from(self.cards[card].pile)];
        pile.iter().position(|&other| other == card as i64)
    }

    /// Does all of a move but the insertion into the new pile.
    #[inline(always)]
    fn carry(&mut self, loaded: &Loaded, card: usize, to: usize, viewers: u8) {
        let from = usize::from(self.cards[card].pile);
        let (source, target) = (&loaded.piles[from], &loaded.piles[to]);
        if source.is_watched && viewers != u8::MAX {
            self.move_unseen(loaded, card, to, viewers);
        }
        let newly_seen = viewers & !self.cards[card].known & self.memory.watchful;
        if newly_seen != 0 {
            self.recognise(loaded, card, newly_seen);
        }
        if !loaded.has_decks
            && source.holder != target.holder
            && self.cards[card].known | viewers == u8::MAX
        {
            self.change_hands(
                loaded,
                self.cards[card].design,
                source.holder,
                target.holder,
            );
        }
        self.lists.remove_card(from, card as i64);
        let state = &mut self.cards[card];
        self.memory.watchful |= state.known & !viewers;
        state.pile = to as u16;
        state.zone_sort = target.sort;
        state.known |= viewers;
        state.seen |= viewers;
        if target.holder != 0 {
            state.controller = target.holder;
        }
        if !(source.in_play && target.in_play) {
            state.arrival = self.progress.tick();
        }
        if state.has_handlers {
            self.update_listening(loaded, card);
        }
        if source.in_play && !target.in_play {
            self.reset(loaded, card, loaded.layout.reset_width);
        }
    }

    /// Shows a card to some seats.
    pub(super) fn reveal(&mut self, loaded: &Loaded, card: usize, seats: u8) {
        let newly_seen = seats & !self.cards[card].known;
        // A card that is only shown stays beside its copies, and is still told from them.
        let is_private = loaded.piles[usize::from(self.cards[card].pile)].is_private;
        if newly_seen & self.memory.watchful != 0 && !is_private {
            self.recognise(loaded, card, newly_seen & self.memory.watchful);
        }
        self.memory.watchful |= newly_seen;
        self.cards[card].known |= seats;
        self.cards[card].seen |= seats;
    }

    #[inline(always)]
    fn update_listening(&mut self, loaded: &Loaded, card: usize) {
        let state = &mut self.cards[card];
        let after = loaded.listens(state.design, state.zone_sort);
        let before = std::mem::replace(&mut state.listens, after);
        self.listeners.change(card, before, after);
    }

    /// Replaces a list by the cards along a route, of one player or of all, and counts them.
    pub(super) fn gather(
        &mut self,
        loaded: &Loaded,
        list: usize,
        route: &Route,
        player: Option<u8>,
    ) -> usize {
        self.lists.clear(list);
        for pile in route.piles(self.progress.active) {
            if player.is_none_or(|player| player == loaded.piles[pile].holder) {
                self.lists.append(list, pile);
            }
        }
        if loaded.program.order == Order::ByArrival {
            self.lists[list].sort_by_key(|&card| self.cards[card as usize].arrival);
        }
        self.lists.length(list)
    }
}
