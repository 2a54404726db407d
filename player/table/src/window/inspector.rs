//! A card shown large, with why its values are what they are, what it is tied to, and its other face.

use std::cmp::Ordering;

use egui::{Area, Color32, Frame, Grid, Id, Order, Rect, RichText, Ui, vec2};
use evc_bytecode::Exposure;
use evc_render::Renderer;
use evc_terms::names::capitalised;
use evc_ui::theme::palette;
use evc_ui::{Faces, widgets};
use evc_vm::CardView;
use evc_vm::stage::{Piece, Subject};
use serde_json::Value;

use super::board::Showing;
use super::paint::LARGE_WIDTH;
use crate::client::reasons::Account;

const OTHER_FACE_WIDTH: f32 = 190.0;

/// It lies over the side bar, so it never hides the table.
pub fn show(
    ui: &Ui,
    (faces, renderer): (&mut Faces, &Renderer),
    showing: &Showing<'_>,
    piece: &Piece,
    over: Rect,
) {
    let accounts = piece.id.map(|id| showing.accounts(Subject::Card(id)));
    let area = Area::new(Id::unique("inspector")).order(Order::Foreground);
    let area = area.interactable(false).fade_in(false).constrain(false);
    area.fixed_pos(over.min).show(ui.ctx(), |ui| {
        let margin = (over.width() - LARGE_WIDTH) / 2.0;
        let frame = Frame::NONE.fill(palette(ui).field).inner_margin(margin);
        frame.shadow(ui.visuals().popup_shadow).show(ui, |ui| {
            ui.set_width(LARGE_WIDTH);
            large_face(ui, faces, renderer, &piece.card);
            let card = piece.id.and_then(|id| showing.projector.scene.locate(id));
            for note in card.iter().flat_map(|card| showing.projector.notes(card)) {
                ui.label(note);
            }
            if let Some(text) = &piece.card.text {
                ui.label(widgets::strong("It now says"));
                faces.marked_up(
                    ui,
                    renderer,
                    if text.is_empty() { "Nothing." } else { text },
                );
            }
            other_face(ui, faces, renderer, &piece.card);
            for (_, account) in accounts.into_iter().flatten() {
                ui.add_space(2.0);
                ui.label(widgets::strong(&account.heading));
                steps(ui, &account);
            }
            for reminder in reminders(renderer, &piece.card) {
                faces.marked_up(ui, renderer, &reminder);
            }
        });
    });
}

pub fn large_face(ui: &mut Ui, faces: &mut Faces, renderer: &Renderer, card: &CardView) {
    let (_, rect) = ui.allocate_space(vec2(LARGE_WIDTH, LARGE_WIDTH / renderer.aspect_ratio()));
    let place = Id::unique(("large", &card.card));
    faces.paint(
        ui,
        place,
        &renderer.face_in_play(card),
        rect,
        Color32::WHITE,
    );
}

fn other_face(ui: &mut Ui, faces: &mut Faces, renderer: &Renderer, card: &CardView) -> Option<()> {
    let rules = renderer.rules();
    let other = rules.card_with(
        rules
            .find_card(card.card.as_ref()?)?
            .design()
            .face
            .other_face?,
    );
    ui.label(widgets::strong(&format!(
        "Other face: {}",
        other
            .translated_printed_name()
            .unwrap_or(other.printed_name())
    )));
    let size = vec2(OTHER_FACE_WIDTH, OTHER_FACE_WIDTH / renderer.aspect_ratio());
    let (place, (_, rect)) = (
        Id::unique(("other face", other.name())),
        ui.allocate_space(size),
    );
    faces.paint(ui, place, &renderer.face(other), rect, Color32::WHITE);
    Some(())
}

pub fn steps(ui: &mut Ui, account: &Account) {
    let colours = palette(ui);
    let grid = Grid::new(&account.heading)
        .min_row_height(0.0)
        .min_col_width(22.0);
    grid.spacing([8.0, 2.0]).show(ui, |ui| {
        for step in &account.steps {
            let colour = match step.direction {
                Ordering::Greater => colours.good,
                Ordering::Less => colours.error,
                Ordering::Equal => colours.text,
            };
            ui.label(widgets::strong(&step.amount).color(colour));
            ui.label(RichText::new(&step.source).color(colours.weak));
            ui.end_row();
        }
    });
}

fn is_given(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(tags) => !tags.is_empty(),
        other => *other != 0,
    }
}

/// What each of the card's keywords does, with markup.
fn reminders(renderer: &Renderer, card: &CardView) -> Vec<String> {
    let rules = renderer.rules();
    let design = card.card.as_ref().and_then(|name| rules.find_card(name));
    let mut values = design.map(|design| design.keywords()).unwrap_or_default();
    values.extend(card.attributes.clone());
    let keywords = (rules.attributes().iter()).filter(|it| it.exposure == Exposure::Keyword);
    let reminders = keywords.filter_map(|keyword| {
        let value = values.get(&keyword.name).filter(|it| is_given(it))?;
        let reminder = rules.reminder(keyword, value)?;
        Some(format!(
            "[b]{}:[/b] {reminder}",
            capitalised(rules.attribute_title(keyword))
        ))
    });
    reminders.collect()
}
