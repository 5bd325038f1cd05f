use serde_json::json;

use super::{CARD, Editor, manifest};
use crate::{Project, with_error};

#[test]
fn requests_are_refused_outside_the_session_and_exit_follows_shutdown() {
    let mut editor = Editor::spawn();
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    editor.request("initialize", json!({"capabilities": {}}));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert!(editor.request("shutdown", json!(null)).get("result").is_some());
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", json!(null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn exit_without_shutdown_is_code_1() {
    let mut editor = Editor::start();
    editor.notify("exit", json!(null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn a_malformed_message_is_skipped_and_not_repeated() {
    let mut editor = Editor::start();
    editor.send("{\"password\": hunter2");
    assert_eq!(editor.open("agent.yaml", &with_error()).rules(), ["out-of-range"]);
    assert_eq!(editor.notifications[0]["method"], "window/logMessage");
    assert!(!editor.notifications[0].to_string().contains("hunter2"));
}

#[test]
fn input_that_is_not_the_protocol_is_refused() {
    for input in ["hello\n", "Content-Length: 18446744073709551615\r\n\r\n{}"] {
        Project::new(&[]).pipe(input, "lsp --stdio").exits(2).complains("no LSP message");
    }
}

#[test]
fn every_request_is_answered_while_a_file_is_typed() {
    let tools = "  tools:\n    - id: \"é🙂\"\n      description: |\n        a: b\n      inject: [archive]\n";
    let mut editor = Editor::start();
    for (name, text) in [("agent.yaml", manifest(tools)), ("agent-card.json", CARD.to_owned())] {
        editor.open(name, "");
        for (at, _) in text.char_indices().step_by(3) {
            editor.retype(&format!("{}¦", &text[..at]));
            for feature in ["completion", "hover", "definition", "codeAction"] {
                editor.ask(feature);
            }
            assert!(editor.ask("documentSymbol").is_array());
        }
    }
}
