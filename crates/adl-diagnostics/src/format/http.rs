//! Documents that were fetched, and what HTTP said about them.

use std::fmt::Write;

use annotate_snippets::renderer::Style;
use serde::{Serialize, Serializer};

use super::Renderer;
use super::text::printable;

/// How a document was served. It is written as given, so mask any credentials first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Http {
    /// The last response's status, if there was one.
    pub status: Option<u16>,
    /// Where each redirect pointed.
    pub redirects: Vec<String>,
    /// The headers worth showing, with lower-case names.
    #[serde(serialize_with = "as_map")]
    pub headers: Vec<(String, String)>,
    /// Whether the body is JSON, if one was read.
    pub parses: Option<bool>,
    /// Whether it agrees with the copy at its other location, if there is one.
    pub agrees: Option<bool>,
    /// Why no complete answer came.
    pub error: Option<String>,
}

fn as_map<S: Serializer>(headers: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(headers.iter().map(|(name, value)| (name, value)))
}

/// The block that opens a location in the human format.
pub(super) fn describe(renderer: &Renderer, url: &str, http: &Http) -> String {
    let bold = if renderer.color { Style::new().bold() } else { Style::new() };
    let mut text = format!("{bold}GET {}{bold:#}\n", printable(url));
    let mut row = |label: &str, value: &str| {
        let _ = writeln!(text, "  {label:14}{}", printable(value));
    };
    let headers = |wanted: fn(&str) -> bool| {
        let chosen = http.headers.iter().filter(|(name, _)| wanted(name));
        let lines: Vec<String> = chosen.map(|(name, value)| format!("{name}: {value}")).collect();
        if lines.is_empty() { "none".to_owned() } else { lines.join("; ") }
    };
    let yes_or_no = |answer| if answer { "yes" } else { "no" };

    http.redirects.iter().for_each(|to| row("redirect", to));
    row("status", &http.status.map_or("no answer".to_owned(), |status| status.to_string()));
    if let Some(parses) = http.parses {
        let content_type = http.headers.iter().find(|(name, _)| name == "content-type");
        row("content type", content_type.map_or("none", |(_, value)| value));
        row("caching", &headers(|name| name != "content-type" && !name.starts_with("access-control-")));
        row("CORS", &headers(|name| name.starts_with("access-control-")));
        row("parses", yes_or_no(parses));
    }
    http.agrees.iter().for_each(|&agrees| row("both agree", yes_or_no(agrees)));
    http.error.iter().for_each(|error| row("failed", error));
    text + "\n"
}
