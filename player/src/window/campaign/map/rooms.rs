//! One room on the map, with its opponents and its shops.

use egui::{
    Align2, Color32, CursorIcon, Id, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use evc_table::window::paint::{self, FAINT, GAIN, TARGET};
use evc_terms::names::counted;
use evc_ui::theme;
use evc_ui::widgets::{self, Icon};

use super::Spot;
use super::plan::Plan;
use super::scenery::{MASONRY, gradient};
use crate::campaign::{Opponent, Room, Shop};
use crate::window::campaign::stage::{DIMMED, Stage};
use crate::window::campaign::wishes::Wish;

const GAP: f32 = 7.0;
const NAME_HEIGHT: f32 = 28.0;

/// Gives what was clicked in it.
pub(super) fn show(
    ui: &Ui,
    stage: &mut Stage<'_>,
    plan: &Plan,
    room: &Room,
    picked: &Spot,
) -> Option<Spot> {
    let (story, rect) = (stage.story(), plan.inside(room));
    let is_open = stage.campaign.is_open(&room.name);
    let (opponents, shops): (Vec<_>, Vec<_>) = (
        story.opponents_in(&room.name).collect(),
        story.shops_in(&room.name).collect(),
    );
    let response = touch(ui, rect, "room", &room.name);
    let mut clicked = response.clicked().then(|| Spot::Room(room.name.clone()));
    let colour = wallpaper(stage, room, opponents.last().copied());
    let light = if is_open { 1.0 } else { 0.28 } + if response.hovered() { 0.12 } else { 0.0 };
    interior(ui, stage, room, rect, colour, light);
    if *picked == Spot::Room(room.name.clone()) {
        ui.painter()
            .rect_stroke(rect, 0, (2.0, Color32::WHITE), StrokeKind::Inside);
    }
    let mut places = places(rect, plan.cell, opponents.len() + shops.len());
    for (opponent, place) in opponents.into_iter().zip(&mut places) {
        let spot = Spot::Opponent(opponent.name.clone());
        if figure(ui, stage, opponent, place, *picked == spot).clicked() {
            clicked = Some(spot);
        }
    }
    for (shop, place) in shops.into_iter().zip(places) {
        match stall(ui, stage, shop, place, is_open).clicked() {
            true if is_open => stage.ask(Wish::Visit(shop.name.clone())),
            true => clicked = Some(Spot::Room(room.name.clone())),
            false => {}
        }
    }
    clicked
}

/// The colour that most cards of the host's deck have.
fn wallpaper(stage: &mut Stage<'_>, room: &Room, host: Option<&Opponent>) -> Color32 {
    let cards = host.into_iter().flat_map(|host| &host.deck);
    let colours: Vec<Color32> = cards.map(|card| stage.colour_of(card)).collect();
    let share = |colour: &&Color32| colours.iter().filter(|other| other == colour).count();
    (colours.iter().max_by_key(share).copied()).unwrap_or_else(|| stage.colour_of(&room.name))
}

fn touch(ui: &Ui, rect: Rect, sort: &str, name: &str) -> Response {
    let response = ui.interact(rect, Id::unique((sort, name)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.has_focus() {
        ui.painter()
            .rect_stroke(rect, 4, (1.0, Color32::WHITE), StrokeKind::Outside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

fn interior(ui: &Ui, stage: &mut Stage<'_>, room: &Room, rect: Rect, colour: Color32, light: f32) {
    let painter = ui.painter_at(rect);
    let shade = |share: f32| MASONRY.lerp_to_gamma(colour, share * light);
    gradient(&painter, rect, shade(0.66), shade(0.3));
    for stripe in (0..rect.width() as usize).step_by(22) {
        painter.vline(
            rect.left() + stripe as f32 + 8.0,
            rect.y_range(),
            (9.0, Color32::from_black_alpha(12)),
        );
    }
    let size = (rect.size().min_elem() - NAME_HEIGHT) * 0.72;
    let motif = Rect::from_center_size(rect.center() + vec2(0.0, 2.0), Vec2::splat(size));
    stage.paint_motif(
        ui,
        &room.name,
        motif,
        Color32::WHITE.gamma_multiply(0.13 * light),
    );
    painter.rect_filled(rect.with_min_y(rect.bottom() - 12.0), 0, shade(0.16));
    painter.hline(rect.x_range(), rect.bottom() - 12.0, (1.5, shade(0.7)));
    let name = rect
        .with_max_y(rect.top() + NAME_HEIGHT)
        .shrink2(vec2(8.0, 0.0));
    let ink = Color32::WHITE.gamma_multiply((0.3 + light * 0.7).min(1.0));
    widgets::paint_line(
        ui,
        name,
        &room.name,
        theme::strong((rect.width() / 11.0).clamp(10.0, 14.0)),
        ink,
    );
}

/// Side by side on the floor, and in further rows where that makes them larger.
fn places(room: Rect, cell: Vec2, count: usize) -> impl Iterator<Item = Rect> {
    let floor = Rect::from_min_max(
        room.min + vec2(8.0, NAME_HEIGHT),
        room.max - vec2(8.0, 16.0),
    );
    let size_with = |columns: usize| {
        let fit = (floor.size() + Vec2::splat(GAP))
            / vec2(columns as f32, count.div_ceil(columns) as f32);
        (fit.min_elem() - GAP)
            .min(cell.min_elem() * 0.4)
            .floor()
            .max(8.0)
    };
    let columns = (1..=count)
        .max_by_key(|&columns| size_with(columns) as u32)
        .unwrap_or(1);
    let size = size_with(columns);
    (0..count).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(count - row * columns) as f32;
        let step = (floor.width() / in_row).min(size * 1.5).max(size + GAP);
        let x = floor.center().x + (column as f32 - (in_row - 1.0) / 2.0) * step;
        Rect::from_center_size(
            pos2(x, floor.bottom() - size / 2.0 - row as f32 * (size + GAP)),
            Vec2::splat(size),
        )
    })
}

fn figure(
    ui: &Ui,
    stage: &mut Stage<'_>,
    opponent: &Opponent,
    rect: Rect,
    is_picked: bool,
) -> Response {
    let (campaign, name) = (stage.campaign, &opponent.name);
    let (standing, response) = (campaign.standing(name), touch(ui, rect, "opponent", name));
    let is_next = campaign.next_steps().iter().any(|it| it.name == *name);
    let (centre, radius) = (rect.center(), rect.width() / 2.0);
    if is_next {
        for (reach, opacity) in [(10.0, 0.08), (7.0, 0.14), (4.0, 0.3)] {
            ui.painter()
                .circle_filled(centre, radius + reach, TARGET.gamma_multiply(opacity));
        }
    }
    let (tint, ring) = match standing.obstacle {
        Some(_) if !campaign.is_open(&opponent.room) => {
            (Color32::from_gray(60), Color32::from_gray(60))
        }
        Some(_) => (DIMMED, DIMMED),
        None => (Color32::WHITE, if is_next { TARGET } else { FAINT }),
    };
    stage.paint_portrait(ui, name, rect, tint, ring);
    if is_picked || response.hovered() {
        ui.painter().circle_stroke(
            centre,
            radius + 2.0,
            (if is_picked { 3.0 } else { 1.5 }, Color32::WHITE),
        );
    }
    if opponent.stamp.is_some() {
        let seal = Rect::from_center_size(
            centre + vec2(0.7, -0.75) * radius,
            Vec2::splat(radius * 0.5 + 6.0),
        );
        stage.paint_stamp(ui, name, seal, campaign.is_open(&opponent.room));
    }
    if standing.wins > 0 {
        let is_done = standing.goals_met.iter().all(|&is_met| is_met);
        let (icon, fill, ink) = if is_done {
            (Icon::Star, TARGET, MASONRY)
        } else {
            (Icon::Check, GAIN, Color32::WHITE)
        };
        let at = centre + Vec2::splat(radius * 0.72);
        let size = radius * 0.2 + 4.0;
        ui.painter().circle(at, size, fill, (1.5, MASONRY));
        ui.painter().text(
            at,
            Align2::CENTER_CENTER,
            icon.unicode(),
            theme::icons(size * 1.4),
            ink,
        );
    }
    let status = match standing.wins {
        0 => standing
            .obstacle
            .unwrap_or("Waits for your challenge".into()),
        _ => {
            let met = standing.goals_met.iter().filter(|&&is_met| is_met).count();
            format!(
                "Beaten, with {met} of {}",
                counted(opponent.goals.len(), "goal")
            )
        }
    };
    response.on_hover_ui(|ui| {
        ui.label(widgets::strong(name));
        widgets::caption(ui, &status);
    })
}

fn stall(ui: &Ui, stage: &mut Stage<'_>, shop: &Shop, rect: Rect, is_open: bool) -> Response {
    let response = touch(ui, rect, "shop", &shop.name);
    let tint = if is_open {
        Color32::WHITE
    } else {
        Color32::from_gray(60)
    };
    let ring = if response.hovered() {
        Color32::WHITE
    } else {
        FAINT * tint
    };
    stage.paint_portrait(ui, &shop.name, rect, tint, ring);
    let sign = if shop.stock.is_empty() {
        "Swaps"
    } else {
        "Shop"
    };
    let colours = (Color32::from_gray(235) * tint, MASONRY);
    let size = (rect.width() * 0.22).clamp(7.5, 11.0);
    paint::pill(ui.painter(), rect.center_bottom(), sign, size, colours);
    response.on_hover_text(&shop.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_in_a_very_small_room_stand_a_gap_apart() {
        let cell = vec2(40.0, 40.0);
        let room = Rect::from_min_size(pos2(0.0, 0.0), cell);
        let figures: Vec<Rect> = places(room, cell, 2).collect();
        assert_eq!(figures[0].size(), Vec2::splat(8.0));
        assert_eq!(figures[1].left() - figures[0].right(), GAP);
    }
}
