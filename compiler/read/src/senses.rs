//! The likeliest sources that an edge of a chart stands for.

use std::rc::Rc;

use evc_model::with_room;
use evc_terms::inflection::{agreeing, infinitive, is_plural, singular};

use rustc_hash::FxHashSet;

use crate::chart::{Chart, Derivation};
use crate::grammar::{GUESS, Grammar, Output, Piece, Treatment};
use crate::sense::{Sense, in_number};
use crate::words::Word;
use crate::{Setting, tokens};

/// So many are kept for each edge.
const BEAM: usize = 24;

/// And so many guesses beyond them, since none of the others may compile.
const GUESSES: usize = 4;

pub struct Senses<'a> {
    setting: Setting<'a>,
    grammar: &'a Grammar,
    chart: &'a Chart,
    words: &'a [Word],
    known: Vec<Option<Rc<[Sense]>>>,
}

impl<'a> Senses<'a> {
    pub fn new(
        setting: Setting<'a>,
        grammar: &'a Grammar,
        chart: &'a Chart,
        words: &'a [Word],
    ) -> Self {
        let known = vec![None; chart.edges.len()];
        Self {
            setting,
            grammar,
            chart,
            words,
            known,
        }
    }

    /// The cheapest first.
    pub fn of(&mut self, edge: usize) -> Rc<[Sense]> {
        if let Some(known) = &self.known[edge] {
            return known.clone();
        }
        // A reading that has itself in it is none.
        self.known[edge] = Some(Rc::new([]));
        let mut all = Vec::new();
        for derivation in &self.chart.edges[edge].derivations {
            match derivation {
                Derivation::Given(source, cost) => all.push(Sense {
                    source: source.clone(),
                    cost: *cost,
                    misprint: None,
                }),
                Derivation::Rule(rule, holes) => {
                    with_room(|| self.derive(edge, *rule, holes, &mut all))
                }
            }
            if all.len() > 4 * BEAM {
                keep_best(&mut all);
            }
        }
        keep_best(&mut all);
        self.known[edge].insert(all.into()).clone()
    }

    fn derive(&mut self, edge: usize, rule: usize, holes: &[usize], all: &mut Vec<Sense>) {
        let rule = &self.grammar.rules[rule];
        let holes = Vec::from_iter(holes.iter().map(|&hole| self.of(hole)));
        let mut choices: Vec<(u32, Vec<&Sense>)> = vec![(rule.cost, Vec::new())];
        for senses in &holes {
            let longer = choices.iter().flat_map(|(cost, chosen)| {
                senses
                    .iter()
                    .map(move |next| (cost + next.cost, [&chosen[..], &[next]].concat()))
            });
            choices = longer.collect();
            choices.sort_by_key(|(cost, _)| *cost);
            narrow(&mut choices, |(cost, _)| *cost);
        }
        for (cost, chosen) in choices {
            let misprint = chosen.iter().find_map(|sense| sense.misprint.clone());
            match &rule.output {
                Output::Source(pieces) => all.extend(source(pieces, &chosen).map(|source| Sense {
                    source,
                    cost,
                    misprint,
                })),
                Output::Token(names, kinds) => {
                    let words = &self.words[self.chart.edges[edge].words.clone()];
                    let place = words[0].range.start..words[words.len() - 1].range.end;
                    let said = Vec::from_iter(
                        names
                            .iter()
                            .zip(&chosen)
                            .map(|(name, it)| (&**name, &*it.source)),
                    );
                    all.extend(tokens::meant(self.setting, *kinds, &said, place, cost));
                }
            }
        }
    }
}

fn keep_best(senses: &mut Vec<Sense>) {
    senses.sort_by_key(|sense| sense.cost);
    let mut known = FxHashSet::default();
    senses.retain(|sense| known.insert(sense.source.clone()));
    narrow(senses, |sense| sense.cost);
}

fn narrow<T>(sorted: &mut Vec<T>, cost: impl Fn(&T) -> u32) {
    let rest = sorted.split_off(BEAM.min(sorted.len()));
    sorted.extend(
        rest.into_iter()
            .filter(|it| cost(it) >= GUESS)
            .take(GUESSES),
    );
}

fn source(pieces: &[Piece], holes: &[&Sense]) -> Option<String> {
    let mut source = String::new();
    for piece in pieces {
        match *piece {
            Piece::Text(ref text) if source.is_empty() || source.ends_with(' ') => {
                source += text.trim_start()
            }
            Piece::Text(ref text) => source += text,
            Piece::Verb(ref verb) => match source.trim_end().rsplit(' ').next() {
                Some("" | "you" | "they" | "{") => source += &infinitive(verb),
                _ => source += verb,
            },
            Piece::Hole(hole, Treatment::None) => source += &holes[hole].source,
            Piece::Hole(hole, Treatment::Known) => {
                source += Some(&holes[hole].source).filter(|it| !it.contains("@["))?
            }
            Piece::Hole(hole, Treatment::Again(number)) => {
                // The holes before these are the step and the condition.
                let words = (2..holes.len())
                    .filter(|&at| at != number)
                    .map(|at| &*holes[at].source);
                source += &again(&holes[hole].source, &holes[number].source, words)?;
            }
            Piece::Hole(hole, Treatment::One) => source += &in_number(&holes[hole].source, false),
            Piece::Hole(hole, Treatment::Many) => source += &in_number(&holes[hole].source, true),
            Piece::Hole(hole, Treatment::Of(subject, Some(is_plural))) => {
                source += &said_of(
                    &holes[hole].source,
                    &in_number(&holes[subject].source, is_plural),
                );
            }
            Piece::Hole(hole, Treatment::Of(subject, None)) => {
                source += &said_of(&holes[hole].source, &holes[subject].source)
            }
            Piece::Hole(hole, Treatment::OfWords(subject)) => {
                source += &said_of(&holes[hole].source, subject)
            }
        }
    }
    source.truncate(source.trim_end().len());
    Some(source)
}

/// One step that has one number and all these words, with another number.
fn again<'w>(step: &str, number: &str, mut said: impl Iterator<Item = &'w str>) -> Option<String> {
    let step = in_number(step, false).replace("@[", "@=[");
    let mut words = Vec::from_iter(step.split(' '));
    let is_a_number = |word: &&str| word.parse::<i64>().is_ok();
    let at = words
        .iter()
        .position(is_a_number)
        .filter(|_| !step.contains(';'))?;
    let has = |own: &str| words.iter().any(|word| singular(word) == singular(own));
    said.all(has).then_some(())?;
    words[at] = number;
    Some(words.join(" "))
}

/// A target is declared where it is first spoken of.
fn said_of(predicate: &str, subject: &str) -> String {
    let mut parts = predicate.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.enumerate().fold(first, |said, (index, rest)| {
        let subject = if index == 0 {
            subject.to_owned()
        } else {
            subject.replace("@[", "@=[")
        };
        match rest
            .strip_prefix(' ')
            .and_then(|it| it.split_once(' '))
            .filter(|_| {
                is_several(&subject)
                    && (said.is_empty()
                        || said.ends_with("(")
                        || said.ends_with("; ")
                        || said.ends_with("and "))
            }) {
            Some((verb, rest)) => format!("{said}{subject} {} {rest}", agreeing(verb, true)),
            None => said + &subject + rest,
        }
    })
}

/// It is only for the looks of the source, in which both forms of a verb are one word.
fn is_several(subject: &str) -> bool {
    let is_one = ["each ", "the ", "a ", "@", "one ", "any ", "every "]
        .iter()
        .any(|it| subject.starts_with(it));
    subject == "you" || (!is_one && subject != "this" && subject.split(' ').any(is_plural))
}
