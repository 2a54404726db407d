//! A compiled game.

mod aims;
mod deck_rules;
mod extras;
mod live;
mod result;
mod translation;

use evc_looks::Layout;
use serde::{Deserialize, Serialize};

pub use self::aims::Aims;
pub use self::deck_rules::{DeckLimit, DeckList, DeckMeasure, DeckPremise, DeckRules};
pub use self::extras::{Campaign, Extras, Patch, Variant};
pub use self::live::{LiveFace, LiveText};
pub use self::result::{FinalScore, MeldShape, Rank};
pub use self::translation::{Term, Translation};
use crate::{AttributeId, DesignId, FunctionId, HookId, Instruction, PoolId, SourcePart, ZoneSet};

/// The type of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Number,
    Card,
    Player,
    Design,
    Zone,
    Numbers,
    Cards,
    Players,
    Designs,
}

impl Type {
    pub fn is_list(self) -> bool {
        self != Self::Zone && self.item().is_some()
    }

    /// The type of the items of a list or a zone.
    pub fn item(self) -> Option<Self> {
        match self {
            Self::Numbers => Some(Self::Number),
            Self::Cards | Self::Zone => Some(Self::Card),
            Self::Players => Some(Self::Player),
            Self::Designs => Some(Self::Design),
            _ => None,
        }
    }
}

/// A compiled game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    pub title: String,
    pub turns: Turns,
    pub order: Order,
    pub kinds: Vec<String>,
    /// The names in each set of tags and each choice.
    pub name_sets: Vec<Vec<String>>,
    pub attributes: Vec<Attribute>,
    pub zones: Vec<Zone>,
    pub phases: Vec<String>,
    pub hooks: Vec<Hook>,
    pub labels: Vec<Label>,
    pub prompts: Vec<Prompt>,
    pub designs: Vec<Design>,
    /// Lists of designs, each in ascending order.
    pub pools: Vec<Vec<DesignId>>,
    /// The rules' own reactions, which come after those of the cards.
    pub handlers: Vec<Handler>,
    pub deck_rules: DeckRules,
    pub decks: Vec<DeckList>,
    /// The names of the decks that the seats get when nobody says otherwise.
    pub default_decks: Vec<String>,
    /// What an opponent's unseen cards are taken to be.
    pub unseen: Option<PoolId>,
    /// Plays the game from the [`Entry`] that is its third parameter.
    pub main: FunctionId,
    /// How well the game stands for its second parameter.
    pub score: Option<FunctionId>,
    pub scoring: Scoring,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub final_score: Option<FinalScore>,
    /// The seats of each team that the game begins with, as bits. Any other seat plays alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<u8>,
    /// The cards that the game comes with, each as often as it has copies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<PoolId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub melds: Vec<MeldShape>,
    /// It is there if a card's text can come to be other than the printed one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub live_text: Option<LiveText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aims: Aims,
    pub sweep: Option<Sweep>,
    /// Each gives the state of a campaign's goal, and is told whether the first player has won.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<FunctionId>,
    /// The variant that this program is, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    #[serde(default, skip_serializing_if = "Extras::is_empty")]
    pub extras: Extras,
    pub functions: Vec<Function>,
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<SourcePart>,
    pub layout: Layout,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<Translation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// The score function's result is divided by this, if it is not zero.
    pub divisor: u32,
    /// A plan is scored after this many further turns, in which everybody passes.
    pub turns_ahead: u32,
}

/// The set-ups of which every combination can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub grouped_by: Option<AttributeId>,
    pub slot_names: Vec<String>,
    pub groups: Vec<SweepGroup>,
    /// Only the first seat's cards are credited with a result.
    pub first_seat_only: bool,
}

/// Cards that meet only one another. Each seat's deck has one card for each slot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepGroup {
    pub value: Option<i64>,
    pub slots: Vec<PoolId>,
}

/// Where the main function begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Setup,
    StartOf(usize),
    ActionsOf(usize),
}

impl Entry {
    pub fn value(self) -> i64 {
        match self {
            Self::Setup => 0,
            Self::StartOf(phase) => 2 * phase as i64 + 1,
            Self::ActionsOf(phase) => 2 * phase as i64 + 2,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    pub min_seats: usize,
    pub max_seats: usize,
    /// The other seats are played by the rules, and take no turns.
    pub first_seat_only: bool,
    pub max_rounds: u32,
}

impl Turns {
    /// How many turns a round has.
    pub fn in_round(&self, seats: usize) -> u32 {
        if self.first_seat_only {
            1
        } else {
            seats as u32
        }
    }
}

/// The order of cards in several zones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Each player's zones in turn, from the active player on, and then the shared ones.
    #[default]
    BySeat,
    /// Each sort of zone in turn, and within it from the active player on.
    ByZone,
    /// The oldest first.
    ByArrival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    Card,
    Player,
    Game,
}

/// What a value stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    Number,
    Flag,
    /// One more than the index of a name in this set, or zero for none.
    Choice(usize),
    /// One bit for each name in this set.
    Tags(usize),
    Card,
    Cards,
    Player,
    Design,
    Zone,
}

impl Sort {
    pub fn register_type(self) -> Type {
        match self {
            Self::Number | Self::Flag | Self::Choice(_) | Self::Tags(_) => Type::Number,
            Self::Card => Type::Card,
            Self::Cards => Type::Cards,
            Self::Player => Type::Player,
            Self::Design => Type::Design,
            Self::Zone => Type::Zone,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    /// It never changes, so a card's value is the printed one.
    Printed,
    /// It returns to the printed value when the card leaves play.
    Stored,
    /// It stays with the card wherever that goes.
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exposure {
    /// The compiler's own bookkeeping.
    Internal,
    Ordinary,
    /// It is an ability, which a card's text tells of.
    Keyword,
    /// It belongs on the board, beside the name of its holder.
    Shown,
    /// It is shown while its card is not in play, as a cost is.
    Cost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    /// Its name as players read it.
    pub title: String,
    pub holder: Holder,
    /// The kinds of card that have it, one bit for each.
    pub kinds: u64,
    pub sort: Sort,
    pub storage: Storage,
    pub exposure: Exposure,
    /// A player's log does without its changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minor: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Secret>,
    /// What a keyword does, with `{}` for its number.
    pub reminder: Option<String>,
    /// What the game or each seat starts with. The last value serves all further seats.
    pub start: Vec<i64>,
    /// Gives the current value for its third parameter, where that is not just the stored one.
    pub getter: Option<FunctionId>,
}

/// An attribute that not everybody sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// By the player who has it, or who controls its card. Else nobody sees it.
    pub is_seen_by_holder: bool,
    /// The lowest and the highest that a number can be, where the rules say.
    pub range: Option<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Row,
    Pile,
    Slots(u16),
    /// Cards of one design lie together, and only one of them is offered.
    Stacks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Everyone,
    Holder,
    Nobody,
    AllButHolder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub name: String,
    pub title: String,
    pub shape: Shape,
    pub visibility: Visibility,
    pub shared: bool,
    /// A card keeps its state while it moves between such zones.
    pub in_play: bool,
    /// What lies there has no bearing on the rest of the game, so a search ignores it.
    pub spent: bool,
    /// The kinds of card that it takes, one bit for each.
    pub holds: u64,
    /// The compiler's own bookkeeping, which no view shows.
    pub internal: bool,
}

/// An event, or one layer of the modifiers of an attribute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    pub name: String,
    /// How a log tells of the event, with `{parameter}` slots. A modifier has none.
    pub reads: Option<String>,
    /// A player's log does without it.
    pub minor: bool,
    pub parameters: Vec<Parameter>,
}

impl Hook {
    /// The name of the event that comes only while steps are waiting in `afterwards`.
    pub const SETTLING: &str = "the dust settles";

    /// The name of one layer of an attribute's modifiers.
    pub fn modifier_name(attribute: &str, layer: &str) -> String {
        format!("modify {attribute} ({layer})")
    }

    /// Whether it is a layer of this attribute's modifiers.
    pub fn modifies(&self, attribute: &Attribute) -> bool {
        let layer = self.name.rsplit('(').next().unwrap_or_default();
        self.name == Self::modifier_name(&attribute.name, layer.trim_end_matches(')'))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub sort: Sort,
    pub changeable: bool,
}

/// A function that a hook calls, with the card, its controller and the payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub hook: HookId,
    pub function: FunctionId,
    /// Where the card must be.
    pub zones: ZoneSet,
    /// It is called only when the card is this part of the payload, and after the other cards.
    pub about: Option<u8>,
}

/// A sort of option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The `action` of a move in a record.
    pub name: String,
    /// How the option is shown, with `{}` for its value.
    pub reads: String,
    pub value: Option<Sort>,
    pub passes: bool,
    /// The other seats are not told its value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl Label {
    /// The name of the option that takes a `may`.
    pub const YES: &str = "yes";
    /// The name of the option that declines a `may`.
    pub const NO: &str = "no";
    /// The name of the option that takes no more of `up to` so many.
    pub const DONE: &str = "done";
    /// The word before the number in the name of an activated ability.
    pub const ABILITY: &str = "ability";

    pub fn is_ability(&self) -> bool {
        let mut words = self.name.rsplit(' ');
        words
            .next()
            .is_some_and(|last| last.parse::<usize>().is_ok())
            && words.next() == Some(Self::ABILITY)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub text: String,
    /// The phase whose actions are on offer, if no effect is under way.
    pub phase: Option<usize>,
    /// The other seats are not told the answer.
    pub secret: bool,
}

/// A card as it is printed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub kind: usize,
    pub printed: Vec<(AttributeId, i64)>,
    pub handlers: Vec<Handler>,
    pub standing: Standing,
    /// The most copies in a deck, where the card says so itself.
    pub limit: Option<u32>,
    pub face: Face,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    #[default]
    Collectible,
    /// In no deck and no random pool.
    Uncollectible,
    /// It has no behaviour yet.
    Draft,
    /// The compiler's own bookkeeping.
    Internal,
    /// An ability that waits to be carried out. It is seen like a card, and is none of the set.
    Ability,
}

impl Standing {
    /// Whether a designer has written it as a card.
    pub fn is_of_the_set(self) -> bool {
        !matches!(self, Self::Internal | Self::Ability)
    }
}

/// All about a card that has no bearing on how it plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub name: String,
    pub former_names: Vec<String>,
    /// What its face says in place of its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed_name: Option<String>,
    /// For either face of a card that has two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_face: Option<DesignId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub live: Option<LiveFace>,
    /// For each further level of a card, which come right after it.
    pub first_level: Option<DesignId>,
    /// With markup.
    pub text: String,
    /// What its behaviour says, which is the text unless a person wrote that.
    pub described: String,
    pub flavor: Option<String>,
    /// The cards that its abilities name.
    pub mentions: Vec<DesignId>,
    /// The compiler wrote the text.
    pub generated: bool,
    /// The source of its abilities.
    pub behaviour: String,
    pub place: SourceLine,
    pub end_line: u32,
}

/// An index into [`Program::files`], and a line from 1. Line 0 is no line. For an instruction, the
/// third part counts the announced events that it carries out, within its function: it comes after
/// each in the same block. Minor events do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine(
    pub u32,
    pub u32,
    #[serde(default, skip_serializing_if = "is_default")] pub u8,
);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// The parameters come first.
    pub registers: Vec<Type>,
    pub parameter_count: usize,
    pub result: Option<Type>,
    pub code: Vec<Instruction>,
    /// Where each instruction comes from.
    pub lines: Vec<SourceLine>,
}

impl Function {
    pub fn parameters(&self) -> &[Type] {
        &self.registers[..self.parameter_count.min(self.registers.len())]
    }
}

impl Program {
    /// The program without what has no bearing on how it plays: names, text, looks and decks.
    pub(crate) fn behaviour(&self) -> Self {
        let mut program = self.clone();
        program.title.clear();
        program.files.clear();
        program.source.clear();
        program.layout = Layout::default();
        program.translations.clear();
        program.aims = Aims::default();
        program.extras = Extras::default();
        for variant in (program.variant.iter_mut()).chain(&mut program.deck_rules.formats) {
            variant.about.clear();
        }
        program.decks.clear();
        program.default_decks.clear();
        for attribute in &mut program.attributes {
            attribute.title.clear();
            attribute.reminder = None;
            attribute.minor = false;
        }
        for zone in &mut program.zones {
            zone.title.clear();
        }
        for hook in &mut program.hooks {
            hook.reads = None;
            hook.minor = false;
        }
        for label in &mut program.labels {
            label.reads.clear();
        }
        for prompt in &mut program.prompts {
            prompt.text.clear();
        }
        for limit in &mut program.deck_rules.limits {
            limit.words.clear();
        }
        for design in &mut program.designs {
            design.face = Face::default();
        }
        for function in &mut program.functions {
            function.name.clear();
            function.lines.clear();
        }
        program
    }
}
