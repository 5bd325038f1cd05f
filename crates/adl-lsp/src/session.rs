//! The protocol's state: its phase, the open documents, and which feature answers what.

use std::collections::{HashMap, HashSet};

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CodeActionParams, CompletionOptions, DidChangeTextDocumentParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DocumentSymbolParams, InitializeResult,
    MessageType, PublishDiagnosticsParams, ServerCapabilities, ServerInfo, ShowMessageParams,
    TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Server;
use crate::document::{Document, Kind};
use crate::features::{actions, completion, findings, navigation, outline};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

type Refusal = (ErrorCode, String);

pub(crate) struct Session<'a> {
    server: &'a Server,
    phase: Phase,
    documents: HashMap<Uri, Document>,
    /// Documents whose findings the editor has yet to get.
    stale: HashSet<Uri>,
    shown_errors: HashSet<String>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(server: &'a Server) -> Self {
        let (documents, stale, shown_errors) = Default::default();
        Self { server, phase: Phase::Starting, documents, stale, shown_errors }
    }

    pub(crate) fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    /// What to send for a message; `None` is one that could not be read.
    pub(crate) fn handle(&mut self, message: Option<Message>) -> Vec<Message> {
        let unreadable =
            || vec![tell("window/logMessage", "skipped a message that is malformed or too large")];
        match message {
            Some(Message::Request(Request { id, method, params })) => {
                let mut messages = self.publish();
                messages.push(Message::Response(match self.answer(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, cause)) => Response::new_err(id, code as i32, cause),
                }));
                messages
            }
            Some(Message::Notification(notice)) if self.phase == Phase::Running => {
                self.note(notice).map_or_else(|_| unreadable(), |()| Vec::new())
            }
            Some(_) => Vec::new(),
            None => unreadable(),
        }
    }

    /// The findings of every document that has changed.
    pub(crate) fn publish(&mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        for uri in self.stale.drain() {
            let mut params = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            if let Some(document) = self.documents.get_mut(&params.uri) {
                if let Err(error) = document.check(self.server)
                    && self.shown_errors.insert(error.clone())
                {
                    messages.push(tell("window/showMessage", &error));
                }
                (params.version, params.diagnostics) = (Some(document.version), findings::all(document));
            }
            messages.push(Notification::new("textDocument/publishDiagnostics".into(), params).into());
        }
        messages
    }

    fn note(&mut self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let opened = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                self.stale.insert(opened.uri.clone());
                self.documents.insert(opened.uri.clone(), Document::new(opened));
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parse(params)?;
                let uri = text_document.text_document_identifier.uri;
                if let Some(document) = self.documents.get_mut(&uri) {
                    document.change(text_document.version, content_changes);
                    self.stale.insert(uri);
                }
            }
            "textDocument/didClose" => {
                let uri = parse::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents.remove(&uri);
                self.stale.insert(uri);
            }
            // The settings may be what changed.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.stale.extend(self.documents.keys().cloned());
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Running;
                reply(capabilities())
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is running already".into())),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/completion") => self.at_cursor(params, completion::complete),
            (_, "textDocument/hover") => self.at_cursor(params, navigation::hover),
            (_, "textDocument/definition") => self.at_cursor(params, navigation::definition),
            (_, "textDocument/documentSymbol") => {
                let uri = parse::<DocumentSymbolParams>(params)?.text_document.uri;
                reply(self.known(&uri).map(|(document, _)| outline::outline(document)))
            }
            (_, "textDocument/codeAction") => {
                let params: CodeActionParams = parse(params)?;
                let known = self.known(&params.text_document.uri);
                reply(known.map(|(document, kind)| actions::offer(self.server, document, kind, &params)))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn at_cursor<T: Serialize>(
        &self,
        params: Value,
        feature: fn(&Document, Kind, usize) -> Option<T>,
    ) -> Result<Value, Refusal> {
        let TextDocumentPositionParams { text_document, position } = parse(params)?;
        let known = self.known(&text_document.uri);
        reply(known.and_then(|(document, kind)| feature(document, kind, document.lines().offset(position))))
    }

    /// An open manifest or card, of a size that is read at all.
    fn known(&self, uri: &Uri) -> Option<(&Document, Kind)> {
        let document = self.documents.get(uri).filter(|it| it.text.len() <= adl_source::MAX_BYTES)?;
        Some((document, document.kind?))
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    // serde's words would quote the document.
    serde_json::from_value(params)
        .map_err(|_| (ErrorCode::InvalidParams, "the parameters don't fit this method".into()))
}

fn reply(result: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

fn tell(method: &str, error: &str) -> Message {
    let params = ShowMessageParams { kind: MessageType::Error, message: format!("adl: {error}") };
    Notification::new(method.into(), params).into()
}

fn capabilities() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        // After a skipped message, the next one puts the text right.
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QuickFix, actions::FIX_ALL]),
        ..Default::default()
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(["\"", "."].map(String::from).into()),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        code_action_provider: Some(actions.into()),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "adl".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
