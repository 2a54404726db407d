//! The campaign's screens.

use std::path::PathBuf;

use egui::Key;
use evc_agents::AgentKind;
use evc_player::campaign::{AchievementState, Campaign};
use evc_player::window::{App, Options};
use evc_ui_testing::Sitting;
use evc_vm::Seed;

use super::{Desk, game, offered, session};
use crate::campaign::FAIR;

const SEED: Seed = Seed(1);

impl Desk {
    /// The tiny campaign of another game.
    fn fair() -> Self {
        Self::with(FAIR.clone())
    }

    fn save(&self) -> PathBuf {
        self.folder.path("save.ron")
    }

    fn campaign_screen(&self) -> Sitting<App> {
        self.open(Options::campaign(&self.rules, &self.save(), SEED))
    }

    /// As it is on the disk.
    fn progress(&self) -> Campaign {
        Campaign::open(&self.rules, &self.save(), SEED).unwrap()
    }

    /// Without a window, and in as many duels as it takes.
    fn beat(&self, opponent: &str) {
        let mut campaign = self.progress();
        for attempt in 0..20 {
            let mut recording = campaign.challenge(opponent).unwrap().recording;
            let mut agents =
                [AgentKind::Mcts(30), AgentKind::Random].map(|it| it.build(Seed(attempt)));
            while let Some(decision) = recording.game().decision() {
                let seat = decision.seat();
                let option = agents[seat].choose(decision.into());
                recording.apply(seat, option).unwrap();
            }
            if campaign.settle(&recording).unwrap().won {
                return;
            }
        }
        panic!("{opponent} is never beaten");
    }
}

/// Clicks what the greedy agent would do.
fn play_well(sitting: &mut Sitting<App>, most: usize) {
    let mut agent = AgentKind::Greedy.build(SEED);
    for _ in 0..most {
        let Some(decision) = game(sitting).decision() else {
            return;
        };
        let label = offered(sitting)[agent.choose(decision.into())].to_owned();
        sitting.click(&label);
    }
}

fn click_all(sitting: &mut Sitting<App>, names: &[&str]) {
    names.iter().for_each(|name| sitting.click(name));
}

#[test]
fn the_tutorial_is_begun_left_resumed_and_won() {
    let desk = Desk::of("evil-cards");
    let mut sitting = desk.campaign_screen();
    assert!(sitting.shows("fully booked") && !sitting.shows("So I get a mop."));
    click_all(&mut sitting, &["Next", "Next"]);
    assert!(sitting.shows("So I get a mop."));
    click_all(&mut sitting, &["Skip", "Begin", "Workshop"]);
    assert!(sitting.shows("The door to Grand Staircase needs the Minion stamp."));
    sitting.click("Minion Number One");
    assert!(sitting.shows("Beat Minionman's Lesson first.") && !sitting.shows("Challenge"));
    click_all(
        &mut sitting,
        &["Minionman's Lesson", "Challenge", "Skip", "Deal the cards"],
    );
    let lesson = desk.progress().story().opponents[0].clone();
    assert!(sitting.shows(&lesson.tips[0].words) && sitting.shows(&lesson.goals[0].words));
    play_well(&mut sitting, 4);
    let record = session(&sitting).recording().record().clone();
    assert!(sitting.close());

    let mut sitting = desk.campaign_screen();
    sitting.click("Back to the duel");
    assert_eq!(*session(&sitting).recording().record(), record);
    play_well(&mut sitting, 500);
    click_all(&mut sitting, &["Continue", "Skip", "Take your winnings"]);
    assert!(sitting.shows("You beat Minionman's Lesson") && sitting.shows("Loot"));
    sitting.click("Continue");
    assert!(sitting.shows("win 2 duels in a row"));
    let progress = desk.progress();
    assert_eq!(progress.standing(&lesson.name).wins, 1);
    assert_eq!(
        progress.money(),
        progress.story().purse.money + lesson.money
    );
}

#[test]
fn a_card_is_bought_and_built_into_a_deck_that_is_there_next_time() {
    let desk = Desk::of("evil-cards");
    desk.progress().begin().unwrap();
    let (before, mut sitting) = (desk.progress(), desk.campaign_screen());
    sitting.click("Gift Shop");
    sitting.replace_text("Search names, types and text", "busy bee");
    click_all(
        &mut sitting,
        &["Buy Busy Bee", "Cards and decks", "Add Busy Bee"],
    );
    let deck = |campaign: &Campaign| campaign.deck(campaign.chosen_deck()).unwrap().to_vec();
    assert_eq!(
        deck(&desk.progress()),
        deck(&before),
        "a full deck takes no more"
    );
    click_all(&mut sitting, &["Take out Unpaid Intern", "Map"]);
    assert!(sitting.shows("Your deck is unfinished"));
    click_all(
        &mut sitting,
        &[
            "Cards and decks",
            "Add Busy Bee",
            "Map",
            "Gift Shop",
            "Sell",
        ],
    );
    click_all(
        &mut sitting,
        &[
            "Sell Unpaid Intern",
            "Cards and decks",
            "New deck",
            "Add Busy Bee",
        ],
    );
    click_all(
        &mut sitting,
        &[
            "Finish it for me",
            "Play with this deck",
            "More for this deck",
            "Rename…",
        ],
    );
    sitting.replace_text("The deck's name", "Buzz");
    sitting.press(Key::Enter);
    assert!(sitting.close());

    let after = desk.progress();
    let story = after.story();
    let (_, price) = story
        .shop("Gift Shop")
        .unwrap()
        .stock
        .iter()
        .find(|(card, _)| card == "Busy Bee")
        .unwrap();
    assert_eq!(
        after.money(),
        before.money() - price + story.offer("Unpaid Intern").unwrap()
    );
    assert_eq!((after.chosen_deck(), deck(&after).len()), ("Buzz", 20));
    assert!(
        after
            .deck(before.chosen_deck())
            .unwrap()
            .contains(&"Busy Bee".to_owned())
    );
    let mut sitting = desk.campaign_screen();
    assert_eq!(sitting.value("The deck to play with"), "Buzz");
    sitting.click("Cards and decks");
    assert!(sitting.shows("Take out Busy Bee"));
}

#[test]
fn the_start_screen_leads_to_a_campaign_if_the_game_has_one() {
    let desk = Desk::fair();
    let mut sitting = desk.start_screen();
    click_all(
        &mut sitting,
        &[
            "Begin the campaign",
            "Begin",
            "Back to the start screen",
            "Go on with the campaign",
        ],
    );
    assert!(sitting.shows("Scarecrow") && !sitting.shows("The fair has come to town."));
    assert!(!Desk::of("reapers").start_screen().shows("campaign"));
}

#[test]
fn a_series_is_lost_by_conceding_and_leads_to_an_ending_when_won() {
    let desk = Desk::fair();
    desk.beat("Scarecrow");
    desk.beat("Hob");
    let mut sitting = desk.campaign_screen();
    assert!(sitting.shows("The Twins: 1 of 2 won. Nob is next."));
    sitting.click("Cards and decks");
    sitting.click_on("Take out");
    assert!(sitting.shows("You cannot change your deck during The Twins."));
    click_all(
        &mut sitting,
        &[
            "Map",
            "Challenge",
            "Deal the cards",
            "Menu",
            "Save and leave",
            "Concede…",
        ],
    );
    click_all(
        &mut sitting,
        &["Yes, and start The Twins again later", "Nob"],
    );
    assert!(sitting.shows("Beat Hob right before."));

    desk.beat("Hob");
    desk.beat("Nob");
    let mut sitting = desk.campaign_screen();
    sitting.click("Go home");
    assert!(sitting.shows("You carry the rosette home."));
    click_all(&mut sitting, &["Play on", "Achievements"]);
    assert!(sitting.shows("Endings seen: 1 of 1"));
}

#[test]
fn the_trader_a_reward_and_a_variant_come_with_the_first_win() {
    let desk = Desk::fair();
    desk.beat("Scarecrow");
    let (before, mut sitting) = (desk.progress(), desk.campaign_screen());
    click_all(
        &mut sitting,
        &[
            "Tinker",
            "Swap for Orchard Keeper",
            "Continue",
            "Achievements",
        ],
    );
    click_all(
        &mut sitting,
        &["Take the reward for First Sheaf", "Continue"],
    );
    let after = desk.progress();
    assert_eq!(
        after.owned("Orchard Keeper"),
        before.owned("Orchard Keeper") + 1
    );
    assert_eq!(after.achievement("First Sheaf"), AchievementState::Redeemed);
    let save = desk.folder.read("save.ron");
    click_all(&mut sitting, &["Map", "Scarecrow", "Variants", "Big hands"]);
    assert_eq!(
        game(&sitting).rules().as_variant().unwrap().name,
        "big-hands"
    );
    click_all(&mut sitting, &["Menu", "Save and leave"]);
    assert!(sitting.shows("Challenge"));
    assert_eq!(desk.folder.read("save.ron"), save);
}

#[test]
fn what_is_wrong_with_a_save_is_told_and_nothing_is_overwritten() {
    let desk = Desk::fair();
    desk.beat("Scarecrow");
    let whole = desk.folder.read("save.ron");

    desk.folder
        .write("save.ron", whole.replace("Sun Ox", "Moon Ox"));
    assert!(
        desk.campaign_screen()
            .shows("Moon Ox is no longer in the game")
    );

    let newer = whole.replace("format: 1", "format: 99");
    desk.folder.write("save.ron", &newer);
    let mut sitting = desk.campaign_screen();
    assert!(sitting.shows("update evc") && !sitting.shows("earlier save"));
    sitting.click("Back");
    assert!(sitting.shows("New game"));
    assert_eq!(desk.folder.read("save.ron"), newer);

    let damaged = &whole[..whole.len() / 2];
    desk.folder.write("save.ron", damaged);
    let mut sitting = desk.campaign_screen();
    assert_eq!(desk.folder.read("save.ron"), damaged);
    sitting.click("Go on from the earlier save");
    assert!(sitting.shows("The damaged save is kept as"));
    assert_eq!(desk.folder.read("save.ron.damaged-1"), damaged);
}
