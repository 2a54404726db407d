//! The cards on the table: their faces, their light, and what a click on one does.

use egui::{
    Color32, CursorIcon, FontId, Id, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo,
    vec2,
};
use evc_bytecode::{Exposure, Shape, Visibility};
use evc_terms::names::{capitalised, counted};
use evc_terms::sentence::Word;
use evc_ui::{Faces, widgets};
use evc_vm::stage::{Piece, Place, Target};
use evc_vm::{CardView, Rules, Viewer};
use serde_json::Value;

use super::geometry::Geometry;
use super::pointing::Drag;
use super::sprites::Sprite;
use super::well::Well;
use super::{Board, Gesture, Showing, Tray, clues, menu, wells};
use crate::client::offers::{Anchor, Question};
use crate::window::{keys, paint};

/// How far a card under the pointer rises.
const LIFT: f32 = 6.0;
/// How far a picked card rises.
const PICKED_LIFT: f32 = 16.0;
const RUN_OUT: Color32 = Color32::from_gray(70);
const IDLE: Color32 = Color32::from_gray(190);
const DIMMED: Color32 = Color32::from_gray(140);

/// How a card is picked out.
#[derive(Clone, Default)]
pub struct Emphasis {
    pub light: Option<Color32>,
    /// On its upper edge: its key, or its place among the picks.
    pub tag: Option<String>,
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
            self.stacks_run_out(ui, faces, showing, well);
            for sprite in sprites.iter().filter(|sprite| sprite.well == well.place) {
                let emphasis = match &pile {
                    _ if sprite.depth > 0 => Emphasis::default(),
                    Some(emphasis) => emphasis.clone(),
                    None => lying_card(ui, showing, sprite, gesture),
                };
                let is_lunging = self.effects.offset(sprite.piece.id) != egui::Vec2::ZERO;
                let is_lifted = emphasis.is_pointed_at && pile.is_none();
                // To bring a picked card forward would hide the next.
                let is_lifted = is_lifted && emphasis.light != Some(paint::PICKED);
                if sprite.is_moving() || is_lifted || is_lunging {
                    on_top.push((sprite, emphasis));
                } else if sprite.depth < 2 {
                    self.sprite(ui, faces, showing, sprite, emphasis);
                }
            }
            if pile.is_some() {
                wells::paint_label(ui, showing, well);
            }
            if let Some(words) = clue_of_hand(showing, well.place) {
                let colours = (Color32::from_black_alpha(225), Color32::LIGHT_GRAY);
                let at = well.rect.center_bottom() - vec2(0.0, 8.0);
                paint::pill(ui.painter(), at, &capitalised(&words), 10.5, colours);
            }
            wells::light(ui, showing, well, gesture);
        }
        for (sprite, emphasis) in on_top {
            self.sprite(ui, faces, showing, sprite, emphasis);
        }
    }

    /// Each keeps its place, so that the others stay where they are.
    fn stacks_run_out(&self, ui: &Ui, faces: &mut Faces, showing: &Showing<'_>, well: &Well) {
        let pieces = showing.projector.scene.pieces(well.place);
        let lots = well.lots.iter().enumerate();
        for (lot, card) in lots.filter_map(|(index, lot)| Some((index, lot.gone.as_ref()?))) {
            let (rect, id) = (
                well.lot_rect(lot, pieces),
                Id::unique(("run out", well.place, lot)),
            );
            faces.paint(ui, id, &self.renderer.face_in_play(card), rect, RUN_OUT);
            wells::paint_stack_count(ui, rect, 0);
            let name = format!("{}: none left", card.card.as_deref().unwrap_or_default());
            let response = ui.interact(rect, id, Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
            response.on_hover_text(name);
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
        let can_open = !options.is_empty()
            || pieces
                .iter()
                .any(|it| it.id.is_some() || !it.card.facts.is_empty());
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
            tag: None,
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
        // A hand that the question is not about is there to be read.
        let has_costs = || (rules.attributes().iter()).any(|it| it.exposure == Exposure::Cost);
        let is_asked = showing.question.is_some_and(|it| {
            Some(it.seat) == sprite.place.seat
                && (it.has_cards_in(sprite.place) || it.is_free && has_costs())
        });
        let is_asking = (showing
            .held
            .or(showing.question.and_then(|it| it.asking_piece)))
        .is_some_and(|id| sprite.piece.id == Some(id));
        let tint = match emphasis.light {
            _ if zone.in_play && is_dimmed(rules, card) => DIMMED,
            _ if zone.shape == Shape::Stacks && sprite.depth > 0 => DIMMED,
            None if zone.shape == Shape::Pile && !zone.shared && !emphasis.is_pointed_at => IDLE,
            None if is_in_hand && is_asked && !is_asking => IDLE,
            _ => Color32::WHITE,
        };
        let mut rect = sprite.rect.translate(self.effects.offset(sprite.piece.id));
        match zone.shape {
            Shape::Pile => {}
            Shape::Row if emphasis.light == Some(paint::PICKED) => {
                rect = rect.translate(vec2(0.0, -PICKED_LIFT))
            }
            _ if emphasis.is_pointed_at => rect = rect.translate(vec2(0.0, -LIFT)),
            // The edge of the next card shows that it is a stack.
            Shape::Stacks if sprite.depth > 0 => rect = rect.translate(vec2(2.5, 2.5)),
            _ => {}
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
        // On a face they say what the card's holder knows.
        let shows_clues = match card.card {
            Some(_) => zone.visibility == Visibility::AllButHolder,
            None => clue_of_hand(showing, sprite.place).is_none(),
        };
        if !card.facts.is_empty() && shows_clues {
            clues::paint(ui, &self.renderer, card, rect);
        }
        match (zone.shape, sprite.piece.origin) {
            (Shape::Stacks, _) if sprite.depth == 0 => {
                wells::paint_stack_count(ui, rect, sprite.lot.len())
            }
            (Shape::Stacks, _) => {}
            (_, Some(seat)) => paint_footnote(ui, rect, &showing.projector.voice.name(seat)),
            _ if zone.in_play && zone.visibility == Visibility::Holder && card.card.is_some() => {
                paint_footnote(ui, rect, "Hidden");
            }
            _ => {}
        }
        emphasis.paint_over(ui, rect);
    }
}

impl Emphasis {
    pub fn paint_under(&self, ui: &Ui, rect: Rect) {
        match (self.light, self.is_pointed_at) {
            (Some(light), false) => paint::glow(ui.painter(), rect, light),
            (Some(light), true) => {
                paint::glow(ui.painter(), rect, light.lerp_to_gamma(Color32::WHITE, 0.6))
            }
            (None, true) => paint::glow(ui.painter(), rect, Color32::from_white_alpha(70)),
            (None, false) => {}
        }
    }

    pub fn paint_over(&self, ui: &Ui, rect: Rect) {
        let Some(light) = self.light else { return };
        let hint = (light == paint::HINT).then_some("Hint");
        if let Some(words) = hint.or(self.tag.as_deref()) {
            let at = rect.center_top() - vec2(0.0, 2.0);
            paint::pill(ui.painter(), at, words, 10.5, (light, Color32::BLACK));
        }
    }
}

/// A word on a card's lower edge and no wider than it, such as the seat that it has come from.
fn paint_footnote(ui: &Ui, card: Rect, name: &str) {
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

/// What holds for all the hidden cards of a hand is said once.
fn clue_of_hand(showing: &Showing<'_>, place: Place) -> Option<String> {
    let is_hand = showing.projector.rules.zone(place.zone).visibility == Visibility::Holder;
    is_hand.then(|| clues::common_to(showing.projector.scene.pieces(place)))?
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
    let of_card = |&index: &usize| Some(showing.question?.at_card(sprite.place, index));
    let options = Vec::from_iter(sprite.lot.iter().filter_map(of_card).flatten());
    let (piece, projector) = (sprite.piece, showing.projector);
    let (id, zone) = (
        Id::unique(("card", sprite.key)),
        projector.rules.zone(sprite.place.zone),
    );
    if piece.id.is_none() && piece.card.facts.is_empty() && options.is_empty() {
        if zone.in_play {
            let place = sprite.place.words(&projector.rules, &projector.voice);
            let (response, name) = (
                ui.interact(sprite.home, id, Sense::hover()),
                format!("A hidden card in {place}"),
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
            response.on_hover_text(name);
        }
        return Emphasis::default();
    }
    let is_in_hand = !zone.in_play && !zone.shared;
    let drag = piece.id.zip(showing.question).filter(|(_, question)| {
        (question.previews(&options)).any(|it| is_in_hand || !it.targets.is_empty())
    });
    let sense = if drag.is_some() {
        Sense::click_and_drag()
    } else {
        Sense::click()
    };
    let response = ui.interact(sprite.home, id, sense);
    if let Some((piece, question)) =
        drag.filter(|_| response.drag_started_by(PointerButton::Primary))
    {
        gesture.grabbed = Some(Drag {
            piece,
            options: options.clone(),
            question: question.number,
            has_left: false,
        });
    }
    let name = match zone.shape {
        Shape::Stacks => format!(
            "{}: {}",
            name_of(&projector.rules, &piece.card),
            counted(sprite.lot.len(), "card")
        ),
        _ => description(showing, sprite),
    };
    respond(response, showing, (piece, &name), options, gesture)
}

/// Names a card for screen readers, and notes what was done to it.
pub fn respond(
    response: Response,
    showing: &Showing<'_>,
    (piece, name): (&Piece, &str),
    options: Vec<usize>,
    gesture: &mut Gesture,
) -> Emphasis {
    let (card, rules) = (piece.card.card.as_deref(), &showing.projector.rules);
    response.widget_info(|| match options[..] {
        [] => WidgetInfo::labeled(Role::Image, true, name),
        [only] => WidgetInfo::labeled(Role::Button, true, showing.label(only)),
        _ => WidgetInfo::labeled(
            Role::Button,
            true,
            format!("{}…", name_of(rules, &piece.card)),
        ),
    });
    let response = match options[..] {
        _ if card.is_none() && !piece.card.facts.is_empty() => {
            response.on_hover_text(name_of(rules, &piece.card))
        }
        [only]
            if showing
                .question
                .is_some_and(|it| it.previews(&options).next().is_some()) =>
        {
            response.on_hover_ui(|ui| {
                ui.label(showing.label(only));
                menu::list_abilities(ui, showing, &options);
            })
        }
        _ => response,
    };
    let first = showing.question.and_then(|it| it.order.first());
    if first.is_some_and(|first| options.contains(first)) {
        keys::catch_first_arrow(&response);
    }
    let emphasis = Emphasis {
        light: showing.light(&options),
        tag: showing.question.and_then(|it| tag(it, &options)),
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

fn tag(question: &Question, options: &[usize]) -> Option<String> {
    let &[option] = options else { return None };
    match question.picks.as_ref().filter(|it| it.count_of(option) > 0) {
        Some(picks) if picks.is_order() => {
            let place = picks.picked().iter().position(|&other| other == option)?;
            Some(format!("No. {}", place + 1))
        }
        Some(picks) if picks.count_of(option) > 1 => Some(format!("✓ ×{}", picks.count_of(option))),
        Some(_) => Some("✓".into()),
        None => keys::name_of(question.key_of(option)?).map(Into::into),
    }
}

/// Of a hidden card, what the viewer has been told.
pub fn name_of(rules: &Rules, card: &CardView) -> String {
    match &card.card {
        Some(name) => rules.shown_name(name),
        None if card.facts.is_empty() => "A hidden card".into(),
        None => format!("A hidden card ({})", card.clue_words()),
    }
}

/// Its name, and all that the table shows by where it lies and by arrows.
fn description(showing: &Showing<'_>, sprite: &Sprite<'_>) -> String {
    let projector = showing.projector;
    let mut name = name_of(&projector.rules, &sprite.piece.card);
    let origin = sprite
        .piece
        .origin
        .map(|seat| projector.voice.set(&Word::Seat(seat).into()));
    name.extend(origin.map(|seat| format!(", from {seat}")));
    let notes = sprite
        .lot
        .iter()
        .flat_map(|&it| projector.notes(&Target::Card(sprite.place, it)));
    notes.fold(name, |name, note| format!("{name}. {note}"))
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
