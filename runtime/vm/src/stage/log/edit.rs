//! Takes out the lines that others have told already, and puts the rest in a reader's order.

use std::collections::HashMap;

use evc_bytecode::{Sort, Standing};

use super::{Item, Weight};
use crate::machine::{Datum, Happening};
use crate::{EventKind, Rules};

/// A card's move is told by the rules' own words for it, such as "is destroyed". If those are all
/// that an event about the same card has come to, the two share a line.
pub(super) fn tell_once(rules: &Rules, items: &mut [Item<'_>]) {
    let family = Family::of(items);
    let piles = &rules.loaded().piles;
    let leaves_play = |item: &Item<'_>| match item.entry.happening {
        Happening::Moved { card, from } => piles[from].in_play && !piles[card.pile].in_play,
        _ => false,
    };
    let mut is_claimed = vec![false; items.len()];
    let mut departures = Vec::new();
    for event in 0..items.len() {
        for moved in family.moves_told_by(items, event, &is_claimed) {
            (is_claimed[moved], items[moved].line) = (true, None);
            departures.extend(leaves_play(&items[moved]).then_some(event));
        }
    }
    // From the inside out, so that a chain of any length becomes one line.
    while let Some(inner) = departures.pop() {
        if let Some(outer) = family.parents[inner]
            && family.first_step(items, outer, |it| it.line.is_some()) == Some(inner)
            && family.join(items, outer, inner).is_some()
        {
            departures.push(outer);
        }
    }
}

/// A card that only passes through a shared zone outside play is told of where it comes to rest.
pub(super) fn leave_out_stopovers(rules: &Rules, items: &mut [Item<'_>]) {
    let mut waiting: HashMap<u16, usize> = HashMap::new();
    for index in 0..items.len() {
        let item = &items[index];
        match (&item.event.kind, &item.entry.happening, &item.cards[..]) {
            _ if item.line.is_none() => {}
            (EventKind::Moved { from, .. }, Happening::Moved { card, .. }, &[row]) => {
                let pile = &rules.loaded().piles[card.pile];
                let is_stopover = from.is_some() && pile.holder == 0 && !pile.in_play;
                if let Some(stopover) = waiting.remove(&row) {
                    items[stopover].line = None;
                }
                waiting.extend(is_stopover.then_some((row, index)));
            }
            _ => waiting.clear(),
        }
    }
}

/// The same for an ability that waits, whatever happens on its way.
pub(super) fn leave_out_queues(rules: &Rules, items: &mut [Item<'_>]) {
    let mut latest: HashMap<u16, usize> = HashMap::new();
    for index in 0..items.len() {
        let (Happening::Moved { card, .. }, Some(_)) =
            (&items[index].entry.happening, &items[index].line)
        else {
            continue;
        };
        let design = rules.designs().get((card.design as usize).wrapping_sub(1));
        if design.is_some_and(|it| it.standing == Standing::Ability)
            && let Some(earlier) = latest.insert(card.id, index)
        {
            items[earlier].line = None;
        }
    }
}

/// Which events are part of which.
struct Family {
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
}

impl Family {
    fn of(items: &[Item<'_>]) -> Self {
        let mut family = Self {
            parents: Vec::new(),
            children: vec![Vec::new(); items.len()],
        };
        let mut open: Vec<usize> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let has_ended = |event: &mut usize| items[*event].entry.depth() >= item.entry.depth();
            while open.pop_if(has_ended).is_some() {}
            family.parents.push(open.last().copied());
            if let Some(&parent) = open.last() {
                family.children[parent].push(index);
            }
            open.extend(item.is_major.then_some(index));
        }
        family
    }

    /// The first thing that the announcer goes on to do, as against what others do in reaction.
    fn first_step(
        &self,
        items: &[Item<'_>],
        event: usize,
        counts: impl Fn(&Item<'_>) -> bool,
    ) -> Option<usize> {
        let cause = &items[event].event.cause;
        let mut steps = self.children[event].iter().copied();
        steps.find(|&step| items[step].event.cause == *cause && counts(&items[step]))
    }

    /// The moves of its cards that come just before it, or else the one that it leads straight to.
    fn moves_told_by(&self, items: &[Item<'_>], event: usize, is_claimed: &[bool]) -> Vec<usize> {
        let announced = &items[event];
        if !announced.is_major {
            return Vec::new();
        }
        let is_its_move = |&index: &usize| {
            let item = &items[index];
            matches!(item.event.kind, EventKind::Moved { .. })
                && !is_claimed[index]
                && item.event.cause == announced.event.cause
                && matches!(item.cards[..], [card] if announced.cards.contains(&card))
        };
        let counts = |item: &Item<'_>| {
            item.line.is_some()
                || item.is_major
                || matches!(item.event.kind, EventKind::Moved { .. })
        };
        let earlier = (0..event).rev().filter(|&index| counts(&items[index]));
        let before: Vec<usize> = earlier
            .take(announced.cards.len())
            .take_while(|index| is_its_move(index) && self.parents[*index] == self.parents[event])
            .collect();
        if !before.is_empty() || !is_about_one_card(&announced.entry.happening) {
            return before;
        }
        Vec::from_iter(self.first_step(items, event, counts).filter(is_its_move))
    }

    fn join(&self, items: &mut [Item<'_>], outer: usize, inner: usize) -> Option<()> {
        let [first, second] = [outer, inner].map(|index| &items[index]);
        let (line, next) = (first.line.as_ref()?, second.line.as_ref()?);
        let joined = (first.cards == second.cards).then(|| line.sentence.and(&next.sentence))??;
        items[outer].line.as_mut()?.sentence = joined;
        items[inner].line = None;
        let mut parts = self.children[inner].clone();
        while let Some(part) = parts.pop() {
            parts.extend(&self.children[part]);
            if let Some(line) = &mut items[part].line {
                line.depth = line.depth.saturating_sub(1);
            }
        }
        Some(())
    }
}

/// That a card takes 3 damage, or meets another, does not say that it goes anywhere.
fn is_about_one_card(happening: &Happening) -> bool {
    let Happening::Announced(_, payload) = happening else {
        return false;
    };
    let is_seat = |datum: &&Datum| matches!(datum, Datum::Plain(Sort::Player, _));
    payload.iter().filter(|datum| !is_seat(datum)).count() == 1
}

/// A card is paid for before it is played, but "You play Pig" should head the lines about that.
pub(super) fn put_deeds_first(items: &mut [Item<'_>]) {
    let is_choice = |item: &Item<'_>| matches!(item.event.kind, EventKind::Chose { .. });
    for moves in items.chunk_by_mut(|_, next| !is_choice(next)) {
        let [action, effects @ ..] = moves else {
            continue;
        };
        let is_told =
            |item: &Item<'_>| (item.line.as_ref()).is_some_and(|line| line.weight != Weight::Minor);
        let Some(deed) = effects.iter().position(is_told) else {
            continue;
        };
        if is_deed_of(&effects[deed], action) {
            action.line = effects[deed].line.take();
            for line in effects[..deed].iter_mut().flat_map(|item| &mut item.line) {
                line.depth = line.depth.saturating_add(1);
            }
        }
    }
}

/// The card that an action is taken with may be hidden until the deed shows it.
fn is_deed_of(deed: &Item<'_>, action: &Item<'_>) -> bool {
    let is_action = matches!(action.event.kind, EventKind::Chose { phase: Some(_), .. });
    let is_with_card = !action.entry.happening.cards().is_empty();
    let is_about_it = match action.cards.first() {
        Some(card) => deed.cards.first() == Some(card),
        None => is_with_card && !deed.cards.is_empty(),
    };
    is_action && is_about_it && action.line.is_none()
}
