//! What a move with a card would ask next, so that a table can light its targets before it is made.
//!
//! The move is tried on a sample, which is dealt from the seat's knowledge alone. So a preview may
//! prove wrong, and never tells a secret.

use evc_bytecode::{Shape, Sort};
use serde::{Deserialize, Serialize};

use super::Target;
use crate::machine::Machine;
use crate::{Dealer, Decision, Game, Generator, Seed};

/// The further options of a decision get none.
const MAX_PREVIEWS: usize = 60;
/// A move that works longer than this before it asks gets none.
const MAX_STEPS: i64 = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    /// What could be pointed at next, where it lies now.
    pub targets: Vec<Target>,
    /// The text of each of the card's abilities that can be used.
    pub abilities: Vec<String>,
}

impl Decision<'_> {
    /// Whether it asks for what a move is aimed at. One that offers a pass, and that no card has
    /// asked, is rather about which move to make.
    pub fn is_aiming(&self) -> bool {
        let has_pass = self.offers.iter().any(|offer| offer.passes);
        self.phase().is_none()
            && match self.several() {
                Some(several) => !several.is_order,
                None => !has_pass || self.asker().design != 0,
            }
    }

    /// One for each option that begins a move with a card.
    pub(super) fn previews(&self) -> Vec<Option<Preview>> {
        let card_of = |option: usize| {
            let offer = self.offers[option];
            let label = &self.game.rules.labels()[offer.label.index()];
            let is_deed = self.phase().is_some() || label.reads != "{}" && !self.is_aiming();
            (is_deed && label.value == Some(Sort::Card)).then_some(offer.value as usize)
        };
        let (mut sample, mut left) = (None, MAX_PREVIEWS);
        let preview = |option: usize| {
            let card = card_of(option)?;
            let Some(fewer) = left.checked_sub(1) else {
                return Some(Preview::default());
            };
            left = fewer;
            let sample = sample.get_or_insert_with(|| self.sample());
            Some(Preview {
                targets: self.targets_after(sample.clone(), option),
                abilities: usable_abilities(sample, card),
            })
        };
        (0..self.offers.len()).map(preview).collect()
    }

    fn sample(&self) -> Game {
        let mut sample = Dealer::new(self.game, self.seat()).sample(&mut Generator::new(Seed(0)));
        sample.set_step_budget(MAX_STEPS);
        sample
    }

    fn targets_after(&self, mut trial: Game, option: usize) -> Vec<Target> {
        let next =
            (trial.apply(self.seat(), option).ok()).and_then(|()| trial.decision_of(self.seat()));
        let Some(next) = next.filter(Decision::is_aiming) else {
            return Vec::new();
        };
        let targets = next.targets().into_iter().zip(next.offers);
        let as_now = targets.filter_map(|(target, offer)| match target? {
            Target::Card(..) => self.game.place_of(offer.value as usize),
            other => Some(other),
        });
        as_now
            .filter(|it| it.can_be_pointed_at(&self.game.rules))
            .collect()
    }
}

fn usable_abilities(game: &Game, card: usize) -> Vec<String> {
    let loaded = game.rules.loaded();
    let Some(function) = loaded.program.aims.offer_abilities else {
        return Vec::new();
    };
    let mut machine = Machine::new(loaded, game.machine.board.clone());
    // However it ends, the offers so far are all that there is to say.
    let _ = machine.call(loaded, function, &[0, 0, card as i64]);
    let offers = machine.questions.unasked().iter();
    (offers.map(|offer| loaded.program.labels[offer.label.index()].reads.clone())).collect()
}

impl Target {
    /// It lies open between the players, and not in a hand or a pile.
    pub fn can_be_pointed_at(&self, rules: &crate::Rules) -> bool {
        match self {
            Self::Card(place, _) => {
                let zone = rules.zone(place.zone);
                (zone.in_play || zone.shared) && zone.shape != Shape::Pile
            }
            Self::Design(_) => false,
            Self::Seat(_) | Self::Zone(_) | Self::Slot(..) => true,
        }
    }
}
