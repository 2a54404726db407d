//! Takes the facts from the designer's words in a plan: a template, or the name of something.
//!
//! They are read as any person's English is. Where the plan has a part of its own, they have a
//! slot that stands in for it, with no more than its meaning.

use evc_bytecode::AttributeId;
use evc_terms::inflection::{agreeing, infinitive, pluralised};
use evc_terms::names::capitalised;

use super::thing::{bound_of, side_of};
use super::{Done, Summary};
use crate::gist::{Meaning as M, *};
use crate::plan::*;
use crate::prose::{Text, Token, TokenKind};
use crate::skim::{Reading, Said};
use crate::voice::attribute_name;

/// Words of the designer's, and slots whose names are their places in `stand_ins`.
#[derive(Default)]
struct Row<'p> {
    written: String,
    stand_ins: Vec<StandIn<'p>>,
}

struct StandIn<'p> {
    meaning: M,
    /// For quotes.
    words: String,
    /// A part whose facts are still to be taken.
    thing: Option<&'p Thing>,
}

impl<'p> Row<'p> {
    fn stand_in(&mut self, meaning: M, words: impl Into<String>, thing: Option<&'p Thing>) {
        self.written += &format!("{{{}}}", self.stand_ins.len());
        let words = words.into();
        self.stand_ins.push(StandIn {
            meaning,
            words,
            thing,
        });
    }

    /// One that another word follows.
    fn lead(&mut self, meaning: M, words: impl Into<String>, thing: Option<&'p Thing>) {
        self.stand_in(meaning, words, thing);
        self.written.push(' ');
    }

    fn place_of(&self, token: &Token) -> Option<usize> {
        let place = token.text.parse().ok()?;
        (token.kind == TokenKind::Slot && place < self.stand_ins.len()).then_some(place)
    }
}

impl Summary<'_> {
    /// A tag, a ranking, an adjective or the like.
    pub(super) fn name(&mut self, words: &str, is_denied: bool) {
        let mut row = Row::default();
        match is_denied {
            true => row.lead(M::Not, "not", None),
            false => row.lead(M::With, "", None),
        }
        row.written += words;
        self.read(&row);
    }

    /// An attribute, with its number if it has one. `fill_in` adds what else the plan knows.
    pub(super) fn measure(
        &mut self,
        id: AttributeId,
        value: Option<i64>,
        words: &str,
        fill_in: impl Fn(&mut Amount),
    ) {
        let (mut row, known) = (Row::default(), self.gist.amounts.len());
        row.lead(M::With, "", None);
        if let Some(value) = value {
            row.lead(M::Number(value.saturating_abs()), value.to_string(), None);
        }
        row.written += attribute_name(self.model.attribute(id));
        self.read(&row);
        if let Some(amount) = self.gist.amounts.get_mut(known) {
            fill_in(amount);
            amount.at.words = words.to_owned();
        }
    }

    pub(super) fn worded(
        &mut self,
        statement: &Statement,
        wording: &Wording,
        opener: Option<(M, String)>,
        is_first: bool,
    ) {
        let mut row = Row::default();
        if let Some((meaning, words)) = opener {
            row.lead(meaning, words, None);
        }
        let subject = statement.subject.as_ref();
        if let Some(subject) = subject.filter(|it| statement.mood != Mood::Order || !it.is_you()) {
            self.add_thing(&mut row, subject, self.english.subject(subject));
            row.written.push(' ');
        }
        if statement.is_denied {
            row.lead(M::Not, "not", None);
        }
        for (place, piece) in wording.pieces.iter().enumerate() {
            match piece {
                Piece::Word(verb) if place == 0 => {
                    let verb = match (subject, statement.mood) {
                        (None, _) | (_, Mood::Past) => verb.to_string(),
                        (Some(subject), Mood::Fact) => agreeing(verb, subject.is_plural()),
                        _ => infinitive(verb),
                    };
                    let is_capital = is_first && row.written.is_empty();
                    row.written += &if is_capital { capitalised(&verb) } else { verb };
                }
                _ => self.add_piece(&mut row, piece),
            }
        }
        self.read(&row);
        statement
            .multipliers
            .iter()
            .for_each(|it| self.multiplier(it));
    }

    fn add_piece<'p>(&self, row: &mut Row<'p>, piece: &'p Piece) {
        let set = |thing| self.english.thing(thing);
        match piece {
            Piece::Word(word) | Piece::Own(word) => row.written += word,
            Piece::Space => row.written.push(' '),
            Piece::Thing(thing) => self.add_thing(row, thing, set(thing)),
            Piece::Owner(owner @ Thing::This(_)) => {
                self.add_thing(row, owner, set(owner));
                row.written += "'s";
            }
            Piece::Owner(owner) => self.add_thing(row, owner, self.english.possessive(owner)),
            Piece::As(thing, noun) => {
                self.add_thing(row, thing, set(thing));
                row.written += &format!(" {noun}");
            }
            Piece::Counted(Thing::Number(number), noun) => {
                row.lead(M::Number(*number), number.to_string(), None);
                row.written += &if *number == 1 {
                    noun.to_string()
                } else {
                    pluralised(noun)
                };
            }
            Piece::Counted(formula, unit) | Piece::Measured(formula, unit) => {
                row.written += &format!("{unit} ");
                row.stand_in(M::Per, format!("equal to {}", set(formula)), Some(formula));
            }
        }
    }

    fn add_thing<'p>(&self, row: &mut Row<'p>, thing: &'p Thing, words: String) {
        let (meaning, rest) = match thing {
            Thing::Number(number) => (M::Number(number.saturating_abs()), None),
            Thing::Bounded(how, number) if let Thing::Number(number) = **number => {
                if let Some(bound) = bound_of(*how) {
                    row.lead(M::Bound(bound), "", None);
                }
                (M::Number(number), None)
            }
            Thing::Zone(place) if let [(zone, title)] = self.zones_of(place)[..] => {
                if let Some(owner) = place.owner.as_deref() {
                    let whose = side_of(owner).map_or(M::Theirs, M::Side);
                    row.lead(whose, self.english.possessive(owner), Some(owner));
                }
                return row.stand_in(M::Zone(zone), title, None);
            }
            _ if let Some(side) = side_of(thing) => (M::Side(side), Some(thing)),
            Thing::Person(_) => (M::Theirs, None),
            Thing::This(_) => (M::This, None),
            Thing::Reference(Reference::It | Reference::Them) => (M::It, None),
            Thing::Reference(Reference::Which) => (M::That, None),
            Thing::Cards(_)
            | Thing::Design(..)
            | Thing::Indefinite(_)
            | Thing::EachOf(_)
            | Thing::Joined(_)
            | Thing::Reference(Reference::That(_) | Reference::Those(_)) => {
                (M::AnyCard, Some(thing))
            }
            _ => (M::Unknown, Some(thing)),
        };
        row.stand_in(meaning, words, rest);
    }

    fn read(&mut self, row: &Row<'_>) {
        let text = Text::without_names(&row.written);
        let meaning = |slot: &str| {
            let found = slot
                .parse()
                .ok()
                .and_then(|at: usize| row.stand_ins.get(at));
            found.map_or(M::Unknown, |stand_in| stand_in.meaning.clone())
        };
        let reading = Reading::of(&text, self.lexicon, self.cast, &meaning);
        let mut said = reading.gist();
        // The words may say whose the cards in a slot are: "when your opponent plays {card}".
        let mut sides = vec![None; row.stand_ins.len()];
        said.targets.retain(|target| {
            let place = row.place_of(reading.word(target.at.head));
            place.inspect(|&place| sides[place] = target.side).is_none()
        });
        let quoting = Quoting {
            summary: self,
            reading: &reading,
            row,
        };
        let done = Gist {
            amounts: quoting.all(said.amounts),
            deeds: quoting.all(said.deeds),
            targets: quoting.all(said.targets),
            labels: quoting.all(said.labels),
            picks: quoting.all(said.picks),
            zones: quoting.all(said.zones),
            moments: quoting.all(said.moments),
            limits: quoting.all(said.limits),
            meanings: said.meanings,
            speaks_of_tokens: said.speaks_of_tokens,
        };
        self.gist.append(done);
        for (stand_in, side) in row.stand_ins.iter().zip(sides) {
            let known = self.gist.targets.len();
            match stand_in.thing {
                Some(Thing::Person(_)) | None => {}
                Some(thing) => self.thing(thing),
            }
            let open = self.gist.targets[known..].iter_mut();
            for target in
                open.filter(|it| side.is_some() && matches!(it.side, None | Some(Side::Both)))
            {
                target.side = side;
            }
        }
    }
}

struct Quoting<'q> {
    summary: &'q Summary<'q>,
    reading: &'q Reading<'q>,
    row: &'q Row<'q>,
}

impl<'q> Quoting<'q> {
    fn all<T>(&self, facts: Vec<Said<T>>) -> Vec<Done<T>> {
        let row = self.row;
        let words = |token: &'q Token| match row.place_of(token) {
            Some(place) => row.stand_ins[place].words.as_str(),
            None => token.text.as_str(),
        };
        let quoted = facts.into_iter().map(|said| Fact {
            is_aside: said.is_aside,
            ..(self.summary).fact(said.what, &self.reading.quote_with(&said.at.terms, &words))
        });
        quoted.collect()
    }
}
