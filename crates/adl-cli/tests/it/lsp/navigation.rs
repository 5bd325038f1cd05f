use serde_json::Value;

use super::{CARD, Editor, column, manifest};

#[test]
fn hover_gives_a_fields_doc_comment_or_what_a_name_refers_to() {
    let mut editor = Editor::start();
    for (name, text, expected) in [
        ("agent.yaml", manifest("  agent:\n    max¦Tokens: [\n"), "The most tokens that one reply may have."),
        ("agent.yaml", manifest("  agent: {provider: gr¦oq}\n"), "Values: `openai`, `anthropic`"),
        ("agent.yaml", manifest("  tools:\n    - inject: [arc¦hive]\n"), r"Keeps \*old\* tides"),
        ("agent.yaml", manifest("  tools:\n    - inject: [log¦ger]\n"), "the tool's constructor"),
        ("card.json", CARD.replace("protocolBinding", "protocol¦Binding"), "(string, required)"),
    ] {
        let hover = editor.open(name, &text).ask("hover");
        assert!(hover["contents"]["value"].as_str().unwrap().contains(expected), "{hover}");
    }
    assert!(editor.open("agent.yaml", &manifest("  unkn¦own: 1\n")).ask("hover").is_null());
}

#[test]
fn a_reference_leads_to_its_declaration() {
    let mut editor = Editor::start();
    let card =
        "  card:\n    securityRequirements: [{k¦ey: []}]\n    securitySchemes:\n      key: {type: http}\n";
    for (name, text, expected) in [
        ("agent.yaml", manifest("  tools:\n    - inject: [arc¦hive\n"), "archive: {type"),
        ("agent.yaml", manifest("  tools:\n    - inject:\n      - ¦config.harbour\n"), "harbour: {name"),
        ("agent.yaml", manifest(card), "key: {type"),
        (
            "agent.yaml",
            manifest("  x-host: {tools: {mi¦ne: {}}}\n  tools: [{id: mine, name: a}]\n"),
            "mine, name",
        ),
        ("card.json", CARD.replace("{\"staff\": {}", "{\"st¦aff\": {}"), "\"staff\": {\"mtls"),
    ] {
        let location = editor.open(name, &text).ask("definition");
        assert!(editor.text[editor.span(&location["range"]).start..].starts_with(expected), "{text}");
    }
    assert!(
        editor.open("agent.yaml", &manifest("  tools:\n    - inject: [no¦ne]\n")).ask("definition").is_null()
    );
}

#[test]
fn the_outline_names_items_and_outlives_a_fault() {
    let mut editor = Editor::start();
    let text =
        manifest("  half\n  tools:\n    - id: first\n      tags: [a,\n    - name: second\n    - tags: []\n");
    let outline = editor.open("agent.yaml", &text).ask("documentSymbol");
    assert_eq!(column(&outline, "name"), ["apiVersion", "kind", "metadata", "spec"]);
    let tools: &Value = &outline[3]["children"][5]["children"];
    assert_eq!(column(tools, "name"), ["first", "second", "[2]"]);
    assert_eq!(editor.text_at(&tools[0]["range"]), "- id: first\n      tags: [a");
    assert_eq!(editor.text_at(&tools[0]["selectionRange"]), "first");
}
