//! A game's variants and its campaign. Each is a program of its own, so that the plain game pays
//! nothing for them.

use evc_campaign::Story;
use evc_terms::names;
use serde::{Deserialize, Serialize};

use crate::{Design, DesignId, Function, Program};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    /// The program of each names it.
    pub variants: Vec<Patch>,
    pub campaign: Option<Box<Campaign>>,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty() && self.campaign.is_none()
    }
}

/// Another way to play a game, with the same cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    pub name: String,
    /// What is different, for players.
    pub about: String,
    pub banned: Vec<DesignId>,
    /// What random decks are made of. With none, players bring their own.
    pub random_pool: Vec<DesignId>,
}

impl Variant {
    /// Which of them has this name, in any letter case.
    pub fn position(variants: &[Self], name: &str) -> Option<usize> {
        (variants.iter()).position(|variant| names::key(&variant.name) == names::key(name))
    }

    /// Whether each game replaces the decks that it is given.
    pub fn has_random_decks(&self) -> bool {
        !self.random_pool.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub story: Story,
    /// It plays just as the game does, and also watches for the goals.
    pub referee: Patch,
}

/// A program, without what it has in common with the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// None is the game's own, at the same index.
    designs: Vec<Option<Design>>,
    functions: Vec<Option<Function>>,
    /// It has no looks, decks, translations or files, which are the game's.
    rest: Program,
}

impl Patch {
    pub fn between(base: &Program, mut other: Program) -> Self {
        other.files.clear();
        Self {
            designs: differing(&base.designs, std::mem::take(&mut other.designs)),
            functions: differing(&base.functions, std::mem::take(&mut other.functions)),
            rest: other,
        }
    }

    /// The variant that it makes of the game, if any.
    pub fn variant(&self) -> Option<&Variant> {
        self.rest.variant.as_ref()
    }

    /// The result has yet to be verified.
    pub fn apply(&self, base: &Program) -> Program {
        Program {
            designs: merged(&base.designs, &self.designs),
            functions: merged(&base.functions, &self.functions),
            decks: base.decks.clone(),
            files: base.files.clone(),
            layout: base.layout.clone(),
            translations: base.translations.clone(),
            ..self.rest.clone()
        }
    }
}

fn differing<T: PartialEq>(base: &[T], items: Vec<T>) -> Vec<Option<T>> {
    (items.into_iter().enumerate())
        .map(|(index, item)| (base.get(index) != Some(&item)).then_some(item))
        .collect()
}

fn merged<T: Clone>(base: &[T], items: &[Option<T>]) -> Vec<T> {
    (items.iter().enumerate())
        .filter_map(|(index, item)| item.as_ref().or(base.get(index)).cloned())
        .collect()
}
