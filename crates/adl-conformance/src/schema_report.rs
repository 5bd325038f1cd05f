//! A schema comparison as text, JSON or Markdown, with secrets masked.

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;
use adl_source::Value;
use serde::Serialize;

use crate::markdown;
use crate::schema::{Change, Diff, Side};

/// The JSON report, kept apart from [`Diff`] so that the API can change while scripts keep working.
#[derive(Serialize)]
struct ReportV1 {
    version: u32,
    verdict: &'static str,
    changes: Vec<ChangeV1>,
}

/// A change that is safe to show.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChangeV1 {
    pointer: String,
    kind: &'static str,
    message: String,
    witness: Option<Value>,
    accepted_by: Option<&'static str>,
}

impl ChangeV1 {
    fn of(change: &Change) -> Self {
        let name = change.pointer.rsplit('/').find(|&key| key != "*").unwrap_or_default();
        let pieces = change.message.split_inclusive(['"', '`']).map(|piece| {
            let quoted = piece.trim_end_matches(['"', '`']);
            let is_word = !quoted.contains(' ') && quoted != name;
            if is_word { masked_text(name, quoted) + &piece[quoted.len()..] } else { piece.to_owned() }
        });
        Self {
            pointer: secrets::mask(&change.pointer).into_owned(),
            kind: change.kind.as_str(),
            message: secrets::mask(&pieces.collect::<String>()).into_owned(),
            witness: change.witness.as_ref().map(|witness| masked("", witness)),
            accepted_by: change.accepted_by.map(Side::as_str),
        }
    }

    fn place(&self) -> &str {
        if self.pointer.is_empty() { "(root)" } else { &self.pointer }
    }

    /// The side that accepts the witness, and the witness on one line.
    fn proof(&self) -> Option<(&'static str, String)> {
        Some((self.accepted_by?, serde_json::to_string(self.witness.as_ref()?).ok()?))
    }
}

fn masked_text(name: &str, text: &str) -> String {
    if secrets::is_literal_credential(name, text) {
        "*".repeat(text.chars().count())
    } else {
        secrets::mask(text).into_owned()
    }
}

fn masked(name: &str, value: &Value) -> Value {
    match value {
        Value::String(text) => Value::String(masked_text(name, text)),
        Value::Array(items) => Value::Array(items.iter().map(|item| masked(name, item)).collect()),
        Value::Object(entries) => Value::Object(
            entries
                .iter()
                .map(|(key, value)| (secrets::mask(key).into_owned(), masked(key, value)))
                .collect(),
        ),
        other => other.clone(),
    }
}

impl Diff {
    /// The report for a terminal: each change with its witness, then the verdict.
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        for change in self.changes().iter().map(ChangeV1::of) {
            out += &format!("{:<11} {}\n", change.kind, printable(change.place()));
            out += &format!("{:<11} {}\n", "", printable(&change.message));
            if let Some((side, witness)) = change.proof() {
                out += &format!("{:<11} only the {side} schema accepts {}\n", "", printable(&witness));
            }
            out.push('\n');
        }
        out + &format!("verdict: {} ({})\n", self.verdict(), self.tally())
    }

    /// The JSON report, version 1. `witness` and `acceptedBy` are null where there is no witness.
    pub fn to_json(&self) -> String {
        let changes = self.changes().iter().map(ChangeV1::of).collect();
        let report = ReportV1 { version: 1, verdict: self.verdict().as_str(), changes };
        let json = serde_json::to_string_pretty(&report).expect("every key is a string");
        // Invisible characters occur only inside strings, where their spelling is a JSON escape.
        json.lines().map(|line| printable(line).into_owned() + "\n").collect()
    }

    /// The report in GitHub's Markdown, for a pull request or a job summary.
    pub fn to_markdown(&self) -> String {
        let mut out = format!("**Schema verdict: {}** ({})\n", self.verdict(), self.tally());
        if !self.is_empty() {
            out += "\n| Kind | Where | Change | Witness |\n| --- | --- | --- | --- |\n";
        }
        for change in self.changes().iter().map(ChangeV1::of) {
            let proof = change.proof().map_or_else(String::new, |(side, witness)| {
                format!(
                    "<details><summary>only {side} accepts</summary>{}</details>",
                    markdown::code(&witness)
                )
            });
            let (place, message) = (markdown::code(change.place()), markdown::text(&change.message));
            out += &format!("| {} | {place} | {message} | {proof} |\n", change.kind);
        }
        out
    }

    /// Such as `3 changes: 1 breaking, 2 additive`.
    fn tally(&self) -> String {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for kind in self.changes().iter().map(|change| change.kind.as_str()) {
            match counts.iter_mut().find(|(counted, _)| *counted == kind) {
                Some((_, count)) => *count += 1,
                None => counts.push((kind, 1)),
            }
        }
        let kinds: Vec<_> = counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        match self.changes().len() {
            0 => "no changes".to_owned(),
            1 => format!("1 change: {}", kinds.join(", ")),
            total => format!("{total} changes: {}", kinds.join(", ")),
        }
    }
}
