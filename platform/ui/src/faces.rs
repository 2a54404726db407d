//! Card faces as textures. They are drawn on a worker's thread, and only those that are in view.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Context, Rect, RichText, Sense, Shadow, TextureHandle, TextureId,
    TextureOptions, Ui, pos2, vec2,
};
use evc_host::threads::{Wake, Worker};
use evc_render::{Face, Image, Renderer};
use evc_terms::markup;

use crate::theme::palette;
use crate::widgets;

/// Past this, the faces that were seen longest ago are forgotten.
const MAX_PIXELS: usize = 16 << 20;

/// A face's fingerprint, and a width in pixels.
type Key = (u64, u32);

pub struct Faces {
    painter: Worker<Vec<(Key, Face)>, (Key, Image)>,
    /// With the frame in which each was last shown.
    textures: HashMap<Key, (TextureHandle, u64)>,
    /// What each place showed last, which it goes on showing until its new face is ready.
    shown: HashMap<egui::Id, Key>,
    wanted: Vec<(Key, Face)>,
    requested: Vec<Key>,
    /// By name and colour.
    icons: HashMap<(String, [u8; 3], u32), TextureHandle>,
    frame: u64,
}

impl Faces {
    pub fn new(wake: &Wake) -> Self {
        let painter = Worker::start(wake, |faces: Vec<(Key, Face)>, outbox| {
            for (key, face) in faces.into_iter().take_while(|_| !outbox.is_outdated()) {
                outbox.send((key, face.draw(key.1)));
            }
        });
        Self {
            painter,
            textures: HashMap::new(),
            shown: HashMap::new(),
            wanted: Vec::new(),
            requested: Vec::new(),
            icons: HashMap::new(),
            frame: 0,
        }
    }

    pub fn begin_frame(&mut self, context: &Context) {
        self.frame += 1;
        for (key, image) in self.painter.replies() {
            self.textures
                .insert(key, (upload(context, &image), self.frame));
        }
    }

    pub fn end_frame(&mut self) {
        let mut wanted = std::mem::take(&mut self.wanted);
        let is_new = wanted.iter().any(|(key, _)| !self.requested.contains(key));
        if is_new {
            wanted.sort_by_key(|((_, width), _)| std::cmp::Reverse(*width));
            self.requested = wanted.iter().map(|(key, _)| *key).collect();
            self.painter.request(wanted);
        } else if wanted.is_empty() {
            self.requested.clear();
        }
        self.forget_old();
    }

    fn forget_old(&mut self) {
        let area =
            |(texture, _): &(TextureHandle, u64)| texture.resolution().iter().product::<usize>();
        while self.textures.values().map(area).sum::<usize>() > MAX_PIXELS {
            let oldest = self.textures.iter().min_by_key(|(_, (_, frame))| *frame);
            let Some((&key, _)) = oldest.filter(|(_, (_, frame))| *frame < self.frame) else {
                return;
            };
            self.textures.remove(&key);
            self.shown.retain(|_, shown| *shown != key);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    /// `place` is the same from frame to frame for one spot in the window.
    pub fn paint(&mut self, ui: &Ui, place: egui::Id, face: &Face, rect: Rect, tint: Color32) {
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point());
        self.paint_scaled(ui, place, (face, rect.width()), rect, tint);
    }

    /// The face is drawn at one width and stretched, so a card that grows is not drawn anew.
    pub fn paint_scaled(
        &mut self,
        ui: &Ui,
        place: egui::Id,
        (face, width): (&Face, f32),
        rect: Rect,
        tint: Color32,
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let scale = ui.pixels_per_point();
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, scale);
        let radius = (rect.width() * 0.05) as u8;
        let shadow = Shadow {
            offset: [0, (radius / 4 + 1) as i8],
            blur: radius + 2,
            spread: 0,
            color: Color32::from_black_alpha(60),
        };
        ui.painter().add(shadow.as_shape(rect, radius));
        match self.texture(place, face, (width * scale).round() as u32) {
            Some(texture) => ui.painter().image(texture, rect, WHOLE, tint),
            None => ui.painter().rect_filled(rect, radius, palette(ui).raised),
        };
    }

    fn texture(&mut self, place: egui::Id, face: &Face, width: u32) -> Option<TextureId> {
        let key = (face.fingerprint(), width);
        if self.textures.contains_key(&key) {
            self.shown.insert(place, key);
        } else {
            if self.wanted.iter().all(|(other, _)| *other != key) {
                self.wanted.push((key, face.clone()));
            }
            // Meanwhile the same face at another width serves.
            let others = self.textures.keys().filter(|other| other.0 == key.0);
            let nearest = others.min_by_key(|other| other.1.abs_diff(width));
            self.shown.extend(nearest.map(|&other| (place, other)));
        }
        let (texture, frame) = self.textures.get_mut(self.shown.get(&place)?)?;
        *frame = self.frame;
        Some(texture.id())
    }

    /// The disc of a kind or a tag. It is small enough to be drawn at once.
    pub fn paint_icon(&mut self, ui: &Ui, renderer: &Renderer, name: &str, rect: Rect) {
        let size = (rect.width() * ui.pixels_per_point() * 2.0).round() as u32;
        let entry = self
            .icons
            .entry((name.to_owned(), renderer.colour(name), size));
        let texture = entry.or_insert_with(|| upload(ui.ctx(), &renderer.icon(name, size)));
        ui.painter()
            .image(texture.id(), rect, WHOLE, Color32::WHITE);
    }

    /// Card text as a label, with its italics, bold and icons.
    pub fn marked_up(&mut self, ui: &mut Ui, renderer: &Renderer, text: &str) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
            for (words, look) in markup::runs(text) {
                if look.is_icon {
                    let (rect, _) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
                    self.paint_icon(ui, renderer, words, rect);
                    continue;
                }
                let words = if look.is_bold {
                    widgets::strong(words)
                } else {
                    RichText::new(words)
                };
                ui.label(if look.is_italic {
                    words.italics()
                } else {
                    words
                });
            }
        });
    }
}

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub fn upload(context: &Context, image: &Image) -> TextureHandle {
    let size = [image.width as usize, image.height as usize];
    let pixels = ColorImage::from_rgba_premultiplied(size, &image.rgba);
    context.load_texture("face", pixels, TextureOptions::LINEAR)
}
