//! `spec.capabilities` and `spec.card`: what the Agent Card advertises.

use crate::support::{items, non_empty, object, open_enum, parse_url};
use crate::{Map, Spec};

/// Schemes that a caller must satisfy together, each by name with the scopes it needs.
pub type SecurityRequirement = Map<Vec<String>>;

object! {
    /// The optional A2A features that an agent offers.
    pub struct Capabilities {
        /// Whether a caller can receive a task's updates as a stream.
        pub streaming: bool,
        /// Whether the agent can report a task's updates to a caller's webhook.
        pub push_notifications: bool as "pushNotifications",
        /// Whether the agent keeps the states that a task went through.
        #[removed("v0.28.0", was_required = true)]
        pub state_transition_history: Option<bool> as "stateTransitionHistory",
        /// Whether authenticated callers can ask for a fuller Agent Card. Takes precedence over
        /// `card.supportsExtendedAgentCard`.
        #[added("v0.28.0")]
        pub extended_agent_card: Option<bool> as "extendedAgentCard",
    }
}

object! {
    /// The parts of the Agent Card that come from nowhere else in the manifest.
    pub struct Card {
        /// The ways to reach the agent, the preferred one first. Takes precedence over `url`,
        /// `preferredTransport` and `protocolVersion`.
        #[added("v0.28.0")]
        pub supported_interfaces: Option<Vec<Interface>> as "supportedInterfaces",
        /// The version of A2A that the agent speaks.
        #[removed("v0.28.0")]
        pub protocol_version: Option<String> as "protocolVersion",
        /// The address at which callers reach the agent.
        #[removed("v0.28.0")]
        pub url: Option<String>,
        /// The protocol served at `url`, usually `JSONRPC`, `GRPC` or `HTTP+JSON`.
        #[removed("v0.28.0")]
        pub preferred_transport: Option<String> as "preferredTransport",
        /// The media types that the agent takes.
        pub default_input_modes: Option<Vec<String>> as "defaultInputModes",
        /// The media types that the agent answers in.
        pub default_output_modes: Option<Vec<String>> as "defaultOutputModes",
        /// Where people can read about the agent.
        pub documentation_url: Option<String> as "documentationUrl",
        /// An image that stands for the agent.
        pub icon_url: Option<String> as "iconUrl",
        /// Whether authenticated callers can ask for a fuller Agent Card.
        #[removed("v0.28.0")]
        pub supports_extended_agent_card: Option<bool> as "supportsExtendedAgentCard",
        /// The ways in which a caller can authenticate, each under a name of your choice.
        pub security_schemes: Option<Map<SecurityScheme>> as "securitySchemes",
        /// What a caller must present: every scheme in any one entry. An entry maps names from
        /// `securitySchemes` to the scopes needed.
        #[removed("v0.28.0")]
        pub security: Option<Vec<SecurityRequirement>>,
        /// What a caller must present: every scheme in any one entry. An entry maps names from
        /// `securitySchemes` to the scopes needed. Takes precedence over `security`.
        #[added("v0.28.0")]
        pub security_requirements: Option<Vec<SecurityRequirement>> as "securityRequirements",
    }
}

impl Card {
    /// The input modes; `text` if none is listed.
    pub fn default_input_modes(&self) -> Vec<&str> {
        modes(&self.default_input_modes)
    }

    /// The output modes; `text` if none is listed.
    pub fn default_output_modes(&self) -> Vec<&str> {
        modes(&self.default_output_modes)
    }

    /// The documentation's address, parsed; `None` if it is absent or empty.
    pub fn documentation_url(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.documentation_url)
    }

    /// The icon's address, parsed; `None` if it is absent or empty.
    pub fn icon_url(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.icon_url)
    }
}

fn modes(listed: &Option<Vec<String>>) -> Vec<&str> {
    match items(listed) {
        [] => vec!["text"],
        modes => modes.iter().map(String::as_str).collect(),
    }
}

object! {
    /// One address of an agent, and the protocol served there.
    pub struct Interface {
        /// The address. If it is empty, the agent takes it from `A2A_AGENT_URL` when it starts.
        pub url: String,
        /// The protocol, usually `JSONRPC`, `GRPC` or `HTTP+JSON`.
        pub protocol_binding: String as "protocolBinding",
        /// The version of A2A, such as `1.0`.
        pub protocol_version: String as "protocolVersion",
    }
}

impl Interface {
    /// The address, parsed; `None` if it is empty.
    pub fn url(&self) -> Result<Option<url::Url>, url::ParseError> {
        (!self.url.is_empty()).then(|| self.url.parse()).transpose()
    }
}

object! {
    /// One way to authenticate. OpenID Connect is set up at run time and cannot be declared here.
    pub struct SecurityScheme {
        /// The kind of credential, which decides the other fields that apply.
        pub kind: SecuritySchemeType as "type",
        /// A note for callers, such as how to obtain the credential.
        pub description: Option<String>,
        /// With `apiKey`: what the header, parameter or cookie is called.
        pub name: Option<String>,
        /// With `apiKey`: the part of the request that holds the key.
        pub location: Option<ApiKeyLocation> as "in",
        /// With `http`: the first word of the `Authorization` header, such as `Bearer`.
        pub scheme: Option<String>,
        /// With bearer tokens: what sort of token it is, such as `JWT`.
        pub bearer_format: Option<String> as "bearerFormat",
    }
}

open_enum! {
    /// A kind of credential.
    pub enum SecuritySchemeType {
        /// A key in a header, query parameter or cookie.
        ApiKey = "apiKey",
        /// The `Authorization` header.
        Http = "http",
        /// A client certificate.
        MutualTls = "mutualTLS",
    }
}

open_enum! {
    /// Where a request carries an API key.
    pub enum ApiKeyLocation {
        /// In the query string.
        Query = "query",
        /// In a header.
        Header = "header",
        /// In a cookie.
        Cookie = "cookie",
    }
}

/// The card's settings, whichever revision's fields hold them. The newer field wins.
impl Spec {
    /// The ways to reach the agent, the preferred one first; never empty.
    ///
    /// Without `card.supportedInterfaces`, this is one interface made from `card.url`,
    /// `card.preferredTransport` and `card.protocolVersion`, or else `""`, `JSONRPC` and `1.0`.
    pub fn interfaces(&self) -> Vec<Interface> {
        let absent = Card::default();
        let card = self.card.as_ref().unwrap_or(&absent);
        match items(&card.supported_interfaces) {
            [] => vec![Interface::new(
                non_empty(&card.url).unwrap_or_default(),
                non_empty(&card.preferred_transport).unwrap_or("JSONRPC"),
                non_empty(&card.protocol_version).unwrap_or("1.0"),
            )],
            interfaces => interfaces.to_vec(),
        }
    }

    /// `card.securityRequirements`, or else `card.security`. A caller must meet any one.
    pub fn security_requirements(&self) -> &[SecurityRequirement] {
        let Some(card) = &self.card else { return &[] };
        let newer = card.security_requirements.as_deref();
        newer.unwrap_or(items(&card.security))
    }

    /// `capabilities.extendedAgentCard`, or else `card.supportsExtendedAgentCard`, or else false.
    pub fn extended_agent_card(&self) -> bool {
        let older = || self.card.as_ref()?.supports_extended_agent_card;
        let newer = self.capabilities.extended_agent_card;
        newer.or_else(older).unwrap_or(false)
    }
}
