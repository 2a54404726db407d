//! A seat's name and counters, and those of the game.

use egui::{Align2, Color32, FontId, Id, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use evc_render::Renderer;
use evc_ui::widgets::{self, Icon};
use evc_ui::{Faces, theme};
use evc_vm::Viewer;
use evc_vm::stage::{Scene, Subject};
use serde_json::Value;

use super::Showing;
use crate::Strength;
use crate::client::counters::{self, Counter};
use crate::client::projector::Projector;
use crate::client::reasons;
use crate::window::inspector;
use crate::window::paint::{FAINT, TARGET};

const ICON: f32 = 28.0;
const NAME_WIDTH: f32 = 150.0;
const LABEL_SIZE: f32 = 10.5;
const TEAMS: [Color32; 4] = [
    Color32::from_rgb(0x5A, 0xA9, 0xFF),
    Color32::from_rgb(0xFF, 0x8A, 0x5C),
    Color32::from_rgb(0xC7, 0x92, 0xFF),
    Color32::from_rgb(0xB5, 0xD9, 0x4C),
];

/// Where each counter was drawn, by its holder and its attribute's name.
pub type CounterRects = Vec<(Subject, String, Rect)>;

pub struct Plates<'a> {
    pub showing: &'a Showing<'a>,
    pub renderer: &'a Renderer,
    pub faces: &'a mut Faces,
    pub rects: CounterRects,
    pub pointed_at: Option<Subject>,
}

impl<'a> Plates<'a> {
    /// The near seat's plate has the game's counters too.
    pub fn show(&mut self, ui: &mut Ui, seat: usize, rect: Rect) {
        let projector = self.showing.projector;
        let is_active = projector.scene.active == seat && projector.scene.round > 0;
        ui.painter()
            .rect_filled(rect, 10, Color32::from_black_alpha(110));
        if is_active {
            let stroke = (1.5, TARGET.gamma_multiply(0.8));
            (ui.painter()).rect_stroke(rect, 10, stroke, egui::StrokeKind::Inside);
        }
        if let Some(colour) = team_of(&projector.scene, seat).map(team_colour) {
            let stripe = rect.with_max_x(rect.left() + 4.0).translate(vec2(2.0, 0.0));
            (ui.painter()).rect_filled(stripe.shrink2(vec2(0.0, 7.0)), 2, colour);
        }
        let name_width = (rect.width() * 0.33).min(NAME_WIDTH);
        self.name(ui, seat, rect.with_max_x(rect.left() + name_width));
        let mut counters = self.counters(Subject::Seat(seat));
        let own = counters.len();
        if seat == projector.seating.near_seat {
            counters.extend(self.counters(Subject::Game));
        }
        let room = rect
            .with_min_x(rect.left() + name_width)
            .shrink2(vec2(8.0, 0.0));
        let widths = |has_labels| -> Vec<f32> {
            let each = counters.iter();
            (each.map(|(_, counter, value)| width(ui, counter, value, has_labels))).collect()
        };
        let has_labels = widths(true).iter().sum::<f32>() <= room.width();
        let widths = widths(has_labels);
        let mut left = room.left();
        for (index, (subject, counter, value)) in counters.iter().enumerate() {
            if index == own {
                left = left.max(room.right() - widths[own..].iter().sum::<f32>());
            }
            let cell = Rect::from_min_size(
                pos2(left, rect.center().y - 20.0),
                vec2(widths[index], 40.0),
            );
            self.counter(
                ui,
                (*subject, counter, value),
                cell.intersect(rect),
                has_labels,
            );
            left += widths[index];
        }
        if projector.scene.eliminated.contains(&seat) {
            (ui.painter()).rect_filled(rect, 10, Color32::from_black_alpha(110));
        }
    }

    /// Its part in the game, as the viewer sees that.
    fn part_of(&self, seat: usize) -> Option<String> {
        let Projector { scene, seating, .. } = self.showing.projector;
        if scene.eliminated.contains(&seat) {
            return Some("Out".into());
        }
        let team = team_of(scene, seat)?;
        match seating.viewer {
            Viewer::Seat(own) if own != seat && scene.teams[team].contains(&own) => {
                Some("Partner".into())
            }
            _ => (scene.teams.len() > 1).then(|| format!("Team {}", team + 1)),
        }
    }

    fn name(&self, ui: &Ui, seat: usize, rect: Rect) {
        let participant = &self.showing.projector.seating.participants[seat];
        let portrait = self.showing.portraits.get(seat);
        let (icon, role) = match participant.agent {
            _ if portrait.is_some() && self.showing.thinker != Some(seat) => {
                (Icon::User, String::new())
            }
            None => (Icon::User, format!("Seat {}", seat + 1)),
            Some(_) if participant.is_the_game() => (Icon::Bot, String::new()),
            Some(_) if self.showing.thinker == Some(seat) => (Icon::Bot, "Thinking…".to_owned()),
            Some(agent) => (
                Icon::Bot,
                Strength::of(agent).map_or_else(|| agent.to_string(), |it| it.name().to_owned()),
            ),
        };
        let parts = self.part_of(seat).into_iter().chain([role]);
        let role = Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" · ");
        let response = ui.interact(rect, Id::unique(("name", seat)), Sense::hover());
        let said = format!("{} ({role})", participant.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &said));
        let has_portrait = rect.width() > NAME_WIDTH - 10.0;
        let centre = rect.left_center() + vec2(23.0, 0.0);
        match portrait {
            _ if !has_portrait => {}
            Some(portrait) => {
                let disc = Rect::from_center_size(centre, vec2(34.0, 34.0));
                egui::Image::new(portrait).paint_at(ui, disc);
            }
            None => {
                (ui.painter()).circle_filled(centre, 15.0, Color32::from_white_alpha(22));
                widgets::paint_icon(ui, centre, icon, Color32::WHITE);
            }
        }
        let words = rect.with_min_x(rect.left() + if has_portrait { 45.0 } else { 11.0 });
        let line = |offset: f32| words.translate(vec2(0.0, offset));
        widgets::paint_line(
            ui,
            line(if role.is_empty() { 0.0 } else { -7.0 }),
            &participant.name,
            theme::strong(14.5),
            Color32::WHITE,
        );
        widgets::paint_line(
            ui,
            line(10.0),
            &role,
            FontId::proportional(LABEL_SIZE),
            FAINT,
        );
    }

    /// A flag that is off is not there.
    fn counters(&self, subject: Subject) -> Vec<(Subject, Counter<'a>, Value)> {
        let projector = self.showing.projector;
        let with_value = |counter: Counter<'a>| {
            let value = projector
                .scene
                .values(subject)?
                .get(&counter.attribute.name)?;
            let value = reasons::with_name(&projector.voice, counter.attribute.sort, value);
            (!matches!(value, Value::Null | Value::Bool(false)))
                .then_some((subject, counter, value))
        };
        let all = counters::of(&projector.rules, subject).into_iter();
        all.filter_map(with_value).collect()
    }

    fn counter(
        &mut self,
        ui: &mut Ui,
        (subject, counter, value): (Subject, &Counter<'_>, &Value),
        cell: Rect,
        has_label: bool,
    ) {
        let (name, painter) = (&counter.attribute.name, ui.painter().with_clip_rect(cell));
        let words = reasons::words(value);
        if value.is_boolean() {
            let tag = cell.shrink2(vec2(3.0, 9.0));
            painter.rect_filled(tag, 11, TARGET.gamma_multiply(0.22));
            let font = FontId::proportional(LABEL_SIZE + 1.0);
            let line = tag.shrink2(vec2(7.0, 0.0));
            widgets::paint_line(ui, line, &counter.label, font, TARGET);
        } else {
            let icon = Rect::from_center_size(
                cell.left_center() + vec2(ICON / 2.0, 0.0),
                Vec2::splat(ICON),
            );
            self.faces.paint_icon(ui, self.renderer, name, icon);
            let at = |offset: f32| cell.left_center() + vec2(ICON + 6.0, offset);
            let rise = if has_label { -6.0 } else { 0.0 };
            painter.text(
                at(rise),
                Align2::LEFT_CENTER,
                &words,
                value_font(value),
                Color32::WHITE,
            );
            if has_label {
                let font = FontId::proportional(LABEL_SIZE);
                painter.text(at(12.0), Align2::LEFT_CENTER, &counter.label, font, FAINT);
            }
        }
        let said = format!("{}: {words}", counter.label);
        let response = ui.interact(cell, Id::unique((subject, name)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &said));
        if response.hovered() {
            self.pointed_at = Some(subject);
        }
        response.on_hover_ui(|ui| {
            ui.label(widgets::strong(&said));
            if counter.attribute.secret.is_some() {
                widgets::caption(ui, "The others do not see this.");
            }
            let mut accounts = self.showing.accounts(subject);
            if let Some((_, account)) = accounts.find(|(id, _)| *id == counter.id) {
                inspector::steps(ui, &account);
            }
        });
        self.rects.push((subject, name.clone(), cell));
    }
}

/// None for a seat that plays alone.
fn team_of(scene: &Scene, seat: usize) -> Option<usize> {
    (scene.teams.iter()).position(|team| team.len() > 1 && team.contains(&seat))
}

fn team_colour(team: usize) -> Color32 {
    TEAMS[team % TEAMS.len()]
}

fn value_font(value: &Value) -> FontId {
    theme::strong(if value.is_number() { 20.0 } else { 15.0 })
}

fn width(ui: &Ui, counter: &Counter<'_>, value: &Value, has_label: bool) -> f32 {
    let measure = |words: String, font| (ui.painter().layout_no_wrap(words, font, FAINT).size()).x;
    let label = |size| measure(counter.label.clone(), FontId::proportional(size));
    if value.is_boolean() {
        return if has_label {
            label(LABEL_SIZE + 1.0) + 22.0
        } else {
            64.0
        };
    }
    let number = measure(reasons::words(value), value_font(value)).max(24.0);
    match has_label {
        true => ICON + 22.0 + number.max(label(LABEL_SIZE)),
        false => ICON + 12.0 + number,
    }
}
