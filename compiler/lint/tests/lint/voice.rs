//! Texts in a game's own voice, and texts that can be read only in part.

use std::path::Path;

use evc_driver::{LintOptions, Tests, TextTable};
use evc_testing::{Shelf, repository};

/// Each line is a card, a text, and the code of the finding or `-`, between bars.
#[track_caller]
fn assert_findings(examples: &str) {
    let rows = Vec::from_iter(
        examples
            .trim()
            .lines()
            .map(|line| Vec::from_iter(line.trim().split('|'))),
    );
    let table: String = rows
        .iter()
        .map(|row| format!("{},\"{}\"\n", row[0], row[1]))
        .collect();
    let lints = LintOptions {
        table: Some(
            TextTable::read(Path::new("texts.csv"), format!("name,text\n{table}")).unwrap(),
        ),
        ..LintOptions::default()
    };
    let game =
        Shelf::at(repository().join("tests/peers/hearthstone")).compile_with(Tests::None, &lints);
    for (index, row) in rows.iter().enumerate() {
        let line = |site| {
            game.sources()
                .file(site)
                .line_index(game.sources().place(site).range().start)
        };
        let own = game
            .diagnostics()
            .iter()
            .filter(|it| line(it.site) == index + 1);
        let codes = Vec::from_iter(own.map(|it| it.code.as_str()));
        assert_eq!(codes.first().unwrap_or(&"-"), &row[2], "{}", row[1]);
    }
}

#[test]
fn scope_side_and_order_are_compared() {
    assert_findings(
        "
        Stormwind Champion|Other friendly minions get +1/+1.|-
        Stormwind Champion|Friendly minions get +1/+1.|text-mismatch
        Dire Wolf Alpha|Other friendly minions get +1 Attack.|text-mismatch
        Flamestrike|Deal 4 damage to each enemy minion.|-
        Flamestrike|Deal 4 damage to each minion.|text-mismatch
        Flamestrike|Deal 4 damage to an enemy minion.|text-mismatch
        Shield Block|Gain 5 Armor, then draw a card.|-
        Shield Block|Draw a card, then gain 5 Armor.|text-mismatch
        Swipe|Deal 1 damage to an enemy and 4 damage to each other enemy.|text-mismatch
        Mountain Giant|Costs (3) less per other card in your hand.|text-mismatch
        ",
    );
}

#[test]
fn what_can_be_read_of_a_text_is_still_compared() {
    assert_findings(
        "
        Onyxia|Battlecry: Flood the place with her brood.|-
        Onyxia|Deathrattle: Flood the place with her brood.|text-mismatch
        Power Overwhelming|Give one of your minions +4/+4, and it soon bursts.|-
        Power Overwhelming|Give one of your minions +4/+5, and it soon bursts.|text-mismatch
        Power Overwhelming|Give an enemy minion +4/+4, and it soon bursts.|text-mismatch
        ",
    );
}

#[test]
fn keywords_and_reminders_need_no_full_stop_but_sentences_do() {
    assert_findings(
        "
        Sunwalker|Divine Shield, Taunt|-
        Lava Burst|Deal 5 damage to a character. Overload: (2)|-
        Hand of Protection|A minion gains Divine Shield|end-punctuation
        Hand of Protection|A minion gains Divine Shield. [i](once only per blow)[/i]|-
        ",
    );
}
