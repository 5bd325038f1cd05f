//! The rules of the live check.

use adl_diagnostics::{RuleInfo, declare_rule};

/// Every `live-…` rule, sorted.
pub(crate) static RULES: &[&RuleInfo] = &[
    &BAD_REDIRECT,
    &BAD_RESPONSE,
    &CACHING,
    &CARDS_DISAGREE,
    &CERTIFICATE,
    &CONTENT_TYPE,
    &CORS,
    &HTML_PAGE,
    &INSECURE_REDIRECT,
    &LEGACY_PATH_ONLY,
    &NOT_A_CARD,
    &NOT_FOUND,
    &NOT_JSON,
    &PRIVATE_ADDRESS,
    &REDIRECT_LOOP,
    &STATUS,
    &TIMEOUT,
    &TOO_LARGE,
    &UNAUTHORIZED,
    &UNREACHABLE,
];

declare_rule! {
    /// A redirect that cannot be followed.
    ///
    /// Its `Location` header is absent, or is no http or https URL. Point it at the card's https URL. At
    /// the legacy path, beside a card at the current one, it is a warning.
    pub(super) BAD_REDIRECT = "live-bad-redirect", Error
}

declare_rule! {
    /// An answer that is not valid HTTP, or that breaks off.
    ///
    /// The port may speak another protocol, the server may have crashed, or `Content-Length` or
    /// `Content-Encoding` may not match the body. At the legacy path, beside a card at the current one,
    /// it is a warning.
    pub(super) BAD_RESPONSE = "live-bad-response", Error
}

declare_rule! {
    /// A card served without a `max-age` or without an `ETag`.
    ///
    /// A2A recommends both, so that clients need not download the card for each task. Send
    /// `Cache-Control: max-age=300`, or however long a stale card is harmless, and the card's version or
    /// hash as the `ETag`.
    pub(super) CACHING = "live-caching", Warning
}

declare_rule! {
    /// The two well-known paths describe different agents.
    ///
    /// Both cards are migrated to v1.0 first, so one agent written in two generations agrees. Signatures,
    /// protocol versions and values left at their default are not compared. Usually one copy is stale:
    /// serve the output of `adl card migrate --compat` at both paths.
    pub(super) CARDS_DISAGREE = "live-cards-disagree", Warning
}

declare_rule! {
    /// A TLS certificate that is untrusted, expired or for another name.
    ///
    /// Clients refuse to connect. Renew it, list the host among its alternative names, and serve the
    /// intermediate certificates. For a private authority, pass `--ca-cert FILE` or set `SSL_CERT_FILE`.
    /// At the legacy path, beside a card at the current one, it is a warning.
    pub(super) CERTIFICATE = "live-certificate", Error
}

declare_rule! {
    /// A card that is not served as JSON.
    ///
    /// Some clients and gateways go by the header. Send `Content-Type: application/json`;
    /// `application/a2a+json` is accepted too.
    pub(super) CONTENT_TYPE = "live-content-type", Warning
}

declare_rule! {
    /// A card that web pages on other origins cannot read.
    ///
    /// A2A does not require CORS, but clients that run in a browser do. Send
    /// `Access-Control-Allow-Origin: *`. The `A2A-Version` header causes a preflight, so answer `OPTIONS`
    /// with `Access-Control-Allow-Headers: A2A-Version`.
    pub(super) CORS = "live-cors", Info
}

declare_rule! {
    /// An HTML page where the card should be, with a status of success.
    ///
    /// A single-page app's catch-all route or a sign-in page is answering. Serve the card's JSON ahead of
    /// it. At the legacy path, beside a card at the current one, it is a warning.
    pub(super) HTML_PAGE = "live-html-page", Error
}

declare_rule! {
    /// A redirect from https to http.
    ///
    /// Anyone on the network can then replace the card, and with it the agent's address. Behind a proxy
    /// that ends TLS, have the server honour `X-Forwarded-Proto`.
    pub(super) INSECURE_REDIRECT = "live-insecure-redirect", Warning
}

declare_rule! {
    /// A card that is only at `/.well-known/agent.json`.
    ///
    /// That path belongs to A2A 0.1 and 0.2. Later clients read `/.well-known/agent-card.json`, so serve
    /// the card there too.
    pub(super) LEGACY_PATH_ONLY = "live-legacy-path-only", Warning
}

declare_rule! {
    /// JSON that is not an A2A Agent Card.
    ///
    /// Unrelated formats use the same file names, and some APIs report errors with status 200. Serve the
    /// card itself, with no envelope around it. At the legacy path, beside a card at the current one, it
    /// is a warning.
    pub(super) NOT_A_CARD = "live-not-a-card", Error
}

declare_rule! {
    /// No card at either well-known path, or at the URL that was named.
    ///
    /// Serve it at `/.well-known/agent-card.json`. If the agent lives below a path, check that URL: the
    /// well-known paths are added to it. The legacy path alone may be missing.
    pub(super) NOT_FOUND = "live-not-found", Error
}

declare_rule! {
    /// A body that is not strict JSON in UTF-8.
    ///
    /// Clients take no comments, trailing commas or YAML. A byte order mark is a warning, since only some
    /// refuse it. At the legacy path, beside a card at the current one, it is a warning.
    pub(super) NOT_JSON = "live-not-json", Error
}

declare_rule! {
    /// A host that is not on the public internet, in a check that allows only those.
    ///
    /// A shared validator contacts no loopback, private or link-local address, even after a redirect. Run
    /// `adl card validate` from inside that network. At the legacy path, beside a card at the current
    /// one, it is a warning.
    pub(super) PRIVATE_ADDRESS = "live-private-address", Error
}

declare_rule! {
    /// Redirects that return to an earlier URL, or more than ten of them.
    ///
    /// Look for rules that undo each other, such as one that adds a trailing slash or `www` and one that
    /// removes it. At the legacy path, beside a card at the current one, it is a warning.
    pub(super) REDIRECT_LOOP = "live-redirect-loop", Error
}

declare_rule! {
    /// An HTTP status that brings no card, such as 400, 429 or 500.
    ///
    /// A GET of the card's path must answer 200. The server's log has the cause. At the legacy path,
    /// beside a card at the current one, it is a warning.
    pub(super) STATUS = "live-status", Error
}

declare_rule! {
    /// No complete answer in time.
    ///
    /// One deadline covers DNS, connecting, redirects and the body. It is ten seconds unless `--timeout`
    /// says otherwise. Serve the card without waiting on anything else. At the legacy path, beside a card
    /// at the current one, it is a warning.
    pub(super) TIMEOUT = "live-timeout", Error
}

declare_rule! {
    /// A body larger than 8 MiB, after decompression.
    ///
    /// A card is a few kilobytes, so the path probably serves a stream or a download. At the legacy path,
    /// beside a card at the current one, it is a warning.
    pub(super) TOO_LARGE = "live-too-large", Error
}

declare_rule! {
    /// A card behind status 401 or 403.
    ///
    /// Clients read the card to learn how to sign in, so exempt its path and keep private details for the
    /// extended card. If it is private on purpose, pass credentials with `--header`. At the legacy path,
    /// beside a card at the current one, it is a note.
    pub(super) UNAUTHORIZED = "live-unauthorized", Error
}

declare_rule! {
    /// A host with no DNS address, or that accepts no connection.
    ///
    /// Check the name and the port, that the server is running, and that it speaks the URL's scheme. At
    /// the legacy path, beside a card at the current one, it is a warning.
    pub(super) UNREACHABLE = "live-unreachable", Error
}
