//! One file for each check, with its page of the manual.

pub(super) mod card_name;
pub(super) mod end_punctuation;
pub(super) mod flavor_style;
pub(super) mod glossary;
pub(super) mod icon_misuse;
pub(super) mod imperative;
pub(super) mod limit_sentence;
pub(super) mod markup;
pub(super) mod name_match;
pub(super) mod plural;
pub(super) mod pronoun;
pub(super) mod self_reference;
pub(super) mod sentence_start;
pub(super) mod sequence_semicolon;
pub(super) mod spacing;
pub(super) mod tag_caps;
pub(super) mod tag_icon;
pub(super) mod tag_noun;
pub(super) mod term_caps;
