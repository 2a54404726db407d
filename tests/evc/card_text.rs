//! The text that the compiler writes, and the commands that show it.

use crate::project::{GAMES, Project, cards_of};

/// The text of a card named "Probe" in a set on the rules of Evil Cards.
fn text_of(kind: &str, lines: &str) -> String {
    let stats = match kind {
        "minion" => "level 1  morale 1  BEE",
        _ => "",
    };
    let source = format!("{kind} \"Probe\" {{\n  id 1  cost 1  common  {stats}\n  {lines}\n}}\n");
    let cards = Project::on_evil_cards_rules(&source)
        .evc("cards --json")
        .succeeds();
    cards.json()[0]["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_evil_cards_that_do_something_read_as_recorded() {
    let cards = cards_of("evil-cards");
    let is_flavour = |card: &&serde_json::Value| card["text"].as_str().unwrap().starts_with("[i]");
    let active: Vec<_> = cards.iter().filter(|card| !is_flavour(card)).collect();
    let generated = active.iter().filter(|card| card["generated"] == true);
    assert_eq!(active.len(), 146);
    assert!(generated.count() >= 135);

    let line = |card: &&serde_json::Value| {
        let [name, text] = ["name", "text"].map(|key| card[key].as_str().unwrap());
        format!("{name}: {text}\n")
    };
    insta::assert_snapshot!(active.iter().map(line).collect::<String>());
}

#[test]
fn every_card_of_every_game_has_text() {
    for game in GAMES {
        for card in cards_of(game) {
            let text = card["text"].as_str().unwrap();
            assert_ne!(text, "", "{game}: {}", card["name"]);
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
    Project::on_evil_cards_rules(source)
        .evc("check")
        .ends_with_status(1)
        .says("the card has no number for `{ep}`")
        .says("`{draw}`");
}

#[test]
fn describe_shows_the_text_the_source_and_who_names_the_card() {
    Project::empty()
        .evc("describe chicken")
        .succeeds()
        .says("Crossed the road.")
        .says("minion \"Chicken\" {")
        .says("Ultimate Fusion, Chick-inator and Poultry Farm");
}

#[test]
fn diff_writes_what_was_added_removed_and_changed() {
    let set = |cards: &str| format!("use rules \"evil-cards\"\n{cards}");
    let old = set(
        "instant \"Sip\" { id 1  cost 1  common; when played: draw 1 }\n\
         instant \"Gone\" { id 2  cost 1  common; when played: gain 1 ep }\n\
         instant \"Same\" { id 3  cost 1  common; when played: gain 2 ep }\n",
    );
    let new = set(
        "instant \"Gulp\" { id 1  cost 2  common  formerly \"Sip\"; when played: draw 3 }\n\
         instant \"Same\" {\n id 3  cost 1  common\n # A comment.\n when played { gain 2 ep }\n}\n\
         instant \"*New*\" { id 4  cost 1  rare; when played: deal 2 }\n",
    );
    let project = Project::empty().file("old.evc", old).file("new.evc", new);
    insta::assert_snapshot!(project.evc("diff old.evc new.evc").succeeds().stdout);
    project
        .evc("diff new.evc new.evc")
        .succeeds()
        .says("Nothing has changed.");
}
