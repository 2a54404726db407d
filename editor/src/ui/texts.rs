//! The text that the compiler writes, beside the one that the designer does.

use egui::{RichText, TextEdit, Ui};
use evc_assist::{Field, FieldValue};
use evc_ui::theme::{self, palette};
use evc_ui::widgets;

use super::desk::Desk;
use super::form::FormPane;

const TEXT_ROWS: usize = 4;

pub fn ui(ui: &mut Ui, desk: &mut Desk, form_pane: &mut FormPane) {
    let Some((form, can_be_changed)) = form_pane.current(desk) else {
        return;
    };
    let card = (desk.project.selected_name()).and_then(|name| desk.project.newest_card(name));
    let generated = card
        .map(|(_, card)| card.design().face.described.clone())
        .unwrap_or_default();
    let mut changed = None;
    let mut edit = |ui: &mut Ui, field: &Field, hint: &str, rows: usize| {
        let typed = ui.add_enabled_ui(can_be_changed, |ui| text_box(ui, field, hint, rows));
        if let Some(value) = typed.inner {
            changed = Some((field.clone(), value));
        }
    };
    let mut is_copied = false;
    widgets::section(ui, "Text");
    palette(ui).sheet().show(ui, |ui| {
        let Some(text) = form.field("text") else {
            return;
        };
        let is_written = text.value != FieldValue::Text(None);
        ui.columns_const(|[left, right]| {
            title(
                left,
                "Generated from the behaviour",
                !is_written && !generated.is_empty(),
            );
            left.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                match desk.project.game().filter(|_| !generated.is_empty()) {
                    Some(game) => desk.faces.marked_up(ui, &game.renderer, &generated),
                    None => drop(ui.weak("This card has no abilities.")),
                }
                let is_offered = can_be_changed && !is_written && !generated.is_empty();
                is_copied = is_offered && ui.link(RichText::new("Reword it").size(12.0)).clicked();
            });
            title(right, "Hand-written", is_written);
            edit(
                right,
                text,
                "Your own words, in place of the generated ones",
                TEXT_ROWS,
            );
        });
        let others = form
            .fields
            .iter()
            .filter(|field| matches!(field.value, FieldValue::Text(_)));
        let others: Vec<&Field> = others.filter(|field| field.name != text.name).collect();
        for row in others.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, field) in columns.iter_mut().zip(row) {
                    widgets::caption(ui, &field.title);
                    edit(ui, field, hint_for(field), 1);
                }
            });
        }
    });
    let copy = form.field("text").filter(|_| is_copied).cloned();
    if let Some((field, value)) =
        changed.or(copy.map(|text| (text, FieldValue::Text(Some(generated)))))
    {
        form_pane.set(desk, &field, &value);
    }
}

fn hint_for(field: &Field) -> &'static str {
    match field.name.as_str() {
        "art" => "A picture in the game's folder",
        "printed as" => "Another name for its face",
        "turns into" => "The card that is its back",
        _ => "",
    }
}

fn title(ui: &mut Ui, title: &str, is_on_card: bool) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        widgets::caption(ui, title);
        if is_on_card {
            ui.label(
                RichText::new("on the card")
                    .font(theme::strong(11.0))
                    .color(palette(ui).good),
            );
        }
    });
}

fn text_box(ui: &mut Ui, field: &Field, hint: &str, rows: usize) -> Option<FieldValue> {
    let mut text = match &field.value {
        FieldValue::Text(text) => text.clone().unwrap_or_default(),
        _ => return None,
    };
    let edit = TextEdit::multiline(&mut text).id(egui::Id::unique(("text", &field.name)));
    let edit = edit
        .hint_text(hint)
        .desired_rows(rows)
        .desired_width(f32::INFINITY);
    let edit = if rows == 1 {
        edit.return_key(None)
    } else {
        edit
    };
    let is_changed = ui.add(edit).accessible_name(&field.title).changed();
    is_changed.then(|| FieldValue::Text(Some(text).filter(|text| !text.is_empty())))
}
