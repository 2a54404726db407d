//! Hand-written text says what the card does.
//!
//! The text and the compiler's own text for the behaviour are both read as rows of
//! [`meaning`]s, in which every way to say one thing is the same. Each sort of fact is then
//! compared in both directions. Words that are not understood claim nothing, and what the rules'
//! verbs imply may be said or left out.

mod amounts;
mod comparison;
mod conditions;
mod deeds;
mod english;
mod implied;
mod labels;
mod lexicon;
mod meaning;
mod nouns;
mod reading;
mod report;
mod scanner;
mod targets;
mod timing;
mod zones;

use std::sync::OnceLock;

use evc_model::walk::Node;
use evc_model::{Card, Model};

use self::comparison::Comparison;
use self::implied::Reach;
use self::lexicon::Lexicon;
use self::meaning::Meaning;
use self::reading::{Cast, Reading};
use super::{Finding, Subject, Text};

/// Far more than fits on a card. The comparison takes quadratic time.
const MAX_TOKENS: usize = 1000;

pub(super) const PAGE: &str = "
The text and the behaviour of a card state the same facts.

They are compared both ways: numbers with their sign and what they measure, verbs, tags, name
matches, card names, keywords, sides, zones, triggers, phases, most or least, duration, conditions,
and steps that only one of them has. The wording is free, and words in brackets or in italics are
never held against the card. The order of the steps is not compared.

    wrong:  Draw 3 cards.        (the card draws 2)
    right:  Draw two cards.

A number in a slot, as in `Draw {draw} cards.`, cannot go stale. To teach the rule a word of your
own, put `accept \"zap\" for \"destroy\"` in the `style` block.
";

/// The lexicon is made for the first text that needs it.
pub(super) fn checker() -> impl Fn(&Subject<'_>) -> Vec<Finding> {
    let lexicon = OnceLock::new();
    move |subject| match subject.design {
        Some(id) => {
            let lexicon = lexicon.get_or_init(|| Lexicon::of(subject.model));
            check(subject.model, lexicon, subject.model.card(id), subject.text)
        }
        None => Vec::new(),
    }
}

fn check(model: &Model, lexicon: &Lexicon, card: &Card, text: &Text<'_>) -> Vec<Finding> {
    if text.tokens.len() > MAX_TOKENS {
        let message = format!("a text of more than {MAX_TOKENS} words cannot be compared");
        return vec![Finding::new(0..text.written.len(), message)];
    }
    let roots = || card.abilities.iter().map(Node::Ability);
    let (direct, reach) = (Reach::direct(model, roots()), Reach::of(model, roots()));
    let own_name = model.family_name(card);
    let named = (direct.cards.iter()).map(|&id| (model.family_name(model.card(id)), id));
    let cast = Cast {
        own_name,
        others: named.filter(|(name, _)| *name != own_name).collect(),
        slots: evc_text::write::plan(model, &evc_text::voice::Voice::of(model), card).slots,
    };
    let behaviour = Text::without_names(&card.described);
    let done = Reading::of(&behaviour, lexicon, &cast);
    let comparison = Comparison {
        model,
        lexicon,
        card,
        said: Reading::of(text, lexicon, &cast),
        reminders: reminders(lexicon, &done),
        done,
        consequences: Reach::of_consequences(model, &reach.changed),
        direct,
        reach,
    };
    if card.behaviour.is_empty() && !makes_claims(&comparison) {
        return Vec::new();
    }
    let differences = [
        amounts::compare,
        deeds::compare,
        labels::compare,
        targets::compare,
        zones::compare,
        timing::compare,
        conditions::compare,
    ];
    let differences = differences.iter().flat_map(|compare| compare(&comparison));
    report::findings(&comparison, differences.collect())
}

/// The text of a card that does nothing is prose, unless it is upright and reads as rules do.
fn makes_claims(comparison: &Comparison<'_>) -> bool {
    let is_upright = comparison
        .said
        .text
        .tokens
        .iter()
        .any(|token| !token.is_italic);
    is_upright && (amounts::has_measure(comparison) || deeds::has_order(&comparison.said))
}

fn reminders<'a>(lexicon: &'a Lexicon, done: &Reading<'_>) -> Vec<&'a Meaning> {
    let keywords = done.meanings().filter_map(|(_, meaning)| match meaning {
        Meaning::Keyword(keyword) => lexicon.reminder(*keyword),
        _ => None,
    });
    keywords
        .flat_map(|words| lexicon.meanings_in(words))
        .collect()
}
