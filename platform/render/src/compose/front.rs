//! Fills the regions of a card's front.

use evc_looks::Template;

use super::ornament::{self, Label};
use super::regions::{ICON_SIZE, Regions, Sheet};
use super::{badge, playing_card};
use crate::colour::{BLACK, Colour, WHITE};
use crate::face::Front;
use crate::geometry::{Area, circle, star};
use crate::scene::{Paint, Scene};
use crate::text::{Align, Frame, Paragraph, Span, Style};

/// The height of a name's capitals, so that names look as large in any font.
const NAME_CAP_HEIGHT: f32 = 37.0;
const SMALLEST_NAME: f32 = 27.0;
const ALARM: Colour = Colour::hex(0xC6_1A_2B);

/// All that lies over the [`panels`](super::panels).
pub(super) fn draw(scene: &mut Scene, sheet: &Sheet<'_>, front: &Front) {
    let (face, regions) = (sheet.face, Regions::of(sheet, front));
    let name = name(sheet, &regions, front);
    if let Some(name) = &name {
        ornament::paragraph(scene, name, &face.title_family, WHITE);
    }
    draw_type_line(scene, sheet, regions.type_line, front);
    let text = text(sheet, &regions, front);
    ornament::paragraph(scene, &text, &face.text_family, sheet.ink);
    for (emblem, &centre) in front.icon_row.iter().zip(&regions.icons) {
        scene.fill(
            circle(centre, ICON_SIZE / 2.0 + 3.0),
            emblem.colour.darker(0.75),
        );
        ornament::emblem(scene, emblem, &face.title_family, centre, ICON_SIZE - 4.0);
        scene.stroke(circle(centre, ICON_SIZE / 2.0 - 1.5), sheet.trim, 3.0);
    }
    badge::draw_all(scene, sheet, &regions, &front.badges);
    draw_footer(scene, sheet, regions.footer, front);

    let overflows = [
        (name.as_ref(), "Name does not fit"),
        (
            Some(&text),
            if front.has_live_text {
                "More text"
            } else {
                "Text does not fit"
            },
        ),
    ];
    let alarms = (overflows.into_iter())
        .filter(|(words, _)| words.is_some_and(|words| words.lines_over() > 0))
        .map(|(_, alarm)| (alarm, ALARM));
    let states = (front.states.iter()).map(|state| (state.as_str(), BLACK.faded(0.8)));
    draw_chips(scene, sheet, regions.stage, alarms.chain(states));
}

/// A playing card has its name in the small print.
pub(super) fn name(sheet: &Sheet<'_>, regions: &Regions, front: &Front) -> Option<Paragraph> {
    if front.index.is_some() {
        return None;
    }
    let family = &sheet.face.title_family;
    let frame = Frame {
        area: regions.name,
        sag: 0.0,
        align: match sheet.stock.template {
            Template::Framed => Align::Left,
            Template::Banner | Template::FullArt => Align::Centre,
        },
        largest: NAME_CAP_HEIGHT / family.main_font(Style::BOLD).cap_height() / sheet.point,
        smallest: SMALLEST_NAME / sheet.point,
        point: sheet.point,
    };
    Some(Paragraph::set(
        &[Span::plain(&front.name, Style::BOLD)],
        family,
        frame,
    ))
}

pub(super) fn text(sheet: &Sheet<'_>, regions: &Regions, front: &Front) -> Paragraph {
    let frame = Frame {
        area: regions.text,
        sag: regions.text_sag,
        align: match sheet.stock.is_centred {
            true => Align::Centre,
            false => Align::Left,
        },
        largest: sheet.stock.largest_text.into(),
        smallest: sheet.stock.smallest_text.into(),
        point: sheet.point,
    };
    Paragraph::set(&front.text, &sheet.face.text_family, frame)
}

fn draw_type_line(scene: &mut Scene, sheet: &Sheet<'_>, area: Area, front: &Front) {
    let label = Label::capitals(&front.type_line, &sheet.small_print, 26.0).within(area.width());
    let (x, y) = area.centre();
    if front.index.is_some() {
        return label.draw_centred(scene, (x, y), playing_card::ink(sheet, front));
    }
    if sheet.stock.template != Template::Banner {
        return label.draw_from(scene, (area.left, y), sheet.trim.lighter(0.4));
    }
    let ink = front.colours[0].legible_on(sheet.paper);
    let (rule, gap) = (area.rows(y - 1.0, y + 1.0), label.width() / 2.0 + 18.0);
    if gap + 20.0 < area.width() / 2.0 {
        scene.fill(rule.columns(area.left, x - gap).outline(), ink.faded(0.4));
        scene.fill(rule.columns(x + gap, area.right).outline(), ink.faded(0.4));
    }
    label.draw_centred(scene, (x, y), ink);
}

/// The rarity's gem and name, and the footer's words, in the middle of the bottom edge.
fn draw_footer(scene: &mut Scene, sheet: &Sheet<'_>, area: Area, front: &Front) {
    const GEM_ROOM: f32 = 34.0;
    let ground = if front.index.is_some() {
        sheet.paper
    } else {
        sheet.border
    };
    let ink = ground.legible_on(ground);
    let rarity = front.rarity.iter().map(|(name, _)| name.as_str());
    let parts = rarity
        .chain([front.footer.as_str()])
        .filter(|part| !part.is_empty());
    let words = parts.collect::<Vec<_>>().join(" · ");
    let gem_room = if front.rarity.is_some() {
        GEM_ROOM
    } else {
        0.0
    };
    let label = Label::capitals(&words, &sheet.small_print, 18.0).within(area.width() - gem_room);
    let (x, y) = (
        area.centre().0 - (label.width() + gem_room) / 2.0,
        area.centre().1 + 3.0,
    );
    label.draw_from(scene, (x + gem_room, y), ink);
    if let Some((_, colour)) = front.rarity {
        let gem = Area::around((x + 13.0, y), 28.0, 28.0);
        let outline = star(gem.centre(), 2, 15.0, 13.0);
        scene.fill(
            outline.clone(),
            Paint::down(gem, colour.lighter(0.45), colour),
        );
        scene.stroke(outline, ink.faded(0.6), 1.5);
    }
}

/// A column of labels over the art, from its bottom left corner up.
fn draw_chips<'a>(
    scene: &mut Scene,
    sheet: &Sheet<'_>,
    stage: Area,
    chips: impl Iterator<Item = (&'a str, Colour)>,
) {
    let (left, mut y) = (sheet.safe.left + 24.0, stage.bottom - 42.0);
    for (words, colour) in chips.take((stage.height() / 62.0) as usize) {
        let label = Label::new(words, &sheet.small_print, 34.0).within(stage.width() - 100.0);
        let chip = Area::new(left, y - 26.0, left + label.width() + 36.0, y + 26.0).rounded(26.0);
        scene.fill(chip.clone(), colour);
        scene.stroke(chip, sheet.trim, 2.5);
        label.draw_from(scene, (left + 18.0, y), WHITE);
        y -= 60.0;
    }
}
