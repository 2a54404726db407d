//! Draws a view as text: the other seats first, and one's own last, next to the options.

use evc_bytecode::{Exposure, Shape, Sort, Zone};
use evc_terms::names::{self, capitalised};
use evc_vm::{CardView, Rules, Side, View};

use super::face::{attribute, behaviour, stats, value_words};
use super::style::{HEADING, QUIET, hanging, padded, paint, printable};

const SHARED_SIDE: &str = "The table";

pub(crate) struct Board<'a> {
    pub rules: &'a Rules,
    /// As [`evc_vm::stage::Origins`] gives it.
    pub view: &'a View,
    pub seat: usize,
    /// What each seat is called.
    pub names: &'a [String],
    pub width: usize,
}

impl Board<'_> {
    pub fn draw(&self) -> String {
        let seats = self.view.players.len();
        let side = |seat: usize| self.side(&self.names[seat], &self.view.players[seat]);
        let others = (1..seats).map(|step| (self.seat + step) % seats);
        let mut parts: Vec<String> = others
            .filter(|&seat| self.is_worth_showing(seat))
            .map(side)
            .collect();
        let shared = &self.view.shared;
        if !shared.zones.is_empty() || !self.values(shared).is_empty() {
            parts.push(self.side(SHARED_SIDE, shared));
        }
        parts.push(side(self.seat));
        parts.join("\n\n")
    }

    /// Each side's cards in the zone with this name or title, or else with these first letters.
    pub fn look(&self, wanted: &str) -> String {
        let zones = || (self.rules.zones().iter()).filter(|zone| !zone.internal);
        let find = |fits: &dyn Fn(&str) -> bool| {
            zones().find(|zone| fits(&names::key(&zone.name)) || fits(&names::key(&zone.title)))
        };
        let found = find(&|name| name == wanted).or_else(|| find(&|name| name.starts_with(wanted)));
        let Some(zone) = found.filter(|_| !wanted.is_empty()) else {
            let known: Vec<&str> = zones().map(|zone| zone.name.as_str()).collect();
            return printable(&format!("The zones are {}.", names::listed(&known, "and")));
        };
        let seats = (self.view.players.iter()).zip(self.names.iter().map(String::as_str));
        let sides = seats.chain([(&self.view.shared, SHARED_SIDE)]);
        let listings = sides.filter_map(|(side, name)| {
            let mut cards = side.zones.get(&zone.name)?.clone();
            let count = names::counted(cards.len(), "card");
            let heading = format!("{}: {count}", paint(HEADING, name));
            cards.retain(|card| card.card.is_some());
            Some(match cards.is_empty() {
                true => heading,
                false => format!("{heading}\n{}", self.zone(zone, &cards)),
            })
        });
        listings.collect::<Vec<_>>().join("\n")
    }

    /// A seat that the rules play may be there only to lose or win.
    fn is_worth_showing(&self, seat: usize) -> bool {
        let zones = &self.view.players[seat].zones;
        let has_cards = |zone: &Zone| {
            zone.in_play && zones.get(&zone.name).is_some_and(|cards| !cards.is_empty())
        };
        !self.rules.is_solo() || self.rules.zones().iter().any(has_cards)
    }

    fn values(&self, side: &Side) -> Vec<String> {
        let shown = side.attributes.iter().filter_map(|(name, value)| {
            let attribute =
                attribute(self.rules, name).filter(|a| a.exposure == Exposure::Shown)?;
            let words = value_words(attribute, value)?;
            // On a card, "RED" explains itself. On a side it does not.
            Some(capitalised(&match attribute.sort {
                Sort::Choice(_) | Sort::Tags(_) => {
                    format!("{} {words}", printable(&attribute.title))
                }
                _ => words,
            }))
        });
        shown.collect()
    }

    fn side(&self, name: &str, side: &Side) -> String {
        let heading = format!("{}   ", paint(HEADING, name));
        let mut rows = vec![hanging(
            &heading,
            &self.values(side).join("   "),
            self.width,
        )];
        let mut counts = Vec::new();
        let mut listings = Vec::new();
        for zone in self.rules.zones() {
            let Some(cards) = side.zones.get(&zone.name) else {
                continue;
            };
            let is_open = zone.shape != Shape::Pile && cards.iter().any(|card| card.card.is_some());
            if is_open
                || matches!(zone.shape, Shape::Slots(_))
                || (zone.in_play && !cards.is_empty())
            {
                listings.push((zone.in_play, self.zone(zone, cards)));
            } else if cards
                .first()
                .is_some_and(|first| !zone.spent || first.card.is_some())
            {
                counts.push(count_of(zone, cards));
            }
        }
        if !counts.is_empty() {
            rows.push(hanging(
                "  ",
                &paint(QUIET, &counts.join(" · ")),
                self.width,
            ));
        }
        listings.sort_by_key(|(is_in_play, _)| !is_in_play);
        rows.extend(listings.into_iter().map(|(_, listing)| listing));
        rows.join("\n")
    }

    fn zone(&self, zone: &Zone, cards: &[CardView]) -> String {
        let name = |card: &CardView| printable(card.card.as_deref().unwrap_or("(hidden)"));
        let name_width = cards
            .iter()
            .map(|card| textwrap::core::display_width(&name(card)))
            .max()
            .unwrap_or(0);
        let row = |label: String, card: &CardView| {
            let design = card
                .card
                .as_deref()
                .and_then(|name| self.rules.card(name).ok());
            let values = stats(self.rules, card, !zone.in_play);
            let does = design
                .map(behaviour)
                .filter(|does| !does.is_empty() && !values.contains(does));
            let does = does.map(|does| paint(QUIET, &does));
            let origin = (card.owner.filter(|_| zone.shared))
                .map(|seat| format!("from Player {}", seat + 1));
            let values = Some(values).filter(|values| !values.is_empty());
            let parts: Vec<String> = [origin, values, does].into_iter().flatten().collect();
            let label = format!("{label}{}  ", padded(&name(card), name_width));
            hanging(&label, &parts.join(" · "), self.width)
                .trim_end()
                .to_owned()
        };
        let mut rows = vec![format!("  {}", printable(&capitalised(&zone.title)))];
        match zone.shape {
            Shape::Slots(slots) => rows.extend((1..=slots).map(|slot| {
                match cards.iter().find(|card| card.slot == Some(slot)) {
                    Some(card) => row(format!("    {slot}: "), card),
                    None => format!("    {slot}: {}", paint(QUIET, "-")),
                }
            })),
            _ => rows.extend(cards.iter().map(|card| row("    ".into(), card))),
        }
        rows.join("\n")
    }
}

/// A pile that lies face up also names its top card.
fn count_of(zone: &Zone, cards: &[CardView]) -> String {
    let count = format!("{} {}", printable(&zone.title), cards.len());
    match cards.last().and_then(|top| top.card.as_deref()) {
        Some(top) if !zone.spent => format!("{count} ({} on top)", printable(top)),
        _ => count,
    }
}
