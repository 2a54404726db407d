//! The campaign of Evil Cards.

use std::collections::BTreeSet;

use evc_player::campaign::{AchievementState, Story};
use evc_testing::EVIL_CARDS;
use evc_vm::Deck;

use super::*;

const PLAYER: AgentKind = AgentKind::Mcts(20);

/// What the AI at the controls saves up for.
const WISHES: &str = include_str!("../../../../tests/benches/campaign/overtime.deck");

/// Buys what is open and affordable, and plays with it once it has all.
fn go_shopping(campaign: &mut Campaign) {
    let story = campaign.story().clone();
    for feat in &story.achievements {
        if campaign.achievement(&feat.name) == AchievementState::Earned {
            campaign.redeem(&feat.name).unwrap();
        }
    }
    let wishes = Deck::read(&EVIL_CARDS, "", WISHES).0.unwrap();
    let names = wishes.card_names(&EVIL_CARDS).into_iter();
    let deck: Vec<String> = names.map(str::to_owned).collect();
    for card in &deck {
        let copies = deck.iter().filter(|other| *other == card).count();
        let mut shops = story.shops.iter();
        let shop = shops.find(|shop| campaign.can_buy(&shop.name, card).is_ok());
        if let Some(shop) = shop.filter(|_| (campaign.owned(card) as usize) < copies) {
            campaign.buy(&shop.name, card).unwrap();
        }
    }
    if campaign.run().is_none() && campaign.deck_problems(&deck).is_empty() {
        campaign.save_deck("Wishes", &deck).unwrap();
        campaign.choose_deck("Wishes").unwrap();
    }
}

#[test]
fn an_ai_plays_from_the_tutorial_to_an_ending_with_the_cards_that_it_earns() {
    let folder = Folder::empty();
    let mut campaign = open(&EVIL_CARDS, &folder);
    let story = campaign.story().clone();
    let mut met = Vec::new();
    while campaign.endings().is_empty() {
        assert!(met.len() < 100, "no end is in sight: {met:?}");
        let next = campaign.next_steps()[0].name.clone();
        let mut duel = campaign.challenge(&next).unwrap();
        let record = serde_json::to_value(duel.recording.record()).unwrap();
        let brought = record["decks"][0].as_array().unwrap();
        for card in brought {
            let copies = brought.iter().filter(|other| *other == card).count();
            assert!(copies <= campaign.owned(card.as_str().unwrap()) as usize);
        }
        play(&mut duel, PLAYER, usize::MAX);
        let has_won = campaign.settle(&duel.recording).unwrap().won;
        assert!(campaign.stamps().len() == 8 || !campaign.is_open("Penthouse"));
        met.push((next, has_won));
        go_shopping(&mut campaign);
        campaign = open(&EVIL_CARDS, &folder);
    }
    let gauntlet = story.series_of("Death").unwrap().0.opponents.iter();
    let last_four: Vec<_> = gauntlet.map(|name| (name.clone(), true)).collect();
    assert_eq!(
        (met[0].0.as_str(), &met[met.len() - 4..]),
        ("Minionman's Lesson", &last_four[..])
    );
    assert_eq!(
        (campaign.stamps().len(), campaign.chosen_deck()),
        (8, "Wishes")
    );
    assert_eq!(campaign.endings().len(), 2);
    assert!(!campaign.choose_ending("Justice").unwrap().is_empty());
    assert_eq!(open(&EVIL_CARDS, &folder).endings_seen(), ["Justice"]);
    campaign.challenge("B'aroni").unwrap();
}

fn rarity(card: &str) -> String {
    let attributes = EVIL_CARDS.card(card).unwrap().attributes();
    attributes["rarity"].as_str().unwrap().to_owned()
}

fn story() -> &'static Story {
    EVIL_CARDS.story().unwrap()
}

#[test]
fn each_sort_of_reward_has_its_rarity() {
    let is_ordinary = |card: &String| rarity(card).ends_with("common");
    for opponent in &story().opponents {
        let name = &opponent.name;
        assert!(opponent.money > 0 && opponent.loot.len() > 1, "{name}");
        assert!(opponent.loot.iter().all(is_ordinary), "{name}");
        assert!(
            opponent
                .goals
                .iter()
                .all(|goal| rarity(&goal.card) == "rare"),
            "{name}"
        );
        assert_eq!(rarity(opponent.prize.as_ref().unwrap()), "ultra rare");
        let scenes = [&opponent.greeting, &opponent.beaten, &opponent.victorious];
        assert!(scenes.iter().all(|scene| !scene.is_empty()), "{name}");
    }
    for shop in &story().shops {
        assert!(shop.stock.iter().all(|(card, _)| is_ordinary(card)));
        for swap in &shop.swaps {
            assert!(swap.give.iter().all(|(card, _)| is_ordinary(card)));
            assert_eq!(rarity(&swap.get), "rare");
        }
    }
    for card in EVIL_CARDS.cards().map(|card| card.name()) {
        assert_eq!(story().offer(card).is_none(), rarity(card) == "ultra rare");
    }
}

#[test]
fn every_card_can_be_had() {
    let mut cards = BTreeSet::new();
    for opponent in &story().opponents {
        cards.extend(opponent.goals.iter().map(|goal| &goal.card));
        cards.extend(&opponent.prize);
    }
    for shop in &story().shops {
        cards.extend(shop.stock.iter().map(|(card, _)| card));
        cards.extend(shop.swaps.iter().map(|swap| &swap.get));
    }
    for feat in &story().achievements {
        cards.extend(&feat.reward.cards);
    }
    assert_eq!(cards.len(), EVIL_CARDS.cards().count());
}

#[test]
fn every_achievement_has_a_test_that_earns_it_and_one_that_misses() {
    let tests = include_str!("../../../../games/evil-cards/campaign/tests/achievements.evc");
    assert_eq!(story().achievements.len(), 18);
    for feat in &story().achievements {
        for verdict in ["met", "not met"] {
            let line = format!("expect \"{}\" is {verdict}", feat.name);
            assert!(tests.contains(&line), "{line}");
        }
    }
}
