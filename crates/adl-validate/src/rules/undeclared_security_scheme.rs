use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code};
use adl_source::Node;

use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// A security requirement that names no declared scheme.
    ///
    /// A client can't tell how to authenticate. Each name in `card.security` or
    /// `card.securityRequirements` must be a key of `card.securitySchemes`. With `server.auth` enabled
    /// the agent adds an OpenID Connect scheme when it starts, so a name like `oidc` draws only a warning.
    ///
    /// ```yaml
    /// card:
    ///   securitySchemes:
    ///     key: {type: apiKey, name: X-API-Key, in: header}
    ///   securityRequirements:
    ///     - key: []
    /// ```
    pub(crate) RULE = "undeclared-security-scheme", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let schemes = cx.at("/spec/card/securitySchemes");
    if schemes.is_some_and(|schemes| !cx.is_sound(schemes)) {
        return;
    }
    let requirements = cx.items("/spec/card/security").chain(cx.items("/spec/card/securityRequirements"));
    for (name, scopes) in requirements.flat_map(Node::entries) {
        if schemes.and_then(|schemes| schemes.get(name.text())).is_some() || !cx.is_sound(scopes) {
            continue;
        }
        let help =
            match closest(name.text(), cx.entries("/spec/card/securitySchemes").map(|(key, _)| key.text())) {
                Some(meant) => format!("did you mean {}?", code(meant)),
                None => "declare it under `card.securitySchemes`".to_owned(),
            };
        let lower = name.text().to_lowercase();
        let may_be_added_at_start =
            cx.is_on("/spec/server/auth/enabled") && (lower.contains("oidc") || lower.contains("openid"));
        let finding = name.finding(&RULE, format!("no security scheme is called {}", code(name.text())));
        cx.report(finding.with_help(help).with_severity(error_if(!may_be_added_at_start)));
    }
}
