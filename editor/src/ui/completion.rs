//! The list of words that opens under the cursor. They are looked up on a worker's thread.

use egui::text_edit::TextEditOutput;
use egui::{Area, Event, Frame, Key, Modifiers, Order, Ui, vec2};
use evc_assist::{Completions, Vocabulary};
use evc_host::threads::Worker;
use evc_ui::theme::palette;
use evc_ui::waker;
use evc_ui::widgets;

use super::code::cursor_of;
use super::code_marks::Places;

const SHOWN: usize = 8;

#[derive(Default)]
pub struct CompletionPopup {
    found: Completions,
    chosen: usize,
    /// The text that was last asked about. Until its offers come, the earlier ones stay in view.
    text: String,
    cursor: usize,
    is_asked_for: bool,
    finder: Option<Worker<Question, Completions>>,
    /// Tab was pressed before the offers for the last letter had come.
    takes_first: bool,
}

struct Question {
    vocabulary: Vocabulary,
    text: String,
    cursor: usize,
    is_asked_for: bool,
}

impl Question {
    fn answer(&self) -> Completions {
        let (text, cursor) = (&self.text, self.cursor);
        let found = self.vocabulary.complete(text, cursor);
        let typed = &text[found.range.clone()];
        let has_begun = !typed.is_empty() || text[..cursor].ends_with('"');
        let is_in_word = text[cursor..].starts_with(char::is_alphanumeric);
        let is_done = matches!(&found.offers[..], [only] if only.text == typed);
        match self.is_asked_for || (has_begun && !is_in_word && !is_done) {
            true => found,
            false => Completions::default(),
        }
    }
}

impl CompletionPopup {
    pub fn is_open(&self) -> bool {
        !self.found.offers.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.finder.as_ref().is_some_and(Worker::is_busy)
    }

    fn close(&mut self) {
        (self.found, self.takes_first) = (Completions::default(), false);
        self.finder.iter_mut().for_each(Worker::cancel);
    }

    /// Takes in the offers that have come.
    pub fn poll(&mut self) {
        if let Some(found) = self
            .finder
            .as_mut()
            .and_then(|finder| finder.fresh_replies().pop())
        {
            (self.found, self.chosen) = (found, 0);
        }
    }

    /// Gives the cursor's new place if an offer was taken.
    pub fn take_keys(&mut self, ui: &Ui, text: &mut String) -> Option<usize> {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        self.is_asked_for = pressed(Modifiers::CTRL, Key::Space);
        // Keys that come in one frame with letters were not pressed with this list in view.
        if has_typed(ui) {
            return None;
        }
        if *text != self.text || (self.is_open() && pressed(Modifiers::NONE, Key::Escape)) {
            self.close();
        }
        if self.is_busy() {
            self.takes_first |= self.is_open() && pressed(Modifiers::NONE, Key::Tab);
            return None;
        }
        if std::mem::take(&mut self.takes_first) {
            return self.accept(0, text);
        }
        let offer = self.found.offers.get(self.chosen)?;
        let is_typed_out = offer.text == text.get(self.found.range.clone())?;
        if pressed(Modifiers::NONE, Key::Tab)
            || (!is_typed_out && pressed(Modifiers::NONE, Key::Enter))
        {
            return self.accept(self.chosen, text);
        }
        let count = self.found.offers.len();
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if pressed(Modifiers::NONE, key) {
                self.chosen = (self.chosen + step) % count;
            }
        }
        None
    }

    fn accept(&mut self, index: usize, text: &mut String) -> Option<usize> {
        let found = std::mem::take(&mut self.found);
        let words = &found.offers.get(index)?.text;
        text.replace_range(found.range.clone(), words);
        Some(found.range.start + words.len())
    }

    /// Gives the cursor's new place if an offer was clicked.
    pub fn ui(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        text: &mut String,
        vocabulary: &Vocabulary,
    ) -> Option<usize> {
        let cursor = output.cursor_range.map(|range| cursor_of(range, text));
        let is_asked_for = std::mem::take(&mut self.is_asked_for);
        let goes_on =
            output.response.changed() && (self.is_open() || self.is_busy() || has_typed(ui));
        match cursor {
            Some(cursor) if is_asked_for || goes_on => self.look_up(
                ui,
                Question {
                    vocabulary: vocabulary.clone(),
                    text: text.clone(),
                    cursor,
                    is_asked_for,
                },
            ),
            Some(cursor) if cursor != self.cursor => self.close(),
            _ => {}
        }
        if !self.is_open() || *text != self.text {
            return None;
        }
        let corner = Places { output, text }
            .rect_at(self.found.range.start)
            .left_bottom();
        let area = Area::new(output.response.id.with("completion")).order(Order::Foreground);
        let shown = area
            .fixed_pos(corner + vec2(-14.0, 2.0))
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style())
                    .show(ui, |ui| self.offers(ui))
                    .inner
            });
        if cursor.is_none() && !shown.response.contains_pointer() {
            self.close();
        }
        self.accept(shown.inner.filter(|_| !self.is_busy())?, text)
    }

    fn look_up(&mut self, ui: &Ui, question: Question) {
        (self.text, self.cursor) = (question.text.clone(), question.cursor);
        self.takes_first = false;
        let finder = self.finder.get_or_insert_with(|| {
            Worker::start(&waker(ui.ctx()), |question: Question, outbox| {
                outbox.send(question.answer())
            })
        });
        finder.request(question);
    }

    fn offers(&self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(270.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let first = (self.chosen + 1).saturating_sub(SHOWN);
        let mut clicked = None;
        for (index, offer) in self.found.offers.iter().enumerate().skip(first).take(SHOWN) {
            let note = Some((offer.category.as_str(), palette(ui).weak));
            if widgets::named_row(ui, index == self.chosen, &offer.label, note).clicked() {
                clicked = Some(index);
            }
        }
        if let Some(more) = self
            .found
            .offers
            .len()
            .checked_sub(first + SHOWN)
            .filter(|&more| more > 0)
        {
            ui.add_space(4.0);
            widgets::caption(ui, &format!("  and {more} more"));
        }
        clicked
    }
}

fn has_typed(ui: &Ui) -> bool {
    ui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::Text(_)))
    })
}
