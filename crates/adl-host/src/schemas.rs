//! Checks against the JSON Schemas of tools, forms and contracts. No reference is ever fetched.

use jsonschema::Validator;
use serde_json::Value;

use crate::machine::shorten;
use crate::{Error, ErrorKind};

pub(crate) fn compile(schema: &impl serde::Serialize) -> Result<Validator, Error> {
    let schema = serde_json::to_value(schema).unwrap_or_default();
    adl_schema::check_expansion(&schema)
        .map_err(|cause| ErrorKind::Invalid.because(format!("the schema is refused: {cause}")))?;
    let options = || jsonschema::options().offline();
    // MCP's default is 2020-12, and ADL's is Draft-07, where `items` may be a list.
    let compiled = options()
        .build(&schema)
        .or_else(|error| options().with_draft(jsonschema::Draft::Draft7).build(&schema).map_err(|_| error));
    compiled.map_err(|error| ErrorKind::Invalid.because(format!("not a JSON Schema: {error}")))
}

/// The first few, in one line.
pub(crate) fn faults(schema: &Validator, value: &Value) -> Option<String> {
    let describe = |error: jsonschema::ValidationError<'_>| {
        let (place, fault) = (error.instance_path().to_string(), shorten(error.to_string(), 400));
        if place.is_empty() { fault } else { format!("at {place}, {fault}") }
    };
    Some(schema.iter_errors(value).take(5).map(describe).collect::<Vec<_>>().join("; "))
        .filter(|text| !text.is_empty())
}
