//! A noun with the adjectives and clauses that a selection's filters and place give it.

use evc_bytecode::{Comparison, Operator, ZoneSet};
use evc_model::*;

use super::writer::{Mention, Writer};
use crate::plan::*;

impl<'a> Writer<'a> {
    pub fn noun(&mut self, selection: &'a Selection) -> Noun {
        self.noun_with(selection, &selection.filters)
    }

    /// With just some of its filters.
    pub fn noun_with(&mut self, selection: &'a Selection, filters: &'a [Filter]) -> Noun {
        let mut noun = Noun {
            head: match selection.item {
                Ty::Player => Head::Player,
                _ => self.head(selection.kinds),
            },
            ..Noun::default()
        };
        let (outer, self_references) = (self.focus.it, self.self_references);
        let mut side = None;
        // One "another" may stand for several filters.
        let mut other_word = None;
        for filter in filters {
            match filter {
                _ if let Some(player) = self.model.side_of(filter) => side = Some(player),
                Filter::Where(holds) if self.model.is_bookkeeping(holds) => {}
                Filter::Where(holds) if self.is_lost_on_hearer(holds, selection) => {}
                Filter::OtherThan(others) if other_word == Some(others.site) => {}
                Filter::OtherThan(others)
                    if let ExprKind::Local(other) = others.kind
                        && (outer == Mention::Local(other) || other.is_argument()) =>
                {
                    (noun.is_other, other_word) = (true, Some(others.site));
                }
                _ => {
                    self.focus.it = Mention::Local(selection.candidate);
                    self.filter(filter, selection.candidate, &mut noun);
                }
            }
        }
        self.focus.it = outer;
        // "Next to this card" says where they are.
        let is_placed = self.self_references > self_references
            || filters.iter().any(|it| self.tells_the_side(it));
        if selection.is_uncollectible {
            noun.qualities.insert(0, Quality::Uncollectible);
        }
        if self.locate(selection, side, &mut noun) {
            noun.is_of_pack = selection.is_of_pack;
            noun.is_of_whole_set =
                selection.item == Ty::Design && (!noun.is_name() || noun.is_of_pack);
            let is_anywhere = selection.item == Ty::Card && noun.among.is_none() && !is_placed;
            noun.side = (is_anywhere && self.hearer.is_none()).then_some(Allegiance::Both);
        }
        if let Some(word) = self.apposition.take_if(|_| selection.item == Ty::Design) {
            (noun.apposition, noun.place, noun.is_of_whole_set) = (Some(word), None, false);
        }
        noun
    }

    /// Whether it goes by where another card is, or by who you are.
    fn tells_the_side(&self, filter: &Filter) -> bool {
        let Filter::Where(
            holds @ Expr {
                kind: ExprKind::Call(call),
                ..
            },
        ) = filter
        else {
            return false;
        };
        if self.model.is_bookkeeping(holds) {
            return false;
        }
        let phrase = self.model.phrase(call.phrase);
        let is_person = &mut |node: evc_model::walk::Node<'_>| matches!(node, evc_model::walk::Node::Expr(it) if matches!(it.kind, ExprKind::You | ExprKind::Enemy));
        phrase.holes.iter().skip(1).any(|hole| hole.ty == Ty::Card)
            || phrase.roots().into_iter().any(|root| root.any(is_person))
    }

    /// Says whether they have neither a zone nor a side.
    fn locate(
        &mut self,
        selection: &'a Selection,
        mut side: Option<&'a Expr>,
        noun: &mut Noun,
    ) -> bool {
        let zones = match &selection.source {
            Source::Usual => None,
            Source::Zones(zones) => Some(*zones).filter(|zones| *zones != self.model.in_play()),
            Source::Among(list) if let ExprKind::Zone { zone, player } = &list.kind => {
                side = player.as_deref();
                Some(ZoneSet::of(*zone))
            }
            Source::Among(list) if self.is_lost_on_hearer(list, selection) => return false,
            Source::Among(list) => {
                noun.among = Some(self.in_passing(|writer| writer.value(list)));
                None
            }
        };
        // A shared zone is nobody's, so the side is that of the cards.
        let shared = self.model.zones_where(|zone| zone.shared);
        let common = zones.filter(|zones| side.is_some() && zones.0 & !shared.0 == 0);
        noun.place = common.map(|zones| self.place(zones, None));
        let zones = zones.filter(|_| common.is_none());
        let heard = side.and_then(|side| self.as_heard(side));
        match (zones, side.map(|side| (&side.kind, side))) {
            (Some(zones), _) => noun.place = Some(self.place(zones, side)),
            _ if let Some(who) = heard => match who {
                Thing::YOU => noun.side = Some(Allegiance::Yours),
                Thing::Person(Person::Opponent) => noun.side = Some(Allegiance::Enemy),
                _ => noun.relatives.push(Relative::ControlledBy(who)),
            },
            (_, Some((ExprKind::You, _))) => noun.side = Some(Allegiance::Yours),
            (_, Some((ExprKind::Enemy, _))) => noun.side = Some(Allegiance::Enemy),
            (_, Some((ExprKind::Ally, _))) => noun.side = Some(Allegiance::Allied),
            (_, Some((_, who))) => noun.relatives.push(Relative::ControlledBy(self.value(who))),
            (None, None) => return true,
        }
        false
    }

    pub fn place(&mut self, zones: ZoneSet, player: Option<&'a Expr>) -> Place {
        let owner = player.map(|player| match self.is_doer(player) {
            true => Box::new(Thing::THEY),
            false => Box::new(self.value(player)),
        });
        Place { zones, owner }
    }

    fn filter(&mut self, filter: &'a Filter, candidate: LocalId, noun: &mut Noun) {
        let (filter, is_denied) = match filter {
            Filter::Not(inner) => (&**inner, true),
            _ => (filter, false),
        };
        match (filter, self.adjective(filter, candidate), is_denied) {
            (_, Some(quality), false) => noun.qualities.push(quality),
            (_, Some(quality), true) => noun.denied.push(quality),
            (Filter::Named(cards), _, false) => noun.head = Head::Named(cards.clone()),
            (Filter::Named(cards), ..) => noun.relatives.push(Relative::NotNamed(cards.clone())),
            (Filter::Where(holds), ..) => self.add_clauses(holds, candidate, is_denied, noun),
            (.., true) => {}
            // After another player has been named, "other" would seem to leave out that one.
            (Filter::Other, ..) if noun.head == Head::Player && self.focus.has_named_player => {
                noun.relatives.push(Relative::OtherThan(Thing::YOU));
            }
            (Filter::Other, ..) => noun.is_other = true,
            (Filter::OtherThan(others), ..) => self.leave_out(others, noun),
            _ => {}
        }
    }

    /// Each part of an `and` is a clause of its own.
    fn add_clauses(
        &mut self,
        holds: &'a Expr,
        candidate: LocalId,
        is_denied: bool,
        noun: &mut Noun,
    ) {
        self.focus.it = Mention::Local(candidate);
        match &holds.kind {
            _ if self.model.is_bookkeeping(holds) => {}
            ExprKind::Not(denied) => self.add_clauses(denied, candidate, !is_denied, noun),
            ExprKind::And(one, other) if !is_denied && !is_a_span(one, other) => {
                with_room(|| self.add_clauses(one, candidate, false, noun));
                self.add_clauses(other, candidate, false, noun);
            }
            ExprKind::Compare(how, own, other)
                if own.is_local(candidate)
                    && *how == [Comparison::Unequal, Comparison::Equal][usize::from(is_denied)] =>
            {
                self.leave_out(other, noun);
            }
            _ => noun
                .relatives
                .push(self.relative(holds, candidate, is_denied)),
        }
    }

    /// "other than the attacker and your Hero"
    fn leave_out(&mut self, others: &'a Expr, noun: &mut Noun) {
        let more = self.value(others);
        match noun.relatives.last_mut() {
            Some(Relative::OtherThan(Thing::Joined(earlier))) => earlier.push(more),
            Some(Relative::OtherThan(earlier)) => {
                *earlier = Thing::Joined(vec![earlier.clone(), more])
            }
            _ => noun.relatives.push(Relative::OtherThan(more)),
        }
    }

    /// The filter as a word before the noun, if it can be one.
    fn adjective(&mut self, filter: &'a Filter, candidate: LocalId) -> Option<Quality> {
        match filter {
            Filter::Tagged(id, bits) if let Ty::Tags(set) = self.model.attribute(*id).ty => {
                Some(Quality::Tags {
                    set,
                    bits: *bits,
                    is_all: false,
                })
            }
            Filter::NameWord(word, _) => Some(Quality::NameWord(word.as_str().into())),
            Filter::Plain => Some(Quality::Plain),
            Filter::Where(condition) => self.quality(condition, candidate),
            _ => None,
        }
    }

    fn quality(&mut self, condition: &'a Expr, candidate: LocalId) -> Option<Quality> {
        Some(match &condition.kind {
            ExprKind::Attribute {
                attribute,
                of: Some(of),
                ..
            } if of.is_local(candidate) && !self.model.attribute(*attribute).is_had() => {
                Quality::Flag(*attribute)
            }
            ExprKind::Compare(Comparison::Equal, _, member)
                if matches!(member.ty, Ty::Choice(_)) =>
            {
                Quality::Like(Box::new(self.value(member)))
            }
            ExprKind::Or(one, other) => Quality::Either(Box::new([
                self.quality(one, candidate)?,
                self.quality(other, candidate)?,
            ])),
            ExprKind::Call(call) if self.model.phrase(call.phrase).role == Role::Adjective => {
                Quality::Adjective(call.phrase)
            }
            ExprKind::Is(subject, kind)
                if subject.is_local(candidate)
                    && kind.filters.is_empty()
                    && kind.ranking.is_none()
                    && kind.source.zones().is_none() =>
            {
                Quality::OfKind(self.head(kind.kinds))
            }
            _ => return None,
        })
    }

    /// "Cost from 2 to 4"
    fn span(&mut self, condition: &'a Expr, candidate: LocalId) -> Option<Rating> {
        use Comparison::{AtLeast, AtMost};

        let ExprKind::And(one, other) = &condition.kind else {
            return None;
        };
        let (ExprKind::Compare(AtLeast, left, low), ExprKind::Compare(AtMost, same, high)) =
            (&one.kind, &other.kind)
        else {
            return None;
        };
        match left.kind {
            ExprKind::Attribute {
                attribute,
                of: Some(ref of),
                reading,
            } if of.is_local(candidate) && left.site == same.site => {
                let bound = Some(Thing::Span(Box::new([self.value(low), self.value(high)])));
                Some(Rating {
                    attribute,
                    reading,
                    bound,
                })
            }
            _ => None,
        }
    }

    /// "with Cost 2 or less", "next to this card", "whose Level is more than its Cost"
    fn relative(&mut self, condition: &'a Expr, candidate: LocalId, is_denied: bool) -> Relative {
        if let Some(rating) = self
            .span(condition, candidate)
            .or_else(|| keyword(condition, candidate))
        {
            return match is_denied {
                true => Relative::Without(rating),
                false => Relative::With(rating),
            };
        }
        if let ExprKind::Compare(how, left, right) = &condition.kind {
            match left.kind {
                ExprKind::Attribute {
                    attribute,
                    of: Some(ref of),
                    reading,
                } if of.is_local(candidate) => {
                    let is_bounded = (*how, right.constant()) != (Comparison::Unequal, Some(0));
                    let key = &self.model.attribute(attribute).name.text;
                    let rating = Rating {
                        attribute,
                        reading,
                        bound: is_bounded.then(|| self.measuring(key, |it| it.bound(*how, right))),
                    };
                    return match is_denied {
                        true => Relative::Without(rating),
                        false => Relative::With(rating),
                    };
                }
                ExprKind::Compute(Operator::Without, ref tags, _) => {
                    return match is_denied {
                        true => Relative::LacksTags(self.value(tags)),
                        false => Relative::HasTags(self.value(tags)),
                    };
                }
                _ => {}
            }
        }
        let mut said = self.condition(condition, is_denied);
        match said.first().and_then(Statement::opening) {
            Some(Thing::Reference(it @ Reference::It)) => {
                *it = Reference::Which;
                Relative::That(said)
            }
            _ => Relative::ForWhich(said),
        }
    }
}

/// Whether they are the two halves of "from 2 to 4".
fn is_a_span(one: &Expr, other: &Expr) -> bool {
    matches!((&one.kind, &other.kind), (ExprKind::Compare(_, left, _), ExprKind::Compare(_, same, _)) if left.site == same.site)
}

fn keyword(condition: &Expr, candidate: LocalId) -> Option<Rating> {
    let ExprKind::Attribute {
        attribute,
        of: Some(ref of),
        reading,
    } = condition.kind
    else {
        return None;
    };
    of.is_local(candidate).then_some(Rating {
        attribute,
        reading,
        bound: None,
    })
}

/// Nouns in a row that end with one place say it once: "a Fox and an Owl from your hand".
pub(super) fn share_place(nouns: Option<Vec<&mut Noun>>) {
    let mut nouns = nouns.unwrap_or_default();
    let Some(last) = nouns.pop().filter(|last| last.place.is_some()) else {
        return;
    };
    let has_it = |noun: &Noun| noun.place == last.place && noun.denied.is_empty();
    if has_it(last) && nouns.iter().all(|noun| has_it(noun)) {
        nouns.into_iter().for_each(|noun| noun.shares_place = true);
    }
}
