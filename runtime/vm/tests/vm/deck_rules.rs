//! Rules about a deck as a whole: what they allow, what they say, and the decks that are made up.

use std::collections::BTreeSet;

use evc_bytecode::DesignId;
use evc_testing::{Shelf, check, choices, repository};
use evc_vm::deck_maker::DeckMaker;
use evc_vm::{Dealer, Deck, Generator, Recording, Rules, Seed, Setup, Viewer};

fn formats() -> Shelf {
    Shelf::copy_of(&repository().join("tests/formats"))
}

/// The cards of that game, with these lines for all its deck rules.
fn shelf_with(lines: &str, more: &str) -> Shelf {
    let source = formats().text("game.evc");
    let (vocabulary, _) = source.split_once("deck rules {").unwrap();
    let (_, rest) = source.split_once("phase main").unwrap();
    let vocabulary = vocabulary.replace("default deck rules \"standard\"", "");
    Shelf::with_source(&format!(
        "{vocabulary}deck rules {{\nstarts in deck\n{lines}\n}}\n{more}\nphase main{rest}"
    ))
}

fn problems(rules: &Rules, list: &str) -> String {
    let (_, problems) = Deck::read(rules, "", &list.replace("; ", "\n"));
    Vec::from_iter(problems.into_iter().map(|problem| problem.message)).join("\n")
}

#[test]
fn each_sort_of_rule_passes_one_deck_and_refuses_another_in_its_own_words() {
    #[rustfmt::skip]
    let cases = [
        ("every card is NEUTRAL or has the class of your hero", "Witch; Owl; Ox", "Witch; Thief",
         "`Thief` breaks the rule `every card is NEUTRAL or has the class of your hero` with `Witch`"),
        ("every card is NEUTRAL or has the class of your hero", "Ox", "Owl", "`Owl` breaks"),
        ("every minion has the same edition as the hero", "Druid; Eel; Spark", "Druid; Owl", "`Owl`"),
        ("every minion has cost 2 or more", "Ox; Spark", "Mule", "`Mule` breaks"),
        ("every minion is Core and has power 2 or is Old", "Ox; Mammoth", "Mule", "`Mule`"),
        ("every card is a hero or Frost", "Witch; Eel", "Owl", "`Owl`"),
        ("every minion has only the colours of \"Eel\"", "Owl; Toad; Ox", "Thief", "`Thief`"),
        ("every minion shares a colour with \"Owl\"", "Eel", "Ox", "`Ox`"),
        ("no card is RED", "Owl", "Spark", "`Spark` breaks the rule `no card is RED`"),
        ("no spells, at most 2 cards", "Owl", "Spark", "`Spark`"),
        ("\"Ox\", \"Owl\" and Old spells are banned", "Mammoth", "Growth", "`Growth` is banned"),
        ("total cost at most 4", "2 Ox", "2 Ox; Owl", "total cost at most 4, and this deck has 5"),
        ("total cost of minions at most budget of your hero", "Witch; 3 Drake; Growth", "Witch; 2 Mammoth",
         "with `Witch` the rules ask for total cost of minions at most budget of your hero, which is 9, and this deck has 10"),
        ("at least (budget of your hero - 7) cards", "Witch; Ox", "Druid; Ox", "which is 3, and this deck has 2"),
        ("at most 2 different colours", "Eel; Owl; Ox", "Eel; Spark", "this deck has 3"),
        ("at least 2 different costs among minions", "Hermit; Mule", "Owl; Mule; Spark", "has 1"),
        ("at least 2 different cards", "Ox; Owl", "2 Ox", "has 1"),
        ("2 to 3 cards", "3 Ox", "4 Ox", "has 4"),
        ("if the deck has \"Hermit\": at most 1 copy", "2 Ox", "Hermit; 2 Ox",
         "this deck has 2 copies of `Ox`, and with `Hermit` the rules ask for at most 1 copy"),
        ("if the deck has a spell: exactly 2 cards\nelse: exactly 1 card", "Spark; Ox", "2 Ox", "exactly 1 card"),
        ("unless the deck has a hero: no spells", "Witch; Spark", "Spark", "`Spark`"),
        ("a sideboard of at most 2 cards", "Ox; Sideboard; 2 Owl; Maybeboard; Eel", "Ox; SB: 3 Owl", "this sideboard has 3"),
        ("a sideboard of exactly 1 card; at most 2 copies", "2 Ox", "2 Ox; SB: Ox", "this deck and its sideboard have 3 copies"),
        ("a sideboard of at most 2 cards; no spells", "Witch; SB: Smith", "Ox; SB: Spark", "`Spark`"),
        ("at most 1 copy", "Ox; SB: Ox", "2 Ox", "this deck has 2 copies"),
    ];
    for (rule, legal, illegal, words) in cases {
        let rules = shelf_with(&format!("at most 1 hero\n{rule}"), "").build();
        assert_eq!(problems(&rules, legal), "", "{rule}");
        let found = problems(&rules, illegal);
        assert!(found.contains(words), "{rule}: {found}");
    }
}

#[test]
fn the_hero_is_found_however_the_rules_name_it() {
    for more in [
        "adjective foreign = class of it is not class of the leftmost hero in your deck",
        "value hero of (who: player) returns hero = the leftmost hero in who's deck\n\
         adjective foreign = class of it is not class of your hero",
        "attribute hero of player: card\n\
         condition (card: card) suits (who: player) = class of card is class of who's hero\n\
         adjective foreign = not it suits you",
    ] {
        let rules = shelf_with("exactly 1 hero; no foreign cards", more).build();
        assert_eq!(problems(&rules, "Smith; Thief"), "");
        assert!(problems(&rules, "Smith; Owl").contains("`Owl`"));
        let without = "the rules ask for exactly 1 hero, and this deck has 0";
        assert_eq!(problems(&rules, "Owl; Thief"), without);
    }
}

#[test]
fn a_rule_that_a_list_cannot_settle_is_an_error() {
    let undecided = "cannot be decided from what is printed";
    for (lines, words) in [
        (
            "at most 2 cards with cost (number of cards in your deck)",
            undecided,
        ),
        ("at most 2 minions in play", undecided),
        ("at most 2 enemy minions", undecided),
        (
            "exactly 1 hero; every card has the class of enemy hero",
            undecided,
        ),
        ("every card has the class of your hero", "exactly 1 hero"),
        (
            "at most 2 heroes; total cost at most budget of your hero",
            "may have several",
        ),
        ("if the deck has a hero: starts in deck", "the same zone"),
    ] {
        shelf_with(lines, "").is_refused_with(words);
    }
    shelf_with(
        "",
        "deck rules \"a\" { no spells }\ndeck rules \"A\" { no heroes }",
    )
    .is_refused_with("declared twice");
    shelf_with(
        "",
        "deck rules \"a\" { no spells }\nvariant \"a\" { ban \"Ox\" }",
    )
    .is_refused_with("already deck rules");
    shelf_with("", "variant \"a\" { deck rules \"b\" }").is_refused_with("no format");
}

#[test]
fn a_list_is_held_to_its_own_format_unless_one_is_chosen() {
    let rules = formats().build();
    let list = "Smith; 2 Thief; 2 Drake; 2 Ox; Old Oak";
    let wild = format!("Format: Wild; {list}");
    let ban = "`Old Oak` is banned in standard";
    assert_eq!(problems(&rules, list), ban);
    assert_eq!(problems(&rules, &wild), "");
    assert_eq!(problems(&rules.variant("wild").unwrap(), list), "");
    assert_eq!(problems(&rules.variant("standard").unwrap(), &wild), ban);
    assert!(problems(&rules, "Format: wilt").contains("`wild`"));
    assert_eq!(rules.deck("tide").unwrap().sideboard().len(), 2);
}

const LINES: [&str; 16] = [
    "every card is NEUTRAL or has the class of your hero",
    "at most 2 copies",
    "total cost at most budget of your hero",
    "total power exactly 20",
    "total cost at least 15",
    "at most 2 different colours",
    "at least 4 different costs",
    "at most 5 different cards",
    "at least 2 spells",
    "at least 3 RED cards",
    "every card is Core or Frost",
    "\"Ox\" is banned",
    "if the deck has \"Hermit\": at most 1 copy",
    "if the deck has a spell: at least 2 BLUE cards",
    "unless the deck has \"Yeti\": at most 6 cards",
    "at least 2 copies of GREEN cards",
];

#[test]
fn room_legality_and_random_decks_agree_under_any_rules() {
    check(60, choices(8), |mut choices| {
        let mut lines = vec![
            choices.pick(&["exactly 1 hero", "at most 1 hero"]),
            choices.pick(&["exactly 6 cards", "5 to 8 cards"]),
        ];
        lines.extend([(); 4].map(|()| choices.pick(&LINES)));
        let rules = shelf_with(&lines.join("\n"), "").build();
        let (limits, random) = (rules.deck_limits(), &mut Generator::new(Seed(1)));
        let as_deck = |cards: &[DesignId]| Deck::of_designs(cards.to_vec());
        let is_legal = |cards: &[DesignId]| as_deck(cards).error_in(&rules, None).is_none();
        let all = Vec::from_iter((0..rules.designs().len()).map(DesignId::new));
        let mut legal = Vec::new();
        for _ in 0..150 {
            let mut deck = Vec::new();
            for card in [(); 8].map(|()| all[random.below(all.len())]) {
                if limits.has_room(&deck, card) {
                    deck.push(card);
                    assert_eq!(as_deck(&deck).excess(&rules), None, "{lines:?}");
                }
            }
            assert_eq!(limits.allow(&deck), is_legal(&deck), "{lines:?}");
            legal.extend(is_legal(&deck).then_some(deck));
        }
        match DeckMaker::new(&rules, 0, |_| true) {
            Ok(maker) => {
                legal.extend([(); 10].map(|()| maker.around(&[], &maker.pools[0], random)))
            }
            Err(problem) => assert!(legal.is_empty(), "{lines:?}: {problem}"),
        }
        for mut deck in legal {
            assert!(is_legal(&deck), "{lines:?}");
            random.shuffle(&mut deck);
            assert!((0..deck.len()).all(|at| limits.has_room(&deck[..at], deck[at])));
        }
    });
}

#[test]
fn random_decks_are_legal_of_every_class_and_follow_from_the_seed() {
    for format in ["standard", "wild", "thrifty"] {
        let rules = formats().build().variant(format).unwrap();
        let setup = Setup::new(&rules, vec![Deck::random(); 2]).unwrap();
        let deck_at = |seed| {
            let record = Recording::start(&setup, Seed(seed), "").record().to_json();
            let record: serde_json::Value = serde_json::from_str(&record).unwrap();
            serde_json::from_value::<Vec<String>>(record["decks"][1].clone()).unwrap()
        };
        let decks = BTreeSet::from_iter((0..60).map(deck_at));
        assert!(decks.len() > 50 && decks.contains(&deck_at(7)));
        for deck in &decks {
            Deck::legal(&rules, deck).unwrap();
        }
        for hero in ["Witch", "Smith", "Druid"] {
            assert!(decks.iter().flatten().any(|card| card == hero));
        }
    }
}

#[test]
fn rules_that_no_deck_meets_are_named() {
    let rules = shelf_with("exactly 9 cards; at most 1 copy; every card is RED", "").build();
    let problem = Setup::new(&rules, vec![Deck::random(); 2]).unwrap_err();
    assert!(
        problem
            .to_string()
            .contains("exactly 9 cards, and this deck has 4")
    );
}

#[test]
fn unseen_cards_are_guessed_to_be_of_the_heros_class_and_format() {
    let lines = "exactly 1 hero; every card has the class of your hero; \"Eel\" is banned";
    let more = "zone throne: row, in play\n\
                setup: for each player: move each hero in their deck to their throne";
    let rules = shelf_with(lines, more).build();
    let deck = Deck::legal(&rules, &["Witch", "Owl", "Owl", "Owl"]).unwrap();
    let game = Setup::new(&rules, vec![deck; 2]).unwrap().start(Seed(1));
    let (mut dealer, random) = (Dealer::new(&game, 0), &mut Generator::new(Seed(1)));
    for _ in 0..100 {
        let view = serde_json::json!(dealer.sample(random).view(Viewer::Referee));
        let guessed = view["players"][1]["zones"]["deck"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(guessed.iter().map(|it| &it["card"])),
            ["Owl"; 3]
        );
    }
}
