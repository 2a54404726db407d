//! How every part of `evc` refers to the things of a game: by [id](ids), by [name](names), and in
//! text with [markup] and the forms of English [words](inflection).

pub mod ids;
pub mod inflection;
pub mod markup;
pub mod names;
