//! Some cards or players: of what sort, where, and how many or which of them.

use evc_bytecode::{AttributeId, Comparison, DesignId, ZoneSet};
use evc_model::{Kinds, NameSet, PhraseId, Reading};

use super::{Condition, Thing, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct Cards {
    pub quantity: Quantity,
    pub ranking: Option<usize>,
    pub noun: Noun,
    /// They are taken from their place, and not only found in it.
    pub is_taken: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// One after another, from the top or the right if it is backward.
    Each {
        is_backward: bool,
    },
    /// All together.
    All,
    /// One of all, which is chosen with an alternative.
    One,
    /// Any one will do.
    Any,
    OneOrMore,
    /// How many there are, after a verb that says whose they are.
    Some,
    None,
    Bounded(Comparison, Thing),
    /// "target", "up to 2 target"
    Target(Option<Count>),
    /// The subject of a condition.
    Quantified(Quantifier),
    Ordered {
        end: End,
        /// From 1.
        nth: i64,
        count: Option<Count>,
    },
    Picked {
        count: Option<Count>,
        is_random: bool,
        /// Who chooses, where that does not go without saying.
        chooser: Option<Thing>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    No,
    Every,
    NotEvery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    /// In a prompt it is anything, if the chooser could not work it out.
    pub number: Thing,
    pub is_up_to: bool,
    /// For a range, its lower end. The `number` is then the upper one, or anything.
    pub from: Option<Thing>,
}

/// What sort of cards or players are meant, without how many.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Noun {
    pub head: Head,
    /// A noun that a template puts after the head: "token".
    pub apposition: Option<Word>,
    pub side: Option<Allegiance>,
    pub is_other: bool,
    pub qualities: Vec<Quality>,
    pub denied: Vec<Quality>,
    pub among: Option<Thing>,
    pub relatives: Vec<Relative>,
    pub place: Option<Place>,
    /// The next noun has the same place, and says it for both.
    pub shares_place: bool,
    /// Designs that may be any in the game.
    pub is_of_whole_set: bool,
    /// Those are there as often as they have copies.
    pub is_of_pack: bool,
    /// The verb takes cards from no other place.
    pub is_place_implied: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Head {
    #[default]
    Card,
    Kinds(Kinds),
    Named(Vec<DesignId>),
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allegiance {
    Yours,
    /// Yours, said by an adjective.
    Friendly,
    Enemy,
    Allied,
    Both,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub zones: ZoneSet,
    pub owner: Option<Box<Thing>>,
}

/// What may stand before a noun, or after "is".
#[derive(Clone, Debug, PartialEq)]
pub enum Quality {
    Tags {
        set: usize,
        bits: i64,
        is_all: bool,
    },
    Member(usize, usize),
    NameWord(Word),
    Plain,
    Uncollectible,
    Empty,
    Flag(AttributeId),
    Adjective(PhraseId),
    OfKind(Head),
    /// The same as that.
    Like(Box<Thing>),
    Either(Box<[Quality; 2]>),
}

/// What follows a noun.
#[derive(Clone, Debug, PartialEq)]
pub enum Relative {
    With(Rating),
    Without(Rating),
    HasTags(Thing),
    LacksTags(Thing),
    OtherThan(Thing),
    NotNamed(Vec<DesignId>),
    ControlledBy(Thing),
    /// The verb of the step that gave these cards: "destroyed this way".
    Affected(Word),
    /// It opens with [`Which`](super::Reference::Which).
    That(Condition),
    ForWhich(Condition),
}

/// "Cost 2 or less"
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub attribute: AttributeId,
    pub reading: Reading,
    pub bound: Option<Thing>,
}

impl Cards {
    pub fn is_plural(&self) -> bool {
        match &self.quantity {
            Quantity::All => self.noun.head != Head::Player,
            Quantity::OneOrMore | Quantity::None => true,
            Quantity::Bounded(_, number) => *number != Thing::Number(1),
            Quantity::Ordered { count, .. }
            | Quantity::Picked { count, .. }
            | Quantity::Target(count) => {
                (count.as_ref()).is_some_and(|count| count.number != Thing::Number(1))
            }
            _ => false,
        }
    }
}

impl Noun {
    /// They are only found in their place, and have no ranking.
    pub fn counted(self, quantity: Quantity) -> Thing {
        Thing::Cards(Box::new(Cards {
            quantity,
            ranking: None,
            noun: self,
            is_taken: false,
        }))
    }

    pub fn is_yours(&self) -> bool {
        self.side == Some(Allegiance::Yours)
    }

    pub fn is_name(&self) -> bool {
        matches!(self.head, Head::Named(_))
    }

    pub fn has_place(&self) -> bool {
        self.place.is_some() || self.among.is_some() || self.is_of_whole_set
    }

    pub fn has_clauses(&self) -> bool {
        self.has_place() || !self.relatives.is_empty() || !self.denied.is_empty()
    }

    pub fn is_any_card(&self) -> bool {
        let is_described = !self.qualities.is_empty()
            || !self.relatives.is_empty()
            || self.apposition.is_some()
            || matches!(self.side, Some(Allegiance::Enemy | Allegiance::Allied));
        self.head == Head::Card && !is_described
    }

    /// The player whose zone they are in, or who is said to control them.
    pub fn holder(&self) -> Option<&Thing> {
        let controller = self.relatives.iter().find_map(|relative| match relative {
            Relative::ControlledBy(player) => Some(player),
            _ => None,
        });
        controller.or(self.place.as_ref().and_then(|place| place.owner.as_deref()))
    }
}

/// Whether the tags are all that a set has, and too many to name.
pub fn is_whole_set(set: &NameSet, bits: i64) -> bool {
    set.members.len() > 2 && (0..set.members.len()).all(|bit| bits >> bit & 1 != 0)
}
