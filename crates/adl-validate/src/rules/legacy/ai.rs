use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::all_of;
use adl_model::Orchestrators;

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

pub(crate) fn check(cx: &mut Context<'_>) {
    if let Some(ai) = cx.at("/spec/ai") {
        let help = "switch on each coding agent under `spec.development.ai.orchestrators`";
        cx.report_instead(ai.key_finding(&RULE, "`spec.ai` has moved").with_help(help), [ai], &[]);
    }
    if let Some(enabled) = cx.at("/spec/development/ai/enabled") {
        let help = if enabled.as_bool() == Some(true) {
            "set `orchestrators.claudecode.enabled` and `orchestrators.infer.enabled` to `true` in its place"
        } else {
            "remove it; every coding agent under `orchestrators` is off by default"
        };
        let finding = enabled
            .key_finding(&RULE, "`development.ai.enabled` has been replaced by a switch per coding agent");
        cx.report_instead(finding.with_help(help), [enabled], &[]);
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
        cx.report_instead(finding.with_help(help), flat.iter().map(|&(_, value)| value), &[]);
    }
}
