//! `anyOf` and `oneOf`, explained through the branch that was most likely meant.

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::{all_of, one_of};
use adl_source::Node;
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as ErrorKind;

use super::{Collector, choices, types};
use crate::rules::{EXCLUSIVE_KEYS, SCHEMA_VIOLATION};

type Branch = Vec<ValidationError<'static>>;

impl<'a> Collector<'_, 'a> {
    pub(super) fn add_unmatched(&mut self, node: Node<'a>, branches: &[Branch]) {
        if let Some(keys) = branches.iter().map(lone_missing_key).collect::<Option<Vec<_>>>() {
            return self.add_no_choice(node, &keys);
        }
        let own_type_fault = |error: &ValidationError<'_>| match error.kind() {
            ErrorKind::Type { kind } if self.node_of(error) == node => Some(types::names(kind)),
            _ => None,
        };
        let of_its_type: Vec<&Branch> = branches
            .iter()
            .filter(|branch| branch.iter().all(|error| own_type_fault(error).is_none()))
            .collect();
        if of_its_type.is_empty() {
            let expected: Vec<&str> =
                branches.iter().flatten().filter_map(own_type_fault).flatten().collect();
            return self.add_wrong_type(node, &expected);
        }
        let constant =
            |branch: &&Branch| match branch.first().filter(|error| self.node_of(error) == node)?.kind() {
                ErrorKind::Constant { expected_value } => Some((**expected_value).clone()),
                _ => None,
            };
        if let Some(constants) = of_its_type.iter().map(constant).collect::<Option<Vec<_>>>() {
            return self.add_value_fault(node, choices::not_among(node, &constants), false);
        }
        let depth =
            |branch: &Branch| branch.iter().map(|error| error.instance_path().segments().count()).min();
        let nearest =
            of_its_type.into_iter().min_by_key(|branch| (std::cmp::Reverse(depth(branch)), branch.len()));
        nearest.into_iter().flatten().for_each(|error| self.add(error));
    }

    /// An unknown key in its place is the same mistake, and has been or will be reported.
    fn add_no_choice(&mut self, node: Node<'a>, keys: &[&str]) {
        let closed = self.shape_of(node).filter(|shape| shape.is_closed);
        if closed.is_some_and(|shape| {
            node.entries().any(|(key, _)| !shape.keys().any(|known| known == key.text()))
        }) {
            return;
        }
        let diagnostic = node.finding(&EXCLUSIVE_KEYS, format!("{} needs {}", node.label(), one_of(keys)));
        let help = if keys.len() == 1 {
            format!("add {}", one_of(keys))
        } else {
            format!("set exactly one of {}", all_of(keys))
        };
        self.add_value_fault(node, diagnostic.with_help(help), false);
    }

    pub(super) fn ambiguous(&self, node: Node<'a>, branches: &[Branch]) -> Diagnostic {
        let matching = branches.iter().filter(|branch| branch.is_empty()).count();
        let alternatives = self.shape_of(node).map_or(&[][..], |shape| &shape.required);
        let present: Vec<&String> = alternatives.iter().filter(|key| node.get(key).is_some()).collect();
        if present.len() == matching && matching > 1 {
            let message = format!("{} has {}, which exclude each other", node.label(), all_of(&present));
            return node
                .finding(&EXCLUSIVE_KEYS, message)
                .with_help(format!("set exactly one of {}", all_of(&present)));
        }
        node.finding(
            &SCHEMA_VIOLATION,
            format!("{} fits several forms that exclude each other", node.label()),
        )
        .with_help("keep what belongs to one of them")
    }
}

fn lone_missing_key(branch: &Branch) -> Option<&str> {
    match branch.as_slice() {
        [only]
            if only
                .schema_path()
                .as_str()
                .rsplit('/')
                .nth(2)
                .is_some_and(|keyword| keyword.ends_with("Of")) =>
        {
            match only.kind() {
                ErrorKind::Required { property } => property.as_str(),
                _ => None,
            }
        }
        _ => None,
    }
}
