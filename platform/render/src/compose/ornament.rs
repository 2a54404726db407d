//! The small things that all parts of a face use: symbols, discs and single lines of words.

use std::sync::Arc;

use crate::colour::{Colour, WHITE};
use crate::geometry::{Area, Point, circle};
use crate::icons::{self, Emblem, Symbol};
use crate::picture::Picture;
use crate::scene::{Lettering, Mark, Paint, Scene};
use crate::text::{Family, Paragraph, Placed, Run, Style};

/// The room between the letters of a label in capitals, in ems.
const TRACKING: f32 = 0.06;

/// A line of bold words that is never broken.
pub(super) struct Label {
    runs: Vec<Run>,
    size: f32,
    cap_height: f32,
}

impl Label {
    pub fn new(words: &str, family: &Family, size: f32) -> Self {
        let words = words.replace(char::is_whitespace, " ");
        Self {
            runs: family.shape(&words, Style::BOLD),
            size,
            cap_height: family.main_font(Style::BOLD).cap_height(),
        }
    }

    pub fn capitals(words: &str, family: &Family, size: f32) -> Self {
        let mut label = Self::new(&words.to_uppercase(), family, size);
        for glyph in label.runs.iter_mut().flat_map(|run| &mut run.glyphs) {
            glyph.advance += if glyph.advance > 0.0 { TRACKING } else { 0.0 };
        }
        label
    }

    pub fn width(&self) -> f32 {
        self.runs.iter().map(Run::width).sum::<f32>() * self.size
    }

    /// Shrinks it if it is wider.
    pub fn within(mut self, width: f32) -> Self {
        self.size *= (width.max(1.0) / self.width().max(1.0)).min(1.0);
        self
    }

    pub fn draw_centred(self, scene: &mut Scene, (x, y): Point, colour: Colour) {
        let left = x - self.width() / 2.0;
        self.draw_from(scene, (left, y), colour);
    }

    /// `y` is the middle of its capitals.
    pub fn draw_from(self, scene: &mut Scene, (mut x, y): Point, colour: Colour) {
        for run in self.runs {
            let origin = (x, y + self.size * self.cap_height / 2.0);
            x += run.width() * self.size;
            scene.marks.push(Mark::Text(Lettering {
                run: Arc::new(run),
                origin,
                size: self.size,
                colour,
            }));
        }
    }
}

pub(super) fn paragraph(scene: &mut Scene, text: &Paragraph, family: &Family, colour: Colour) {
    for placed in text.placed() {
        match placed {
            Placed::Run(run, origin, size) => scene.marks.push(Mark::Text(Lettering {
                run,
                origin,
                size,
                colour,
            })),
            Placed::Icon(icon, centre, size) => emblem(scene, &icon, family, centre, size),
        }
    }
}

pub(super) fn symbol(
    scene: &mut Scene,
    symbol: &Symbol,
    family: &Family,
    area: Area,
    paint: Paint,
) {
    match symbol {
        Symbol::BuiltIn(icon) => {
            let place = area.centring((icons::GRID, icons::GRID), area.width() / icons::GRID);
            scene.fill(icon.path().and_then(|path| path.transform(place)), paint);
        }
        Symbol::File(asset) => {
            if let Ok(picture) = Picture::of(asset) {
                picture_symbol(scene, picture, area, paint);
            }
        }
        Symbol::Letters(letters) => {
            let label = Label::new(letters, family, area.height() * 0.95).within(area.width());
            let (Paint::Solid(colour) | Paint::Blend([(_, colour), _])) = paint;
            label.draw_centred(scene, area.centre(), colour);
        }
    }
}

/// A black SVG takes the paint. Any other picture keeps its own colours.
fn picture_symbol(scene: &mut Scene, picture: Arc<Picture>, area: Area, paint: Paint) {
    let size = picture.size();
    let place = area.centring(size, (area.width() / size.0).min(area.height() / size.1));
    let Some(shapes) = picture.stencil() else {
        return scene.marks.push(Mark::Picture(picture, place));
    };
    for (outline, rule) in shapes {
        (scene.marks).extend(
            outline
                .transform(place)
                .map(|path| Mark::Fill(path, paint, rule)),
        );
    }
}

pub(super) fn emblem(
    scene: &mut Scene,
    emblem: &Emblem,
    family: &Family,
    centre: Point,
    size: f32,
) {
    let ink = match emblem.colour.brightness() > 0.62 {
        true => emblem.colour.darker(0.82),
        false => WHITE,
    };
    scene.fill(circle(centre, size / 2.0), emblem.colour);
    let area = Area::around(centre, size * 0.74, size * 0.74);
    symbol(scene, &emblem.symbol, family, area, ink.into());
}
