//! `spec.server` and `spec.artifacts`: what the agent serves.

use crate::Port;
use crate::support::{object, open_enum};

const AUTHZ_MODE: AuthzMode = AuthzMode::AllowAll;

object! {
    /// The agent's A2A server.
    pub struct Server {
        /// The TCP port to listen on.
        pub port: Port,
        /// The URL scheme under which the agent is reached, such as `https`.
        pub scheme: Option<String>,
        /// Whether to log in detail.
        pub debug: Option<bool>,
        /// Whether callers must prove who they are.
        pub auth: Option<Auth>,
        /// Whether each tool call needs permission.
        pub authz: Option<Authz>,
    }
}

impl Server {
    /// Whether detailed logging is on; false by default.
    pub fn debug(&self) -> bool {
        self.debug.unwrap_or(false)
    }
}

object! {
    /// Authentication of callers through OpenID Connect. The issuer and the client's credentials
    /// come from the environment.
    pub struct Auth {
        /// Whether requests need a valid token.
        pub enabled: Option<bool>,
    }
}

impl Auth {
    /// Whether authentication is on; false by default.
    pub fn enabled(&self) -> bool {
        self.enabled.unwrap_or(false)
    }
}

object! {
    /// A check that runs before every tool call, in a file that is yours to edit.
    pub struct Authz {
        /// Whether to generate the check.
        pub enabled: Option<bool>,
        /// What the check does until you edit it.
        #[schema(extend("default" = AUTHZ_MODE))]
        pub mode: Option<AuthzMode>,
    }
}

impl Authz {
    /// Whether the check is generated; false by default.
    pub fn enabled(&self) -> bool {
        self.enabled.unwrap_or(false)
    }

    /// The mode; `allow-all` by default.
    pub fn mode(&self) -> AuthzMode {
        self.mode.clone().unwrap_or(AUTHZ_MODE)
    }
}

open_enum! {
    /// What a freshly generated authorization check does.
    pub enum AuthzMode {
        /// Lets every call through.
        AllowAll = "allow-all",
        /// Refuses every call.
        DenyAll = "deny-all",
        /// Leaves the decision to code that you write.
        Custom = "custom",
    }
}

object! {
    /// A second server, from which callers download the files that tasks produce.
    pub struct Artifacts {
        /// Whether to run it.
        pub enabled: bool,
    }
}
