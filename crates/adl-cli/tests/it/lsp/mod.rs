//! `adl lsp`, over its standard input and output.

mod actions;
mod completion;
mod findings;
mod navigation;
mod neovim;
mod protocol;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{CLEAN, Project};

/// Marks the cursor in a test's text.
const CURSOR: char = '¦';

pub(crate) const CARD: &str = r#"{
  "name": "Tides", "description": "Reports tide times for any harbour.", "version": "1.0.0",
  "supportedInterfaces": [{"url": "https://tides.dev/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
  "capabilities": {}, "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
  "securitySchemes": {"staff": {"mtlsSecurityScheme": {}}},
  "securityRequirements": [{"schemes": {"staff": {}}}],
  "skills": [{"id": "next", "name": "Next tide", "description": "Gives the next high tide.", "tags": ["tides"]}]
}
"#;

/// A manifest with things to refer to, then `rest`.
fn manifest(rest: &str) -> String {
    let declared = "  services:
    archive: {type: service, interface: Archive, factory: NewArchive, description: Keeps *old* tides}
  config:
    harbour: {name: Dover}
";
    format!("{CLEAN}{declared}{rest}")
}

struct Editor {
    project: Project,
    server: Child,
    replies: BufReader<ChildStdout>,
    notifications: Vec<Value>,
    uri: String,
    text: String,
    cursor: Value,
}

impl Editor {
    fn spawn() -> Self {
        let project = Project::new(&[]);
        let mut server = project.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let (notifications, uri, text, cursor) = Default::default();
        Self { project, server, replies, notifications, uri, text, cursor }
    }

    fn start() -> Self {
        let mut editor = Self::spawn();
        assert_eq!(
            editor.request("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"],
            "adl"
        );
        editor.notify("initialized", json!({}));
        editor
    }

    fn open(&mut self, name: &str, text: &str) -> &mut Self {
        self.uri = format!("file://{}", self.project.path(name).display()).replace(' ', "%20");
        self.set(text);
        let item = json!({"uri": self.uri, "languageId": "yaml", "version": 1, "text": self.text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self
    }

    fn retype(&mut self, text: &str) -> &mut Self {
        self.set(text);
        self.change(json!({"text": self.text}))
    }

    fn change(&mut self, change: Value) -> &mut Self {
        let params = json!({"textDocument": {"uri": self.uri, "version": 2}, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
        self
    }

    fn set(&mut self, text: &str) {
        let before = text.split(CURSOR).next().unwrap();
        let line = before.rsplit('\n').next().unwrap();
        self.cursor = json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()});
        self.text = text.replace(CURSOR, "");
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string());
        loop {
            let mut header = String::new();
            (0..2).for_each(|_| {
                assert_ne!(self.replies.read_line(&mut header).unwrap(), 0, "the server ended")
            });
            let mut body = vec![0; header["Content-Length:".len()..].trim().parse().unwrap()];
            self.replies.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            if message["id"] == 1 {
                return message;
            }
            self.notifications.push(message);
        }
    }

    /// The result of a `textDocument/` request at the cursor.
    fn ask(&mut self, feature: &str) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri},
            "position": self.cursor,
            "range": {"start": self.cursor, "end": self.cursor},
            "context": {"diagnostics": [], "triggerKind": 1},
        });
        let mut reply = self.request(&format!("textDocument/{feature}"), params);
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    /// The server publishes findings before it answers a request.
    fn findings(&mut self) -> Vec<Value> {
        self.ask("hover");
        let last = self.notifications.iter().rfind(|sent| sent["params"]["uri"] == self.uri).unwrap();
        last["params"]["diagnostics"].as_array().unwrap().clone()
    }

    fn rules(&mut self) -> Vec<String> {
        column(&self.findings().into(), "code")
    }

    fn span(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let mut lines = self.text.split_inclusive('\n');
            let start: usize =
                lines.by_ref().take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
            let units: Vec<u16> = lines.next().unwrap_or_default().encode_utf16().collect();
            start
                + String::from_utf16(&units[..position["character"].as_u64().unwrap() as usize])
                    .unwrap()
                    .len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    fn text_at(&self, range: &Value) -> &str {
        &self.text[self.span(range)]
    }

    fn edited(&self, edits: &[Value]) -> String {
        let mut text = self.text.clone();
        for edit in edits.iter().rev() {
            text.replace_range(self.span(&edit["range"]), edit["newText"].as_str().unwrap());
        }
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.wait().unwrap();
    }
}

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}
