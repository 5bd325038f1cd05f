//! `${VAR}`: splitting loses nothing, and a value is never expanded again.

#![no_main]

use adl_mcp_config::{Connection, resolve};
use adl_model::placeholder::{Piece, parse};
use adl_model::{Mcp, McpServer, Transport};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = str::from_utf8(bytes) else { return };
    // The first line has the placeholders, and the rest is every variable's value.
    let (text, value) = input.split_once('\n').unwrap_or((input, "${AGAIN}"));
    let (mut joined, mut expanded) = (String::new(), String::new());
    for piece in parse(text) {
        match piece {
            Piece::Variable(name) => {
                assert!(name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'), "{name:?}");
                joined += &format!("${{{name}}}");
                expanded += value;
            }
            Piece::Text(part) | Piece::Malformed(part) => {
                assert_eq!(part.contains("${"), matches!(piece, Piece::Malformed(_)), "{piece:?}");
                joined += part;
                expanded += part;
            }
        }
    }
    assert_eq!(joined, text);

    let mut program = McpServer::new("local", Transport::Stdio);
    program.command = Some("serve".to_owned());
    program.args = Some(vec![text.to_owned()]);
    let mut mcp = Mcp::new(true);
    mcp.servers = Some(vec![program]);
    if !text.contains("A2A_MCP_")
        && let Ok(config) = resolve(&mcp, |name| (!name.starts_with("A2A_MCP_")).then(|| value.to_owned()))
    {
        let Connection::Stdio(program) = &config.unwrap().servers[0].connection else { panic!("not stdio") };
        assert_eq!(program.args[0].expose(), expanded);
    }

    // Addresses, headers and the `A2A_MCP_*` overrides are parsed after they are filled in.
    let mut remote = McpServer::new("remote", Transport::Http);
    remote.url = Some(text.to_owned());
    remote.headers = Some([("X-Key".to_owned(), text.to_owned())].into());
    mcp.servers = Some(vec![remote]);
    let _ = resolve(&mcp, |name| (!name.starts_with("A2A_MCP_")).then(|| value.to_owned()));
    let _ = resolve(&mcp, |name| (name != "A2A_MCP_ENABLED").then(|| value.to_owned()));
});
