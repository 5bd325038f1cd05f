use adl_diagnostics::declare_rule;
use adl_source::Kind;

use super::invalid_tool_schema::{each_subschema, unresolvable};
use crate::Context;

declare_rule! {
    /// An `x-host.contract` schema that is no valid JSON Schema.
    ///
    /// It must be valid under its `$schema` and resolve its own `$ref`s, since no other file is fetched.
    ///
    /// ```yaml
    /// contract:
    ///   output: {type: object, required: [time]}
    /// ```
    pub(crate) RULE = "invalid-contract", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for (_, schema) in cx.entries("/spec/x-host/contract").filter(|(_, schema)| schema.kind() == Kind::Map) {
        let mut findings: Vec<_> =
            adl_schema::check_json_schema(schema).into_iter().map(|fault| fault.diagnostic).collect();
        findings.iter_mut().for_each(|finding| finding.message.insert_str(0, "not valid JSON Schema: "));
        each_subschema(schema, false, &mut |inner, _| {
            findings.extend(inner.get("$ref").and_then(|reference| unresolvable(reference, schema)))
        });
        for mut finding in findings {
            finding.rule = RULE.id().into();
            cx.report(finding.with_severity(RULE.severity()));
        }
    }
}
