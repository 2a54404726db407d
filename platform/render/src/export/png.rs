//! A PNG file for each card.

use resvg::tiny_skia::{Pixmap, Transform};

use super::print_run::all_cards;
use super::{Export, ExportError, Output, PrintRun, file_names};
use crate::paint::pixels;
use crate::{Face, compose};

/// 300 dpi, as a PNG states it.
const DOTS_PER_METRE: u32 = 11_811;

pub(super) fn export(
    export: &Export,
    run: &PrintRun,
    output: &mut Output<'_>,
) -> Result<(), ExportError> {
    // Names are shared out among the whole set, so that a card has the same file in every export.
    let stems = file_names::distinct(all_cards(run.renderer.rules()).map(|card| card.name()));
    let draw = |face: &Face| printed(face, export.bleed_in_dots());
    evc_host::threads::in_order(
        &run.items(),
        |item| draw(&item.face),
        |item, contents| {
            let (stem, contents) = (&stems[item.name], contents?);
            output.file(&format!("{stem}.png"), &contents)?;
            for copy in 2..=item.copies {
                output.file(&format!("{stem}_{copy}.png"), &contents)?;
            }
            output.card_done()
        },
    )?;
    if export.backs {
        let name = format!("{}.png", file_names::BACK);
        output.file(&name, &draw(&run.renderer.back())?)?;
    }
    Ok(())
}

/// A PNG of these [built-in icons](crate::icon_names), each over its name.
pub fn icon_sheet(names: &[&str]) -> Result<Vec<u8>, ExportError> {
    let (scene, area) = compose::catalogue(names);
    let (width, height) = (area.width() as u32, area.height() as u32);
    let sheet = pixels::painted(&scene, width, height, Transform::identity());
    encode(&rgb(&sheet), sheet.width(), sheet.height())
}

pub(super) fn printed(face: &Face, bleed: u32) -> Result<Vec<u8>, ExportError> {
    let pixels = face.pixels(face.stock.width, face.stock.height, bleed);
    encode(&rgb(&pixels), pixels.width(), pixels.height())
}

/// Faces are opaque, and print shops and Tabletop Simulator want no fourth channel.
pub(super) fn rgb(pixels: &Pixmap) -> Vec<u8> {
    let (rgba, _) = pixels.data().as_chunks::<4>();
    let rgb = rgba.iter().map(|&[red, green, blue, _]| [red, green, blue]);
    rgb.collect::<Vec<_>>().into_flattened()
}

pub(super) fn encode(rgb: &[u8], width: u32, height: u32) -> Result<Vec<u8>, ExportError> {
    let mut contents = Vec::new();
    let mut encoder = png::Encoder::new(&mut contents, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: DOTS_PER_METRE,
        yppu: DOTS_PER_METRE,
        unit: png::Unit::Meter,
    }));
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(rgb)?;
        writer.finish()
    });
    written.map_err(|cause| ExportError::Encoding(cause.to_string()))?;
    Ok(contents)
}
