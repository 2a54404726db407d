//! The runtime as JSON requests and answers, for a program in any language. `docs/engine.md` is
//! its manual.

mod terms;

use evc_agents::AgentKind;
use evc_bytecode::MAX_SEATS;
use evc_vm::{
    Decision, Deck, Ending, Follower, Game, Move, Outcome, Position, Record, Recording, Rules,
    Seed, Setup, Viewer,
};
use serde::Deserialize;
use serde_json::{Value, json};

const PROTOCOL: u32 = 1;

/// Plays one game at a time. A request that is refused changes nothing.
#[derive(Clone, Debug)]
pub struct Engine {
    /// Those of the game in progress.
    rules: Rules,
    /// Those that `new` begins from, before any variant.
    plain_rules: Rules,
    recording: Option<Recording>,
    /// Names the pending decisions. It changes whenever the game moves on, and never comes back.
    decision: u64,
    /// For each seat, the number that its options last changed at. Where several decide at once,
    /// one seat's picks do not outdate what the others have been shown.
    options_since: [u64; MAX_SEATS],
    /// The spectator's, and then each seat's.
    followers: [Follower; MAX_SEATS + 1],
}

fn followers() -> [Follower; MAX_SEATS + 1] {
    let viewer = |index: usize| index.checked_sub(1).map_or(Viewer::Spectator, Viewer::Seat);
    std::array::from_fn(|index| Follower::new(viewer(index)))
}

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    About {},
    Cards {},
    Language {
        language: String,
    },
    New {
        #[serde(default)]
        decks: Vec<DeckRequest>,
        players: Option<usize>,
        position: Option<Position>,
        variant: Option<String>,
        #[serde(default)]
        seed: u64,
        #[serde(default)]
        chance: Vec<Outcome>,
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
        options: Option<Vec<usize>>,
        moves: Option<Vec<Move>>,
        #[serde(default)]
        chance: Vec<Outcome>,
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
            plain_rules: rules.clone(),
            rules,
            recording: None,
            decision: 0,
            options_since: [0; MAX_SEATS],
            followers: followers(),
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
            Request::Language { language } => self.show_in(&language),
            Request::New {
                decks,
                players,
                position,
                variant,
                seed,
                chance,
            } => {
                let setup = self
                    .setup(decks, players, position, variant)
                    .map_err(|m| Refusal("bad-setup", m))?;
                let recording = Recording::start_with_chance(&setup, Seed(seed), "", chance);
                refuse_misfit_chance(recording.game())?;
                self.begin(recording)
            }
            Request::View { seat } => {
                let (follower, game) = self.follower(seat)?;
                Ok(json!(follower.view(game)))
            }
            Request::Decision { seat } => self.describe_decision(seat),
            Request::Apply {
                seat,
                decision,
                option,
                made,
                options,
                moves,
                chance,
            } => {
                let open = self.open_decision(seat, decision)?;
                let no_option = || {
                    Refusal(
                        "no-such-option",
                        format!("the options are {}", open.listed()),
                    )
                };
                let several = |options: &[usize]| {
                    (open.picks_for(options)).map_err(|problem| Refusal("no-such-option", problem))
                };
                let picks = match (option, made, options, moves) {
                    (Some(option), None, None, None) if option < open.option_count() => {
                        vec![option]
                    }
                    (Some(_), None, None, None) => return Err(no_option()),
                    (None, Some(made), None, None) => {
                        let option = open.find(&made).filter(|_| !made.action.is_empty());
                        vec![option.ok_or_else(no_option)?]
                    }
                    (None, None, Some(options), None) => several(&options)?,
                    (None, None, None, Some(moves)) => several(
                        &open
                            .find_several(moves.iter().map(std::slice::from_ref))
                            .ok_or_else(no_option)?,
                    )?,
                    _ => {
                        return Err(bad_request(
                            "give one of `option`, `move`, `options` and `moves`",
                        ));
                    }
                };
                self.apply(seat, &picks, chance)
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
                self.apply(seat, &[option], Vec::new())
            }
            Request::Events { seat, since } => {
                let (follower, game) = self.follower(seat)?;
                let (events, next) = follower.events(game, since);
                Ok(json!({ "events": events, "next": next }))
            }
            Request::Save {} => Ok(json!({ "save": self.recording()?.saved_game() })),
            Request::Load { save } => {
                let load = Record::from_json(&save.to_string())
                    .and_then(|record| record.resume(Some(&self.plain_rules)));
                let recording = load.map_err(|problem| Refusal("bad-save", problem))?;
                // A variant's own rules know no other way to play the game.
                let rules = recording.game().rules();
                let is_known = |name: &str| {
                    self.plain_rules
                        .variant(name)
                        .is_ok_and(|known| known.behaviour_hash() == rules.behaviour_hash())
                };
                if !rules.as_variant().is_some_and(|it| is_known(&it.name)) {
                    self.plain_rules = rules.clone();
                }
                self.begin(recording)
            }
        }
    }

    fn show_in(&mut self, language: &str) -> Answer {
        let rules = self.rules.in_language(language);
        self.rules = rules.map_err(|problem| Refusal("no-such-language", problem))?;
        self.plain_rules = self.plain_rules.in_language_of(&self.rules);
        if let Some(recording) = &mut self.recording {
            recording.take_language_of(&self.rules);
        }
        Ok(self.about())
    }

    fn about(&self) -> Value {
        let rules = &self.rules;
        let decks = rules
            .decks()
            .map(|deck| json!({ "name": deck.name(), "cards": deck.card_names(rules) }));
        json!({
            "protocol": PROTOCOL,
            "game": rules.name(),
            "title": rules.shown_title(),
            "behaviour": rules.behaviour_hash(),
            "min_players": rules.seats().start(),
            "max_players": rules.seats().end(),
            "decks": decks.collect::<Value>(),
            "variants": self.plain_rules.variants().map(|it| it.name.as_str()).collect::<Value>(),
            "language": rules.language(),
            "languages": rules.languages().collect::<Value>(),
            "terms": terms::of(rules),
        })
    }

    fn setup(
        &self,
        decks: Vec<DeckRequest>,
        players: Option<usize>,
        position: Option<Position>,
        variant: Option<String>,
    ) -> Result<Setup, String> {
        let rules = &variant.map_or(Ok(self.plain_rules.clone()), |it| {
            self.plain_rules.variant(&it)
        })?;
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
        if !decks.is_empty() && rules.as_variant().is_some_and(|it| it.has_random_decks()) {
            return Err("this variant deals random decks, so it takes no `decks`".into());
        }
        let given = decks.iter().map(|deck| match deck {
            DeckRequest::Bundled(name) => rules.deck_for_seat(name),
            DeckRequest::Cards(names) => Deck::legal(rules, names),
        });
        let mut decks = given.collect::<Result<Vec<_>, _>>()?;
        let rules = &rules.for_decks(&decks)?;
        for seat in decks.len()..seats {
            decks.push(
                (rules.default_deck(seat)).ok_or_else(|| format!("seat {seat} needs a deck"))?,
            );
        }
        Setup::new(rules, decks).map_err(|error| error.to_string())
    }

    /// A saved game brings its own cards and rules.
    fn begin(&mut self, recording: Recording) -> Answer {
        self.rules = recording.game().rules().clone();
        self.recording = Some(recording);
        self.followers = followers();
        self.decision += 1;
        self.options_since.fill(self.decision);
        self.status()
    }

    fn recording(&self) -> Result<&Recording, Refusal> {
        self.recording.as_ref().ok_or_else(no_game)
    }

    /// Without a seat it is the spectator's.
    fn follower(&mut self, seat: Option<usize>) -> Result<(&mut Follower, &Game), Refusal> {
        let game = self.recording.as_ref().ok_or_else(no_game)?.game();
        match seat {
            Some(seat) if seat >= game.seats() => {
                Err(bad_request(format!("there is no seat {seat}")))
            }
            _ => Ok((&mut self.followers[seat.map_or(0, |seat| seat + 1)], game)),
        }
    }

    fn describe_decision(&mut self, seat: usize) -> Answer {
        let number = self.decision;
        let (follower, game) = self.follower(Some(seat))?;
        let Some(decision) = game.decision_of(seat) else {
            return Ok(Value::Null);
        };
        let options = decision
            .options()
            .into_iter()
            .zip(follower.option_ids(decision));
        let options = options.enumerate().map(|(index, (choice, id))| {
            let mut option = json!(choice);
            if let Some(id) = id {
                option["id"] = id.into();
            }
            if let times @ 2.. = decision.times_on_offer(index) {
                option["times"] = times.into();
            }
            option
        });
        let mut answer = json!({
            "decision": number,
            "seat": seat,
            "prompt": decision.prompt(),
            "phase": decision.phase(),
            "cause": decision.cause(),
            "options": options.collect::<Value>(),
        });
        if let Some(several) = decision.several() {
            answer["several"] = json!(several);
        }
        if let ranges @ [_, ..] = &decision.number_ranges()[..] {
            answer["ranges"] = json!(ranges);
        }
        Ok(answer)
    }

    fn open_decision(&self, seat: usize, named: u64) -> Result<Decision<'_>, Refusal> {
        let game = self.recording()?.game();
        if game.ending().is_some() {
            return Err(Refusal("game-over", "the game is over".into()));
        }
        let since = self.options_since.get(seat).unwrap_or(&self.decision);
        if !(*since..=self.decision).contains(&named) {
            return Err(Refusal(
                "stale",
                format!("the pending decision is {}, not {named}", self.decision),
            ));
        }
        (game.decision_of(seat))
            .ok_or_else(|| Refusal("out-of-turn", format!("seat {seat} has nothing to decide")))
    }

    fn apply(&mut self, seat: usize, picks: &[usize], chance: Vec<Outcome>) -> Answer {
        let is_last = self.waiting()?.len() == 1;
        let recording = self.recording.as_mut().ok_or_else(no_game)?;
        let is_scripted = !chance.is_empty() || recording.scripted_chance() > 0;
        let before = is_scripted.then(|| recording.checkpoint());
        recording.script_chance(chance);
        for &pick in picks {
            recording.apply(seat, pick).map_err(bad_request)?;
        }
        if let (Some(before), Err(refusal)) = (before, refuse_misfit_chance(recording.game())) {
            recording.rewind(before);
            return Err(refusal);
        }
        // Seats that decide at once share one number, while each has the options that it had.
        if is_last {
            self.decision += 1;
            self.options_since.fill(self.decision);
        } else if recording.game().decision_of(seat).is_some() {
            self.decision += 1;
            self.options_since[seat] = self.decision;
        }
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
        let mut status = json!({
            "decision": self.decision,
            "waiting": self.waiting()?,
            "over": game.ending().is_some(),
            "winner": winner,
            "winners": game.ending().map_or(&[][..], Ending::winners),
            "lost": game.ending() == Some(&Ending::Lost),
            "fault": fault,
        });
        if let Some(scores) = game
            .ending()
            .and_then(|_| game.view(Viewer::Spectator).scores)
        {
            status["scores"] = scores.into();
        }
        if let left @ 1.. = self.recording()?.scripted_chance() {
            status["scripted"] = left.into();
        }
        Ok(status)
    }
}

fn refuse_misfit_chance(game: &Game) -> Result<(), Refusal> {
    match game.ending() {
        Some(Ending::Faulty(fault)) if fault.is_of_script() => {
            Err(Refusal("bad-chance", fault.to_string()))
        }
        _ => Ok(()),
    }
}
