//! Where `endpoint` goes in a server's URL. This works on text, which may hold placeholders.

/// `url` with `endpoint` before its query, unless it has a path. A lone `/` is a path.
pub(crate) fn append(url: &str, endpoint: &str) -> String {
    let (base, query) = split_query(url);
    if has_path(base) {
        return url.to_owned();
    }
    let slash = if endpoint.starts_with('/') { "" } else { "/" };
    match query.strip_prefix('?').filter(|_| endpoint.contains('?')) {
        Some(parameters) => format!("{base}{slash}{endpoint}&{parameters}"),
        None => format!("{base}{slash}{endpoint}{query}"),
    }
}

/// Whether only a variable's value can tell if `url` has a path: `${BASE}`, `https://host${PATH}`.
pub(crate) fn depends_on_variable(url: &str) -> bool {
    let (base, _) = split_query(url);
    let follows_host = base.ends_with('}')
        && base.rsplit_once("${").is_some_and(|(head, _)| !head.ends_with(['/', ':', '.', '-', '@']));
    !has_path(base) && (base.starts_with("${") || follows_host)
}

fn split_query(url: &str) -> (&str, &str) {
    url.split_at(url.find(['?', '#']).unwrap_or(url.len()))
}

fn has_path(base: &str) -> bool {
    base.split_once("://").map_or(base, |(_, rest)| rest).contains('/')
}
