//! Finds every difference between two manifests, so that none goes unreported for lack of a rule.

use std::collections::BTreeSet;

use adl_diagnostics::Pointer;
use adl_model::{Manifest, parse_duration};
use serde_json::{Map, Value};

use super::classify::{self, Difference};
use super::layout::{self, Shape};
use super::pairing::{Pair, pair};
use super::{Change, arguments, card};

pub(super) fn compare(old: &Manifest, new: &Manifest) -> Vec<Change> {
    let mut walk = Walk { old, new, changes: Vec::new() };
    walk.value(&[], Pointer::root(), Some(&tree(old)), Some(&tree(new)));
    walk.changes
}

/// The manifest without what is compared elsewhere.
fn tree(manifest: &Manifest) -> Value {
    let mut rest = manifest.clone();
    rest.metadata.version.clear();
    card::remove_compared(&mut rest.spec);
    plain(&rest.to_value())
}

/// The value with sorted keys, and with whole numbers written one way.
pub(super) fn plain(value: &adl_model::Value) -> Value {
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    match value {
        adl_model::Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() && float.fract() == 0.0 && float.abs() <= LARGEST_EXACT => {
                Value::from(float as i64)
            }
            _ => Value::Number(number.clone()),
        },
        adl_model::Value::Array(items) => items.iter().map(plain).collect(),
        adl_model::Value::Object(map) => {
            // Sorted here, since an embedder may have made serde_json keep the order of keys.
            let keys: BTreeSet<_> = map.keys().collect();
            keys.into_iter().map(|key| (key.clone(), plain(&map[key]))).collect()
        }
        other => other.into(),
    }
}

struct Walk<'a> {
    old: &'a Manifest,
    new: &'a Manifest,
    changes: Vec<Change>,
}

/// A `path` is like its `pointer`, but has an item's id or name where that has its position.
impl Walk<'_> {
    fn value(&mut self, path: &[&str], pointer: Pointer, old: Option<&Value>, new: Option<&Value>) {
        if old == new {
            return;
        }
        let Some(shape) = layout::shape(path) else {
            return match (old, new) {
                (Some(Value::Object(old)), Some(Value::Object(new))) => self.object(path, &pointer, old, new),
                _ => self.report(path, pointer, old, new),
            };
        };
        match (shape, &shape.effective(old), &shape.effective(new)) {
            (_, old, new) if old == new => {}
            (Shape::Schema, old, new) => {
                self.changes.extend(arguments::compare(&classify::subject(path), &pointer, old, new));
            }
            (Shape::Keyed(keys), Value::Array(old), Value::Array(new)) => {
                self.keyed(path, &pointer, keys, old, new);
            }
            (Shape::Set | Shape::Modes, Value::Array(old), Value::Array(new)) => {
                self.set(path, &pointer, old, new);
            }
            (Shape::Duration(_), Value::String(old), Value::String(new))
                if parse_duration(old).is_ok_and(|old| parse_duration(new).is_ok_and(|new| old == new)) => {}
            (_, Value::Object(old), Value::Object(new)) => self.object(path, &pointer, old, new),
            (_, old, new) => {
                let [old, new] = [old, new].map(|value| Some(value).filter(|value| *value != ""));
                self.report(path, pointer, old, new);
            }
        }
    }

    fn object(&mut self, path: &[&str], at: &Pointer, old: &Map<String, Value>, new: &Map<String, Value>) {
        for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            self.value(&[path, &[key]].concat(), at.clone().key(key), old.get(key), new.get(key));
        }
    }

    fn keyed(&mut self, path: &[&str], pointer: &Pointer, keys: &[&str], old: &[Value], new: &[Value]) {
        // Equal items go first, so that two with one id are not compared crosswise.
        let identity = |round: usize, item: &Value| match round.checked_sub(1) {
            None => Some(item.to_string()),
            Some(key) => item.get(keys[key]).map(Value::to_string),
        };
        for found in pair(old, new, keys.len() + 1, identity) {
            let ((index, item), old, new) = match found {
                Pair::Removed(old) => (old, Some(old.1), None),
                Pair::Kept(old, new) => (new, Some(old.1), Some(new.1)),
                Pair::Added(new) => (new, None, Some(new.1)),
            };
            let path = [path, &[item[keys[0]].as_str().unwrap_or_default()]].concat();
            let pointer = pointer.clone().index(index);
            if old.is_some() && new.is_some() {
                self.value(&path, pointer, old, new);
            } else {
                self.report(&path, pointer, old, new);
            }
        }
    }

    fn set(&mut self, path: &[&str], pointer: &Pointer, old: &[Value], new: &[Value]) {
        for (items, others, is_new) in [(old, new, false), (new, old, true)] {
            let mut seen: BTreeSet<String> = others.iter().map(Value::to_string).collect();
            for item in items.iter().filter(|item| seen.insert(item.to_string())) {
                let (old, new) = ((!is_new).then_some(item), is_new.then_some(item));
                let difference = Difference { path, old, new, is_entry: true };
                self.changes.push(difference.explain(pointer, self.old, self.new));
            }
        }
    }

    fn report(&mut self, path: &[&str], pointer: Pointer, old: Option<&Value>, new: Option<&Value>) {
        let difference = Difference { path, old, new, is_entry: false };
        self.changes.push(difference.explain(&pointer, self.old, self.new));
    }
}
