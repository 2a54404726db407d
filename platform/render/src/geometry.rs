//! Rectangles, and the outlines that faces are made of.

use std::f32::consts::TAU;

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self::new(x, y, x, y).inset_by(-width / 2.0, -height / 2.0)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub fn corners(self) -> [Point; 4] {
        let (left, top, right, bottom) = (self.left, self.top, self.right, self.bottom);
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    pub fn inset(self, by: f32) -> Self {
        self.inset_by(by, by)
    }

    pub fn inset_by(self, x: f32, y: f32) -> Self {
        Self::new(self.left + x, self.top + y, self.right - x, self.bottom - y)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.left + x, self.top + y, self.right + x, self.bottom + y)
    }

    /// The same columns, between other heights.
    pub fn rows(self, top: f32, bottom: f32) -> Self {
        Self::new(self.left, top, self.right, bottom)
    }

    pub fn columns(self, left: f32, right: f32) -> Self {
        Self::new(left, self.top, right, self.bottom)
    }

    /// Takes a box of this size at the origin to the middle of the area, at this scale.
    pub fn centring(self, (width, height): Point, scale: f32) -> Transform {
        let placed = Self::around(self.centre(), width * scale, height * scale);
        Transform::from_row(scale, 0.0, 0.0, scale, placed.left, placed.top)
    }

    pub fn outline(self) -> Option<Path> {
        self.rounded(0.0)
    }

    pub fn rounded(self, radius: f32) -> Option<Path> {
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        // How far from the corner the control points of a quarter circle lie.
        let near = radius * 0.448;
        let (left, top, right, bottom) = (self.left, self.top, self.right, self.bottom);
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.cubic_to(right - near, top, right, top + near, right, top + radius);
        path.line_to(right, bottom - radius);
        path.cubic_to(
            right,
            bottom - near,
            right - near,
            bottom,
            right - radius,
            bottom,
        );
        path.line_to(left + radius, bottom);
        path.cubic_to(
            left + near,
            bottom,
            left,
            bottom - near,
            left,
            bottom - radius,
        );
        path.line_to(left, top + radius);
        path.cubic_to(left, top + near, left + near, top, left + radius, top);
        path.close();
        path.finish()
    }
}

pub(crate) fn circle((x, y): Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub(crate) fn line(from: Point, to: Point) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(from.0, from.1);
    path.line_to(to.0, to.1);
    path.finish()
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in corners {
        match path.is_empty() {
            true => path.move_to(x, y),
            false => path.line_to(x, y),
        }
    }
    path.close();
    path.finish()
}

/// `turns` go clockwise from straight up.
pub(crate) fn polar((x, y): Point, radius: f32, turns: f32) -> Point {
    let (sine, cosine) = (turns * TAU).sin_cos();
    (x + radius * sine, y - radius * cosine)
}

pub(crate) fn star(centre: Point, points: u16, outer: f32, inner: f32) -> Option<Path> {
    polygon((0..points * 2).map(|corner| {
        let radius = if corner % 2 == 0 { outer } else { inner };
        polar(centre, radius, f32::from(corner) / f32::from(points * 2))
    }))
}

/// Reads the `d` of an SVG path.
pub(crate) fn svg_path(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
            } => {
                let [x1, y1, x2, y2, x, y] = [x1, y1, x2, y2, x, y].map(|value| value as f32);
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
