//! Edits a part of a file as text: coloured, numbered, completed, and with its problems underlined.

use std::ops::Range;
use std::path::Path;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Color32, Event, EventFilter, Frame, Id, Key, Margin, Rect, Shape, TextBuffer, TextEdit,
    TextFormat, TextStyle, Ui,
};
use evc_assist::Vocabulary;
use evc_ui::theme::palette;

use super::code_marks::{Places, paint_line_numbers, underline_problems};
use super::completion::CompletionPopup;
use super::marks;
use crate::project::{Anchor, Project};

pub const LINE_HEIGHT: f32 = 20.0;
const INDENT: &str = "  ";

#[derive(Default)]
pub struct CodeEditor {
    pub completion: CompletionPopup,
    /// A place that was jumped to. It stays marked until the designer goes on.
    marked: Option<Anchor>,
    must_scroll: bool,
    /// Where the cursor goes in the next frame.
    cursor: Option<Anchor>,
    must_focus: bool,
}

/// What is being edited.
pub struct Excerpt<'a> {
    pub id: Id,
    pub name: &'a str,
    pub path: &'a Path,
    pub range: Range<usize>,
    pub least_rows: usize,
}

impl CodeEditor {
    pub fn reveal(&mut self, place: Anchor) {
        (self.marked, self.must_scroll) = (Some(place), true);
    }

    /// At the end of the place.
    pub fn put_cursor(&mut self, place: Anchor) {
        self.cursor = Some(place);
    }

    pub fn ui(&mut self, ui: &mut Ui, project: &mut Project, excerpt: &Excerpt<'_>) {
        let Some(document) = project.document(excerpt.path) else {
            return;
        };
        let mut text = document.text()[excerpt.range.clone()].to_owned();
        let first_line = document.line_at(excerpt.range.start);
        let vocabulary = project
            .vocabulary()
            .filter(|_| document.is_source())
            .cloned();
        let is_writable = project.is_writable(excerpt.path);
        if let Some(place) = self
            .cursor
            .take()
            .and_then(|place| excerpt.part(project, &place))
        {
            set_cursor(ui, excerpt.id, &text, place.end);
        }
        if std::mem::take(&mut self.must_focus) {
            ui.memory_mut(|memory| memory.request_focus(excerpt.id));
        }
        if ui.memory(|memory| memory.has_focus(excerpt.id)) && is_writable {
            if let Some(cursor) = self.completion.take_keys(ui, &mut text) {
                set_cursor(ui, excerpt.id, &text, cursor);
            }
            indent_as_typed(ui, excerpt.id, &mut text);
        }
        let digits = (first_line + text.matches('\n').count()).ilog10() + 1;
        let gutter = 22.0 + 7.0 * digits.max(2) as f32;
        let colours = palette(ui);
        let frame = colours.sheet().fill(colours.field).inner_margin(Margin {
            left: gutter as i8,
            ..Margin::same(10)
        });
        let shown = frame.show(ui, |ui| {
            let highlight = ui.painter().add(Shape::Noop);
            (
                Self::text_edit(ui, excerpt, &mut text, vocabulary.as_ref(), is_writable),
                highlight,
            )
        });
        let (output, highlight) = shown.inner;
        if output.response.changed() || output.response.clicked() {
            self.marked = None;
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            output.response.surrender_focus();
        }
        paint_line_numbers(ui, &output, first_line);
        let places = Places {
            output: &output,
            text: &text,
        };
        if let Some(marked) = self
            .marked
            .as_ref()
            .and_then(|place| excerpt.part(project, place))
        {
            let row = places.rect_at(marked.start).y_range();
            let row = Rect::from_x_y_ranges(shown.response.rect.shrink(1.0).x_range(), row);
            ui.painter()
                .set(highlight, Shape::rect_filled(row, 0, colours.selected));
            if std::mem::take(&mut self.must_scroll) {
                ui.scroll_to_rect_animation(
                    row,
                    Some(Align::Center),
                    egui::style::ScrollAnimation::none(),
                );
            }
        }
        underline_problems(ui, project, excerpt, &places);
        if let Some(vocabulary) = vocabulary.filter(|_| is_writable)
            && let Some(cursor) = self.completion.ui(ui, &output, &mut text, &vocabulary)
        {
            set_cursor(ui, excerpt.id, &text, cursor);
            self.must_focus = true;
        }
        text.retain(|character| character != '\r');
        project.type_over("the typing", excerpt.path, excerpt.range.clone(), &text);
    }

    fn text_edit(
        ui: &mut Ui,
        excerpt: &Excerpt<'_>,
        text: &mut String,
        vocabulary: Option<&Vocabulary>,
        is_writable: bool,
    ) -> TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = coloured(ui, text.as_str(), vocabulary);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let fixed = text.clone();
        let mut fixed = fixed.as_str();
        let buffer: &mut dyn TextBuffer = if is_writable { text } else { &mut fixed };
        let keys = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            // Or else letters that come in one frame with it would be lost.
            escape: true,
        };
        let edit = TextEdit::multiline(buffer)
            .id(excerpt.id)
            .font(TextStyle::Monospace);
        let edit = edit
            .frame(Frame::NONE)
            .event_filter(keys)
            .layouter(&mut layouter);
        let edit = edit
            .desired_width(f32::INFINITY)
            .desired_rows(excerpt.least_rows);
        ui.name_inputs(excerpt.name, |ui| edit.show(ui))
    }
}

impl Excerpt<'_> {
    /// The place as a range of the excerpt, if it begins in it.
    fn part(&self, project: &Project, place: &Anchor) -> Option<Range<usize>> {
        let (_, range) = project.locate(place).filter(|_| place.path == self.path)?;
        let start = range.start.checked_sub(self.range.start)?;
        (start <= self.range.len()).then(|| start..range.end.min(self.range.end) - self.range.start)
    }
}

fn coloured(ui: &Ui, text: &str, vocabulary: Option<&Vocabulary>) -> LayoutJob {
    let (colours, font) = (palette(ui), TextStyle::Monospace.resolve(ui.style()));
    let format = |colour: Color32| TextFormat {
        line_height: Some(LINE_HEIGHT),
        valign: Align::Center,
        ..TextFormat::simple(font.clone(), colour)
    };
    let mut job = LayoutJob {
        keep_trailing_whitespace: true,
        ..LayoutJob::default()
    };
    let mut done = 0;
    for (range, class) in vocabulary.map(|v| v.highlight(text)).unwrap_or_default() {
        if done < range.start {
            job.append(&text[done..range.start], 0.0, format(colours.text));
        }
        done = range.end;
        job.append(
            &text[range],
            0.0,
            format(marks::class_colour(colours, class)),
        );
    }
    job.append(&text[done..], 0.0, format(colours.text));
    for section in &mut job.sections {
        section.wrap_indent = font.size * 2.4;
    }
    job
}

/// In bytes.
pub fn cursor_of(range: CCursorRange, text: &str) -> usize {
    let found = text.char_indices().nth(range.primary.index.0);
    found.map_or(text.len(), |(at, _)| at)
}

fn set_cursor(ui: &Ui, id: Id, text: &str, offset: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::one(char_cursor(text, offset))));
    state.store(ui.ctx(), id);
}

pub fn char_cursor(text: &str, offset: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(offset)].chars().count())
}

/// A new row is indented as the last, or deeper after a brace, and a closing brace goes back out.
fn indent_as_typed(ui: &Ui, id: Id, text: &mut String) {
    let range = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let cursor = range.map_or(text.len(), |range| cursor_of(range, text));
    let row = text[..cursor].rsplit('\n').next().unwrap_or_default();
    let indentation = &row[..row.len() - row.trim_start().len()];
    let deeper = if row.trim_end().ends_with('{') {
        INDENT
    } else {
        ""
    };
    let may_go_out =
        row == indentation && row.ends_with(INDENT) && range.is_some_and(|r| r.is_empty());
    let mut goes_out = false;
    ui.input_mut(|input| {
        for event in &mut input.events {
            match event {
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } if modifiers.is_none() => match key {
                    Key::Enter => *event = Event::Paste(format!("\n{indentation}{deeper}")),
                    Key::Tab => *event = Event::Paste(INDENT.into()),
                    _ => {}
                },
                Event::Text(typed) => goes_out |= may_go_out && typed == "}",
                _ => {}
            }
        }
    });
    if goes_out {
        text.replace_range(cursor - INDENT.len()..cursor, "");
        set_cursor(ui, id, text, cursor - INDENT.len());
    }
}
