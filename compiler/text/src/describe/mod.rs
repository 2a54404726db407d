//! Puts together the text of a card, from its plan and from what a person wrote for it.

mod slots;

use evc_bytecode::{AttributeId, Standing};
use evc_model::{Card, Diagnostic, Model, Written};
use evc_terms::inflection::with_number;

use crate::plan::Effect;
use crate::set::{English, Passage, spaced};
use crate::voice::Voice;
use crate::write;

/// Fills in what the card's behaviour says, and the text that it shows.
pub fn describe_card(
    model: &Model,
    voice: &Voice,
    card: &mut Card,
    problems: &mut Vec<Diagnostic>,
) {
    let texts = Texts::of(model, voice, card);
    problems.extend(texts.problems);
    (card.described, card.shown) = (texts.described, texts.shown);
}

/// They depend on the rules, the names of the cards, and that one card.
pub struct Texts {
    /// What its behaviour says. Nothing that a person wrote for the card is in it.
    pub described: String,
    pub shown: String,
    /// The slots that have no number.
    pub problems: Vec<Diagnostic>,
}

impl Texts {
    pub fn of(model: &Model, voice: &Voice, card: &Card) -> Self {
        Self::of_plan(model, voice, card, &write::plan(model, voice, card), &[])
    }

    fn of_plan(
        model: &Model,
        voice: &Voice,
        card: &Card,
        plan: &crate::plan::Plan,
        live: &[write::LiveNumber<'_>],
    ) -> Self {
        let english = English::new(model, voice).on(Some(card.kind));
        let mut problems = Vec::new();
        let mut fill = |written: &Written| slots::fill(written, &plan.slots, live, &mut problems);
        let compose = |has_reminders: bool, abilities: &[Passage]| {
            let keywords = plan.keywords.iter().map(|&(id, value)| {
                let reminder = has_reminders.then(|| reminder(model, voice, id, Some(value)));
                english.keyword(id, value, reminder.flatten())
            });
            let (last, mut all): (Vec<_>, Vec<_>) = keywords.partition(|it| it.is_last);
            all.extend(plan.terms.iter().map(|term| english.passage(term)));
            let abilities = Passage::joined(abilities.to_vec());
            all.push(if plan.effects.is_empty() {
                abilities
            } else {
                english.whole(abilities)
            });
            all.extend(last);
            all.extend(english.closing(plan).into_iter().map(Passage::from));
            Passage::joined(all).words
        };
        let set = |effect: &Effect| match effect.is_blank() {
            true => String::new().into(),
            false => english.passage(effect),
        };
        let abilities = Vec::from_iter(plan.effects.iter().map(set));
        let described = compose(false, &abilities);
        let shown = match (&card.text, &card.flavor) {
            (Some(text), _) => fill(text),
            (_, Some(flavor)) if card.behaviour.is_empty() => {
                compose(false, &[format!("[i]{}[/i]", flavor.text).into()])
            }
            _ => {
                let own_words = (card.abilities.iter().zip(abilities)).map(|(ability, set)| {
                    ability.reads.as_ref().map_or(set, |own| fill(own).into())
                });
                compose(card.has_reminders, &Vec::from_iter(own_words))
            }
        };
        // A draft has no behaviour to take its numbers from.
        problems.retain(|_| card.standing != Standing::Draft);
        Self {
            described,
            shown,
            problems,
        }
    }
}

/// The text that a card shows, without its keywords. `{0}` stands for the first of the numbers that
/// can change in play, each of which comes with its hole and what is printed.
pub fn live_text<'a>(
    model: &'a Model,
    voice: &Voice,
    card: &Card,
) -> (String, Vec<(&'a evc_model::Hole, i64)>) {
    let (mut plan, live) = write::plan_with(model, voice, card, true);
    plan.keywords.clear();
    let template = Texts::of_plan(model, voice, card, &plan, &live).shown;
    (
        template,
        live.into_iter()
            .map(|(_, hole, printed)| (hole, printed))
            .collect(),
    )
}

/// What one ability does.
pub fn ability_text(
    model: &Model,
    voice: &Voice,
    card: Option<&Card>,
    ability: &evc_model::Ability,
) -> String {
    let english = English::new(model, voice).on(card.map(|card| card.kind));
    english.sentences(&write::ability(model, voice, card, ability))
}

/// "choose target enemy unit"
pub fn target_prompt(model: &Model, voice: &Voice, target: &evc_model::Target) -> String {
    let words = English::new(model, voice).thing(&write::target(model, voice, target));
    format!("choose {}", evc_terms::markup::plain(&words))
}

/// What each keyword does, where that can be said. `{}` stands for its number.
pub fn reminders(model: &Model) -> Vec<(AttributeId, String)> {
    let voice = Voice::of(model);
    let keywords = (model.attribute_ids()).filter(|(_, attribute)| attribute.is_keyword());
    let reminders = keywords.filter_map(|(id, _)| Some((id, reminder(model, &voice, id, None)?)));
    reminders.collect()
}

fn reminder(model: &Model, voice: &Voice, id: AttributeId, number: Option<i64>) -> Option<String> {
    let keyword = model.attribute(id);
    let text = match (&keyword.reads, number) {
        (Some(words), Some(number)) => with_number(words, number),
        (Some(words), None) => words.clone(),
        (None, _) => {
            let effects = write::keyword(model, voice, keyword, number);
            spaced(
                effects
                    .iter()
                    .map(|it| English::new(model, voice).sentences(it)),
            )
        }
    };
    (!text.is_empty()).then_some(text)
}
