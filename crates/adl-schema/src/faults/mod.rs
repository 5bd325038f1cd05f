//! `jsonschema`'s errors, turned into one finding per mistake.

mod bounds;
mod branches;
mod choices;
mod formats;
mod keys;
mod types;

use std::collections::{HashMap, HashSet};

use adl_diagnostics::wording::{code, excerpt};
use adl_diagnostics::{Diagnostic, Edit, Fix, Severity};
use adl_source::{Node, Style, Value};
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as ErrorKind;

pub use keys::meant_key;
pub use types::mistyped;

use crate::Schema;
use crate::rules::{MISSING_KEY, SCHEMA_VIOLATION, SMART_QUOTES, UNKNOWN_KEY};
use crate::shape::Shape;

/// A finding, with the node that it is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault<'a> {
    /// The finding.
    pub diagnostic: Diagnostic,
    /// The offending value, the value of an unknown key, or the mapping that lacks a key.
    pub node: Node<'a>,
    /// The key that `node` lacks.
    pub missing_key: Option<String>,
}

pub(crate) struct Collector<'s, 'a> {
    schema: &'s Schema,
    root: Node<'a>,
    faults: Vec<Fault<'a>>,
    /// Nodes whose value has a fault, and where that is in `faults`. One is enough for each.
    faulty_values: HashMap<u32, usize>,
    /// For a mapping and a key that it lacks (none, if it lacks all), where in `faults` the misspelt or misplaced key is.
    stand_ins: HashMap<(u32, Option<String>), usize>,
    unknown_keys: HashSet<u32>,
}

impl<'s, 'a> Collector<'s, 'a> {
    pub(crate) fn new(schema: &'s Schema, root: Node<'a>) -> Self {
        Self {
            schema,
            root,
            faults: Vec::new(),
            faulty_values: HashMap::new(),
            stand_ins: HashMap::new(),
            unknown_keys: HashSet::new(),
        }
    }

    pub(crate) fn add(&mut self, error: &ValidationError<'_>) {
        let node = self.node_of(error);
        let diagnostic = match error.kind() {
            ErrorKind::Required { property } => {
                return self.add_missing_key(node, property.as_str().unwrap_or_default());
            }
            ErrorKind::AdditionalProperties { unexpected }
            | ErrorKind::UnevaluatedProperties { unexpected } => {
                let values: Vec<_> = unexpected.iter().filter_map(|key| node.get(key)).collect();
                return values.into_iter().for_each(|value| self.add_unknown_key(value, Severity::Error));
            }
            ErrorKind::AnyOf { context } | ErrorKind::OneOfNotValid { context } => {
                return self.add_unmatched(node, context);
            }
            ErrorKind::OneOfMultipleValid { context } => self.ambiguous(node, context),
            ErrorKind::Type { kind } => return self.add_wrong_type(node, &types::names(kind)),
            ErrorKind::Enum { options } => {
                choices::not_among(node, options.as_array().map_or(&[], Vec::as_slice))
            }
            ErrorKind::Constant { expected_value } => {
                choices::not_among(node, std::slice::from_ref(expected_value))
            }
            ErrorKind::Pattern { pattern } => formats::pattern(node, pattern),
            ErrorKind::Format { format } => formats::format(node, format),
            kind => bounds::explain(node, kind, self.shape_of(node)).unwrap_or_else(|| other(node, error)),
        };
        self.add_value_fault(node, diagnostic, false);
    }

    fn add_wrong_type(&mut self, node: Node<'a>, expected: &[&str]) {
        self.add_value_fault(node, types::explain(node, expected, self.shape_of(node)), true);
    }

    /// A wrong type `outranks` the other complaints that follow from it.
    fn add_value_fault(&mut self, node: Node<'a>, diagnostic: Diagnostic, outranks: bool) {
        let diagnostic = smart_quotes(node).map_or(diagnostic, |found| found.with_severity(Severity::Error));
        let fault = Fault { diagnostic, node, missing_key: None };
        match self.faulty_values.get(&node.id()) {
            Some(&earlier) if outranks => self.faults[earlier] = fault,
            Some(_) => {}
            None => {
                self.faulty_values.insert(node.id(), self.faults.len());
                self.faults.push(fault);
            }
        }
    }

    pub(crate) fn finish(self) -> Vec<Fault<'a>> {
        let Self { mut faults, stand_ins, .. } = self;
        if stand_ins.is_empty() {
            return faults;
        }
        let stand_in =
            |fault: &Fault<'_>| stand_ins.get(&(fault.node.id(), fault.missing_key.clone())).copied();
        for index in faults.iter().filter_map(stand_in).collect::<Vec<_>>() {
            faults[index].diagnostic.severity = Severity::Error;
        }
        faults.retain(|fault| stand_in(fault).is_none());
        faults
    }

    fn node_of(&self, error: &ValidationError<'_>) -> Node<'a> {
        self.root.at(error.instance_path().as_str()).unwrap_or(self.root)
    }

    fn shape_of(&self, node: Node<'a>) -> Option<&'s Shape> {
        self.schema.shapes().of(node, self.root)
    }
}

impl Fault<'_> {
    /// Whether the value itself is at fault, and not a key that it has or lacks.
    #[doc(hidden)]
    pub fn is_about_the_value(&self) -> bool {
        self.diagnostic.rule != MISSING_KEY.id() && self.diagnostic.rule != UNKNOWN_KEY.id()
    }
}

/// A warning for an unquoted value that is wrapped in typographic quotes.
#[doc(hidden)]
pub fn smart_quotes(node: Node<'_>) -> Option<Diagnostic> {
    const QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
    let inner = node.as_str().filter(|_| node.style() == Style::Plain)?.strip_prefix(QUOTES)?;
    let inner = inner.strip_suffix(QUOTES).or_else(|| inner.strip_suffix(['"', '\'']))?;
    (!inner.contains(['“', '”'])).then(|| {
        // With an opening quote inside, the outer two may belong to different quotations.
        let fix = Fix::safe("take the smart quotes off the value", [set(node, inner)]);
        node.finding(
            &SMART_QUOTES,
            format!("{} is in smart quotes, which become part of the value", node.label()),
        )
        .with_help(format!("type straight quotes: {}", code(&format!("\"{inner}\""))))
        .with_fix(guess_if(inner.contains(['‘', '„']), fix))
    })
}

fn other(node: Node<'_>, error: &ValidationError<'_>) -> Diagnostic {
    let label = node.label();
    let message = match error.kind() {
        ErrorKind::UniqueItems => format!("{label} has the same item twice"),
        ErrorKind::Contains | ErrorKind::MinContains { .. } => {
            format!("{label} lacks an item that the schema asks for")
        }
        ErrorKind::FalseSchema => format!("{label} is not allowed here"),
        ErrorKind::Not { .. } => format!("{label} has a form that the schema forbids"),
        ErrorKind::MultipleOf { multiple_of } => format!("{label} is not a multiple of {multiple_of}"),
        ErrorKind::PropertyNames { error } => {
            format!(
                "{label} has the key {}, which the schema forbids",
                code(error.instance().as_str().unwrap_or_default())
            )
        }
        kind => format!("{label} breaks the schema's `{}`", kind.keyword()),
    };
    node.finding(&SCHEMA_VIOLATION, message)
        .with_help(format!("see `#{}` in the schema", excerpt(error.schema_path().as_str())))
}

/// What a message calls a value before repeating it: `port`, or `item`.
fn subject(node: Node<'_>) -> String {
    node.key().map_or_else(|| "item".to_owned(), |key| excerpt(key.text()))
}

fn set(node: Node<'_>, value: impl Into<Value>) -> Edit {
    Edit::Set { pointer: node.pointer(), json: value.into().to_string() }
}

/// The fix that writes `meant` in the place of a scalar.
fn respell(node: Node<'_>, meant: &str) -> Fix {
    Fix::safe(format!("write {} for {}", code(meant), code(node.text())), [set(node, meant)])
}

fn guess_if(is_guess: bool, mut fix: Fix) -> Fix {
    fix.is_safe &= !is_guess;
    fix
}
