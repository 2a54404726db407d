//! A decision asks in the words of its step, said to whoever chooses.

use evc_testing::Shelf;

use crate::grammar::RULES;

const VERBS: &str = r#"
verb (who: player = you) sheds (cards: cards): move cards to who's deck
verb (who: player) keeps (size: number): who sheds (count of who's hand - size) chosen cards in who's hand
verb fetch (limit: number) to (place: zone): move a chosen unit in your deck with power limit or less to place
"#;

/// The prompts that these steps add to the game.
#[track_caller]
fn check(cases: &[(&str, &[&str])]) {
    let prompts = |steps: &str| {
        let card = format!("unit \"Probe\" {{ RED\nwhen this attacks {{\n{steps}\n}} }}");
        let rules = Shelf::with_source(&format!("{RULES}{VERBS}{card}")).build();
        let own = rules
            .program()
            .prompts
            .iter()
            .filter(|it| it.phase.is_none());
        Vec::from_iter(own.map(|prompt| prompt.text.clone()))
    };
    let found = Vec::from_iter(cases.iter().map(|(steps, _)| prompts(steps)));
    assert_eq!(found, Vec::from_iter(cases.iter().map(|(_, said)| *said)));
}

#[test]
fn whoever_chooses_is_you() {
    check(&[
        (
            "shed 2 chosen cards in your hand",
            &["Shed 2 units from your hand"],
        ),
        (
            "enemy sheds 2 chosen cards in their hand",
            &["Shed 2 units from your hand"],
        ),
        (
            "each player sheds a chosen card in their hand",
            &["Shed a unit from your hand"],
        ),
        (
            "enemy chooses a card in your hand",
            &["Choose a unit from your opponent's hand"],
        ),
        (
            "enemy may: shed a chosen card in enemy hand",
            &["Shed a unit from your hand?", "Shed a unit from your hand"],
        ),
        (
            "each player secretly chooses a unit in their hand: shed it",
            &["Choose a unit from your hand"],
        ),
        (
            "destroy one of your units chosen by enemy",
            &["Choose an enemy unit"],
        ),
    ]);
}

#[test]
fn what_only_a_name_explains_is_left_out() {
    check(&[
        ("enemy keeps 3", &["Shed some units from your hand"]),
        ("fetch 2 to your hand", &["Choose a unit from your deck"]),
        (
            "let most = your gold; choose a number from 1 to most",
            &["Choose a number"],
        ),
        (
            "choose a number from 1 to 3",
            &["Choose a number from 1 to 3"],
        ),
    ]);
}

#[test]
fn options_and_offers_have_their_own_words() {
    check(&[
        (
            "you may: destroy this; gain 2 gold",
            &["Destroy this card and gain 2 gold?"],
        ),
        (
            "enemy chooses one { option \"A\": draw 1\noption \"B\": draw 2 }",
            &["Choose one"],
        ),
        (
            "shed a chosen card in your hand, asking \"Which?\"",
            &["Which?"],
        ),
    ]);
}

#[test]
fn a_step_with_two_decisions_asks_for_each() {
    check(&[(
        "shed a chosen card in your hand and a chosen card in your deck",
        &[
            "Choose a unit from your hand",
            "Choose a unit from your deck",
        ],
    )]);
}
