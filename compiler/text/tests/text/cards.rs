//! The text of whole cards.

use evc_driver::Tests;
use evc_testing::{EVIL_CARDS, GAMES, Shelf, built_in};

use crate::probe_text;

/// The text of a card named "Probe" in a set on the rules of Evil Cards.
fn text_of(kind: &str, lines: &str) -> String {
    let stats = match kind {
        "minion" => "level 1  morale 1  BEE",
        _ => "",
    };
    let source = format!("{kind} \"Probe\" {{\n  id 1  cost 1  common  {stats}\n  {lines}\n}}\n");
    probe_text(&Shelf::on_evil_cards_rules(&source))
}

#[test]
fn the_evil_cards_that_do_something_read_as_recorded() {
    let active = Vec::from_iter(
        EVIL_CARDS
            .cards()
            .filter(|it| !it.text().starts_with("[i]")),
    );
    let generated = active.iter().filter(|card| card.design().face.generated);
    assert_eq!(active.len(), 146);
    assert!(generated.count() >= 135);

    let lines = active
        .iter()
        .map(|card| format!("{}: {}\n", card.name(), card.text()));
    insta::assert_snapshot!(String::from_iter(lines));
}

#[test]
fn every_card_of_every_game_has_text() {
    for game in GAMES {
        for card in built_in(game).cards() {
            assert_ne!(card.text(), "", "{game}: {}", card.name());
        }
    }
}

#[test]
fn number_article_and_noun_agree() {
    for (lines, text) in [
        (
            "lasts 1 turn\n always: you have +1 cards per turn",
            "You draw 1 extra card each turn. Lasts 1 turn.",
        ),
        (
            "lasts 2 turns\n always: you have +2 cards per turn",
            "You draw 2 extra cards each turn. Lasts 2 turns.",
        ),
        (
            "when you play an effect: draw 1",
            "When you play an Effect, draw a card.",
        ),
        (
            "when you play an UNDEAD minion: gain 2 songs",
            "When you play an [icon]UNDEAD[/icon] UNDEAD Minion, gain 2 songs.",
        ),
    ] {
        assert_eq!(text_of("ongoing", lines), text);
    }
}

#[test]
fn like_steps_merge_and_a_card_is_named_before_it_is_it() {
    assert_eq!(
        text_of(
            "instant",
            "when played: give +1 level to your strongest minion; give +2 morale to it"
        ),
        "Give +1 Level and +2 Morale to your most powerful Minion."
    );
    assert_eq!(
        text_of("minion", "when this expires: exile this"),
        "When Probe expires, exile it."
    );
}

#[test]
fn a_keyword_shows_by_name_and_is_explained_on_request() {
    assert_eq!(text_of("minion", "immune"), "Immune.");
    assert_eq!(
        text_of("minion", "immune  with reminders"),
        "Immune. (Enemy cards can neither change nor block it.)"
    );
}

#[test]
fn one_ability_can_have_words_of_its_own() {
    let lines = "when this expires, reads \"When Probe goes, it leaves you {ep} EP.\": gain 3 ep\n\
                 at your standby: draw 1";
    assert_eq!(
        text_of("minion", lines),
        "When Probe goes, it leaves you 3 EP. During your Standby Phase, draw a card."
    );
}

#[test]
fn a_slot_takes_its_number_from_the_behaviour_and_its_noun_agrees() {
    let text = |count| {
        let lines = format!("when played: draw {count}\n text \"Draw {{draw}} cards.\"");
        text_of("instant", &lines)
    };
    assert_eq!(text(3), "Draw 3 cards.");
    assert_eq!(text(1), "Draw 1 card.");
}

#[test]
fn a_slot_without_a_number_is_an_error_that_lists_the_numbers() {
    let source = "instant \"Probe\" {\n id 1  cost 1  common\n when played: draw 2\n text \"Gain {ep} EP.\"\n}";
    let checked = Shelf::on_evil_cards_rules(source).compile(Tests::None);
    let error = &checked.diagnostics()[0];
    assert!(error.is_error());
    assert_eq!(error.message, "the card has no number for `{ep}`");
    assert!(error.help[0].contains("`{draw}`"));
}
