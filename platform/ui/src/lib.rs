//! What the editor and the game table share: their look, their small parts, card faces as
//! textures, work on other threads, and the window itself.
//!
//! It serves the other crates of evc, and is no interface for other programs.

#![doc(hidden)]

mod curve;
pub mod dialog;
mod faces;
pub mod path_field;
pub mod theme;
pub mod widgets;
#[cfg(feature = "window")]
mod window;
pub mod worker;

pub use curve::curve;
pub use faces::{Faces, upload};
#[cfg(feature = "window")]
pub use window::{Framed, Window, has_display, open_window};

/// All that fills a window.
pub trait App: 'static {
    /// Draws one frame.
    fn show(&mut self, ui: &mut egui::Ui);

    /// Whether any work is still under way.
    fn is_busy(&self) -> bool;

    /// This runs while the window is hidden too, and it may be closed then.
    fn guard_closing(&mut self, _: &egui::Context) {}
}
