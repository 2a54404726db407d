//! Campaigns, through the interface that the window and the terminal use.

mod diagnostics;
mod evil_cards;
mod play;
mod saves;
mod terminal;

use std::sync::LazyLock;

use evc_agents::AgentKind;
use evc_player::campaign::{Campaign, Duel, News, Spoils};
use evc_vm::{Rules, Seed};

use crate::project::{Project, repository};

const CARDS: &str = include_str!("../../campaign/cards.evc");
const STORY: &str = include_str!("../../campaign/campaign/fair.evc");

/// Reapers, with a tiny campaign. Like every game here, it is played from its bundle alone.
static FAIR: LazyLock<Rules> = LazyLock::new(|| fair(STORY).build());

fn fair(story: &str) -> Project {
    Project::with_source(CARDS).file("campaign/fair.evc", story)
}

fn open(rules: &Rules, project: &Project) -> Campaign {
    Campaign::open(rules, &project.path("save.ron"), Seed(1)).unwrap()
}

/// Plays on for so many of the player's decisions, or to the end.
fn play(duel: &mut Duel, player: AgentKind, mut decisions: usize) {
    let recording = &mut duel.recording;
    let mut agents =
        [(player, 0), (duel.agent, 1)].map(|(agent, seat)| agent.build(recording.agent_seed(seat)));
    while let Some(decision) = recording.game().decision() {
        let seat = decision.seat();
        match decisions.checked_sub(usize::from(seat == 0)) {
            Some(left) => decisions = left,
            None => return,
        }
        let option = agents[seat].choose(decision.into());
        recording.apply(seat, option).unwrap();
    }
}

fn fight(campaign: &mut Campaign, opponent: &str, player: AgentKind) -> Spoils {
    let mut duel = campaign.challenge(opponent).unwrap();
    play(&mut duel, player, usize::MAX);
    campaign.settle(&duel.recording).unwrap()
}

/// Against an opponent who plays at random, this nearly always wins.
fn beat(campaign: &mut Campaign, opponent: &str) -> Spoils {
    let spoils = fight(campaign, opponent, AgentKind::Mcts(15));
    assert!(spoils.won, "{opponent} has won");
    spoils
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, impl ToString + std::fmt::Debug>, words: &str) {
    let reason = result.unwrap_err().to_string();
    assert!(reason.contains(words), "expected `{words}` in: {reason}");
}

fn achievements(news: &[News]) -> Vec<&str> {
    let names = news.iter().filter_map(|news| match news {
        News::Achievement(name) => Some(name.as_str()),
        _ => None,
    });
    names.collect()
}

#[test]
fn the_tiny_campaign_is_clean_and_passes_its_tests() {
    let folder = repository().join("tests/campaign");
    let folder = folder.to_str().unwrap();
    let project = Project::empty();
    project
        .run(&["check", folder, "--deny", "warnings"])
        .succeeds();
    project.run(&["test", folder]).says("2 passed, 0 failed");
}

#[test]
fn the_campaign_in_the_manual_is_clean_and_passes_its_test() {
    let page = include_str!("../../../docs/writing-campaigns.md");
    let (_, rest) = page.split_once("```evc campaign\n").unwrap();
    let story = rest.split("```").next().unwrap();
    let project = Project::extending_evil_cards("").file("campaign/show.evc", story);
    project.evc("check --deny warnings").succeeds();
    project.evc("test").succeeds().says("1 passed");
}
