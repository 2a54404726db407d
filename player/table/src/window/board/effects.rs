//! What flashes up over the table: numbers that change, blows, a new turn, a card just played.

use std::f32::consts::PI;

use egui::{Align2, Color32, Id, Pos2, Rect, Stroke, Ui, Vec2, vec2};
use evc_render::Renderer;
use evc_ui::{Faces, arrow, theme};
use evc_vm::CardView;
use evc_vm::stage::{CueKind, PieceId, Subject};

use crate::client::beat::{Beat, has_banners};
use crate::client::projector::Projector;
use crate::client::reasons::signed;
use crate::window::paint::{self, AIM, GAIN, LOSS, TARGET};

/// Where a subject is, or one of its counters.
pub type Locate<'a> = &'a dyn Fn(Subject, Option<&str>) -> Option<Rect>;

enum Look {
    Number {
        at: Pos2,
        amount: i64,
        title: String,
    },
    Beam(Pos2, Pos2),
    Arrow(Rect, Rect),
    Lunge(PieceId, Vec2),
    /// At this height.
    Banner(String, f32),
    Spotlight(CardView),
}

struct Effect {
    look: Look,
    seconds: f32,
    /// From 0 to 1.
    progress: f32,
}

#[derive(Default)]
pub struct Effects {
    running: Vec<Effect>,
    /// The card that the last beat was about, which is taken to have caused this one.
    actor: Option<PieceId>,
}

impl Effects {
    pub fn advance(&mut self, seconds: f32) {
        for effect in &mut self.running {
            effect.progress += seconds / effect.seconds;
        }
        self.running.retain(|effect| effect.progress < 1.0);
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    fn add(&mut self, look: Look, seconds: f32) {
        self.running.push(Effect {
            look,
            seconds,
            progress: 0.0,
        });
    }

    /// Takes away what would cover the table for a beat that is over.
    pub fn uncover(&mut self) {
        (self.running).retain(|it| !matches!(it.look, Look::Banner(..) | Look::Spotlight(_)));
    }

    /// `middle` is the height towards which a card strikes when it has no target.
    pub fn begin(&mut self, beat: &Beat, projector: &Projector, locate: Locate<'_>, middle: f32) {
        self.uncover();
        let source = (beat.cue.cause.or(self.actor.take())).map(Subject::Card);
        let is_change = beat.cue.kind == CueKind::Changed;
        for (index, change) in beat.changes.iter().enumerate() {
            let Some(rect) = locate(change.subject, Some(&change.attribute)) else {
                continue;
            };
            let earlier = beat.changes[..index].iter();
            let stacked = earlier.filter(|it| it.subject == change.subject).count();
            let (at, title) = match change.subject {
                Subject::Card(_) => (
                    rect.center() + vec2(0.0, stacked as f32 * 30.0),
                    &*change.title,
                ),
                _ => (rect.center(), ""),
            };
            let (amount, title) = (change.amount, title.to_owned());
            self.add(Look::Number { at, amount, title }, 1.1);
            let other = source.filter(|source| is_change && *source != change.subject);
            if let Some(from) = other.and_then(|source| locate(source, None)) {
                self.add(Look::Beam(from.center(), rect.center()), 0.4);
            }
        }
        match (beat.cue.kind, &beat.cue.subjects[..], &beat.line) {
            (CueKind::TurnBegan, _, Some(line)) if has_banners(&projector.scene) => {
                self.add(
                    Look::Banner(projector.voice.say(&line.sentence), middle),
                    beat.seconds,
                );
            }
            (CueKind::Announced, &[Subject::Card(id), ref others @ ..], _) => {
                let from = locate(Subject::Card(id), None).map(|rect| rect.center());
                let target = others.first().and_then(|&other| locate(other, None));
                if let Some(from) = from {
                    let to = target.map_or(Pos2::new(from.x, middle), |rect| rect.center());
                    self.add(Look::Lunge(id, (to - from).normalized() * 34.0), 0.3);
                    self.actor = Some(id);
                }
                self.point(locate(Subject::Card(id), None), target);
            }
            (CueKind::Chose, &[target], _) => {
                let asker = beat
                    .cue
                    .cause
                    .and_then(|id| locate(Subject::Card(id), None));
                self.point(asker, locate(target, None));
            }
            _ => {}
        }
        if let Some(card) = &beat.spotlight {
            self.add(Look::Spotlight(card.clone()), beat.seconds);
        }
    }

    fn point(&mut self, from: Option<Rect>, to: Option<Rect>) {
        if let Some((from, to)) = from.zip(to) {
            self.add(Look::Arrow(from, to), 0.8);
        }
    }

    /// How far a card is out of its place.
    pub fn offset(&self, card: Option<PieceId>) -> Vec2 {
        let offsets = self.running.iter().filter_map(|effect| match effect.look {
            Look::Lunge(id, reach) if Some(id) == card => {
                Some(reach * (effect.progress * PI).sin())
            }
            _ => None,
        });
        offsets.fold(Vec2::ZERO, |sum, offset| sum + offset)
    }

    pub fn paint(&self, ui: &Ui, faces: &mut Faces, renderer: &Renderer, area: Rect) {
        for Effect { look, progress, .. } in &self.running {
            let opacity = (progress * 8.0).min((1.0 - progress) * 5.0).min(1.0);
            let mut painter = ui.painter().clone();
            painter.set_opacity(opacity);
            match look {
                Look::Number { at, amount, title } => {
                    let drift = if at.y < area.top() + 90.0 {
                        44.0
                    } else {
                        -44.0
                    };
                    let words = format!("{} {title}", signed(*amount));
                    let size = if title.is_empty() { 24.0 } else { 16.0 };
                    let fill = if *amount > 0 { GAIN } else { LOSS };
                    let at = *at + vec2(0.0, drift * progress.sqrt());
                    paint::pill(&painter, at, words.trim_end(), size, (fill, Color32::WHITE));
                }
                Look::Beam(from, to) => {
                    let head = from.lerp(*to, (progress * 2.5).min(1.0));
                    let ends = [from.lerp(*to, progress * progress), head];
                    painter.line_segment(ends, Stroke::new(10.0, TARGET.gamma_multiply(0.25)));
                    painter.line_segment(ends, Stroke::new(3.0, TARGET));
                    painter.circle_filled(head, 7.0, Color32::WHITE);
                }
                Look::Arrow(from, to) => arrow(&painter, *from, *to, Stroke::new(4.0, AIM)),
                Look::Banner(words, middle) => {
                    let band = Rect::from_x_y_ranges(area.x_range(), middle - 38.0..=middle + 38.0);
                    painter.rect_filled(band, 0, Color32::from_black_alpha(245));
                    let (at, font) = (band.center(), theme::strong(30.0));
                    painter.text(at, Align2::CENTER_CENTER, words, font, Color32::WHITE);
                }
                Look::Spotlight(card) => {
                    let width = paint::LARGE_WIDTH;
                    let size = vec2(width, width / renderer.aspect_ratio());
                    let rect =
                        Rect::from_center_size(area.center(), size * (0.85 + 0.15 * opacity));
                    painter.rect_filled(area, 0, Color32::from_black_alpha(70));
                    let (face, tint) = (
                        renderer.face_in_play(card),
                        Color32::WHITE.gamma_multiply(opacity),
                    );
                    let place = Id::unique(("spotlight", &card.card));
                    faces.paint_scaled(ui, place, (&face, width), rect, tint);
                }
                Look::Lunge(..) => {}
            }
        }
    }
}
