//! The deck builder.

use std::path::Path;

use egui::{CentralPanel, Color32, ComboBox, Id, RichText, ScrollArea, Sense, Ui, vec2};
use evc_terms::names::counted;
use evc_ui::theme::{self, palette};
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::card_list::DraggedCard;
use super::deck_figures::DeckFigures;
use super::desk::Desk;
use super::dialogs::NewDeck;
use crate::project::deck::{DeckSummary, deck_name};

const CARD_WIDTH: f32 = 150.0;

#[derive(Default)]
pub struct Decks {
    figures: DeckFigures,
}

pub fn add_copy(desk: &mut Desk, name: &str) -> Option<()> {
    let copies = summary(desk)?.copies(name);
    desk.project
        .set_copies(desk.deck.as_ref()?, name, copies.saturating_add(1))
}

fn summary(desk: &Desk) -> Option<DeckSummary> {
    let document = desk.project.document(desk.deck.as_ref()?)?;
    Some(DeckSummary::of(document.text(), desk.project.game()?))
}

impl Decks {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if !desk
            .project
            .decks()
            .any(|deck| Some(&deck.path) == desk.deck.as_ref())
        {
            desk.deck = desk.project.decks().next().map(|deck| deck.path.clone());
        }
        let deck = summary(desk).zip(desk.deck.clone());
        if let Some(((deck, _), game)) = deck.as_ref().zip(desk.project.game()) {
            super::panes::side_panel(ui, "deck", 0.24, 260.0..=520.0).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.figures.ui(ui, deck, game));
            });
        }
        let middle =
            CentralPanel::default()
                .frame(palette(ui).middle())
                .show(ui, |ui| match &deck {
                    Some((deck, path)) => {
                        heading(ui, desk, deck, path);
                        ScrollArea::vertical()
                            .auto_shrink(false)
                            .show(ui, |ui| cards(ui, desk, deck, path));
                    }
                    None => no_deck(ui, desk),
                });
        if let Some(card) = middle.response.dnd_release_payload::<DraggedCard>() {
            add_copy(desk, &card.0);
        }
    }
}

fn heading(ui: &mut Ui, desk: &mut Desk, deck: &DeckSummary, path: &Path) {
    ui.horizontal(|ui| {
        let name = RichText::new(deck_name(path)).font(theme::strong(16.0));
        let chooser = ComboBox::from_id_salt("deck")
            .selected_text(name)
            .width(190.0)
            .height(400.0);
        ui.name_inputs("Deck", |ui| {
            chooser.show_ui(ui, |ui| {
                for other in desk.project.decks() {
                    ui.selectable_value(
                        &mut desk.deck,
                        Some(other.path.clone()),
                        deck_name(&other.path),
                    );
                }
            })
        });
        ui.weak(counted(deck.size(), "card"));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::button(ui, Icon::Printer, "Export deck").clicked() {
                desk.ask(Action::Export);
            }
            if widgets::button(ui, Icon::Plus, "New deck").clicked() {
                desk.show(NewDeck::new(None));
            }
            if widgets::tool(ui, Icon::Copy, "Duplicate the deck").clicked() {
                desk.show(NewDeck::new(Some(path.to_owned())));
            }
        });
    });
    formats(ui, desk, deck, path);
    if !desk.project.is_writable(path) {
        let text = "This deck is part of a built-in game. Duplicate it to make your own.";
        widgets::notice(ui, Icon::Lock, palette(ui).weak, text);
    }
    ui.add_space(6.0);
}

fn formats(ui: &mut Ui, desk: &mut Desk, deck: &DeckSummary, path: &Path) {
    let rules = desk.project.game().map(|game| game.rules.deck_rules());
    let Some(formats) = rules.map(|it| &it.formats).filter(|it| !it.is_empty()) else {
        return;
    };
    let mut chosen = None;
    ui.add_enabled_ui(desk.project.is_writable(path), |ui| {
        ui.horizontal_wrapped(|ui| {
            widgets::caption(ui, "Format");
            for (index, format) in formats.iter().enumerate() {
                let is_on = deck.format == Some(index);
                if widgets::chip(ui, is_on, &format.name).clicked() {
                    chosen = Some((!is_on).then(|| format.name.clone()));
                }
            }
        });
    });
    if let Some(format) = chosen {
        desk.project.set_format(path, format.as_deref());
    }
}

fn cards(ui: &mut Ui, desk: &mut Desk, deck: &DeckSummary, path: &Path) {
    let Some(game) = desk.project.game().filter(|_| !deck.cards.is_empty()) else {
        let hint = "Add cards with + in the list, or drag them here.";
        return widgets::nothing_here(ui, Icon::Layers, "This deck is empty", hint);
    };
    let mut cards: Vec<_> = deck.cards.iter().collect();
    cards.sort_by_key(|(name, _)| game.catalogue.cost(name));
    let gap = 12.0;
    let columns = ((ui.available_width() + gap) / (CARD_WIDTH + gap))
        .floor()
        .max(1.0);
    let width = ((ui.available_width() + gap) / columns - gap - 1.0).floor();
    let size = vec2(width, (width / game.renderer.aspect_ratio()).round());
    let (mut changed, mut selected) = (None, None);
    for row in cards.chunks(columns as usize) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for (name, copies) in row {
                ui.vertical(|ui| {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                    response
                        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
                    if let Some(card) = game.rules.find_card(name) {
                        desk.faces.paint(
                            ui,
                            Id::unique(("deck", name)),
                            &game.renderer.face(card),
                            rect,
                            Color32::WHITE,
                        );
                    }
                    selected = selected.or(response.clicked().then_some(name));
                    let wanted = stepper(ui, name, *copies, width, desk.project.is_writable(path));
                    changed = changed.or(wanted.map(|copies| (name, copies)));
                });
            }
        });
        ui.add_space(4.0);
    }
    if let Some(name) = selected {
        desk.project.select_named(name);
    }
    if let Some((name, copies)) = changed {
        desk.project.set_copies(path, name, copies);
    }
}

fn stepper(ui: &mut Ui, name: &str, copies: usize, width: f32, is_enabled: bool) -> Option<usize> {
    let shown = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(width / 2.0 - 46.0);
        let fewer = widgets::tool_if(ui, is_enabled, Icon::Minus, &format!("One {name} fewer"));
        ui.add_sized(
            vec2(40.0, 26.0),
            egui::Label::new(widgets::strong(&format!("× {copies}"))),
        );
        let more = widgets::tool_if(ui, is_enabled, Icon::Plus, &format!("One {name} more"));
        (fewer.clicked().then(|| copies - 1)).or(more.clicked().then(|| copies.saturating_add(1)))
    });
    shown.inner
}

fn no_deck(ui: &mut Ui, desk: &mut Desk) {
    if !desk
        .project
        .game()
        .is_some_and(|game| game.rules.has_decks())
    {
        let hint = "Players bring decks to a game that has `deck rules`.";
        return widgets::nothing_here(ui, Icon::Layers, "No decks in this game", hint);
    }
    widgets::nothing_here(
        ui,
        Icon::Layers,
        "No decks yet",
        "A deck is a list of cards, with their copies.",
    );
    ui.vertical_centered(|ui| {
        if widgets::primary(ui, true, "New deck").clicked() {
            desk.show(NewDeck::new(None));
        }
    });
}
