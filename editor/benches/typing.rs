//! Times the editor's real frames, without a window. Run it with
//! `cargo bench --bench typing`.
//!
//! A frame is egui's layout and tessellation; only the upload to the graphics card is missing.
//! Frames follow one another as soon as the editor asks for one.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use egui::{
    Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2,
};
use evc_editor::{Editor, Options};
use evc_testing::timing::{TYPED, large_set, pause_after, report};
use evc_ui::App;

/// As in the `evc` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    Window::open(&evc_testing::repository().join("cards.evc")).type_rows("cards.evc");
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("cards.evc"), large_set(48)).expect("room for the set");
    let mut window = Window::open(folder.path());
    window.type_rows("10,080 cards");
    window.run_until(|editor| !editor.is_busy());
    let times = (0..100).map(|_| window.scroll());
    report(
        "10,080 cards: a frame that scrolls the list",
        times.collect(),
    );
    window.frame(vec![command(Key::Num2)]);
    let times = (0..100).map(|_| window.scroll());
    report(
        "10,080 cards: a frame that scrolls the gallery",
        times.collect(),
    );
}

fn key(key: Key) -> Event {
    pressed(key, Modifiers::NONE)
}

fn command(key: Key) -> Event {
    pressed(key, Modifiers::COMMAND | Modifiers::CTRL)
}

fn pressed(key: Key, modifiers: Modifiers) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    }
}

struct Window {
    context: Context,
    editor: Editor,
    opened: Instant,
    /// A message for each frame that is asked for at once.
    wishes: Receiver<()>,
}

impl Window {
    fn open(game: &Path) -> Self {
        let mut options = Options::new(game.to_owned(), Arc::new(evc_testing::Shelf::default()));
        options.state_folder = None;
        let context = Context::default();
        let (wish, wishes) = channel();
        context.set_request_repaint_callback(move |request| {
            if request.delay.is_zero() {
                let _ = wish.send(());
            }
        });
        let mut window = Self {
            wishes,
            editor: Editor::new(&context, options),
            context,
            opened: Instant::now(),
        };
        window.frame(Vec::new());
        window.run_until(|editor| !editor.is_busy());
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let start = Instant::now();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 800.0))),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.editor.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(
            self.context
                .tessellate(output.shapes, output.pixels_per_point),
        );
        start.elapsed()
    }

    fn run_until(&mut self, is_done: fn(&Editor) -> bool) {
        while !is_done(&self.editor) {
            let _ = self.wishes.recv_timeout(Duration::from_secs(1));
            self.wishes.try_iter().for_each(drop);
            self.frame(Vec::new());
        }
    }

    /// Clicks into the first card's source, and begins a row at its end.
    fn begin_row(&mut self) {
        let pos = pos2(700.0, 150.0);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
            self.frame(vec![
                Event::PointerMoved(pos),
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                },
            ]);
        }
        for event in [
            command(Key::End),
            key(Key::ArrowLeft),
            key(Key::ArrowLeft),
            key(Key::Enter),
        ] {
            self.frame(vec![event]);
        }
        self.run_until(Editor::is_up_to_date);
    }

    fn type_rows(&mut self, set: &str) {
        self.begin_row();
        let times = TYPED.chars().map(|letter| self.type_letter(letter));
        report(
            &format!("{set}: a letter of an ability, to errors and face"),
            times.collect(),
        );
        self.frame(vec![key(Key::Enter)]);
        self.frame(vec![Event::Paste("text \"\"".into())]);
        self.frame(vec![key(Key::ArrowLeft)]);
        let times = TYPED.chars().map(|letter| self.type_letter(letter));
        report(
            &format!("{set}: a letter of card text, which redraws the face"),
            times.collect(),
        );
    }

    /// Gives the time until all in view is up to date. In the pause after it, the link goes on.
    fn type_letter(&mut self, letter: char) -> Duration {
        let start = Instant::now();
        self.frame(vec![Event::Text(letter.into())]);
        assert!(
            !self.editor.is_up_to_date(),
            "the letter did not reach the source"
        );
        self.run_until(Editor::is_up_to_date);
        let time = start.elapsed();
        while let Some(rest) = (time + pause_after(letter)).checked_sub(start.elapsed()) {
            if self.wishes.recv_timeout(rest).is_ok() {
                self.wishes.try_iter().for_each(drop);
                self.frame(Vec::new());
            }
        }
        time
    }

    fn scroll(&mut self) -> Duration {
        let wheel = Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, -300.0),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        };
        let time = self.frame(vec![Event::PointerMoved(pos2(120.0, 400.0)), wheel]);
        std::thread::sleep(Duration::from_millis(16));
        time
    }
}
