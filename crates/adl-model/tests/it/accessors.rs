use std::time::Duration;

use adl_model::*;

use crate::{example, with};

#[test]
fn versions_may_have_leading_zeros() {
    let semver = |text: &str| Metadata::new("a", "b", text).semver().ok();
    assert_eq!(semver("01.2.003"), Some(semver::Version::new(1, 2, 3)));
    for text in ["1.2", "+1.2.3", "1.2.99999999999999999999999", ""] {
        assert_eq!(semver(text), None, "{text}");
    }
}

#[test]
fn integers_saturate_and_show_as_digits() {
    for (text, value, shown) in [
        ("5.0", 5, "5"),
        ("-3", -3, "-3"),
        ("-0.0", 0, "0"),
        ("18446744073709551615", i64::MAX, "18446744073709551615"),
        ("-100000000000000000000", i64::MIN, "-100000000000000000000"),
    ] {
        let integer: Integer = serde_yaml::from_str(text).unwrap();
        assert_eq!((integer.get(), integer.to_string().as_str()), (value, shown));
    }
    assert!(serde_yaml::from_str::<Integer>(".inf").is_err());
    assert!(serde_yaml::from_str::<Port>("-1").is_err());
}

#[test]
fn urls_are_parsed() {
    let mut server = McpServer::new("a", Transport::Http);
    assert_eq!(server.url(), Ok(None));
    server.url = Some("https://example.com:8443/mcp".into());
    assert_eq!(server.url().unwrap().unwrap().port(), Some(8443));
    server.url = Some("example.com".into());
    assert!(server.url().is_err());
}

#[test]
fn defaults_fill_in_what_is_absent() {
    let mut mcp = Mcp::new(true);
    assert_eq!((mcp.endpoint(), mcp.max_retries()), ("/mcp", 0));
    let seconds = |mcp: &Mcp| {
        [
            mcp.refresh_interval(),
            mcp.dial_timeout(),
            mcp.call_timeout(),
            mcp.retry_interval(),
            mcp.retry_max_interval(),
        ]
        .map(|duration| duration.unwrap().as_secs_f64())
    };
    assert_eq!(seconds(&mcp), [300.0, 30.0, 30.0, 2.0, 30.0]);
    mcp = example("go-kubernetes").spec.mcp().unwrap().clone();
    assert_eq!(seconds(&mcp), [600.0, 5.0, 60.0, 0.5, 20.0]);

    assert_eq!(Authz::default().mode(), AuthzMode::AllowAll);
    assert_eq!(Scm::default().app_id_secret(), "RELEASER_APP_CLIENT_ID");
    assert_eq!(Infer::new(true).app_id_secret(), "INFER_APP_ID");
    assert_eq!(ClaudeCode::new(true).app_id_secret(), "CLAUDE_APP_ID");
    assert_eq!(Card::default().default_input_modes(), ["text"]);
}

#[test]
fn an_empty_provider_is_no_choice() {
    let agent = example("go-cloudrun").spec.agent.unwrap();
    assert_eq!(agent.provider, Some(Provider::Unset));
    assert_eq!((agent.provider(), agent.model()), (None, None));
}

#[test]
fn older_card_fields_are_translated() {
    let bare = example("minimal").spec;
    assert_eq!(bare.interfaces(), [Interface::new("", "JSONRPC", "1.0")]);
    assert!(bare.security_requirements().is_empty() && !bare.extended_agent_card());

    let spec = example("go-kubernetes").spec;
    let expected = Interface::new("https://harbour-desk.example.com", "JSONRPC", "0.3.0");
    assert_eq!(spec.interfaces(), [expected]);
    assert_eq!(spec.security_requirements()[1]["staffLogin"], ["berths.write"]);
    assert!(spec.extended_agent_card());
}

#[test]
fn newer_card_fields_win() {
    let mut spec = example("go-kubernetes").spec;
    let interfaces = vec![Interface::new("https://example.com", "GRPC", "1.0")];
    spec.capabilities.extended_agent_card = Some(false);
    let card = spec.card.as_mut().unwrap();
    card.supported_interfaces = Some(interfaces.clone());
    card.security_requirements = Some(Vec::new());

    assert_eq!(spec.interfaces(), interfaces);
    assert!(spec.security_requirements().is_empty() && !spec.extended_agent_card());
}

#[test]
fn builtin_ids_are_exact() {
    for tool in Builtin::ALL {
        assert_eq!(Tool::from(tool).builtin(), Some(tool));
    }
    assert_eq!(Builtin::from_id("Read"), None);
}

#[test]
fn builtin_settings_are_typed() {
    let spec = example("go-cloudrun").spec;
    let bash: BashConfig = spec.builtin_config().unwrap();
    assert_eq!(bash.whitelist(), ["git log", "git diff"]);
    assert_eq!(bash.timeout(), Duration::from_secs(20));

    let blocks = spec.config_section("tools").unwrap();
    for tool in Builtin::ALL {
        for key in tool.config_keys() {
            assert!(blocks[tool.id()].get(key).is_some(), "{tool}.{key}");
        }
    }
}

#[test]
fn zero_and_null_builtin_settings_mean_the_default() {
    let spec = with("config: {tools: {read: null, fetch: {max_bytes: 0, enabled: null}}}").spec;
    assert_eq!(spec.builtin_config(), Ok(ReadConfig::default()));
    let fetch: FetchConfig = spec.builtin_config().unwrap();
    assert_eq!((fetch.enabled(), fetch.max_bytes()), (false, 10_485_760));
}

#[test]
fn ill_typed_builtin_settings_are_located() {
    let spec = with("config: {tools: {edit: {allowed_roots: [a, 1]}}}").spec;
    let error = spec.builtin_config::<EditConfig>().unwrap_err();
    assert_eq!(error.pointer, "/spec/config/tools/edit/allowed_roots/1");
}

#[test]
fn variables_are_listed_once_in_order() {
    let manifest = with("config: {a: {x: '${B}:${A}', y: ['${B}', '${C', '$D'], '${E}': 1}}");
    assert_eq!(manifest.variables(), ["B", "A"]);
}
