use adl_diagnostics::wording::all_of;
use adl_diagnostics::{Edit, Fix, declare_rule};
use adl_model::Orchestrators;
use adl_source::{Node, edit};

use super::migration::{is_open, merge, move_to, pointer, remove_with_parents};
use crate::Context;

declare_rule! {
    /// Coding-agent settings at `spec.ai`, or directly under `spec.development.ai`.
    ///
    /// Each coding agent has its own switch under `spec.development.ai.orchestrators` now. The old
    /// `enabled: true` equals `claudecode` and `infer` together.
    ///
    /// ```yaml
    /// development:
    ///   ai:
    ///     orchestrators:
    ///       claudecode: {enabled: true}
    /// ```
    pub(crate) RULE = "legacy-ai", Error
}

const ORCHESTRATORS: &str = "/spec/development/ai/orchestrators";

pub(crate) fn check(cx: &mut Context<'_>) {
    if let Some(ai) = cx.at("/spec/ai") {
        let help = "switch on each coding agent under `spec.development.ai.orchestrators`";
        cx.report_instead(
            ai.key_finding(&RULE, "`spec.ai` has moved")
                .with_help(help)
                .with_fix(move_to(ai, "/spec/development/ai")),
            [ai],
            &[],
        );
    }
    if let Some(enabled) = cx.at("/spec/development/ai/enabled") {
        let help = if switch(enabled) == Some(true) {
            "set `orchestrators.claudecode.enabled` and `orchestrators.infer.enabled` to `true` in its place"
        } else {
            "remove it; every coding agent under `orchestrators` is off by default"
        };
        let finding = enabled
            .key_finding(&RULE, "`development.ai.enabled` has been replaced by a switch per coding agent");
        cx.report_instead(finding.with_help(help).with_fix(replace_switch(enabled)), [enabled], &[]);
    }
    let flat: Vec<_> = cx
        .entries("/spec/development/ai")
        .filter(|(key, _)| Orchestrators::KEYS.contains(&key.text()))
        .collect();
    if let Some((first, _)) = flat.first() {
        let help = format!(
            "move {} under `development.ai.orchestrators`",
            all_of(flat.iter().map(|(key, _)| key.text()))
        );
        let finding = first.finding(&RULE, "coding agents no longer stand directly under `development.ai`");
        let moves = flat.iter().map(|&(key, value)| merge(value, &pointer(ORCHESTRATORS).key(key.text())));
        let fix = moves.collect::<Option<Vec<_>>>().map(|moves| Fix::safe(&help, moves.concat()));
        cx.report_instead(finding.with_help(help).with_fix(fix), flat.iter().map(|&(_, value)| value), &[]);
    }
}

/// No schema covers the old key any more, so no other rule corrects its spelling.
fn switch(enabled: Node<'_>) -> Option<bool> {
    match &*enabled.text().to_lowercase() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

fn replace_switch(enabled: Node<'_>) -> Option<Fix> {
    if !switch(enabled)? {
        let description = "drop `ai.enabled: false`, as every coding agent is off by default";
        return Some(Fix::safe(description, [remove_with_parents(enabled)]));
    }
    let ai = enabled.parent()?;
    let orchestrators = ai.get("orchestrators");
    let mut unset = Vec::new();
    for agent in ["claudecode", "infer"] {
        let blocks =
            || [Some(ai), orchestrators].into_iter().flatten().filter_map(|parent| parent.get(agent));
        let switches = || blocks().filter_map(|block| block.get("enabled"));
        if !blocks().chain(orchestrators).all(is_open) || switches().any(|own| switch(own) != Some(true)) {
            return None;
        }
        if switches().next().is_none() {
            unset.push(pointer(ORCHESTRATORS).key(agent).key("enabled"));
        }
    }
    let mut unset = unset.into_iter();
    let mut edits = Vec::from_iter(enabled.as_bool().is_none().then(|| edit::set(enabled.pointer(), true)));
    edits.push(match unset.next() {
        Some(to) => Edit::Move { from: enabled.pointer(), to },
        None => Edit::Remove { pointer: enabled.pointer() },
    });
    edits.extend(unset.map(|switch| edit::insert(switch, true)));
    Some(Fix::safe(
        "choose `claudecode` and `infer` for `ai.enabled`, as they write the same two files",
        edits,
    ))
}
