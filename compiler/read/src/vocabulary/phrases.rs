//! The game's verbs, events, conditions, states, adjectives and values.

use evc_model::{Body, Part as WordingPart, Phrase, PhraseId, Role, Ty};
use evc_terms::inflection::{infinitive, participle, with_ending};
use evc_text::skim::english::{VERBS, phrases};
use evc_text::voice::{Filler, Idiom, Part, Template};

use super::templates::{self, either_number};
use super::{Builder, literal};
use crate::grammar::Item;

/// One way to say a phrase, with none of its parts left open.
struct Saying {
    items: Vec<Item>,
    /// The holes that it has.
    holes: Vec<usize>,
    cost: u32,
}

impl<'a> Builder<'a> {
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
            let cost = 2 * u32::from(phrase.is_kernel);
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

    fn cancelling(&mut self, event: &Phrase, words: &str) {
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

    /// With and without each part that may be left out.
    fn sayings(&mut self, id: PhraseId, template: &Template, cost: u32) -> Vec<Saying> {
        let phrase = self.model.phrase(id);
        let optional =
            Vec::from_iter((0..phrase.holes.len()).filter(|&hole| template.can_leave_out(hole)));
        let mut all = Vec::new();
        for left_out in 0..1_u32 << optional.len() {
            let is_given = |hole| {
                optional
                    .iter()
                    .position(|&it| it == hole)
                    .is_none_or(|at| left_out >> at & 1 == 0)
            };
            all.extend(self.spelt_out(phrase, &template.said(&is_given), cost));
        }
        all
    }

    /// A number with its unit may also be "damage equal to …", there or at the end.
    fn spelt_out(&self, phrase: &Phrase, parts: &[&Part], cost: u32) -> Vec<Saying> {
        let parts = Vec::from_iter(parts.iter().copied().filter(|part| **part != Part::Space));
        let (mut items, mut holes, mut postponed) = (Vec::new(), Vec::new(), None);
        let (mut words, mut rest) = (String::new(), &parts[..]);
        while let Some((part, later)) = rest.split_first() {
            rest = later;
            let Part::Slot(gap) = part else {
                if let Part::Word(word) = part {
                    words += &format!("{word} ");
                }
                continue;
            };
            items.extend(own_words(&std::mem::take(&mut words)));
            let Filler::Hole(hole, ty) = gap.filler else {
                templates::add_gap(gap, &|_| Default::default(), &mut items);
                continue;
            };
            let (name, category) = (format!("h{hole}"), category(phrase, hole));
            let unit = match (&gap.noun, later.first()) {
                (Some(noun), _) => Some(noun),
                (_, Some(Part::Word(unit)))
                    if unit.len() > 3 && ty == Ty::Number && !is_a_preposition(unit) =>
                {
                    rest = &later[1..];
                    Some(unit)
                }
                _ => None,
            };
            match (ty, unit) {
                _ if holes.contains(&hole) => items.extend(Item::pattern("their|your|its")),
                (Ty::Number, Some(unit)) if phrase.role == Role::Verb => {
                    postponed = Some((items.len(), either_number(unit), name.clone()));
                    items.push(quantity(&name, &either_number(unit)));
                }
                (Ty::Number, _) if phrase.role == Role::Event => {
                    items.push(Item::optional(vec![Item::hole(category, &name)]));
                    items.extend(unit.iter().flat_map(|unit| either_number(unit)));
                }
                (Ty::Design | Ty::Designs | Ty::Choice(_) | Ty::Tags(_), _) => {
                    items.pop_if(|last| matches!(last, Item::Word(forms) if matches!(&*forms[0], "a" | "an")));
                    items.push(Item::hole(category, &name));
                    items.extend(unit.map(|unit| {
                        Item::optional([Item::pattern("[ as a|an ]"), either_number(unit)].concat())
                    }));
                }
                _ => {
                    let gap = evc_text::voice::Gap {
                        noun: unit.cloned(),
                        ..gap.clone()
                    };
                    templates::add_gap(&gap, &|_| (category.to_owned(), name.clone()), &mut items);
                }
            }
            holes.push(hole);
        }
        items.extend(own_words(&words));
        let late = postponed
            .filter(|(at, ..)| at + 1 < items.len())
            .map(|(at, unit, name)| {
                let end = Item::pattern(&format!("equal to {{formula:{name}}}"));
                [&items[..at], &unit, &items[at + 1..], &end].concat()
            });
        let saying = |items| Saying {
            items,
            holes: holes.clone(),
            cost,
        };
        [items.clone()]
            .into_iter()
            .chain(late)
            .map(saying)
            .collect()
    }

    /// The same words, and those with another verb at `at` that the game has no use for.
    fn with_synonyms(&self, items: &[Item], at: usize) -> Vec<(Vec<Item>, u32)> {
        let words = items[at.min(items.len())..]
            .iter()
            .map_while(|item| match item {
                Item::Word(forms) => Some(infinitive(&forms[0])),
                _ => None,
            });
        let words = Vec::from_iter(words);
        let inflected = |mut items: Vec<Item>| {
            if let Some(Item::Word(forms)) = items.get(at) {
                items[at] = Item::verb(&forms[0]);
            }
            items
        };
        let mut all = vec![(inflected(items.to_vec()), 0)];
        // "is destroyed" may be "dies".
        let is_passive = words.first().is_some_and(|it| it == "be") && words.len() > 1;
        for (head, others) in VERBS {
            let group = || phrases(others).chain([*head]);
            let length = group().find_map(|verb| match is_passive {
                true => (participle(verb) == words[1] && ["destroy", "expire"].contains(head))
                    .then_some(2),
                false => (verb == *head
                    && words.starts_with(&Vec::from_iter(verb.split(' ').map(str::to_owned))))
                .then(|| verb.split(' ').count()),
            });
            let Some(length) = length else {
                continue;
            };
            let is_free = |other: &&str| {
                !self.has_verb(other) && (!is_passive || ["die", "perish"].contains(other))
            };
            let other = |words| {
                (
                    inflected([&items[..at], &literal(words), &items[at + length..]].concat()),
                    3 + u32::from(is_passive),
                )
            };
            all.extend(phrases(others).filter(is_free).map(other));
        }
        all
    }

    /// Whether the game has a verb of its own that begins so.
    fn has_verb(&self, word: &str) -> bool {
        self.verbs.contains(word)
    }

    /// The source of the holes that a saying leaves out, or none if it cannot do without one.
    fn filling(&self, id: PhraseId, saying: &Saying) -> Option<Vec<Option<String>>> {
        let phrase = self.model.phrase(id);
        let hole = |(index, hole): (usize, &evc_model::Hole)| match (
            saying.holes.contains(&index),
            hole.ty,
        ) {
            (true, _) => Some(Some(format!("{{h{index}}}"))),
            _ if hole.ty == Ty::Steps
                || phrase
                    .wordings
                    .iter()
                    .any(|it| !it.contains(&WordingPart::Hole(index))) =>
            {
                Some(None)
            }
            (_, Ty::Card | Ty::Cards) if phrase.role == Role::Event => Some(Some(format!(
                "a {}",
                crate::senses::in_number(&self.noun_for(hole.kinds), false)
            ))),
            _ if phrase.role == Role::Event => Some(None),
            (_, Ty::Player) if index == 0 => Some(Some("you".to_owned())),
            _ => self.usual_target(hole.kinds).map(Some),
        };
        phrase.holes.iter().enumerate().map(hole).collect()
    }

    fn usual_target(&self, kinds: evc_model::Kinds) -> Option<String> {
        self.voice.forms().iter().find_map(|form| match form.idiom {
            Idiom::UsualTarget(own) if own & kinds == own => Some(format!(
                "@=[a {}]",
                crate::senses::in_number(&self.noun_for(own), false)
            )),
            _ => None,
        })
    }

    fn verb(&mut self, id: PhraseId, saying: &Saying) {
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

    fn order(&mut self, phrase: &Phrase, saying: &Saying, filling: &[Option<String>]) {
        let source =
            |filling: &[Option<String>]| templates::source(phrase, &|hole| filling[hole].clone());
        for (items, cost) in self.with_synonyms(&saying.items, 0) {
            let cost = saying.cost + cost;
            self.grammar.add("order", &items, &source(filling), cost);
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

    fn event(&mut self, id: PhraseId, saying: &Saying) {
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
            add("event", &format!("would {plain}"), &present);
            add(
                "past",
                &format!("[ have|has|'ve ] [ already ] {}", earlier.join("|")),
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
                let earlier = Item::pattern(&format!(
                    "[ that ] [ you [ have|'ve ] ] {}",
                    participle(&plain)
                ));
                self.grammar.add(
                    "once-played",
                    &earlier,
                    &past.replace("{h0}", "you").replace("{h1}", "a $"),
                    cost,
                );
                let source = present.replace("{h0} ", "").replace("{h1}", "a $");
                self.grammar
                    .add("played", &[Item::Word(forms.clone())], &source, cost);
            }
        }
    }

    /// "a minion is played", "your hero is attacked by a minion"
    fn passive(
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
                    crate::senses::in_number(&self.noun_for(event.holes[0].kinds), false)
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

/// For an event that has two cards.
fn pronoun_mark(event: &Phrase, saying: &Saying) -> String {
    let cards = || (event.holes.iter().enumerate()).filter(|(_, hole)| hole.ty == Ty::Card);
    let said = cards().filter(|(index, _)| saying.holes.contains(index));
    let said = said.map(|(index, hole)| format!("{{h{index}}}=the {}", hole.name.text));
    match cards().count() {
        2 => format!("@it[{}]", Vec::from_iter(said).join(";")),
        _ => String::new(),
    }
}

/// What may fill the hole.
fn category(phrase: &Phrase, hole: usize) -> &'static str {
    match (phrase.holes[hole].ty, phrase.role) {
        (Ty::Number, Role::Event) => "event-number",
        (Ty::Number, _) => "amount",
        (Ty::Card | Ty::Cards, Role::Event) => "some-card",
        (Ty::Card | Ty::Cards, Role::Verb) => "cards",
        (Ty::Card, _) => "one-card",
        (Ty::Cards, _) => "all-cards",
        (Ty::Player | Ty::Players, Role::Event) => "some-player",
        (Ty::Player | Ty::Players, _) => "player",
        (Ty::Design | Ty::Designs, _) => "designs",
        (Ty::Zone, _) => "zone",
        (Ty::Steps, _) => "line",
        (Ty::Flag, _) => "condition",
        (Ty::Choice(_) | Ty::Tags(_), _) => "thing",
    }
}

/// "2 cards", "a card", "cards equal to its Cost", "that many cards plus 1"
fn quantity(name: &str, unit: &[Item]) -> Item {
    let around = |before: &str, after: &str| {
        let part = |written: &str| Item::pattern(&written.replace("NAME", name));
        [part(before), unit.to_vec(), part(after)].concat()
    };
    Item::Either(vec![
        around("{count:NAME}", ""),
        vec![Item::hole("figure", name)],
        around("", "equal to {formula:NAME}"),
        around("as many", "as {formula:NAME}"),
        around("that many", "{more:NAME}"),
    ])
}

fn own_words(words: &str) -> Vec<Item> {
    own_pronouns(literal(words))
}

/// "its" and "their" go with the subject, whatever that is.
fn own_pronouns(items: Vec<Item>) -> Vec<Item> {
    let widened = |item| match item {
        Item::Word(forms) if matches!(&*forms[0], "its" | "their") => {
            Item::Word(["its", "their", "your"].map(str::to_owned).to_vec())
        }
        Item::Word(forms) if matches!(&*forms[0], "into" | "onto") => {
            Item::Word([&*forms[0], "to", "on"].map(str::to_owned).to_vec())
        }
        other => other,
    };
    items.into_iter().map(widened).collect()
}

fn is_a_preposition(word: &str) -> bool {
    ["from", "into", "onto", "with", "begins", "ends"].contains(&word)
}

/// Those that the declaration gives for the verb, as in `plays/played`.
fn other_forms(phrase: &Phrase, verb: &[String]) -> Vec<String> {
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
