//! How every part of `evc` refers to the things of a game: by [id](ids), by [name](names), and in
//! text with [markup].

pub mod ids;
pub mod markup;
pub mod names;
