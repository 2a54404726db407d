//! `--agent learned`: its training, its cache, and two versions of a game.

use serde_json::json;

use crate::project::Project;

#[test]
fn it_trains_once_and_then_beats_greedy_alike_on_any_threads() {
    let project = Project::starter();
    let call = "sim --agent learned --agent greedy --deck pond --deck pond --games 1000 --json";
    let first = project.evc(call).succeeds();
    assert!(
        first.json()["wins"][0].as_u64() > Some(700),
        "{}",
        first.stdout
    );
    let [policy] = &project.files_in(".data/learned")[..] else {
        panic!("one policy should be kept");
    };
    let path = project.path(".data/learned").join(policy);
    let written = || path.metadata().unwrap().modified().unwrap();
    let (when, kept) = (written(), std::fs::read(&path).unwrap());
    let again = project.evc(&format!("{call} --threads 1")).succeeds();
    assert_eq!(
        (again.json()["wins"].clone(), written()),
        (first.json()["wins"].clone(), when)
    );

    let mut damaged = kept.clone();
    damaged[kept.len() / 2] ^= 0x40;
    std::fs::write(&path, damaged).unwrap();
    project.evc(call).succeeds();
    assert!(std::fs::read(&path).unwrap() == kept);
}

#[test]
fn a_card_that_nobody_has_changes_nothing_since_one_policy_plays_both_versions() {
    let project = Project::starter();
    project.evc("build -o old.evb").succeeds();
    let more = "\nuncollectible trick \"Nap\" { cost 1; when played: gain 1 life }\n";
    project.write("cards.evc", project.read("cards.evc") + more);
    let call = "balance --against old.evb --games 2000 --json";
    let report = project.evc(call).succeeds().json();
    let cards = report["cards"].as_array().unwrap();
    assert!(!cards.is_empty());
    for card in cards {
        assert_eq!(card["change"]["effect"], json!(0.0), "{card}");
    }
}
