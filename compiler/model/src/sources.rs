//! The texts that a game is compiled from, and where each item lies in them now.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::site::{ItemId, Site};

/// Where a file comes from, which decides how much is said about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Own,
    /// Part of another game, of which the set need not use everything.
    Library,
    Prelude,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// Its name in a bundle, which does not depend on where the game lies.
    pub stored_name: String,
    pub text: Arc<String>,
    pub origin: Origin,
    line_starts: Arc<OnceLock<Vec<usize>>>,
}

/// It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub files: Vec<Source>,
    items: Arc<FxHashMap<ItemId, Site>>,
    /// The texts of items that are no longer in their file, each with what has taken its place.
    former_items: FxHashMap<ItemId, (Arc<str>, Site)>,
}

/// A place as a person counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a Path,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl Sources {
    pub fn add(
        &mut self,
        path: PathBuf,
        stored_name: String,
        text: impl Into<Arc<String>>,
        origin: Origin,
    ) -> u32 {
        self.files.push(Source {
            path,
            stored_name,
            text: text.into(),
            origin,
            line_starts: Arc::default(),
        });
        self.files.len() as u32 - 1
    }

    /// Says where the items of a file lie.
    pub fn add_items(&mut self, file: u32, items: impl Iterator<Item = (ItemId, Range<usize>)>) {
        let places = Arc::make_mut(&mut self.items);
        places.reserve(items.size_hint().0);
        places.extend(items.map(|(id, range)| (id, Site::in_file(file, range))));
    }

    /// Keeps the text of an item's earlier form. All of it is placed at the start of its successor.
    pub fn add_former_item(&mut self, id: ItemId, text: Arc<str>, successor: Site) {
        let place = self.place(Site {
            end: successor.start,
            ..successor
        });
        self.former_items.insert(id, (text, place));
    }

    /// Whether the site lies in an item that stands in one of the files.
    pub fn is_in_present_item(&self, site: Site) -> bool {
        self.items.contains_key(&site.item)
    }

    pub fn is_in_former_item(&self, site: Site) -> bool {
        self.former_items.contains_key(&site.item)
    }

    /// The same bytes, counted from the start of their file.
    pub fn place(&self, site: Site) -> Site {
        match self.items.get(&site.item) {
            Some(item) => Site {
                item: item.item,
                start: item.start + site.start,
                end: item.start + site.end,
            },
            None => (self.former_items.get(&site.item)).map_or(site, |(_, place)| *place),
        }
    }

    /// The index of the file that the site lies in.
    pub fn file_index(&self, site: Site) -> u32 {
        let file = self.place(site).item.as_whole_file();
        file.expect("the site is one of these sources")
    }

    pub fn file(&self, site: Site) -> &Source {
        &self.files[self.file_index(site) as usize]
    }

    /// The path of the file that has this index in a bundle's list of files.
    pub fn path(&self, index: usize) -> Option<&Path> {
        self.files.get(index).map(|file| file.path.as_path())
    }

    pub fn text(&self, site: Site) -> &str {
        self.whole_text(site).get(site.range()).unwrap_or_default()
    }

    /// All of the text that the site's bytes are counted in: its item or, once placed, its file.
    pub fn whole_text(&self, site: Site) -> &str {
        if let Some(&item) = self.items.get(&site.item) {
            return &self.file(item).text[item.range()];
        }
        match self.former_items.get(&site.item) {
            Some((text, _)) => text,
            None => &self.file(site).text,
        }
    }

    pub fn start(&self, site: Site) -> Location<'_> {
        self.file(site).locate(self.place(site).range().start)
    }

    pub fn end(&self, site: Site) -> Location<'_> {
        self.file(site).locate(self.place(site).range().end)
    }
}

impl Source {
    /// From 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    pub fn line_range(&self, index: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let end = starts.get(index + 1).copied();
        Some(*starts.get(index)?..end.unwrap_or(self.text.len()))
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
            let line_ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line);
            [0].into_iter().chain(line_ends.map(|at| at + 1)).collect()
        })
    }

    fn locate(&self, offset: usize) -> Location<'_> {
        let index = self.line_index(offset);
        let before = self.text.get(self.line_starts()[index]..offset);
        Location {
            path: &self.path,
            line: index + 1,
            column: before.unwrap_or_default().chars().count() + 1,
        }
    }
}
