//! A log as it is shown, where cards that go one way share a line, and so do repeats.

use super::Line;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Journal {
    /// Each with how often it came in a row.
    pub lines: Vec<(Line, usize)>,
}

impl Journal {
    pub fn add(&mut self, mut line: Line) {
        if let Some((last, count)) = self.lines.last_mut() {
            // The event that it is part of may have been joined to another.
            line.depth = line.depth.min(last.depth.saturating_add(1));
            if (last.depth, &last.cause) == (line.depth, &line.cause)
                && let Some(joined) = last.sentence.joined(&line.sentence)
            {
                last.sentence = joined;
                return;
            }
            if *last == line {
                *count += 1;
                return;
            }
        }
        self.lines.push((line, 1));
    }
}

impl Extend<Line> for Journal {
    fn extend<T: IntoIterator<Item = Line>>(&mut self, lines: T) {
        lines.into_iter().for_each(|line| self.add(line));
    }
}

impl FromIterator<Line> for Journal {
    fn from_iter<T: IntoIterator<Item = Line>>(lines: T) -> Self {
        let mut journal = Self::default();
        journal.extend(lines);
        journal
    }
}
