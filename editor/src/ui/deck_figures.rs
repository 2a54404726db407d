//! Whether a deck is legal, its curve, and what it is made of.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Ui, vec2};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use crate::project::Game;
use crate::project::catalogue::Value;
use crate::project::deck::DeckSummary;

#[derive(Default)]
pub struct DeckFigures {
    /// The attribute that the curve is of, if the designer has chosen one.
    curve: Option<String>,
}

impl DeckFigures {
    pub fn ui(&mut self, ui: &mut Ui, deck: &DeckSummary, game: &Game) {
        let colours = palette(ui);
        widgets::section(ui, "Legality");
        if deck.is_legal() {
            widgets::notice(ui, Icon::CircleCheck, colours.good, "This deck is legal.");
        }
        for problem in deck.problems.iter().take(20) {
            match problem.is_warning {
                true => widgets::notice(ui, Icon::TriangleAlert, colours.warning, &problem.message),
                false => widgets::notice(ui, Icon::CircleX, colours.error, &problem.message),
            }
        }
        if !deck.sideboard.is_empty() {
            widgets::section(ui, "Sideboard");
            for (name, copies) in &deck.sideboard {
                ui.label(format!("{copies} {name}"));
            }
        }
        let numeric: Vec<_> = game
            .catalogue
            .facets()
            .filter(|(_, facet)| facet.is_numeric())
            .collect();
        let chosen = numeric.iter().min_by_key(|(_, f)| {
            (
                Some(&f.name) != self.curve.as_ref(),
                !f.is_cost,
                f.values.len() > 20,
            )
        });
        if let Some(&(index, facet)) = chosen {
            widgets::section(ui, &format!("{} curve", facet.title));
            let numbers = deck
                .tally(game, index)
                .into_iter()
                .filter_map(|(value, count)| match value {
                    Value::Number(number) => Some((number, count)),
                    Value::Word(..) => None,
                });
            evc_ui::curve(ui, &numbers.collect(), 130.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (_, other) in numeric
                    .iter()
                    .filter(|(_, f)| f.values.len() <= 20 || f.is_cost)
                {
                    if widgets::chip(ui, other.name == facet.name, &other.title).clicked() {
                        self.curve = Some(other.name.clone());
                    }
                }
            });
        }
        for (index, facet) in game
            .catalogue
            .facets()
            .filter(|(_, f)| !f.is_numeric() && f.values.len() > 1)
        {
            let tally = deck.tally(game, index);
            if !tally.is_empty() {
                widgets::section(ui, &facet.title);
                shares(ui, &tally, deck.size(), game);
            }
        }
    }
}

fn shares(ui: &mut Ui, tally: &BTreeMap<Value, usize>, size: usize, game: &Game) {
    let (colours, font) = (palette(ui), FontId::proportional(12.0));
    for (value, count) in tally {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 14.0));
        let (name, rest) = row.split_left_right_at_fraction(0.34);
        widgets::paint_line(ui, name, &value.to_string(), font.clone(), colours.text);
        let track = rest.with_max_x(rest.right() - 30.0).shrink2(vec2(0.0, 4.0));
        let [red, green, blue] = game.renderer.colour(&value.to_string());
        let share = track.with_max_x(track.left() + track.width() * *count as f32 / size as f32);
        ui.painter().rect_filled(track, 3, colours.raised);
        ui.painter()
            .rect_filled(share, 3, Color32::from_rgb(red, green, blue));
        ui.painter().text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            count,
            font.clone(),
            colours.weak,
        );
    }
}
