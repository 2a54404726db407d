//! What is painted around and under the source: line numbers, and the underlines of problems.

use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};
use evc_ui::theme::{SMALL, palette};

use super::code::{Excerpt, LINE_HEIGHT, char_cursor};
use super::marks;
use super::problems;
use crate::project::Project;

pub fn paint_line_numbers(ui: &Ui, output: &TextEditOutput, first_line: usize) {
    let colour = palette(ui).weak.gamma_multiply(0.7);
    let (mut number, mut begins_line) = (first_line, true);
    for row in &output.galley.rows {
        let rect = row.rect().translate(output.galley_pos.to_vec2());
        let at = pos2(output.galley_pos.x - 12.0, rect.center().y);
        if begins_line && ui.clip_rect().y_range().expand(LINE_HEIGHT).contains(at.y) {
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                number,
                FontId::monospace(SMALL),
                colour,
            );
        }
        begins_line = row.ends_with_newline;
        number += usize::from(begins_line);
    }
}

/// Tells where bytes of the text are on the screen.
pub struct Places<'a> {
    pub output: &'a TextEditOutput,
    pub text: &'a str,
}

impl Places<'_> {
    pub fn rect_at(&self, offset: usize) -> Rect {
        let mut cursor = char_cursor(self.text, offset);
        cursor.prefer_next_row = true;
        self.output
            .galley
            .pos_from_cursor(cursor)
            .translate(self.output.galley_pos.to_vec2())
    }

    /// One for each row that the range touches.
    fn rects(&self, range: Range<usize>) -> Vec<Rect> {
        let (first, last) = (self.rect_at(range.start), self.rect_at(range.end));
        let rows = self.output.galley.rows.iter();
        let rows = rows.map(|row| {
            row.rect_without_leading_space()
                .translate(self.output.galley_pos.to_vec2())
        });
        let touched = rows.filter(|row| (first.top()..=last.bottom()).contains(&row.center().y));
        let cut = touched.map(|mut row| {
            if row.y_range().contains(first.center().y) {
                row.min.x = first.left();
            }
            if row.y_range().contains(last.center().y) {
                row.max.x = last.left().max(row.min.x + 7.0);
            }
            row
        });
        cut.collect()
    }
}

pub fn underline_problems(ui: &Ui, project: &Project, excerpt: &Excerpt<'_>, places: &Places<'_>) {
    let mut hovered = Vec::new();
    for (range, problem) in project.problems_in(excerpt.path, &excerpt.range) {
        let stroke = Stroke::new(1.2, marks::severity_colour(palette(ui), problem.severity));
        for rect in places.rects(range.start - excerpt.range.start..range.end - excerpt.range.start)
        {
            let steps = 0..=(rect.width() / 2.5) as usize;
            let wave = steps.map(|step| {
                rect.left_bottom() + vec2(step as f32 * 2.5, -1.0 - (step % 2) as f32 * 2.0)
            });
            ui.painter().line(wave.collect(), stroke);
            hovered.extend(ui.rect_contains_pointer(rect).then_some(problem));
        }
    }
    if !hovered.is_empty() {
        let response = egui::Response::clone(&places.output.response);
        response.on_hover_ui_at_pointer(|ui| hovered.iter().for_each(|p| problems::words(ui, p)));
    }
}
