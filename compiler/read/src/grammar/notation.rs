//! How rules are written.
//!
//! ```text
//! [act]                                  the category of the rules below
//! give {cards} {changes} => give {changes} to {cards}  @2
//! ```
//!
//! Before the arrow, with spaces between them:
//!
//! | Written | Meaning |
//! |---|---|
//! | `a\|an`, `gain~` | Any of these words; the word with or without its -s. |
//! | `{cards}`, `{cards:other}` | Something of that category, and a name for it. |
//! | `< a b \| c >`, `[ a b \| c ]` | One of these; one of these, or nothing. |
//!
//! After it stands the source, and then a cost: `@2`, `@guess` or `@skip`. There `{sort.one}` and
//! `{sort.many}` settle the number of a noun, `{rest/cards}` puts the `cards` in place of each `$`
//! in the `rest` (or else `this`, `it` or nothing), and `gains~` agrees with what stands before it. The marks that begin with `@` are
//! those of [`source`](crate::source).
//!
//! `{card.known}` is no new target. `{step.figure}` is the step with that number, and has each word
//! that the rule takes as a `{word}`.
//!
//! A rule with a `*` is two rules: one for the singular without it, and one with an `s` in its place.

use evc_terms::inflection::{agreeing, infinitive};

use super::{GUESS, Grammar, Output, Piece, Rule, SKIP, Symbol, Treatment};

/// A part of a rule's words.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Word(Vec<String>),
    /// Its category and its name.
    Hole(String, String),
    /// One of these, of which one may be empty.
    Either(Vec<Vec<Item>>),
}

impl Item {
    pub fn hole(category: &str, name: &str) -> Self {
        Self::Hole(category.to_owned(), name.to_owned())
    }

    /// A verb, in each form that goes with some subject.
    pub fn verb(word: &str) -> Self {
        let mut forms = vec![
            word.to_owned(),
            agreeing(word, false),
            agreeing(word, true),
            infinitive(word),
        ];
        forms.sort();
        forms.dedup();
        Self::Word(forms)
    }

    pub fn optional(items: Vec<Self>) -> Self {
        Self::Either(vec![items, Vec::new()])
    }

    pub fn pattern(written: &str) -> Vec<Self> {
        alternatives(&mut written.split_whitespace()).remove(0)
    }
}

/// Up to the bracket that closes them.
fn alternatives<'a>(words: &mut impl Iterator<Item = &'a str>) -> Vec<Vec<Item>> {
    let (mut all, mut last) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        match word {
            "]" | ">" => break,
            "|" => all.push(std::mem::take(&mut last)),
            "<" => last.push(Item::Either(alternatives(words))),
            "[" => last.push(Item::Either(
                [alternatives(words), vec![Vec::new()]].concat(),
            )),
            _ => last.push(item(word)),
        }
    }
    all.push(last);
    all
}

fn item(written: &str) -> Item {
    if let Some(hole) = written
        .strip_prefix('{')
        .and_then(|it| it.strip_suffix('}'))
    {
        let (category, name) = hole.split_once(':').unwrap_or((hole, hole));
        return Item::hole(category, name);
    }
    let forms = |word: &str| match word.strip_suffix('~').map(Item::verb) {
        Some(Item::Word(forms)) => forms,
        _ => vec![word.to_owned()],
    };
    Item::Word(written.split('|').flat_map(forms).collect())
}

impl Grammar {
    pub(super) fn add_file(&mut self, file: &str) {
        let mut category = "";
        for line in file
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.starts_with('#'))
        {
            match line.contains("=>") {
                true => self.add_line(category, line),
                false => category = line.trim_matches(['[', ']']),
            }
        }
    }

    /// `words => source @cost`
    pub fn add_line(&mut self, category: &str, line: &str) {
        if category.contains('*') {
            for ending in ["", "s"] {
                let in_number = |line: String, next| {
                    line.replace(&format!("*{next}"), &format!("{ending}{next}"))
                };
                let line = ['}', '.', ':'].into_iter().fold(line.to_owned(), in_number);
                self.add_line(&category.replace('*', ending), &line);
            }
            return;
        }
        let (pattern, source) = line.split_once("=>").unwrap_or((line, ""));
        let cost = |(source, cost)| match cost {
            "guess" => Some((source, GUESS)),
            "skip" => Some((source, SKIP)),
            _ => Some((source, str::parse(cost).ok()?)),
        };
        let (source, cost) = source
            .rsplit_once('@')
            .and_then(cost)
            .unwrap_or((source, 0));
        self.add(category, &Item::pattern(pattern), source.trim(), cost);
    }

    pub fn add(&mut self, category: &str, pattern: &[Item], source: &str, cost: u32) {
        self.add_with(category, pattern, cost, &|holes| {
            Output::Source(pieces(source, holes))
        });
    }

    /// `output` is given the names of the holes of each way to say the pattern.
    pub fn add_with(
        &mut self,
        category: &str,
        pattern: &[Item],
        cost: u32,
        output: &dyn Fn(&[&str]) -> Output,
    ) {
        let category = self.category(category);
        for items in ways(pattern).into_iter().filter(|items| !items.is_empty()) {
            let (mut holes, mut symbols) = (Vec::new(), Vec::new());
            for item in items {
                match item {
                    Item::Hole(category, name) => {
                        holes.push(&**name);
                        symbols.push(Symbol::Hole(self.category(category)));
                    }
                    Item::Word(words) => symbols.push(Symbol::Word(words.clone())),
                    Item::Either(_) => {}
                }
            }
            let output = output(&holes);
            let kinds = self.only_for.unwrap_or(evc_model::ANY_KIND);
            self.push(Rule {
                category,
                symbols,
                output,
                cost,
                kinds,
            });
        }
    }
}

/// Each way to say them, without alternatives.
fn ways(items: &[Item]) -> Vec<Vec<&Item>> {
    items.iter().fold(vec![Vec::new()], |before, item| {
        let next = match item {
            Item::Either(all) => all.iter().flat_map(|items| ways(items)).collect(),
            _ => vec![vec![item]],
        };
        let both = before
            .iter()
            .flat_map(|before| next.iter().map(move |next| [&before[..], next].concat()));
        both.collect()
    })
}

/// A hole that this way of saying the rule does not have is left out.
fn pieces(source: &str, holes: &[&str]) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), source);
    let opens_hole = |rest: &str| {
        let mut braces = rest.match_indices('{').map(|(at, _)| at);
        braces.find(|&at| rest[at + 1..].starts_with(char::is_alphabetic))
    };
    while let Some((before, (hole, after))) =
        opens_hole(rest).and_then(|at| Some((&rest[..at], rest[at + 1..].split_once('}')?)))
    {
        add_text(before, &mut pieces);
        let place = |name: &str| holes.iter().position(|hole| *hole == name);
        let (hole, manner) = hole.split_once('.').unwrap_or((hole, ""));
        let number = ["one", "many"]
            .contains(&manner)
            .then_some(manner == "many");
        let (name, treatment) = match (hole.split_once('/'), number) {
            (Some((name, subject)), _) => (
                name,
                place(subject).map_or_else(|| of_words(subject), |it| Treatment::Of(it, number)),
            ),
            (_, Some(false)) => (hole, Treatment::One),
            (_, Some(true)) => (hole, Treatment::Many),
            _ if manner == "known" => (hole, Treatment::Known),
            _ => (
                hole,
                place(manner).map_or(Treatment::None, Treatment::Again),
            ),
        };
        pieces.extend(place(name).map(|index| Piece::Hole(index, treatment)));
        rest = after;
    }
    add_text(rest, &mut pieces);
    pieces
}

fn of_words(subject: &str) -> Treatment {
    Treatment::OfWords(
        ["this", "it"]
            .into_iter()
            .find(|it| *it == subject)
            .unwrap_or_default(),
    )
}

fn add_text(mut text: &str, pieces: &mut Vec<Piece>) {
    while let Some((before, after)) = text.split_once('~') {
        let start = before.rfind(' ').map_or(0, |space| space + 1);
        pieces.extend([
            Piece::Text(before[..start].to_owned()),
            Piece::Verb(before[start..].to_owned()),
        ]);
        text = after;
    }
    pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
}
