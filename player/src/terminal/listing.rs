//! The cards of one zone as rows of text.

use evc_bytecode::{Exposure, Shape, Sort, Visibility, Zone, ZoneId};
use evc_terms::names::capitalised;
use evc_vm::{CardView, Rules};

use super::face::{attribute, behaviour, plain_text, stats};
use super::style::{QUIET, hanging, padded, paint, printable};

const INDENT: &str = "    ";

pub(super) struct Listing<'a> {
    pub rules: &'a Rules,
    pub zone: &'a Zone,
    pub cards: &'a [CardView],
    /// What the card with this index is tied to.
    pub notes: &'a dyn Fn(usize) -> Vec<String>,
    pub width: usize,
}

/// One card, or one stack.
struct Entry<'a> {
    card: &'a CardView,
    name: String,
    /// All that follows the name.
    details: String,
    index: usize,
}

impl Listing<'_> {
    pub fn draw(&self) -> String {
        let entries = self.entries();
        let widths = entries
            .iter()
            .map(|it| textwrap::core::display_width(&it.name));
        let name_width = widths.max().unwrap_or(0);
        let row = |place: Option<usize>, entry: &Entry<'_>| {
            let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
            let label = format!("{INDENT}{place}{}  ", padded(&entry.name, name_width));
            hanging(&label, &entry.details, self.width)
                .trim_end()
                .to_owned()
        };
        let mut rows = vec![format!("  {}", printable(&capitalised(&self.zone.title)))];
        match self.zone.shape {
            Shape::Slots(slots) => rows.extend((1..=slots).map(|slot| {
                match entries.iter().find(|it| it.card.slot == Some(slot)) {
                    Some(entry) => row(Some(slot.into()), entry),
                    None => format!("{INDENT}{slot}: {}", paint(QUIET, "-")),
                }
            })),
            // Its holder can tell the cards only by their places.
            Shape::Row if self.zone.visibility == Visibility::AllButHolder => {
                rows.extend(entries.iter().map(|it| row(Some(it.index + 1), it)));
            }
            _ => {
                let suit = |entry: &Entry<'_>| {
                    self.suit_in_name(entry.card)
                        .filter(|_| entry.details.is_empty())
                };
                let runs =
                    entries.chunk_by(|one, next| suit(one).is_some() && suit(one) == suit(next));
                rows.extend(runs.map(|run| match run {
                    [entry] => row(None, entry),
                    _ => {
                        let names = Vec::from_iter(run.iter().map(|it| it.name.as_str()));
                        hanging(INDENT, &names.join(", "), self.width)
                    }
                }));
            }
        }
        rows.join("\n")
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let id = self.rules.zones().iter().position(|it| it == self.zone);
        let lots = self.rules.spread(ZoneId::new(id.unwrap_or(0)), self.cards);
        let entry = |lot: Vec<usize>| {
            let card = &self.cards[lot[0]];
            let name = card.card.as_ref().map(|name| self.rules.shown_name(name));
            let name = printable(name.as_deref().unwrap_or("(hidden)"));
            Entry {
                card,
                name: match self.zone.shape {
                    Shape::Stacks => format!("{name} ×{}", lot.len()),
                    _ => name,
                },
                details: self.details(card, lot[0]),
                index: lot[0],
            }
        };
        lots.into_iter().map(entry).collect()
    }

    fn details(&self, card: &CardView, index: usize) -> String {
        let design = (card.card.as_deref()).and_then(|name| self.rules.find_card(name));
        let values = match self.suit_in_name(card) {
            Some(_) => String::new(),
            None => stats(self.rules, card, !self.zone.in_play),
        };
        let does = (card
            .text
            .as_deref()
            .map(plain_text)
            .or(design.map(behaviour)))
        .filter(|does| !does.is_empty() && !values.contains(does));
        let has_origin = self.zone.shared && self.zone.shape != Shape::Stacks;
        let origin =
            (card.owner.filter(|_| has_origin)).map(|seat| format!("from Player {}", seat + 1));
        let clues = match printable(&card.clue_words()) {
            clues if card.card.is_none() => Some(clues),
            clues if clues.is_empty() || self.zone.visibility != Visibility::AllButHolder => None,
            clues => Some(paint(QUIET, &format!("told: {clues}"))),
        };
        let parts = [
            origin,
            Some(values),
            clues,
            does.map(|does| paint(QUIET, &does)),
            Some(printable(&(self.notes)(index).join(" · "))),
        ];
        Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(" · ")
    }

    /// Of a card such as "Jack of Clubs", which shows a suit and a number and whose name says both.
    fn suit_in_name(&self, card: &CardView) -> Option<String> {
        let design = self.rules.find_card(card.card.as_ref()?)?;
        let printed = design.attributes();
        let shown = card.attributes.iter().filter_map(|(name, value)| {
            let attribute =
                attribute(self.rules, name).filter(|it| it.exposure != Exposure::Ordinary)?;
            Some((attribute.sort, value, printed.get(name) == Some(value)))
        });
        match Vec::from_iter(shown)[..] {
            [(Sort::Choice(_), suit, true), (Sort::Number, _, true)]
                if design.text().is_empty() =>
            {
                suit.as_str()
                    .filter(|suit| design.name().contains(suit))
                    .map(str::to_owned)
            }
            _ => None,
        }
    }
}
