//! Takes the client's messages, and hands each to what answers it.

mod diagnostics;
mod navigation;
mod symbols;
mod typing;

use std::collections::HashMap;
use std::time::Duration;

use evc_vm::{Card, Rules};
use gen_lsp_types::*;
use lsp_server::{Connection, ErrorCode, Message, ProtocolError, Response};
use serde_json::{Value, json};

use self::typing::TOKEN_TYPES;
use crate::Host;
use crate::games::{Draft, Games};
use crate::workspace::{Document, Workspace};

/// How often a link that has begun is looked for.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Server<'a> {
    pub workspace: Workspace<'a>,
    pub games: Games,
    pub describe: fn(&Rules, Card<'_>) -> String,
    connection: Connection,
    /// A text has changed since the last check.
    is_stale: bool,
    published: HashMap<Uri, Vec<Diagnostic>>,
}

type Answer = Result<Value, (ErrorCode, String)>;

/// Says whether the client shut the server down before it left.
pub fn run(connection: Connection, host: Host<'_>) -> Result<bool, ProtocolError> {
    let (id, client) = connection.initialize_start()?;
    connection.initialize_finish(id, introduction())?;
    let mut server = Server {
        workspace: Workspace::new(host.files),
        games: Games::new(host.lints),
        describe: host.describe,
        connection,
        is_stale: false,
        published: HashMap::new(),
    };
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        server.watch_files();
    }
    while let Some(message) = server.next_message() {
        match message {
            Message::Request(request) if request.method == "shutdown" => {
                server.send(Response::new_ok(request.id, ()));
                server.refuse_all_until_exit();
                return Ok(true);
            }
            Message::Request(request) => {
                let response = match server.answer(&request.method, request.params) {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, message)) => Response::new_err(request.id, code as i32, message),
                };
                server.send(response);
            }
            Message::Notification(notice) if notice.method == "exit" => break,
            Message::Notification(notice) => _ = server.note(&notice.method, notice.params),
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

fn introduction() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "serverInfo": { "name": "evc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
            "completionProvider": { "triggerCharacters": ["\""] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}

impl Server<'_> {
    /// None once the client has gone.
    fn next_message(&mut self) -> Option<Message> {
        // Keys that have piled up are checked together.
        if let Ok(message) = self.connection.receiver.try_recv() {
            return Some(message);
        }
        if let Some(_earlier) = self.check() {
            self.publish(true);
        }
        let mut pause = self.games.pause_before_link();
        while let Some(patience) = pause.take().or(self.games.is_linking().then_some(GLANCE)) {
            match self.connection.receiver.recv_timeout(patience) {
                Err(cause) if cause.is_timeout() => {}
                received => return received.ok(),
            }
            self.games.begin_link(&self.workspace);
            if self.games.take_links(false) {
                self.publish(false);
            }
        }
        self.connection.receiver.recv().ok()
    }

    /// After `shutdown`, the protocol has each request refused and each notification dropped.
    fn refuse_all_until_exit(&self) {
        for message in &self.connection.receiver {
            match message {
                Message::Request(request) => {
                    let code = ErrorCode::InvalidRequest as i32;
                    let refusal = "the server has been shut down".to_owned();
                    self.send(Response::new_err(request.id, code, refusal));
                }
                Message::Notification(notice) if notice.method == "exit" => break,
                _ => {}
            }
        }
    }

    fn answer(&mut self, method: &str, asked: Value) -> Answer {
        use LspRequestMethod as M;
        match M::from(method) {
            M::TextDocumentCompletion => {
                answer::<CompletionRequest>(asked, |it| Ok(self.complete(it)))
            }
            M::TextDocumentSemanticTokensFull => {
                answer::<SemanticTokensRequest>(asked, |it| Ok(self.colours(it)))
            }
            M::TextDocumentFormatting => {
                answer::<DocumentFormattingRequest>(asked, |it| Ok(self.format(it)))
            }
            M::TextDocumentDocumentSymbol => {
                answer::<DocumentSymbolRequest>(asked, |it| Ok(self.document_symbols(it)))
            }
            M::WorkspaceSymbol => answer::<WorkspaceSymbolRequest>(asked, |it| {
                Ok(self.compiled().workspace_symbols(it))
            }),
            M::TextDocumentHover => {
                answer::<HoverRequest>(asked, |it| Ok(self.compiled().hover(it)))
            }
            M::TextDocumentDefinition => {
                answer::<DefinitionRequest>(asked, |it| Ok(self.compiled().definition(it)))
            }
            M::TextDocumentReferences => {
                answer::<ReferencesRequest>(asked, |it| Ok(self.compiled().references(it)))
            }
            M::TextDocumentCodeAction => {
                answer::<CodeActionRequest>(asked, |it| Ok(self.compiled().quick_fixes(it)))
            }
            M::TextDocumentPrepareRename => {
                answer::<PrepareRenameRequest>(asked, |it| self.compiled().prepare_rename(it))
            }
            M::TextDocumentRename => {
                // It edits files that are not open too, and those may have changed.
                self.is_stale = true;
                answer::<RenameRequest>(asked, |it| self.compiled().rename(it))
            }
            M::Initialize => Err((
                ErrorCode::InvalidRequest,
                "the server has been initialized already".into(),
            )),
            _ => Err((
                ErrorCode::MethodNotFound,
                format!("evc has no answer to `{method}`"),
            )),
        }
    }

    /// None for what is not understood. A notification gets no answer, so that is all.
    fn note(&mut self, method: &str, notice: Value) -> Option<()> {
        use LspNotificationMethod as M;
        let Workspace {
            documents,
            addresses,
            ..
        } = &mut self.workspace;
        match M::from(method) {
            M::TextDocumentDidOpen => {
                let notice: DidOpenTextDocumentParams = serde_json::from_value(notice).ok()?;
                let TextDocumentItem {
                    uri, version, text, ..
                } = notice.text_document;
                documents.insert(addresses.path(&uri), Document::new(uri, version, &text));
                // Nothing can be coloured or completed before its game is known.
                self.is_stale = true;
                self.compiled();
                return Some(());
            }
            M::TextDocumentDidChange => {
                let notice: DidChangeTextDocumentParams = serde_json::from_value(notice).ok()?;
                let uri = &notice.text_document.text_document_identifier.uri;
                let document = documents.get_mut(&addresses.path(uri))?;
                document.version = notice.text_document.version;
                (notice.content_changes.into_iter()).for_each(|change| document.change(change));
            }
            M::TextDocumentDidClose => {
                let notice: DidCloseTextDocumentParams = serde_json::from_value(notice).ok()?;
                documents.remove(&addresses.path(&notice.text_document.uri));
            }
            M::TextDocumentDidSave | M::WorkspaceDidChangeWatchedFiles => {}
            _ => return None,
        }
        self.is_stale = true;
        Some(())
    }

    /// None if nothing has changed. Otherwise it is what to free once the client has been told.
    fn check(&mut self) -> Option<Vec<Draft>> {
        std::mem::take(&mut self.is_stale).then(|| self.games.check(&self.workspace))
    }

    /// Waits for the link, for an answer that needs the whole set.
    fn compiled(&mut self) -> &Self {
        let has_changed = self.check().is_some();
        self.games.begin_link(&self.workspace);
        if self.games.take_links(true) || has_changed {
            self.publish(has_changed);
        }
        self
    }

    /// Tells the client of the findings that have changed. After an edit, each open file is told.
    fn publish(&mut self, follows_edit: bool) {
        let mut found = diagnostics::of_all(&self.games, &self.workspace);
        let open = self
            .workspace
            .documents
            .values()
            .map(|document| &document.uri);
        for uri in open.chain(self.published.keys()) {
            found.entry(uri.clone()).or_default();
        }
        for (uri, diagnostics) in &found {
            let version = self.workspace.document(uri).map(|(_, open)| open.version);
            let told = self.published.get(uri).map_or(&[][..], Vec::as_slice);
            if (follows_edit && version.is_some()) || told != diagnostics {
                let notice =
                    PublishDiagnosticsParams::new(uri.clone(), version, diagnostics.clone());
                let method = PublishDiagnosticsNotification::METHOD.into();
                self.send(lsp_server::Notification::new(method, notice));
            }
        }
        found.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = found;
    }

    fn watch_files(&self) {
        let watchers = json!([{ "globPattern": "**/*.{evc,deck,po}" }]);
        let registration = json!({
            "id": "sources",
            "method": DidChangeWatchedFilesNotification::METHOD.as_str(),
            "registerOptions": { "watchers": watchers },
        });
        let method = RegistrationRequest::METHOD.into();
        self.send(lsp_server::Request::new(
            0.into(),
            method,
            json!({ "registrations": [registration] }),
        ));
    }

    /// If the client has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}

fn answer<R: Request>(
    asked: Value,
    work: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Answer {
    let asked = serde_json::from_value(asked)
        .map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))?;
    let result = work(asked).map_err(|refusal| (ErrorCode::RequestFailed, refusal))?;
    Ok(json!(result))
}
