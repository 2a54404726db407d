//! The rows of the table: those that the game declares, and places for the zones that it does not.

use evc_bytecode::{Shape, Visibility, Zone, ZoneId};
use evc_looks::playmat::{Size, Spot};
use evc_vm::Rules;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// From the top down.
    pub shared_rows: Vec<Vec<Spot>>,
    /// From the middle outwards.
    pub player_rows: Vec<Vec<Spot>>,
}

impl Plan {
    pub fn of(rules: &Rules) -> Self {
        Self {
            shared_rows: rows(rules, true),
            player_rows: rows(rules, false),
        }
    }

    pub fn shows(&self, zone: ZoneId) -> bool {
        let mut spots = self.shared_rows.iter().chain(&self.player_rows).flatten();
        spots.any(|spot| spot.zone == zone)
    }
}

fn rows(rules: &Rules, is_shared: bool) -> Vec<Vec<Spot>> {
    let (zones, table) = (rules.zones(), rules.playmat());
    let mut unplaced: Vec<(ZoneId, &Zone)> = ((0..).map(ZoneId).zip(zones))
        .filter(|(id, zone)| {
            zone.shared == is_shared && !zone.internal && !table.left_out.contains(id)
        })
        .collect();
    let mut rows = match is_shared {
        true => table.shared_rows.clone(),
        false => table.player_rows.clone(),
    };
    // A bundle may come from anywhere, so a row may name any zone, and more than once.
    for row in &mut rows {
        row.retain(|spot| {
            let index = unplaced.iter().position(|(id, _)| *id == spot.zone);
            index.map(|index| unplaced.remove(index)).is_some()
        });
    }
    rows.retain(|row| !row.is_empty());
    unplaced.retain(|(_, zone)| !(zone.spent && zone.visibility == Visibility::Nobody));
    unplaced.sort_by_key(|(_, zone)| zone.shape == Shape::Pile);
    let spots = |test: &dyn Fn(&Zone) -> bool| -> Vec<Spot> {
        let fitting = unplaced.iter().filter(|(_, zone)| test(zone));
        let spot = |&(zone, form): &(ZoneId, &Zone)| Spot {
            zone,
            size: if form.spent { Size::Small } else { Size::Usual },
            is_optional: form.spent,
        };
        fitting.map(spot).collect()
    };
    let has_slots = |zone: &Zone| matches!(zone.shape, Shape::Slots(_));
    let lines = spots(&has_slots).into_iter().map(|line| vec![line]);
    let field = spots(&|zone| zone.in_play && !has_slots(zone));
    let rest = spots(&|zone| !zone.in_play && !has_slots(zone));
    // A game with rows of its own has said how tall its table is.
    let is_declared = !rows.is_empty();
    rows.splice(0..0, lines);
    if is_declared {
        rows[0].extend(field);
        let last = rows.len() - 1;
        rows[last].extend(rest);
    } else {
        rows.extend([field, rest].into_iter().filter(|row| !row.is_empty()));
    }
    rows
}
