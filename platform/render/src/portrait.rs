//! Pictures of people and places, in the manner of a game's cards.

use crate::colour::Colour;
use crate::face::{Front, MAX_WIDTH, Side};
use crate::{Face, Image, Renderer, compose, looks};

/// A card's art without the card.
#[derive(Clone, Debug)]
pub struct Portrait {
    face: Face,
    colour: Colour,
}

impl Renderer {
    /// The art of the card of this name. Any other name gets the placeholder that such a card would.
    pub fn portrait(&self, name: &str) -> Portrait {
        let card = self.rules().find_card(name);
        let face = card.map_or_else(|| self.stranger(name), |card| self.face(card));
        let colour = match &face.side {
            Side::Front(front) => front.colours[0],
            Side::Back(back) => back.emblem.colour,
        };
        Portrait { face, colour }
    }

    fn stranger(&self, name: &str) -> Face {
        let motif = self.looks().motifs(name).into_iter().next();
        let front = Front {
            colours: [self.looks().colour(name); 2],
            motifs: vec![motif.unwrap_or_else(|| looks::initials(name, 2))],
            seed: looks::seed(name),
            ..Front::default()
        };
        self.with(Side::Front(Box::new(front)))
    }
}

impl Portrait {
    /// A disc.
    pub fn draw(&self, size: u32) -> Image {
        Image::of(compose::portrait_pixels(
            &self.face,
            size.clamp(1, MAX_WIDTH),
        ))
    }

    /// Its motif alone, in white.
    pub fn draw_motif(&self, size: u32) -> Image {
        Image::of(compose::motif_pixels(&self.face, size.clamp(1, MAX_WIDTH)))
    }

    /// Red, green and blue.
    pub fn colour(&self) -> [u8; 3] {
        let Colour([red, green, blue, _]) = self.colour;
        [red, green, blue]
    }
}
