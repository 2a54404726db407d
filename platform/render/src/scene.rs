//! A drawing as a list of marks, which becomes pixels or a PDF.

use std::sync::Arc;

use resvg::tiny_skia::{FillRule, Path, Transform};

use crate::colour::Colour;
use crate::geometry::{Area, Point};
use crate::picture::Picture;
use crate::text::Run;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    Solid(Colour),
    /// From one colour at one point to another at another.
    Blend([(Point, Colour); 2]),
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Solid(colour)
    }
}

impl Paint {
    pub fn down(area: Area, top: Colour, bottom: Colour) -> Self {
        Self::Blend([((0.0, area.top), top), ((0.0, area.bottom), bottom)])
    }

    /// The colours meet in the middle third.
    pub fn across(area: Area, [left, right]: [Colour; 2]) -> Self {
        let middle = area.inset(area.width() / 3.0);
        match left == right {
            true => Self::Solid(left),
            false => Self::Blend([((middle.left, 0.0), left), ((middle.right, 0.0), right)]),
        }
    }
}

pub(crate) enum Mark {
    Fill(Path, Paint, FillRule),
    /// With its width. Corners are rounded.
    Stroke(Path, Paint, f32),
    Text(Lettering),
    Picture(Arc<Picture>, Transform),
    /// Only what is inside the path shows. The scene holds no further clip.
    Clipped(Path, Scene),
    Transformed(Transform, Scene),
}

pub(crate) struct Lettering {
    pub run: Arc<Run>,
    /// Where its baseline begins.
    pub origin: Point,
    pub size: f32,
    pub colour: Colour,
}

impl Lettering {
    /// Each glyph that leaves ink, and where it goes.
    pub fn outlines(&self) -> impl Iterator<Item = (Arc<Path>, Transform)> {
        let ((mut pen, baseline), size) = (self.origin, self.size);
        self.run.glyphs.iter().filter_map(move |glyph| {
            let (x, y) = (
                pen + glyph.offset.0 * size,
                baseline - glyph.offset.1 * size,
            );
            pen += glyph.advance * size;
            let place = Transform::from_row(size, 0.0, 0.0, size, x, y);
            Some((self.run.font.outline(glyph.id)?, place))
        })
    }
}

/// An outline with no extent is `None`, and leaves no mark.
#[derive(Default)]
pub(crate) struct Scene {
    pub marks: Vec<Mark>,
}

impl Scene {
    pub fn fill(&mut self, outline: Option<Path>, paint: impl Into<Paint>) {
        (self.marks).extend(outline.map(|path| Mark::Fill(path, paint.into(), FillRule::Winding)));
    }

    pub fn stroke(&mut self, outline: Option<Path>, paint: impl Into<Paint>, width: f32) {
        (self.marks).extend(outline.map(|path| Mark::Stroke(path, paint.into(), width)));
    }

    pub fn clip(&mut self, outline: Option<Path>, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        draw(&mut inner);
        (self.marks).extend(outline.map(|path| Mark::Clipped(path, inner)));
    }

    pub fn transform(&mut self, transform: Transform, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        draw(&mut inner);
        self.marks.push(Mark::Transformed(transform, inner));
    }

    /// Scales the picture to fill the area. What sticks out is for the caller to clip.
    pub fn cover(&mut self, area: Area, picture: Arc<Picture>) {
        let size = picture.size();
        let scale = (area.width() / size.0).max(area.height() / size.1);
        (self.marks).push(Mark::Picture(picture, area.centring(size, scale)));
    }
}
