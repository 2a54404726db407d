//! A small game to draw, and ways to look at what was drawn.

use std::io::Cursor;

use evc_render::Renderer;
use evc_testing::samples;
pub use evc_testing::samples::{
    GREEN, MAGENTA, distance, plain_png, sentences, svg, unit_with_text, units,
};

use crate::project::Project;

pub fn tiny(more: &str) -> Project {
    Project::with_source(&samples::tiny(more))
}

impl Project {
    pub fn renderer(&self) -> Renderer {
        Renderer::new(&self.build())
    }

    pub fn png(&self, name: &str) -> Png {
        let bytes = std::fs::read(self.path(name)).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        Png {
            size: (frame.width as usize, frame.height as usize),
            dots_per_metre: reader.info().pixel_dims.unwrap().xppu,
            rgb,
        }
    }
}

pub struct Png {
    pub size: (usize, usize),
    pub dots_per_metre: u32,
    rgb: Vec<u8>,
}

impl Png {
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        let start = (y * self.size.0 + x) * 3;
        self.rgb[start..start + 3].try_into().unwrap()
    }

    #[track_caller]
    pub fn shows(&self, x: usize, y: usize, colour: [u8; 3]) {
        let found = self.at(x, y);
        assert!(
            distance(found, colour) < 24,
            "{found:?} at {x}, {y} is not {colour:?}"
        );
    }
}
