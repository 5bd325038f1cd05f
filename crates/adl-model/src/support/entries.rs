//! Reading and writing the entries of an object in their original order.

use std::fmt;

use indexmap::IndexSet;
use serde::de::{DeserializeOwned, Error, MapAccess};

use crate::{Map, Value};

/// The keys of an object in the order they were read. It is layout, so `==` ignores it.
#[derive(Clone, Default)]
pub(crate) struct KeyOrder(Vec<String>);

impl KeyOrder {
    /// The keys to write: those that were read, then new fields, then new entries of `extra`.
    pub(crate) fn arrange<'a>(
        &'a self,
        declared: &[&'a str],
        set: &[Option<&str>],
        extra: &'a Map,
    ) -> IndexSet<&'a str> {
        let read = self.0.iter().map(String::as_str);
        read.chain(declared.iter().copied())
            .chain(extra.keys().map(String::as_str))
            .filter(|key| set.contains(&Some(key)) || extra.contains_key(*key))
            .collect()
    }
}

impl PartialEq for KeyOrder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for KeyOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Reads the entries of one object, noting their order and keeping the unknown ones.
pub(crate) struct Reader<A> {
    map: A,
    extra: Map,
    order: Vec<String>,
}

impl<'de, A: MapAccess<'de>> Reader<A> {
    pub(crate) fn new(map: A) -> Self {
        Self { map, extra: Map::default(), order: Vec::new() }
    }

    pub(crate) fn next_key(&mut self) -> Result<Option<String>, A::Error> {
        self.map.next_key()
    }

    pub(crate) fn field<T: DeserializeOwned>(
        &mut self,
        key: String,
        slot: &mut Option<T>,
    ) -> Result<(), A::Error> {
        self.refuse_repeat(&key, slot.is_some())?;
        *slot = Some(self.map.next_value()?);
        self.order.push(key);
        Ok(())
    }

    /// Reads a field that v0.25.0 lacks, where the same key may hold anything.
    pub(crate) fn later_field<T: DeserializeOwned>(
        &mut self,
        key: String,
        slot: &mut Option<T>,
    ) -> Result<(), A::Error> {
        self.refuse_repeat(&key, slot.is_some())?;
        let value: Value = self.map.next_value()?;
        *slot = value.to_type().ok();
        if slot.is_none() {
            self.extra.insert(key.clone(), value);
        }
        self.order.push(key);
        Ok(())
    }

    pub(crate) fn unknown(&mut self, key: String) -> Result<(), A::Error> {
        self.refuse_repeat(&key, false)?;
        self.extra.insert(key.clone(), self.map.next_value()?);
        self.order.push(key);
        Ok(())
    }

    pub(crate) fn finish(self) -> (Map, KeyOrder) {
        (self.extra, KeyOrder(self.order))
    }

    fn refuse_repeat(&self, key: &str, field_is_set: bool) -> Result<(), A::Error> {
        if field_is_set || self.extra.contains_key(key) {
            return Err(Error::custom(format_args!("duplicate key `{key}`")));
        }
        Ok(())
    }
}
