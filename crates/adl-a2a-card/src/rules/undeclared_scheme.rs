use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code};
use adl_source::{Kind, Node};

use super::context::{Context, member};
use crate::AgentSkill;

declare_rule! {
    /// A security requirement that names no declared scheme.
    ///
    /// A client can't tell how to authenticate. Each name must be a key of `securitySchemes`.
    pub(crate) RULE = "card-undeclared-scheme", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    let declared = member(cx.root, "securitySchemes");
    if declared.is_some_and(|declared| declared.kind() != Kind::Map) {
        return;
    }
    let owners = [cx.root].into_iter().chain(cx.all::<AgentSkill>());
    let lists =
        owners.flat_map(|owner| ["securityRequirements", "security"].map(|key| member(owner, key))).flatten();
    for requirement in lists.flat_map(Node::items) {
        let wrapped = requirement.get("schemes").filter(|schemes| schemes.kind() == Kind::Map);
        let named = wrapped.unwrap_or(requirement).entries().filter(|(key, scopes)| {
            wrapped.is_some() || key.text() != "schemes" && scopes.kind() == Kind::List
        });
        for (name, _) in
            named.filter(|(name, _)| declared.and_then(|declared| declared.get(name.text())).is_none())
        {
            let help = match closest(
                name.text(),
                declared.into_iter().flat_map(Node::entries).map(|(key, _)| key.text()),
            ) {
                Some(meant) => format!("did you mean {}?", code(meant)),
                None => "declare it under `securitySchemes`".to_owned(),
            };
            cx.report(
                name.finding(&RULE, format!("no security scheme is called {}", code(name.text())))
                    .with_help(help),
            );
        }
    }
}
