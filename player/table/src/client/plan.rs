//! The rows of the table: those that the game declares, and places for the zones that it does not.

use evc_bytecode::{Shape, Visibility, Zone, ZoneId};
use evc_looks::playmat::{Size, Spot};
use evc_vm::Rules;
use evc_vm::stage::Scene;

use super::usage::Usage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// From the top down.
    pub shared_rows: Vec<Vec<Spot>>,
    /// From the middle outwards.
    pub player_rows: Vec<Vec<Spot>>,
    /// At the right edge, from the top down.
    pub column: Vec<Spot>,
    /// The game declares no rows, so the room goes by what the zones hold.
    pub is_default: bool,
}

impl Plan {
    pub fn of(rules: &Rules) -> Self {
        let table = rules.playmat();
        let column = column(rules);
        Self {
            is_default: table.shared_rows.is_empty() && table.player_rows.is_empty(),
            shared_rows: rows(rules, true, &column),
            player_rows: rows(rules, false, &column),
            column,
        }
    }

    /// On the default table, a zone gets its place when it first holds a card between two moves,
    /// and keeps it. Until then it is there only while a card passes through.
    pub fn in_use(&self, rules: &Rules, usage: &Usage, scene: &Scene) -> Self {
        let mut plan = self.clone();
        if !self.is_default {
            return plan;
        }
        for spot in plan
            .shared_rows
            .iter_mut()
            .chain(&mut plan.player_rows)
            .flatten()
        {
            let has_slots = matches!(rules.zone(spot.zone).shape, Shape::Slots(_));
            spot.is_optional = usage.peak(spot.zone) == 0 && !has_slots;
        }
        let has_cards = |spot: &Spot| {
            (scene.places.keys())
                .any(|&it| it.zone == spot.zone && scene.lying(it).next().is_some())
        };
        (plan.player_rows).retain(|row| row.iter().any(|it| !it.is_optional || has_cards(it)));
        plan
    }

    pub fn shows(&self, zone: ZoneId) -> bool {
        let rows = self.shared_rows.iter().chain(&self.player_rows);
        rows.flatten()
            .chain(&self.column)
            .any(|spot| spot.zone == zone)
    }
}

/// A library may have declared it, so a game's own rows come first.
fn column(rules: &Rules) -> Vec<Spot> {
    let table = rules.playmat();
    let mut taken = Vec::from_iter(table.shared_rows.iter().flatten().map(|spot| spot.zone));
    taken.extend(&table.left_out);
    let mut column = table.column.clone();
    column.retain(|spot| {
        let zone = rules.zones().get(spot.zone.index());
        let is_free = !taken.contains(&spot.zone);
        taken.push(spot.zone);
        is_free && zone.is_some_and(|it| it.shared && !it.internal && it.shape == Shape::Row)
    });
    column
}

fn rows(rules: &Rules, is_shared: bool, column: &[Spot]) -> Vec<Vec<Spot>> {
    let (zones, table) = (rules.zones(), rules.playmat());
    let mut unplaced: Vec<(ZoneId, &Zone)> = ((0..).map(ZoneId).zip(zones))
        .filter(|(id, zone)| {
            zone.shared == is_shared && !zone.internal && !table.left_out.contains(id)
        })
        .filter(|(id, _)| column.iter().all(|spot| spot.zone != *id))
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
        let is_supply = |spot: &Spot| is_shared && rules.zone(spot.zone).shape == Shape::Stacks;
        let (supplies, rest) = rest.into_iter().partition(is_supply);
        rows.extend(
            [supplies, field, rest]
                .into_iter()
                .filter(|row| !row.is_empty()),
        );
    }
    rows
}
