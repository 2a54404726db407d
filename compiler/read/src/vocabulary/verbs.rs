//! The game's verbs, as orders and as what a card or a player does.

use evc_model::{Phrase, PhraseId};
use evc_terms::inflection::{infinitive, participle};

use super::sayings::Saying;
use super::{Builder, literal, templates};
use crate::grammar::{GUESS, Item};

impl Builder<'_> {
    pub(super) fn verb(&mut self, id: PhraseId, saying: &Saying) {
        let phrase = self.model.phrase(id);
        let Some(mut filling) = self.filling(id, saying) else {
            return;
        };
        let source =
            |filling: &[Option<String>]| templates::source(phrase, &|hole| filling[hole].clone());
        let has_subject = matches!(saying.items.first(), Some(Item::Hole(category, _)) if category != "whose" && category != "card's");
        if !has_subject {
            return self.order(phrase, saying, &filling);
        }
        let Item::Hole(subject_category, subject) = &saying.items[0] else {
            return;
        };
        // "it attacks" is a predicate with a `$` for its subject, which several can share.
        let predicate = source(&filling).replace(&format!("{{{subject}}}"), "$");
        let category = match &**subject_category {
            "player" => "player-deed",
            "cards" => "card-deed",
            _ => "act",
        };
        for (items, cost) in self.with_synonyms(&saying.items, 1) {
            match category {
                "act" => self
                    .grammar
                    .add(category, &items, &source(&filling), saying.cost + cost),
                _ => self
                    .grammar
                    .add(category, &items[1..], &predicate, saying.cost + cost),
            }
        }
        if phrase.has_doer() && subject == "h0" {
            filling[0] = phrase.holes[0].default.is_none().then(|| "you".to_owned());
            let order = Saying {
                items: saying.items[1..].to_vec(),
                holes: saying.holes.clone(),
                cost: saying.cost,
            };
            self.order(phrase, &order, &filling);
        }
    }

    pub(super) fn order(&mut self, phrase: &Phrase, saying: &Saying, filling: &[Option<String>]) {
        let source =
            |filling: &[Option<String>]| templates::source(phrase, &|hole| filling[hole].clone());
        for (items, cost) in self.with_synonyms(&saying.items, 0) {
            let cost = saying.cost + cost;
            self.grammar.add("order", &items, &source(filling), cost);
            if let Some(at) = items
                .windows(3)
                .position(|words| words == literal("a copy of"))
            {
                let several = [
                    &items[..at],
                    &Item::pattern("{figure:times} copies of"),
                    &items[at + 3..],
                ]
                .concat();
                let source = format!("repeat {{times}} times {{ {} }}", source(filling));
                self.grammar.add("order", &several, &source, cost + GUESS);
            }
            let Some(at) = items
                .iter()
                .position(|it| matches!(it, Item::Hole(category, _) if category == "cards"))
            else {
                continue;
            };
            let Item::Hole(_, name) = &items[at] else {
                continue;
            };
            let with = |cards: &str| source(filling).replace(&format!("{{{name}}}"), cards);
            // "destroy it and this card" is two steps, unless a `them` could follow.
            let two = [
                &items[..=at],
                &Item::pattern("and {cards:second}"),
                &items[at + 1..],
            ]
            .concat();
            self.grammar.add(
                "last-act",
                &two,
                &format!("{}; {}", source(filling), with("{second}")),
                cost + 2,
            );
            if let ([Item::Word(verb)], []) = (&items[..at], &items[at + 1..]) {
                let passive = [
                    Item::verb("is"),
                    Item::Word(vec![participle(&infinitive(&verb[0]))]),
                ];
                self.grammar
                    .add("card-deed", &passive, &with("$"), cost + 1);
            }
            // "discard a card" is from the hand, which is all that the verb takes.
            let hole = name[1..]
                .parse()
                .ok()
                .and_then(|hole: usize| phrase.holes[hole].filter.as_ref());
            let zones = hole
                .and_then(|filter| filter.source.zones())
                .filter(|it| it.iter().count() == 1);
            if let Some(zone) = zones
                .and_then(|it| it.iter().next())
                .map(|it| &self.model.zones[it.index()])
                .filter(|it| !it.form.in_play)
            {
                let is_blind = zone.form.visibility == evc_bytecode::Visibility::Nobody;
                let mut items = items.clone();
                items[at] = Item::hole(if is_blind { "unseen" } else { "unplaced" }, name);
                let whose = if zone.form.shared { "the" } else { "your" };
                self.grammar.add(
                    "order",
                    &items,
                    &with(&format!("{{{name}}} in {whose} {}", zone.name.text)),
                    cost + u32::from(is_blind),
                );
                if !zone.form.shared && !is_blind && !phrase.has_doer() {
                    let there =
                        [Item::pattern("from|in their"), literal(&zone.form.title)].concat();
                    items.insert(at + 1, Item::optional(there));
                    self.grammar.add(
                        "player-deed",
                        &items,
                        &with(&format!("{{{name}}} in $'s {}", zone.name.text)),
                        cost + 1,
                    );
                }
            }
        }
        // "deal 2 damage to it and 1 damage to this card"
        if let [Item::Word(_), rest @ ..] = &saying.items[..]
            && matches!(rest.first(), Some(Item::Either(_)))
        {
            self.grammar
                .add("gapped-order", rest, &source(filling), saying.cost);
        }
    }
}
