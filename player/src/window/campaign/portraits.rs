//! People and places as textures. They are small enough to be drawn at once.

use std::collections::HashMap;

use egui::{Color32, Rect, TextureHandle, Ui};
use evc_render::Renderer;

use crate::campaign::Story;

#[derive(Default)]
pub(super) struct Portraits {
    textures: HashMap<(String, Cut, u32), TextureHandle>,
    colours: HashMap<String, Color32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cut {
    Disc,
    /// The figure alone, in white.
    Motif,
}

impl Portraits {
    pub fn texture(
        &mut self,
        ui: &Ui,
        renderer: &Renderer,
        (name, cut): (&str, Cut),
        width: f32,
    ) -> &TextureHandle {
        // Few sizes, or else resizing the window would draw them all again and again.
        let size = ((width * ui.pixels_per_point()) as u32).next_power_of_two();
        self.textures
            .entry((name.to_owned(), cut, size))
            .or_insert_with(|| {
                let portrait = renderer.portrait(name);
                let image = match cut {
                    Cut::Disc => portrait.draw(size),
                    Cut::Motif => portrait.draw_motif(size),
                };
                evc_ui::upload(ui.ctx(), &image)
            })
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        renderer: &Renderer,
        picture: (&str, Cut),
        rect: Rect,
        tint: Color32,
    ) {
        if ui.is_rect_visible(rect) {
            let texture = self.texture(ui, renderer, picture, rect.width());
            egui::Image::new(texture).tint(tint).paint_at(ui, rect);
        }
    }

    pub fn colour(&mut self, renderer: &Renderer, name: &str) -> Color32 {
        *self.colours.entry(name.to_owned()).or_insert_with(|| {
            let [red, green, blue] = renderer.portrait(name).colour();
            Color32::from_rgb(red, green, blue)
        })
    }
}

/// The name by which somebody is drawn.
pub(super) fn likeness<'a>(story: &'a Story, name: &'a str) -> &'a str {
    let opponent = story.opponent(name);
    opponent
        .and_then(|it| it.portrait.as_deref())
        .unwrap_or(name)
}
