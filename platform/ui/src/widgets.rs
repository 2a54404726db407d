//! The small parts that all panes are made of.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Layout, Margin, Rect, Response, RichText, Role,
    Sense, Stroke, TextEdit, TextFormat, Ui, WidgetInfo, vec2,
};
pub use lucide_icons::Icon;

use crate::theme::{self, BODY, RADIUS, SMALL, palette};

pub fn glyph(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(15.0))
}

/// A button that is only an icon. Its name is its tooltip.
pub fn tool(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    tool_if(ui, true, icon, name)
}

pub fn tool_if(ui: &mut Ui, is_enabled: bool, icon: Icon, name: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 5.5);
    let response = ui.add_enabled(
        is_enabled,
        Button::new(glyph(icon)).frame_when_inactive(false),
    );
    ui.spacing_mut().button_padding.x = padding;
    response.accessible_name(name).on_hover_text(name)
}

pub fn button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    button_if(ui, true, icon, label)
}

pub fn button_if(ui: &mut Ui, is_enabled: bool, icon: Icon, label: &str) -> Response {
    ui.add_enabled(is_enabled, Button::new((glyph(icon), label)))
        .accessible_name(label)
}

/// The one thing that a pane or a dialog is mostly for.
pub fn primary(ui: &mut Ui, is_enabled: bool, label: &str) -> Response {
    let colours = palette(ui);
    let text = RichText::new(label)
        .font(theme::strong(BODY))
        .color(colours.on_accent);
    ui.add_enabled(
        is_enabled,
        Button::new(text).fill(colours.accent).stroke(Stroke::NONE),
    )
}

/// One of several screens, of which one is shown.
pub fn tab(ui: &mut Ui, is_shown: bool, icon: Icon, label: &str) -> Response {
    let colour = if is_shown {
        palette(ui).accent
    } else {
        palette(ui).weak
    };
    let atoms = (
        glyph(icon).color(colour),
        RichText::new(label).color(colour),
    );
    ui.add(Button::selectable(is_shown, atoms).stroke(Stroke::NONE))
        .accessible_name(label)
}

pub fn chip(ui: &mut Ui, is_on: bool, label: &str) -> Response {
    let colours = palette(ui);
    let (text, fill, border) = match is_on {
        true => (colours.accent, colours.selected, colours.accent),
        false => (colours.weak, Color32::TRANSPARENT, colours.border),
    };
    let chip = Button::new(RichText::new(label).size(12.0).color(text))
        .small()
        .selected(is_on);
    let chip = chip
        .fill(fill)
        .stroke(Stroke::new(1.0, border))
        .corner_radius(11);
    ui.add(
        chip.min_size(vec2(0.0, 22.0))
            .wrap_mode(egui::TextWrapMode::Extend),
    )
}

/// One chip for each value that there is to choose.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        for (value, label) in options {
            if chip(ui, chosen == value, label).clicked() {
                *chosen = value.clone();
            }
        }
    });
}

pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).size(12.0).color(palette(ui).weak))
}

/// The heading of a part of a pane.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    let text = RichText::new(title.to_uppercase()).font(theme::strong(10.5));
    ui.label(text.extra_letter_spacing(0.7).color(palette(ui).weak));
}

pub fn strong(text: &str) -> RichText {
    RichText::new(text).font(theme::strong(BODY))
}

pub fn search_box(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let icon = glyph(Icon::Search).color(palette(ui).weak);
    let field = TextEdit::singleline(text)
        .id(egui::Id::unique(name))
        .prefix(icon)
        .hint_text(name);
    ui.add(field.desired_width(width)).accessible_name(name)
}

/// A row that ends in some tools. The rest of it is left for `left`.
pub fn bar(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

/// A row of a list, with only its background. The caller paints the rest.
pub fn list_row(ui: &mut Ui, height: f32, is_selected: bool, name: &str, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, name));
    if is_selected {
        ui.painter().rect_filled(rect, RADIUS, palette(ui).selected);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, palette(ui).raised);
    }
    response
}

/// A row of a list that is a name, and perhaps a note at its end.
pub fn named_row(
    ui: &mut Ui,
    is_selected: bool,
    name: &str,
    note: Option<(&str, Color32)>,
) -> Response {
    let response = list_row(ui, 26.0, is_selected, name, Sense::click());
    let mut rect = response.rect.shrink2(vec2(8.0, 0.0));
    if let Some((note, colour)) = note {
        let font = FontId::proportional(SMALL);
        let drawn = ui.painter().text(
            rect.right_center(),
            Align2::RIGHT_CENTER,
            note,
            font,
            colour,
        );
        rect.max.x = drawn.left() - 8.0;
    }
    paint_line(ui, rect, name, FontId::proportional(BODY), palette(ui).text);
    response
}

/// One line at the left of the rectangle, cut short if it must be.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let top = rect.center().y - galley.size().y / 2.0;
    ui.painter()
        .galley(egui::pos2(rect.left(), top), galley, colour);
}

pub fn paint_icon(ui: &Ui, centre: egui::Pos2, icon: Icon, colour: Color32) {
    ui.painter().text(
        centre,
        Align2::CENTER_CENTER,
        icon.unicode(),
        theme::icons(14.0),
        colour,
    );
}

/// A sentence, with its `code` set as code.
pub fn message(text: &str, size: f32, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in evc_terms::names::capitalised(text).split('`').enumerate() {
        let font = match index % 2 {
            0 => FontId::proportional(size),
            _ => FontId::monospace(size - 0.5),
        };
        let mut format = TextFormat::simple(font, colour);
        format.valign = Align::Center;
        if index % 2 == 1 {
            format.background = colour.gamma_multiply(0.09);
        }
        job.append(part, 0.0, format);
    }
    job
}

/// A tinted box with an icon at its left.
pub fn callout(ui: &mut Ui, icon: Icon, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    // A colour that is dark enough for text would make a muddy tint.
    let mut tint = egui::ecolor::HsvaGamma::from(colour);
    tint.v = tint.v.max(0.9);
    let frame = Frame::NONE
        .fill(Color32::from(tint).gamma_multiply(0.11))
        .corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        with_icon(ui, icon, colour, contents);
    });
}

pub fn notice(ui: &mut Ui, icon: Icon, colour: Color32, text: &str) {
    callout(ui, icon, colour, |ui| {
        ui.label(message(text, BODY, palette(ui).text));
    });
}

pub fn with_icon(ui: &mut Ui, icon: Icon, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(15.0, 17.0), Sense::hover());
        paint_icon(ui, rect.center(), icon, colour);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
    });
}

/// What a pane shows when it has nothing to show.
pub fn nothing_here(ui: &mut Ui, icon: Icon, title: &str, hint: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.25).min(160.0));
        ui.label(glyph(icon).font(theme::icons(34.0)).color(palette(ui).weak));
        ui.label(RichText::new(title).font(theme::strong(16.0)));
        ui.weak(hint);
    });
}

pub fn progress_bar(ui: &mut Ui, progress: f32, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 5.0), Sense::hover());
    let percent = format!("{:.0}%", progress * 100.0);
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, &percent));
    let done = rect.with_max_x(rect.left() + width * progress.clamp(0.0, 1.0));
    ui.painter().rect_filled(rect, 3, palette(ui).raised);
    ui.painter().rect_filled(done, 3, palette(ui).accent);
}
