//! Export then import gives the same servers, wherever the export reported no loss.

use adl_mcp_config::export::{ExportOptions, export};
use adl_mcp_config::import::{ImportOptions, import};
use adl_mcp_config::{Host, Server};
use adl_model::{Map, Mcp, McpServer, Transport};
use adl_source::{Source, Value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        12 => "[a-z]{1,4}",
        4 => select(&[" ", "\"", "'", "\\", "é", "#", "// ", "=", "{", "}", "😀"][..]).prop_map(String::from),
        2 => select(&["${ONE}", "${TWO}"][..]).prop_map(String::from),
        1 => select(&["$ ", "$word", "{env:X}", "\n"][..]).prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

fn map(keys: &'static [&str]) -> impl Strategy<Value = Map<String>> {
    let value = prop_oneof![4 => text(), 1 => Just("${ONE}".to_owned())];
    prop::collection::vec((select(keys).prop_map(String::from), value), 0..3).prop_map(Map::from_iter)
}

fn server() -> impl Strategy<Value = McpServer> {
    let local = ("[a-z]{1,6}", prop::collection::vec(text(), 0..3), map(&["ONE", "MODE"])).prop_map(
        |(command, args, env)| {
            let mut server = McpServer::new("", Transport::Stdio);
            (server.command, server.args, server.env) = (Some(command), Some(args), Some(env));
            server
        },
    );
    let url = r"https://(example\.com|\$\{ONE\})(/|/mcp|/v1/\$\{TWO\})?(\?a=b)?";
    let remote = (any::<bool>(), url, map(&["X-Team", "X-Mode"]), any::<bool>()).prop_map(
        |(is_sse, url, mut headers, has_token)| {
            let mut server = McpServer::new("", if is_sse { Transport::Sse } else { Transport::Http });
            headers.extend(has_token.then(|| ("Authorization".to_owned(), "Bearer ${TWO}".to_owned())));
            (server.url, server.headers) = (Some(url), Some(headers));
            server
        },
    );
    ("[a-zA-Z0-9][a-z-]{0,5}", prop_oneof![local, remote]).prop_map(|(name, mut server)| {
        server.name = name;
        server
    })
}

/// The server as a host sees it. A generated URL has a path only if it has a third `/`.
fn with_endpoint(mut server: McpServer) -> Server {
    if let Some(url) = server.url.as_mut().filter(|url| url.matches('/').count() == 2) {
        url.insert_str(url.find('?').unwrap_or(url.len()), "/mcp");
    }
    Server::try_from(&server).unwrap()
}

#[test]
fn export_then_import_keeps_every_server_without_a_finding() {
    for &host in Host::ALL.iter().filter(|&&host| host != Host::Registry) {
        let compared = std::cell::Cell::new(0);
        let config = Config {
            cases: 200,
            rng_seed: RngSeed::Fixed(5),
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&prop::collection::vec(server(), 1..4), |mut servers| {
            servers.iter_mut().enumerate().for_each(|(index, server)| server.name += &index.to_string());
            let mut mcp = Mcp::new(true);
            mcp.servers = Some(servers.clone());
            let source = Source::parse(Value::from_serialize(&mcp).unwrap().to_yaml());
            let exported = export(source.document().unwrap(), host, &ExportOptions::default()).unwrap();
            let document = exported.document();
            prop_assert!(exported.merge(document.as_bytes()).unwrap().changes.is_empty());

            let imported = import(document.as_bytes(), host, &ImportOptions::default()).mcp;
            for (index, server) in servers.into_iter().enumerate() {
                let place = format!("/servers/{index}/");
                if !exported.diagnostics().iter().any(|found| found.pointer.as_str().starts_with(&place)) {
                    let back = imported.servers().iter().find(|back| back.name == server.name);
                    let back = back.map(|back| Server::try_from(back).unwrap());
                    prop_assert_eq!(back, Some(with_endpoint(server)), "{}", document);
                    compared.set(compared.get() + 1);
                }
            }
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("{host}: {error}"));
        assert!(compared.get() >= 80, "{host}: only {} servers were compared", compared.get());
    }
}
