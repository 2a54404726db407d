//! A noun with its adjectives, its relative clauses and its place.

use evc_bytecode::DesignId;
use evc_terms::inflection::{participle, pluralised, with_article};
use evc_terms::markup;
use evc_terms::names::listed;

use super::{English, list, only_if, spaced};
use crate::plan::*;
use crate::voice::Idiom;

impl English<'_> {
    /// `at` is the preposition for its place.
    pub(super) fn noun(self, noun: &Noun, is_plural: bool, at: &str) -> String {
        if let Some((idiom, rest)) = self.beside(noun) {
            let words = self.noun(&rest, is_plural, at);
            return self.idiom(idiom, &[("cards", &words)]).unwrap_or(words);
        }
        let mut parts = self.up_to_head(noun, is_plural && noun.apposition.is_none());
        parts.extend(noun.apposition.as_ref().map(|word| match is_plural {
            true => pluralised(word),
            false => word.to_string(),
        }));
        parts.extend((noun.among.as_ref()).map(|list| format!("among {}", self.thing(list))));
        parts.extend(self.relatives(noun, is_plural));
        parts.extend(self.whereabouts(noun, at));
        if !noun.denied.is_empty() {
            let verb = if is_plural { "are" } else { "is" };
            parts.push(format!("that {verb} {}", self.denials(noun).join(" and ")));
        }
        spaced(parts)
    }

    /// The adjectives and the head. The style may have one word for a head with its tag or its side.
    fn up_to_head(self, noun: &Noun, is_plural: bool) -> Vec<String> {
        let own = |idiom| {
            Some(self.idiom(idiom, &[])?).map(|it| if is_plural { pluralised(&it) } else { it })
        };
        if let Head::Kinds(kinds) = noun.head
            && !self.voice.forms().is_empty()
        {
            for (index, quality) in noun.qualities.iter().enumerate() {
                if let Quality::Tags { set, bits, .. } = *quality
                    && bits.count_ones() == 1
                    && let Some(head) =
                        own(Idiom::Tagged(set, bits.trailing_zeros() as usize, kinds))
                {
                    let mut rest = noun.clone();
                    rest.qualities.remove(index);
                    return [self.adjectives(&rest), vec![head]].concat();
                }
            }
            if let (Some(Allegiance::Enemy), Some(head)) = (noun.side, own(Idiom::Enemy(kinds))) {
                let rest = Noun {
                    side: None,
                    ..noun.clone()
                };
                return [self.adjectives(&rest), vec![head]].concat();
            }
        }
        [
            self.adjectives(noun),
            vec![self.head(&noun.head, is_plural)],
        ]
        .concat()
    }

    /// The style's words for cards that are "next to this card", and the noun without that clause.
    pub(super) fn beside(self, noun: &Noun) -> Option<(Idiom, Noun)> {
        noun.relatives
            .iter()
            .enumerate()
            .find_map(|(index, relative)| {
                let Relative::That(Condition::Holds(statement)) = relative else {
                    return None;
                };
                let Predicate::Worded(wording) = &statement.predicate else {
                    return None;
                };
                let is_of_this =
                    matches!(wording.pieces.last(), Some(Piece::Thing(Thing::This(_))));
                let form = self
                    .form(Idiom::Beside(wording.phrase?))
                    .filter(|_| is_of_this && !statement.is_denied)?;
                let mut rest = noun.clone();
                rest.relatives.remove(index);
                Some((form.idiom, rest))
            })
    }

    /// Without an "and", a second clause would seem to be about the end of the first.
    fn relatives(self, noun: &Noun, is_plural: bool) -> Vec<String> {
        let is_one_of_clauses = noun
            .relatives
            .iter()
            .filter(|it| matches!(it, Relative::That(_)))
            .count()
            > 1;
        let all = noun.relatives.iter().enumerate().map(|(index, relative)| {
            let is_further = index > 0
                && matches!(
                    noun.relatives[index - 1],
                    Relative::That(_) | Relative::ForWhich(_) | Relative::OtherThan(_)
                );
            let words = Self {
                is_one_of_clauses,
                ..self
            }
            .relative(relative, is_plural);
            spaced([only_if(is_further, "and"), &words])
        });
        all.collect()
    }

    /// What follows "is" when there is no noun to speak of: "RED and not asleep".
    pub(super) fn qualities(self, noun: &Noun) -> String {
        let mut parts = [self.adjectives(noun), self.denials(noun)].concat();
        parts.extend(noun.relatives.iter().map(|it| self.relative(it, false)));
        parts.extend(self.whereabouts(noun, "in"));
        match parts.is_empty() {
            true => "in play".into(),
            false => listed(&parts, "and"),
        }
    }

    fn adjectives(self, noun: &Noun) -> Vec<String> {
        let side = match noun.side {
            Some(Allegiance::Enemy) => Some("enemy".into()),
            Some(Allegiance::Allied) => Some("allied".into()),
            Some(Allegiance::Friendly) => {
                self.idiom(Idiom::Own, &[]).map(|it| it.trim().to_owned())
            }
            _ => None,
        };
        // "a damaged enemy RED unit"
        let is_a_state = |it: &&Quality| {
            side.is_some() && matches!(it, Quality::Adjective(_) | Quality::Flag(_))
        };
        let (states, sorts): (Vec<_>, Vec<_>) = noun.qualities.iter().partition(is_a_state);
        let set = |qualities: Vec<&Quality>| {
            Vec::from_iter(qualities.into_iter().map(|it| self.quality(it)))
        };
        [set(states), Vec::from_iter(side), set(sorts)].concat()
    }

    fn denials(self, noun: &Noun) -> Vec<String> {
        Vec::from_iter((noun.denied.iter()).map(|it| format!("not {}", self.quality(it))))
    }

    fn whereabouts(self, noun: &Noun, at: &str) -> Option<String> {
        let Some(place) = noun.place.as_ref().filter(|_| !noun.shares_place) else {
            let whole = if noun.is_of_pack { "pack" } else { "whole set" };
            let own = self
                .idiom(Idiom::WholeSet, &[])
                .filter(|_| !noun.is_of_pack);
            return (noun.is_of_whole_set)
                .then(|| own.unwrap_or_else(|| format!("{at} the {whole}")));
        };
        if let (Some(zone), true) = (place.zones.iter().next(), noun.is_place_implied)
            && let Some(own) = self.idiom(Idiom::From(zone), &[])
        {
            return Some(own);
        }
        let is_in_play = place.zones.0 & !self.model.in_play().0 == 0;
        let at = if is_in_play && at == "from" { "in" } else { at };
        Some(format!("{at} {}", self.place(place)))
    }

    /// "your hand", "any line or arsenal", "the market"
    pub fn place(self, place: &Place) -> String {
        let zones =
            Vec::from_iter((place.zones.iter()).map(|it| &self.model.zones[it.index()].form));
        let lead = match &place.owner {
            Some(owner) => self.possessive(owner),
            None if zones.iter().all(|zone| zone.shared) => "the".into(),
            None => "any".into(),
        };
        format!("{lead} {}", list(&zones, "or", |zone| zone.title.clone()))
    }

    /// "unit", "units", "unit or relic"
    pub(super) fn head(self, head: &Head, is_plural: bool) -> String {
        let inflect = |noun: &str| {
            if is_plural {
                pluralised(noun)
            } else {
                noun.to_owned()
            }
        };
        let kinds = match head {
            Head::Card => return inflect("card"),
            Head::Player => return inflect("player"),
            Head::Named(cards) => return spaced([&self.names(cards), only_if(is_plural, "cards")]),
            Head::Kinds(kinds) => *kinds,
        };
        if let Some(own) = self.idiom(Idiom::Kind(kinds), &[]) {
            return inflect(&own);
        }
        if let Some((group, _)) = (self.model.groups.iter()).find(|(_, members)| *members == kinds)
        {
            return inflect(&self.term(&group.text));
        }
        list(&self.model.kinds_to_name(kinds), "or", |&(index, _)| {
            inflect(&self.title(index))
        })
    }

    pub(super) fn title(self, kind: usize) -> String {
        let own = self.idiom(Idiom::Kind(self.model.kinds_called(kind)), &[]);
        own.unwrap_or_else(|| self.model.kinds[kind].title.clone())
    }

    fn names(self, cards: &[DesignId]) -> String {
        let name = |&card: &DesignId| self.model.family_name(self.model.card(card));
        let mut names = Vec::from_iter(cards.iter().map(name));
        names.dedup();
        listed(&names, "or")
    }

    pub fn quality(self, quality: &Quality) -> String {
        let model = self.model;
        match quality {
            Quality::Tags { set, bits, is_all } => {
                let set = &model.name_sets[*set];
                let tags = (set.members.iter().enumerate()).filter(|(bit, _)| bits >> bit & 1 != 0);
                let tags = Vec::from_iter(tags.map(|(_, tag)| &tag.text));
                if tags.is_empty() || is_whole_set(set, *bits) {
                    let quantifier = if tags.is_empty() { "no" } else { "all" };
                    return format!("{quantifier} {}", pluralised(&set.name.text));
                }
                list(&tags, if *is_all { "and" } else { "or" }, |tag| match model
                    .style
                    .has_icon(tag)
                {
                    true => format!("{} {tag}", markup::icon(tag)),
                    false => tag.to_string(),
                })
            }
            Quality::Member(set, index) => model.name_sets[*set].members[*index].text.clone(),
            Quality::NameWord(word) => format!("\"{word}\""),
            Quality::Plain => "plain".into(),
            Quality::Uncollectible => "uncollectible".into(),
            Quality::Empty => "empty".into(),
            Quality::Flag(id) => self.attribute(*id, evc_model::Reading::Current),
            Quality::Adjective(phrase) => model.phrase(*phrase).reads.clone(),
            Quality::OfKind(head) => with_article(&self.head(head, false)),
            Quality::Like(thing) => self.thing(thing),
            Quality::Either(both) => list(&both[..], "or", |it| self.quality(it)),
        }
    }

    fn relative(self, relative: &Relative, is_of_several: bool) -> String {
        let (has, does) = if is_of_several {
            ("have", "do")
        } else {
            ("has", "does")
        };
        match relative {
            Relative::With(rating) => {
                let own = rating.bound.as_ref().and_then(|bound| {
                    let attribute = self.attribute(rating.attribute, rating.reading);
                    self.idiom(
                        Idiom::With,
                        &[("attribute", &attribute), ("bound", &self.thing(bound))],
                    )
                });
                own.unwrap_or_else(|| format!("with {}", self.rating(rating)))
            }
            Relative::Without(rating) => format!("without {}", self.rating(rating)),
            Relative::HasTags(tags) => format!("that {has} {}", self.thing(tags)),
            Relative::LacksTags(tags) => format!("that {does} not have {}", self.thing(tags)),
            Relative::OtherThan(others) => format!("other than {}", self.thing(others)),
            Relative::NotNamed(cards) => format!("not named {}", self.names(cards)),
            Relative::ControlledBy(player) => self.does(player, "controls"),
            Relative::Affected(verb) => format!("{} this way", participle(verb)),
            Relative::That(condition) => Self {
                is_of_several,
                is_one_of_clauses: self.is_one_of_clauses
                    || matches!(condition, Condition::Joined { .. }),
                ..self
            }
            .condition(condition),
            Relative::ForWhich(condition) => format!("for which {}", self.condition(condition)),
        }
    }
}
