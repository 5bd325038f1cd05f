//! The macro that declares an object of the manifest.

/// Declares a struct that is read and written without loss.
///
/// serde's derives can neither remember key order nor keep unknown keys without `flatten`, whose
/// buffering loses error positions. So this adds an `extra` field and implements both traits,
/// along with `new` (or `Default`, if no field is required) and `JsonSchema`.
///
/// A field is `pub name: Type`, then `as "key"` if the key differs from the name, then `= value` if
/// `new` should fill it in. It is required unless its type is an `Option`. After its doc comment
/// it may have, in this order:
///
/// - `#[added("v0.28.0")]`: v0.25.0 lacks the field. There it is an unknown key that may hold
///   anything, so a value of another type is kept in `extra`.
/// - `#[removed("v0.28.0")]`, or `#[removed("v0.28.0", was_required = true)]`.
/// - `#[schema(...)]`: the arguments of a `#[schemars(...)]` attribute. Structs take this too.
macro_rules! object {
    ($(#[$($attr:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        object!(@sort [$(#[$($attr)*])* $name] [] [] [] [] [] $($fields)*);
    };

    // Sorts fields into five lists: all, required, optional, `new`'s arguments, `new`'s presets.
    (@sort $head:tt [$($all:tt)*] $required:tt [$($optional:tt)*] $args:tt [$($presets:tt)*]
        $(#[$($attr:tt)*])* pub $field:ident: Option<$ty:ty> $(as $key:literal)?, $($rest:tt)*
    ) => {
        object!(@sort $head [$($all)* { $(#[$($attr)*])* $field: Option<$ty>, $($key)? }]
            $required [$($optional)* { $field $($key)? }]
            $args [$($presets)* $field: None,] $($rest)*);
    };
    (@sort $head:tt [$($all:tt)*] [$($required:tt)*] $optional:tt [$($args:tt)*] $presets:tt
        $(#[$($attr:tt)*])* pub $field:ident: $ty:ty $(as $key:literal)?, $($rest:tt)*
    ) => {
        object!(@sort $head [$($all)* { $(#[$($attr)*])* $field: $ty, $($key)? }]
            [$($required)* { $field $($key)? }] $optional
            [$($args)* $field: $ty,] $presets $($rest)*);
    };
    (@sort $head:tt [$($all:tt)*] [$($required:tt)*] $optional:tt $args:tt [$($presets:tt)*]
        $(#[$($attr:tt)*])* pub $field:ident: $ty:ty $(as $key:literal)? = $value:expr,
        $($rest:tt)*
    ) => {
        object!(@sort $head [$($all)* { $(#[$($attr)*])* $field: $ty, $($key)? }]
            [$($required)* { $field $($key)? }] $optional
            $args [$($presets)* $field: $value.into(),] $($rest)*);
    };

    (@sort
        [$(#[doc = $doc:literal])+ $(#[schema($($schema:tt)*)])? $name:ident]
        [$({
            $(#[doc = $field_doc:literal])+
            $(#[added($added:literal)])?
            $(#[removed($removed:literal $(, was_required = $was_required:literal)?)])?
            $(#[schema($($field_schema:tt)*)])?
            $field:ident: $ty:ty, $($key:literal)?
        })*]
        [$({ $required:ident $($required_key:literal)? })*]
        [$({ $optional:ident $($optional_key:literal)? })*]
        $args:tt $presets:tt
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(
            feature = "schemars",
            derive(schemars::JsonSchema),
            schemars(transform = crate::schema::Object($name::KEYS)),
            $(schemars($($schema)*))?
        )]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $field_doc])+
                $(#[doc = ""] #[doc = concat!(" Added in ", $added, ".")])?
                $(#[doc = ""] #[doc = concat!(" Removed in ", $removed, ", and still read.")])?
                $(#[cfg_attr(feature = "schemars", schemars(rename = $key))])?
                $(#[cfg_attr(feature = "schemars", schemars(extend("x-added" = $added)))])?
                $(#[cfg_attr(
                    feature = "schemars",
                    schemars(extend("x-removed" = $removed $(, "x-was-required" = $was_required)?))
                )])?
                $(#[cfg_attr(feature = "schemars", schemars($($field_schema)*))])?
                pub $field: $ty,
            )*
            /// Entries that have no field here, kept so that they are written back.
            #[cfg_attr(feature = "schemars", schemars(skip))]
            pub extra: crate::Map,
            #[cfg_attr(feature = "schemars", schemars(skip))]
            order: crate::support::entries::KeyOrder,
        }

        impl $name {
            /// The keys that have a field, as a manifest spells them.
            pub const KEYS: &'static [&'static str] = &[$(object!(@key $field $($key)?)),*];
        }

        object!(@new $name $args $presets);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;

                let set = [
                    $(Some(object!(@key $required $($required_key)?)),)*
                    $(self.$optional.as_ref().map(|_| object!(@key $optional $($optional_key)?)),)*
                ];
                let keys = self.order.arrange(Self::KEYS, &set, &self.extra);
                let mut map = serializer.serialize_map(Some(keys.len()))?;
                for key in keys {
                    match key {
                        $(object!(@key $field $($key)?) if set.contains(&Some(key)) => {
                            map.serialize_entry(key, &self.$field)?;
                        })*
                        _ => map.serialize_entry(key, &self.extra[key])?,
                    }
                }
                map.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Visitor;

                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a mapping")
                    }

                    fn visit_map<A>(self, map: A) -> Result<$name, A::Error>
                    where
                        A: serde::de::MapAccess<'de>,
                    {
                        let mut entries = crate::support::entries::Reader::new(map);
                        $(let mut $field = None;)*
                        while let Some(key) = entries.next_key()? {
                            match key.as_str() {
                                $(object!(@key $field $($key)?) => {
                                    object!(@read entries key $field $($added)?)
                                })*
                                _ => entries.unknown(key),
                            }?;
                        }
                        let (extra, order) = entries.finish();
                        Ok($name {
                            $($required: $required.ok_or_else(|| {
                                let key = object!(@key $required $($required_key)?);
                                serde::de::Error::missing_field(key)
                            })?,)*
                            $($optional,)*
                            extra,
                            order,
                        })
                    }
                }

                deserializer.deserialize_map(Visitor)
            }
        }
    };

    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };

    (@read $entries:ident $key:ident $slot:ident) => { $entries.field($key, &mut $slot) };
    (@read $entries:ident $key:ident $slot:ident $added:literal) => {
        $entries.later_field($key, &mut $slot)
    };

    (@new $name:ident [] [$($presets:tt)*]) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($presets)* extra: Default::default(), order: Default::default() }
            }
        }
    };
    (@new $name:ident [$($arg:ident: $ty:ty,)+] [$($presets:tt)*]) => {
        impl $name {
            /// Makes one from its required fields, with every optional field absent.
            pub fn new($($arg: impl Into<$ty>),+) -> Self {
                Self {
                    $($arg: $arg.into(),)+
                    $($presets)*
                    extra: Default::default(),
                    order: Default::default(),
                }
            }
        }
    };
}

pub(crate) use object;
