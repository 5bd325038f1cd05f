//! SARIF 2.1.0.

use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::Renderer;
use super::fingerprint::fingerprinted;
use super::text::{json_items, message_with_help, to_json};
use crate::{Fix, Position, Report, RuleInfo, Severity};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(super) const ENDING: &str = "\n]}]}\n";

pub(super) fn opening(renderer: &Renderer) -> String {
    let tool = to_json(&json!({"driver": {
        "name": renderer.tool_name,
        "version": renderer.tool_version,
        "rules": renderer.rules.iter().map(descriptor).collect::<Vec<_>>(),
    }}));
    let run =
        format!(r#""tool":{tool},"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"]"#);
    format!(r#"{{"version":"2.1.0","$schema":"{SCHEMA}","runs":[{{{run},"results":["#)
}

fn descriptor(rule: &RuleInfo) -> Value {
    json!({
        "id": rule.id(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.summary()},
        "help": {"text": rule.page(), "markdown": rule.page()},
        "defaultConfiguration": {"level": level(rule.severity())},
    })
}

pub(super) fn file(renderer: &Renderer, path: &Path, report: &Report) -> String {
    let uri = uri(path);
    json_items(fingerprinted(path, report).map(|(found, fingerprint)| {
        let mut result = json!({
            "ruleId": found.rule,
            "level": level(found.severity),
            "message": {"text": message_with_help(found, "\n")},
            "locations": [{"physicalLocation": place(&uri, found.start, found.end)}],
            "partialFingerprints": {"pointerHash/v1": fingerprint},
            "properties": {"pointer": found.pointer.as_str()},
        });
        if let Some(index) = renderer.rule_index(&found.rule) {
            result["ruleIndex"] = index.into();
        }
        if !found.related.is_empty() {
            let related = found.related.iter().zip(1..).map(|(related, id)| {
                json!({
                    "id": id,
                    "message": {"text": related.message},
                    "physicalLocation": place(&uri, related.start, related.end),
                })
            });
            result["relatedLocations"] = related.collect();
        }
        if let Some(found) = found.fix.as_ref().filter(|fix| !fix.replacements.is_empty()) {
            result["fixes"] = json!([fix(&uri, found)]);
        }
        result
    }))
}

fn fix(uri: &str, fix: &Fix) -> Value {
    let replacements = fix.replacements.iter().map(|change| {
        json!({"deletedRegion": region(change.start, change.end), "insertedContent": {"text": change.text}})
    });
    json!({
        "description": {"text": format!("{}{}", fix.description, if fix.is_safe { "" } else { " (a guess)" })},
        "artifactChanges": [{"artifactLocation": {"uri": uri}, "replacements": replacements.collect::<Value>()}],
        "properties": {"safe": fix.is_safe},
    })
}

fn place(uri: &str, start: Position, end: Position) -> Value {
    json!({"artifactLocation": {"uri": uri}, "region": region(start, end)})
}

fn region(start: Position, end: Position) -> Value {
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

/// A relative reference for a relative path, a URL as it is, and a `file:` URI for any other.
fn uri(path: &Path) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    if let Some(url) =
        path.to_str().filter(|path| path.starts_with("http://") || path.starts_with("https://"))
    {
        return url.to_owned();
    }
    let segments: Vec<String> = path
        .components()
        .filter(|component| !matches!(component, Component::CurDir | Component::RootDir))
        .map(|component| percent_encode(component.as_os_str().as_encoded_bytes(), RESERVED).to_string())
        .collect();
    format!("{}{}", if path.has_root() { "file:///" } else { "" }, segments.join("/"))
}
