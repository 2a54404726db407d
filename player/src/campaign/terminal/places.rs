//! The map, its rooms, and the shops in them.

use std::io;

use evc_terms::names::listed;

use super::Visit;
use crate::campaign::{Room, Shop};

enum Someone {
    Opponent(String),
    Shop(Shop),
}

enum Counter {
    Buy,
    Sell,
    Swap,
}

impl Visit<'_, '_> {
    pub(super) fn map(&mut self) -> io::Result<()> {
        loop {
            let rooms = self.campaign.story().rooms.iter();
            let rows = rooms.map(|room| (self.room_label(room), room.clone()));
            match self.console.choose("Map", rows.collect())? {
                Some(room) if self.campaign.is_open(&room.name) => self.room(&room)?,
                Some(room) => self.console.say(&self.room_label(&room))?,
                None => return Ok(()),
            }
        }
    }

    fn room_label(&self, room: &Room) -> String {
        let (story, name) = (self.campaign.story(), &room.name);
        if !self.campaign.is_open(name) {
            let doors = story.doors.iter();
            let mut doors = (doors.clone().filter(|door| door.to == *name))
                .chain(doors.filter(|door| door.from == *name));
            let lock = doors.find_map(|door| self.campaign.lock(door));
            return lock.map_or(format!("{name} (locked)"), |lock| {
                format!("{name} ({lock})")
            });
        }
        let opponents = story.opponents_in(name).map(|opponent| &opponent.name);
        let shops = story.shops_in(name).map(|shop| &shop.name);
        match listed(&opponents.chain(shops).collect::<Vec<_>>(), "and") {
            nobody if nobody.is_empty() => name.clone(),
            present => format!("{name}: {present}"),
        }
    }

    fn room(&mut self, room: &Room) -> io::Result<()> {
        self.console.say(&room.about)?;
        // After the last win the ending is chosen at once, in the first menu.
        while self.campaign.endings().is_empty() {
            let story = self.campaign.story();
            let opponents = story.opponents_in(&room.name).map(|opponent| {
                let (name, standing) = (&opponent.name, self.campaign.standing(&opponent.name));
                let label = match (standing.obstacle, standing.wins) {
                    (Some(obstacle), _) => format!("{name}. {obstacle}"),
                    (None, 0) => name.clone(),
                    (None, _) => format!("{name} (beaten)"),
                };
                (label, Someone::Opponent(name.clone()))
            });
            let shops = story.shops_in(&room.name);
            let shops = shops.map(|shop| (shop.name.clone(), Someone::Shop(shop.clone())));
            match (self.console).choose(&room.name, opponents.chain(shops).collect())? {
                Some(Someone::Opponent(name)) => self.meet(&name)?,
                Some(Someone::Shop(shop)) => self.shop(&shop)?,
                None => return Ok(()),
            }
        }
        self.offer_endings()
    }

    fn shop(&mut self, shop: &Shop) -> io::Result<()> {
        self.console.scene(&shop.greeting)?;
        loop {
            let counters = [
                (!shop.stock.is_empty()).then(|| ("Buy".into(), Counter::Buy)),
                shop.buys.then(|| ("Sell".into(), Counter::Sell)),
                (!shop.swaps.is_empty()).then(|| ("Swap".into(), Counter::Swap)),
            ];
            match (self.console).choose(&shop.name, counters.into_iter().flatten().collect())? {
                Some(Counter::Buy) => while self.buy(shop)? {},
                Some(Counter::Sell) => while self.sell(shop)? {},
                Some(Counter::Swap) => while self.swap(shop)? {},
                None => return Ok(()),
            }
        }
    }

    fn purse(&self) -> String {
        let money = self.campaign.story().price(self.campaign.money());
        format!("You have {money}")
    }

    /// Each of these says whether the person is still at the counter.
    fn buy(&mut self, shop: &Shop) -> io::Result<bool> {
        let rows = shop.stock.iter().map(|(card, price)| {
            let (price, owned) = (
                self.campaign.story().price(*price),
                self.campaign.owned(card),
            );
            (format!("{card}, {price} (you own {owned})"), card)
        });
        let Some(card) = self.console.choose(&self.purse(), rows.collect())? else {
            return Ok(false);
        };
        if self.attempt(|c| c.buy(&shop.name, card))?.is_some() {
            self.console.good_news(&format!("You buy {card}."))?;
        }
        Ok(true)
    }

    fn sell(&mut self, shop: &Shop) -> io::Result<bool> {
        let story = self.campaign.story();
        let rows = self
            .campaign
            .collection()
            .into_iter()
            .filter_map(|(card, _)| {
                let (offer, spare) = (story.price(story.offer(card)?), self.campaign.spare(card));
                (spare > 0).then(|| (format!("{card}, {offer} ({spare} spare)"), card.to_owned()))
            });
        let Some(card) = self.console.choose(&self.purse(), rows.collect())? else {
            return Ok(false);
        };
        if self.attempt(|c| c.sell(&shop.name, &card))?.is_some() {
            self.console.say(&format!("You sell {card}."))?;
        }
        Ok(true)
    }

    fn swap(&mut self, shop: &Shop) -> io::Result<bool> {
        let rows = shop.swaps.iter().enumerate().map(|(index, swap)| {
            let given = swap.give.iter().map(|(card, copies)| {
                format!("{copies} {card} ({} spare)", self.campaign.spare(card))
            });
            let given = listed(&given.collect::<Vec<_>>(), "and");
            (format!("{} for {given}", swap.get), index)
        });
        let Some(index) = self.console.choose("Swaps", rows.collect())? else {
            return Ok(false);
        };
        if self.attempt(|c| c.swap(&shop.name, index))?.is_some() {
            (self.console).good_news(&format!("You get {}.", shop.swaps[index].get))?;
        }
        Ok(true)
    }
}
