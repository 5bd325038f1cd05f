//! The Agent Card, which states what the generated server does whatever the manifest's age.

use adl_a2a_card::manifest::{GenerateOptions, generate};
use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;
use url::Url;

use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules::GENERATE_UNSUPPORTED;

pub(super) fn render(plan: &Plan<'_>, out: &mut Output) {
    let spec = &plan.manifest.spec;
    let interfaces = spec.interfaces();
    let mut options = GenerateOptions::default();
    options.url = Some(endpoint(plan));
    options.protocol_version = Some("1.0".to_owned());
    let generated = generate(plan.manifest, &options);
    let mut card = generated.card.clone();
    card.supported_interfaces.truncate(1);
    card.supported_interfaces
        .iter_mut()
        .for_each(|interface| "JSONRPC".clone_into(&mut interface.protocol_binding));

    let declared = interfaces
        .iter()
        .map(|interface| (interface.protocol_binding.as_str(), interface.protocol_version.as_str()));
    for (index, (binding, version)) in declared.enumerate() {
        if index > 0 || binding != "JSONRPC" || !(version == "1.0" || version.starts_with("1.0.")) {
            let message = format!(
                "the agent serves one interface, JSON-RPC on A2A 1.0, so its card does not list {} on {}",
                code(binding),
                code(version)
            );
            let finding = Diagnostic::new(&GENERATE_UNSUPPORTED, message).with_pointer(pointer("/spec/card"));
            out.report(finding.with_help(
                "callers need an A2A 1.0 client; say `JSONRPC` and `1.0` here, or leave them out",
            ));
        }
    }
    let json = card.to_json();
    for fault in adl_a2a_card::validate(&json).diagnostics().iter().filter(|found| found.is_error()) {
        let mut fault = fault.clone().with_pointer(generated.origin(&fault.pointer));
        fault.related.clear();
        out.report(fault);
    }
    out.generated(".well-known/agent-card.json", json);
}

/// The server puts the address that it was started with in this one's place.
pub(super) fn endpoint(plan: &Plan<'_>) -> String {
    let spec = &plan.manifest.spec;
    let stated = spec.interfaces().into_iter().next().filter(|interface| !interface.url.contains("${"));
    match stated
        .and_then(|interface| Url::parse(&interface.url).ok())
        .filter(|url| url.scheme().starts_with("http"))
    {
        Some(mut url) if url.path() == "/" => {
            url.set_path("/a2a");
            url.into()
        }
        Some(url) => url.into(),
        None => format!("http://localhost:{}/a2a", spec.server.port.get()),
    }
}
