//! Campaigns, through the command.

mod diagnostics;
mod saves;
mod terminal;

use std::sync::LazyLock;

use evc_player::campaign::Campaign;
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
