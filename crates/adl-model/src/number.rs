//! Whole numbers that are written back the way they were read.

use std::fmt;

use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Number;

/// What JSON Schema calls an integer: any number without a fraction, `5.0` and `1e30` included.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Integer(Number);

impl Integer {
    /// The value, or the nearest `i64` if it is beyond that range.
    pub fn get(&self) -> i64 {
        let saturated = || self.0.as_f64().unwrap_or_default() as i64;
        self.0.as_i64().unwrap_or_else(saturated)
    }
}

macro_rules! integer_from {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Integer {
            fn from(value: $ty) -> Self {
                Self(value.into())
            }
        }
    )*};
}
integer_from!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// Shows digits only, as an environment variable or a flag needs: `5.0` is `5`.
impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_f64() {
            // Adding zero turns `-0` into `0`.
            Some(float) if self.0.is_f64() => (float + 0.0).fmt(f),
            _ => self.0.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Whole { expected: "a whole number", range: f64::MIN..=f64::MAX })
    }
}

/// A TCP port. One that was read as `8080.0` is written as `8080.0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Port(Integer);

impl Port {
    /// The port number.
    pub fn get(&self) -> u16 {
        // Both ways of making a port keep it in range.
        self.0.get() as u16
    }
}

impl From<u16> for Port {
    fn from(port: u16) -> Self {
        Self(port.into())
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Port {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = Whole { expected: "a port number up to 65535", range: 0.0..=f64::from(u16::MAX) };
        deserializer.deserialize_any(visitor).map(Self)
    }
}

struct Whole {
    expected: &'static str,
    range: std::ops::RangeInclusive<f64>,
}

impl Whole {
    fn check<E: de::Error>(&self, number: Option<Number>, found: Unexpected) -> Result<Integer, E> {
        let fits = |value: f64| value.fract() == 0.0 && self.range.contains(&value);
        number
            .filter(|number| number.as_f64().is_some_and(fits))
            .map(Integer)
            .ok_or_else(|| E::invalid_value(found, self))
    }
}

impl de::Visitor<'_> for Whole {
    type Value = Integer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Integer, E> {
        self.check(Some(value.into()), Unexpected::Signed(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Integer, E> {
        self.check(Some(value.into()), Unexpected::Unsigned(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Integer, E> {
        self.check(Number::from_f64(value), Unexpected::Float(value))
    }

    // serde_yaml passes 128-bit integers where JSON readers pass a float.
    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Integer, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Integer, E> {
        self.visit_f64(value as f64)
    }
}

#[cfg(feature = "schemars")]
mod schema {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    impl JsonSchema for super::Integer {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            "Integer".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({"type": "integer"})
        }
    }

    impl JsonSchema for super::Port {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            "Port".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({"type": "integer", "minimum": 1, "maximum": u16::MAX})
        }
    }
}
