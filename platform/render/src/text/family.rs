//! The fonts of a face, and which of them draws each letter.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use evc_looks::{Asset, Layout, Typeface};
use resvg::usvg::fontdb;

use super::{Font, Run};

macro_rules! libertinus {
    ($style:literal) => {
        include_bytes!(concat!(
            env!("OUT_DIR"),
            "/LibertinusSerif-",
            $style,
            ".otf"
        ))
    };
}

/// In the order of [`Style::index`].
static SERIF: [&[u8]; 4] = [
    libertinus!("Regular"),
    libertinus!("Italic"),
    libertinus!("Bold"),
    libertinus!("BoldItalic"),
];

/// Text in an SVG is set in our fonts, whatever it asks for, and so is never dropped.
pub(crate) fn svg_fonts() -> Arc<fontdb::Database> {
    static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        for bytes in SERIF.into_iter().chain([dejavu::sans::regular()]) {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
        }
        fonts.set_serif_family("Libertinus Serif");
        fonts.set_sans_serif_family("DejaVu Sans");
        Arc::new(fonts)
    });
    FONTS.clone()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Style {
    pub const BOLD: Self = Self {
        is_bold: true,
        is_italic: false,
    };

    fn index(self) -> usize {
        usize::from(self.is_bold) * 2 + usize::from(self.is_italic)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    /// A game's own font, which is tried first.
    own: Option<Asset>,
    is_sans: bool,
    extra: Vec<Asset>,
}

impl Family {
    pub fn new(layout: &Layout, typeface: Typeface) -> Self {
        let asset = |&id: &usize| layout.assets.get(id).cloned();
        Self {
            own: match &typeface {
                Typeface::File(id) => asset(id),
                _ => None,
            },
            is_sans: typeface == Typeface::Sans,
            extra: layout.extra_fonts.iter().filter_map(asset).collect(),
        }
    }

    /// For small print and numbers, which are plain in every game.
    pub fn sans(&self) -> Self {
        Self {
            own: None,
            is_sans: true,
            extra: self.extra.iter().chain(&self.own).cloned().collect(),
        }
    }

    /// The distance between baselines, in ems.
    pub fn leading(&self) -> f32 {
        if self.is_sans { 1.27 } else { 1.14 }
    }

    pub fn main_font(&self, style: Style) -> Font {
        (self.fonts(style).next()).unwrap_or_else(symbols)
    }

    /// In the order in which they are tried.
    fn fonts(&self, style: Style) -> impl Iterator<Item = Font> {
        let built_in = move |is_sans| if is_sans { sans(style) } else { serif(style) };
        (self.own.iter().filter_map(Font::of_file))
            .chain(std::iter::once(self.is_sans).map(built_in))
            .chain(self.extra.iter().filter_map(Font::of_file))
            .chain(std::iter::once_with(symbols))
    }

    /// A letter that no font has is drawn as a box.
    pub fn shape(&self, text: &str, style: Style) -> Vec<Run> {
        let mut runs = Vec::new();
        self.shape_from(0, text, style, &mut runs);
        runs
    }

    fn shape_from(&self, first_font: usize, text: &str, style: Style, runs: &mut Vec<Run>) {
        let Some(font) = self.fonts(style).nth(first_font) else {
            return runs.push(symbols().shape(text));
        };
        let whole = font.shape(text);
        let gaps = gaps(&whole);
        if gaps.is_empty() {
            return runs.push(whole);
        }
        let mut done = 0;
        for gap in gaps {
            runs.extend((done < gap.start).then(|| font.shape(&text[done..gap.start])));
            done = gap.end;
            self.shape_from(first_font + 1, &text[gap], style, runs);
        }
        runs.extend((done < text.len()).then(|| font.shape(&text[done..])));
    }

    /// The letters of the text that no font has.
    pub fn missing(&self, text: &str, style: Style) -> Vec<char> {
        let words = text.split(char::is_whitespace);
        let unusual = words.filter(|word| !word.chars().all(|c| c.is_ascii_graphic()));
        let mut missing = Vec::new();
        for run in unusual.flat_map(|word| self.shape(word, style)) {
            let lacking = run.glyphs.iter().filter(|glyph| glyph.id == 0);
            missing
                .extend(lacking.filter_map(|glyph| run.text[glyph.letters.clone()].chars().next()));
        }
        missing
    }
}

/// The stretches of a run's text that its font lacks, in order.
fn gaps(run: &Run) -> Vec<Range<usize>> {
    let lacking = run.glyphs.iter().filter(|glyph| glyph.id == 0);
    let mut gaps: Vec<Range<usize>> = lacking.map(|glyph| glyph.letters.clone()).collect();
    gaps.sort_unstable_by_key(|gap| gap.start);
    gaps.dedup_by(|next, gap| {
        let touches = next.start <= gap.end;
        if touches {
            gap.end = next.end;
        }
        touches
    });
    gaps
}

fn serif(style: Style) -> Font {
    static FONTS: [OnceLock<Font>; 4] = [const { OnceLock::new() }; 4];
    let load = || Font::built_in(SERIF[style.index()], None);
    FONTS[style.index()].get_or_init(load).clone()
}

fn sans(style: Style) -> Font {
    static FONTS: [OnceLock<Font>; 4] = [const { OnceLock::new() }; 4];
    let bytes = match style.is_italic {
        true => INTER_VARIABLE_ITALIC,
        false => INTER_VARIABLE,
    };
    let load = || Font::built_in(bytes, style.is_bold.then_some(750.0));
    FONTS[style.index()].get_or_init(load).clone()
}

/// It has arrows, stars, suits and many scripts.
fn symbols() -> Font {
    static FONT: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::sans::regular(), None));
    FONT.clone()
}
