//! The cards on the table: their faces, their light, and what a click on one does.

use egui::{Color32, CursorIcon, FontId, Id, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use evc_bytecode::{Shape, Visibility};
use evc_terms::names::counted;
use evc_terms::sentence::Word;
use evc_ui::{Faces, widgets};
use evc_vm::stage::{Piece, Place};
use evc_vm::{CardView, Rules, Viewer};
use serde_json::Value;

use super::geometry::{Geometry, Well};
use super::sprites::Sprite;
use super::{Board, Gesture, Showing, Tray, wells};
use crate::client::offers::Anchor;
use crate::window::{keys, paint};

/// How far a card under the pointer rises.
const LIFT: f32 = 6.0;
const IDLE: Color32 = Color32::from_gray(190);
const DIMMED: Color32 = Color32::from_gray(140);

/// How a card is picked out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis {
    pub light: Option<Color32>,
    /// The option whose key is shown on it.
    pub option: Option<usize>,
    pub is_pointed_at: bool,
}

impl Board {
    pub(super) fn cards(
        &mut self,
        ui: &Ui,
        faces: &mut Faces,
        showing: &Showing<'_>,
        (geometry, sprites): (&Geometry, &[Sprite<'_>]),
        gesture: &mut Gesture,
    ) {
        let mut on_top = Vec::new();
        for well in &geometry.wells {
            if well.is_floating {
                wells::paint(ui, showing, well);
            }
            let pile = (well.shape == Shape::Pile).then(|| self.pile(ui, showing, well, gesture));
            for sprite in sprites.iter().filter(|sprite| sprite.place == well.place) {
                let emphasis = match pile {
                    Some(emphasis) if sprite.depth == 0 => emphasis,
                    Some(_) => Emphasis::default(),
                    None => lying_card(ui, showing, sprite, gesture),
                };
                let is_lunging = self.effects.offset(sprite.piece.id) != egui::Vec2::ZERO;
                let is_lifted = emphasis.is_pointed_at && pile.is_none();
                if sprite.is_moving() || is_lifted || is_lunging {
                    on_top.push((sprite, emphasis));
                } else if sprite.depth < 2 {
                    self.sprite(ui, faces, showing, sprite, emphasis);
                }
            }
            if pile.is_some() {
                wells::paint_label(ui, showing, well);
            }
            wells::light(ui, showing, well, gesture);
        }
        for (sprite, emphasis) in on_top {
            self.sprite(ui, faces, showing, sprite, emphasis);
        }
    }

    /// A click opens it, if the viewer knows any of its cards.
    fn pile(
        &mut self,
        ui: &Ui,
        showing: &Showing<'_>,
        well: &Well,
        gesture: &mut Gesture,
    ) -> Emphasis {
        let (projector, place) = (showing.projector, well.place);
        let pieces = projector.scene.pieces(place);
        let options =
            showing.options_at(|it| matches!(it, Anchor::Tray(_, at) if *at == Some(place)));
        let can_open = !options.is_empty() || pieces.iter().any(|piece| piece.id.is_some());
        let sense = if can_open {
            Sense::click()
        } else {
            Sense::hover()
        };
        let mut response = ui.interact(well.rect, Id::unique(("pile", place)), sense);
        let title = wells::full_title(projector, place);
        let name = format!("{title}: {}", counted(pieces.len(), "card"));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, can_open, &name));
        let is_pointed_at = response.hovered() || response.has_focus();
        if can_open {
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        }
        if response.on_hover_text(name).clicked() {
            self.tray = Some(if options.is_empty() {
                Tray::Pile(place)
            } else {
                Tray::Offers
            });
        }
        if is_pointed_at && !is_face_down(showing, well.place) {
            gesture.inspected = pieces.last().filter(|top| top.id.is_some()).cloned();
        }
        Emphasis {
            light: showing.light(&options),
            option: None,
            is_pointed_at: is_pointed_at && can_open,
        }
    }

    fn sprite(
        &self,
        ui: &Ui,
        faces: &mut Faces,
        showing: &Showing<'_>,
        sprite: &Sprite<'_>,
        emphasis: Emphasis,
    ) {
        let (rules, card) = (&showing.projector.rules, &sprite.piece.card);
        let zone = rules.zone(sprite.place.zone);
        let face = match is_face_down(showing, sprite.place) {
            true => self.renderer.back(),
            false => self.renderer.face_in_play(card),
        };
        let is_in_hand = zone.visibility == Visibility::Holder && !zone.in_play;
        let is_asked = showing
            .question
            .is_some_and(|it| Some(it.seat) == sprite.place.seat);
        let is_asking = (showing.question.and_then(|it| it.asking_piece))
            .is_some_and(|id| sprite.piece.id == Some(id));
        let tint = match emphasis.light {
            _ if zone.in_play && is_dimmed(rules, card) => DIMMED,
            None if zone.shape == Shape::Pile && !emphasis.is_pointed_at => IDLE,
            None if is_in_hand && is_asked && !is_asking => IDLE,
            _ => Color32::WHITE,
        };
        let mut rect = sprite.rect.translate(self.effects.offset(sprite.piece.id));
        if emphasis.is_pointed_at && zone.shape != Shape::Pile {
            rect = rect.translate(vec2(0.0, -LIFT));
        }
        if is_asking && emphasis.light.is_none() {
            paint::glow(ui.painter(), rect, Color32::from_white_alpha(150));
        }
        emphasis.paint_under(ui, rect);
        faces.paint_scaled(
            ui,
            Id::unique(("face", sprite.key)),
            (&face, sprite.home.width()),
            rect,
            tint,
        );
        if let Some(seat) = sprite.piece.origin {
            paint_origin(ui, rect, &showing.projector.voice.name(seat));
        }
        emphasis.paint_over(ui, rect);
    }
}

impl Emphasis {
    pub fn paint_under(self, ui: &Ui, rect: Rect) {
        match (self.light, self.is_pointed_at) {
            (Some(light), false) => paint::glow(ui.painter(), rect, light),
            (Some(light), true) => {
                paint::glow(ui.painter(), rect, light.lerp_to_gamma(Color32::WHITE, 0.6))
            }
            (None, true) => paint::glow(ui.painter(), rect, Color32::from_white_alpha(70)),
            (None, false) => {}
        }
    }

    pub fn paint_over(self, ui: &Ui, rect: Rect) {
        let Some(light) = self.light else { return };
        let key = self.option.and_then(keys::name_of);
        let words = if light == paint::HINT {
            Some("Hint")
        } else {
            key
        };
        if let Some(words) = words {
            let at = rect.center_top() - vec2(0.0, 2.0);
            paint::pill(ui.painter(), at, words, 10.5, (light, Color32::BLACK));
        }
    }
}

/// The name of the seat that a card has come from, on its lower edge and no wider than it.
fn paint_origin(ui: &Ui, card: Rect, name: &str) {
    let (font, painter) = (FontId::proportional(10.5), ui.painter());
    let words = painter.layout_no_wrap(name.to_owned(), font.clone(), Color32::LIGHT_GRAY);
    let size = vec2(
        (words.size().x + 1.0).min(card.width() - 12.0),
        words.size().y,
    );
    let line = Rect::from_center_size(card.center_bottom(), size);
    painter.rect_filled(
        line.expand2(vec2(6.0, 1.5)),
        8,
        Color32::from_black_alpha(215),
    );
    widgets::paint_line(ui, line, name, font, Color32::LIGHT_GRAY);
}

/// One who sees everything still finds a deck easier to tell by its back.
fn is_face_down(showing: &Showing<'_>, place: Place) -> bool {
    let zone = showing.projector.rules.zone(place.zone);
    showing.projector.seating.viewer == Viewer::Referee
        && (zone.shape, zone.visibility) == (Shape::Pile, Visibility::Nobody)
}

fn lying_card(
    ui: &Ui,
    showing: &Showing<'_>,
    sprite: &Sprite<'_>,
    gesture: &mut Gesture,
) -> Emphasis {
    let options =
        (showing.question).map_or(Vec::new(), |it| it.at_card(sprite.place, sprite.index));
    if sprite.piece.id.is_none() && options.is_empty() {
        return Emphasis::default();
    }
    let response = ui.interact(
        sprite.home,
        Id::unique(("card", sprite.key)),
        Sense::click(),
    );
    respond(response, showing, sprite.piece, options, gesture)
}

/// Names a card for screen readers, and notes what was done to it.
pub fn respond(
    response: Response,
    showing: &Showing<'_>,
    piece: &Piece,
    options: Vec<usize>,
    gesture: &mut Gesture,
) -> Emphasis {
    let card = piece.card.card.as_deref();
    response.widget_info(|| match options[..] {
        [] => WidgetInfo::labeled(Role::Image, true, name_with_origin(showing, piece)),
        [only] => WidgetInfo::labeled(Role::Button, true, showing.label(only)),
        _ => WidgetInfo::labeled(
            Role::Button,
            true,
            format!("{}…", card.unwrap_or("A hidden card")),
        ),
    });
    if options.first() == Some(&0) {
        keys::catch_first_arrow(&response);
    }
    let emphasis = Emphasis {
        light: showing.light(&options),
        option: options.first().copied().filter(|_| options.len() == 1),
        is_pointed_at: response.hovered() || response.has_focus(),
    };
    let is_preferred = response.hovered() || gesture.inspected.is_none();
    if emphasis.is_pointed_at && is_preferred && card.is_some() {
        gesture.inspected = Some(piece.clone());
    }
    let rect = response.rect;
    if options.is_empty() {
        gesture.has_clicked_felt |= response.clicked();
    } else if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        gesture.clicked = Some((rect, options));
    }
    emphasis
}

fn name_with_origin(showing: &Showing<'_>, piece: &Piece) -> String {
    let name = piece.card.card.as_deref().unwrap_or("A hidden card");
    match piece.origin.map(|seat| Word::Seat(seat).into()) {
        Some(seat) => format!("{name}, from {}", showing.projector.voice.set(&seat)),
        None => name.to_owned(),
    }
}

fn is_dimmed(rules: &Rules, card: &CardView) -> bool {
    let dimmed = &rules.playmat().dimmed;
    let is_named = |name: &str| dimmed.iter().any(|other| other == name);
    card.attributes.iter().any(|(name, value)| match value {
        Value::Bool(is_set) => *is_set && is_named(name),
        Value::String(choice) => is_named(choice),
        Value::Array(tags) => tags.iter().filter_map(Value::as_str).any(is_named),
        _ => false,
    })
}
