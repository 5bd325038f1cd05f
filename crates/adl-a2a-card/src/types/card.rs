use adl_source::{Map, ReadError, Value};

use super::{SecurityRequirement, SecurityScheme};
use crate::layout::message;

message! {
    /// What an agent publishes about itself: where it is, what it does, and how to authenticate.
    pub struct AgentCard {
        /// The name that people see.
        Required name: String as "name",
        /// What the agent does, for people and for other agents that choose between agents.
        Required description: String as "description",
        /// The endpoints, the preferred one first.
        Required supported_interfaces: Vec<AgentInterface> as "supportedInterfaces",
        /// Who runs the agent.
        Implicit provider: Option<AgentProvider> as "provider",
        /// The agent's own version, such as `1.0.0`.
        Required version: String as "version",
        /// Where its documentation is.
        Explicit documentation_url: Option<String> as "documentationUrl",
        /// The optional parts of A2A that it serves; `{}` for none.
        Required capabilities: AgentCapabilities as "capabilities",
        /// The ways to authenticate, by a name that requirements use.
        Implicit security_schemes: Option<Map<SecurityScheme>> as "securitySchemes",
        /// Alternative sets of schemes, of which a caller must satisfy one.
        Implicit security_requirements: Option<Vec<SecurityRequirement>> as "securityRequirements",
        /// The media types that it takes, such as `text/plain`.
        Required default_input_modes: Vec<String> as "defaultInputModes",
        /// The media types that it answers in, such as `text/plain`.
        Required default_output_modes: Vec<String> as "defaultOutputModes",
        /// What it can be asked to do, each with `id`, `name`, `description` and `tags`.
        Required skills: Vec<AgentSkill> as "skills",
        /// Signatures over the rest of the card.
        Implicit signatures: Option<Vec<AgentCardSignature>> as "signatures",
        /// Where its icon is.
        Explicit icon_url: Option<String> as "iconUrl",
    }
}

impl std::str::FromStr for AgentCard {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text)
    }
}

impl AgentCard {
    /// Reads a v1.0 card. It checks types and required members only; see [`validate`](crate::validate)
    /// for the rest, and [`migrate`](crate::migrate) for older cards.
    ///
    /// # Errors
    /// The first fault, with its line and column.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        crate::read(bytes.as_ref()).document()?.to_type()
    }

    /// The card as a JSON value.
    pub fn to_value(&self) -> Value {
        Value::from_serialize(self).expect("a card has string keys and finite numbers")
    }

    /// The card as indented JSON.
    pub fn to_json(&self) -> String {
        self.to_value().to_json()
    }
}

message! {
    /// One endpoint, and the protocol that it speaks.
    pub struct AgentInterface {
        /// The absolute URL; for gRPC it may be `host:port`.
        Required url: String as "url",
        /// `JSONRPC`, `HTTP+JSON`, `GRPC`, or the URI of a custom binding.
        Required protocol_binding: String as "protocolBinding",
        /// A value that clients copy into each request to this endpoint.
        Implicit tenant: Option<String> as "tenant",
        /// The A2A version that the endpoint speaks, such as `1.0` or `0.3`.
        Required protocol_version: String as "protocolVersion",
    }
}

message! {
    /// Who runs an agent.
    pub struct AgentProvider {
        /// The organization's web site.
        Required url: String as "url",
        /// The organization's name.
        Required organization: String as "organization",
    }
}

message! {
    /// The optional parts of A2A that an agent serves.
    pub struct AgentCapabilities {
        /// Whether it streams updates.
        Explicit streaming: Option<bool> as "streaming",
        /// Whether it calls webhooks about a task.
        Explicit push_notifications: Option<bool> as "pushNotifications",
        /// The protocol extensions that it knows.
        Implicit extensions: Option<Vec<AgentExtension>> as "extensions",
        /// Whether authenticated callers can fetch a fuller card.
        Explicit extended_agent_card: Option<bool> as "extendedAgentCard",
    }
}

message! {
    /// A protocol extension that an agent knows.
    pub struct AgentExtension {
        /// What identifies the extension, and its version.
        Implicit uri: Option<String> as "uri",
        /// How the agent uses it.
        Implicit description: Option<String> as "description",
        /// Whether clients must use it too.
        Implicit required: Option<bool> as "required",
        /// The extension's own settings.
        #[schemars(with = "Option<crate::schema::FreeObject>")]
        Implicit params: Option<Map> as "params",
    }
}

message! {
    /// One thing that an agent can be asked to do.
    pub struct AgentSkill {
        /// What tells it from the card's other skills.
        Required id: String as "id",
        /// The name that people see.
        Required name: String as "name",
        /// What it does, and when to use it.
        Required description: String as "description",
        /// Keywords to find it by.
        Required tags: Vec<String> as "tags",
        /// Requests that it handles.
        Implicit examples: Option<Vec<String>> as "examples",
        /// The media types that it takes, in place of the card's.
        Implicit input_modes: Option<Vec<String>> as "inputModes",
        /// The media types that it answers in, in place of the card's.
        Implicit output_modes: Option<Vec<String>> as "outputModes",
        /// What a caller must satisfy for this skill.
        Implicit security_requirements: Option<Vec<SecurityRequirement>> as "securityRequirements",
    }
}

message! {
    /// A JSON Web Signature whose payload is the card.
    pub struct AgentCardSignature {
        /// The signed header, in base64url.
        Required protected: String as "protected",
        /// The signature, in base64url.
        Required signature: String as "signature",
        /// Header members that the signature doesn't cover.
        #[schemars(with = "Option<crate::schema::FreeObject>")]
        Implicit header: Option<Map> as "header",
    }
}
