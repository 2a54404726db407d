//! Verbs and other phrases with their arguments, as statements.

use evc_model::*;
use evc_terms::inflection::{infinitive, pluralised, singular};

use super::selection::Purpose;
use super::writer::Writer;
use crate::plan::*;
use crate::voice::{Filler, Form, Gap, Idiom, Part, Template};

/// Gives what is in a hole, or none if it is left out.
type Fill<'f, 'a> = &'f mut dyn FnMut(&mut Writer<'a>, usize) -> Option<Thing>;

impl<'a> Writer<'a> {
    /// What you do is an order. After another player has been the subject, that would seem to be
    /// theirs.
    pub fn order(&mut self, mut statement: Statement) -> Statement {
        let subject = statement.subject.as_ref();
        if let Some(asked) = &self.asked {
            if subject.is_none_or(|who| who == asked) {
                statement.subject = Some(Thing::THEY);
            }
            return statement;
        }
        let is_other = subject.is_some_and(|who| self.is_other_player(who));
        let is_after_other = std::mem::replace(&mut self.focus.is_after_other_player, is_other);
        match subject.is_none_or(|who| who.is_you() && !is_after_other) {
            true => statement.in_mood(Mood::Order),
            false => statement,
        }
    }

    fn is_other_player(&self, thing: &Thing) -> bool {
        let gives_player = |id| matches!(self.model.phrase(id).returns, Some((Ty::Player, _)));
        match thing {
            Thing::Person(person) => *person != Person::You,
            Thing::Cards(players) => players.noun.head == Head::Player,
            Thing::EachOf(players) => self.is_other_player(players),
            Thing::Property(phrase, ..) => gives_player(*phrase),
            Thing::Value(value, _) if let Predicate::Worded(wording) = &value.predicate => {
                wording.phrase.is_some_and(gives_player)
            }
            _ => false,
        }
    }

    pub fn verb(&mut self, call: &'a Call) -> Statement {
        let phrase = self.model.phrase(call.phrase);
        let doer = (call.who()).filter(|doer| !matches!(doer.kind, ExprKind::You));
        self.locals.aliases.extend(call.doer.zip(call.who()));
        let word = phrase.name.split(' ').find(|word| !word.starts_with('('));
        let key = infinitive(word.unwrap_or_default());
        let mut statement = self.done_by(doer, |it| it.measuring(&key, |it| it.call(call)));
        let arguments = call.arguments.iter().flatten();
        statement.multipliers = arguments.filter_map(|it| self.multiplier(it)).collect();
        match statement.subject.is_none() && phrase.takes_steps() {
            true => statement.in_mood(Mood::Order),
            false => self.order(statement),
        }
    }

    /// A phrase with its arguments. What multiplies a verb's number is left to the caller.
    pub fn call(&mut self, call: &'a Call) -> Statement {
        let phrase = self.model.phrase(call.phrase);
        if phrase.role == Role::Adjective {
            let subject = call.arguments[0].as_ref().map(|it| self.value(it));
            let quality = Thing::Quality(Quality::Adjective(call.phrase));
            return Statement::new(subject, Predicate::Is(quality));
        }
        let form = self.form_of_verb(call);
        let is_said = |(hole, given): (usize, &Option<Expr>)| {
            let can_go = form.is_some_and(|form| form.template.can_leave_out(hole));
            given
                .as_ref()
                .is_some_and(|given| !(can_go && self.is_usual_target(given)))
        };
        let said = Vec::from_iter(call.arguments.iter().enumerate().map(is_said));
        let is_given = |hole: usize| said[hole];
        let usual = || self.voice.template(self.model, call.phrase, &is_given);
        let parts = form
            .map_or_else(usual, |form| &form.template)
            .said(&is_given);
        self.filled(&parts, Some(call.phrase), &mut |writer, hole| {
            let default = phrase.holes[hole].default.as_ref();
            let is_subject = default.is_some_and(|default| matches!(default.kind, ExprKind::You));
            let default = call.actor.as_deref().filter(|_| is_subject).or(default);
            let given = call.arguments[hole].as_ref().or(default)?;
            let mut thing = writer.argument(phrase, given);
            if let Thing::Cards(cards) = &mut thing
                && matches!(cards.quantity, Quantity::Picked { .. })
                && let Some(place) = &cards.noun.place
            {
                let only = (phrase.holes[hole].filter.as_ref()).and_then(|it| it.source.zones());
                cards.noun.is_place_implied = only == Some(place.zones)
                    && place.zones.iter().count() == 1
                    && place.owner.as_deref() == Some(&Thing::YOU);
            }
            Some(match given.constant() {
                Some(_) => writer.left_open(call.phrase, hole, thing),
                None => thing,
            })
        })
    }

    /// The style's words for it. Some are only for what you are told to do.
    pub fn form_of_verb(&self, call: &Call) -> Option<&'a Form> {
        let is_yours = call
            .who()
            .is_none_or(|who| matches!(who.kind, ExprKind::You));
        let is_an_order = is_yours && self.asked.is_none() && !self.focus.is_after_other_player;
        // "+2 Cards" has room for a figure alone.
        let is_fixed = call
            .arguments
            .iter()
            .flatten()
            .all(|it| it.constant().is_some());
        let order = self
            .form(Idiom::Order(call.phrase))
            .filter(|form| is_an_order && (is_fixed || !form.is_a_line));
        order.or_else(|| self.form(Idiom::Phrase(call.phrase)))
    }

    fn argument(&mut self, phrase: &Phrase, argument: &'a Expr) -> Thing {
        let is_verb = phrase.role == Role::Verb;
        match &argument.kind {
            ExprKind::ForEach { amount, .. } if is_verb => self.value(amount),
            ExprKind::Constant(1..) if argument.ty == Ty::Design && phrase.returns.is_some() => {
                Thing::Indefinite(Box::new(self.value(argument)))
            }
            // In "the lesser of 3 and its Cost plus 1", the sum could end in two places.
            ExprKind::Compute(..) if phrase.role == Role::Value && argument.ty == Ty::Number => {
                Thing::Bracketed(Box::new(self.value(argument)))
            }
            ExprKind::Select(all) if !is_verb && argument.ty.is_list() => {
                self.selection(all, Purpose::All)
            }
            ExprKind::Select(all) if all.whole_list().is_some() => self.each(argument),
            _ => self.value(argument),
        }
    }

    /// `is_given` says which holes have something in them.
    pub fn phrase(
        &mut self,
        id: PhraseId,
        is_given: &dyn Fn(usize) -> bool,
        fill: Fill<'_, 'a>,
    ) -> Statement {
        let own = self.form(Idiom::Phrase(id)).map(|form| &form.template);
        let template = own.unwrap_or_else(|| self.voice.template(self.model, id, is_given));
        self.filled(&template.said(is_given), Some(id), fill)
    }

    /// A statement in words of the designer's that have no holes.
    pub fn worded(&mut self, words: &str) -> Statement {
        self.filled(
            &Template::of_words(words).said(&|_| true),
            None,
            &mut |_, _| None,
        )
    }

    /// A template that begins with a slot has that as its subject.
    pub fn filled(
        &mut self,
        parts: &[&Part],
        phrase: Option<PhraseId>,
        fill: Fill<'_, 'a>,
    ) -> Statement {
        let is_event = phrase.is_some_and(|id| self.model.phrase(id).role == Role::Event);
        let (mut pieces, mut rest) = (Vec::new(), parts);
        while let Some((part, later)) = rest.split_first() {
            rest = later;
            match part {
                Part::Word(word) => pieces.push(Piece::Word(word.clone())),
                Part::Slot(gap) if let Some(own) = own_word(parts, gap) => pieces.push(own),
                // In "round {count} begins", the word after the number is no unit.
                Part::Slot(gap) if is_event => self.fill_gap(gap, &mut &[][..], &mut pieces, fill),
                Part::Slot(gap) => self.fill_gap(gap, &mut rest, &mut pieces, fill),
                // A hole that is left out leaves no second space.
                _ if matches!(pieces.last(), None | Some(Piece::Space)) => {}
                _ => pieces.push(Piece::Space),
            }
        }
        pieces.pop_if(|last| *last == Piece::Space);
        let mut subject = None;
        if let ([Part::Slot(_), ..], [Piece::Thing(first), Piece::Space, ..]) = (parts, &pieces[..])
        {
            subject = Some(first.clone());
            pieces.drain(..2);
            if let [_, Piece::Space, own, Piece::Space, ..] = &mut pieces[..]
                && let Piece::Word(word) = own
                && matches!(&**word, "its" | "their")
            {
                *own = Piece::Own(word.clone());
            }
        }
        Statement::new(subject, Predicate::Worded(Wording { phrase, pieces }))
    }

    /// A number may take its unit from the `rest` of the template.
    fn fill_gap(
        &mut self,
        gap: &Gap,
        rest: &mut &[&Part],
        pieces: &mut Vec<Piece>,
        fill: Fill<'_, 'a>,
    ) {
        let is_number = matches!(gap.filler, Filler::Hole(_, Ty::Number));
        let outer = std::mem::replace(
            &mut self.apposition,
            gap.noun.clone().filter(|_| !is_number),
        );
        let thing = match gap.filler {
            Filler::This => Some(self.this()),
            Filler::Hole(hole, _) => fill(self, hole),
            Filler::Unknown => None,
        };
        let unused = std::mem::replace(&mut self.apposition, outer);
        let Some(thing) = thing else {
            return pieces
                .extend((gap.noun.as_ref()).map(|noun| Piece::Word(pluralised(noun).into())));
        };
        let mut thing = with_its_article(thing, gap, pieces);
        match (&gap.noun, *rest) {
            (Some(noun), _) if is_number => {
                let is_sum = thing != Thing::THAT_MANY;
                pieces.push(match thing.opening() {
                    Thing::Reference(Reference::ThatMany(own)) if is_sum => {
                        *own = Some(noun.clone());
                        Piece::Thing(thing)
                    }
                    _ => Piece::Counted(thing, noun.clone()),
                });
            }
            (Some(noun), _) if unused.is_some() => pieces.push(Piece::As(thing, noun.clone())),
            _ if gap.is_owner => pieces.push(Piece::Owner(thing)),
            (_, [Part::Space, Part::Word(unit), later @ ..]) if is_number && is_a_unit(unit) => {
                *rest = later;
                if !thing.is_figure() {
                    return pieces.push(Piece::Measured(thing, unit.clone()));
                }
                let unit = match thing {
                    Thing::Number(1) => singular(unit).into(),
                    _ => unit.clone(),
                };
                pieces.extend([Piece::Thing(thing), Piece::Space, Piece::Word(unit)]);
            }
            _ => pieces.push(Piece::Thing(thing)),
        }
    }
}

/// A word after a number that says what it measures, and is no preposition.
fn is_a_unit(word: &str) -> bool {
    word.len() > 3 && !["from", "into", "onto", "with"].contains(&word)
}

/// The "their" of "{who} reveals {who}'s hand".
fn own_word(parts: &[&Part], gap: &Gap) -> Option<Piece> {
    let [Part::Slot(subject), Part::Space, ..] = parts else {
        return None;
    };
    let word = match gap.filler {
        Filler::Hole(_, Ty::Player) => "their",
        Filler::Hole(_, Ty::Card) => "its",
        _ => return None,
    };
    let is_own = gap.is_owner && !subject.is_owner && subject.filler == gap.filler;
    is_own.then(|| Piece::Own(word.into()))
}

/// A name takes the article that the template has before it, or that its noun needs. Anything else
/// has a determiner of its own.
fn with_its_article(mut thing: Thing, gap: &Gap, pieces: &mut Vec<Piece>) -> Thing {
    let follows = |words: &[&str]| matches!(&pieces[..], [.., last, Piece::Space] if words.iter().any(|it| last.is(it)));
    if let Thing::Cards(cards) = &mut thing
        && follows(&["among", "between"])
        && matches!(cards.quantity, crate::plan::Quantity::Each { .. })
    {
        cards.quantity = crate::plan::Quantity::All;
    }
    if follows(&["of"])
        && matches!(&thing, Thing::Cards(cards) if cards.is_plural() && matches!(cards.quantity, crate::plan::Quantity::Picked { .. }))
        && matches!(gap.filler, Filler::Hole(_, Ty::Card))
    {
        return Thing::EachOf(Box::new(thing));
    }
    let has_article = follows(&["a", "an"]) && !gap.is_owner;
    let takes_article = match (&thing, gap.filler) {
        (Thing::Design(_, noun), _) => {
            has_article
                || (noun.is_some()
                    && !follows(&["the", "each", "every", "your", "their", "another", "one"]))
        }
        (Thing::Quality(_), _) => has_article,
        (_, Filler::Hole(_, Ty::Design)) => false,
        _ => return thing,
    };
    if has_article {
        pieces.truncate(pieces.len() - 2);
    }
    match takes_article {
        true => Thing::Indefinite(Box::new(thing)),
        false => thing,
    }
}
