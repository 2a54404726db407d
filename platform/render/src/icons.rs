//! The icons that a game can name.

use evc_looks::Asset;
use icondata_core::IconData;
use resvg::tiny_skia::Path;

use crate::colour::Colour;
use crate::geometry;

/// The side of the square that each is drawn in.
pub(crate) const GRID: f32 = 24.0;

/// In the order of their names, which `icons.txt` lists.
static ICONS: &[(&str, &IconData)] = include!(concat!(env!("OUT_DIR"), "/icons.rs"));

/// The names of the built-in icons, in order.
pub fn icon_names() -> impl Iterator<Item = &'static str> + Clone {
    ICONS.iter().map(|(name, _)| *name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BuiltIn(usize);

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        let found = ICONS.binary_search_by_key(&name, |(name, _)| name);
        found.ok().map(Self)
    }

    pub fn path(self) -> Option<Path> {
        // Each is one element, `<path d="…" />`.
        geometry::svg_path(ICONS[self.0].1.data.split('"').nth(1)?)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    BuiltIn(BuiltIn),
    File(Asset),
    /// They stand in where there is no icon.
    Letters(String),
}

/// A symbol on a coloured disc.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Emblem {
    pub symbol: Symbol,
    pub colour: Colour,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_is_found_by_its_name_and_has_an_outline() {
        for name in icon_names() {
            assert!(
                BuiltIn::named(name).and_then(BuiltIn::path).is_some(),
                "{name}"
            );
        }
    }
}
