use super::{CARD, CURSOR, Editor, column, manifest};

fn labels(editor: &mut Editor, name: &str, text: &str) -> String {
    let mut labels = column(&editor.open(name, text).ask("completion"), "label");
    labels.sort();
    labels.join(" ")
}

/// The cursor's line after taking `label`.
fn accept(editor: &mut Editor, name: &str, text: &str, label: &str) -> String {
    let items = editor.open(name, text).ask("completion");
    let item = items.as_array().into_iter().flatten().find(|item| item["label"] == label);
    let edited = editor.edited(&[item.unwrap_or_else(|| panic!("{text}: {items}"))["textEdit"].clone()]);
    edited.lines().nth(text.lines().position(|line| line.contains(CURSOR)).unwrap()).unwrap().to_owned()
}

#[test]
fn a_card_is_followed_through_its_protobuf_names() {
    let offered = labels(&mut Editor::start(), "agent-card.json", r#"{"supported_interfaces": [{¦}]}"#);
    assert_eq!(offered, "protocolBinding protocolVersion tenant url");
}

#[test]
fn a_manifest_offers_what_fits_and_is_not_there_yet() {
    let mut editor = Editor::start();
    let schemes = "  card:\n    securitySchemes: {key: {type: http}}\n";
    for (rest, expected) in [
        ("  agent:\n    model: x\n    sys¦\n    provider: groq\n", "maxTokens mcp systemPrompt temperature"),
        ("  tools:\n  - id: a\n    name: a\n    ¦\n", "description inject schema tags"),
        ("  tools:\n    - ¦\n      id: a\n", "description inject name schema tags"),
        ("  tools:\n    - inject: [logger, ¦\n", "archive config config.harbour"),
        ("  tools:\n    - inject:\n        - config.¦\n", "archive config config.harbour logger"),
        ("  tools:\n    - id: ¦\n", "bash edit fetch read write"),
        ("  card:\n    securitySchemes:\n      key: {type: apiKey, in: ¦}\n", "cookie header query"),
        (&format!("{schemes}    securityRequirements:\n      - ¦\n"), "key"),
        ("  tools: [{id: read}, {id: mine}]\n  x-host:\n    tools:\n      ¦\n", "mine"),
        ("    tools: {bash: {enabled: ¦}}\n", "false true"),
        ("  tools: [{id: a}]\n  x-host: {policy: {allow: [¦]}}\n", "local/a"),
        (
            "  tools:\n    - schema:\n        properties:\n          a: {items: {type: ¦}}\n",
            "array boolean integer null number object string",
        ),
        ("  telemetry:\n    enabled: ¦\n", "false true"),
        ("  agent:\n    systemPrompt: |\n      ¦\n", ""),
        ("  agent:\n    # ¦\n", ""),
    ] {
        assert_eq!(labels(&mut editor, "agent.yaml", &manifest(rest)), expected, "{rest}");
    }
    let shared = "x-a: &a\n  one: {}\nx-b: &b {two: {}, <<: *b}\nspec:\n  config: *a\n  services: {<<: [*a, *b]}\n  tools: [{inject: [¦]}]";
    assert_eq!(labels(&mut editor, "agent.yaml", shared), "config config.one logger one two");
    assert_eq!(labels(&mut editor, "agent.yaml", "¦"), "apiVersion kind metadata spec");
    assert_eq!(labels(&mut editor, "agent.yaml", "metadata: [\"\n---\nkind: ¦"), "Agent");
}

#[test]
fn what_is_accepted_is_spelt_for_its_place() {
    let mut editor = Editor::start();
    for (rest, label, expected) in [
        ("  agent:\n    sy¦s\n", "systemPrompt", "    systemPrompt: "),
        ("  agent:\n    mod¦: x\n", "model", "    model: x"),
        ("  ¦# ours\n", "agent", "  agent: # ours"),
        ("  agent: {pro¦ model: x}\n", "provider", "  agent: {provider:  model: x}"),
        ("  tools: [{inject: [con¦ logger]}]\n", "config", "  tools: [{inject: [config logger]}]"),
        ("  ag¦\n", "agent", "  agent:"),
        ("  agent:\n    provider:¦\n", "groq", "    provider: groq"),
        ("  agent: {model: 🙂, provider: 'g¦'}\n", "groq", "  agent: {model: 🙂, provider: \"groq\"}"),
        ("  tools:\n    ¦\n", "id", "    - id: "),
        ("  tools:\n    -¦\n", "id", "    - id: "),
        (
            "  card:\n    supportedInterfaces:\n      - protocolVersion: ¦\n",
            "1.0",
            "      - protocolVersion: \"1.0\"",
        ),
    ] {
        assert_eq!(accept(&mut editor, "agent.yaml", &manifest(rest), label), expected);
    }
}

#[test]
fn a_half_typed_card_is_completed_as_json() {
    let mut editor = Editor::start();
    for (text, label, expected) in [
        ("{\"name\": \"a\"\n\"ver¦\n\"skills\": [", "version", "\"version\": "),
        ("{\"capabilities\": {¦}}", "streaming", "{\"capabilities\": {\"streaming\": }}"),
        ("{\"capabilities\": {\"streaming\":¦}}", "true", "{\"capabilities\": {\"streaming\": true}}"),
        ("¦", "name", "{\"name\": }"),
        ("{\"ver¦, \"name\": \"x\"}", "version", "{\"version\": , \"name\": \"x\"}"),
        ("{\"¦\"name\": 1}", "version", "{\"version\": \"name\": 1}"),
        ("{\"skills\": [{\n\"¦\"\n}]}", "tags", "\"tags\": "),
    ] {
        assert_eq!(accept(&mut editor, "agent-card.json", text, label), expected);
    }
    let in_skill = CARD.replace("\"tags\":", "\"securityRequirements\": [{\"schemes\": {¦}}], \"tags\":");
    assert_eq!(labels(&mut editor, "card.json", &in_skill), "staff");
    assert_eq!(labels(&mut editor, "card.json", &CARD.replace("JSONRPC", "¦")), "GRPC HTTP+JSON JSONRPC");
}
