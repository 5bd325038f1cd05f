//! A schema file as sets of constraints, without `$ref`, `allOf` and annotations.

use std::collections::{BTreeMap, HashMap, HashSet};

use adl_source::{Kind, MAX_DEPTH, Node, ReadError};
use serde_json::{Value, json};

use super::document::refuse;
use super::graph::{ANYTHING, Constraint, Draft7, SchemaId};
use super::references::References;

const ASSERTIONS: &[&str] = &[
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
];

/// Any other format is an annotation.
const FORMATS: &[&str] = &[
    "date",
    "date-time",
    "email",
    "hostname",
    "idn-email",
    "idn-hostname",
    "ipv4",
    "ipv6",
    "iri",
    "iri-reference",
    "json-pointer",
    "regex",
    "relative-json-pointer",
    "time",
    "uri",
    "uri-reference",
    "uri-template",
];

/// Draft-07 would ignore these in silence.
const LATER_KEYWORDS: &[&str] = &[
    "prefixItems",
    "unevaluatedItems",
    "unevaluatedProperties",
    "dependentRequired",
    "dependentSchemas",
    "minContains",
    "maxContains",
    "$dynamicRef",
    "$recursiveRef",
];

pub(super) fn load(root: Node<'_>) -> Result<Draft7, ReadError> {
    let mut loader = Loader {
        references: References::new(root),
        ids: HashMap::new(),
        schemas: vec![Vec::new()],
        queue: Vec::new(),
        heights: HashMap::new(),
        names_its_draft: root.get("$schema").is_some(),
    };
    let root = loader.id_of(root);
    while let Some((id, schema)) = loader.queue.pop() {
        loader.refuse_loops(schema, &mut Vec::new())?;
        let mut parts = vec![schema];
        let mut seen = HashSet::new();
        while let Some(part) = parts.pop() {
            if seen.insert(part.id()) {
                let constraints = loader.read(part, &mut parts)?;
                loader.schemas[id].extend(constraints);
            }
        }
    }
    Ok(Draft7 { schemas: loader.schemas, root })
}

struct Loader<'a> {
    references: References<'a>,
    ids: HashMap<u32, SchemaId>,
    schemas: Vec<Vec<Constraint>>,
    queue: Vec<(SchemaId, Node<'a>)>,
    /// For schemas known to be free of loops, the longest chain that applies to the same value.
    heights: HashMap<u32, usize>,
    names_its_draft: bool,
}

impl<'a> Loader<'a> {
    fn id_of(&mut self, schema: Node<'a>) -> SchemaId {
        *self.ids.entry(schema.id()).or_insert_with(|| {
            self.queue.push((self.schemas.len(), schema));
            self.schemas.push(Vec::new());
            self.schemas.len() - 1
        })
    }

    /// A chain of references and branches that comes back without stepping into a member never ends.
    fn refuse_loops(&mut self, schema: Node<'a>, chain: &mut Vec<u32>) -> Result<usize, ReadError> {
        let place = schema.get("$ref").unwrap_or(schema);
        let known = self.heights.get(&schema.id()).copied();
        if chain.len() + known.unwrap_or(0) > MAX_DEPTH {
            return Err(refuse(
                place,
                format!("references and branches nest deeper than the limit of {MAX_DEPTH} levels"),
            ));
        }
        if let Some(height) = known {
            return Ok(height);
        }
        if chain.contains(&schema.id()) {
            return Err(refuse(place, "`$ref` leads back here in an endless loop"));
        }
        let inner: Vec<Node<'a>> = match schema.get("$ref") {
            Some(reference) => vec![self.references.resolve(reference)?],
            None => (["allOf", "anyOf", "oneOf"]
                .iter()
                .filter_map(|keyword| schema.get(keyword))
                .flat_map(Node::items))
            .chain(["not", "if", "then", "else"].iter().filter_map(|keyword| schema.get(keyword)))
            .chain(members(schema, "dependencies").map(|(_, dependent)| dependent))
            .collect(),
        };
        chain.push(schema.id());
        let height = inner
            .into_iter()
            .try_fold(0, |most, inner| Ok::<_, ReadError>(most.max(1 + self.refuse_loops(inner, chain)?)))?;
        chain.pop();
        self.heights.insert(schema.id(), height);
        Ok(height)
    }

    /// What `schema` says itself. The schemas that it takes in whole go to `parts`.
    fn read(&mut self, schema: Node<'a>, parts: &mut Vec<Node<'a>>) -> Result<Vec<Constraint>, ReadError> {
        if schema.as_bool() == Some(false) {
            return Ok(vec![Constraint::Never]);
        }
        if let Some((keyword, _)) = schema
            .entries()
            .find(|(keyword, _)| !self.names_its_draft && LATER_KEYWORDS.contains(&keyword.text()))
        {
            return Err(refuse(
                keyword,
                format!(
                    "only Draft-07 schemas can be compared, and `{}` is from a later draft",
                    keyword.text()
                ),
            ));
        }
        // An unused definition changes nothing, but a broken one is still worth refusing.
        for (_, definition) in members(schema, "definitions") {
            self.id_of(definition);
        }
        let mut constraints: Vec<_> =
            schema.get("default").map(|default| Constraint::Default(normal(default))).into_iter().collect();
        if let Some(reference) = schema.get("$ref") {
            parts.push(self.references.resolve(reference)?);
            return Ok(constraints);
        }
        parts.extend(schema.get("allOf").into_iter().flat_map(Node::items));
        constraints.extend(schema.entries().filter_map(|(keyword, value)| assertion(keyword.text(), value)));
        constraints.extend(content(schema));
        constraints.extend(schema.get("required").into_iter().flat_map(required));
        constraints.extend(self.applicators(schema));
        Ok(constraints)
    }

    fn applicators(&mut self, schema: Node<'a>) -> Vec<Constraint> {
        let mut found = Vec::new();
        let (named, patterns) =
            (self.by_name(schema, "properties"), self.by_name(schema, "patternProperties"));
        let others = self.below(schema, "additionalProperties");
        if !named.is_empty() || !patterns.is_empty() || others != ANYTHING {
            found.push(Constraint::Members { named, patterns, others });
        }
        for (keyword, value) in schema.entries() {
            found.push(match keyword.text() {
                "items" if value.kind() == Kind::List => {
                    Constraint::Items { tuple: self.each(value), rest: self.below(schema, "additionalItems") }
                }
                "items" => Constraint::Items { tuple: Vec::new(), rest: self.id_of(value) },
                "contains" => Constraint::Contains(self.id_of(value)),
                "propertyNames" => Constraint::PropertyNames(self.id_of(value)),
                "not" => Constraint::Not(self.id_of(value)),
                "anyOf" => Constraint::AnyOf(self.each(value)),
                "oneOf" => Constraint::OneOf(self.each(value)),
                "if" => Constraint::If([
                    self.id_of(value),
                    self.below(schema, "then"),
                    self.below(schema, "else"),
                ]),
                _ => continue,
            });
        }
        for (key, dependent) in members(schema, "dependencies") {
            let id = if dependent.kind() == Kind::List {
                self.schemas.push(required(dependent).collect());
                self.schemas.len() - 1
            } else {
                self.id_of(dependent)
            };
            found.push(Constraint::Dependency(key.text().to_owned(), id));
        }
        found
    }

    fn below(&mut self, schema: Node<'a>, keyword: &str) -> SchemaId {
        schema.get(keyword).map_or(ANYTHING, |inner| self.id_of(inner))
    }

    fn each(&mut self, list: Node<'a>) -> Vec<SchemaId> {
        list.items().map(|inner| self.id_of(inner)).collect()
    }

    fn by_name(&mut self, schema: Node<'a>, keyword: &str) -> BTreeMap<String, SchemaId> {
        members(schema, keyword).map(|(name, inner)| (name.text().to_owned(), self.id_of(inner))).collect()
    }
}

fn members<'a>(schema: Node<'a>, keyword: &str) -> impl Iterator<Item = (Node<'a>, Node<'a>)> + use<'a> {
    schema.get(keyword).into_iter().flat_map(Node::entries)
}

fn required(keys: Node<'_>) -> impl Iterator<Item = Constraint> {
    keys.items().map(|key| Constraint::Required(key.text().to_owned()))
}

fn assertion(keyword: &str, value: Node<'_>) -> Option<Constraint> {
    let set = |mut values: Vec<Value>| {
        values.sort_by_cached_key(Value::to_string);
        values.dedup();
        Value::Array(values)
    };
    let (keyword, value) = match keyword {
        "type" if value.kind() == Kind::String => ("type", json!([value.text()])),
        "type" => ("type", set(value.items().map(normal).collect())),
        "enum" => ("enum", set(value.items().map(normal).collect())),
        "const" => ("enum", json!([normal(value)])),
        "uniqueItems" if value.as_bool() == Some(true) => ("uniqueItems", json!(true)),
        "format" if FORMATS.contains(&value.text()) => ("format", normal(value)),
        _ => (*ASSERTIONS.iter().find(|known| **known == keyword)?, normal(value)),
    };
    Some(Constraint::Assertion(keyword, value))
}

/// The media type applies to what the encoding yields, so the two are one constraint.
fn content(schema: Node<'_>) -> Option<Constraint> {
    let present = ["contentEncoding", "contentMediaType"]
        .into_iter()
        .filter_map(|keyword| Some((keyword, normal(schema.get(keyword)?))));
    let keywords: Value = present.collect();
    (keywords != json!({})).then_some(Constraint::Assertion("content", keywords))
}

/// The value with whole numbers written as integers, since `1.0` equals `1` to a schema.
fn normal(value: Node<'_>) -> Value {
    match value.kind() {
        Kind::List => value.items().map(normal).collect(),
        Kind::Map => value.entries().map(|(key, member)| (key.text(), normal(member))).collect(),
        _ => match value.as_number().filter(serde_json::Number::is_f64).and_then(|float| float.as_f64()) {
            Some(float) => number(float),
            None => Value::from(&value.to_value()),
        },
    }
}

pub(super) fn number(float: f64) -> Value {
    const EXACT: f64 = (1_u64 << 53) as f64;
    if float.fract() == 0.0 && float.abs() <= EXACT { json!(float as i64) } else { json!(float) }
}
