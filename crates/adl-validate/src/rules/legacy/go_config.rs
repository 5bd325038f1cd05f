use adl_diagnostics::{Severity, declare_rule};

use super::migration::move_to;
use crate::Context;

declare_rule! {
    /// Go settings at `spec.go`, or a `goVersion` key.
    ///
    /// They are `spec.language.go` and its `version` now. Beside their replacement they are ignored,
    /// and draw a warning.
    ///
    /// ```yaml
    /// language:
    ///   go: {module: example.com/tides, version: "1.26"}
    /// ```
    pub(crate) RULE = "legacy-go-config", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(spec) = cx.at("/spec") else { return };
    if let Some(go) = spec.get("go") {
        let finding = go
            .key_finding(&RULE, "`spec.go` has moved")
            .with_help("move it to `spec.language.go`")
            .with_fix(move_to(go, "/spec/language/go"));
        cx.report_instead(finding.with_severity(Severity::Warning), [go], &[(spec, "language")]);
    }
    for go in [spec.get("go"), spec.at("/language/go")].into_iter().flatten() {
        if let Some(version) = go.get("goVersion") {
            let finding = version
                .key_finding(&RULE, "`goVersion` has been renamed")
                .with_help("rename it to `version`")
                .with_fix(move_to(version, go.pointer().key("version").as_str()));
            cx.report_instead(finding.with_severity(Severity::Warning), [version], &[(go, "version")]);
        }
    }
}
