//! What an item is to the loader, by its first words.

use evc_dsl::{AtomKind, Line};

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Language(i64),
    Use,
    Test,
    Variant,
    /// A rule or a card.
    Declaration,
}

impl Role {
    pub fn of(line: &Line) -> Self {
        match language_of(line) {
            Some(number) => Self::Language(number),
            None if line.first_word() == Some("use") => Self::Use,
            None if is_test(line) => Self::Test,
            None if variant_name(line).is_some() => Self::Variant,
            None => Self::Declaration,
        }
    }
}

/// The number in a line such as `language 1`.
fn language_of(line: &Line) -> Option<i64> {
    let [_, number] = &line.atoms[..] else {
        return None;
    };
    match (line.first_word(), &number.kind) {
        (Some("language"), AtomKind::Number(number)) => Some(*number),
        _ => None,
    }
}

pub fn is_test(item: &Line) -> bool {
    matches!(item.first_word(), Some("test" | "given"))
}

/// The name of the variant that an item declares, if it declares one.
pub fn variant_name(line: &Line) -> Option<&str> {
    let [word, name] = &line.atoms[usize::from(overrides(line))..] else {
        return None;
    };
    match (&word.kind, &name.kind) {
        (AtomKind::Word(word), AtomKind::Text(name)) if word == "variant" => Some(name),
        _ => None,
    }
}

pub fn overrides(line: &Line) -> bool {
    line.first_word() == Some("override")
}
