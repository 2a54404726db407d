//! Arrows: from a card to its targets, and to the pointer while one is being chosen. A card that is
//! dragged has begun no move until it is let go.

use egui::{Color32, CursorIcon, Pos2, Rect, Stroke, Ui};
use evc_bytecode::Shape;
use evc_ui::arrow;
use evc_vm::stage::{PieceId, Place, Target, TieKind};

use super::geometry::Geometry;
use super::sprites::Sprite;
use super::{Gesture, Showing, wells};
use crate::client::offers::Question;
use crate::window::paint::{self, AIM, HINT, TARGET};

/// A card under a pressed button.
pub struct Drag {
    pub piece: PieceId,
    pub options: Vec<usize>,
    /// The number of the question that they are of.
    pub question: u64,
    /// The pointer has been outside the card.
    pub has_left: bool,
}

/// Where things are in one frame.
pub struct Map<'a> {
    pub geometry: &'a Geometry,
    pub sprites: &'a [Sprite<'a>],
}

impl Map<'_> {
    /// A card deep in a pile is where the pile is.
    fn rect(&self, target: &Target) -> Option<Rect> {
        let geometry = self.geometry;
        Some(match *target {
            Target::Card(place, index) => {
                let mut sprites = self.sprites.iter();
                match sprites.find(|it| it.place == place && it.lot.contains(&index)) {
                    Some(sprite) => sprite.rect,
                    None => geometry.well(place)?.middle(),
                }
            }
            Target::Seat(seat) => geometry.plates.iter().find(|it| it.0 == seat)?.1,
            Target::Zone(place) => geometry.well(place)?.rect,
            Target::Slot(place, slot) => match geometry.well(place)? {
                well if well.shape == Shape::Row => well.gap(slot).0,
                well => well.slot(slot),
            },
            Target::Design(_) => return None,
        })
    }

    /// Where an arrow begins or ends. In the column that is a card's left edge, clear of all words.
    fn end(&self, target: &Target) -> Option<Rect> {
        let rect = self.rect(target)?;
        Some(match *target {
            Target::Card(place, _) => self.end_on(place, rect),
            _ => rect,
        })
    }

    fn end_on(&self, place: Place, card: Rect) -> Rect {
        match self.geometry.well(place).is_some_and(|well| well.is_column) {
            true => Rect::from_pos(card.lerp_inside([0.02, 0.25])),
            false => card,
        }
    }

    pub fn sprite(&self, id: PieceId) -> Option<&Sprite<'_>> {
        self.sprites.iter().find(|it| it.piece.id == Some(id))
    }

    /// Where they overlap, as a host does its attachments, the lower and then the later one is on top.
    fn under<'t>(
        &self,
        pointer: Pos2,
        targets: impl Iterator<Item = &'t Target>,
    ) -> Option<&'t Target> {
        let hits =
            targets.filter_map(|it| Some((it, self.rect(it).filter(|it| it.contains(pointer))?)));
        let top = hits.max_by(|(_, one), (_, other)| one.top().total_cmp(&other.top()));
        top.map(|(target, _)| target)
    }
}

/// An ability's source is shown only while the ability is pointed at.
pub fn paint_ties(ui: &Ui, showing: &Showing<'_>, map: &Map<'_>, gesture: &Gesture) {
    let scene = &showing.projector.scene;
    let inspected = gesture.inspected.as_ref().and_then(|piece| piece.id);
    let aiming = showing.question.and_then(|it| it.aiming_piece);
    for tie in &scene.ties.0 {
        let card = scene.piece_at(&tie.from).and_then(|piece| piece.id);
        let Some((from, to)) = map.end(&tie.from).zip(map.end(&tie.to)) else {
            continue;
        };
        match tie.kind {
            // Those are the targets of an earlier time.
            TieKind::Target if card == aiming => {}
            TieKind::Target => arrow(ui.painter(), from, to, Stroke::new(4.0, AIM)),
            TieKind::Value => arrow(ui.painter(), from, to, Stroke::new(3.0, HINT)),
            TieKind::Source if card == inspected => {
                arrow(ui.painter(), to, from, Stroke::new(2.0, Color32::WHITE));
            }
            TieKind::Source | TieKind::Host => {}
        }
    }
}

/// From the card whose targets are asked for to each pick, and to the pointer.
pub fn paint_aim(ui: &Ui, question: &Question, map: &Map<'_>) {
    let Some(source) = question.aiming_piece.and_then(|id| map.sprite(id)) else {
        return;
    };
    let from = map.end_on(source.well, source.rect);
    let picked = question.picks.iter().flat_map(|picks| picks.picked());
    for to in picked.filter_map(|&it| map.end(question.offers[it].target.as_ref()?)) {
        arrow(ui.painter(), from, to, Stroke::new(4.0, AIM));
    }
    let has_room = |option| question.picks.as_ref().is_none_or(|it| it.can_add(option));
    let open = question.order.iter().copied().filter(|&it| has_room(it));
    let targets = Vec::from_iter(open.filter_map(|it| question.offers[it].target.as_ref()));
    if let Some(pointer) = pointer_on_table(ui).filter(|_| !targets.is_empty()) {
        let is_on_target = map.under(pointer, targets.into_iter()).is_some();
        paint_to_pointer(ui, from, pointer, is_on_target);
    }
}

fn pointer_on_table(ui: &Ui) -> Option<Pos2> {
    let pointer = ui.input(|input| input.pointer.latest_pos());
    pointer.filter(|&it| ui.max_rect().contains(it))
}

fn paint_to_pointer(ui: &Ui, from: Rect, pointer: Pos2, is_on_target: bool) {
    if !from.contains(pointer) {
        let stroke = Stroke::new(5.0, if is_on_target { AIM } else { TARGET });
        arrow(ui.painter(), from, Rect::from_pos(pointer), stroke);
    }
}

impl Drag {
    fn targets<'q>(&self, question: &'q Question) -> Vec<&'q Target> {
        (question.previews(&self.options).flat_map(|it| &it.targets)).collect()
    }

    /// A card that is aimed stays where it is. One that is only laid down goes with the pointer.
    pub fn is_carried(&self, question: &Question) -> bool {
        let is_aimed_at = |target: &&Target| matches!(target, Target::Card(..) | Target::Seat(_));
        !self.targets(question).iter().any(is_aimed_at)
    }

    /// Says whether the card is still held.
    pub fn show(
        &mut self,
        ui: &Ui,
        showing: &Showing<'_>,
        map: &Map<'_>,
        gesture: &mut Gesture,
    ) -> bool {
        let Some((question, source)) = showing.question.zip(map.sprite(self.piece)) else {
            return false;
        };
        let (targets, pointer) = (self.targets(question), pointer_on_table(ui));
        self.has_left |= pointer.is_none_or(|it| !source.home.contains(it));
        let hit = pointer.and_then(|pointer| map.under(pointer, targets.iter().copied()));
        for &target in &targets {
            light(ui, map, target, hit == Some(target));
        }
        if let Some(pointer) = pointer.filter(|_| !self.is_carried(question)) {
            paint_to_pointer(ui, source.rect, pointer, hit.is_some());
        }
        let pointed_at = hit.and_then(|target| showing.projector.scene.piece_at(target));
        gesture.inspected = pointed_at
            .filter(|it| it.id.is_some())
            .or(Some(source.piece))
            .cloned();
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if ui.input(|input| input.pointer.primary_down()) {
            return !ui.input(|input| input.pointer.secondary_pressed());
        }
        let is_from_hand = !showing.projector.rules.zone(source.place.zone).in_play;
        let is_back =
            |pointer| (map.geometry.well(source.well)).is_some_and(|it| it.rect.contains(pointer));
        let mut options = self.options.clone();
        match (hit, pointer) {
            // A hand that shakes a little has still clicked.
            _ if !self.has_left => {}
            (Some(target), _) => {
                options.retain(|&it| {
                    question
                        .previews(&[it])
                        .any(|it| it.targets.contains(target))
                });
                gesture.towards = Some(target.clone()).filter(|_| options.len() == 1);
            }
            (None, Some(pointer)) if is_from_hand && !is_back(pointer) => {}
            _ => return false,
        }
        gesture.clicked = Some((source.home, options));
        false
    }
}

fn light(ui: &Ui, map: &Map<'_>, target: &Target, is_pointed_at: bool) {
    let Some(rect) = map.rect(target) else { return };
    match *target {
        Target::Card(..) => {
            paint::outline(ui.painter(), rect, if is_pointed_at { AIM } else { TARGET })
        }
        Target::Slot(place, slot) => match map.geometry.well(place) {
            Some(well) if well.shape == Shape::Row => {
                wells::paint_gap(ui, well.gap(slot), TARGET, is_pointed_at)
            }
            _ => wells::paint_patch(ui, rect, TARGET, is_pointed_at),
        },
        _ => wells::paint_patch(ui, rect, TARGET, is_pointed_at),
    }
}
