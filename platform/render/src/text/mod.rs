//! Sets text: `markup` reads it, `family` picks a `font` for each letter, `words` shapes it, and
//! `paragraph` breaks it into lines at the largest size that fits.

mod family;
mod font;
mod markup;
mod paragraph;
mod words;

pub(crate) use family::{Family, Style, svg_fonts};
pub(crate) use font::{Font, Run};
pub(crate) use markup::{Content, Span, read_markup};
pub(crate) use paragraph::{Align, Frame, Paragraph, Placed};
