//! A campaign's save is never lost, whatever happens to the file, the program or the cards.

use std::fs;

use evc_testing::{Choices, check, choices, damaged};
use proptest::prelude::*;

use super::*;

fn save_of(folder: &Folder) -> Result<Campaign, evc_player::campaign::Error> {
    Campaign::open(&FAIR, &folder.path("save.ron"), Seed(1))
}

#[test]
fn each_change_is_saved_and_the_save_before_it_is_kept() {
    let folder = Folder::empty();
    let path = folder.path("new/folder/save.ron");
    let mut campaign = Campaign::open(&FAIR, &path, Seed(1)).unwrap();
    assert!(campaign.is_new() && !path.exists());
    campaign.begin().unwrap();
    campaign.buy("Stall", "Gate Ram").unwrap();
    let money = |name| {
        Campaign::open(&FAIR, &folder.path(name), Seed(2))
            .unwrap()
            .money()
    };
    assert_eq!(money("new/folder/save.ron"), 1);
    assert_eq!(money("new/folder/save.ron.previous"), 5);
    assert!(
        folder
            .read("new/folder/save.ron")
            .contains("\"Gate Ram\": 2")
    );
}

#[test]
fn a_duel_goes_on_where_it_was_left() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    let mut duel = campaign.challenge("Scarecrow").unwrap();
    play(&mut duel, AgentKind::Greedy, 5);
    campaign.follow(&duel.recording).unwrap();
    let mut resumed = open(&FAIR, &folder).duel().unwrap();
    for duel in [&mut duel, &mut resumed] {
        play(duel, AgentKind::Greedy, usize::MAX);
    }
    assert_eq!(resumed.recording.record(), duel.recording.record());
}

#[test]
fn a_damaged_newer_or_foreign_save_is_never_overwritten() {
    let folder = Folder::empty();
    open(&FAIR, &folder).begin().unwrap();
    let good = folder.read("save.ron");
    let flawed = [
        (
            good[..good.len() / 2].to_owned(),
            "cannot be read as a save (line",
        ),
        (String::new(), "cannot be read as a save"),
        (good.replace("money", "mony"), "mony"),
        (
            good.replace("format: 1", "format: 2, more: [1]"),
            "has format 2",
        ),
        (
            good.replace("\"reapers\"", "\"other\""),
            "is a save of `other`",
        ),
    ];
    for (text, words) in flawed {
        folder.write("save.ron", &good);
        let mut running = open(&FAIR, &folder);
        folder.write("save.ron", &text);
        refused(save_of(&folder).map(drop), words);
        refused(
            running.buy("Stall", "Gate Ram"),
            "another program has changed it",
        );
        assert_eq!((folder.read("save.ron"), running.money()), (text, 5));
    }
}

/// Puts an odd number in the place of one of the numbers.
fn with_odd_number(text: &str, random: &mut Choices) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let starts = text.match_indices(is_digit).map(|(start, _)| start);
    let starts: Vec<_> = starts
        .filter(|&start| !text[..start].ends_with(is_digit))
        .collect();
    let (before, rest) = text.split_at(starts[random.below(starts.len())]);
    let odd = [0, 9, 70_000, u32::MAX.into(), u64::MAX][random.below(5)];
    format!("{before}{odd}{}", rest.trim_start_matches(is_digit))
}

#[test]
fn a_save_that_is_damaged_at_random_is_refused_or_plays_on() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    beat(&mut campaign, "Scarecrow");
    campaign.challenge("Scarecrow").unwrap();
    let good = folder.read("save.ron");
    let (mut refusals, mut openings) = (0, 0);
    let damage = damaged(&good);
    let odd = choices(4).prop_map(move |mut random| with_odd_number(&good, &mut random));
    check(300, prop_oneof![damage, odd], |text| {
        folder.write("save.ron", &text);
        let Ok(mut campaign) = save_of(&folder) else {
            assert_eq!(folder.read("save.ron"), text);
            refusals += 1;
            return;
        };
        openings += 1;
        let _ = campaign.buy("Stall", "Gate Ram");
        let _ = campaign.sell("Stall", "Gate Ram");
        campaign.fill_deck(&[]);
        if let Some(mut duel) = campaign.duel() {
            play(&mut duel, AgentKind::Greedy, usize::MAX);
            campaign.settle(&duel.recording).unwrap();
        }
        campaign.next_steps();
    });
    assert!(refusals > 80 && openings > 80, "{refusals} {openings}");
}

#[test]
fn a_save_outlives_cards_that_are_renamed_or_removed() {
    let card = |heading: &str, more: &str| {
        format!("{CARDS}\ncreature \"{heading}\" {{\n  id 900  power 1  vp 1  {more}\n}}\n")
    };
    let story = STORY.replace("\"Gate Ram\", \"Lark Herald\"", "\"Stray\"");
    let folder = Folder::empty();
    let with_card = fair(&story).file("cards.evc", card("Stray", "")).build();
    let mut campaign = open(&with_card, &folder);
    campaign.buy("Stall", "Stray").unwrap();
    let deck = campaign.fill_deck(&["Stray".into()]).unwrap();
    campaign.save_deck("My deck", &deck).unwrap();
    campaign.challenge("Scarecrow").unwrap();

    let renamed = fair(STORY)
        .file("cards.evc", card("Pet", "formerly \"Stray\""))
        .build();
    let campaign = open(&renamed, &folder);
    assert_eq!((campaign.owned("Pet"), campaign.notices()), (1, &[][..]));
    assert!(campaign.duel().is_some());

    let mut campaign = open(&FAIR, &folder);
    let notices = campaign.notices().join("\n");
    assert!(
        notices.contains("Stray is no longer in the game"),
        "{notices}"
    );
    assert!(
        notices.contains("duel with Scarecrow is called off"),
        "{notices}"
    );
    assert_eq!(campaign.lost_cards(), [("Stray", 1)]);
    refused(campaign.challenge("Scarecrow"), "no card called Stray");
    let mended = campaign.fill_deck(&deck).unwrap();
    campaign.save_deck("My deck", &mended).unwrap();
    campaign.challenge("Scarecrow").unwrap();
    assert_eq!(open(&with_card, &folder).owned("Stray"), 1);
}

#[test]
fn progress_follows_what_the_campaign_has_reworded() {
    let folder = Folder::empty();
    let path = |rules| Campaign::save_in(&folder.path("data"), rules);
    let mut before = Campaign::open(&FAIR, &path(&FAIR), Seed(1)).unwrap();
    beat(&mut before, "Scarecrow");
    before.redeem("First Sheaf").unwrap();
    before.challenge("Scarecrow").unwrap();

    let names = ["The Harvest Fair", "Scarecrow", "Win", "First Sheaf"];
    let story = names.iter().fold(STORY.to_owned(), |story, old| {
        let heading = format!("\"New {old}\" {{\n  formerly \"Oldest\", \"{old}\"");
        story.replace(&format!("\"{old}\" {{"), &heading)
    });
    let rules = fair(&story).build();
    let mut after = Campaign::open(&rules, &path(&rules), Seed(2)).unwrap();
    let standing = after.standing("New Scarecrow");
    assert_eq!((standing.wins, standing.goals_met), (1, vec![true, true]));
    assert!(after.duel().is_some() && after.notices().is_empty());
    refused(after.redeem("New First Sheaf"), "have had the reward");
}

#[test]
fn a_player_who_has_too_few_cards_left_gets_the_starting_deck_again() {
    let folder = Folder::empty();
    open(&FAIR, &folder).begin().unwrap();
    let save = folder.read("save.ron");
    folder.write(
        "save.ron",
        save.replace("Winnow", "Gone").replace("Furrow", "Lost"),
    );
    let campaign = open(&FAIR, &folder);
    assert_eq!(
        (campaign.owned("Furrow Hand"), campaign.owned("Lost Hand")),
        (2, 2)
    );
    assert!(campaign.fill_deck(&[]).is_some());
}

/// A file that is written in place would show here.
#[test]
fn a_save_never_touches_the_file_that_it_replaces() {
    let folder = Folder::empty();
    let mut campaign = open(&FAIR, &folder);
    campaign.begin().unwrap();
    campaign.buy("Stall", "Gate Ram").unwrap();
    let files = [("save.ron", "link-1"), ("save.ron.previous", "link-2")];
    let old = files.map(|(file, link)| {
        fs::hard_link(folder.path(file), folder.path(link)).unwrap();
        folder.read(file)
    });
    campaign.sell("Stall", "Gate Ram").unwrap();
    assert_eq!(files.map(|(_, link)| folder.read(link)), old);
    assert_eq!(folder.read("save.ron.previous"), old[0]);
}
