//! The playtest: its controls, around the board and the open decision.

use egui::{Button, Frame, Margin, Panel, ScrollArea, Ui};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::board::{self, seat_name};
use super::decision;
use super::desk::Desk;
use super::dialogs::SaveTest;
use crate::playtest::Start;

pub fn ui(ui: &mut Ui, desk: &mut Desk) {
    let Some(run) = desk.playtest.run().cloned() else {
        let hint = "The playtest begins when the rules compile.";
        return widgets::nothing_here(ui, Icon::Swords, "There is no game yet", hint);
    };
    controls(ui, desk);
    if let Some(problem) = &run.problem {
        widgets::notice(ui, Icon::TriangleAlert, palette(ui).warning, problem);
    }
    if let Some(stage) = run.stages.get(desk.playtest.cursor()) {
        let frame = Frame::NONE.inner_margin(Margin {
            top: 8,
            ..Margin::ZERO
        });
        let panel = Panel::bottom("decision")
            .frame(frame)
            .show_separator_line(false);
        panel
            .resizable(false)
            .exact_size(118.0)
            .show(ui, |ui| decision::ui(ui, desk, stage));
    }
    let room = ui.available_size();
    // Of a board that is too tall, the first player's side matters most.
    ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| board::ui(ui, desk, &run, room));
}

fn controls(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        egui::Popup::menu(&widgets::button(ui, Icon::Shuffle, "Set up"))
            .show(|ui| set_up_menu(ui, desk));
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let (cursor, last) = (desk.playtest.cursor(), desk.playtest.last_stage());
        let mut step = |ui: &mut Ui, icon, name, stage: usize| {
            if widgets::tool_if(ui, stage != cursor && stage <= last, icon, name).clicked() {
                desk.playtest.go_to(stage);
            }
        };
        step(ui, Icon::ChevronFirst, "Back to the start", 0);
        step(ui, Icon::ChevronLeft, "Step back", cursor.saturating_sub(1));
        let place = if cursor == 0 {
            "Start".into()
        } else {
            format!("Move {cursor} of {last}")
        };
        ui.add_sized([104.0, 26.0], egui::Label::new(place));
        step(ui, Icon::ChevronRight, "Step forward", cursor + 1);
        step(ui, Icon::ChevronLast, "To the last move", last);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_possible = desk
                .playtest
                .run()
                .is_some_and(|run| !run.stages.is_empty());
            if widgets::button_if(ui, is_possible, Icon::FlaskConical, "Save as test").clicked() {
                desk.show(SaveTest::new(desk));
            }
        });
    });
}

fn set_up_menu(ui: &mut Ui, desk: &mut Desk) {
    let Some(rules) = desk.project.game().map(|game| game.rules.clone()) else {
        return;
    };
    ui.set_min_width(220.0);
    if ui
        .add_enabled(
            Action::TryCard.is_possible(desk),
            Button::new("The selected card, in hand"),
        )
        .clicked()
    {
        desk.ask(Action::TryCard);
    }
    if ui.button("A real game, freshly dealt").clicked() {
        match Start::dealt(&rules, ui.ctx().cumulative_frame_nr()) {
            Ok(start) => desk.playtest.begin(start),
            Err(problem) => desk.tell(problem),
        }
    }
    if ui.button("An empty board").clicked() {
        desk.playtest.begin(Start::default());
    }
    ui.separator();
    let (seats, active) = (
        desk.playtest.start().seats(&rules),
        desk.playtest.start().active,
    );
    for seat in 0..seats {
        if ui
            .radio(seat == active, format!("{} begins", seat_name(seat)))
            .clicked()
        {
            desk.playtest.change_start(|start| start.active = seat);
        }
    }
    // A test has words for four seats.
    let counts: Vec<usize> = rules.seats().filter(|&count| count <= 4).collect();
    if counts.len() > 1 {
        ui.separator();
        for count in counts {
            if ui
                .radio(count == seats, evc_terms::names::counted(count, "player"))
                .clicked()
            {
                desk.playtest
                    .change_start(|start| start.seats = Some(count));
            }
        }
    }
}
