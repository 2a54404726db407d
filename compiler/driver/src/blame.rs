//! Says which card each diagnostic is about, and says once what holds for many cards of a family.

use evc_load::Shared;
use evc_model::{Diagnostic, ItemId, Site};
use evc_terms::names;
use rustc_hash::FxHashMap;

use crate::parts::CheckedCard;

const MOST_NAMED: usize = 3;

/// Those of one card stand together. What already names its card keeps it.
pub(crate) fn name_cards(diagnostics: &mut Vec<Diagnostic>, cards: &[Shared<CheckedCard>]) {
    let mut by_item: FxHashMap<ItemId, Vec<&CheckedCard>> = FxHashMap::default();
    by_item.extend(
        diagnostics
            .iter()
            .map(|found| (found.site.item, Vec::new())),
    );
    for card in cards {
        by_item
            .entry(card.site.item)
            .and_modify(|known| known.push(card));
    }
    // Several cards have one place only where a family makes them of one line.
    let cards_at = |site: Site| {
        let of_item = by_item[&site.item].iter().copied();
        of_item.filter(move |card| card.own_site().contains(site))
    };

    let mut groups: Vec<Vec<Diagnostic>> = Vec::new();
    let (mut places, mut counts) = (FxHashMap::default(), FxHashMap::default());
    for found in diagnostics.drain(..) {
        let mut place = groups.len();
        if cards_at(found.site).nth(1).is_some() {
            // A card may have several findings of one code at one place.
            let key = (found.site, found.code.to_string());
            let nth: &mut usize = counts.entry((key.clone(), found.card.clone())).or_default();
            *nth += usize::from(found.card.is_some());
            place = *places.entry((key, *nth)).or_insert(place);
        }
        match groups.get_mut(place) {
            Some(group) => group.push(found),
            None => groups.push(vec![found]),
        }
    }
    for group in groups {
        let site = group[0].site;
        let mut found = merged(group, cards_at(site).count());
        found.card = found
            .card
            .or_else(|| Some(cards_at(site).next()?.name().to_owned()));
        diagnostics.push(found);
    }
}

/// `card_count` cards share the guilty words, so a fix is safe only if it suits them all.
fn merged(mut group: Vec<Diagnostic>, card_count: usize) -> Diagnostic {
    let mut first = group.remove(0);
    let suits_all =
        group.len() + 1 >= card_count && group.iter().all(|other| other.fix == first.fix);
    if let Some(fix) = &mut first.fix {
        fix.is_safe &= suits_all;
    }
    let cards = Vec::from_iter(
        first
            .card
            .iter()
            .chain(group.iter().flat_map(|other| &other.card)),
    );
    if card_count < 2 || cards.is_empty() {
        return first;
    }
    let mut named = Vec::from_iter(
        cards
            .iter()
            .take(MOST_NAMED)
            .map(|name| format!("`{name}`")),
    );
    named.extend((cards.len() > MOST_NAMED).then(|| format!("{} more", cards.len() - MOST_NAMED)));
    let note = match cards.len() == card_count {
        true => format!("This is so for all {card_count} cards that the family makes here."),
        false => format!(
            "Of the family's cards, this is so for {}.",
            names::listed(&named, "and")
        ),
    };
    first.help(note)
}
