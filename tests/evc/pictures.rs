//! A small game to draw, and ways to look at what was drawn.

use std::io::Cursor;

use evc_render::Renderer;

use crate::project::Project;

const RULES: &str = r#"
game "tiny" { title "Tiny"; players 2 }
allow unused
deck rules { starts in deck }
tags colours: RED, BLUE
kind unit
attribute price of unit: number, shown before play
attribute power of unit: number, shown
attribute colours of unit: colours
attribute stunned of unit: flag, in play only, shown
zone deck: pile, hidden
zone line: row, in play
phase main
action rest in main phase, passes
"#;

pub const GREEN: [u8; 3] = [0, 200, 0];
pub const MAGENTA: [u8; 3] = [220, 0, 220];

pub fn tiny(more: &str) -> Project {
    Project::with_source(&format!("{RULES}\n{more}\n"))
}

/// Units called `Unit 1` and so on.
pub fn units(count: usize) -> String {
    let unit = |number| format!("unit \"Unit {number}\" {{ power {number}; flavor \"Hello.\" }}\n");
    (1..=count).map(unit).collect()
}

pub fn unit_with_text(name: &str, text: &str) -> String {
    format!("draft unit \"{name}\" {{ power 1; text \"{text}\" }}\n")
}

pub fn sentences(count: usize) -> String {
    vec!["Draw a card and gain one gold."; count].join(" ")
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

pub fn distance(one: [u8; 3], other: [u8; 3]) -> u8 {
    let channels = one.into_iter().zip(other);
    channels
        .map(|(one, other)| one.abs_diff(other))
        .max()
        .unwrap()
}

/// A square PNG of one colour.
pub fn plain_png(colour: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&colour.repeat(16 * 16)).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn svg(contents: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{contents}</svg>")
}
