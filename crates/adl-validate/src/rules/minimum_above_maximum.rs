use adl_diagnostics::wording::excerpt;
use adl_diagnostics::{Severity, declare_rule};
use adl_model::parse_duration;
use adl_source::Node;

use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// A lower bound above its upper bound.
    ///
    /// Cloud Run refuses `minInstances` above `maxInstances`. It is a warning when `type` selects another
    /// target, and for an MCP `retryInterval` above `retryMaxInterval`, which is merely capped.
    pub(crate) RULE = "minimum-above-maximum", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let is_selected = cx.at("/spec/deployment/type").is_some_and(|selected| selected.text() == "cloudrun");
    let scaling = cx.at("/spec/deployment/cloudrun/scaling");
    compare(cx, scaling, ["minInstances", "maxInstances"], Node::as_f64, error_if(is_selected));
    let seconds = |node: Node<'_>| Some(parse_duration(node.as_str()?).ok()?.as_secs_f64());
    compare(cx, cx.at("/spec/agent/mcp"), ["retryInterval", "retryMaxInterval"], seconds, Severity::Warning);
}

fn compare<'a>(
    cx: &mut Context<'a>,
    map: Option<Node<'a>>,
    keys: [&str; 2],
    measure: impl Fn(Node<'a>) -> Option<f64>,
    severity: Severity,
) {
    let [Some(low), Some(high)] = keys.map(|key| map?.get(key)) else { return };
    let Some((least, most)) = measure(low).zip(measure(high)) else { return };
    if least > most {
        let message =
            format!("{} {} is above {} {}", keys[0], excerpt(low.text()), keys[1], excerpt(high.text()));
        let finding = low.finding(&RULE, message).with_related(high.span(), "the maximum");
        // A maximum of zero stands for the default.
        let severity = if most == 0.0 { Severity::Warning } else { severity };
        cx.report(finding.with_help("lower the minimum, or raise the maximum").with_severity(severity));
    }
}
