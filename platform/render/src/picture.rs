//! Decodes the PNG, JPEG and SVG files that a game carries.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use evc_looks::Asset;
use resvg::tiny_skia::{FillRule, FilterQuality, IntSize, Path, Pixmap, PixmapPaint, Transform};
use resvg::usvg;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::cache::Cache;
use crate::geometry::Point;
use crate::svg;

const MAX_PIXELS: u64 = 100_000_000;
/// A bitmap is halved while its shorter side is longer than this, which is ample for any card.
const MAX_KEPT_SIDE: u32 = 3000;
const CACHED_BYTES: usize = 128 << 20;
const CACHED_VERDICTS: usize = 50_000;
const JPEG_END: [u8; 2] = [0xFF, 0xD9];

type Decoded = Result<Arc<Picture>, String>;

pub(crate) enum Picture {
    Bitmap(Bitmap),
    Vector(Box<usvg::Tree>),
}

pub(crate) struct Bitmap {
    /// The picture, and then each time at half the size.
    levels: Vec<Pixmap>,
    pub source: Asset,
    /// The source is a JPEG that shows just these pixels, so a PDF can hold it as it is.
    pub is_plain_jpeg: bool,
}

impl Picture {
    /// The error says what is wrong with the file.
    pub fn of(asset: &Asset) -> Decoded {
        static DECODED: LazyLock<Cache<u64, Decoded>> = LazyLock::new(|| Cache::new(CACHED_BYTES));
        let weigh = |decoded: &Decoded| match decoded.as_deref() {
            Ok(Self::Bitmap(bitmap)) => bitmap.pixels().data().len(),
            _ => 1 << 18,
        };
        DECODED.get_weighed(&asset.digest(), || Self::decode(asset).map(Arc::new), weigh)
    }

    /// What is wrong with the file, if anything. It is remembered longer than the pixels are.
    pub fn damage(asset: &Asset) -> Option<String> {
        static JUDGED: LazyLock<Cache<u64, Option<String>>> =
            LazyLock::new(|| Cache::new(CACHED_VERDICTS));
        JUDGED.get(&asset.digest(), || read(asset.bytes()).err())
    }

    fn decode(asset: &Asset) -> Result<Self, String> {
        let bytes = asset.bytes();
        let (pixels, is_rgb_jpeg) = match read(bytes)? {
            Read::Pixels(pixels, is_rgb_jpeg) => (pixels, is_rgb_jpeg),
            Read::Vector(tree) => return Ok(Self::Vector(tree)),
        };
        let turned = upright(&pixels, orientation(bytes));
        let is_plain_jpeg = is_rgb_jpeg && turned.is_none();
        let mut levels = vec![turned.unwrap_or(pixels)];
        while let Some(half) = levels.last().and_then(halved) {
            levels.push(half);
        }
        levels.retain(|level| level.width().min(level.height()) <= MAX_KEPT_SIDE);
        Ok(Self::Bitmap(Bitmap {
            levels,
            source: asset.clone(),
            is_plain_jpeg,
        }))
    }

    /// See [`svg::stencil`].
    pub fn stencil(&self) -> Option<Vec<(Path, FillRule)>> {
        match self {
            Self::Bitmap(_) => None,
            Self::Vector(tree) => svg::stencil(tree),
        }
    }

    pub fn size(&self) -> Point {
        match self {
            Self::Bitmap(bitmap) => size_of(bitmap.pixels()),
            Self::Vector(tree) => (tree.size().width(), tree.size().height()),
        }
    }
}

impl Bitmap {
    pub fn pixels(&self) -> &Pixmap {
        &self.levels[0]
    }

    /// The smallest level that is at least as wide as the picture is shown.
    pub fn level(&self, scale: f32) -> &Pixmap {
        let shown = self.pixels().width() as f32 * scale;
        let mut levels = self.levels.iter().rev();
        (levels.find(|level| level.width() as f32 >= shown)).unwrap_or(self.pixels())
    }
}

pub(crate) fn size_of(pixels: &Pixmap) -> Point {
    (pixels.width() as f32, pixels.height() as f32)
}

pub(crate) fn halved(pixels: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(pixels.width() / 2, pixels.height() / 2)?;
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    let scale = Transform::from_scale(0.5, 0.5);
    half.draw_pixmap(0, 0, pixels.as_ref(), &paint, scale, None);
    Some(half)
}

enum Read {
    /// Also whether it is a JPEG whose colours are stored in the usual way.
    Pixels(Pixmap, bool),
    Vector(Box<usvg::Tree>),
}

fn read(bytes: &[u8]) -> Result<Read, String> {
    match bytes {
        [] => Err("its file could not be read".to_owned()),
        [0x89, b'P', b'N', b'G', ..] => Ok(Read::Pixels(decode_png(bytes)?, false)),
        [0xFF, 0xD8, ..] => decode_jpeg(bytes),
        _ => Ok(Read::Vector(Box::new(svg::read(bytes)?))),
    }
}

fn checked_size(width: u32, height: u32) -> Result<IntSize, String> {
    IntSize::from_wh(width, height)
        .filter(|_| u64::from(width) * u64::from(height) <= MAX_PIXELS)
        .ok_or_else(|| format!("it has {width} × {height} pixels, and the most is 100 million"))
}

fn decode_png(bytes: &[u8]) -> Result<Pixmap, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the PNG is damaged ({cause})");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let heading = decoder.read_header_info().map_err(|e| damaged(&e))?;
    checked_size(heading.width, heading.height)?;
    Pixmap::decode_png(bytes).map_err(|cause| damaged(&cause))
}

fn decode_jpeg(bytes: &[u8]) -> Result<Read, String> {
    let damaged =
        |cause: &dyn ToString| format!("the JPEG is damaged ({})", cause.to_string().trim());
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(|cause| damaged(&cause))?;
    // The decoder makes the best of half a file, but those who print it should know.
    let heading = decoder.inner_reader().position().unwrap_or(0) as usize;
    let scans = bytes.get(heading..).unwrap_or_default();
    if !scans.windows(2).rev().any(|pair| pair == JPEG_END) {
        return Err(damaged(&"it ends too soon"));
    }
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked_size(width as u32, height as u32)?;
    let samples = decoder.decode().map_err(|cause| damaged(&cause))?;
    let rgba = (samples.chunks_exact(3)).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], u8::MAX]);
    let pixels = Pixmap::from_vec(rgba.collect(), size);
    let pixels = pixels.ok_or_else(|| damaged(&"its colours cannot be read"))?;
    let is_rgb = decoder.input_colorspace() == Some(ColorSpace::YCbCr);
    Ok(Read::Pixels(pixels, is_rgb))
}

/// How the camera was held, from 1 to 8.
fn orientation(bytes: &[u8]) -> Option<u32> {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes));
    let exif = exif.ok()?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field.value.get_uint(0)
}

/// None if it is upright as it is.
fn upright(pixels: &Pixmap, orientation: Option<u32>) -> Option<Pixmap> {
    let (width, height) = size_of(pixels);
    let [a, b, c, d, x, y] = match orientation? {
        2 => [-1.0, 0.0, 0.0, 1.0, width, 0.0],
        3 => [-1.0, 0.0, 0.0, -1.0, width, height],
        4 => [1.0, 0.0, 0.0, -1.0, 0.0, height],
        5 => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        6 => [0.0, 1.0, -1.0, 0.0, height, 0.0],
        7 => [0.0, -1.0, -1.0, 0.0, height, width],
        8 => [0.0, -1.0, 1.0, 0.0, 0.0, width],
        _ => return None,
    };
    let mut turned = match a == 0.0 {
        true => Pixmap::new(pixels.height(), pixels.width())?,
        false => Pixmap::new(pixels.width(), pixels.height())?,
    };
    let turn = Transform::from_row(a, b, c, d, x, y);
    turned.draw_pixmap(0, 0, pixels.as_ref(), &PixmapPaint::default(), turn, None);
    Some(turned)
}
