//! Searching and ordering the cards of a collection or a shop.

use egui::Ui;
use evc_bytecode::Exposure;
use evc_terms::{markup, names};
use evc_ui::widgets;
use evc_vm::{Card, Rules};

#[derive(Default)]
pub(in crate::window::campaign) struct Sieve {
    search: String,
    kind: Option<usize>,
}

impl Sieve {
    /// It offers the kinds that these cards have.
    pub fn show(&mut self, ui: &mut Ui, rules: &Rules, cards: &[&str]) {
        widgets::search_box(ui, &mut self.search, "Search names, types and text", 230.0);
        let mut kinds: Vec<usize> = cards
            .iter()
            .filter_map(|name| Some(rules.find_card(name)?.design().kind))
            .collect();
        kinds.sort_unstable();
        kinds.dedup();
        self.kind = self.kind.filter(|kind| kinds.contains(kind));
        for &kind in kinds.iter().filter(|_| kinds.len() > 1) {
            let is_on = self.kind == Some(kind);
            let title = rules
                .layout()
                .kind_titles
                .get(kind)
                .unwrap_or(&rules.kinds()[kind]);
            if widgets::chip(ui, is_on, &names::capitalised(title)).clicked() {
                self.kind = (!is_on).then_some(kind);
            }
        }
    }

    /// The cheapest come first. It says so if none is left.
    pub fn sift<'a>(&self, ui: &mut Ui, rules: &Rules, mut cards: Vec<&'a str>) -> Vec<&'a str> {
        let search = names::key(&self.search);
        let fits = |card: Card<'_>| {
            self.kind.is_none_or(|kind| kind == card.design().kind)
                && search
                    .split_whitespace()
                    .all(|word| words(card).contains(word))
        };
        cards.retain(|name| rules.find_card(name).is_some_and(fits));
        cards.sort_by_cached_key(|name| cost(rules, name));
        if cards.is_empty() {
            widgets::nothing_here(
                ui,
                widgets::Icon::Search,
                "No card fits",
                "Try fewer words.",
            );
        }
        cards
    }
}

fn words(card: Card<'_>) -> String {
    let values = card
        .attributes()
        .into_values()
        .filter(|value| value.is_string() || value.is_array());
    let values: String = values.map(|value| value.to_string()).collect();
    names::key(&format!(
        "{} {} {values}",
        card.name(),
        markup::plain(card.text())
    ))
}

/// By the first attribute that the rules show before play.
pub(super) fn cost(rules: &Rules, card: &str) -> Option<i64> {
    let attributes = rules.attributes();
    let mut printed = rules.find_card(card)?.design().printed.iter();
    printed
        .find(|(id, _)| attributes[id.index()].exposure == Exposure::Cost)
        .map(|&(_, value)| value)
}
