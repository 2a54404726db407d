//! A deck's cards as bars, by their cost or another number.

use std::collections::BTreeMap;

use egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use crate::theme::{SMALL, palette};

/// A curve with a wider range has no bars for the values that no card has.
const MAX_BARS: i64 = 16;

/// `tally` says how many cards have each value.
pub fn curve(ui: &mut Ui, tally: &BTreeMap<i64, usize>, height: f32) {
    let mut bars = tally.clone();
    if let (Some(&low), Some(&high)) = (tally.keys().next(), tally.keys().next_back())
        && high.saturating_sub(low) < MAX_BARS
    {
        for value in low..high {
            bars.entry(value).or_default();
        }
    }
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| {
        let bars: Vec<String> = tally
            .iter()
            .map(|(value, count)| format!("{count} at {value}"))
            .collect();
        egui::WidgetInfo::labeled(
            egui::Role::Image,
            true,
            format!("Curve: {}", bars.join(", ")),
        )
    });
    let (colours, font) = (palette(ui), FontId::proportional(SMALL));
    let floor = rect.bottom() - 20.0;
    let (step, tallest) = (
        rect.width() / bars.len().max(5) as f32,
        tally.values().max().unwrap_or(&1),
    );
    ui.painter()
        .hline(rect.x_range(), floor, (1.0, colours.border));
    for (index, (value, count)) in bars.iter().enumerate() {
        let middle = rect.left() + step * (index as f32 + 0.5);
        let top = floor - (floor - rect.top() - 18.0) * *count as f32 / *tallest as f32;
        let bar = Rect::from_x_y_ranges(middle - step * 0.36..=middle + step * 0.36, top..=floor);
        let corners = egui::CornerRadius {
            nw: 4,
            ne: 4,
            sw: 0,
            se: 0,
        };
        ui.painter().rect_filled(bar, corners, colours.accent);
        ui.painter().text(
            pos2(middle, floor + 4.0),
            Align2::CENTER_TOP,
            value,
            font.clone(),
            colours.weak,
        );
        if *count > 0 {
            ui.painter().text(
                pos2(middle, top - 2.0),
                Align2::CENTER_BOTTOM,
                count,
                font.clone(),
                colours.text,
            );
        }
    }
}
