//! A decision, with the place on the table of each option.

use evc_bytecode::{DesignId, Shape, Sort};
use evc_looks::playmat::OptionLook;
use evc_terms::sentence::{Sentence, Word};
use serde::{Deserialize, Serialize};

use super::{Camera, PieceId, Place, Preview};
use crate::event::Teller;
use crate::game::menu::Menu;
use crate::rules::values;
use crate::{Decision, Move, Viewer};
use crate::{NumberRange, Several};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub seat: usize,
    pub prompt: String,
    /// It offers the actions of a phase, and is not in the middle of anything.
    pub is_free: bool,
    /// As [`Decision::is_aiming`].
    pub is_aiming: bool,
    /// Its options are the activated abilities of one card.
    pub is_about_abilities: bool,
    /// The name of the card whose effect asks, and the card.
    pub cause: Option<String>,
    pub asking_piece: Option<PieceId>,
    /// In the order of the decision's options.
    pub offers: Vec<Offer>,
    /// Their indices, as a person should see them.
    pub order: Vec<usize>,
    /// None if one option answers it.
    pub several: Option<Several>,
    pub ranges: Vec<NumberRange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub label: Sentence,
    pub passes: bool,
    /// How often it can be among several.
    pub times: usize,
    pub target: Option<Target>,
    /// If it begins a move with a card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preview: Option<Preview>,
}

/// What an option is about, or where the game's table puts it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// By its index in the place.
    Card(Place, usize),
    /// A card of the set, which is not on the table.
    Design(String),
    Seat(usize),
    Zone(Place),
    /// From 1. In a row it is the gap before that place.
    Slot(Place, u16),
}

impl Camera {
    /// None unless the decision is the viewer's own.
    pub fn question(&self, decision: Decision<'_>) -> Option<Question> {
        let viewer = Some(self.viewer()).filter(|it| *it == Viewer::Seat(decision.seat()))?;
        let menu = Menu::new(decision, viewer);
        let previews = decision.previews().into_iter().enumerate();
        let offers = previews.map(|(option, preview)| decision.offer(option, &menu, preview));
        let labels = decision.game.rules.labels();
        Some(Question {
            seat: decision.seat(),
            prompt: decision.prompt().to_owned(),
            is_free: decision.phase().is_some(),
            is_aiming: decision.is_aiming(),
            is_about_abilities: (decision.offers.iter())
                .all(|it| labels[it.label.index()].is_ability()),
            cause: decision.cause().map(str::to_owned),
            asking_piece: self.id(decision.asker()),
            offers: offers.collect(),
            order: decision.shown_order(),
            several: decision.gathering(),
            ranges: decision.number_ranges(),
        })
    }
}

impl Decision<'_> {
    /// Whether the viewer will be told of any answer, and so may know that there is a question.
    pub fn is_open_to(&self, viewer: Viewer) -> bool {
        let rules = &self.game.rules;
        let (teller, asker) = (Teller { rules, viewer }, self.asker());
        self.offers.iter().all(|offer| {
            teller.is_told_of_answer(self.seat(), asker, self.question.prompt, offer.label)
        })
    }

    /// Where each option is on the table.
    pub fn targets(&self) -> Vec<Option<Target>> {
        let menu = Menu::new(*self, Viewer::Seat(self.seat()));
        let target = |option| {
            let declared = || self.declared_target(self.look(option)?, &menu.worded(option).0);
            self.target(option, &menu).or_else(declared)
        };
        (0..self.offers.len()).map(target).collect()
    }

    /// Where the card lies whose effect asks, whether or not the seat knows that.
    pub fn asking_card(&self) -> Option<Target> {
        self.game.place_of(self.question.cause as usize)
    }

    fn look(&self, option: usize) -> Option<&OptionLook> {
        let rules = &self.game.rules;
        let label = &rules.labels()[self.offers[option].label.index()];
        (rules.option_look(&label.name))
            .or_else(|| rules.option_look(self.prompt()).filter(|_| !label.passes))
    }

    fn offer(&self, option: usize, menu: &Menu<'_>, preview: Option<Preview>) -> Offer {
        let ((made, label), look) = (menu.worded(option), self.look(option));
        let label = match look.and_then(|look| look.label.as_ref()) {
            Some(own) => values::option(own, &short_value(&made).into()),
            None => label,
        };
        Offer {
            label: label.renamed(|name| self.game.rules.shown_name(name)),
            preview,
            passes: self.passes(option),
            times: self.times_on_offer(option),
            target: (self.target(option, menu)).or_else(|| self.declared_target(look?, &made)),
        }
    }

    fn target(&self, option: usize, menu: &Menu<'_>) -> Option<Target> {
        let (rules, board) = (&self.game.rules, &self.game.machine.board);
        let (loaded, offer) = (rules.loaded(), self.offers[option]);
        let value = usize::try_from(offer.value).ok()?;
        match loaded.program.labels[offer.label.index()].value? {
            Sort::Card => {
                let place = Place::of_pile(loaded, board.cards[value].pile.into())?;
                Some(Target::Card(place, menu.index(value)?))
            }
            Sort::Design => {
                let card = rules.card_with(DesignId::from_value(offer.value)?);
                Some(Target::Design(card.name().to_owned()))
            }
            Sort::Player => value.checked_sub(1).map(Target::Seat),
            Sort::Zone => Place::of_pile(loaded, value).map(Target::Zone),
            _ => None,
        }
    }

    fn declared_target(&self, look: &OptionLook, made: &Move) -> Option<Target> {
        let zone = look.zone?;
        let form = self.game.rules.program().zones.get(zone.index())?;
        let seat = (!form.shared).then_some(self.seat());
        let number = || u16::try_from(made.value.as_ref()?.as_u64()?).ok();
        Some(match (form.shape, look.slot.or_else(number)) {
            (Shape::Slots(_) | Shape::Row, Some(slot)) => Target::Slot(Place { zone, seat }, slot),
            _ => Target::Zone(Place { zone, seat }),
        })
    }
}

/// What a move is made with, without where that lies.
fn short_value(made: &Move) -> Word {
    let value = || Some(values::to_word(Sort::Number, made.value.as_ref()?));
    let word = made.card.clone().map(Word::Card).or_else(value);
    let word = word.or(made.player.map(Word::Seat));
    word.unwrap_or_else(|| Word::text("a hidden card"))
}
