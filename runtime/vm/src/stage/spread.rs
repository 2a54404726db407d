//! How the cards of a zone are spread out for a person: in which order, and which lie together.
//!
//! The order goes by what is printed on the cards that the viewer knows, and so tells nothing.

use evc_bytecode::{AttributeId, DesignId, Exposure, Holder, Shape, Sort, Visibility, ZoneId};

use evc_looks::playmat::Sorting;

use crate::{CardView, Decision, Rules, Viewer};

/// A card that is not known has none, and comes after the others.
type SortKey = (bool, Vec<i64>);

impl Rules {
    /// The cards' indices, from the left. Each list is one card, or one stack.
    pub fn spread<'c>(
        &self,
        zone: ZoneId,
        cards: impl IntoIterator<Item = &'c CardView>,
    ) -> Vec<Vec<usize>> {
        let names = Vec::from_iter(cards.into_iter().map(|card| card.card.as_deref()));
        let is_stacked = self.zone(zone).shape == Shape::Stacks;
        let mut lots: Vec<Vec<usize>> = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let mut stacks = lots.iter_mut().rev().take_while(|_| is_stacked);
            match stacks.find(|stack| names[stack[0]] == *name) {
                Some(stack) => stack.push(index),
                None => lots.push(vec![index]),
            }
        }
        let order = self.order_of(zone);
        if !order.by.is_empty() {
            let design = |lot: &[usize]| Some(self.find_card(names[lot[0]]?)?.id);
            lots.sort_by_cached_key(|lot| self.sort_key(&order, design(lot)));
        }
        lots
    }

    /// What the table sorts it by. Left to itself, it sorts a hand of cards with suits and ranks.
    fn order_of(&self, zone: ZoneId) -> Sorting {
        let (table, form) = (self.playmat(), self.zone(zone));
        if let Some(sorting) = table.sortings.iter().find(|it| it.zone == zone) {
            return sorting.clone();
        }
        let is_hand = (form.shape, form.visibility) == (Shape::Row, Visibility::Holder);
        let is_placed = table.player_rows.iter().flatten().any(|it| it.zone == zone);
        let suit_and_rank = || {
            let suit = self.on_every_card(|sort| matches!(sort, Sort::Choice(_) | Sort::Tags(_)));
            Some(vec![
                suit?,
                self.on_every_card(|sort| sort == Sort::Number)?,
            ])
        };
        let is_free = is_hand && !form.in_play && !is_placed && !self.has_decks();
        Sorting {
            zone,
            by: is_free.then(suit_and_rank).flatten().unwrap_or_default(),
            lowest: None,
        }
    }

    /// The first value of such a sort that all cards show.
    fn on_every_card(&self, fits: impl Fn(Sort) -> bool) -> Option<AttributeId> {
        let mut attributes = (0..).map(AttributeId).zip(self.attributes());
        let is_printed = |id| {
            (self.cards()).all(|card| card.design().printed.iter().any(|(other, _)| *other == id))
        };
        let found = attributes.find(|(id, it)| {
            (it.holder, it.exposure) == (Holder::Card, Exposure::Shown)
                && fits(it.sort)
                && is_printed(*id)
        });
        found.map(|(id, _)| id)
    }

    fn sort_key(&self, order: &Sorting, design: Option<DesignId>) -> SortKey {
        let Some(design) = design.filter(|_| !order.by.is_empty()) else {
            return (true, Vec::new());
        };
        let printed = &self.design(design).printed;
        let value = |id: &AttributeId| printed.iter().find(|it| it.0 == *id).map_or(0, |it| it.1);
        let mut values = Vec::from_iter(order.by.iter().map(value));
        if let Some(last) = values
            .last_mut()
            .filter(|last| Some(**last) == order.lowest)
        {
            *last = i64::MIN;
        }
        values.push(design.value());
        (false, values)
    }
}

impl Decision<'_> {
    /// All options, where those about the cards of a zone are in the order of its spread.
    pub fn shown_order(&self) -> Vec<usize> {
        let (rules, board) = (&self.game.rules, &self.game.machine.board);
        let card = |option: usize| {
            let offer = self.offers[option];
            let is_card = rules.labels()[offer.label.index()].value == Some(Sort::Card);
            is_card.then(|| &board.cards[offer.value as usize])
        };
        let group = |option: usize| (self.offers[option].label, card(option).map(|it| it.pile));
        let mut options = Vec::from_iter(0..self.offers.len());
        for run in options.chunk_by_mut(|&one, &next| group(one) == group(next)) {
            let zone =
                card(run[0]).and_then(|it| rules.loaded().piles[usize::from(it.pile)].zone());
            let Some(zone) = zone else {
                continue;
            };
            // The rules may offer them by arrival. Out of play, their places may be a secret.
            if rules.zone(zone).in_play {
                run.sort_by_cached_key(|&option| {
                    board.index_of(self.offers[option].value as usize)
                });
            }
            let order = rules.order_of(zone);
            run.sort_by_cached_key(|&option| {
                let known = card(option).filter(|it| Viewer::Seat(self.seat()).knows(it.known));
                let design = known.and_then(|it| DesignId::from_value(it.design.into()));
                rules.sort_key(&order, design)
            });
        }
        options
    }
}
