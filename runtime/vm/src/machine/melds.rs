//! Finds the best way to lay cards in sets and runs.
//!
//! It lists every meld that the cards could form. Then the first card is either left over or in
//! one of its melds, and the same goes for the cards that remain.

use std::collections::HashMap;

use evc_bytecode::{MeldPart, MeldShape};

/// The most cards that are laid at once. A set of them is the bits of one number.
pub const MAX_MELDED: usize = 128;
/// The most melds and partial lays that one search looks at.
const MAX_WORK: usize = 1_000_000;

/// Some of the cards that are not wild, as bits, and a number of wild ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cards {
    natural: u128,
    wild: usize,
}

/// What the leftovers cost, and how many they are.
type Loss = (i64, usize);

pub(super) struct Search<'a> {
    /// For each card, as [`Instruction::Meld`](evc_bytecode::Instruction::Meld) has them.
    keys: Vec<&'a [i64]>,
    /// The dearest is used first.
    wild: Vec<usize>,
    all: Cards,
    melds: Vec<Cards>,
    /// The least loss of some cards, and the meld that their first is then in.
    best: HashMap<Cards, (Loss, Option<Cards>)>,
    pub work: usize,
}

fn bits(set: u128) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as usize)
}

impl Cards {
    fn size(self) -> usize {
        self.natural.count_ones() as usize + self.wild
    }

    fn with(self, card: usize) -> Self {
        Self {
            natural: self.natural | 1 << card,
            ..self
        }
    }

    fn with_wild(self) -> Self {
        Self {
            wild: self.wild + 1,
            ..self
        }
    }

    fn without(self, some: Self) -> Option<Self> {
        let wild = self.wild.checked_sub(some.wild)?;
        let natural = self.natural & !some.natural;
        (some.natural & !self.natural == 0).then_some(Self { natural, wild })
    }

    fn first(self) -> Self {
        Self {
            natural: self.natural & self.natural.wrapping_neg(),
            wild: 0,
        }
    }
}

impl<'a> Search<'a> {
    /// None, here and below, if there are too many cards or ways to lay them.
    pub fn new(keys: &'a [i64], shapes: &[MeldShape]) -> Option<Self> {
        let keys = Vec::from_iter(keys.chunks_exact(2 + 2 * shapes.len()));
        (keys.len() <= MAX_MELDED).then_some(())?;
        let (mut wild, natural): (Vec<usize>, Vec<usize>) =
            (0..keys.len()).partition(|&card| keys[card][1] != 0);
        wild.sort_by_key(|&card| std::cmp::Reverse(keys[card][0]));
        let all = Cards {
            natural: 0,
            wild: wild.len(),
        };
        let mut search = Self {
            all: natural.iter().copied().fold(all, Cards::with),
            keys,
            wild,
            melds: Vec::new(),
            best: HashMap::new(),
            work: 0,
        };
        for (index, shape) in shapes.iter().enumerate() {
            for &card in &natural {
                let key = &search.keys[card][2 + 2 * index..];
                search.grow(
                    (index, shape),
                    Cards::default().with(card),
                    (key[0], key[1]),
                )?;
            }
        }
        Some(search)
    }

    fn count_work(&mut self) -> Option<()> {
        self.work += 1;
        (self.work <= MAX_WORK).then_some(())
    }

    /// Lists the melds that begin with these cards, the last of which has this number and group.
    fn grow(
        &mut self,
        (index, shape): (usize, &MeldShape),
        meld: Cards,
        (number, group): (i64, i64),
    ) -> Option<()> {
        self.count_work()?;
        if meld.size() >= shape.fewest as usize {
            self.melds.push(meld);
        }
        if meld.size() >= shape.most as usize {
            return Some(());
        }
        let next = (number.saturating_add(shape.is_run.into()), group);
        for card in bits(self.all.natural & !meld.natural) {
            let key = &self.keys[card][2 + 2 * index..];
            // A set is listed in one order only.
            let is_in_order = shape.is_run || (meld.wild == 0 && meld.natural >> card == 0);
            if (key[0], key[1]) == next && is_in_order {
                self.grow((index, shape), meld.with(card), next)?;
            }
        }
        if meld.wild < self.all.wild {
            self.grow((index, shape), meld.with_wild(), next)?;
        }
        Some(())
    }

    fn least_loss(&mut self, cards: Cards) -> Option<Loss> {
        let add = |(cost, count): Loss, more: i64| (cost.saturating_add(more), count + 1);
        let Some(first) = bits(cards.natural).next() else {
            let left = self.wild.iter().rev().take(cards.wild);
            return Some(left.map(|&card| self.keys[card][0]).fold((0, 0), add));
        };
        if let Some(&(loss, _)) = self.best.get(&cards) {
            return Some(loss);
        }
        let rest = self.least_loss(cards.without(cards.first())?)?;
        let mut best = (add(rest, self.keys[first][0]), None);
        for index in 0..self.melds.len() {
            self.count_work()?;
            let meld = self.melds[index];
            if let Some(rest) = cards
                .without(meld)
                .filter(|_| meld.first() == cards.first())
            {
                let loss = self.least_loss(rest)?;
                best = if loss < best.0 {
                    (loss, Some(meld))
                } else {
                    best
                };
            }
        }
        self.best.insert(cards, best);
        Some(best.0)
    }

    /// The indices of the cards in that part of the best lay, as bits.
    pub fn part(&mut self, part: MeldPart) -> Option<u128> {
        let with_wild =
            |cards: Cards, wild: &[usize]| wild.iter().copied().fold(cards, Cards::with).natural;
        if part == MeldPart::Whole {
            let is_meld = self.melds.contains(&self.all);
            return Some(if is_meld {
                with_wild(self.all, &self.wild)
            } else {
                0
            });
        }
        self.least_loss(self.all)?;
        let (mut rest, mut leftovers) = (self.all, Cards::default());
        while let Some(&(_, meld)) = self.best.get(&rest) {
            match meld {
                Some(meld) if part == MeldPart::FirstMeld => {
                    return Some(with_wild(meld, &self.wild[..meld.wild]));
                }
                Some(_) => {}
                None => leftovers.natural |= rest.first().natural,
            }
            rest = rest.without(meld.unwrap_or(rest.first()))?;
        }
        Some(match part {
            MeldPart::FirstMeld => 0,
            _ => with_wild(leftovers, &self.wild[self.wild.len() - rest.wild..]),
        })
    }
}
