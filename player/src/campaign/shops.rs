//! Buying, selling and swapping. A card that one of the player's decks needs is never given away.

use evc_terms::names::counted;

use super::{Campaign, Result, Shop, Swap, refuse};

impl Campaign {
    pub fn can_buy(&self, shop: &str, card: &str) -> Result<()> {
        self.price_to_pay(shop, card).map(drop)
    }

    pub fn buy(&mut self, shop: &str, card: &str) -> Result<()> {
        let price = self.price_to_pay(shop, card)?;
        self.change(|progress| {
            progress.money -= price;
            progress.gain(card, 1);
        })
    }

    pub fn can_sell(&self, shop: &str, card: &str) -> Result<()> {
        self.price_to_get(shop, card).map(drop)
    }

    pub fn sell(&mut self, shop: &str, card: &str) -> Result<()> {
        let offer = self.price_to_get(shop, card)?;
        self.change(|progress| {
            progress.give_away(card, 1);
            progress.earn(offer);
        })
    }

    /// The index is into the shop's swaps.
    pub fn can_swap(&self, shop: &str, index: usize) -> Result<()> {
        self.possible_swap(shop, index).map(drop)
    }

    pub fn swap(&mut self, shop: &str, index: usize) -> Result<()> {
        let swap = self.possible_swap(shop, index)?.clone();
        self.change(|progress| {
            for (card, copies) in &swap.give {
                progress.give_away(card, *copies);
            }
            progress.gain(&swap.get, 1);
        })
    }

    fn visit(&self, name: &str) -> Result<&Shop> {
        match self.story.shop(name) {
            Some(shop) if self.is_open(&shop.room) => Ok(shop),
            Some(shop) => refuse(format!("The way to {} is locked.", shop.room)),
            None => refuse(format!("There is no shop called {name}.")),
        }
    }

    fn price_to_pay(&self, shop: &str, card: &str) -> Result<u64> {
        match self
            .visit(shop)?
            .stock
            .iter()
            .find(|(name, _)| name == card)
        {
            Some(&(_, price)) if price <= self.money() => Ok(price),
            Some(&(_, price)) => {
                let (price, money) = (self.story.price(price), self.money());
                refuse(format!("{card} costs {price}, and you have {money}."))
            }
            None => refuse(format!("{shop} does not sell {card}.")),
        }
    }

    fn price_to_get(&self, shop: &str, card: &str) -> Result<u64> {
        let buys = self.visit(shop)?.buys;
        let Some(offer) = self.story.offer(card).filter(|_| buys) else {
            return refuse(format!("{shop} does not buy {card}."));
        };
        self.require_spare(card, 1).map(|()| offer)
    }

    fn possible_swap(&self, shop: &str, index: usize) -> Result<&Swap> {
        let Some(swap) = self.visit(shop)?.swaps.get(index) else {
            return refuse(format!("{shop} offers no such swap."));
        };
        (swap.give.iter()).try_for_each(|(card, copies)| self.require_spare(card, *copies))?;
        Ok(swap)
    }

    fn require_spare(&self, card: &str, copies: u32) -> Result<()> {
        let owned = self.owned(card);
        if owned < copies {
            let needed = counted(copies as usize, "copy");
            return refuse(format!("It takes {needed} of {card}, and you own {owned}."));
        }
        if self.spare(card) < copies {
            return refuse(format!("Take {card} out of your decks first."));
        }
        Ok(())
    }
}
