//! Who may ask, and what the server may fetch for them.

use std::net::IpAddr;

pub(crate) struct Access {
    on_loopback: bool,
    names: Vec<String>,
}

impl Access {
    pub(crate) fn new(bound: IpAddr, names: Vec<String>) -> Self {
        Self { on_loopback: bound.to_canonical().is_loopback(), names }
    }

    /// Whether people on other machines may be asking, who must not see into this one's network.
    pub(crate) fn is_shared(&self) -> bool {
        !self.on_loopback || !self.names.is_empty()
    }

    /// Refusing unknown names stops DNS rebinding. The port is free, since a tunnel changes it.
    pub(crate) fn allows_host(&self, host: &str) -> bool {
        let name = match host.rsplit_once(':') {
            Some((name, port)) if port.parse::<u16>().is_ok() => name,
            _ => host,
        };
        let is_named = |known: &str| known.eq_ignore_ascii_case(name);
        let address = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
        is_named("localhost")
            || self.names.iter().any(|known| is_named(known))
            || address.parse::<IpAddr>().is_ok_and(|address| address.is_loopback() || !self.on_loopback)
    }
}

/// Whether a request comes from a page of this very server. A proxy in front may add TLS.
pub(crate) fn is_same_origin(origin: &str, host: &str) -> bool {
    let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn access(bound: &str, names: &[&str]) -> Access {
        Access::new(bound.parse().unwrap(), names.iter().map(|&name| name.to_owned()).collect())
    }

    #[test]
    fn only_plain_loopback_is_private() {
        assert!(!access("127.0.0.1", &[]).is_shared() && !access("::1", &[]).is_shared());
        assert!(["0.0.0.0", "::", "192.0.2.7"].iter().all(|bound| access(bound, &[]).is_shared()));
        assert!(access("127.0.0.1", &["cards.example.com"]).is_shared());
    }

    #[test]
    fn hosts_are_matched_whole() {
        let local = access("127.0.0.1", &["cards.example.com"]);
        for host in ["localhost:80", "127.0.0.1:9", "[::1]:9", "[::1]", "Cards.Example.com"] {
            assert!(local.allows_host(host), "{host}");
        }
        for host in
            ["", "localhost.example.com", "127.0.0.1.example.com", "localhost:80@example.com", "192.0.2.7"]
        {
            assert!(!local.allows_host(host), "{host}");
        }
        let open = access("0.0.0.0", &[]);
        assert!(open.allows_host("192.0.2.7:7420") && !open.allows_host("example.com"));
    }

    #[test]
    fn another_port_is_another_origin() {
        assert!(is_same_origin("http://localhost:1", "localhost:1"));
        assert!(
            !is_same_origin("http://localhost:2", "localhost:1") && !is_same_origin("null", "localhost:1")
        );
    }
}
