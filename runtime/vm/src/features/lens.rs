//! The keys of all that a game has names for, and what of it is worth a look.

use evc_bytecode::{
    Attribute, AttributeId, Exposure, Holder, Program, Prompt, Shape, Sort, Storage,
};

use super::key::Key;
use crate::Rules;
use crate::machine::Pile;

#[derive(Clone, Debug)]
pub(super) struct Lens {
    /// After one for a card that is not known.
    pub(super) designs: Vec<Key>,
    pub(super) labels: Vec<Key>,
    pub(super) prompts: Vec<Key>,
    pub(super) kinds: Vec<Kind>,
    pub(super) piles: Vec<Place>,
    pub(super) of_players: Vec<Trait>,
    pub(super) of_game: Vec<Trait>,
    /// By the attribute's index.
    pub(super) attributes: Vec<Key>,
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub key: Key,
    pub traits: Vec<Trait>,
    /// The first few numbers on its face.
    pub stats: Vec<Trait>,
    /// Those, and the first few that the rules keep on it, such as its wounds.
    pub amounts: Vec<Trait>,
    /// The first tags on its face.
    pub tags: Option<Trait>,
}

/// An attribute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trait {
    pub id: AttributeId,
    pub key: Key,
    pub sort: Sort,
    pub is_modified: bool,
}

/// A pile that the game shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub pile: usize,
    pub zone: Key,
    /// It matters which cards it holds, and not only how many.
    pub is_listed: bool,
}

/// Each is compared with each of another card.
const MOST_STATS: usize = 3;
pub(super) const MOST_AMOUNTS: usize = 6;

impl Lens {
    pub fn new(rules: &Rules) -> Self {
        let program = rules.program();
        let prompt =
            |it: &Prompt| Key::of(it.phase.map_or(&it.text, |phase| &program.phases[phase]));
        let designs = program.designs.iter().map(|it| Key::of(&it.face.name));
        let piles = rules.loaded().piles.iter().enumerate();
        Self {
            designs: [Key::of("")].into_iter().chain(designs).collect(),
            labels: program.labels.iter().map(|it| Key::of(&it.name)).collect(),
            prompts: program.prompts.iter().map(prompt).collect(),
            kinds: (0..program.kinds.len())
                .map(|it| Kind::of(program, it))
                .collect(),
            piles: piles
                .filter_map(|(index, pile)| Place::of(program, index, pile))
                .collect(),
            of_players: traits(program, |it| it.holder == Holder::Player),
            of_game: traits(program, |it| it.holder == Holder::Game),
            attributes: program
                .attributes
                .iter()
                .map(|it| Key::of(&it.name))
                .collect(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let named = [&self.designs, &self.labels, &self.prompts, &self.attributes];
        let traits = self
            .kinds
            .iter()
            .flat_map(|kind| kind.traits.iter().chain(&kind.amounts).chain(&kind.tags));
        (named.into_iter().flatten().copied())
            .chain(self.kinds.iter().map(|kind| kind.key))
            .chain(traits.map(|own| own.key))
            .chain(self.piles.iter().map(|place| place.zone))
    }
}

impl Kind {
    fn of(program: &Program, kind: usize) -> Self {
        let is_its = |it: &Attribute| {
            it.holder == Holder::Card && it.kinds >> kind & 1 != 0 && it.secret.is_none()
        };
        let is_shown = |it: &Attribute| is_its(it) && it.exposure == Exposure::Shown;
        // A number that is neither on its face nor ever changes, such as an id, tells no more than its name.
        let is_telling = |it: &Attribute| {
            it.exposure != Exposure::Ordinary
                || (it.storage == Storage::Stored && !it.minor)
                || matches!(it.sort, Sort::Choice(_))
        };
        let mut stats = traits(program, |it| is_shown(it) && it.sort == Sort::Number);
        stats.truncate(MOST_STATS);
        let is_kept = |it: &Attribute| {
            is_its(it)
                && (it.exposure, it.storage, it.sort)
                    == (Exposure::Ordinary, Storage::Stored, Sort::Number)
        };
        let mut amounts = [stats.clone(), traits(program, is_kept)].concat();
        amounts.truncate(MOST_AMOUNTS);
        Self {
            key: Key::of(&program.kinds[kind]),
            traits: traits(program, |it| is_its(it) && is_telling(it)),
            stats,
            amounts,
            tags: traits(program, |it| {
                is_shown(it) && matches!(it.sort, Sort::Tags(_))
            })
            .first()
            .copied(),
        }
    }
}

impl Place {
    fn of(program: &Program, pile: usize, form: &Pile) -> Option<Self> {
        let zone = &program.zones[form.zone()?.index()];
        (!zone.internal).then(|| Self {
            pile,
            zone: Key::of(&zone.name),
            is_listed: zone.in_play || (zone.shape != Shape::Pile && !zone.spent),
        })
    }
}

/// None whose value is a card or a place, which would tell a seat nothing, or too much.
fn traits(program: &Program, is_wanted: impl Fn(&Attribute) -> bool) -> Vec<Trait> {
    let is_plain = |it: &Attribute| {
        it.exposure != Exposure::Internal
            && !matches!(it.sort, Sort::Card | Sort::Cards | Sort::Zone)
    };
    let all = (0..).map(AttributeId).zip(&program.attributes);
    all.filter(|(_, it)| is_plain(it) && is_wanted(it))
        .map(|(id, it)| Trait {
            id,
            key: Key::of(&it.name),
            sort: it.sort,
            is_modified: it.getter.is_some(),
        })
        .collect()
}
