use adl_a2a_card::{AgentCard, MigrateOptions, Migration, Value, migrate, validate};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::{OLD, card, findings, yaml};

const FLOWS: &str = "securitySchemes: {o: {type: oauth2, flows: {
    clientCredentials: {tokenUrl: 'https://tides.dev/t', scopes: {read: Reads}},
    authorizationCode: {authorizationUrl: 'https://tides.dev/a', tokenUrl: 'https://tides.dev/t', scopes: {read: Reads}}}},
  k: {type: apiKey, in: header, name: K}}, security: [{o: [read], k: []}]";

pub(super) fn run(card: &Value, protocol_version: Option<&str>, compat: bool) -> Migration {
    let mut options = MigrateOptions::default();
    (options.protocol_version, options.compat) = (protocol_version.map(str::to_owned), compat);
    migrate(card, &options)
}

fn migrated(members: &str) -> Migration {
    run(&card(members), None, false)
}

#[test]
fn endpoints_keep_their_order_and_their_version() {
    let old = format!("{OLD}, additionalInterfaces: [{{url: 'https://tides.dev/a2a', transport: JSONRPC}}, {{url: 'tides.dev:443', transport: GRPC}}],
        supportsAuthenticatedExtendedCard: false, capabilities: {{stateTransitionHistory: true}}, provider: {{name: A, url: 'https://tides.dev'}},
        signatures: [{{protected: a, signature: b}}], pricing: free");
    let expected = card("supportedInterfaces: [{url: 'https://tides.dev/a2a', protocolBinding: JSONRPC, protocolVersion: '0.3'},
        {url: 'tides.dev:443', protocolBinding: GRPC, protocolVersion: '0.3'}],
        capabilities: {extendedAgentCard: false}, provider: {organization: A, url: 'https://tides.dev'}, pricing: free");
    let migration = migrated(&old);
    assert_eq!(migration.card, expected);
    assert!(
        migration.todo.is_empty() && migration.changes.iter().any(|change| change.pointer == "/signatures")
    );
    assert_eq!(AgentCard::parse(expected.to_json()).unwrap().to_value(), expected);
}

#[test]
fn a_given_version_applies_and_compat_keeps_the_old_one_too() {
    let versions = |migration: Migration| {
        migration
            .card
            .get("supportedInterfaces")
            .unwrap()
            .as_array()
            .unwrap()
            .iter()
            .map(|each| each.get("protocolVersion").unwrap().to_string())
            .collect::<String>()
    };
    assert_eq!(versions(run(&card(OLD), Some("1.0.1"), false)), r#""1.0""#);
    assert_eq!(versions(run(&card(OLD), Some("1.0"), true)), r#""1.0""0.3""#);
}

#[test]
fn a_version_that_the_old_fields_cannot_state_gives_way_at_once() {
    for (stated, asked) in [("5.3x", "1.0"), ("1.1", "1.0"), ("0.3", "0.2")] {
        let old = card(&format!(
            "supportedInterfaces: REMOVE, url: 'https://tides.dev', protocolVersion: '{stated}'"
        ));
        let once = run(&old, Some(asked), true).card;
        assert_eq!(once.at("/supportedInterfaces/1"), None);
        assert_eq!(run(&once, Some(asked), true).card, once);
    }
}

#[test]
fn an_endpoint_without_a_binding_is_not_kept_for_old_clients() {
    let old = card("supportedInterfaces: REMOVE, additionalInterfaces: [{url: 'https://tides.dev'}]");
    let once = run(&old, Some("1.0"), true).card;
    assert_eq!(once.at("/supportedInterfaces/1"), None);
    assert_eq!(run(&once, Some("1.0"), true).card, once);
}

#[test]
fn an_unquoted_version_and_an_interfaces_own_members_are_kept() {
    let migration = migrated(
        "supportedInterfaces: REMOVE, protocolVersion: 0.3, additionalInterfaces: [{url: 'tides.dev:1', transport: GRPC, x-zone: a}]",
    );
    let expected = "supportedInterfaces: [{url: 'tides.dev:1', protocolBinding: GRPC, protocolVersion: '0.3', x-zone: a}]";
    assert_eq!(migration.card, card(expected));
}

#[test]
fn no_flow_or_scope_is_lost() {
    let migration = migrated(&format!("{OLD}, {FLOWS}"));
    assert!(
        migration
            .card
            .at("/securitySchemes/o/oauth2SecurityScheme/flows/authorizationCode/scopes/read")
            .is_some()
    );
    assert!(migration.card.at("/securitySchemes/o-clientCredentials/oauth2SecurityScheme/flows/clientCredentials/scopes/read").is_some());
    let expected = "[{schemes: {o: {list: [read]}, k: {list: []}}}, {schemes: {o-clientCredentials: {list: [read]}, k: {list: []}}}]";
    assert_eq!(migration.card.get("securityRequirements"), Some(&yaml(expected)));
    assert_eq!(findings(&migration.card), Vec::<String>::new());
    assert_eq!(
        findings(&run(&card(&format!("{OLD}, {FLOWS}")), None, true).card),
        ["info card-legacy-field /url"]
    );
}

#[test]
fn a_first_generation_card_gets_its_defaults_and_a_list_of_what_it_lacks() {
    let old = yaml(
        "{name: Tides, url: 'https://tides.dev', version: '1', capabilities: {}, skills: [{id: a, name: A}], authentication: {schemes: [Bearer, OAuth2]}}",
    );
    let migration = run(&old, None, false);
    assert_eq!(migration.card.at("/supportedInterfaces/0/protocolVersion"), Some(&"0.1".into()));
    assert_eq!(migration.card.get("defaultInputModes"), Some(&yaml("[text/plain]")));
    assert_eq!(
        migration.card.get("securitySchemes"),
        Some(&yaml("bearer: {httpAuthSecurityScheme: {scheme: Bearer}}"))
    );
    assert!(migration.card.get("description").is_none() && migration.card.get("authentication").is_some());
    assert_eq!(
        migration.todo.iter().map(|note| note.pointer.as_str()).collect::<Vec<_>>(),
        ["/authentication", "", "/skills/0", "/skills/0"]
    );
}

#[test]
fn a_current_card_is_left_alone_with_its_signatures() {
    let signed = "signatures: [{protected: a, signature: b}]";
    assert_eq!((migrated(signed).card, migrated(signed).changes), (card(signed), Vec::new()));
}

fn any_card() -> impl Strategy<Value = Value> {
    let members = vec![
        "supportedInterfaces: REMOVE",
        "url: 'https://tides.dev/old'",
        "protocolVersion: 0.2.6",
        "preferredTransport: GRPC",
        "additionalInterfaces: [{url: 'https://tides.dev/b', transport: GRPC}]",
        FLOWS,
        "securityRequirements: [{k: [a]}]",
        "authentication: {schemes: [Basic, none]}",
        "supportsExtendedAgentCard: true",
        "default_input_modes: [a/b]",
        "defaultInputModes: REMOVE",
        "provider: {name: A}",
        "signatures: []",
        "iconUrl: null",
    ];
    let keys = vec![
        "url",
        "security",
        "securitySchemes",
        "skills",
        "capabilities",
        "authentication",
        "additionalInterfaces",
        "supportedInterfaces",
    ];
    let junk = vec![
        "null",
        "1",
        "''",
        "[]",
        "[1, {}]",
        "{}",
        "{a: {type: oauth2, flows: 1}}",
        "[{schemes: {a: 1}}]",
    ];
    (subsequence(members, 0..8), prop::option::of((select(keys), select(junk)))).prop_map(
        |(members, damage)| {
            let mut card = card(&members.join(", ")).as_object().unwrap().clone();
            card.extend(
                damage.map(|(key, junk)| {
                    (key.to_owned(), yaml(&format!("[{junk}]")).at("/0").unwrap().clone())
                }),
            );
            card.into()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn migrating_twice_changes_nothing_and_breaks_no_valid_card(card in any_card(), version in prop::option::of(Just("1.0")), compat: bool) {
        let once = run(&card, version, compat);
        let twice = run(&once.card, version, compat);
        prop_assert_eq!(twice.card.to_string(), once.card.to_string(), "{}", card);
        prop_assert!(twice.changes.is_empty());
        let stays_valid = !validate(card.to_json()).is_valid() || validate(once.card.to_json()).is_valid();
        prop_assert!(stays_valid, "{} {:?}", card, findings(&once.card));
    }
}
