//! The bar at the top: the menus, the views, and saving.

use egui::{Button, Context, MenuBar, ThemePreference, Ui, gui_zoom};
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::desk::{Command, Desk, Destination, View};
use crate::settings::{Settings, Theme};

const VIEWS: [(View, Icon); 5] = [
    (View::Cards, Icon::SquarePen),
    (View::Gallery, Icon::LayoutGrid),
    (View::Playtest, Icon::Swords),
    (View::Decks, Icon::Layers),
    (View::Files, Icon::BookOpen),
];
const TABS_WIDTH: f32 = 480.0;

pub fn apply(context: &Context, settings: &Settings) {
    context.set_zoom_factor(settings.zoom);
    context.set_theme(match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
}

pub fn ui(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    let style = ui.style().clone();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button("File", |ui| file_menu(ui, desk, settings));
        ui.menu_button("Edit", |ui| {
            items(ui, desk, &[Action::Undo, Action::Redo]);
            ui.separator();
            items(ui, desk, &[Action::Search, Action::Fix]);
        });
        ui.menu_button("Card", |ui| {
            items(ui, desk, &[Action::NewCard]);
            card_items(ui, desk);
            ui.separator();
            items(ui, desk, &[Action::PreviousCard, Action::NextCard]);
        });
        ui.menu_button("View", |ui| view_menu(ui, desk, settings));
        ui.set_style(style);
        let tabs_start = ui.max_rect().center().x - TABS_WIDTH / 2.0;
        ui.add_space((tabs_start - ui.cursor().left()).max(8.0));
        ui.spacing_mut().item_spacing.x = 4.0;
        tabs(ui, desk);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            saving(ui, desk)
        });
    });
}

pub fn card_items(ui: &mut Ui, desk: &mut Desk) {
    items(
        ui,
        desk,
        &[
            Action::Duplicate,
            Action::Rename,
            Action::Delete,
            Action::TryCard,
        ],
    );
}

fn items(ui: &mut Ui, desk: &mut Desk, actions: &[Action]) {
    ui.set_min_width(220.0);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    for &action in actions {
        let keys = action
            .shortcut()
            .map(|keys| ui.ctx().format_shortcut(&keys));
        let label = action.label(desk);
        let item = Button::new(&label).shortcut_text(keys.unwrap_or_default());
        if ui
            .add_enabled(action.is_possible(desk), item)
            .accessible_name(label)
            .clicked()
        {
            desk.ask(action);
        }
    }
}

fn file_menu(ui: &mut Ui, desk: &mut Desk, settings: &Settings) {
    items(ui, desk, &[Action::Open]);
    ui.add_enabled_ui(!settings.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in &settings.recent {
                if ui.button(path.display().to_string()).clicked() {
                    desk.commands
                        .push(Command::Leave(Destination::Game(path.clone())));
                }
            }
        });
    });
    ui.separator();
    items(ui, desk, &[Action::Save, Action::Export]);
    ui.separator();
    items(ui, desk, &[Action::Quit]);
}

fn view_menu(ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
    items(ui, desk, &VIEWS.map(|(view, _)| Action::Show(view)));
    items(ui, desk, &[Action::Problems]);
    ui.separator();
    let themes = [
        (Theme::System, "Follow the system"),
        (Theme::Light, "Light"),
        (Theme::Dark, "Dark"),
    ];
    for (theme, label) in themes {
        if ui.radio_value(&mut settings.theme, theme, label).clicked() {
            apply(ui.ctx(), settings);
        }
    }
    ui.separator();
    gui_zoom::zoom_menu_buttons(ui);
}

fn tabs(ui: &mut Ui, desk: &mut Desk) {
    for (view, icon) in VIEWS {
        if widgets::tab(ui, desk.view == view, icon, &Action::Show(view).label(desk)).clicked() {
            desk.ask(Action::Show(view));
        }
    }
}

fn saving(ui: &mut Ui, desk: &mut Desk) {
    if !Action::Save.is_possible(desk) {
        ui.add_space(6.0);
        widgets::caption(ui, "All saved");
    } else if widgets::primary(ui, true, &Action::Save.label(desk)).clicked() {
        desk.ask(Action::Save);
    }
    ui.add_space(6.0);
    let tools = [
        (Action::Export, Icon::Printer, "Print or export"),
        (Action::Redo, Icon::Redo2, "Redo"),
        (Action::Undo, Icon::Undo2, "Undo"),
    ];
    for (action, icon, name) in tools {
        if widgets::tool_if(ui, action.is_possible(desk), icon, name).clicked() {
            desk.ask(action);
        }
    }
}
