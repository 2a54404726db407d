//! The forms of a verb.

use super::{is_plural, singular, with_s};

/// The form after "it", and that after "you".
const PERSONAL: [(&str, &str); 7] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("isn't", "aren't"),
    ("hasn't", "haven't"),
    ("doesn't", "don't"),
];

const UNCHANGING: [&str; 11] = [
    "", "can", "cannot", "can't", "may", "must", "will", "won't", "would", "did", "didn't",
];

/// A verb, its participle, and the other forms and nouns that cannot be told from it by rule.
const IRREGULAR: [(&str, &str, &str); 26] = [
    ("become", "become", "became"),
    ("begin", "begun", "began"),
    ("bring", "brought", ""),
    ("buy", "bought", ""),
    ("choose", "chosen", "chose"),
    ("deal", "dealt", ""),
    ("destroy", "destroyed", "destruction"),
    ("die", "died", "dies dying death"),
    ("do", "done", "does"),
    ("draw", "drawn", "drew"),
    ("expire", "expired", "expiration expiry"),
    ("get", "got", ""),
    ("give", "given", "gave"),
    ("lose", "lost", ""),
    ("make", "made", ""),
    ("pay", "paid", ""),
    ("put", "put", ""),
    ("scrap", "scrapped", ""),
    ("sell", "sold", ""),
    ("send", "sent", ""),
    ("set", "set", ""),
    ("slay", "slain", ""),
    ("spend", "spent", ""),
    ("steal", "stolen", ""),
    ("take", "taken", "took"),
    ("win", "won", ""),
];

/// The verb, in either person, as it goes with a subject. "You" counts as several.
pub fn agreeing(verb: &str, is_several: bool) -> String {
    let personal = (PERSONAL.iter()).find(|&&(one, several)| verb == one || verb == several);
    match (personal, is_several) {
        (Some((_, several)), true) => (*several).to_owned(),
        (Some((one, _)), false) => (*one).to_owned(),
        (None, true) => singular(verb),
        (None, false) if UNCHANGING.contains(&verb) || is_plural(verb) => verb.to_owned(),
        (None, false) => with_s(verb),
    }
}

/// The form of an order, and after "would".
pub fn infinitive(verb: &str) -> String {
    match verb {
        "is" | "are" => "be".into(),
        _ => agreeing(verb, true),
    }
}

/// The verb that agrees with the subject, and what follows it: "is" and " not", or "does" and
/// " not attack".
pub fn denied(verb: &str) -> (String, String) {
    let (first, rest) = match verb {
        "is" | "are" | "was" | "were" | "may" | "must" | "will" | "would" => (verb, " not".into()),
        "can" => ("cannot", String::new()),
        "cannot" | "can't" => ("can", String::new()),
        _ => ("does", format!(" not {}", infinitive(verb))),
    };
    (first.into(), rest)
}

/// For "ed" and "ing".
pub fn with_ending(verb: &str, ending: &str) -> String {
    format!("{}{ending}", verb.strip_suffix('e').unwrap_or(verb))
}

/// "destroyed", "drawn"
pub fn participle(verb: &str) -> String {
    match IRREGULAR.iter().find(|(plain, ..)| *plain == verb) {
        Some((_, form, _)) => (*form).to_owned(),
        None => match with_s(verb).strip_suffix("ies") {
            Some(stem) => format!("{stem}ied"),
            None => with_ending(verb, "ed"),
        },
    }
}

/// What all forms of a lower-case word have in common. It need not be a word itself.
pub fn stem(word: &str) -> String {
    let irregular = IRREGULAR.iter().find(|(_, participle, others)| {
        *participle == word || others.split_whitespace().any(|form| form == word)
    });
    let mut stem = singular(irregular.map_or(word, |(plain, ..)| plain));
    for (ending, replacement) in [("ied", "y"), ("ing", ""), ("ed", ""), ("ity", "")] {
        if let Some(rest) = stem.strip_suffix(ending).filter(|rest| rest.len() >= 3) {
            stem = format!("{rest}{replacement}");
            break;
        }
    }
    let mut last = stem.chars().rev();
    let (last, before) = (last.next(), last.next());
    if stem.len() > 3 && (last == Some('e') || last == before) {
        stem.pop();
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verb_agrees_from_either_of_its_forms() {
        for (one, several) in [
            ("goes", "go"),
            ("has", "have"),
            ("can't", "can't"),
            ("dies", "die"),
        ] {
            for verb in [one, several] {
                assert_eq!([false, true].map(|it| agreeing(verb, it)), [one, several]);
            }
        }
    }

    #[test]
    fn the_forms_of_a_word_have_one_stem() {
        for forms in [
            ["skip", "skips", "skipped", "skipping"],
            ["expire", "expires", "expiring", "expiry"],
            ["copy", "copies", "copied", "copying"],
            ["kill", "kills", "killed", "killing"],
            ["draw", "drew", "drawn", "draws"],
        ] {
            assert_eq!(forms.map(stem), [0; 4].map(|_| stem(forms[0])));
        }
    }
}
