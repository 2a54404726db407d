//! Rules that many games have in common, written in the language. A game asks for them by name.

pub const LIBRARIES: [(&str, &str); 1] = [(
    "standard-pack",
    include_str!("../libraries/standard-pack.evc"),
)];
