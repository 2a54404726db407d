//! A damaged bundle, record or saved game is refused, or harmless.

use evc_runtime::{Generator, Record, Recording, Rules, Seed, Viewer};
use serde_json::{Value, json};

use crate::project::{GAMES, Project};
use crate::rules::{built_in, full_table, random_move};

/// Changes a byte, drops some, repeats some, or cuts the end off.
pub fn damaged(text: &str, random: &mut Generator) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let start = random.below(bytes.len());
    let end = bytes.len().min(start + 1 + random.below(40));
    match random.below(4) {
        0 => bytes[start] = b"0189-\"[](){},x \n"[random.below(16)],
        1 => drop(bytes.drain(start..end)),
        2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        _ => bytes.truncate(start),
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Puts an odd value, or another part of the whole, in the place of one part.
fn with_odd_part(whole: &Value, random: &mut Generator) -> Value {
    fn some_part<'a>(value: &'a mut Value, random: &mut Generator) -> &'a mut Value {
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

fn play_on(recording: &mut Recording, moves: usize, random: &mut Generator) {
    for _ in 0..moves {
        let Some((seat, option)) = random_move(recording.game(), random) else {
            break;
        };
        recording.apply(seat, option).unwrap();
    }
    recording.game().view(Viewer::Seat(0));
}

fn game_under_way(rules: &Rules, random: &mut Generator) -> Recording {
    let mut recording = Recording::start(&full_table(rules), random.seed(), "game");
    play_on(&mut recording, 6, random);
    recording
}

#[test]
fn a_damaged_bundle_is_refused_or_is_the_same_game() {
    let bundle = Project::bundle_of("arena");
    let original = Rules::from_bundle(&bundle).unwrap();
    let mut random = Generator::new(Seed(1));
    let mut refused = 0;
    for _ in 0..60 {
        match Rules::from_bundle(&damaged(&bundle, &mut random)) {
            Ok(rules) => assert!(rules.program() == original.program()),
            Err(error) => refused += usize::from(error.to_string().starts_with("line ")),
        }
    }
    assert!(refused > 40, "{refused}");
}

#[test]
fn a_damaged_record_is_refused_or_plays_on() {
    let mut random = Generator::new(Seed(2));
    let (mut refused, mut resumed) = (0, 0);
    for name in GAMES {
        let rules = built_in(name);
        let text = game_under_way(&rules, &mut random).record().to_json();
        let whole: Value = serde_json::from_str(&text).unwrap();
        for number in 0..150 {
            let changed = match number % 5 {
                0 => damaged(&text, &mut random),
                _ => with_odd_part(&whole, &mut random).to_string(),
            };
            match Record::from_json(&changed).and_then(|record| record.resume(Some(&rules))) {
                Ok(mut recording) => {
                    play_on(&mut recording, 5, &mut random);
                    resumed += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 400 && resumed > 40, "{refused} {resumed}");
}

#[test]
fn a_damaged_saved_game_is_refused_or_plays_on() {
    let rules = built_in("arena");
    let mut random = Generator::new(Seed(3));
    let saved = game_under_way(&rules, &mut random).saved_game().to_json();
    let mut refused = 0;
    for _ in 0..40 {
        let changed = damaged(&saved, &mut random);
        match Record::from_json(&changed).and_then(|record| record.resume(None)) {
            Ok(mut recording) => play_on(&mut recording, 5, &mut random),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 25, "{refused}");
}
