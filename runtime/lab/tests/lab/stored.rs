//! Shards, as each version of their format was written, merge for ever.

use evc_lab::{MergeError, Summary, SweepSummary};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn stored<T: DeserializeOwned>(name: &str) -> T {
    let folder = evc_testing::repository().join("tests/stored");
    serde_json::from_str(&std::fs::read_to_string(folder.join(name)).unwrap()).unwrap()
}

#[test]
fn shards_of_both_formats_merge_into_one_result() {
    let shards = ["1/sweep-1-of-2.json", "2/sweep-2-of-2.json"];
    assert_eq!(
        shards.map(|name| stored::<Value>(name)["format"].clone()),
        [1, 2]
    );
    let whole = SweepSummary::merge(shards.map(stored).into()).unwrap();
    let group = &whole.groups[0];
    assert_eq!((group.games, group.faulty, group.faults.len()), (4, 1, 1));
    assert_eq!(json!(whole)["format"], 2);
}

#[test]
fn a_shard_in_format_2_says_why_it_gave_up() {
    let refusal = Summary::merge(vec![stored("2/sim-gave-up.json")]).unwrap_err();
    assert!(matches!(refusal, MergeError::GaveUp(0, why) if why.contains("`Loop`")));
}

#[test]
fn a_shard_in_a_later_format_is_refused() {
    let mut shard: Value = stored("2/sweep-2-of-2.json");
    shard["format"] = 3.into();
    let refusal = SweepSummary::merge(vec![serde_json::from_value(shard).unwrap()]);
    assert_eq!(refusal.err(), Some(MergeError::UnknownFormat(0)));
}
