//! Lays a [`Position`] out on a board.

use evc_bytecode::{AttributeId, Entry, Exposure, Holder, Shape, Storage, ZoneId};
use evc_notation::{Position, keys};
use evc_terms::names;
use serde_json::Value;

use crate::Rules;
use crate::game::setup::Placing;
use crate::machine::Board;
use crate::rules::values;

pub(super) fn lay_out(
    position: &Position,
    rules: &Rules,
    board: &mut Board,
) -> Result<Entry, String> {
    let progress = &mut board.progress;
    let active = position.active.unwrap_or(0);
    if active >= progress.seats.into() {
        return Err(format!("there is no seat {active}"));
    }
    let turns_in_round = rules.program().turns.in_round(progress.seats.into());
    progress.active = active as u8 + 1;
    progress.round = position.round.unwrap_or(1).max(1);
    progress.turn = (progress.round - 1)
        .saturating_mul(turns_in_round)
        .saturating_add(u32::from(progress.active).min(turns_in_round));
    let sides = (1..).zip(&position.players).chain([(0, &position.shared)]);
    for (player, side) in sides {
        for (name, value) in side {
            let key = rules.key_in_full(player == 0, name, value);
            lay_out_entry(rules, board, player, &key, value)
                .map_err(|problem| format!("`{name}`: {problem}"))?;
        }
    }
    entry(position, rules)
}

fn entry(position: &Position, rules: &Rules) -> Result<Entry, String> {
    let program = rules.program();
    let has_actions = |phase| program.prompts.iter().any(|p| p.phase == Some(phase));
    let phase = match &position.phase {
        Some(name) => (program.phases.iter().position(|phase| phase == name)).ok_or_else(|| {
            names::unknown("phase", name, program.phases.iter().map(String::as_str))
        })?,
        None => (0..program.phases.len())
            .find(|&phase| has_actions(phase))
            .unwrap_or(0),
    };
    Ok(match has_actions(phase) {
        true => Entry::ActionsOf(phase),
        false => Entry::StartOf(phase),
    })
}

fn lay_out_entry(
    rules: &Rules,
    board: &mut Board,
    player: u8,
    name: &str,
    value: &Value,
) -> Result<(), String> {
    let zones = &rules.program().zones;
    let found = (zones.iter())
        .position(|zone| zone.name == name && zone.shared == (player == 0) && !zone.internal);
    let Some(zone) = found else {
        return match player {
            0 => set(
                rules,
                board,
                Holder::Game,
                rules.loaded().layout.game_row,
                name,
                value,
            ),
            _ => set(rules, board, Holder::Player, player.into(), name, value),
        };
    };
    let cards = value.as_array().ok_or("a zone is a list of cards")?;
    let has_slots = matches!(zones[zone].shape, Shape::Slots(_));
    for (slot, card) in (1..).zip(cards) {
        if !(has_slots && card.is_null()) {
            let slot = has_slots.then_some(slot);
            lay_out_card(rules, board, ZoneId::new(zone), player, slot, card)?;
        }
    }
    Ok(())
}

fn lay_out_card(
    rules: &Rules,
    board: &mut Board,
    zone: ZoneId,
    holder: u8,
    slot: Option<i64>,
    card: &Value,
) -> Result<(), String> {
    let name = (card.as_str().or_else(|| card.get("card")?.as_str()))
        .ok_or("a card is a name, or an object with `card`")?;
    let seats = board.progress.seats.into();
    let owner = match card.get("owner") {
        Some(seat) => values::from_json(rules, evc_bytecode::Sort::Player, seat, seats)? as u8,
        None => holder,
    };
    let placing = Placing {
        design: rules.card(name)?.id.value() as usize,
        zone,
        holder,
        owner,
        slot,
        face_down: (card.get("face down").map_or(Some(false), Value::as_bool))
            .ok_or("`face down` is true or false")?,
    };
    let row = placing.put_on(board, rules.loaded())?;
    (card.as_object().into_iter().flatten())
        .filter(|(key, _)| !keys::CARD_FIELDS.contains(&key.as_str()))
        .try_for_each(|(key, value)| set(rules, board, Holder::Card, row, key, value))
}

fn set(
    rules: &Rules,
    board: &mut Board,
    holder: Holder,
    row: usize,
    name: &str,
    value: &Value,
) -> Result<(), String> {
    let (loaded, name) = (rules.loaded(), keys::attribute_name(name));
    let candidates = || {
        (loaded.program.attributes.iter().enumerate())
            .filter(|(_, a)| a.holder == holder && a.exposure != Exposure::Internal)
    };
    let Some((index, attribute)) = candidates().find(|(_, attribute)| attribute.name == name)
    else {
        let attributes = candidates().map(|(_, attribute)| attribute.name.as_str());
        let zones = loaded.program.zones.iter().map(|zone| zone.name.as_str());
        return Err(names::unknown(
            "zone or attribute",
            name,
            attributes.chain(zones),
        ));
    };
    let id = AttributeId::new(index);
    let value = values::from_json(rules, attribute.sort, value, board.progress.seats.into())?;
    if attribute.storage != Storage::Printed {
        board.store(loaded, id, row, value);
    } else if board.stored(loaded, id, row) != value {
        return Err(format!("nothing in this game changes a card's {name}"));
    }
    Ok(())
}
