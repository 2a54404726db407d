//! Paints a scene as pixels.

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Mask, Pixmap,
    PixmapPaint, Shader, SpreadMode, Stroke, Transform,
};

use crate::colour::Colour;
use crate::picture::{Picture, size_of};
use crate::scene::{Lettering, Mark, Paint, Scene};

fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("the sizes of images are limited")
}

/// The scene on a transparent ground.
pub(crate) fn painted(scene: &Scene, width: u32, height: u32, view: Transform) -> Pixmap {
    let mut pixels = blank(width, height);
    paint(scene, &mut pixels, view, None);
    pixels
}

pub(crate) fn paint_over(scene: &Scene, pixels: &mut Pixmap, view: Transform) {
    paint(scene, pixels, view, None);
}

fn paint(scene: &Scene, pixels: &mut Pixmap, view: Transform, clip: Option<&Mask>) {
    for mark in &scene.marks {
        match mark {
            Mark::Fill(path, paint, rule) => {
                pixels.fill_path(path, &brush(*paint), *rule, view, clip);
            }
            Mark::Stroke(path, paint, width) => {
                let stroke = Stroke {
                    width: *width,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                pixels.stroke_path(path, &brush(*paint), &stroke, view, clip);
            }
            Mark::Text(lettering) => paint_text(lettering, pixels, view, clip),
            Mark::Picture(picture, place) => {
                paint_picture(picture, pixels, view.pre_concat(*place), clip);
            }
            Mark::Transformed(place, inner) => paint(inner, pixels, view.pre_concat(*place), clip),
            Mark::Clipped(path, inner) => {
                let mut mask = Mask::new(pixels.width(), pixels.height());
                if let Some(mask) = &mut mask {
                    mask.fill_path(path, FillRule::Winding, true, view);
                }
                paint(inner, pixels, view, mask.as_ref());
            }
        }
    }
}

/// Makes all that lies outside the path transparent.
pub(crate) fn cut_out(pixels: &mut Pixmap, outline: &tiny_skia::Path) {
    if let Some(mut mask) = Mask::new(pixels.width(), pixels.height()) {
        mask.fill_path(outline, FillRule::Winding, true, Transform::identity());
        pixels.apply_mask(&mask);
    }
}

fn paint_text(lettering: &Lettering, pixels: &mut Pixmap, view: Transform, clip: Option<&Mask>) {
    let brush = brush(lettering.colour.into());
    for (outline, place) in lettering.outlines() {
        pixels.fill_path(
            &outline,
            &brush,
            FillRule::Winding,
            view.pre_concat(place),
            clip,
        );
    }
}

fn paint_picture(picture: &Picture, pixels: &mut Pixmap, place: Transform, clip: Option<&Mask>) {
    match picture {
        Picture::Bitmap(bitmap) => {
            let level = bitmap.level(place.sx);
            let (whole, reduced) = (picture.size(), size_of(level));
            let place = place.pre_scale(whole.0 / reduced.0, whole.1 / reduced.1);
            let paint = PixmapPaint {
                quality: FilterQuality::Bilinear,
                ..PixmapPaint::default()
            };
            pixels.draw_pixmap(0, 0, level.as_ref(), &paint, place, clip);
        }
        Picture::Vector(tree) => {
            let mut layer = blank(pixels.width(), pixels.height());
            resvg::render(tree, place, &mut layer.as_mut());
            let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
            pixels.draw_pixmap(0, 0, layer.as_ref(), &paint, unmoved, clip);
        }
    }
}

fn brush(paint: Paint) -> tiny_skia::Paint<'static> {
    let convert = |Colour([red, green, blue, opacity])| {
        tiny_skia::Color::from_rgba8(red, green, blue, opacity)
    };
    let shader = match paint {
        Paint::Solid(colour) => Shader::SolidColor(convert(colour)),
        Paint::Blend([(from, first), (to, last)]) => {
            let stops = vec![
                GradientStop::new(0.0, convert(first)),
                GradientStop::new(1.0, convert(last)),
            ];
            let (spread, unmoved) = (SpreadMode::Pad, Transform::identity());
            LinearGradient::new(from.into(), to.into(), stops, spread, unmoved)
                .unwrap_or(Shader::SolidColor(convert(first)))
        }
    };
    tiny_skia::Paint {
        shader,
        ..tiny_skia::Paint::default()
    }
}
