//! The plots of the report's page, as SVG. Their colours come from the page's style sheet.

use super::GameLength;
use super::html::escaped;
use crate::Effect;

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 280.0;
/// The room for labels at the left and at the bottom, and the air at the top.
const LEFT: f64 = 48.0;
const BOTTOM: f64 = 28.0;
const TOP: f64 = 12.0;
/// The size of the plot in a row of the table.
const ROW_WIDTH: f64 = 200.0;

/// A range that begins and ends on a round number.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    /// It holds zero, and all the values.
    fn around(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((0.0f64, 0.0f64), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let steps = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
        let step = steps
            .into_iter()
            .find(|step| (high - low) / step <= 7.0)
            .unwrap_or(1.0);
        let low = (low / step).floor() * step;
        Self {
            low,
            high: ((high / step).ceil() * step).max(low + step),
            step,
        }
    }

    pub fn of_effects(effects: &[(&str, Effect)]) -> Self {
        Self::around(
            effects
                .iter()
                .flat_map(|(_, effect)| [effect.low, effect.high]),
        )
    }

    /// From 0 to 1.
    fn place(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn y(self, value: f64) -> f64 {
        TOP + (1.0 - self.place(value)) * (HEIGHT - TOP - BOTTOM)
    }

    /// A line across the plot at each step, with its number of percentage points.
    fn grid(self, suffix: &str) -> String {
        let steps = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        let line = |index: i64| {
            let value = index as f64 * self.step;
            let (y, points) = (self.y(value), (value * 1000.0).round() / 10.0);
            let class = if index == 0 { "zero" } else { "grid" };
            format!(
                r#"<path class="{class}" d="M{LEFT} {y:.1}H{WIDTH}"/><text x="{}" y="{:.1}" text-anchor="end">{points}{suffix}</text>"#,
                LEFT - 8.0,
                y + 4.0
            )
        };
        steps.map(line).collect()
    }
}

/// The class that gives an effect its colour.
pub(super) fn verdict(effect: Effect) -> &'static str {
    match (effect.is_clear(), effect.effect > 0.0) {
        (false, _) => "unclear",
        (true, true) => "above",
        (true, false) => "below",
    }
}

fn figure(label: &str, body: &str) -> String {
    format!(
        r#"<svg class="plot" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">{body}</svg>"#
    )
}

/// Every card's interval, from left to right.
pub(super) fn ranking(effects: &[(&str, Effect)]) -> String {
    let axis = Axis::of_effects(effects);
    let room = (WIDTH - LEFT) / effects.len() as f64;
    let mut body = axis.grid("");
    for (index, &(name, effect)) in effects.iter().enumerate() {
        let x = LEFT + room * (index as f64 + 0.5);
        let [top, middle, bottom] =
            [effect.high, effect.effect, effect.low].map(|value| axis.y(value));
        body += &format!(
            r#"<g class="{}"><title>{}: {effect}</title><rect class="reach" x="{:.1}" width="{room:.1}" height="{HEIGHT}"/><path d="M{x:.1} {top:.1}V{bottom:.1}"/><circle cx="{x:.1}" cy="{middle:.1}" r="{:.1}"/></g>"#,
            verdict(effect),
            escaped(name),
            x - room / 2.0,
            (room / 2.0).clamp(1.5, 4.0),
        );
    }
    if let [(first, _), .., (last, _)] = effects {
        let y = HEIGHT - 6.0;
        body += &format!(
            r#"<text x="{LEFT}" y="{y}">← {}</text><text x="{WIDTH}" y="{y}" text-anchor="end">{} →</text>"#,
            escaped(first),
            escaped(last)
        );
    }
    figure("Every card with its interval", &body)
}

/// One interval, for a row of the table.
pub(super) fn interval(effect: Effect, axis: Axis) -> String {
    let [zero, low, middle, high] = [0.0, effect.low, effect.effect, effect.high]
        .map(|value| 4.0 + axis.place(value) * (ROW_WIDTH - 8.0));
    format!(
        r#"<svg width="{ROW_WIDTH}" height="28" aria-hidden="true"><path class="zero" d="M{zero:.1} 0V28"/><g class="{}"><path d="M{low:.1} 14H{high:.1}"/><circle cx="{middle:.1}" cy="14" r="3.5"/></g></svg>"#,
        verdict(effect)
    )
}

/// The share of games that had each length. The last bar also holds the rare longer ones.
pub(super) fn lengths(length: &GameLength) -> String {
    let longest = length.games.keys().last().copied().unwrap_or(0);
    let last = longest.min(length.long.saturating_mul(2).max(10));
    let rounds_in_bar = last / 60 + 1;
    let total: f64 = length.games.values().map(|&games| games as f64).sum();
    let mut shares = vec![0.0; (last / rounds_in_bar) as usize + 1];
    for (&rounds, &games) in &length.games {
        shares[(rounds.min(last) / rounds_in_bar) as usize] += games as f64 / total.max(1.0);
    }
    let axis = Axis::around(shares.iter().copied());
    let room = (WIDTH - LEFT) / shares.len().max(12) as f64;
    let mut body = axis.grid("%");
    for (bar, &share) in shares.iter().enumerate() {
        let more = if bar + 1 == shares.len() && last < longest {
            "+"
        } else {
            ""
        };
        let label = format!("{}{more}", bar as u32 * rounds_in_bar);
        let (x, y) = (LEFT + room * bar as f64, axis.y(share));
        body += &format!(
            r#"<rect class="bar" x="{:.1}" y="{y:.1}" width="{:.1}" height="{:.1}"><title>{label} rounds: {:.1}%</title></rect>"#,
            x + 1.0,
            room - 2.0,
            axis.y(0.0) - y,
            share * 100.0
        );
        if (shares.len() - 1 - bar).is_multiple_of(shares.len().div_ceil(30)) {
            body += &format!(
                r#"<text x="{:.1}" y="{}" text-anchor="middle">{label}</text>"#,
                x + room / 2.0,
                HEIGHT - 10.0
            );
        }
    }
    figure("How many rounds the games lasted", &body)
}
