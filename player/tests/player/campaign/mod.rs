//! Campaigns, through the interface that the window and the terminal use.

mod evil_cards;
mod play;
mod saves;

use std::sync::LazyLock;

use evc_agents::AgentKind;
use evc_player::campaign::{Campaign, Duel, News, Spoils};
use evc_testing::Shelf;
use evc_vm::{Rules, Seed};

use crate::folder::Folder;

const CARDS: &str = include_str!("../../../../tests/campaign/cards.evc");
const STORY: &str = include_str!("../../../../tests/campaign/campaign/fair.evc");

/// Reapers, with a tiny campaign.
pub static FAIR: LazyLock<Rules> = LazyLock::new(|| fair(STORY).build());

fn fair(story: &str) -> Shelf {
    Shelf::with_source(CARDS).file("campaign/fair.evc", story)
}

fn open(rules: &Rules, folder: &Folder) -> Campaign {
    Campaign::open(rules, &folder.path("save.ron"), Seed(1)).unwrap()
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
