//! Changes one field of a card, and no other byte of it.

use std::ops::Range;

use evc_bytecode::Standing;
use evc_dsl::{Token, TokenKind, quoted, tokens};
use evc_terms::inflection::without_s;
use evc_terms::names;

use super::{Field, FieldValue, Form, Splice};

impl Form {
    /// The card's source with another value in one field.
    pub fn with(&self, name: &str, value: &FieldValue) -> String {
        let Some(index) = self.fields.iter().position(|field| field.name == name) else {
            return self.source.clone();
        };
        let field = &self.fields[index];
        let mut places = field.places.iter();
        let first = match (field.spelling(value), places.next()) {
            (Some(words), Some(place)) if field.is_counted => {
                Some(Splice::new(place.clone(), words))
            }
            (Some(words), Some(place)) => Some(self.replacement(place, value, words)),
            (Some(words), None) => Some(self.insertion(index, &words)),
            (None, _) => {
                places = field.places.iter();
                None
            }
        };
        let mut source = self.source.clone();
        for place in places.rev() {
            remove(&mut source, place);
        }
        Splice::apply_all(&source, Vec::from_iter(first))
    }

    /// The card's source with other values in the row of a field that goes by level.
    pub(super) fn with_levels(&self, name: &str, values: &str) -> Option<String> {
        let row = Splice::new(self.field(name)?.places.first()?.clone(), values);
        Some(Splice::apply_all(&self.source, vec![row]))
    }

    /// The card's source with a name that it has had. It loses `present` as a former name.
    pub fn with_former_name(&self, former: Option<&str>, present: &str) -> String {
        let is_present = |name: &str| names::key(name) == names::key(present);
        let mut longer = self.clone();
        if let Some(name) = former.filter(|name| !is_present(name)) {
            let row = self.new_row(self.end, &format!("formerly {}", quoted(name)));
            longer.source = Splice::apply_all(&self.source, vec![row]);
        }
        longer.without_former_names(is_present)
    }

    pub fn without_former_names(&self, is_unwanted: impl Fn(&str) -> bool) -> String {
        let mut source = self.source.clone();
        for (name, place) in self.former_names.iter().rev() {
            if is_unwanted(name) {
                remove(&mut source, place);
            }
        }
        source
    }

    /// A `draft` in the heading stays.
    pub(super) fn without_draft(&self) -> String {
        let mut source = self.source.clone();
        for (standing, place) in self.standings.iter().rev() {
            if *standing == Standing::Draft {
                remove(&mut source, place);
            }
        }
        source
    }

    /// Where only a number or a text changes, the author's own words around it stay.
    fn replacement(&self, place: &Range<usize>, value: &FieldValue, words: String) -> Splice {
        let mut tokens = tokens(&self.source[place.clone()]);
        let inner = match value {
            FieldValue::Text(Some(text)) => {
                let old = tokens.find(|token| matches!(token.kind, TokenKind::Text { .. }));
                old.map(|old| Splice::new(old.range, quoted(text)))
            }
            FieldValue::Number(Some(number)) => {
                let is_numeric =
                    |kind| matches!(kind, TokenKind::Number | TokenKind::Symbol('+' | '-' | '−'));
                let parts = tokens.filter(|token| is_numeric(token.kind));
                let old = parts.map(|token| token.range).reduce(|a, b| a.start..b.end);
                old.map(|old| Splice::new(old, number.to_string()))
            }
            _ => None,
        };
        inner.map_or(Splice::new(place.clone(), words), |inner| {
            inner.shifted(place.start)
        })
    }

    /// A text gets a row of its own. An attribute goes beside the one that is declared next to it.
    fn insertion(&self, index: usize, words: &str) -> Splice {
        if let FieldValue::Text(_) = self.fields[index].value {
            return self.new_row(self.end, words);
        }
        let has_room =
            |field: &&Field| !matches!(field.value, FieldValue::Text(_) | FieldValue::ByLevel);
        let mut earlier = self.fields[..index].iter().rev().filter(has_room);
        if let Some(place) = earlier.find_map(|field| field.places.last()) {
            return Splice::insert(place.end, format!("  {words}"));
        }
        let mut later = self.fields[index..].iter().filter(has_room);
        if let Some(place) = later.find_map(|field| field.places.first()) {
            return Splice::insert(place.start, format!("{words}  "));
        }
        let heading_end = self.source[..self.end].find('\n');
        self.new_row(heading_end.map_or(self.end, |at| at + 1), words)
    }

    /// A row of its own before the offset, or a part of the row in a card that has only one.
    /// Where the words would join the body of a line, they go before that line.
    fn new_row(&self, offset: usize, words: &str) -> Splice {
        let is_around = |line: &&Range<usize>| line.start < offset && offset <= line.end;
        if let Some(line) = self.bodies.iter().find(is_around) {
            return Splice::insert(line.start, format!("{words}; "));
        }
        let before = self.source[..offset].trim_end_matches([' ', '\t']);
        if before.ends_with('\n') {
            return Splice::insert(before.len(), format!("{}{words}\n", self.indentation()));
        }
        let separator = if before.ends_with(['{', ';']) {
            ""
        } else {
            ";"
        };
        let gap = if before.len() == offset { " " } else { "" };
        Splice::insert(before.len(), format!("{separator} {words}{gap}"))
    }

    fn indentation(&self) -> &str {
        let mut rows = self.source[..self.end].lines().skip(1);
        let row = rows.find(|row| !row.trim().is_empty());
        row.map_or("  ", |row| &row[..row.len() - row.trim_start().len()])
    }
}

impl Field {
    /// How a card gives this value. None if it does so by saying nothing.
    pub(super) fn spelling(&self, value: &FieldValue) -> Option<String> {
        let (before, after) = &self.wording;
        let middle = match value {
            FieldValue::Number(Some(1)) if self.is_counted => {
                return Some(format!("1 {}", without_s(after)));
            }
            FieldValue::Number(number) => number.as_ref()?.to_string(),
            FieldValue::Flag(is_set) => return is_set.then(|| self.name.clone()),
            FieldValue::Choice(choice) => choice.clone()?,
            FieldValue::Tags(tags) if self.is_repeated && !tags.is_empty() => {
                tags.join(&format!("  {before} "))
            }
            FieldValue::Tags(tags) if !tags.is_empty() => tags.join(" "),
            FieldValue::Text(text) => quoted(text.as_ref()?),
            FieldValue::Tags(_) | FieldValue::ByLevel => return None,
        };
        Some(format!("{before} {middle} {after}").trim().to_owned())
    }
}

/// Takes a field out, and a comma on an earlier row that would then join the next line to its own.
fn remove(source: &mut String, place: &Range<usize>) {
    let gone = with_its_gap(source, place);
    let is_break =
        |token: &Token<'_>| matches!(token.kind, TokenKind::LineBreak | TokenKind::Comment);
    let ends_line = (tokens(&source[place.end..]).next())
        .is_some_and(|next| is_break(&next) || matches!(next.written, ";" | "}"));
    let before = tokens(&source[..gone.start]).filter(|token| !is_break(token));
    let comma = before
        .last()
        .filter(|last| ends_line && last.written == ",");
    let comma = comma.map(|comma| comma.range);
    for range in [gone].into_iter().chain(comma) {
        source.replace_range(range, "");
    }
}

/// What goes with a field: the gap before it, or else the one after it, or else its whole row.
fn with_its_gap(source: &str, place: &Range<usize>) -> Range<usize> {
    const GAP: [char; 3] = [' ', '\t', ','];
    let before = source[..place.start].trim_end_matches(GAP);
    let after = source[place.end..].trim_start_matches(GAP);
    let gap_end = source.len() - after.len();
    if before.ends_with('\n') && after.starts_with('\n') {
        before.len()..gap_end + 1
    } else if before.ends_with(['\n', '{', ';']) {
        place.start..gap_end
    } else {
        before.len()..place.end
    }
}
