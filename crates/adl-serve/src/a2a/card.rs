//! The card, which claims what is served and no more.

use adl_a2a_card::manifest::{GenerateOptions, generate};
use adl_model::Manifest;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::access::Gate;

pub(crate) struct Card(Value);

impl Card {
    /// `own_tools` are the ids of those that are bound and not denied.
    pub(crate) fn new(manifest: &Manifest, own_tools: &[String], gate: &Gate) -> Self {
        let mut manifest = manifest.clone();
        manifest.spec.tools.iter_mut().for_each(|tools| tools.retain(|tool| own_tools.contains(&tool.id)));
        let mut card = json!(generate(&manifest, &GenerateOptions::default()).card);
        card["capabilities"] =
            json!({"streaming": manifest.spec.capabilities.streaming, "pushNotifications": false});
        for modes in ["defaultInputModes", "defaultOutputModes"] {
            card[modes] = json!(["text/plain", "application/json"]);
        }
        (card["securitySchemes"], card["securityRequirements"]) = gate.declare();
        if let Some(fields) = card.as_object_mut() {
            fields.retain(|_, value| *value != json!({}) && *value != json!([]));
        }
        Self(card)
    }

    pub(crate) fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_default()
    }

    pub(crate) fn offers_streams(&self) -> bool {
        self.0["capabilities"]["streaming"] == true
    }

    pub(crate) fn respond(&self, url: &str, request: &HeaderMap) -> Response {
        let mut card = self.0.clone();
        let interface = |binding| json!({"url": url, "protocolBinding": binding, "protocolVersion": "1.0"});
        card["supportedInterfaces"] = json!([interface("JSONRPC"), interface("HTTP+JSON")]);
        let body = card.to_string();
        let tag = format!("\"{:.32x}\"", Sha256::digest(&body));
        let known =
            request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok()).unwrap_or_default();
        let is_known =
            known.split(',').any(|each| each.trim().trim_start_matches("W/") == tag || each == "*");
        let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "public, max-age=300".to_owned())];
        if is_known {
            (StatusCode::NOT_MODIFIED, caching).into_response()
        } else {
            (caching, [(header::CONTENT_TYPE, "application/json")], body).into_response()
        }
    }
}
