//! Draws card faces, for the screen and for print alike.
//!
//! A [`Renderer`] reads a game's layout, and says what each card shows as a [`Face`]. `compose`
//! arranges a face into a scene of shapes, pictures and the glyphs that `text` has set, and `paint`
//! turns that one scene into an [`Image`] or a page of a PDF. An [`Export`] makes the files
//! for a [`PrintRun`], and hands them to its caller.
//!
//! This crate knows no game and no window, needs no system font, and does no I/O.

mod cache;
mod colour;
mod compose;
mod drawing;
mod export;
mod face;
mod geometry;
mod icons;
mod image;
mod looks;
mod paint;
mod picture;
mod portrait;
mod proof;
mod renderer;
mod scene;
mod slots;
mod svg;
mod text;

pub use evc_looks::Fit;
pub use export::{Export, ExportError, Format, Paper, PrintRun, Progress, icon_sheet};
pub use face::Face;
pub use icons::icon_names;
pub use image::Image;
pub use portrait::Portrait;
pub use proof::proofreader;
pub use renderer::Renderer;
