//! The tool `fetch`. Each redirect is checked as the first address was.

use std::collections::BTreeMap;
use std::io::{self, Error};
use std::path::{Path, PathBuf};
use std::time::Instant;

use adl_guards::addresses::{is_internal, is_listed};
use adl_model::FetchConfig;
use reqwest::{Client, Method, Response, Url};
use serde_json::{Value, json};

use super::{files, text};
use crate::http;

const MOST_REDIRECTS: usize = 10;

pub(super) async fn fetch(settings: &FetchConfig, arguments: &Value, folder: &Path) -> io::Result<Value> {
    let method = match &*text(arguments, "method").to_uppercase() {
        "GET" | "" => Method::GET,
        "HEAD" => Method::HEAD,
        _ => return Err(Error::other("only GET and HEAD are allowed")),
    };
    let name = Some(text(arguments, "save_path")).filter(|name| !name.is_empty());
    let destination = name.map(|name| destination(settings, name, &method, folder)).transpose()?;
    let (started, most) = (Instant::now(), settings.max_bytes() as usize);
    let mut response = follow(settings, &method, arguments).await?;
    let mut body =
        http::read_up_to(&mut response, most).await.map_err(|error| Error::other(http::describe(error)))?;
    let headers: BTreeMap<_, _> = response
        .headers()
        .iter()
        .map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes())))
        .collect();
    let mut result = json!({"url": response.url().as_str(), "method": method.as_str(), "status_code": response.status().as_u16(),
        "duration_ms": started.elapsed().as_millis(), "headers": headers, "truncated": body.len() > most});
    body.truncate(most);
    let members = match destination {
        Some(path) => files::save(&path, &body)
            .await
            .map(|()| [("saved_to", path.to_string_lossy().into()), ("bytes_written", body.len().into())])?,
        None => [("body", String::from_utf8_lossy(&body).into()), ("bytes_read", body.len().into())],
    };
    members.into_iter().for_each(|(key, value)| result[key] = value);
    Ok(result)
}

fn destination(settings: &FetchConfig, name: &str, method: &Method, folder: &Path) -> io::Result<PathBuf> {
    if !settings.allow_downloads() {
        return Err(Error::other("downloads are not allowed"));
    } else if method != Method::GET || Path::new(name).is_absolute() {
        return Err(Error::other("save_path must be relative, and needs GET"));
    }
    let downloads = settings
        .download_dir
        .as_ref()
        .filter(|path| !path.is_empty())
        .map_or_else(std::env::temp_dir, |path| folder.join(path));
    files::confine(name, &[".".to_owned()], &downloads)
}

async fn follow(settings: &FetchConfig, method: &Method, arguments: &Value) -> io::Result<Response> {
    let first =
        Url::parse(text(arguments, "url")).map_err(|error| Error::other(format!("invalid URL: {error}")))?;
    let mut url = first.clone();
    for _ in 0..=MOST_REDIRECTS {
        let mut request = pinned_client(settings, &url).await?.request(method.clone(), url.clone());
        for (name, value) in
            arguments["headers"].as_object().filter(|_| url.origin() == first.origin()).into_iter().flatten()
        {
            if name.eq_ignore_ascii_case("host") {
                return Err(Error::other("the Host header is not allowed"));
            }
            request = request.header(name, value.as_str().unwrap_or_default());
        }
        let response = request.send().await.map_err(|error| Error::other(http::describe(error)))?;
        let next = response.headers().get("location").filter(|_| response.status().is_redirection());
        let Some(next) = next.and_then(|next| url.join(next.to_str().ok()?).ok()) else {
            return Ok(response);
        };
        url = next;
    }
    Err(Error::other("too many redirects"))
}

/// It connects to the addresses that were checked, so a second lookup can't differ.
async fn pinned_client(settings: &FetchConfig, url: &Url) -> io::Result<Client> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::other("only http and https are allowed"));
    } else if !is_listed(host, settings.allowed_domains()) {
        return Err(Error::other(format!("the domain {host} is not allowed")));
    }
    let addresses: Vec<_> =
        tokio::net::lookup_host((host, url.port_or_known_default().unwrap_or_default())).await?.collect();
    if !settings.allow_internal() && addresses.iter().any(|address| is_internal(address.ip())) {
        return Err(Error::other(format!("{host} has an internal address, which is not allowed")));
    }
    http::client(|client| {
        client.no_proxy().redirect(reqwest::redirect::Policy::none()).resolve_to_addrs(host, &addresses)
    })
    .map_err(Error::other)
}
