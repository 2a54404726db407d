//! Reads `[i]`, `[b]`, `[font_size=N]` and `[icon]` in card text. Anything else in brackets is text.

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
    for (at, _) in text.match_indices('[') {
        if at < start {
            continue;
        }
        let look = open.look();
        if let Some((name, after)) = enclosed(&text[at..], "[icon]", "[/icon]") {
            let icon = Look {
                is_icon: true,
                ..look
            };
            runs.extend([(&text[start..at], look), (name.trim(), icon)]);
            start = text.len() - after.len();
        } else if let Some((tag, after)) = enclosed(&text[at..], "[", "]")
            && open.obey(tag).is_some()
        {
            runs.push((&text[start..at], look));
            start = text.len() - after.len();
        }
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

/// What stands between the two marks, if the text begins with the first, and what follows.
fn enclosed<'a>(text: &'a str, opening: &str, closing: &str) -> Option<(&'a str, &'a str)> {
    let inner = text.strip_prefix(opening)?;
    let (name, after) = inner.split_at(inner.find(['[', ']'])?);
    Some((name, after.strip_prefix(closing)?))
}

#[derive(Default)]
struct OpenTags {
    bold_depth: usize,
    italic_depth: usize,
    sizes: Vec<u8>,
}

impl OpenTags {
    /// None for a tag that is not known.
    fn obey(&mut self, tag: &str) -> Option<()> {
        match tag {
            "b" => self.bold_depth += 1,
            "i" => self.italic_depth += 1,
            "/b" => self.bold_depth = self.bold_depth.saturating_sub(1),
            "/i" => self.italic_depth = self.italic_depth.saturating_sub(1),
            "/font_size" => drop(self.sizes.pop()),
            _ => (self.sizes).push(tag.strip_prefix("font_size=")?.parse().ok()?),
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
            ("[em]a[/em] [[i]b[/i] [icon]c", "[em]a[/em] [b [icon]c"),
        ] {
            assert_eq!(super::plain(text), plain);
        }
    }
}
