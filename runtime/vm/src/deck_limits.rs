//! The deck rules in the form for those who make up decks: which cards may still be added to one.
//!
//! What the rules only advise is kept to as well, since it is how people build their decks.

use evc_bytecode::{DeckLimit, DesignId, Program, Sort, Standing};

#[derive(Clone, Debug)]
pub struct DeckLimits {
    /// For each design, the fewest and the most copies of it in a deck that has any.
    copies: Vec<(u32, u32)>,
    pub quotas: Vec<Quota>,
}

/// How many cards of some sort a deck has in all.
#[derive(Clone, Debug)]
pub struct Quota {
    /// For each design.
    members: Vec<bool>,
    pub min: u32,
    pub max: u32,
}

impl Quota {
    pub fn covers(&self, design: DesignId) -> bool {
        self.members[design.index()]
    }

    pub fn count(&self, deck: &[DesignId]) -> u32 {
        deck.iter().filter(|&&card| self.covers(card)).count() as u32
    }
}

impl DeckLimits {
    pub fn new(program: &Program) -> Self {
        let mut copies: Vec<(u32, u32)> = (program.designs.iter())
            .map(|design| match design.standing {
                Standing::Collectible => (1, design.limit.unwrap_or(u32::MAX)),
                _ => (1, 0),
            })
            .collect();
        let mut quotas = Vec::new();
        for limit in &program.deck_rules.limits {
            let members = members_of(program, limit);
            if !limit.each {
                let (min, max) = (limit.min, limit.max);
                quotas.push(Quota { members, min, max });
                continue;
            }
            for ((fewest, most), is_member) in copies.iter_mut().zip(members) {
                if is_member {
                    *fewest = limit.min.max(*fewest);
                    *most = limit.max.min(*most);
                }
            }
        }
        Self { copies, quotas }
    }

    /// The fewest copies of a card that a deck can have, if it has any.
    pub fn fewest_copies(&self, design: DesignId) -> u32 {
        self.copies[design.index()].0
    }

    /// Whether one more copy would keep the deck within every upper limit.
    pub fn has_room(&self, deck: &[DesignId], design: DesignId) -> bool {
        let in_quota = |index: usize| self.quotas[index].count(deck);
        self.has_room_beside(copies_in(deck, design), in_quota, design)
    }

    fn has_room_beside(
        &self,
        copies: u32,
        in_quota: impl Fn(usize) -> u32,
        design: DesignId,
    ) -> bool {
        copies < self.copies[design.index()].1
            && (self.quotas.iter().enumerate())
                .all(|(index, quota)| !quota.covers(design) || in_quota(index) < quota.max)
    }

    pub fn allow(&self, deck: &[DesignId]) -> bool {
        let has_right_copies = |&design: &DesignId| {
            let (fewest, most) = self.copies[design.index()];
            (fewest..=most).contains(&copies_in(deck, design))
        };
        (self.quotas.iter()).all(|quota| (quota.min..=quota.max).contains(&quota.count(deck)))
            && deck.iter().all(has_right_copies)
    }
}

/// A deck that keeps count of its cards, so that asking for room does not go through them.
pub(crate) struct GrowingDeck {
    limits: DeckLimits,
    cards: Vec<DesignId>,
    /// For each design, and for each quota.
    copies: Vec<u32>,
    in_quotas: Vec<u32>,
}

impl GrowingDeck {
    pub fn new(limits: DeckLimits) -> Self {
        Self {
            cards: Vec::new(),
            copies: vec![0; limits.copies.len()],
            in_quotas: vec![0; limits.quotas.len()],
            limits,
        }
    }

    pub fn start_with(&mut self, cards: &[DesignId]) {
        for card in self.cards.drain(..) {
            self.copies[card.index()] = 0;
        }
        self.in_quotas.fill(0);
        cards.iter().for_each(|&card| self.add(card));
    }

    pub fn add(&mut self, design: DesignId) {
        self.cards.push(design);
        self.copies[design.index()] += 1;
        for (count, quota) in self.in_quotas.iter_mut().zip(&self.limits.quotas) {
            *count += u32::from(quota.covers(design));
        }
    }

    pub fn has_room(&self, design: DesignId) -> bool {
        let in_quota = |index: usize| self.in_quotas[index];
        (self.limits).has_room_beside(self.copies[design.index()], in_quota, design)
    }
}

fn copies_in(deck: &[DesignId], design: DesignId) -> u32 {
    deck.iter().filter(|&&card| card == design).count() as u32
}

fn members_of(program: &Program, limit: &DeckLimit) -> Vec<bool> {
    let mut members = vec![limit.pool.is_none(); program.designs.len()];
    for design in limit
        .pool
        .iter()
        .flat_map(|pool| &program.pools[pool.index()])
    {
        members[design.index()] = true;
    }
    members
}

/// The collectible cards that go with this one: those that share a tag with it, name it or are
/// named by it. Where there are none, those of its kind.
pub(crate) fn cards_like(program: &Program, model: DesignId) -> Vec<DesignId> {
    let own = &program.designs[model.index()];
    let tags: Vec<_> = (own.printed.iter())
        .filter(|(attribute, _)| {
            matches!(program.attributes[attribute.index()].sort, Sort::Tags(_))
        })
        .collect();
    let others = || {
        ((0..).map(DesignId).zip(&program.designs))
            .filter(|&(id, other)| id != model && other.standing == Standing::Collectible)
    };
    let related = others().filter(|(id, other)| {
        let shares_tag = |&&(attribute, set): &&(_, i64)| {
            (other.printed.iter()).any(|&(found, tags)| found == attribute && tags & set != 0)
        };
        tags.iter().any(shares_tag)
            || own.face.mentions.contains(id)
            || other.face.mentions.contains(&model)
    });
    let related: Vec<DesignId> = related.map(|(id, _)| id).collect();
    if !related.is_empty() {
        return related;
    }
    let of_its_kind = others().filter(|(_, other)| other.kind == own.kind);
    of_its_kind.map(|(id, _)| id).collect()
}
