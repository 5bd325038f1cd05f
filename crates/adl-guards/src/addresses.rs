//! Hosts and their addresses.

use std::net::{IpAddr, Ipv4Addr};

/// `.example.com` covers that domain and all below it. Any other entry is one host.
pub fn is_listed(host: &str, domains: &[String]) -> bool {
    domains
        .iter()
        .map(|domain| domain.to_lowercase())
        .any(|domain| match domain.strip_prefix('.') {
            Some(parent) => !parent.is_empty() && (host == parent || host.ends_with(&domain)),
            None => host == domain,
        })
}

/// Whether it is loopback, private, link-local or otherwise not of the public internet.
pub fn is_internal(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let is_reserved = matches!(
                v4.octets(),
                [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            is_reserved || v4.is_loopback() || v4.is_private() || v4.is_link_local()
        }
        IpAddr::V6(v6) => match v6.segments() {
            // NAT64 and 6to4 carry an IPv4 address.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                is_internal(Ipv4Addr::from((u32::from(high) << 16) | u32::from(low)).into())
            }
            [first, ..] => !(0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn domains_match_by_whole_labels() {
        let domains = [".Example.com".to_owned()];
        assert!(is_listed("example.com", &domains));
        assert!(is_listed("docs.example.com", &domains));
        assert!(!is_listed("notexample.com", &domains));
        assert!(!is_listed("example.com", &[]));
    }

    #[test]
    fn private_addresses_are_internal() {
        for address in [
            "10.0.0.1",
            "100.64.0.1",
            "::1",
            "::ffff:127.0.0.1",
            "fd00::1",
        ] {
            assert!(is_internal(address.parse().unwrap()), "{address}");
        }
        assert!(!is_internal("2001:db8::1".parse().unwrap()));
    }
}
