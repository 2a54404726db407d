//! Drives an app through its widgets' names, with no display.
//!
//! It is a crate, and no feature of `evc-ui`, so that the tests rebuild nothing that the command uses.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::time::{Duration, Instant};

use egui::{
    Context, Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, ViewportCommand,
    ViewportEvent, ViewportId,
};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use evc_ui::{App, Framed};

pub struct Sitting<A: App>(Harness<'static, Framed<A>>);

impl<A: App> Sitting<A> {
    pub fn begin(size: [f32; 2], create: impl FnOnce(&Context) -> A) -> Self {
        let builder = Harness::builder().with_size(size);
        let mut sitting = Self(builder.build_eframe(|window| Framed(create(&window.egui_ctx))));
        sitting.settle();
        sitting
    }

    pub fn app(&self) -> &A {
        &self.0.state().0
    }

    pub fn harness(&mut self) -> &mut Harness<'static, impl Sized + use<A>> {
        &mut self.0
    }

    /// Runs frames until no work has been under way for three in a row.
    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        wait_until(|| {
            self.0.step();
            calm_frames = if self.app().is_busy() {
                0
            } else {
                calm_frames + 1
            };
            calm_frames == 3
        });
    }

    /// Of several with that name it is the last, which lies on top.
    fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut found = self.0.query_all_by_label(name);
        let found = found.rfind(|node| node.accesskit_node().role() != Role::Label);
        found
            .unwrap_or_else(|| panic!("there is no widget called `{name}` in {:#?}", self.0.root()))
    }

    pub fn click(&mut self, name: &str) {
        self.widget(name).click();
        self.settle();
    }

    /// The first widget whose name has these words.
    pub fn click_on(&mut self, words: &str) {
        self.0
            .get_all_by_label_contains(words)
            .next()
            .unwrap()
            .click();
        self.settle();
    }

    /// Presses the pointer on one widget, and lets it go over the middle of another.
    pub fn drag(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|name| self.widget(name).rect().center());
        self.drag_between(from, to);
    }

    pub fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.let_go(to);
    }

    /// The first half of a drag.
    pub fn hold(&mut self, from: Pos2, to: Pos2) {
        self.work_button(from, true);
        for step in 1..=6 {
            self.0
                .event(Event::PointerMoved(from.lerp(to, step as f32 / 6.0)));
            self.0.step();
        }
    }

    pub fn let_go(&mut self, at: Pos2) {
        self.work_button(at, false);
        self.settle();
    }

    fn work_button(&mut self, pos: Pos2, pressed: bool) {
        self.0.event(Event::PointerMoved(pos));
        self.0.step();
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.0.step();
    }

    pub fn rect(&self, name: &str) -> Rect {
        self.widget(name).rect()
    }

    pub fn focus(&mut self, name: &str) {
        self.widget(name).focus();
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn replace_text(&mut self, name: &str, text: &str) {
        self.focus(name);
        self.command(Key::A);
        self.type_text(text);
    }

    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    pub fn command(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    pub fn value(&self, name: &str) -> String {
        self.widget(name).value().unwrap_or_default()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Presses the window's own close button, and says whether the app let it close.
    pub fn close(&mut self) -> bool {
        let window = self
            .0
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default();
        window.events.push(ViewportEvent::Close);
        self.0.step();
        let commands = &self.0.output().viewport_output[&ViewportId::ROOT].commands;
        let is_kept_open = commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        !is_kept_open
    }
}

/// The limit only keeps a fault from hanging the suite.
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(
            start.elapsed() < Duration::from_secs(300),
            "the work never ends"
        );
        std::thread::sleep(Duration::from_millis(15));
    }
}
