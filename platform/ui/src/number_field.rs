//! One control for a number from a wide range: a slider, a field to type in, and a button.

use egui::{Button, Event, Id, Key, Slider, TextEdit, Ui};

const FIELD_WIDTH: f32 = 56.0;

pub struct NumberField<'a> {
    /// What has been typed is kept for as long as this stays the same.
    pub id: Id,
    /// For screen readers.
    pub name: &'a str,
    pub from: i64,
    pub to: i64,
    pub step: i64,
    pub width: f32,
    /// A digit that is typed while nothing has the keyboard goes into this field.
    pub catches_digits: bool,
}

impl NumberField<'_> {
    /// Gives the number once it is confirmed. `label` has the button's words for a number.
    pub fn show(&self, ui: &mut Ui, label: impl Fn(i64) -> String) -> Option<i64> {
        let kept = ui.data(|data| data.get_temp::<String>(self.id));
        let mut text = kept.unwrap_or_else(|| self.from.to_string());
        let is_entered = ui.horizontal(|ui| self.inputs(ui, &mut text)).inner;
        let number = self.read(&text);
        ui.data_mut(|data| data.insert_temp(self.id, text));
        let words = number.map_or_else(|| self.bounds(), label);
        let button = Button::new(words).min_size(egui::vec2(self.width.min(280.0), 28.0));
        let is_clicked = ui.add_enabled(number.is_some(), button).clicked();
        number.filter(|_| is_entered || is_clicked)
    }

    /// Says whether Enter was pressed in the field.
    fn inputs(&self, ui: &mut Ui, text: &mut String) -> bool {
        let mut number = text.parse().unwrap_or(self.from).clamp(self.from, self.to);
        ui.spacing_mut().slider_width = self.width - FIELD_WIDTH - 20.0;
        let slider = Slider::new(&mut number, self.from..=self.to).step_by(self.step as f64);
        let slider = slider.show_value(false).trailing_fill(true);
        let name = format!("{}: slider", self.name);
        let response = ui.name_inputs(name, |ui| ui.add(slider));
        // It also moves by itself, to the step that is nearest to a half-typed number.
        if response.changed()
            && (response.has_focus() || response.is_pointer_button_down_on() || response.clicked())
        {
            *text = number.to_string();
        }
        let id = self.id.with("field");
        if self.catches_digits && ui.memory(|it| it.focused().is_none()) && begins_a_number(ui) {
            text.clear();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(text).id(id);
        let response = (ui.add(field.desired_width(FIELD_WIDTH))).accessible_name(self.name);
        text.retain(is_of_a_number);
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn read(&self, text: &str) -> Option<i64> {
        let number: i64 = text.parse().ok()?;
        let is_on_a_step =
            (number.abs_diff(self.from)).is_multiple_of(self.step.unsigned_abs().max(1));
        ((self.from..=self.to).contains(&number) && is_on_a_step).then_some(number)
    }

    fn bounds(&self) -> String {
        match self.step {
            1 => format!("From {} to {}", self.from, self.to),
            step => format!("From {} to {}, in steps of {step}", self.from, self.to),
        }
    }
}

fn is_of_a_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '-'
}

fn begins_a_number(ui: &Ui) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Text(it) if it.starts_with(is_of_a_number));
    ui.input(|input| input.events.iter().any(is_it))
}
