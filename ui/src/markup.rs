//! Card text with its markup, for places that are no card face.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub is_italic: bool,
    pub is_bold: bool,
    /// The words are the name of an icon.
    pub is_icon: bool,
}

/// Brackets that are no known tag stay as they are.
pub fn runs(text: &str) -> Vec<(&str, Look)> {
    let mut runs = Vec::new();
    let (mut look, mut start) = (Look::default(), 0);
    for (at, _) in text.match_indices('[') {
        let Some((tag, _)) = text[at + 1..].split_once(']') else {
            break;
        };
        let before = look;
        let is_on = !tag.starts_with('/');
        match tag.strip_prefix('/').unwrap_or(tag) {
            "i" => look.is_italic = is_on,
            "b" => look.is_bold = is_on,
            "icon" => look.is_icon = is_on,
            _ => continue,
        }
        runs.push((&text[start..at], before));
        start = at + tag.len() + 2;
    }
    runs.push((&text[start..], look));
    runs.retain(|(words, _)| !words.is_empty());
    runs
}

pub fn plain(text: &str) -> String {
    runs(text).into_iter().map(|(words, _)| words).collect()
}
