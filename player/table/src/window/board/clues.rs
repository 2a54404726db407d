//! What the viewer has been told of cards, written on their backs.

use egui::{Align, Color32, FontId, Rect, Ui, text::LayoutJob, vec2};
use evc_render::Renderer;
use evc_ui::theme;
use evc_vm::CardView;
use evc_vm::stage::{Clue, Piece};

use crate::window::paint;

const PAPER: Color32 = Color32::from_gray(240);

/// The same of each hidden card, where there are several.
pub fn common_to(pieces: &[Piece]) -> Option<String> {
    let hidden = pieces.iter().filter(|piece| piece.id.is_none());
    let mut words = hidden.map(|piece| piece.card.clue_words());
    let first = words.next().filter(|words| !words.is_empty())?;
    words.all(|other| other == first).then_some(first)
}

/// On a back they are large and in the middle. On a face they keep to its lower left, which an
/// overlapped hand leaves free.
pub fn paint(ui: &Ui, renderer: &Renderer, card: &CardView, rect: Rect) {
    let is_back = card.card.is_none();
    let size = (rect.width() / if is_back { 6.5 } else { 9.0 }).clamp(9.0, 20.0);
    let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
    let strip = |clue: &Clue| {
        let (fill, ink) = colours(renderer, clue);
        let font = match clue.is_denial {
            true => FontId::proportional((size * 0.72).max(9.0)),
            false => theme::strong(size),
        };
        let mut job = LayoutJob::simple(clue.words.clone(), font, ink, rect.width() - 10.0);
        job.halign = if is_back { Align::Center } else { Align::Min };
        (painter.layout_job(job), fill, ink)
    };
    let strips = Vec::from_iter(card.clues().iter().map(strip));
    let margin = size * 0.15;
    let height: f32 = (strips.iter().map(|it| it.0.size().y + 2.0 * margin + 1.0)).sum();
    let mut top = match is_back {
        true => rect.center().y - height / 2.0,
        false => rect.bottom() - height - 2.0,
    };
    for (words, fill, ink) in strips {
        let size = vec2(rect.width() - 6.0, words.size().y + 2.0 * margin);
        let strip = Rect::from_min_size(egui::pos2(rect.left() + 3.0, top), size);
        painter.rect_filled(strip, 4, fill);
        let at = match is_back {
            true => strip.center_top(),
            false => strip.left_top() + vec2(3.0, 0.0),
        };
        painter.galley(at + vec2(0.0, margin), words, ink);
        top += size.y + 1.0;
    }
}

fn colours(renderer: &Renderer, clue: &Clue) -> (Color32, Color32) {
    let fill = match &clue.name {
        _ if clue.is_denial => return (Color32::from_black_alpha(215), paint::FAINT),
        Some(name) => {
            let [red, green, blue] = renderer.colour(name);
            Color32::from_rgb(red, green, blue)
        }
        None => PAPER,
    };
    let is_light = fill.intensity() > 0.55;
    (
        fill,
        if is_light {
            Color32::BLACK
        } else {
            Color32::WHITE
        },
    )
}
