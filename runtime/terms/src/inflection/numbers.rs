//! Numbers, and the words that agree with them.

use super::{plural, singular};

/// "1 card", "2 cards"
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {}", plural(noun)),
    }
}

/// A unit such as "turns" or "cards per turn" agrees with its number. One such as "Level" never
/// changes.
pub fn measured(number: i64, unit: &str) -> String {
    let (head, rate) = unit.split_at(unit.find(" per ").unwrap_or(unit.len()));
    let (lead, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
    match number {
        1 | -1 => format!("{number} {lead}{}{rate}", singular(noun)),
        _ => format!("{number} {unit}"),
    }
}

/// Puts a number in place of each `{}`, and makes the word after it agree.
pub fn with_number(phrase: &str, number: i64) -> String {
    let mut parts = phrase.split("{}");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let words = part.strip_prefix(' ').unwrap_or_default();
        let end = words.find(|letter: char| !letter.is_alphabetic());
        text += &match words.split_at(end.unwrap_or(words.len())) {
            ("", _) => format!("{number}{part}"),
            (unit, rest) => measured(number, unit) + rest,
        };
    }
    text
}

/// "attack twice", but "draw 2, 3 times over", which keeps two numbers apart.
pub fn repeated(deed: &str, times: &str) -> String {
    match deed.ends_with(|last: char| last.is_ascii_digit()) {
        true if times.starts_with("as ") => format!("{deed}, {times}"),
        true => format!("{deed}, {times} over"),
        false => format!("{deed} {times}"),
    }
}

/// "third", "21st"
pub fn ordinal(number: i64) -> String {
    const NAMES: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    match (
        NAMES.get((number as usize).wrapping_sub(1)),
        number % 10,
        number % 100,
    ) {
        (Some(name), ..) => (*name).to_owned(),
        (_, _, 11..=13) => format!("{number}th"),
        (_, 1, _) => format!("{number}st"),
        (_, 2, _) => format!("{number}nd"),
        (_, 3, _) => format!("{number}rd"),
        _ => format!("{number}th"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counted_noun_agrees() {
        let counted = ["day", "copy", "peach", "wolf"].map(|noun| counted(2, noun));
        assert_eq!(counted, ["2 days", "2 copies", "2 peaches", "2 wolves"]);
    }

    #[test]
    fn a_unit_agrees_with_the_number_before_it() {
        assert_eq!(measured(1, "bonus cards per turn"), "1 bonus card per turn");
        assert_eq!(with_number("Lasts {} turns ({}).", 1), "Lasts 1 turn (1).");
    }
}
