//! Plurals, articles and possessives.

use crate::markup::{Piece, pieces};

const IRREGULAR: [(&str, &str); 13] = [
    ("man", "men"),
    ("child", "children"),
    ("life", "lives"),
    ("knife", "knives"),
    ("elf", "elves"),
    ("wolf", "wolves"),
    ("thief", "thieves"),
    ("dwarf", "dwarves"),
    ("mouse", "mice"),
    ("goose", "geese"),
    ("tooth", "teeth"),
    ("foot", "feet"),
    ("hero", "heroes"),
];

/// The plural of a noun, and the form of a verb after "it".
pub fn with_s(word: &str) -> String {
    let lower = word.to_lowercase();
    let ends = |endings: &[&str]| endings.iter().any(|ending| lower.ends_with(ending));
    match word.strip_suffix('y') {
        Some(stem) if !ends(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        // Their `ch` is a `k`.
        _ if ends(&["mech", "tech", "narch", "iarch", "epoch", "stomach"]) => format!("{word}s"),
        _ if ends(&["s", "x", "z", "ch", "sh", "do", "go"]) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

pub fn plural(noun: &str) -> String {
    let lower = noun.to_ascii_lowercase();
    let last = lower.rsplit(' ').next().unwrap_or_default();
    let fits = |one: &str| {
        let is_compound = matches!(one, "man" | "hero" | "wolf")
            && !["human", "shaman", "talisman"].contains(&last);
        last == one || (is_compound && last.ends_with(one))
    };
    match IRREGULAR.iter().find(|(one, _)| fits(one)) {
        // The first letter stays, with its case.
        Some((one, several)) => noun[..=noun.len() - one.len()].to_owned() + &several[1..],
        None => with_s(noun),
    }
}

/// A word that does not look like a plural stays as it is.
pub fn singular(word: &str) -> String {
    match word.strip_suffix('s') {
        Some(stem) if stem.len() > 1 && !stem.ends_with(['s', 'u', 'i', '\'']) => without_s(word),
        _ => word.to_owned(),
    }
}

/// By its looks.
pub fn is_plural(noun: &str) -> bool {
    singular(noun) != noun
}

/// A noun that is in the plural already stays so.
pub fn pluralised(noun: &str) -> String {
    match is_plural(noun) {
        true => noun.to_owned(),
        false => plural(noun),
    }
}

/// None for a name that is more than a noun with its adjectives, or is a plural already.
pub fn plural_name(name: &str) -> Option<String> {
    let is_plain = |word: &str| {
        word.starts_with(char::is_uppercase)
            && word
                .chars()
                .all(|it| it.is_alphabetic() || "-'".contains(it))
    };
    (name.split(' ').all(is_plain) && !is_plural(name)).then(|| plural(name))
}

/// Undoes [`with_s`] by a guess, for a word that is known to have the ending.
pub fn without_s(word: &str) -> String {
    let stem = |ending: &str| word.strip_suffix(ending).filter(|stem| stem.len() > 1);
    if let Some(stem) = stem("ies") {
        return format!("{stem}y");
    }
    let takes_es = |stem: &&str| {
        ["ss", "x", "zz", "ch", "sh", "ro", "go"]
            .iter()
            .any(|end| stem.ends_with(end))
    };
    let stem = stem("es").filter(takes_es).or(word.strip_suffix('s'));
    stem.unwrap_or(word).to_owned()
}

/// "a" or "an", by the sound that the word begins with. None where the spelling does not tell.
pub fn article(word: &str) -> Option<&'static str> {
    let lower = word.to_lowercase();
    let begins = |starts: &str| starts.split(' ').any(|start| lower.starts_with(start));
    let is_spelt_out = word.len() <= 2 && word != lower && word == word.to_uppercase();
    if is_spelt_out {
        return Some(if begins("a e f h i l m n o r s x") {
            "an"
        } else {
            "a"
        });
    }
    if begins("herb histor ur x once unid unim unin") || !word.is_ascii() {
        return None;
    }
    let has_vowel_sound = matches!(&*lower, "11" | "18" | "11th" | "18th")
        || begins("hour heir honest hono 8")
        || (begins("a e i o u") && !begins("uni unan us uti ubi ufo uk eu ewe one"));
    Some(if has_vowel_sound { "an" } else { "a" })
}

/// Looks through markup and quotes at the sound that the phrase begins with.
pub fn with_article(phrase: &str) -> String {
    let spoken = pieces(phrase).find_map(|(piece, range)| match piece {
        Piece::Icon(name) => Some(name),
        Piece::Tag(_) => None,
        _ => Some(&phrase[range.start..]),
    });
    let spoken = spoken.unwrap_or_default();
    let mut words = spoken.split(|letter: char| !letter.is_alphanumeric());
    let first = words.find(|word| !word.is_empty()).unwrap_or_default();
    let by_spelling = match first.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) {
        true => "an",
        false => "a",
    };
    format!("{} {phrase}", article(first).unwrap_or(by_spelling))
}

/// "the unit's", "the units'"
pub fn possessive(owner: &str, is_plural: bool) -> String {
    match is_plural && owner.ends_with('s') {
        true => format!("{owner}'"),
        false => format!("{owner}'s"),
    }
}

/// Whether a possessive ending would sit well on the phrase.
pub fn is_short(phrase: &str) -> bool {
    phrase.split(' ').count() <= 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_comes_off_as_it_went_on() {
        for word in ["card", "ally", "box", "pass", "go", "tie"] {
            assert_eq!(without_s(&with_s(word)), word);
            assert_eq!(singular(&with_s(word)), word);
        }
        assert_eq!(["bonus", "pass"].map(singular), ["bonus", "pass"]);
    }

    #[test]
    fn articles_go_by_sound_and_plurals_may_be_irregular() {
        let phrases = [
            "unit",
            "hour",
            "urn",
            "\"Elf\"",
            "[icon]ORC[/icon]",
            "8-Ball",
            "[b]elf[/b]",
        ];
        let articles = phrases.map(|phrase| with_article(phrase).replace(phrase, ""));
        assert_eq!(articles, ["a ", "an ", "an ", "an ", "an ", "an ", "an "]);
        assert_eq!(
            ["Dire Wolf", "Superhero", "Zero", "Key", "Ally", "Human"].map(plural),
            [
                "Dire Wolves",
                "Superheroes",
                "Zeros",
                "Keys",
                "Allies",
                "Humans"
            ]
        );
    }
}
