//! Makes the decks that a search tries. Every one is legal, and begins with the cards it must have.

use evc_bytecode::DesignId;
use evc_vm::{Generator, Rules, Seed};

use crate::decks::{Cards, DeckMaker, Pool};

#[derive(Debug)]
pub(super) struct Breeder {
    maker: DeckMaker,
    pub pool: Pool,
    core: Cards,
    /// A legal deck with the core, for when chance finds none.
    example: Cards,
    /// For each design, the cards of the pool that go with it. Combinations are found among those.
    like: Vec<Cards>,
}

impl Breeder {
    pub fn new(
        rules: &Rules,
        maker: DeckMaker,
        pool: Pool,
        core: &[DesignId],
    ) -> Result<Self, String> {
        let is_in_pool = |card: &DesignId| pool.cards.binary_search(card).is_ok();
        for (index, card) in core.iter().enumerate() {
            let name = rules.card_with(*card).name();
            if !is_in_pool(card) {
                return Err(format!("`{name}` cannot be put in this deck"));
            }
            if !maker.limits.has_room(&core[..index], *card) {
                return Err(format!(
                    "the deck rules leave no room for another `{name}` among the cards that were asked for"
                ));
            }
        }
        let example = maker.try_around(core, &pool.cards, &mut Generator::new(Seed(0)));
        let mut like = vec![Cards::new(); rules.designs().len()];
        for &card in &pool.cards {
            like[card.index()] = rules.cards_like(card);
            like[card.index()].retain(is_in_pool);
        }
        Ok(Self {
            example: example.ok_or("no legal deck has all the cards that were asked for")?,
            core: core.to_vec(),
            maker,
            pool,
            like,
        })
    }

    pub fn fresh(&self, random: &mut Generator) -> Cards {
        (self.maker.try_around(&self.core, &self.pool.cards, random))
            .unwrap_or_else(|| self.example.clone())
    }

    /// A random deck that has been changed so often that it is mostly of promising cards.
    pub fn promising(&self, favourites: &[DesignId], random: &mut Generator) -> Cards {
        let mut deck = self.fresh(random);
        for _ in 0..2 * deck.len() {
            self.mutate(&mut deck, favourites, random);
        }
        deck
    }

    /// Some cards of one parent in the places of another's, and a few new ones.
    pub fn child(
        &self,
        parents: &[Cards],
        favourites: &[DesignId],
        random: &mut Generator,
    ) -> Cards {
        let [first, second] = [(); 2].map(|()| &parents[near_start(parents.len(), 2, random)]);
        let mut deck = first.clone();
        if random.below(2) == 0 {
            self.cross(&mut deck, second, random);
        }
        for _ in 0..=random.below(3) {
            self.mutate(&mut deck, favourites, random);
        }
        deck
    }

    /// What both parents have is kept.
    fn cross(&self, deck: &mut Cards, other: &[DesignId], random: &mut Generator) {
        let mut gifts = other.to_vec();
        let mut places = Vec::new();
        for (place, card) in deck.iter().enumerate() {
            match gifts.iter().position(|gift| gift == card) {
                Some(shared) => _ = gifts.swap_remove(shared),
                None => places.push(place),
            }
        }
        random.shuffle(&mut gifts);
        random.shuffle(&mut places);
        for (&place, &gift) in places.iter().zip(&gifts).step_by(2) {
            self.maker.replace(deck, place, gift);
        }
    }

    fn mutate(&self, deck: &mut Cards, favourites: &[DesignId], random: &mut Generator) {
        let models = deck.clone();
        self.maker.vary(deck, self.core.len(), random, |random| {
            let model = models[random.below(models.len())];
            let like = &self.like[model.index()];
            match random.below(10) {
                0..3 => model,
                3..5 if !like.is_empty() => like[random.below(like.len())],
                _ => favourites[near_start(favourites.len(), 8, random)],
            }
        });
    }
}

/// A random index, which is the lowest of several draws.
fn near_start(length: usize, draws: usize, random: &mut Generator) -> usize {
    (0..draws).map(|_| random.below(length)).min().unwrap_or(0)
}
