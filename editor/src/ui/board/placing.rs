//! The two popups that lay out a position: one finds a card for a zone, one changes a card there.

use egui::{Button, DragValue, Id, Key, ScrollArea, Ui};
use evc_bytecode::{Attribute, Sort, Storage, Zone};
use evc_ui::widgets;
use evc_vm::CardView;
use serde_json::Value;

use crate::playtest::{Pile, Placed, slots, takes};
use crate::project::Game;
use crate::ui::desk::Desk;

pub fn picker(ui: &mut Ui, desk: &mut Desk, game: &Game, pile: &Pile, zone: &Zone) {
    ui.set_width(240.0);
    let id = Id::unique("picker");
    let mut search: String = ui.data(|data| data.get_temp(id).unwrap_or_default());
    let field = widgets::search_box(ui, &mut search, "Find a card to put here", f32::INFINITY);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let wanted = search.to_lowercase();
    let cards = game.rules.cards().flat_map(|card| card.levels());
    let names = cards
        .map(|card| card.name())
        .filter(|name| name.to_lowercase().contains(&wanted));
    let mut names: Vec<&str> = names
        .filter(|name| takes(&game.rules, zone, name))
        .collect();
    names.sort_by_key(|name| {
        (
            name.len() != wanted.len(),
            Some(*name) != desk.project.selected_name(),
        )
    });
    let mut chosen = names.first().copied().filter(|_| is_entered);
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .max_height(260.0)
        .min_scrolled_height(260.0)
        .auto_shrink(false);
    list.show_rows(ui, 26.0, names.len(), |ui, shown| {
        for name in &names[shown] {
            if widgets::named_row(ui, false, name, None).clicked() {
                chosen = Some(name);
            }
        }
    });
    if let Some(name) = chosen {
        desk.playtest.change_start(|start| start.add(pile, name));
        search.clear();
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, search));
}

pub fn card_menu(
    ui: &mut Ui,
    desk: &mut Desk,
    game: &Game,
    (pile, zone, index): (&Pile, &Zone, usize),
    view: Option<&CardView>,
) {
    let Some(old) = desk
        .playtest
        .start()
        .piles
        .get(pile)
        .filter(|cards| index < cards.len())
    else {
        return;
    };
    let mut cards = old.clone();
    ui.set_width(200.0);
    if let Some((placed, view)) = cards[index].as_mut().zip(view) {
        stored_values(ui, game, placed, view);
    }
    let room = slots(zone).unwrap_or(cards.len());
    let item = |ui: &mut Ui, is_enabled, label| {
        let is_clicked = ui.add_enabled(is_enabled, Button::new(label)).clicked();
        if is_clicked {
            ui.close();
        }
        is_clicked
    };
    if item(ui, index > 0, "Move left") {
        cards.swap(index, index - 1);
    }
    if item(ui, index + 1 < room, "Move right") {
        cards.resize(cards.len().max(index + 2), None);
        cards.swap(index, index + 1);
    }
    if item(ui, slots(zone).is_none(), "Add a copy") {
        cards.insert(index, cards[index].clone());
    }
    if item(ui, true, "Take it away") {
        match slots(zone) {
            Some(_) => cards[index] = None,
            None => drop(cards.remove(index)),
        }
    }
    if cards != *old {
        desk.playtest
            .change_start(|start| drop(start.piles.insert(pile.clone(), cards)));
    }
}

/// The values that play can change.
fn stored_values(ui: &mut Ui, game: &Game, placed: &mut Placed, view: &CardView) {
    let attributes = game.rules.attributes().iter();
    for attribute in attributes.filter(|attribute| attribute.storage != Storage::Printed) {
        let Some(present) = view.attributes.get(&attribute.name) else {
            continue;
        };
        let value = placed.values.get(&attribute.name).unwrap_or(present);
        if let Some(value) = value_field(ui, game, attribute, value) {
            placed.values.insert(attribute.name.clone(), value);
        }
    }
    ui.separator();
}

fn value_field(ui: &mut Ui, game: &Game, attribute: &Attribute, value: &Value) -> Option<Value> {
    let title = evc_terms::names::capitalised(&attribute.title);
    match attribute.sort {
        Sort::Number => {
            let (mut number, mut is_changed) = (value.as_i64()?, false);
            let field = |ui: &mut Ui| {
                let drag = DragValue::new(&mut number).speed(0.05);
                is_changed = ui
                    .name_inputs(&title, |ui| ui.add_sized([48.0, 24.0], drag))
                    .changed();
            };
            widgets::bar(ui, field, |ui| drop(ui.label(&title)));
            is_changed.then(|| number.into())
        }
        Sort::Flag => {
            let mut flag = value.as_bool()?;
            ui.checkbox(&mut flag, title).changed().then(|| flag.into())
        }
        Sort::Choice(set) => {
            let members = game.rules.name_sets()[set].iter();
            let options: Vec<(Value, &str)> =
                members.map(|m| (m.as_str().into(), m.as_str())).collect();
            let mut chosen = value.clone();
            widgets::choice(ui, &mut chosen, &options);
            (chosen != *value).then_some(chosen)
        }
        _ => None,
    }
}
