//! A comparison as plain text, JSON and Markdown.

use std::fmt::{self, Write};

use adl_diagnostics::format::printable;
use adl_model::Value;
use serde::Serialize;

use super::change::safe;
use super::{Bump, ChangeKind, Diff};
use crate::markdown;
use crate::schema::Verdict;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonReport<'a> {
    version: u32,
    verdict: &'static str,
    passes: bool,
    old_version: Option<String>,
    new_version: Option<String>,
    bump_needed: &'static str,
    bump_made: Option<&'static str>,
    least_version: Option<String>,
    changes: Vec<JsonChange<'a>>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    pointer: &'a str,
    kind: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a Value>,
}

impl Diff {
    /// `equivalent` without changes, `breaking` with a breaking one, and otherwise `compatible`.
    pub fn verdict(&self) -> Verdict {
        match self.gravest() {
            None => Verdict::Equivalent,
            Some(ChangeKind::Breaking) => Verdict::Breaking,
            Some(_) => Verdict::Compatible,
        }
    }

    /// Plain text, as `Display` gives it.
    pub fn to_text(&self) -> String {
        self.to_string()
    }

    /// The JSON report, ending in a newline. Fields may be added without a new `version`.
    pub fn to_json(&self) -> String {
        let changes = self.changes.iter().map(|change| JsonChange {
            pointer: &change.pointer,
            kind: change.kind.as_str(),
            message: &change.message,
            witness: change.witness.as_ref(),
        });
        let [old_version, new_version] = self.shown_versions();
        let report = JsonReport {
            version: 1,
            verdict: self.verdict().as_str(),
            passes: self.passes(),
            old_version,
            new_version,
            bump_needed: self.needed().as_str(),
            bump_made: self.made().map(Bump::as_str),
            least_version: self.least_version().as_deref().map(safe),
            changes: changes.collect(),
        };
        let json = serde_json::to_string_pretty(&report).expect("the report has only string keys");
        // Invisible characters occur only inside strings, where `\uXXXX` is their escape.
        json.lines().map(|line| printable(line).into_owned() + "\n").collect()
    }

    /// The report as a comment for a pull request.
    pub fn to_markdown(&self) -> String {
        let outcome = if self.passes() { "Passes" } else { "Fails" };
        let mut page = format!("### Manifest changes: {}\n\n", self.verdict().as_str());
        let _ = writeln!(page, "**{outcome}.** {}", markdown::text(&self.conclusion()));
        if !self.changes.is_empty() {
            page += "\n| Kind | Where | Change |\n| --- | --- | --- |\n";
        }
        for change in &self.changes {
            let mut what = markdown::text(&change.message);
            if let Some(witness) = &change.witness {
                let _ = write!(what, "<br>No longer accepted: {}", markdown::code(&witness.to_string()));
            }
            let _ = writeln!(page, "| {} | {} | {what} |", change.kind, markdown::code(&change.pointer));
        }
        page
    }

    fn shown_versions(&self) -> [Option<String>; 2] {
        [&self.versions.old, &self.versions.new].map(|version| Some(safe(&version.as_ref()?.to_string())))
    }

    fn conclusion(&self) -> String {
        let needed = self.needed();
        let below_one = self.versions.is_below_one() && self.gravest() > Some(ChangeKind::Patch);
        let note = if below_one { " (below 1.0.0)" } else { "" };
        let need = match self.changes.len() {
            0 => "No changes.".to_owned(),
            1 => format!("1 change needs a {needed} bump{note}."),
            count => format!("{count} changes need a {needed} bump{note}."),
        };
        let ([Some(old), Some(new)], Some(least)) = (self.shown_versions(), self.least_version()) else {
            return format!("{need} `metadata.version` is not a version on both sides.");
        };
        let moved = match self.made() {
            None => format!("went backwards, from {old} to {new}"),
            Some(_) if old == new => format!("is still {old}"),
            Some(_) => format!("went from {old} to {new}"),
        };
        match (self.passes(), needed) {
            (true, Bump::None) => format!("{need} The version {moved}."),
            (true, _) => format!("{need} The version {moved}, which is enough."),
            (false, _) => {
                format!("{need} The version {moved}: set `metadata.version` to {} or later.", safe(&least))
            }
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for change in &self.changes {
            writeln!(f, "{:<8}  {}\n          at {}", change.kind, change.message, change.pointer)?;
            if let Some(witness) = &change.witness {
                writeln!(f, "          no longer accepted: {}", printable(&witness.to_string()))?;
            }
        }
        if !self.changes.is_empty() {
            writeln!(f)?;
        }
        writeln!(f, "{}", self.conclusion())
    }
}
