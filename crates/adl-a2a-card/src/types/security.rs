use adl_source::Map;

use crate::layout::message;

message! {
    /// Schemes that a caller must satisfy together. With none, it allows anonymous use.
    pub struct SecurityRequirement {
        /// The scopes needed, by a name from `securitySchemes`.
        Implicit schemes: Option<Map<StringList>> as "schemes",
    }
}

message! {
    /// The scopes needed of one scheme.
    pub struct StringList {
        /// The scopes.
        Implicit list: Option<Vec<String>> as "list",
    }
}

message! {
    /// A way to authenticate. Exactly one field is set.
    pub struct SecurityScheme {
        /// A key in a header, query parameter or cookie.
        OneOf api_key_security_scheme: Option<ApiKeySecurityScheme> as "apiKeySecurityScheme",
        /// The `Authorization` header.
        OneOf http_auth_security_scheme: Option<HttpAuthSecurityScheme> as "httpAuthSecurityScheme",
        /// OAuth 2.0.
        OneOf oauth2_security_scheme: Option<OAuth2SecurityScheme> as "oauth2SecurityScheme",
        /// OpenID Connect.
        OneOf open_id_connect_security_scheme: Option<OpenIdConnectSecurityScheme> as "openIdConnectSecurityScheme",
        /// A client certificate.
        OneOf mtls_security_scheme: Option<MutualTlsSecurityScheme> as "mtlsSecurityScheme",
    }
}

message! {
    /// A key that goes with each request.
    pub struct ApiKeySecurityScheme {
        /// A note for people.
        Implicit description: Option<String> as "description",
        /// `header`, `query` or `cookie`.
        Required location: String as "location",
        /// The name of that header, parameter or cookie.
        Required name: String as "name",
    }
}

message! {
    /// Authentication by the `Authorization` header.
    pub struct HttpAuthSecurityScheme {
        /// A note for people.
        Implicit description: Option<String> as "description",
        /// The header's scheme, such as `Bearer` or `Basic`.
        Required scheme: String as "scheme",
        /// A hint at the token's form, such as `JWT`.
        Implicit bearer_format: Option<String> as "bearerFormat",
    }
}

message! {
    /// OAuth 2.0 with one flow.
    pub struct OAuth2SecurityScheme {
        /// A note for people.
        Implicit description: Option<String> as "description",
        /// How a token is obtained.
        Required flows: OAuthFlows as "flows",
        /// Where the authorization server's metadata (RFC 8414) is.
        Implicit oauth2_metadata_url: Option<String> as "oauth2MetadataUrl",
    }
}

message! {
    /// OpenID Connect.
    pub struct OpenIdConnectSecurityScheme {
        /// A note for people.
        Implicit description: Option<String> as "description",
        /// Where the provider's discovery document is.
        Required open_id_connect_url: String as "openIdConnectUrl",
    }
}

message! {
    /// Authentication by a client certificate.
    pub struct MutualTlsSecurityScheme {
        /// A note for people.
        Implicit description: Option<String> as "description",
    }
}

message! {
    /// How an OAuth token is obtained. Exactly one field is set.
    pub struct OAuthFlows {
        /// Through a user's browser.
        OneOf authorization_code: Option<AuthorizationCodeOAuthFlow> as "authorizationCode",
        /// With the client's own secret.
        OneOf client_credentials: Option<ClientCredentialsOAuthFlow> as "clientCredentials",
        /// Straight from the browser; deprecated.
        OneOf implicit: Option<ImplicitOAuthFlow> as "implicit",
        /// With a user's password; deprecated.
        OneOf password: Option<PasswordOAuthFlow> as "password",
        /// With a code that the user enters on another device.
        OneOf device_code: Option<DeviceCodeOAuthFlow> as "deviceCode",
    }
}

message! {
    /// The authorization code flow.
    pub struct AuthorizationCodeOAuthFlow {
        /// Where the user is sent to consent.
        Required authorization_url: String as "authorizationUrl",
        /// Where tokens are issued.
        Required token_url: String as "tokenUrl",
        /// Where tokens are refreshed.
        Implicit refresh_url: Option<String> as "refreshUrl",
        /// Each scope, and what it allows.
        Required scopes: Map<String> as "scopes",
        /// Whether clients must use PKCE.
        Implicit pkce_required: Option<bool> as "pkceRequired",
    }
}

message! {
    /// The client credentials flow.
    pub struct ClientCredentialsOAuthFlow {
        /// Where tokens are issued.
        Required token_url: String as "tokenUrl",
        /// Where tokens are refreshed.
        Implicit refresh_url: Option<String> as "refreshUrl",
        /// Each scope, and what it allows.
        Required scopes: Map<String> as "scopes",
    }
}

message! {
    /// The implicit flow, which A2A deprecates.
    pub struct ImplicitOAuthFlow {
        /// Where the user is sent to consent.
        Implicit authorization_url: Option<String> as "authorizationUrl",
        /// Where tokens are refreshed.
        Implicit refresh_url: Option<String> as "refreshUrl",
        /// Each scope, and what it allows.
        Implicit scopes: Option<Map<String>> as "scopes",
    }
}

message! {
    /// The password flow, which A2A deprecates.
    pub struct PasswordOAuthFlow {
        /// Where tokens are issued.
        Implicit token_url: Option<String> as "tokenUrl",
        /// Where tokens are refreshed.
        Implicit refresh_url: Option<String> as "refreshUrl",
        /// Each scope, and what it allows.
        Implicit scopes: Option<Map<String>> as "scopes",
    }
}

message! {
    /// The device code flow.
    pub struct DeviceCodeOAuthFlow {
        /// Where a device asks for its code.
        Required device_authorization_url: String as "deviceAuthorizationUrl",
        /// Where tokens are issued.
        Required token_url: String as "tokenUrl",
        /// Where tokens are refreshed.
        Implicit refresh_url: Option<String> as "refreshUrl",
        /// Each scope, and what it allows.
        Required scopes: Map<String> as "scopes",
    }
}
