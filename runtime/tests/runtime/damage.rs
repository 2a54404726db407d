//! A damaged bundle, record or saved game is refused, or harmless.

use evc_runtime::{Generator, Record, Recording, Rules, Seed, Viewer};
use evc_testing::{
    Choices, GAMES, built_in, bundle_of, check, choices, damaged, full_table, random_move,
};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Puts an odd value, or another part of the whole, in the place of one part.
fn with_odd_part(whole: &Value, random: &mut Choices) -> Value {
    fn some_part<'a>(value: &'a mut Value, random: &mut Choices) -> &'a mut Value {
        let size = match value {
            Value::Array(items) => items.len(),
            Value::Object(fields) => fields.len(),
            _ => 0,
        };
        if size == 0 || random.below(12) == 0 {
            return value;
        }
        let index = random.below(size);
        let part = match value {
            Value::Array(items) => &mut items[index],
            other => other
                .as_object_mut()
                .unwrap()
                .values_mut()
                .nth(index)
                .unwrap(),
        };
        some_part(part, random)
    }
    let mut changed = whole.clone();
    let odd = json!([null, 0, 1, -1, 9, 70000, u64::MAX, i64::MIN, "", [], {}]);
    let new = match random.below(3) {
        0 => some_part(&mut changed, random).clone(),
        _ => odd[random.below(11)].clone(),
    };
    *some_part(&mut changed, random) = new;
    changed
}

fn play_on(recording: &mut Recording, moves: usize) {
    let random = &mut Generator::new(Seed(1));
    for _ in 0..moves {
        let Some((seat, option)) = random_move(recording.game(), random) else {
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

#[test]
fn a_damaged_bundle_is_refused_or_is_the_same_game() {
    let bundle = bundle_of("arena");
    let original = Rules::from_bundle(bundle).unwrap();
    let mut refused = 0;
    check(60, damaged(bundle), |changed| {
        match Rules::from_bundle(&changed) {
            Ok(rules) => assert!(rules.program() == original.program()),
            Err(error) => refused += usize::from(error.to_string().starts_with("line ")),
        }
    });
    assert!(refused > 40, "{refused}");
}

#[test]
fn a_damaged_record_is_refused_or_plays_on() {
    let (mut refused, mut resumed) = (0, 0);
    for name in GAMES {
        let rules = built_in(name);
        let text = game_under_way(&rules).record().to_json();
        let whole: Value = serde_json::from_str(&text).unwrap();
        let odd =
            choices(24).prop_map(move |mut random| with_odd_part(&whole, &mut random).to_string());
        check(
            150,
            prop_oneof![1 => damaged(&text), 4 => odd],
            |changed| match Record::from_json(&changed)
                .and_then(|record| record.resume(Some(&rules)))
            {
                Ok(mut recording) => {
                    play_on(&mut recording, 5);
                    resumed += 1;
                }
                Err(_) => refused += 1,
            },
        );
    }
    assert!(refused > 400 && resumed > 40, "{refused} {resumed}");
}

#[test]
fn a_damaged_saved_game_is_refused_or_plays_on() {
    let rules = built_in("arena");
    let saved = game_under_way(&rules).saved_game().to_json();
    let mut refused = 0;
    check(40, damaged(&saved), |changed| {
        match Record::from_json(&changed).and_then(|record| record.resume(None)) {
            Ok(mut recording) => play_on(&mut recording, 5),
            Err(_) => refused += 1,
        }
    });
    assert!(refused > 25, "{refused}");
}
