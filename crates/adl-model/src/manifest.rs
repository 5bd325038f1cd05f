//! The whole document, and reading and writing it.

use std::str::FromStr;

use crate::support::object;
use crate::{Metadata, ReadError, Spec, Value};

/// The `apiVersion` of every manifest that this crate describes.
pub const API_VERSION: &str = "adl.inference-gateway.com/v1";

/// The `kind` of every manifest.
pub const KIND: &str = "Agent";

object! {
    /// An ADL manifest: one agent, with all that is needed to generate, run and deploy it.
    pub struct Manifest {
        /// The version of ADL that the file is written in.
        #[schema(extend("const" = API_VERSION))]
        pub api_version: String as "apiVersion" = API_VERSION,
        /// What the file describes. `Agent` is the only kind.
        #[schema(extend("const" = KIND))]
        pub kind: String = KIND,
        /// The agent's name, version and owner.
        pub metadata: Metadata,
        /// What the agent does and how it is built.
        pub spec: Spec,
    }
}

impl Manifest {
    /// Reads a manifest from YAML or JSON, in UTF-8 or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// If the input is not exactly one document, a required key is missing or a value has the
    /// wrong type. The error gives the line, the column and a JSON Pointer.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        adl_source::read(input.as_ref())
    }

    /// The manifest as an untyped tree.
    pub fn to_value(&self) -> Value {
        Value::from_serialize(self).expect("a manifest has only string keys and finite numbers")
    }

    /// The manifest as YAML. Key order survives; comments and anchors are not part of the model.
    pub fn to_yaml(&self) -> String {
        self.to_value().to_yaml()
    }

    /// The manifest as indented JSON.
    pub fn to_json(&self) -> String {
        self.to_value().to_json()
    }
}

impl FromStr for Manifest {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text)
    }
}
