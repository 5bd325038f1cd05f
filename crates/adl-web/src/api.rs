//! The operations of the JSON API, version 1. Scripts rely on these fields: add to them, never change them.

use std::collections::BTreeMap;
use std::time::Duration;

use adl_a2a_card::discovery::{Fetcher, Location};
use adl_a2a_card::{Group, MigrateOptions, Note};
use adl_diagnostics::secrets::mask;
use oxhttp::model::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};

use crate::reply::Refusal;
use crate::{findings, preview};

const DIFF_CONTEXT_LINES: usize = 3;
/// After this, the diff is still right but may be longer than it need be.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Validate {
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Migrate {
    text: String,
    #[serde(default)]
    compat: bool,
    protocol_version: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fetch {
    url: String,
}

pub(crate) fn validate(Validate { text }: &Validate) -> Value {
    let is_manifest = adl_validate::looks_like_manifest(text.as_bytes());
    let (report, preview) = if is_manifest {
        let validation = adl_validate::validate(text);
        let preview = preview::of_manifest(&validation);
        (validation.into_report(), preview)
    } else {
        (adl_a2a_card::validate(text), preview::of_card(text))
    };
    let is_old = report.diagnostics().iter().any(|found| Group::of(&found.rule) == Group::Migration);
    let mut answer = findings::summary(&report);
    answer["kind"] = if is_manifest { "manifest" } else { "card" }.into();
    answer["migratable"] = (!is_manifest && is_old && preview.is_some()).into();
    answer["preview"] = preview.into();
    answer
}

pub(crate) fn migrate(request: Migrate) -> Result<Value, Refusal> {
    let card = adl_a2a_card::read_value(request.text.as_bytes())
        .map_err(|error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error))?;
    let mut options = MigrateOptions::default();
    options.compat = request.compat;
    let version = request.protocol_version.as_deref().map(adl_a2a_card::parse_protocol_version).transpose();
    options.protocol_version =
        version.map_err(|error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error))?;
    let migration = adl_a2a_card::migrate(&card, &options);
    let text = migration.card.to_json();
    let note = |note: &Note| json!({"pointer": mask(note.pointer.as_str()), "message": mask(&note.message)});
    Ok(json!({
        // Both sides are laid out alike, so that only changes of meaning show.
        "diff": hunks(&card.to_json(), &text),
        "text": text,
        "changes": migration.changes.iter().map(note).collect::<Value>(),
        "todo": migration.todo.iter().map(note).collect::<Value>(),
    }))
}

fn hunks(old: &str, new: &str) -> Value {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let line = |change: similar::Change<&str>| {
        let op = match change.tag() {
            ChangeTag::Equal => "equal",
            ChangeTag::Delete => "delete",
            ChangeTag::Insert => "insert",
        };
        json!({"op": op, "text": change.value().trim_end_matches('\n')})
    };
    let groups = diff.grouped_ops(DIFF_CONTEXT_LINES);
    groups
        .iter()
        .map(|ops| ops.iter().flat_map(|op| diff.iter_changes(op)).map(line).collect::<Value>())
        .collect()
}

pub(crate) fn fetch(Fetch { url }: &Fetch, public_only: bool) -> Result<Value, Refusal> {
    let discovery = Fetcher::new()
        .public_only(public_only)
        .discover(url)
        .map_err(|error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error))?;
    Ok(json!({"locations": discovery.locations.iter().map(location).collect::<Value>()}))
}

fn location(location: &Location) -> Value {
    let report = location.report();
    let live = report.diagnostics().iter().filter(|found| found.rule.starts_with("live-"));
    json!({
        "url": mask(&location.url),
        "status": location.status,
        "redirects": location.redirects.iter().map(|url| mask(url)).collect::<Value>(),
        "headers": location.headers.iter().map(|(name, value)| json!([name, mask(value)])).collect::<Value>(),
        "body": location.body,
        "diagnostics": live.map(findings::finding).collect::<Value>(),
    })
}

pub(crate) fn rules() -> Value {
    let by_id: BTreeMap<_, _> =
        adl_a2a_card::rules().chain(adl_validate::rules()).map(|rule| (rule.id(), rule)).collect();
    let rules = by_id.into_iter().map(|(id, rule)| {
        json!({
            "id": id,
            "severity": rule.severity().as_str(),
            "group": Group::of(id).as_str(),
            "summary": rule.summary(),
            "page": rule.page(),
        })
    });
    json!({"rules": rules.collect::<Value>()})
}
