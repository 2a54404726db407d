//! The forms of an English word.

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
pub(crate) fn with_s(word: &str) -> String {
    let lower = word.to_lowercase();
    let ends = |endings: &[&str]| endings.iter().any(|ending| lower.ends_with(ending));
    match word.strip_suffix('y') {
        Some(stem) if !ends(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        _ if ends(&["s", "x", "z", "ch", "sh", "do", "go"]) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

pub(super) fn plural(noun: &str) -> String {
    let lower = noun.to_ascii_lowercase();
    let fits = |one: &str| {
        let is_compound = one == "man" && !["human", "shaman", "talisman"].contains(&&*lower);
        lower == one || (is_compound && lower.ends_with(one))
    };
    match IRREGULAR.iter().find(|(one, _)| fits(one)) {
        // The first letter stays, with its case.
        Some((one, several)) => noun[..=noun.len() - one.len()].to_owned() + &several[1..],
        None => with_s(noun),
    }
}

/// A guess, for a verb that is in no list.
pub(crate) fn without_s(verb: &str) -> String {
    let is_hiss = |stem: &&str| {
        ["ss", "x", "zz", "ch", "sh"]
            .iter()
            .any(|e| stem.ends_with(e))
    };
    match verb.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        Some(stem) => format!("{stem}y"),
        None => (verb.strip_suffix("es").filter(is_hiss))
            .unwrap_or(verb.strip_suffix('s').unwrap_or(verb))
            .to_owned(),
    }
}

/// For "ed" and "ing".
pub(super) fn with_ending(verb: &str, ending: &str) -> String {
    format!("{}{ending}", verb.strip_suffix('e').unwrap_or(verb))
}

/// "a" or "an", by the sound that the word begins with. None where the spelling does not tell.
pub(super) fn article(word: &str) -> Option<&'static str> {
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
