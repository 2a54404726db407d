//! Where the panes lie in each view.

use egui::{CentralPanel, Panel, ScrollArea, Ui};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::card_list::CardList;
use super::card_page::CardPage;
use super::decks::Decks;
use super::desk::{Desk, View};
use super::face::FacePane;
use super::files::FilesPane;
use super::gallery::Gallery;
use super::{balance, card_tests, menu, playtest, problems, status, trace};
use crate::settings::Settings;

#[derive(Default)]
pub struct Panes {
    list: CardList,
    pub page: CardPage,
    face: FacePane,
    gallery: Gallery,
    decks: Decks,
    pub files: FilesPane,
    pub shows_problems: bool,
}

impl Panes {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, settings: &mut Settings) {
        let colours = palette(ui);
        let bar = colours
            .side_panel()
            .inner_margin(egui::Margin::symmetric(10, 7));
        Panel::top("menu")
            .frame(bar)
            .show(ui, |ui| menu::ui(ui, desk, settings));
        let bar = bar.inner_margin(egui::Margin::symmetric(10, 1));
        Panel::bottom("status")
            .frame(bar)
            .show(ui, |ui| status::ui(ui, desk));
        if self.shows_problems {
            let panel = Panel::bottom("problems")
                .resizable(true)
                .default_size(190.0);
            let panel = panel.size_range(120.0..=400.0).frame(colours.side_panel());
            panel.show(ui, |ui| problems::overview(ui, desk));
        }
        if desk.project.report().is_none() {
            CentralPanel::default()
                .frame(colours.middle())
                .show(ui, |ui| opening(ui, desk));
            return;
        }
        match desk.view {
            View::Cards => self.cards(ui, desk),
            View::Gallery => self.gallery.ui(ui, desk),
            View::Playtest => self.playtest(ui, desk),
            View::Decks => {
                self.list.ui(ui, desk);
                self.decks.ui(ui, desk);
            }
            View::Files => self.files.ui(ui, desk),
        }
    }

    fn cards(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.list.ui(ui, desk);
        side_panel(ui, "face", 0.24, 260.0..=520.0).show(ui, |ui| {
            let height = ui.available_height();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.face.ui(ui, desk, height * 0.58);
                balance::ui(ui, desk);
                card_tests::ui(ui, desk);
            });
        });
        CentralPanel::default()
            .frame(palette(ui).middle())
            .show(ui, |ui| self.page.ui(ui, desk));
    }

    fn playtest(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.list.ui(ui, desk);
        side_panel(ui, "trace", 0.29, 280.0..=700.0).show(ui, |ui| {
            let source = ScrollArea::vertical().id_salt("source");
            source
                .max_height(ui.available_height() * 0.5)
                .show(ui, |ui| {
                    widgets::section(ui, "Selected card");
                    self.page.source(ui, desk, 5);
                });
            trace::ui(ui, desk);
        });
        CentralPanel::default()
            .frame(palette(ui).middle())
            .show(ui, |ui| playtest::ui(ui, desk));
    }
}

/// The panel at the left, for the cards or the files.
pub fn list_panel(ui: &Ui, name: &'static str) -> Panel {
    Panel::left(name)
        .resizable(true)
        .default_size(236.0)
        .size_range(200.0..=400.0)
        .frame(palette(ui).side_panel())
}

/// A panel at the right that begins with a share of the window's width.
pub fn side_panel(ui: &Ui, name: &str, share: f32, widths: std::ops::RangeInclusive<f32>) -> Panel {
    let width = ui.ctx().content_rect().width();
    let widest = widths.end().min(width * 0.4).max(*widths.start());
    let panel = Panel::right(egui::Id::unique((name, (width / 400.0) as u32))).resizable(true);
    let panel = panel
        .default_size(width * share)
        .size_range(*widths.start()..=widest);
    panel.frame(palette(ui).side_panel())
}

fn opening(ui: &mut Ui, desk: &mut Desk) {
    let Some(failure) = desk.project.failure.clone() else {
        let path = desk.project.root().display().to_string();
        return widgets::nothing_here(ui, Icon::Clock, "Opening…", &path);
    };
    widgets::nothing_here(ui, Icon::CircleX, "This game cannot be opened", &failure);
    ui.vertical_centered(|ui| {
        if widgets::primary(ui, true, "Open another…").clicked() {
            desk.ask(Action::Open);
        }
    });
}
