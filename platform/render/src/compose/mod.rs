//! Arranges a face into a scene.
//!
//! Lengths here are units, which are dots on a poker card and grow and shrink with the card.
//! `regions` says where things go, `panels` draws what lies behind them, and `front` fills them.

mod back;
mod badge;
mod catalogue;
mod front;
mod ornament;
mod panels;
mod placeholder;
mod playing_card;
mod regions;

use resvg::tiny_skia::{Pixmap, Transform};

pub(crate) use self::catalogue::catalogue;
use self::regions::{Regions, Sheet};
use crate::colour::WHITE;
use crate::face::Side;
use crate::geometry::{Area, circle};
use crate::icons::{Emblem, Symbol};
use crate::paint::pixels;
use crate::picture::Picture;
use crate::scene::Scene;
use crate::text::{Content, Family, Style};
use crate::{Face, Fit};

/// Also gives the card's area. The background goes on past that, for the bleed.
pub(crate) fn scene(face: &Face) -> (Scene, Area) {
    let mut scene = ground(face);
    scene.marks.extend(foreground(face).marks);
    (scene, card_area(face))
}

pub(crate) fn card_area(face: &Face) -> Area {
    Sheet::of(face).card
}

/// The frame and the art of a front, or all of a back. Of the card's text it depends only on
/// whether there is any.
pub(crate) fn ground(face: &Face) -> Scene {
    let (mut scene, sheet) = (Scene::default(), Sheet::of(face));
    match &face.side {
        Side::Front(front) => {
            let regions = Regions::of(&sheet, front);
            match &front.index {
                Some(index) => playing_card::draw(&mut scene, &sheet, &regions, front, index),
                None => panels::draw(&mut scene, &sheet, &regions, front),
            }
        }
        Side::Back(back) => back::draw(&mut scene, &sheet, back),
    }
    scene
}

pub(crate) fn foreground(face: &Face) -> Scene {
    let mut scene = Scene::default();
    if let Side::Front(front) = &face.side {
        front::draw(&mut scene, &Sheet::of(face), front);
    }
    scene
}

pub(crate) fn fit(face: &Face) -> Fit {
    let Side::Front(front) = &face.side else {
        return Fit::default();
    };
    let sheet = Sheet::of(face);
    let regions = Regions::of(&sheet, front);
    let text = front::text(&sheet, &regions, front);
    let mut missing = face.title_family.missing(&front.name, Style::BOLD);
    for span in &front.text {
        if let Content::Words(words) = &span.content {
            missing.extend(face.text_family.missing(words, span.style));
        }
    }
    let marks = front
        .index
        .iter()
        .flat_map(|index| &index.marks)
        .filter_map(|mark| match mark {
            Symbol::Letters(letters) => Some(letters),
            _ => None,
        });
    let labels = (front.badges.iter())
        .flat_map(|badge| [&badge.label, &badge.digits])
        .chain(marks);
    let rarity = front.rarity.iter().map(|(name, _)| name);
    for words in labels
        .chain(rarity)
        .chain([&front.type_line, &front.footer])
    {
        missing.extend(sheet.small_print.missing(words, Style::BOLD));
    }
    missing.sort_unstable();
    missing.dedup();
    let mut fit = Fit::default();
    fit.points = text.points();
    fit.lines_over = text.lines_over();
    fit.name_overflows =
        front::name(&sheet, &regions, front).is_some_and(|name| name.lines_over() > 0);
    fit.missing = missing;
    fit
}

pub(crate) fn emblem_pixels(emblem: &Emblem, family: &Family, size: u32) -> Pixmap {
    let (mut scene, radius) = (Scene::default(), size as f32 / 2.0);
    ornament::emblem(&mut scene, emblem, family, (radius, radius), size as f32);
    pixels::painted(&scene, size, size, Transform::identity())
}

pub(crate) fn portrait_pixels(face: &Face, size: u32) -> Pixmap {
    square_pixels(size, |scene, area| {
        let Side::Front(front) = &face.side else {
            return;
        };
        let picture = front.art.as_ref().and_then(|art| Picture::of(art).ok());
        scene.clip(circle(area.centre(), area.width() / 2.0), |scene| {
            placeholder::sky(scene, area, front);
            match picture {
                Some(picture) => scene.cover(area, picture),
                None => placeholder::bust(scene, &Sheet::of(face), area, front),
            }
        });
    })
}

pub(crate) fn motif_pixels(face: &Face, size: u32) -> Pixmap {
    square_pixels(size, |scene, area| {
        if let Side::Front(front) = &face.side
            && let Some(motif) = front.motifs.first()
        {
            ornament::symbol(scene, motif, &face.title_family, area, WHITE.into());
        }
    })
}

fn square_pixels(size: u32, draw: impl FnOnce(&mut Scene, Area)) -> Pixmap {
    const SIDE: f32 = 400.0;
    let (mut scene, scale) = (Scene::default(), size as f32 / SIDE);
    draw(&mut scene, Area::new(0.0, 0.0, SIDE, SIDE));
    pixels::painted(&scene, size, size, Transform::from_scale(scale, scale))
}
