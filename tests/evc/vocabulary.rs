//! `evc doc`.

use serde_json::json;

use crate::project::{GAMES, Project, cards_of};

#[test]
fn a_word_is_listed_with_its_comment_and_a_card_that_uses_it() {
    let project = Project::starter();
    assert_eq!(
        project.evc("doc draw --json").succeeds().json()[1],
        json!({
            "category": "verb",
            "form": "(who: player = you) draws (amount: number) (cards)",
            "comment": "An empty deck gives no more cards.",
            "card": "Gone Fishing",
            "example": "when played: draw 2",
        })
    );
    let all = project
        .evc("doc")
        .succeeds()
        .says("Triggers\n  when played\n");
    assert!(!all.stdout.contains("conjure"));
    project.evc("doc --all").succeeds().says("conjure");
    project
        .evc("doc gaurd")
        .ends_with_status(2)
        .says("did you mean `guard`?");
}

#[test]
fn every_example_comes_from_the_card_that_it_names() {
    for game in GAMES {
        let words = Project::empty()
            .evc(&format!("doc --json --game {game}"))
            .succeeds()
            .json();
        let cards = cards_of(game);
        let is_used_verb =
            |word: &&serde_json::Value| word["category"] == "verb" && !word["card"].is_null();
        let verbs: Vec<_> = words
            .as_array()
            .unwrap()
            .iter()
            .filter(is_used_verb)
            .collect();
        assert!(!verbs.is_empty() || game == "arena");
        for verb in verbs {
            let card = cards.iter().find(|card| card["name"] == verb["card"]);
            let behaviour = card.unwrap()["behaviour"].as_str().unwrap();
            assert!(
                behaviour.contains(verb["example"].as_str().unwrap()),
                "{verb}"
            );
        }
    }
}
