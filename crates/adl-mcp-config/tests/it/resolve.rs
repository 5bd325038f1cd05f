//! Variables, overrides and the endpoint.

use std::time::Duration;

use adl_mcp_config::{ClientConfig, Connection, ResolveError, resolve};

fn run(block: &str, variables: &[(&str, &str)]) -> Result<Option<ClientConfig>, ResolveError> {
    let lookup =
        |name: &str| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned());
    resolve(&adl_source::read(block).unwrap(), lookup)
}

/// Each HTTP server's name, URL and number of headers.
fn http(config: &ClientConfig) -> Vec<(&str, &str, usize)> {
    let servers = config.servers.iter().filter_map(|server| match &server.connection {
        Connection::Http(remote) => Some((server.name.as_str(), remote.url.expose(), remote.headers.len())),
        _ => None,
    });
    servers.collect()
}

const BLOCK: &str = "
enabled: true
callTimeout: 1m
servers:
  - {name: files, transport: stdio, command: x, args: ['${DIR}'], env: {A: '${TOKEN}'}}
  - {name: docs, transport: http, url: 'https://docs.example.com', headers: {A: '${TOKEN}'}}
  - {name: shop, transport: http, url: 'https://shop.example.com', headers: {A: b}}
  - {name: later, transport: ws}
";
const SET: [(&str, &str); 2] = [("DIR", "${TOKEN}"), ("TOKEN", "hush")];

#[test]
fn endpoint_goes_only_where_there_is_no_path() {
    for (url, expected) in [
        ("https://example.com", "https://example.com/mcp"),
        ("https://example.com:8?a=/b#c", "https://example.com:8/mcp?a=/b#c"),
        ("https://example.com/", "https://example.com/"),
        ("https://example.com/mcp", "https://example.com/mcp"),
    ] {
        for written in [url, "${URL}"] {
            let block =
                format!("{{enabled: true, servers: [{{name: a, transport: http, url: '{written}'}}]}}");
            assert_eq!(http(&run(&block, &[("URL", url)]).unwrap().unwrap())[0].1, expected);
        }
    }
}

#[test]
fn fills_once_and_hides_values() {
    let config = run(BLOCK, &SET).unwrap().unwrap();
    let Connection::Stdio(files) = &config.servers[0].connection else { panic!("{config:?}") };
    assert_eq!((files.args[0].expose(), files.env["A"].expose()), ("${TOKEN}", "hush"));
    assert_eq!(config.servers[3].connection, Connection::Other("ws".into()));
    assert_eq!(config.settings.call_timeout, Duration::from_secs(60));
    assert!(!format!("{config:?}").contains("hush"));
}

#[test]
fn errors_name_every_variable_and_no_value() {
    assert_eq!(run(BLOCK, &[]).unwrap_err().to_string(), "the variables DIR, TOKEN are not set");
    for name in ["A2A_MCP_ENABLED", "A2A_MCP_SERVERS", "A2A_MCP_DIAL_TIMEOUT", "A2A_MCP_MAX_RETRIES", "TOKEN"]
    {
        let error = run(BLOCK, &[(name, "5hush\nhush"), SET[0], SET[1]]).unwrap_err().to_string();
        assert!(error.contains(name) && !error.contains("hush"), "{error}");
    }
}

#[test]
fn variables_override_settings() {
    assert_eq!(run(BLOCK, &[("A2A_MCP_ENABLED", "false")]), Ok(None));
    assert_eq!(run("enabled: false", &[("A2A_MCP_ENABLED", "")]), Ok(None));
    let set = [("A2A_MCP_ENABLED", "1"), ("A2A_MCP_MAX_RETRIES", "3"), ("A2A_MCP_RETRY_MAX_INTERVAL", "5s")];
    let settings = run("enabled: false", &set).unwrap().unwrap().settings;
    let delays = [0, 1, 2, 3].map(|retry| settings.retry_delay(retry).map(|delay| delay.as_secs()));
    assert_eq!(delays, [Some(2), Some(4), Some(5), None]);
}

#[test]
fn listed_urls_replace_http_servers_and_headers_stay_with_their_origin() {
    let list = ("A2A_MCP_SERVERS", "https://shop.example.com, https://a.example.com/x,https://b.example.com");
    let config = run(BLOCK, &[list, ("A2A_MCP_ENDPOINT", "/rpc"), SET[0], SET[1]]).unwrap().unwrap();
    let expected = [
        ("docs", "https://a.example.com/x", 0),
        ("shop", "https://shop.example.com/rpc", 1),
        ("server-1", "https://b.example.com/rpc", 0),
    ];
    assert_eq!(http(&config), expected);
    assert_eq!(config.servers[0].name, "files");
}
