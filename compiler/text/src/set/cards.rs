//! Noun phrases about cards: "each of your other RED units with Cost 2".

use evc_bytecode::Comparison;
use evc_terms::inflection::{ordinal, with_article};

use super::{English, only_if, spaced};
use crate::plan::*;
use crate::voice::{Form, Idiom};

impl<'a> English<'a> {
    pub fn cards(self, cards: &Cards) -> String {
        self.reworded_cards(cards)
            .unwrap_or_else(|| self.usual_cards(cards))
    }

    /// A style may say "each unit" with a plural.
    pub(super) fn is_plural(self, thing: &Thing) -> bool {
        let Thing::Cards(cards) = thing else {
            return thing.is_plural();
        };
        let is_plural = |form: &Form| {
            form.has_hole("cards") && form.template.first_word().is_none_or(|it| &**it != "each")
        };
        let is_reworded = matches!(cards.quantity, Quantity::Each { .. })
            && (self.form_for_all(cards).is_some_and(is_plural)
                || self.beside(&cards.noun).is_some());
        is_reworded || cards.is_plural()
    }

    /// The style's words for all of some cards.
    fn form_for_all(self, cards: &Cards) -> Option<&'a Form> {
        let noun = &cards.noun;
        (cards.ranking.is_none() && noun.head != Head::Player).then_some(())?;
        let is_on_both_sides = !self.sides(noun).is_empty();
        self.form(match cards.quantity {
            Quantity::Each { is_backward: false } if noun.is_yours() => Idiom::EachOwn,
            Quantity::Each { is_backward: false } if is_on_both_sides => Idiom::EachOnBothSides,
            Quantity::Each { is_backward: false } if self.beside(noun).is_none() => Idiom::Each,
            Quantity::All if is_on_both_sides => Idiom::OnBothSides,
            _ => return None,
        })
    }

    /// What follows "for", which keeps its "each".
    pub(super) fn one_by_one(self, all: &Thing) -> String {
        match all {
            Thing::Cards(cards) if matches!(cards.quantity, Quantity::Each { .. }) => {
                let mut cards = self.as_friendly(cards).unwrap_or_else(|| (**cards).clone());
                // A style that has a word for both sides has it for a plural alone.
                (cards.noun.side).take_if(|side| {
                    *side == Allegiance::Both && self.form(Idiom::OnBothSides).is_some()
                });
                self.usual_cards(&cards)
            }
            _ => self.thing(all),
        }
    }

    /// The same cards, if they are yours and the style has an adjective for that.
    fn as_friendly(self, cards: &Cards) -> Option<Cards> {
        self.form(Idiom::Own)?;
        let is_plain = cards.noun.is_yours() && cards.ranking.is_none() && !cards.noun.is_name();
        let mut cards = is_plain.then(|| cards.clone())?;
        cards.noun.side = Some(Allegiance::Friendly);
        Some(cards)
    }

    /// None if the style has no words of its own for such cards.
    fn reworded_cards(self, cards: &Cards) -> Option<String> {
        let noun = &cards.noun;
        (cards.ranking.is_none() && noun.head != Head::Player).then_some(())?;
        if let Some(form) = self.form_for_all(cards) {
            let [one, all] = [false, true].map(|is_plural| self.bare(noun, is_plural, "in"));
            return self.idiom(form.idiom, &[("card", &one), ("cards", &all)]);
        }
        match &cards.quantity {
            Quantity::Each { .. } if self.beside(noun).is_some() => {
                Some(self.bare(noun, true, "in"))
            }
            Quantity::Any if self.is_one_each(noun) => None,
            Quantity::Any | Quantity::Picked { .. } => Some(self.cards(&self.as_friendly(cards)?)),
            Quantity::Target(count) => {
                let form = self.form(Idiom::Target)?;
                let friendly = self.as_friendly(cards);
                let noun = friendly.as_ref().map_or(noun, |cards| &cards.noun);
                let words = match (count, form.template.first_word().map(|it| &**it)) {
                    (None, Some("a")) if noun.is_other => self.indefinite(noun, "", "in"),
                    (None, _) => {
                        self.idiom(Idiom::Target, &[("card", &self.bare(noun, false, "in"))])?
                    }
                    (Some(count), Some("a")) => {
                        spaced([self.figure(count), self.bare(noun, cards.is_plural(), "in")])
                    }
                    (Some(_), _) => return None,
                };
                Some(spaced([&*words, only_if(noun.is_yours(), "you control")]))
            }
            _ => None,
        }
    }

    /// The number before some cards, which the style may spell out.
    fn figure(self, count: &Count) -> String {
        let number = count.number.number().filter(|_| !count.is_up_to);
        let own = number.and_then(|number| self.idiom(Idiom::Count(number), &[]));
        own.map_or_else(|| self.count(count), |word| word.trim().to_owned())
    }

    fn usual_cards(self, cards: &Cards) -> String {
        let noun = &cards.noun;
        let at = if cards.is_taken { "from" } else { "in" };
        let rank = (cards.ranking).map_or("", |ranking| &self.model.rankings[ranking].reads);
        let bare = |is_plural| self.bare(noun, is_plural, at);
        match &cards.quantity {
            Quantity::Each { is_backward } => {
                let order = if noun.has_place() {
                    ", top first"
                } else {
                    ", right to left"
                };
                self.each("each", noun, rank, at) + only_if(*is_backward, order)
            }
            Quantity::One => self.each("one", noun, rank, at),
            Quantity::Target(count) => {
                let other = if cards.is_plural() {
                    "other"
                } else {
                    "another"
                };
                spaced([
                    &count
                        .as_ref()
                        .map_or_else(String::new, |count| self.count(count)),
                    only_if(noun.is_other, other),
                    "target",
                    &self.noun(noun, cards.is_plural(), at),
                    only_if(noun.is_yours(), "you control"),
                ])
            }
            Quantity::All if noun.head == Head::Player => spaced(["each", rank, &bare(false)]),
            Quantity::All if noun.is_yours() => spaced(["your", rank, &bare(true)]),
            Quantity::All => spaced([
                only_if(!rank.is_empty(), "the"),
                rank,
                &bare(true),
                self.sides(noun),
            ]),
            Quantity::Any if noun.side == Some(Allegiance::Enemy) && self.is_one_each(noun) => {
                format!("the {}", bare(false))
            }
            Quantity::Any if noun.is_yours() && (noun.is_name() || self.is_one_each(noun)) => {
                format!("your {}", bare(false))
            }
            Quantity::Any if noun.is_yours() => {
                let one = if noun.is_other { "another" } else { "one" };
                format!("{one} of your {}", self.noun(noun, true, at))
            }
            Quantity::Any | Quantity::Some => self.indefinite(noun, "", at),
            Quantity::OneOrMore => spaced([
                "one or more",
                only_if(noun.is_yours(), "of your"),
                &bare(true),
            ]),
            Quantity::None => format!("no {}", bare(true)),
            Quantity::Bounded(how, number) => spaced([
                bound_words(*how),
                &self.thing(number),
                &bare(cards.is_plural()),
            ]),
            Quantity::Quantified(quantifier) => {
                let quantifier = match quantifier {
                    Quantifier::Any => "any",
                    Quantifier::No => "no",
                    Quantifier::Every => "every",
                    Quantifier::NotEvery => "not every",
                };
                spaced([
                    quantifier,
                    &bare(false),
                    only_if(noun.is_yours(), "you control"),
                ])
            }
            Quantity::Ordered { end, nth, count } => {
                let is_of_place = rank.is_empty() && noun.is_any_card();
                let rank = if rank.is_empty() {
                    self.end(*end, noun)
                } else {
                    rank
                };
                let at = if is_of_place { "of" } else { at };
                self.ordered(cards, (rank, *nth), count.as_ref(), at)
            }
            Quantity::Picked {
                count,
                is_random,
                chooser,
            } => {
                let choice = chooser.as_ref().map(|who| {
                    let is_doer = who.is_you() || *who == Thing::THEY;
                    format!(
                        "{} of {} choice",
                        only_if(!is_doer, ","),
                        self.possessive(who)
                    )
                });
                self.picked(cards, rank, count.as_ref(), *is_random) + &choice.unwrap_or_default()
            }
        }
    }

    /// Whether the rules speak of the one card of this kind that a player has.
    fn is_one_each(self, noun: &Noun) -> bool {
        let Head::Kinds(kinds) = noun.head else {
            return false;
        };
        let [(_, kind)] = &self.model.kinds_to_name(kinds)[..] else {
            return false;
        };
        let names_it = |(_, value): (_, &evc_model::Phrase)| {
            matches!(&value.holes[..], [only] if only.ty == evc_model::Ty::Player)
                && value.result() == evc_model::Ty::Card
                && value.possession_name() == kind.name.text
        };
        self.model.game.turns.max_seats <= 2
            && self.model.phrases_in(evc_model::Role::Value).any(names_it)
    }

    fn each(self, each: &str, noun: &Noun, rank: &str, at: &str) -> String {
        let (is_yours, sides) = (noun.is_yours(), self.sides(noun));
        if is_yours && noun.is_name() {
            return spaced([each, rank, &self.bare(noun, false, "in"), "you control"]);
        }
        match is_yours || !rank.is_empty() {
            true => spaced([
                each,
                "of",
                determiner(noun),
                rank,
                &self.bare(noun, true, at),
                sides,
            ]),
            false => spaced([each, &self.bare(noun, false, "in"), sides]),
        }
    }

    fn sides(self, noun: &Noun) -> &'static str {
        let turns = &self.model.game.turns;
        let words = if turns.max_seats <= 2 {
            "on both sides"
        } else {
            "in play"
        };
        only_if(
            noun.side == Some(Allegiance::Both) && !turns.first_seat_only,
            words,
        )
    }

    pub fn end(self, end: End, noun: &Noun) -> &'static str {
        match end {
            End::Top if noun.is_any_card() => "top",
            End::Top => "topmost",
            End::Bottom => "bottom",
            End::Left => "leftmost",
            End::Right => "rightmost",
        }
    }

    fn ordered(
        self,
        cards: &Cards,
        (rank, nth): (&str, i64),
        count: Option<&Count>,
        at: &str,
    ) -> String {
        let (noun, lead) = (&cards.noun, determiner(&cards.noun));
        let bare = |is_plural| self.bare(noun, is_plural, at);
        let number = match count {
            Some(count) if count.is_up_to || !count.number.is_figure() => {
                return spaced([&self.count(count), "of", lead, rank, &bare(true)]);
            }
            Some(count) => self.count(count),
            None if nth > 1 => ordinal(nth),
            None if noun.is_other => return spaced(["the", rank, "of", lead, &bare(true)]),
            None => String::new(),
        };
        // "the top 2 cards", but "the 2 strongest units"
        match matches!(rank, "top" | "bottom") && count.is_some() {
            true => spaced([lead, rank, &number, &bare(true)]),
            false => spaced([lead, &number, rank, &bare(cards.is_plural())]),
        }
    }

    fn picked(self, cards: &Cards, rank: &str, count: Option<&Count>, is_random: bool) -> String {
        let (noun, random) = (&cards.noun, only_if(is_random, "random"));
        let bare = |is_plural| self.bare(noun, is_plural, "from");
        if !rank.is_empty() || noun.is_yours() {
            let some = count.map_or("one".into(), |count| self.count(count));
            let words = spaced([&some, "of", determiner(noun), rank, &bare(true)]);
            return words + only_if(is_random, ", at random");
        }
        let Some(count) = count else {
            return self.indefinite(noun, random, "from");
        };
        // "2 Wolves", but "2 Call of the Wild cards"
        if let (Head::Named(names), true) =
            (&noun.head, count.number.is_figure() && cards.is_plural())
            && let [name] = &names[..]
            && *noun
                == (Noun {
                    head: noun.head.clone(),
                    ..Noun::default()
                })
            && let Some(several) = (self.token(*name, true)).or_else(|| {
                evc_terms::inflection::plural_name(self.model.family_name(self.model.card(*name)))
            })
        {
            return spaced([&self.figure(count), random, &several]);
        }
        let can_lead = count.is_up_to
            || count.number.is_figure()
            || [Thing::THAT_MANY, Thing::Anything].contains(&count.number);
        match can_lead {
            true if count.from == Some(Thing::Number(0)) && count.number == Thing::Anything => {
                spaced([&self.count(count), "of", &bare(true)])
            }
            true => spaced([&self.figure(count), random, &bare(cards.is_plural())]),
            false => spaced(["as many", random, &bare(true), "as", &self.count(count)]),
        }
    }

    pub fn count(self, count: &Count) -> String {
        match (&count.from, &count.number) {
            (None, Thing::Anything) => "some".into(),
            (None, number) => spaced([only_if(count.is_up_to, "up to"), &self.thing(number)]),
            (Some(Thing::Number(0)), Thing::Anything) => "any number".into(),
            (Some(fewest), Thing::Anything) => format!("{} or more", self.thing(fewest)),
            (Some(fewest), most) => format!("{} to {}", self.thing(fewest), self.thing(most)),
        }
    }

    /// "a unit", "another random unit"
    fn indefinite(self, noun: &Noun, adjective: &str, at: &str) -> String {
        let words = spaced([adjective, &self.noun(noun, false, at)]);
        match noun.is_other {
            true => format!("another {words}"),
            false => with_article(&words),
        }
    }

    /// "units", "other units"
    fn bare(self, noun: &Noun, is_plural: bool, at: &str) -> String {
        spaced([
            only_if(noun.is_other, "other"),
            &self.noun(noun, is_plural, at),
        ])
    }
}

fn determiner(noun: &Noun) -> &'static str {
    if noun.is_yours() { "your" } else { "the" }
}

fn bound_words(how: Comparison) -> &'static str {
    match how {
        Comparison::AtLeast => "at least",
        Comparison::AtMost => "at most",
        Comparison::Less => "fewer than",
        Comparison::Greater => "more than",
        Comparison::Unequal => "not exactly",
        _ => "exactly",
    }
}
