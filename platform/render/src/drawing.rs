//! Measures a face, and draws it as pixels.

use std::sync::{Arc, LazyLock};

use evc_looks::Fit;
use evc_terms::names;
use resvg::tiny_skia::{Pixmap, Transform};

use crate::cache::Cache;
use crate::face::{Face, MAX_WIDTH, Side};
use crate::geometry::Area;
use crate::paint::pixels;
use crate::picture::Picture;
use crate::text::{Span, Style};
use crate::{Image, compose, picture};

/// A narrower image is drawn at twice the size and reduced, which keeps small letters even.
const FINE_WIDTH: u32 = 260;
/// An eighth of an inch, as cards are cut.
const CORNER_RADIUS: f32 = 37.5;
/// Room for the grounds of a few large faces.
const GROUND_BYTES: usize = 4 << 20;

impl Face {
    /// Measures the words, and draws nothing.
    pub fn fit(&self) -> Fit {
        compose::fit(self)
    }

    /// For the screen: with round corners, and at most 4096 pixels wide.
    pub fn draw(&self, width: u32) -> Image {
        let width = width.clamp(1, MAX_WIDTH);
        let scale = width as f32 / self.stock.width as f32;
        let height = ((self.stock.height as f32 * scale).round() as u32).max(1);
        let reduced = (width < FINE_WIDTH).then(|| self.on_known_ground(width * 2, height * 2));
        let mut pixels = (reduced.as_ref().and_then(picture::halved))
            .unwrap_or_else(|| self.on_known_ground(width, height));
        let whole = Area::new(0.0, 0.0, width as f32, height as f32);
        if let Some(outline) = whole.rounded(CORNER_RADIUS * scale) {
            pixels::cut_out(&mut pixels, &outline);
        }
        Image::of(pixels)
    }

    /// As [`Self::pixels`]. The ground takes most of the time, and stays the same as text is typed.
    fn on_known_ground(&self, width: u32, height: u32) -> Pixmap {
        static GROUNDS: LazyLock<Cache<(Face, u32), Arc<Pixmap>>> =
            LazyLock::new(|| Cache::new(GROUND_BYTES));
        let mut bare = self.clone();
        if let Side::Front(front) = &mut bare.side {
            let has_text = !front.text.is_empty();
            front.text = Vec::from_iter(has_text.then(|| Span::plain("", Style::BOLD)));
        }
        let card = compose::card_area(self);
        let view =
            Transform::from_scale(width as f32 / card.width(), height as f32 / card.height());
        let paint = || Arc::new(pixels::painted(&compose::ground(self), width, height, view));
        let ground = GROUNDS.get_weighed(&(bare, width), paint, |ground| ground.data().len());
        let mut pixels = Arc::unwrap_or_clone(ground);
        pixels::paint_over(&compose::foreground(self), &mut pixels, view);
        pixels
    }

    pub(crate) fn flaws(&self) -> Vec<String> {
        let (fit, mut flaws) = (self.fit(), Vec::new());
        if fit.name_overflows {
            flaws.push("its name does not fit".to_owned());
        }
        if fit.lines_over > 0 {
            let lines = names::counted(fit.lines_over, "line");
            flaws.push(format!(
                "its text is {lines} too long, even at the smallest size"
            ));
        }
        if !fit.missing.is_empty() {
            flaws.push(format!("no font has {}", fit.missing_in_words()));
        }
        if let Side::Front(front) = &self.side
            && let Some(cause) = front.art.as_ref().and_then(Picture::damage)
        {
            flaws.push(format!("its art cannot be drawn: {cause}"));
        }
        flaws
    }

    /// Opaque, with square corners. `bleed` is what is added to the width and to the height, around
    /// a card that stays the same pixel for pixel.
    pub(crate) fn pixels(&self, width: u32, height: u32, bleed: u32) -> Pixmap {
        let (scene, card) = compose::scene(self);
        let margin = (bleed / 2) as f32;
        let view = Transform::from_translate(margin, margin)
            .pre_scale(width as f32 / card.width(), height as f32 / card.height());
        pixels::painted(&scene, width + bleed, height + bleed, view)
    }
}

#[cfg(test)]
mod tests {
    use evc_looks::Layout;

    use super::*;
    use crate::face::Front;
    use crate::text::Family;

    #[test]
    fn a_face_on_a_remembered_ground_is_the_face_drawn_whole() {
        let layout = Layout::default();
        for (text, seed) in [
            ("Draw a card.", 1),
            ("Draw 2 cards.", 1),
            ("Draw 2 cards.", 777),
        ] {
            let face = Face {
                stock: layout.stock,
                title_family: Family::new(&layout, layout.title_font),
                text_family: Family::new(&layout, layout.text_font),
                side: Side::Front(Box::new(Front {
                    text: vec![Span::plain(text, Style::BOLD)],
                    seed,
                    ..Front::default()
                })),
            };
            assert!(
                face.on_known_ground(150, 210) == face.pixels(150, 210, 0),
                "{text}"
            );
        }
    }
}
