//! What all the options of a decision have in common.

use evc_bytecode::Sort;

use super::Glance;
use super::key::Key;
use super::lens::{MOST_AMOUNTS, Place, Trait};
use crate::Viewer;
use crate::weights::Feature;

const ROUND: Key = Key::of("the round");
const COPIES: Key = Key::of("its copies");
const SUBJECT: Key = Key::of("its subject");
const TAGGED: Key = Key::of("with the tag");
const PICKED: Key = Key::of("picked so far");

/// Of a longer row, only the last cards are looked at.
const LONGEST_ROW: usize = 40;

impl Glance<'_> {
    pub(super) fn situation(&mut self, features: &mut Vec<Feature>) {
        self.occasion(features);
        let progress = &self.board.progress;
        features.push(ROUND.about(progress.round.into()).present());
        features.push(ROUND.measuring(progress.round.into()));
        for &own in &self.lens.of_game {
            self.holder_trait(own, self.loaded.layout.game_row, 0, features);
        }
        for player in 1..=progress.seats {
            for &own in &self.lens.of_players {
                self.holder_trait(own, player.into(), player, features);
            }
        }
        for &place in &self.lens.piles {
            if self.board.lists.length(place.pile) > 0 {
                self.pile(place, features);
            }
        }
        let gained = self.board.memory.gained.chunks_exact(progress.seats.into());
        for (&design, of_seats) in self.lens.designs.iter().zip(gained) {
            for (player, &copies) in (1..).zip(of_seats).filter(|(_, copies)| **copies > 0) {
                features.push(
                    COPIES
                        .with(self.side(player))
                        .and(design)
                        .measuring(copies.into()),
                );
            }
        }
    }

    fn occasion(&mut self, features: &mut Vec<Feature>) {
        let (question, questions) = (
            self.decision.question,
            &self.decision.game.machine.questions,
        );
        self.occasion = self.lens.prompts[question.prompt.index()];
        if self.decision.phase_index().is_none() {
            let (label, value) = questions.last_pick_of(self.player);
            let is_a_card = self
                .loaded
                .program
                .labels
                .get(label)
                .is_some_and(|it| it.value == Some(Sort::Card));
            let cause = question.cause as usize;
            let subject = [cause, if is_a_card { value } else { 0 }]
                .into_iter()
                .find(|&it| it != 0);
            self.subject =
                subject.filter(|&card| card < self.board.cards.len() && self.knows(card));
            features.push(self.occasion.present());
        }
        if let Some(card) = self.subject {
            self.occasion = self
                .occasion
                .and(self.lens.designs[self.board.cards[card].design as usize]);
            self.traits_of(card, SUBJECT, features);
        }
        features.push(
            self.occasion
                .with(self.side(self.board.progress.active))
                .present(),
        );
        if let Some(several) = questions.several_of(self.player) {
            features.push(PICKED.about(several.picked as i64).present());
        }
    }

    #[inline]
    fn holder_trait(&self, own: Trait, row: usize, player: u8, features: &mut Vec<Feature>) {
        let attribute = &self.loaded.program.attributes[own.id.index()];
        let value = self.board.stored(self.loaded, own.id, row);
        if value == 0 || !Viewer::Seat(self.decision.seat()).sees(attribute, player) {
            return;
        }
        let key = own.key.with(self.side(player));
        if own.sort == Sort::Number {
            features.push(key.measuring(value));
        }
        features.push(self.valued(key, own.sort, value).present());
    }

    /// The key for an attribute with this value.
    #[inline]
    pub(super) fn valued(&self, key: Key, sort: Sort, value: i64) -> Key {
        match sort {
            Sort::Number => key.about(value),
            Sort::Player => key.with(self.side(value as u8)),
            Sort::Design => key.and(self.lens.designs[value as usize]),
            _ => key.with(value as u32 ^ (value >> 32) as u32),
        }
    }

    fn pile(&mut self, place: Place, features: &mut Vec<Feature>) {
        let (form, cards) = (
            &self.loaded.piles[place.pile],
            &self.board.lists[place.pile],
        );
        let key = place.zone.with(self.side(form.holder));
        features.push(key.about(cards.len() as i64).present());

        let design = |card: i64| match self.knows(card as usize) {
            true => self.board.cards[card as usize].design as usize,
            false => 0,
        };
        if form.is_stacked {
            for stack in cards.chunk_by(|&one, &other| design(one) == design(other)) {
                features.push(
                    key.and(self.lens.designs[design(stack[0])])
                        .about(stack.len() as i64)
                        .present(),
                );
            }
        } else if place.is_listed {
            let known = cards
                .iter()
                .rev()
                .take(LONGEST_ROW)
                .filter(|&&card| design(card) != 0);
            features.extend(
                known
                    .clone()
                    .map(|&card| key.and(self.lens.designs[design(card)]).present()),
            );
            self.totals(
                known.map(|&card| card as usize),
                key,
                form.in_play,
                features,
            );
        }
    }

    /// How many of the cards have each tag, and what their numbers add up to.
    #[inline]
    fn totals(
        &self,
        cards: impl Iterator<Item = usize>,
        key: Key,
        has_numbers: bool,
        features: &mut Vec<Feature>,
    ) {
        let mut totals = [(key, 0_i64); MOST_AMOUNTS];
        let (mut counts, mut all_tags) = ([0_u8; 64], 0);
        for card in cards {
            let kind = &self.lens.kinds[usize::from(self.board.cards[card].kind)];
            let value = |own: Trait| self.board.stored(self.loaded, own.id, card);
            let tags = kind.tags.map_or(0, value).cast_unsigned();
            bits_of(tags).for_each(|tag| counts[tag] += 1);
            all_tags |= tags;
            for (total, &stat) in totals.iter_mut().zip(&kind.amounts).filter(|_| has_numbers) {
                *total = (key.and(stat.key), total.1.saturating_add(value(stat)));
            }
        }
        let tagged = |tag: usize| {
            TAGGED
                .and(key)
                .with(tag as u32)
                .measuring(2 * i64::from(counts[tag]))
        };
        features.extend(bits_of(all_tags).map(tagged));
        features.extend(
            totals
                .iter()
                .filter(|it| it.1 != 0)
                .map(|(key, total)| key.measuring(*total)),
        );
    }
}

#[inline]
fn bits_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
