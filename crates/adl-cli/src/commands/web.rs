//! `adl web`

use std::net::{IpAddr, SocketAddr};

use adl_web::Server;

use crate::outcome::{Failure, Status};
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The address to listen on. Beyond loopback, the URL check reaches public addresses only
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    /// Also answer for this host name, as behind a proxy. The URL check then reaches public addresses only
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    allow_host: Vec<String>,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text == "localhost" { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    text.parse().map_err(|_| "give an IP address, such as 127.0.0.1 or 0.0.0.0")
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    is_name.then(|| text.to_owned()).ok_or("give a name without scheme or port, such as cards.example.com")
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let address = SocketAddr::new(args.host, args.port);
    let server = args.allow_host.iter().fold(Server::new(address), Server::allow_host);
    let running = server.start().map_err(|error| {
        Failure::new(format!("cannot listen on {address}: {}", error.kind()))
            .with_help("choose another --host or --port; `--port 0` picks a free port")
    })?;
    terminal::print(&format!("{}\n", running.url()))?;
    running.wait().map_err(|error| Failure::new(format!("the server stopped: {error}")))?;
    Ok(Status::Clean)
}
