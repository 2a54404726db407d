//! Paints a scene into a PDF, where shapes and letters stay vectors.

use std::collections::HashMap;

use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Size};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineJoin, LinearGradient, SpreadMethod, Stop, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{FillRule as Rule, Path, PathSegment, Transform};

use crate::colour::Colour;
use crate::picture::{Bitmap, Picture};
use crate::scene::{Lettering, Mark, Paint, Scene};
use crate::text::Font;

/// One for a document, which then holds each font and each picture once.
#[derive(Default)]
pub(crate) struct Painter {
    fonts: Vec<(Font, Option<krilla::text::Font>)>,
    /// By the picture's digest and the width that is kept.
    images: HashMap<(u64, u32), Image>,
}

impl Painter {
    /// `dots` is how many dots of the printed card one unit of the scene is.
    pub fn paint(&mut self, scene: &Scene, surface: &mut Surface<'_>, dots: f32) {
        for mark in &scene.marks {
            match mark {
                Mark::Fill(path, paint, rule) => fill(surface, path, *paint, *rule),
                Mark::Stroke(path, paint, width) => stroke(surface, path, *paint, *width),
                Mark::Text(lettering) => self.paint_text(lettering, surface),
                Mark::Picture(picture, place) => {
                    surface.push_transform(&transform(*place));
                    self.paint_picture(picture, surface, dots * place.sx);
                    surface.pop();
                }
                Mark::Transformed(place, inner) => {
                    surface.push_transform(&transform(*place));
                    self.paint(inner, surface, dots * place.sx);
                    surface.pop();
                }
                Mark::Clipped(path, inner) => self.paint_within(path, inner, surface, dots),
            }
        }
    }

    pub fn paint_within(
        &mut self,
        clip: &Path,
        scene: &Scene,
        surface: &mut Surface<'_>,
        dots: f32,
    ) {
        if let Some(clip) = convert(clip) {
            surface.push_clip_path(&clip, &FillRule::NonZero);
            self.paint(scene, surface, dots);
            surface.pop();
        }
    }

    fn paint_text(&mut self, lettering: &Lettering, surface: &mut Surface<'_>) {
        let Lettering { run, size, .. } = lettering;
        let Some(font) = self.embedded(&run.font) else {
            for (outline, place) in lettering.outlines() {
                surface.push_transform(&transform(place));
                fill(surface, &outline, lettering.colour.into(), Rule::Winding);
                surface.pop();
            }
            return;
        };
        let glyphs = run.glyphs.iter().map(|glyph| {
            let (id, (x, y)) = (GlyphId::new(glyph.id.into()), glyph.offset);
            KrillaGlyph::new(id, glyph.advance, x, y, 0.0, glyph.letters.clone(), None)
        });
        let start = geom::Point::from_xy(lettering.origin.0, lettering.origin.1);
        set_fill(surface, lettering.colour.into(), Rule::Winding);
        surface.draw_glyphs(
            start,
            &glyphs.collect::<Vec<_>>(),
            font,
            &run.text,
            *size,
            false,
        );
    }

    fn embedded(&mut self, font: &Font) -> Option<krilla::text::Font> {
        if let Some((_, embedded)) = self.fonts.iter().find(|(known, _)| known == font) {
            return embedded.clone();
        }
        let embedded = font.for_pdf();
        self.fonts.push((font.clone(), embedded.clone()));
        embedded
    }

    fn paint_picture(&mut self, picture: &Picture, surface: &mut Surface<'_>, scale: f32) {
        let (width, height) = picture.size();
        let Some(size) = Size::from_wh(width, height) else {
            return;
        };
        match picture {
            Picture::Bitmap(bitmap) => surface.draw_image(self.image(bitmap, scale), size),
            Picture::Vector(tree) => drop(surface.draw_svg(tree, size, SvgSettings::default())),
        }
    }

    fn image(&mut self, bitmap: &Bitmap, scale: f32) -> Image {
        let level = bitmap.level(scale);
        let (width, height) = (level.width(), level.height());
        let make = || {
            // A much larger one would only make the file slow to open.
            let is_kept = bitmap.is_plain_jpeg && width * 2 >= bitmap.pixels().width();
            let jpeg =
                is_kept.then(|| Image::from_jpeg(bitmap.source.bytes().to_vec().into(), true));
            (jpeg.and_then(Result::ok)).unwrap_or_else(|| {
                Image::from_rgba8(level.clone().take_demultiplied(), width, height)
            })
        };
        let key = (bitmap.source.digest(), width);
        self.images.entry(key).or_insert_with(make).clone()
    }
}

pub(crate) fn transform(place: Transform) -> geom::Transform {
    geom::Transform::from_row(place.sx, place.ky, place.kx, place.sy, place.tx, place.ty)
}

fn fill(surface: &mut Surface<'_>, path: &Path, paint: Paint, rule: Rule) {
    if let Some(path) = convert(path) {
        set_fill(surface, paint, rule);
        surface.draw_path(&path);
    }
}

fn set_fill(surface: &mut Surface<'_>, paint: Paint, rule: Rule) {
    let (paint, opacity) = brush(paint);
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint,
        opacity,
        rule: match rule {
            Rule::Winding => FillRule::NonZero,
            Rule::EvenOdd => FillRule::EvenOdd,
        },
    }));
}

fn stroke(surface: &mut Surface<'_>, path: &Path, paint: Paint, width: f32) {
    let (paint, opacity) = brush(paint);
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint,
        opacity,
        width,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
    if let Some(path) = convert(path) {
        surface.draw_path(&path);
    }
}

fn brush(paint: Paint) -> (krilla::paint::Paint, NormalizedF32) {
    let split = |Colour([red, green, blue, opacity])| {
        let opacity = NormalizedF32::new(f32::from(opacity) / 255.0);
        (
            rgb::Color::new(red, green, blue),
            opacity.unwrap_or(NormalizedF32::ONE),
        )
    };
    let [((x1, y1), first), ((x2, y2), last)] = match paint {
        Paint::Solid(colour) => return (split(colour).0.into(), split(colour).1),
        Paint::Blend(ends) => ends,
    };
    // An opacity that varies needs a soft mask, which printers are slow with.
    let shared = Some(split(first).1).filter(|&opacity| opacity == split(last).1);
    let stop = |offset, colour| Stop {
        offset,
        color: split(colour).0.into(),
        opacity: shared.map_or(split(colour).1, |_| NormalizedF32::ONE),
    };
    let gradient = LinearGradient {
        x1,
        y1,
        x2,
        y2,
        transform: geom::Transform::identity(),
        spread_method: SpreadMethod::Pad,
        stops: vec![
            stop(NormalizedF32::ZERO, first),
            stop(NormalizedF32::ONE, last),
        ],
        anti_alias: false,
    };
    (gradient.into(), shared.unwrap_or(NormalizedF32::ONE))
}

fn convert(path: &Path) -> Option<geom::Path> {
    let mut builder = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => builder.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => {
                builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}
