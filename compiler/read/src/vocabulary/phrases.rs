//! The game's phrases, and the rules for its conditions, states, adjectives and values.

use evc_model::{Body, Part as WordingPart, Phrase, PhraseId, Role, Ty};
use evc_terms::inflection::infinitive;
use evc_text::voice::Template;

use super::sayings::{Saying, category, own_pronouns};
use super::{Builder, literal, templates};
use crate::grammar::Item;

impl Builder<'_> {
    pub(super) fn phrases(&mut self) {
        for (id, phrase) in (0..).map(PhraseId).zip(&self.model.phrases) {
            if phrase.role == Role::Adjective {
                let category = if phrase.holes[0].ty == Ty::Player {
                    "player-adjective"
                } else {
                    "flag"
                };
                for words in [&phrase.reads, &phrase.name] {
                    self.word(category, words, &phrase.name);
                }
            }
            if phrase.wordings.is_empty() || phrase.role == Role::Action {
                continue;
            }
            if let Body::Event(event) = &phrase.body
                && let Some(words) = &event.cancelled_by
            {
                self.cancelling(phrase, &words.text);
            }
            // The kernel's are less likely than the game's, and declared words less than the text's.
            let cost = 2 * u32::from(phrase.is_kernel) + u32::from(self.has_a_twin_for_you(phrase));
            self.phrase(id, self.voice.reading(id), cost);
            for wording in &phrase.wordings {
                self.phrase(
                    id,
                    &Template::of_wording(phrase, wording),
                    cost + u32::from(!phrase.reads_as_declared()),
                );
            }
        }
    }

    /// Whether "add it to {who}'s hand" stands beside "add it to your hand".
    fn has_a_twin_for_you(&self, phrase: &Phrase) -> bool {
        let mut players = phrase.holes.iter().filter(|hole| hole.ty == Ty::Player);
        players.any(|hole| {
            let yours = phrase
                .reads
                .replace(&format!("{{{}}}'s", hole.name.text), "your");
            yours != phrase.reads && self.model.phrases.iter().any(|other| other.reads == yours)
        })
    }

    pub(super) fn phrase(&mut self, id: PhraseId, template: &Template, cost: u32) {
        let phrase = self.model.phrase(id);
        for saying in self.sayings(id, template, cost) {
            match (phrase.role, &phrase.body) {
                (Role::Verb, _) => self.verb(id, &saying),
                (Role::Event, _) => self.event(id, &saying),
                (Role::Value, _) => self.value(phrase, &saying),
                (_, Body::State(_)) => {
                    self.state(id, template, cost);
                    self.condition(phrase, &saying);
                }
                _ => self.condition(phrase, &saying),
            }
        }
    }

    fn value(&mut self, phrase: &Phrase, saying: &Saying) {
        let source = templates::source(phrase, &|hole| {
            saying.holes.contains(&hole).then(|| format!("{{h{hole}}}"))
        });
        let category = match phrase.result() {
            Ty::Number => "term",
            Ty::Player => "player",
            Ty::Card | Ty::Cards => "the-card",
            Ty::Design | Ty::Designs => "designs",
            Ty::Zone => "zone",
            _ => "thing",
        };
        let is_owned = matches!(&phrase.holes[..], [only] if only.ty == Ty::Player)
            && phrase.result() == Ty::Card;
        let source = match phrase.wordings[0].last() {
            _ if is_owned => format!("{{h0}}'s {}", phrase.possession_name()),
            Some(WordingPart::Hole(_)) if phrase.result() == Ty::Number => format!("({source})"),
            _ if phrase.holes.is_empty() && phrase.result() == Ty::Number => format!("({source})"),
            _ if phrase.holes.is_empty() => format!("the {source}"),
            _ => source,
        };
        let article = Item::pattern("[ the ]");
        self.grammar.add(
            category,
            &[&article[..], &saying.items].concat(),
            &source,
            saying.cost,
        );
        // "its owner" for "owner of it"
        if let [name @ .., Item::Word(of), Item::Hole(owner, hole)] = &saying.items[..]
            && of[0] == "of"
            && phrase.holes.len() == 1
        {
            let owner = Item::hole(if owner == "player" { "whose" } else { "card's" }, hole);
            self.grammar.add(
                category,
                &[&[owner][..], name].concat(),
                &source,
                saying.cost,
            );
            if phrase.result() == Ty::Number {
                self.grammar
                    .add("measure", name, &phrase.possession_name(), saying.cost);
            }
            if is_owned {
                self.grammar.add(
                    category,
                    &[&Item::pattern("[ the ] enemy|opposing")[..], name].concat(),
                    &format!("enemy {}", phrase.possession_name()),
                    saying.cost,
                );
            }
        }
    }

    fn condition(&mut self, phrase: &Phrase, saying: &Saying) {
        let source = templates::source(phrase, &|hole| {
            saying.holes.contains(&hole).then(|| format!("{{h{hole}}}"))
        });
        let [Item::Hole(subject, name), Item::Word(verb), rest @ ..] = &saying.items[..] else {
            return self
                .grammar
                .add("fact", &saying.items, &source, saying.cost);
        };
        let category = match &**subject {
            "player" => "player-is",
            "one-card" => "card-is",
            _ => {
                return self
                    .grammar
                    .add("fact", &saying.items, &source, saying.cost);
            }
        };
        let said_of = source.replace(&format!("{{{name}}}"), "$");
        let plain = infinitive(&verb[0]);
        let denial = match &*plain {
            "be" => "< is~ not | isn't|aren't >".to_owned(),
            "can" => "cannot|can't".to_owned(),
            "could" => "< could not | couldn't >".to_owned(),
            _ => format!("< do~ not | doesn't|don't > {plain}"),
        };
        self.grammar.add(
            category,
            &[&[Item::verb(&verb[0])][..], rest].concat(),
            &said_of,
            saying.cost,
        );
        self.grammar.add(
            category,
            &[&Item::pattern(&denial)[..], rest].concat(),
            &format!("not ({said_of})"),
            saying.cost,
        );
        // "a minion next to this card"
        let Some(clause) = said_of.strip_prefix("$ ") else {
            return;
        };
        let clause = clause.strip_prefix("is ").map_or_else(
            || format!("that {}", clause.replace('~', "")),
            str::to_owned,
        );
        let lead = if plain == "be" {
            "[ that|which is~ ]".to_owned()
        } else {
            format!("that|which|who {plain}~")
        };
        self.grammar.add(
            "clause",
            &[&Item::pattern(&lead)[..], rest].concat(),
            &clause,
            saying.cost,
        );
        if let ([words @ .., Item::Hole(_, other)], "be") = (rest, &*plain)
            && !words.is_empty()
        {
            let beside = |card: &str| clause.replace(&format!("{{{other}}}"), card);
            let mut wordings = vec![words.to_vec()];
            wordings.extend(
                (words == literal("next to"))
                    .then(|| Item::pattern("adjacent|neighboring|neighbouring")),
            );
            for words in wordings {
                self.grammar
                    .add("beside", &words, &beside("this"), saying.cost + 1);
                self.grammar
                    .add("beside", &words, &beside("the target"), saying.cost);
            }
        }
    }

    /// What a static ability says of its subject.
    fn state(&mut self, id: PhraseId, template: &Template, cost: u32) {
        let phrase = self.model.phrase(id);
        let holes = |hole: usize| {
            let category = match phrase.holes[hole].ty {
                Ty::Player => "some-player",
                Ty::Card => "subjects",
                _ => category(phrase, hole),
            };
            (category.to_owned(), format!("h{hole}"))
        };
        let items = own_pronouns(templates::items(template, &holes));
        let source = templates::source(phrase, &|hole| Some(format!("{{h{hole}}}")));
        match &items[..] {
            [Item::Hole(subject, name), Item::Word(verb), rest @ ..]
                if name == "h0" && subject != "whose" && subject != "card's" =>
            {
                let source = source.replace("{h0}", "$");
                let verb = if verb[0] == "cannot" {
                    Item::pattern("< cannot|can't | can not >")
                } else {
                    vec![Item::verb(&verb[0])]
                };
                self.grammar
                    .add("predicate", &[&verb[..], rest].concat(), &source, cost);
                self.grammar.add("gapped-predicate", rest, &source, cost);
            }
            _ => {
                let verbs = |item: &Item| match item {
                    Item::Word(forms) if forms.len() == 1 => Item::verb(&forms[0]),
                    other => other.clone(),
                };
                self.grammar.add(
                    "standing",
                    &Vec::from_iter(items.iter().map(verbs)),
                    &source,
                    cost,
                );
            }
        }
    }
}
