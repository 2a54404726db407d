//! All that evc asks of the machine: [`threads`], the clock, fresh seeds, storage, word of changed
//! files, and the system's dialogs. No other library of ours touches these, as `clippy.toml` sees
//! to, so the others build for a browser as they are.
//!
//! Threads and the clock are always here. The rest comes with the features `encodings`, `storage`,
//! `watching` and `dialogs`, so that the compiler, say, has no way to the disk.
//!
//! It serves the other crates of evc, and is no interface for other programs.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod clock;
mod dialogs;
#[cfg(feature = "encodings")]
mod encoding;
mod paths;
#[cfg(feature = "storage")]
mod storage;
pub mod threads;
#[cfg(feature = "watching")]
mod watcher;

pub use clock::{Stopwatch, Time, fresh_seed};
pub use dialogs::{Wanted, browse};
#[cfg(feature = "encodings")]
pub use encoding::{Encoding, Form, decode, decode_as, decode_exactly};
pub use paths::{folder_of, has_extension};
#[cfg(feature = "storage")]
pub use storage::*;
#[cfg(feature = "watching")]
pub use watcher::Watcher;
