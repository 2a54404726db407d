//! Finds the card that a text means by what it prints: "a 2/1 Wolf with Taunt".

use std::ops::Range;

use evc_bytecode::{AttributeId, DesignId};
use evc_model::{Kinds, Model, Ty};

use crate::Setting;
use crate::sense::{Sense, in_number};

/// What a reading costs that says of a card what it does not print.
const MISPRINT: u32 = 50;

/// With more, words that name no card are about another one.
const MOST_MISPRINTS: usize = 2;

/// `said` has the source of each hole, by its name. The `name` is a card's, or a kind's.
pub fn meant(
    Setting {
        model, card: own, ..
    }: Setting<'_>,
    kinds: Kinds,
    said: &[(&str, &str)],
    place: Range<usize>,
    cost: u32,
) -> Vec<Sense> {
    let hole = |wanted: &str| {
        said.iter()
            .find(|(name, _)| *name == wanted)
            .map(|(_, source)| *source)
    };
    let name = in_number(hole("name").unwrap_or_default(), false);
    let is_named = name.starts_with('"');
    let is_meant = |id: &DesignId| {
        let card = model.card(*id);
        let has_the_name = match is_named {
            true => evc_dsl::quoted(&card.name.text) == name,
            false => name.is_empty() || model.kinds[card.kind].name.text == name,
        };
        kinds >> card.kind & 1 != 0 && has_the_name
    };
    let mut cards = Vec::from_iter(model.tokens.keys().copied().filter(is_meant));
    if let (true, Some(&id)) = (
        cards.is_empty() && is_named,
        model.card_names.get(name.trim_matches('"')),
    ) {
        // What a collectible card prints is not known here.
        cards.extend((!model.tokens.contains_key(&id)).then_some(id));
    }
    cards.sort_unstable();
    let sense = |id: DesignId| {
        let misprints =
            (model.tokens.get(&id)).map_or(0, |printed| misprints(model, printed, &hole));
        // A card that does not name its token has mostly given it its own name.
        let is_a_stranger =
            !is_named && model.family_name(model.card(id)) != model.family_name(own);
        (is_named || misprints <= MOST_MISPRINTS).then(|| Sense {
            source: evc_dsl::quoted(&model.card(id).name.text),
            cost: cost + u32::from(is_a_stranger) + if misprints == 0 { 0 } else { MISPRINT },
            misprint: (misprints > 0).then(|| place.clone()),
        })
    };
    cards.into_iter().filter_map(sense).collect()
}

/// How many of its numbers are said amiss, and one more if its keywords are.
fn misprints<'s>(
    model: &Model,
    printed: &[(AttributeId, i64)],
    hole: &dyn Fn(&str) -> Option<&'s str>,
) -> usize {
    let value = |id| {
        printed
            .iter()
            .find(|(own, _)| *own == id)
            .map_or(0, |&(_, value)| value)
    };
    let mut said = Vec::from_iter(
        hole("keywords")
            .into_iter()
            .flat_map(|all| all.split("@line"))
            .map(str::trim),
    );
    let (mut own, mut count) = (Vec::new(), 0);
    for (id, attribute) in model.attribute_ids() {
        let name = &attribute.name.text;
        match (attribute.is_keyword(), attribute.ty, value(id)) {
            (true, _, 0) => {}
            (true, Ty::Number, value) => own.push(format!("{name} {value}")),
            (true, ..) => own.push(name.clone()),
            (false, _, value)
                if hole(&name.replace(' ', "-")).is_some_and(|it| it != value.to_string()) =>
            {
                count += 1
            }
            _ => {}
        }
    }
    said.sort_unstable();
    own.sort_unstable();
    count + usize::from(said != own)
}
