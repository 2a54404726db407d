//! Writes each recorded fight of Arena Warriors as a test, and runs each recorded sweep.

use std::process::Command;

use libtest_mimic::{Failed, Trial};
use serde_json::{Value, json};

use crate::{Case, quoted};

/// There are none if any fight does not have the expected form.
pub fn cases(expected: &str) -> Vec<Case> {
    let read = || -> Option<Vec<Case>> {
        let expected: Value = serde_json::from_str(expected).ok()?;
        expected["fights"]
            .as_array()?
            .iter()
            .zip(1..)
            .map(case)
            .collect()
    };
    read().unwrap_or_default()
}

fn case((fight, number): (&Value, usize)) -> Option<Case> {
    let loadout = |seat: &str| -> Option<String> {
        let at_level = |name: &Value| match fight["level"].as_u64()? {
            1 => Some(name.to_string()),
            level => Some(quoted(&format!("{} (level {level})", name.as_str()?))),
        };
        let names: Option<Vec<String>> = fight[seat].as_array()?.iter().map(at_level).collect();
        Some(names?.join(", "))
    };
    let ending = match fight["result"].as_str()? {
        "p1" => "you have won",
        "p2" => "enemy has won",
        "draw" => "the game is drawn",
        _ => return None,
    };
    let lines = [
        format!("given your loadout: {}", loadout("p1")?),
        format!("given enemy loadout: {}", loadout("p2")?),
        "run your fight phase".to_owned(),
        format!("expect your power is {}", fight["p1_power"]),
        format!("expect enemy power is {}", fight["p2_power"]),
        format!("expect {ending}"),
    ];
    Some(Case {
        name: format!("fight {number}"),
        source: format!("test \"fight\" {{\n{}\n}}", lines.join("\n")),
    })
}

pub fn sweeps(expected: &str) -> Vec<Trial> {
    let expected: Value = serde_json::from_str(expected).unwrap_or_default();
    let trial = |sweep: Value| {
        Trial::test(
            format!("arena::sweep of level {}", sweep["level"]),
            move || check(&sweep),
        )
    };
    expected["sweeps"]
        .as_array()
        .into_iter()
        .flatten()
        .cloned()
        .map(trial)
        .collect()
}

fn check(expected: &Value) -> Result<(), Failed> {
    let level = expected["level"].to_string();
    let mut command = Command::new(env!("CARGO_BIN_EXE_evc"));
    let output = command
        .args(["sweep", "--game", "arena", "--json", "--only", &level])
        .output()?;
    let group = &serde_json::from_slice::<Value>(&output.stdout)?["groups"][0];
    let cards = group["cards"].as_array().into_iter().flatten().map(|card| {
        let results =
            json!({ "wins": card["wins"], "losses": card["losses"], "draws": card["draws"] });
        (
            card["name"].as_str().unwrap_or_default().to_owned(),
            results,
        )
    });
    let real = json!({
        "level": group["value"],
        "fights": group["games"],
        "p1_wins": group["wins"][0],
        "p2_wins": group["wins"][1],
        "draws": group["draws"],
        "cards": Value::Object(cards.collect()),
    });
    match real == *expected {
        true => Ok(()),
        false => Err(format!("expected {expected}\n   found {real}").into()),
    }
}
