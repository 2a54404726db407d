//! Colours, and the shades that a face derives from the few that a game declares.

use evc_looks as layout;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub [u8; 4]);

pub(crate) const WHITE: Colour = Colour::hex(0xFF_FF_FF);
pub(crate) const BLACK: Colour = Colour::hex(0);
const SHADE: Colour = Colour::hex(0x0E_08_1C);

/// For what a game has given no colour. Neighbours differ as much as they can.
const PALETTE: [u32; 12] = [
    0x2F6FB5, 0xC2452F, 0x3C8D4F, 0x7B4FB3, 0xD08A1D, 0x1E8E93, 0xB83D76, 0x5D6B82, 0x85932B,
    0x4A50B8, 0x9A5B34, 0x8C2F4B,
];

impl From<layout::Colour> for Colour {
    fn from(colour: layout::Colour) -> Self {
        Self::hex(colour.0)
    }
}

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub fn from_palette(index: usize) -> Self {
        Self::hex(PALETTE[index % PALETTE.len()])
    }

    /// A quieter shade of the colour of this name, so that a tag `RED` is never blue.
    pub fn called(name: &str) -> Option<Self> {
        let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic());
        let found: svgtypes::Color = name.parse().ok().filter(|_| is_word)?;
        let pure = Self([found.red, found.green, found.blue, u8::MAX]);
        Some(pure.mix(Self::hex(0x66_70_70), 0.35))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let between = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share;
        Self(std::array::from_fn(|channel| {
            between(self.0[channel], other.0[channel]).round() as u8
        }))
    }

    pub fn lighter(self, share: f32) -> Self {
        self.mix(WHITE, share)
    }

    /// Yellows go towards red as they darken, since they would turn olive otherwise.
    pub fn darker(self, share: f32) -> Self {
        (self.turned(-34.0 * share * self.yellowness())).mix(SHADE, share)
    }

    /// From 0 to 1, for the hues from orange to yellow.
    pub fn yellowness(self) -> f32 {
        let [red, green, blue, _] = self.0.map(f32::from);
        match red >= green && green > blue {
            true => (green - blue) / red,
            false => 0.0,
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0).round() as u8])
    }

    /// From 0 to 1, as the eye sees it.
    pub fn brightness(self) -> f32 {
        let [red, green, blue, _] = self.0.map(f32::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    /// Dark enough for white to be read on it.
    pub fn under_white(self) -> Self {
        self.darker((1.0 - 0.52 / self.brightness().max(0.01)).max(0.0))
    }

    /// A shade of this colour that can be read on the other.
    pub fn legible_on(self, ground: Self) -> Self {
        match ground.brightness() > 0.58 {
            true => self.under_white().darker(0.35),
            false => self.lighter(0.75),
        }
    }

    /// Turns the hue around the axis of the greys.
    pub fn turned(self, degrees: f32) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let (shared, skew) = ((1.0 - cosine) / 3.0, sine / 3f32.sqrt());
        let [red, green, blue, opacity] = self.0.map(f32::from);
        let turn = |own: f32, next: f32, last: f32| {
            own * (cosine + shared) + next * (shared - skew) + last * (shared + skew)
        };
        let channels = [
            turn(red, green, blue),
            turn(green, blue, red),
            turn(blue, red, green),
            opacity,
        ];
        Self(channels.map(|channel| channel.round() as u8))
    }
}
