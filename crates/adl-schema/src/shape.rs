//! Which keys a schema knows at each place, for finding unknown ones and suggesting known ones.

use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;

use adl_diagnostics::Pointer;
use adl_source::{Kind, Node};
use serde_json::Value;

use crate::quick::Demands;

/// The shapes of one schema. The first is the root's.
#[derive(Debug)]
pub(crate) struct Shapes {
    all: Vec<Shape>,
    homes: OnceLock<Homes>,
}

type Homes = HashMap<String, Vec<Vec<Option<String>>>>;

#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub(crate) properties: Vec<(String, usize)>,
    /// With `has_alternatives`, some of these are required in one branch only.
    pub(crate) required: Vec<String>,
    pub(crate) has_alternatives: bool,
    /// The schema of other keys' values, where the keys are the author's to choose.
    values: Option<usize>,
    items: Option<usize>,
    takes_other_keys: bool,
    pub(crate) is_closed: bool,
    pub(crate) types: Vec<String>,
    pub(crate) pattern: Option<String>,
    pub(crate) minimum: Option<f64>,
    pub(crate) maximum: Option<f64>,
    pub(crate) choices: Vec<Value>,
    pub(crate) demands: Demands,
}

impl Shape {
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.properties.iter().map(|(key, _)| key.as_str())
    }

    pub(crate) fn has_fixed_keys(&self) -> bool {
        !self.properties.is_empty() && !self.takes_other_keys
    }
}

/// A place where a schema knows some key: the keys on the way there, with `None` for any list item.
pub(crate) type Home<'s> = Vec<Option<&'s str>>;

impl Shapes {
    pub(crate) fn new(root: &Value) -> Self {
        let mut reader = Reader { root, ids: HashMap::new(), queue: VecDeque::new() };
        reader.id_of(root);
        let mut shapes = Vec::new();
        while let Some(schema) = reader.queue.pop_front() {
            shapes.push(reader.read(schema));
        }
        Self { all: shapes, homes: OnceLock::new() }
    }

    pub(crate) fn root(&self) -> &Shape {
        &self.all[0]
    }

    pub(crate) fn member(&self, shape: &Shape, key: &str) -> Option<&Shape> {
        // The first byte spares most calls to compare the rest.
        let is_key =
            |name: &str| name.len() == key.len() && name.bytes().next() == key.bytes().next() && name == key;
        let declared = shape.properties.iter().find(|(name, _)| is_key(name)).map(|&(_, id)| id);
        declared.or(shape.values).map(|id| &self.all[id])
    }

    pub(crate) fn item(&self, shape: &Shape) -> Option<&Shape> {
        shape.items.map(|id| &self.all[id])
    }

    /// The shape of `node`, which lies at or below the checked `root`.
    pub(crate) fn of(&self, node: Node<'_>, root: Node<'_>) -> Option<&Shape> {
        if node == root {
            return Some(self.root());
        }
        let parent = node.parent()?;
        let outer = self.of(parent, root)?;
        if parent.kind() == Kind::List { self.item(outer) } else { self.member(outer, node.key()?.text()) }
    }

    /// The objects that have `key`, nearest to the root first.
    pub(crate) fn homes_of(&self, key: &str) -> Vec<Home<'_>> {
        let homes = self.homes.get_or_init(|| self.find_homes()).get(key);
        homes.into_iter().flatten().map(|home| home.iter().map(Option::as_deref).collect()).collect()
    }

    fn find_homes(&self) -> Homes {
        /// Bounds the walk of a recursive schema.
        const MOST_PLACES: usize = 2000;
        let mut homes = Homes::new();
        let mut queue = VecDeque::from([(self.root(), Home::new())]);
        for _ in 0..MOST_PLACES {
            let Some((shape, home)) = queue.pop_front() else { break };
            let members = shape.properties.iter().map(|(key, id)| (Some(key.as_str()), *id));
            for (key, id) in members.chain(shape.items.map(|id| (None, id))) {
                if let Some(key) = key {
                    homes
                        .entry(key.to_owned())
                        .or_default()
                        .push(home.iter().map(|step| step.map(str::to_owned)).collect());
                }
                if home.len() < 8 {
                    queue.push_back((&self.all[id], home.iter().copied().chain([key]).collect()));
                }
            }
        }
        homes
    }
}

struct Reader<'v> {
    root: &'v Value,
    ids: HashMap<*const Value, usize>,
    queue: VecDeque<&'v Value>,
}

impl<'v> Reader<'v> {
    fn id_of(&mut self, schema: &'v Value) -> usize {
        let next = self.ids.len();
        *self.ids.entry(schema).or_insert_with(|| {
            self.queue.push_back(schema);
            next
        })
    }

    /// Gathers what `schema` says itself and through references and branches.
    fn read(&mut self, schema: &'v Value) -> Shape {
        const MOST_PARTS: usize = 256;
        let mut shape = Shape::default();
        let mut parts = vec![schema];
        let mut next = 0;
        while let Some(&part) = parts.get(next).filter(|_| next < MOST_PARTS) {
            next += 1;
            self.add(part, &mut shape);
            shape.demands.add(part);
            if let Some(reference) = part["$ref"].as_str() {
                let target = reference
                    .strip_prefix('#')
                    .and_then(Pointer::parse)
                    .and_then(|at| self.root.pointer(at.as_str()));
                shape.takes_other_keys |= target.is_none();
                parts.extend(target.filter(|&target| !parts.iter().any(|&seen| std::ptr::eq(seen, target))));
            }
            parts.extend(
                ["allOf", "anyOf", "oneOf"].iter().filter_map(|keyword| part[keyword].as_array()).flatten(),
            );
            parts.extend(["then", "else"].iter().filter_map(|keyword| part.get(keyword)));
        }
        shape
    }

    fn add(&mut self, part: &'v Value, shape: &mut Shape) {
        let strings = |value: &'v Value| {
            value
                .as_array()
                .map_or(std::slice::from_ref(value), Vec::as_slice)
                .iter()
                .filter_map(Value::as_str)
        };
        // One pass is quicker than asking for each keyword, and this is paid at every start.
        for (keyword, value) in part.as_object().into_iter().flatten() {
            match (keyword.as_str(), value) {
                ("properties", Value::Object(properties)) => {
                    shape
                        .properties
                        .extend(properties.iter().map(|(key, schema)| (key.clone(), self.id_of(schema))));
                }
                ("additionalProperties", Value::Bool(false)) => shape.is_closed = true,
                ("additionalProperties", Value::Object(_)) => {
                    (shape.values, shape.takes_other_keys) = (Some(self.id_of(value)), true);
                }
                ("items", Value::Object(_)) => shape.items = Some(self.id_of(value)),
                ("patternProperties", _) => shape.takes_other_keys = true,
                ("anyOf" | "oneOf" | "if", _) => shape.has_alternatives = true,
                ("required", _) => shape.required.extend(strings(value).map(str::to_owned)),
                ("type", _) => shape.types.extend(strings(value).map(str::to_owned)),
                ("pattern", Value::String(pattern)) if shape.pattern.is_none() => {
                    shape.pattern = Some(pattern.clone())
                }
                ("minimum", _) => shape.minimum = shape.minimum.or(value.as_f64()),
                ("maximum", _) => shape.maximum = shape.maximum.or(value.as_f64()),
                ("enum", Value::Array(choices)) => shape.choices.extend_from_slice(choices),
                ("const", _) => shape.choices.push(value.clone()),
                _ => {}
            }
        }
    }
}
