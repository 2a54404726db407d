//! The table in egui: a game being played, or a record being watched.

mod board;
mod choices;
mod dialogs;
mod inspector;
mod keys;
mod notes;
mod overlays;
pub mod paint;
mod sidebar;
mod table;
mod watching;
mod wish;

pub use choices::large_button;
pub use notes::{Extras, Mark, Note};
pub use table::{Frame, Table};
pub use watching::Watching;
pub use wish::{Exit, Wish};

use crate::Speed;

/// That pass on the table in this frame.
fn seconds(context: &egui::Context, speed: Speed) -> f32 {
    speed.scale(context.input(|input| input.stable_dt.min(0.25)))
}
