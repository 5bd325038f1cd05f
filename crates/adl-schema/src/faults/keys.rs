//! Keys that are missing, misspelt or misplaced.

use adl_diagnostics::wording::{all_of, closest, code};
use adl_diagnostics::{Edit, Fix, Severity};
use adl_source::{Kind, Node};

use super::{Collector, Fault, types};
use crate::rules::{MISSING_KEY, UNKNOWN_KEY};
use crate::shape::{Home, Shape};
use crate::{Revision, Schema};

/// Keys of neighbouring formats, and ADL's for the same thing.
const SYNONYMS: &[(&str, &str)] = &[
    ("type", "transport"),
    ("mcpServers", "mcp"),
    ("mcpServers", "servers"),
    ("inputSchema", "schema"),
    ("input_schema", "schema"),
    ("parameters", "schema"),
    ("prompt", "systemPrompt"),
    ("instructions", "systemPrompt"),
    ("environment", "env"),
    ("env", "environment"),
    ("golang", "go"),
    ("location", "in"),
];

/// The key among `known` that `typed` is a misspelling of, or another format's name for.
#[doc(hidden)]
pub fn meant_key<'k>(typed: &str, known: impl IntoIterator<Item = &'k str> + Clone) -> Option<&'k str> {
    closest(typed, known.clone()).or_else(|| known.into_iter().find(|&key| SYNONYMS.contains(&(typed, key))))
}

/// What the author of an unknown key had in mind.
enum Meant<'s, 'a> {
    Spelling(&'s str),
    /// The right key for another mapping, which the document may or may not have.
    Place(Home<'s>, Option<Node<'a>>),
}

impl<'s, 'a> Collector<'s, 'a> {
    pub(super) fn add_missing_key(&mut self, map: Node<'a>, key: &str) {
        let shape = self.shape_of(map).and_then(|shape| self.schema.shapes().member(shape, key));
        let help = match (shape, shape.and_then(types::what_it_takes)) {
            (_, Some(advice)) => format!("add {}, and {advice}", code(key)),
            (Some(shape), None) if !shape.types.is_empty() => {
                format!("add {} with {}", code(key), types::describe(&shape.types))
            }
            _ => format!("add {}", code(key)),
        };
        let diagnostic =
            map.finding(&MISSING_KEY, format!("{} lacks the required key {}", map.label(), code(key)));
        self.faults.push(Fault {
            diagnostic: diagnostic.with_help(help),
            node: map,
            missing_key: Some(key.to_owned()),
        });
    }

    /// Warns of the unknown keys in open objects, which the schema itself lets through.
    pub(crate) fn add_tolerated_keys(&mut self, node: Node<'a>, shape: &'s Shape) {
        let shapes = self.schema.shapes();
        if let Some(item_shape) = shapes.item(shape) {
            node.items().for_each(|item| self.add_tolerated_keys(item, item_shape));
        }
        for (key, value) in node.entries() {
            match shapes.member(shape, key.text()) {
                Some(inner) if matches!(value.kind(), Kind::List | Kind::Map) => {
                    self.add_tolerated_keys(value, inner)
                }
                None if shape.has_fixed_keys() && !is_extension(key) => {
                    self.add_unknown_key(value, Severity::Warning)
                }
                _ => {}
            }
        }
    }

    pub(super) fn add_unknown_key(&mut self, value: Node<'a>, severity: Severity) {
        let (Some(key), Some(map), true) =
            (value.key(), value.parent(), self.unknown_keys.insert(value.id()))
        else {
            return;
        };
        let shape = self.shape_of(map);
        let name = key.text();
        let mut stands_in_for = None;
        let mut fix = None;
        let help = match shape.and_then(|shape| self.meant(map, shape, name)) {
            _ if self.is_from_a_later_revision(map, name) => {
                "a later revision added it; `--schema current` knows it".to_owned()
            }
            Some(Meant::Spelling(meant)) => {
                stands_in_for = Some((map.id(), Some(meant.to_owned())));
                fix = map.get(meant).is_none().then(|| {
                    let rename = Edit::Rename { pointer: value.pointer(), key: meant.to_owned() };
                    Fix::guess(format!("rename {} to {}", code(name), code(meant)), [rename])
                });
                format!("did you mean {}?", code(meant))
            }
            Some(Meant::Place(home, target)) => {
                fix = self.move_home(value, name, &home, target);
                stands_in_for = match target {
                    // Its children were left unindented.
                    Some(empty) if empty.is_null() => Some((empty.id(), None)),
                    Some(target) => Some((target.id(), Some(name.to_owned()))),
                    None => home.last().copied().flatten().map(|parent| (map.id(), Some(parent.to_owned()))),
                };
                format!(
                    "did you mean {}? Move it there, and check the indentation",
                    code(&dotted(&home, name))
                )
            }
            None if severity == Severity::Warning => {
                "nothing reads it; remove it, or start it with `x-` to keep it".to_owned()
            }
            None => match shape.filter(|shape| shape.has_fixed_keys()) {
                Some(shape) => format!("{} takes only {}", map.label(), all_of(shape.keys())),
                None => "remove it".to_owned(),
            },
        };
        self.stand_ins.extend(stands_in_for.map(|missing| (missing, self.faults.len())));
        let place = if map.parent().is_some() {
            format!("in {}", map.label())
        } else {
            "at the top level".to_owned()
        };
        let diagnostic = key.finding(&UNKNOWN_KEY, format!("unknown key {} {place}", code(name)));
        self.faults.push(Fault {
            diagnostic: diagnostic.with_severity(severity).with_help(help).with_fix(fix),
            node: value,
            missing_key: None,
        });
    }

    fn move_home(
        &self,
        value: Node<'a>,
        name: &str,
        home: &Home<'_>,
        target: Option<Node<'a>>,
    ) -> Option<Fix> {
        let parent = match target {
            Some(target) => target.get(name).is_none().then(|| target.pointer())?,
            // There is no telling which item of a list was meant.
            None => home.iter().try_fold(self.root.pointer(), |pointer, key| Some(pointer.key((*key)?)))?,
        };
        let to = parent.key(name);
        let description = format!("move {} to {}", code(name), code(&to.dotted()));
        Some(Fix::guess(description, [Edit::Move { from: value.pointer(), to }]))
    }

    fn meant(&self, map: Node<'a>, shape: &'s Shape, name: &str) -> Option<Meant<'s, 'a>> {
        let spelling = meant_key(name, shape.keys()).map(Meant::Spelling);
        let homes = self.schema.shapes().homes_of(name);
        let mut path: Vec<Node<'a>> =
            std::iter::successors(Some(map), |&node| node.parent().filter(|_| node != self.root)).collect();
        path.reverse();
        let places = homes.iter().map(|home| (locate(&path, home), home));
        let vacant = places.filter(|((_, target), _)| {
            homes.len() == 1 || target.is_none_or(|target| target.get(name).is_none())
        });
        // A mapping that the document has is a likelier goal than one that it lacks.
        let Some(((distance, target), home)) =
            vacant.min_by_key(|&((distance, target), _)| (distance, target.is_none()))
        else {
            return spelling;
        };
        let place = Meant::Place(home.clone(), target);
        // The further away, or the commoner the key, the weaker the guess.
        match (distance, homes.len()) {
            (..=1, _) if target.is_some() || spelling.is_none() => Some(place),
            (..=3, 1) => spelling.or(Some(place)),
            (2, _) if target.is_some() => spelling.or(Some(place)),
            _ => spelling,
        }
    }

    fn is_from_a_later_revision(&self, map: Node<'a>, name: &str) -> bool {
        self.schema.revision().is_some_and(|revision| revision != Revision::Current)
            && Schema::default()
                .shapes()
                .of(map, self.root)
                .is_some_and(|shape| shape.keys().any(|key| key == name))
    }
}

/// How many steps lie between the end of `path` and `home`, and the mapping at `home` if there is one.
fn locate<'a>(path: &[Node<'a>], home: &Home<'_>) -> (usize, Option<Node<'a>>) {
    let shared =
        path[1..].iter().zip(home).take_while(|(node, key)| node.key().map(Node::text) == **key).count();
    let target = home[shared..].iter().try_fold(path[shared], |node, key| node.get((*key)?));
    (
        path.len() - 1 - shared + home.len() - shared,
        target.filter(|target| matches!(target.kind(), Kind::Map | Kind::Null)),
    )
}

fn dotted(home: &Home<'_>, key: &str) -> String {
    let steps = home
        .iter()
        .copied()
        .chain([Some(key)])
        .map(|step| step.map_or_else(|| "[]".to_owned(), |key| format!(".{key}")));
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

/// `$schema` is how editors are pointed at a schema in JSON.
fn is_extension(key: Node<'_>) -> bool {
    key.text().starts_with("x-") || key.text() == "$schema" && key.parent().and_then(Node::parent).is_none()
}
