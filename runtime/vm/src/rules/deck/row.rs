//! A line of a deck list with commas, semicolons or tabs: a row of a table, or several cards.
//!
//! Names may hold commas too, quoted or not.

use super::entry::{self, Entry, SEPARATORS, offset_in, unquoted};
use super::heading::{Section, squeezed};
use crate::Rules;

/// The most fields that one name can be cut into.
const MAX_PARTS: usize = 6;
const NAME_TITLES: [&str; 4] = ["name", "card", "cardname", "title"];
const COUNT_TITLES: [&str; 5] = ["count", "quantity", "qty", "copies", "amount"];
const SECTION_TITLES: [&str; 5] = ["board", "section", "category", "categories", "sideboarded"];

/// The fields of a line, trimmed. There is at least one.
pub(super) fn fields(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && SEPARATORS.contains(&c)
    };
    line.split(is_separator).map(str::trim).collect()
}

/// The part of the line from one of its slices to another.
fn stretch<'a>(line: &'a str, first: &str, last: &str) -> &'a str {
    &line[offset_in(line, first)..offset_in(line, last) + last.len()]
}

fn plain(field: &str) -> &str {
    unquoted(field).unwrap_or(field)
}

/// What the header of a table has said.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    name: usize,
    count: Option<usize>,
    section: Option<usize>,
    width: usize,
}

impl Columns {
    pub fn of_header(line: &str) -> Option<Self> {
        let titles: Vec<String> = fields(line).iter().map(|it| squeezed(plain(it))).collect();
        let column = |known: &[&str]| {
            (known.iter()).find_map(|known| titles.iter().position(|title| title == known))
        };
        let columns = Self {
            name: column(&NAME_TITLES)?,
            count: column(&COUNT_TITLES),
            section: column(&SECTION_TITLES),
            width: titles.len(),
        };
        // A column that is passed over might hold the counts.
        (columns.count.is_some() || titles.len() == 1).then_some(columns)
    }

    /// None if the line is no row of this table.
    pub fn read<'a>(self, rules: &Rules, line: &'a str) -> Option<Result<Entry<'a>, String>> {
        let fields = Some(fields(line)).filter(|fields| fields.len() == self.width)?;
        let (name, count) = (fields[self.name], plain(fields[self.count?]));
        let Some(entry) = Entry::read(rules, name) else {
            return Some(Err(entry::misread(rules, name)));
        };
        let section = match self.section.map(|column| plain(fields[column])) {
            Some(mark) if squeezed(mark) == "yes" => Section::Sideboard,
            name => Section::among(name.into_iter()),
        };
        let row = |count| Entry {
            text: line,
            count: Some(count),
            section,
            ..entry
        };
        let no_count = || format!("`{count}` is not a number of copies");
        Some(entry::count(count).map(row).ok_or_else(no_count))
    }
}

/// Reads `2 Owl, 1 Bat`, `Owl,2` and `2,Owl,M21`.
pub(super) fn read<'a>(rules: &Rules, line: &'a str) -> Result<Vec<Entry<'a>>, String> {
    let mut fields = fields(line);
    fields.retain(|field| !field.is_empty());
    let (mut entries, mut counts, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = &fields[..];
    while let [first, ..] = *rest {
        let joined = |parts: usize| {
            let entry = Entry::read(rules, stretch(line, first, rest[parts - 1]))?;
            Some((parts, entry))
        };
        let count = entry::count(plain(first)).filter(|_| rules.find_card(first).is_none());
        let mut lengths = (1..=rest.len().min(MAX_PARTS)).rev();
        let found = count.is_none().then(|| lengths.find_map(joined)).flatten();
        match (count, found) {
            (Some(count), _) => counts.push(count),
            (_, Some((_, entry))) => entries.push(entry),
            _ => others.push(plain(first)),
        }
        rest = &rest[found.map_or(1, |(parts, _)| parts)..];
    }
    let is_detail = |field: &&str| entry::is_set_code(field) || Section::named(field).is_some();
    let is_row = counts.len() == 1 && entries.len() == 1;
    match (
        others.iter().find(|it| !(is_row && is_detail(it))),
        &entries[..],
    ) {
        (Some(_), []) if counts.is_empty() => Err(entry::misread(rules, line)),
        (Some(other), _) => Err(entry::misread(rules, other)),
        (None, &[entry]) if is_row && entry.count.is_none() => Ok(vec![Entry {
            text: line,
            count: Some(counts[0]),
            section: Section::among(others.iter().copied()),
            ..entry
        }]),
        _ if counts.is_empty() => Ok(entries),
        (None, []) => Err("this line has a number, and no card".into()),
        _ => Err(
            "it is not clear which number counts which card; write lines such as \
                  `3 Night Owl`, or give a table a header such as `count,name`"
                .into(),
        ),
    }
}
