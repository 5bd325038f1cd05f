//! Each message's fields as data, made by the macro that makes its type.
//! The rules, the migration and the signing payload all walk a card by it.

use adl_source::{Map, Value};

/// How the A2A definition marks a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Must be set; a list needs an item.
    Required,
    /// Set to its default differs from absent.
    Explicit,
    /// Its default equals absence.
    Implicit,
    /// One of the message's alternatives, of which exactly one is set.
    OneOf,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Type {
    Text,
    Bool,
    /// Any JSON value.
    Free,
    List(&'static Type),
    /// An object whose keys are data.
    Map(&'static Type),
    Message(&'static Message),
}

#[derive(Debug)]
pub(crate) struct Field {
    /// In JSON.
    pub(crate) name: &'static str,
    /// In the proto file, which ProtoJSON readers take too.
    pub(crate) proto_name: &'static str,
    pub(crate) presence: Presence,
    pub(crate) kind: Type,
    pub(crate) doc: &'static str,
}

#[derive(Debug)]
pub(crate) struct Message {
    pub(crate) name: &'static str,
    pub(crate) fields: &'static [Field],
}

impl Message {
    /// By either of its names.
    pub(crate) fn field(&self, key: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == key || field.proto_name == key)
    }
}

pub(crate) trait Described {
    const TYPE: Type;

    fn is_absent(&self) -> bool {
        false
    }
}

impl Described for String {
    const TYPE: Type = Type::Text;
}

impl Described for bool {
    const TYPE: Type = Type::Bool;
}

impl Described for Value {
    const TYPE: Type = Type::Free;
}

impl<T: Described> Described for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);
}

impl<T: Described> Described for Map<T> {
    const TYPE: Type = Type::Map(&T::TYPE);
}

impl<T: Described> Described for Option<T> {
    const TYPE: Type = T::TYPE;

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

macro_rules! message {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $(#[schemars($($schemars:tt)+)])? $presence:ident $field:ident: $type:ty as $json:literal,)+
    }) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $doc])+
                #[serde(rename = $json, skip_serializing_if = "crate::layout::Described::is_absent")]
                $(#[cfg_attr(feature = "schemars", schemars($($schemars)+))])?
                pub $field: $type,
            )+
            /// Members that A2A v1.0 doesn't define. They are kept, and written back.
            #[serde(flatten)]
            #[cfg_attr(feature = "schemars", schemars(skip))]
            pub extra: adl_source::Map,
        }

        impl $name {
            pub(crate) const MESSAGE: &crate::layout::Message = &crate::layout::Message {
                name: stringify!($name),
                fields: &[$(crate::layout::Field {
                    name: $json,
                    proto_name: stringify!($field),
                    presence: crate::layout::Presence::$presence,
                    kind: <$type as crate::layout::Described>::TYPE,
                    doc: concat!($($doc),+),
                }),+],
            };
        }

        impl crate::layout::Described for $name {
            const TYPE: crate::layout::Type = crate::layout::Type::Message(Self::MESSAGE);
        }
    };
}

pub(crate) use message;
