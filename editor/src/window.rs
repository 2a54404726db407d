//! The native window.

use crate::{Editor, Options};

const NO_DISPLAY: &str = "there is no display to open the editor on\n\
    Run it on a desktop, or over `ssh -X`. Without one, edit the files as text and run `evc check`.";

/// Returns when the window has been closed. The error says why none can be opened.
pub fn open_window(options: Options) -> Result<(), String> {
    if lacks_display() {
        return Err(NO_DISPLAY.into());
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title("evc")
        .with_app_id("evc")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([960.0, 600.0]);
    let window = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| -> Result<Box<dyn eframe::App>, _> {
        Ok(Box::new(Editor::new(&context.egui_ctx, options)))
    };
    eframe::run_native("evc", window, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => NO_DISPLAY.into(),
        other => format!("cannot open a window, which needs OpenGL: {other}"),
    })
}

fn lacks_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    needs_server
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
}

impl eframe::App for Editor {
    /// This runs while the window is hidden too, and it may be closed then.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
