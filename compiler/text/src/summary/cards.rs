//! The facts of some cards: which they are, how many, and where.

use evc_bytecode::{DesignId, ZoneId};
use evc_model::Kinds;
use evc_terms::inflection::{ordinal, participle};

use super::Summary;
use super::thing::{bound_of, side_of};
use crate::gist::{Meaning as M, *};
use crate::plan::*;

impl<'a> Summary<'a> {
    pub(super) fn pick(&mut self, pick: Pick, words: &str) {
        let picked = Picked {
            pick,
            is_order: false,
            is_of_copies: false,
        };
        self.gist.picks.push(self.fact(picked, words));
        self.note(M::Pick(pick));
    }

    pub(super) fn cards(&mut self, cards: &Cards, is_denied: bool) {
        let (noun, words) = (&cards.noun, self.english.cards(cards));
        let known = self.gist.picks.len();
        self.quantity(cards, &words);
        let picks = &mut self.gist.picks[known..];
        let pick = picks.iter().find(|it| !it.is_order).map(|it| it.pick);
        picks
            .iter_mut()
            .for_each(|it| it.is_of_copies = noun.is_name());
        let is_none = matches!(
            cards.quantity,
            Quantity::None | Quantity::Quantified(Quantifier::No)
        );
        if noun.is_other && matches!(self.opener, Some((M::If, _))) {
            self.limit(
                if is_none {
                    Limit::NoOther
                } else {
                    Limit::Other
                },
                &words,
            );
        }
        let is_each = matches!(
            cards.quantity,
            Quantity::Each { .. } | Quantity::Quantified(Quantifier::Every)
        );
        let is_every = is_each || cards.is_plural();
        let target = Target {
            pick,
            is_every,
            is_one: !is_every && !matches!(cards.quantity, Quantity::Ordered { .. }),
            ..self.noun(noun, is_denied || is_none)
        };
        self.gist.meanings.extend(is_each.then_some(M::Every));
        self.gist.meanings.extend(is_none.then_some(M::Not));
        self.target(target, noun, &words);
    }

    fn quantity(&mut self, cards: &Cards, words: &str) {
        let ranking = cards
            .ranking
            .map(|ranking| &self.model.rankings[ranking].reads);
        ranking.iter().for_each(|reads| self.name(reads, false));
        let unit = if cards.noun.head == Head::Player {
            Unit::Unknown
        } else {
            Unit::Cards
        };
        let (number, bound) = match &cards.quantity {
            Quantity::Each { is_backward: true } => {
                let pick = if cards.noun.has_place() {
                    Pick::Top
                } else {
                    Pick::Right
                };
                self.pick(pick, words);
                return self
                    .gist
                    .picks
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.is_order = true);
            }
            Quantity::Each { .. } | Quantity::All | Quantity::None | Quantity::Quantified(_) => {
                return;
            }
            Quantity::Bounded(how, number) => {
                self.note(M::Bound(Bound::Exactly));
                (Some(number), bound_of(*how).or(Some(Bound::Exactly)))
            }
            Quantity::Ordered { end, nth, count } => {
                if ranking.is_none() {
                    let pick = match end {
                        End::Top => Pick::Top,
                        End::Bottom => Pick::Bottom,
                        End::Left => Pick::Left,
                        End::Right => Pick::Right,
                    };
                    self.pick(pick, self.english.end(*end, &cards.noun));
                }
                if *nth > 1 {
                    self.amount(Amount::new(Some(*nth), Unit::Place), &ordinal(*nth));
                    self.note(M::Ordinal(*nth));
                }
                counted(count.as_ref())
            }
            Quantity::Picked {
                count,
                is_random,
                chooser,
            } => {
                match (is_random, chooser) {
                    (true, _) => self.pick(Pick::Random, "random"),
                    (_, Some(_)) => self.pick(Pick::Chosen, words),
                    _ => self.note(M::Pick(Pick::Chosen)),
                }
                chooser.iter().for_each(|who| self.thing(who));
                counted(count.as_ref())
            }
            Quantity::Target(count) => {
                self.note(M::Pick(Pick::Chosen));
                counted(count.as_ref())
            }
            Quantity::One | Quantity::Any | Quantity::Some | Quantity::OneOrMore => (None, None),
        };
        match number {
            None => self.amount(Amount::loose_one(unit), words),
            Some(Thing::Number(number)) => {
                self.amount(Amount::bounded(*number, unit, bound), words)
            }
            Some(formula) => self.thing(formula),
        }
    }

    /// Players are no targets, and nor is a card that has only its own name.
    pub(super) fn target(&mut self, target: Target, noun: &Noun, words: &str) {
        let is_itself = noun.is_name() && target.labels.is_empty();
        if noun.head != Head::Player && !is_itself {
            self.gist.targets.push(self.fact(target, words));
        }
    }

    /// Gives what it says of which cards are meant.
    pub(super) fn noun(&mut self, noun: &Noun, is_denied: bool) -> Target {
        let known = self.gist.labels.len();
        noun.qualities
            .iter()
            .for_each(|it| self.quality(it, is_denied));
        if let Head::Named(cards) = &noun.head {
            self.names(cards, is_denied);
        }
        let labels = self.gist.labels[known..].iter().filter(|label| {
            matches!(label.meaning, M::Card(_))
                || !(label.is_denied || matches!(label.meaning, M::Keyword(_)))
        });
        let labels = labels.map(|label| label.meaning.clone()).collect();
        noun.denied.iter().for_each(|it| self.quality(it, true));
        noun.among.iter().for_each(|list| self.thing(list));
        noun.relatives.iter().for_each(|it| self.relative(it));
        noun.place.iter().for_each(|it| self.place(it, "from "));
        self.gist.speaks_of_tokens |= noun.apposition.as_deref() == Some("token");
        self.gist.meanings.extend(noun.is_other.then_some(M::Other));
        let side = match noun.side {
            Some(Allegiance::Yours) => Some(Side::You),
            Some(Allegiance::Enemy) => Some(Side::Enemy),
            Some(Allegiance::Both) if !self.model.game.turns.first_seat_only => Some(Side::Both),
            _ => noun.holder().and_then(side_of),
        };
        self.gist.meanings.extend(side.map(M::Side));
        Target {
            kinds: self.kinds(&noun.head),
            labels,
            side,
            is_in_zone: noun.place.is_some(),
            is_in_condition: matches!(self.opener, Some((M::If | M::When, _))),
            ..Target::default()
        }
    }

    /// Those that a text can name, as it cannot a kind whose word means something else.
    pub(super) fn kinds(&self, head: &Head) -> Option<Kinds> {
        let Head::Kinds(kinds) = *head else {
            return None;
        };
        let is_group = self
            .model
            .groups
            .iter()
            .any(|(_, members)| *members == kinds);
        let members = (self.model.kinds.iter().enumerate()).filter(|(bit, kind)| {
            let is_named = || {
                self.lexicon
                    .meanings_in(&kind.title)
                    .iter()
                    .any(|it| matches!(it, M::Kind(_)))
            };
            kinds >> bit & 1 != 0 && (is_group || is_named())
        });
        members
            .map(|(bit, _)| 1 << bit)
            .reduce(|all, kind| all | kind)
    }

    fn names(&mut self, cards: &[DesignId], is_denied: bool) {
        let model = self.model;
        let mut names = Vec::from_iter(cards.iter().map(|&id| model.family_name(model.card(id))));
        names.dedup();
        self.joined(&names, false, |summary, name| {
            let meaning = summary.cast.meaning(name);
            summary.note(meaning.clone());
            if meaning != M::This {
                let label = Labelled {
                    meaning,
                    is_denied,
                    is_own: false,
                };
                summary.gist.labels.push(summary.fact(label, name));
            }
        });
    }

    pub(super) fn quality(&mut self, quality: &Quality, is_denied: bool) {
        let model = self.model;
        match quality {
            Quality::Tags { set, bits, .. } if !is_whole_set(&model.name_sets[*set], *bits) => {
                let tags = model.name_sets[*set].members.iter().enumerate();
                let tags = tags.filter(|(bit, _)| bits >> bit & 1 != 0);
                tags.for_each(|(_, tag)| self.name(&tag.text, is_denied));
            }
            Quality::Member(set, index) => {
                self.name(&model.name_sets[*set].members[*index].text, is_denied)
            }
            Quality::NameWord(word) => self.name(word, is_denied),
            Quality::Flag(id) => self.name(
                crate::voice::attribute_name(model.attribute(*id)),
                is_denied,
            ),
            Quality::Adjective(phrase) => self.name(&model.phrase(*phrase).reads, is_denied),
            Quality::OfKind(head) => {
                self.reference(
                    &Reference::That(head.clone()),
                    &self.english.quality(quality),
                );
            }
            Quality::Like(thing) => self.described(thing, is_denied),
            Quality::Either(both) => both.iter().for_each(|it| self.quality(it, is_denied)),
            Quality::Tags { .. } | Quality::Plain | Quality::Uncollectible | Quality::Empty => {
                let is_lack = is_denied || *quality == Quality::Empty;
                self.gist.meanings.extend(is_lack.then_some(M::Not));
            }
        }
    }

    fn relative(&mut self, relative: &Relative) {
        match relative {
            Relative::With(rating) => self.rating(rating),
            Relative::Without(rating) if rating.bound.is_none() => {
                self.quality(&Quality::Flag(rating.attribute), true);
            }
            Relative::Without(rating) => {
                self.note(M::Not);
                self.rating(rating);
            }
            Relative::HasTags(thing) | Relative::ControlledBy(thing) => self.thing(thing),
            Relative::LacksTags(thing) | Relative::OtherThan(thing) => {
                self.note(M::Not);
                self.described(thing, true);
            }
            Relative::NotNamed(cards) => {
                self.note(M::Not);
                self.names(cards, true);
            }
            Relative::Affected(verb) => self.name(&participle(verb), false),
            Relative::That(condition) | Relative::ForWhich(condition) => self.condition(condition),
        }
    }

    /// `at` is the preposition to quote it with.
    pub(super) fn place(&mut self, place: &Place, at: &str) {
        let words = format!("{at}{}", self.english.place(place));
        let side = place.owner.as_deref().and_then(side_of);
        for (zone, _) in self.zones_of(place) {
            let whereabouts = Whereabouts {
                zone,
                side,
                is_destination: false,
                is_plain_move: false,
            };
            self.gist.zones.push(self.fact(whereabouts, &words));
        }
        // A zone in play may go by the kind of its cards: "your Units".
        for zone in place
            .zones
            .iter()
            .map(|it| &self.model.zones[it.index()].form)
        {
            if let [M::Kind(kinds), ..] = self.lexicon.meanings_in(&zone.title)[..] {
                let target = Target {
                    kinds: Some(*kinds),
                    side,
                    is_reference: true,
                    ..Target::default()
                };
                self.gist.targets.push(self.fact(target, &words));
            }
        }
        place.owner.iter().for_each(|owner| self.thing(owner));
    }

    /// Those that a text can name, with their titles.
    pub(super) fn zones_of(&self, place: &Place) -> Vec<(ZoneId, &'a str)> {
        let titles = (place.zones.iter()).map(|zone| &*self.model.zones[zone.index()].form.title);
        Vec::from_iter(titles.filter_map(|title| Some((self.lexicon.zone_called(title)?, title))))
    }
}

fn counted(count: Option<&Count>) -> (Option<&Thing>, Option<Bound>) {
    let bound = count
        .is_some_and(|count| count.is_up_to)
        .then_some(Bound::AtMost);
    (count.map(|count| &count.number), bound)
}
