//! The card that is being worked on.
//!
//! It is a range of a file, and not a name: while the designer types, the name may change or the
//! heading break, and the source pane must go on showing the same rows.

use std::ops::Range;
use std::path::Path;

use evc_assist::CardOutline;

use super::{Anchor, Document, Project};

pub struct Selection {
    rows: Anchor,
    /// As it could last be read. In a family it is that of one of its cards.
    name: String,
    /// The card that a change has just taken away. It may turn out that a family makes it again.
    vanished: Option<String>,
    /// It changes when another card is selected, and only then.
    serial: u64,
}

impl Project {
    pub fn selected_name(&self) -> Option<&str> {
        Some(&self.selection.as_ref()?.name)
    }

    pub fn selection_serial(&self) -> u64 {
        self.selection
            .as_ref()
            .map_or(0, |selection| selection.serial)
    }

    pub fn selected_rows(&self) -> Option<(&Document, Range<usize>)> {
        self.locate(&self.selection.as_ref()?.rows)
    }

    /// None while its heading cannot be read.
    pub fn selected_card(&self) -> Option<(&Document, &CardOutline)> {
        let (document, index) = self.selected_index()?;
        Some((document, &document.cards()[index]))
    }

    pub(super) fn selected_index(&self) -> Option<(&Document, usize)> {
        let (document, rows) = self.selected_rows()?;
        let index = document
            .cards()
            .partition_point(|card| card.range.end <= rows.start);
        (document.cards().get(index)?.range.start < rows.end).then_some((document, index))
    }

    /// Says whether there is a card at that place.
    pub fn select_at(&mut self, path: &Path, offset: usize) -> bool {
        let name = self.selected_name().unwrap_or_default().to_owned();
        self.select(path, offset, &name)
    }

    /// Of a family it is the card with this name, or else the first.
    pub fn select(&mut self, path: &Path, offset: usize, name: &str) -> bool {
        let is_in_game = self.game_documents().any(|document| document.path == path);
        let Some(document) = self.document(path).filter(|_| is_in_game) else {
            return false;
        };
        let Some(card) = document
            .card_at(offset)
            .map(|index| &document.cards()[index])
        else {
            return false;
        };
        let members = self.members_of(document, card);
        let member = members
            .iter()
            .find(|member| member.name == name)
            .or(members.first());
        let name = member.map_or(&card.name, |member| &member.name).clone();
        // A card stays the same when it gets an `override`, so that typing goes on.
        let is_same = self
            .selected_card()
            .is_some_and(|(_, old)| match old.is_family {
                true => self.selected_name() == Some(&name),
                false => std::ptr::eq(old, card),
            });
        self.selection = Some(Selection {
            rows: document.anchor(card.range.clone()),
            name,
            vanished: None,
            serial: self.selection_serial() + u64::from(!is_same),
        });
        self.history.close_step();
        true
    }

    /// The name of any level of a card selects that card.
    pub fn select_named(&mut self, name: &str) -> bool {
        let card = self.game().and_then(|game| game.rules.find_card(name));
        let name = card.map_or(name, |card| card.family_name()).to_owned();
        let found = self
            .find_card(&name)
            .map(|(d, card)| (d.path.clone(), card.range.start));
        found.is_some_and(|(path, offset)| self.select(&path, offset, &name))
    }

    /// Once the latest text is checked, which may have brought other cards for the families.
    pub(super) fn follow_family(&mut self) {
        let vanished = self.selection.as_mut().and_then(|it| it.vanished.take());
        if let Some(name) =
            vanished.filter(|name| self.vocabulary().is_some_and(|it| it.is_member(name)))
        {
            self.select_named(&name);
        }
        let first = self
            .selected_family()
            .first()
            .filter(|_| self.selected_member().is_none());
        if let Some((name, selection)) =
            first.map(|it| it.name.clone()).zip(self.selection.as_mut())
        {
            selection.name = name;
        }
    }

    /// Of two with one name it is the later, which overrides the other. For a card of a family it
    /// is that family.
    pub fn find_card(&self, name: &str) -> Option<(&Document, &CardOutline)> {
        let plain = self.cards().filter(|(_, card)| card.name == name).last();
        plain.or_else(|| {
            self.cards().find(|(document, card)| {
                self.members_of(document, card)
                    .iter()
                    .any(|it| it.name == name)
            })
        })
    }

    pub fn cards(&self) -> impl Iterator<Item = (&Document, &CardOutline)> {
        self.game_documents()
            .flat_map(|d| d.cards().iter().map(move |card| (d, card)))
    }

    /// The designer's own cards come before those of a game that is only used.
    pub(super) fn select_something(&mut self) {
        if self.selected_rows().is_none() {
            let first = self
                .cards()
                .min_by_key(|(document, _)| !self.is_writable(&document.path));
            if let Some((path, offset)) = first.map(|(d, card)| (d.path.clone(), card.range.start))
            {
                self.select_at(&path, offset);
            }
        }
    }

    pub(super) fn follow_selection(&mut self) {
        let rows = self
            .selected_rows()
            .map(|(document, rows)| document.anchor(rows));
        let card = self.selected_card().filter(|(_, card)| !card.is_family);
        let name = card.map(|(_, card)| card.name.clone());
        if let Some((selection, rows)) = self.selection.as_mut().zip(rows) {
            selection.rows = rows;
            if let Some(name) = name {
                selection.name = name;
            }
        }
    }

    /// After a change that did not come from the source pane, it is exactly one card again.
    pub(super) fn snap_selection(&mut self, old_name: Option<String>) {
        let Some((document, rows)) = self.selected_rows() else {
            self.select_something();
            if let Some(selection) = &mut self.selection {
                selection.vanished = old_name;
            }
            return;
        };
        let cards = document.cards();
        let touching =
            |card: &&CardOutline| card.range.start < rows.end && rows.start < card.range.end;
        let has_old_name = |card: &&CardOutline| {
            let members = self
                .members_of(document, card)
                .iter()
                .map(|member| &member.name);
            members
                .chain([&card.name])
                .any(|name| Some(name) == old_name.as_ref())
        };
        let has_vanished = !cards.iter().any(|card| has_old_name(&card));
        let found = (cards.iter().filter(touching).find(has_old_name))
            .or_else(|| cards.iter().find(has_old_name))
            .or_else(|| cards.iter().find(touching));
        if found.is_none() && !document.text()[rows.clone()].trim().is_empty() {
            return;
        }
        let neighbour = || {
            cards
                .iter()
                .find(|card| card.range.start >= rows.start)
                .or(cards.last())
        };
        match found
            .or_else(neighbour)
            .map(|card| (document.path.clone(), card.range.start))
        {
            Some((path, offset)) => drop(self.select_at(&path, offset)),
            None => self.selection = None,
        }
        self.select_something();
        if let Some(selection) = &mut self.selection {
            selection.vanished = old_name.filter(|_| has_vanished);
        }
    }
}
