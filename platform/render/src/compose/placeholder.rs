//! The art of a card that has none: its motifs before a backdrop that its name chooses.

use std::f32::consts::TAU;

use evc_looks::Corner;

use super::ornament;
use super::regions::{Regions, Sheet};
use crate::colour::{Colour, WHITE};
use crate::face::Front;
use crate::geometry::{Area, Point, circle, polar, polygon, star};
use crate::icons::Symbol;
use crate::picture::Picture;
use crate::scene::{Paint, Scene};

/// Numbers that look random, and are the same for one seed everywhere (xorshift).
struct Dice(u32);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (high - low) * (self.0 >> 8) as f32 / (1 << 24) as f32
    }
}

/// The light and the deep colour of the picture, each a little off the card's own.
fn colours(front: &Front) -> (Colour, Colour) {
    let turn = Dice(front.seed | 1).between(-24.0, 24.0);
    // A yellow that turns towards green looks sickly.
    let turned = |colour: Colour, by: f32| match colour.yellowness() > 0.3 {
        true => colour.turned(-by.abs() * 0.6),
        false => colour.turned(by),
    };
    let [first, last] = front.colours;
    let deep = turned(last.under_white(), -turn).darker(0.5);
    (turned(first, turn).lighter(0.18), deep)
}

/// It also shows through art that is partly transparent.
pub(super) fn sky(scene: &mut Scene, area: Area, front: &Front) {
    let (light, deep) = colours(front);
    scene.fill(area.outline(), Paint::down(area, deep, light));
}

pub(super) fn draw(scene: &mut Scene, sheet: &Sheet<'_>, regions: &Regions, front: &Front) {
    let (light, deep) = colours(front);
    let stage = regions.stage;
    scene.fill(regions.art.outline(), Paint::down(stage, deep, light));
    let mut painter = Painter {
        scene,
        sheet,
        area: regions.art,
        stage,
        size: (stage.height() * 0.66).min(stage.width() * 0.56),
        light,
        deep,
        dice: Dice(front.seed.rotate_left(11) | 1),
    };
    match (front.seed >> 8) % 4 {
        0 => painter.rays(),
        1 => painter.rings(),
        2 => painter.beams(),
        _ => painter.bubbles(),
    }
    painter.sparkles();
    painter.ridges();
    let badges_at = |corner| {
        front
            .badges
            .iter()
            .filter(|badge| badge.corner == corner)
            .count()
    };
    let are_sides_free = badges_at(Corner::TopLeft) < 2 && badges_at(Corner::TopRight) < 2;
    let second = front.motifs.get(1).filter(|_| are_sides_free);
    painter.figures(front.motifs.first(), second);
}

/// The main figure alone, to be laid over the [`sky`].
pub(super) fn bust(scene: &mut Scene, sheet: &Sheet<'_>, area: Area, front: &Front) {
    let ((light, deep), size) = (colours(front), area.width() * 0.62);
    let mut painter = Painter {
        scene,
        sheet,
        area,
        stage: area,
        size,
        light,
        deep,
        dice: Dice(front.seed | 1),
    };
    painter.rays();
    if let Some(main) = front.motifs.first() {
        painter.figure(main, Area::around(area.centre(), size, size));
    }
}

struct Painter<'a> {
    scene: &'a mut Scene,
    sheet: &'a Sheet<'a>,
    area: Area,
    stage: Area,
    /// Of the main figure.
    size: f32,
    light: Colour,
    deep: Colour,
    dice: Dice,
}

impl Painter<'_> {
    fn glow(&self, opacity: f32) -> Colour {
        self.light.lighter(0.6).faded(opacity)
    }

    fn anywhere(&mut self) -> Point {
        let x = self.dice.between(self.stage.left, self.stage.right);
        (x, self.dice.between(self.area.top, self.stage.bottom))
    }

    fn rays(&mut self) {
        let count = self.dice.between(10.0, 17.0).floor();
        let (centre, reach) = (self.stage.centre(), self.stage.width());
        for ray in 0..count as u8 {
            let edge = |side: f32| polar(centre, reach, (f32::from(ray) + side) / count);
            (self.scene).fill(polygon([centre, edge(-0.25), edge(0.25)]), self.glow(0.13));
        }
    }

    fn rings(&mut self) {
        let step = self.dice.between(0.17, 0.24);
        for ring in [1.0, 2.0, 3.0, 4.0] {
            let radius = self.size * (0.6 + ring * step);
            let outline = circle(self.stage.centre(), radius);
            self.scene.stroke(
                outline,
                self.glow(0.2 - ring * 0.03),
                self.size * step / 2.0,
            );
        }
    }

    fn beams(&mut self) {
        let (top, bottom) = (self.area.top, self.stage.bottom);
        let slant = (bottom - top) * self.dice.between(-0.6, 0.6);
        let mut x = self.area.left - slant.abs();
        while x < self.area.right + slant.abs() {
            let end = x + self.dice.between(16.0, 80.0);
            let corners = [
                (x, top),
                (end, top),
                (end + slant, bottom),
                (x + slant, bottom),
            ];
            self.scene.fill(polygon(corners), self.glow(0.12));
            x = end + self.dice.between(20.0, 80.0);
        }
    }

    fn bubbles(&mut self) {
        for _ in 0..14 {
            let outline = circle(self.anywhere(), self.dice.between(18.0, 74.0));
            self.scene.fill(outline, self.glow(0.11));
        }
    }

    fn sparkles(&mut self) {
        for _ in 0..12 {
            let (centre, radius) = (self.anywhere(), self.dice.between(5.0, 14.0));
            (self.scene).fill(star(centre, 4, radius, radius * 0.28), self.glow(0.75));
        }
    }

    /// Two lines of hills or mountains, the nearer one darker.
    fn ridges(&mut self) {
        let is_rugged = self.dice.between(0.0, 1.0) < 0.45;
        let steps: u8 = if is_rugged { 9 } else { 36 };
        for (height, depth) in [(0.27, 0.55), (0.14, 0.95)] {
            let level = self.stage.bottom - self.stage.height() * height;
            let (phase, waves) = (self.dice.between(0.0, 1.0), self.dice.between(0.7, 1.6));
            let mut corners = vec![(self.area.left, self.area.bottom)];
            for step in 0..=steps {
                let along = f32::from(step) / f32::from(steps);
                let rise = match is_rugged {
                    true => self.dice.between(0.3, 1.7) * if step % 2 == 0 { 1.0 } else { -0.6 },
                    false => ((phase + along * waves) * TAU).sin(),
                };
                let x = self.area.left + self.area.width() * along;
                corners.push((x, level - rise * self.stage.height() * height * 0.22));
            }
            corners.push((self.area.right, self.area.bottom));
            (self.scene).fill(polygon(corners), self.light.mix(self.deep, depth));
        }
    }

    /// The main figure on a medallion, and the second on either side of it.
    fn figures(&mut self, main: Option<&Symbol>, second: Option<&Symbol>) {
        let (centre, size) = (self.stage.centre(), self.size);
        let medallion = Area::around(centre, size * 1.26, size * 1.26);
        let radius = medallion.width() / 2.0;
        self.scene
            .fill(circle(centre, radius + 16.0), self.glow(0.22));
        let night = Paint::down(
            medallion,
            self.deep.mix(self.light, 0.5),
            self.deep.darker(0.25),
        );
        self.scene.fill(circle(centre, radius), night);
        self.scene
            .stroke(circle(centre, radius), self.glow(0.9), 4.0);
        if let Some(main) = main {
            self.figure(main, Area::around(centre, size * 0.9, size * 0.9));
        }
        let room = self.stage.width() / 2.0 - radius - 16.0;
        if let Some(second) = second {
            let side = (room * 0.74).min(size * 0.4);
            for direction in [-1.0, 1.0] {
                let x = centre.0 + direction * (radius + 12.0 + room / 2.0);
                self.figure(
                    second,
                    Area::around((x, centre.1 + size * 0.08), side, side),
                );
            }
        }
    }

    fn figure(&mut self, symbol: &Symbol, area: Area) {
        let family = &self.sheet.face.title_family;
        if is_shape(symbol) {
            let shadow = area.moved(0.0, area.height() * 0.03);
            let shade = self.deep.darker(0.6).faded(0.55);
            ornament::symbol(self.scene, symbol, family, shadow, shade.into());
        }
        let shine = Paint::down(area, WHITE, self.light.lighter(0.5));
        ornament::symbol(self.scene, symbol, family, area, shine);
    }
}

/// Whether it is a plain shape, which can cast a shadow.
fn is_shape(symbol: &Symbol) -> bool {
    match symbol {
        Symbol::BuiltIn(_) => true,
        Symbol::File(asset) => Picture::of(asset).is_ok_and(|picture| picture.stencil().is_some()),
        Symbol::Letters(_) => false,
    }
}
