//! Writes each scenario of the Relics sandbox as a test, which checks every value after every step.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Case, quoted};

const PILES: [&str; 3] = ["draw", "hand", "deck"];
const PLAYER_STATS: [&str; 4] = ["gold", "block", "energy", "potion_slots"];
const STATUSES: [&str; 3] = ["Dexterity", "Strength", "Vulnerable"];
const FULL_HEALTH: i64 = 100;

/// Every value of the sandbox, by its key in a scenario.
type Values = BTreeMap<String, i64>;

pub fn cases(expected: &str) -> Vec<Case> {
    let scenarios: Vec<Value> = serde_json::from_str(expected).unwrap_or_default();
    scenarios.iter().map(case).collect()
}

fn case(scenario: &Value) -> Case {
    let name = scenario["name"].as_str().unwrap_or("unnamed").to_owned();
    // A scenario that cannot be read fails alone, with the reason as its test's name.
    let (title, lines) = match lines(scenario) {
        Ok(lines) => (name.clone(), lines),
        Err(problem) => (problem, vec!["expect 0 is 1".to_owned()]),
    };
    let source = format!("test {} {{\n  {}\n}}\n", quoted(&title), lines.join("\n  "));
    Case { name, source }
}

fn lines(scenario: &Value) -> Result<Vec<String>, String> {
    let setup = &scenario["setup"];
    let enemies = number(setup, "enemies")?;
    let health = number(setup, "health")?;
    let draw = number(setup, "draw")?;

    let mut lines = vec![format!(
        "given your party: \"Climber\" with health {health}"
    )];
    if enemies > 0 {
        lines.push(format!("given foes: {enemies} \"Dummy\""));
    }
    if draw > 0 {
        lines.push(format!("given your draw pile: {draw} \"Jab\""));
    }

    let mut values = blank_values(enemies);
    values.insert("player.health".to_owned(), health);
    values.insert("player.max_health".to_owned(), FULL_HEALTH);
    values.insert("draw".to_owned(), draw);
    for enemy in 1..=enemies {
        values.insert(format!("e{enemy}.health"), FULL_HEALTH);
    }

    for relic in list(setup, "relics")? {
        let relic = relic.as_str().ok_or("a relic is not a name")?;
        lines.push(format!("equip {}", quoted(relic)));
        // A scenario does not list what its setup's pick-ups change.
        if let Some((key, gain)) = pick_up_gain(relic) {
            *values.entry(key.to_owned()).or_default() += gain;
        }
    }
    lines.extend(expectations(&values)?);

    for step in list(scenario, "steps")? {
        lines.push(action(step)?);
        update(&mut values, step, "expect")?;
        lines.extend(expectations(&values)?);
    }

    let mut last = blank_values(enemies);
    update(&mut last, scenario, "final")?;
    lines.extend(expectations(&last)?);
    Ok(lines)
}

fn pick_up_gain(relic: &str) -> Option<(&'static str, i64)> {
    match relic {
        "Strawberry" => Some(("player.max_health", 7)),
        "Potion Belt" => Some(("player.potion_slots", 2)),
        _ => None,
    }
}

/// All values at 0, but for the enemies' maximum health, which no scenario lists.
fn blank_values(enemies: i64) -> Values {
    let mut values = Values::from(PILES.map(|pile| (pile.to_owned(), 0)));
    let mut add = |who: &str, stats: &[&str], value: i64| {
        values.extend(stats.iter().map(|stat| (format!("{who}.{stat}"), value)));
    };
    add("player", &["health", "max_health"], 0);
    add("player", &PLAYER_STATS, 0);
    add("player", &STATUSES, 0);
    for enemy in (1..=enemies).map(|place| format!("e{place}")) {
        add(&enemy, &["health"], 0);
        add(&enemy, &["max_health"], FULL_HEALTH);
        add(&enemy, &STATUSES, 0);
    }
    values
}

fn update(values: &mut Values, holder: &Value, field: &str) -> Result<(), String> {
    let changes = &holder[field];
    let keys = changes.as_object().ok_or(format!("no map `{field}`"))?;
    for key in keys.keys() {
        let value = values.get_mut(key).ok_or(format!("no value `{key}`"))?;
        *value = number(changes, key)?;
    }
    Ok(())
}

fn expectations(values: &Values) -> Result<Vec<String>, String> {
    let expect = |(key, value): (&String, &i64)| Ok(format!("expect {} is {value}", reading(key)?));
    values.iter().map(expect).collect()
}

/// The game's words for the value with this key.
fn reading(key: &str) -> Result<String, String> {
    Ok(match key.split_once('.') {
        None if key == "draw" => "count of your draw pile".to_owned(),
        None => format!("count of your {key}"),
        Some((who, status)) if STATUSES.contains(&status) => {
            format!("stacks of {} on {}", quoted(status), creature(who)?)
        }
        Some((_, stat)) if PLAYER_STATS.contains(&stat) => {
            format!("your {}", stat.replace('_', " "))
        }
        Some((who, stat)) => format!("{} of {}", stat.replace('_', " "), creature(who)?),
    })
}

/// The line that does this step.
fn action(step: &Value) -> Result<String, String> {
    let amount = || number(step, "amount");
    let who = |field| creature(text(step, field)?);
    let named = |field| text(step, field).map(quoted);
    let card = || card_of_type(text(step, "type")?).map(quoted);
    Ok(match text(step, "do")? {
        // Only an attacker's own relics and statuses set an attack apart from damage.
        "attack" | "damage" if step["source"].is_null() => {
            format!("deal {} damage to {}", amount()?, who("target")?)
        }
        "attack" => {
            let (source, target) = (who("source")?, who("target")?);
            format!("{source} attacks {target} for {}", amount()?)
        }
        "damage" => {
            let (source, target) = (who("source")?, who("target")?);
            format!("deal {} damage to {target} from {source}", amount()?)
        }
        "heal" => format!("heal {}", amount()?),
        "rest" => format!("rest for {}", amount()?),
        "draw" => format!("draw {} cards", amount()?),
        "gain_block" => format!("block {}", amount()?),
        "add_card" => format!("add {} to the deck", card()?),
        "equip" => format!("equip {}", named("relic")?),
        "apply_status" => {
            let (status, target) = (named("status")?, who("target")?);
            format!("apply {} {status} to {target}", amount()?)
        }
        "combat_start" => "start combat".to_owned(),
        "combat_end" => "end combat".to_owned(),
        "turn_start" => format!("{} starts a turn", who("who")?),
        "turn_end" => format!("{} ends a turn", who("who")?),
        "play_card" => format!("you play {}", card()?),
        "drink_potion" => "drink a potion".to_owned(),
        "purchase" => "make a purchase".to_owned(),
        "climb" => format!("climb to {}", room(text(step, "room")?)?),
        other => return Err(format!("no step `{other}`")),
    })
}

fn creature(name: &str) -> Result<String, String> {
    match name.strip_prefix('e').map(str::parse::<u32>) {
        Some(Ok(place)) => Ok(format!("(card at place {place} of foes)")),
        _ if name == "player" => Ok("the hero".to_owned()),
        _ => Err(format!("no creature `{name}`")),
    }
}

/// Any card of the type will do: in the sandbox, a card has no effect of its own.
fn card_of_type(name: &str) -> Result<&'static str, String> {
    match name {
        "attack" => Ok("Jab"),
        "skill" => Ok("Guard"),
        "power" => Ok("Temper"),
        "curse" => Ok("Dead Weight"),
        _ => Err(format!("no card type `{name}`")),
    }
}

fn room(name: &str) -> Result<&'static str, String> {
    match name {
        "monster" => Ok("a monster room"),
        "elite" => Ok("an elite room"),
        "shop" => Ok("a shop"),
        "rest" => Ok("a rest site"),
        _ => Err(format!("no room `{name}`")),
    }
}

fn number(holder: &Value, field: &str) -> Result<i64, String> {
    holder[field].as_i64().ok_or(format!("no number `{field}`"))
}

fn text<'a>(holder: &'a Value, field: &str) -> Result<&'a str, String> {
    holder[field].as_str().ok_or(format!("no text `{field}`"))
}

fn list<'a>(holder: &'a Value, field: &str) -> Result<&'a Vec<Value>, String> {
    holder[field].as_array().ok_or(format!("no list `{field}`"))
}
