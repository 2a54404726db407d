//! The table, its log, campaigns and the window, on games that come from a bundle alone.

#![allow(clippy::disallowed_methods)]

mod campaign;
mod folder;
mod layout;
mod log;
mod messages;
mod secrets;
mod stage;
#[cfg(feature = "window")]
mod window;
mod wire;
