//! The game's events, in each tense and voice.

use evc_model::{Part as WordingPart, Phrase, PhraseId, Ty};
use evc_terms::inflection::{infinitive, participle, with_ending};
use evc_text::voice::Template;

use super::sayings::Saying;
use super::{Builder, literal, templates};
use crate::grammar::Item;

impl Builder<'_> {
    pub(super) fn cancelling(&mut self, event: &Phrase, words: &str) {
        // To stop a card as it is played is to react to the event that can be stopped.
        if matches!(&event.holes[..], [only] if only.ty == Ty::Card) {
            let heading = templates::source(event, &|_| Some("an enemy {sort.one}".to_owned()));
            let pattern =
                Item::pattern("when|whenever your opponent {played} a|an {sort} , {sentences}");
            let source = format!("when {heading} {{ {{sentences}} }}");
            self.grammar.add("stopping", &pattern, &source, 0);
        }
        let items = literal(words);
        for (items, cost) in self.with_synonyms(&items, 0) {
            self.grammar.add("order", &items, words, cost);
            if let [verb @ .., Item::Word(last)] = &items[..]
                && last[0] == "it"
            {
                let object = Item::pattern("< its effect|effects | that {noun} >");
                self.grammar
                    .add("order", &[verb, &object].concat(), words, cost);
            }
        }
    }

    /// Also "who plays card" as a whole heading, for a style that has words for that.
    pub(super) fn heading(&mut self, id: PhraseId, template: &Template) {
        for saying in self.sayings(id, template, 0) {
            let Some(filling) = self.filling(id, &saying) else {
                continue;
            };
            let phrase = self.model.phrase(id);
            let source = templates::source(phrase, &|hole| filling[hole].clone())
                + &pronoun_mark(phrase, &saying);
            if let [
                opening @ ..,
                Item::Hole(..),
                Item::Word(verb),
                object @ Item::Hole(..),
            ] = &saying.items[..]
            {
                self.passive(
                    ("heading", opening),
                    phrase,
                    (verb, object),
                    &format!("when {source}"),
                    0,
                );
            }
            let verb = saying
                .items
                .iter()
                .position(|it| matches!(it, Item::Hole(..)))
                .map_or(0, |at| at + 1);
            for (items, cost) in self.with_synonyms(&saying.items, verb) {
                self.grammar
                    .add("heading", &items, &format!("when {source}"), cost);
            }
        }
    }

    pub(super) fn event(&mut self, id: PhraseId, saying: &Saying) {
        let phrase = self.model.phrase(id);
        let Some(filling) = self.filling(id, saying) else {
            return;
        };
        let [present, past] = [false, true]
            .map(|is_past| templates::source_in(phrase, &|hole| filling[hole].clone(), is_past));
        let present = present + &pronoun_mark(phrase, saying);
        let verb = usize::from(matches!(saying.items.first(), Some(Item::Hole(..))));
        for (items, cost) in self.with_synonyms(&saying.items, verb) {
            let cost = saying.cost + cost;
            self.grammar.add("event", &items, &present, cost);
            let [subject @ Item::Hole(..), Item::Word(forms), rest @ ..] = &items[..] else {
                self.grammar.add("past", &items, &past, cost);
                continue;
            };
            let plain = infinitive(&forms[0]);
            let mut add = |category, verb: &str, source: &str| {
                self.grammar.add(
                    category,
                    &[&[subject.clone()][..], &Item::pattern(verb), rest].concat(),
                    source,
                    cost,
                );
            };
            let mut earlier = vec![participle(&plain), forms[0].clone()];
            earlier.extend(other_forms(phrase, forms));
            if plain == "be" {
                earlier = vec!["was".to_owned(), "were".to_owned()];
                add("not-past", "was|were not", &past);
            }
            if phrase.is_ahead() {
                add("event", &format!("would {plain}"), &present);
            }
            add(
                "past",
                &format!("[ have|has ] [ already ] {}", earlier.join("|")),
                &past,
            );
            add("not-past", &format!("< did not | didn't > {plain}"), &past);
            self.grammar.add(
                "deed-of-this",
                &[&Item::pattern(&with_ending(&plain, "ing"))[..], rest].concat(),
                &present.replace("{h0}", "this"),
                cost,
            );
            if let [object @ Item::Hole(..)] = rest {
                self.passive(("event", &[]), phrase, (forms, object), &present, cost + 1);
            }
            if let ([Item::Hole(..)], Ty::Player) = (rest, phrase.holes[0].ty) {
                let earlier =
                    Item::pattern(&format!("[ that ] [ you [ have ] ] {}", participle(&plain)));
                self.grammar.add(
                    "once-played",
                    &earlier,
                    &past.replace("{h0}", "you").replace("{h1}", "a $"),
                    cost,
                );
                let source = present.replace("{h0} ", "").replace("{h1}", "a $");
                let when = Item::pattern(&format!(
                    "when|as|whenever [ they are | it is ] {}",
                    participle(&plain)
                ));
                self.grammar.add("when-played", &when, &source, cost);
                self.grammar
                    .add("played", &[Item::Word(forms.clone())], &source, cost);
            }
        }
    }

    /// "a minion is played", "your hero is attacked by a minion"
    pub(super) fn passive(
        &mut self,
        (category, opening): (&str, &[Item]),
        event: &Phrase,
        (verb, object): (&[String], &Item),
        source: &str,
        cost: u32,
    ) {
        let (doer, anyone) = match event.holes[0].ty {
            Ty::Player => ("some-player", "a player".to_owned()),
            Ty::Card => (
                "some-card",
                format!(
                    "a {}",
                    crate::sense::in_number(&self.noun_for(event.holes[0].kinds), false)
                ),
            ),
            _ => return,
        };
        let words = [
            opening,
            &[object.clone(), Item::verb("is")],
            &Item::pattern(&participle(&infinitive(&verb[0]))),
        ]
        .concat();
        let unmarked = source.split("@it[").next().unwrap_or_default();
        self.grammar
            .add(category, &words, &unmarked.replace("{h0}", &anyone), cost);
        let by = Item::pattern(&format!("by {{{doer}:h0}}"));
        self.grammar
            .add(category, &[words, by].concat(), source, cost);
    }
}

/// For an event that has two cards.
pub(super) fn pronoun_mark(event: &Phrase, saying: &Saying) -> String {
    let cards = || (event.holes.iter().enumerate()).filter(|(_, hole)| hole.ty == Ty::Card);
    let said = cards().filter(|(index, _)| saying.holes.contains(index));
    let said = said.map(|(index, hole)| format!("{{h{index}}}=the {}", hole.name.text));
    match cards().count() {
        2 => format!("@it[{}]", Vec::from_iter(said).join(";")),
        _ => String::new(),
    }
}

/// Those that the declaration gives for the verb, as in `plays/played`.
pub(super) fn other_forms(phrase: &Phrase, verb: &[String]) -> Vec<String> {
    let words = phrase
        .wordings
        .iter()
        .flatten()
        .filter_map(|part| match part {
            WordingPart::Word(forms) if verb.contains(&forms[0]) => Some(&forms[1..]),
            _ => None,
        });
    words.flatten().cloned().collect()
}
