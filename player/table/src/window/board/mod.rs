//! The felt and all that lies on it. It shows a projector's scene, and says what was clicked.

mod cards;
mod clues;
mod effects;
mod geometry;
mod menu;
mod plates;
mod pointing;
mod ribbon;
mod sprites;
mod tray;
mod well;
mod wells;

use egui::{Color32, Id, Rect, Sense, Ui};
use evc_bytecode::AttributeId;
use evc_render::Renderer;
use evc_ui::Faces;
use evc_vm::Rules;
use evc_vm::stage::{Piece, PieceId, Subject, Target};

use self::effects::Effects;
use self::geometry::Geometry;
use self::plates::{CounterRects, Plates};
use self::pointing::{Drag, Map};
use self::sprites::{Sprite, Sprites};
pub use self::tray::Tray;
use super::paint::{self, HINT, LEGAL, PICKED, TARGET};
use crate::Client;
use crate::client::offers::{Anchor, Question};
use crate::client::plan::Plan;
use crate::client::projector::Projector;
use crate::client::reasons::{self, Account};

pub struct Board {
    pub renderer: Renderer,
    pub tray: Option<Tray>,
    plan: Plan,
    sprites: Sprites,
    effects: Effects,
    /// The options of one card or zone, among which the player has yet to choose.
    menu: Option<(Rect, Vec<usize>)>,
    /// The number of the last question whose abilities have been put in the menu.
    menu_opened_for: Option<u64>,
    drag: Option<Drag>,
    beats_seen: u64,
    is_moving: bool,
}

/// All that one frame of the board shows.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub projector: &'a Projector,
    client: &'a Client,
    pub portraits: &'a [egui::TextureHandle],
    pub question: Option<&'a Question>,
    /// The options that a hint points at.
    hint: &'a [usize],
    /// The seat whose agent is being waited for.
    pub thinker: Option<usize>,
    /// For the ribbon, when no move is being shown.
    pub status: &'a str,
    /// That pass on the table in this frame.
    pub seconds: f32,
    /// The card that is being dragged.
    held: Option<PieceId>,
}

/// What the player did in one frame.
#[derive(Default)]
pub struct Gesture {
    pub chosen: Option<usize>,
    /// What the card of that option was dropped on.
    pub towards: Option<Target>,
    /// A right click on the table.
    pub has_cancelled: bool,
    /// The picks are all there are to be.
    pub has_confirmed: bool,
    /// The card under the pointer, or the one that has the keyboard.
    pub inspected: Option<Piece>,
    /// The seat or the game whose counter is under the pointer.
    counted: Option<Subject>,
    pub has_clicked_felt: bool,
    /// The options of what was clicked, and where it is.
    clicked: Option<(Rect, Vec<usize>)>,
    grabbed: Option<Drag>,
}

impl Gesture {
    /// What the player looks at, and may want explained.
    pub fn subject(&self) -> Option<Subject> {
        let card = self.inspected.as_ref().and_then(|piece| piece.id);
        self.counted.or(card.map(Subject::Card))
    }
}

impl<'a> Showing<'a> {
    pub fn new(client: &'a Client, status: &'a str, seconds: f32) -> Self {
        Self {
            projector: &client.projector,
            client,
            portraits: &[],
            question: client.question(),
            hint: client.hint.options(),
            thinker: None,
            status,
            seconds,
            held: None,
        }
    }

    /// For each of its values that anything has changed.
    pub fn accounts(&self, subject: Subject) -> impl Iterator<Item = (AttributeId, Account)> {
        let Projector { rules, voice, .. } = self.projector;
        let explanations = self.client.explanations(subject).iter();
        explanations.filter_map(|it| Some((it.attribute, reasons::account(it, rules, voice)?)))
    }

    fn options_at(&self, is_there: impl Fn(&Anchor) -> bool) -> Vec<usize> {
        (self.question.map(|question| question.at(is_there))).unwrap_or_default()
    }

    /// The light on something that has these options.
    fn light(&self, options: &[usize]) -> Option<Color32> {
        let question = self
            .question
            .filter(|_| !options.is_empty() && self.held.is_none())?;
        match &question.picks {
            Some(picks) if options.iter().any(|&it| picks.count_of(it) > 0) => Some(PICKED),
            _ if self.hint.iter().any(|hint| options.contains(hint)) => Some(HINT),
            Some(picks) if !options.iter().any(|&it| picks.can_add(it)) => None,
            _ if question.is_free || question.previews(options).next().is_some() => Some(LEGAL),
            _ => Some(TARGET),
        }
    }

    fn label(&self, option: usize) -> &str {
        self.question.map_or("", |it| &it.offers[option].label)
    }
}

impl Board {
    pub fn new(rules: &Rules) -> Self {
        Self {
            renderer: Renderer::new(rules),
            tray: None,
            plan: Plan::of(rules),
            sprites: Sprites::default(),
            effects: Effects::default(),
            menu: None,
            menu_opened_for: None,
            drag: None,
            beats_seen: 0,
            is_moving: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_moving || self.effects.is_busy()
    }

    /// Says whether anything was open.
    pub fn close_all(&mut self) -> bool {
        self.menu.take().is_some() | self.tray.take().is_some() | self.drag.take().is_some()
    }

    /// Fills the `ui`.
    pub fn show(&mut self, ui: &mut Ui, faces: &mut Faces, showing: &Showing<'_>) -> Gesture {
        let (area, projector) = (ui.max_rect(), showing.projector);
        let (rules, scene) = (&projector.rules, &projector.scene);
        let number = showing.question.map(|question| question.number);
        self.drag.take_if(|drag| Some(drag.question) != number);
        let held = self.drag.as_ref().map(|drag| drag.piece);
        let showing = &Showing { held, ..*showing };
        paint::felt(ui.painter(), area, rules);
        let mut gesture = Gesture {
            has_clicked_felt: (ui.interact(area, Id::unique("felt"), Sense::CLICK)).clicked(),
            has_cancelled: held.is_none()
                && ui.rect_contains_pointer(area)
                && ui.input(|input| input.pointer.secondary_pressed()),
            ..Gesture::default()
        };
        let ratio = self.renderer.aspect_ratio();
        let geometry = Geometry::new(projector, &self.plan, ratio, area.shrink(10.0));
        let cue = projector.beat.as_ref().map(|beat| &beat.cue);
        let carried = (self.drag.as_ref().zip(showing.question))
            .filter(|(drag, question)| drag.is_carried(question))
            .and_then(|(drag, _)| Some((drag.piece, ui.input(|it| it.pointer.latest_pos())?)));
        let sprites = (self.sprites).advance((scene, &geometry), cue, carried, showing.seconds);
        self.is_moving = sprites.iter().any(Sprite::is_moving);

        let counters = self.plates(ui, faces, showing, &geometry, &mut gesture);
        for well in geometry.wells.iter().filter(|well| !well.is_floating) {
            wells::paint(ui, showing, well);
        }
        self.cards(ui, faces, showing, (&geometry, &sprites), &mut gesture);
        let map = Map {
            geometry: &geometry,
            sprites: &sprites,
        };
        self.point(ui, showing, &map, &mut gesture);
        ribbon::show(ui, showing, geometry.ribbon, &mut gesture);
        self.begin_effects(projector, &geometry, &sprites, &counters);
        self.effects.advance(showing.seconds);
        self.effects.paint(ui, faces, &self.renderer, area);
        self.show_tray(ui, faces, showing, &mut gesture);
        self.show_menu(ui, showing, &map, &mut gesture);
        gesture
    }

    fn point(&mut self, ui: &Ui, showing: &Showing<'_>, map: &Map<'_>, gesture: &mut Gesture) {
        pointing::paint_ties(ui, showing, map, gesture);
        if let Some(question) = showing.question.filter(|_| self.tray.is_none()) {
            pointing::paint_aim(ui, question, map);
        }
        self.drag
            .take_if(|drag| !drag.show(ui, showing, map, gesture));
        if let Some(drag) = gesture.grabbed.take() {
            (self.drag, self.menu) = (Some(drag), None);
        }
    }

    fn plates(
        &self,
        ui: &mut Ui,
        faces: &mut Faces,
        showing: &Showing<'_>,
        geometry: &Geometry,
        gesture: &mut Gesture,
    ) -> CounterRects {
        let mut plates = Plates {
            showing,
            renderer: &self.renderer,
            faces,
            rects: Vec::new(),
            pointed_at: None,
        };
        for &(seat, rect) in &geometry.plates {
            plates.show(ui, seat, rect);
            let options = showing.options_at(|anchor| *anchor == Anchor::Seat(seat));
            wells::lit_patch(ui, showing, rect, options, gesture);
        }
        gesture.counted = plates.pointed_at;
        plates.rects
    }

    fn begin_effects(
        &mut self,
        projector: &Projector,
        geometry: &Geometry,
        sprites: &[Sprite<'_>],
        counters: &CounterRects,
    ) {
        let locate = |subject: Subject, attribute: Option<&str>| {
            let mut counters = counters.iter();
            let counter = counters.find(|it| it.0 == subject && Some(it.1.as_str()) == attribute);
            counter.map(|(.., rect)| *rect).or_else(|| match subject {
                Subject::Card(id) => Some(sprites.iter().find(|it| it.piece.id == Some(id))?.home),
                Subject::Seat(seat) => Some(geometry.plates.iter().find(|it| it.0 == seat)?.1),
                Subject::Game => None,
            })
        };
        let is_new = self.beats_seen != projector.beat_count;
        self.beats_seen = projector.beat_count;
        match &projector.beat {
            Some(beat) if is_new => {
                let middle = geometry.ribbon.center().y;
                self.effects.begin(beat, projector, &locate, middle);
            }
            _ if projector.is_settled() => self.effects.uncover(),
            _ => {}
        }
    }
}
