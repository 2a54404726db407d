//! A damaged bundle, record or saved game is refused, or harmless.

use evc_testing::{GAMES, built_in, bundle_of, check, damaged, full_table, random_move};
use evc_vm::{Generator, Record, Recording, Rules, Seed, Viewer};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

/// The JSON pointers to a value and all its parts.
fn parts(value: &Value, pointer: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|at: usize| at.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
        _ => Vec::new(),
    };
    let inner = |(key, child): (String, &Value)| parts(child, format!("{pointer}/{key}"));
    let mut all: Vec<String> = children.into_iter().flat_map(inner).collect();
    all.push(pointer);
    all
}

/// Puts an odd value, or another part of the whole, in the place of one part.
fn with_odd_part(text: &str) -> impl Strategy<Value = String> + use<> {
    let whole: Value = serde_json::from_str(text).unwrap();
    let all = parts(&whole, String::new());
    // Most parts are cards deep in a step, which would crowd out the record's own fields.
    let outer = all.iter().filter(|it| it.matches('/').count() <= 2);
    let place = prop_oneof![
        select(outer.cloned().collect::<Vec<_>>()),
        select(all.clone())
    ];
    let own = all.iter().map(|it| whole.pointer(it).unwrap().clone());
    let odd = json!([null, 0, 1, -1, 9, 70000, u64::MAX, i64::MIN, "", [], {}]);
    let new = prop_oneof![
        2 => select(odd.as_array().unwrap().clone()),
        1 => select(own.collect::<Vec<_>>()),
    ];
    (place, new).prop_map(move |(place, new)| {
        let mut changed = whole.clone();
        *changed.pointer_mut(&place).unwrap() = new;
        changed.to_string()
    })
}

fn play_on(recording: &mut Recording, moves: usize) {
    let mut random = Generator::new(Seed(1));
    for _ in 0..moves {
        let Some((seat, option)) = random_move(recording.game(), &mut random) else {
            break;
        };
        recording.apply(seat, option).unwrap();
    }
    recording.game().view(Viewer::Seat(0));
}

fn game_under_way(rules: &Rules) -> Recording {
    let mut recording = Recording::start(&full_table(rules), Seed(2), "game");
    play_on(&mut recording, 6);
    recording
}

/// Whether it opens, in which case it is played on.
fn opens(text: &str, rules: Option<&Rules>) -> bool {
    let resumed = Record::from_json(text).and_then(|record| record.resume(rules));
    resumed.map(|mut it| play_on(&mut it, 5)).is_ok()
}

#[test]
fn a_damaged_bundle_is_refused_or_is_the_same_game() {
    let (original, mut refused) = (built_in("arena"), 0);
    check(
        60,
        damaged(bundle_of("arena")),
        |text| match Rules::from_bundle(&text) {
            Ok(rules) => assert!(rules.program() == original.program()),
            Err(error) => refused += usize::from(error.to_string().starts_with("line ")),
        },
    );
    assert!(refused > 40, "{refused}");
}

#[test]
fn a_damaged_record_is_refused_or_plays_on() {
    let (mut refused, mut resumed) = (0, 0);
    for rules in GAMES.map(built_in) {
        let text = game_under_way(&rules).record().to_json();
        let changed = prop_oneof![1 => damaged(&text), 4 => with_odd_part(&text)];
        check(150, changed, |text| match opens(&text, Some(&rules)) {
            true => resumed += 1,
            false => refused += 1,
        });
    }
    assert!(refused > 400 && resumed > 40, "{refused} {resumed}");
}

#[test]
fn a_damaged_saved_game_is_refused_or_plays_on() {
    let saved = game_under_way(&built_in("arena")).saved_game().to_json();
    let mut refused = 0;
    check(40, damaged(&saved), |text| {
        refused += usize::from(!opens(&text, None))
    });
    assert!(refused > 25, "{refused}");
}
