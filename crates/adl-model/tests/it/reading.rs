use adl_model::{Capabilities, Go, Manifest, Metadata, Server, Spec, Transport, Value};

use crate::{MINIMAL, assert_round_trip, example_path, with};

#[test]
fn examples_round_trip() {
    for name in ["minimal", "go-kubernetes", "go-cloudrun", "typescript-vercel"] {
        assert_round_trip(&std::fs::read(example_path(name)).unwrap());
    }
}

#[test]
fn odd_values_that_the_schema_accepts_survive() {
    for (from, to) in [
        ("8080", "8080.0"),
        ("1.0.0", "01.2.3"),
        ("1.0.0", "1.2.99999999999999999999999"),
        ("false}", "false, extendedAgentCard: maybe}"),
    ] {
        assert_round_trip(MINIMAL.replace(from, to).as_bytes());
    }
    for line in [
        "agent: {temperature: 1, maxTokens: 1e30}",
        "agent: {temperature: 1.0, maxTokens: 18446744073709551615}",
        "agent: {provider: '', model: ''}",
        "deployment: {cloudrun: {scaling: {minInstances: -3}}}",
        "config: {tools: {read: 5, bash: {whitelist: {a: [null]}}}, z: {}, a: {}}",
        "card: {supportedInterfaces: 5, securityRequirements: null}",
        "card: {supportedInterfaces: [{url: u}]}",
        "scm: {ci_app_id_secret: [1], ci_app_private_key_secret: null}",
        "tools: []",
        "hooks: {extra: 1, order: 2}",
    ] {
        assert_round_trip(format!("{MINIMAL}  {line}\n").as_bytes());
    }
}

#[test]
fn what_is_unknown_is_kept() {
    let manifest = with("agent: {mcp: {enabled: true, servers: [{name: a, transport: quic, retry: 2}]}}");
    let server = &manifest.spec.mcp().unwrap().servers()[0];
    assert_eq!(server.transport, Transport::Other("quic".into()));
    assert_eq!(server.extra["retry"], Value::from(2));
}

#[test]
fn an_ill_typed_later_field_is_kept_until_the_field_is_set() {
    let mut card = with("card: {supportedInterfaces: 5}").spec.card.unwrap();
    assert_eq!(card.supported_interfaces, None);
    assert_eq!(card.extra["supportedInterfaces"], Value::from(5));

    card.supported_interfaces = Some(Vec::new());
    let written = serde_json::to_string(&card).unwrap();
    assert_eq!(written, r#"{"supportedInterfaces":[]}"#);
}

#[test]
fn changes_keep_the_order_and_additions_go_last() {
    let mut server: Server =
        serde_yaml::from_str("{x-a: 1, scheme: http, x-b: 2, port: 1, debug: true}").unwrap();
    server.port = 2.into();
    server.scheme = None;
    server.extra.shift_remove("x-b");
    server.extra.insert("x-c".into(), 3.into());
    server.auth = Some(Default::default());
    assert_eq!(
        serde_json::to_string(&server).unwrap(),
        r#"{"x-a":1,"port":2,"debug":true,"auth":{},"x-c":3}"#
    );
}

#[test]
fn equality_ignores_order_but_not_presence() {
    let built = Manifest::new(
        Metadata::new("tides", "Reports tide times", "1.0.0"),
        Spec::new(Capabilities::new(true, false), Server::new(8080), Go::new("example.com/tides", "1.26")),
    );
    let reordered = MINIMAL.replace("kind: Agent\n", "") + "kind: Agent\n";
    assert_eq!(reordered.parse::<Manifest>().unwrap(), built);
    assert_ne!(with("tools: []"), built);
}

#[test]
fn errors_say_where_and_why() {
    for (to, pointer, cause) in [
        ("{port: 70000}", "/spec/server/port", "65535"),
        ("{port: 80.5}", "/spec/server/port", "80.5"),
        ("{port: http}", "/spec/server/port", "port number"),
        ("{port: 1, debug: null}", "/spec/server/debug", "bool"),
        ("{debug: true}", "/spec/server", "port"),
        ("[8080]", "/spec/server", "mapping"),
    ] {
        let error = Manifest::parse(MINIMAL.replace("{port: 8080}", to)).unwrap_err();
        assert_eq!(*error.pointer(), pointer, "{error}");
        assert_eq!(error.line(), 6, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn plain_serde_refuses_repeated_keys() {
    for text in [r#"{"port":1,"port":2}"#, r#"{"port":1,"a":1,"a":2}"#] {
        let error = serde_json::from_str::<Server>(text).unwrap_err();
        assert!(error.to_string().contains("duplicate key"), "{error}");
    }
}

#[test]
fn file_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("agent.yaml");
    let message = || Manifest::from_path(&path).unwrap_err().to_string();
    assert!(message().starts_with(&format!("cannot read {}", path.display())));

    std::fs::write(&path, "kind: Agent\n").unwrap();
    assert!(message().contains("agent.yaml") && message().contains("apiVersion"));

    // Its first 8 MiB are a whole manifest, which must not pass for the file.
    std::fs::write(&path, format!("{MINIMAL}#{}", "-".repeat(9 << 20))).unwrap();
    assert!(message().contains("MiB"), "{}", message());
}
