//! The protocol of `evc engine`.

use evc_protocol::Engine;
use evc_testing::built_in;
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
