//! A save that is damaged, and a program that is killed while it saves.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use evc_vm::Generator;

use super::*;

#[test]
fn a_damaged_save_can_be_set_aside_for_the_one_before() {
    let project = fair(STORY);
    let mut campaign = open(&FAIR, &project);
    campaign.buy("Stall", "Gate Ram").unwrap();
    campaign.begin().unwrap();
    project
        .evc("campaign --save save.ron --restore")
        .says("is not damaged");
    project.write("save.ron", "(format: 1, ga");
    project
        .evc("campaign --terminal --save save.ron")
        .ends_with_status(2)
        .says("`--restore` takes that");
    project
        .evc("campaign --terminal --save save.ron --restore")
        .succeeds()
        .says("1 acorn ");
    assert_eq!(project.read("save.ron.damaged-1"), "(format: 1, ga");
}

/// The program buys as fast as it can save, and is killed after a random time. Each purchase
/// changes both the money and the cards, so a save that was not whole would not add up.
#[test]
fn killing_the_program_during_a_save_leaves_the_old_progress_or_the_new() {
    const PURSE: u64 = 1_000_000;
    let project = fair(&STORY.replace("5 money", &format!("{PURSE} money")));
    let rules = project.build();
    let bought_in = |name: &str| {
        let campaign = Campaign::open(&rules, &project.path(name), Seed(1)).unwrap();
        let bought = u64::from(campaign.owned("Gate Ram")) - 1;
        assert_eq!(campaign.money() + 4 * bought, PURSE);
        bought
    };
    let mut random = Generator::new(Seed(7));
    for _ in 0..40 {
        let before = bought_in("save.ron");
        let arguments = "campaign --terminal --game game.evb --save save.ron";
        let mut child = project.command(arguments).spawn().unwrap();
        let input = format!("map\ngreen\nstall\nbuy\n{}", "gate\n".repeat(5000));
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(input.as_bytes()).unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut receipts = lines.filter(|line| line.as_ref().unwrap().contains("You buy"));
        receipts.next().unwrap().unwrap();
        std::thread::sleep(Duration::from_micros(random.below(8000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let confirmed = before + 1 + receipts.count() as u64;
        let now = bought_in("save.ron");
        assert!(
            (confirmed..=confirmed + 1).contains(&now),
            "{now} after {confirmed}"
        );
        assert!((now - 1..=now).contains(&bought_in("save.ron.previous")));
    }
}
