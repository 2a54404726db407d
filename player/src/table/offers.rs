//! A decision's options, each with the place on the table where a click takes it.

use std::collections::HashMap;

use evc_runtime::bytecode::Shape;
use evc_runtime::bytecode::layout::table::OptionLook;
use evc_runtime::names::capitalised;
use evc_runtime::stage::{Piece, PieceId, Place, Scene, Target};
use evc_runtime::{CardView, Choice, Decision, Rules};

use super::Names;
use super::plan::Plan;

/// What a person is asked.
pub(crate) struct Question {
    pub seat: usize,
    pub prompt: String,
    /// It offers the actions of a phase, and is not in the middle of anything.
    pub is_free: bool,
    /// The name of the card whose effect asks, and the card.
    pub cause: Option<String>,
    pub asking_piece: Option<PieceId>,
    /// In the order of the decision's options.
    pub offers: Vec<Offer>,
    by_card: HashMap<(Place, usize), Vec<usize>>,
}

pub(crate) struct Offer {
    pub label: String,
    pub passes: bool,
    pub anchor: Anchor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    /// It is only a button.
    Nowhere,
    /// By its index in the place.
    Card(Place, usize),
    /// A card that does not lie open on the table, and the pile that it is in.
    Tray(Box<Piece>, Option<Place>),
    Zone(Place),
    Slot(Place, u16),
    Seat(usize),
}

impl Anchor {
    /// Any other option has a button too.
    pub fn is_card(&self) -> bool {
        matches!(self, Self::Card(..) | Self::Tray(..))
    }
}

impl Question {
    /// The scene is the one that the deciding seat sees.
    pub fn new(rules: &Rules, decision: Decision<'_>, scene: &Scene, names: &Names) -> Self {
        let (plan, targets) = (Plan::of(rules), decision.targets());
        let offer = |(option, choice): (usize, Choice)| {
            let mut looks = rules.program().layout.table.options.iter();
            let look = looks.find(|look| look.name == choice.as_move.action);
            let anchor = match targets[option] {
                Some(target) => anchor_of(target, rules, &plan, scene),
                None => (look
                    .and_then(|look| declared_anchor(look, &choice, rules, decision.seat())))
                .unwrap_or(Anchor::Nowhere),
            };
            Offer {
                label: capitalised(&names.put_in(&label(&choice, look))),
                passes: choice.passes,
                anchor,
            }
        };
        let options = decision.options().into_iter().enumerate();
        let offers: Vec<Offer> = options.map(offer).collect();
        let mut by_card: HashMap<_, Vec<usize>> = HashMap::new();
        for (option, offer) in offers.iter().enumerate() {
            if let Anchor::Card(place, index) = offer.anchor {
                by_card.entry((place, index)).or_default().push(option);
            }
        }
        Self {
            seat: decision.seat(),
            prompt: decision.prompt().to_owned(),
            is_free: decision.phase().is_some(),
            cause: decision.cause().map(str::to_owned),
            asking_piece: decision.asking_piece(),
            offers,
            by_card,
        }
    }

    /// The options whose anchors pass the test.
    pub fn at(&self, is_there: impl Fn(&Anchor) -> bool) -> Vec<usize> {
        let options = 0..self.offers.len();
        (options.filter(|&option| is_there(&self.offers[option].anchor))).collect()
    }

    /// The options of a card that lies open. Each card asks in each frame.
    pub fn at_card(&self, place: Place, index: usize) -> Vec<usize> {
        (self.by_card.get(&(place, index)).cloned()).unwrap_or_default()
    }

    pub fn pass(&self) -> Option<usize> {
        self.offers.iter().position(|offer| offer.passes)
    }
}

fn label(choice: &Choice, look: Option<&OptionLook>) -> String {
    let Some(label) = look.and_then(|look| look.label.as_ref()) else {
        return choice.label.clone();
    };
    let made = &choice.as_move;
    let value = (made.value.as_ref()).map(|it| it.as_str().map_or(it.to_string(), str::to_owned));
    let seat = made.player.map(|seat| format!("Player {}", seat + 1));
    let words = made.card.clone().or(value).or(seat);
    label.replace("{}", words.as_deref().unwrap_or("a hidden card"))
}

fn anchor_of(target: Target, rules: &Rules, plan: &Plan, scene: &Scene) -> Anchor {
    match target {
        Target::Card(place, index) => {
            let is_pile = rules.program().zones[place.zone.index()].shape == Shape::Pile;
            match scene.pieces(place).get(index) {
                Some(_) if plan.shows(place.zone) && !is_pile => Anchor::Card(place, index),
                Some(piece) => Anchor::Tray(Box::new(piece.clone()), Some(place)),
                None => Anchor::Nowhere,
            }
        }
        Target::Design(design) => {
            let mut card = CardView::default();
            card.card = Some(rules.card_with(design).name().to_owned());
            Anchor::Tray(Box::new(Piece { id: None, card }), None)
        }
        Target::Seat(seat) => Anchor::Seat(seat),
        Target::Zone(place) => Anchor::Zone(place),
    }
}

fn declared_anchor(
    look: &OptionLook,
    choice: &Choice,
    rules: &Rules,
    seat: usize,
) -> Option<Anchor> {
    let zone = look.zone?;
    let form = rules.program().zones.get(zone.index())?;
    let place = Place {
        zone,
        seat: (!form.shared).then_some(seat),
    };
    let number = || u16::try_from(choice.as_move.value.as_ref()?.as_u64()?).ok();
    Some(match (form.shape, look.slot.or_else(number)) {
        (Shape::Slots(_), Some(slot)) => Anchor::Slot(place, slot),
        _ => Anchor::Zone(place),
    })
}
