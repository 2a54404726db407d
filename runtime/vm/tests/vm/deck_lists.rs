//! Deck lists as people type them, and as other programs export them.

use std::sync::LazyLock;

use evc_testing::Shelf;
use evc_vm::{Deck, Rules};

const GAME: &str = r#"
game "tiny" { players 2; at most 3 rounds }
deck rules { starts in deck; at least 1 card; at most 9 cards }
kind unit
zone deck: pile, hidden
phase main
action end in main phase, passes
unit "Ant" {}
unit "Moth" {}
unit "Wasp" {}
unit "Ant, the Great" {}
unit "Agent 47" {}
unit "Fire // Ice" {}
unit "Leader" {}
"#;

static RULES: LazyLock<Rules> = LazyLock::new(|| Shelf::with_source(GAME).build());

/// The cards with `+` between them, or the problems with the text that each is about.
fn read(list: &str) -> Result<String, String> {
    let (deck, problems) = Deck::read(&RULES, "", list);
    let problems = problems.iter().map(|problem| {
        let place = &list[problem.span.clone().unwrap_or_default()];
        format!("{place} => {}\n", problem.message)
    });
    (deck.map(|deck| deck.card_names(&RULES).join("+"))).ok_or_else(|| problems.collect())
}

#[track_caller]
fn all_give(expected: &str, lists: &[&str]) {
    for list in lists {
        assert_eq!(read(list).as_deref(), Ok(expected), "{list}");
    }
}

#[test]
fn headings_and_comments_are_passed_over() {
    let lists = [
        "Deck\n2 Ant\n1 Moth",
        "About\nName My Bugs\n\nDeck\n2 Ant\n1 Moth",
        "Commander\n2 Ant\n\nDeck\n1 Moth",
        "// My deck\n2 Ant // cheap\n// Fliers (1)\n1 Moth",
        "Main Deck (3):\nCreatures (2)\n2 Ant\n\nSorceries:\n1 Moth",
        "Units\nAnt\nAnt\n-----\n== Fliers ==\nMoth",
        "Crawlers (2)\n2 Ant\nFliers: 1\n1 Moth",
        "3 Units\n2 Ant\n1 Moth\n\n3 cards",
        "Name: Ant\nDeck: Wasp\nAuthor: me\n2 Ant\nCommander: Moth",
        "[metadata]\nName=Bugs\n[Main]\n2 Ant|M21\n1 Moth|M21|2",
        "Pokémon: 1\n2 Ant SVI 12\n\nTrainer: 1\n1 Moth PR-SW 81\n\nTotal Cards: 3",
        "****** Deck List ******\n\n##Pokémon - 3\n\n* 2 Ant TEU 1\n* 1 Moth TEU 2\n\nTotal Cards - 3",
    ];
    all_give("Ant+Ant+Moth", &lists);
}

#[test]
fn a_sideboard_is_not_in_the_deck() {
    let lists = [
        "2 Ant\n\nSideboard\n2 Moth",
        "2 Ant\r\n\r\nSIDEBOARD:\r\n2 Moth\r\n\r\n1 Wasp",
        "Companion\n1 Wasp\n\nDeck\n2 Ant\n\nSideboard (1)\n1 Wasp",
        "2 Ant\n//Sideboard\n2 Moth",
        "Main Deck - 2 Cards\n2 Ant\nReserve (1 card)\n1 Moth",
        "SB: 2 Moth\n2 Ant",
        "2 Ant\nSideboard: 2 Moth, 1 Wasp",
        "2 Ant\nMaybeboard\nUnits (2)\n2 Moth\nSpells (1)\n1 Wasp",
        "2x Ant (m21) 1 [Ramp]\n1x Moth (m21) 2 [Maybeboard{noDeck}]",
        "Count,Name,Board\n2,Ant,main\n1,Moth,sideboard",
        "# side note\n# extra\n2 Ant",
    ];
    all_give("Ant+Ant", &lists);
}

#[test]
fn a_comment_after_a_hash_changes_no_deck() {
    let (deck, problems) = Deck::read(&RULES, "", "1 Ant\n# 2x (1) Wasp\n# Sideboard\n1 Moth");
    assert_eq!(deck.unwrap().card_names(&RULES), ["Ant", "Moth"]);
    assert!(problems[0].message.contains("without the `#`"));
}

#[test]
fn set_codes_and_costs_are_passed_over() {
    let lists = [
        "2 Ant (M21) 199\nMoth (40K) 12a *F*",
        "2 Ant [M21]\n1 [M21:12] Moth",
        "2 Ant <12> [M21]\n1 Moth [M21] 7",
        "Ant (M21) x2\nMoth (DAR)",
        "2 Ant OP01-012\n1 Moth (LOB-EN001)",
        "### Bugs\n# Class: Druid\n# Format: Wild\n#\n# 2x (1) Ant\n# 1x (3) Moth\n#   1x (2) Wasp\n#\n\
         AAEBAQcAAAQBAwIDAwMEAw==\n#\n# To use this deck, copy it to your clipboard",
        "2x (1) Ant\n# 2x (1) Wasp\n1x (3) Moth",
    ];
    all_give("Ant+Ant+Moth", &lists);
}

#[test]
fn commas_set_apart_cards_or_columns() {
    let lists = [
        "2 Ant, 1 Moth",
        "Ant, Ant; Moth",
        "2 Ant,\n1 Moth,",
        "Ant,2\nMoth, 1",
        "Ant\t2\n1\tMoth",
        "\"2\",\"Ant\"\n,,\n1,Moth,M21",
        "Ant\tM21\t2\nMoth\tM21\t1",
        "Ant|M21, Ant|M21, Moth|M21",
        "Name;Cost;Quantity\nAnt;5;2\nMoth;3;1",
        "- Ant (2)\n- Moth: 1",
    ];
    all_give("Ant+Ant+Moth", &lists);
}

#[test]
fn a_name_wins_over_whatever_it_looks_like() {
    let lists = [
        "Ant, the Great\nAgent 47\nFire // Ice\nLeader",
        "1 Ant, the Great, 1 Agent 47, 1 Fire // Ice, Leader // last",
        "\"Ant, the Great\",1\nAgent 47 x1\n1 Fire // Ice (MH2) 290\n1 Leader",
    ];
    all_give("Ant, the Great+Agent 47+Fire // Ice+Leader", &lists);
}

#[test]
fn what_may_be_a_mistake_is_refused_at_its_line() {
    let cases = [
        (
            "2 Ant\nMothh",
            "Mothh => there is no card called `Mothh`; did you mean `Moth`?",
        ),
        ("Mothh: 2\n2 Ant", "did you mean `Moth`?"),
        (
            "Dragon: 2\nAnt: 2",
            "Dragon: 2 => there is no card called `Dragon`",
        ),
        ("Dragons (5)\n2 Ant", "no card called `Dragons`"),
        ("2 Ant\n2 Extra\n1 Moth", "no card called `Extra`"),
        ("2 Mothh (M21) 12", "no card called `Mothh`"),
        ("2 Ant (level 9)", "no card called"),
        ("2 Ant, 1 Mothh", "did you mean `Moth`?"),
        ("Agent 48", "did you mean `Agent 47`?"),
        ("2 Ant\nSideboard\n1 Mothh", "did you mean `Moth`?"),
        ("Ant,5,2", "which number counts which card"),
        ("name,count\nAnt,many", "`many` is not a number of copies"),
        (
            "2 Ant\nSideboard\n1 Moth\nUnits (1)\n1 Wasp",
            "whether the sideboard ends here",
        ),
        ("AAEBAQcAAAQBAwIDAwMEAw==", "a deck code names no cards"),
        ("9 Ant\n\n2 Moth", "write `Sideboard` above them"),
    ];
    for (list, expected) in cases {
        let problems = read(list).expect_err(list);
        assert!(problems.contains(expected), "{list}: {problems}");
    }
}
