//! Where the parts of a face go, in each template.

use evc_looks::{Corner, DOTS_PER_INCH, Stock, Template};

use super::badge;
use crate::Face;
use crate::colour::Colour;
use crate::face::Front;
use crate::geometry::{Area, Point};
use crate::text::Family;

/// In dots. A cut may stray by an eighth of an inch, so words keep a little more from the edge.
const SAFE_MARGIN: f32 = 40.0;
pub(super) const ICON_SIZE: f32 = 68.0;
const ICON_STEP: f32 = 74.0;
/// Of the strip at the side of a playing card, which shows in an overlapped hand.
pub(super) const INDEX_WIDTH: f32 = 144.0;

/// The blank card.
pub(super) struct Sheet<'a> {
    pub face: &'a Face,
    pub stock: Stock,
    pub card: Area,
    /// With the bleed.
    pub whole: Area,
    /// Where words may be.
    pub safe: Area,
    /// The length of a point.
    pub point: f32,
    pub small_print: Family,
    pub border: Colour,
    pub paper: Colour,
    pub ink: Colour,
    pub trim: Colour,
}

impl<'a> Sheet<'a> {
    pub fn of(face: &'a Face) -> Self {
        let (stock, poker) = (face.stock, Stock::default());
        let (width, height) = (stock.width as f32, stock.height as f32);
        let by_area = (width * height / (poker.width * poker.height) as f32).sqrt();
        // A narrow or a low card still needs room for everything.
        let unit = by_area.min(width / 640.0).min(height / 860.0);
        let card = Area::new(0.0, 0.0, width / unit, height / unit);
        Self {
            face,
            stock,
            card,
            whole: card.inset(-SAFE_MARGIN / unit),
            safe: card.inset(SAFE_MARGIN / unit.min(1.0)),
            point: DOTS_PER_INCH as f32 / 72.0 / unit,
            small_print: face.title_family.sans(),
            border: stock.border.into(),
            paper: stock.paper.into(),
            ink: stock.ink.into(),
            trim: stock.trim.into(),
        }
    }
}

pub(super) struct Regions {
    pub name_plate: Area,
    pub name: Area,
    pub art: Area,
    /// The part of the art that nothing covers.
    pub stage: Area,
    pub type_plate: Area,
    pub type_line: Area,
    pub panel: Area,
    pub text: Area,
    /// Badges in the corners leave the middle empty, so short text looks best a little lower.
    pub text_sag: f32,
    pub footer: Area,
    /// The centre of each icon of the row.
    pub icons: Vec<Point>,
}

impl Regions {
    pub fn of(sheet: &Sheet<'_>, front: &Front) -> Self {
        if front.index.is_some() {
            return Self::playing_card(sheet, front);
        }
        let art_height = sheet.card.height() * f32::from(sheet.stock.art_share) / 100.0;
        let mut regions = match sheet.stock.template {
            Template::Framed | Template::FullArt => Self::stacked(sheet, front, art_height),
            Template::Banner => Self::banner(sheet, front, art_height),
        };
        let at = |corner| (front.badges.iter()).filter(move |badge| badge.corner == corner);
        let room = |corner| at(corner).count() as f32 * badge::STEP;
        let (safe, footer) = (sheet.safe, &mut regions.footer);
        footer.left = footer.left.max(safe.left + room(Corner::BottomLeft));
        footer.right = footer.right.min(safe.right - room(Corner::BottomRight));
        if room(Corner::Bottom) > 0.0 {
            regions.text.bottom = safe.bottom - badge::HEIGHT - badge::ROW_LIFT - 6.0;
        } else if room(Corner::BottomLeft) + room(Corner::BottomRight) > 0.0 {
            regions.text.bottom = safe.bottom - badge::HEIGHT - 2.0;
            regions.text_sag = 20.0;
        }
        regions
    }

    fn stacked(sheet: &Sheet<'_>, front: &Front, art_height: f32) -> Self {
        let safe = sheet.safe;
        let name_plate = safe.rows(safe.top + 6.0, safe.top + 94.0);
        let stage = (safe.inset(10.0)).rows(name_plate.bottom, name_plate.bottom + art_height);
        let type_plate = safe.rows(stage.bottom, stage.bottom + 58.0);
        let panel = stage.rows(type_plate.bottom, safe.bottom - 46.0);
        let has_badge = |corner| front.badges.iter().any(|badge| badge.corner == corner);
        let is_even = sheet.stock.template == Template::FullArt;
        let indent = |own, other| match has_badge(own) || (is_even && has_badge(other)) {
            true => badge::STEP + 4.0,
            false => 26.0,
        };
        let first_icon = (safe.right - 14.0 - ICON_SIZE / 2.0, type_plate.centre().1);
        let icons = icon_row(first_icon, front.icon_row.len(), safe.width() * 0.5);
        let type_end = icons
            .first()
            .map_or(safe.right, |(x, _)| x - ICON_SIZE / 2.0);
        Self {
            name_plate,
            name: name_plate.inset(4.0).columns(
                safe.left + indent(Corner::TopLeft, Corner::TopRight),
                safe.right - indent(Corner::TopRight, Corner::TopLeft),
            ),
            art: match sheet.stock.template {
                Template::FullArt => sheet.whole,
                _ => stage.inset_by(0.0, -12.0),
            },
            stage,
            type_plate,
            type_line: type_plate.columns(safe.left + 26.0, type_end - 14.0),
            panel,
            text: panel.inset_by(26.0, 14.0),
            text_sag: 0.0,
            footer: safe
                .rows(safe.bottom - 26.0, safe.bottom)
                .inset_by(10.0, 0.0),
            icons,
        }
    }

    /// All but the badges and the icons lies between the two strips of the index.
    fn playing_card(sheet: &Sheet<'_>, front: &Front) -> Self {
        let safe = sheet.safe;
        let column = safe.inset_by(INDEX_WIDTH + 10.0, 0.0);
        let type_line = column.rows(safe.top, safe.top + 36.0);
        let has_low_badge = front
            .badges
            .iter()
            .any(|badge| badge.corner == Corner::BottomLeft);
        let room = column.inset_by(0.0, 70.0);
        let text_bottom = if has_low_badge {
            safe.bottom - badge::HEIGHT - 6.0
        } else {
            room.bottom
        };
        let (stage, text) = match front.text.is_empty() {
            true => (room, room),
            false => {
                let stage = room.rows(room.top, room.top + room.height() * 0.42);
                (stage, room.rows(stage.bottom + 20.0, text_bottom))
            }
        };
        let (x, top) = (safe.right - INDEX_WIDTH / 2.0, safe.centre().1);
        let step = ICON_STEP.min(safe.height() * 0.3 / front.icon_row.len() as f32);
        Self {
            name_plate: type_line,
            name: type_line,
            art: stage,
            stage,
            type_plate: type_line,
            type_line,
            panel: text,
            text,
            text_sag: 0.0,
            footer: column.rows(safe.bottom - 26.0, safe.bottom),
            icons: (0..front.icon_row.len())
                .rev()
                .map(|place| (x, top - place as f32 * step))
                .collect(),
        }
    }

    fn banner(sheet: &Sheet<'_>, front: &Front, art_height: f32) -> Self {
        let safe = sheet.safe;
        let window = safe.inset(-14.0);
        let stage = window.rows(window.top, window.top + art_height + 30.0);
        let name_plate = (window.inset(-15.0)).rows(stage.bottom, stage.bottom + 94.0);
        let type_plate = safe.rows(name_plate.bottom + 16.0, name_plate.bottom + 56.0);
        let panel = window.rows(name_plate.centre().1, safe.bottom - 42.0);
        let first_icon = (safe.right - 6.0 - ICON_SIZE / 2.0, stage.bottom - 46.0);
        Self {
            name_plate,
            name: name_plate.inset_by(50.0, 8.0),
            art: stage.rows(stage.top, panel.top),
            stage,
            type_plate,
            type_line: type_plate.inset_by(60.0, 0.0),
            panel,
            text: (safe.inset(28.0)).rows(type_plate.bottom + 6.0, panel.bottom - 14.0),
            text_sag: 0.0,
            footer: safe
                .rows(safe.bottom - 26.0, safe.bottom)
                .inset_by(10.0, 0.0),
            icons: icon_row(first_icon, front.icon_row.len(), safe.width() * 0.7),
        }
    }
}

/// From left to right, ending at `last`. Many icons overlap.
fn icon_row((last, y): Point, count: usize, room: f32) -> Vec<Point> {
    let step = ICON_STEP.min(room / count as f32);
    let places = (0..count).rev();
    places
        .map(|place| (last - place as f32 * step, y))
        .collect()
}
