//! A client that reaches its game through JSON alone, as it would over a socket.

use evc_agents::AgentKind;
use evc_player::dealer::{Participant, Session};
use evc_table::{Client, Link, Message, Request, Status};
use evc_ui_testing::wait_until;
use evc_vm::{Position, Rules, Seed, Setup};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Wire<L> {
    pub far_end: L,
    /// Each message that has come.
    pub bytes: Vec<String>,
}

fn there_and_back<T: Serialize + DeserializeOwned + PartialEq>(value: &T) -> (String, T) {
    let text = serde_json::to_string(value).unwrap();
    let read: T = serde_json::from_str(&text).unwrap();
    assert!(read == *value, "this changes on its way: {text}");
    (text, read)
}

impl<L: Link> Link for Wire<L> {
    fn send(&mut self, request: Request) {
        self.far_end.send(there_and_back(&request).1);
    }

    fn receive(&mut self) -> Vec<Message> {
        let sent = self.far_end.receive();
        let (texts, messages): (Vec<_>, _) = sent.iter().map(there_and_back).unzip();
        self.bytes.extend(texts);
        messages
    }
}

pub struct Seat<L = Session> {
    pub client: Client,
    pub wire: Wire<L>,
}

impl<L: Link> Seat<L> {
    pub fn new(rules: &Rules, far_end: L) -> Self {
        let bytes = Vec::new();
        Self {
            client: Client::new(rules),
            wire: Wire { far_end, bytes },
        }
    }

    /// Lets a long time pass, once.
    pub fn update(&mut self) {
        self.client.update(&mut self.wire, f32::INFINITY);
    }

    pub fn messages(&self) -> impl Iterator<Item = Message> {
        (self.wire.bytes.iter()).map(|text| serde_json::from_str(text).unwrap())
    }
}

impl Seat {
    /// A person in the first seat, against agents that pass only when they must.
    pub fn start(setup: &Setup, seed: Seed) -> Self {
        let agents = (0..setup.seats()).map(|seat| (seat > 0).then_some(AgentKind::Greedy));
        let participants = Participant::all(setup.rules(), &agents.collect::<Vec<_>>());
        let mut seat = Self::new(setup.rules(), Session::start(setup, seed, participants));
        seat.wait();
        seat
    }

    pub fn at(rules: &Rules, position: serde_json::Value, seed: Seed) -> Self {
        Self::start(&laid_out(rules, position), seed)
    }

    /// Until it is the person's turn, or the game is over.
    pub fn wait(&mut self) {
        wait_until(|| {
            self.update();
            !self.client.is_busy()
        });
    }

    pub fn is_over(&self) -> bool {
        matches!(self.client.status(), Some(Status::Over(_)))
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        let offered = self.client.offered();
        let option = offered.iter().position(|offer| *offer == label);
        let option = option.unwrap_or_else(|| panic!("`{label}` is not among {offered:?}"));
        self.client.choose(option);
        self.wait();
    }
}

pub fn laid_out(rules: &Rules, position: serde_json::Value) -> Setup {
    let position: Position = serde_json::from_value(position).unwrap();
    Setup::from_position(rules, position).unwrap()
}
