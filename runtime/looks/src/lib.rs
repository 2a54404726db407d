//! How a game looks, as a bundle stores it: the [`Layout`] of its faces, its [playmat], and the
//! [`Asset`]s that they use. None of it bears on how the game plays, and nothing here draws.

mod asset;
mod colour;
mod face;
mod fit;
pub mod playmat;

pub use asset::Asset;
pub use colour::Colour;
pub use face::*;
pub use fit::{Fit, Purpose};
