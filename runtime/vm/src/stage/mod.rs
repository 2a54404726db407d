//! What a game table needs beyond views and events: the board between any two events, the cards
//! that each event and option is about, and why a value is what it is.
//!
//! Unlike a view, a [`Scene`] gives each card that the viewer knows an identity, so that it can be
//! shown moving. A card that the viewer does not know has none. No agent gets any of this.

mod explanation;
mod film;
mod playback;
mod scene;

pub use explanation::{Explanation, Reason};
pub use film::{Cue, Film};
pub use playback::Playback;
pub use scene::{Piece, PieceId, Place, Scene, Subject, Target};
