//! What people call the columns of a table of cards.

/// Other titles for each column, the surest first.
const USUAL: [(&str, &[&str]); 4] = [
    ("name", &["card name", "card title", "title", "card"]),
    ("kind", &["card kind", "card type", "type"]),
    (
        "text",
        &[
            "rules text",
            "rule text",
            "card text",
            "game text",
            "oracle text",
            "effect text",
            "ability text",
            "rules",
            "effect",
            "ability",
            "abilities",
        ],
    ),
    ("flavor", &["flavour", "flavor text", "flavour text"]),
];

/// The same however its words are set apart. Both are in lower case.
pub fn is_same_title(one: &str, other: &str) -> bool {
    let letters = |title| {
        let title = str::trim_end_matches(title, ':');
        title.chars().filter(|letter| !" _-".contains(*letter))
    };
    letters(one).eq(letters(other))
}

/// The titles that stand for a column, with its own name first.
pub fn titles_of(name: &str) -> impl Iterator<Item = &str> {
    let others = USUAL.iter().filter(move |(usual, _)| *usual == name);
    std::iter::once(name).chain(others.flat_map(|(_, titles)| titles.iter().copied()))
}

/// How far down the [titles](titles_of) the surest header for a column is, and its index.
pub(super) fn find(headers: &[String], name: &str) -> Option<(usize, usize)> {
    titles_of(name).enumerate().find_map(|(rank, title)| {
        let index = headers.iter().position(|it| is_same_title(it, title))?;
        Some((rank, index))
    })
}
