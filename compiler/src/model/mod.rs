//! A game as the compiler knows it: its vocabulary, and the typed tree of all that it says.

mod face;
mod goal;
mod name_words;
mod style;
mod tree;
pub(crate) mod walk;

use evc_runtime::bytecode::{
    self, AttributeId, Comparison, DesignId, Exposure, Holder, Operator, Order, Sort, Standing,
    Turns, ZoneId, ZoneSet,
};
use evc_runtime::{Ending, Move, Outcome, Position, names};
pub(crate) use face::FaceDesign;
pub(crate) use goal::*;
use rustc_hash::FxHashMap;
pub(crate) use style::*;
pub(crate) use tree::*;

use crate::Site;

/// Kinds of card, one bit for each.
pub(crate) type Kinds = u64;
pub(crate) const ANY_KIND: Kinds = u64::MAX >> 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PhraseId(pub usize);

/// One or more words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub text: String,
    pub words: Vec<String>,
    pub site: Site,
}

impl Name {
    pub fn new(text: &str, site: Site) -> Self {
        Self {
            text: text.to_owned(),
            words: text.split_whitespace().map(str::to_owned).collect(),
            site,
        }
    }
}

#[derive(Default)]
pub(crate) struct Model {
    pub game: Game,
    pub name_sets: Vec<NameSet>,
    pub kinds: Vec<Kind>,
    /// Names for several kinds.
    pub groups: Vec<(Name, Kinds)>,
    pub zones: Vec<Zone>,
    pub zone_groups: Vec<(Name, ZoneSet)>,
    pub attributes: Vec<Attribute>,
    pub phrases: Vec<Phrase>,
    pub rankings: Vec<Ranking>,
    pub phases: Vec<Phase>,
    pub aliases: Vec<Alias>,
    pub setup: Block,
    /// The rules' own abilities.
    pub abilities: Vec<Ability>,
    /// A card's abilities work only while this holds of it.
    pub ability_guard: Option<Formula>,
    pub deck_zone: Option<ZoneId>,
    pub deck_limits: Vec<DeckLimit>,
    pub sweep: Option<Sweep>,
    pub style: Style,
    pub face: FaceDesign,
    pub cards: Vec<Card>,
    /// By the tidy form of each name.
    pub card_names: FxHashMap<String, DesignId>,
    pub watch: Watch,
    pub name_words: name_words::NameWords,
    pub tests: Vec<Test>,
}

pub(crate) struct Game {
    pub name: String,
    pub title: String,
    pub turns: Turns,
    pub order: Order,
    pub default_decks: Vec<String>,
    pub score: Option<Expr>,
    pub scoring: bytecode::Scoring,
    pub unseen: Option<Selection>,
    pub site: Site,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: String::new(),
            turns: Turns {
                min_seats: 2,
                max_seats: 2,
                first_seat_only: false,
                max_rounds: 1000,
            },
            order: Order::BySeat,
            default_decks: Vec::new(),
            score: None,
            scoring: bytecode::Scoring::default(),
            unseen: None,
            site: Site::default(),
        }
    }
}

/// Tags, of which a card may have several, or a choice of one.
pub(crate) struct NameSet {
    pub name: Name,
    pub is_tags: bool,
    pub members: Vec<Name>,
}

pub(crate) struct Kind {
    pub name: Name,
    pub title: String,
    /// It never stays in play, so it can only have abilities about itself.
    pub is_fleeting: bool,
    /// Its text calls it by its name, and not "this card".
    pub is_called_by_name: bool,
    /// Every card of the kind has them, after its own.
    pub abilities: Vec<Ability>,
}

pub(crate) struct Zone {
    pub name: Name,
    pub form: bytecode::Zone,
}

/// An expression about a card or a player.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub subject: LocalId,
    pub expr: Expr,
}

pub(crate) struct Attribute {
    pub name: Name,
    pub title: String,
    pub holder: Holder,
    pub kinds: Kinds,
    pub ty: Ty,
    pub exposure: Exposure,
    /// Its name in card text; or a clause with `{amount}`; or a keyword's reminder.
    pub reads: Option<String>,
    /// A keyword that a card is, and does not have.
    pub is_adjective: bool,
    pub is_required: bool,
    pub is_unique: bool,
    pub is_kept: bool,
    /// No card prints it.
    pub is_play_only: bool,
    /// It is named by a phrase, and only modifiers set it.
    pub is_state: bool,
    pub marks_deck_limit: bool,
    /// The words before and after the value on a card, where they are not just its name.
    pub written: Option<(Name, Name)>,
    pub printed_range: (i64, i64),
    pub start: Vec<i64>,
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    /// It is computed, and never stored.
    pub base: Option<Formula>,
    pub is_computed: bool,
    pub guard: Option<Formula>,
    /// A verb, which takes the holder.
    pub when_changed: Option<PhraseId>,
    pub layers: Vec<Layer>,
    /// What a keyword does.
    pub abilities: Vec<Ability>,
    /// The name of a keyword's number.
    pub parameter: Option<LocalId>,
}

impl Attribute {
    pub fn new(name: Name, holder: Holder, kinds: Kinds, ty: Ty) -> Self {
        Self {
            title: name.text.clone(),
            name,
            holder,
            kinds,
            ty,
            exposure: Exposure::Ordinary,
            reads: None,
            is_adjective: false,
            is_required: false,
            is_unique: false,
            is_kept: false,
            is_play_only: false,
            is_state: false,
            marks_deck_limit: false,
            written: None,
            printed_range: (i64::MIN, i64::MAX),
            start: Vec::new(),
            low: None,
            high: None,
            base: None,
            is_computed: false,
            guard: None,
            when_changed: None,
            layers: vec![Layer::Set, Layer::Add, Layer::Multiply],
            abilities: Vec::new(),
            parameter: None,
        }
    }

    pub fn is_keyword(&self) -> bool {
        self.exposure == Exposure::Keyword
    }

    pub fn holder_type(&self) -> Option<Ty> {
        match self.holder {
            Holder::Card => Some(Ty::Card),
            Holder::Player => Some(Ty::Player),
            Holder::Game => None,
        }
    }
}

/// All modifiers of one layer apply before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Layer {
    Set,
    Add,
    Multiply,
}

impl Layer {
    /// Taking a tag or a flag away comes after giving it, so that a prohibition wins.
    pub fn of(edit: &Edit) -> Self {
        match (edit.operator, &edit.value.kind) {
            (None, ExprKind::Constant(0)) if edit.value.ty == Ty::Flag => Self::Multiply,
            (None, _) => Self::Set,
            (Some(Operator::Add | Operator::Subtract | Operator::Union), _) => Self::Add,
            (Some(_), _) => Self::Multiply,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Verb,
    Value,
    Condition,
    Adjective,
    Event,
    Action,
}

/// Words with holes in them.
pub(crate) struct Phrase {
    pub role: Role,
    /// Its first wording, with each hole's name in its place.
    pub name: String,
    pub wordings: Vec<Vec<Part>>,
    pub holes: Vec<Hole>,
    pub returns: Option<(Ty, Kinds)>,
    pub reads: String,
    pub body: Body,
    pub is_kernel: bool,
    pub site: Site,
}

impl Phrase {
    /// The hole whose cards a verb gives back, unless it says what it returns.
    pub fn target(&self) -> Option<usize> {
        let cards =
            (self.holes.iter().enumerate()).filter(|(_, hole)| hole.ty.singular() == Ty::Card);
        let target = cards
            .min_by_key(|(_, hole)| hole.default.is_some())
            .map(|(index, _)| index);
        target.filter(|_| self.returns.is_none())
    }

    pub fn can_be_cancelled(&self) -> bool {
        matches!(&self.body, Body::Event(event) if event.cancelled_by.is_some())
    }

    /// What one call gives.
    pub fn result(&self) -> Ty {
        if let Some((ty, _)) = self.returns {
            return ty;
        }
        match self.target() {
            Some(target) if self.role == Role::Verb => self.holes[target].ty,
            _ => Ty::Flag,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Any of these words.
    Word(Vec<String>),
    Hole(usize),
}

pub(crate) struct Hole {
    pub name: Name,
    pub ty: Ty,
    pub kinds: Kinds,
    /// A verb passes over what does not fit. For an action, it is what can be chosen.
    pub filter: Option<Selection>,
    /// The numbers that an action offers.
    pub range: Option<(Expr, Expr)>,
    pub default: Option<Expr>,
    pub is_changeable: bool,
}

impl Hole {
    pub fn new(name: Name, ty: Ty, kinds: Kinds) -> Self {
        Self {
            name,
            ty,
            kinds,
            filter: None,
            range: None,
            default: None,
            is_changeable: false,
        }
    }

    pub fn takes_cards_from_anywhere(&self) -> bool {
        (self.filter.as_ref()).is_none_or(|filter| matches!(filter.source, Source::Usual))
    }

    pub fn local(&self) -> LocalId {
        LocalId::named(self.name.site)
    }
}

pub(crate) enum Body {
    Builtin(Builtin),
    Steps(Block),
    Formula(Expr),
    /// A condition that reads a state.
    State(AttributeId),
    Event(Event),
    Action(Action),
}

#[derive(Default)]
pub(crate) struct Event {
    /// The words that cancel it, if it can be cancelled.
    pub cancelled_by: Option<Name>,
    pub is_minor: bool,
    /// It is announced only in a game in which something can listen to it.
    pub is_for_listeners: bool,
}

#[derive(Default)]
pub(crate) struct Action {
    pub phase: usize,
    pub condition: Option<Expr>,
    pub passes: bool,
    pub ends_phase: bool,
    pub steps: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Move,
    MoveToBottom,
    MoveToPlace,
    MoveFaceDown,
    Shuffle,
    Create,
    Duplicate,
    Become,
    Reveal,
    Conceal,
    Finish,
    PassTurn,
    Inspect(bytecode::Property),
    Query(bytecode::Query),
    Compute(Operator),
    Knows,
    CardAt,
    FirstPlayer,
    Roll,
}

/// "strongest"
pub(crate) struct Ranking {
    pub name: Name,
    /// Card or player.
    pub ty: Ty,
    pub descending: bool,
    pub keys: Vec<Formula>,
    pub reads: String,
}

pub(crate) struct Phase {
    pub name: Name,
    pub event: PhraseId,
    pub steps: Block,
}

/// Other words for a trigger: "when played".
pub(crate) struct Alias {
    pub name: Name,
    pub pattern: Option<EventPattern>,
    pub replaces: bool,
    pub reads: Option<String>,
}

#[derive(Default)]
pub(crate) struct Sweep {
    pub grouped_by: Option<AttributeId>,
    /// Each with its words.
    pub slots: Vec<(String, Selection)>,
    pub first_seat_only: bool,
}

pub(crate) struct DeckLimit {
    pub cards: Option<Selection>,
    pub rule: bytecode::DeckLimit,
}

/// Text that a person wrote for a card.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// With its escapes resolved.
    pub text: String,
    /// With its quotes.
    pub site: Site,
}

#[derive(Clone)]
pub(crate) struct Card {
    pub name: Name,
    pub kind: usize,
    pub printed: Vec<(AttributeId, i64)>,
    pub abilities: Vec<Ability>,
    /// The source of its keywords and abilities.
    pub behaviour: Vec<Site>,
    pub former_names: Vec<Name>,
    pub standing: Standing,
    pub limit: Option<u32>,
    pub flavor: Option<Written>,
    pub text: Option<Written>,
    /// The path of its picture.
    pub art: Option<Written>,
    /// Its keywords are explained in its text.
    pub has_reminders: bool,
    /// What its behaviour says, with markup. Nothing that a person wrote for the card is in it.
    pub described: String,
    /// The text that it shows.
    pub shown: String,
    /// How strictly the rules for text are kept on this card.
    pub lint_levels: Vec<LevelSetting>,
    /// For each further level of a card, which come right after it.
    pub first_level: Option<DesignId>,
    pub site: Site,
}

impl Card {
    pub fn printed(&self, attribute: AttributeId) -> Option<i64> {
        let found = self.printed.iter().find(|(id, _)| *id == attribute);
        found.map(|&(_, value)| value)
    }

    /// Whether the name has these whole words.
    pub fn has_name_word(&self, words: &str) -> bool {
        let name = &self.name.text;
        name.match_indices(words).any(|(start, _)| {
            !name[..start].ends_with(char::is_alphanumeric)
                && !name[start + words.len()..].starts_with(char::is_alphanumeric)
        })
    }
}

pub(crate) struct Test {
    pub name: String,
    pub position: Position,
    /// The card attributes that the position sets.
    pub given: Vec<AttributeId>,
    pub steps: Vec<(TestStep, Site)>,
    pub site: Site,
}

pub(crate) enum TestStep {
    Run(Stmt),
    Script(Outcome),
    Choose(usize, Vec<Move>),
    /// Whether these moves can be made one after the other.
    ExpectOptions(usize, Vec<Vec<Move>>, bool),
    /// A card that the next step names.
    ExpectFound(Expr),
    ExpectValue(Expr, Comparison, Expr),
    ExpectCards(Expr, Vec<String>),
    ExpectEnding(Option<Ending>),
    /// Whether the goal or achievement of this name is met.
    ExpectGoal(String, bool),
}

impl Model {
    pub fn attribute(&self, id: AttributeId) -> &Attribute {
        &self.attributes[id.index()]
    }

    pub fn attribute_ids(&self) -> impl Iterator<Item = (AttributeId, &Attribute)> {
        (0..).map(AttributeId).zip(&self.attributes)
    }

    pub fn phrase(&self, id: PhraseId) -> &Phrase {
        &self.phrases[id.0]
    }

    pub fn phrases_in(&self, role: Role) -> impl Iterator<Item = (PhraseId, &Phrase)> {
        ((0..).map(PhraseId).zip(&self.phrases)).filter(move |(_, phrase)| phrase.role == role)
    }

    pub fn turn_end(&self) -> PhraseId {
        self.kernel_event(0)
    }

    /// The event that `afterwards` waits for.
    pub fn settling(&self) -> PhraseId {
        self.kernel_event(1)
    }

    fn kernel_event(&self, index: usize) -> PhraseId {
        let mut events = self
            .phrases_in(Role::Event)
            .filter(|(_, event)| event.is_kernel);
        events.nth(index).expect("the prelude declares it").0
    }

    pub fn card(&self, id: DesignId) -> &Card {
        &self.cards[id.index()]
    }

    /// The card, and its further levels.
    pub fn levels(&self, first: DesignId) -> impl Iterator<Item = DesignId> {
        let later = self.cards[first.index() + 1..].iter();
        let count = later
            .take_while(|card| card.first_level == Some(first))
            .count();
        (first.0..=first.0 + count as u32).map(DesignId)
    }

    /// Its name without its level.
    pub fn family_name<'a>(&'a self, card: &'a Card) -> &'a str {
        &card
            .first_level
            .map_or(card, |first| self.card(first))
            .name
            .text
    }

    pub fn all_kinds(&self) -> Kinds {
        (1 << self.kinds.len()) - 1
    }

    pub fn zones_where(&self, test: impl Fn(&bytecode::Zone) -> bool) -> ZoneSet {
        ((0..).map(ZoneId).zip(&self.zones))
            .filter(|(_, zone)| test(&zone.form))
            .map(|(id, _)| id)
            .collect()
    }

    /// The kinds that some of these zones take.
    pub fn kinds_held(&self, zones: ZoneSet) -> Kinds {
        let real = zones.iter().filter_map(|zone| self.zones.get(zone.index()));
        real.fold(0, |kinds, zone| kinds | zone.form.holds)
    }

    /// The zones that the cards of a selection come from, where that is known.
    pub fn zones_of(&self, selection: &Selection) -> Option<ZoneSet> {
        let named = match &selection.source {
            Source::Usual => self.zones_where(|zone| zone.in_play),
            source => source.zones()?,
        };
        let fitting = self.zones_where(|zone| zone.holds & selection.kinds != 0);
        Some(ZoneSet(named.0 & fitting.0))
    }

    /// The hidden flag that makes a card count as having a word in its name.
    pub fn name_word_flag(&self, word: &str) -> Option<AttributeId> {
        let name = name_word_flag_name(word);
        let found = self.attribute_ids().find(|(_, a)| a.name.text == name);
        found.map(|(id, _)| id)
    }

    /// "a unit or a relic"
    pub fn describe_kinds(&self, kinds: Kinds) -> String {
        let kinds = kinds & self.all_kinds();
        if kinds == self.all_kinds() && self.kinds.len() != 1 {
            return "a card".into();
        }
        if let Some((group, _)) = self.groups.iter().find(|(_, members)| *members == kinds) {
            return with_article(&group.text);
        }
        let members = (self.kinds.iter().enumerate()).filter(|(bit, _)| kinds >> bit & 1 != 0);
        let names: Vec<String> = members.map(|(_, k)| with_article(&k.name.text)).collect();
        names::listed(&names, "or")
    }

    pub fn describe_type(&self, ty: Ty) -> String {
        match ty {
            Ty::Number => "a number".into(),
            Ty::Flag => "a condition".into(),
            Ty::Choice(set) => with_article(&self.name_sets[set].name.text),
            Ty::Tags(set) => self.name_sets[set].name.text.clone(),
            Ty::Card => "a card".into(),
            Ty::Cards => "several cards".into(),
            Ty::Player => "a player".into(),
            Ty::Players => "several players".into(),
            Ty::Design => "a card of the set".into(),
            Ty::Designs => "cards of the set".into(),
            Ty::Zone => "a zone".into(),
            Ty::Steps => "steps".into(),
        }
    }
}

pub(crate) fn name_word_flag_name(word: &str) -> String {
    format!("counts as \"{word}\"")
}

pub(crate) fn with_article(noun: &str) -> String {
    match noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) {
        true => format!("an {noun}"),
        false => format!("a {noun}"),
    }
}

/// How the runtime shows a value of this type, if it can hold one.
pub(crate) fn sort_of(ty: Ty) -> Option<Sort> {
    Some(match ty {
        Ty::Number => Sort::Number,
        Ty::Flag => Sort::Flag,
        Ty::Choice(set) => Sort::Choice(set),
        Ty::Tags(set) => Sort::Tags(set),
        Ty::Card => Sort::Card,
        Ty::Cards => Sort::Cards,
        Ty::Player => Sort::Player,
        Ty::Design => Sort::Design,
        Ty::Zone => Sort::Zone,
        Ty::Players | Ty::Designs | Ty::Steps => return None,
    })
}
