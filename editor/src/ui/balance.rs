//! What the selected card does for the chance of winning, with its interval.

use egui::{Align2, Color32, FontId, Rect, RichText, Sense, Ui, pos2, vec2};
use evc_lab::{CardFigures, Effect};
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use super::desk::Desk;

const GAMES: [(u64, &str); 3] = [
    (2_000, "2,000 games"),
    (20_000, "20,000"),
    (200_000, "200,000"),
];
const METHOD: &str = "Percentage points that one copy adds to the chance of winning, in place of an \
                      average card, when greedy agents play. The interval is of 95%.";

pub fn ui(ui: &mut Ui, desk: &mut Desk) {
    let balance = &mut desk.balance;
    widgets::section(ui, "Balance");
    if !balance.is_on {
        let button = widgets::button_if(
            ui,
            desk.project.game().is_some(),
            Icon::Scale,
            "Measure this card",
        );
        balance.is_on = button
            .on_hover_text("Plays thousands of games, and again after each edit")
            .clicked();
        return;
    }
    ui.scope(|ui| {
        if balance.progress().is_some() {
            ui.multiply_opacity(0.5);
        }
        match &balance.outcome {
            Some(Ok(figures)) => show_figures(ui, figures, balance.earlier),
            Some(Err(cause)) => drop(ui.label(widgets::message(cause, 12.5, palette(ui).weak))),
            None => drop(ui.weak("Playing…")),
        }
    });
    let progress = balance.progress();
    let mut is_stopped = false;
    let stop = |ui: &mut Ui| is_stopped = widgets::tool(ui, Icon::X, "Stop measuring").clicked();
    widgets::bar(ui, stop, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::choice(ui, &mut balance.games, &GAMES);
    });
    if let Some(progress) = progress {
        widgets::progress_bar(ui, progress, ui.available_width());
    }
    if is_stopped {
        balance.stop();
    }
}

fn show_figures(ui: &mut Ui, figures: &CardFigures, earlier: Option<Effect>) {
    let (colours, effect) = (palette(ui), figures.effect);
    let (verdict, colour) = match effect.effect > 0.0 {
        _ if !effect.is_clear() => ("Not clearly off the average", colours.accent),
        true => ("Stronger than the average", colours.good),
        false => ("Weaker than the average", colours.warning),
    };
    ui.horizontal(|ui| {
        let points =
            RichText::new(format!("{:+.1}", effect.effect * 100.0)).font(theme::strong(24.0));
        ui.label(points.color(colour)).on_hover_text(METHOD);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(verdict).size(12.5));
            let (low, high) = (effect.low * 100.0, effect.high * 100.0);
            widgets::caption(ui, &format!("{low:+.1} to {high:+.1} points of win chance"));
        });
    });
    intervals(ui, effect, earlier, colour);
    if let Some(earlier) = earlier {
        widgets::caption(ui, &format!("Before the edit: {earlier}"));
    }
    let rates = [
        ("in the deck", figures.in_deck),
        ("drawn", figures.drawn),
        ("played", figures.played),
    ];
    for (when, rate) in rates
        .into_iter()
        .filter_map(|(when, rate)| Some((when, rate?)))
    {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 12.0));
        let [rate, low, high] = [rate.rate, rate.low, rate.high].map(|share| share * 100.0);
        let (font, text) = (
            FontId::proportional(12.0),
            format!("{rate:.0}% ({low:.0} to {high:.0})"),
        );
        widgets::paint_line(
            ui,
            row,
            &format!("Wins when {when}"),
            font.clone(),
            colours.weak,
        );
        ui.painter().text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            text,
            font,
            colours.text,
        );
    }
}

/// On one scale, with the average card in the middle.
fn intervals(ui: &mut Ui, effect: Effect, earlier: Option<Effect>, colour: Color32) {
    let colours = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let bounds = [Some(effect), earlier]
        .into_iter()
        .flatten()
        .flat_map(|e| [e.low, e.high]);
    let reach = bounds.fold(0.05, |reach: f64, bound| reach.max(bound.abs() * 1.15));
    let x = |chance: f64| rect.center().x + (chance / reach) as f32 * rect.width() / 2.0;
    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, colours.desk);
    painter.vline(x(0.0), rect.y_range(), (1.0, colours.weak));
    let draw = |effect: Effect, y: f32, colour: Color32| {
        let bar = Rect::from_x_y_ranges(x(effect.low)..=x(effect.high), y - 2.0..=y + 2.0);
        painter.rect_filled(bar, 2, colour.gamma_multiply(0.6));
        painter.circle_filled(pos2(x(effect.effect), y), 3.5, colour);
    };
    match earlier {
        Some(earlier) => {
            draw(effect, rect.center().y - 5.0, colour);
            draw(earlier, rect.center().y + 5.0, colours.weak);
        }
        None => draw(effect, rect.center().y, colour),
    }
}
