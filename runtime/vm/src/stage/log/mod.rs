//! The log that people read, in a terminal, at the table or in the editor.
//!
//! Each event is [drafted](draft) by itself, and most get no line. Then the lines are
//! [edited](edit) together, so that nothing is told twice. A line stands under another only if the
//! trace says that it is part of that event, and never because it merely comes after it.

mod draft;
mod edit;
mod journal;

use evc_terms::sentence::Sentence;
use serde::{Deserialize, Serialize};

pub use self::journal::Journal;
use crate::event::Teller;
use crate::machine::{Entry, Happening};
use crate::{Bookmark, Event, Game, Rules, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub weight: Weight,
    /// It is part of the last line before it with a smaller one.
    pub depth: u8,
    pub sentence: Sentence,
    /// The card whose effect it is, unless the sentence names that.
    pub cause: Option<String>,
    /// The card that it is mostly about.
    pub card: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    /// A turn, or the end.
    Heading,
    /// An event that the rules announce.
    Major,
    Minor,
}

/// An event that the viewer is told of.
pub(super) struct Item<'a> {
    /// The index of its entry.
    pub at: usize,
    pub entry: &'a Entry,
    pub line: Option<Line>,
    event: Event,
    sentence: Sentence,
    is_major: bool,
    /// The rows of the cards that it is about, as far as the viewer knew them.
    cards: Vec<u16>,
}

impl Item<'_> {
    /// Whether there can be anything to see or to read.
    pub fn is_visible(&self) -> bool {
        use Happening::{Became, Changed, Moved};

        let is_on_the_board = matches!(
            self.entry.happening,
            Moved { .. } | Changed { .. } | Became { .. }
        );
        self.line.is_some() || self.is_major || is_on_the_board
    }
}

fn in_order<'a>(rules: &Rules, viewer: Viewer, entries: &'a [Entry]) -> Vec<Item<'a>> {
    let mut items = draft::items(Teller { rules, viewer }, entries);
    edit::leave_out_stopovers(rules, &mut items);
    edit::leave_out_queues(rules, &mut items);
    edit::tell_once(rules, &mut items);
    items
}

pub(super) fn for_players<'a>(
    rules: &Rules,
    viewer: Viewer,
    entries: &'a [Entry],
) -> Vec<Item<'a>> {
    let mut items = in_order(rules, viewer, entries);
    edit::put_deeds_first(&mut items);
    items
}

impl Game {
    /// The lines for what has happened since then, to be added to a [`Journal`].
    pub fn log_since(&self, mark: Bookmark, viewer: Viewer) -> Vec<Line> {
        let items = for_players(&self.rules, viewer, self.entries_since(mark));
        items.into_iter().filter_map(|item| item.line).collect()
    }

    /// Every event since then, each with the line that it has in a log.
    pub fn logged_events_since(
        &self,
        mark: Bookmark,
        viewer: Viewer,
    ) -> Vec<(Event, Option<Line>)> {
        let items = in_order(&self.rules, viewer, self.entries_since(mark)).into_iter();
        items.map(|item| (item.event, item.line)).collect()
    }
}
