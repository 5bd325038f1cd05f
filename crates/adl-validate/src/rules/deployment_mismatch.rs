use adl_diagnostics::declare_rule;
use adl_model::DeploymentType;

use super::support::is_blank;
use crate::Context;

declare_rule! {
    /// A deployment block that `deployment.type` doesn't select.
    ///
    /// Only `type` decides what is generated. A block for another target, or any block without a
    /// `type`, does nothing.
    ///
    /// ```yaml
    /// deployment:
    ///   type: cloudrun
    ///   cloudrun:
    ///     scaling: {maxInstances: 4}
    /// ```
    pub(crate) RULE = "deployment-mismatch", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let selected = cx.at("/spec/deployment/type");
    if selected.is_some_and(|selected| !cx.is_sound(selected)) {
        return;
    }
    for (target, block) in cx.entries("/spec/deployment") {
        let name = target.text();
        if !DeploymentType::KNOWN.contains(&name)
            || is_blank(block)
            || selected.is_some_and(|selected| selected.text() == name)
        {
            continue;
        }
        let finding = match selected {
            Some(selected) => target
                .finding(
                    &RULE,
                    format!("the `{name}` block is ignored, since `type` is `{}`", selected.text()),
                )
                .with_related(selected.span(), "selected here"),
            None => target
                .finding(&RULE, format!("the `{name}` block is ignored, since `deployment` has no `type`")),
        };
        cx.report(finding.with_help(format!("set `type: {name}`, or remove the block")));
    }
}
