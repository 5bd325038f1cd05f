//! What the schemas say of each field. Their descriptions are the types' doc comments.

use std::sync::LazyLock;

use adl_model::{BashConfig, Builtin, EditConfig, FetchConfig, ReadConfig, WriteConfig};
use adl_validate::Revision;
use schemars::schema_for;
use serde_json::{Value, json};

use crate::document::Kind;
use crate::sketch::ITEM;

static MANIFEST: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(Revision::Current.json()).unwrap_or_default());
static CARD: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&adl_a2a_card::schema::generate()).unwrap_or_default());

static BUILTINS: LazyLock<Value> = LazyLock::new(|| {
    json!({
        Builtin::Read.id(): schema_for!(ReadConfig),
        Builtin::Bash.id(): schema_for!(BashConfig),
        Builtin::Write.id(): schema_for!(WriteConfig),
        Builtin::Edit.id(): schema_for!(EditConfig),
        Builtin::Fetch.id(): schema_for!(FetchConfig),
    })
});
/// The keywords that a tool's arguments mostly need.
static JSON_SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    json!({"type": "object", "properties": {
        "type": {"type": "string", "enum": ["object", "string", "integer", "number", "boolean", "array", "null"]},
        "description": {"type": "string"},
        "properties": {"type": "object", "additionalProperties": {"$ref": "#"}},
        "required": {"type": "array"},
        "additionalProperties": {"type": "boolean"},
        "items": {"$ref": "#"},
        "enum": {"type": "array"},
        "default": {},
        "minimum": {"type": "number"},
        "maximum": {"type": "number"},
        "pattern": {"type": "string"},
    }})
});

#[derive(Clone, Copy)]
pub(crate) struct Field {
    root: &'static Value,
    schema: &'static Value,
    pub(crate) is_required: bool,
}

impl Field {
    pub(crate) fn at(kind: Kind, path: &[&str]) -> Option<Self> {
        Self::find(kind, path, false)
    }

    pub(crate) fn keys_at(kind: Kind, path: &[&str]) -> impl Iterator<Item = (&'static str, Self)> + use<> {
        Self::find(kind, path, true).into_iter().flat_map(Self::keys)
    }

    fn find(kind: Kind, path: &[&str], wants_members: bool) -> Option<Self> {
        let (root, path) = match (kind, path) {
            (Kind::Card, _) => (&*CARD, path),
            // To the manifest's schema, these are free-form.
            (_, ["spec", "config", "tools", id, rest @ ..]) => (BUILTINS.get(id)?, rest),
            (
                _,
                ["spec", "tools", ITEM, "schema", rest @ ..]
                | ["spec", "x-host", "contract", "input" | "output", rest @ ..],
            ) if !rest.is_empty() || wants_members => (&*JSON_SCHEMA, rest),
            _ => (&*MANIFEST, path),
        };
        path.iter().try_fold(Self { root, schema: root, is_required: false }, |field, step| field.child(step))
    }

    /// From the field itself, or else from the type that it refers to.
    fn keyword(self, name: &str) -> Option<&'static Value> {
        let referred = || self.root.pointer(self.schema.get("$ref")?.as_str()?.strip_prefix('#')?);
        self.schema.get(name).or_else(|| referred()?.get(name))
    }

    fn child(self, step: &str) -> Option<Self> {
        let schema = match step {
            ITEM => self.keyword("items"),
            key => self
                .keyword("properties")
                .and_then(|all| all.get(key).or_else(|| self.by_protobuf_name(all, key)))
                .or(self.keyword("additionalProperties")),
        };
        let required = self.keyword("required").and_then(Value::as_array);
        let is_required = required.is_some_and(|keys| keys.iter().any(|key| key == step));
        Some(Self { schema: schema.filter(|schema| schema.is_object())?, is_required, ..self })
    }

    /// A card may spell `supportedInterfaces` as `supported_interfaces`.
    fn by_protobuf_name(self, properties: &'static Value, key: &str) -> Option<&'static Value> {
        (key.contains('_') && std::ptr::eq(self.root, &*CARD)).then_some(())?;
        let letters = key.replace('_', "");
        properties
            .as_object()?
            .iter()
            .find(|(name, _)| name.to_lowercase() == letters)
            .map(|(_, field)| field)
    }

    fn keys(self) -> impl Iterator<Item = (&'static str, Self)> {
        let properties = self.keyword("properties").and_then(Value::as_object).into_iter().flatten();
        properties.filter_map(move |(key, _)| Some((key.as_str(), self.child(key)?)))
    }

    /// The values that it can have, where they are few.
    pub(crate) fn values(self) -> Vec<Value> {
        match (self.keyword("enum"), self.keyword("const")) {
            (Some(Value::Array(values)), _) => values.iter().filter(|value| *value != "").cloned().collect(),
            (_, Some(value)) => vec![value.clone()],
            _ if self.kind() == "boolean" => vec![true.into(), false.into()],
            _ => Vec::new(),
        }
    }

    /// Its JSON Schema type.
    pub(crate) fn kind(self) -> &'static str {
        self.keyword("type").and_then(|kind| kind.get(0).unwrap_or(kind).as_str()).unwrap_or("any")
    }

    /// As in `string, required`.
    pub(crate) fn summary(self) -> String {
        format!("{}{}", self.kind(), if self.is_required { ", required" } else { "" })
    }

    /// Markdown: the description, the values and the default.
    pub(crate) fn manual(self) -> String {
        let code = |value: &Value| match value.as_str().filter(|text| !text.is_empty()) {
            Some(text) => format!("`{text}`"),
            None => format!("`{value}`"),
        };
        let values: Vec<_> = self.values().iter().filter(|value| !value.is_boolean()).map(code).collect();
        let paragraphs = [
            self.keyword("description").and_then(Value::as_str).map(str::to_owned),
            (!values.is_empty()).then(|| format!("Values: {}", values.join(", "))),
            self.keyword("default").map(|value| format!("Default: {}", code(value))),
        ];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }
}
