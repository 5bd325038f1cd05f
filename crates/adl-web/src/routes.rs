//! From a request to the code that answers it.

use std::io::Read;

use oxhttp::model::{Body, Request, Response, StatusCode};
use serde::de::DeserializeOwned;

use crate::access::{Access, is_same_origin};
use crate::reply::{self, Refusal};
use crate::{api, assets};

const MOST_BODY_MIB: u64 = 4;

pub(crate) fn answer(access: &Access, request: &mut Request<Body>) -> Response<Body> {
    admit(access, request).and_then(|()| route(access, request)).unwrap_or_else(Refusal::into_response)
}

fn header<'a>(request: &'a Request<Body>, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

fn admit(access: &Access, request: &Request<Body>) -> Result<(), Refusal> {
    let host = header(request, "host").unwrap_or_default();
    if !access.allows_host(host) {
        let message = format!("this server does not answer for `{host}`; allow the name with --allow-host");
        return Err(Refusal::new(StatusCode::FORBIDDEN, message));
    }
    if header(request, "origin").is_some_and(|origin| !is_same_origin(origin, host)) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "pages of another origin may not use this server"));
    }
    Ok(())
}

fn route(access: &Access, request: &mut Request<Body>) -> Result<Response<Body>, Refusal> {
    let path = request.uri().path().to_owned();
    let answer = match path.as_str() {
        "/api/v1/validate" => api::validate(&posted(request)?),
        "/api/v1/migrate" => api::migrate(posted(request)?)?,
        "/api/v1/fetch" => api::fetch(&posted(request)?, access.is_shared())?,
        "/api/v1/rules" => require_method(request, "GET").map(|()| api::rules())?,
        _ => {
            let missing = || Refusal::new(StatusCode::NOT_FOUND, format!("there is nothing at {path}"));
            let (media_type, text) = assets::find(&path).ok_or_else(missing)?;
            return require_method(request, "GET").map(|()| reply::content(media_type, text));
        }
    };
    Ok(reply::json(answer))
}

fn require_method(request: &Request<Body>, method: &str) -> Result<(), Refusal> {
    if request.method() == method {
        return Ok(());
    }
    Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes {method}")))
}

fn posted<T: DeserializeOwned>(request: &mut Request<Body>) -> Result<T, Refusal> {
    require_method(request, "POST")?;
    // A form on another site cannot send this type.
    let media_type = header(request, "content-type").and_then(|value| value.split(';').next());
    if !media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json")) {
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send Content-Type: application/json"));
    }
    let limit = MOST_BODY_MIB << 20;
    let mut body = Vec::new();
    let read = request.body_mut().take(limit + 1).read_to_end(&mut body);
    read.map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the request: {error}")))?;
    if body.len() as u64 > limit {
        let message = format!("the request is larger than {MOST_BODY_MIB} MiB; use the adl command instead");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    serde_json::from_slice(&body)
        .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the request: {error}")))
}
