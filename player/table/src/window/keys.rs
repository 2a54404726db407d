//! The keys of the table. Moving between cards and buttons with the arrows and Tab is egui's own.

use egui::{Context, Key, Modifiers, Response};

const DIGITS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];
const ARROWS: [Key; 4] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

pub const PASS: Key = Key::E;
pub const HINT: Key = Key::H;
pub const TAKE_BACK: Key = Key::Backspace;
pub const SKIP: Key = Key::Space;

pub const HELP: [(&str, &str); 7] = [
    ("1 to 9", "Take the option with that number"),
    ("Arrows, Enter", "Go from card to card, and take one"),
    ("E", "End the turn, or pass"),
    ("H", "Ask for a hint, and then take it"),
    ("Backspace", "Take back a move that you have only begun"),
    ("Space", "Skip to the end of what is being shown"),
    ("Escape", "Close a pile, or open the menu"),
];

/// The key of an option, if it has one.
pub fn name_of(option: usize) -> Option<&'static str> {
    DIGITS.get(option).map(|key| key.name())
}

/// A key that is held down counts once, so that it cannot end several turns.
pub fn is_pressed(context: &Context, wanted: Key) -> bool {
    let is_press = |event: &egui::Event| match *event {
        egui::Event::Key {
            key,
            pressed: true,
            repeat: false,
            modifiers,
            ..
        } => key == wanted && modifiers.matches_logically(Modifiers::NONE),
        _ => false,
    };
    context.input(|input| input.events.iter().any(is_press))
}

pub fn pressed_option(context: &Context) -> Option<usize> {
    DIGITS.iter().position(|&key| is_pressed(context, key))
}

/// While nothing has the keyboard, an arrow gives it to this widget.
pub fn catch_first_arrow(response: &Response) {
    let context = &response.ctx;
    let is_free = context.memory(|memory| memory.focused().is_none());
    if is_free && ARROWS.iter().any(|&key| is_pressed(context, key)) {
        response.request_focus();
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}
