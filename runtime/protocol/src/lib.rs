//! The runtime as JSON requests and answers, for a program in any language. `docs/engine.md` is
//! its manual.

use evc_agents::AgentKind;
use evc_bytecode::MAX_SEATS;
use evc_vm::{
    Bookmark, Deck, Ending, Game, Move, Position, Record, Recording, Rules, Seed, Setup, Viewer,
};
use serde::Deserialize;
use serde_json::{Value, json};

const PROTOCOL: u32 = 1;

/// Plays one game at a time. A request that is refused changes nothing.
#[derive(Clone, Debug)]
pub struct Engine {
    rules: Rules,
    recording: Option<Recording>,
    /// Names the pending decisions. It changes whenever the game moves on, and never comes back.
    decision: u64,
    /// The spectator's, and then each seat's.
    logs: [Log; MAX_SEATS + 1],
}

/// Where one viewer's events lie among all that has happened.
#[derive(Clone, Debug, Default)]
struct Log {
    events: Vec<Bookmark>,
    read: Bookmark,
}

impl Log {
    /// Of the earlier events, only those are looked at that it has never seen.
    fn since(&mut self, since: usize, game: &Game, viewer: Viewer) -> Value {
        let first = since.min(self.events.len());
        let start = self.events.get(first).copied().unwrap_or(self.read);
        self.events.truncate(first);
        let mut events = Vec::new();
        for (mark, event) in game.marked_events(start, viewer) {
            events.extend((self.events.len() >= since).then_some(event));
            self.events.push(mark);
        }
        self.read = game.bookmark();
        json!({ "events": events, "next": self.events.len() })
    }
}

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    About {},
    Cards {},
    New {
        #[serde(default)]
        decks: Vec<DeckRequest>,
        players: Option<usize>,
        position: Option<Position>,
        #[serde(default)]
        seed: u64,
    },
    View {
        seat: Option<usize>,
    },
    Decision {
        seat: usize,
    },
    Apply {
        seat: usize,
        decision: u64,
        option: Option<usize>,
        #[serde(rename = "move")]
        made: Option<Move>,
    },
    Agent {
        seat: usize,
        decision: u64,
        agent: String,
    },
    Events {
        seat: Option<usize>,
        #[serde(default)]
        since: usize,
    },
    Save {},
    Load {
        save: Value,
    },
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "the name of a bundled deck, or a list of card names"
)]
enum DeckRequest {
    Bundled(String),
    Cards(Vec<String>),
}

/// A code for programs, and a message for people.
struct Refusal(&'static str, String);

type Answer = Result<Value, Refusal>;

fn bad_request(cause: impl ToString) -> Refusal {
    Refusal("bad-request", cause.to_string())
}

fn no_game() -> Refusal {
    Refusal("no-game", "begin with `new` or `load`".into())
}

impl Engine {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            recording: None,
            decision: 0,
            logs: Default::default(),
        }
    }

    /// Takes one JSON object, and gives one on a single line.
    pub fn respond(&mut self, request: &str) -> String {
        let mut request: Result<Value, _> =
            serde_json::from_str(request.trim_start_matches('\u{FEFF}'));
        let fields = request.as_mut().ok().and_then(Value::as_object_mut);
        let id = fields.and_then(|fields| fields.remove("id"));
        let request = request
            .and_then(serde_json::from_value)
            .map_err(bad_request);
        let mut answer = match request.and_then(|request| self.answer(request)) {
            Ok(result) => json!({ "ok": true, "result": result }),
            Err(Refusal(code, message)) => {
                json!({ "ok": false, "error": code, "message": message })
            }
        };
        if let Some(id) = id {
            answer["id"] = id;
        }
        answer.to_string()
    }

    fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::About {} => Ok(self.about()),
            Request::Cards {} => Ok(self.rules.cards().map(|card| card.to_json()).collect()),
            Request::New {
                decks,
                players,
                position,
                seed,
            } => {
                let setup = self
                    .setup(decks, players, position)
                    .map_err(|m| Refusal("bad-setup", m))?;
                self.begin(Recording::start(&setup, Seed(seed), ""))
            }
            Request::View { seat } => Ok(json!(self.recording()?.game().view(self.viewer(seat)?))),
            Request::Decision { seat } => self.describe_decision(seat),
            Request::Apply {
                seat,
                decision,
                option,
                made,
            } => {
                let open = self.open_decision(seat, decision)?;
                let option = match (option, made) {
                    (Some(option), None) => {
                        Some(option).filter(|&option| option < open.option_count())
                    }
                    (None, Some(made)) => open.find(&made).filter(|_| !made.action.is_empty()),
                    _ => return Err(bad_request("give either `option` or `move`")),
                };
                let refusal = || {
                    Refusal(
                        "no-such-option",
                        format!("the options are {}", open.listed()),
                    )
                };
                self.apply(seat, option.ok_or_else(refusal)?)
            }
            Request::Agent {
                seat,
                decision,
                agent,
            } => {
                let kind: AgentKind = agent.parse().map_err(bad_request)?;
                let seed = self.recording()?.agent_seed(seat);
                let option = kind
                    .build(seed)
                    .choose(self.open_decision(seat, decision)?.into());
                self.apply(seat, option)
            }
            Request::Events { seat, since } => {
                let viewer = self.viewer(seat)?;
                let game = self.recording.as_ref().ok_or_else(no_game)?.game();
                Ok(self.logs[seat.map_or(0, |seat| seat + 1)].since(since, game, viewer))
            }
            Request::Save {} => Ok(json!({ "save": self.recording()?.saved_game() })),
            Request::Load { save } => {
                let load = Record::from_json(&save.to_string())
                    .and_then(|record| record.resume(Some(&self.rules)));
                self.begin(load.map_err(|problem| Refusal("bad-save", problem))?)
            }
        }
    }

    fn about(&self) -> Value {
        let rules = &self.rules;
        let decks = rules
            .decks()
            .map(|deck| json!({ "name": deck.name(), "cards": deck.card_names(rules) }));
        json!({
            "protocol": PROTOCOL,
            "game": rules.name(),
            "title": rules.title(),
            "behaviour": rules.behaviour_hash(),
            "min_players": rules.seats().start(),
            "max_players": rules.seats().end(),
            "decks": decks.collect::<Value>(),
        })
    }

    fn setup(
        &self,
        decks: Vec<DeckRequest>,
        players: Option<usize>,
        position: Option<Position>,
    ) -> Result<Setup, String> {
        let rules = &self.rules;
        let seats = players.unwrap_or(decks.len().max(*rules.seats().start()));
        if let Some(mut position) = position {
            if !decks.is_empty() {
                return Err("a `position` says where all cards lie, so it takes no `decks`".into());
            }
            match players {
                Some(seats) if !rules.seats().contains(&seats) => {
                    return Err(rules.refuse_seats(seats));
                }
                Some(seats) if seats < position.players.len() => {
                    return Err(format!("the position has more than {seats} players"));
                }
                Some(seats) => position.players.resize_with(seats, Default::default),
                None => {}
            }
            return Setup::from_position(rules, position).map_err(|error| error.to_string());
        }
        if !rules.seats().contains(&seats) || decks.len() > seats {
            return Err(rules.refuse_seats(seats.max(decks.len())));
        }
        let decks = (0..seats).map(|seat| match decks.get(seat) {
            Some(DeckRequest::Bundled(name)) => rules.deck(name),
            Some(DeckRequest::Cards(names)) => Deck::legal(rules, names),
            None => (rules.default_deck(seat)).ok_or_else(|| format!("seat {seat} needs a deck")),
        });
        Setup::new(rules, decks.collect::<Result<_, _>>()?).map_err(|error| error.to_string())
    }

    /// A saved game brings its own cards and rules.
    fn begin(&mut self, recording: Recording) -> Answer {
        self.rules = recording.game().rules().clone();
        self.recording = Some(recording);
        self.logs = Default::default();
        self.decision += 1;
        self.status()
    }

    fn recording(&self) -> Result<&Recording, Refusal> {
        self.recording.as_ref().ok_or_else(no_game)
    }

    fn viewer(&self, seat: Option<usize>) -> Result<Viewer, Refusal> {
        match seat {
            Some(seat) if seat >= self.recording()?.game().seats() => {
                Err(bad_request(format!("there is no seat {seat}")))
            }
            Some(seat) => Ok(Viewer::Seat(seat)),
            None => Ok(Viewer::Spectator),
        }
    }

    fn describe_decision(&self, seat: usize) -> Answer {
        self.viewer(Some(seat))?;
        let decision = self.recording()?.game().decision_of(seat);
        Ok(decision.map_or(Value::Null, |decision| {
            json!({
                "decision": self.decision,
                "seat": seat,
                "prompt": decision.prompt(),
                "phase": decision.phase(),
                "cause": decision.cause(),
                "options": decision.options(),
            })
        }))
    }

    fn open_decision(&self, seat: usize, named: u64) -> Result<evc_vm::Decision<'_>, Refusal> {
        let game = self.recording()?.game();
        if game.ending().is_some() {
            return Err(Refusal("game-over", "the game is over".into()));
        }
        if named != self.decision {
            return Err(Refusal(
                "stale",
                format!("the pending decision is {}, not {named}", self.decision),
            ));
        }
        (game.decision_of(seat))
            .ok_or_else(|| Refusal("out-of-turn", format!("seat {seat} has nothing to decide")))
    }

    fn apply(&mut self, seat: usize, option: usize) -> Answer {
        // Seats that decide at once share one number, until the last of them has answered.
        let is_last = self.waiting()?.len() == 1;
        if let Some(recording) = &mut self.recording {
            recording.apply(seat, option).map_err(bad_request)?;
        }
        self.decision += u64::from(is_last);
        self.status()
    }

    fn waiting(&self) -> Result<Vec<usize>, Refusal> {
        let game = self.recording()?.game();
        Ok((0..game.seats())
            .filter(|&seat| game.decision_of(seat).is_some())
            .collect())
    }

    fn status(&self) -> Answer {
        let game = self.recording()?.game();
        let (winner, fault) = match game.ending() {
            Some(Ending::Won(seat)) => (Some(seat), None),
            Some(Ending::Faulty(fault)) => (None, Some(fault.to_string())),
            _ => (None, None),
        };
        Ok(json!({
            "decision": self.decision,
            "waiting": self.waiting()?,
            "over": game.ending().is_some(),
            "winner": winner,
            "fault": fault,
        }))
    }
}
