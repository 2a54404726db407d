//! Clauses: what is said of a subject, and the conditions that are made of them.

use evc_bytecode::{AttributeId, Operator};
use evc_model::PhraseId;

use super::{Multiplier, Rating, Thing, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// None for an order, and where the rules' words have a subject of their own.
    pub subject: Option<Thing>,
    pub predicate: Predicate,
    pub is_denied: bool,
    pub mood: Mood,
    pub shared: Shared,
    pub multipliers: Vec<Multiplier>,
    /// It is what a static ability makes so, and no condition.
    pub is_standing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// "it attacks"
    Fact,
    /// "attack": an order, or what follows "may". Its subject is not said.
    Order,
    /// "have it attack"
    Causative,
    /// "it would attack"
    Would,
    /// "it attacked"
    Past,
    /// "it did not attack"
    DidNot,
}

/// What a statement leaves to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    Nothing,
    Subject,
    SubjectAndVerb,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// A verb, an event or a state of the game.
    Worded(Wording),
    Is(Thing),
    IsAlso(Thing),
    IsNoLonger(Thing),
    /// A keyword that is no adjective.
    Loses(Thing),
    Becomes(Thing),
    AlsoBecomes(Thing),
    IsTrue,
    Exists(Thing),
    Controls(Thing),
    /// Cards in a zone of the subject's.
    Holds(Thing),
    Has(Rating),
    Lacks(AttributeId),
    /// "has +1 Level"
    HasChanged(Vec<Change>),
    /// "has Level equal to…", "has double Level"
    HasComputed(AttributeId, Option<Operator>, Thing),
    /// A keyword, or all tags.
    Acquires(Thing),
    /// The changes have one sign, which the verb tells.
    GainsOrLoses(Vec<Change>),
    Give {
        to: Thing,
        changes: Vec<Change>,
        is_recipient_first: bool,
    },
    Make(Thing, AttributeId),
    /// A place, and what is put there or worked into it.
    Assign(Thing, Option<Operator>, Thing),
    /// A place, and the fraction that it is multiplied by.
    Scale(Thing, Thing, Thing),
    Chooses(Thing),
    ChoosesInSecret(Thing),
    Note(Thing),
    Take(Thing),
}

/// An amount that is added to an attribute, or taken from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub attribute: AttributeId,
    pub amount: Thing,
    pub is_loss: bool,
    /// A floor, with `Most`, or a ceiling.
    pub limit: Option<(Operator, i64)>,
}

/// A template of the rules, with its slots filled. After a subject, its first word is the verb.
#[derive(Clone, Debug, PartialEq)]
pub struct Wording {
    pub phrase: Option<PhraseId>,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(Word),
    Space,
    /// "its" or "their", which agrees with the subject.
    Own(Word),
    Thing(Thing),
    /// "this card's"
    Owner(Thing),
    /// A number, and a noun that agrees with it.
    Counted(Thing, Word),
    /// A formula, and the unit that cannot follow it: "damage equal to its Level".
    Measured(Thing, Word),
    /// A card, and a noun that could not follow its own: "it as a token".
    As(Thing, Word),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Holds(Box<Statement>),
    Joined {
        parts: Vec<Condition>,
        is_all: bool,
    },
    Past(Past),
    Never(Past),
    /// "you do", "they cannot"
    Done {
        is_yours: bool,
        outcome: Outcome,
    },
    /// "you could sacrifice a creature"
    Could {
        who: Thing,
        steps: Vec<super::Step>,
        is_denied: bool,
    },
    /// Whether the list that was spoken of last has anything in it.
    AnyThere(bool),
    /// In percent.
    Chance(i64),
    Constant(bool),
}

/// "you played a unit earlier this turn"
#[derive(Clone, Debug, PartialEq)]
pub struct Past {
    pub event: Box<Statement>,
    pub is_this_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    Declined,
    Failed,
}

impl Statement {
    pub fn new(subject: impl Into<Option<Thing>>, predicate: Predicate) -> Self {
        Self {
            subject: subject.into(),
            predicate,
            is_denied: false,
            mood: Mood::Fact,
            shared: Shared::Nothing,
            multipliers: Vec::new(),
            is_standing: false,
        }
    }

    pub fn denied_if(self, is_denied: bool) -> Self {
        Self { is_denied, ..self }
    }

    pub fn in_mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// The rules' words for it, if it has those.
    pub fn pieces(&mut self) -> &mut [Piece] {
        match &mut self.predicate {
            Predicate::Worded(wording) => &mut wording.pieces,
            _ => &mut [],
        }
    }

    /// The adjective, if all that it says is that its subject is so.
    pub fn adjective(&self) -> Option<PhraseId> {
        let (Predicate::Is(what), false) = (&self.predicate, self.is_denied) else {
            return None;
        };
        let quality = match what {
            Thing::Quality(quality) => quality,
            Thing::Qualities(noun) if noun.qualities.len() == 1 && !noun.has_clauses() => {
                &noun.qualities[0]
            }
            _ => return None,
        };
        match quality {
            super::Quality::Adjective(adjective) => Some(*adjective),
            _ => None,
        }
    }

    /// The thing that it begins with.
    pub fn opening(&mut self) -> Option<&mut Thing> {
        match (&mut self.subject, &mut self.predicate) {
            (Some(subject), _) => Some(subject.opening()),
            (None, Predicate::Worded(wording)) => match wording.pieces.first_mut()? {
                Piece::Owner(owner) => Some(owner.opening()),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The verb of a predicate, as far as two statements may share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verb {
    Be,
    Have,
    Control,
    Worded(Word),
    Other,
}

impl Predicate {
    pub fn verb(&self) -> Verb {
        match self {
            Self::Is(_) | Self::IsAlso(_) | Self::IsNoLonger(_) => Verb::Be,
            Self::Holds(_)
            | Self::Has(_)
            | Self::Lacks(_)
            | Self::HasChanged(_)
            | Self::HasComputed(..) => Verb::Have,
            Self::Controls(_) => Verb::Control,
            Self::Worded(wording) => match wording.pieces.first() {
                Some(verb) if verb.is("is") => Verb::Be,
                Some(verb) if verb.is("has") => Verb::Have,
                Some(Piece::Word(verb)) => Verb::Worded(verb.clone()),
                _ => Verb::Other,
            },
            _ => Verb::Other,
        }
    }
}

impl Piece {
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Word(word) if **word == *wanted)
    }
}

impl Condition {
    /// The adjective, if all that it says is that this card is so.
    pub fn adjective_of_this(&self) -> Option<PhraseId> {
        let Self::Holds(statement) = self else {
            return None;
        };
        statement
            .adjective()
            .filter(|_| matches!(statement.subject, Some(Thing::This(_))))
    }

    /// The statement that it begins with.
    pub fn first(&mut self) -> Option<&mut Statement> {
        match self {
            Self::Holds(statement) => Some(statement),
            Self::Past(past) => Some(&mut past.event),
            Self::Joined { parts, .. } => match parts.first_mut()? {
                Self::Joined { .. } => None,
                first => first.first(),
            },
            _ => None,
        }
    }
}

impl From<Statement> for Condition {
    fn from(statement: Statement) -> Self {
        Self::Holds(Box::new(statement))
    }
}
