//! Who plays each seat of a new game, and with which deck.

use egui::{ComboBox, Frame, TextEdit, Ui};
use evc_table::Strength;
use evc_terms::names::capitalised;
use evc_ui::theme::palette;
use evc_ui::widgets;
use evc_vm::Rules;

use crate::dealer::lineup::Lineup;
use crate::window::preferences::Preferences;

const ANY_DECK: &str = "Any deck";
const NO_VARIANT: &str = "The usual";
const CHOOSER_WIDTH: f32 = 200.0;

/// Gives the seat for which a deck is to be read from a file.
pub fn show(
    ui: &mut Ui,
    rules: &Rules,
    lineup: &mut Lineup,
    preferences: &mut Preferences,
) -> Option<usize> {
    if rules.seats().count() > 1 {
        ui.horizontal(|ui| {
            widgets::caption(ui, "Players");
            for count in rules.seats() {
                if widgets::chip(ui, lineup.seats.len() == count, &count.to_string()).clicked() {
                    lineup.set_seats(count, preferences.strength);
                }
            }
        });
    }
    let mut wants_file = None;
    for seat in 0..lineup.seats.len() {
        if lineup.is_automatic(seat) && !lineup.has_decks() {
            continue;
        }
        let frame = Frame::NONE.fill(palette(ui).desk).corner_radius(8);
        frame.inner_margin(10).show(ui, |ui| {
            let deck =
                |ui: &mut Ui, lineup: &mut Lineup| lineup.has_decks() && deck(ui, lineup, seat);
            let title = match lineup.is_automatic(seat) {
                true => "Against".to_owned(),
                false => format!("Seat {}", seat + 1),
            };
            let right = |ui: &mut Ui| wants_file = wants_file.or(deck(ui, lineup).then_some(seat));
            widgets::bar(ui, right, |ui| drop(ui.label(widgets::strong(&title))));
            if !lineup.is_automatic(seat) {
                ui.horizontal(|ui| player(ui, lineup, seat, preferences));
            }
        });
    }
    variants(ui, rules, lineup);
    wants_file
}

fn variants(ui: &mut Ui, rules: &Rules, lineup: &mut Lineup) {
    if rules.variants().next().is_none() {
        return;
    }
    let chooser = |ui: &mut Ui| {
        let chosen = &mut lineup.variant.clone();
        let name = chosen.as_deref().map_or(NO_VARIANT.into(), title);
        let list = ComboBox::from_id_salt("variant").selected_text(name);
        let shown = list.width(CHOOSER_WIDTH).truncate().show_ui(ui, |ui| {
            ui.selectable_value(chosen, None, NO_VARIANT);
            for variant in rules.variants() {
                ui.selectable_value(chosen, Some(variant.name.clone()), title(&variant.name));
            }
        });
        shown.response.accessible_name("Variant");
        if *chosen != lineup.variant {
            lineup.choose_variant(chosen.take());
        }
    };
    let frame = Frame::NONE.fill(palette(ui).desk).corner_radius(8);
    frame.inner_margin(10).show(ui, |ui| {
        widgets::bar(ui, chooser, |ui| drop(ui.label(widgets::strong("Rules"))));
    });
    let mut variants = rules.variants();
    if let Some(chosen) = variants.find(|it| Some(&it.name) == lineup.variant.as_ref()) {
        widgets::caption(ui, &chosen.about);
    }
}

fn player(ui: &mut Ui, lineup: &mut Lineup, seat: usize, preferences: &mut Preferences) {
    let people = lineup
        .seats
        .iter()
        .filter(|it| it.strength.is_none())
        .count();
    let (choice, number) = (&mut lineup.seats[seat], seat + 1);
    ui.spacing_mut().item_spacing.x = 5.0;
    for strength in [None].into_iter().chain(Strength::ALL.map(Some)) {
        let name = strength.map_or("Person", Strength::name);
        let chip = widgets::chip(ui, choice.strength == strength, name);
        let chip = chip.accessible_name(format!("Seat {number}: {name}"));
        let hint = strength.map_or("A person at this screen", |_| "The computer");
        if chip.on_hover_text(hint).clicked() {
            choice.strength = strength;
            preferences.strength = strength.unwrap_or(preferences.strength);
        }
    }
    if choice.strength.is_none() && people > 1 {
        let field = TextEdit::singleline(&mut choice.name).char_limit(20);
        let field = field
            .hint_text(format!("Player {number}"))
            .desired_width(f32::INFINITY);
        ui.add(field)
            .accessible_name(format!("Seat {number}: name"));
    }
}

/// Says whether a file is wanted.
fn deck(ui: &mut Ui, lineup: &mut Lineup, seat: usize) -> bool {
    let suited = lineup.decks_for(seat);
    let (decks, chosen) = (&lineup.decks, &mut lineup.seats[seat].deck);
    let name = chosen.map_or(ANY_DECK.into(), |index| title(decks[index].name()));
    let chooser = ComboBox::from_id_salt(("deck", seat)).selected_text(name);
    let mut wants_file = false;
    let list = |ui: &mut Ui| {
        for &index in &suited {
            ui.selectable_value(chosen, Some(index), title(decks[index].name()));
        }
        ui.separator();
        ui.selectable_value(chosen, None, ANY_DECK);
        wants_file = ui.selectable_label(false, "From a file…").clicked();
    };
    let shown = chooser
        .width(CHOOSER_WIDTH)
        .height(420.0)
        .truncate()
        .show_ui(ui, list);
    shown
        .response
        .accessible_name(format!("Seat {}: deck", seat + 1));
    wants_file
}

pub fn title(name: &str) -> String {
    capitalised(&name.replace(['-', '_'], " "))
}
