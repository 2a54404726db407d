//! Finds the noun phrases about cards in a reading.

use std::ops::Range;

use evc_terms::inflection;

use super::reading::{Reading, Said};
use crate::gist::{Meaning as M, Pick, Side, Target};

/// A noun phrase, as far as it has been read.
struct Noun {
    target: Target,
    head: usize,
    terms: Range<usize>,
    /// With the term that says so.
    side: Option<(Side, usize)>,
}

pub fn read(reading: &Reading<'_>) -> Vec<Said<Target>> {
    let mut nouns: Vec<Noun> = Vec::new();
    let mut at = 0;
    while at < reading.terms.len() {
        if !is_head(reading, at) {
            at += 1;
            continue;
        }
        let mut noun = Noun {
            head: at,
            terms: at..at + 1,
            target: Target::default(),
            side: None,
        };
        let floor = nouns.last().map_or(0, |last| last.terms.end);
        noun.read_head(reading);
        noun.read_before(reading, floor);
        noun.read_after(reading);
        // "your Fox, Owl and Hare"
        if let Some(last) = nouns.last()
            && (last.terms.end..noun.terms.start)
                .all(|at| matches!(reading.at(at), M::And | M::Pause))
            && noun.terms.start - last.terms.end <= 2
        {
            noun.side = noun.side.or(last.side);
        }
        at = noun.terms.end;
        nouns.push(noun);
    }
    nouns.into_iter().map(|noun| noun.fact(reading)).collect()
}

/// A tag can stand without its noun: "your REDs". So can a ranking: "your strongest".
fn is_head(reading: &Reading<'_>, at: usize) -> bool {
    let next = reading.on_from(at, |meaning| {
        is_modifier(meaning)
            || matches!(meaning, M::And | M::Pause | M::Attribute(_) | M::Number(_))
    });
    let has_noun = reading.at(next).is_noun();
    let is_last_word = !matches!(
        reading.at(at + 1),
        M::Label(_) | M::Side(_) | M::Other | M::Not | M::Pick(_)
    );
    let is_determined = || {
        matches!(
            reading.before(at),
            M::Side(_) | M::Every | M::Pick(_) | M::Other | M::Per
        )
    };
    match reading.at(at) {
        M::Kind(_) | M::AnyCard | M::AnyPiece => *reading.before(at) != M::This,
        M::Card(_) => true,
        M::Label(_) => !has_noun && is_last_word && (is_determined() || is_plural(reading, at)),
        M::Pick(Pick::Most | Pick::Least) => {
            !has_noun && is_last_word && matches!(reading.before(at), M::Side(_))
        }
        _ => false,
    }
}

fn is_modifier(meaning: &M) -> bool {
    matches!(
        meaning,
        M::Label(_)
            | M::Pick(_)
            | M::Side(_)
            | M::Other
            | M::Not
            | M::Keyword(_)
            | M::Ordinal(_)
            | M::Unknown
    )
}

fn is_plural(reading: &Reading<'_>, at: usize) -> bool {
    inflection::is_plural(&reading.word(at).lower)
}

impl Noun {
    fn fact(self, reading: &Reading<'_>) -> Said<Target> {
        let mut fact = reading.fact(self.target, self.head, self.terms);
        (fact.side, fact.at.side) = self.side.unzip();
        fact.is_in_zone = self
            .side
            .is_some_and(|(_, at)| matches!(reading.at(at + 1), M::Zone(_)));
        fact.is_in_condition = (fact.clause..self.head)
            .any(|at| matches!(reading.at(at), M::If | M::When | M::Unless));
        fact
    }

    fn note(&mut self, reading: &Reading<'_>, at: usize) {
        match reading.at(at) {
            M::Kind(kinds) => self.target.kinds = self.target.kinds.or(Some(*kinds)),
            M::Label(_) if super::labels::denial(reading, at).is_some() => {}
            meaning @ (M::Label(_) | M::Card(_)) => self.target.labels.push(meaning.clone()),
            M::Pick(pick) => self.target.pick = self.target.pick.or(Some(*pick)),
            M::Side(side) => self.add_side(*side, at),
            M::Every | M::Per => self.target.is_every = true,
            M::Indefinite | M::Number(1)
                if reading.word(at).lower != "any"
                    && !matches!(reading.at(at + 1), M::Attribute(_))
                    && !matches!(reading.before(at), M::Attribute(_)) =>
            {
                self.target.is_one = true
            }
            M::That => self.target.is_reference = true,
            _ => {}
        }
    }

    fn add_side(&mut self, side: Side, at: usize) {
        self.side = match self.side {
            Some((other, _)) if other != side => Some((Side::Both, at)),
            known => known.or(Some((side, at))),
        };
    }

    /// "Fox or Owl token"
    fn read_head(&mut self, reading: &Reading<'_>) {
        loop {
            let last = self.terms.end - 1;
            self.note(reading, last);
            self.target.is_every |=
                is_plural(reading, last) && !matches!(reading.at(last), M::Card(_));
            let is_choice = matches!(
                (reading.at(last), reading.at(last + 1), reading.at(last + 2)),
                (M::Card(_), M::And, M::Card(_))
            );
            match reading.at(last + 1) {
                _ if is_choice => self.terms.end += 2,
                M::Kind(_) | M::AnyCard | M::AnyPiece => self.terms.end += 1,
                _ => return,
            }
        }
    }

    fn read_before(&mut self, reading: &Reading<'_>, floor: usize) {
        let mut is_past_article = false;
        while self.terms.start > floor {
            let at = self.terms.start - 1;
            let (before, after) = (reading.before(at), reading.at(at + 1));
            let belongs = match reading.at(at) {
                // "your opponent's" may be the owner of a noun, but "you" before an article is not.
                M::Side(side) => !is_past_article || *side != Side::You,
                M::Unknown => !is_past_article && !before.ends_clause(),
                meaning if is_modifier(meaning) => !is_past_article || *meaning == M::Not,
                M::Every | M::Per | M::Indefinite | M::Definite | M::That | M::Only => true,
                M::Of => matches!(
                    before,
                    M::Every | M::Other | M::Number(_) | M::Pick(_) | M::Per
                ),
                M::And | M::Pause => {
                    matches!(
                        (before, after),
                        (M::Label(_) | M::Pause, M::Label(_) | M::And) | (M::Side(_), M::Side(_))
                    )
                }
                M::Number(_) | M::Bound(_) => !matches!(before, M::Sign(_) | M::Change(_)),
                M::Attribute(_) => {
                    matches!(after, M::Number(_) | M::Bound(_)) && !is_past_article
                        || matches!(before, M::Number(_) | M::Pick(_))
                            && !matches!(after, M::Per | M::Every)
                            && !is_past_article
                }
                _ => false,
            };
            if !belongs {
                break;
            }
            is_past_article |= matches!(
                reading.at(at),
                M::Every | M::Per | M::Indefinite | M::Definite
            );
            self.note(reading, at);
            self.terms.start = at;
            if *reading.at(at) == M::Per {
                return;
            }
        }
        self.read_subject(reading, floor);
    }

    /// "you control a…", "when your opponent plays a…", "your opponent discards a…"
    fn read_subject(&mut self, reading: &Reading<'_>, floor: usize) {
        let Some(verb) = self.terms.start.checked_sub(1).filter(|&verb| verb > floor) else {
            return;
        };
        let Some(subject) = reading.back_from(verb, |meaning| matches!(meaning, M::Not | M::Be))
        else {
            return;
        };
        let is_trigger = matches!(reading.before(subject), M::When | M::If);
        let side = match (reading.at(subject), reading.at(verb)) {
            (M::Side(side), M::Have) => *side,
            (M::Side(side), M::Deed(_) | M::Give | M::Change(_))
                if is_trigger || *side != Side::You =>
            {
                *side
            }
            _ => return,
        };
        self.side = self.side.or(Some((side, subject)));
    }

    fn read_after(&mut self, reading: &Reading<'_>) {
        let mut at = self.terms.end;
        loop {
            let next = reading.at(at + 1);
            let is_noun_ahead = || {
                reading
                    .at(reading.on_from(at, |meaning| {
                        is_modifier(meaning)
                            || matches!(meaning, M::Definite | M::Attribute(_) | M::Number(_))
                    }))
                    .is_noun()
            };
            match reading.at(at) {
                M::Side(side) if !is_noun_ahead() || matches!(next, M::Have | M::Field) => {
                    let is_owner = matches!(next, M::Have | M::Field | M::Deed(_) | M::Not)
                        || (matches!(next, M::Zone(_))
                            && !super::zones::is_destination(reading, at + 1))
                        || *side == Side::Both
                        || matches!(reading.before(at), M::For | M::Of | M::By | M::And)
                            && next.attribute().is_none()
                            && !matches!(next, M::Turn | M::Phase(_) | M::Zone(_));
                    if is_owner
                        && (self.side.is_none()
                            || matches!(reading.before(at), M::And)
                            || *side == Side::Both)
                    {
                        self.add_side(*side, at);
                        self.terms.end = at + 1 + usize::from(matches!(next, M::Zone(_) | M::Have));
                    }
                }
                M::Pick(_) if !is_noun_ahead() && self.target.pick.is_none() => {
                    self.note(reading, at);
                    self.terms.end = at + 1;
                }
                M::Label(_)
                    if super::labels::denial(reading, at)
                        .is_some_and(|denial| denial > self.head) =>
                {
                    self.note(reading, at);
                    self.terms.end = at + 1;
                }
                M::Pause
                    if matches!(next, M::Side(Side::Both))
                        || (matches!(next, M::Side(_)) && *reading.at(at + 2) == M::And) => {}
                M::And
                    if matches!(next, M::Side(_))
                        && matches!(reading.before(at), M::Side(_) | M::Have) => {}
                M::To if matches!(reading.at(at + 2), M::Field) => {}
                M::From
                | M::Of
                | M::For
                | M::By
                | M::With
                | M::That
                | M::Be
                | M::Not
                | M::Have
                | M::Definite
                | M::Field
                | M::Zone(_)
                | M::Attribute(_)
                | M::Number(_)
                | M::Bound(_)
                | M::Unknown
                | M::Indefinite => {}
                _ => return,
            }
            at += 1;
        }
    }
}
