//! The position that a playtest starts from.

use std::collections::BTreeMap;

use evc_bytecode::{Attribute, Shape, Sort, Visibility, Zone};
use evc_notation::keys;
use evc_vm::{CardView, Position, Rules, Seed, Setup, Side, View, Viewer};
use serde_json::{Map, Value};

/// As much of a resource as a card is given to be played with.
const PLENTY: i64 = 10;

/// A seat, or None for what all share.
pub type Owner = Option<usize>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pile {
    pub owner: Owner,
    pub zone: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub card: String,
    /// Stored values that are not as printed.
    pub values: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    /// None for the fewest that the rules allow.
    pub seats: Option<usize>,
    pub active: usize,
    /// From the bottom or the left. None is an empty slot.
    pub piles: BTreeMap<Pile, Vec<Option<Placed>>>,
    pub values: BTreeMap<(Owner, String), Value>,
}

pub fn side_of(view: &View, owner: Owner) -> &Side {
    owner.map_or(&view.shared, |seat| &view.players[seat])
}

/// Each seat, and then what all share.
pub(super) fn owners(view: &View) -> impl Iterator<Item = Owner> {
    (0..view.players.len()).map(Some).chain([None])
}

/// Whether a zone takes cards of this one's kind.
pub fn takes(rules: &Rules, zone: &Zone, card: &str) -> bool {
    let kind = rules.find_card(card).map(|card| card.design().kind);
    !zone.internal && kind.is_some_and(|kind| zone.holds >> kind & 1 != 0)
}

pub fn slots(zone: &Zone) -> Option<usize> {
    match zone.shape {
        Shape::Slots(count) => Some(count.into()),
        _ => None,
    }
}

impl Start {
    /// The card in the first player's hand, with enough of whatever it takes to play it.
    pub fn trying(rules: &Rules, card: &str) -> Self {
        let mut start = Self::default();
        let zones = rules.zones().iter().filter(|zone| takes(rules, zone, card));
        let is_hand = |zone: &Zone| zone.visibility == Visibility::Holder && !zone.in_play;
        if let Some(zone) = zones.min_by_key(|zone| (!is_hand(zone), !zone.in_play)) {
            let owner = (!zone.shared).then_some(0);
            start.add(
                &Pile {
                    owner,
                    zone: zone.name.clone(),
                },
                card,
            );
        }
        if start.offers(rules, card) {
            return start;
        }
        let numbers: Vec<&str> = rules.shown_numbers().collect();
        let alone = numbers.iter().map(std::slice::from_ref);
        let mut richer = alone.chain([&numbers[..]]).map(|names| {
            let mut richer = start.clone();
            let plenty = names
                .iter()
                .map(|&name| ((Some(0), name.to_owned()), PLENTY.into()));
            richer.values.extend(plenty);
            richer
        });
        richer
            .find(|richer| richer.offers(rules, card))
            .unwrap_or(start.clone())
    }

    fn offers(&self, rules: &Rules, card: &str) -> bool {
        let Ok(setup) = Setup::from_position(rules, self.position(rules)) else {
            return false;
        };
        let game = setup.start(Seed(0));
        let options = game
            .decision()
            .map(|decision| decision.options())
            .unwrap_or_default();
        options
            .iter()
            .any(|option| option.as_move.card.as_deref() == Some(card))
    }

    /// The board at the first decision of a real game, with the default decks.
    pub fn dealt(rules: &Rules, seed: u64) -> Result<Self, String> {
        let decks: Option<Vec<_>> = (0..*rules.seats().start())
            .map(|seat| rules.default_deck(seat))
            .collect();
        let decks = decks.ok_or("This game has no legal deck to deal from.")?;
        let setup = Setup::new(rules, decks).map_err(|error| error.to_string())?;
        let (before, after) = (setup.view(), setup.start(Seed(seed)).view(Viewer::Referee));
        let mut start = Self {
            active: after.active,
            ..Self::default()
        };
        for owner in owners(&after) {
            start.copy_side(
                rules,
                owner,
                side_of(&before, owner),
                side_of(&after, owner),
            );
        }
        start.copy_states(rules, &after);
        Ok(start)
    }

    /// Gives the cards what the deal has changed about them, such as the way that they face.
    fn copy_states(&mut self, rules: &Rules, dealt: &View) -> Option<()> {
        let fresh = Setup::from_position(rules, self.position(rules))
            .ok()?
            .view();
        let attributes = rules.attributes().iter();
        let stored: Vec<_> = attributes
            .filter(|a| is_plain(a) && a.getter.is_none())
            .collect();
        for (pile, cards) in &mut self.piles {
            let views = pile.in_view(dealt).iter().zip(pile.in_view(&fresh));
            for (placed, (dealt, fresh)) in cards.iter_mut().flatten().zip(views) {
                for name in stored.iter().map(|attribute| &attribute.name) {
                    let value = dealt
                        .attributes
                        .get(name)
                        .filter(|v| Some(*v) != fresh.attributes.get(name));
                    placed
                        .values
                        .extend(value.map(|value| (name.clone(), value.clone())));
                }
            }
        }
        Some(())
    }

    fn copy_side(&mut self, rules: &Rules, owner: Owner, before: &Side, after: &Side) {
        for (name, value) in &after.attributes {
            if before.attributes.get(name) != Some(value) && can_be_given(rules, owner, name) {
                self.values.insert((owner, name.clone()), value.clone());
            }
        }
        for (zone, cards) in &after.zones {
            let pile = Pile {
                owner,
                zone: zone.clone(),
            };
            let placed = self.piles.entry(pile).or_default();
            for view in cards {
                placed.resize(
                    view.slot.map_or(placed.len(), |slot| usize::from(slot) - 1),
                    None,
                );
                placed.push(view.card.as_deref().map(Placed::new));
            }
        }
    }

    /// It takes the first empty slot, or else goes on top.
    pub fn add(&mut self, pile: &Pile, card: &str) {
        let cards = self.piles.entry(pile.clone()).or_default();
        match cards.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(Placed::new(card)),
            None => cards.push(Some(Placed::new(card))),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.piles.values().flatten().all(Option::is_none) && self.values.is_empty()
    }

    /// The same without the cards that the game no longer has.
    pub fn known_to(&self, rules: &Rules) -> Self {
        let mut known = self.clone();
        for cards in known.piles.values_mut() {
            cards.retain(|slot| {
                slot.as_ref()
                    .is_none_or(|p| rules.find_card(&p.card).is_some())
            });
        }
        let seats = self.seats(rules);
        let is_seated = |owner: &Owner| owner.is_none_or(|seat| seat < seats);
        known
            .piles
            .retain(|pile, cards| is_seated(&pile.owner) && !cards.is_empty());
        known.values.retain(|(owner, _), _| is_seated(owner));
        known.active = known.active.min(seats - 1);
        known
    }

    pub fn seats(&self, rules: &Rules) -> usize {
        let (fewest, most) = rules.seats().into_inner();
        self.seats.unwrap_or(fewest).clamp(fewest, most)
    }

    pub fn position(&self, rules: &Rules) -> Position {
        let known = self.known_to(rules);
        let mut position = Position {
            active: Some(known.active),
            players: vec![Map::new(); self.seats(rules)],
            ..Position::default()
        };
        let piles = known.piles.into_iter().map(|(pile, cards)| {
            let cards = cards
                .iter()
                .map(|slot| slot.as_ref().map_or(Value::Null, Placed::json));
            ((pile.owner, pile.zone), cards.collect())
        });
        let values = known.values.into_iter().map(|((owner, name), value)| {
            let key = rules.side_key(owner.is_none(), &name);
            ((owner, key), value)
        });
        for ((owner, name), value) in values.chain(piles) {
            let side = owner.map_or(&mut position.shared, |seat| &mut position.players[seat]);
            side.insert(name, value);
        }
        position
    }
}

/// Whether a player's or the game's attribute is one that a test can give. One that the rules
/// compute is told by its staying the same whatever it is given.
pub fn can_be_given(rules: &Rules, owner: Owner, name: &str) -> bool {
    let shown_for = |value: i64| {
        let mut start = Start::default();
        let owner = owner.map(|_| 0);
        start.values.insert((owner, name.to_owned()), value.into());
        let view = Setup::from_position(rules, start.position(rules))
            .ok()?
            .view();
        side_of(&view, owner).attributes.get(name).cloned()
    };
    let mut attributes = rules.attributes().iter();
    attributes
        .find(|attribute| attribute.name == name)
        .is_some_and(|attribute| match attribute.sort {
            Sort::Number => shown_for(1) != shown_for(2),
            _ => is_plain(attribute) && attribute.getter.is_none(),
        })
}

fn is_plain(attribute: &Attribute) -> bool {
    matches!(attribute.sort, Sort::Number | Sort::Flag | Sort::Choice(_))
}

impl Pile {
    fn in_view<'a>(&self, view: &'a View) -> &'a [CardView] {
        let zones = &side_of(view, self.owner).zones;
        zones.get(&self.zone).map_or(&[], Vec::as_slice)
    }
}

impl Placed {
    fn new(card: &str) -> Self {
        Self {
            card: card.to_owned(),
            values: BTreeMap::new(),
        }
    }

    fn json(&self) -> Value {
        let name = ("card".to_owned(), self.card.as_str().into());
        let values = (self.values.iter()).map(|(name, it)| (keys::card_key(name), it.clone()));
        Value::Object(values.chain([name]).collect())
    }
}
