//! The list of cards. Only the rows in view are laid out.

use egui::{Align2, FontId, Key, Modifiers, Rect, Response, ScrollArea, Sense, Ui, vec2};
use evc_ui::theme::{BODY, SMALL, palette};
use evc_ui::widgets::{self, Icon};

use super::desk::{Desk, View};
use super::{marks, menu, panes, query};
use crate::project::listing::{Order, Row};

const ROW_HEIGHT: f32 = 28.0;

/// A card's name, on its way from the list to a zone or a deck.
pub struct DraggedCard(pub String);

#[derive(Default)]
pub struct CardList {
    follower: Follower,
}

/// Scrolls to the selected card when it becomes another one, or the list around it does.
#[derive(Default)]
pub struct Follower {
    /// The selection, and the number of rows.
    seen: (u64, usize),
}

impl Follower {
    /// `columns` cards share a row of this height.
    pub fn follow(&mut self, ui: &Ui, desk: &Desk, top: f32, height: f32, columns: usize) {
        let now = (desk.project.selection_serial(), desk.listing.rows().len());
        let is_new = std::mem::replace(&mut self.seen, now) != now;
        if let Some(index) = desk.listing.selected(&desk.project).filter(|_| is_new) {
            let top = top + (index / columns) as f32 * height;
            let row = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height);
            ui.scroll_to_rect_animation(row, None, egui::style::ScrollAnimation::none());
        }
    }
}

impl CardList {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        panes::list_panel(ui, "cards").show(ui, |ui| {
            query::search(ui, desk, f32::INFINITY);
            let count = query::count(desk);
            widgets::bar(
                ui,
                |ui| query::tools(ui, desk),
                |ui| drop(widgets::caption(ui, &count)),
            );
            query::active_filters(ui, &mut desk.listing.query);
            desk.listing.refresh(&desk.project);
            match desk.listing.rows().len() {
                0 => query::nothing_found(ui, desk),
                count => self.rows(ui, desk, count),
            }
        });
        paint_dragged(ui);
    }

    fn rows(&mut self, ui: &mut Ui, desk: &mut Desk, count: usize) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let selected = desk.listing.selected(&desk.project);
        ScrollArea::vertical()
            .auto_shrink(false)
            .show_rows(ui, ROW_HEIGHT, count, |ui, shown| {
                let top = ui.max_rect().top() - shown.start as f32 * ROW_HEIGHT;
                self.follower.follow(ui, desk, top, ROW_HEIGHT, 1);
                for index in shown {
                    let row = desk.listing.rows()[index];
                    card_row(ui, desk, row, selected == Some(index));
                }
            });
        if ui.memory(|memory| memory.focused().is_none()) && desk.dialog.is_none() {
            for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
                if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                    desk.step_through_cards(step);
                }
            }
        }
    }
}

fn card_row(ui: &mut Ui, desk: &mut Desk, row: Row, is_selected: bool) {
    let Some(card) = row.card(&desk.project) else {
        return;
    };
    let (name, colours) = (card.name.to_owned(), palette(ui));
    let can_be_dragged = matches!(desk.view, View::Playtest | View::Decks);
    let sense = if can_be_dragged {
        Sense::click_and_drag()
    } else {
        Sense::click()
    };
    let response = widgets::list_row(ui, ROW_HEIGHT, is_selected, &name, sense);
    let mut rest = response.rect.shrink2(vec2(6.0, 0.0));
    if let Some(game) = desk.project.game() {
        let disc = Rect::from_center_size(rest.left_center() + vec2(9.0, 0.0), vec2(18.0, 18.0));
        desk.faces.paint_icon(ui, &game.renderer, card.kind, disc);
    }
    rest.min.x += 26.0;
    if desk.view == View::Decks {
        rest.max.x -= add_button(ui, desk, &response, &name);
    }
    if let Some(note) = note(desk, &name) {
        let (at, font) = (
            rest.right_center() - vec2(4.0, 0.0),
            FontId::proportional(SMALL),
        );
        rest.max.x = ui
            .painter()
            .text(at, Align2::RIGHT_CENTER, note, font, colours.weak)
            .left()
            - 6.0;
    }
    let mut colour = colours.text;
    if let Some(severity) = row.mark {
        colour = marks::severity_colour(colours, severity);
        widgets::paint_icon(
            ui,
            rest.right_center() - vec2(8.0, 0.0),
            marks::severity_icon(severity),
            colour,
        );
        rest.max.x -= 20.0;
    }
    widgets::paint_line(ui, rest, &name, FontId::proportional(BODY), colour);
    response.dnd_set_drag_payload(DraggedCard(name));
    react(&response, desk, row);
}

/// What a click on a card does, in the list and in the gallery.
pub fn react(response: &Response, desk: &mut Desk, row: Row) {
    if response.clicked() || response.secondary_clicked() {
        desk.select(row);
    }
    response.context_menu(|ui| menu::card_items(ui, desk));
}

/// The value that the list is sorted by, or else the cost.
fn note(desk: &Desk, name: &str) -> Option<String> {
    let catalogue = &desk.project.game()?.catalogue;
    let value = match &desk.listing.query.order {
        Order::Facet(facet) => catalogue
            .entry(name)?
            .values(catalogue.facet(facet)?.0)
            .next(),
        _ => catalogue.cost(name),
    };
    value.map(ToString::to_string)
}

/// Gives the room that it takes.
fn add_button(ui: &mut Ui, desk: &mut Desk, row: &Response, name: &str) -> f32 {
    if !desk
        .deck
        .as_ref()
        .is_some_and(|deck| desk.project.is_writable(deck))
    {
        return 0.0;
    }
    let rect = Rect::from_center_size(row.rect.right_center() - vec2(20.0, 0.0), vec2(26.0, 26.0));
    let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    if widgets::tool(&mut corner, Icon::Plus, &format!("Add {name} to the deck")).clicked() {
        super::decks::add_copy(desk, name);
    }
    28.0
}

fn paint_dragged(ui: &Ui) {
    let dragged = egui::DragAndDrop::payload::<DraggedCard>(ui.ctx());
    if let Some((card, pointer)) = dragged.zip(ui.ctx().pointer_latest_pos()) {
        let area = egui::Area::new(egui::Id::unique("dragged"))
            .order(egui::Order::Tooltip)
            .interactable(false);
        area.fixed_pos(pointer + vec2(12.0, 8.0))
            .show(ui.ctx(), |ui| {
                egui::Frame::popup(ui.style())
                    .show(ui, |ui| ui.add(egui::Label::new(&card.0).extend()));
            });
    }
}
