//! A game's house style for card text, and how strictly each rule of it is kept.

use super::{Kinds, Name};
use crate::{LintLevel, Site};

#[derive(Clone, Default)]
pub struct Style {
    /// Every icon there is, those of the tags too.
    pub icons: Vec<String>,
    pub tags: Vec<TagStyle>,
    pub terms: Vec<Term>,
    pub name_matches: Vec<NameMatch>,
    pub pronouns: Vec<PronounStyle>,
    pub glossaries: Vec<Glossary>,
    pub synonyms: Vec<Synonyms>,
    /// The last one for a wording counts.
    pub rewordings: Vec<Rewording>,
    /// A step that does not speak of the one before it begins a sentence.
    pub has_a_sentence_for_each_step: bool,
    /// Sentences that break the usual grammar, and may follow flavour. `{}` stands for a number.
    pub set_phrases: Vec<String>,
    /// The last sentence of a card with a deck limit. `{}` stands for the limit.
    pub limit_sentence: Option<String>,
    /// A card that does nothing may not be blank.
    pub plain_cards_have_flavor: bool,
    /// Words whose full stop ends no sentence, without it.
    pub abbreviations: Vec<String>,
    /// The style's own, and then the project's. The last one for a code counts.
    pub levels: Vec<LevelSetting>,
}

impl Style {
    /// Whether a text may say what a card that it makes prints.
    pub fn describes_tokens(&self) -> bool {
        self.rewordings.iter().any(|it| it.usual == "{name}")
    }

    pub fn has_icon(&self, name: &str) -> bool {
        self.icons.iter().any(|icon| icon == name)
    }
}

/// Tags that are written as an icon and a name, before a noun.
#[derive(Clone)]
pub struct TagStyle {
    /// What one of them is called. The codes of the checks begin with it.
    pub called: String,
    pub names: Vec<String>,
    /// What they describe. A fix uses the first.
    pub nouns: Vec<String>,
}

/// Words that are always capitalised as they are here.
#[derive(Clone)]
pub struct Term {
    pub words: String,
    /// It is an everyday word too, and a term only where it means a card.
    pub only_for_cards: bool,
}

/// Words that pick cards by a part of their name, and stand in quotation marks.
#[derive(Clone)]
pub struct NameMatch {
    pub code: String,
    pub words: Vec<String>,
    pub nouns: Vec<String>,
}

/// Things that are "it".
#[derive(Clone)]
pub struct PronounStyle {
    pub code: String,
    pub nouns: Vec<String>,
}

/// Other words that hand-written text may use for one of the game's.
#[derive(Clone)]
pub struct Synonyms {
    pub words: Vec<String>,
    pub meant: String,
    /// That of the words which are meant.
    pub site: Site,
}

/// `write "whenever {event}" for "when {event}"`
#[derive(Clone)]
pub struct Rewording {
    pub own: String,
    pub usual: String,
    /// The cards that it holds for.
    pub kinds: Kinds,
    pub is_a_line: bool,
    /// It stands after the card's abilities.
    pub is_last: bool,
    pub own_site: Site,
    pub usual_site: Site,
}

#[derive(Clone)]
pub struct Glossary {
    pub code: String,
    pub entries: Vec<GlossaryEntry>,
}

#[derive(Clone, Default)]
pub struct GlossaryEntry {
    pub preferred: String,
    pub avoided: Vec<String>,
    /// If there are any, the entry holds only in a clause with one of these words.
    pub near: Vec<String>,
    /// It does not hold in a clause with one of these.
    pub unless_near: Vec<String>,
    pub only_after_number: bool,
    /// The avoided word is an adjective too, and is fine as that.
    pub only_as_noun: bool,
    /// The avoided word has another sense before these words.
    pub unless_before: Vec<String>,
}

#[derive(Clone)]
pub struct LevelSetting {
    pub code: Name,
    pub level: LintLevel,
}
