//! The open decision of a playtest, or how the game has ended.

use egui::{Button, Color32, Id, ScrollArea, TextWrapMode, Ui};
use evc_terms::names::{capitalised, listed};
use evc_terms::sentence::Voice;
use evc_ui::NumberField;
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};
use evc_vm::stage::{Picks, Results, Standing, Verdict};

use super::board::seat_name;
use super::desk::Desk;
use crate::playtest::{Question, Stage};

const RANGE_WIDTH: f32 = 200.0;

/// Takes or picks an option as its button would, in the next frame.
pub fn point_at(ui: &Ui, option: usize) {
    ui.data_mut(|data| data.insert_temp(Id::unique("pointed option"), option));
    ui.ctx().request_repaint();
}

pub fn ui(ui: &mut Ui, desk: &mut Desk, stage: &Stage) {
    let pointed = ui.data_mut(|data| data.remove_temp::<usize>(Id::unique("pointed option")));
    if let Some(results) = &stage.results {
        return ending(ui, results);
    }
    let Some(question) = &stage.question else {
        return;
    };
    // What is picked or typed belongs to this very question.
    let labels = Vec::from_iter(question.options.iter().map(|option| &option.label));
    let id = Id::unique(("decision", desk.playtest.cursor(), &question.prompt, labels));
    let is_same_sort = |kept: &(Option<Picks>, Option<Picks>)| kept.0 == question.picks;
    let kept = ui.data(|data| data.get_temp(id)).filter(is_same_sort);
    let mut picks = kept.map_or_else(|| question.picks.clone(), |(_, picks)| picks);
    let (colours, mut answer) = (palette(ui), None);
    colours
        .sheet()
        .stroke((1.0, colours.accent))
        .show(ui, |ui| {
            ui.take_available_space();
            ui.spacing_mut().interact_size.y = 18.0;
            answer = heading(ui, question, picks.as_ref());
            ui.spacing_mut().interact_size.y = 26.0;
            let scroll = ScrollArea::vertical().min_scrolled_height(0.0);
            scroll.auto_shrink(false).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    let chosen = match &mut picks {
                        Some(picks) => return pick_buttons(ui, question, picks),
                        None => options(ui, question, id),
                    };
                    answer = chosen.map(|option| vec![option]);
                });
            });
        });
    match (
        pointed.filter(|&it| it < question.options.len()),
        &mut picks,
    ) {
        (Some(option), Some(picks)) => picks.toggle(option),
        (Some(option), None) => answer = Some(vec![option]),
        (None, _) => {}
    }
    if let Some(answer) = answer.filter(|_| !desk.playtest.is_busy()) {
        let choices = answer
            .iter()
            .map(|&option| question.options[option].clone());
        desk.playtest.choose(question.seat, choices.collect());
        picks.clone_from(&question.picks);
    }
    ui.data_mut(|data| data.insert_temp(id, (question.picks.clone(), picks)));
}

/// Gives the picks once they are confirmed.
fn heading(ui: &mut Ui, question: &Question, picks: Option<&Picks>) -> Option<Vec<usize>> {
    let mut confirmed = None;
    let confirm = |ui: &mut Ui| {
        let Some(picks) = picks else { return };
        let whole = picks.answer(&question.order);
        ui.spacing_mut().button_padding.y = 1.0;
        if widgets::primary(ui, whole.is_some(), "Confirm").clicked() {
            confirmed = whole;
        }
        ui.weak(match picks.is_order() {
            true => "Click them in order".to_owned(),
            false => format!("Pick {}", picks.wanted()),
        });
    };
    widgets::bar(ui, confirm, |ui| {
        ui.label(widgets::strong(&seat_name(question.seat)).color(palette(ui).accent));
        ui.add(egui::Label::new(&question.prompt).truncate());
    });
    confirmed
}

fn button(label: &str) -> Button<'_> {
    Button::new(capitalised(label)).wrap_mode(TextWrapMode::Extend)
}

/// Gives the one that is taken.
fn options(ui: &mut Ui, question: &Question, id: Id) -> Option<usize> {
    let mut chosen = None;
    let label = |option: usize| capitalised(&question.options[option].label);
    for &option in &question.order {
        let choice = &question.options[option];
        match question
            .ranges
            .iter()
            .find(|it| it.options().contains(&option))
        {
            Some(range) if option == range.first_option => {
                let field = NumberField {
                    id: id.with(option),
                    name: &format!("Number to {}", range.action),
                    from: range.from,
                    to: range.to,
                    step: range.step,
                    width: RANGE_WIDTH,
                    catches_digits: false,
                };
                let number = field.show(ui, |number| label(range.option_for(number)));
                chosen = chosen.or(number.map(|number| range.option_for(number)));
            }
            Some(_) => {}
            None => {
                let button = match choice.passes {
                    true => button(&choice.label).fill(Color32::TRANSPARENT),
                    false => button(&choice.label),
                };
                chosen = chosen.or(ui.add(button).clicked().then_some(option));
            }
        }
    }
    chosen
}

fn pick_buttons(ui: &mut Ui, question: &Question, picks: &mut Picks) {
    for &option in question
        .order
        .iter()
        .filter(|&&it| !question.options[it].passes)
    {
        let (label, count) = (&question.options[option].label, picks.count_of(option));
        let words = match picks.picked().iter().position(|&other| other == option) {
            Some(place) if picks.is_order() => format!("{}. {label}", place + 1),
            Some(_) if count > 1 => format!("{label} ×{count}"),
            _ => label.clone(),
        };
        let is_enabled = count > 0 || picks.can_add(option);
        let response = ui.add_enabled(is_enabled, button(&words).selected(count > 0));
        if response.clicked() {
            picks.toggle(option);
        }
    }
}

fn ending(ui: &mut Ui, results: &Results) {
    let (colours, voice) = (palette(ui), Voice::default());
    let (icon, colour) = match results.verdict {
        Verdict::Won(_) | Verdict::Shared(_) => (Icon::Trophy, colours.good),
        Verdict::Faulty(_) => (Icon::CircleX, colours.error),
        Verdict::Drawn | Verdict::Lost => (Icon::Scale, colours.weak),
    };
    let mut lines = vec![format!("{}.", results.summary(&voice))];
    let scored = |it: &Standing| Some(format!("{} for {}", it.score?, it.who(&voice)));
    let scores = Vec::from_iter(results.standings.iter().filter_map(scored));
    lines.extend((!scores.is_empty()).then(|| format!("Final score: {}.", listed(&scores, "and"))));
    lines.extend(results.tie_break.iter().map(|it| it.words(&voice)));
    widgets::notice(ui, icon, colour, &lines.join("\n"));
}
