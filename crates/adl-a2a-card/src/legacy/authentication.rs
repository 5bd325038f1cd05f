//! The `authentication` of 0.1, which has no official mapping.

use adl_source::{Map, Value};

use super::{items, object, text};

/// What can be said in v1.0 without inventing anything.
#[derive(Default)]
pub(crate) struct Translation {
    pub(crate) schemes: Map,
    /// Whether callers may also stay anonymous.
    pub(crate) is_optional: bool,
    /// The schemes for which the card lacks the details.
    pub(crate) lacking: Vec<String>,
}

pub(crate) fn translate(authentication: &Value) -> Translation {
    let listed = items(authentication, "schemes").iter().filter_map(Value::as_str);
    let names: Vec<&str> =
        listed.chain(text(authentication, "type")).chain(authentication.as_str()).collect();
    // `credentials` is a string that often holds JSON.
    let details: Value =
        text(authentication, "credentials").and_then(|json| adl_source::read(json).ok()).unwrap_or_default();
    let detail =
        |keys: &[&str]| keys.iter().find_map(|key| text(&details, key).or_else(|| text(authentication, key)));

    let mut translation = Translation {
        is_optional: authentication.get("required") == Some(&false.into()),
        ..Translation::default()
    };
    if names.is_empty()
        && !translation.is_optional
        && authentication.as_object().is_some_and(|members| members.keys().any(|key| key != "schemes"))
    {
        translation.lacking.push("an unnamed scheme".to_owned());
    }
    for name in names {
        let http =
            |scheme: &str| Some(object([("httpAuthSecurityScheme", object([("scheme", scheme.into())]))]));
        let (key, scheme) = match &*name.to_lowercase().replace(['-', '_'], "") {
            "none" | "public" => {
                translation.is_optional = true;
                continue;
            }
            "bearer" => ("bearer", http("Bearer")),
            "basic" => ("basic", http("Basic")),
            "apikey" => (
                "apiKey",
                api_key(
                    detail(&["in", "location"]),
                    detail(&["name"]),
                    detail(&["header", "headerName", "apiKeyHeader"]),
                ),
            ),
            "oauth2" => {
                ("oauth2", oauth(detail(&["authorizationUrl"]), detail(&["tokenUrl"]), details.get("scopes")))
            }
            _ => (name, None),
        };
        match scheme {
            Some(scheme) => drop(translation.schemes.insert(key.to_owned(), scheme)),
            None => translation.lacking.push(name.to_owned()),
        }
    }
    translation
}

fn api_key(location: Option<&str>, name: Option<&str>, header: Option<&str>) -> Option<Value> {
    let (location, name) = location.zip(name).or(Some("header").zip(header))?;
    Some(object([("apiKeySecurityScheme", object([("location", location.into()), ("name", name.into())]))]))
}

/// Only the authorization code flow has both URLs. A token URL alone could be one of several flows.
fn oauth(authorization_url: Option<&str>, token_url: Option<&str>, scopes: Option<&Value>) -> Option<Value> {
    let scopes = match scopes {
        None => Map::new(),
        Some(Value::Array(names)) => {
            names.iter().map(|name| Some((name.as_str()?.to_owned(), "".into()))).collect::<Option<_>>()?
        }
        Some(described) => described.as_object()?.clone(),
    };
    let flow = object([
        ("authorizationUrl", authorization_url?.into()),
        ("tokenUrl", token_url?.into()),
        ("scopes", scopes.into()),
    ]);
    Some(object([("oauth2SecurityScheme", object([("flows", object([("authorizationCode", flow)]))]))]))
}
