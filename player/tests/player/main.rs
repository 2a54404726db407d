//! The table, its log, campaigns and the window, on games that come from a bundle alone.

#![allow(clippy::disallowed_methods)]

mod campaign;
mod fair;
mod folder;
mod joust;
mod layout;
mod log;
mod messages;
mod secrets;
mod stage;
mod tabletop;
mod terminal;
#[cfg(feature = "window")]
mod window;
mod wire;
