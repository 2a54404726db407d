//! A question's options in words, each with the place on the table where a click takes it.

use std::collections::HashMap;

use evc_bytecode::Shape;
use evc_vm::stage::{self, Picks, Piece, PieceId, Place, Preview, Target};
use evc_vm::{NumberRange, Rules};

use super::plan::Plan;
use super::projector::Projector;
use crate::message::Status;

const YOUR_MOVE: &str = "Your move";

/// What the person is asked.
pub(crate) struct Question {
    pub number: u64,
    pub seat: usize,
    pub prompt: String,
    /// It offers the actions of a phase, and is not in the middle of anything.
    pub is_free: bool,
    /// The name of the card whose effect asks, and the card.
    pub cause: Option<String>,
    pub asking_piece: Option<PieceId>,
    /// The card that the answer is a target of, from which an arrow leads to the pointer.
    pub aiming_piece: Option<PieceId>,
    /// Its options are the abilities of the asking piece.
    pub is_about_abilities: bool,
    pub can_take_back: bool,
    /// In the order of the decision's options.
    pub offers: Vec<Offer>,
    /// The options as they are shown and numbered, without those of the ranges.
    pub order: Vec<usize>,
    /// So far, if it takes several.
    pub picks: Option<Picks>,
    pub ranges: Vec<NumberRange>,
    by_card: HashMap<(Place, usize), Vec<usize>>,
}

pub(crate) struct Offer {
    pub label: String,
    pub passes: bool,
    pub anchor: Anchor,
    /// The card that it is about, if the viewer knows that.
    pub piece: Option<PieceId>,
    pub target: Option<Target>,
    /// If it begins a move with a card.
    pub preview: Option<Preview>,
    card: Option<String>,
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
    /// It is about the projector's last scene. `played` is the card that the move was begun with.
    pub fn of(status: &Status, projector: &Projector, played: Option<PieceId>) -> Option<Self> {
        let Status::Asking {
            number,
            question,
            can_take_back,
        } = status
        else {
            return None;
        };
        let plan = Plan::of(&projector.rules);
        let offers = question.offers.iter();
        let offers: Vec<Offer> = offers.map(|it| Offer::new(it, &plan, projector)).collect();
        let mut by_card: HashMap<_, Vec<usize>> = HashMap::new();
        for (option, offer) in offers.iter().enumerate() {
            if let Anchor::Card(place, index) = offer.anchor {
                by_card.entry((place, index)).or_default().push(option);
            }
        }
        let is_sound = |range: &&NumberRange| {
            range.step > 0 && range.from <= range.to && *range.options().end() < offers.len()
        };
        let ranges = question
            .ranges
            .iter()
            .filter(|_| question.several.is_none());
        let ranges = Vec::from_iter(ranges.filter(is_sound).cloned());
        let mut order = question.order.clone();
        order.retain(|it| {
            *it < offers.len() && !ranges.iter().any(|range| range.options().contains(it))
        });
        // The pass has a key of its own, and takes no number away.
        order.sort_by_key(|&option| offers[option].passes);
        let times = || question.offers.iter().map(|offer| offer.times).collect();
        let begins_moves = question.is_free || offers.iter().any(|it| it.preview.is_some());
        let played = played.filter(|_| !begins_moves);
        let mut targets = offers.iter().filter_map(|offer| offer.target.as_ref());
        let is_aiming =
            question.is_aiming && targets.any(|it| it.can_be_pointed_at(&projector.rules));
        let aiming_piece = question.asking_piece.or(played.filter(|_| *can_take_back));
        Some(Self {
            number: *number,
            seat: question.seat,
            prompt: match question.is_free && has_one_phase(&projector.rules) {
                true => YOUR_MOVE.to_owned(),
                false => question.prompt.clone(),
            },
            is_free: question.is_free,
            cause: question.cause.clone(),
            asking_piece: question.asking_piece.or(played),
            aiming_piece: aiming_piece.filter(|_| is_aiming),
            is_about_abilities: question.is_about_abilities,
            can_take_back: *can_take_back,
            offers,
            order,
            picks: question.several.map(|several| Picks::new(several, times())),
            ranges,
            by_card,
        })
    }

    /// With who asks.
    pub fn headline(&self, rules: &Rules) -> String {
        match &self.cause {
            Some(card) => format!("{}: {}", rules.shown_name(card), self.prompt),
            None if self.is_free && self.prompt != YOUR_MOVE => {
                format!("{YOUR_MOVE} · {}", self.prompt)
            }
            None => self.prompt.clone(),
        }
    }

    /// The options whose anchors pass the test.
    pub fn at(&self, is_there: impl Fn(&Anchor) -> bool) -> Vec<usize> {
        let options = self.order.iter().copied();
        (options.filter(|&option| is_there(&self.offers[option].anchor))).collect()
    }

    /// The options of a card that lies open. Each card asks in each frame.
    pub fn at_card(&self, place: Place, index: usize) -> Vec<usize> {
        (self.by_card.get(&(place, index)).cloned()).unwrap_or_default()
    }

    /// Picks end by being confirmed, and so have none.
    pub fn pass(&self) -> Option<usize> {
        let pass = self.offers.iter().position(|offer| offer.passes);
        pass.filter(|_| self.picks.is_none())
    }

    /// Whether one of the place's cards has an option.
    pub fn has_cards_in(&self, place: Place) -> bool {
        self.by_card.keys().any(|(other, _)| *other == place)
    }

    /// The options that are no cards and no numbers of a range, and do not pass. A shared card that
    /// alone is lit, as one that is turned up for trumps, does not say what a click on it would do.
    pub fn buttons(&self) -> Vec<usize> {
        let is_lone = self.is_free && self.at(Anchor::is_card).len() == 1;
        let mut options = self.at(|anchor| match anchor {
            Anchor::Card(place, _) => is_lone && place.seat.is_none(),
            _ => !anchor.is_card(),
        });
        options.retain(|&option| !self.ends_with(option));
        options
    }

    /// Whether the large button stands for the option.
    pub fn ends_with(&self, option: usize) -> bool {
        self.offers[option].passes && (self.picks.is_some() || Some(option) == self.pass())
    }

    /// Its place among the options that number keys take. Beside a range, those type the number.
    pub fn key_of(&self, option: usize) -> Option<usize> {
        let place = self.order.iter().position(|&other| other == option);
        place.filter(|_| self.ranges.is_empty())
    }

    /// None unless it takes several, and has enough.
    pub fn whole_answer(&self) -> Option<Vec<usize>> {
        self.picks.as_ref()?.answer(&self.order)
    }

    /// Of those of the options that begin a move with a card.
    pub fn previews(&self, options: &[usize]) -> impl Iterator<Item = &Preview> + use<'_> {
        let offers = Vec::from_iter(options.iter().map(|&option| &self.offers[option]));
        offers
            .into_iter()
            .filter_map(|offer| offer.preview.as_ref())
    }

    /// Without the place of its card.
    pub fn short_label(&self, option: usize) -> &str {
        let offer = &self.offers[option];
        offer.card.as_deref().unwrap_or(&offer.label)
    }

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.offers.iter().filter_map(|offer| offer.piece)
    }
}

/// Then its name tells a player nothing.
fn has_one_phase(rules: &Rules) -> bool {
    let mut phases = rules.program().prompts.iter().filter_map(|it| it.phase);
    let first = phases.next();
    phases.all(|other| Some(other) == first)
}

impl Offer {
    fn new(offer: &stage::Offer, plan: &Plan, projector: &Projector) -> Self {
        let piece = match offer.target {
            Some(Target::Card(place, index)) => projector.last_scene.pieces(place).get(index),
            _ => None,
        };
        let lies_open = |place: Place| {
            plan.shows(place.zone) && projector.rules.zone(place.zone).shape != Shape::Pile
        };
        let anchor = match (offer.target.clone(), piece) {
            (Some(Target::Card(place, index)), Some(_)) if lies_open(place) => {
                Anchor::Card(place, index)
            }
            (Some(Target::Card(place, _)), Some(piece)) => {
                Anchor::Tray(Box::new(piece.clone()), Some(place))
            }
            (Some(Target::Design(name)), _) => {
                let mut piece = Piece::default();
                piece.card.card = Some(name);
                Anchor::Tray(Box::new(piece), None)
            }
            (Some(Target::Seat(seat)), _) => Anchor::Seat(seat),
            (Some(Target::Zone(place)), _) => Anchor::Zone(place),
            (Some(Target::Slot(place, slot)), _) => Anchor::Slot(place, slot),
            (Some(Target::Card(..)) | None, _) => Anchor::Nowhere,
        };
        Self {
            label: projector.voice.say(&offer.label),
            passes: offer.passes,
            anchor,
            piece: piece.and_then(|piece| piece.id),
            target: offer.target.clone(),
            preview: offer.preview.clone(),
            card: piece.and_then(|it| Some(projector.rules.shown_name(it.card.card.as_ref()?))),
        }
    }
}
