//! What ties a card on the table to another card or to a seat: its targets, its source, its host.

use evc_bytecode::{AttributeId, Exposure, Holder, Shape, Sort, Standing};
use evc_terms::names::{capitalised, listed};
use evc_terms::sentence::{Voice, Word};
use serde::{Deserialize, Serialize};

use super::{Place, Target};
use crate::machine::Machine;
use crate::{CardView, Game, Rules, View, Viewer};

/// All that one viewer can see at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ties(pub Vec<Tie>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tie {
    /// A card.
    pub from: Target,
    /// A card or a seat.
    pub to: Target,
    pub kind: TieKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieKind {
    /// Of a card or an ability that waits.
    Target,
    /// The card that a waiting ability has come from.
    Source,
    /// The card that it lies under, which lies under no other.
    Host,
    /// Any other card that a shown attribute holds.
    Value,
}

impl Ties {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of_kind(&self, kind: TieKind) -> impl Iterator<Item = &Tie> {
        self.0.iter().filter(move |tie| tie.kind == kind)
    }

    pub fn is_tucked(&self, card: &Target) -> bool {
        self.of_kind(TieKind::Host).any(|tie| tie.from == *card)
    }

    pub fn tucked_under(&self, host: &Target) -> Vec<&Target> {
        let ties = self.of_kind(TieKind::Host).filter(|tie| tie.to == *host);
        ties.map(|tie| &tie.from).collect()
    }

    /// What a card's own values do not say, such as "Target: Ant (your field)".
    pub fn notes<'a>(
        &self,
        card: &Target,
        (rules, voice): (&Rules, &Voice),
        cards_in: impl Fn(Place) -> Vec<&'a CardView>,
    ) -> Vec<String> {
        let ends = |kind| {
            let ties = self.of_kind(kind).filter(|tie| tie.from == *card);
            Vec::from_iter(ties.map(|tie| &tie.to))
        };
        let words = |target: &Target, has_place: bool| match *target {
            Target::Card(place, index) => {
                let cards = cards_in(place);
                let name = cards.get(index).and_then(|it| it.card.as_deref());
                let shown = name.map_or("a hidden card".into(), |name| rules.shown_name(name));
                let alike = cards.iter().filter(|it| it.card.as_deref() == name);
                let (zone, twins) = (place.words(rules, voice), alike.count());
                match (has_place, twins) {
                    (false, _) => shown,
                    (true, 2..) => format!("{shown} ({zone}, place {})", index + 1),
                    (true, _) => format!("{shown} ({zone})"),
                }
            }
            Target::Seat(seat) => voice.set(&Word::Seat(seat).into()),
            _ => String::new(),
        };
        let notes = [
            ("source", ends(TieKind::Source), true),
            ("target", ends(TieKind::Target), true),
            ("attached", self.tucked_under(card), false),
        ];
        let notes = notes.into_iter().filter(|(_, ends, _)| !ends.is_empty());
        let note = |(title, ends, has_place): (&str, Vec<&Target>, bool)| {
            let ends = Vec::from_iter(ends.into_iter().map(|end| words(end, has_place)));
            format!("{}: {}", capitalised(title), listed(&ends, "and"))
        };
        notes.map(note).collect()
    }
}

impl Place {
    /// "your hand"
    pub fn words(self, rules: &Rules, voice: &Voice) -> String {
        let zone = &rules.zone(self.zone).title;
        match self.seat {
            Some(seat) => voice.set(&Word::Seat(seat).owning(zone).into()),
            None => zone.clone(),
        }
    }

    pub fn in_view<'a>(self, rules: &Rules, view: &'a View) -> &'a [CardView] {
        let side = self
            .seat
            .map_or(Some(&view.shared), |it| view.players.get(it));
        let cards = side.and_then(|side| side.zones.get(&rules.zone(self.zone).name));
        cards.map_or(&[], Vec::as_slice)
    }
}

impl Game {
    pub fn ties(&self, viewer: Viewer) -> Ties {
        let (loaded, board) = (self.rules.loaded(), &self.machine.board);
        let attributes = self.rules.tying_attributes();
        if attributes.is_empty() && self.rules.program().aims == Default::default() {
            return Ties::default();
        }
        // A value is worked out by the game's own code, which needs a machine to run on.
        let game = Game::idle(self.rules.clone(), Machine::new(loaded, board.clone()));
        let mut looking = Looking { game, viewer };
        let mut ties = Vec::new();
        for (pile, form) in loaded.piles.iter().enumerate() {
            let zone = form.zone().map(|zone| self.rules.zone(zone));
            if zone.is_none_or(|zone| zone.internal || zone.shape == Shape::Pile) {
                continue;
            }
            let rows = board.lists[pile].iter().map(|&row| row as usize);
            for row in rows.filter(|&row| viewer.knows(board.cards[row].known)) {
                let ends = match form.in_play {
                    true => looking.values(row, &attributes),
                    false => looking.aims(row),
                };
                let from = self.place_of(row);
                let tie = |(kind, to)| {
                    Some(Tie {
                        from: from.clone()?,
                        to,
                        kind,
                    })
                };
                ties.extend(ends.into_iter().filter_map(tie));
            }
        }
        Ties(with_plain_hosts(&self.rules, ties))
    }

    /// None for a card that lies in no zone that a view shows.
    pub(super) fn place_of(&self, row: usize) -> Option<Target> {
        let board = &self.machine.board;
        let card = board.cards.get(row).filter(|card| card.design != 0)?;
        let place = Place::of_pile(self.rules.loaded(), card.pile.into())?;
        let mut rows = board.lists[usize::from(card.pile)].iter();
        let index = rows.position(|&other| other as usize == row)?;
        (!self.rules.zone(place.zone).internal).then_some(Target::Card(place, index))
    }
}

/// A card can lie only under one card, and only under one that is to be seen by itself.
fn with_plain_hosts(rules: &Rules, mut ties: Vec<Tie>) -> Vec<Tie> {
    let all = Ties(ties.clone());
    let mut tucked = Vec::new();
    for tie in ties.iter_mut().filter(|tie| tie.kind == TieKind::Host) {
        let is_shown = matches!(tie.to, Target::Card(place, _)
            if matches!(rules.zone(place.zone).shape, Shape::Row | Shape::Slots(_))
                && !rules.playmat().left_out.contains(&place.zone));
        match is_shown && !all.is_tucked(&tie.to) && !tucked.contains(&tie.from) {
            true => tucked.push(tie.from.clone()),
            false => tie.kind = TieKind::Value,
        }
    }
    ties
}

impl Rules {
    fn tying_attributes(&self) -> Vec<(AttributeId, TieKind)> {
        let attributes = (0..).map(AttributeId).zip(self.attributes());
        let of_cards =
            attributes.filter(|(_, it)| (it.holder, it.sort) == (Holder::Card, Sort::Card));
        let ties = of_cards.filter_map(|(id, attribute)| match attribute.exposure {
            _ if self.playmat().tucked_under.contains(&id) => Some((id, TieKind::Host)),
            Exposure::Shown => Some((id, TieKind::Value)),
            _ => None,
        });
        ties.collect()
    }
}

struct Looking {
    game: Game,
    viewer: Viewer,
}

impl Looking {
    /// Outside play, to point at a card that the viewer has lost track of would find it again.
    fn card(&self, value: i64) -> Option<Target> {
        let row = usize::try_from(value).ok()?;
        let card = self.game.machine.board.cards.get(row)?;
        let is_in_play = self.game.rules.loaded().piles[usize::from(card.pile)].in_play;
        (self.game.place_of(row)).filter(|_| is_in_play || self.viewer.knows(card.known))
    }

    fn values(
        &mut self,
        row: usize,
        attributes: &[(AttributeId, TieKind)],
    ) -> Vec<(TieKind, Target)> {
        let card = self.game.machine.board.cards[row];
        let mut ends = Vec::new();
        for &(id, kind) in attributes {
            let attribute = self.game.rules.attribute(id);
            if attribute.kinds >> card.kind & 1 != 0 && self.viewer.sees(attribute, card.controller)
            {
                let value = self.game.current(id, row);
                ends.extend(self.card(value).map(|end| (kind, end)));
            }
        }
        ends
    }

    /// A card keeps its targets when it has done its work, so only those of one that waits count.
    fn aims(&self, row: usize) -> Vec<(TieKind, Target)> {
        let (loaded, board) = (self.game.rules.loaded(), &self.game.machine.board);
        let (card, aims) = (board.cards[row], &loaded.program.aims);
        let is_ability =
            loaded.program.designs[card.design as usize - 1].standing == Standing::Ability;
        if !is_ability && loaded.piles[usize::from(card.pile)].holder != 0 {
            return Vec::new();
        }
        let source = (aims.origin.filter(|_| is_ability))
            .and_then(|origin| self.card(board.stored(loaded, origin, row)));
        let targets = aims.targets.iter().filter_map(|&(id, stamp)| {
            let value = board.stored(loaded, id, row);
            if loaded.program.attributes[id.index()].sort == Sort::Player {
                return (value as usize).checked_sub(1).map(Target::Seat);
            }
            let has_stayed = |(then, now)| {
                board.stored(loaded, then, row) == board.stored(loaded, now, value as usize)
            };
            (self.card(value)).filter(|_| stamp.zip(aims.departures).is_none_or(has_stayed))
        });
        let source = source.map(|end| (TieKind::Source, end));
        (source
            .into_iter()
            .chain(targets.map(|end| (TieKind::Target, end))))
        .collect()
    }
}
