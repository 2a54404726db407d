//! Warns of a card that looks for something which no card of the set can be.

use evc_model::limits::MAX_ERRORS;
use evc_model::printed::{Printed, candidates, fitting};
use evc_model::walk::{Node, Owner};
use evc_model::*;
use evc_terms::names;

pub(super) fn check(
    model: &Model,
    usage: &Usage,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // Each of these warnings takes a look at every card.
    let most = diagnostics.len() + MAX_ERRORS;
    let mut about_decks = Vec::new();
    for root in model
        .deck_limits
        .iter()
        .flat_map(evc_model::DeckLimit::nodes)
    {
        root.walk(&mut |node| {
            if let Node::Expr(expr) = node {
                about_decks.push(expr.site);
            }
        });
    }
    model.walk(&mut |owner, node| {
        if let Node::Expr(cards) = node
            && sources.file(cards.site).origin == Origin::Own
            && !about_decks.contains(&cards.site)
        {
            diagnostics.extend(never_in_play(model, owner, cards));
        }
        let (Owner::Card, Node::Selection(selection)) = (owner, node) else {
            return;
        };
        if selection.item == Ty::Player || sources.file(selection.site).origin != Origin::Own {
            return;
        }
        let before = diagnostics.len();
        if before > most {
            return;
        }
        for filter in &selection.filters {
            if let Filter::NameWord(word, site) = filter {
                diagnostics.extend(name_word(model, word, *site));
            }
        }
        if diagnostics.len() == before && !can_be_satisfied(model, usage, selection) {
            let message = "no card of the set can ever be this";
            diagnostics.push(
                Diagnostic::warning(Code::NeverMatches, selection.site, message)
                    .help("Check its kind, its adjectives, its numbers and its zone."),
            );
        }
    });
}

/// Cards that are looked for in play, because no zone is named, and that cannot be there.
fn never_in_play(model: &Model, owner: Owner, cards: &Expr) -> Option<Diagnostic> {
    let ExprKind::Select(selection) = &cards.kind else {
        return None;
    };
    // In a test, a bare name may be a new card, and a step that misses one fails.
    let is_for_test = owner == Owner::Test && selection.is_first_of_a_name();
    let is_in_play = selection.item == Ty::Card && matches!(selection.source, Source::Usual);
    if !is_in_play || is_for_test || model.may_hold(model.in_play(), selection.kinds) {
        return None;
    }
    let message = format!(
        "{} is never in play, so this finds none",
        model.describe_kinds(selection.kinds)
    );
    let help = "Without a zone, the cards in play are meant. Add one, as in `in your hand`.";
    Some(Diagnostic::warning(Code::NeverMatches, selection.site, message).help(help))
}

fn can_be_satisfied(model: &Model, usage: &Usage, selection: &Selection) -> bool {
    if model
        .aiming
        .queue
        .is_some_and(|(_, ability)| selection.kinds >> ability & 1 != 0)
    {
        return true;
    }
    if selection.item == Ty::Design {
        return fitting(model, selection).next().is_some();
    }
    let zones = model
        .zones_of(selection)
        .filter(|_| !matches!(selection.source, Source::Usual));
    let held = zones.map_or(ANY_KIND, |zones| model.kinds_held(zones));
    candidates(model, selection).any(|card| {
        held >> model.card(card).kind & 1 != 0
            && Printed::in_game(model, usage, card).fits(selection) != Some(false)
    })
}

fn name_word(model: &Model, word: &str, site: Site) -> Option<Diagnostic> {
    if model.card_names.contains_key(word) {
        let message = format!("\"{word}\" before a noun means any card with that word in its name");
        return Some(
            Diagnostic::warning(Code::NameMatch, site, message)
                .label("there is also a card with exactly this name")
                .help("For that very card, leave out the noun after it."),
        );
    }
    if model.name_word_flag(word).is_some() || !model.cards_with_name_word(word).is_empty() {
        return None;
    }
    let words = model.cards.iter().flat_map(|card| &card.name.words);
    let meant = names::closest(word, words.map(String::as_str));
    let message = format!("no card has the word \"{word}\" in its name");
    Some(
        Diagnostic::warning(Code::NeverMatches, site, message)
            .suggest(meant.map(|m| format!("\"{m}\""))),
    )
}
