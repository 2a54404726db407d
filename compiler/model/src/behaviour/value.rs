//! The normal form of values, conditions and noun phrases.

use evc_bytecode::{Comparison, DesignId, Operator, ZoneSet};

use super::{Behaviour as B, Normaliser, Sort};
use crate::game::*;
use crate::with_room;

impl Normaliser<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> B {
        let form = with_room(|| self.value_by_kind(expr));
        if form.sort == Sort::Reference {
            self.names
                .insert(LocalId::argument(expr.site), form.clone());
        }
        form
    }

    fn value_by_kind(&mut self, expr: &Expr) -> B {
        let reference = |word| B::leaf(Sort::Reference, word);
        match &expr.kind {
            ExprKind::Constant(value) => self.literal(expr.ty, *value),
            ExprKind::This => reference("this"),
            ExprKind::You => reference("you"),
            ExprKind::Enemy => reference("enemy"),
            ExprKind::Ally => reference("ally"),
            ExprKind::Local(local) => self.local(*local),
            ExprKind::Attribute {
                attribute,
                of,
                reading,
            } => {
                let name = &self.model.attribute(*attribute).name.text;
                formula(&format!("{reading:?} {name}"), self.values(of.as_deref()))
            }
            ExprKind::Zone { zone, player } => {
                let side = self
                    .values(player.as_deref())
                    .into_iter()
                    .map(|it| B::new(Sort::Side, "", [it]));
                let parts = [
                    self.kinds(ANY_KIND),
                    self.zones(ZoneSet::of(*zone)),
                    B::set(side),
                    B::leaf(Sort::Pick, "all"),
                ];
                B::new(Sort::Cards, "cards", parts)
            }
            ExprKind::Select(cards) => match cards.whole_list() {
                Some(list) => self.value(list),
                None => self.selection(cards, false),
            },
            ExprKind::Joined(parts) => formula("and", self.values(parts)),
            ExprKind::Call(call) => self.call(Sort::Formula, call),
            ExprKind::Compute(Operator::Multiply, left, right) => {
                B::product(self.values([&**left, right]))
            }
            ExprKind::Compute(how, left, right) => {
                formula(&format!("{how:?}"), self.values([&**left, right]))
            }
            ExprKind::ForEach { amount, list, cap } => {
                let (amount, list) = (self.value(amount), self.value(list));
                let product = B::product(vec![amount, formula("count", [list])]);
                match cap {
                    Some(cap) => formula("capped", [product, self.value(cap)]),
                    None => product,
                }
            }
            ExprKind::Count(list) => formula("count", [self.value(list)]),
            ExprKind::Fold {
                operator,
                candidate,
                value,
                list,
            } => {
                let parts = [
                    self.value(list),
                    self.about(*candidate, |it| it.value(value)),
                ];
                formula(&format!("{operator:?} of all"), parts)
            }
            ExprKind::Variety {
                candidate,
                value,
                list,
            } => {
                let parts = [
                    vec![self.value(list)],
                    self.about(*candidate, |it| it.values(value.as_deref())),
                ];
                formula("variety", parts.concat())
            }
            ExprKind::Sorted(list, order) => {
                formula("sorted", [self.value(list), self.order(order)])
            }
            ExprKind::Compare(how, left, right) => self.comparison(*how, left, right),
            ExprKind::Not(denied) => match &denied.kind {
                ExprKind::Compare(how, left, right) => self.comparison(how.negated(), left, right),
                ExprKind::Not(holds) => self.value(holds),
                _ => formula("not", [self.value(denied)]),
            },
            ExprKind::And(..) => formula("all of", [self.conditions([expr])]),
            ExprKind::Or(one, other) => formula("any of", [B::set(self.values([&**one, other]))]),
            ExprKind::Is(subject, cards) => {
                let (subject, mut cards) = (self.value(subject), self.test(cards));
                // This card is yours wherever it is.
                let is_idle = |it: &B| {
                    it.sort == Sort::Side && it.parts[0].word == "you" && subject.word == "this"
                };
                cards.parts[2].parts.retain(|filter| !is_idle(filter));
                formula("is", [subject, cards])
            }
            ExprKind::HasTrigger(card, alias) => {
                formula(&self.model.aliases[*alias].name.text, [self.value(card)])
            }
            ExprKind::Succeeded(step, _) => formula("done", [self.local(*step)]),
            ExprKind::Could(who, steps) => formula(
                "could",
                [
                    self.player(LocalId::chooser(who.site), who),
                    self.steps(steps),
                ],
            ),
            ExprKind::History(history) => {
                let word = format!("history {:?} {}", history.summed, history.this_turn);
                formula(&word, [self.pattern(&history.pattern)])
            }
            ExprKind::ChosenNumber { low, high, chooser } => {
                let who = self.player(LocalId::chooser(chooser.site), chooser);
                formula("chosen number", [self.value(low), self.value(high), who])
            }
            ExprKind::PickedMember {
                set,
                chooser,
                except,
            } => {
                let parts = [
                    B::set(self.values(chooser.as_deref())),
                    B::set(self.values(except)),
                ];
                formula(&self.model.name_sets[*set].name.text, parts)
            }
            ExprKind::Steps(steps) => self.steps(steps),
        }
    }

    fn values<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<B> {
        all.into_iter().map(|value| self.value(value)).collect()
    }

    pub(super) fn local(&mut self, local: LocalId) -> B {
        if !self.names.contains_key(&local) {
            self.name(local, "name");
        }
        self.names[&local].clone()
    }

    /// A value for which the words after it have a name.
    pub(super) fn player(&mut self, name: LocalId, who: &Expr) -> B {
        let form = self.value(who);
        match form.sort {
            Sort::Reference => _ = self.names.insert(name, form.clone()),
            _ => self.name(name, "doer"),
        }
        form
    }

    pub(super) fn literal(&self, ty: Ty, value: i64) -> B {
        let model = self.model;
        let index = usize::try_from(value.saturating_sub(1)).ok();
        match (ty, index) {
            (Ty::Number, _) => B::leaf(Sort::Number, value.to_string()),
            (Ty::Flag, _) => B::leaf(Sort::Formula, (value != 0).to_string()),
            (Ty::Tags(set), _) => {
                let tags = model.name_sets[set].members.iter().enumerate();
                let tags = tags.filter(|(bit, _)| value >> bit & 1 != 0);
                listed(Sort::Quality, tags.map(|(_, tag)| &*tag.text))
            }
            (Ty::Choice(set), Some(index)) => {
                B::leaf(Sort::Quality, &model.name_sets[set].members[index].text)
            }
            (Ty::Design, Some(index)) => self.designs(&[DesignId::new(index)]),
            _ => B::nothing(),
        }
    }

    pub(super) fn designs(&self, cards: &[DesignId]) -> B {
        listed(
            Sort::Quality,
            cards.iter().map(|&id| &*self.model.card(id).name.text),
        )
    }

    pub(super) fn call(&mut self, sort: Sort, call: &Call) -> B {
        let phrase = self.model.phrase(call.phrase);
        let mut parts = Vec::new();
        for (index, (given, hole)) in call.arguments.iter().zip(&phrase.holes).enumerate() {
            let you = (hole.default.as_ref()).filter(|it| matches!(it.kind, ExprKind::You));
            let given = given
                .as_ref()
                .or(you.map(|you| call.actor.as_deref().unwrap_or(you)));
            parts.push(match (given, call.doer) {
                (Some(who), Some(doer)) if index == 0 => self.player(doer, who),
                (Some(given), _) => self.value(given),
                (None, _) => match hole.default.as_ref().filter(|it| is_the_same_anywhere(it)) {
                    Some(default) => self.value(default),
                    None => B::nothing(),
                },
            });
        }
        if self.model.has_unspoken_subject(phrase) {
            let actors = self.values(call.actor.as_deref());
            parts.extend(actors.into_iter().filter(|actor| actor.word != "you"));
        }
        B::new(sort, &phrase.name, parts)
    }

    /// "above 2" is "at least 3", and a count that is not 0 is at least 1.
    fn comparison(&mut self, how: Comparison, left: &Expr, right: &Expr) -> B {
        let is_count = matches!(left.kind, ExprKind::Count(_) | ExprKind::History(_));
        let bound = right.constant().filter(|_| right.ty == Ty::Number);
        let (how, bound) = match (how, bound) {
            (Comparison::Greater, Some(bound)) => {
                (Comparison::AtLeast, Some(bound.saturating_add(1)))
            }
            (Comparison::Less, Some(bound)) => (Comparison::AtMost, Some(bound.saturating_sub(1))),
            (Comparison::Unequal, Some(0)) if is_count => (Comparison::AtLeast, Some(1)),
            (Comparison::Equal, Some(0)) if is_count => (Comparison::AtMost, Some(0)),
            other => other,
        };
        let left = self.value(left);
        let right = match bound {
            Some(bound) => self.literal(Ty::Number, bound),
            None => self.value(right),
        };
        formula(&format!("{how:?}"), [left, right])
    }

    fn order(&mut self, order: &ListOrder) -> B {
        match order {
            ListOrder::By { key, descending } => {
                let key = self.about(key.subject, |it| it.value(&key.expr));
                formula(if *descending { "highest" } else { "lowest" }, [key])
            }
            ListOrder::Ranking(ranking) => {
                B::leaf(Sort::Quality, &self.model.rankings[*ranking].name.text)
            }
            ListOrder::Chosen(who) => formula("chosen", [self.value(who)]),
        }
    }

    /// A noun phrase that cards are tried against.
    pub(super) fn test(&mut self, cards: &Selection) -> B {
        self.selection(cards, true)
    }

    fn selection(&mut self, cards: &Selection, is_tried: bool) -> B {
        let mut filters = Vec::new();
        let source = match &cards.source {
            Source::Zones(zones) if is_tried || *zones != self.model.in_play() => {
                self.zones(*zones)
            }
            Source::Usual | Source::Zones(_) => B::leaf(Sort::Zones, ""),
            Source::Among(Expr {
                kind: ExprKind::Zone { zone, player },
                ..
            }) => {
                let sides = self.values(player.as_deref()).into_iter();
                filters.extend(sides.map(|side| B::new(Sort::Side, "", [side])));
                self.zones(ZoneSet::of(*zone))
            }
            Source::Among(list) => self.value(list),
        };
        self.about(cards.candidate, |it| {
            filters.extend(cards.filters.iter().filter_map(|filter| it.filter(filter)));
        });
        let marks = [
            (cards.is_of_pack, "pack"),
            (cards.is_uncollectible, "uncollectible"),
        ];
        let marks = marks
            .into_iter()
            .filter(|(is_so, _)| *is_so)
            .map(|(_, word)| word);
        let ranking = cards
            .ranking
            .map(|ranking| &*self.model.rankings[ranking].name.text);
        filters.extend(
            marks
                .chain(ranking)
                .map(|word| B::leaf(Sort::Quality, word)),
        );
        let pick = match (&cards.picker, self.take(&cards.take)) {
            (Picker::InOrder, take) if cards.backward => B::new(Sort::Pick, "backward", [take]),
            (Picker::InOrder, take) if take.word == "all" => take,
            (Picker::InOrder, take) => B::new(Sort::Pick, "forward", [take]),
            (Picker::Random, take) => B::new(Sort::Pick, "random", [take]),
            (Picker::Chosen(who), take) => B::new(Sort::Pick, "chosen", [take, self.value(who)]),
        };
        let word = match cards.item {
            Ty::Player => "players",
            Ty::Design => "designs",
            _ => "cards",
        };
        let kinds = if cards.has_exact_names() {
            ANY_KIND
        } else {
            cards.kinds
        };
        B::new(
            Sort::Cards,
            word,
            [self.kinds(kinds), source, B::set(filters), pick],
        )
    }

    pub(super) fn take(&mut self, take: &Take) -> B {
        let word = match take {
            Take::All | Take::Any => return B::leaf(Sort::Pick, "all"),
            Take::Nth(0) => return B::new(Sort::Pick, "count", [self.literal(Ty::Number, 1)]),
            Take::Nth(nth) => return B::new(Sort::Pick, "nth", [self.literal(Ty::Number, *nth)]),
            Take::Count(_) => "count",
            Take::UpTo(_) => "up to",
            Take::Between(..) => "between",
        };
        B::new(Sort::Pick, word, self.values(take.numbers()))
    }

    fn filter(&mut self, filter: &Filter) -> Option<B> {
        if let Some(side) = self.model.side_of(filter) {
            return Some(B::new(Sort::Side, "", [self.value(side)]));
        }
        Some(match filter {
            Filter::Side(_) => return None,
            Filter::Tagged(id, tags) => self.literal(self.model.attribute(*id).ty, *tags),
            Filter::Named(cards) => self.designs(cards),
            Filter::NameWord(word, _) => B::leaf(Sort::Quality, format!("\"{word}\"")),
            Filter::Other => B::leaf(Sort::Other, ""),
            Filter::OtherThan(others) => match self.value(others) {
                own if own.word == "this" || own.word == "you" => B::leaf(Sort::Other, ""),
                others => B::new(Sort::Other, "", [others]),
            },
            Filter::Plain => B::leaf(Sort::Quality, "plain"),
            Filter::Not(denied) => formula("not", [self.filter(denied)?]),
            Filter::Where(holds) if self.is_left_out(holds) => return None,
            Filter::Where(holds) => self.value(holds),
        })
    }

    /// All of them are none in particular, so that a new kind changes no card.
    fn kinds(&self, kinds: Kinds) -> B {
        let all = self.model.all_kinds();
        let named = self
            .model
            .kinds_to_name(kinds)
            .into_iter()
            .filter(|_| kinds & all != all);
        listed(Sort::Kinds, named.map(|(_, kind)| &*kind.name.text))
    }

    fn zones(&self, zones: ZoneSet) -> B {
        let zones = zones
            .iter()
            .filter_map(|zone| self.model.zones.get(zone.index()));
        listed(Sort::Zones, zones.map(|zone| &*zone.name.text))
    }
}

impl B {
    pub(super) fn product(mut factors: Vec<Self>) -> Self {
        if factors.len() > 1
            && let Some(one) = factors.iter().position(|it| it.word == "1")
        {
            factors.remove(one);
        }
        factors.sort();
        match factors.len() {
            1 => factors.remove(0),
            _ => formula("Multiply", factors),
        }
    }
}

/// A default that means on a card what it means in the rules.
fn is_the_same_anywhere(default: &Expr) -> bool {
    match &default.kind {
        ExprKind::Call(value) => value.arguments.is_empty(),
        kind => matches!(kind, ExprKind::This | ExprKind::Constant(_)),
    }
}

fn formula(word: &str, parts: impl Into<Vec<B>>) -> B {
    B::new(Sort::Formula, word, parts)
}

fn listed<'n>(sort: Sort, names: impl Iterator<Item = &'n str>) -> B {
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    B::leaf(sort, names.join(", "))
}
