use adl_diagnostics::wording::{closest, code};
use adl_diagnostics::{Diagnostic, declare_rule};
use adl_source::{Kind, Node};

use super::support::rename_key;
use crate::context::error_if;
use crate::{Context, Purpose};

declare_rule! {
    /// A tool `schema` that is no valid JSON Schema for a tool's arguments.
    ///
    /// It must be valid under its `$schema` (Draft-07 if it names none), describe an object, declare
    /// each property that it requires, and resolve its own `$ref`s. References to other files are never
    /// followed. A breach of the JSON Schema standard is an error when generating or running.
    ///
    /// ```yaml
    /// schema:
    ///   type: object
    ///   properties:
    ///     port: {type: string}
    ///   required: [port]
    /// ```
    pub(crate) RULE = "invalid-tool-schema", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let breach = error_if(cx.purpose() != Purpose::Check);
    for schema in cx
        .items("/spec/tools")
        .filter_map(|tool| tool.get("schema"))
        .filter(|schema| schema.kind() == Kind::Map)
    {
        let faults = adl_schema::check_json_schema(schema);
        let declared_type = schema.get("type").filter(|&kind| !faults.iter().any(|fault| fault.node == kind));
        for mut finding in faults.into_iter().map(|fault| fault.diagnostic) {
            finding.rule = RULE.id().into();
            finding.message.insert_str(0, "not valid JSON Schema: ");
            cx.report(finding.with_severity(breach));
        }
        if let Some(kind) = declared_type.filter(|kind| kind.as_str().is_some_and(|kind| kind != "object")) {
            let finding =
                kind.finding(&RULE, format!("a tool's arguments are an object, not {}", code(kind.text())));
            cx.report(finding.with_help("write `type: object`, and make this value one of its `properties`"));
        }
        each_subschema(schema, false, &mut |subschema, is_branch| {
            if let Some(finding) = subschema.get("$ref").and_then(|reference| unresolvable(reference, schema))
            {
                cx.report(finding.with_severity(breach));
            }
            let misspelt: Vec<_> = subschema.entries().filter_map(|(key, _)| misspelt_keyword(key)).collect();
            if !is_branch && misspelt.is_empty() {
                undeclared_requirements(subschema).for_each(|finding| cx.report(finding));
            }
            misspelt.into_iter().for_each(|finding| cx.report(finding));
        });
    }
}

/// A branch, such as an entry of `oneOf`, may require what the schema around it declares.
pub(super) fn each_subschema<'a>(schema: Node<'a>, is_branch: bool, visit: &mut impl FnMut(Node<'a>, bool)) {
    visit(schema, is_branch);
    for (keyword, value) in schema.entries() {
        let members = value.entries().map(|(_, member)| member);
        let one_or_many = value.items().chain([value]).filter(|inner| inner.kind() == Kind::Map);
        match keyword.text() {
            "properties" | "patternProperties" => {
                members.for_each(|inner| each_subschema(inner, is_branch, visit))
            }
            "definitions" | "$defs" | "dependencies" | "dependentSchemas" => {
                members.for_each(|inner| each_subschema(inner, true, visit))
            }
            "items" | "prefixItems" | "additionalProperties" | "additionalItems" => {
                one_or_many.for_each(|inner| each_subschema(inner, is_branch, visit));
            }
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" | "contains" => {
                one_or_many.for_each(|inner| each_subschema(inner, true, visit));
            }
            _ => {}
        }
    }
}

/// JSON Schema ignores a keyword that it doesn't know, so a misspelt one checks nothing.
fn misspelt_keyword(key: Node<'_>) -> Option<Diagnostic> {
    const KEYWORDS: &[&str] = &[
        "type",
        "description",
        "properties",
        "required",
        "items",
        "enum",
        "default",
        "minimum",
        "maximum",
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "pattern",
        "format",
        "additionalProperties",
        "uniqueItems",
        "examples",
        "oneOf",
        "anyOf",
        "allOf",
    ];
    let name = key.text();
    let is_known =
        KEYWORDS.contains(&name) || ["example", "additionalItems"].contains(&name) || name.starts_with("x-");
    let meant = if is_known { None } else { closest(name, KEYWORDS.iter().copied()) }?;
    let finding = key.finding(&RULE, format!("{} is no JSON Schema keyword, and is ignored", code(name)));
    Some(finding.with_help(format!("did you mean `{meant}`?")).with_fix(rename_key(key, meant)))
}

fn undeclared_requirements(schema: Node<'_>) -> impl Iterator<Item = Diagnostic> {
    let declares_elsewhere = || {
        ["$ref", "allOf", "anyOf", "oneOf", "patternProperties"]
            .iter()
            .any(|keyword| schema.get(keyword).is_some())
            || schema.get("additionalProperties").is_some_and(|others| others.kind() == Kind::Map)
    };
    let properties = schema.get("properties");
    let is_checkable = properties.is_none_or(|properties| properties.kind() == Kind::Map);
    let required = schema
        .get("required")
        .filter(|_| is_checkable && !declares_elsewhere())
        .into_iter()
        .flat_map(Node::items);
    required
        .filter(move |name| {
            name.as_str().is_some_and(|name| properties.and_then(|all| all.get(name)).is_none())
        })
        .map(move |name| {
            let declared = properties.into_iter().flat_map(Node::entries).map(|(key, _)| key.text());
            let help = match closest(name.text(), declared) {
                Some(meant) => format!("did you mean {}?", code(meant)),
                None => "add it to `properties`, so that the model knows of it".to_owned(),
            };
            name.finding(
                &RULE,
                format!("the schema requires {}, but has no such property", code(name.text())),
            )
            .with_help(help)
        })
}

pub(super) fn unresolvable(reference: Node<'_>, root: Node<'_>) -> Option<Diagnostic> {
    let target = reference.as_str()?;
    let (problem, help) = match target.strip_prefix('#') {
        // Anchors, escapes and a base of its own take a full resolver.
        Some(pointer) if !pointer.starts_with('/') || pointer.contains('%') || root.at(pointer).is_some() => {
            return None;
        }
        None if root.get("$id").is_some_and(|id| target.starts_with(id.text())) => return None,
        Some(_) => ("points at nothing in this schema", "add it under `definitions`, or correct the path"),
        None => ("is outside this schema, and is never fetched", "copy that schema into `definitions`"),
    };
    Some(reference.finding(&RULE, format!("{} {problem}", code(target))).with_help(help))
}
