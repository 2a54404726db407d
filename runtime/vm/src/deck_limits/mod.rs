//! The deck rules in the form for those who make up decks: which cards may still be added to one.
//!
//! What the rules only advise is kept to as well, since it is how people build their decks.

mod quota;

use std::borrow::Borrow;

use evc_bytecode::{DeckMeasure, DesignId, PoolId, Program, Sort, Standing};

pub use self::quota::Quota;
pub(crate) use self::quota::namesakes;

#[derive(Clone, Debug)]
pub struct DeckLimits {
    /// For each design, the fewest and the most copies of it in a deck that has any.
    copies: Vec<(u32, u32)>,
    /// Also those without bounds, which count the cards that another's premise is about.
    pub quotas: Vec<Quota>,
    /// The quotas that make a deck have a card on which other rules depend, such as its hero.
    /// Each has the cards that would meet it.
    anchors: Vec<(usize, Vec<DesignId>)>,
}

impl DeckLimits {
    /// Those of the format that is in force.
    pub fn new(program: &Program) -> Self {
        let copies = program.designs.iter().map(|design| match design.standing {
            Standing::Collectible => (1, design.limit.unwrap_or(u32::MAX)),
            _ => (1, 0),
        });
        let mut limits = Self {
            copies: copies.collect(),
            quotas: Vec::new(),
            anchors: Vec::new(),
        };
        let names = namesakes(program);
        let has_namesakes = (names.iter().enumerate()).any(|(index, name)| name.index() != index);
        let mut premises: Vec<(PoolId, usize)> = Vec::new();
        let rules = &program.deck_rules;
        for limit in rules.limits_in(rules.format_for(None)) {
            if limit.measure == DeckMeasure::Sideboard {
                continue;
            }
            let mut quota = Quota::of(program, limit, &names);
            if limit.each && limit.given.is_empty() && !has_namesakes {
                limits.bound_copies(&quota);
                continue;
            }
            for premise in &limit.given {
                let known = premises.iter().find(|(pool, _)| *pool == premise.pool);
                let index = known.map_or(limits.quotas.len(), |&(_, index)| index);
                if known.is_none() {
                    let cards = &program.pools[premise.pool.index()];
                    limits.quotas.push(Quota::counting(program, cards));
                    premises.push((premise.pool, index));
                }
                quota.given.push((index, premise.is_present));
            }
            limits.quotas.push(quota);
        }
        if has_namesakes {
            limits.share_own_limits(program, &names);
        }
        limits.find_anchors(&premises);
        limits
    }

    fn bound_copies(&mut self, quota: &Quota) {
        for (index, (fewest, most)) in self.copies.iter_mut().enumerate() {
            if quota.covers(DesignId::new(index)) {
                *fewest = quota.min.max(*fewest);
                *most = quota.max.min(*most);
            }
        }
    }

    /// The limit that a card prints holds for it and its namesakes together.
    fn share_own_limits(&mut self, program: &Program, names: &[DesignId]) {
        let all = || (0..names.len()).map(DesignId::new);
        for (id, design) in all().zip(&program.designs) {
            let Some(max) = design.limit else {
                continue;
            };
            let alike = Vec::from_iter(all().filter(|it| names[it.index()] == names[id.index()]));
            if alike.len() > 1 {
                let mut quota = Quota::counting(program, &alike);
                (quota.max, quota.given) = (max, vec![(self.quotas.len(), true)]);
                self.quotas.extend([Quota::counting(program, &[id]), quota]);
            }
        }
    }

    fn find_anchors(&mut self, premises: &[(PoolId, usize)]) {
        if premises.is_empty() {
            return;
        }
        let is_premised = |card| premises.iter().any(|&(_, it)| self.quotas[it].covers(card));
        for (index, quota) in self.quotas.iter().enumerate() {
            if quota.is_plain() && quota.min > 0 {
                let mut cards = Vec::from_iter((0..self.copies.len()).map(DesignId::new));
                cards.retain(|&card| quota.covers(card) && self.copies[card.index()].1 > 0);
                if cards.iter().all(|&card| is_premised(card)) {
                    self.anchors.push((index, cards));
                }
            }
        }
    }

    /// Whether they only count cards, and are the same for every deck.
    pub fn are_plain(&self) -> bool {
        self.quotas.iter().all(Quota::is_plain)
    }

    /// Whether every deck needs a card of this quota, on which other rules depend.
    pub(crate) fn is_anchor(&self, quota: usize) -> bool {
        self.anchors.iter().any(|(index, _)| *index == quota)
    }

    /// The fewest copies of a card that a deck can have, if it has any.
    pub fn fewest_copies(&self, design: DesignId) -> u32 {
        self.copies[design.index()].0
    }

    /// Whether one more copy would keep the deck within every upper limit that is sure to hold for
    /// it. A deck that has yet to get its hero must leave one that it could have.
    pub fn has_room(&self, deck: &[DesignId], design: DesignId) -> bool {
        let in_quota = |index: usize| self.quotas[index].count(deck);
        copies_in(deck, design) < self.copies[design.index()].1
            && self.has_room_in_quotas(deck, &in_quota, design)
    }

    fn has_room_in_quotas(
        &self,
        deck: &[DesignId],
        in_quota: &impl Fn(usize) -> u32,
        design: DesignId,
    ) -> bool {
        self.can_take(deck, in_quota, &[design])
            && self.anchors.iter().all(|(index, anchors)| {
                let can_follow = |&anchor| self.can_take(deck, in_quota, &[design, anchor]);
                self.quotas[*index].covers(design)
                    || in_quota(*index) > 0
                    || anchors.iter().any(can_follow)
            })
    }

    /// A quota that the new cards have no bearing on may be exceeded already.
    fn can_take(
        &self,
        deck: &[DesignId],
        in_quota: &impl Fn(usize) -> u32,
        new: &[DesignId],
    ) -> bool {
        let is_touched = |index: usize| self.quotas[index].count(new) > 0;
        self.quotas.iter().enumerate().all(|(index, quota)| {
            let mut given = quota.given.iter();
            let is_at_stake = quota.max < u32::MAX
                && (is_touched(index) || given.clone().any(|&(it, _)| is_touched(it)))
                && given
                    .all(|&(it, is_present)| is_present && (is_touched(it) || in_quota(it) > 0));
            !is_at_stake
                || match quota.counts_cards() {
                    true => in_quota(index) + quota.count(new) <= quota.max,
                    false => quota.excess(&[deck, new].concat()) == 0,
                }
        })
    }

    /// Whether its premises are true of the deck.
    pub fn holds(&self, quota: &Quota, deck: &[DesignId]) -> bool {
        (quota.given.iter()).all(|&(index, is_present)| {
            deck.iter().any(|&card| self.quotas[index].covers(card)) == is_present
        })
    }

    /// How many of the minimums that the deck has not met this card would bring it nearer to.
    pub fn needs_met_by(&self, deck: &[DesignId], design: DesignId) -> usize {
        let is_helped = |quota: &&Quota| {
            quota.is_helped_by(deck, design) && quota.lack(deck) > 0 && self.holds(quota, deck)
        };
        self.quotas.iter().filter(is_helped).count()
    }

    pub fn allow(&self, deck: &[DesignId]) -> bool {
        self.distance(deck) == (0, 0)
    }

    /// How far the deck is from a legal one: in numbers of cards, and then in anything else.
    pub fn distance(&self, deck: &[DesignId]) -> (u64, u64) {
        let has_wrong_copies = |&&design: &&DesignId| {
            let (fewest, most) = self.copies[design.index()];
            !(fewest..=most).contains(&copies_in(deck, design))
        };
        let (mut cards, mut other) = (deck.iter().filter(has_wrong_copies).count() as u64, 0_u64);
        for quota in self.quotas.iter().filter(|quota| self.holds(quota, deck)) {
            let sum = if quota.counts_cards() {
                &mut cards
            } else {
                &mut other
            };
            *sum = (sum.saturating_add(quota.lack(deck))).saturating_add(quota.excess(deck));
        }
        (cards, other)
    }
}

/// A deck that keeps count of its cards, so that asking for room does not go through them.
pub(crate) struct GrowingDeck<L> {
    limits: L,
    pub cards: Vec<DesignId>,
    /// For each design, and for each quota.
    copies: Vec<u32>,
    in_quotas: Vec<u32>,
}

impl<L: Borrow<DeckLimits>> GrowingDeck<L> {
    pub fn new(limits: L) -> Self {
        Self {
            cards: Vec::new(),
            copies: vec![0; limits.borrow().copies.len()],
            in_quotas: vec![0; limits.borrow().quotas.len()],
            limits,
        }
    }

    pub fn limits(&self) -> &DeckLimits {
        self.limits.borrow()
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
        for (count, quota) in self.in_quotas.iter_mut().zip(&self.limits.borrow().quotas) {
            *count += u32::from(quota.covers(design));
        }
    }

    pub fn has_room(&self, design: DesignId) -> bool {
        let (limits, in_quota) = (self.limits(), |index: usize| self.in_quotas[index]);
        self.copies[design.index()] < limits.copies[design.index()].1
            && limits.has_room_in_quotas(&self.cards, &in_quota, design)
    }

    /// Whether the card could not be in this deck even in the place of another.
    pub fn rules_out(&self, design: DesignId) -> bool {
        self.limits().quotas.iter().any(|quota| {
            let is_true =
                |&(index, is_present): &(usize, bool)| is_present && self.in_quotas[index] > 0;
            let is_ban = quota.max == 0 && quota.counts_cards();
            is_ban && quota.covers(design) && quota.given.iter().all(is_true)
        })
    }
}

fn copies_in(deck: &[DesignId], design: DesignId) -> u32 {
    deck.iter().filter(|&&card| card == design).count() as u32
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
