//! What the editor and the game table share: their look, their small parts, card faces as
//! textures, and the window itself.
//!
//! It serves the other crates of evc, and is no interface for other programs.

mod arrow;
mod curve;
pub mod dialog;
mod faces;
mod number_field;
pub mod path_field;
pub mod theme;
pub mod widgets;
#[cfg(feature = "window")]
mod window;

pub use arrow::arrow;
pub use curve::curve;
pub use faces::{Faces, upload};
pub use number_field::NumberField;
#[cfg(feature = "window")]
pub use window::{Framed, Window, has_display, open_window};

/// Lets work on another thread ask for a new frame.
pub fn waker(context: &egui::Context) -> evc_host::threads::Wake {
    let context = context.clone();
    std::sync::Arc::new(move || context.request_repaint())
}

/// All that fills a window.
pub trait App: 'static {
    /// Draws one frame.
    fn show(&mut self, ui: &mut egui::Ui);

    /// Whether any work is still under way.
    fn is_busy(&self) -> bool;

    /// This runs while the window is hidden too, and it may be closed then.
    fn guard_closing(&mut self, _: &egui::Context) {}
}
