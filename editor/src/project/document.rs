//! One file of a game, as it is being edited.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use evc_assist::{CardOutline, Splice, outline};
use evc_driver::{BUILT_IN, Files, library_at};
use evc_host::{Snapshot, Stamp, has_extension, stamp};

/// A range in a document as that once was. [`Document::follow`] tells where it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub path: PathBuf,
    pub range: Range<usize>,
    pub revision: usize,
}

pub struct Document {
    pub path: PathBuf,
    text: Arc<String>,
    /// What the disk holds, as far as is known. None if there is no such file yet.
    pub(super) saved: Option<Arc<String>>,
    /// The bytes that a save may replace.
    pub(super) file: Snapshot,
    pub(super) stamp: Option<Stamp>,
    /// It changed on the disk too, and the designer has yet to choose.
    pub is_in_conflict: bool,
    /// Each change so far: the bytes that went, and how many came.
    changes: Vec<(Range<usize>, usize)>,
    cards: Vec<CardOutline>,
    /// How often cards have come, gone or been renamed.
    pub(super) roll_changes: usize,
    is_unsaved: bool,
}

impl Document {
    /// A file that does not exist until it has some text.
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            text: Arc::default(),
            saved: None,
            file: Snapshot::absent(path),
            stamp: stamp(path),
            is_in_conflict: false,
            changes: Vec::new(),
            cards: Vec::new(),
            roll_changes: 0,
            is_unsaved: false,
        }
    }

    pub fn read(path: &Path, shelf: &dyn Files) -> io::Result<Self> {
        let mut document = Self::new(path);
        if let Some(text) = library_at(path) {
            document.text = Arc::new(text.to_owned());
        } else if document.is_built_in() {
            document.text = Arc::new(shelf.read(path)?);
        } else {
            document.file = Snapshot::read(path)?;
            document.text = Arc::new(document.file.decode()?.0);
        }
        document.set_saved(Some(document.text.clone()));
        document.find_cards();
        Ok(document)
    }

    pub fn text(&self) -> &Arc<String> {
        &self.text
    }

    pub fn cards(&self) -> &[CardOutline] {
        &self.cards
    }

    /// The card whose rows hold the offset.
    pub fn card_at(&self, offset: usize) -> Option<usize> {
        let index = self.cards.partition_point(|card| card.range.end < offset);
        (self.cards.get(index)?.range.start <= offset).then_some(index)
    }

    pub fn revision(&self) -> usize {
        self.changes.len()
    }

    pub fn anchor(&self, range: Range<usize>) -> Anchor {
        Anchor {
            path: self.path.clone(),
            range,
            revision: self.revision(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.path.starts_with(BUILT_IN)
    }

    pub fn is_deck(&self) -> bool {
        has_extension(&self.path, "deck")
    }

    pub fn is_translation(&self) -> bool {
        has_extension(&self.path, "po")
    }

    /// It is in the language of evc, and so may have cards.
    pub fn is_source(&self) -> bool {
        !self.is_deck() && !self.is_translation()
    }

    /// One of the campaign's files, or of its tests.
    pub fn is_in_campaign(&self) -> bool {
        let folder = self.path.parent().unwrap_or(&self.path);
        folder.ends_with("campaign") || folder.ends_with("campaign/tests")
    }

    pub fn exists(&self) -> bool {
        self.saved.is_some() || !self.text.is_empty()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// From 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    pub(super) fn set_saved(&mut self, saved: Option<Arc<String>>) {
        self.saved = saved;
        self.compare_with_saved();
    }

    /// The splices are in order and do not overlap. Gives those that undo them.
    pub(super) fn apply(&mut self, splices: &[Splice]) -> Vec<Splice> {
        let mut text = String::with_capacity(self.text.len());
        let mut inverse = Vec::new();
        let mut copied = 0;
        for splice in splices {
            text.push_str(&self.text[copied..splice.range.start]);
            let start = text.len();
            text.push_str(&splice.text);
            inverse.push(Splice::new(
                start..text.len(),
                &self.text[splice.range.clone()],
            ));
            self.changes
                .push((start..start + splice.range.len(), splice.text.len()));
            copied = splice.range.end;
        }
        text.push_str(&self.text[copied..]);
        self.text = Arc::new(text);
        self.compare_with_saved();
        match splices {
            [splice] if self.is_source() => self.find_cards_around(splice),
            _ => self.find_cards(),
        }
        inverse
    }

    /// Reads only from the card before the splice to the card after it, and moves the later ones.
    fn find_cards_around(&mut self, splice: &Splice) {
        let moved = |offset: usize| offset + splice.text.len() - splice.range.len();
        let before = self
            .cards
            .partition_point(|card| card.range.end < splice.range.start);
        let after = self
            .cards
            .partition_point(|card| card.range.start <= splice.range.end);
        let start = before
            .checked_sub(1)
            .map_or(0, |index| self.cards[index].range.start);
        let end = self
            .cards
            .get(after)
            .map_or(self.text.len(), |card| moved(card.range.end));
        let stale = before.saturating_sub(1)..self.cards.len().min(after + 1);
        let mut found = outline(&self.text[start..end]);
        found
            .iter_mut()
            .for_each(|card| shift(card, |offset| offset + start));
        self.cards[stale.end..]
            .iter_mut()
            .for_each(|card| shift(card, moved));
        let old_names = self.cards[stale.clone()].iter().map(|card| &card.name);
        self.roll_changes += usize::from(old_names.ne(found.iter().map(|card| &card.name)));
        self.cards.splice(stale, found);
    }

    fn compare_with_saved(&mut self) {
        self.is_unsaved = self.exists() && self.saved.as_ref() != Some(&self.text);
    }

    fn find_cards(&mut self) {
        if self.is_source() {
            self.cards = outline(&self.text);
            self.roll_changes += 1;
        }
    }

    /// The range grows and shrinks with the changes inside it and at its edges.
    pub fn follow(&self, anchor: &Anchor) -> Option<Range<usize>> {
        let mut range = anchor.range.clone();
        for (gone, added) in self.changes.get(anchor.revision..)? {
            if gone.end < range.start || (gone.end == range.start && !gone.is_empty()) {
                range = range.start + added - gone.len()..range.end + added - gone.len();
            } else if gone.start <= range.end {
                range = range.start.min(gone.start)..range.end.max(gone.end) + added - gone.len();
            }
        }
        self.text.get(range.clone()).map(|_| range)
    }
}

fn shift(card: &mut CardOutline, moved: impl Fn(usize) -> usize) {
    for range in [&mut card.range, &mut card.name_range] {
        *range = moved(range.start)..moved(range.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cards_found_around_an_edit_are_those_of_the_whole_file() {
        let cards = ["A", "B", "C", "D"].map(|name| format!("unit \"{name}\" {{\n  id 1\n}}\n"));
        let text = cards.join("\n");
        for start in 0..text.len() {
            for (length, new) in [(0, "x"), (1, ""), (25, ""), (0, "\nunit \"E\" {\n}\n")] {
                let mut document = Document::new(Path::new("cards.evc"));
                document.apply(&[Splice::insert(0, &text)]);
                let undo =
                    document.apply(&[Splice::new(start..text.len().min(start + length), new)]);
                let names = |cards: &[CardOutline]| -> Vec<_> {
                    cards.iter().map(|card| card.name_range.clone()).collect()
                };
                assert_eq!(names(document.cards()), names(&outline(document.text())));
                document.apply(&undo);
                assert_eq!(document.cards(), outline(&text));
            }
        }
    }
}
