use adl_diagnostics::wording::code;
use adl_diagnostics::{Fix, declare_rule};
use adl_model::parse_duration;
use adl_source::{Node, edit};

use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// An interval, timeout or time limit that is no duration.
    ///
    /// Durations are numbers with the units `ns`, `us`, `ms`, `s`, `m` and `h`, as in `1h30m`. There is
    /// no unit for days. For MCP it is a warning while MCP is off.
    ///
    /// ```yaml
    /// refreshInterval: 7d      # wrong
    /// refreshInterval: 168h    # right
    /// ```
    pub(crate) RULE = "invalid-duration", Error
}

const DURATIONS: &[&str] =
    &["refreshInterval", "dialTimeout", "callTimeout", "retryInterval", "retryMaxInterval"];

pub(crate) fn check(cx: &mut Context<'_>) {
    let of_mcp = cx.entries("/spec/agent/mcp").filter(|(key, _)| DURATIONS.contains(&key.text()));
    let is_limit = |key: Node<'_>| matches!(key.text(), "maxDuration" | "toolTimeout");
    for (key, value) in of_mcp.chain(cx.entries("/spec/x-host/limits").filter(|&(key, _)| is_limit(key))) {
        let severity = error_if(is_limit(key) || cx.is_on("/spec/agent/mcp/enabled"));
        let text = value.text();
        let help = match respell(text) {
            Some(respelt) => format!("write {}", code(&respelt)),
            None => "write a number and a unit, such as `500ms`, `30s` or `1h30m`".to_owned(),
        };
        let finding = || {
            value
                .finding(&RULE, format!("{} {} is no duration", key.text(), code(text)))
                .with_help(&help)
                .with_fix(fix(value))
        };
        if value.as_number().is_some() && text != "0" {
            // The schema would only ask for quotes, which is not enough.
            cx.report_instead(finding(), [value], &[]);
        } else if cx.sound_text(value).is_some_and(|text| {
            !text.is_empty() && (is_limit(key) || !text.contains("${")) && parse_duration(text).is_err()
        }) {
            cx.report(finding().with_severity(severity));
        }
    }
}

fn fix(value: Node<'_>) -> Option<Fix> {
    let text = value.text();
    let write =
        |new: &str| (format!("write {} for {}", code(new), code(text)), [edit::set(value.pointer(), new)]);
    if let Some(respelt) = respell(text) {
        let (description, edits) = write(&respelt);
        // A capital `M` may be a month.
        return Some(if text.ends_with('M') {
            Fix::guess(description, edits)
        } else {
            Fix::safe(description, edits)
        });
    }
    let seconds = Some(format!("{text}s"))
        .filter(|seconds| text.parse::<f64>().is_ok() && parse_duration(seconds).is_ok())?;
    let (description, edits) = write(&seconds);
    Some(Fix::guess(description + ", taking it for seconds", edits))
}

/// The same length of time in units that exist: `7d` as `168h`, `30 seconds` as `30s`.
fn respell(text: &str) -> Option<String> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut respelt = String::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let (factor, unit) = match &*unit.trim().to_lowercase() {
            "w" | "week" | "weeks" => (168.0, "h"),
            "d" | "day" | "days" => (24.0, "h"),
            "h" | "hr" | "hrs" | "hour" | "hours" => (1.0, "h"),
            "m" | "min" | "mins" | "minute" | "minutes" => (1.0, "m"),
            "s" | "sec" | "secs" | "second" | "seconds" => (1.0, "s"),
            "ms" | "msec" | "millis" | "milliseconds" => (1.0, "ms"),
            _ => return None,
        };
        respelt.push_str(&format!("{}{unit}", number.parse::<f64>().ok()? * factor));
        rest = tail;
    }
    parse_duration(&respelt).is_ok().then_some(respelt)
}
