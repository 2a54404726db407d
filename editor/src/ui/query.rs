//! Search, filters and order, for the list and the gallery alike.

use egui::containers::menu::MenuConfig;
use egui::{Popup, PopupCloseBehavior, ScrollArea, Ui};
use evc_terms::names::counted;
use evc_ui::widgets::{self, Icon};

use super::actions::Action;
use super::desk::Desk;
use crate::project::catalogue::{Catalogue, Facet};
use crate::project::listing::{Order, Query};

pub const SEARCH: &str = "Search names and text";

pub fn search(ui: &mut Ui, desk: &mut Desk, width: f32) {
    widgets::search_box(ui, &mut desk.listing.query.search, SEARCH, width);
}

pub fn count(desk: &mut Desk) -> String {
    desk.listing.refresh(&desk.project);
    match (desk.listing.rows().len(), desk.listing.total()) {
        (shown, total) if shown == total => counted(total, "card"),
        (shown, total) => format!("{shown} of {total}"),
    }
}

/// From right to left.
pub fn tools(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if widgets::tool_if(
        ui,
        Action::NewCard.is_possible(desk),
        Icon::Plus,
        "New card",
    )
    .clicked()
    {
        desk.ask(Action::NewCard);
    }
    let catalogue = desk.project.game().map(|game| &game.catalogue);
    let query = &mut desk.listing.query;
    Popup::menu(&widgets::tool(ui, Icon::ArrowUpDown, "Sort"))
        .show(|ui| order_menu(ui, query, catalogue));
    let stays_open = PopupCloseBehavior::CloseOnClickOutside;
    let filters = Popup::menu(&widgets::tool(ui, Icon::ListFilter, "Filter"));
    let config = MenuConfig::new().close_behavior(stays_open);
    let info = egui::UiStackInfo::new(egui::UiKind::Menu)
        .with_tag_value(MenuConfig::MENU_CONFIG_TAG, config);
    filters.close_behavior(stays_open).info(info).show(|ui| {
        ui.set_min_width(170.0);
        ui.checkbox(&mut query.only_problems, "With problems");
        ui.separator();
        ScrollArea::vertical().max_height(460.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (_, facet) in catalogue.into_iter().flat_map(Catalogue::facets) {
                ui.menu_button(&facet.title, |ui| value_menu(ui, query, facet));
            }
        });
    });
}

fn order_menu(ui: &mut Ui, query: &mut Query, catalogue: Option<&Catalogue>) {
    ui.set_min_width(170.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.checkbox(&mut query.is_descending, "Last first");
    ui.separator();
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        ui.radio_value(&mut query.order, Order::AsWritten, "As written");
        ui.radio_value(&mut query.order, Order::Name, "Name");
        for (_, facet) in catalogue.into_iter().flat_map(Catalogue::facets) {
            ui.radio_value(
                &mut query.order,
                Order::Facet(facet.name.clone()),
                &facet.title,
            );
        }
    });
}

fn value_menu(ui: &mut Ui, query: &mut Query, facet: &Facet) {
    ui.set_min_width(130.0);
    let (height, count) = (ui.spacing().interact_size.y, facet.values.len());
    ScrollArea::vertical()
        .max_height(420.0)
        .show_rows(ui, height, count, |ui, rows| {
            for value in facet.values.iter().skip(rows.start).take(rows.len()) {
                let mut is_on = query.filters.contains(&(facet.name.clone(), value.clone()));
                if ui.checkbox(&mut is_on, value.to_string()).changed() {
                    query.toggle(&facet.name, value);
                }
            }
        });
}

/// The filters that are on. A click takes one off.
pub fn active_filters(ui: &mut Ui, query: &mut Query) {
    if query.filters.is_empty() && !query.only_problems {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if query.only_problems && widgets::chip(ui, true, "with problems ×").clicked() {
            query.only_problems = false;
        }
        for (facet, value) in query.filters.clone() {
            if widgets::chip(ui, true, &format!("{facet}: {value} ×")).clicked() {
                query.toggle(&facet, &value);
            }
        }
    });
}

/// For when the query leaves no card.
pub fn nothing_found(ui: &mut Ui, desk: &mut Desk) {
    ui.vertical_centered(|ui| {
        ui.add_space(24.0);
        if desk.listing.total() == 0 {
            ui.weak("There are no cards yet.");
        } else {
            ui.weak("No card fits.");
            if ui.button("Show all cards").clicked() {
                desk.listing.query.show_all();
            }
        }
    });
}
