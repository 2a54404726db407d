//! What a word or a fixed phrase means. Every way to say one thing has the same meaning.

use evc_bytecode::{AttributeId, DesignId, ZoneId};
use evc_model::Kinds;

/// One of the things that a game's verbs and events do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeedId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exactly,
    AtMost,
    AtLeast,
    Below,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    You,
    Enemy,
    Both,
}

/// How some of several cards are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Most,
    Least,
    Top,
    Bottom,
    Left,
    Right,
    Random,
    Chosen,
}

/// A word that only some cards answer to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    /// A tag, or a member of a choice.
    Tag(String),
    NameWord(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    // The game's own words.
    Attribute(AttributeId),
    /// "damage", which is a loss of the attribute.
    Loss(AttributeId),
    Keyword(AttributeId),
    /// Any of these.
    Deed(Vec<DeedId>),
    Kind(Kinds),
    Label(Label),
    Phase(usize),
    Zone(ZoneId),
    Card(DesignId),
    This,

    // Numbers.
    Number(i64),
    Ordinal(i64),
    /// "twice"
    Factor(i64),
    Sign(Direction),
    /// "gains", "reduce"
    Change(Direction),
    /// "higher", "fewer"
    Comparative(Direction),
    /// "extra"
    Additional,
    /// "give", which goes with either sign.
    Give,
    Set,
    Bound(Bound),
    /// "for each", "equal to", "that many"
    Per,
    /// All attributes at once.
    Stats,

    // Noun phrases.
    /// "card"
    AnyCard,
    /// "creature", for whatever the game calls them.
    AnyPiece,
    Side(Side),
    /// "its owner", "that player": a side that was given before.
    Theirs,
    Pick(Pick),
    Every,
    Other,
    Only,
    Indefinite,
    Definite,
    It,
    Field,

    // Time.
    Turn,
    ThisTurn,
    ThisGame,
    Next,
    Start,
    End,
    Until,

    // Clauses.
    When,
    If,
    Unless,
    Otherwise,
    Instead,
    May,
    Not,
    /// "skip", "stop"
    Prevent,
    Have,
    Be,
    Become,
    /// "put", "return"
    Move,
    That,
    And,
    Of,
    To,
    From,
    By,
    For,
    With,
    /// A comma, a colon or a bracket.
    Pause,
    /// The end of a sentence or a step.
    Stop,
    /// A word that says nothing, as "currently" does.
    Filler,
    Unknown,
}

impl Meaning {
    pub fn ends_clause(&self) -> bool {
        matches!(self, Self::Pause | Self::Stop)
    }

    /// It can be the noun of a noun phrase about cards.
    pub fn is_noun(&self) -> bool {
        matches!(
            self,
            Self::Kind(_) | Self::Card(_) | Self::AnyCard | Self::AnyPiece
        )
    }

    pub fn is_denial(&self) -> bool {
        matches!(self, Self::Not | Self::Unless | Self::Prevent)
    }

    pub fn side(&self) -> Option<Side> {
        match self {
            Self::Side(side) => Some(*side),
            _ => None,
        }
    }

    pub fn attribute(&self) -> Option<AttributeId> {
        match self {
            Self::Attribute(attribute) | Self::Loss(attribute) => Some(*attribute),
            _ => None,
        }
    }
}
