//! Makes an entry of the trace into one viewer's event, and a sentence that says it.

use evc_bytecode::{AttributeId, Exposure, Hook, HookId, Label, LabelId, PromptId, Sort, Standing};
use evc_terms::sentence::{Sentence, Voice, Word};
use serde_json::Value;

use super::{Event, EventKind, Whereabouts};
use crate::machine::{Claim, Verdict, seats_in};
use crate::machine::{Datum, Entry, Happening, Sighting};
use crate::rules::values;
use crate::{CardFact, Ending};
use crate::{Rules, Viewer};

const HIDDEN: &str = "a card";

#[derive(Clone, Copy)]
pub(crate) struct Teller<'a> {
    pub rules: &'a Rules,
    pub viewer: Viewer,
}

type Told = Option<(EventKind, Sentence)>;

impl Teller<'_> {
    /// None if the viewer is not told of it.
    pub fn event(self, entry: &Entry) -> Option<(Event, Sentence)> {
        let (kind, sentence) = self.tell(entry)?;
        let cause = self.name(entry.cause);
        let is_disclosed = (cause.is_some() || entry.cause.design == 0) && entry.line.1 > 0;
        let file = self.rules.program().files.get(entry.line.0 as usize);
        let event = Event {
            kind,
            text: Voice::default().say(&sentence),
            cause,
            file: file.filter(|_| is_disclosed).cloned(),
            line: is_disclosed.then_some(entry.line.1),
            ids: Vec::new(),
        };
        Some((event, sentence))
    }

    fn tell(self, entry: &Entry) -> Told {
        let plain = |text: &str| Sentence::from(Word::text(text));
        Some(match entry.happening {
            Happening::TurnBegan { player, round } => {
                let seat = usize::from(player) - 1;
                let turn = Word::Seat(seat).owning("turn");
                let sentence = plain(&format!("Round {round}: ")).then(turn);
                (EventKind::TurnBegan { seat, round }, sentence)
            }
            Happening::Moved { card, from } => self.moved(card, from)?,
            Happening::Changed {
                ref holder,
                attribute,
                ref from,
                ref to,
            } => self.changed(holder.as_ref(), attribute, from, to)?,
            Happening::Became { from, to } if from.design == to.design => return None,
            Happening::Became { from, to } => {
                let (from, to) = (self.name(from)?, self.name(to)?);
                let (old, new) = (Word::Card(from.clone()), Word::Card(to.clone()));
                let sentence = [old, Word::text(" becomes "), new].into();
                (EventKind::Became { from, to }, sentence)
            }
            Happening::Revealed(card) => {
                let how = match card.known {
                    u8::MAX => " revealed",
                    _ => " looked at",
                };
                let card = self.name(card)?;
                let cards = Word::Cards(vec![Some(card.clone())]);
                let sentence = [cards, Word::verb("is"), Word::text(how)].into();
                (EventKind::Revealed { card }, sentence)
            }
            Happening::Shuffled(pile) => {
                let (zone, word) = self.whereabouts(pile)?;
                let sentence = [word, Word::text(" is shuffled")].into();
                (EventKind::Shuffled { zone }, sentence)
            }
            Happening::Announced(hook, ref payload) => self.announced(hook, payload)?,
            Happening::Untold | Happening::Reacted { .. } | Happening::Slipped(_) => return None,
            Happening::Told {
                seats,
                claim,
                ref fitting,
                ref others,
            } => self
                .viewer
                .knows(seats)
                .then(|| self.told(claim, fitting, others))??,
            Happening::Eliminated(player) => {
                let seat = usize::from(player) - 1;
                let sentence = [
                    Word::Seat(seat),
                    Word::verb("is"),
                    Word::text(" out of the game"),
                ];
                (EventKind::Eliminated { seat }, sentence.into())
            }
            Happening::Joined { player, team } => {
                joined(usize::from(player) - 1, seats_in(team).collect())
            }
            Happening::Cancelled(hook) => {
                let name = self.rules.program().hooks[hook.index()].name.clone();
                (EventKind::Cancelled { name }, plain("That is prevented"))
            }
            Happening::Chose {
                player,
                prompt,
                label,
                ref value,
            } => {
                let seat = usize::from(player) - 1;
                self.chose(seat, entry.cause, prompt, label, value.as_ref())?
            }
            Happening::Omitted => {
                let sentence = plain("The rest of this move is too long to be told");
                (EventKind::Omitted {}, sentence)
            }
            Happening::Finished(verdict) => finished(verdict),
        })
    }

    fn moved(self, card: Sighting, from: usize) -> Told {
        let design = &self.rules.program().designs[card.design.checked_sub(1)? as usize];
        if design.standing == Standing::Internal {
            return None;
        }
        let (to, target) = self.whereabouts(card.pile)?;
        let (from, source) = self.whereabouts(from).unzip();
        let way: Sentence = match source {
            Some(source) => [Word::text(" moves from "), source, Word::text(" to ")].into(),
            None => Word::text(" appears in ").into(),
        };
        let sentence = Sentence::from(self.card_word(card)).then(way).then(target);
        let (card, to) = (self.name(card), Some(to));
        Some((EventKind::Moved { card, from, to }, sentence))
    }

    /// "Told: cards 1 and 3 in Ann's hand are RED"
    fn told(self, claim: Claim, fitting: &[(Sighting, usize)], others: &[Sighting]) -> Told {
        let fact = CardFact::of(claim, self.rules);
        let mut cards = fitting.iter().map(|(card, _)| card).chain(others);
        let pile = cards.next()?.pile;
        let place = self
            .whereabouts(pile)
            .filter(|_| cards.all(|card| card.pile == pile));

        let indices = Vec::from_iter(fitting.iter().map(|&(_, index)| index));
        let places = Vec::from_iter(indices.iter().map(|index| (index + 1).to_string()));
        let which = match (&places[..], &place) {
            ([], _) => "no card".to_owned(),
            (_, None) => evc_terms::names::counted(places.len(), "card"),
            ([only], _) => format!("card {only}"),
            _ => format!("cards {}", evc_terms::names::listed(&places, "and")),
        };
        let (zone, word) = place.unzip();
        let mut sentence = Sentence::from(Word::Text(format!("told: {which}")));
        if let Some(word) = word {
            sentence = sentence.with_text(" in ").then(word);
        }
        let joint = match (claim.attribute, fact.value.is_number(), indices.len() > 1) {
            (None, ..) => ":",
            (_, true, true) => " have",
            (_, true, false) => " has",
            (_, false, true) => " are",
            (_, false, false) => " is",
        };
        let sentence = sentence.with_text(&format!("{joint} {}", fact.text));
        let indices = if zone.is_some() { indices } else { Vec::new() };
        Some((
            EventKind::Told {
                fact,
                zone,
                indices,
            },
            sentence,
        ))
    }

    fn changed(self, holder: Option<&Datum>, id: AttributeId, from: &Datum, to: &Datum) -> Told {
        let attribute = &self.rules.program().attributes[id.index()];
        let player = match holder {
            Some(Datum::Card(card)) => card.controller,
            _ => holder.map_or(0, |player| player.value() as u8),
        };
        if attribute.exposure == Exposure::Internal || !self.viewer.sees(attribute, player) {
            return None;
        }
        let (card, seat) = match holder {
            Some(&Datum::Card(card)) => (Some(self.name(card)?), None),
            Some(&Datum::Plain(_, player)) => (None, Some(player as usize - 1)),
            _ => (None, None),
        };
        let holder = card.clone().map(Word::Card).or(seat.map(Word::Seat));
        let holder = holder.unwrap_or_else(|| Word::text("the game"));
        let title = &attribute.title;
        let sentence = match attribute.sort {
            Sort::Flag => {
                let when = if to.value() == 0 { "no longer" } else { "now" };
                let state = Word::Text(format!(" {when} {title}"));
                [holder, Word::verb("is"), state].into()
            }
            _ => self.change(holder.owning(title), from, to),
        };
        let kind = EventKind::Changed {
            card,
            seat,
            attribute: attribute.name.clone(),
            from: self.json(from),
            to: self.json(to),
        };
        Some((kind, sentence))
    }

    /// "Pig's Level: 1 → 2"
    pub fn change(self, value: Word, from: &Datum, to: &Datum) -> Sentence {
        let start = Sentence::from(value).with_text(": ").then(self.words(from));
        start.with_text(" → ").then(self.words(to))
    }

    fn announced(self, hook: HookId, data: &[Datum]) -> Told {
        let hook = &self.rules.program().hooks[hook.index()];
        // The steps that wait may be a hidden card's.
        if hook.name == Hook::SETTLING && self.viewer != Viewer::Referee {
            return None;
        }
        let slots = || hook.parameters.iter().map(|p| p.name.as_str()).zip(data);
        let sentence = Sentence::from_template(hook.reads.as_deref()?, |slot| {
            let datum = slots().find(|(name, _)| *name == slot);
            Some(datum.map_or_else(Sentence::default, |(_, datum)| self.words(datum)))
        });
        let payload = slots().map(|(name, datum)| (name.to_owned(), self.json(datum)));
        let kind = EventKind::Announced {
            name: hook.name.clone(),
            payload: payload.collect(),
        };
        Some((kind, sentence))
    }

    fn chose(
        self,
        seat: usize,
        asker: Sighting,
        prompt: PromptId,
        label: LabelId,
        value: Option<&Datum>,
    ) -> Told {
        if !self.is_told_of_answer(seat, asker, prompt, label) {
            return None;
        }
        let program = self.rules.program();
        let label = &program.labels[label.index()];
        // A design that was on offer is no card on the board, so nobody else has seen it.
        let (value, words) = match value {
            Some(_) if label.secret && !self.is_privy(seat) => {
                (Value::Null, Word::text("in secret").into())
            }
            Some(Datum::Plain(Sort::Design, _)) if !self.is_privy(seat) => {
                (Value::Null, Word::text(HIDDEN).into())
            }
            Some(datum) => (self.json(datum), self.words(datum)),
            None => (Value::Null, Sentence::default()),
        };
        let phase = program.prompts[prompt.index()].phase;
        let kind = EventKind::Chose {
            seat,
            action: label.name.clone(),
            value,
            phase: phase.map(|phase| program.phases[phase].clone()),
        };
        Some((kind, choice(seat, values::option(&label.reads, &words))))
    }

    fn is_privy(self, seat: usize) -> bool {
        [Viewer::Referee, Viewer::Seat(seat)].contains(&self.viewer)
    }

    pub fn is_told_of_answer(
        self,
        seat: usize,
        asker: Sighting,
        prompt: PromptId,
        label: LabelId,
    ) -> bool {
        let program = self.rules.program();
        let (prompt, label) = (
            &program.prompts[prompt.index()],
            &program.labels[label.index()],
        );
        self.is_privy(seat)
            || !(prompt.secret || prompt.phase.is_none() && self.would_give_away(asker, label))
    }

    /// Whether to be told of another seat's answer would show that there was a question, which may
    /// have been put only because of a hidden card. What comes of the answer is told in any case.
    fn would_give_away(self, asker: Sighting, label: &Label) -> bool {
        let is_asked_openly = self.name(asker).is_some();
        match (label.name.as_str(), label.passes) {
            // It is asked only while there is a candidate left.
            (Label::DONE, true) => true,
            (Label::NO, true) => !is_asked_openly,
            _ => asker.design != 0 && !is_asked_openly,
        }
    }

    pub fn name(self, card: Sighting) -> Option<String> {
        let name = self.rules.name_of(card.design.into())?;
        self.viewer.knows(card.known).then(|| name.to_owned())
    }

    fn json(self, datum: &Datum) -> Value {
        match datum {
            Datum::Plain(sort, value) => values::to_json(self.rules, *sort, *value),
            Datum::Card(card) => self.name(*card).into(),
            Datum::Cards(cards) => cards.iter().map(|&card| self.name(card)).collect(),
        }
    }

    fn card_word(self, card: Sighting) -> Word {
        match self.name(card) {
            Some(name) => Word::Card(name),
            None if card.design == 0 => Word::Nothing,
            None => Word::text(HIDDEN),
        }
    }

    pub fn words(self, datum: &Datum) -> Sentence {
        match datum {
            Datum::Plain(sort, _) => values::to_word(*sort, &self.json(datum)).into(),
            Datum::Card(card) => self.card_word(*card).into(),
            Datum::Cards(cards) if cards.is_empty() => Word::Nothing.into(),
            Datum::Cards(cards) => Sentence::listing(cards.iter().map(|it| self.card_word(*it))),
        }
    }

    pub fn whereabouts(self, pile: usize) -> Option<(Whereabouts, Word)> {
        let loaded = self.rules.loaded();
        let pile = &loaded.piles[pile];
        let zone = &loaded.program.zones[pile.zone()?.index()];
        let seat = usize::from(pile.holder).checked_sub(1);
        let word = match seat {
            Some(seat) => Word::Seat(seat).owning(&zone.title),
            None => Word::Text(format!("the {}", zone.title)),
        };
        let zone = zone.name.clone();
        Some((Whereabouts { zone, seat }, word))
    }
}

fn joined(seat: usize, team: Vec<usize>) -> (EventKind, Sentence) {
    let allies = Vec::from_iter(team.iter().copied().filter(|&other| other != seat));
    let start = Sentence::from([Word::Seat(seat), Word::verb("plays")]);
    let sentence = match allies.is_empty() {
        true => start.with_text(" alone"),
        false => start
            .with_text(" with ")
            .then(Sentence::listing(allies.into_iter().map(Word::Seat))),
    };
    (EventKind::Joined { seat, team }, sentence)
}

fn finished(verdict: Verdict) -> (EventKind, Sentence) {
    let ending = Ending::of(verdict);
    let (winner, sentence) = match &ending {
        &Ending::Won(seat) => (Some(seat), [Word::Seat(seat), Word::verb("wins")].into()),
        Ending::Shared(seats) => {
            let winners = Sentence::listing(seats.iter().copied().map(Word::Seat));
            (None, winners.with_text(" win"))
        }
        Ending::Lost => (None, Word::text("Everybody loses").into()),
        _ => (None, Word::text("The game is a draw").into()),
    };
    let kind = EventKind::Finished {
        winner,
        winners: ending.winners().to_vec(),
        lost: ending == Ending::Lost,
    };
    (kind, sentence)
}

/// "Player 1 chooses: Pass"
pub(crate) fn choice(seat: usize, option: Sentence) -> Sentence {
    let start = Sentence::from([Word::Seat(seat), Word::verb("chooses")]);
    start.with_text(": ").then(option)
}
