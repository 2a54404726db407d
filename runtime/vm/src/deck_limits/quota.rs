//! One limit on a deck, with all that it needs to know of each card at hand.

use std::collections::HashMap;

use evc_bytecode::{
    AttributeId, DeckLimit, DeckMeasure, Design, DesignId, Program, Sort, Standing,
};

/// Bounds on the cards of some sort that a deck has.
#[derive(Clone, Debug)]
pub struct Quota {
    /// For each design.
    members: Vec<bool>,
    measure: Measure,
    pub min: u32,
    pub max: u32,
    /// It holds only where each of these quotas has a card, or with `false` has none.
    pub(super) given: Vec<(usize, bool)>,
}

/// Each list has a number for each design.
#[derive(Clone, Debug)]
enum Measure {
    Cards,
    Total(Vec<i64>),
    DifferentValues(Vec<i64>),
    DifferentTags(Vec<i64>),
    /// The bounds are on the cards of each of these names.
    Copies(Vec<i64>),
}

impl Quota {
    /// Without its premises.
    pub(crate) fn of(program: &Program, limit: &DeckLimit, names: &[DesignId]) -> Self {
        let values = |id| Vec::from_iter(program.designs.iter().map(|it| printed_value(it, id)));
        let names = || names.iter().map(|name| name.value()).collect();
        let mut members = match limit.pool {
            Some(pool) => Self::counting(program, &program.pools[pool.index()]).members,
            None => vec![true; program.designs.len()],
        };
        let measure = match limit.measure {
            _ if limit.each => Measure::Copies(names()),
            DeckMeasure::Cards | DeckMeasure::Banned | DeckMeasure::Sideboard => Measure::Cards,
            DeckMeasure::Names => Measure::DifferentValues(names()),
            DeckMeasure::Total(id) => Measure::Total(values(id)),
            DeckMeasure::Variety(id) => {
                let (values, sort) = (values(id), program.attributes[id.index()].sort);
                // A card without a colour adds none, while a cost of 0 is a cost.
                for (is_member, &value) in members.iter_mut().zip(&values) {
                    *is_member &= value != 0 || sort == Sort::Number;
                }
                match sort {
                    Sort::Tags(_) => Measure::DifferentTags(values),
                    _ => Measure::DifferentValues(values),
                }
            }
        };
        Self {
            members,
            measure,
            min: limit.min,
            max: limit.max,
            given: Vec::new(),
        }
    }

    /// One without bounds.
    pub(super) fn counting(program: &Program, cards: &[DesignId]) -> Self {
        let mut members = vec![false; program.designs.len()];
        cards.iter().for_each(|card| members[card.index()] = true);
        Self {
            members,
            measure: Measure::Cards,
            min: 0,
            max: u32::MAX,
            given: Vec::new(),
        }
    }

    pub fn covers(&self, design: DesignId) -> bool {
        self.members[design.index()]
    }

    pub fn count(&self, deck: &[DesignId]) -> u32 {
        deck.iter().filter(|&&card| self.covers(card)).count() as u32
    }

    pub(super) fn counts_cards(&self) -> bool {
        matches!(self.measure, Measure::Cards)
    }

    /// Whether it only counts cards, and holds for every deck.
    pub fn is_plain(&self) -> bool {
        self.counts_cards() && self.given.is_empty()
    }

    /// Whether one more copy of the card would bring the deck nearer to the minimum.
    pub(crate) fn is_helped_by(&self, deck: &[DesignId], design: DesignId) -> bool {
        self.covers(design)
            && (self.counts_cards() || self.lack(&[deck, &[design]].concat()) < self.lack(deck))
    }

    /// How far the deck is below the minimum.
    pub(crate) fn lack(&self, deck: &[DesignId]) -> u64 {
        match self.min {
            0 => 0,
            min => self.beyond(deck, |amount| i64::from(min).saturating_sub(amount)),
        }
    }

    pub(super) fn excess(&self, deck: &[DesignId]) -> u64 {
        match self.max {
            u32::MAX => 0,
            max => self.beyond(deck, |amount| amount.saturating_sub(max.into())),
        }
    }

    fn beyond(&self, deck: &[DesignId], distance: impl Fn(i64) -> i64) -> u64 {
        let distance = |amount| distance(amount).max(0) as u64;
        match &self.measure {
            Measure::Copies(names) => (self.sorted(deck, names).chunk_by(|a, b| a == b))
                .map(|copies| distance(copies.len() as i64))
                .sum(),
            _ => distance(self.amount(deck)),
        }
    }

    /// What the bounds are on, unless they are on the copies of each card.
    pub(crate) fn amount(&self, deck: &[DesignId]) -> i64 {
        match &self.measure {
            Measure::Cards | Measure::Copies(_) => self.count(deck).into(),
            Measure::Total(values) => self.values(deck, values).fold(0, i64::saturating_add),
            Measure::DifferentTags(tags) => {
                let all = self.values(deck, tags).fold(0, |all, tags| all | tags);
                all.count_ones().into()
            }
            Measure::DifferentValues(values) => {
                self.sorted(deck, values).chunk_by(|a, b| a == b).count() as i64
            }
        }
    }

    fn values(&self, deck: &[DesignId], values: &[i64]) -> impl Iterator<Item = i64> {
        let members = deck.iter().filter(|&&card| self.covers(card));
        members.map(|card| values[card.index()])
    }

    fn sorted(&self, deck: &[DesignId], values: &[i64]) -> Vec<i64> {
        let mut sorted = Vec::from_iter(self.values(deck, values));
        sorted.sort_unstable();
        sorted
    }
}

fn printed_value(design: &Design, attribute: AttributeId) -> i64 {
    let found = design.printed.iter().find(|(id, _)| *id == attribute);
    found.map_or(0, |&(_, value)| value)
}

/// For each design, the first collectible one that has its printed name.
pub(crate) fn namesakes(program: &Program) -> Vec<DesignId> {
    let mut firsts = HashMap::new();
    let first = |(index, design): (usize, &'_ Design)| match design.standing {
        Standing::Collectible => *firsts.entry(design.face.name.clone()).or_insert(index),
        _ => index,
    };
    let firsts = program.designs.iter().enumerate().map(first);
    firsts.map(DesignId::new).collect()
}
