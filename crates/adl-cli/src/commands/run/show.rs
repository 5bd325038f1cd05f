//! A run's report, in words.

use std::fmt::Write;

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;
use adl_host::{Pending, PendingKind, Report, Status};
use serde_json::Value;

use super::StoreArg;
use crate::commands::format::Format;

/// One line of at most `most` characters.
pub(super) fn brief(text: &str, most: usize) -> String {
    let line = secrets::mask(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let cut = line.char_indices().nth(most).map(|(end, _)| format!("{}…", &line[..end]));
    printable(&cut.unwrap_or(line)).into_owned()
}

/// What `adl run` prints: the answer alone, if there is one.
pub(super) fn result(report: &Report, format: Format, store: &StoreArg) -> String {
    if format == Format::Human && report.status == Status::Completed {
        output(&report.output)
    } else {
        whole(report, format, store)
    }
}

pub(super) fn whole(report: &Report, format: Format, store: &StoreArg) -> String {
    if format == Format::Json {
        return serde_json::to_string_pretty(report).unwrap_or_default() + "\n";
    }
    let safe = |text: &str| printable(&secrets::mask(text)).into_owned();
    let reason = report.reason.as_ref().map(|reason| format!(": {}", safe(reason))).unwrap_or_default();
    let mut text = format!("Run {} of {} is {}{reason}\n", report.id, safe(&report.agent), report.status);
    let used = &report.consumed;
    let _ = writeln!(
        text,
        "Turns: {}. Tokens: {}. Working time: {:.1} s.",
        used.iterations,
        used.tokens,
        used.milliseconds as f64 / 1000.0
    );
    for incident in &report.incidents {
        let _ = writeln!(text, "Lost: {} of {}", incident.kind, safe(&incident.tool));
    }
    if !report.output.is_null() {
        text += &format!("\n{}", output(&report.output));
    }
    let resume = format!("adl resume {}{}", report.id, store.as_flag());
    for item in &report.pending {
        let _ = writeln!(text, "\n{} ({}): {}", item.id, safe(&item.tool), safe(&item.message));
        text.extend(item.url.iter().map(|url| format!("  Open {}\n", printable(url))));
        text.extend(item.schema.iter().map(|form| format!("  Form: {}\n", printable(&form.to_string()))));
        text.extend(flags(item).iter().map(|flag| format!("  {resume} {flag}\n")));
    }
    let needs_reply = report.pending.iter().any(|item| item.kind != PendingKind::Task);
    match report.status {
        Status::Paused if !needs_reply => text + &format!("\nTo go on: {resume}\n"),
        Status::Failed if report.resumable => text + &format!("\nTo try again: {resume}\n"),
        Status::Stopped if report.resumable => {
            text + &format!("\nTo go on, raise the limit in the manifest: {resume} --manifest FILE\n")
        }
        _ => text,
    }
}

fn flags(item: &Pending) -> Vec<String> {
    let id = &item.id;
    match item.kind {
        PendingKind::Task => Vec::new(),
        PendingKind::Input if item.schema.is_some() => {
            vec![format!("--answer '{id}={{…}}'"), format!("--deny {id}")]
        }
        _ => vec![format!("--approve {id}"), format!("--deny {id}")],
    }
}

/// A model's text could otherwise steer the terminal.
fn output(output: &Value) -> String {
    let text = output.as_str().map_or_else(|| format!("{output:#}"), str::to_owned);
    let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    let shown = text
        .replace("\r\n", "\n")
        .chars()
        .map(|c| if is_control(c) { c.escape_default().collect() } else { c.to_string() })
        .collect::<String>();
    shown.trim_end_matches('\n').to_owned() + "\n"
}

impl StoreArg {
    /// For a command line to copy.
    fn as_flag(&self) -> String {
        let Some(store) = self.store.as_ref().map(|store| store.to_string_lossy()) else {
            return String::new();
        };
        // Its password may be in any form.
        if store.contains("://") {
            return " --store URL".to_owned();
        }
        let is_plain = store.chars().all(|c| c.is_ascii_alphanumeric() || "._/:@-".contains(c));
        let store = printable(&secrets::mask(&store)).into_owned();
        if is_plain {
            format!(" --store {store}")
        } else {
            format!(" --store '{}'", store.replace('\'', r"'\''"))
        }
    }
}
