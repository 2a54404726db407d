//! The parts of the bar beside the table that playing and watching share.

use egui::text::LayoutJob;
use egui::{FontId, Frame, Panel, Popup, RichText, ScrollArea, TextFormat, Ui};
use evc_render::Renderer;
use evc_terms::sentence::Voice;
use evc_ui::Faces;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};
use evc_vm::CardView;
use evc_vm::stage::{Line, Weight};

use super::inspector;
use crate::Speed;
use crate::client::projector::Projector;

const WIDTH: f32 = 304.0;
/// Older lines of the log are laid out only when they are asked for.
const RECENT_LINES: usize = 250;
/// For each event that a line is part of, up to a few.
const INDENT: i8 = 10;
const MAX_INDENTS: u8 = 4;

pub fn panel(ui: &Ui) -> Panel {
    let panel = Panel::right("side bar").resizable(false).exact_size(WIDTH);
    panel.frame(palette(ui).side_panel())
}

/// The lowest part of the bar, which is as tall as it needs to be.
pub fn foot(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let margin = egui::Margin {
        top: 10,
        ..egui::Margin::ZERO
    };
    let panel = Panel::bottom("foot").resizable(false).exact_size(height);
    panel
        .frame(Frame::NONE.inner_margin(margin))
        .show(ui, contents);
}

/// The round, and the speed beside the caller's own tools.
pub fn heading(ui: &mut Ui, projector: &Projector, speed: &mut Speed, tools: impl FnOnce(&mut Ui)) {
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        tools(ui);
        Popup::menu(&widgets::tool(ui, Icon::Gauge, "Speed")).show(|ui| {
            for (choice, name) in Speed::NAMED {
                ui.radio_value(speed, choice, name);
            }
        });
    };
    widgets::bar(ui, right, |ui| {
        let round = match projector.scene.round {
            0 => "Set-up".to_owned(),
            round => format!("Round {round}"),
        };
        ui.label(RichText::new(round).font(theme::strong(17.0)));
    });
    ui.separator();
}

/// Fills the rest of the bar.
pub fn log(ui: &mut Ui, faces: &mut Faces, renderer: &Renderer, projector: &Projector) {
    let lines = &projector.journal.lines;
    let shows_all_id = ui.scope_id().with("shows all");
    let scroll = ScrollArea::vertical().id_salt("log").auto_shrink(false);
    scroll.stick_to_bottom(true).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let shows_all = ui.data(|data| data.get_temp(shows_all_id)).unwrap_or(false);
        let skipped = if shows_all {
            0
        } else {
            lines.len().saturating_sub(RECENT_LINES)
        };
        if skipped > 0 && ui.button("Show the earlier lines").clicked() {
            ui.data_mut(|data| data.insert_temp(shows_all_id, true));
        }
        for (line, count) in &lines[skipped..] {
            if line.weight == Weight::Heading {
                ui.add_space(7.0);
            }
            let left = INDENT * line.depth.min(MAX_INDENTS) as i8;
            let indent = Frame::NONE.inner_margin(egui::Margin {
                left,
                ..egui::Margin::ZERO
            });
            let words = set(ui, &projector.voice, line, *count);
            let response = indent.show(ui, |ui| ui.label(words)).inner;
            if line.card.is_some() {
                response.on_hover_ui(|ui| {
                    let mut card = CardView::default();
                    card.card.clone_from(&line.card);
                    inspector::large_face(ui, faces, renderer, &card);
                });
            }
        }
        ui.add_space(8.0);
    });
}

fn set(ui: &Ui, voice: &Voice, line: &Line, count: usize) -> LayoutJob {
    let colours = palette(ui);
    let (font, colour) = match line.weight {
        Weight::Heading => (theme::strong(12.5), colours.accent),
        Weight::Major => (FontId::proportional(13.0), colours.text),
        Weight::Minor => (FontId::proportional(12.0), colours.weak),
    };
    let mut job = LayoutJob::default();
    job.append(
        &voice.say(&line.sentence),
        0.0,
        TextFormat::simple(font.clone(), colour),
    );
    if let Some(cause) = &line.cause {
        let format = TextFormat::simple(font.clone(), colours.warning.gamma_multiply(0.8));
        job.append(&format!(" ({cause})"), 0.0, format);
    }
    if count > 1 {
        job.append(
            &format!(" ×{count}"),
            0.0,
            TextFormat::simple(font, colours.text),
        );
    }
    job
}
