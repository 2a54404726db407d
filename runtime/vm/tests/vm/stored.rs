//! Bundles and records, as each version of their formats was written, load and play for ever.

use evc_testing::repository;
use evc_vm::{Record, Rules};

fn stored(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/stored").join(name)).unwrap()
}

#[test]
fn bundles_of_both_formats_play_records_of_format_1() {
    for bundle in ["1/game.evb", "2/game.evb"] {
        let rules = Rules::from_bundle(&stored(bundle)).unwrap();
        let records = stored("1/games.jsonl");
        let replay = |line| Record::from_json(line).unwrap().replay(&rules).err();
        assert_eq!(
            records.lines().map(replay).collect::<Vec<_>>(),
            [None, None, None]
        );
    }
}

#[test]
fn a_bundle_keeps_the_behaviour_hash_that_its_records_name() {
    let rules = Rules::from_bundle(&stored("1/game.evb")).unwrap();
    let record = Record::from_json(stored("1/games.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(record.behaviour_hash(), Some(rules.behaviour_hash()));
}

#[test]
fn a_bundle_of_the_latest_format_is_written_as_it_was() {
    let bundle = stored("2/game.evb");
    assert!(Rules::from_bundle(&bundle).unwrap().to_bundle() == bundle);
}

#[test]
fn a_saved_game_in_format_2_tells_an_attribute_from_the_zone_of_its_name() {
    let record = Record::from_json(&stored("2/game.save")).unwrap();
    let view = record
        .resume(None)
        .unwrap()
        .game()
        .view(evc_vm::Viewer::Referee);
    assert_eq!(view.players[0].attributes["field"], 1);
    assert_eq!(view.players[0].zones["field"].len(), 1);
}
