//! Each side's numbers and zones. At the start of a playtest they can be changed.

mod arrangement;
mod placing;
mod pointing;
mod zone;

use egui::{DragValue, Label, Rect, RichText, Sense, Ui, vec2};
use evc_bytecode::{Exposure, Holder, Shape, Visibility, Zone};
use evc_ui::theme::palette;
use evc_ui::widgets;
use evc_vm::Side;
use evc_vm::stage::Target;
use serde_json::Value;

use self::arrangement::{Cell, GAP, SIDE_FRAME};
use super::desk::Desk;
use crate::playtest::{Owner, Run, Stage, can_be_given, side_of};
use crate::project::Game;

pub fn seat_name(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

struct Board<'a> {
    desk: &'a mut Desk,
    run: &'a Run,
    game: &'a Game,
    stage: Option<&'a Stage>,
    /// Where each card and seat has been drawn.
    rects: Vec<(Target, Rect)>,
    is_at_start: bool,
    card_width: f32,
}

/// `room` is what can be seen without scrolling.
pub fn ui(ui: &mut Ui, desk: &mut Desk, run: &Run, room: egui::Vec2) {
    let game = &*run.linked;
    let stage = run.stages.get(desk.playtest.cursor());
    let view = stage.map(|stage| &stage.view);
    let mut board = Board {
        stage,
        rects: Vec::new(),
        is_at_start: desk.playtest.cursor() == 0,
        card_width: 0.0,
        desk,
        run,
        game,
    };
    let others = (1..run.start.seats(&game.rules)).rev().map(Some);
    let sides: Vec<_> = others
        .chain([None, Some(0)])
        .map(|owner| (owner, view.map(|view| side_of(view, owner))))
        .collect();
    board.fit_cards(&sides, room);
    for (owner, side) in sides {
        let is_active = view.is_some_and(|view| Some(view.active) == owner);
        ui.push_id(owner, |ui| board.side(ui, owner, side, is_active));
    }
    board.arrows(ui);
}

impl<'a> Board<'a> {
    fn side(&mut self, ui: &mut Ui, owner: Owner, side: Option<&'a Side>, is_active: bool) {
        let rows = self.rows(owner, side, ui.available_width() - SIDE_FRAME.x);
        let numbers = self.numbers(owner, side);
        if rows.is_empty() && numbers.is_empty() {
            return;
        }
        palette(ui).sheet().inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                let name = widgets::strong(&owner.map_or("Table".into(), seat_name));
                let name = match is_active {
                    true => name.color(palette(ui).accent),
                    false => name,
                };
                let response = ui.add(Label::new(name).selectable(false).sense(Sense::CLICK));
                if let Some(seat) = owner {
                    self.offer(ui, &response, Target::Seat(seat));
                }
                for (name, title, value) in numbers {
                    self.number(ui, owner, name, &title, value);
                }
            });
            for row in &rows {
                self.row(ui, row);
            }
        });
    }

    /// Those that the rules show, each with its name and its title.
    fn numbers(&self, owner: Owner, side: Option<&'a Side>) -> Vec<(&'a str, String, &'a Value)> {
        let holder = if owner.is_some() {
            Holder::Player
        } else {
            Holder::Game
        };
        let attributes = self.game.rules.attributes().iter();
        let shown = attributes.filter(|a| a.holder == holder && a.exposure == Exposure::Shown);
        let found = shown.filter_map(|attribute| {
            let value = side?.attributes.get(&attribute.name)?;
            let title = evc_terms::names::capitalised(&attribute.title);
            (value.is_number() || *value == true).then_some((attribute.name.as_str(), title, value))
        });
        found.collect()
    }

    fn number(&mut self, ui: &mut Ui, owner: Owner, name: &str, title: &str, value: &Value) {
        ui.add_space(6.0);
        ui.add(Label::new(RichText::new(title).size(12.0).weak()).extend());
        let key = (owner, name.to_owned());
        let given = self
            .desk
            .playtest
            .start()
            .values
            .get(&key)
            .filter(|_| self.is_at_start);
        let Some(mut number) = given.unwrap_or(value).as_i64() else {
            return;
        };
        if !(self.is_at_start && can_be_given(&self.game.rules, owner, name)) {
            ui.label(widgets::strong(&number.to_string()));
            return;
        }
        let label = format!("{title} of {}", owner.map_or("the table".into(), seat_name));
        if ui
            .name_inputs(label, |ui| ui.add(DragValue::new(&mut number).speed(0.1)))
            .changed()
        {
            self.desk
                .playtest
                .change_start(|start| drop(start.values.insert(key, number.into())));
        }
    }

    fn row(&mut self, ui: &mut Ui, row: &[Cell<'_>]) {
        let taken = row.iter().map(|cell| cell.width + GAP).sum::<f32>() - GAP;
        let spare = ((ui.available_width() - taken) / row.len() as f32).floor();
        let height = match row.iter().any(Cell::shows_faces) {
            true => self.card_size().y + 26.0,
            false => 0.0,
        };
        ui.horizontal_top(|ui| {
            for cell in row {
                let size = vec2(cell.width + spare, height);
                ui.push_id(&cell.zone.name, |ui| {
                    self.zone(ui, &cell.pile, cell.zone, &cell.spots, size)
                });
            }
        });
    }
}

/// The other zones show names.
fn has_faces(zone: &Zone) -> bool {
    zone.in_play
        || zone.visibility == Visibility::Holder
        || (zone.shape != Shape::Pile && zone.shared)
}
