//! Listening.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use crate::access::Access;
use crate::routes;

/// Each connection has a thread, so this bounds the work too. Further ones wait their turn.
const MOST_CONNECTIONS: usize = 32;
const SOCKET_TIMEOUT: Duration = Duration::from_secs(15);
const FREE_PORT_ATTEMPTS: usize = 8;

/// A server that has not started yet.
#[derive(Clone, Debug)]
#[must_use]
pub struct Server {
    address: SocketAddr,
    names: Vec<String>,
}

impl Server {
    /// A server for `address`, where port 0 stands for any free port.
    ///
    /// Beyond loopback, its URL check reaches public addresses only.
    pub fn new(address: impl Into<SocketAddr>) -> Self {
        Self { address: address.into(), names: Vec::new() }
    }

    /// Also answers requests for this host name, given without scheme or port.
    ///
    /// A name suggests a proxy in front, so the URL check then reaches public addresses only.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.names.push(name.into());
        self
    }

    /// Binds the address, and serves on other threads until the process ends.
    pub fn start(self) -> io::Result<Running> {
        // oxhttp doesn't tell which port it got, so a free one is found first, and may be taken meanwhile.
        let mut retries = if self.address.port() == 0 { FREE_PORT_ATTEMPTS } else { 0 };
        loop {
            let address = TcpListener::bind(self.address)?.local_addr()?;
            let access = Access::new(address.ip(), self.names.clone());
            let spawned = oxhttp::Server::new(move |request| routes::answer(&access, request))
                .bind(address)
                .with_global_timeout(SOCKET_TIMEOUT)
                .with_max_concurrent_connections(MOST_CONNECTIONS)
                .spawn();
            match spawned {
                Err(error) if error.kind() == ErrorKind::AddrInUse && retries > 0 => retries -= 1,
                spawned => return spawned.map(|listening| Running { address, listening }),
            }
        }
    }
}

/// A server that is answering requests. Dropping it does not stop it.
pub struct Running {
    address: SocketAddr,
    listening: oxhttp::ListeningServer,
}

impl Running {
    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(match address {
                SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                SocketAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
            });
        }
        format!("http://{address}/")
    }

    /// Blocks for as long as the server runs.
    pub fn wait(self) -> io::Result<()> {
        self.listening.join()
    }
}

impl std::fmt::Debug for Running {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Running").field("address", &self.address).finish_non_exhaustive()
    }
}
