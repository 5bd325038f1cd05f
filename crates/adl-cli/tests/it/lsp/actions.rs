use serde_json::json;

use super::{CARD, CURSOR, Editor, column, manifest};
use crate::CLEAN;

fn apply(editor: &mut Editor, name: &str, text: &str, title: &str) -> String {
    let actions = editor.open(name, text).ask("codeAction");
    let at = column(&actions, "title").iter().position(|it| it.starts_with(title));
    let action = &actions[at.unwrap_or_else(|| panic!("no {title:?} in {actions}"))];
    editor.edited(action["edit"]["changes"][&editor.uri].as_array().unwrap())
}

#[test]
fn a_slip_is_mended_in_place() {
    let mut editor = Editor::start();
    for (name, text, title, slip, meant) in [
        (
            "agent.yaml",
            manifest("  agent: {model: 🙂, sys¦temPromt: x} # ours\n"),
            "Rename",
            "Promt",
            "Prompt",
        ),
        (
            "agent.yaml",
            manifest("  tools:\n    - inject: [ar¦chiv]\n"),
            "Change to `archive`",
            "archiv]",
            "archive]",
        ),
        (
            "card.json",
            CARD.replace("{\"staff\": {}", "{\"¦staf\": {}"),
            "Change to `staff`",
            "staf\"",
            "staff\"",
        ),
        (
            "card.json",
            CARD.replace("\"tags", "\"¦exampels\": [], \"tags"),
            "Change to",
            "exampels",
            "examples",
        ),
    ] {
        assert_eq!(apply(&mut editor, name, &text, title), text.replace(CURSOR, "").replace(slip, meant));
    }
}

#[test]
fn every_safe_fix_is_one_action_for_saving() {
    let mut editor = Editor::start();
    let old = CLEAN.replace("adl.inference-gateway.com", "adl.dev").replace("'2024'", "2024");
    let fixed = apply(&mut editor, "agent.yaml", &old.replace("adl.dev", "¦adl.dev"), "Apply every safe fix");
    assert_eq!(fixed, editor.project.pipe(&old, "fix -").stdout);
    assert!(editor.retype(&fixed).rules().is_empty());

    let start = json!({"line": 0, "character": 12});
    let params = json!({
        "textDocument": {"uri": editor.uri},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": [], "only": ["source.fixAll"]},
    });
    let actions = editor.retype(&old).request("textDocument/codeAction", params);
    assert_eq!(column(&actions["result"], "kind"), ["source.fixAll.adl"]);
}

#[test]
fn a_warning_can_be_silenced_but_not_from_inside_a_scalar() {
    let mut editor = Editor::start();
    let silenced = apply(&mut editor, "agent.yaml", &format!("{CLEAN}    ¦ours: 1\n"), "Silence");
    assert_eq!(silenced, format!("{CLEAN}    # adl: ignore[unknown-key]\n    ours: 1\n"));
    assert!(editor.retype(&silenced).rules().is_empty());

    let prompt = format!("{CLEAN}  agent:\n    systemPrompt: |\n      ¦ghp_{}\n", "a1B2c3D4e5F6".repeat(3));
    assert_eq!(editor.retype(&prompt).rules(), ["literal-secret"]);
    assert!(!editor.ask("codeAction").to_string().contains("Silence"));
}

#[test]
fn an_old_card_is_rewritten() {
    let mut editor = Editor::start();
    let interfaces = CARD.lines().nth(2).unwrap();
    let old =
        CARD.replace(interfaces, "\"¦url\": \"https://tides.dev/a2a\", \"protocolVersion\": \"0.3.0\",");
    let migrated = apply(&mut editor, "card.json", &old, "Rewrite the card");
    assert_eq!(migrated, editor.project.pipe(&editor.text, "card migrate -").stdout);
    let signed = old.replace(
        "\"capabilities",
        "\"signatures\": [{\"protected\": \"e30\", \"signature\": \"AA\"}], \"capabilities",
    );
    assert_eq!(editor.retype(&signed).ask("codeAction"), json!([]));
}
