//! The rules of a campaign, in one that is not of Evil Cards.

use evc_player::campaign::{AchievementState, GoalState};
use evc_vm::{Recording, Setup};

use super::*;

#[test]
fn a_stamp_opens_a_door_and_a_win_pays() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    let door = campaign.story().doors[0].clone();
    assert_eq!(campaign.lock(&door).unwrap(), "needs the Straw stamp");
    refused(campaign.challenge("Hob"), "The way to Barn is locked");
    refused(campaign.swap("Tinker", 0), "The way to Barn is locked");
    let before = |card| open(&FAIR, &Folder::empty()).owned(card);

    let spoils = beat(&mut campaign, "Scarecrow");
    assert_eq!(spoils.scene[0].speaker.as_deref(), Some("Scarecrow"));
    assert_eq!(spoils.stamp.as_deref(), Some("Straw"));
    assert_eq!((spoils.money, spoils.opened), (10, vec!["Barn".into()]));
    assert_eq!(spoils.prize.as_deref(), Some("Hedge Marshal"));
    let loot = spoils.loot.unwrap();
    assert!(["Gate Ram", "Bell Goose"].contains(&loot.as_str()));
    for card in [&loot, "Winnow", "First Light", "Hedge Marshal"] {
        assert_eq!(campaign.owned(card), before(card) + 1, "{card}");
    }
    assert_eq!((campaign.money(), campaign.lock(&door)), (15, None));

    let again = beat(&mut campaign, "Scarecrow");
    assert_eq!(
        (again.goals.len(), again.prize, again.stamp),
        (2, None, None)
    );
    assert_eq!(campaign.owned("Winnow"), before("Winnow") + 2);
}

#[test]
fn goals_add_up_over_won_games_only() {
    let story = STORY.replace(
        "met when your card is played",
        "met on winning, if round is 0",
    );
    let folder = Folder::empty();
    let mut campaign = open(&fair(&story).build(), &folder);
    assert_eq!(beat(&mut campaign, "Scarecrow").prize, None);
    assert_eq!(campaign.standing("Scarecrow").goals_met, [false, true]);

    // Now only the other goal can be met.
    let story = STORY.replace("met on winning", "met on winning, if round is 0");
    let mut campaign = open(&fair(&story).build(), &folder);
    let mut duel = campaign.challenge("Scarecrow").unwrap();
    play(&mut duel, AgentKind::Greedy, 12);
    campaign.follow(&duel.recording).unwrap();
    assert_eq!(campaign.goals()[0].1, GoalState::Met);
    let (money, cards) = (campaign.money(), campaign.collection().len());
    assert!(!campaign.concede().unwrap().won);
    assert_eq!(
        (campaign.money(), campaign.collection().len()),
        (money, cards)
    );
    assert_eq!(campaign.standing("Scarecrow").goals_met, [false, true]);

    let spoils = beat(&mut campaign, "Scarecrow");
    assert_eq!(spoils.goals, [("Play a card".into(), "Winnow".into())]);
    assert_eq!(spoils.prize.as_deref(), Some("Hedge Marshal"));
}

#[test]
fn news_comes_once_and_an_achievement_is_redeemed_once() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    refused(campaign.redeem("First Sheaf"), "not earned");
    let mut duel = campaign.challenge("Scarecrow").unwrap();
    let mut news = campaign.follow(&duel.recording).unwrap();
    assert_eq!(news, [News::Tip("Play a creature.".into())]);
    while achievements(&news).is_empty() {
        assert!(duel.recording.game().ending().is_none());
        play(&mut duel, AgentKind::Mcts(15), 1);
        news.extend(campaign.follow(&duel.recording).unwrap());
    }
    assert_eq!(news.len(), 3, "{news:?}");
    campaign.concede().unwrap();

    let mut campaign = open(&FAIR, &folder);
    assert_eq!(
        campaign.achievement("First Sheaf"),
        AchievementState::Earned
    );
    assert!(achievements(&beat(&mut campaign, "Scarecrow").news).is_empty());
    let money = campaign.money();
    assert_eq!(
        campaign.redeem("First Sheaf").unwrap().cards,
        ["Seed Sower"]
    );
    assert_eq!(
        (campaign.money(), campaign.owned("Seed Sower")),
        (money + 3, 2)
    );
    refused(campaign.redeem("First Sheaf"), "You have had the reward");
}

#[test]
fn a_series_is_won_in_a_row_with_one_deck_and_leads_to_an_ending() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    beat(&mut campaign, "Scarecrow");
    let deck = campaign.deck("My deck").unwrap().to_vec();
    campaign.save_deck("Other", &deck).unwrap();
    refused(campaign.challenge("Nob"), "Beat Hob right before");
    assert_eq!(beat(&mut campaign, "Hob").next.as_deref(), Some("Nob"));

    let mut campaign = open(&FAIR, &folder);
    refused(campaign.choose_deck("Other"), "during The Twins");
    refused(campaign.save_deck("My deck", &deck), "during The Twins");
    refused(
        campaign.challenge("Scarecrow"),
        "in the middle of The Twins",
    );
    campaign.challenge("Nob").unwrap();
    campaign.concede().unwrap();
    refused(campaign.challenge("Nob"), "Beat Hob right before");
    refused(campaign.choose_ending("Home"), "no ending");
    campaign.choose_deck("Other").unwrap();

    beat(&mut campaign, "Hob");
    beat(&mut campaign, "Nob");
    let mut campaign = open(&FAIR, &folder);
    assert_eq!(campaign.endings()[0].choice, "Go home");
    campaign.choose_ending("Home").unwrap();
    assert_eq!(
        (campaign.endings_seen(), campaign.endings().len()),
        (vec!["Home"], 0)
    );
    campaign.challenge("Nob").unwrap();
    assert_eq!(campaign.run(), None);
}

#[test]
fn only_the_duel_that_was_started_is_settled_and_only_once() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    let mut duel = campaign.challenge("Scarecrow").unwrap();
    refused(campaign.challenge("Scarecrow"), "Finish or concede");
    refused(campaign.settle(&duel.recording), "not over");
    let rules = FAIR.variant("big-hands").unwrap();
    let decks = ["dawn", "dusk"].map(|name| rules.deck(name).unwrap());
    let other = Recording::start(&Setup::new(&rules, decks.into()).unwrap(), Seed(1), "");
    refused(campaign.follow(&other), "not the duel with Scarecrow");
    play(&mut duel, AgentKind::Greedy, usize::MAX);
    campaign.settle(&duel.recording).unwrap();
    refused(campaign.settle(&duel.recording), "No duel");
}

#[test]
fn shops_take_money_and_never_a_card_that_a_deck_needs() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    campaign.buy("Stall", "Gate Ram").unwrap();
    assert_eq!((campaign.money(), campaign.owned("Gate Ram")), (1, 2));
    refused(
        campaign.buy("Stall", "Gate Ram"),
        "costs 4 acorns, and you have 1",
    );
    refused(campaign.buy("Stall", "Sun Ox"), "does not sell");
    campaign.sell("Stall", "Gate Ram").unwrap();
    assert_eq!((campaign.money(), campaign.owned("Gate Ram")), (2, 1));
    refused(
        campaign.sell("Stall", "Gate Ram"),
        "out of your decks first",
    );
    refused(campaign.sell("Stall", "Winnow"), "does not buy");

    beat(&mut campaign, "Scarecrow");
    refused(campaign.sell("Tinker", "Sun Ox"), "does not buy");
    campaign.swap("Tinker", 0).unwrap();
    assert_eq!(
        (campaign.owned("Sun Ox"), campaign.owned("Orchard Keeper")),
        (1, 2)
    );
    refused(
        campaign.swap("Tinker", 0),
        "It takes 2 copies of Sun Ox, and you own 1",
    );
}

#[test]
fn a_deck_is_legal_and_made_of_cards_that_are_owned() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    let oxen = vec!["Sun Ox".to_owned(); 2];
    refused(campaign.can_add(&oxen, "Sun Ox"), "at most 2 copies");
    refused(
        campaign.can_add(&["Winnow".into()], "Winnow"),
        "no further copy",
    );
    refused(
        campaign.save_deck("Two", &vec!["Winnow".into(); 2]),
        "you own 1",
    );
    refused(campaign.save_deck("My deck", &oxen), "exactly 17 cards");
    campaign.save_deck("Oxen", &oxen).unwrap();
    assert_eq!(campaign.spare("Sun Ox"), 1);
    refused(campaign.choose_deck("Oxen"), "exactly 17 cards");

    let full = campaign.fill_deck(&oxen).unwrap();
    assert_eq!((&full[..2], full.len()), (&oxen[..], 17));
    campaign.save_deck("Oxen", &full).unwrap();
    campaign.choose_deck("Oxen").unwrap();
    refused(campaign.delete_deck("Oxen"), "Choose another");
    refused(campaign.rename_deck("Oxen", "My deck"), "already have");
    campaign.rename_deck("Oxen", "\"Herd\"").unwrap();
    campaign.delete_deck("My deck").unwrap();
    assert_eq!(open(&FAIR, &folder).chosen_deck(), "\"Herd\"");
}
