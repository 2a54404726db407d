//! The texts that a game is compiled from.

use std::path::{Path, PathBuf};

use crate::Site;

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
    pub text: String,
    pub origin: Origin,
    line_starts: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub files: Vec<Source>,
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
    pub fn add(&mut self, path: PathBuf, stored_name: String, text: String, origin: Origin) -> u32 {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later_starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        self.files.push(Source {
            line_starts: [0].into_iter().chain(later_starts).collect(),
            path,
            stored_name,
            text,
            origin,
        });
        self.files.len() as u32 - 1
    }

    pub fn file(&self, site: Site) -> &Source {
        &self.files[site.file as usize]
    }

    /// The path of the file that has this index in a bundle's list of files.
    pub fn path(&self, index: usize) -> Option<&Path> {
        self.files.get(index).map(|file| file.path.as_path())
    }

    pub fn text(&self, site: Site) -> &str {
        self.file(site).text.get(site.range()).unwrap_or_default()
    }

    /// All of the file that the site lies in.
    pub fn whole_text(&self, site: Site) -> &str {
        &self.file(site).text
    }

    pub fn start(&self, site: Site) -> Location<'_> {
        self.file(site).locate(site.start as usize)
    }

    pub fn end(&self, site: Site) -> Location<'_> {
        self.file(site).locate(site.end as usize)
    }
}

impl Source {
    /// From 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub fn line_range(&self, index: usize) -> Option<std::ops::Range<usize>> {
        let end = self.line_starts.get(index + 1).copied();
        Some(*self.line_starts.get(index)?..end.unwrap_or(self.text.len()))
    }

    fn locate(&self, offset: usize) -> Location<'_> {
        let index = self.line_index(offset);
        let before = self.text.get(self.line_starts[index]..offset);
        Location {
            path: &self.path,
            line: index + 1,
            column: before.unwrap_or_default().chars().count() + 1,
        }
    }
}
