//! The instruction set. Each instruction is declared once, and the verifier and the disassembler
//! draw on that declaration.
//!
//! Zero is "nothing" in a register of any type but number. Reading from nothing gives zero, and
//! changing nothing does nothing.

pub(crate) mod operand;

use serde::{Deserialize, Serialize};

use self::operand::{Field, Operand};
use crate::{AttributeId, FunctionId, HookId, LabelId, PoolId, PromptId, ZoneId, ZoneSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Register(pub u8);

impl Register {
    /// The card that acts, or nothing if the rules do. Every function's first parameter.
    pub const SOURCE: Self = Self(0);
    /// The player on whose behalf it acts. Every function's second parameter.
    pub const YOU: Self = Self(1);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The index of an instruction in its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Target(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    #[serde(rename = "R")]
    Register(Register),
    #[serde(rename = "K")]
    Constant(i64),
}

impl From<Register> for Value {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. Dividing by zero gives zero.
    Divide,
    Least,
    Most,
    Union,
    Intersection,
    Without,
    /// What is left after `Divide`, so it has the sign of the divisor.
    Remainder,
}

impl Operator {
    /// Stops at the ends of the range of numbers, and never wraps.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide | Self::Remainder if right == 0 => 0,
            Self::Remainder => match left.wrapping_rem(right) {
                rest if rest != 0 && (rest < 0) != (right < 0) => rest + right,
                rest => rest,
            },
            Self::Divide => {
                let is_inexact = left.wrapping_rem(right) != 0;
                left.saturating_div(right) - i64::from(is_inexact && (left < 0) != (right < 0))
            }
            Self::Least => left.min(right),
            Self::Most => left.max(right),
            Self::Union => left | right,
            Self::Intersection => left & right,
            Self::Without => left & !right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// Two sets share a member.
    Overlaps,
    Disjoint,
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Overlaps => left & right != 0,
            Self::Disjoint => left & right == 0,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Overlaps => Self::Disjoint,
            Self::Disjoint => Self::Overlaps,
        }
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }
}

/// What the kernel knows about a card, a design or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    Design,
    /// The set that holds just the kind of a card or design.
    Kind,
    Zone,
    /// The set that holds just the sort of zone that the card is in.
    ZoneSort,
    /// The card's slot, or its place from the left or the bottom. The first is 1.
    Place,
    Owner,
    Controller,
    /// The clock's reading when the card came to where it is.
    Arrival,
    /// A player's seat. The first is 1.
    Seat,
    /// The player in the next seat.
    NextPlayer,
    /// The next player who is not out of the game.
    NextInGame,
    PreviousInGame,
    /// The next such player of another team, or else the next of any.
    NextEnemy,
    /// The next other such player of the same team, or nobody.
    NextAlly,
    /// The seats of a player's team, as bits.
    Team,
    IsOut,
}

/// What is kept of some cards, once they have been laid in the best way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MeldPart {
    Leftovers,
    /// One of the melds.
    FirstMeld,
    /// All of them if they are one meld, and else none.
    Whole,
}

/// What the kernel knows about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    ActivePlayer,
    Round,
    Turn,
    Seats,
    /// Counts the arrivals of cards.
    Clock,
    /// Who has been told to take the next turn, if anybody has.
    DueNext,
}

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* },)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Instruction {
            $($(#[$doc])* $name { $($field: $type),* },)*
        }

        impl Instruction {
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name { .. } => stringify!($name),)*
                }
            }

            /// Visits each operand, with the name of its field.
            #[inline]
            pub(crate) fn each_operand(&self, mut visit: impl FnMut(&'static str, Operand)) {
                match self {
                    $(Self::$name { $($field),* } => {
                        $($field.visit(stringify!($field), &mut visit);)*
                    })*
                }
            }
        }
    };
}

instructions! {
    Copy { to: Register, from: Value },
    Compute { to: Register, operator: Operator, left: Register, right: Value },

    /// Only this and `Next` may go backward, and both count against the step budget.
    Jump { target: Target },
    Branch { left: Register, comparison: Comparison, right: Value, target: Target },
    /// A list is lent to the function, not copied.
    Call { result: Option<Register>, function: FunctionId, arguments: Vec<Value> },
    /// Runs a function on a copy of the game, and gives 1 if there is a way to answer its
    /// questions so that it returns anything but zero. Its player's unknown cards do not react.
    Trial { to: Register, function: FunctionId, arguments: Vec<Value> },
    /// In the next call, the player is offered no option after which it must return zero. That
    /// ends with another such instruction, for nobody.
    Insist { player: Register },
    /// A handler that returns anything but zero cancels its event.
    Return { value: Value },

    /// Reads a card's or a player's stored value, or a design's printed one.
    Get { to: Register, attribute: AttributeId, of: Register },
    Set { attribute: AttributeId, of: Register, value: Value },
    GetShared { to: Register, attribute: AttributeId },
    SetShared { attribute: AttributeId, value: Value },
    Inspect { to: Register, property: Property, of: Register },
    Query { to: Register, query: Query },
    /// A player's zone. A shared zone has no player.
    Zone { to: Register, zone: ZoneId, player: Option<Register> },

    /// A zone can be read wherever a list of cards can, from the bottom or the left.
    Length { to: Register, list: Register },
    /// Counts from 0, or from the end if the index is negative.
    Item { to: Register, list: Register, index: Value },
    /// The card in a slot, or at a place from the left or the bottom. The first is 1.
    CardAt { to: Register, zone: Register, place: Register },
    /// Takes the item after the `cursor` ones already taken and goes to `target`, or goes on if
    /// there is none. With `since`, it passes over cards that arrived after that clock reading.
    Next {
        to: Register, list: Register, cursor: Register, since: Option<Register>,
        backward: bool, target: Target
    },
    Contains { to: Register, list: Register, item: Register },
    InPool { to: Register, pool: PoolId, design: Register },
    Clear { list: Register },
    Push { list: Register, item: Register },
    /// Removes the first such item.
    Remove { list: Register, item: Register },
    Truncate { list: Register, length: Register },
    Reverse { list: Register },
    /// Replaces a list by the items of another.
    Fill { list: Register, from: Register },
    /// Replaces a list by the cards in some zones, of one player or of all, in the game's order.
    FillFromZones { list: Register, zones: ZoneSet, player: Option<Register> },
    /// Replaces a list by the players, from the active one on.
    FillWithPlayers { list: Register },
    FillFromPool { list: Register, pool: PoolId },
    /// A stable sort, with equally many `keys` for each item. `best_only` keeps just the items
    /// that tie for first.
    Sort { list: Register, keys: Register, descending: bool, best_only: bool },

    /// Lays the cards in the program's [melds](crate::Program::melds), so that those left over cost
    /// least. The `keys` of a card are its cost, whether it is wild, and for each shape of meld its
    /// number and its group.
    Meld { list: Register, keys: Register, part: MeldPart },

    /// Moves a card to a place, or else to the top, the right end or the first free slot. It
    /// stays where it is if the zone cannot take it.
    Move { card: Register, zone: Register, place: Option<Register>, face_down: bool },
    /// Makes a card as printed, which is in no zone until it is moved.
    Create { to: Register, design: Register, owner: Register },
    /// The same, with all that another card has stored.
    Duplicate { to: Register, card: Register, owner: Register },
    /// The card stays where it is, and is a new arrival of the design, as printed.
    Become { card: Register, design: Register },
    /// The same, with all that another card has stored.
    Mimic { card: Register, model: Register },
    /// The card is one of another design, and keeps its arrival and what has changed about it.
    Turn { card: Register, design: Register },
    /// Shows a card to one player, or to all.
    Reveal { card: Register, player: Option<Register> },
    /// Hides a card from all who cannot see into its zone, and in an open zone from all but
    /// that zone's player.
    Conceal { card: Register },
    Knows { to: Register, player: Register, card: Register },

    /// Whoever knows the source can tell what this new card is, though they do not see it.
    Foresee { card: Register },
    /// Tells the players that a comparison holds of the `fitting` cards, and of none of the other
    /// `cards`. Without an attribute it is about their kinds.
    Tell { players: Register, cards: Register, fitting: Register, attribute: Option<AttributeId>, comparison: Comparison, value: Register },
    /// Everybody forgets the order.
    Shuffle { zone: Register },
    /// One item, each as likely as any other.
    Pick { to: Register, list: Register },
    /// A number from 0 up to, but not including, `sides`.
    Roll { to: Register, sides: Register },

    /// Adds an option to the next question.
    Offer { label: LabelId, value: Option<Register> },
    /// Puts the options offered so far to a player. With no option there is no question.
    Ask { player: Register, prompt: PromptId },
    /// The same, for a question that stays open until the player has picked `most` of the options,
    /// none twice. An option that passes ends it, and is offered after `fewest`. If it `is_order`,
    /// the options that are left come after those that were picked.
    AskSeveral { player: Register, prompt: PromptId, fewest: Register, most: Register, is_order: bool },
    /// Stops the game until every question has its answer.
    Wait {},
    /// One more than the label of the player's last answer, or zero if nothing was asked.
    AnsweredLabel { to: Register, player: Register },
    /// The value of that answer, or zero if it is of another type.
    AnsweredValue { to: Register, player: Register },

    /// Replaces a list by the values that the player has picked. For an option without one, a list
    /// of numbers gets one more than its label.
    AnsweredList { list: Register, player: Register },
    /// From here on the player's answers are kept as well. Nobody's are, if that is nothing.
    Seal { player: Register },
    /// From here on the player's kept answers are given again, for as long as they are on offer.
    Unseal { player: Register },

    /// Branches if it is certain that no handler would be called, and no trace is kept.
    BranchIfQuiet { hook: HookId, target: Target },
    /// Calls the handlers of an event or a modifier. What they change in the payload is kept.
    Announce { hook: HookId, payload: Vec<Register>, cancelled: Option<Register> },

    /// Begins the next turn, and gives its player. Past the last round the game is a draw.
    BeginTurn { to: Register },
    /// Says who takes the next turn, in place of the next seat.
    PassTurn { player: Register },
    Activate { player: Register },
    /// Ends the game at once, and the winner's team wins. Without a winner it is a draw.
    Finish { winner: Register },
    /// The same for several winners. Without any, the game goes on.
    Win { players: Register },
    /// Ends the game, and everybody loses.
    Lose {},
    /// Ends the game by its [final score](crate::Program::final_score).
    FinishByScore {},
    /// Takes players out of the game.
    Eliminate { players: Register },
    /// Ends the game if those who are out have left one team, or none.
    FinishIfDecided {},
    /// Puts a player on another's team, or without one on a team of their own.
    Join { player: Register, team_of: Option<Register> },
}

impl Instruction {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump { target }
            | Self::Branch { target, .. }
            | Self::Next { target, .. }
            | Self::BranchIfQuiet { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<Target> {
        match self {
            Self::Jump { target }
            | Self::Branch { target, .. }
            | Self::Next { target, .. }
            | Self::BranchIfQuiet { target, .. } => Some(*target),
            _ => None,
        }
    }

    /// The register that it writes, if it is a simple instruction that does nothing else.
    pub fn pure_result(&self) -> Option<Register> {
        match *self {
            Self::Copy { to, .. }
            | Self::Compute { to, .. }
            | Self::Get { to, .. }
            | Self::Inspect { to, .. }
            | Self::Query { to, .. }
            | Self::Zone { to, .. }
            | Self::Length { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Whether a card may come, go, move or become another before the next instruction. While the
    /// game waits, a search may deal its hidden cards anew.
    pub fn may_disturb_cards(&self) -> bool {
        matches!(
            self,
            Self::Move { .. }
                | Self::Create { .. }
                | Self::Duplicate { .. }
                | Self::Become { .. }
                | Self::Mimic { .. }
                | Self::Turn { .. }
                | Self::Call { .. }
                | Self::Announce { .. }
                | Self::Wait {}
        )
    }

    /// Whether it may do more to the game than to store a value.
    pub fn may_act(&self) -> bool {
        let disturbs = self.may_disturb_cards() && !matches!(self, Self::Wait {});
        disturbs
            || matches!(
                self,
                Self::Reveal { .. }
                    | Self::Conceal { .. }
                    | Self::Foresee { .. }
                    | Self::Tell { .. }
                    | Self::Shuffle { .. }
                    | Self::Pick { .. }
                    | Self::Roll { .. }
                    | Self::Ask { .. }
                    | Self::AskSeveral { .. }
                    | Self::Seal { .. }
                    | Self::Unseal { .. }
                    | Self::BeginTurn { .. }
                    | Self::PassTurn { .. }
                    | Self::Activate { .. }
                    | Self::Finish { .. }
                    | Self::Win { .. }
                    | Self::Lose {}
                    | Self::FinishByScore {}
                    | Self::Eliminate { .. }
                    | Self::FinishIfDecided {}
                    | Self::Join { .. }
            )
    }

    /// Whether the instruction after this one may be the next to run.
    pub fn falls_through(&self) -> bool {
        !matches!(
            self,
            Self::Jump { .. }
                | Self::Return { .. }
                | Self::Finish { .. }
                | Self::Lose {}
                | Self::FinishByScore {}
        )
    }
}
