//! Documents that a schema accepts. Shares no code with the differ.

use serde_json::{Map, Value, json};

/// SplitMix64, so that the documents never change with a dependency.
pub(super) struct Rng(pub(super) u64);

impl Rng {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// Strings that YAML could misread.
const TEXTS: &[&str] = &[
    "plain",
    "",
    "two words",
    "true",
    "no",
    "null",
    "~",
    "8080",
    "1.10",
    "0x1F",
    "a: b # c",
    "- item",
    "*star",
    " padded ",
    "two\nlines\n",
    "${HOME}",
    "it's \"so\"",
    "naïve 🌊",
    "2026-01-01",
    "tab\t\\",
];

/// Every pattern and format must match one of these.
const SHAPED: &[&str] = &[
    "tide",
    "Tide_2",
    "tide-2",
    "_a.b",
    "1.20.3",
    "pkg@1.0",
    "team@example.com",
    "https://example.com/a?b#c",
];

/// The key that stands for any key of a map.
const ANY_KEY: &str = "entry";

/// A place in a document, as keys (`0` for an item), and the schema that applies there.
pub(super) struct Site<'a> {
    pub(super) path: Vec<&'a str>,
    pub(super) schema: &'a Value,
}

pub(super) fn list<'a>(schema: &'a Value, keyword: &str) -> &'a [Value] {
    schema[keyword].as_array().map_or(&[], Vec::as_slice)
}

pub(super) struct Generator<'a> {
    root: &'a Value,
    matching: std::collections::HashMap<(Option<&'a str>, Option<&'a str>), Vec<&'static str>>,
    pub(super) rng: Rng,
}

impl<'a> Generator<'a> {
    pub(super) fn new(root: &'a Value, seed: u64) -> Self {
        Self { root, matching: Default::default(), rng: Rng(seed) }
    }

    fn resolve(&self, schema: &'a Value) -> &'a Value {
        schema["$ref"]
            .as_str()
            .map_or(schema, |target| self.resolve(self.root.pointer(&target[1..]).unwrap()))
    }

    fn children(&self, schema: &'a Value) -> Vec<(&'a str, &'a Value)> {
        let named =
            schema["properties"].as_object().into_iter().flatten().map(|(key, sub)| (key.as_str(), sub));
        let unnamed = [(ANY_KEY, &schema["additionalProperties"]), ("0", &schema["items"])];
        named
            .chain(unnamed)
            .filter(|(_, sub)| sub.is_object())
            .map(|(key, sub)| (key, self.resolve(sub)))
            .collect()
    }

    pub(super) fn sites(&self) -> Vec<Site<'a>> {
        let mut sites = vec![Site { path: Vec::new(), schema: self.root }];
        let mut next = 0;
        while let Some(Site { path, schema }) = sites.get(next) {
            let below = |(key, schema)| Site { path: [path.as_slice(), &[key]].concat(), schema };
            let found: Vec<_> = self.children(schema).into_iter().map(below).collect();
            sites.extend(found);
            next += 1;
        }
        sites
    }

    /// A document with a value at `path`, and each other optional key in `percent` of cases.
    pub(super) fn document(&mut self, path: &[&str], percent: usize) -> Value {
        self.value(self.root, path, percent)
    }

    fn value(&mut self, schema: &'a Value, path: &[&str], percent: usize) -> Value {
        if let Some(only) = schema.get("const") {
            return only.clone();
        }
        if schema.get("enum").is_some() {
            return self.rng.pick(list(schema, "enum")).clone();
        }
        let low = schema["minimum"].as_i64().unwrap_or(-5);
        let width = (schema["maximum"].as_i64().unwrap_or(100_000) - low) as usize;
        match schema["type"].as_str().unwrap() {
            "boolean" => json!(self.rng.below(2) == 0),
            "integer" => json!(low + self.rng.below(width + 1) as i64),
            "number" => json!(low as f64 + self.rng.below(width * 100 + 1) as f64 / 100.0),
            "string" => json!(self.string(schema)),
            "array" => {
                let least = schema["minItems"].as_u64().unwrap_or(0).max(u64::from(!path.is_empty()));
                let length = least + u64::from(self.rng.below(100) < percent);
                let (items, rest) = (self.resolve(&schema["items"]), path.get(1..).unwrap_or_default());
                (0..length).map(|_| self.value(items, rest, percent)).collect()
            }
            _ => self.object(schema, path, percent),
        }
    }

    fn string(&mut self, schema: &'a Value) -> &'static str {
        let shape = (schema["pattern"].as_str(), schema["format"].as_str());
        let choices = self.matching.entry(shape).or_insert_with(|| {
            let validator = super::compile(schema);
            TEXTS.iter().chain(SHAPED).copied().filter(|text| validator.is_valid(&json!(text))).collect()
        });
        self.rng.pick::<&str>(choices)
    }

    fn object(&mut self, schema: &'a Value, path: &[&str], percent: usize) -> Value {
        let on_path = path.first().copied();
        let rivals: Vec<_> =
            list(schema, "oneOf").iter().filter_map(|one| one["required"][0].as_str()).collect();
        let chosen = on_path.or_else(|| (!rivals.is_empty()).then(|| *self.rng.pick(&rivals)));
        let least = schema["minProperties"].as_u64().unwrap_or(0) as usize;
        let mut object = Map::new();
        for (key, sub) in self.children(schema) {
            let needed = chosen == Some(key) || list(schema, "required").iter().any(|name| name == key);
            let wanted = (on_path.is_none() && object.len() < least) || self.rng.below(100) < percent;
            if needed || (wanted && !rivals.contains(&key)) {
                let rest = if on_path == Some(key) { &path[1..] } else { &[] };
                object.insert(key.to_owned(), self.value(sub, rest, percent));
            }
        }
        Value::Object(object)
    }
}
