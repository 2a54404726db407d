//! Reads `[i]`, `[b]`, `[font_size=N]` and `[icon]` in card text. Anything else in brackets is text.

mod pieces;

pub use pieces::{Piece, TAG_NAMES, Tag, pieces};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub is_italic: bool,
    pub is_bold: bool,
    /// The words are the name of an icon.
    pub is_icon: bool,
    /// The size that the text asks for.
    pub points: Option<u8>,
}

/// The stretches of words between the tags.
pub fn runs(text: &str) -> Vec<(&str, Look)> {
    let mut runs = Vec::new();
    let mut open = OpenTags::default();
    let mut start = 0;
    for (piece, range) in pieces(text) {
        let look = open.look();
        let icon = match piece {
            Piece::Icon(name) => Some(name.trim()),
            Piece::Tag(tag) if open.obey(&tag).is_some() => None,
            _ => continue,
        };
        runs.push((&text[start..range.start], look));
        let is_icon = true;
        runs.extend(icon.map(|name| (name, Look { is_icon, ..look })));
        start = range.end;
    }
    runs.push((&text[start..], open.look()));
    runs.retain(|(words, _)| !words.is_empty());
    runs
}

/// The text without its markup. An icon that stands before its name is left out.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    let mut runs = runs(text).into_iter().peekable();
    while let Some((words, look)) = runs.next() {
        let repeats = |(next, _): &(&str, Look)| next.trim_start().starts_with(words);
        match runs.next_if(|next| look.is_icon && !next.1.is_icon && repeats(next)) {
            Some((next, _)) => plain.push_str(next.trim_start()),
            None => plain.push_str(words),
        }
    }
    plain
}

/// The markup for an icon.
pub fn icon(name: &str) -> String {
    format!("[icon]{name}[/icon]")
}

#[derive(Default)]
struct OpenTags {
    bold_depth: usize,
    italic_depth: usize,
    sizes: Vec<u8>,
}

impl OpenTags {
    /// None for a tag that is not known.
    fn obey(&mut self, tag: &Tag<'_>) -> Option<()> {
        match (tag.name, tag.is_closing, tag.value) {
            _ if tag.is_broken => return None,
            ("b", false, None) => self.bold_depth += 1,
            ("i", false, None) => self.italic_depth += 1,
            ("b", true, None) => self.bold_depth = self.bold_depth.saturating_sub(1),
            ("i", true, None) => self.italic_depth = self.italic_depth.saturating_sub(1),
            ("font_size", false, Some(points)) => self.sizes.push(points.parse().ok()?),
            ("font_size", true, None) => drop(self.sizes.pop()),
            _ => return None,
        }
        Some(())
    }

    fn look(&self) -> Look {
        Look {
            is_italic: self.italic_depth > 0,
            is_bold: self.bold_depth > 0,
            is_icon: false,
            points: self.sizes.last().copied(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn plain_text_keeps_every_word_once() {
        for (text, plain) in [
            ("your [icon]ELF[/icon] ELF Units", "your ELF Units"),
            ("Gain 2 [icon]gold[/icon].", "Gain 2 gold."),
            ("[font_size=8][b]A[i]b[/i][/b][/font_size]", "Ab"),
            ("{a [b]b[/b]} <i>c [/i", "{a b} <i>c [/i"),
            ("[em]a[/em] [[i]b[/i] [icon]c", "[em]a[/em] [b [icon]c"),
        ] {
            assert_eq!(super::plain(text), plain);
        }
    }
}
