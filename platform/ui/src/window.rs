//! The native window.

use egui::Context;

use crate::App;

pub struct Window<'a> {
    pub title: &'a str,
    /// What is opened, in the middle of a sentence: "the editor".
    pub subject: &'a str,
    /// What can be done instead, as the end of a sentence.
    pub without_display: &'a str,
}

impl Window<'_> {
    fn no_display(&self) -> String {
        format!(
            "there is no display to open {} on\n\
             Run it on a desktop, or over `ssh -X`. Without one, {}.",
            self.subject, self.without_display
        )
    }
}

/// Returns when the window has been closed. The error says why none can be opened.
pub fn open_window<A: App>(
    window: &Window,
    create: impl FnOnce(&Context) -> A,
) -> Result<(), String> {
    if !has_display() {
        return Err(window.no_display());
    }
    let viewport = egui::ViewportBuilder::default()
        .with_title(window.title)
        .with_app_id("evc")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| -> Result<Box<dyn eframe::App>, _> {
        Ok(Box::new(Framed(create(&context.egui_ctx))))
    };
    eframe::run_native("evc", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => window.no_display(),
        other => format!("cannot open a window, which needs OpenGL: {other}"),
    })
}

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    !needs_server
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
}

pub struct Framed<A>(pub A);

impl<A: App> eframe::App for Framed<A> {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.0.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}
