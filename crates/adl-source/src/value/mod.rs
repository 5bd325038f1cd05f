//! A JSON value whose objects keep their order.

mod de;
mod ser;
mod yaml;

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub use serde_json::Number;

pub(crate) use self::yaml::{double_quoted, float};
use crate::{DataError, Kind};

/// A mapping that keeps its order. Order plays no part in `==`.
pub type Map<V = Value> = indexmap::IndexMap<String, V>;

/// Any JSON value. Unlike `serde_json::Value`, its objects keep their order whatever features are on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number. `1` and `1.0` differ.
    Number(Number),
    /// Text.
    String(String),
    /// A list.
    Array(Vec<Value>),
    /// A mapping.
    Object(Map),
}

impl Value {
    /// Converts anything that serializes as JSON.
    ///
    /// # Errors
    /// Where `value` has no JSON form, such as a map with lists for keys.
    pub fn from_serialize<T: Serialize + ?Sized>(value: &T) -> Result<Self, DataError> {
        // serde_yaml's value keeps the order of maps, which serde_json's does not.
        let ordered =
            serde_yaml::with::singleton_map_recursive::serialize(&value, serde_yaml::value::Serializer);
        ordered.and_then(serde_yaml::from_value).map_err(DataError::new)
    }

    /// Reads it into `T`.
    ///
    /// # Errors
    /// Where it doesn't fit `T`, with the pointer of the value at fault.
    pub fn to_type<T: DeserializeOwned>(&self) -> Result<T, DataError> {
        T::deserialize(self)
    }

    /// Block YAML that means the same to YAML 1.1 and 1.2 readers.
    pub fn to_yaml(&self) -> String {
        yaml::write(self)
    }

    /// Indented JSON, ending in a newline.
    pub fn to_json(&self) -> String {
        format!("{self:#}\n")
    }

    /// The mapping, to change, if it is one.
    pub fn as_object_mut(&mut self) -> Option<&mut Map> {
        if let Self::Object(map) = self { Some(map) } else { None }
    }

    /// The list, to change, if it is one.
    pub fn as_array_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// Its JSON type.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Null,
            Self::Bool(_) => Kind::Bool,
            Self::Number(_) => Kind::Number,
            Self::String(_) => Kind::String,
            Self::Array(_) => Kind::List,
            Self::Object(_) => Kind::Map,
        }
    }

    /// An object's value for `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_object()?.get(key)
    }

    /// The value at a JSON Pointer below this one.
    pub fn at(&self, pointer: &str) -> Option<&Self> {
        adl_diagnostics::Pointer::parse(pointer)?.segments().try_fold(self, |value, segment| match value {
            Self::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ => value.get(&segment),
        })
    }

    /// Whether it is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<&Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The list, if it is one.
    pub fn as_array(&self) -> Option<&Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The mapping, if it is one.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(map) = self { Some(map) } else { None }
    }
}

/// JSON on one line; with `{:#}`, indented.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json =
            if f.alternate() { serde_json::to_string_pretty(self) } else { serde_json::to_string(self) };
        f.write_str(&json.map_err(|_| fmt::Error)?)
    }
}

macro_rules! convert {
    ($variant:ident: $($from:ty),+) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

convert!(Bool: bool);
convert!(Number: Number, u8, u16, u32, u64, usize, i8, i16, i32, i64);
convert!(String: &str, String);
convert!(Array: Vec<Value>);
convert!(Object: Map);

/// Infinity and NaN, which JSON lacks, become `null`.
impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Number::from_f64(value).map_or(Self::Null, Self::Number)
    }
}

impl From<serde_json::Value> for Value {
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match value {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(value),
            Json::Number(number) => Self::Number(number),
            Json::String(text) => Self::String(text),
            Json::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
            Json::Object(map) => {
                Self::Object(map.into_iter().map(|(key, value)| (key, value.into())).collect())
            }
        }
    }
}

impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(number.clone()),
            Value::String(text) => Self::String(text.clone()),
            Value::Array(items) => items.iter().map(Self::from).collect(),
            Value::Object(map) => map.iter().map(|(key, value)| (key.clone(), Self::from(value))).collect(),
        }
    }
}
