//! The two things that a scene can become.

pub(crate) mod pixels;
