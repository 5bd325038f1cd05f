use std::fmt;

use adl_diagnostics::wording::{code, excerpt};
use adl_schema::Revision;
use adl_schema::rules::SCHEMA_VIOLATION;
use adl_source::{Node, ReadError, Source, Value};
use jsonschema::{Draft, Validator};

use super::graph::Draft7;
use super::{load, with_deep_stack};

/// A Draft-07 schema that is ready to be compared.
#[derive(Clone)]
pub struct Document {
    pub(super) schemas: Draft7,
    /// Of the schema as it was written, so that a witness doesn't rest on our reading of it.
    pub(super) validator: Validator,
}

impl Document {
    /// Reads a schema file, in JSON or YAML. One without `$schema` is taken as Draft-07.
    ///
    /// # Errors
    /// If it is no schema, is of another draft, or has a `$ref` that is remote, dangling or an
    /// endless loop.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let source = Source::parse(bytes);
        let root = source.document()?;
        if let Some(draft) = root.get("$schema").filter(|draft| !is_draft_7(draft.text())) {
            return Err(refuse(
                draft,
                format!("only Draft-07 schemas can be compared, not {}", code(draft.text())),
            ));
        }
        adl_schema::require_json_schema(root)?;
        Self::load(root)
    }

    /// Takes a schema that is already a value. Lines in an error refer to its [`Value::to_json`].
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn from_value(schema: &Value) -> Result<Self, ReadError> {
        Self::parse(schema.to_json())
    }

    /// A built-in revision of ADL's schema.
    pub fn builtin(revision: Revision) -> Self {
        Source::parse(revision.json())
            .document()
            .and_then(Self::load)
            .expect("the built-in schemas are Draft-07")
    }

    fn load(root: Node<'_>) -> Result<Self, ReadError> {
        let schemas = load::load(root)?;
        let mut json = serde_json::Value::from(&root.to_value());
        json.as_object_mut().map(|keywords| keywords.remove("$schema"));
        let validator = with_deep_stack(|| compile(&json)).map_err(|error| {
            refuse(root.at(error.instance_path().as_str()).unwrap_or(root), excerpt(&error.to_string()))
        })?;
        Ok(Self { schemas, validator })
    }
}

pub(super) fn compile(schema: &serde_json::Value) -> Result<Validator, jsonschema::ValidationError<'static>> {
    jsonschema::options().offline().with_draft(Draft::Draft7).should_validate_formats(true).build(schema)
}

pub(super) fn refuse(node: Node<'_>, message: impl Into<String>) -> ReadError {
    node.source().error(node.finding(&SCHEMA_VIOLATION, message))
}

fn is_draft_7(uri: &str) -> bool {
    uri.trim_end_matches('#')
        .split_once("://")
        .is_some_and(|(_, rest)| rest == "json-schema.org/draft-07/schema")
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").finish_non_exhaustive()
    }
}
