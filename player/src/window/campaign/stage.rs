//! What every screen is drawn with, and the pictures that they have in common.

use egui::{
    Color32, FontId, Id, Rect, Response, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use evc_render::Renderer;
use evc_table::window::paint::{self, LARGE_WIDTH, TARGET};
use evc_ui::Faces;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use super::portraits::{Cut, Portraits, likeness};
use super::wishes::Wish;
use crate::campaign::{Campaign, Story};

/// For what the player does not have yet.
pub(super) const DIMMED: Color32 = Color32::from_gray(105);

pub(super) struct Stage<'a> {
    pub campaign: &'a Campaign,
    pub renderer: &'a Renderer,
    pub faces: &'a mut Faces,
    pub portraits: &'a mut Portraits,
    pub wishes: Vec<Wish>,
}

impl<'a> Stage<'a> {
    pub fn story(&self) -> &'a Story {
        self.campaign.story()
    }

    pub fn ask(&mut self, wish: Wish) {
        self.wishes.push(wish);
    }

    pub fn colour_of(&mut self, name: &str) -> Color32 {
        self.portraits
            .colour(self.renderer, likeness(self.story(), name))
    }

    pub fn paint_portrait(
        &mut self,
        ui: &Ui,
        name: &str,
        rect: Rect,
        tint: Color32,
        ring: Color32,
    ) {
        let (centre, radius) = (rect.center(), rect.width() / 2.0);
        ui.painter().circle_filled(
            centre + vec2(0.0, 2.0),
            radius + 3.0,
            Color32::from_black_alpha(90),
        );
        self.portraits.paint(
            ui,
            self.renderer,
            (likeness(self.story(), name), Cut::Disc),
            rect,
            tint,
        );
        ui.painter()
            .circle_stroke(centre, radius - 0.5, (1.0 + radius / 24.0, ring));
    }

    pub fn portrait(&mut self, ui: &mut Ui, name: &str, size: f32) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint_portrait(ui, name, rect, Color32::WHITE, paint::FAINT);
    }

    pub fn paint_motif(&mut self, ui: &Ui, name: &str, rect: Rect, tint: Color32) {
        self.portraits.paint(
            ui,
            self.renderer,
            (likeness(self.story(), name), Cut::Motif),
            rect,
            tint,
        );
    }

    /// A seal with its holder's figure, or the empty place for it.
    pub fn paint_stamp(&mut self, ui: &Ui, holder: &str, rect: Rect, is_held: bool) {
        const SCALLOPS: u8 = 14;
        let (centre, radius) = (rect.center(), rect.width() / 2.0);
        let (wax, ink) = match is_held {
            true => (TARGET, Color32::from_rgb(0x4A, 0x2A, 0x05)),
            false => (palette(ui).raised, Color32::from_gray(95)),
        };
        for scallop in 0..SCALLOPS {
            let way =
                Vec2::angled(std::f32::consts::TAU * f32::from(scallop) / f32::from(SCALLOPS));
            ui.painter()
                .circle_filled(centre + way * radius * 0.8, radius * 0.2, wax);
        }
        ui.painter().circle_filled(centre, radius * 0.84, wax);
        self.paint_motif(ui, holder, rect.shrink(radius * 0.42), ink);
    }

    pub fn card_size(&self, width: f32) -> Vec2 {
        vec2(width, width / self.renderer.aspect_ratio()).round()
    }

    pub fn paint_card(&mut self, ui: &Ui, place: Id, name: &str, rect: Rect, tint: Color32) {
        let face = match self.renderer.rules().find_card(name) {
            Some(card) => self.renderer.face(card),
            None => self.renderer.back(),
        };
        self.faces.paint(ui, place.with(name), &face, rect, tint);
    }

    /// A face that is shown large while it is pointed at.
    pub fn card(&mut self, ui: &mut Ui, name: &str, width: f32, tint: Color32) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.card_size(width), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        self.paint_card(ui, response.id, name, rect, tint);
        self.enlarge(response, name, &[])
    }

    pub fn enlarge(&mut self, response: Response, name: &str, notes: &[String]) -> Response {
        response.on_hover_ui(|ui| {
            ui.set_width(LARGE_WIDTH);
            let (_, rect) = ui.allocate_space(self.card_size(LARGE_WIDTH));
            self.paint_card(ui, Id::unique("enlarged"), name, rect, Color32::WHITE);
            notes
                .iter()
                .for_each(|note| drop(widgets::caption(ui, note)));
        })
    }

    pub fn money(&self, ui: &mut Ui, money: u64, size: f32) {
        let mut words = egui::text::LayoutJob::default();
        let mut add = |text: &str, gap: f32, font: FontId| {
            let mut format = egui::TextFormat::simple(font, TARGET);
            format.valign = egui::Align::Center;
            words.append(text, gap, format);
        };
        add(
            &Icon::Coins.unicode().to_string(),
            0.0,
            theme::icons(size + 2.0),
        );
        add(&self.story().price(money), size * 0.4, theme::strong(size));
        ui.label(words);
    }
}

pub(super) fn title(text: &str, size: f32) -> RichText {
    RichText::new(text)
        .font(theme::strong(size))
        .color(Color32::WHITE)
}

/// A column in the middle, which is at most this wide.
pub(super) fn column<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let rest = ui.available_rect_before_wrap();
    let rect = rest.shrink2(vec2(((rest.width() - width) / 2.0).max(0.0), 0.0));
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), contents)
        .inner
}

/// Tiles in rows, of which only those in view are laid out. `height` is a tile's for its width.
pub(super) fn grid<T>(
    ui: &mut Ui,
    tiles: &[T],
    least_width: f32,
    height: impl Fn(f32) -> f32,
    mut tile: impl FnMut(&mut Ui, &T, f32),
) {
    const GAP: f32 = 14.0;
    let room = ui.available_width() - GAP;
    let columns = (room / (least_width + GAP)).max(1.0) as usize;
    let width = (room / columns as f32 - GAP).floor();
    let size = vec2(width, height(width));
    let area = egui::ScrollArea::vertical().auto_shrink(false);
    area.show_viewport(ui, |ui, view| {
        let (step, rows) = (size + Vec2::splat(GAP), tiles.len().div_ceil(columns));
        let (_, whole) = ui.allocate_space(vec2(room, step.y * rows as f32 + GAP));
        let first = ((view.top() - GAP) / step.y) as usize * columns;
        let count = ((view.height() / step.y) as usize + 2) * columns;
        for (index, item) in tiles.iter().enumerate().skip(first).take(count) {
            let cell = vec2((index % columns) as f32, (index / columns) as f32);
            let rect = Rect::from_min_size(whole.min + Vec2::splat(GAP / 2.0) + cell * step, size);
            let builder = egui::UiBuilder::new()
                .max_rect(rect)
                .scope_id(ui.scope_id().with(index));
            tile(&mut ui.new_child(builder), item, width);
        }
    });
}
