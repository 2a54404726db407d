//! Short news at the top of the window, which goes away by itself.

use std::time::Duration;

use egui::{Align2, Area, Color32, Context, Frame, Id, Margin, Order, vec2};
use evc_host::Stopwatch;
use evc_table::window::paint::TARGET;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use crate::campaign::News;

#[derive(Default)]
pub(super) struct Toasts(Vec<Toast>);

struct Toast {
    sort: Sort,
    words: String,
    shown: Stopwatch,
    time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Receipt,
    Complaint,
    Triumph,
}

impl Toasts {
    pub fn tell(&mut self, words: String) {
        self.add(Sort::Receipt, words, 2);
    }

    pub fn complain(&mut self, words: String) {
        let seconds = 3 + words.len() as u64 / 20;
        self.add(Sort::Complaint, words, seconds);
    }

    pub fn announce(&mut self, news: &[News]) {
        for news in news {
            match news {
                News::Achievement(name) => {
                    self.add(Sort::Triumph, format!("Achievement earned: {name}"), 7)
                }
                News::Goal(words) => self.add(Sort::Triumph, format!("Goal met: {words}"), 4),
                News::Tip(_) => {}
            }
        }
    }

    /// The answer to one click replaces that to the last.
    fn add(&mut self, sort: Sort, words: String, seconds: u64) {
        self.0.retain(|toast| toast.sort == Sort::Triumph);
        self.0.push(Toast {
            sort,
            words,
            shown: Stopwatch::start(),
            time: Duration::from_secs(seconds),
        });
    }

    pub fn show(&mut self, context: &Context) {
        self.0.retain(|toast| toast.shown.elapsed() < toast.time);
        for (index, toast) in self.0.iter().enumerate() {
            context.request_repaint_after(toast.time.saturating_sub(toast.shown.elapsed()));
            let area = Area::new(Id::unique(("toast", &toast.words))).order(Order::Tooltip);
            let area = area.anchor(Align2::CENTER_TOP, vec2(0.0, 62.0 + 48.0 * index as f32));
            area.interactable(false).show(context, |ui| {
                let (icon, colour): (Icon, Color32) = match toast.sort {
                    Sort::Receipt => (Icon::CircleCheck, palette(ui).good),
                    Sort::Complaint => (Icon::TriangleAlert, palette(ui).error),
                    Sort::Triumph => (Icon::Trophy, TARGET),
                };
                let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(16, 11));
                frame
                    .corner_radius(12)
                    .stroke((1.5, colour))
                    .show(ui, |ui| {
                        ui.set_max_width(620.0);
                        widgets::with_icon(ui, icon, colour, |ui| {
                            drop(ui.label(widgets::strong(&toast.words)))
                        });
                    });
            });
        }
    }
}
