//! Two manifests, compared through the public API.

use std::fs;
use std::path::Path;

use adl_conformance::manifest::{self, Bump, Diff};
use adl_model::{Manifest, Value};
use serde_json::json;

const BASE: &str = "
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {name: tides, description: Reports tide times, version: 1.2.3}
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language: {go: {module: example.com/tides, version: '1.26'}}
";

/// The base with the keys of `spec`, the inside of a YAML flow mapping, put in.
fn with(spec: &str) -> Manifest {
    let mut document: serde_json::Value = adl_source::read(BASE.as_bytes()).unwrap();
    let keys: serde_json::Map<_, _> = adl_source::read(format!("a: 0\nb: {{{spec}}}").as_bytes())
        .map(|read: serde_json::Value| read["b"].as_object().unwrap().clone())
        .unwrap();
    document["spec"].as_object_mut().unwrap().extend(keys);
    manifest::read(document.to_string()).unwrap()
}

fn diff(old: &str, new: &str) -> Diff {
    manifest::diff(&with(old), &with(new))
}

/// Each row is `OLD | NEW | kinds and pointers below /spec`, with both sides put for the `%` of `frame`.
#[track_caller]
fn check(frame: &str, rows: &str) {
    for row in rows.trim().lines() {
        let [old, new, expected] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let diff = diff(&frame.replace('%', old), &frame.replace('%', new));
        let found = diff.changes().iter().map(|change| format!("{} {}", change.kind, &change.pointer[6..]));
        assert_eq!(found.collect::<Vec<_>>().join(", "), expected, "{row}\n{diff}");
    }
}

#[test]
fn notation_order_and_defaults_are_no_change() {
    check(
        "%",
        "
        server: {port: 8080} | server: {port: 8080.0, debug: false, auth: {enabled: false}, authz: {mode: allow-all}} |
        | tools: [], card: {defaultInputModes: [text]}, agent: {provider: ''}, scm: {provider: github} |
        | config: {tools: {read: {enabled: false, max_lines: 2000}, bash: {timeout_seconds: 0}}} |
        agent: {mcp: {enabled: true}} | agent: {mcp: {enabled: true, refreshInterval: 300s, endpoint: /mcp}} |
        tools: [{id: a, tags: [x, y]}, {id: b}] | tools: [{id: b}, {id: a, tags: [y, x]}] |
        development: {deps: [a@1, b@1]} | development: {deps: [b@1, a@1]} |
        card: {url: 'https://example.com'} | card: {supportedInterfaces: [{url: 'https://example.com', protocolBinding: JSONRPC, protocolVersion: '1.0'}]} |
        card: {security: [{a: [x, y]}, {b: []}]} | card: {securityRequirements: [{b: []}, {a: [y, x]}]} |
        card: {supportsExtendedAgentCard: true} | capabilities: {streaming: true, pushNotifications: false, extendedAgentCard: true} |",
    );
}

#[test]
fn tools_skills_and_capabilities() {
    check(
        "%",
        "
        tools: [{id: a}, {id: b}] | tools: [{id: c}, {id: a}] | breaking tools/1, addition tools/0
        tools: [{id: a, name: x}] | tools: [{id: a, name: y}] | breaking tools/0/name
        tools: [{id: a, name: x}] | tools: [{id: b, name: x}] | patch tools/0/id
        tools: [{id: a, inject: [x, y]}] | tools: [{id: a, inject: [y, x]}] | patch tools/0/inject
        tools: [{id: read}], config: {tools: {read: {enabled: true}}} | tools: [{id: read}] | breaking config/tools/read/enabled
        config: {tools: {read: {enabled: true}}} | | patch config/tools/read/enabled
        skills: [{id: a}, {id: b}] | skills: [{id: b, version: '2'}] | breaking skills/0, notable skills/0/version
        | capabilities: {streaming: false, pushNotifications: true} | breaking capabilities/streaming, addition capabilities/pushNotifications
        card: {supportsExtendedAgentCard: true} | | breaking card/supportsExtendedAgentCard
        card: {defaultInputModes: [image/png]} | card: {defaultInputModes: [image/*]} | addition card/defaultInputModes, patch card/defaultInputModes
        | card: {defaultInputModes: [image/png]} | breaking card/defaultInputModes, addition card/defaultInputModes
        hooks: {post: [a, b]} | hooks: {post: [b, a]} | patch hooks/post
        | x-team: {} | patch x-team",
    );
}

#[test]
fn addresses_and_authentication() {
    check(
        "server: {port: 8080, %}",
        "
        | scheme: https | breaking server/scheme
        | authz: {enabled: true} | notable server/authz/enabled
        authz: {enabled: true} | authz: {enabled: true, mode: deny-all} | breaking server/authz/mode
        | authz: {mode: deny-all} | patch server/authz/mode
        auth: {enabled: true} | | notable server/auth/enabled",
    );
    check(
        "card: {%}",
        "
        url: 'https://a.example.com' | url: 'https://b.example.com' | breaking card/url
        url: 'https://a.example.com' | url: 'https://a.example.com:443/' | patch card/url
        | preferredTransport: GRPC | breaking card/preferredTransport
        | security: [{a: []}] | breaking card/security
        security: [{a: []}] | security: [{a: [], b: []}] | breaking card/security
        security: [{a: [x]}] | security: [{a: [x, y]}] | breaking card/security
        security: [{a: []}, {b: []}] | security: [{a: []}] | breaking card/security
        security: [{a: []}] | security: [{a: []}, {b: []}] | addition card/security
        security: [{a: []}, {a: [], b: []}] | security: [{a: []}] | patch card/security
        securityRequirements: [] | securityRequirements: [], security: [{a: []}] | patch card/security
        securitySchemes: {a: {type: apiKey, name: x}} | securitySchemes: {a: {type: apiKey, name: y}} | notable card/securitySchemes/a/name",
    );
    check(
        "card: {security: [{a: []}], securitySchemes: {a: {type: apiKey, %}}}",
        "
        in: header, name: X-Key | in: header, name: X-Other | breaking card/securitySchemes/a/name
        in: header, name: X-Key | in: header, name: x-key | patch card/securitySchemes/a/name
        in: query, name: Key | in: query, name: key | breaking card/securitySchemes/a/name",
    );
    let [a, b] =
        ["JSONRPC", "GRPC"].map(|to| format!("{{url: u, protocolBinding: {to}, protocolVersion: '1.0'}}"));
    check(
        "card: {supportedInterfaces: [%]}",
        &format!(
            "{a}, {b} | {a} | breaking card/supportedInterfaces/1
             {a} | {a}, {b} | addition card/supportedInterfaces/1
             {a}, {b} | {b}, {a} | notable card/supportedInterfaces/0"
        ),
    );
}

#[test]
fn input_schemas() {
    check(
        "tools: [{id: a, schema: {type: object, %}}]",
        "
        required: [a, b] | required: [b, a] |
        required: [a] | | addition tools/0/schema
        description: a | description: b | patch tools/0/schema
        $ref: '#/gone' | $ref: '#/gone' |
        $ref: '#/gone' | | breaking tools/0/schema",
    );
    let tool = |keywords: &str| format!("tools: [{{id: a, schema: {{type: object, {keywords}}}}}]");
    let later = "$schema: 'https://json-schema.org/draft/2020-12/schema'";
    let narrowed = diff(&tool(later), &tool(&format!("{later}, required: [harbour]")));
    let witness = narrowed.changes()[0].witness.as_ref().unwrap();
    assert!(witness.as_object().is_some_and(|arguments| !arguments.contains_key("harbour")), "{narrowed}");
    assert!(narrowed.to_string().contains("no longer accepted: {"), "{narrowed}");

    let undecided = diff(&tool(later), &tool(&format!("{later}, unevaluatedProperties: false")));
    assert_eq!(undecided.needed(), Bump::Major);
    assert!(undecided.changes()[0].message.contains("undecided"), "{undecided}");
}

#[test]
fn operators_learn_what_they_must_provide() {
    let found = diff(
        "agent: {provider: openai, model: a}",
        "agent: {provider: groq, model: b, temperature: 0, mcp: {enabled: true, servers: [
           {name: files, transport: stdio, env: {A: '${FILES_TOKEN}'}}]}},
         config: {tideTable: {baseURL: '', size: 3}}, server: {port: 8080, auth: {enabled: true}}",
    );
    let text = found.to_string();
    for expected in [
        "notable   `agent.model` changed from `a` to `b`",
        "notable   `agent.temperature` was set to 0",
        "notable   MCP server `files` was added",
        "breaking  `server.auth.enabled` changed from false to true",
        "`FILES_TOKEN` is now needed",
        "`TIDE_TABLE_BASE_URL` is now needed",
        "`A2A_AUTH_CLIENT_SECRET` is now needed",
        "a key for `groq`",
    ] {
        assert!(text.contains(expected), "no {expected:?} in:\n{text}");
    }
    assert!(!text.contains("TIDE_TABLE_SIZE"), "{text}");
}

#[test]
fn the_version_must_move_far_enough() {
    let (breaking, notable, patch) = ("server: {port: 1}", "agent: {model: a}", "acronyms: [mcp]");
    for (change, old, new, least, passes) in [
        (breaking, "1.2.3", "1.9.0", "2.0.0", false),
        (breaking, "1.2.3", "2.0.0", "2.0.0", true),
        (notable, "1.2.3", "1.2.4", "1.3.0", false),
        (patch, "1.2.3", "1.2.3", "1.2.4", false),
        (patch, "1.2.3", "3.0.0", "1.2.4", true),
        (breaking, "0.2.3", "0.2.4", "0.3.0", false),
        (breaking, "0.2.3", "0.3.0", "0.3.0", true),
        (notable, "0.2.3", "0.2.4", "0.2.4", true),
        ("", "1.2.3", "1.2.3", "1.2.3", true),
        ("", "1.2.3", "1.1.9", "1.2.3", false),
    ] {
        let (mut before, mut after) = (with(""), with(change));
        (before.metadata.version, after.metadata.version) = (old.into(), new.into());
        let diff = manifest::diff(&before, &after);
        assert_eq!((diff.least_version().as_deref(), diff.passes()), (Some(least), passes), "{diff}");
    }
    let error = manifest::read(BASE.replace("1.2.3", "latest")).unwrap_err();
    assert_eq!((error.line(), error.pointer().as_str()), (4, "/metadata/version"));
}

#[test]
fn no_report_holds_a_secret_or_a_control_character() {
    let token = ["ghp", "_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let side = |word: &str, more: &str| {
        format!(
            "config: {{db: {{name: {word}}}}}, agent: {{mcp: {{enabled: true, servers: [{{name: s, transport: http,
               url: {word}, args: [{word}], env: {{name: {word}}}, headers: {{version: {word}}}}}]}}}}, {more}"
        )
    };
    let more = format!("tools: [{{id: {token}}}, {{id: \"a\\e[2J|<b>\"}}], \"x-\\e{token}\": 1");
    let diff = diff(&side("plainold", ""), &side("plainnew", &more));
    assert_eq!(diff.changes().len(), 8, "{diff}");
    for report in [diff.to_string(), diff.to_json(), diff.to_markdown()] {
        for unfit in ["plain", &token[4..], "\u{1b}"] {
            assert!(!report.contains(unfit), "{unfit:?} in:\n{report}");
        }
    }
    assert!(diff.to_markdown().contains(r"\|<b>`"), "{}", diff.to_markdown());
}

#[test]
fn a_secret_in_an_input_schema_stays_out_of_messages_and_witnesses() {
    let tool = |word: &str| {
        let password = format!("{{default: {word}, enum: [{word}]}}");
        format!("tools: [{{id: a, schema: {{type: object, properties: {{password: {password}}}}}}}]")
    };
    let diff = diff(&tool("plainold"), &tool("plainnew"));
    assert_eq!(diff.verdict().as_str(), "breaking");
    assert!(!diff.to_json().contains("plain"), "{diff}");
}

fn reverse_keys(value: &mut Value) {
    match value {
        Value::Object(map) => {
            map.reverse();
            map.values_mut().for_each(reverse_keys);
        }
        Value::Array(items) => items.iter_mut().for_each(reverse_keys),
        _ => {}
    }
}

fn leaves(value: &serde_json::Value, pointer: &str) -> Vec<String> {
    let below = |key: &str, inner| leaves(inner, &format!("{pointer}/{}", key.replace('/', "~1")));
    match value {
        serde_json::Value::Object(map) => map.iter().flat_map(|(key, inner)| below(key, inner)).collect(),
        serde_json::Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, inner)| below(&index.to_string(), inner)).collect()
        }
        _ => vec![pointer.to_owned()],
    }
}

#[test]
fn no_edit_of_an_example_is_silent() {
    let mut edits = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")).unwrap() {
        let Ok(old) = Manifest::parse(fs::read(entry.unwrap().path()).unwrap_or_default()) else { continue };
        let document = serde_json::to_value(&old).unwrap();
        for pointer in leaves(&document, "").iter().filter(|pointer| *pointer != "/metadata/version") {
            let mut edited = document.clone();
            let leaf = edited.pointer_mut(pointer).unwrap();
            *leaf = match &*leaf {
                serde_json::Value::Bool(flag) => json!(!flag),
                serde_json::Value::Number(number) => json!(number.as_f64().unwrap() + 1.0),
                other => json!(format!("{}x", other.as_str().unwrap_or_default())),
            };
            let new = Manifest::parse(edited.to_string()).unwrap();
            assert!(!manifest::diff(&old, &new).passes(), "{}: {pointer}", old.metadata.name);
            edits += 1;
        }
    }
    assert!(edits > 100, "{edits}");
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn corpus_manifests_equal_their_shuffled_copies_and_differ_from_each_other() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/adl");
    let index = fs::read_to_string(corpus.join("INDEX.tsv")).unwrap();
    let files =
        index.lines().skip(1).map(|row| fs::read(corpus.join(row.split('\t').next().unwrap())).unwrap());
    let manifests: Vec<_> = files.filter_map(|bytes| manifest::read(bytes).ok()).collect();
    println!("{} manifests", manifests.len());
    assert!(manifests.len() > 1);
    for (old, other) in manifests.iter().zip(manifests.iter().cycle().skip(1)) {
        let mut shuffled = old.to_value();
        reverse_keys(&mut shuffled);
        let mut shuffled = Manifest::parse(shuffled.to_yaml()).unwrap();
        shuffled.spec.tools.iter_mut().for_each(|tools| tools.reverse());
        assert_eq!(manifest::diff(old, old).changes(), []);
        assert_eq!(manifest::diff(old, &shuffled).changes(), []);

        let (forth, back) = (manifest::diff(old, other), manifest::diff(other, old));
        assert_eq!(forth.changes().is_empty(), back.changes().is_empty());
        assert!(!forth.changes().is_empty() || old.metadata.name == other.metadata.name);
        serde_json::from_str::<serde_json::Value>(&forth.to_json()).unwrap();
    }
}
