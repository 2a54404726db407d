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
    (
        "1 to 9",
        "Take or pick the option with that number, or type an amount",
    ),
    ("Arrows, Enter", "Go from card to card, and take one"),
    ("E", "End the turn, pass, or confirm your picks"),
    ("H", "Ask for a hint, and then take it"),
    (
        "Backspace",
        "Put back a pick, or a move that you have only begun",
    ),
    ("Space", "Skip to the end of what is being shown"),
    ("Escape", "Close a pile, stop aiming, or open the menu"),
];

/// The key of the option at this place, if it has one.
pub fn name_of(place: usize) -> Option<&'static str> {
    DIGITS.get(place).map(|key| key.name())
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

pub fn pressed_place(context: &Context) -> Option<usize> {
    DIGITS.iter().position(|&key| is_pressed(context, key))
}

/// No widget has the keyboard.
pub fn is_free(context: &Context) -> bool {
    context.memory(|memory| memory.focused().is_none())
}

/// While nothing has the keyboard, an arrow gives it to this widget.
pub fn catch_first_arrow(response: &Response) {
    let context = &response.ctx;
    if is_free(context) && ARROWS.iter().any(|&key| is_pressed(context, key)) {
        response.request_focus();
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}
