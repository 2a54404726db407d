//! Finds wrong facts in a text that cannot be read in full.
//!
//! The text is skimmed for its gist, and the plan of the card's behaviour is summed up as another. Each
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
use evc_model::Card;
use evc_model::walk::Node;
use evc_text::gist::Meaning;
use evc_text::plan::Plan;
use evc_text::prose::Text;
use evc_text::reach::Reach;
use evc_text::skim::{Cast, Reading};
use evc_text::summary::Summary;
use evc_text::write;

use self::comparison::Comparison;
use crate::{Finding, Subject};

/// Far more than fits on a card. The comparison takes quadratic time.
const MAX_TOKENS: usize = 1000;

/// What is held against a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Only a number, a side or a sort of card that stands in the place of another.
    Contradictions,
}

/// The skim does not know a style's own wordings. So what it would also fault in the card's
/// generated text is not held against a person's.
pub(super) fn findings(subject: &Subject<'_>, card: &Card, scope: Scope) -> Vec<Finding> {
    let generated = subject.house.read(&card.described, subject.name);
    let has_a_voice = !subject.style().rewordings.is_empty() && !card.behaviour.is_empty();
    let excused = if has_a_voice {
        differences(subject, card, &generated, (&[], Scope::All)).1
    } else {
        Vec::new()
    };
    differences(subject, card, subject.text, (&excused, scope)).0
}

/// What is found, and what each difference is about.
fn differences(
    subject: &Subject<'_>,
    card: &Card,
    text: &Text<'_>,
    (excused, scope): (&[String], Scope),
) -> (Vec<Finding>, Vec<String>) {
    let model = subject.model;
    if text.tokens.len() > MAX_TOKENS {
        let message = format!("a text of more than {MAX_TOKENS} words cannot be compared");
        return (
            vec![Finding::new(0..text.written.len(), message)],
            Vec::new(),
        );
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
        return Default::default();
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
    let about = |difference: &comparison::Difference| {
        let said = difference
            .said
            .as_ref()
            .map(|terms| comparison.text.quote(terms).to_lowercase());
        said.or(difference.done.as_ref().map(|done| done.words.clone()))
            .unwrap_or_default()
    };
    let differences = Vec::from_iter(differences.filter(|it| !excused.contains(&about(it))));
    let subjects = differences.iter().map(about).collect();
    (report::findings(&comparison, differences, scope), subjects)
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
