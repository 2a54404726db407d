//! Opens the windows. Each call returns when its window has been closed.

use evc_editor::Editor;
use evc_player::window::App;
pub use evc_ui::has_display;
use evc_ui::{Window, open_window};

use crate::failure::Failure;

pub fn open_editor(options: evc_editor::Options) -> Result<(), Failure> {
    let window = Window {
        title: "evc",
        subject: "the editor",
        without_display: "edit the files as text and run `evc check`",
    };
    open_window(&window, |context| Editor::new(context, options)).map_err(Failure::wrong_call)
}

pub fn open_table(options: evc_player::window::Options) -> Result<(), Failure> {
    let title = options.title().to_owned();
    let window = Window {
        title: &title,
        subject: "the table",
        without_display: "play with `evc play --terminal`",
    };
    open_window(&window, |context| App::new(context, options)).map_err(Failure::wrong_call)
}
