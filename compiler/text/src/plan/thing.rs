//! Noun phrases: numbers, players, cards and places.

use evc_bytecode::{AttributeId, Comparison, DesignId, Operator};
use evc_model::{PhraseId, Reading};

use super::{Cards, Condition, Head, Noun, Past, Place, Quality, Statement, Step, Word};

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Number(i64),
    /// A keyword's number, in a reminder that is for no one card.
    Parameter,
    /// The number that is chosen as a cost is paid.
    X,
    /// A number that a view fills in, by its place among those.
    Live(usize),
    /// The abilities that a card is given, in its own words.
    Quoted(Vec<super::Effect>),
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
    /// "the number of different colours among your units", or without a name "of different units".
    Variety(Option<Box<Measure>>, Box<Thing>),
    /// "your units, lowest Cost first"
    Sorted(Box<Thing>, Box<Sorting>),
    /// "from 2 to 9"
    Span(Box<[Thing; 2]>),
    /// "a colour other than RED"
    Except(Box<Thing>, Vec<Thing>),
    /// "the total Level of your units"
    Fold(Operator, AttributeId, Reading, Box<Thing>),
    /// The same of a value of the rules, by its name.
    FoldOfValue(Operator, Word, Box<Thing>),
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
    /// The next one of another team.
    NextOpponent,
    Ally,
    AnOpponent,
    EachOpponent,
    Any,
    That,
    Those,
    /// Who does the step.
    They,
}

/// What each of some cards has.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Attribute(AttributeId, Reading),
    /// A value or an adjective of the rules, by its name.
    Named(Word),
    Formula(Thing),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sorting {
    By {
        measure: Measure,
        descending: bool,
    },
    Ranking(usize),
    /// As this player likes. None is whoever does the step.
    Chosen(Option<Thing>),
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
    Each,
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

impl Thing {
    pub const YOU: Self = Self::Person(Person::You);
    pub const THEY: Self = Self::Person(Person::They);
    pub const IT: Self = Self::Reference(Reference::It);
    pub const THAT_MANY: Self = Self::Reference(Reference::ThatMany(None));

    /// A value as a register holds it.
    pub fn constant(ty: evc_model::Ty, value: i64) -> Self {
        use evc_model::Ty;
        match (ty, usize::try_from(value.saturating_sub(1))) {
            (Ty::Number, _) => Self::Number(value),
            (Ty::Flag, _) => Self::Flag(value != 0),
            (Ty::Tags(set), _) => Self::Quality(Quality::Tags {
                set,
                bits: value,
                is_all: true,
            }),
            (Ty::Choice(set), Ok(index)) => Self::Quality(Quality::Member(set, index)),
            (Ty::Design, Ok(index)) => Self::Design(DesignId::new(index), None),
            _ => Self::Nothing,
        }
    }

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
        matches!(
            self,
            Self::Number(_) | Self::Parameter | Self::Letter(_) | Self::X | Self::Live(_)
        )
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
