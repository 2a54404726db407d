//! Remembers the parsed items of each file, so that after an edit only the changed ones are read.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use evc_dsl::{Line, Piece, Span, SyntaxError};
use evc_host::threads;
use evc_model::ItemId;
use evc_model::limits::SourceSize;

use crate::role::Role;
use crate::shared::Shared;

/// What one load leaves for the next.
#[derive(Default)]
pub struct Parses {
    /// A file is taken from here as it is read again, so no two files ever share an id.
    earlier: HashMap<PathBuf, ParsedFile>,
    present: HashMap<PathBuf, ParsedFile>,
    items_numbered: u32,
}

#[derive(Default)]
pub(crate) struct ParsedFile {
    pub text: Arc<String>,
    pub items: Vec<(Piece, ParsedItem)>,
}

/// Its spans count from its own start.
#[derive(Clone)]
pub(crate) struct ParsedItem {
    pub id: ItemId,
    /// One, unless several share a row.
    pub lines: Vec<(Role, Shared<Line>)>,
    pub error: Option<Box<SyntaxError>>,
}

impl Parses {
    /// What the last load did not read is forgotten.
    pub(crate) fn begin_load(&mut self) {
        self.earlier = std::mem::take(&mut self.present);
    }

    /// Fails if the game would be too large with this text.
    pub(crate) fn parse(
        &mut self,
        path: &Path,
        text: Arc<String>,
        size: &mut SourceSize,
    ) -> io::Result<&ParsedFile> {
        size.add_bytes(text.len())?;
        let mut file = self.earlier.remove(path).unwrap_or_default();
        if file.text == text {
            size.add_items(file.items.len())?;
        } else {
            let (stale, pieces) = file.changed_pieces(&text);
            size.add_items(file.items.len() - stale.len() + pieces.len())?;
            let items = self.read(&pieces, &text, &file.items[stale.clone()], &file.text);
            let moved = |offset: usize| offset + text.len() - file.text.len();
            for (piece, _) in &mut file.items[stale.end..] {
                piece.span = Span::new(moved(piece.span.start), moved(piece.span.end));
                piece.looked_until = moved(piece.looked_until);
            }
            file.items.splice(stale, pieces.into_iter().zip(items));
            file.text = text;
        }
        let entry = self.present.entry(path.to_owned()).insert_entry(file);
        Ok(entry.into_mut())
    }

    /// An item that has only moved is not parsed again, and keeps its id.
    fn read(
        &mut self,
        pieces: &[Piece],
        text: &str,
        stale: &[(Piece, ParsedItem)],
        stale_text: &str,
    ) -> Vec<ParsedItem> {
        let mut by_text: HashMap<&str, &ParsedItem> = (stale.iter())
            .map(|(piece, item)| (&stale_text[piece.span.range()], item))
            .collect();
        let mut find = |piece: &Piece| {
            let source = &text[piece.span.range()];
            by_text.remove(source).ok_or_else(|| {
                self.items_numbered = self.items_numbered.wrapping_add(1);
                (ItemId::numbered(self.items_numbered), source)
            })
        };
        let found: Vec<_> = pieces.iter().map(&mut find).collect();
        let unknown = Vec::from_iter(found.iter().filter_map(|found| found.err()));
        let mut parsed = parse_all(&unknown).into_iter();
        let items = (found.into_iter()).filter_map(|it| it.ok().cloned().or_else(|| parsed.next()));
        items.collect()
    }
}

fn parse_all(sources: &[(ItemId, &str)]) -> Vec<ParsedItem> {
    let parsed = threads::map(sources, |(_, source)| evc_dsl::parse_item(source));
    let (mut lines, mut rest) = (Vec::with_capacity(parsed.len()), Vec::new());
    for item in parsed {
        rest.push((item.lines.len(), item.error.map(Box::new)));
        lines.extend(item.lines);
    }
    let mut lines = Shared::all(lines).map(|line| (Role::of(&line), line));
    let items = sources.iter().zip(rest).map(|(&(id, _), (count, error))| {
        let mut own = Vec::with_capacity(count);
        own.extend(lines.by_ref().take(count));
        ParsedItem {
            id,
            lines: own,
            error,
        }
    });
    items.collect()
}

impl ParsedFile {
    /// The items that an edit may have touched, and the pieces of the new text that replace them.
    fn changed_pieces(&self, text: &str) -> (std::ops::Range<usize>, Vec<Piece>) {
        let (old, new) = (self.text.as_bytes(), text.as_bytes());
        let same_start = common_start(old, new);
        let same_end = common_end(&old[same_start..], &new[same_start..]);
        let is_before = |(piece, _): &&(Piece, ParsedItem)| piece.looked_until < same_start;
        let kept = self.items.iter().take_while(is_before).count();
        let resume_at = (self.items[..kept].last()).map_or(0, |(piece, _)| piece.span.end);
        let mut pieces = Vec::new();
        for piece in evc_dsl::split_from(text, resume_at) {
            // Nothing before an item bears on where it ends, so from here on all is as it was.
            let from_end = new.len() - piece.span.start;
            let start_of = |(piece, _): &(Piece, ParsedItem)| piece.span.start;
            if from_end <= same_end
                && let Ok(next) =
                    (self.items).binary_search_by_key(&(old.len() - from_end), start_of)
            {
                return (kept..next, pieces);
            }
            pieces.push(piece);
        }
        (kept..self.items.len(), pieces)
    }
}

/// Whole blocks compare much faster than single bytes.
const BLOCK: usize = 256;

fn common_start(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.chunks_exact(BLOCK).zip(other.chunks_exact(BLOCK));
    let same = BLOCK * count_equal(blocks);
    same + count_equal(one[same..].iter().zip(&other[same..]))
}

fn common_end(one: &[u8], other: &[u8]) -> usize {
    let blocks = one.rchunks_exact(BLOCK).zip(other.rchunks_exact(BLOCK));
    let same = BLOCK * count_equal(blocks);
    same + count_equal(one.iter().rev().zip(other.iter().rev()).skip(same))
}

fn count_equal<T: PartialEq>(pairs: impl Iterator<Item = (T, T)>) -> usize {
    pairs.take_while(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARDS: &str =
        "unit \"A\" {\n  id 1\n}\n\n# B\nunit \"B\" { id 2 }\nkind x,\n  y\nunit \"C\" {\n}\n";

    fn parsed(parses: &mut Parses, text: &str) -> Vec<(Piece, ItemId)> {
        parses.begin_load();
        let file = parses.parse(
            Path::new("a"),
            Arc::new(text.into()),
            &mut SourceSize::default(),
        );
        let items = file.unwrap().items.iter();
        items.map(|(piece, item)| (*piece, item.id)).collect()
    }

    #[test]
    fn the_items_found_around_an_edit_are_those_of_the_whole_file() {
        let mut parses = Parses::default();
        for start in 0..=CARDS.len() {
            for (length, new) in [
                (0, "x"),
                (0, "{"),
                (0, " "),
                (1, ""),
                (25, "\n}\n"),
                (0, "\""),
            ] {
                let mut edited = CARDS.to_owned();
                edited.replace_range(start..CARDS.len().min(start + length), new);
                for text in [CARDS, &edited] {
                    let (pieces, _): (Vec<_>, Vec<_>) =
                        parsed(&mut parses, text).into_iter().unzip();
                    assert_eq!(pieces, evc_dsl::split(text), "{text}");
                }
            }
        }
    }

    #[test]
    fn an_item_keeps_its_id_until_its_own_text_changes() {
        let mut parses = Parses::default();
        let before = parsed(&mut parses, CARDS);
        let edited = format!("# New\n{}\n", CARDS.replace("id 2", "id 22"));
        let after = parsed(&mut parses, &edited);
        let is_kept = before.iter().zip(&after).map(|(old, new)| old.1 == new.1);
        assert_eq!(Vec::from_iter(is_kept), [true, false, true, true]);
    }
}
