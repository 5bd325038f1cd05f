use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use adl_diagnostics::wording::{code, excerpt};
use adl_source::{Node, ReadError, Source};
use jsonschema::error::ValidationErrorKind;
use jsonschema::{ReferencingError, ValidationError};
use serde_json::Value;

use crate::engine::{Engine, to_json};
use crate::faults::Collector;
use crate::rules::SCHEMA_VIOLATION;
use crate::shape::Shapes;
use crate::{Fault, Revision, quick, require_json_schema};

/// A compiled JSON Schema. Cheap to clone.
#[derive(Clone)]
pub struct Schema(Arc<Compiled>);

struct Compiled {
    /// A built-in revision compiles it only for a document that the quick test cannot pass.
    engine: OnceLock<Engine>,
    shapes: Shapes,
    revision: Option<Revision>,
}

impl Schema {
    /// A built-in revision.
    pub fn builtin(revision: Revision) -> Self {
        static COMPILED: [OnceLock<Schema>; Revision::ALL.len()] =
            [const { OnceLock::new() }; Revision::ALL.len()];
        let read = || {
            let shapes = Shapes::new(&json_of(revision));
            Self(Arc::new(Compiled { engine: OnceLock::new(), shapes, revision: Some(revision) }))
        };
        COMPILED[revision as usize].get_or_init(read).clone()
    }

    /// Reads a schema file, in JSON or YAML. One that names no draft is Draft-07.
    ///
    /// # Errors
    /// If it is no valid JSON Schema, has a `$ref` that it cannot resolve by itself, or references
    /// that expand too far.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let source = Source::parse(bytes);
        let root = source.document()?;
        let refuse = |node: Node<'_>, message: String| source.error(node.finding(&SCHEMA_VIOLATION, message));
        require_json_schema(root)?;
        let json = to_json(root);
        crate::check_expansion(&json).map_err(|cause| refuse(root, cause))?;
        Self::compile(&json).map_err(|error| match error.kind() {
            ValidationErrorKind::Referencing(cause) => {
                let (node, message) = explain_reference(root, cause);
                refuse(node, message)
            }
            _ => refuse(root.at(error.instance_path().as_str()).unwrap_or(root), excerpt(&error.to_string())),
        })
    }

    pub(crate) fn compile(json: &Value) -> Result<Self, ValidationError<'static>> {
        let engine = Engine::compile(json)?.into();
        Ok(Self(Arc::new(Compiled { engine, shapes: Shapes::new(json), revision: None })))
    }

    fn engine(&self) -> &Engine {
        self.0.engine.get_or_init(|| {
            Engine::compile(&json_of(self.revision().unwrap_or_default()))
                .expect("the built-in schemas compile")
        })
    }

    pub(crate) fn is_plainly_faultless(&self, value: Node<'_>) -> bool {
        self.revision().is_some() && quick::is_faultless(self.shapes(), self.shapes().root(), value)
    }

    /// Which built-in revision this is, if any.
    pub fn revision(&self) -> Option<Revision> {
        self.0.revision
    }

    /// Whether `value` is valid.
    pub fn accepts(&self, value: Node<'_>) -> bool {
        self.is_plainly_faultless(value) || self.engine().accepts(value)
    }

    /// An error for each mistake in `value`; none exactly when the schema [`accepts`](Self::accepts) it.
    pub fn check<'a>(&self, value: Node<'a>) -> Vec<Fault<'a>> {
        if self.is_plainly_faultless(value) { Vec::new() } else { self.collect(value).finish() }
    }

    /// As [`check`](Self::check), with a warning for each key that the schema allows but doesn't know.
    /// Keys that start with `x-` are extensions, and draw none. A schema of your own adds to the keys
    /// of [`Revision::Current`].
    pub fn lint<'a>(&self, value: Node<'a>) -> Vec<Fault<'a>> {
        if self.is_plainly_faultless(value) { Vec::new() } else { self.lint_by_engine(value) }
    }

    pub(crate) fn lint_by_engine<'a>(&self, value: Node<'a>) -> Vec<Fault<'a>> {
        if self.revision().is_some() {
            let mut collector = self.collect(value);
            collector.add_tolerated_keys(value, self.shapes().root());
            return collector.finish();
        }
        let mut faults = self.check(value);
        let reported: HashSet<u32> = faults.iter().map(|fault| fault.node.id()).collect();
        let current = Self::default();
        let mut collector = Collector::new(&current, value);
        collector.add_tolerated_keys(value, current.shapes().root());
        let is_unknown =
            |node: Node<'_>| !reported.contains(&node.id()) && self.shapes().of(node, value).is_none();
        faults.extend(collector.finish().into_iter().filter(|fault| is_unknown(fault.node)));
        faults
    }

    fn collect<'s, 'a>(&'s self, value: Node<'a>) -> Collector<'s, 'a> {
        let mut collector = Collector::new(self, value);
        if !self.engine().accepts(value) {
            self.engine().errors(value).for_each(|error| collector.add(&error));
        }
        collector
    }

    pub(crate) fn shapes(&self) -> &Shapes {
        &self.0.shapes
    }
}

fn json_of(revision: Revision) -> Value {
    serde_json::from_str(revision.json()).expect("the built-in schemas are JSON")
}

fn explain_reference<'a>(root: Node<'a>, cause: &ReferencingError) -> (Node<'a>, String) {
    let cause = cause.to_string();
    let mut culprit = None;
    root.walk(&mut |node| {
        let is_reference = node.key().is_some_and(|key| matches!(key.text(), "$ref" | "$schema"));
        let named = node.text().trim_start_matches('#').split('#').next().filter(|target| !target.is_empty());
        if culprit.is_none() && is_reference && named.is_some_and(|target| cause.contains(target)) {
            culprit = Some(node);
        }
    });
    match culprit {
        Some(node) if node.text().starts_with('#') => {
            (node, format!("{} points at nothing in this schema", code(node.text())))
        }
        Some(node) => {
            (node, format!("{} is outside this file, and references are never fetched", code(node.text())))
        }
        None => (root, excerpt(&cause)),
    }
}

impl Default for Schema {
    fn default() -> Self {
        Self::builtin(Revision::default())
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema").field("revision", &self.0.revision).finish_non_exhaustive()
    }
}
