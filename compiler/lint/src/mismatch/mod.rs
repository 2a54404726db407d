//! Hand-written text says what the card does.
//!
//! The text is read as a gist, and the plan of the card's behaviour is summed up as another. Each
//! sort of fact is then compared in both directions. Words that are not understood claim nothing,
//! and what the rules' verbs imply may be said or left out.

mod amounts;
mod comparison;
mod conditions;
mod deeds;
mod labels;
mod report;
mod targets;
mod timing;
mod zones;

use evc_bytecode::AttributeId;
use evc_model::walk::Node;
use evc_text::gist::Meaning;
use evc_text::plan::Plan;
use evc_text::reach::Reach;
use evc_text::read::{Cast, Reading};
use evc_text::summary::Summary;
use evc_text::write;

use self::comparison::Comparison;
use super::{Finding, Subject};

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

pub(super) fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let (model, text) = (subject.model, subject.text);
    // The text that a finding offers is right, however well it can be read.
    let Some(card) = subject
        .card
        .filter(|card| !subject.is_whole || text.written != card.described)
    else {
        return Vec::new();
    };
    if text.tokens.len() > MAX_TOKENS {
        let message = format!("a text of more than {MAX_TOKENS} words cannot be compared");
        return vec![Finding::new(0..text.written.len(), message)];
    }
    let roots = || card.abilities.iter().map(Node::Ability);
    let (direct, reach) = (&Reach::direct(model, roots()), Reach::of(model, roots()));
    let (lexicon, cast) = (subject.house.lexicon(model), Cast::of(model, card, direct));
    let plan = write::plan(model, &subject.house.usual_voice, card);
    let own_words = (0..card.abilities.len()).filter(|&at| card.abilities[at].reads.is_some());
    let told = (!subject.is_whole).then(|| Vec::from_iter(own_words));
    let done = Summary::new(model, &subject.house.usual_voice, lexicon, &cast)
        .of_plan(&plan, told.as_deref());
    let slot = |name: &str| {
        plan.slots
            .value(name)
            .map_or(Meaning::Unknown, Meaning::Number)
    };
    let text = Reading::of(text, lexicon, &cast, &slot);
    let reminders = done.labels.iter().flat_map(|label| match label.meaning {
        Meaning::Keyword(keyword) => reminder(subject, &cast, keyword),
        _ => Vec::new(),
    });
    let comparison = Comparison {
        model,
        lexicon,
        card,
        printed_by: subject.printed_by,
        said: text.gist(),
        text,
        reminders: reminders.collect(),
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
    let tokens = &comparison.text.text.tokens;
    let is_upright = tokens.iter().any(|token| !token.is_italic);
    is_upright && (amounts::has_measure(comparison) || deeds::has_order(comparison))
}

/// What the reminder of a keyword speaks of.
fn reminder(subject: &Subject<'_>, cast: &Cast<'_>, id: AttributeId) -> Vec<Meaning> {
    let (model, house) = (subject.model, subject.house);
    let (keyword, lexicon) = (model.attribute(id), house.lexicon(model));
    if let Some(words) = &keyword.reads {
        return lexicon.meanings_in(words).into_iter().cloned().collect();
    }
    let plan = Plan {
        effects: write::keyword(model, &house.usual_voice, keyword, None),
        ..Plan::default()
    };
    Summary::new(model, &subject.house.usual_voice, lexicon, cast)
        .of_plan(&plan, None)
        .meanings
}
