//! What a game table needs beyond views and events, as data that can be sent to one seat.
//!
//! A [`Camera`] looks through one viewer's eyes. It gives a game as a [`Still`], the [`Film`] of a
//! move as a [`Reel`], a decision as a [`Question`], and an [`Explanation`] of any value. None of
//! these holds anything that the viewer does not know. No agent gets any of this.

mod camera;
mod cue;
mod explanation;
mod facts;
mod film;
mod formality;
mod log;
mod looks;
mod origins;
mod picks;
mod playback;
mod preview;
mod question;
mod results;
mod scene;
mod second_thoughts;
mod spread;
mod ties;

pub use camera::{Camera, Reel, Shot, Still};
pub use cue::{Cue, CueKind};
pub use explanation::{Explanation, Reason};
pub use facts::Clue;
pub use film::Film;
pub use log::{Journal, Line, Weight};
pub use origins::Origins;
pub use picks::Picks;
pub use playback::Playback;
pub use preview::Preview;
pub use question::{Offer, Question, Target};
pub use results::{Results, Standing, TieBreak, Verdict};
pub use scene::{Piece, PieceId, Place, Scene, Subject};
pub use ties::{Tie, TieKind, Ties};
