use serde_json::json;

use super::{CARD, Editor};
use crate::{CLEAN, with_error, with_warning};

#[test]
fn findings_follow_the_text_and_go_with_the_file() {
    let mut editor = Editor::start();
    let found = editor.open("tides.yaml", &with_warning()).findings();
    assert_eq!((editor.text_at(&found[0]["range"]), &found[0]["severity"]), ("debgu", &json!(2)));
    assert!(found[0]["message"].as_str().unwrap().ends_with("help: did you mean `debug`?"));
    assert!(editor.change(json!({"range": found[0]["range"], "text": "debug"})).rules().is_empty());
    assert_eq!(editor.retype("apiV: [").rules(), ["syntax"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri}}));
    assert!(editor.rules().is_empty());
}

#[test]
fn columns_are_right_after_emoji_a_byte_order_mark_and_crlf() {
    let mut editor = Editor::start();
    let yaml = format!("{CLEAN}  agent: {{systemPrompt: \"👨‍👩‍👧 é𝒳\", modle: x}}\n").replace('\n', "\r\n");
    let card = format!("\u{FEFF}{}", CARD.replace('\n', "").replace("\"Tides\",", "\"🌊🌊\", \"modle\": 1,"));
    for (name, text, word) in [("agent.yaml", yaml, "modle"), ("card.json", card, "\"modle\"")] {
        let found = editor.open(name, &text).findings();
        assert_eq!(editor.text_at(&found.last().unwrap()["range"]), word);
    }
}

#[test]
fn other_files_are_left_alone() {
    let mut editor = Editor::start();
    for (name, text) in [("pod.yaml", "apiVersion: v1\nkind: Pod\n¦"), ("package.json", "{\"name\": ¦")] {
        assert!(editor.open(name, text).rules().is_empty());
        assert!(editor.ask("completion").is_null() && editor.ask("documentSymbol").is_null());
    }
}

#[test]
fn the_nearest_settings_apply_and_a_fault_in_them_is_shown_once() {
    let mut editor = Editor::start();
    editor.project.write("my agents/adl.toml", "exclude = [\"old\"]\n[rules]\nunknown-key = \"error\"\n");
    assert!(editor.open("my agents/old/a/agent.yaml", &with_error()).rules().is_empty());
    assert_eq!(editor.open("my agents/agent.yaml", &with_warning()).findings()[0]["severity"], 1);

    editor.project.write("my agents/adl.toml", "exclude = 1\n");
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri}}));
    assert_eq!(editor.findings()[0]["severity"], 2);
    let shown: Vec<_> =
        editor.notifications.iter().filter(|it| it["method"] == "window/showMessage").collect();
    assert_eq!(shown.len(), 1);
    assert!(shown[0]["params"]["message"].as_str().unwrap().contains("adl.toml"));
}

#[test]
fn no_answer_repeats_a_secret() {
    let token = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    let tools = format!("  tools:\n    - {{id: {token}, description: ¦{token}}}\n");
    let mut editor = Editor::start();
    editor.open("agent.yaml", &format!("{CLEAN}{tools}"));
    let answers = ["hover", "documentSymbol", "codeAction"].map(|feature| editor.ask(feature));
    assert!(editor.rules().contains(&"literal-secret".to_owned()));
    assert!(!format!("{answers:?}{:?}", editor.notifications).contains("a1B2c3D4e5F6"));
}
