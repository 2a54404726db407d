//! The two things that a scene can become.

pub(crate) mod pdf;
pub(crate) mod pixels;
