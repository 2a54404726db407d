//! What a part of a source can be.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Comment,
    /// Quoted text for people to read.
    Text,
    CardName,
    Number,
    Symbol,
    /// A word that gives the language its structure.
    Keyword,
    Kind,
    Attribute,
    /// A tag, or a member of a choice.
    Tag,
    Zone,
    Verb,
}
