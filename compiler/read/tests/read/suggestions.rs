//! From a text to source.

use evc_driver::Compilation;
use evc_read::on_one_line;
use evc_testing::{GAMES, PROOFS, Shelf, check, damaged, repository};

use crate::{compiled, hearthstone};

fn suggestion(game: &Compilation, card: &str, text: &str) -> Result<String, String> {
    let only = game.suggest(&[(card.into(), text.into())]).remove(0);
    only.lines.map(|lines| on_one_line(&lines))
}

/// Each line is a text, ` => `, and its source; or `?` and some words of the reason.
#[track_caller]
fn assert_suggestions(game: &Compilation, card: &str, examples: &str) {
    for example in examples.trim().lines() {
        let (text, wanted) = example.trim().split_once(" => ").unwrap();
        match (wanted.strip_prefix("? "), suggestion(game, card, text)) {
            (Some(words), Err(reason)) => assert!(reason.contains(words), "{text}: {reason}"),
            (_, got) => assert_eq!(got.as_deref(), Ok(wanted), "{text}"),
        }
    }
}

fn generated_texts(game: &Compilation) -> Vec<(String, String)> {
    let cards =
        (game.model.cards.iter()).filter(|it| !it.behaviour.is_empty() && it.first_level.is_none());
    cards
        .map(|card| (card.name.text.clone(), card.described.clone()))
        .collect()
}

#[test]
fn at_least_95_percent_of_each_games_generated_texts_give_their_behaviour_back() {
    let own = GAMES.map(|name| format!("games/{name}"));
    for path in own
        .iter()
        .map(String::as_str)
        .chain(PROOFS)
        .chain(["games/templates/starter"])
    {
        let game = compiled(&Shelf::at(repository().join(path)));
        let rows = generated_texts(&game);
        let answers = rows.iter().zip(game.suggest(&rows));
        let missed = Vec::from_iter(answers.filter(|(_, answer)| !answer.is_unchanged));
        println!("{path}: {} of {}", rows.len() - missed.len(), rows.len());
        assert!(missed.len() * 20 <= rows.len(), "{path}: {missed:#?}");
    }
}

#[test]
fn a_text_is_read_with_the_words_of_its_game() {
    let examples = "
        When you play this card, draw two cards. => when played: draw 2 cards
        Guard. When this dies, gain 2 life. => guard; when this is defeated: gain 2 life
        Your other Critters have +1 Health. => always: your other critters have +1 health
        When you play this card, deal 2 damage to an enemy Critter. => when played: deal 2 damage to a chosen enemy critter
        When you play this card, swipe a card. => ? `swipe` is no word
        When you play this card, a card draw. => ? is not put in a way that can be read
        When you play this card, draw a card (unless it rains on you). => ? leaves too much open
    ";
    assert_suggestions(&compiled(&Shelf::starter()), "Heron", examples);
}

#[test]
fn a_text_in_a_games_own_voice_is_read() {
    let game = hearthstone();
    let of_minions = "
        <b>Battlecry:</b> Give a friendly Mech +3/+1. => target a friendly MECH minion; battlecry: give +3 attack and +1 health to it
        Deathrattle: Summon three 1/1 Imps. => deathrattle: summon 3 \"Imp\"
        Deathrattle: Summon a 2/1 Imp. => ? is not what that card prints
        Battlecry: Discover a Dragon. => battlecry: discover DRAGON minions from the set
        Battlecry: If you're holding a Beast, gain Charge. => battlecry: if you have a BEAST minion in hand: give charge to this
        Battlecry: If an enemy is Frozen, draw 2 cards. => battlecry: if any enemy character is frozen: draw 2 cards
        Whenever your hero attacks, restore 5 Health to it. => when your hero attacks a character: restore 5 health to your hero
        Whenever a Pirate attacks this minion, Freeze the attacker. => when a PIRATE minion attacks this: freeze the attacker
        At the end of your turn, give a friendly Totem +3 Health. => ? leaves too much open
        Battlecry: Destroy a minion. Deathrattle: Resummon it. => ? leaves too much open
    ";
    assert_suggestions(&game, "Wisp", of_minions);
    let of_spells = "
        Deal 2 damage to all enemies. If you control a Dragon, deal 7 instead. => when played { if you have a DRAGON minion: deal 7 damage to each enemy character; else: deal 2 damage to each enemy character }
        Gain 9 Armor. If you control a Mech, this costs (2) less. => when played: gain 9 armor; while you have a MECH minion: this has -2 cost
        Destroy all minions except Totems. => when played: destroy each non-TOTEM minion
    ";
    assert_suggestions(&game, "Fireball", of_spells);
}

#[test]
fn a_suggestion_never_comes_from_what_the_card_does() {
    let game = compiled(&Shelf::starter());
    let text = "Draw 3 cards.";
    let [one, other] = ["Gone Fishing", "Pounce"].map(|card| suggestion(&game, card, text));
    assert_eq!(one, Ok("when played: draw 3 cards".to_owned()));
    assert_eq!(one, other);
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let text = "Draw a card. ".repeat(51);
    let reason = suggestion(&compiled(&Shelf::starter()), "Pounce", &text).unwrap_err();
    assert!(reason.contains("more than 200 words"), "{reason}");
}

#[test]
fn a_damaged_text_gives_source_or_a_reason() {
    let game = hearthstone();
    let rows = generated_texts(&game);
    let spoilt = Vec::from_iter(rows.iter().map(|(_, text)| damaged(text)));
    check(3, spoilt, |texts| {
        let names = rows.iter().map(|(name, _)| name.clone());
        for answer in game.suggest(&Vec::from_iter(names.zip(texts))) {
            match answer.lines {
                Ok(lines) => assert!(
                    lines.iter().all(|line| !line.contains(['@', '$'])),
                    "{lines:?}"
                ),
                Err(reason) => assert!(!reason.is_empty()),
            }
        }
    });
}
