//! One viewer's ids for cards, each of which lasts for as long as the viewer can follow its card.
//!
//! A card can be followed while it is known, or lies where its back tells it from the others. The
//! ids are counted as they are first given, and so say nothing else.

use std::collections::HashMap;

use evc_bytecode::{Sort, ZoneId};

use crate::event::Teller;
use crate::machine::{Entry, Happening, Sighting, Slip};
use crate::{Decision, Event, Game, View, Viewer};

/// Ids by the card's row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ids {
    pub by_row: HashMap<u16, u32>,
    pub issued: u32,
}

impl Ids {
    pub fn of(&mut self, row: u16) -> u32 {
        *self.by_row.entry(row).or_insert_with(|| {
            self.issued += 1;
            self.issued
        })
    }

    /// Drops those that the viewer has lost track of here.
    pub fn follow(&mut self, entry: &Entry, viewer: Viewer) {
        let (Happening::Slipped(slips), false) = (&entry.happening, viewer == Viewer::Referee)
        else {
            return;
        };
        let is_own = |slip: &&Slip| match viewer {
            Viewer::Seat(_) => viewer.knows(slip.seats),
            _ => slip.taken_for_it.is_none(),
        };
        for slip in slips.iter().filter(is_own) {
            let id = self.by_row.remove(&slip.card);
            self.by_row.extend(slip.taken_for_it.zip(id));
        }
    }
}

/// Reads one game's events for one viewer, and keeps their ids.
#[derive(Clone, Debug)]
pub struct Follower {
    viewer: Viewer,
    ids: Ids,
    /// Of each event so far, the index of its entry and its ids.
    events: Vec<(usize, Vec<Option<u32>>)>,
    entries_read: usize,
}

impl Follower {
    pub fn new(viewer: Viewer) -> Self {
        Self {
            viewer,
            ids: Ids::default(),
            events: Vec::new(),
            entries_read: 0,
        }
    }

    /// The events from this one on, and how many there are in all.
    pub fn events(&mut self, game: &Game, since: usize) -> (Vec<Event>, usize) {
        self.catch_up(game);
        let (teller, entries) = (self.teller(game), game.entries_since(Default::default()));
        let told = self.events.iter().skip(since).filter_map(|(at, ids)| {
            let (event, _) = teller.event(&entries[*at])?;
            let ids = ids.clone();
            Some(Event { ids, ..event })
        });
        (told.collect(), self.events.len())
    }

    pub fn view(&mut self, game: &Game) -> View {
        self.catch_up(game);
        let (loaded, board) = (game.rules.loaded(), &game.machine.board);
        let mut view = game.view(self.viewer);
        let sides = [&mut view.shared].into_iter().chain(&mut view.players);
        for (player, side) in sides.enumerate() {
            for (zone, form) in (0..).map(ZoneId).zip(&loaded.program.zones) {
                let rows = &board.lists[loaded.layout.pile(zone, player)];
                let cards = side.zones.get_mut(&form.name).into_iter().flatten();
                for (card, &row) in cards.zip(rows) {
                    card.id = self.id(game, board.sighting(row as usize));
                }
            }
        }
        view
    }

    /// For each option, the id of its card.
    pub fn option_ids(&mut self, decision: Decision<'_>) -> Vec<Option<u32>> {
        let game = decision.game;
        self.catch_up(game);
        let ids = decision.offers.iter().map(|offer| {
            let is_card =
                game.rules.program().labels[offer.label.index()].value == Some(Sort::Card);
            let card = is_card.then(|| game.machine.board.sighting(offer.value as usize))?;
            self.id(game, card)
        });
        ids.collect()
    }

    fn teller<'a>(&self, game: &'a Game) -> Teller<'a> {
        Teller {
            rules: &game.rules,
            viewer: self.viewer,
        }
    }

    fn can_follow(&self, game: &Game, card: Sighting) -> bool {
        let is_laid_out = game.rules.loaded().piles[card.pile].is_laid_out();
        card.design != 0 && (self.viewer.knows(card.known) || is_laid_out)
    }

    fn id(&mut self, game: &Game, card: Sighting) -> Option<u32> {
        self.can_follow(game, card).then(|| self.ids.of(card.id))
    }

    fn catch_up(&mut self, game: &Game) {
        let entries = game.entries_since(Default::default());
        for (at, entry) in entries.iter().enumerate().skip(self.entries_read) {
            self.ids.follow(entry, self.viewer);
            if let Happening::Omitted = entry.happening {
                self.ids.by_row.clear();
            }
            if self.teller(game).event(entry).is_some() {
                let ids = self.ids_in(game, entry);
                self.events.push((at, ids));
            }
        }
        self.entries_read = entries.len();
    }

    fn ids_in(&mut self, game: &Game, entry: &Entry) -> Vec<Option<u32>> {
        let labels = &game.rules.program().labels;
        match entry.happening {
            // Its back is seen as it goes.
            Happening::Moved { card, .. } if !self.can_follow(game, card) => {
                vec![self.ids.by_row.remove(&card.id)]
            }
            Happening::Chose { label, player, .. }
                if labels[label.index()].secret
                    && self.viewer != Viewer::Seat(usize::from(player) - 1) =>
            {
                Vec::new()
            }
            ref other => other
                .cards()
                .into_iter()
                .map(|card| self.id(game, card))
                .collect(),
        }
    }
}
