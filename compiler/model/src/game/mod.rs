//! A game as the compiler knows it: its vocabulary, and the typed tree of all that it says.

mod ability;
mod assumptions;
mod attribute;
mod card;
mod deck_rules;
mod effects;
mod face;
mod goal;
mod lost;
mod name_words;
mod phrase;
mod play;
mod step;
mod style;
mod tabletop;
mod tree;
pub mod walk;
mod whereabouts;

use evc_bytecode as bytecode;
use evc_bytecode::{
    AttributeId, Comparison, DesignId, Exposure, Holder, Operator, Order, Sort, Standing, Turns,
    ZoneId, ZoneSet,
};
use evc_notation::scenario::Verdict;
use evc_notation::{Move, Outcome, Position};
use evc_terms::names;
use rustc_hash::FxHashMap;

use crate::Site;
use std::sync::Arc;

pub use ability::*;
pub use assumptions::Assumptions;
pub use attribute::*;
pub use card::*;
pub use deck_rules::{DeckLimit, Formats};
pub use effects::Moves;
use evc_terms::inflection::with_article;
pub use face::FaceDesign;
pub use goal::*;
pub use lost::Lost;
pub use phrase::*;
pub use play::*;
pub use step::*;
pub use style::*;
pub use tabletop::*;
pub use tree::*;

/// Kinds of card, one bit for each.
pub type Kinds = u64;
pub const ANY_KIND: Kinds = u64::MAX >> 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PhraseId(pub usize);

/// One or more words.
#[derive(Clone, Debug, Default)]
pub struct Name {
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

#[derive(Clone, Default)]
pub struct Model {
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
    pub checks: Vec<Check>,
    /// A card's abilities work only while this holds of it.
    pub ability_guard: Option<Formula>,
    pub aiming: Aiming,
    pub assumptions: Assumptions,
    /// What the uncollectible cards print, if the style has texts say that.
    pub tokens: FxHashMap<DesignId, Vec<(AttributeId, i64)>>,
    pub deck_zone: Option<ZoneId>,
    pub deck_limits: Vec<DeckLimit>,
    pub formats: Formats,
    pub sweep: Option<Sweep>,
    pub melds: Option<Melds>,
    pub style: Style,
    pub face: FaceDesign,
    pub cards: Vec<Arc<Card>>,
    /// By the tidy form of each name.
    pub card_names: FxHashMap<String, DesignId>,
    pub lost: Lost,
    pub watch: Watch,
    pub name_words: name_words::NameWords,
    pub tests: Vec<Arc<Test>>,
}

#[derive(Clone)]
pub struct Game {
    pub name: String,
    pub title: String,
    pub turns: Turns,
    pub order: Order,
    pub default_decks: Vec<String>,
    pub score: Option<Expr>,
    pub scoring: bytecode::Scoring,
    pub unseen: Option<Selection>,
    /// The seats of each team, as bits. It is empty if everybody always plays alone.
    pub teams: Vec<u8>,
    pub final_score: FinalScore,
    /// The cards of the pack, if not all of the set are, and how many times over.
    pub pack: Option<(Selection, u32)>,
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
            teams: Vec::new(),
            final_score: FinalScore::default(),
            pack: None,
            site: Site::default(),
        }
    }
}

/// Tags, of which a card may have several, or a choice of one.
#[derive(Clone)]
pub struct NameSet {
    pub name: Name,
    /// What one member is, as in "colour" for `tags colours`.
    pub category: String,
    pub is_tags: bool,
    pub members: Vec<Name>,
}

#[derive(Clone)]
pub struct Kind {
    pub name: Name,
    pub title: String,
    /// It never stays in play, so it can only have abilities about itself.
    pub is_fleeting: bool,
    /// Its text calls it by its name, and not "this card".
    pub is_called_by_name: bool,
    /// One that finds no target can be played all the same.
    pub does_without_targets: bool,
    /// It is played, and reacts, only if its first step has what that assumes.
    pub needs_a_beginning: bool,
    /// The declared kinds that it is made of. For one of those, that is just itself.
    pub parts: Kinds,
    /// For those of its cards that do not say.
    pub copies: Option<u32>,
    /// Every card of the kind has them, after its own.
    pub abilities: Vec<Ability>,
}

#[derive(Clone)]
pub struct Zone {
    pub name: Name,
    pub form: bytecode::Zone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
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
    Lose,
    FinishByScore,
    Eliminate,
    Join,
    PassTurn,
    MakeChecks,
    Inspect(bytecode::Property),
    Query(bytecode::Query),
    Compute(Operator),
    Knows,
    CardAt,
    /// So many seats after the first.
    SeatedAt(u8),
    AreAllies,
    Copies,
    KindCount,
    /// One that is a condition, or a verb with nothing more to it.
    Errand(Errand),
    Aim(Aim),
    Activate,
    TargetOf,
    Redirect,
    Origin,
    LoseAbilities,
    LoseChanges,
    Mimic,
    TurnOver,
    IsTurned,
    WasActivated,
    Meld(bytecode::MeldPart),
    Roll,
}

impl Builtin {
    pub fn is_move(self) -> bool {
        matches!(
            self,
            Self::Move | Self::MoveToBottom | Self::MoveToPlace | Self::MoveFaceDown
        )
    }
}

/// "strongest"
#[derive(Clone)]
pub struct Ranking {
    pub name: Name,
    /// Card or player.
    pub ty: Ty,
    pub descending: bool,
    pub keys: Vec<Formula>,
    pub reads: String,
}

#[derive(Clone)]
pub struct Phase {
    pub name: Name,
    pub event: PhraseId,
    pub steps: Block,
}

/// Other words for a trigger: "when played".
#[derive(Clone)]
pub struct Alias {
    pub name: Name,
    pub pattern: Option<EventPattern>,
    pub replaces: bool,
    pub reads: Option<String>,
}

#[derive(Clone, Default)]
pub struct Sweep {
    pub grouped_by: Option<AttributeId>,
    /// Each with its words.
    pub slots: Vec<(String, Selection)>,
    pub first_seat_only: bool,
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

    /// The phrase that reads a state's attribute, as in "cannot attack".
    pub fn state_phrase(&self, attribute: AttributeId) -> Option<PhraseId> {
        let reads_it = |phrase: &Phrase| matches!(phrase.body, Body::State(id) if id == attribute);
        self.phrases.iter().position(reads_it).map(PhraseId)
    }

    pub fn turn_end(&self) -> PhraseId {
        self.kernel_event(0)
    }

    /// The event that `afterwards` waits for.
    pub fn settling(&self) -> PhraseId {
        self.kernel_event(1)
    }

    /// A card is chosen as a target.
    pub fn aiming_event(&self) -> PhraseId {
        self.kernel_event(2)
    }

    /// What stands for the event of an activated ability.
    pub fn activation(&self) -> PhraseId {
        self.kernel_event(3)
    }

    /// A trigger of a card is about to run.
    pub fn reacting(&self) -> PhraseId {
        self.kernel_event(4)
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

    /// The name that it prints, which has no level.
    pub fn family_name<'a>(&'a self, card: &'a Card) -> &'a str {
        let first = card.first_level.map_or(card, |first| self.card(first));
        first.printed_name.as_ref().unwrap_or(&first.name.text)
    }

    /// Whether the game has a kind, a group, tags or a choice of this name.
    pub fn has_noun(&self, noun: &str) -> bool {
        let kinds = self.kinds.iter().map(|kind| &kind.name);
        let groups = self.groups.iter().map(|(name, _)| name);
        let sets = self.name_sets.iter().map(|set| &set.name);
        kinds
            .chain(groups)
            .chain(sets)
            .any(|name| name.text == noun)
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

    pub fn in_play(&self) -> ZoneSet {
        self.zones_where(|zone| zone.in_play)
    }

    /// Whether a card of one of these kinds can be in one of these zones.
    pub fn may_hold(&self, zones: ZoneSet, kinds: Kinds) -> bool {
        self.kinds_held(zones) & kinds != 0
    }

    /// "`hand` or `deck`"
    pub fn describe_zones(&self, zones: ZoneSet) -> String {
        let real = zones.iter().filter_map(|zone| self.zones.get(zone.index()));
        let quoted: Vec<String> = real.map(|zone| format!("`{}`", zone.name.text)).collect();
        names::listed(&quoted, "or")
    }

    /// The kinds that some of these zones take.
    pub fn kinds_held(&self, zones: ZoneSet) -> Kinds {
        let real = zones.iter().filter_map(|zone| self.zones.get(zone.index()));
        real.fold(0, |kinds, zone| kinds | zone.form.holds)
    }

    /// The zones that the cards of a selection come from, where that is known.
    pub fn zones_of(&self, selection: &Selection) -> Option<ZoneSet> {
        let named = match &selection.source {
            Source::Usual => self.in_play(),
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
        let members = self.kinds_to_name(kinds).into_iter();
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

pub fn name_word_flag_name(word: &str) -> String {
    format!("counts as \"{word}\"")
}

/// How the runtime shows a value of this type, if it can hold one.
pub fn sort_of(ty: Ty) -> Option<Sort> {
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
