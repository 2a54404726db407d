//! A record's `expect`: how it is written from a game, and how a game is checked against it.

use evc_bytecode::{Shape, Sort, Storage, Zone};
use evc_notation::keys;
use evc_terms::names;
use serde_json::{Map, Value};

use crate::{CardView, Game, Rules, Side, View, Viewer};

pub(crate) type Check = Result<(), String>;

/// Everything that a step can expect.
pub(crate) fn snapshot(game: &Game) -> Map<String, Value> {
    let view = game.view_in_detail(Viewer::Referee, &|zone| zone.in_play);
    let side = |side: &Side| Value::Object(side_snapshot(game.rules(), side));
    let mut fields = Map::from_iter([
        ("round".into(), view.round.into()),
        ("active".into(), view.active.into()),
        ("over".into(), view.over.into()),
        ("winner".into(), view.winner.into()),
        ("players".into(), view.players.iter().map(side).collect()),
        ("shared".into(), side(&view.shared)),
    ]);
    // A game without these is written as the first format has it.
    let unusual = [
        ("winners", view.winners.len() > 1),
        ("lost", view.lost),
        ("teams", game.rules().has_teams()),
        ("eliminated", !view.eliminated.is_empty()),
        ("scores", view.scores.is_some()),
    ];
    for (key, _) in unusual.into_iter().filter(|(_, is_needed)| *is_needed) {
        fields.extend(outcome(&view, key).map(|value| (key.to_owned(), value)));
    }
    fields
}

/// The fields on how the players stand that the first format does not have.
pub(crate) const OUTCOME_FIELDS: [&str; 5] = ["winners", "lost", "teams", "eliminated", "scores"];

fn outcome(view: &View, key: &str) -> Option<Value> {
    Some(match key {
        "winners" => view.winners.clone().into(),
        "lost" => view.lost.into(),
        "teams" => view.teams.clone().into(),
        "eliminated" => view.eliminated.clone().into(),
        "scores" => view.scores.clone().into(),
        _ => return None,
    })
}

fn side_snapshot(rules: &Rules, side: &Side) -> Map<String, Value> {
    let attribute = |(name, value): (&String, &Value)| {
        (
            keys::key(name, side.zones.contains_key(name)),
            value.clone(),
        )
    };
    let mut entries: Map<String, Value> = side.attributes.iter().map(attribute).collect();
    for zone in &rules.program().zones {
        let Some(cards) = side.zones.get(&zone.name) else {
            continue;
        };
        let entry = |card: &CardView| match zone.in_play {
            true => card_snapshot(rules, card),
            false => card.card.clone().into(),
        };
        let list = places(zone, cards).into_iter();
        let list = list.map(|card| card.map_or(Value::Null, entry));
        entries.insert(zone.name.clone(), list.collect());
    }
    entries
}

/// None is an empty slot.
fn places<'a>(zone: &Zone, cards: &'a [CardView]) -> Vec<Option<&'a CardView>> {
    match zone.shape {
        Shape::Slots(slots) => {
            let mut cards = cards.iter().peekable();
            let place = |slot| cards.next_if(|card| card.slot == Some(slot));
            (1..=slots).map(place).collect()
        }
        _ => cards.iter().map(Some).collect(),
    }
}

/// The card's name, and the values that can change.
fn card_snapshot(rules: &Rules, card: &CardView) -> Value {
    let changing = (rules.program().attributes.iter())
        .filter(|attribute| attribute.storage != Storage::Printed || attribute.getter.is_some())
        .filter_map(|attribute| card.attributes.get_key_value(&attribute.name))
        .map(|(name, value)| (keys::card_key(name), value.clone()));
    let name = ("card".to_owned(), card.card.clone().into());
    Value::Object([name].into_iter().chain(changing).collect())
}

/// What has to be said for one snapshot to become another. A zone that changes is given whole.
pub(crate) fn changes(before: &Map<String, Value>, now: &Map<String, Value>) -> Map<String, Value> {
    let mut changes: Map<String, Value> = (now.iter())
        .filter(|(key, value)| before.get(*key) != Some(value))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    for (key, value) in &mut changes {
        match (before.get(key), value) {
            (Some(Value::Array(old_sides)), Value::Array(sides)) if key == "players" => {
                for (old, side) in old_sides.iter().zip(sides) {
                    leave_out_unchanged(old, side);
                }
            }
            (Some(old), side) => leave_out_unchanged(old, side),
            (None, _) => {}
        }
    }
    changes
}

fn leave_out_unchanged(old: &Value, side: &mut Value) {
    if let (Value::Object(old), Value::Object(side)) = (old, side) {
        side.retain(|name, value| old.get(name) != Some(value));
    }
}

/// What a step leaves out is expected to be unchanged.
pub(crate) fn merge(
    rules: &Rules,
    expected: &mut Map<String, Value>,
    news: &Map<String, Value>,
) -> Check {
    let merge_side = |side: &mut Value, news: &Value, is_shared| {
        for (key, value) in news.as_object().ok_or("a player must be an object")? {
            side[rules.key_in_full(is_shared, key, value)] = value.clone();
        }
        Ok::<(), String>(())
    };
    for (key, value) in news {
        let known = expected.entry(key).or_insert(Value::Null);
        match key.as_str() {
            "shared" => merge_side(known, value, true)?,
            "players" => {
                let news = value.as_array().ok_or("`players` must be a list")?;
                let mut sides = known.as_array_mut().map(std::mem::take).unwrap_or_default();
                sides.resize(sides.len().max(news.len()), Map::new().into());
                (sides.iter_mut().zip(news))
                    .try_for_each(|(side, news)| merge_side(side, news, false))?;
                *known = sides.into();
            }
            _ => *known = value.clone(),
        }
    }
    Ok(())
}

/// Working out attributes takes time, so it is done only for zones that the record gives them in.
fn view_for(game: &Game, expected: &Map<String, Value>) -> View {
    let players = expected
        .get("players")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let sides = players.chain(expected.get("shared"));
    game.view_in_detail(Viewer::Referee, &|zone| {
        let lists = sides
            .clone()
            .filter_map(|side| side.get(&zone.name)?.as_array());
        lists.flatten().any(Value::is_object)
    })
}

/// The error tells of the first difference.
pub(crate) fn compare(game: &Game, expected: &Map<String, Value>) -> Check {
    let (rules, view) = (game.rules(), view_for(game, expected));
    for (key, wanted) in expected {
        let real: Value = match key.as_str() {
            "round" => view.round.into(),
            "active" => view.active.into(),
            "over" => view.over.into(),
            "winner" => view.winner.into(),
            "scores" if outcome(&view, key).as_ref() != Some(wanted) => {
                let real = Value::from(view.scores);
                return Err(format!(
                    "`scores` is {real}, and the record expects {wanted}"
                ));
            }
            _ if let Some(real) = outcome(&view, key) => real,
            "shared" => {
                compare_side(rules, wanted, &view.shared)?;
                continue;
            }
            "players" => {
                for (seat, wanted) in wanted.as_array().into_iter().flatten().enumerate() {
                    let side = view.players.get(seat).ok_or("there are too many players")?;
                    compare_side(rules, wanted, side)
                        .map_err(|problem| format!("seat {seat}: {problem}"))?;
                }
                continue;
            }
            _ => {
                let fields = ["round", "active", "over", "winner", "players", "shared"];
                return Err(names::unknown(
                    "field",
                    key,
                    fields.into_iter().chain(OUTCOME_FIELDS),
                ));
            }
        };
        same(key, wanted, &real)?;
    }
    Ok(())
}

fn same(name: &str, wanted: &Value, real: &Value) -> Check {
    let is_same = match (wanted, real) {
        (Value::Array(wanted), Value::Array(real)) => {
            wanted.iter().all(|tag| real.contains(tag))
                && real.iter().all(|tag| wanted.contains(tag))
        }
        _ => wanted == real,
    };
    match is_same {
        true => Ok(()),
        false => Err(format!(
            "`{name}` is {real}, and the record expects {wanted}"
        )),
    }
}

fn compare_side(rules: &Rules, wanted: &Value, side: &Side) -> Check {
    for (name, wanted) in wanted.as_object().into_iter().flatten() {
        let zone = side.zones.get(name).and_then(|cards| {
            let mut zones = rules.program().zones.iter();
            Some(places(zones.find(|zone| zone.name == *name)?, cards))
        });
        match (zone, side.attributes.get(keys::attribute_name(name))) {
            (Some(real), _) => compare_zone(rules, name, wanted, &real)?,
            (_, Some(real)) => same(name, wanted, real)?,
            _ => {
                let known = side.attributes.keys().chain(side.zones.keys());
                return Err(names::unknown(
                    "zone or attribute",
                    name,
                    known.map(|k| &**k),
                ));
            }
        }
    }
    Ok(())
}

fn compare_zone(rules: &Rules, zone: &str, wanted: &Value, real: &[Option<&CardView>]) -> Check {
    let wanted = (wanted.as_array()).ok_or_else(|| format!("`{zone}` must be a list"))?;
    let mut wanted_names = Vec::new();
    for entry in wanted {
        wanted_names.push(match entry.get("card").unwrap_or(entry) {
            Value::String(name) => Some(rules.card(name)?.name()),
            Value::Null if entry.is_null() => None,
            other => return Err(format!("{other} in `{zone}` is not a card")),
        });
    }
    let real_names: Vec<Option<&str>> = real
        .iter()
        .map(|c| c.and_then(|c| c.card.as_deref()))
        .collect();
    if wanted_names != real_names {
        let words =
            |names: Vec<Option<&str>>| crate::rules::values::to_words(Sort::Cards, &names.into());
        return Err(format!(
            "`{zone}` holds [{}], and the record expects [{}]",
            words(real_names),
            words(wanted_names)
        ));
    }
    for (index, (wanted, card)) in wanted.iter().zip(real).enumerate() {
        let Some(card) = card else { continue };
        compare_card(wanted, card).map_err(|problem| {
            let name = card.card.as_deref().unwrap_or_default();
            format!("`{name}` at index {index} of `{zone}`: {problem}")
        })?;
    }
    Ok(())
}

fn compare_card(wanted: &Value, card: &CardView) -> Check {
    for (name, wanted) in wanted.as_object().into_iter().flatten() {
        match (
            name.as_str(),
            card.attributes.get(keys::attribute_name(name)),
        ) {
            ("card", _) => {}
            (_, Some(real)) => same(name, wanted, real)?,
            ("owner", _) => same(name, wanted, &card.owner.into())?,
            _ => {
                let known = card.attributes.keys().map(String::as_str);
                return Err(names::unknown("attribute", name, known));
            }
        }
    }
    Ok(())
}
