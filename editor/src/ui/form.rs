//! The selected card's attributes as a form. It shows the source, and writes to it.

use egui::{Button, DragValue, RichText, Ui, vec2};
use evc_assist::{Field, FieldValue, Form};
use evc_ui::theme::palette;
use evc_ui::widgets;

use super::desk::Desk;
use crate::project::Reach;

const LABEL_WIDTH: f32 = 100.0;
const NUMBER_WIDTH: f32 = 64.0;

#[derive(Default)]
pub struct FormPane {
    /// As it could last be read.
    form: Option<Form>,
    can_be_changed: bool,
    reach: Reach,
    /// The project's version, the selection and the reach that it was read for.
    read_for: (u64, u64, Reach),
}

impl FormPane {
    /// The form, and whether it is that of the source as it stands and may be changed.
    pub fn current(&mut self, desk: &Desk) -> Option<(Form, bool)> {
        let project = &desk.project;
        if project.selection_serial() != self.read_for.1 {
            self.reach = Reach::default();
        }
        let state = (project.version(), project.selection_serial(), self.reach);
        if state != self.read_for {
            let read = project.selected_form(self.reach);
            self.can_be_changed = read.is_some() && project.can_change_selected();
            self.form = read.or(self.form.take().filter(|_| state.1 == self.read_for.1));
            self.read_for = state;
        }
        Some((self.form.clone()?, self.can_be_changed))
    }

    pub fn set(&mut self, desk: &mut Desk, field: &Field, value: &FieldValue) {
        if let Some((_, true)) = self.current(desk) {
            desk.project.change_field(self.reach, &field.name, value);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        widgets::section(ui, "Attributes");
        if let Some(count) = desk.project.cards_of_line().filter(|&count| count > 1) {
            let all = format!("All {count} cards of its line");
            widgets::choice(
                ui,
                &mut self.reach,
                &[(Reach::Card, "This card alone"), (Reach::Line, &all)],
            );
        }
        let Some((form, can_be_changed)) = self.current(desk) else {
            ui.weak("They show when the source can be read.");
            return;
        };
        let mut changed = None;
        palette(ui).sheet().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add_enabled_ui(can_be_changed, |ui| changed = fields(ui, &form));
        });
        if let Some((field, value)) = changed {
            self.set(desk, field, &value);
        }
    }
}

fn fields<'a>(ui: &mut Ui, form: &'a Form) -> Option<(&'a Field, FieldValue)> {
    let mut changed = None;
    let mut note = |field: &'a Field, value: Option<FieldValue>| {
        if let Some(value) = value {
            changed = Some((field, value));
        }
    };
    let of_sort = |is_wanted: fn(&FieldValue) -> bool| {
        form.fields.iter().filter(move |f| is_wanted(&f.value))
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(14.0, 8.0);
        for field in of_sort(|value| matches!(value, FieldValue::Number(_) | FieldValue::ByLevel)) {
            note(field, number(ui, field));
        }
    });
    ui.add_space(2.0);
    for field in of_sort(|value| matches!(value, FieldValue::Choice(_) | FieldValue::Tags(_))) {
        chip_row(ui, &field.title, |ui| note(field, members(ui, field)));
    }
    let flags: Vec<&Field> = of_sort(|value| matches!(value, FieldValue::Flag(_))).collect();
    if !flags.is_empty() {
        chip_row(ui, "Keywords", |ui| {
            for field in flags {
                let is_on = field.value == FieldValue::Flag(true);
                let is_clicked = widgets::chip(ui, is_on, &field.name).clicked();
                note(field, is_clicked.then_some(FieldValue::Flag(!is_on)));
            }
        });
    }
    changed
}

fn number(ui: &mut Ui, field: &Field) -> Option<FieldValue> {
    let font = egui::FontId::proportional(12.0);
    let title = ui
        .painter()
        .layout_no_wrap(field.title.clone(), font, palette(ui).weak);
    let size = vec2(title.size().x.max(NUMBER_WIDTH), 44.0);
    let shown = ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.set_min_width(size.x);
        ui.label(title);
        ui.push_id(&field.name, |ui| number_box(ui, field)).inner
    });
    shown.inner.map(FieldValue::Number)
}

fn number_box(ui: &mut Ui, field: &Field) -> Option<Option<i64>> {
    let size = vec2(NUMBER_WIDTH, 26.0);
    let mut number = match field.value {
        FieldValue::Number(Some(number)) => number,
        FieldValue::Number(None) => {
            let empty = Button::new(RichText::new("Add").weak()).fill(egui::Color32::TRANSPARENT);
            let empty = ui
                .add_sized(size, empty)
                .accessible_name(format!("Add {}", field.name));
            return empty.clicked().then_some(Some(field.default));
        }
        _ => {
            ui.add_sized(size, egui::Label::new(RichText::new("by level").weak()));
            return None;
        }
    };
    ui.visuals_mut().widgets.inactive.weak_bg_fill = palette(ui).field;
    let drag = DragValue::new(&mut number).speed(0.05);
    let response = ui.name_inputs(&field.title, |ui| ui.add_sized(size, drag));
    let mut is_removed = false;
    if !field.is_required {
        response.context_menu(|ui| is_removed = ui.button("Leave it out").clicked());
        response
            .clone()
            .on_hover_text("Type or drag. A right click leaves it out.");
    }
    (response.changed() || is_removed).then_some((!is_removed).then_some(number))
}

fn chip_row(ui: &mut Ui, title: &str, chips: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 22.0;
        let (_, rect) = ui.allocate_space(vec2(LABEL_WIDTH, 22.0));
        widgets::paint_line(
            ui,
            rect,
            title,
            egui::FontId::proportional(12.0),
            palette(ui).weak,
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
            chips(ui);
        });
    });
}

fn members(ui: &mut Ui, field: &Field) -> Option<FieldValue> {
    let given = match &field.value {
        FieldValue::Tags(tags) => tags.clone(),
        FieldValue::Choice(choice) => Vec::from_iter(choice.clone()),
        _ => Vec::new(),
    };
    let mut clicked = None;
    for option in &field.options {
        if widgets::chip(ui, given.contains(option), option).clicked() {
            clicked = Some(option.clone());
        }
    }
    let clicked = clicked?;
    let was_on = given.contains(&clicked);
    Some(match field.value {
        FieldValue::Choice(_) => {
            FieldValue::Choice((!was_on || field.is_required).then_some(clicked))
        }
        _ if was_on => FieldValue::Tags(given.into_iter().filter(|tag| *tag != clicked).collect()),
        _ => FieldValue::Tags(given.into_iter().chain([clicked]).collect()),
    })
}
