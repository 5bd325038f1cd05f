use adl_mcp_config::Host;
use adl_source::Value;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::read;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "${", "}", "{", "{env:", "$", "%", ":-", "input:", "env:", "A", "é", "token", "--key", "=", ":", ": ", " ", "\"", "'",
    "https://", "@", "/", "?", "&", ";", "Bearer ", "abc12345", "\n", "#", "\\",
];

const FILES: &[&str] = &[
    r#"{"mcpServers": {§: {"command": §, "args": [§, §], "env": {"TOKEN": §}, "cwd": §}}}"#,
    r#"{"mcpServers": {"a": {"url": §, "headers": {§: §}, "timeout": §}}}"#,
    r#"{"mcp": {"a": {"command": [§, §]}}, "servers": {"a": {"command": §}}, "context_servers": {"a": {"url": §}}}"#,
    r#"{"name": §, "packages": [{"registryType": "npm", "identifier": §, "packageArguments": [{"value": §, "variables": {"A": {}}}]}]}"#,
    "[mcp_servers.§]\ncommand = §\nargs = [§] # §\nenv_vars = [§]",
];

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_file_gives_servers_with_legal_names_or_an_error(
        file in select(FILES),
        texts in prop::collection::vec(prop::collection::vec(select(PIECES), 0..9), 6),
        cut in prop::option::weighted(0.2, 0..200usize),
    ) {
        let fill = |file: String, pieces: &Vec<&str>| file.replacen('§', &Value::String(pieces.concat()).to_string(), 1);
        let text: String = texts.iter().fold(file.to_owned(), fill).chars().take(cut.unwrap_or(usize::MAX)).collect();
        for &host in Host::ALL {
            let imported = read(host, &text);
            prop_assert_eq!(imported.mcp.servers().is_empty(), !imported.report.is_valid());
            for server in imported.mcp.servers() {
                prop_assert!(server.name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)));
            }
        }
    }
}
