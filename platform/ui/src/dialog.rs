//! A question in a box, above all else.

use egui::{Context, Id, Key, Modal, RichText, Ui};

use crate::{theme, widgets};

/// Says whether it has been ended, with [`Ui::close`] or Escape.
pub fn modal(context: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.global_style())
        .inner_margin(22)
        .corner_radius(12);
    let shown = Modal::new(Id::unique(title))
        .frame(frame)
        .show(context, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(RichText::new(title).font(theme::strong(17.0)));
            contents(ui);
        });
    // A stray click beside it must not cost what was typed in it.
    shown.should_close() && !shown.backdrop_response.clicked()
}

/// The row at the bottom. Says whether the first button, or Enter, was pressed.
pub fn buttons(ui: &mut Ui, confirm: &str, is_enabled: bool, cancel: &str) -> bool {
    buttons_with(ui, confirm, is_enabled, cancel, |_| {})
}

pub fn buttons_with(
    ui: &mut Ui,
    confirm: &str,
    is_enabled: bool,
    cancel: &str,
    left: impl FnOnce(&mut Ui),
) -> bool {
    ui.add_space(8.0);
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let mut is_confirmed = is_enabled && is_free && ui.input(|input| input.key_pressed(Key::Enter));
    let right = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 14.0;
        is_confirmed |= widgets::primary(ui, is_enabled, confirm).clicked();
        if !cancel.is_empty() && ui.button(cancel).clicked() {
            ui.close();
        }
    };
    widgets::bar(ui, right, left);
    is_confirmed
}
