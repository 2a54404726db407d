//! What has been said so far, which decides between a name and a pronoun.

use std::collections::{HashMap, HashSet};

use evc_model::*;

use super::grammar::{Words, plural};

/// A number in the text, and the word by which a slot may ask for it.
pub(super) struct Number {
    pub key: Option<String>,
    pub value: i64,
}

/// What a pronoun would be taken to mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mention {
    Nothing,
    This,
    Local(LocalId),
    /// Something that has no name.
    Other,
}

pub(super) struct Writer<'a> {
    pub model: &'a Model,
    /// None for a keyword.
    pub card: Option<&'a Card>,
    pub it: Mention,
    pub them: Mention,
    pub that_many: Mention,
    /// The names that `let` and events give.
    pub names: HashMap<LocalId, &'a str>,
    /// Names for the same thing as another expression.
    pub aliases: HashMap<LocalId, &'a Expr>,
    /// A value that is said where it is first used, and not where it is named.
    pub postponed: Option<(LocalId, &'a Expr)>,
    /// The names that a pronoun could not stand for, so they are said where they are given.
    pub needed_names: HashSet<LocalId>,
    /// A keyword's number.
    pub parameter: Option<LocalId>,
    /// Who does the step that is being written, if not you.
    pub doer: Option<&'a Expr>,
    /// What another player who has been asked "may" is called.
    pub asked: Option<String>,
    /// The step that is being written goes on from "may".
    pub is_after_may: bool,
    /// The steps that `if you do` may ask about, and that another player does or that one may do.
    pub others_steps: HashSet<LocalId>,
    pub offers: HashSet<LocalId>,
    /// What the numbers that are being written measure.
    key: Option<String>,
    /// Whether a player other than you has been the subject, so that an order needs its "you".
    pub is_after_other_player: bool,
    /// How the event that is being reacted to is cancelled.
    pub cancel_words: Option<&'a str>,
    /// A noun that a template puts after the noun of the card that is being written: "token".
    pub apposition: Option<String>,
    /// Whether the number that was written last is a formula, which cannot stand before a noun.
    pub was_formula: bool,
    /// The verb that has given each list, for "each unit destroyed this way".
    pub verbs: HashMap<LocalId, String>,
    /// The card has been called by its name, so an "it" for another card would be unclear.
    pub has_named_itself: bool,
    pub has_named_player: bool,
    /// What joins the tags of the noun phrase that is being written.
    pub between_tags: &'static str,
    numbers: Vec<Number>,
}

impl<'a> Writer<'a> {
    /// The first pass finds the names that are needed.
    pub fn twice<T>(
        model: &'a Model,
        card: Option<&'a Card>,
        write: impl Fn(&mut Self) -> T,
    ) -> (T, Vec<Number>) {
        let new = |needed_names| Self {
            model,
            card,
            it: Mention::Nothing,
            them: Mention::Nothing,
            that_many: Mention::Nothing,
            names: HashMap::new(),
            aliases: HashMap::new(),
            postponed: None,
            needed_names,
            parameter: None,
            doer: None,
            asked: None,
            is_after_may: false,
            others_steps: HashSet::new(),
            offers: HashSet::new(),
            key: None,
            is_after_other_player: false,
            cancel_words: None,
            apposition: None,
            was_formula: false,
            verbs: HashMap::new(),
            has_named_itself: false,
            has_named_player: false,
            between_tags: "or",
            numbers: Vec::new(),
        };
        let mut writer = new(HashSet::new());
        let mut text = write(&mut writer);
        if !writer.needed_names.is_empty() {
            writer = new(writer.needed_names);
            text = write(&mut writer);
        }
        (text, writer.numbers)
    }

    /// Notes the number for the slots, and gives its digits.
    pub fn number(&mut self, value: i64) -> String {
        let key = self.key.clone();
        self.numbers.push(Number { key, value });
        value.to_string()
    }

    /// For words that are said a second time, whose numbers the slots already have.
    pub fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.numbers.len();
        let text = self.in_passing(write);
        self.numbers.truncate(count);
        text
    }

    pub fn measuring<T>(&mut self, key: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.key.replace(key.to_owned());
        let text = write(self);
        self.key = outer;
        text
    }

    pub fn mention(&mut self, ty: Ty, mention: Mention) {
        match ty {
            Ty::Card | Ty::Design => self.it = mention,
            Ty::Cards | Ty::Designs | Ty::Players => {
                (self.them, self.that_many) = (mention, mention)
            }
            Ty::Number => self.that_many = mention,
            Ty::Player => self.has_named_player = true,
            _ => {}
        }
    }

    /// What is only counted or tested is not what a later "it" means.
    pub fn in_passing<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.it, self.them, self.that_many);
        let text = write(self);
        // The card's own name stays the nearest thing for an "it" to mean.
        let it = if self.it == Mention::This {
            self.it
        } else {
            before.0
        };
        (self.it, self.them, self.that_many) = (it, before.1, before.2);
        text
    }

    pub fn this(&mut self) -> Words {
        if std::mem::replace(&mut self.it, Mention::This) == Mention::This {
            return Words::one("it");
        }
        match self
            .card
            .filter(|card| self.model.kinds[card.kind].is_called_by_name)
        {
            Some(card) => {
                self.has_named_itself = true;
                Words::one(self.model.family_name(card))
            }
            None => Words::one("this card"),
        }
    }

    /// "unit", "units", "unit or relic"
    pub fn kinds(&self, kinds: Kinds, is_plural: bool) -> String {
        let model = self.model;
        let kinds = kinds & model.all_kinds();
        let inflect = |noun: &str| {
            if is_plural {
                plural(noun)
            } else {
                noun.to_owned()
            }
        };
        if (kinds == model.all_kinds() && model.kinds.len() > 1) || kinds == 0 {
            return inflect("card");
        }
        if let Some((group, _)) = model.groups.iter().find(|(_, members)| *members == kinds) {
            return inflect(&self.term(&group.text));
        }
        let members = (model.kinds.iter().enumerate()).filter(|(bit, _)| kinds >> bit & 1 != 0);
        let nouns: Vec<String> = members.map(|(_, kind)| inflect(&kind.title)).collect();
        evc_terms::names::listed(&nouns, "or")
    }

    /// The words with the capitals that the style gives them.
    pub fn term(&self, words: &str) -> String {
        let mut terms = self.model.style.terms.iter();
        let term = terms.find(|term| term.words.eq_ignore_ascii_case(words));
        term.map_or(words, |term| &term.words).to_owned()
    }

    pub fn has_one_opponent(&self) -> bool {
        self.model.game.turns.max_seats <= 2
    }
}
