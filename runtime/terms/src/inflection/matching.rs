//! Whether two words are one, in different numbers.

const IRREGULAR: [(&str, &str); 6] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("its", "their"),
    ("a", "an"),
];

/// Whether two words differ at most in number: `unit` and `units`, `is` and `are`.
#[inline]
pub fn inflects(one: &str, other: &str) -> bool {
    may_inflect(one, other) && differs_only_in_number(one, other)
}

/// A quick test by the first letters, which settles nearly all pairs of words.
#[inline]
pub fn may_inflect(one: &str, other: &str) -> bool {
    match (one.bytes().next(), other.bytes().next()) {
        // "is" and "are"; "its" and "their"
        (Some(b'i'), Some(b'a' | b't')) | (Some(b'a' | b't'), Some(b'i')) => true,
        (one, other) => one == other,
    }
}

fn differs_only_in_number(one: &str, other: &str) -> bool {
    one == other
        || is_plural_of(one, other)
        || is_plural_of(other, one)
        || (one.len().max(other.len()) <= 5
            && (IRREGULAR.iter()).any(|&pair| pair == (one, other) || pair == (other, one)))
}

/// It accepts any regular spelling, where [`plural`](super::plural) must pick one.
pub fn is_plural_of(plural: &str, singular: &str) -> bool {
    if plural.len() <= singular.len() || singular.len() < 3 || !plural.ends_with('s') {
        return false;
    }
    match plural.strip_prefix(singular) {
        Some("s") => singular != "you" && singular != "your",
        Some("es") => singular.ends_with(['s', 'x', 'z', 'h', 'o']),
        _ => [("y", "ies"), ("f", "ves"), ("fe", "ves")]
            .iter()
            .any(|(one, several)| {
                let stem = singular.strip_suffix(one);
                stem.is_some() && stem == plural.strip_suffix(several)
            }),
    }
}

/// The word, and each singular that it may be the plural of.
pub fn readings(word: &str) -> Vec<String> {
    let endings = [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
    ];
    let stems = (endings.iter())
        .filter_map(|(several, one)| Some(word.strip_suffix(several)?.to_owned() + one))
        .filter(|stem| word.strip_suffix('s') == Some(stem) || is_plural_of(word, stem));
    [word.to_owned()].into_iter().chain(stems).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plural_may_change_its_stem() {
        for (one, several) in [("wolf", "wolves"), ("knife", "knives"), ("ally", "allies")] {
            assert!(super::inflects(one, several) && !super::inflects(one, "halves"));
        }
    }

    #[test]
    fn the_quick_test_lets_every_irregular_pair_through() {
        for (one, other) in super::IRREGULAR {
            assert!(super::inflects(one, other) && super::inflects(other, one));
        }
    }
}
