//! Plays the editor, over the real standard input and output.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::Project;

/// A server that says nothing for so long fails the test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub project: Project,
    server: Child,
    messages: Receiver<Value>,
    /// The open files.
    pub texts: HashMap<String, String>,
    /// By address.
    published: HashMap<String, Value>,
    next_id: u32,
}

impl Client {
    pub fn start(project: Project) -> Self {
        let mut server = project.command("lsp").spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut client = Self {
            messages,
            project,
            server,
            texts: HashMap::new(),
            published: HashMap::new(),
            next_id: 0,
        };
        client.ask("initialize", json!({ "capabilities": {} }));
        client.tell("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.project.path(name).to_str().unwrap().replace('\\', "/");
        let escape = |byte: u8| match byte {
            b' ' | 128.. => format!("%{byte:02X}"),
            plain => char::from(plain).to_string(),
        };
        let path: String = path.bytes().map(escape).collect();
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn open(&mut self, name: &str) {
        let text = self.project.read(name);
        let document =
            json!({ "uri": self.uri(name), "languageId": "evc", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.texts.insert(name.into(), text);
    }

    /// Types `new` over the first `old`.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = &self.texts[name];
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(text, start), "end": position(text, start + old.len()) });
        let change = json!({
            "textDocument": { "uri": self.uri(name), "version": 2 },
            "contentChanges": [{ "range": range, "text": new }],
        });
        self.texts.insert(name.into(), text.replacen(old, new, 1));
        self.tell("textDocument/didChange", change);
    }

    /// The `|` in the words is the cursor.
    pub fn at(&self, name: &str, words: &str) -> Value {
        let text = &self.texts[name];
        let offset = text.find(&words.replace('|', "")).unwrap() + words.find('|').unwrap();
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position(text, offset) })
    }

    pub fn about(&self, name: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) } })
    }

    /// Waits for the next findings in a file, unless some have come since they were last taken.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        loop {
            if let Some(Value::Array(found)) = self.published.remove(&self.uri(name)) {
                return found;
            }
            self.receive();
        }
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_asking(method, params).unwrap()
    }

    pub fn try_asking(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.next_id += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params }),
        );
        let mut answer = std::iter::repeat_with(|| self.receive())
            .find(|m| m["method"].is_null())
            .unwrap();
        assert_eq!(answer["id"], self.next_id);
        match answer["error"]["message"].as_str() {
            Some(refusal) => Err(refusal.to_owned()),
            None => Ok(answer["result"].take()),
        }
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// Gives the server's exit status.
    pub fn leave(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Value) {
        let message = message.to_string();
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).unwrap();
        if let Some(uri) = message["params"]["uri"].as_str() {
            self.published
                .insert(uri.into(), message["params"]["diagnostics"].clone());
        }
        message
    }
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        output
            .read_line(&mut header)
            .ok()
            .filter(|&length| length > 0)?;
    }
    let mut body = vec![0; header["Content-Length:".len()..].trim().parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

fn position(text: &str, offset: usize) -> Value {
    let row = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": row.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let mut offsets = (0..=text.len()).filter(|&offset| text.is_char_boundary(offset));
    offsets
        .find(|&offset| self::position(text, offset) == *position)
        .unwrap()
}

pub fn text_in<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn edited(text: &str, edits: &Value) -> String {
    let mut text = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|side| offset(&text, &edit["range"][side]));
        text.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    text
}
