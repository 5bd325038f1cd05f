//! Settings that change nothing in the project, so that none is ignored in silence.

use adl_model::Manifest;

use crate::output::Output;

pub(super) fn report(manifest: &Manifest, out: &mut Output) {
    let spec = &manifest.spec;
    let provider = spec.agent.as_ref().and_then(|agent| agent.provider.as_ref());
    let unused = [
        (
            spec.language.rust.is_some() && !spec.acronyms().is_empty(),
            "/spec/acronyms",
            "Rust writes an acronym as any other word, so these change no name",
            "remove them",
        ),
        (
            spec.host.is_some(),
            "/spec/x-host",
            "a generated agent does not follow `x-host`: it has no policy, contract or limits of that block",
            "run the manifest with `adl run` or `adl serve`, or use the `authz` hook",
        ),
        (
            spec.server.scheme.as_deref().is_some_and(|scheme| scheme != "http"),
            "/spec/server/scheme",
            "the agent serves plain HTTP",
            "put a proxy with TLS in front of it, and give its address as `A2A_AGENT_URL`",
        ),
        (
            spec.capabilities.state_transition_history == Some(true),
            "/spec/capabilities/stateTransitionHistory",
            "A2A 1.0 has no state transition history",
            "set it to `false`, or remove it",
        ),
        (
            provider.is_some_and(|provider| provider.as_str() == "cloudflare"),
            "/spec/agent/provider",
            "Cloudflare's address holds an account id, which a manifest lacks",
            "set `A2A_AGENT_CLIENT_BASE_URL` when the agent starts",
        ),
        (
            spec.agent.is_none() && !(spec.tools().is_empty() && spec.skills().is_empty()),
            "/spec",
            "without `agent` there is no model, so nothing calls the tools or loads the skills",
            "add `spec.agent`",
        ),
    ];
    for (_, at, message, help) in unused.into_iter().filter(|&(applies, ..)| applies) {
        out.unsupported(at, message, help);
    }
}
