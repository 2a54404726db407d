//! Times the real `evc lsp`, from a key to its diagnostics: `cargo bench --bench server`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use evc_testing::repository;
use evc_testing::timing::{TYPED, large_set, pause_after, report};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

fn main() {
    let times = type_into(&repository().join("cards.evc"));
    report(
        "cards.evc: a letter of an ability, to its diagnostics",
        times,
    );
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("cards.evc");
    std::fs::write(&path, large_set(48)).expect("room for the set");
    report("10,080 cards: the same", type_into(&path));
}

/// Types a row into the first card.
fn type_into(path: &Path) -> Vec<Duration> {
    let mut server = (Command::new(env!("CARGO_BIN_EXE_evc")).arg("lsp"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("evc should start");
    let mut input = server.stdin.take().expect("it is piped");
    let mut output = BufReader::new(server.stdout.take().expect("it is piped"));
    let (sender, published) = channel();
    std::thread::spawn(move || {
        while let Ok(Some(message)) = Message::read(&mut output) {
            if let Message::Notification(notice) = message {
                let _ = sender.send(notice.params["version"].as_u64());
            }
        }
    });
    let start = Request::new(1.into(), "initialize".into(), json!({ "capabilities": {} }));
    (Message::from(start).write(&mut input)).expect("the server listens");
    let mut tell = |method: &str, params: Value| {
        let notice = Message::from(Notification::new(method.into(), params));
        notice.write(&mut input).expect("the server listens");
    };
    let wait_for = |version: usize| {
        let found = published.iter().find(|told| *told == Some(version as u64));
        found.expect("the server answers each change");
    };
    tell("initialized", json!({}));

    let text = std::fs::read_to_string(path).expect("the set can be read");
    let uri = format!("file://{}", path.display());
    let (before, after) = text.split_at(text.find("\n}").expect("there is a card") + 1);
    let line = before.matches('\n').count();
    let text = format!("{before}\n{after}");
    let document = json!({ "uri": uri, "languageId": "evc", "version": 0, "text": text });
    tell("textDocument/didOpen", json!({ "textDocument": document }));
    wait_for(0);

    let time_letter = |(index, letter): (usize, char)| {
        let at = json!({ "line": line, "character": index });
        let change = json!({
            "textDocument": { "uri": uri, "version": index + 1 },
            "contentChanges": [{ "range": { "start": at, "end": at }, "text": letter }],
        });
        let start = Instant::now();
        tell("textDocument/didChange", change);
        wait_for(index + 1);
        let time = start.elapsed();
        std::thread::sleep(pause_after(letter));
        time
    };
    let times = format!("  {TYPED}")
        .chars()
        .enumerate()
        .map(time_letter)
        .collect();
    tell("exit", Value::Null);
    server.wait().expect("the server leaves");
    times
}
