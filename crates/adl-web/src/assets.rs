//! The page's files, embedded at build time.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "api.js",
    "dom.js",
    "editor.css",
    "editor.js",
    "files.js",
    "findings.js",
    "format.js",
    "guide.js",
    "highlight.js",
    "icon.svg",
    "index.html",
    "layout.css",
    "main.js",
    "messages.js",
    "migration.js",
    "preview.js",
    "results.css",
    "samples/agent.yaml",
    "samples/legacy.json",
    "samples/mistakes.json",
    "samples/valid.json",
    "tabs.js",
    "theme.css",
    "theme.js",
];

/// The media type and text of the file at a URL's path.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "json" => "application/json",
        _ => "text/plain; charset=utf-8",
    };
    Some((media_type, text))
}
