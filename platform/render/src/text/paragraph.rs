//! Breaks text into lines, at the largest size at which it fits its frame.

use std::ops::Range;
use std::sync::Arc;

use super::words::{Piece, Shaped, Word, words};
use super::{Family, Run, Span};
use crate::geometry::{Area, Point};
use crate::icons::Emblem;

/// The diameter of an icon in text, in ems.
const ICON_SIZE: f32 = 1.0;
/// The room between paragraphs, in ems.
const PARAGRAPH_GAP: f32 = 0.3;
/// Sizes are tried in steps of a quarter of a point.
const STEPS_PER_POINT: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
}

/// Where text goes. Sizes are in points.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub area: Area,
    /// How far below the middle of the area the text would rather be, if it has room.
    pub sag: f32,
    pub align: Align,
    pub largest: f32,
    pub smallest: f32,
    /// The length of a point.
    pub point: f32,
}

pub(crate) enum Placed {
    /// Where its baseline begins, and its size.
    Run(Arc<Run>, Point, f32),
    /// Its centre and diameter.
    Icon(Emblem, Point, f32),
}

pub(crate) struct Paragraph {
    words: Vec<Word>,
    frame: Frame,
    leading: f32,
    cap_height: f32,
    points: f32,
}

struct Line {
    words: Range<usize>,
    width: f32,
    /// Of its largest letters.
    size: f32,
    height: f32,
    gap_after: f32,
}

impl Paragraph {
    pub fn set(spans: &[Span], family: &Family, frame: Frame) -> Self {
        let style = spans.first().map(|span| span.style).unwrap_or_default();
        let mut paragraph = Self {
            words: words(spans, family),
            frame,
            leading: family.leading(),
            cap_height: family.main_font(style).cap_height(),
            points: frame.largest.max(frame.smallest),
        };
        while paragraph.points > frame.smallest && !paragraph.fits() {
            paragraph.points = (paragraph.points - 1.0 / STEPS_PER_POINT).max(frame.smallest);
        }
        paragraph
    }

    /// The size that it is set in.
    pub fn points(&self) -> f32 {
        self.points
    }

    fn fits(&self) -> bool {
        self.lines_over() == 0
    }

    /// How many lines do not fit.
    pub fn lines_over(&self) -> usize {
        let lines = self.lines(self.frame.area.width());
        lines.len() - self.fitting(&lines).len()
    }

    fn fitting<'l>(&self, lines: &'l [Line]) -> &'l [Line] {
        let mut room = self.frame.area.height();
        let fits = |line: &&Line| {
            let fits = line.height <= room && line.width <= self.frame.area.width();
            room -= line.height + line.gap_after;
            fits
        };
        &lines[..lines.iter().take_while(fits).count()]
    }

    /// A size that the markup asks for shrinks with the rest, and stays legible too.
    fn size_of(&self, piece: &Piece) -> f32 {
        let shrunk = |asked| f32::from(asked) * self.points / self.frame.largest;
        let points = piece.points.map_or(self.points, shrunk);
        points.max(self.frame.smallest) * self.frame.point
    }

    fn width_of<'p>(&self, pieces: impl IntoIterator<Item = &'p Piece>) -> f32 {
        (pieces
            .into_iter()
            .map(|piece| piece.width * self.size_of(piece)))
        .sum()
    }

    fn lines(&self, measure: f32) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut space = None;
        for (index, word) in self.words.iter().enumerate() {
            let width = self.width_of(&word.pieces);
            let sizes = word.pieces.iter().map(|piece| self.size_of(piece));
            let size = sizes.fold(0.0, f32::max);
            match (lines.last_mut(), space) {
                (Some(line), Some(space)) if line.width + space + width <= measure => {
                    line.words.end += 1;
                    line.width += space + width;
                    line.size = line.size.max(size);
                }
                _ => lines.push(Line {
                    words: index..index + 1,
                    width,
                    size,
                    height: 0.0,
                    gap_after: 0.0,
                }),
            }
            space = (!word.ends_paragraph).then(|| self.width_of(&word.space_after));
        }
        for line in &mut lines {
            line.height = line.size * self.leading;
            if self.words[line.words.end - 1].ends_paragraph {
                line.gap_after = line.size * PARAGRAPH_GAP;
            }
        }
        lines
    }

    /// Centred lines are made about as long as each other, so that no word is left alone.
    fn balanced_lines(&self) -> Vec<Line> {
        let mut measure = self.frame.area.width();
        let mut lines = self.lines(measure);
        if self.frame.align == Align::Centre && self.fits() {
            for share in [4.0, 8.0, 16.0, 32.0, 64.0] {
                let narrower = measure - self.frame.area.width() / share;
                let tried = self.lines(narrower);
                if tried.len() == lines.len() {
                    (measure, lines) = (narrower, tried);
                }
            }
        }
        lines
    }

    /// The lines that fit, in the middle of the frame's height.
    pub fn placed(&self) -> Vec<Placed> {
        let area = self.frame.area;
        let lines = self.balanced_lines();
        let lines = self.fitting(&lines);
        let height: f32 = lines.iter().map(|line| line.height + line.gap_after).sum();
        let last_gap = lines.last().map_or(0.0, |line| line.gap_after);
        let spare = area.height() - (height - last_gap);
        let mut top = area.top + (spare / 2.0 + self.frame.sag).min(spare * 0.75);
        let mut placed = Vec::new();
        for line in lines {
            let left = match self.frame.align {
                Align::Left => area.left,
                Align::Centre => area.centre().0 - line.width / 2.0,
            };
            let baseline = top + (line.height + line.size * self.cap_height) / 2.0;
            self.place_line(line, (left, baseline), &mut placed);
            top += line.height + line.gap_after;
        }
        placed
    }

    fn place_line(&self, line: &Line, (mut x, baseline): Point, placed: &mut Vec<Placed>) {
        let words = self.words[line.words.clone()].iter();
        for piece in words.flat_map(|word| word.pieces.iter().chain(&word.space_after)) {
            let size = self.size_of(piece);
            placed.push(match &piece.content {
                Shaped::Run(run) => Placed::Run(run.clone(), (x, baseline), size),
                Shaped::Icon(emblem) => {
                    let height = baseline - size * self.cap_height / 2.0;
                    let centre = (x + size * piece.width / 2.0, height);
                    Placed::Icon(emblem.clone(), centre, size * ICON_SIZE)
                }
            });
            x += piece.width * size;
        }
    }
}
