//! What tells one option of a decision from the others.

use evc_bytecode::Sort;

use super::Glance;
use super::key::Key;
use super::lens::Trait;
use crate::weights::Feature;

const OWNED: Key = Key::of("copies owned");
const FACT: Key = Key::of("a told fact");
const PLACE: Key = Key::of("its place");
const ITSELF: Key = Key::of("the subject itself");

impl Glance<'_> {
    pub fn option(&mut self, option: usize, features: &mut Vec<Feature>) {
        let offer = self.decision.offers[option];
        let label = self.lens.labels[offer.label.index()];
        let asked = self.occasion.and(label);
        features.push(asked.present());
        match self.loaded.program.labels[offer.label.index()].value {
            None => features.push(label.present()),
            Some(Sort::Card) => self.card(offer.value as usize, label, features),
            Some(Sort::Zone) => {
                let pile = &self.loaded.piles[offer.value as usize];
                features.push(
                    asked
                        .with(pile.sort.into())
                        .with(self.side(pile.holder))
                        .present(),
                );
            }
            Some(sort) => {
                features.extend(
                    [asked, label].map(|key| self.valued(key, sort, offer.value).present()),
                );
                if sort == Sort::Number {
                    features.push(asked.with(0).measuring(offer.value));
                }
            }
        }
    }

    fn card(&mut self, card: usize, label: Key, features: &mut Vec<Feature>) {
        let state = self.board.cards[card];
        let pile = &self.loaded.piles[usize::from(state.pile)];
        let side = self.side(pile.holder);
        let (asked, whose) = (self.occasion.and(label).with(side), label.with(side));
        if !self.knows(card) {
            return self.hidden_card(card, asked, features);
        }
        let design = self.lens.designs[state.design as usize];
        features.push(whose.and(design).present());
        if self.decision.phase_index().is_none() {
            let kind = self.lens.kinds[usize::from(state.kind)].key;
            features.push(asked.and(kind).present());
            if !self.loaded.has_decks {
                features.push(asked.and(design).present());
            }
        }
        if !self.loaded.has_decks {
            let place = state.design as usize * usize::from(self.board.progress.seats)
                + self.decision.seat();
            let owned = self.board.memory.gained.get(place).copied().unwrap_or(0);
            features.push(OWNED.and(whose).and(design).about(owned.into()).present());
        }
        self.traits_of(card, whose, features);
        if let Some(subject) = self.subject {
            self.compare(subject, card, asked, features);
        }
    }

    fn hidden_card(&self, card: usize, asked: Key, features: &mut Vec<Feature>) {
        let place = self.board.index_of(card).unwrap_or(0);
        features.push(PLACE.and(asked).about(place as i64).present());
        let facts = self.board.memory.facts_of(card);
        for fact in facts.filter(|fact| fact.seats >> (self.player - 1) & 1 != 0) {
            let about = fact
                .claim
                .attribute
                .map_or(FACT, |id| self.lens.attributes[id.index()]);
            let told = asked.and(about).with(fact.claim.comparison as u32);
            features.extend([told, told.with(fact.claim.value as u32)].map(Key::present));
        }
    }

    pub(super) fn traits_of(&mut self, card: usize, role: Key, features: &mut Vec<Feature>) {
        let kind = &self.lens.kinds[usize::from(self.board.cards[card].kind)];
        for &own in &kind.traits {
            let (key, value) = (role.and(own.key), self.value_of(own, card));
            match own.sort {
                _ if value == 0 => {}
                Sort::Number => features.push(key.measuring(value)),
                Sort::Choice(_) => {
                    features.push(self.valued(key, own.sort, value).present());
                    // As a suit may be the trump.
                    for other in self.lens.of_game.iter().filter(|it| it.sort == own.sort) {
                        let is_seen = self.loaded.program.attributes[other.id.index()]
                            .secret
                            .is_none();
                        if is_seen
                            && self
                                .board
                                .stored(self.loaded, other.id, self.loaded.layout.game_row)
                                == value
                        {
                            features.push(key.and(other.key).present());
                        }
                    }
                }
                sort => features.push(self.valued(key, sort, value).present()),
            }
        }
    }

    /// Whether an attack is enough for a defence, say.
    fn compare(&mut self, subject: usize, card: usize, asked: Key, features: &mut Vec<Feature>) {
        if subject == card {
            return features.push(ITSELF.and(asked).present());
        }
        let [own, others] =
            [subject, card].map(|it| &self.lens.kinds[usize::from(self.board.cards[it].kind)]);
        let side = self.side(self.board.cards[card].controller);
        for &other in &others.stats {
            let value = self.value_of(other, card);
            features.push(other.key.and(others.key).with(side).about(value).present());
            for &stat in &own.stats {
                let order = self.value_of(stat, subject).cmp(&value);
                features.push(
                    stat.key
                        .and(other.key)
                        .and(others.key)
                        .with(side)
                        .with(order as u32)
                        .present(),
                );
            }
        }
    }

    /// Modifiers are worth their cost only for the numbers of a card in play.
    #[inline]
    fn value_of(&mut self, own: Trait, card: usize) -> i64 {
        let is_in_play = || self.loaded.piles[usize::from(self.board.cards[card].pile)].in_play;
        match own.is_modified && own.sort == Sort::Number && is_in_play() {
            true => self.current(own.id, card),
            false => self.board.stored(self.loaded, own.id, card),
        }
    }
}
