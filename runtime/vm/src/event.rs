//! Tells a viewer what has happened, without what that viewer did not know at the time.

use evc_bytecode::{AttributeId, Exposure, Hook, HookId, Label, LabelId, PromptId, Sort, Standing};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::machine::{Datum, Entry, Happening, Sighting};
use crate::rules::values::{self, player_name};
use crate::{Game, Rules, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    #[serde(flatten)]
    pub kind: EventKind,
    /// A line for a log.
    pub text: String,
    /// The card whose effect it is. Without one the rules did it, or a hidden card.
    pub cause: Option<String>,
    /// The source line that did it.
    pub file: Option<String>,
    pub line: Option<u32>,
}

/// A card that the viewer did not know has no name. Seats count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    #[non_exhaustive]
    TurnBegan { seat: usize, round: u32 },
    /// A new card comes from nowhere.
    #[non_exhaustive]
    Moved {
        card: Option<String>,
        from: Option<Whereabouts>,
        to: Option<Whereabouts>,
    },
    /// A stored value of a card, of a seat, or else of the game.
    #[non_exhaustive]
    Changed {
        card: Option<String>,
        seat: Option<usize>,
        attribute: String,
        from: Value,
        to: Value,
    },
    #[non_exhaustive]
    Became { from: String, to: String },
    #[non_exhaustive]
    Revealed { card: String },
    #[non_exhaustive]
    Shuffled { zone: Whereabouts },
    /// An event that the rules declare.
    #[non_exhaustive]
    Announced {
        name: String,
        payload: IndexMap<String, Value>,
    },
    #[non_exhaustive]
    Cancelled { name: String },
    /// `phase` is set for an action, and not for a decision in the middle of an effect.
    #[non_exhaustive]
    Chose {
        seat: usize,
        action: String,
        value: Value,
        phase: Option<String>,
    },
    #[non_exhaustive]
    Finished { winner: Option<usize> },
    /// The move has had so many events that the rest of them are left out.
    #[non_exhaustive]
    Omitted {},
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Whereabouts {
    pub zone: String,
    /// A shared zone has none.
    pub seat: Option<usize>,
}

/// How far a game's events have been read. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark(pub(crate) usize);

impl Game {
    /// All that has happened so far, if the game was started with events.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        self.events_since(Bookmark::default(), viewer)
    }

    /// Marks the present, for [`Self::events_since`].
    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.machine.trace.as_ref().map_or(0, Vec::len))
    }

    /// What has happened since then. The earlier events cost nothing.
    pub fn events_since(&self, mark: Bookmark, viewer: Viewer) -> impl Iterator<Item = Event> {
        self.marked_events(mark, viewer).map(|(_, event)| event)
    }

    /// Each with the bookmark just before it.
    pub fn marked_events(
        &self,
        mark: Bookmark,
        viewer: Viewer,
    ) -> impl Iterator<Item = (Bookmark, Event)> {
        let entries = (mark.0..).zip(self.entries_since(mark));
        entries
            .filter_map(move |(at, entry)| Some((Bookmark(at), told(&self.rules, viewer, entry)?)))
    }

    pub(crate) fn entries_since(&self, mark: Bookmark) -> &[Entry] {
        let trace = self.machine.trace.as_deref().unwrap_or_default();
        trace.get(mark.0..).unwrap_or_default()
    }
}

/// None if the viewer is not told of it.
pub(crate) fn told(rules: &Rules, viewer: Viewer, entry: &Entry) -> Option<Event> {
    Teller { rules, viewer }.event(entry)
}

#[derive(Clone, Copy)]
struct Teller<'a> {
    rules: &'a Rules,
    viewer: Viewer,
}

const HIDDEN: &str = "a card";

type Told = Option<(EventKind, String)>;

impl Teller<'_> {
    fn event(self, entry: &Entry) -> Option<Event> {
        let (kind, text) = self.tell(entry)?;
        let cause = self.name(entry.cause);
        let is_disclosed = (cause.is_some() || entry.cause.design == 0) && entry.line.1 > 0;
        let file = self.rules.program().files.get(entry.line.0 as usize);
        Some(Event {
            kind,
            text: evc_terms::names::capitalised(&text),
            cause,
            file: file.filter(|_| is_disclosed).cloned(),
            line: is_disclosed.then_some(entry.line.1),
        })
    }

    fn tell(self, entry: &Entry) -> Told {
        let hook_name = |hook: HookId| self.rules.program().hooks[hook.index()].name.clone();
        Some(match entry.happening {
            Happening::TurnBegan { player, round } => {
                let seat = usize::from(player) - 1;
                let text = format!("Round {round}: {}'s turn", player_name(seat));
                (EventKind::TurnBegan { seat, round }, text)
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
                let text = format!("{from} becomes {to}");
                (EventKind::Became { from, to }, text)
            }
            Happening::Revealed(card) => {
                let how = if card.known == u8::MAX {
                    "revealed"
                } else {
                    "looked at"
                };
                let card = self.name(card)?;
                let text = format!("{card} is {how}");
                (EventKind::Revealed { card }, text)
            }
            Happening::Shuffled(pile) => {
                let (zone, words) = self.whereabouts(pile)?;
                (EventKind::Shuffled { zone }, format!("{words} is shuffled"))
            }
            Happening::Announced(hook, ref payload) => self.announced(hook, payload)?,
            Happening::Untold | Happening::Reacted { .. } => return None,
            Happening::Cancelled(hook) => {
                let name = hook_name(hook);
                (EventKind::Cancelled { name }, "That is prevented".into())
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
                let text = "The rest of this move is too long to be told".into();
                (EventKind::Omitted {}, text)
            }
            Happening::Finished(winner) => {
                let winner = usize::from(winner).checked_sub(1);
                let text = match winner {
                    Some(seat) => format!("{} wins", player_name(seat)),
                    None => "The game is a draw".into(),
                };
                (EventKind::Finished { winner }, text)
            }
        })
    }

    fn moved(self, card: Sighting, from: usize) -> Told {
        let design = &self.rules.program().designs[card.design.checked_sub(1)? as usize];
        if design.standing == Standing::Internal {
            return None;
        }
        let (to, to_words) = self.whereabouts(card.pile)?;
        let from = self.whereabouts(from);
        let card = self.name(card);
        let subject = card.as_deref().unwrap_or(HIDDEN);
        let text = match &from {
            Some((_, from_words)) => format!("{subject} moves from {from_words} to {to_words}"),
            None => format!("{subject} appears in {to_words}"),
        };
        let (from, to) = (from.map(|(from, _)| from), Some(to));
        Some((EventKind::Moved { card, from, to }, text))
    }

    fn changed(self, holder: Option<&Datum>, id: AttributeId, from: &Datum, to: &Datum) -> Told {
        let attribute = &self.rules.program().attributes[id.index()];
        if attribute.exposure == Exposure::Internal {
            return None;
        }
        let (card, seat) = match holder {
            Some(&Datum::Card(card)) => (Some(self.name(card)?), None),
            Some(&Datum::Plain(_, player)) => (None, Some(player as usize - 1)),
            _ => (None, None),
        };
        let holder = card.clone().or(seat.map(player_name));
        let holder = holder.unwrap_or_else(|| "the game".into());
        let title = &attribute.title;
        let text = match (attribute.sort, to) {
            (Sort::Flag, Datum::Plain(_, 0)) => format!("{holder} is no longer {title}"),
            (Sort::Flag, _) => format!("{holder} is now {title}"),
            _ => format!(
                "{}: {} → {}",
                evc_terms::names::owned(&holder, title),
                self.words(from),
                self.words(to)
            ),
        };
        let kind = EventKind::Changed {
            card,
            seat,
            attribute: attribute.name.clone(),
            from: self.json(from),
            to: self.json(to),
        };
        Some((kind, text))
    }

    fn announced(self, hook: HookId, data: &[Datum]) -> Told {
        let hook = &self.rules.program().hooks[hook.index()];
        // The steps that wait may be a hidden card's.
        if hook.name == Hook::SETTLING && self.viewer != Viewer::Referee {
            return None;
        }
        let slots = || hook.parameters.iter().map(|p| p.name.as_str()).zip(data);
        let mut parts = hook.reads.as_deref()?.split('{');
        let mut text = parts.next()?.to_owned();
        for (slot, rest) in parts.filter_map(|part| part.split_once('}')) {
            let datum = slots().find(|(name, _)| *name == slot);
            text.extend(datum.map(|(_, datum)| self.words(datum)));
            text.push_str(rest);
        }
        let payload = slots().map(|(name, datum)| (name.to_owned(), self.json(datum)));
        let kind = EventKind::Announced {
            name: hook.name.clone(),
            payload: payload.collect(),
        };
        Some((kind, text))
    }

    fn chose(
        self,
        seat: usize,
        asker: Sighting,
        prompt: PromptId,
        label: LabelId,
        value: Option<&Datum>,
    ) -> Told {
        let program = self.rules.program();
        let (prompt, label) = (
            &program.prompts[prompt.index()],
            &program.labels[label.index()],
        );
        let is_privy = matches!(self.viewer, Viewer::Referee) || self.viewer == Viewer::Seat(seat);
        if !is_privy
            && (prompt.secret || prompt.phase.is_none() && self.would_give_away(asker, label))
        {
            return None;
        }
        // A design that was on offer is no card on the board, so nobody else has seen it.
        let (value, words) = match value {
            Some(Datum::Plain(Sort::Design, _)) if !is_privy => (Value::Null, HIDDEN.into()),
            Some(datum) => (self.json(datum), self.words(datum)),
            None => (Value::Null, String::new()),
        };
        let option = label.reads.replace("{}", &words);
        let kind = EventKind::Chose {
            seat,
            action: label.name.clone(),
            value,
            phase: prompt.phase.map(|phase| program.phases[phase].clone()),
        };
        Some((kind, format!("{} chooses: {option}", player_name(seat))))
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

    fn name(self, card: Sighting) -> Option<String> {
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

    fn words(self, datum: &Datum) -> String {
        let card_words = |card: &Sighting| match self.name(*card) {
            Some(name) => name,
            None if card.design == 0 => "nothing".into(),
            None => HIDDEN.into(),
        };
        match datum {
            Datum::Plain(sort, _) => values::to_words(*sort, &self.json(datum)),
            Datum::Card(card) => card_words(card),
            Datum::Cards(cards) if cards.is_empty() => "nothing".into(),
            Datum::Cards(cards) => {
                evc_terms::names::listed(&cards.iter().map(card_words).collect::<Vec<_>>(), "and")
            }
        }
    }

    fn whereabouts(self, pile: usize) -> Option<(Whereabouts, String)> {
        let loaded = self.rules.loaded();
        let pile = &loaded.piles[pile];
        let zone = &loaded.program.zones[pile.zone()?.index()];
        let seat = usize::from(pile.holder).checked_sub(1);
        let words = match seat {
            Some(seat) => format!("{}'s {}", player_name(seat), zone.title),
            None => format!("the {}", zone.title),
        };
        let zone = zone.name.clone();
        Some((Whereabouts { zone, seat }, words))
    }
}
