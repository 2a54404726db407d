//! Noun phrases: numbers, players, cards and places.

use evc_bytecode::{AttributeId, Comparison, DesignId, Operator, ZoneSet};
use evc_model::{Kinds, NameSet, PhraseId, Reading};

use super::{Condition, Past, Statement, Step, Word};

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Number(i64),
    /// A keyword's number, in a reminder that is for no one card.
    Parameter,
    /// An attribute such as X, which stands for itself.
    Letter(AttributeId),
    Flag(bool),
    Nothing,
    Anything,
    Game,
    Person(Person),
    /// The card itself, with its name if it goes by that.
    This(Option<Word>),
    Reference(Reference),
    /// A card of the set, and a noun after its name: "Fox token".
    Design(DesignId, Option<Word>),
    /// "a Fox"
    Indefinite(Box<Thing>),
    Quality(Quality),
    /// All that a noun would say of a card, without the noun: "RED and not asleep".
    Qualities(Box<Noun>),
    Cards(Box<Cards>),
    EachOf(Box<Thing>),
    OneOf(Box<Thing>),
    Joined(Vec<Thing>),
    Zone(Place),
    /// With its holder, unless that is the game.
    Attribute(AttributeId, Reading, Option<Box<Thing>>),
    /// A value of the rules that one thing has: "its controller".
    Property(PhraseId, Word, Box<Thing>),
    /// Any other value of the rules, and whether its words want an article.
    Value(Box<Statement>, bool),
    Arithmetic(Operator, Box<Thing>, Box<Thing>),
    Square(Box<Thing>),
    Bracketed(Box<Thing>),
    Multiplied(Box<Thing>, Box<Multiplier>),
    Count(Box<Thing>),
    /// "the total Level of your units"
    Fold(Operator, AttributeId, Reading, Box<Thing>),
    /// How often it happened, or the sum of the part that has this name.
    History(Past, Option<Word>),
    /// "2 or less"
    Bounded(Comparison, Box<Thing>),
    /// A number from one to the other, and who chooses it if that is still to be said.
    Range(Box<[Thing; 2]>, Option<Box<Thing>>),
    /// Some member of a set of tags or of a choice.
    Member(usize, Picking),
    Steps(Vec<Step>),
    Whether(Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Person {
    You,
    /// The only one.
    Opponent,
    Next,
    AnOpponent,
    EachOpponent,
    Any,
    That,
    Those,
    /// Who does the step.
    They,
}

/// It stands for something that was spoken of before.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    It,
    Them,
    /// With a noun, if a formula goes on after that: "that many cards plus 1".
    ThatMany(Option<Word>),
    ThatNumber,
    TheirNumber,
    /// The noun that a relative clause belongs to.
    Which,
    That(Head),
    Those(Head),
    ThatMember(usize),
    Named {
        name: Word,
        is_plural: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picking {
    Any,
    Unsaid,
    Random,
    By(Box<Thing>),
}

/// "for each of your units (at most +3)"
#[derive(Clone, Debug, PartialEq)]
pub struct Multiplier {
    pub each: Thing,
    pub cap: Option<Thing>,
    pub is_loss: bool,
}

/// Some cards or players.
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
    pub number: Thing,
    pub is_up_to: bool,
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
    Enemy,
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
    /// It opens with [`Reference::Which`].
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

impl Thing {
    pub const YOU: Self = Self::Person(Person::You);
    pub const THEY: Self = Self::Person(Person::They);
    pub const IT: Self = Self::Reference(Reference::It);
    pub const THAT_MANY: Self = Self::Reference(Reference::ThatMany(None));

    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_you(&self) -> bool {
        *self == Self::YOU
    }

    pub fn is_they(&self) -> bool {
        matches!(
            self,
            Self::Person(Person::They) | Self::Reference(Reference::Them)
        )
    }

    pub fn is_pronoun(&self) -> bool {
        self.is_you() || self.is_they() || *self == Self::IT
    }

    /// A number that can stand before a noun, as a formula cannot.
    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Parameter | Self::Letter(_))
    }

    /// "You" takes the verbs of a plural.
    pub fn is_plural(&self) -> bool {
        match self {
            Self::Person(person) => matches!(person, Person::You | Person::Those | Person::They),
            Self::Reference(Reference::Named { is_plural, .. }) => *is_plural,
            Self::Reference(Reference::Them | Reference::Those(_)) | Self::Joined(_) => true,
            Self::Cards(cards) => cards.is_plural(),
            _ => false,
        }
    }

    /// The part that it begins with: the owner of what is owned, the first of a sum.
    pub fn opening(&mut self) -> &mut Self {
        match self {
            Self::Attribute(_, _, Some(first))
            | Self::Property(_, _, first)
            | Self::Zone(Place {
                owner: Some(first), ..
            })
            | Self::Arithmetic(_, first, _)
            | Self::Multiplied(first, _) => first.opening(),
            whole => whole,
        }
    }

    /// Puts another reference in place of "that many", where it would not do.
    pub fn rename_that_many(&mut self, other: &Reference) {
        match self {
            Self::Arithmetic(_, left, right) => {
                left.rename_that_many(other);
                right.rename_that_many(other);
            }
            Self::Bracketed(inner) | Self::Multiplied(inner, _) => inner.rename_that_many(other),
            Self::Reference(own @ Reference::ThatMany(None)) => *own = other.clone(),
            _ => {}
        }
    }
}

impl Cards {
    pub fn is_plural(&self) -> bool {
        match &self.quantity {
            Quantity::All => self.noun.head != Head::Player,
            Quantity::OneOrMore | Quantity::None => true,
            Quantity::Bounded(_, number) => *number != Thing::Number(1),
            Quantity::Ordered { count, .. } | Quantity::Picked { count, .. } => {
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

    pub fn is_any_card(&self) -> bool {
        let is_described = !self.qualities.is_empty()
            || !self.relatives.is_empty()
            || self.apposition.is_some()
            || self.side == Some(Allegiance::Enemy);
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
