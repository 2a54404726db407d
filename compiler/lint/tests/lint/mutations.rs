//! Changes one fact at a time, in a text or in a behaviour, and counts what `text-mismatch` finds.

use std::collections::{BTreeMap, BTreeSet};

use evc_driver::Diagnostic;
use evc_testing::{Shelf, repository};
use evc_vm::{Generator, Seed};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;

use crate::check;
use crate::mismatch::{Row, paraphrases, shown_texts, verdicts};

const TAGS: &[&str] = &[
    "HUMAN", "NATURE", "TURTLE", "SHAPE", "PASTA", "CLOWN", "ROBOT", "BEE", "NINJA", "BOSS",
    "UNDEAD", "FARM", "DEMON",
];
const CARDS: &[&str] = &[
    "Zany Zombie",
    "Busy Bee",
    "Worker Bee",
    "Baby Clown",
    "Chicken",
    "Duck",
    "Turkey",
    "Turducken",
    "Wimpy",
    "Ice Moth",
    "Green Ranger",
    "Rule 22",
    "Circlegirl",
    "Squaredude",
];
const NUMBERS: &[&str] = &["1", "2", "3", "4", "5", "6", "10", "15"];

/// Any member of a group is a different fact from any other.
const TEXT_FACTS: &[&[&str]] = &[
    NUMBERS,
    CARDS,
    &["two", "three", "six"],
    &["Level", "Morale"],
    &["EP", "defense"],
    &["gains", "loses"],
    &["Gain", "Lose"],
    &["Destroy", "Exile", "Discard", "Play"],
    &["destroy", "exile", "discard"],
    &["most", "least"],
    &["enemy", "friendly"],
    &["your opponent's", "your"],
    &["discard pile", "deck", "hand"],
    &["End Phase", "Standby Phase", "Attack Phase"],
    &["expires", "is played"],
    &["a random", "the most powerful"],
    &["\"Spiky\"", "other"],
];

const BEHAVIOUR_FACTS: &[&[&str]] = &[
    NUMBERS,
    TAGS,
    CARDS,
    &["level", "morale"],
    &["ep", "defense"],
    &["destroy", "exile"],
    &["strongest", "weakest"],
    &["your", "enemy"],
    &["deck", "discard"],
    &["end phase", "standby"],
    &["when this expires", "when played"],
    &["a random", "the strongest"],
    &["gain", "lose"],
    &["\"Spiky\"", "other"],
];

/// Each way to put another member of a group in the place of one.
fn swaps(text: &str, groups: &[&[&str]], random: &mut Generator) -> Vec<String> {
    let mut mutants = Vec::new();
    for group in groups {
        for (index, word) in group.iter().enumerate() {
            for (start, _) in text.match_indices(word) {
                let (before, after) = (&text[..start], &text[start + word.len()..]);
                let is_whole = !before.ends_with(char::is_alphanumeric)
                    && !after.starts_with(char::is_alphanumeric)
                    && !after.starts_with(" opponent");
                let other = group[(index + 1 + random.below(group.len() - 1)) % group.len()];
                mutants.extend(is_whole.then(|| format!("{before}{other}{after}")));
            }
        }
    }
    for (sign, other) in [(" +", " -"), (" -", " +")] {
        let signs = text.match_indices(sign).map(|(start, _)| start);
        for start in signs.filter(|start| text[start + 2..].starts_with(char::is_numeric)) {
            mutants.push(format!("{}{other}{}", &text[..start], &text[start + 2..]));
        }
    }
    mutants
}

fn text_mutants(text: &str, random: &mut Generator) -> Vec<String> {
    // The limit has a rule of its own.
    let text = text.trim_end_matches(" Limit 1 per deck.");
    let icons: Vec<String> = TAGS
        .iter()
        .map(|tag| format!("[icon]{tag}[/icon] {tag}"))
        .collect();
    let icons: Vec<&str> = icons.iter().map(String::as_str).collect();
    let mut mutants = swaps(text, &[TEXT_FACTS, &[&icons]].concat(), random);
    let steps = ["Draw 7 cards.", "Gain 9 EP.", "Deal 8 damage."];
    mutants.push(format!("{text} {}", steps[random.below(steps.len())]));
    for joint in ["; then ", ". Lasts"] {
        mutants.extend(
            text.rsplit_once(joint)
                .map(|(first, _)| format!("{first}.")),
        );
    }
    mutants
}

#[track_caller]
fn assert_nearly_all_caught(missed: &[String], count: usize) {
    println!("{} of {count} caught", count - missed.len());
    assert!(count > 500, "{count}");
    assert!(
        missed.len() * 20 <= count,
        "of {count}:\n{}",
        missed.join("\n")
    );
}

#[test]
fn at_least_95_percent_of_changes_to_a_text_are_caught() {
    let mut random = Generator::new(Seed(1));
    for honest in [shown_texts("evil-cards"), paraphrases()] {
        let mut rows: Vec<Row> = Vec::new();
        for (name, text) in &honest {
            let mutants = text_mutants(text, &mut random);
            rows.extend(mutants.into_iter().map(|text| (name.clone(), text)));
        }
        let judged = rows.iter().zip(verdicts("evil-cards", &rows));
        let missed = judged.filter(|(_, verdict)| verdict.is_none());
        let missed: Vec<String> = missed
            .map(|((name, text), _)| format!("{name}: {text}"))
            .collect();
        assert_nearly_all_caught(&missed, rows.len());
    }
}

/// A card's source, taken apart.
struct Source {
    name: String,
    /// The heading and the line of attributes.
    head: String,
    behaviour: String,
    /// Behaviours that differ from the real one in one fact.
    mutants: Vec<String>,
    text: String,
}

/// The part of the set that stays as it is, and the cards that are changed.
fn sources(random: &mut Generator) -> (String, Vec<Source>) {
    let texts: BTreeMap<String, String> = shown_texts("evil-cards").into_iter().collect();
    let set = Shelf::default().text(repository().join("cards.evc"));
    let (mut fixed, mut sources) = ("use rules \"evil-cards\"\n".to_owned(), Vec::new());
    for item in set.split("\n\n").filter(|item| !item.starts_with("use ")) {
        let name = item.split('"').nth(1).unwrap_or_default();
        let lines: Vec<&str> = item.trim_end().lines().collect();
        let Some(text) = texts.get(name).filter(|_| !item.contains("reads \"")) else {
            fixed += &format!("{item}\n");
            continue;
        };
        let own = lines[2..lines.len() - 1]
            .iter()
            .filter(|line| !line.starts_with("  text "));
        let behaviour: String = own.map(|line| format!("{line}\n")).collect();
        let mut mutants = swaps(&behaviour, BEHAVIOUR_FACTS, random);
        mutants.push(format!("{behaviour}  when played: gain 9 ep\n"));
        sources.push(Source {
            name: name.to_owned(),
            head: lines[..2].join("\n"),
            behaviour,
            mutants,
            text: text.replace('"', "\\\""),
        });
    }
    (fixed, sources)
}

/// The cards that have an error, and those that have a mismatch, when the `changed` ones have
/// their mutant of this round.
fn check_round(
    fixed: &str,
    sources: &[Source],
    round: usize,
    changed: &BTreeSet<String>,
) -> [BTreeSet<String>; 2] {
    let mut set = fixed.to_owned();
    for card in sources {
        let behaviour = match changed.contains(&card.name) {
            true => &card.mutants[round],
            false => &card.behaviour,
        };
        set += &format!("{}\n{behaviour}  text \"{}\"\n}}\n", card.head, card.text);
    }
    let checked = check(&Shelf::with_source(&set));
    let cards_with = |is_wanted: fn(&Diagnostic) -> bool| {
        let found = checked.diagnostics().iter().filter(|it| is_wanted(it));
        found.map(|it| it.card.clone().unwrap()).collect()
    };
    [
        cards_with(Diagnostic::is_error),
        cards_with(|it| it.code.as_str() == "text-mismatch"),
    ]
}

/// Each round changes one fact of every card. A change that does not compile is not counted.
#[test]
fn at_least_95_percent_of_changes_to_a_behaviour_are_caught() {
    let (fixed, sources) = sources(&mut Generator::new(Seed(2)));
    let rounds = sources.iter().map(|card| card.mutants.len()).max().unwrap();
    let (mut missed, mut count) = (Vec::new(), 0);
    for round in 0..rounds {
        let with_mutant = sources.iter().filter(|card| round < card.mutants.len());
        let mut changed: BTreeSet<String> = with_mutant.map(|card| card.name.clone()).collect();
        let caught = loop {
            let [broken, caught] = check_round(&fixed, &sources, round, &changed);
            if broken.is_empty() {
                break caught;
            }
            assert!(broken.is_subset(&changed), "{broken:?}");
            changed = &changed - &broken;
        };
        assert!(caught.is_subset(&changed), "{caught:?}");
        count += changed.len();
        let unnoticed = &changed - &caught;
        let unnoticed = sources.iter().filter(|card| unnoticed.contains(&card.name));
        missed.extend(unnoticed.map(|card| format!("{}:{}", card.name, card.mutants[round])));
    }
    assert_nearly_all_caught(&missed, count);
}

#[test]
fn words_in_any_order_are_judged_without_a_panic() {
    let honest = paraphrases();
    let texts = honest.iter().map(|(_, text)| text);
    let mut words: Vec<&str> = texts.flat_map(|text| text.split(' ')).collect();
    words.extend([
        "(",
        ")",
        "-",
        "+",
        "{1}",
        "[i]",
        "99999999999999999999",
        "é",
        ".",
        "'s",
    ]);
    let texts = vec(vec(any::<Index>(), 1..10), 0..400);
    let (mut reported, mut count) = (0, 0);
    evc_testing::check(5, texts, |texts| {
        let text =
            |picks: &Vec<Index>| Vec::from_iter(picks.iter().map(|it| *it.get(&words))).join(" ");
        let names = honest.iter().cycle().map(|(name, _)| name.clone());
        let rows: Vec<Row> = names.zip(texts.iter().map(text)).collect();
        reported += verdicts("evil-cards", &rows).into_iter().flatten().count();
        count += rows.len();
    });
    assert!(reported * 100 > count * 95, "{reported} of {count}");
}
