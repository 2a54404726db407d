//! Puts something that compiles in the place of each broken card.

use std::collections::BTreeMap;
use std::path::Path;

use evc_dsl::{Line, quoted};
use evc_load::{BUILT_IN, Item, Loaded};
use evc_model::{Diagnostic, Origin, Site, Sources};

use super::{CardOutline, outline};

const FILE_NAME: &str = "stand-in.evc";

/// What takes a broken item's place. When that fails too, the next is tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Substitute {
    /// The card's source as it last compiled.
    LastGood(String),
    /// A card with the same name and kind, and nothing else.
    Draft,
    Nothing,
}

#[derive(Clone, Debug)]
pub(super) struct StandIn {
    /// None for a test.
    pub card: Option<CardOutline>,
    /// The whole item.
    pub site: Site,
    pub substitute: Substitute,
}

/// By the place of the broken item.
#[derive(Clone, Debug, Default)]
pub(super) struct StandIns(BTreeMap<Site, StandIn>);

impl StandIns {
    pub fn iter(&self) -> impl Iterator<Item = &StandIn> {
        self.0.values()
    }

    /// Finds a stand-in for each item with an error, and says whether that changed anything.
    /// Each stand-in's text is a file of its own, after the first `real_files`.
    pub fn cover<'d>(
        &mut self,
        errors: impl Iterator<Item = &'d Diagnostic>,
        sources: &Sources,
        real_files: usize,
        last_good: impl Fn(&str) -> Option<String>,
    ) -> bool {
        let mut items = BTreeMap::new();
        let mut broken: Vec<Site> = Vec::new();
        for Diagnostic { site, .. } in errors {
            if let Some(index) = (site.file as usize).checked_sub(real_files) {
                broken.extend(self.0.keys().nth(index));
                continue;
            }
            let text = &sources.file(*site).text;
            let spans = items
                .entry(site.file)
                .or_insert_with(|| evc_dsl::item_spans(text));
            let later = spans.partition_point(|span| span.start <= site.range().start);
            broken.extend(
                spans[..later]
                    .last()
                    .map(|span| Site::new(site.file, *span)),
            );
        }
        broken.sort_unstable();
        broken.dedup();
        let mut has_changed = false;
        for site in broken {
            has_changed |= self.give_way(site, sources.text(site), &last_good);
        }
        has_changed
    }

    fn give_way(
        &mut self,
        site: Site,
        source: &str,
        last_good: impl Fn(&str) -> Option<String>,
    ) -> bool {
        let card = outline(source).into_iter().next();
        let is_test = matches!(source.split_whitespace().next(), Some("test" | "given"));
        let substitute = match (self.0.get(&site).map(|known| &known.substitute), &card) {
            (Some(Substitute::Nothing), _) => return false,
            // A rule cannot be done without, but a stray line can.
            (None, None) if !is_test && is_rule(source) => return false,
            (Some(Substitute::Draft), _) | (_, None) => Substitute::Nothing,
            (Some(Substitute::LastGood(_)), _) => Substitute::Draft,
            (None, Some(card)) => {
                last_good(&card.name).map_or(Substitute::Draft, Substitute::LastGood)
            }
        };
        let stand_in = StandIn {
            card,
            site,
            substitute,
        };
        self.0.insert(site, stand_in);
        true
    }

    /// Swaps the items where they stand, so that all else keeps its order and its place.
    pub fn put_into(&self, loaded: &mut Loaded) {
        loaded
            .diagnostics
            .retain(|diagnostic| self.around(diagnostic.site).is_none());
        let mut replacements = BTreeMap::new();
        for stand_in in self.iter() {
            let text = stand_in.source(loaded.sources.text(stand_in.site));
            let line = evc_dsl::parse(&text).items.into_iter().next();
            let path = Path::new(BUILT_IN).join(FILE_NAME);
            let name = loaded.sources.file(stand_in.site).stored_name.clone();
            let file = loaded.sources.add(path, name, text, Origin::Library);
            replacements.extend(line.map(|line: Line| (stand_in.site, Item { file, line })));
        }
        for item in std::mem::take(&mut loaded.items) {
            loaded
                .items
                .extend(match self.around(Site::new(item.file, item.line.span)) {
                    Some(stand_in) => replacements.remove(&stand_in.site),
                    None => Some(item),
                });
        }
        // Not even the heading of these could be read.
        loaded.items.extend(replacements.into_values());
    }

    fn around(&self, site: Site) -> Option<&StandIn> {
        let last_possible = Site {
            end: u32::MAX,
            ..site
        };
        let (_, nearest) = self.0.range(..=last_possible).next_back()?;
        (nearest.site.file == site.file && site.start <= nearest.site.end).then_some(nearest)
    }
}

impl StandIn {
    fn source(&self, broken: &str) -> String {
        match (&self.substitute, &self.card) {
            (Substitute::LastGood(source), _) => source.clone(),
            (Substitute::Draft, Some(card)) => {
                let overrides = broken.trim_start().starts_with("override ");
                let prefix = if overrides { "override " } else { "" };
                format!("{prefix}draft {} {} {{}}", card.kind, quoted(&card.name))
            }
            _ => String::new(),
        }
    }
}

pub(super) fn is_stand_in(path: &Path) -> bool {
    path.strip_prefix(BUILT_IN) == Ok(Path::new(FILE_NAME))
}

/// A line that has slipped out of a card is indented, and may well begin with `when`.
fn is_rule(source: &str) -> bool {
    let source = (source.strip_prefix("override ")).map_or(source, str::trim_start);
    let mut words = source.split(|character: char| !character.is_alphanumeric());
    let first = words.next().unwrap_or_default();
    matches!(first, "use" | "language") || evc_resolve::declare::begins_rule(first)
}
