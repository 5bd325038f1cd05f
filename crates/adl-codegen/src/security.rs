//! Who may call the generated agent, and what must not be written into it.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};
use adl_model::{SecurityScheme, SecuritySchemeType};
use adl_source::{Map, Source, Value};

use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules::{GENERATE_NAME, GENERATE_SECRET, GENERATE_UNSUPPORTED};
use crate::settings::object;

const RESERVED: &[&str] = &["A2A_AUTH_ENABLED", "A2A_AUTH_ISSUER_URL", "A2A_AUTH_CLIENT_ID"];

/// The schemes and the requirements that the agent enforces.
pub(crate) fn settings(plan: &Plan<'_>, out: &mut Output) -> Value {
    let spec = &plan.manifest.spec;
    let mut schemes = Map::new();
    for (name, scheme) in spec.card.iter().flat_map(|card| card.security_schemes.iter().flatten()) {
        let at = pointer("/spec/card/securitySchemes").key(name);
        let variable = format!("A2A_AUTH_{}", plan.names.upper_snake(name))
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if RESERVED.contains(&&*variable)
            || schemes
                .values()
                .any(|other: &Value| other.get("variable").and_then(Value::as_str) == Some(&variable))
        {
            let finding = Diagnostic::new(
                &GENERATE_NAME,
                format!("this scheme's secret would be read from {}, which is taken", code(&variable)),
            );
            out.report(finding.with_pointer(at).with_help("rename the scheme"));
        } else if let Some(enforced) = enforceable(scheme, variable) {
            schemes.insert(name.clone(), enforced);
        } else {
            let finding = Diagnostic::new(
                &GENERATE_UNSUPPORTED,
                format!("the agent cannot check {}, so it admits no caller by it", code(name)),
            );
            out.report(
                finding.with_pointer(at).with_help(
                    "it checks API keys, Basic and Bearer; leave other schemes to a proxy in front",
                ),
            );
        }
    }

    let declared = spec.security_requirements();
    let enforced =
        declared.iter().filter(|requirement| requirement.keys().all(|name| schemes.contains_key(name)));
    let requirements: Vec<Value> = enforced
        .map(|requirement| Value::Array(requirement.keys().map(|name| name.as_str().into()).collect()))
        .collect();
    let has_auth = spec.server.auth.as_ref().is_some_and(|auth| auth.enabled());
    if requirements.is_empty() && !declared.is_empty() && !has_auth {
        let finding = Diagnostic::new(
            &GENERATE_UNSUPPORTED,
            "the agent can check none of the card's security requirements, and would be open to all",
        );
        let help = "add a requirement with an API key, Basic or Bearer, or set `server.auth.enabled`";
        out.report(
            finding.with_pointer(pointer("/spec/card")).with_help(help).with_severity(Severity::Error),
        );
    }
    if declared.iter().flat_map(|requirement| requirement.values()).any(|scopes| !scopes.is_empty()) {
        let finding = Diagnostic::new(
            &GENERATE_UNSUPPORTED,
            "the card lists the required scopes, but the agent does not check them",
        );
        out.report(finding.with_pointer(pointer("/spec/card")).with_help("check them in the `authz` hook"));
    }
    object([("schemes", schemes.into()), ("requirements", requirements.into())])
}

fn enforceable(scheme: &SecurityScheme, variable: String) -> Option<Value> {
    let http_scheme = scheme.scheme.as_deref().unwrap_or_default().to_lowercase();
    let (kind, location, name) = match scheme.kind {
        SecuritySchemeType::ApiKey => ("apiKey", scheme.location.as_ref()?.as_str(), scheme.name.as_deref()?),
        SecuritySchemeType::Http if matches!(&*http_scheme, "basic" | "bearer") => {
            (&*http_scheme, "header", "Authorization")
        }
        _ => return None,
    };
    Some(object([
        ("type", kind.into()),
        ("in", location.into()),
        ("name", name.into()),
        ("variable", variable.into()),
    ]))
}

/// One that only its name gives away has validation's warning, since that may be a false alarm.
pub(crate) fn refuse_secrets(manifest: &Source, out: &mut Output) {
    for secret in manifest.documents().flat_map(|root| root.secrets()).filter(|secret| secret.by_form) {
        let finding =
            Diagnostic::new(&GENERATE_SECRET, format!("{} would be copied into the project", secret.kind));
        out.report(finding.with_pointer(secret.node.pointer()).with_help("write `${NAME}` in its place"));
    }
}
