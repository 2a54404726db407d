//! Says which of the cards that a noun describes are meant: "each", "the top 2", "a random".

use evc_bytecode::{Shape, ZoneSet};
use evc_model::*;

use super::writer::{Mention, Writer};
use crate::plan::*;

/// What a noun phrase is there for, which decides its small words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Something is done to it: "each enemy unit", "a random card from your hand".
    Target,
    /// The same, after "choose".
    Choice,
    /// "for each unit in your hand"
    Counted,
    /// Any one will do: "one of your units".
    Any,
    /// Something is said of all of them: "enemy units".
    All,
}

impl<'a> Writer<'a> {
    pub fn selection(&mut self, selection: &'a Selection, purpose: Purpose) -> Thing {
        let mut noun = self.noun(selection);
        for quality in noun.qualities.iter_mut().chain(&mut noun.denied) {
            if let Quality::Tags { is_all, .. } = quality {
                *is_all = purpose == Purpose::All;
            }
        }
        let count = self
            .count(&selection.take)
            .filter(|count| count.is_up_to || count.number != Thing::Number(1));
        let quantity = match (&selection.take, &selection.picker) {
            _ if purpose == Purpose::Any && selection.is_a_test() => Quantity::Any,
            (Take::Any, _) => Quantity::Any,
            (Take::All, _) if purpose == Purpose::All => Quantity::All,
            (Take::All, _) => Quantity::Each {
                is_backward: selection.backward,
            },
            _ if selection.as_repeated_design().is_some() => Quantity::Picked {
                count,
                is_random: false,
                chooser: None,
            },
            (_, Picker::InOrder) => self.ordered(selection, &noun, count),
            (_, picker) => {
                let is_plain = selection.ranking.is_none() && count.is_none();
                Quantity::Picked {
                    chooser: match picker {
                        Picker::Chosen(who) if purpose != Purpose::Choice => {
                            self.chooser(who, &noun, is_plain)
                        }
                        _ => None,
                    },
                    count,
                    is_random: matches!(picker, Picker::Random),
                }
            }
        };
        let is_taken = matches!(purpose, Purpose::Target | Purpose::Choice);
        if is_taken {
            let ty = match selection.take {
                Take::Nth(_) | Take::Any => selection.item,
                _ => selection.item.plural(),
            };
            self.mention(ty, Mention::Other);
        }
        Thing::Cards(Box::new(Cards {
            quantity,
            ranking: selection.ranking,
            noun,
            is_taken,
        }))
    }

    pub fn count(&mut self, take: &'a Take) -> Option<Count> {
        let is_worked_out = |number: &&Expr| self.hearer.is_some() && number.constant().is_none();
        match take {
            _ if take.numbers().iter().any(is_worked_out) => Some(Count {
                number: Thing::Anything,
                is_up_to: false,
                from: None,
            }),
            Take::Count(count) | Take::UpTo(count) => Some(Count {
                number: self.value(count),
                is_up_to: matches!(take, Take::UpTo(_)),
                from: None,
            }),
            Take::Between(fewest, most) => Some(Count {
                from: Some(self.value(fewest)),
                number: most
                    .as_ref()
                    .map_or(Thing::Anything, |most| self.value(most)),
                is_up_to: true,
            }),
            _ => None,
        }
    }

    fn ordered(&self, selection: &Selection, noun: &Noun, count: Option<Count>) -> Quantity {
        let is_in_pile = selection.source.zones().is_some_and(|zones| {
            (zones.iter()).all(|zone| self.model.zones[zone.index()].form.shape == Shape::Pile)
        });
        if noun.is_name() && noun.has_place() && !is_in_pile && selection.is_first_of_a_name() {
            return Quantity::Some;
        }
        Quantity::Ordered {
            end: match (is_in_pile, selection.backward) {
                (true, true) => End::Top,
                (true, false) => End::Bottom,
                (false, true) => End::Right,
                (false, false) => End::Left,
            },
            nth: match selection.take {
                Take::Nth(index) => index.saturating_add(1),
                _ => 1,
            },
            count,
        }
    }

    /// Whoever does a step makes its choices, so only a plain "a unit" in play needs saying so.
    fn chooser(&mut self, chooser: &'a Expr, noun: &Noun, is_plain: bool) -> Option<Thing> {
        let is_doer = self.is_doer(chooser);
        let who = self.value(chooser);
        if is_doer || who.is_you() {
            let is_needed = is_plain && !noun.has_place() && !noun.is_yours();
            return is_needed.then_some(if is_doer { Thing::THEY } else { who });
        }
        // "a card from your opponent's hand, of their choice"
        Some(match noun.holder() == Some(&who) {
            true => Thing::Reference(Reference::Them),
            false => who,
        })
    }

    /// "each unit in your hand", "each of them"
    pub fn each(&mut self, list: &'a Expr) -> Thing {
        let each = Quantity::Each { is_backward: false };
        match &list.kind {
            ExprKind::Select(selection) => match selection.whole_list() {
                Some(inner) => self.each(inner),
                _ if selection.is_a_test() || matches!(selection.take, Take::All) => {
                    self.selection(selection, Purpose::Counted)
                }
                _ => Thing::EachOf(Box::new(self.selection(selection, Purpose::Counted))),
            },
            ExprKind::Sorted(list, order) => {
                let each = self.each(list);
                self.sorted(each, order)
            }
            ExprKind::Local(local) if let Some(verb) = self.locals.verbs.get(local) => {
                let noun = Noun {
                    head: self.head(list.kinds),
                    relatives: vec![Relative::Affected(verb.clone())],
                    ..Noun::default()
                };
                noun.counted(each)
            }
            _ => match self.contents(list) {
                Some(noun) => noun.counted(each),
                None => match self.value(list) {
                    one @ Thing::Reference(Reference::It | Reference::That(_)) => one,
                    all => Thing::EachOf(Box::new(all)),
                },
            },
        }
    }

    /// "your units", "cards in your hand"
    pub fn all(&mut self, list: &'a Expr) -> Thing {
        self.in_passing(|writer| match (&list.kind, writer.contents(list)) {
            (ExprKind::Select(selection), _) => writer.selection(selection, Purpose::All),
            (_, Some(noun)) => noun.counted(Quantity::All),
            _ => writer.value(list),
        })
    }

    /// The cards in it, if the list is a zone.
    fn contents(&mut self, list: &'a Expr) -> Option<Noun> {
        let ExprKind::Zone { zone, player } = &list.kind else {
            return None;
        };
        Some(Noun {
            place: Some(self.place(ZoneSet::of(*zone), player.as_deref())),
            ..Noun::default()
        })
    }
}
