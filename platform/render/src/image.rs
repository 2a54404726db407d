//! Pixels, as they are handed out.

use resvg::tiny_skia::Pixmap;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Row by row from the top, with the colours premultiplied by the opacity.
    pub rgba: Vec<u8>,
}

impl Image {
    pub(crate) fn of(pixmap: Pixmap) -> Self {
        Self {
            width: pixmap.width(),
            height: pixmap.height(),
            rgba: pixmap.take(),
        }
    }
}
