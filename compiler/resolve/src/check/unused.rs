//! Warns of definitions that nothing uses. A set need not use all of the rules that it borrows.

use std::collections::HashSet;

use evc_bytecode::{AttributeId, Exposure, ZoneId};
use evc_model::*;

pub(super) fn check(
    model: &Model,
    usage: &Usage,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut warn = |site: Site, message: String| {
        if sources.file(site).origin == Origin::Own {
            let warning = Diagnostic::warning(Code::Unused, site, message);
            diagnostics.push(warning.help("Use it, or remove it."));
        }
    };
    let never_used = |noun: &str, name: &str| format!("the {noun} `{name}` is never used");

    for (id, phrase) in (0..).map(PhraseId).zip(&model.phrases) {
        let is_nameless = phrase.wordings.is_empty() && phrase.role != Role::Adjective;
        let noun = match phrase.role {
            _ if is_nameless => continue,
            Role::Action => continue,
            Role::Event if usage.announced.contains(&id) => continue,
            Role::Event => {
                warn(
                    phrase.site,
                    format!("the event `{}` is never announced", phrase.name),
                );
                continue;
            }
            Role::Verb => "verb",
            Role::Value => "value",
            Role::Condition => "condition",
            Role::Adjective => "adjective",
        };
        if !usage.phrases.contains(&id) {
            warn(phrase.site, never_used(noun, &phrase.name));
        }
    }
    let has_copies = |card: &&std::sync::Arc<evc_model::Card>| {
        card.copies.or(model.kinds[card.kind].copies) > Some(1)
    };
    if let Some(card) = model
        .cards
        .iter()
        .find(has_copies)
        .filter(|_| !usage.reads_pack && model.deck_zone.is_none())
    {
        let message = "the rules never ask how many copies a card has; `conjure each card from the pack` does";
        warn(card.name.site, message.to_owned());
    }
    for (index, ranking) in model.rankings.iter().enumerate() {
        if !usage.rankings.contains(&index) {
            warn(
                ranking.name.site,
                never_used("adjective", &ranking.name.text),
            );
        }
    }
    let printed: HashSet<AttributeId> = (model.cards.iter().flat_map(|card| &card.printed))
        .map(|&(id, _)| id)
        .collect();
    for (id, attribute) in model.attribute_ids() {
        let is_used = printed.contains(&id) || usage.written.contains(&id) || usage.is_modified(id);
        if !is_used && !usage.read.contains(&id) && attribute.exposure != Exposure::Internal {
            let noun = if attribute.is_keyword() {
                "keyword"
            } else {
                "attribute"
            };
            warn(attribute.name.site, never_used(noun, &attribute.name.text));
        }
    }
    for (id, zone) in (0..).map(ZoneId).zip(&model.zones) {
        if !usage.zones.contains(id) && !zone.form.in_play && model.deck_zone != Some(id) {
            warn(zone.name.site, never_used("zone", &zone.name.text));
        }
    }
}
