use adl_diagnostics::wording::code;
use adl_diagnostics::{Fix, declare_rule};
use adl_model::API_VERSION;
use adl_source::edit;

use crate::Context;

declare_rule! {
    /// An `apiVersion` from before ADL had its present name.
    ///
    /// `a2a.dev/v1` and `adl.dev/v1` became `adl.inference-gateway.com/v1`. A file of that age usually
    /// has other old shapes too, each with its own `legacy-` rule.
    pub(crate) RULE = "legacy-api-version", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(version) =
        cx.at("/apiVersion").filter(|version| matches!(version.text(), "a2a.dev/v1" | "adl.dev/v1"))
    else {
        return;
    };
    let finding =
        version.finding(&RULE, format!("{} is an old name of ADL's `apiVersion`", code(version.text())));
    let fix = Fix::safe(format!("write `{API_VERSION}`"), [edit::set(version.pointer(), API_VERSION)]);
    cx.report_instead(finding.with_help(format!("write `{API_VERSION}`")).with_fix(fix), [version], &[]);
}
