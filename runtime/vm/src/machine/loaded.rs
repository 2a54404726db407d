//! A program, laid out for speed. It is immutable, and shared by all its games.

use std::sync::{Arc, OnceLock};

use evc_bytecode::{AttributeId, DesignId, Holder, Program, Shape, Storage, Visibility, ZoneId};

use super::hook_index::{HookIndex, hook_indices};
use super::lower::{Code, lower};
use crate::deck_limits::{DeckLimits, cards_like};

/// The kind of "nothing", which no zone holds.
pub(super) const NO_KIND: u8 = 63;

pub(crate) struct Loaded {
    pub program: Program,
    pub layout: Layout,
    /// One row for each design, after a row of zeros for nothing.
    pub printed: Vec<i64>,
    /// The hooks that each design listens to in each sort of zone, as bits.
    listens: Vec<u64>,
    pub(super) hooks: Vec<HookIndex>,
    /// The bits of the hooks that the rules themselves listen to.
    pub always_audible: u64,
    pub piles: Vec<Pile>,
    pub has_decks: bool,
    /// Without it, each stored instruction becomes one operation.
    pub is_optimised: bool,
    /// For games without a trace, and for those with one.
    codes: [OnceLock<Code>; 2],
    /// Each guess at a deck needs these.
    deck_limits: OnceLock<Arc<DeckLimits>>,
    cards_like: Vec<OnceLock<Arc<[DesignId]>>>,
}

/// Where things are in a board. Its rows are nothing, the players, the game, and then the cards.
pub(crate) struct Layout {
    columns: Vec<usize>,
    pub stride: usize,
    /// A card's first columns are reset when it leaves play, the next are kept, and the rest
    /// are only printed.
    pub reset_width: usize,
    pub stored_width: usize,
    pub printed_width: usize,
    pub game_row: usize,
}

/// One player's zone, or a shared one. Pile 0 is nowhere.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pile {
    pub holds: u64,
    /// One more than its zone's index.
    pub sort: u8,
    /// The player whose it is, or 0.
    pub holder: u8,
    /// The seats that see into it, as bits.
    pub viewers: u8,
    pub in_play: bool,
    pub is_private: bool,
    pub is_spent: bool,
    pub slots: u16,
    pub is_stacked: bool,
    /// The kinds that a move simply puts on top of it.
    pub(super) takes_on_top: u64,
    /// A card that leaves it needs the [memory](super::memory): it is private, or it is nowhere.
    pub(super) is_watched: bool,
}

impl Pile {
    /// Whether anybody can tell its cards apart by where they lie, even from their backs.
    pub fn is_laid_out(&self) -> bool {
        !self.is_private && (self.viewers != 0 || self.slots > 0 || self.in_play)
    }

    pub fn zone(&self) -> Option<ZoneId> {
        self.sort.checked_sub(1).map(|index| ZoneId(index.into()))
    }
}

/// The bit of a player in a set of seats.
pub(crate) fn seat_bit(player: u8) -> u8 {
    ((1u16 << player) >> 1) as u8
}

/// The seats in a set, from 0.
pub(crate) fn seats_in(set: u8) -> impl Iterator<Item = usize> {
    (0..evc_bytecode::MAX_SEATS).filter(move |seat| set >> seat & 1 != 0)
}

impl Layout {
    fn new(program: &Program) -> Self {
        let mut columns = vec![0; program.attributes.len()];
        let mut place = |holder: Holder, storage: Option<Storage>, mut next: usize| {
            for (column, attribute) in columns.iter_mut().zip(&program.attributes) {
                if attribute.holder == holder && storage.is_none_or(|s| s == attribute.storage) {
                    *column = next;
                    next += 1;
                }
            }
            next
        };
        let reset_width = place(Holder::Card, Some(Storage::Stored), 0);
        let stored_width = place(Holder::Card, Some(Storage::Kept), reset_width);
        let printed_width = place(Holder::Card, Some(Storage::Printed), stored_width);
        let others = place(Holder::Player, None, 0).max(place(Holder::Game, None, 0));
        Self {
            columns,
            stride: stored_width.max(others),
            reset_width,
            stored_width,
            printed_width,
            game_row: program.turns.max_seats + 1,
        }
    }

    pub fn column(&self, attribute: AttributeId) -> usize {
        self.columns[attribute.index()]
    }

    pub fn first_card(&self) -> usize {
        self.game_row + 1
    }

    /// A shared zone is player 0's.
    pub fn pile(&self, zone: ZoneId, player: usize) -> usize {
        1 + zone.index() * self.game_row + player
    }
}

impl Loaded {
    pub fn deck_limits(&self) -> Arc<DeckLimits> {
        let make = || Arc::new(DeckLimits::new(&self.program));
        self.deck_limits.get_or_init(make).clone()
    }

    pub fn cards_like(&self, model: DesignId) -> Arc<[DesignId]> {
        let make = || cards_like(&self.program, model).into();
        self.cards_like[model.index()].get_or_init(make).clone()
    }

    /// The program has been verified.
    pub fn new(program: Program) -> Self {
        let layout = Layout::new(&program);
        let hooks = hook_indices(&program, &layout);
        let rows = program.designs.len() + 1;
        let sorts = program.zones.len() + 1;
        let mut printed = vec![0; rows * layout.printed_width];
        let mut listens = vec![0; rows * sorts];
        for (row, design) in (1..).zip(&program.designs) {
            for &(attribute, value) in &design.printed {
                printed[row * layout.printed_width + layout.column(attribute)] = value;
            }
            for handler in &design.handlers {
                for sort in (0..sorts).filter(|sort| handler.zones.0 >> sort & 1 != 0) {
                    listens[row * sorts + sort] |= hooks[handler.hook.index()].bit_of(handler);
                }
            }
        }
        Self {
            always_audible: (program.handlers.iter()).fold(0, |bits, handler| {
                bits | hooks[handler.hook.index()].own_bit
            }),
            piles: piles(&program),
            has_decks: program.deck_rules.zone.is_some(),
            is_optimised: true,
            codes: Default::default(),
            deck_limits: OnceLock::new(),
            cards_like: vec![OnceLock::new(); program.designs.len()],
            program,
            layout,
            printed,
            listens,
            hooks,
        }
    }

    /// It is made when it is first needed, so that checking a game does not pay for it.
    #[inline]
    pub(super) fn code(&self, is_traceable: bool) -> &Code {
        self.codes[usize::from(is_traceable)].get_or_init(|| lower(self, is_traceable))
    }

    #[inline]
    pub fn printed_row(&self, design: usize) -> &[i64] {
        let width = self.layout.printed_width;
        &self.printed[design * width..][..width]
    }

    #[inline]
    pub(super) fn listens(&self, design: u32, zone_sort: u8) -> u64 {
        self.listens[design as usize * (self.program.zones.len() + 1) + usize::from(zone_sort)]
    }

    pub(super) fn kind_of(&self, design: usize) -> u8 {
        (design.checked_sub(1)).map_or(NO_KIND, |index| self.program.designs[index].kind as u8)
    }
}

fn piles(program: &Program) -> Vec<Pile> {
    let mut piles = vec![Pile {
        is_watched: true,
        ..Pile::default()
    }];
    for (sort, zone) in (1..).zip(&program.zones) {
        for holder in 0..=program.turns.max_seats as u8 {
            let exists = zone.shared == (holder == 0);
            let holds = if exists {
                zone.holds & !(1 << NO_KIND)
            } else {
                0
            };
            let is_private = zone.visibility == Visibility::Holder;
            piles.push(Pile {
                holds,
                takes_on_top: match zone.shape {
                    Shape::Row | Shape::Pile => holds,
                    Shape::Slots(_) | Shape::Stacks => 0,
                },
                is_stacked: zone.shape == Shape::Stacks,
                is_watched: is_private,
                sort,
                holder,
                viewers: match zone.visibility {
                    Visibility::Everyone => u8::MAX,
                    Visibility::Holder => seat_bit(holder),
                    Visibility::Nobody => 0,
                    Visibility::AllButHolder => !seat_bit(holder),
                },
                in_play: zone.in_play,
                is_private,
                is_spent: zone.spent,
                slots: match zone.shape {
                    Shape::Slots(slots) => slots,
                    _ => 0,
                },
            });
        }
    }
    piles
}
