//! The table, its log and the window, on games that come from a bundle alone.

mod layout;
mod log;
mod messages;
mod secrets;
mod stage;
#[cfg(feature = "window")]
mod window;
mod wire;
