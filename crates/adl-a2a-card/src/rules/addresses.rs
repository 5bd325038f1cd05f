//! The URLs in a card.

use std::collections::HashSet;

use adl_source::Node;
use url::{Host, Url};

use super::context::{Context, member};

pub(super) struct Address<'a> {
    pub(super) node: Node<'a>,
    /// For an endpoint, its binding.
    pub(super) binding: Option<&'a str>,
    pub(super) url: Option<Url>,
}

impl Address<'_> {
    pub(super) fn host(&self) -> Option<Host<&str>> {
        self.url.as_ref()?.host()
    }

    pub(super) fn domain(&self) -> &str {
        self.url.as_ref().and_then(Url::domain).unwrap_or_default().trim_end_matches('.')
    }

    /// Whether it is `name`, or lies below it.
    pub(super) fn is_under(&self, name: &str) -> bool {
        self.domain().strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    pub(super) fn is_listen_address(&self) -> bool {
        matches!(self.host(), Some(Host::Ipv4(ip)) if ip.is_unspecified())
            || matches!(self.host(), Some(Host::Ipv6(ip)) if ip.is_unspecified())
    }

    pub(super) fn is_loopback(&self) -> bool {
        match self.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            _ => self.is_under("localhost") || self.domain() == "host.docker.internal",
        }
    }

    pub(super) fn has_template(&self) -> bool {
        self.node.text().contains(['{', '<']) || self.node.text().starts_with('$')
    }
}

/// Every URL, but none of an old field that only repeats an interface.
pub(super) fn all<'a>(cx: &Context<'a>) -> Vec<Address<'a>> {
    let current = cx.texts(|name| name == "url" || name.ends_with("Url"));
    let interfaces = member(cx.root, "supportedInterfaces");
    let is_interface =
        |node: &Node<'_>| node.parent().and_then(Node::parent).is_some_and(|list| Some(list) == interfaces);
    let known: HashSet<&str> =
        current.iter().filter(|node| is_interface(node)).map(|node| node.text()).collect();
    let old_owners = [cx.root]
        .into_iter()
        .chain(member(cx.root, "additionalInterfaces").into_iter().flat_map(Node::items));
    let mut seen = HashSet::new();
    let old = old_owners.filter_map(|owner| owner.get("url")).filter(|url| {
        url.as_str().is_some_and(|text| !text.trim().is_empty() && !known.contains(text) && seen.insert(text))
    });

    let address = |node: Node<'a>, is_endpoint: bool| {
        let stated = ["protocolBinding", "transport", "preferredTransport"]
            .iter()
            .find_map(|key| member(node.parent()?, key));
        let binding = is_endpoint.then(|| stated.map_or("JSONRPC", Node::text));
        Address { node, binding, url: parse(node.text(), binding) }
    };
    current
        .iter()
        .map(|node| address(*node, is_interface(node)))
        .chain(old.map(|node| address(node, true)))
        .collect()
}

fn parse(text: &str, binding: Option<&str>) -> Option<Url> {
    let is_host_and_port =
        !text.contains('/') && text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    if is_host_and_port && binding.is_some_and(|binding| binding.eq_ignore_ascii_case("GRPC")) {
        return Url::parse(&format!("https://{text}")).ok();
    }
    let url =
        Url::parse(text).ok().filter(|_| !text.contains(char::is_whitespace) || text.starts_with("data:"))?;
    (text.contains("://") || url.scheme() == "data").then_some(url)
}
