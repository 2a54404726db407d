//! The style's own wordings, read as what they stand for.

use evc_model::Ty;
use evc_terms::inflection::pluralised;
use evc_text::voice::{Form, Idiom, Shift};

use super::{Builder, templates};
use crate::grammar::{GUESS, Item, Output};
use crate::sense::in_number;
use crate::words;

impl Builder<'_> {
    pub(super) fn idioms(&mut self) {
        for form in self.voice.forms() {
            // The kinds of a token's wording are the token's.
            self.grammar.only_for = (form.idiom != Idiom::Token).then_some(form.kinds);
            self.idiom(form);
        }
        self.grammar.only_for = None;
        // Where a style writes a target as "a minion", a person chooses nothing else in play.
        let [aimed, chosen, by_chance, searched] = match self.voice.has_plain_targets() {
            true => [2, 5, 0, GUESS],
            false => [GUESS, 1, GUESS, 0],
        };
        for (category, line) in [
            ("cards", format!("{{aim}} => @[{{aim}}] @{aimed}")),
            ("card's", format!("{{aim}} 's => @[{{aim}}] @{aimed}")),
            ("one-card", format!("{{aim}} => @[{{aim}}] @{}", aimed + 1)),
            ("act", format!("choose {{aim}} => @-[{{aim}}] @{aimed}")),
            ("cards", format!("{{pick}} => {{pick}} @{chosen}")),
            ("chosen", format!("{{aim}} => {{aim}} @{}", chosen - 1)),
            ("unseen", format!("{{blind}} => {{blind}} @{by_chance}")),
            ("unseen", format!("{{pick}} => {{pick}} @{searched}")),
            (
                "cards",
                format!(
                    "{{blind}} from|in {{whose}} {{hidden-pile}} => {{blind}} in {{whose}}'s {{hidden-pile}} @{by_chance}"
                ),
            ),
        ] {
            self.grammar.add_line(category, &line);
        }
    }

    /// `holes` has the category of each hole that is not named for its own.
    fn form(&mut self, form: &Form, category: &str, holes: &[(&str, &str)], source: &str) {
        let pattern = self.pattern(form, holes);
        self.grammar.add(category, &pattern, source, 0);
    }

    fn pattern(&self, form: &Form, holes: &[(&str, &str)]) -> Vec<Item> {
        let hole = |index: usize| {
            let name = &form.holes[index];
            let category = holes
                .iter()
                .find(|(own, _)| own == name)
                .map_or(&**name, |(_, category)| category);
            (category.to_owned(), name.clone())
        };
        let mut items = templates::items(&form.template, &hole);
        for at in 0..items.len() {
            let is_a_verb = at == 1 && matches!(&items[0], Item::Hole(_, name) if name == "card");
            items[at] = match &items[at] {
                Item::Word(forms) if forms[0] == "a" => {
                    Item::Word(vec!["a".to_owned(), "an".to_owned()])
                }
                Item::Word(forms) if is_a_verb => Item::verb(&forms[0]),
                other => other.clone(),
            };
        }
        items
    }

    /// A wording that begins with its `{card}`, as what is said of any subject.
    fn said_of_card(
        &mut self,
        form: &Form,
        (whole, rest): (&str, &str),
        subject: &str,
        source: &str,
    ) {
        let pattern = self.pattern(form, &[("card", subject), ("amount", "figure")]);
        match pattern.first() {
            Some(Item::Hole(_, name)) if name == "card" => {
                self.grammar
                    .add(rest, &pattern[1..], &source.replace("{card}", "$"), 0)
            }
            _ => self.grammar.add(whole, &pattern, source, 0),
        }
    }

    fn idiom(&mut self, form: &Form) {
        let model = self.model;
        let name = |id| &model.attribute(id).name.text;
        let words = Vec::from_iter(form.template.parts.iter().filter_map(|part| match part {
            evc_text::voice::Part::Word(word) => Some(&**word),
            _ => None,
        }))
        .join(" ");
        let shifted = |id, shift| match shift {
            Shift::Up => format!("+{{amount}} {}", name(id)),
            Shift::Down => format!("-{{amount}} {}", name(id)),
            Shift::To => format!("{} {{amount}}", name(id)),
        };
        let (figure, steps) = ([("amount", "figure")], [("steps", "line")]);
        match form.idiom {
            Idiom::Text => self.form(form, "abilities", &[("text", "abilities")], "{text}"),
            Idiom::Keywords => self.form(form, "keyword", &[], "{keyword}"),
            Idiom::Keyword(id) => self.form(
                form,
                "keyword",
                &[("amount", "constant")],
                &format!("{} {{amount}}", name(id)),
            ),
            Idiom::When => self.form(form, "heading", &[], "when {event}"),
            Idiom::Trigger(id) => self.heading(id, &form.template),
            Idiom::Alias(index) if form.template.parts.is_empty() => {
                self.grammar.add_line(
                    "bare-ability",
                    &format!(
                        "{{sentences}} => {} {{ {{sentences}} }} @1",
                        model.aliases[index].name.text
                    ),
                );
            }
            Idiom::Alias(index) => self.alias(index, &form.template),
            Idiom::Phase(index) => {
                let phase = &model.phases[index].name.text;
                self.form(
                    form,
                    "heading",
                    &[("whose", "whose-turn")],
                    &format!("at {{whose}} {phase} phase"),
                );
                self.form(
                    form,
                    "later",
                    &[("whose", "whose-next")],
                    &format!("at {{whose}} {phase} phase"),
                );
            }
            Idiom::While(id) => {
                let source = format!("while this is {} {{ {{effect}} }}", model.phrase(id).name);
                self.form(form, "static", &[("effect", "standing")], &source);
            }
            Idiom::WhileHas(id) => {
                let source = format!(
                    "while this is {} {{ this has {{changes}} }}",
                    model.phrase(id).name
                );
                self.form(form, "static", &[], &source);
            }
            Idiom::Paid => self.form(
                form,
                "activation",
                &[("steps", "sentences")],
                "{costs} @targeting $ { {steps} }",
            ),
            Idiom::Then => {
                let items = self
                    .pattern(form, &[])
                    .into_iter()
                    .filter(|it| !matches!(it, Item::Hole(..)));
                self.grammar.add("then", &Vec::from_iter(items), "", 0);
            }
            Idiom::If(id) => {
                let holds = templates::source(model.phrase(id), &|_| Some("you".to_owned()));
                self.form(
                    form,
                    "branch",
                    &steps,
                    &format!("if {holds} {{ {{steps}} }}"),
                );
                let lead = self
                    .pattern(form, &[])
                    .into_iter()
                    .take_while(|it| !matches!(it, Item::Hole(..)));
                self.grammar
                    .add("premise", &Vec::from_iter(lead), &holds, 0);
            }
            Idiom::Is(id) => self.said_of_card(
                form,
                ("fact", "card-is"),
                "one-card",
                &format!("{{card}} is {}", model.phrase(id).name),
            ),
            Idiom::Instead => {
                let holes = [("less", "acts"), ("more", "acts")];
                // It is likelier that the same step is done with another number.
                let (pattern, source) = (
                    self.pattern(form, &holes),
                    "if {condition} { {more} }; else { {less} }",
                );
                self.grammar.add("closed", &pattern, source, 1);
            }
            Idiom::Chance => self.form(
                form,
                "branch",
                &[("percent", "chance"), steps[0]],
                "if {percent} { {steps} }",
            ),
            Idiom::ChooseOne => self.form(form, "closed", &[], "choose one { {options} }"),
            Idiom::ThisTurn => self.form(form, "until", &[], "until end of turn"),
            Idiom::Phrase(id) | Idiom::Order(id) => {
                self.phrase(id, &form.template, 0);
                if form.is_a_line {
                    self.line(form);
                }
            }
            Idiom::Give => self.said_of_card(
                form,
                ("order", "card-deed"),
                "cards",
                "give {changes} to {card}",
            ),
            Idiom::GiveThis => self.form(form, "order", &[], "give {changes} to this"),
            Idiom::GiveKeyword => self.form(
                form,
                "order",
                &[("card", "cards")],
                "{card} gains {keyword}",
            ),
            Idiom::ThisHas => self.form(form, "own-standing", &[], "this has {changes}"),
            Idiom::Set => self.form(
                form,
                "order",
                &[("value", "place")],
                "set {value} to {amount}",
            ),
            Idiom::Floor => self.form(form, "floor", &figure, ", at least {amount}"),
            Idiom::Pair(first, second) => {
                let source = format!("{{first}} {} and {{second}} {}", name(first), name(second));
                self.form(
                    form,
                    "change",
                    &[("first", "signed"), ("second", "signed")],
                    &source,
                );
            }
            Idiom::Has(id, shift) => self.said_of_card(
                form,
                ("standing", "bonus"),
                "subjects",
                &format!("{{card}} has {}", shifted(id, shift)),
            ),
            Idiom::ThisHasShift(id, shift) => self.form(
                form,
                "own-standing",
                &figure,
                &format!("this has {}", shifted(id, shift)),
            ),
            Idiom::Given(id, shift) => self.said_of_card(
                form,
                ("order", "card-deed"),
                "cards",
                &format!("give {} to {{card}}", shifted(id, shift)),
            ),
            Idiom::Gain(id) => {
                for category in ["order", "own-line"]
                    .into_iter()
                    .take(1 + usize::from(form.is_a_line))
                {
                    self.form(
                        form,
                        category,
                        &figure,
                        &format!("gain {{amount}} {}", name(id)),
                    );
                }
            }
            Idiom::This => self.form(form, "this", &[("kind", "noun")], "this"),
            Idiom::Target if words == "a" => {}
            Idiom::Target => self.form(form, "one-card", &[("card", "sort")], "@[a {card.one}]"),
            Idiom::Own => self.word("friendly", &words, ""),
            Idiom::Each | Idiom::EachOnBothSides => {
                self.form(
                    form,
                    "each",
                    &[("card", "sort"), ("cards", "sorts")],
                    "each {card.one}{cards.one}",
                );
            }
            Idiom::EachOwn => self.form(
                form,
                "each",
                &[("card", "sort"), ("cards", "sorts")],
                "each of your {card.many}{cards.many}",
            ),
            Idiom::OnBothSides => {
                self.form(form, "all-cards", &[("cards", "sorts")], "{cards.many}")
            }
            Idiom::Count(count) => self.word("number", &words, &count.to_string()),
            Idiom::With => self.form(
                form,
                "clause",
                &[("attribute", "rated")],
                "with {attribute} {bound}",
            ),
            Idiom::Token => self.token(form),
            Idiom::Kind(kinds) => self.noun(&words, &self.noun_for(kinds)),
            Idiom::Title(id) => self.titles(model.attribute(id), &[&words]),
            Idiom::Tagged(set, member, kinds) => {
                let tag = &model.name_sets[set].members[member].text;
                self.noun(&words, &format!("{tag} {}", self.noun_for(kinds)));
            }
            Idiom::Enemy(kinds) => {
                let source = format!("enemy {}", self.noun_for(kinds));
                self.word("noun", &words, &source);
                self.word("nouns", &pluralised(&words), &source);
            }
            Idiom::Enemys(id) => self.word(
                "the-card",
                &words,
                &format!("enemy {}", model.phrase(id).possession_name()),
            ),
            Idiom::Beside(id) => {
                let source = templates::source(model.phrase(id), &|hole| {
                    Some(["", "this"][hole.min(1)].to_owned())
                });
                let clause = source.trim().trim_start_matches("is ");
                for ending in ["", "s"] {
                    let sort = format!("sort{ending}");
                    let pattern = self.pattern(form, &[("cards", &sort)]);
                    self.grammar
                        .add(&sort, &pattern, &format!("{{cards}} {clause}"), 1);
                }
            }
            Idiom::From(zone) => self.form(
                form,
                "clause",
                &[],
                &format!("in your {}", model.zones[zone.index()].name.text),
            ),
            Idiom::WholeSet => self.form(form, "whole-set", &[], ""),
            Idiom::UsualTarget(kinds) if !words::plain(&words).is_empty() => {
                self.word(
                    "one-card",
                    &words,
                    &format!("@[a {}]", in_number(&self.noun_for(kinds), false)),
                );
            }
            Idiom::UsualTarget(_) => {}
        }
    }

    /// A step that needs no full stop.
    fn line(&mut self, form: &Form) {
        let (Idiom::Phrase(id) | Idiom::Order(id)) = form.idiom else {
            return;
        };
        let phrase = self.model.phrase(id);
        let is_a_number = |hole: usize| phrase.holes[hole].ty == Ty::Number;
        let pattern = templates::items(&form.template, &|hole| {
            ("figure".to_owned(), format!("h{hole}"))
        });
        let source = templates::source(phrase, &|hole| {
            is_a_number(hole).then(|| format!("{{h{hole}}}"))
        });
        self.grammar.add("own-line", &pattern, &source, 0);
    }

    fn token(&mut self, form: &Form) {
        let numbers = Vec::from_iter(form.holes.iter().map(|hole| (&**hole, "number")));
        for ending in ["", "s"] {
            let name = format!("token-name{ending}");
            let pattern = self.pattern(
                form,
                &[
                    &[("name", &*name), ("keywords", "keyword-list")][..],
                    &numbers,
                ]
                .concat(),
            );
            let output = |holes: &[&str]| {
                Output::Token(
                    holes.iter().map(|&hole| hole.to_owned()).collect(),
                    form.kinds,
                )
            };
            self.grammar
                .add_with(&format!("token{ending}"), &pattern, 0, &output);
        }
    }
}
