//! The game's kinds, tags, attributes, zones, phases and triggers.

use evc_bytecode::{Holder, Shape, Visibility};
use evc_model::{Attribute, Body, Ty};
use evc_terms::inflection::{measured, pluralised, singular};
use evc_text::voice::{Idiom, Template, attribute_name};

use super::{Builder, literal, templates};
use crate::grammar::{GUESS, Item};
use crate::sense::noun;

impl Builder<'_> {
    pub(super) fn nouns(&mut self) {
        self.kinds();
        self.members();
        self.zones();
        self.headings();
        for (id, attribute) in self.model.attribute_ids().filter(|(_, it)| !it.is_state) {
            self.attribute(attribute);
            self.set_phrase(id, attribute);
            if let Some(template) = self.voice.bonus(id) {
                let pattern =
                    templates::items(template, &|_| ("figure".to_owned(), "amount".to_owned()));
                let source = format!("you have +{{amount}} {}", attribute.name.text);
                self.grammar.add("standing", &pattern, &source, 0);
                if let Some(order) = pattern.strip_prefix(&literal("you")[..]) {
                    self.grammar.add("standing", order, &source, 0);
                }
            }
        }
        for ranking in &self.model.rankings {
            for words in [&ranking.reads, &ranking.name.text] {
                self.word("ranking", words, &ranking.name.text);
            }
        }
        let limit = self.model.style.limit_sentence.as_deref();
        self.closing(
            limit.unwrap_or("Limit {} per deck."),
            "limit {number} per deck",
        );
    }

    /// In the singular and the plural.
    pub(super) fn noun(&mut self, written: &str, source: &str) {
        self.word("noun", written, source);
        self.word("nouns", &pluralised(written), source);
    }

    pub(super) fn noun_for(&self, kinds: evc_model::Kinds) -> String {
        let group = self
            .model
            .groups
            .iter()
            .find(|(_, members)| *members == kinds);
        let named = self
            .model
            .kinds_to_name(kinds)
            .into_iter()
            .map(|(_, kind)| &kind.name);
        let names = group.map_or_else(|| Vec::from_iter(named), |(name, _)| vec![name]);
        match kinds & self.model.all_kinds() == self.model.all_kinds() && group.is_none() {
            true => noun("card", "cards"),
            false => Vec::from_iter(names.iter().map(|it| noun(&it.text, &pluralised(&it.text))))
                .join(" or "),
        }
    }

    fn kinds(&mut self) {
        let model = self.model;
        self.noun("card", &noun("card", "cards"));
        let kinds = model
            .kinds
            .iter()
            .filter(|kind| kind.parts.count_ones() == 1);
        let kinds = kinds.flat_map(|kind| {
            [
                (&kind.title, &kind.name.text),
                (&kind.name.text, &kind.name.text),
            ]
        });
        for (written, name) in kinds.chain(
            model
                .groups
                .iter()
                .map(|(name, _)| (&name.text, &name.text)),
        ) {
            let source = noun(name, &pluralised(name));
            self.noun(written, &source);
            self.noun(&format!("{written} card"), &source);
            self.grammar.add("nouns", &literal("ones"), &source, GUESS);
        }
        // "Beasts" are cards of the kinds that have such tags.
        for attribute in model
            .attributes
            .iter()
            .filter(|it| it.holder == Holder::Card && !it.is_keyword())
        {
            if let Ty::Tags(set) = attribute.ty {
                let source = self.noun_for(attribute.kinds);
                for tag in &model.name_sets[set].members {
                    let source = format!("{} {source}", tag.text);
                    let plural = literal(&pluralised(&tag.text.to_lowercase()));
                    self.grammar.add("noun", &literal(&tag.text), &source, 2);
                    self.grammar.add("nouns", &plural, &source, 2);
                    self.grammar.add("tag-plural", &plural, &tag.text, 0);
                }
            }
        }
    }

    fn members(&mut self) {
        for set in &self.model.name_sets {
            let category = if set.is_tags { "tag" } else { "member" };
            for member in &set.members {
                self.word(category, &member.text, &member.text);
            }
            let name = if set.is_tags {
                singular(&set.name.text)
            } else {
                set.name.text.clone()
            };
            self.word("set", &name, &name);
            self.word("sets", &pluralised(&name), &set.name.text);
            if set.is_tags {
                let all = Vec::from_iter(set.members.iter().map(|it| &*it.text)).join(" ");
                for quantifier in ["all", "every"] {
                    self.word(
                        "all-tags",
                        &format!("{quantifier} {}", pluralised(&name)),
                        &all,
                    );
                }
            }
        }
        for word in self
            .model
            .style
            .name_matches
            .iter()
            .flat_map(|rule| &rule.words)
        {
            self.grammar
                .add("name-word", &literal(word), &evc_dsl::quoted(word), 1);
        }
    }

    fn attribute(&mut self, attribute: &Attribute) {
        let name = &attribute.name.text;
        self.titles(
            attribute,
            &[attribute_name(attribute), &attribute.title, name],
        );
        if let Some((before, after)) = attribute
            .written
            .as_ref()
            .filter(|_| attribute.is_keyword())
        {
            let pattern = [
                literal(&before.text),
                vec![Item::hole("constant", "value")],
                literal(&after.text),
            ]
            .concat();
            self.grammar
                .add("keyword", &pattern, &format!("{name} {{value}}"), 0);
        }
    }

    /// A number's first title is also read in the singular and the plural.
    pub(super) fn titles(&mut self, attribute: &Attribute, titles: &[&str]) {
        let mut all = Vec::from_iter(titles.iter().map(|it| it.to_lowercase()));
        if attribute.ty == Ty::Number && !attribute.is_keyword() {
            all.extend([measured(1, &all[0])[2..].to_owned(), pluralised(&all[0])]);
        }
        all.sort();
        all.dedup();
        all.iter().for_each(|title| self.title(attribute, title));
    }

    fn title(&mut self, attribute: &Attribute, title: &str) {
        let name = &attribute.name.text;
        match (attribute.is_keyword(), attribute.ty, attribute.holder) {
            (true, Ty::Flag, _) => self.word("keyword", title, name),
            (true, ..) => {
                let pattern = [
                    literal(title),
                    Item::pattern("[ : | + ] < {constant} | ( {constant} ) >"),
                ]
                .concat();
                self.grammar
                    .add("keyword", &pattern, &format!("{name} {{constant}}"), 0);
                self.word("bare-keyword", title, name);
            }
            (_, Ty::Flag, Holder::Game) => self.word("fact", title, name),
            (_, Ty::Flag, _) => self.word("flag", title, name),
            (_, Ty::Number, Holder::Player) => self.word("resource", title, name),
            (_, Ty::Number, Holder::Card) if title == "cost" => self.cost(name),
            (_, Ty::Number, Holder::Card) => self.word("stat", title, name),
            (_, Ty::Number, _) => self.word("counter", title, name),
            (_, _, Holder::Game) => {
                self.word("global", &format!("the {title}"), &format!("the {name}"))
            }
            _ => self.word("property", title, name),
        }
        if attribute.is_adjective {
            self.word("flag", title, name);
        }
    }

    /// It is a verb as well.
    fn cost(&mut self, name: &str) {
        self.word("stat", "cost", name);
        let clause = format!("< costing | that|which cost~ > {{bound}} => with {name} {{bound}}");
        self.grammar.add_line("clause", &clause);
        for (words, sign) in [("more|extra", '+'), ("less", '-')] {
            let words = format!("cost~ < {{figure}} | ( {{figure}} ) > {words}");
            let change = format!("{sign}{{figure}} {name}");
            self.grammar
                .add_line("card-deed", &format!("{words} => give {change} to $ @2"));
            self.grammar
                .add_line("bonus", &format!("{words} => $ has~ {change} @1"));
        }
    }

    fn set_phrase(&mut self, id: evc_bytecode::AttributeId, attribute: &Attribute) {
        if let Some((phrase, (before, after))) =
            self.voice.set_phrase(id).zip(attribute.written.as_ref())
        {
            self.closing(
                phrase,
                &format!("{} {{number}} {}", before.text, after.text),
            );
        }
    }

    /// A sentence with `{}` for its number.
    fn closing(&mut self, sentence: &str, source: &str) {
        let (before, after) = sentence
            .trim_end_matches('.')
            .split_once("{}")
            .unwrap_or((sentence, ""));
        let mut after = literal(after);
        if let Some(Item::Word(forms)) = after.first_mut() {
            forms.extend([singular(&forms[0]), pluralised(&forms[0])]);
        }
        let pattern = [literal(before), vec![Item::hole("number", "number")], after].concat();
        self.grammar.add("closing", &pattern, source, 0);
        if before.trim().eq_ignore_ascii_case("lasts") {
            let span = [Item::pattern("for [ the next ]"), pattern[1..].to_vec()].concat();
            self.grammar.add("span", &span, source, 0);
        }
    }

    fn zones(&mut self) {
        for zone in self.model.zones.iter().filter(|zone| !zone.form.internal) {
            let is_blind =
                zone.form.visibility == Visibility::Nobody && zone.form.shape == Shape::Pile;
            for title in [&zone.form.title, &zone.name.text] {
                self.word("zone-name", title, &zone.name.text);
                if is_blind {
                    self.word("hidden-pile", title, &zone.name.text);
                }
            }
        }
        for (name, _) in &self.model.zone_groups {
            self.word("zone-name", &name.text, &name.text);
        }
    }

    fn headings(&mut self) {
        let model = self.model;
        for phase in &model.phases {
            let pattern = [
                literal(&phase.name.text),
                Item::pattern("phase|phases|step"),
            ]
            .concat();
            self.grammar
                .add("phase", &pattern, &format!("{} phase", phase.name.text), 0);
            self.grammar.add(
                "phase",
                &literal(&phase.name.text),
                &format!("{} phase", phase.name.text),
                2,
            );
        }
        // The phases that a turn begins and ends with, unless the style says which those are.
        let has_words = self
            .voice
            .forms()
            .iter()
            .any(|form| matches!(form.idiom, Idiom::Phase(_)));
        let named = |names: &[&str]| {
            model
                .phases
                .iter()
                .find(|it| names.contains(&&*it.name.text))
        };
        let (first, last) = (
            named(&["start", "upkeep", "standby"]).or(model.phases.first()),
            named(&["end"]),
        );
        for (category, phase) in [("first-phase", first), ("last-phase", last)] {
            let words = if category == "first-phase" {
                "start|beginning"
            } else {
                "end"
            };
            let source = phase.map(|phase| format!("{} phase", phase.name.text));
            source.inspect(|it| {
                self.grammar
                    .add(category, &Item::pattern(words), it, u32::from(has_words))
            });
        }
        let events = Vec::from_iter(
            model
                .aliases
                .iter()
                .map(|alias| Some(alias.pattern.as_ref()?.event)),
        );
        let is_prepared = |event: &&Option<_>| {
            event.is_some_and(
                |it| matches!(&model.phrase(it).body, Body::Event(event) if event.is_prepared),
            )
        };
        let usual = events.iter().find(is_prepared).or(events.first());
        for (index, alias) in model.aliases.iter().enumerate() {
            let is_usual =
                usual.is_some_and(|usual| events.iter().position(|it| it == usual) == Some(index));
            if is_usual || alias.reads.as_deref() == Some("") {
                let source = format!("{} @targeting", alias.name.text);
                let cost = u32::from(!is_usual);
                self.grammar.add_line(
                    "bare-ability",
                    &format!(
                        "{{sentences}} => {} {{ {{sentences}} }} @{cost}",
                        alias.name.text
                    ),
                );
                self.grammar.add_line(
                    "bare-ability",
                    &format!(
                        "{{sentences}} => {source} {{ {{sentences}} }} @{}",
                        cost + 2
                    ),
                );
            }
            if is_usual {
                self.grammar.add_line(
                    "own-heading",
                    &format!("when|as you play {{this}} => {}", alias.name.text),
                );
            }
            self.alias(index, self.voice.alias(index));
            self.alias(index, &Template::of_words(&alias.name.text));
            self.word("trigger-name", &alias.name.text, &alias.name.text);
        }
    }

    pub(super) fn alias(&mut self, index: usize, template: &Template) {
        let alias = &self.model.aliases[index];
        let mut pattern = templates::items(template, &|_| (String::new(), String::new()));
        pattern.pop_if(|last| *last == Item::Word(vec![":".to_owned()]));
        let is_own = alias
            .pattern
            .as_ref()
            .is_some_and(|it| it.about().is_some());
        let condition = self
            .voice
            .condition_labelled_as(index, None)
            .map(|condition| {
                format!(
                    "@if[{}]",
                    templates::source(self.model.phrase(condition), &|_| Some("you".to_owned()))
                )
            });
        let source = format!("{}{}", condition.unwrap_or_default(), alias.name.text);
        self.grammar.add(
            if is_own { "own-heading" } else { "heading" },
            &pattern,
            &source,
            0,
        );
        if let [Item::Word(first), rest @ ..] = &pattern[..]
            && first[0] == "when"
        {
            self.grammar.add(
                "after-heading",
                &[&Item::pattern("after"), rest].concat(),
                &source,
                0,
            );
        }
    }
}
