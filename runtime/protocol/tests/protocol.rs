//! The protocol of `evc engine`.

use evc_protocol::Engine;
use evc_testing::{Shelf, built_in};
use serde_json::{Value, json};

struct Client(Engine);

impl Client {
    fn of(game: &str) -> Self {
        Self(Engine::new(built_in(game)))
    }

    fn send(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.0.respond(&request.to_string())).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        let answer = self.send(request);
        assert_eq!(answer["ok"], true, "{answer}");
        answer["result"].clone()
    }

    fn let_agent_move(&mut self, status: &Value) -> Value {
        let (seat, decision) = (&status["waiting"][0], &status["decision"]);
        self.ask(
            json!({ "request": "agent", "agent": "greedy", "seat": seat, "decision": decision }),
        )
    }
}

#[test]
fn a_wrong_stale_or_out_of_turn_request_is_refused_and_changes_nothing() {
    let mut client = Client::of("evil-cards");
    assert_eq!(
        client.send(json!({ "request": "view" }))["error"],
        "no-game"
    );
    let old = client.ask(json!({ "request": "new", "decks": ["bees", "undead"], "seed": 1 }));
    let now = &client.let_agent_move(&old)["decision"];
    let before = client.ask(json!({ "request": "save" }));
    let apply = |seat, decision, option| json!({ "request": "apply", "seat": seat, "decision": decision, "option": option });
    let requests = [
        (apply(0, &old["decision"], 0), "stale"),
        (apply(1, now, 0), "out-of-turn"),
        (apply(0, now, 99), "no-such-option"),
        (
            json!({ "request": "apply", "seat": 0, "decision": now }),
            "bad-request",
        ),
        (json!({ "request": "view", "seat": 7 }), "bad-request"),
        (json!({ "request": "dance" }), "bad-request"),
        (json!([1, 2]), "bad-request"),
        (json!({ "request": "new", "decks": [["Pig"]] }), "bad-setup"),
        (
            json!({ "request": "load", "save": { "format": 1 } }),
            "bad-save",
        ),
    ];
    for (request, code) in requests {
        assert_eq!(client.send(request.clone())["error"], code, "{request}");
    }
    assert!(client.ask(json!({ "request": "save" })) == before);
    client.ask(apply(0, now, 0));
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let mut client = Client::of("reapers");
    let mut status = client.ask(json!({ "request": "new", "seed": 5 }));
    (0..7).for_each(|_| status = client.let_agent_move(&status));
    let save = client.ask(json!({ "request": "save" }))["save"].clone();
    let finish = |client: &mut Client, mut status: Value| {
        while status["over"] == false {
            status = client.let_agent_move(&status);
        }
        client.ask(json!({ "request": "events", "seat": 0 }))
    };
    let mut other = Client::of("arena");
    let loaded = other.ask(json!({ "request": "load", "save": save }));
    assert!(finish(&mut other, loaded) == finish(&mut client, status));
}

#[test]
fn events_are_the_same_whether_they_are_polled_or_asked_for_at_once() {
    let mut client = Client::of("reapers");
    let events = |client: &mut Client, seat: &Value, since: usize| {
        let answer = client.ask(json!({ "request": "events", "seat": seat, "since": since }));
        (
            answer["events"].as_array().unwrap().clone(),
            answer["next"].clone(),
        )
    };
    for seed in [1, 2] {
        let mut status = client.ask(json!({ "request": "new", "seed": seed }));
        let mut logs = [json!(0), json!(1), Value::Null].map(|seat| (seat, Vec::new()));
        for _ in 0..12 {
            status = client.let_agent_move(&status);
            for (seat, log) in &mut logs {
                let (news, next) = events(&mut client, seat, log.len());
                log.extend(news);
                assert_eq!(next, log.len());
            }
        }
        for (seat, log) in logs {
            for since in [log.len() + 5, 7, 0] {
                let expected = (log[since.min(log.len())..].to_vec(), json!(log.len()));
                assert!(events(&mut client, &seat, since) == expected);
            }
        }
    }
}

#[test]
fn a_position_takes_its_number_of_players_and_refuses_decks() {
    let mut client = Client::of("bazaar");
    client.ask(json!({ "request": "new", "position": {}, "players": 3 }));
    let view = client.ask(json!({ "request": "view" }));
    assert_eq!(view["players"].as_array().unwrap().len(), 3);
    let with_decks = json!({ "request": "new", "position": {}, "decks": [[], []] });
    assert_eq!(client.send(with_decks)["error"], "bad-setup");
}

const TWINS: &str = r#"
game "twins" { players 2 }
kind coin
attribute gold of player: number, shown
zone deck: pile, hidden, shared
zone hand: row, seen by its holder
zone line: row
coin "Penny" { 2 copies }
coin "Crown" {}
setup {
  conjure each card from the pack in the deck
  shuffle the deck
  move the top 3 cards of the deck to your hand
}
phase main
action lay in main phase: move any number of cards in your hand to your line
action bid (amount: number from 5 to 50) in main phase: gain amount gold
action mix in main phase { move each card in your line to the deck; shuffle the deck }
action draw in main phase: move the top card of the deck to your hand
"#;

impl Client {
    fn of_twins() -> Self {
        let mut client = Self(Engine::new(Shelf::with_source(TWINS).build()));
        let chance = json!([{ "shuffle": ["Crown", "Penny", "Penny"] }]);
        client.ask(json!({ "request": "new", "chance": chance }));
        client
    }

    fn decision(&mut self) -> Value {
        self.ask(json!({ "request": "decision", "seat": 0 }))
    }

    /// `field` is `move`, `option` or `options`.
    fn apply(&mut self, field: &str, answer: Value) -> Value {
        let decision = self.decision()["decision"].clone();
        self.send(json!({ "request": "apply", "seat": 0, "decision": decision, field: answer }))
    }

    /// One field of each card in a zone of the first seat.
    fn cards(&mut self, zone: &str, field: &str) -> Vec<Value> {
        let view = self.ask(json!({ "request": "view", "seat": 0 }));
        let cards = view["players"][0]["zones"][zone].as_array().unwrap().iter();
        cards.map(|card| card[field].clone()).collect()
    }
}

#[test]
fn chance_is_scripted_unless_the_script_does_not_fit() {
    let mut client = Client::of_twins();
    assert_eq!(client.cards("hand", "card"), ["Penny", "Penny", "Crown"]);
    let misfit =
        json!({ "request": "new", "chance": [{ "shuffle": ["Crown", "Crown", "Penny"] }] });
    assert_eq!(client.send(misfit)["error"], "bad-chance");
    assert_eq!(client.cards("hand", "card"), ["Penny", "Penny", "Crown"]);
}

#[test]
fn an_id_tells_which_twin_has_moved_and_is_new_after_a_shuffle() {
    let mut client = Client::of_twins();
    let ids = client.cards("hand", "id");
    assert!(ids[0].is_u64() && ids[0] != ids[1]);
    client.apply("move", json!({ "action": "lay" }));
    client.apply("options", json!([1, 2]));
    assert_eq!(client.cards("hand", "id"), ids[..1]);
    assert_eq!(client.cards("line", "id"), ids[1..]);

    client.apply("move", json!({ "action": "mix" }));
    client.apply("move", json!({ "action": "draw" }));
    let now = client.cards("hand", "id");
    assert!(now[0] == ids[0] && now[1].is_u64() && !ids.contains(&now[1]));
}

#[test]
fn a_subset_is_one_decision_and_a_wide_range_is_named() {
    let mut client = Client::of_twins();
    let range = json!({ "action": "bid", "first_option": 1, "from": 5, "to": 50, "step": 1 });
    assert_eq!(client.decision()["ranges"], json!([range]));
    client.apply("move", json!({ "action": "lay" }));
    let several = json!({ "fewest": 0, "most": 3, "is_order": false });
    assert_eq!(client.decision()["several"], several);
    assert_eq!(client.apply("options", json!([1, 1]))["ok"], false);
    assert_eq!(client.cards("hand", "card").len(), 3);
    assert_eq!(client.apply("options", json!([]))["ok"], true);
    assert_eq!(client.decision()["phase"], "main");
}
