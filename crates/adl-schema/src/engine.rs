//! `jsonschema` running on our own tree, so that nothing is copied.
//!
//! This is the one place that instantiates it, which takes most of this crate's build time.

use std::borrow::Cow;

use adl_source::{Entries, Items, Kind, Node};
use jsonschema::json::{self, Json, NodeIdentity};
use jsonschema::{Draft, JsonType, ValidationError, Validator};
use serde_json::{Number, Value};

pub(crate) struct Engine(Validator<Tree>);

impl Engine {
    /// A schema that names no draft is Draft-07.
    pub(crate) fn compile(schema: &Value) -> Result<Self, ValidationError<'static>> {
        let mut options = jsonschema::options_for::<Tree>().offline().should_validate_formats(true);
        if schema.get("$schema").is_none() {
            options = options.with_draft(Draft::Draft7);
        }
        options.build(schema).map(Self)
    }

    pub(crate) fn accepts(&self, value: Node<'_>) -> bool {
        self.0.is_valid(Instance::Node(value))
    }

    pub(crate) fn errors<'a>(&'a self, value: Node<'a>) -> impl Iterator<Item = ValidationError<'a>> {
        self.0.iter_errors(Instance::Node(value))
    }
}

struct Tree;

#[derive(Clone, Copy)]
enum Instance<'a> {
    Node(Node<'a>),
    /// A key on its way through `propertyNames`.
    Name(&'a str),
}

impl Json for Tree {
    type Node<'a> = Instance<'a>;
    type PreparedKey = Box<str>;
    type StringBuffer = ();

    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> Box<str> {
        key.into()
    }

    fn with_string_node<T>((): &mut (), name: &str, check: impl FnOnce(Instance<'_>) -> T) -> T {
        check(Instance::Name(name))
    }
}

impl<'a> Instance<'a> {
    fn node(&self) -> Option<Node<'a>> {
        match *self {
            Self::Node(node) => Some(node),
            Self::Name(_) => None,
        }
    }

    fn text(&self) -> Option<&'a str> {
        match *self {
            Self::Node(node) => node.as_str(),
            Self::Name(name) => Some(name),
        }
    }
}

impl<'a> json::Node<'a, Tree> for Instance<'a> {
    type Object = Container<'a>;
    type Array = Container<'a>;
    type Number = Number;

    fn as_object(&self) -> Option<Container<'a>> {
        self.node().filter(|node| node.kind() == Kind::Map).map(Container)
    }

    fn as_array(&self) -> Option<Container<'a>> {
        self.node().filter(|node| node.kind() == Kind::List).map(Container)
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        self.text().map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<Number> {
        self.node()?.as_number()
    }

    fn as_boolean(&self) -> Option<bool> {
        self.node()?.as_bool()
    }

    fn is_null(&self) -> bool {
        self.node().is_some_and(Node::is_null)
    }

    fn json_type(&self) -> JsonType {
        match self.node().map_or(Kind::String, Node::kind) {
            Kind::Null => JsonType::Null,
            Kind::Bool => JsonType::Boolean,
            Kind::Number => JsonType::Number,
            Kind::String => JsonType::String,
            Kind::List => JsonType::Array,
            Kind::Map => JsonType::Object,
        }
    }

    fn equals_value(&self, expected: &Value) -> bool {
        match expected {
            Value::String(text) => self.text() == Some(text),
            _ => json::cmp::equal(&self.to_value(), expected),
        }
    }

    fn to_value(&self) -> Cow<'a, Value> {
        Cow::Owned(self.node().map_or_else(|| self.text().into(), to_json))
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Some(match *self {
            Self::Node(node) => NodeIdentity::tagged(std::ptr::from_ref(node.source()).addr(), node.id()),
            Self::Name(name) => NodeIdentity::tagged(name.as_ptr().addr(), u32::MAX),
        })
    }
}

pub(crate) fn to_json(node: Node<'_>) -> Value {
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::Bool => node.as_bool().into(),
        Kind::Number => node.as_number().into(),
        Kind::String => node.text().into(),
        Kind::List => node.items().map(to_json).collect(),
        Kind::Map => node.entries().map(|(key, value)| (key.text(), to_json(value))).collect(),
    }
}

struct Container<'a>(Node<'a>);

struct Members<'a>(Entries<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, Instance<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|(key, value)| (key.text(), Instance::Node(value)))
    }
}

impl<'a> json::Object<'a, Tree> for Container<'a> {
    type Node = Instance<'a>;
    type MemberName = &'a str;
    type MembersIter = Members<'a>;

    fn len(&self) -> usize {
        self.0.entries().len()
    }

    fn get(&self, key: &Box<str>) -> Option<Instance<'a>> {
        self.0.get(key).map(Instance::Node)
    }

    fn members(&self) -> Members<'a> {
        Members(self.0.entries())
    }
}

impl<'a> json::Array<'a, Tree> for Container<'a> {
    type Node = Instance<'a>;
    type ElementsIter = std::iter::Map<Items<'a>, fn(Node<'a>) -> Instance<'a>>;

    fn len(&self) -> usize {
        self.0.items().len()
    }

    fn elements(&self) -> Self::ElementsIter {
        self.0.items().map(Instance::Node)
    }
}
