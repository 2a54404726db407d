//! The order in which the cards of several zones come.

use evc_bytecode::{Order, Program, ZoneSet};

use super::loaded::{Layout, Loaded};
use super::steps;

/// The piles of some zones in the game's order, for each player who may be active. An order by
/// arrival is left to whoever follows the route.
pub(super) struct Route {
    piles: Vec<u16>,
    length: usize,
}

impl Route {
    pub fn new(program: &Program, layout: &Layout, zones: ZoneSet) -> Self {
        let seats = program.turns.max_seats;
        let mut piles = Vec::new();
        for active in 1..=seats {
            let holders = (active..=seats).chain(1..active).chain([0]);
            let mut stops: Vec<_> = holders
                .flat_map(|holder| zones.iter().map(move |zone| (zone, holder)))
                .filter(|&(zone, holder)| program.zones[zone.index()].shared == (holder == 0))
                .collect();
            if program.order == Order::ByZone {
                stops.sort_by_key(|&(zone, _)| zone);
            }
            piles.extend((stops.iter()).map(|&(zone, holder)| layout.pile(zone, holder) as u16));
        }
        Self {
            length: piles.len() / seats,
            piles,
        }
    }

    /// What it takes to gather so many cards along it.
    pub fn steps(&self, loaded: &Loaded, cards: usize) -> i64 {
        self.length as i64
            + match loaded.program.order {
                Order::ByArrival => steps::to_sort(cards),
                _ => cards as i64,
            }
    }

    #[inline]
    pub fn piles(&self, active: u8) -> impl Iterator<Item = usize> {
        let piles = &self.piles[usize::from(active - 1) * self.length..][..self.length];
        piles.iter().map(|&pile| pile.into())
    }
}
