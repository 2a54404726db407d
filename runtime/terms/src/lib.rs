//! How every part of `evc` refers to the things of a game: by [id](ids), by [name](names), in text
//! with [markup] and the forms of English [words](inflection), in a log's [sentence]s, and in
//! [translated] text.

pub mod ids;
pub mod inflection;
pub mod markup;
pub mod names;
pub mod sentence;
pub mod translated;
