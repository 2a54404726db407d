//! Tests of what is offered at the cursor.

use super::vocabulary;

/// `|` is the cursor.
fn offers(source: &str) -> Vec<String> {
    let cursor = source.find('|').unwrap();
    let found = vocabulary().complete(&source.replace('|', ""), cursor);
    found.offers.into_iter().map(|offer| offer.text).collect()
}

#[test]
fn completion_offers_what_the_resolver_expects() {
    let in_step = |step: &str| offers(&format!("unit \"X\" {{\n  at your main: {step}\n}}"));
    assert_eq!(in_step("disc|"), ["discard"]);
    assert_eq!(in_step("discard each unit in your h|"), ["hand"]);
    assert_eq!(in_step("discard each non-GR|"), ["GREEN"]);
    assert_eq!(in_step("let prey = this; discard pre|"), ["prey"]);
    assert_eq!(in_step("discard \"o|"), ["Owl\""]);
    assert!(!in_step("discard each |").contains(&"discard".to_owned()));
}

#[test]
fn completion_on_an_attribute_line_offers_only_what_a_card_prints() {
    assert_eq!(offers("unit \"X\" {\n  id 1  g|\n}"), ["GREEN"]);
    assert_eq!(offers("unit \"X\" {\n  id 1  rare|\n}"), ["very rare"]);
    assert!(offers("unit \"X\" {\n  w|\n}").contains(&"when".to_owned()));
    assert!(offers("unit \"X\" {\n  flavor \"o|\n}").is_empty());
    assert!(offers("unit \"X\" {\n  # po|\n}").is_empty());
}

/// Each source offers the first words, and not the second.
fn assert_offers(cases: &[(&str, &str, &str)]) {
    for (source, wanted, unwanted) in cases {
        let offers = offers(source);
        let has = |word: &str| offers.iter().any(|offer| offer == word);
        assert!(wanted.split(", ").all(has), "{source}: {offers:?}");
        assert!(!unwanted.split(", ").any(has), "{source}: {offers:?}");
    }
}

#[test]
fn completion_between_items_offers_what_begins_one() {
    assert_offers(&[
        (
            "kind unit\n\n|",
            "unit, verb, test, use, draft",
            "hand, power",
        ),
        ("draft |", "unit", "verb"),
        ("override |", "unit, verb", "use"),
        ("use |", "rules, game", "unit"),
    ]);
    assert!(offers("unit |").is_empty());
    assert!(offers("verb d|").is_empty());
}

#[test]
fn completion_in_rules_knows_each_part_of_a_declaration() {
    assert_offers(&[
        (
            "zone bench: row, |",
            "hidden, shared, holds",
            "power, required",
        ),
        ("zone bench: holds |", "unit", "hand"),
        ("attribute speed of |", "unit, player", "number"),
        (
            "attribute speed of unit: |",
            "number, flag, colours",
            "required",
        ),
        (
            "attribute speed of unit {\n  number, |\n}",
            "required, shown, from",
            "flag",
        ),
        (
            "keyword brave of unit {\n  |\n}",
            "reminder, when, always, discard",
            "let",
        ),
        ("keyword brave of unit {\n  at your |", "main", "hand"),
        (
            "keyword big (size: number) of unit {\n  always: this has +si|",
            "size",
            "hand",
        ),
        ("verb poke (target: |", "unit, number, player", "discard"),
        (
            "verb poke (victim: unit) {\n  discard |\n}",
            "victim, each",
            "discard",
        ),
        ("verb discard (prey: unit) {\n  move pr|", "prey", "target"),
        (
            "override verb discard (prey: unit) {\n  move pr|",
            "prey",
            "target",
        ),
        ("value worth of (card: unit) = |", "power, count", "discard"),
        ("action play (card: card in your |", "hand, line", "main"),
        ("action play (card: card in your hand) in |", "main", "hand"),
        ("action wait in main phase, |", "passes", "main"),
        ("phase upkeep {\n  |", "discard, if, gain", "required"),
        (
            "setup {\n  if round is 1 {\n    stop\n  } |",
            "else",
            "required",
        ),
        ("setup {\n  stop\n  |", "if", "else"),
        ("game \"small\" {\n  |", "players, title, score", "discard"),
        ("deck rules {\n  starts in |", "hand", "unit"),
        (
            "variant \"v\" {\n  override phase main {\n    gain 1 |",
            "gold",
            "required",
        ),
        ("face {\n  badge |", "power", "hand"),
    ]);
}

#[test]
fn completion_in_tests_knows_positions_moves_and_expectations() {
    let test = |lines: &str| format!("test \"t\" {{\n  {lines}\n}}");
    assert_offers(&[
        (&test("|"), "given, expect, chance, discard", "required"),
        (&test("given your |"), "hand, gold", "power, discard"),
        (
            &test("given your line: \"Owl\" with |"),
            "power, flying",
            "hand",
        ),
        (&test("given your line: \"O|"), "Owl\"", "hand"),
        (&test("you choose |"), "rest, to", "hand"),
        (&test("expect you cannot |"), "rest", "hand"),
        (&test("expect power of your \"Owl\" |"), "is", "discard"),
        (&test("chance |"), "picks, rolls, shuffles", "hand"),
        ("given enemy |", "hand, gold", "discard"),
    ]);
}

#[test]
fn completion_in_a_deck_offers_names_after_the_count() {
    let found = vocabulary().complete_in_deck("2 Owl\n3x o", 10);
    assert_eq!((found.range, found.offers[0].text.as_str()), (9..10, "Owl"));
}
