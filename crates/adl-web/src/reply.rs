//! Responses, and the headers that each one carries.

use oxhttp::model::{Body, HeaderValue, Response, StatusCode};
use serde_json::{Value, json};

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
    // An idle connection would hold one of the server's few threads.
    ("connection", "close"),
];

/// Why a request was not served.
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    pub(crate) message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn into_response(self) -> Response<Body> {
        let mut response = json(json!({"error": adl_diagnostics::secrets::mask(&self.message)}));
        *response.status_mut() = self.status;
        response
    }
}

pub(crate) fn content(media_type: &'static str, body: impl Into<Body>) -> Response<Body> {
    let mut response = Response::new(body.into());
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// An object of the API, stamped with its version.
pub(crate) fn json(mut object: Value) -> Response<Body> {
    object["version"] = 1.into();
    content("application/json", object.to_string())
}
