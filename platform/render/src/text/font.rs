//! One font, with the words that it has shaped and the outlines that it has read.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use evc_looks::Asset;
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Tag};
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer, script};

use crate::cache::Cache;
use crate::geometry::Point;

const CACHED_WORDS: usize = 20_000;
const CACHED_OUTLINES: usize = 2_000;
const CACHED_FONT_FILES: usize = 8;

/// A clone is another handle.
#[derive(Clone)]
pub(crate) struct Font(Arc<Loaded>);

enum Source {
    BuiltIn(&'static [u8], Box<rustybuzz::Face<'static>>),
    File(Asset),
}

struct Loaded {
    source: Source,
    /// For a variable font.
    weight: Option<f32>,
    /// Of the capitals, in ems.
    cap_height: f32,
    latin_plan: OnceLock<ShapePlan>,
    words: Cache<String, Arc<[Glyph]>>,
    outlines: Cache<u16, Option<Arc<Path>>>,
}

/// Letters in one font.
pub(crate) struct Run {
    pub font: Font,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

/// Lengths are in ems.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
    pub offset: Point,
    /// The bytes of the run's text that it stands for.
    pub letters: Range<usize>,
}

impl Run {
    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }
}

impl Font {
    pub fn built_in(bytes: &'static [u8], weight: Option<f32>) -> Self {
        let mut face = rustybuzz::Face::from_slice(bytes, 0).expect("the built-in fonts are whole");
        if let Some(weight) = weight {
            face.set_variation(Tag::from_bytes(b"wght"), weight);
        }
        let cap_height = cap_height(&face);
        Self::new(Source::BuiltIn(bytes, Box::new(face)), weight, cap_height)
    }

    /// None if it is no TrueType or OpenType font with outlines.
    pub fn of_file(asset: &Asset) -> Option<Self> {
        static FILES: LazyLock<Cache<u64, Option<Font>>> =
            LazyLock::new(|| Cache::new(CACHED_FONT_FILES));
        FILES.get(&asset.digest(), || {
            let face = rustybuzz::Face::from_slice(asset.bytes(), 0)?;
            let tables = face.tables();
            let has_outlines = tables.glyf.is_some() || tables.cff.is_some();
            has_outlines.then(|| Self::new(Source::File(asset.clone()), None, cap_height(&face)))
        })
    }

    fn new(source: Source, weight: Option<f32>, cap_height: f32) -> Self {
        Self(Arc::new(Loaded {
            source,
            weight,
            cap_height,
            latin_plan: OnceLock::new(),
            words: Cache::new(CACHED_WORDS),
            outlines: Cache::new(CACHED_OUTLINES),
        }))
    }

    pub fn cap_height(&self) -> f32 {
        self.0.cap_height
    }

    /// The same font, to be embedded.
    pub fn for_pdf(&self) -> Option<krilla::text::Font> {
        let data = match &self.0.source {
            Source::BuiltIn(bytes, _) => (*bytes).into(),
            Source::File(asset) => asset.bytes().to_vec().into(),
        };
        let axis = |weight| (krilla::text::Tag::new(b"wght"), weight);
        krilla::text::Font::new_variable(data, 0, self.0.weight.map(axis).as_slice())
    }

    fn face(&self) -> Cow<'_, rustybuzz::Face<'_>> {
        match &self.0.source {
            Source::BuiltIn(_, face) => Cow::Borrowed(face),
            Source::File(asset) => Cow::Owned(
                rustybuzz::Face::from_slice(asset.bytes(), 0).expect("it was read before"),
            ),
        }
    }

    /// A letter that the font lacks becomes glyph 0.
    pub fn shape(&self, text: &str) -> Run {
        Run {
            font: self.clone(),
            text: text.to_owned(),
            glyphs: self.0.words.get(text, || self.glyphs(text)).to_vec(),
        }
    }

    fn glyphs(&self, text: &str) -> Arc<[Glyph]> {
        let face = self.face();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let shaped = if text.is_ascii() {
            // Making a plan takes far longer than shaping a word with it.
            let plan = (self.0.latin_plan).get_or_init(|| {
                ShapePlan::new(
                    &face,
                    Direction::LeftToRight,
                    Some(script::LATIN),
                    None,
                    &[],
                )
            });
            buffer.set_direction(Direction::LeftToRight);
            buffer.set_script(script::LATIN);
            rustybuzz::shape_with_plan(&face, plan, buffer)
        } else {
            rustybuzz::shape(&face, &[], buffer)
        };
        let infos = shaped.glyph_infos();
        let mut starts: Vec<usize> = infos.iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let em = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyphs = (infos.iter().zip(shaped.glyph_positions())).map(|(info, place)| {
            let start = info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start));
            Glyph {
                id: info.glyph_id as u16,
                advance: em(place.x_advance),
                offset: (em(place.x_offset), em(place.y_offset)),
                letters: start..end.copied().unwrap_or(text.len()),
            }
        });
        glyphs.collect()
    }

    /// In ems, with y going down.
    pub fn outline(&self, glyph: u16) -> Option<Arc<Path>> {
        self.0.outlines.get(&glyph, || {
            let (face, mut pen) = (self.face(), Pen(PathBuilder::new()));
            face.outline_glyph(GlyphId(glyph), &mut pen)?;
            let scale = 1.0 / face.units_per_em() as f32;
            let outline = pen.0.finish()?;
            (outline.transform(Transform::from_scale(scale, -scale))).map(Arc::new)
        })
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn cap_height(face: &rustybuzz::Face<'_>) -> f32 {
    let stated = face.capital_height().filter(|&height| height > 0);
    stated.map_or(0.7, |height| f32::from(height) / face.units_per_em() as f32)
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
